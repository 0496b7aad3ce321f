"""Runs the rules from a resting point, step by step, for as long as its driver has inputs."""

from collections.abc import Callable
from copy import deepcopy
from enum import Enum
from typing import Any, Final, Generic, Protocol

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.chance import Chance
from deadreckon.core.engine import watchdog
from deadreckon.core.engine.answers import hear, hear_move, refusal
from deadreckon.core.engine.sealing import Contribution, awaited
from deadreckon.core.errors import (
    BrokenInvariant,
    BrokenRule,
    EndlessProcedure,
    Reason,
    Refused,
    RulesFailure,
    Unreadable,
)
from deadreckon.core.moves import Move
from deadreckon.core.placements import NEW, doubled
from deadreckon.core.questions import Answer, Choice, FirstPlacements, Question, Turn
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S, check_size
from deadreckon.core.table import ASK_AGAIN, AskAgain, Ended, Table
from deadreckon.core.words import Naming, Words
from deadreckon.events import limits
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.event import Event, Secret
from deadreckon.events.kernel import ContentDefined, Corrected, GameOpened, RefusalWaived
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.events.step import REFEREE, Asked, CorrectionInput, Input, MoveInput, OpenInput


class Entry(Struct):
    """An input on its way in. `by` may be left for the engine to work out.

    A bot's `move` saves reading the text. An inert input brings its own `events`. One that was
    `just_typed` may be in any language, or hold a slip; one from a record is taken as it stands.
    """

    input: Input
    by: str | None = None
    move: Answer[Any] | None = None
    events: tuple[Event, ...] = ()
    just_typed: bool = False


class Played(Struct):
    """A step, but for its place in a log."""

    by: str
    input: Input
    events: tuple[Event, ...]
    question: Asked | None
    resting: bool


class Stop(Enum):
    """In place of an input: the run ends at this question."""

    STOP = "stop"


STOP: Final = Stop.STOP


class Driver(Chance, Protocol[S]):
    """What a run draws on: dice, cards and inputs."""

    def entry(self, state: S, question: Question[S, Any]) -> Entry | Stop:
        """The next input."""

    def played(self, state: S, played: Played) -> None:
        """Take a finished step. `state` is the live one: read it now, and do not keep it."""


class _Waiting(BaseException):
    """Unwinds the rules when there is no input left."""


class _Abandoned(BaseException):
    """Unwinds the procedure that a correction gave up."""


