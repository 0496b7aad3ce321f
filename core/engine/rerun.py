"""Running recorded steps through the rules again: to go on from them, or to audit them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, takewhile
from typing import Any, Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.chance import Draw, Pool, RealDice, faces_of
from deadreckon.core.engine.engine import STOP, Driver, Engine, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.errors import Reason, Refused, Unreadable
from deadreckon.core.questions import Question
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S
from deadreckon.core.words import Words
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.event import Event
from deadreckon.events.kernel import (
    CHANCES,
    CardDrawn,
    EffectDrawn,
    Face,
    GameBranched,
    GameOpened,
    Undone,
)
from deadreckon.events.message import Msg, Text
from deadreckon.events.step import CHANCE_KINDS, RULED, Asked, OpenInput, Step, UndoInput


class Difference(Struct, frozen=True):
    """The first place in a step where the record and the rules part.

    `recorded` and `ruled` are the step's events from there on, in each version; `asked` and
    `would_ask` are the questions that each leaves open. Where the rules do not take the input at
    all, `error` says so, with their `reasons`.
    """

    step: int
    index: int = 0
    recorded: tuple[Event, ...] = ()
    ruled: tuple[Event, ...] = ()
    asked: Asked | None = None
    would_ask: Asked | None = None
    error: Text = ""
    reasons: tuple[Reason, ...] = ()

    @property
    def rule(self) -> str:
        """The rule that the difference turns on."""
        lacks_chance = self.would_ask and self.would_ask.kind in CHANCE_KINDS and not self.ruled
        firsts = (
            *self.reasons,
            *self.ruled[:1],
            self.would_ask if lacks_chance else None,
            *self.recorded[:1],
            self.would_ask,
            self.asked,
        )
        return next((each.rule for each in firsts if each), "")


class Differs(BaseException):
    """Stops a run at its first difference."""

    def __init__(self, difference: Difference) -> None:
        self.difference = difference


class Silent(RealDice):
    """A driver with nothing to say."""

    def entry(self, state: object, question: object) -> Stop:
        return STOP

    def played(self, state: object, played: Played) -> None:
        return None


def stretch_to(history: History[S], at: int) -> tuple[int, list[int]]:
    """The last step up to `at` that ended at rest (-1 if none), and the live steps after it.

    Earlier undos and marks that bear on nothing are left out.
    """
    since: list[int] = []
    while at >= 0 and not history.steps[at].resting:
        since.append(at)
        at = history.previous(at)
        if at >= 0 and not history.steps[at].resting:
            at, undo = history.beneath(at)
            since += [undo] if undo else []
    return at, since[::-1]


Recorded = Step | Played
Change = Callable[[S], None]
"""Alters the state at an open question, with no event: for what a seat knows, or may suppose."""


class Rerun(Generic[S]):
    """Drives a run from a resting `state` along a `trail` of steps, and then hands over to `then`.

    `options` stand in for the recorded ones.
    """

    def __init__(
        self,
        ruleset: Ruleset[S],
        state: S,
        trail: Iterable[Recorded | Change[S]],
        then: Driver[S] | None = None,
        options: Mapping[str, str] | None = None,
    ) -> None:
        self._ruleset = ruleset
        self._state = state
        self._trail = iter(trail)
        self._then: Driver[S] = then or Silent()
        self._options = dict(options or {})
        self._inert: list[Recorded | Change[S]] = []
        self._due: Recorded | None = None
        self._chance: dict[tuple[str, int], Event] = {}
        self._load()

    @classmethod
    def of(
        cls,
        history: History[S],
        base: int,
        numbers: Iterable[int],
        options: Mapping[str, str] | None = None,
    ) -> Self:
        """Some steps of a history, from the resting point `base`."""
        trail = (history.steps[number] for number in numbers)
        return cls(history.ruleset, history.kept_state(base), trail, None, options)

    def run(
        self,
        opened: GameOpened | None = None,
        *,
        checked: bool = False,
        pause: Callable[[], bool] | None = None,
    ) -> Engine[S]:
        """Raises `Differs` where the rules part from the record. `opened` is for a new game."""
        self._state.options.update(self._options)
        engine = Engine(self._ruleset, self._state, self, checked=checked, pause=pause)
        if self._due and isinstance(self._due.input, OpenInput):
            opened = self._overridden(self._due.events[0])
        try:
            engine.run(opened)
        except DeadreckonError as error:
            if self._due is None:
                raise
            reasons = error.reasons if isinstance(error, Refused) else ()
            raise _rejection(self._due, error.message, reasons) from error
        if self._due:
            raise _rejection(self._due, Msg("The game was already over."), ())
        return engine

    def _load(self) -> None:
        """Look ahead to the next step that the rules made, and the dice and cards in it."""
        self._due = None
        for step in self._trail:
            if not callable(step) and isinstance(step.input, RULED):
                self._due = step
                self._chance = {
                    (event.stream, event.counter): event
                    for event in step.events
                    if isinstance(event, CHANCES)
                }
                return
            self._inert.append(step)

    def _overridden(self, event: Any) -> Any:
        if self._options and isinstance(event, (GameOpened, GameBranched, Undone)):
            return replace(event, options=event.options | self._options)
        return event

    def entry(self, state: S, question: Question[S, Any]) -> Entry | Stop:
        while self._inert:
            step = self._inert.pop(0)
            if not callable(step):
                return Entry(step.input, events=tuple(map(self._overridden, step.events)))
            state.remember(afresh=False)
            step(state)
            state.remember(afresh=True)
        if self._due is None:
            return self._then.entry(state, question)
        return Entry(self._due.input, self._due.by)

    def played(self, state: S, played: Played) -> None:
        step = self._due
        if step is None:
            self._then.played(state, played)
            return
        events = played.events
        if isinstance(step.input, OpenInput):
            events = (step.events[0], *events[1:])
        if events != step.events or (played.question, played.resting) != (
            step.question,
            step.resting,
        ):
            pairs = zip(events, step.events, strict=False)
            index = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            recorded, ruled = step.events[index:], events[index:]
            raise Differs(
                Difference(_number(step), index, recorded, ruled, step.question, played.question)
            )
        self._load()

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...] | None:
        if self._due is None:
            return self._then.roll(pool, stream, counter)
        return faces_of(self._chance.get((stream, counter)), pool)

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None:
        if self._due is None:
            return self._then.draw(draw, stream, counter)
        event = self._chance.get((stream, counter))
        if isinstance(event, EffectDrawn):
            with suppress(Refused, Unreadable):
                return draw.read(Words(event.effect))
        return event.card if isinstance(event, CardDrawn) and event.card in draw.cards else None


def _number(step: Recorded) -> int:
    return step.step if isinstance(step, Step) else -1


def _rejection(step: Recorded, error: Text, reasons: tuple[Reason, ...]) -> Differs:
    return Differs(
        Difference(_number(step), 0, step.events, asked=step.question, error=error, reasons=reasons)
    )


def differences(
    history: History[S], options: Mapping[str, str] | None = None
) -> Iterator[Difference]:
    """Every difference between a record and the rules, in undone steps too.

    After each, the run takes up the recorded state again at the next resting point, so that a
    difference is listed and its echoes are not.
    """
    steps = history.steps
    undos = [step.step for step in steps if isinstance(step.input, UndoInput)] + [len(steps)]
    start = 0
    while start < len(steps):
        base, before = stretch_to(history, history.previous(start))
        stop = undos[bisect_right(undos, start)]
        try:
            Rerun.of(history, base, chain(before, range(start, stop)), options=options).run()
            start = stop
        except Differs as found:
            if found.difference.step >= start:
                yield found.difference
            start = _next_start(history, max(start, found.difference.step))


def _next_start(history: History[S], number: int) -> int:
    """The first step after `number` that does not go on with its procedure."""
    steps = history.steps
    number += 1
    while number < len(steps) and not (
        steps[number - 1].resting or isinstance(steps[number].input, UndoInput)
    ):
        number += 1
    return number
