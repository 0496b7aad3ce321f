"""From what a seat typed to an answer: who speaks, what they mean, and what stands against it."""

import re
from typing import Any

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.engine.views import sees_all
from deadreckon.core.errors import Reason, Refused, Unreadable
from deadreckon.core.lacking import for_lack_of_values, read_new_card, read_values
from deadreckon.core.moves import Move, read_verb
from deadreckon.core.questions import Answer, Question, Turn, answer_of, french_names
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.skips import (
    SKIP,
    against_forgetting,
    against_skipping,
    read_forgetting,
    read_skip,
)
from deadreckon.core.state import S, until_changed
from deadreckon.core.words import Words, find, keyword_of, nearest, unknown
from deadreckon.events.message import Joined, Msg, Name, Text, Typed, names
from deadreckon.events.step import CHANCE_KINDS, REFEREE

_SPEAKER = re.compile(r'\s*+([^:"]{1,80}?)\s*+:')


class Heard(Struct):
    """An answer from seat `by`.

    An `aside` is a move that leaves the open question open. Any other that is not what the question
    asks for is `untimely`.
    """

    by: str
    answer: Answer[Any]
    reasons: tuple[Reason, ...] = ()
    aside: bool = False
    untimely: bool = False

    @property
    def text(self) -> str:
        """The words as the log stores them."""
        return spoken(self.answer, self.by)


def spoken(answer: Answer[Any], seat: str) -> str:
    """An answer as `seat` says it: a move for a figure of another name starts with that name."""
    return f"{answer.actor}: {answer.text}" if answer.actor not in ("", seat) else answer.text


def hear(
    ruleset: Ruleset[S], state: S, question: Question[S, Any], text: str, seat: str | None = None
) -> Heard:
    """Read `text`, said by `seat` or else by whoever it is for, and check it."""
    return _hear_once(state, ruleset, question, text, seat)


@until_changed
def _hear_once(
    state: S, ruleset: Ruleset[S], question: Question[S, Any], text: str, seat: str | None
) -> Heard:
    """A line is heard to find where its inputs end, and again as each is taken."""
    found = _SPEAKER.match(text)
    if not found:
        try:
            return _hear_from(ruleset, state, question, "", Words.typed(text), seat)
        except Unreadable:
            words = Words.typed(text)  # Before a move, the colon after a name may be left out.
            mover = words.maybe(ruleset.actors(state), french_names(state), plural=False)
            if not mover or words.done or not isinstance(question, Turn):
                raise
        return _hear_from(ruleset, state, question, mover, Words.typed(text, words.column), seat)
    try:
        named = _speaker(ruleset, state, found[1])
    except Unreadable as nameless:
        try:  # The colon may belong to the answer itself.
            return _hear_from(ruleset, state, question, "", Words.typed(text), seat)
        except Unreadable as unreadable:
            raise (nameless if len(found[1].split()) <= 2 else unreadable) from None
    named = "" if named == REFEREE else named
    return _hear_from(ruleset, state, question, named, Words.typed(text, found.end()), seat)


def _speaker(ruleset: Ruleset[S], state: S, typed: str) -> str:
    """A figure or seat, by its name or else by the French name of its record."""
    names = [*ruleset.actors(state), *state.seats, REFEREE]
    try:
        return find(typed, names, "figure or seat")
    except Unreadable:
        words = Words.typed(typed)
        named = words.maybe(names, french_names(state), plural=False)
        if named is None or not words.done:
            raise
        return named


