"""The open question as a page puts it: a heading, and answers to tap."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.chance import TABLE
from deadreckon.core.engine import referee
from deadreckon.core.engine.amendment import last_roll
from deadreckon.core.engine.inputs import is_chance
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.core.engine.views import sees_all, view_of
from deadreckon.core.errors import Diverged, Refused
from deadreckon.core.lacking import takes_new_cards
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion
from deadreckon.core.sentences import result_in_words
from deadreckon.core.skips import ACTIVATION, ATTACKS, MOVEMENT, SKIP, SKIP_PHASE
from deadreckon.core.state import State
from deadreckon.events.message import Count, Joined, Msg, Name, Text, Typed, mentioned
from deadreckon.replays.any_game import Moves
from deadreckon.replays.checklist import ToDo
from deadreckon.replays.game import Game
from deadreckon.replays.inquiry import Pad, pad_of
from deadreckon.replays.replies import moves_of
from deadreckon.replays.session.edits import written
from deadreckon.replays.session.holdings import held_in

_MOVE = re.compile(r"(?:([^:]*): )?(\S*)(.*)", re.DOTALL)
_TO_A_SPOT = re.compile(r"(?:^| \| )(?:\w+: )?([a-z ]+) X,Y")
_SKIPS = {SKIP: Msg("This was forgotten"), SKIP_PHASE: Msg("The rest of the phase was forgotten")}
_UNASKED = {
    MOVEMENT: Msg("They did not move"),
    ATTACKS: Msg("They did not attack"),
    ACTIVATION: Msg("They did nothing at all"),
}


class Offer(Struct, frozen=True):
    """`move` is what to send, and `text` what to show. `actor` is who would make it.

    `said` is the text without its actor.
    """

    move: str
    text: Text
    verb: Text
    actor: str
    said: Text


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
    about: tuple[str, ...] = ()
    """The ids that a roll's or a card's question names, such as the zone that draws."""
    takes_new: bool = False
    """Whether the card that is awaited may be one that the packs lack."""
    new_values: Text = ""
    """An example of values, where a real card that the packs lack can be named at any time."""
    unasked: tuple[Offer, ...] = ()
    """What the enemy may have left out of its last phase. The name of an enemy may follow each."""
    skips_zones: bool = False
    """Whether enemies go by their kind, so that a zone may follow too."""
    redo: Pad | None = None
    """For the last roll, if it was of real dice and can be given again."""
    returns: tuple[Offer, ...] = ()
    """With real cards, for the referee: each correction that puts one back in its deck."""


def play_of(game: Game) -> Play:
    moves = moves_of(game.history, game.step, game.seat)
    if outcome := moves.outcome:
        heading = Msg(
            "The game is over: {result} ({cause}).",
            result=result_in_words(outcome.result, outcome.winners),
            cause=Name(outcome.cause, "cause"),
        )
        return game.voice.all(Play(step=moves.step, seat=None, heading=heading, undo=_undo(game)))
    now = Lookahead.at(game.history, moves.step)
    own = _own(game, moves)
    is_real = game.history.identity(moves.step).chance == TABLE
    named = any(_parts(move)[0] for move in moves.moves)
    offers = _words if moves.kind == CONTRIBUTE else _offers
    cards, effects = _cards(game, moves, now) if moves.kind == "draw" else ((), ())
    lacking = next(iter(game.ruleset.lacking.values()), None)
    enemies = [each for each in game.scene().figures if each.enemy] if is_real else []
    unasked = _UNASKED.items() if enemies and now.state.round else ()
    play = Play(
        step=moves.step,
        seat=moves.seat,
        kind=moves.kind,
        heading=_heading(moves, now.question, is_referee=sees_all(game.seat)),
        offers=cards or offers(moves.moves, own, named=named),
        effects=effects,
        undo=_undo(game),
        anytime=_offers(moves.anytime, own, named=named),
        spots=_offers(dict.fromkeys(_spots(moves)), own, named=named),
        forms=moves.forms,
        skips=tuple(_plain(move, _SKIPS[move]) for move in moves.skips),
        to_do=moves.to_do,
        pad=_pad(now.question) if moves.moves else None,
        about=tuple(mentioned(moves.prompt)) if moves.kind in ("roll", "draw") else (),
        takes_new=bool(
            cards and now.question and takes_new_cards(game.ruleset, now.state, now.question)
        ),
        new_values=Typed(lacking.example) if is_real and lacking else "",
        unasked=tuple(_plain(f"{SKIP} {what}", text) for what, text in unasked),
        skips_zones=any(each.area and each.name == each.kind for each in enemies),
        redo=_redo(game) if is_real else None,
        returns=tuple(_returns(game, now.state)) if is_real and sees_all(game.seat) else (),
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


def _heading(moves: Moves, question: Question[Any, Any] | None, *, is_referee: bool) -> Text:
    is_anyones = moves.kind in ("roll", "draw") or (question and question.shared)
    if is_referee and (is_anyones or moves.seat in [*mentioned(moves.prompt)]):
        return moves.prompt
    if moves.moves and not is_referee:
        return Joined([Msg("Your turn"), moves.prompt], ": ")
    return Joined([Msg("Waiting for {who}", who=Name(moves.seat or "")), moves.prompt], ": ")


def _offers(moves: Iterable[str], own: str, *, named: bool = False) -> tuple[Offer, ...]:
    """A move with no actor is `own`'s, who is `named` where others could act."""
    offers = []
    for move in moves:
        actor, verb, rest = _parts(move)
        text = f"{own}: {move}" if named and not actor else move
        offers.append(Offer(move, Typed(text), Typed(verb), actor or own, Typed(verb + rest)))
    return tuple(offers)


