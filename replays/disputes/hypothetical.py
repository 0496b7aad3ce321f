"""Supposing a move: it is played in memory, with the dice, cards and choices that are given.

The game's own source of chance is never used, and a seat's supposition is played on the state as
that seat knows it. So it can tell neither a future roll nor a secret.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.chance import Draw, Pool, as_typed, card_of, roll_as_typed
from deadreckon.core.engine.answers import hear, refusal
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import is_chance, with_speaker
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.rerun import stretch_to
from deadreckon.core.engine.views import SPECTATOR, redact, sees_all, withholds
from deadreckon.core.errors import Refused, RulesFailure, Unreadable
from deadreckon.core.grounds import Kept, grounds_kept
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion, Turn, read_faces
from deadreckon.core.ruleset import Ruleset, Values
from deadreckon.core.values import values_of
from deadreckon.core.words import Words
from deadreckon.events.errors import BadInput
from deadreckon.events.event import HIDDEN
from deadreckon.events.kernel import DRAWS, ROLLS, Face
from deadreckon.events.message import Joined, Msg, Name, Text, Typed
from deadreckon.events.step import RULED, MoveInput
from deadreckon.replays.disputes.narration import Asking, Stage, asking, happenings, is_asked

T = TypeVar("T")

MOST_STEPS = 200
"""How far a supposition is followed."""


class Given(Struct, frozen=True, forbid_unknown_fields=True):
    """Each of `rolls` is the faces of one roll, `draws` are cards, and `answers` are choices."""

    rolls: tuple[str, ...] = ()
    draws: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()


def as_recorded(history: History[Any], at: int, seat: str | None) -> tuple[int, str, Given]:
    """The point before the move that step `at` belongs to, the move, and all that it was given."""
    if withholds(history.ruleset, seat):
        raise BadInput(
            Msg("A move that was made may turn on secrets. Name a move, or ask why it was so.")
        )
    numbers = [*stretch_to(history, history.previous(at))[1], at]
    live = history.live()
    for number in live[live.index(at) + 1 :] if at in live else ():
        if history.steps[numbers[-1]].resting:
            break
        numbers.append(number)
    steps = [history.steps[number] for number in numbers]
    said = [
        with_speaker(step.by, step.input.move) if isinstance(step.input, MoveInput) else ""
        for step in steps
        if isinstance(step.input, RULED) and not is_chance(history, step)
    ]
    if not (isinstance(history.steps[at].input, RULED) and said and all(said)):
        raise BadInput(Msg("Name a move to judge, since step {at} is no plain move.", at=at))
    events = [event for step in steps for event in step.events]
    given = Given(
        tuple(roll_as_typed(e) for e in events if isinstance(e, ROLLS)),
        tuple(as_typed(card_of(e)) for e in events if isinstance(e, DRAWS)),
        tuple(said[1:]),
    )
    return history.previous(numbers[0]), said[0], given


def heard_entry(
    ruleset: Ruleset[Any], state: Any, question: Question[Any, Any], move: str, seat: str | None
) -> Entry:
    """A move that `seat` supposes, for its own figure or another's. Raises `Refused`."""
    is_own = seat != SPECTATOR
    if is_own:
        try:
            heard = hear(ruleset, state, question, move, seat)
        except Refused as refused:
            if sees_all(seat) or refused.reasons[0].rule != catalogue.SEAT:
                raise
            is_own = False
    if not is_own:
        _check_is_public(ruleset, state, question, move)
        heard = hear(ruleset, state, question, move)
    if heard.reasons:
        raise refusal(state, question, heard)
    return Entry(MoveInput(move), seat if is_own else None)


def _check_is_public(
    ruleset: Ruleset[Any], state: Any, question: Question[Any, Any], move: str
) -> None:
    """Another's move that fails on what a seat knows may yet be legal, so it gets no ruling."""
    if ruleset.has_secrets and (
        not isinstance(question, Turn) or hear(ruleset, state, question, move).reasons
    ):
        raise BadInput(
            Msg("That is another seat's to say, and may turn on a secret: ask the referee.")
        )


def is_secret_draw(state: Any, question: Question[Any, Any], seat: str | None) -> bool:
    """Whether the question is a draw from a pile whose cards `seat` may not know."""
    return (
        isinstance(question, DrawQuestion)
        and not sees_all(seat)
        and state.piles[question.draw.pile].hidden
    )


