"""The one forward model: play on from any question, in memory, with nothing encoded or hashed.

Rulings, odds, what-ifs and bots all use it, and so does the recorder, which then writes what was
played. It has no dice of its own, and never knows the game's.
"""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self

from deadreckon.core.chance import Chance, Luck, RealDice, roll_as_typed
from deadreckon.core.engine.answers import legal_answers, spoken
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.rerun import Change, Differs, Recorded, Rerun, stretch_to
from deadreckon.core.engine.views import conceal, deal_afresh, sees_all
from deadreckon.core.errors import Diverged
from deadreckon.core.moves import Move
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion, answer_of
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S, Snapshot
from deadreckon.events.kernel import GameOpened
from deadreckon.events.message import Msg
from deadreckon.events.step import MoveInput

if TYPE_CHECKING:
    from fractions import Fraction

Source = Callable[[S, Question[S, Any]], Entry | Stop]
"""Gives the input for a question."""
Listener = Callable[[S, Played], None]
"""Hears of each step, with the live state after it."""


def in_order(entries: Iterable[Entry]) -> Source[Any]:
    """A source that gives these inputs, whatever is asked."""
    rest = iter(entries)
    return lambda state, question: next(rest, STOP)


def entry_of(answer: Move[Any] | str) -> Entry:
    """An answer as a bot gives it. A move needs no reading."""
    if isinstance(answer, str):
        return Entry(MoveInput(answer))
    move = answer_of(answer)
    return Entry(MoveInput(spoken(move, "")), move=move)


class _Collector(Generic[S]):
    """A driver that takes inputs from `source` and dice from `chance`, and keeps the steps."""

    def __init__(self, source: Source[S], chance: Chance, listener: Listener[S] | None = None):
        self.entry = source
        self.roll = chance.roll
        self.draw = chance.draw
        self.steps: list[Played] = []
        self._listener = listener

    def played(self, state: S, played: Played) -> None:
        self.steps.append(played)
        if self._listener:
            self._listener(state, played)


class Lookahead(Generic[S]):
    """A game at a question, as its last resting state and the trail of steps since.

    A procedure under way is run again from its start each time that play goes on. `steps` are those
    that were played through this lookahead.
    """

    def __init__(
        self,
        ruleset: Ruleset[S],
        rest: Callable[[], S],
        trail: Iterable[Recorded | Change[S]] = (),
        options: Mapping[str, str] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.steps: list[Played] = []
        self._rest = rest
        self._trail = tuple(trail)
        self._options = options
        self._now: tuple[S, Question[S, Any] | None] | None = None
        self._base = -1
        self._opened: GameOpened | None = None

    @classmethod
    def at(cls, history: History[S], at: int, options: Mapping[str, str] | None = None) -> Self:
        """The question that a step left open, perhaps under other `options`."""
        base, since = stretch_to(history, at)
        trail = [history.steps[number] for number in since]
        ahead = cls(history.ruleset, partial(history.kept_state, base), trail, options)
        ahead._base = base
        return ahead

    @classmethod
    def opening(cls, ruleset: Ruleset[S], opened: GameOpened) -> Self:
        """A game that is yet to be set up: its first `play` gives step 0."""
        ahead = cls(ruleset, partial(ruleset.initial, opened))
        ahead._opened = opened
        return ahead

    @property
    def state(self) -> S:
        """Read it, and do not change it."""
        return self._looked()[0]

    @property
    def question(self) -> Question[S, Any] | None:
        """There is none once the game is over."""
        return self._looked()[1]

    def answers(self, seat: str | None = None) -> list[str]:
        """The legal answers of a seat, or of anyone."""
        return legal_answers(self.state, self.question, seat) if self.question else []

    def chances(self) -> list[tuple[str, "Fraction"]]:
        """If dice or a card are awaited: an answer for each way that the rules tell apart."""
        from deadreckon.core.engine.chances import ways_to_draw, ways_to_roll

        if isinstance(question := self.question, RollQuestion):
            ways = ways_to_roll(question.pool)
            return [(f"roll {roll_as_typed(faces)}", chance) for faces, chance in ways]
        if isinstance(question, DrawQuestion):
            return [(f"draw {card}", chance) for card, chance in ways_to_draw(question.draw)]
        return []

    def copy(self) -> Self:
        """One that goes its own way from here."""
        self._settle()
        other = copy.copy(self)
        other.steps = list(self.steps)
        return other

    def known_to(self, seat: str | None) -> Self:
        """A copy in which what a seat may not know is blank. Play stops at a hidden card."""
        return self._changed(seat, partial(conceal, self.ruleset, seat=seat))

    def dealt_for(self, seat: str | None, key: str) -> Self:
        """A copy in which the cards that a seat has not seen are dealt afresh, by `key`."""
        return self._changed(seat, lambda state: deal_afresh(self.ruleset, state, seat, Luck(key)))

    def apply(self, answer: Move[S] | str, chance: Chance | None = None) -> Self:
        """Give one answer. If it is refused, this raises and nothing has changed."""
        return self.play(in_order([entry_of(answer)]), chance)

    def play(
        self,
        source: Source[S],
        chance: Chance | None = None,
        *,
        listener: Listener[S] | None = None,
        pause: Callable[[], bool] | None = None,
        checked: bool = False,
    ) -> Self:
        """Play on until `source` stops. Dice and cards are questions, unless `chance` gives them.

        If it raises, the steps before the one that failed were played. `pause` and `checked` are
        the engine's; a lookahead that was paused is only for reading.
        """
        self._settle()
        collector = _Collector(source, chance or RealDice(), listener)
        rerun = Rerun(self.ruleset, self._rest(), self._trail, collector, self._options)
        opened, self._opened, self._now = self._opened, None, None
        try:
            engine = rerun.run(opened, checked=checked, pause=pause)
        except Differs as found:
            raise _diverged(found.difference.step, self._base) from None
        finally:
            self.steps += collector.steps
            self._trail += tuple(collector.steps)
        self._now = engine.state, engine.question
        return self

    def follow(self, steps: Sequence[Played]) -> None:
        """Take in steps that were played elsewhere. Up to their last rest, they are just folded."""
        self._trail, self._now = (*self._trail, *steps), None
        rests = [n for n, step in enumerate(self._trail) if not callable(step) and step.resting]
        if rests and not any(map(callable, self._trail)):
            state = self._rest()
            for step in self._trail[: rests[-1] + 1]:
                for event in () if callable(step) else step.events:
                    self.ruleset.reducer_of[type(event)](state, event)
            self._rest, self._trail = Snapshot(state).thaw, self._trail[rests[-1] + 1 :]
        elif rests:
            self._looked()

    def _looked(self) -> tuple[S, Question[S, Any] | None]:
        if self._now is None:
            self.play(in_order(()))
        assert self._now is not None
        return self._now

    def _settle(self) -> None:
        """At a resting point, start from there in future."""
        last = self._trail[-1] if self._trail else None
        if self._now and last and not callable(last) and last.resting:
            self._rest, self._trail = Snapshot(self._now[0]).thaw, ()

    def _changed(self, seat: str | None, change: Change[S]) -> Self:
        other = self.copy()
        if not sees_all(seat):
            other._trail, other._now = (*other._trail, change), None
        return other


def _diverged(step: int, base: int) -> Diverged:
    return Diverged(
        Msg(
            "The rules no longer give what step {step} recorded, so what was under way cannot go "
            "on. Go back to the last resting point with an undo to step {base}."
            if base >= 0
            else "The rules no longer give what step {step} recorded, so what was under way cannot "
            "go on. Open the game again.",
            step=step,
            base=base,
        )
    )
