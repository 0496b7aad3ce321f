"""A log in memory, and the fold: the state after any of its steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic

import msgspec

from deadreckon.core.catalogue import Rule
from deadreckon.core.engine.registry import get_ruleset, is_installed
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.language.folding import fold
from deadreckon.core.language.voice import Speaker
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S, Snapshot, check_size
from deadreckon.events.chain import read_chain
from deadreckon.events.codec import read_heading
from deadreckon.events.errors import BadInput, Damage, DeadreckonError, NeedsNewer, NoGame
from deadreckon.events.kernel import ContentDefined, GameBranched, GameOpened, Marked, RoundBegan
from deadreckon.events.message import Clause, Msg, Name, Text
from deadreckon.events.step import (
    BranchInput,
    CloseInput,
    CorrectionInput,
    MarkInput,
    OpenInput,
    Step,
    UndoInput,
)

_EVENTS_BETWEEN_SNAPSHOTS = 800


class History(Generic[S]):
    """The sound steps of a log. `torn` and `damage` say what followed them, if anything did."""

    def __init__(self, ruleset: Ruleset[S], name: str = "the game") -> None:
        self.ruleset = ruleset
        self.name = name
        self.steps: list[Step] = []
        self.lines: list[bytes] = []
        self.torn = b""
        self.damage: Damage | None = None
        self.mark_names: set[str] = set()
        """Folded."""
        self._undos: dict[int, int] = {}
        self._runs: dict[int, tuple[int, int]] = {}
        """For each undo and mark: what `beneath` gives."""
        self._branches: list[int] = []
        self._closings: list[int] = []
        self._snapshots: dict[int, Snapshot[S]] = {}
        self._recent = -1
        self._spare: dict[int, S] = {}
        self._defined = -1
        self._searched = 0
        """`_defined` is the last step that defines content, among this many."""
        self._voices: dict[str, Speaker] = {}
        self._rounds: list[int] = []

    @property
    def head(self) -> int:
        """The number of the last step."""
        return len(self.steps) - 1

    @property
    def opened(self) -> GameOpened:
        first = self.steps[0].events[0]
        assert isinstance(first, GameOpened)
        return first

    @property
    def last_undo(self) -> int:
        """The number of its step, or 0."""
        return next(reversed(self._undos), 0)

    def identity(self, at: int | None = None) -> GameOpened | GameBranched:
        """What gave the game its id, options and dice, as of a step. No undo takes it back."""
        for number in reversed(self._branches):
            if at is None or number <= at:
                event = self.steps[number].events[0]
                assert isinstance(event, GameBranched)
                return event
        return self.opened

    @property
    def revealed(self) -> bool:
        """Whether the game's own dice were sealed and have been revealed, which ends all play."""
        return bool(self._closings and self.opened.commitment and not self._branches)

    def extend(self, steps: Iterable[Step], lines: Iterable[bytes]) -> None:
        """Take further steps, up to the first that makes no sense where it stands."""
        for step, line in zip(steps, lines, strict=False):
            kind = type(step.input)
            if (kind in _STRUCTURAL or not self.steps) and (cause := self._place(step)):
                self.damage = Damage(step.step + 1, cause, self.name)
                return
            if kind is UndoInput or kind is MarkInput:
                base, undo = self.beneath(self.previous(step.step))
                self._runs[step.step] = base, step.step if kind is UndoInput else undo
                self.mark_names.update(fold(e.name) for e in step.events if type(e) is Marked)
            self.steps.append(step)
            self.lines.append(line)

    def _place(self, step: Step) -> Text:
        """Note an undo, a branch or a closing, or say what is wrong with the step."""
        said, first = step.input, next(iter(step.events), None)
        if isinstance(said, OpenInput) or not self.steps:
            opens = isinstance(said, OpenInput) and isinstance(first, GameOpened)
            return "" if opens and not self.steps else Msg("only the first step opens the game")
        if isinstance(said, UndoInput):
            if not 0 <= said.to < step.step:
                return Msg("it goes back to step {to}, which is not before it", to=said.to)
            self._undos[step.step] = said.to
        elif isinstance(said, CloseInput):
            self._closings.append(step.step)
        elif isinstance(first, GameBranched):
            self._branches.append(step.step)
        else:
            return Msg("it branches, and does not say from what")
        return ""

    def previous(self, number: int) -> int:
        """The step whose state this one starts from; -1 for step 0."""
        return self._undos.get(number, number - 1)

    def back_from(self, number: int) -> Iterator[int]:
        """The steps that the state after `number` is made of, last first."""
        while number >= 0:
            yield number
            number = self._undos.get(number, number - 1)

    def beneath(self, number: int) -> tuple[int, int]:
        """The first step back from one that is no undo or mark, and the last undo since, or 0.

        Of a run of those, only that undo bears on the state.
        """
        return self._runs.get(number, (number, 0))

    def only_in(self, number: int, other: int) -> Iterator[int]:
        """The steps that the state after `number` is made of, and not that after `other`."""
        while number != other:
            if number > other:
                yield number
                number = self.previous(number)
            else:
                other = self.previous(other)

    def live(self, at: int | None = None) -> list[int]:
        """The steps that are not undone as of a step, in order."""
        return list(self.back_from(self.head if at is None else at))[::-1]

    def round_after(self, number: int) -> int:
        """The round after a step, with no fold; 0 for -1."""
        rounds = self._rounds
        for step in self.steps[len(rounds) : number + 1]:
            began = [event.round for event in step.events if type(event) is RoundBegan]
            rounds.append(began[-1] if began else self.round_after(self.previous(step.step)))
        return rounds[number] if number >= 0 else 0

    def state_at(self, number: int) -> S:
        """The state after a step, or before step 0 for -1. It is the caller's own."""
        path = []
        start = number
        while start >= 0 and start not in self._snapshots:
            path.append(start)
            start = self._undos.get(start, start - 1)
            if start in self._runs and start not in self._snapshots:
                start, undo = self._runs[start]
                path += [undo] if undo else []
        state = self._snapshots[start].thaw() if start >= 0 else self._initial()
        self._fold(state, path[::-1])
        return state

    def rules(self, at: int | None = None) -> Mapping[str, Rule]:
        """The rules as this game has them after a step, or at its end."""
        return self.ruleset.rules_in(self.state_at(self.head if at is None else at))

    def voice(self, language: str = SOURCE) -> Speaker:
        """What speaks of this game, with the names that its packs and definitions give."""
        steps = self.steps[self._searched :]
        for step in steps:
            for event in step.events if type(step.input) is CorrectionInput else step.events[:2]:
                if type(event) is ContentDefined:
                    self._defined, self._voices = step.step, {}
        self._searched += len(steps)
        if language not in self._voices:
            try:
                content = self.state_at(self._defined).content if self.steps else None
            except DeadreckonError:
                content = None
            self._voices[language] = self.ruleset.voice(language, content)
        return self._voices[language]

    def state_within(self, number: int, event: int) -> S:
        """The state after one event of a step, by its index. The opening is not taken apart."""
        events = self.steps[number].events
        if number == 0 or not 0 <= event < len(events) - 1:
            return self.state_at(number)
        state = self.state_at(self.previous(number))
        for each in events[: event + 1]:
            self.ruleset.reducer_of[type(each)](state, each)
        return state

    def kept_state(self, number: int) -> S:
        """As `state_at`. It is kept at hand for the next time, in place of the last one so kept."""
        if (spare := self._spare.pop(number, None)) is not None:
            return spare
        state = self.state_at(number)
        if number >= 0 and number not in self._snapshots:
            self._snapshots.pop(self._recent, None)
            self._snapshots[number] = Snapshot(state)
            self._recent = number
        return state

    def hand_in(self, state: S) -> None:
        """Take the state after the last step from one who is done with it, for `kept_state`."""
        self._spare = {self.head: state}

    def states(self, at: int | None = None) -> Iterator[tuple[Step, S]]:
        """Each live step with the state after it: one object, changed as the walk goes on."""
        state = self._initial()
        for number in self.live(at):
            self._fold(state, (number,))
            yield self.steps[number], state

    def prefix(self, at: int) -> "History[S]":
        """The history as it was when `at` was its last step."""
        shorter = History(self.ruleset, self.name)
        shorter.extend(self.steps[: at + 1], self.lines)
        shorter._snapshots = {n: each for n, each in self._snapshots.items() if n <= at}
        return shorter

    def _initial(self) -> S:
        try:
            return self.ruleset.initial(self.opened)
        except (msgspec.DecodeError, RecursionError) as error:
            if "unknown field" in str(error) or "Invalid enum value" in str(error):
                raise NeedsNewer(
                    Msg(
                        "{name} needs a newer version of deadreckon: its content: {error}.",
                        name=self.name,
                        error=error,
                    )
                ) from None
            raise Damage(
                1, Msg("its content cannot be read ({error})", error=error), self.name
            ) from None

    def _fold(self, state: S, path: Sequence[int]) -> None:
        reducers, steps = self.ruleset.reducer_of, self.steps
        since = number = 0
        try:
            for number in path:
                events = steps[number].events
                for event in events:
                    reducers[type(event)](state, event)
                since += len(events)
                if since >= _EVENTS_BETWEEN_SNAPSHOTS:
                    check_size(state)
                    self._snapshots[number] = Snapshot(state)
                    since = 0
            check_size(state)
        except BadInput as error:
            raise Damage(number + 1, Clause(error.message), self.name) from None
        except Exception as error:
            cause = Msg("its events do not fit the game so far ({error!r})", error=error)
            raise Damage(number + 1, cause, self.name) from error