def _words(moves: Iterable[str], own: str, *, named: bool) -> tuple[Offer, ...]:
    """The word is left to the player's own machine, where the host has no say in it."""
    return tuple(
        _plain(each.move, Msg("{move} a random word", move=each.text))
        for each in _offers((move.rpartition(" ")[0] for move in moves), own, named=named)
    )


def _plain(move: str, text: Text) -> Offer:
    """One that is no figure's."""
    return Offer(move, text, Typed(verb_of(move)), "", text)


def _spots(moves: Moves) -> Iterator[str]:
    """The start of each form such as `move to X,Y`, for whoever has its verb."""
    lines = (form.line if isinstance(form, Typed) else str(form) for form in moves.forms)
    for start in (start for line in lines for start in _TO_A_SPOT.findall(line.replace("[", ""))):
        for actor, verb, _ in map(_parts, moves.moves):
            if verb == verb_of(start):
                yield f"{actor}: {start}" if actor else start


def _pad(question: Question[Any, Any] | None) -> Pad | None:
    if not isinstance(question, RollQuestion):
        return None
    pool = question.pool
    pad = pad_of(pool.count, dict.fromkeys(map(str, pool.die.sides)))
    return replace(pad, hits=tuple(pool.possible_hits()) if pool.is_counted else ())


def _redo(game: Game) -> Pad | None:
    history = game.history
    last = last_roll(history)
    if last is None or not is_chance(history, last):
        return None
    try:
        return _pad(Lookahead.at(history, history.previous(last.step)).question)
    except Diverged:
        return None


def _returns(game: Game, state: State[Any]) -> Iterator[Offer]:
    """The cards that figures hold, where the game keeps track of that, and the discards."""
    out = {card for pile in state.piles.values() for card in pile.out}
    if "from" in game.ruleset.all_placements.by_name()["return"].form:
        values = game.ruleset.values(state)
        for figure in game.ruleset.actors(state):
            for card in (each for each in held_in(values.get(figure, {})) if each in out):
                text = Joined([Name(card), Name(figure)], " · ")
                yield _plain(f"return {card} from {written(figure)}", text)
    for held in game.ruleset.returns(state):
        yield _plain(held.line, Joined([held.group, held.name], " · "))
    for card in sorted({card for pile in state.piles.values() for card in pile.discards}):
        yield _plain(f"return {card}", Joined([Name(card), Msg("discarded")], " · "))


def _cards(
    game: Game, moves: Moves, now: Lookahead[Any]
) -> tuple[tuple[Offer, ...], tuple[Offer, ...]]:
    """The cards that may have been drawn, and what they may say."""
    if not isinstance(now.question, DrawQuestion):
        return (), ()
    pile = now.question.draw.pile
    offered = {_parts(move)[2].strip().strip('"'): move for move in moves.moves}
    effects = game.ruleset.card_effects(view_of(game.ruleset, now.state, game.seat), pile)
    says = {card: effect for effect, cards in effects.items() for card in cards if card in offered}
    return (
        tuple(
            _plain(move, Joined([Name(card), _effect(says.get(card, ""))], " · "))
            for card, move in offered.items()
        ),
        tuple(_plain(f"draw {each}", _effect(each)) for each in dict.fromkeys(says.values())),
    )


def _effect(effect: str) -> Text:
    """`2 walker` is shown as 2 Walkers, and an id by its name."""
    number, _, rest = effect.partition(" ")
    thing, _, more = rest.partition(" ")
    if number.isdigit():
        return Joined([Count(int(number), thing), Typed(more)])
    return Name(effect) if "-" in effect and not rest else Typed(effect)


def _undo(game: Game) -> Literal["", "plain", "override"]:
    try:
        to = referee.undo_target(game.history)
        referee.check_seal(game.history, to)
    except Refused:
        return ""
    return "override" if referee.revealing(game.history, to) else "plain"