class Foretold:
    """Chance that is the given rolls and cards, in their order, and then has no more to say.

    If `lenient`, one that does not fit is left, and is no error.
    """

    def __init__(self, given: Given, *, lenient: bool = False) -> None:
        self._lenient = lenient
        self._rolls = deque(given.rolls)
        self._draws = deque(Words.typed(each) for each in given.draws)

    def left(self) -> list[str]:
        """What was not called for, as it would be typed."""
        draws = (f"draw {words.line[words.column :]}" for words in self._draws)
        return [*(f"roll {each}" for each in self._rolls), *draws]

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...] | None:
        if not self._rolls:
            return None
        words = Words.typed(self._rolls[0])
        faces = self._fitting("roll", words, lambda: read_faces(pool, words))
        if faces:
            self._rolls.popleft()
        return faces

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None:
        if not self._draws or HIDDEN in draw.cards:
            return None
        words = self._draws[0]
        card = self._fitting("draw", words, lambda: draw.read(words))
        if words.done:
            self._draws.popleft()
        return card

    def _fitting(self, what: str, words: Words, read: Callable[[], T]) -> T | None:
        start = words.index
        try:
            return read()
        except (Unreadable, Refused) as error:
            words.index = start
            if self._lenient:
                return None
            cause = (
                Joined([error.reasons[0].text, "."], "") if isinstance(error, Refused) else error
            )
            raise BadInput(
                Msg(
                    "The {what} {typed!r} does not fit: {cause}",
                    what=Name(what, "chance"),
                    typed=words.line[:80],
                    cause=cause,
                )
            ) from None


def not_called_for(lines: Sequence[str]) -> list[Text]:
    said = Joined(map(Typed, lines), "; ")
    return [Msg("Given, and not called for so far: {lines}.", lines=said)] if lines else []


Opening = Callable[[Any, Question[Any, Any]], Entry]
"""Gives the first input of a supposition, from the state and the question at its point."""


class Supposition:
    """What follows step `at` and `opening`, as `stages`, up to a question that is `waiting`.

    A default answer is taken inside a move. If `lenient`, what is given and does not fit stops the
    supposition, and is no error.
    """

    def __init__(
        self,
        history: History[Any],
        at: int,
        seat: str | None,
        opening: Opening,
        given: Given,
        *,
        lenient: bool = False,
    ) -> None:
        self._history = history
        self._ruleset = history.ruleset
        self._at = at
        self._seat = seat
        self._opening = opening
        self._lenient = lenient
        self._chance = Foretold(given, lenient=lenient)
        self._answers = deque(given.answers)
        self._asked: Asking | None = None
        self._kept = Kept()
        self.steps: list[Played] = []
        self.stages: list[Stage] = []
        self.before: Values = {}
        self.after: Values = {}
        self.waiting: Asking | None = None
        self.refused: Refused | None = None
        """What stood against a given answer."""
        self.notes: list[Text] = []

    def run(self, options: Mapping[str, str] | None = None) -> None:
        """Raises `Refused` if the opening is."""
        try:
            ahead = Lookahead.at(self._history, self._at, options).known_to(self._seat)
            with grounds_kept() as self._kept:
                ahead.play(self._entry, self._chance, listener=self._played)
        except RulesFailure:
            if not withholds(self._ruleset, self._seat):
                raise
            self.notes.append(
                Msg("What follows turns on what {seat} may not know.", seat=self._seat)
            )
        answers = (f"answer {each}" for each in self._answers)
        self.notes += not_called_for([*self._chance.left(), *answers])

    def _entry(self, state: Any, question: Question[Any, Any]) -> Entry | Stop:
        if not self.before:
            if is_secret_draw(state, question, self._seat):
                raise BadInput(Msg("The game waits for a card from a pile that holds secrets."))
            self.before = self.after = values_of(self._ruleset, state)
            if not isinstance(question, Turn):
                self._asked = asking(self._ruleset, state, question, self._seat)
            return self._opening(state, question)
        is_turn = self.steps[-1].resting and isinstance(question, Turn)
        self._asked = asking(self._ruleset, state, question, self._seat)
        entry = self._answer(state, question) if len(self.steps) < MOST_STEPS else None
        self.waiting = None if entry or is_turn else self._asked
        self._asked = None if is_turn else self._asked
        return entry or STOP

    def _answer(self, state: Any, question: Question[Any, Any]) -> Entry | None:
        if isinstance(question, (RollQuestion, DrawQuestion)):
            return None
        goes_on = self._chance.left() or self._answers or not self.steps[-1].resting
        default = Entry(MoveInput(question.default)) if question.default and goes_on else None
        is_private = withholds(self._ruleset, self._seat)
        if not self._answers or (is_private and not is_asked(state, question, self._seat)):
            return default
        try:
            entry = heard_entry(self._ruleset, state, question, self._answers[0], self._seat)
        except Refused as refused:
            if default and refused.reasons[0].rule in (catalogue.SEAT, catalogue.QUESTION):
                return default
            self.refused, entry = refused, None
        except Unreadable as error:
            if default or self._lenient:
                return default
            raise BadInput(
                Msg(
                    "The answer {answers!r} does not fit. {error}",
                    answers=self._answers[0][:80],
                    error=error,
                )
            ) from None
        self._answers.popleft()
        return entry

    def _played(self, state: Any, played: Played) -> None:
        said = redact(played.input, self._seat)
        self.steps.append(played)
        self.after = values_of(self._ruleset, state)
        self.stages.append(
            Stage(
                step=self._at + len(self.steps),
                by=played.by,
                said=said.move if isinstance(said, MoveInput) else "",
                happenings=happenings(self._ruleset, played.events, self._seat, kept=self._kept),
                asked=self._asked,
                grounds=self._kept.of_input(played.input),
            )
        )