def _hear_from(
    ruleset: Ruleset[S],
    state: S,
    question: Question[S, Any],
    named: str,
    words: Words,
    seat: str | None,
) -> Heard:
    if words.done:
        raise words.error(Msg("The move is empty."))
    if named and not sees_all(seat) and seat != state.seat_of(named):
        # Refused before its words are read, since a reason could give away the other's secrets.
        reason = Reason(
            catalogue.SEAT,
            Msg("{named} is not {seat}'s to move", named=Name(named), seat=Name(seat or "")),
        )
        raise Refused(words.line, [reason])
    speaker = named or (None if sees_all(seat) else seat)
    start = words.index
    try:
        heard = _hear(ruleset, state, question, words, speaker)
        words.end()
    except (Unreadable, Refused) as error:
        if isinstance(error, Refused) and error.reasons[0].rule == catalogue.SEAT:
            raise
        words.index = start
        if (slip := _hear_slip(ruleset, state, question, words, speaker)) is None:
            raise
        heard = slip
    if heard.reasons and isinstance(question, Turn) and isinstance(heard.answer.value, Move):
        heard.reasons = for_lack_of_values(ruleset, state, heard.answer, heard.reasons)
    if seat is not None:
        heard.by = seat
    return heard


def _hear_slip(
    ruleset: Ruleset[S], state: S, question: Question[S, Any], words: Words, speaker: str | None
) -> Heard | None:
    """Words that the game's own rules do not read: a skip, a new card, or a card's values."""
    seat = question.seat(state) if speaker is None else state.seat_of(speaker)
    if skip := read_skip(words):
        reasons = against_skipping(state, question)
        return Heard(seat, skip, reasons, untimely=bool(reasons))
    if forgetting := read_forgetting(ruleset, state, words):
        return Heard(seat, forgetting, against_forgetting(state), aside=True)
    if card := read_new_card(ruleset, state, question, words):
        return Heard(seat, card)
    if values := read_values(ruleset, state, words):
        words.end()
        return Heard(seat, values, aside=True)
    return None


def hear_move(state: S, question: Question[S, Any], answer: Answer[Move[S]]) -> Heard:
    """Check a move that needs no reading, as a bot gives it."""
    move = answer.value
    untimely = _out_of_turn(state, question, move)
    reasons = untimely + move.reasons(state)
    return Heard(state.seat_of(move.actor), answer, reasons, False, bool(untimely))


def _hear(
    ruleset: Ruleset[S], state: S, question: Question[S, Any], words: Words, speaker: str | None
) -> Heard:
    if isinstance(question, Turn):
        kind = read_verb(words, (*ruleset.moves, *ruleset.anytime, *question.moves))
        if kind is None:
            if keyword_of(words.peek(), CHANCE_KINDS):
                raise words.error(uncalled_for(words.line[words.column :], question))
            verbs = [move.verb for move in (*question.moves, *ruleset.anytime, *ruleset.moves)]
            raise words.error(unknown(words.peek(), verbs, "move"))
        return _hear_verb(ruleset, state, question, kind, words, speaker)
    seat = question.seat(state) if speaker is None else state.seat_of(speaker)
    may_answer = question.shared or seat in map(state.seat_of, question.actors)
    start = words.index
    unreadable = None
    if may_answer:
        try:
            return Heard(seat, question.read(state, seat, words))
        except Unreadable as error:
            unreadable, words.index = error, start
    kind = read_verb(words, (*ruleset.moves, *ruleset.anytime))
    if kind is None:
        if unreadable:
            raise unreadable
        if values := read_values(ruleset, state, words):
            return Heard(seat, values, aside=True)
        reason = Reason(
            catalogue.SEAT,
            Msg("it is for {who} to answer", who=names(question.actors, "or")),
        )
        raise Refused(words.rest(), [reason])
    return _hear_verb(ruleset, state, question, kind, words, speaker)


def uncalled_for(typed: str, question: Question[S, Any]) -> Text:
    return Msg(
        "Nothing calls for {rest!r}; the game waits: {prompt}.",
        rest=typed[:80],
        prompt=question.prompt,
    )