_STRUCTURAL = frozenset((OpenInput, UndoInput, BranchInput, CloseInput))


def read_history(data: bytes, name: str = "the game") -> History[Any]:
    """Check and decode a log's bytes. Damage after step 0 is noted, not raised."""
    chain = read_chain(data, name)
    if not chain.lines:
        raise chain.damage or Damage(1, Msg("it was cut short, so the log holds no step"), name)
    heading = read_heading(chain.lines[0], name)
    if heading.type != "game_opened":
        raise NoGame(
            Msg(
                "{name} is the log of a {kind}, not of a game.",
                name=name,
                kind=Name(heading.type.removesuffix("_opened")),
            )
        )
    if not is_installed(heading.ruleset):
        raise NeedsNewer(
            Msg(
                "{name} is a game of {ruleset!r}. It needs a newer version of deadreckon, or "
                "the package that has that ruleset.",
                name=name,
                ruleset=heading.ruleset[:80],
            )
        )
    history = History(get_ruleset(heading.ruleset), name)
    steps, undecodable = history.ruleset.codec.decode(chain.lines, name)
    history.extend(steps, chain.lines)
    history.damage = history.damage or undecodable or chain.damage
    history.torn = chain.torn
    if history.damage and not history.steps:
        raise history.damage
    return history
