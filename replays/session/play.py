"""The open question as a page puts it: a heading, and answers to tap."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from deadreckon.core.engine import referee
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.core.engine.views import sees_all, view_of
from deadreckon.core.errors import Refused
from deadreckon.core.questions import DrawQuestion
from deadreckon.core.sentences import result_in_words
from deadreckon.events.message import Joined, Msg, Name, Text, Typed, mentioned
from deadreckon.replays.any_game import Moves
from deadreckon.replays.checklist import ToDo
from deadreckon.replays.game import Game, moves_of
from deadreckon.replays.inquiry import Pad, pad_of

_MOVE = re.compile(r"(?:([^:]*): )?(\S*)(.*)", re.DOTALL)
_TO_A_SPOT = re.compile(r"(?:^| \| )(?:\w+: )?([a-z ]+) X,Y")


class Offer(Struct, frozen=True):
    """`move` is what to send, and `text` what to show. `actor` is who would make it."""

    move: str
    text: Text
    verb: Text
    actor: str


class Play(Struct, frozen=True, kw_only=True):
    """Each of `spots` lacks its last word, a point of the table. So does a word for sealed dice."""

    step: int
    seat: str | None
    kind: str = ""
    heading: Text
    offers: tuple[Offer, ...] = ()
    anytime: tuple[Offer, ...] = ()
    spots: tuple[Offer, ...] = ()
    forms: tuple[Text, ...] = ()
    pad: Pad | None = None
    skips: tuple[Offer, ...] = ()
    to_do: ToDo = ToDo()
    effects: tuple[Offer, ...] = ()
    """For a real card: what it may say. Its `offers` then name each card, with what it says."""
    undo: Literal["", "plain", "override"] = ""
    """Whether there is a move to take back, and whether it rolled, drew or showed something."""


def play_of(game: Game) -> Play:
    moves = moves_of(game)
    if outcome := moves.outcome:
        heading = Msg(
            "The game is over: {result} ({cause}).",
            result=result_in_words(outcome.result, outcome.winners),
            cause=Name(outcome.cause, "cause"),
        )
        return game.voice.all(Play(step=moves.step, seat=None, heading=heading, undo=_undo(game)))
    own = _own(game, moves)
    named = any(_parts(move)[0] for move in moves.moves)
    offers = _words if moves.kind == CONTRIBUTE else _offers
    cards, effects = _cards(game, moves) if moves.kind == "draw" else ((), ())
    play = Play(
        step=moves.step,
        seat=moves.seat,
        kind=moves.kind,
        heading=_heading(moves, is_referee=sees_all(game.seat)),
        offers=cards or offers(moves.moves, own, named=named),
        effects=effects,
        undo=_undo(game),
        anytime=_offers(moves.anytime, own, named=named),
        spots=_offers(dict.fromkeys(_spots(moves)), own, named=named),
        forms=moves.forms,
        skips=_offers(moves.skips, ""),
        to_do=moves.to_do,
        pad=_pad(moves.moves) if moves.kind == "roll" and moves.moves else None,
    )
    return game.voice.all(play)


def offers_of(game: Game) -> tuple[Offer, ...]:
    """The legal moves at the game's point."""
    moves = game.moves()
    own = _own(game, moves)
    return game.voice.all(_offers(moves.moves, own))


def verb_of(move: str) -> str:
    return _parts(move)[1]


def _parts(move: str) -> tuple[str, str, str]:
    """The actor, if one is named; the verb; and the rest."""
    found = _MOVE.match(move)
    assert found
    return found[1] or "", found[2], found[3]


def _own(game: Game, moves: Moves) -> str:
    """Whose the moves are that name no actor: a figure's, if its seat has no other."""
    seat = (moves.seat if sees_all(game.seat) else game.seat) or ""
    now = Lookahead.at(game.history, moves.step)
    actors = (
        [each for each in now.question.actors if now.state.seat_of(each) == seat]
        if now.question
        else []
    )
    return actors[0] if len(actors) == 1 else seat


def _heading(moves: Moves, *, is_referee: bool) -> Text:
    if is_referee and (moves.kind in ("roll", "draw") or moves.seat in [*mentioned(moves.prompt)]):
        return moves.prompt
    if moves.moves and not is_referee:
        return Joined([Msg("Your turn"), moves.prompt], ": ")
    return Joined([Msg("Waiting for {who}", who=Name(moves.seat or "")), moves.prompt], ": ")


def _offers(moves: Iterable[str], own: str, *, named: bool = False) -> tuple[Offer, ...]:
    """A move with no actor is `own`'s, who is `named` where others could act."""
    offers = []
    for move in moves:
        actor, verb, _ = _parts(move)
        text = f"{own}: {move}" if named and not actor else move
        offers.append(Offer(move, Typed(text), Typed(verb), actor or own))
    return tuple(offers)


def _words(moves: Iterable[str], own: str, *, named: bool) -> tuple[Offer, ...]:
    """The word is left to the player's own machine, where the host has no say in it."""
    return tuple(
        Offer(each.move, Msg("{move} a random word", move=each.text), each.verb, each.actor)
        for each in _offers((move.rpartition(" ")[0] for move in moves), own, named=named)
    )


def _spots(moves: Moves) -> Iterator[str]:
    """The start of each form such as `move to X,Y`, for whoever has its verb."""
    lines = (form.line if isinstance(form, Typed) else str(form) for form in moves.forms)
    for start in (start for line in lines for start in _TO_A_SPOT.findall(line.replace("[", ""))):
        for actor, verb, _ in map(_parts, moves.moves):
            if verb == verb_of(start):
                yield f"{actor}: {start}" if actor else start


def _pad(examples: tuple[str, ...]) -> Pad:
    """The examples of a roll are one for each face: `roll 1 1`, `roll 2 2`."""
    faces = [_parts(example)[2].split() for example in examples]
    return pad_of(len(faces[0]), (each[0] for each in faces))


def _cards(game: Game, moves: Moves) -> tuple[tuple[Offer, ...], tuple[Offer, ...]]:
    """The cards that may have been drawn, and what they may say."""
    now = Lookahead.at(game.history, moves.step)
    if not isinstance(now.question, DrawQuestion):
        return (), ()
    pile = now.question.draw.pile
    offered = {_parts(move)[2].strip().strip('"'): move for move in moves.moves}
    effects = game.ruleset.card_effects(view_of(game.ruleset, now.state, game.seat), pile)
    says = {card: effect for effect, cards in effects.items() for card in cards if card in offered}

    def offer(move: str, text: Text) -> Offer:
        return Offer(move, text, Typed("draw"), "")

    return (
        tuple(
            offer(move, Joined([Name(card), Typed(says.get(card, ""))], " · "))
            for card, move in offered.items()
        ),
        tuple(offer(f"draw {each}", Typed(each)) for each in dict.fromkeys(says.values())),
    )


def _undo(game: Game) -> Literal["", "plain", "override"]:
    try:
        to = referee.undo_target(game.history)
    except Refused:
        return ""
    return "override" if referee.revealing(game.history, to) else "plain"