class Engine(Generic[S]):
    """One run. It changes `state` in place, and leaves it unfit for use if it raises.

    With `checked`, the invariants are tested at each resting point. If `pause` says so at one, the
    run ends there, and its last step has no question: that step is not fit for a log.
    """

    def __init__(
        self,
        ruleset: Ruleset[S],
        state: S,
        driver: Driver[S],
        *,
        checked: bool = True,
        pause: Callable[[], bool] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.state = state
        self.question: Question[S, Any] | None = None
        self._driver = driver
        self._checked = checked
        self._pause = pause
        self._table = Table(ruleset, state, driver, self._pose)
        self._by = ""
        self._input: Input | None = None

    def run(self, opened: GameOpened | None = None) -> None:
        """Play on, from step 0 if `opened` is given. Then `question` is the open one, if any."""
        self.state.remember(afresh=True)
        try:
            try:
                with watchdog.watching():
                    self._play(opened)
            except Ended:
                self._close(None, resting=True)
                self.question = None
        except _Waiting:
            return
        except DeadreckonError:
            raise
        except Exception as error:
            cause = error.message if isinstance(error, BrokenRule) else repr(error)
            message = Msg("The rules of {id} failed: {cause}", id=self.ruleset.id, cause=cause)
            raise RulesFailure(message, self._by, self._input, self._table.events) from error
        finally:
            # The table refers back to the engine, which would keep the whole game in memory until
            # the next garbage collection.
            del self._table
            self.state.remember(afresh=False)

    def _play(self, opened: GameOpened | None) -> None:
        state, table = self.state, self._table
        watchdog.feed(table.events)
        idle = 0
        while state.outcome is None and not (self._pause and self._pause()):
            try:
                if opened:
                    first, opened = opened, None
                    self._set_up(first)
                    continue
                due = FirstPlacements() if state.held else self.ruleset.next(state)
                if not isinstance(due, Question):
                    due(table)
                elif answer := due.sole(state):
                    due.resolve(table, answer.value)
                else:
                    idle = 0
                    if (given := self._pose(due, resting=table.rest())) is not ASK_AGAIN:
                        due.resolve(table, given.value)
            except _Abandoned:
                pass
            if (idle := idle + 1) > limits.EVENTS_IN_A_STEP:
                raise EndlessProcedure(Msg("the game never comes to a question"))
        raise Ended

    def _set_up(self, opened: GameOpened) -> None:
        self._input = OpenInput()
        self._table.emit(opened)
        set_up = self.ruleset.set_up_position if opened.position else self.ruleset.set_up
        set_up(self._table, opened)

    def _pose(self, question: Question[S, Any], resting: bool = False) -> Answer[Any] | AskAgain:
        """Close the open step and take an input."""
        if self.state.contributions and (seats := awaited(self.state)):
            if (answer := self._ask(Contribution(seats), resting)) is not ASK_AGAIN:
                self._table.emit(answer.value)
            return ASK_AGAIN
        if kept := self._table.kept:
            with kept.apart():
                return self._ask(question, resting)
        return self._ask(question, resting)

    def _ask(self, question: Question[S, Any], resting: bool) -> Answer[Any] | AskAgain:
        self._close(Asked(question.kind, question.seat(self.state), question.rule), resting)
        self.question = question
        watchdog.feed(self._table.events)
        while (entry := self._driver.entry(self.state, question)) is not STOP:
            said = entry.input
            if isinstance(said, MoveInput):
                return self._take(question, entry, said, resting)
            if isinstance(said, CorrectionInput):
                self._correct(entry, said)
                if said.abandon:
                    raise _Abandoned
                self._keep_answerable(question, Msg("the correction"), resting)
                return ASK_AGAIN
            for event in entry.events:
                self.ruleset.reducer_of[type(event)](self.state, event)
            self.state.remember(afresh=True)
            if self.state.outcome:
                raise Ended
            if resting:
                return ASK_AGAIN
        raise _Waiting

    def _close(self, question: Asked | None, resting: bool) -> None:
        if self._input is None:
            return
        check_size(self.state)
        if resting and question and self._checked and not self.state.held:
            for broken in self.ruleset.invariants(self.state):
                raise BrokenInvariant(broken)
        events = self._table.events
        played = Played(self._by, self._input, tuple(events), question, resting)
        self._input = None
        events.clear()
        self._driver.played(self.state, played)

    def _take(
        self, question: Question[S, Any], entry: Entry, said: MoveInput, resting: bool
    ) -> Answer[Any] | AskAgain:
        self._by, self._input = entry.by or "", said
        if entry.move is None:
            heard = hear(self.ruleset, self.state, question, said.move, entry.by)
        else:
            heard = hear_move(self.state, question, entry.move)
        waiver = said.waiver if heard.reasons else None
        if heard.reasons and not (waiver and all(reason.waivable for reason in heard.reasons)):
            raise refusal(self.state, question, heard)
        self._by = heard.by
        secret = self._secret(question, heard.answer.actor) if heard.answer.secret else None
        self._input = MoveInput(heard.text, waiver, secret)
        if (kept := self._table.kept) and not waiver and isinstance(heard.answer.value, Move):
            grounds = tuple(heard.answer.value.grounds(self.state))
            kept.of_inputs[id(self._input)] = self._input, grounds
        if waiver:
            rules = tuple(dict.fromkeys(reason.rule for reason in heard.reasons))
            self._table.emit(
                RefusalWaived(
                    rule=catalogue.WAIVER, cites=rules, author=waiver.author, reason=waiver.reason
                )
            )
        if not heard.aside:
            return heard.answer
        heard.answer.value.play(self._table)
        self._keep_answerable(question, heard.text, resting)
        return ASK_AGAIN

    def _secret(self, question: Question[S, Any], actor: str) -> Secret:
        seat = self.state.seat_of(actor) if actor else question.seat(self.state)
        return Secret((seat,), ("move",))

    def _keep_answerable(self, question: Question[S, Any], what: Text, resting: bool) -> None:
        if resting or not isinstance(question, (Choice, Turn)):
            return
        if next(question.answers(self.state), None) is None:
            text = Msg(
                "the open question ({prompt}) would have no answer; answer it first, or "
                "make a correction that abandons it",
                prompt=question.prompt,
            )
            raise Refused(what, [Reason(catalogue.QUESTION, text)])

    def _correct(self, entry: Entry, said: CorrectionInput) -> None:
        table, author = self._table, entry.by or REFEREE
        naming: Naming = "free"
        if entry.just_typed and not self.state.held:
            naming = "closed" if self.state.seats else "careful"
        self._by, self._input = author, said
        sound = not any(self.ruleset.invariants(self.state)) if not self.state.held else True
        table.emit(
            Corrected(
                rule=catalogue.CORRECTION, author=author, reason=said.reason, abandon=said.abandon
            )
        )
        lines, piles = [], deepcopy(self.state.piles) if entry.just_typed else {}
        for index, line in enumerate(said.lines):
            try:
                lines.append(
                    self._place((Words.typed if entry.just_typed else Words)(line), naming)
                )
            except Unreadable as error:
                error.line = index
                raise
        for line in list(doubled(piles, self.state.piles)):
            lines.append(self._place(Words(line), naming))
        secret = Secret((), ("lines",)) if any(event.secret for event in table.events) else None
        self._input = replace(said, lines=tuple(lines), secret=secret)
        if sound and (broken := list(self.ruleset.invariants(self.state))):
            raise BadInput(
                Msg(
                    "The placements leave a position that cannot be: {broken}.",
                    broken=Joined(broken, "; "),
                )
            )

    def _place(self, words: Words, naming: Naming) -> str:
        """Make a placement, and give its line as the log stores it."""
        words.naming = "free" if words.take(NEW) else naming
        for event in self.ruleset.all_placements.read(self.state, words, "placement"):
            self._table.emit(event)
            check_size(self.state)
            if isinstance(event, ContentDefined):
                for flaw in self.ruleset.check_content(self.state.content):
                    if (flaw.kind, flaw.name) == (event.kind, event.name):
                        raise Unreadable(Joined([event.name, flaw.key, flaw.message], ": "))
        words.end()
        return words.in_ids()