def _hear_verb(
    ruleset: Ruleset[S],
    state: S,
    question: Question[S, Any],
    kind: type[Move[S]],
    words: Words,
    speaker: str | None,
) -> Heard:
    actor = _actor(ruleset, state, question, words, speaker)
    move = kind.parse(state, actor, words)
    untimely = _out_of_turn(state, question, move)
    if untimely and kind in ruleset.anytime:
        return Heard(state.seat_of(actor), answer_of(move), tuple(move.check(state)), aside=True)
    if untimely and not isinstance(question, Turn):
        return Heard(state.seat_of(actor), answer_of(move), untimely, untimely=True)
    return hear_move(state, question, answer_of(move))


def _actor(
    ruleset: Ruleset[S], state: S, question: Question[S, Any], words: Words, speaker: str | None
) -> str:
    actors = list(ruleset.actors(state))
    seat = question.seat(state) if speaker is None else speaker
    if seat in actors:
        return seat
    own = [actor for actor in actors if state.seat_of(actor) == seat]
    able = [actor for actor in own if actor in question.actors] or own
    if len(able) != 1:
        if not actors:
            raise Unreadable(Msg("Say who makes the move."))
        example = Joined([Name((able or actors)[0]), words.line.strip()], ": ")
        raise Unreadable(Msg("Say who makes the move, as in `{example}`.", example=example))
    return able[0]


def _out_of_turn(state: S, question: Question[S, Any], move: Move[S]) -> tuple[Reason, ...]:
    prompt = question.prompt
    if not isinstance(question, Turn):
        text: Text = Msg("the game waits for an answer: {prompt}", prompt=prompt)
        if question.skippable:
            text = Joined([text, Msg("if it was forgotten, `{skip}`", skip=Typed(SKIP))], "; ")
        return (Reason(catalogue.QUESTION, text),)
    if move.actor not in question.actors:
        if move.actor in question.followers(state):
            return ()
        text = Msg("it is not {who}'s turn: {prompt}", who=Name(move.actor), prompt=prompt)
    elif type(move) not in question.moves:
        text = Msg("this is no time to {verb}: {prompt}", verb=Typed(move.verb), prompt=prompt)
    else:
        return ()
    is_meant = question.kind == "turn" and move.means_something_out_of_turn(state)
    return (Reason(question.rule, text, is_meant),)


def legal_answers(state: S, question: Question[S, Any], seat: str | None = None) -> list[str]:
    """The answers that `seat`, or else anyone, may give, each in words that `hear` takes."""
    speaking = question.seat(state) if seat is None or sees_all(seat) else seat
    may_answer = question.shared or speaking in map(state.seat_of, question.actors)
    if not sees_all(seat) and not (may_answer and _is_seated(state, question, speaking)):
        return []
    answers = (question.answers if sees_all(seat) else question.offers)(state)
    return [
        spoken(answer, speaking)
        for answer in sorted(answers, key=lambda each: getattr(each.value, "minor", False))
        if sees_all(seat) or not answer.actor or state.seat_of(answer.actor) == seat
    ]


def _is_seated(state: S, question: Question[S, Any], seat: str) -> bool:
    return seat in state.seats or seat in question.actors or not state.seats


def legal_asides(ruleset: Ruleset[S], state: S, seat: str | None = None) -> list[str]:
    """The moves that `seat`, or else anyone, may make whatever the question."""
    return [
        f"{actor}: {move.text()}"
        for actor in ruleset.actors(state)
        if sees_all(seat) or state.seat_of(actor) == seat
        for kind in ruleset.anytime
        for move in kind.legal(state, actor)
    ]


def refusal(state: S, question: Question[S, Any], heard: Heard) -> Refused:
    """The error for an answer that has reasons against it, with the nearest legal ones."""
    legal = legal_answers(state, question, heard.by)
    if isinstance(question, Turn) and not getattr(heard.answer.value, "minor", True):
        minor = tuple(f"{move.verb} " for move in question.moves if move.minor)
        legal = [each for each in legal if not each.rpartition(": ")[2].startswith(minor)]
    shown = spoken(heard.answer, "")
    return Refused(shown, heard.reasons, nearest(heard.text, legal, count=3, cutoff=0))
