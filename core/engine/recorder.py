"""Adding steps to a game. A step is in the store before anyone hears of it."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Any, Generic, Self

from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.chance import SEALED, Chance, RealDice, Seeded
from deadreckon.core.engine import trace
from deadreckon.core.engine.engine import Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Listener, Lookahead, Source, in_order
from deadreckon.core.engine.sealing import Sealed, checked_secret, commitment_to
from deadreckon.core.errors import Reason, Refused, RulesFailure
from deadreckon.core.questions import Question
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S
from deadreckon.events.chain import hash_of
from deadreckon.events.codec import encode_step
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.event import Event
from deadreckon.events.kernel import GameBranched, GameOpened, SealOpened
from deadreckon.events.message import Msg, Text
from deadreckon.events.step import REFEREE, CloseInput, Input, MoveInput, Step, UndoInput
from deadreckon.events.store import MemoryStore, Store

Clock = Callable[[], str]


def utc_now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def no_clock() -> str:
    """For a game whose bytes follow from its set-up."""
    return ""


class Recorder(Generic[S]):
    """The writer of one game."""

    def __init__(self, history: History[S], store: Store, clock: Clock = utc_now) -> None:
        self.history = history
        self.store = store
        self.clock = clock
        self.outbox: list[bytes] | None = None
        """Whoever sets this takes the new lines, and stores them before anyone hears of them."""
        self._secret = ""

    @classmethod
    def open(
        cls,
        ruleset: Ruleset[S],
        opened: GameOpened,
        store: Store | None = None,
        clock: Clock = utc_now,
        chance: Chance | None = None,
    ) -> Self:
        """Play step 0, and create the log."""
        store = store or MemoryStore()
        recorder = cls(History(ruleset, store.name), store, clock)
        secret = os.urandom(32).hex() if opened.chance == SEALED else ""
        if secret:
            opened = replace(opened, commitment=commitment_to(secret))
        ahead = Lookahead.opening(ruleset, opened)
        ahead.play(in_order(()), chance or _chance_of(opened), checked=True)
        recorder._secret = secret
        recorder._write(ahead.steps, opened)
        return recorder

    @classmethod
    def scratch(cls, history: History[S], at: int) -> Self:
        """A copy in memory of a game up to a step, to play on without touching the game."""
        prefix = history.prefix(at)
        return cls(prefix, MemoryStore(prefix.lines, history.name), no_clock)

    def chance(self) -> Chance:
        """The game's own source of chance."""
        identity = self.history.identity()
        return Sealed(self.secret) if identity.chance == SEALED else _chance_of(identity)

    def secret(self) -> str:
        """The secret of the game's sealed dice."""
        history = self.history
        self._secret = self._secret or checked_secret(
            self.store.secret(), history.opened.commitment, history.name
        )
        return self._secret

    def submit(self, entry: Entry, chance: Chance | None = None, key: str = "") -> Step:
        """Record one move or correction, or raise and record nothing."""
        steps = self.play(in_order([entry]), chance, key=key)
        if not steps:
            said = entry.input
            raise self.over(said.move if isinstance(said, MoveInput) else Msg("the correction"))
        return steps[0]

    def over(self, what: Text) -> Refused:
        remedy = Msg("branch to play on") if self.history.revealed else Msg("undo to go back")
        over = Msg("the game is over; {remedy}", remedy=remedy)
        return Refused(what, [Reason(catalogue.OVER, over)])

    def play(
        self,
        source: Source[S],
        chance: Chance | None = None,
        *,
        checked: bool = True,
        listener: Listener[S] | None = None,
        key: str = "",
        kept: Callable[[Sequence[Played]], Sequence[Played]] | None = None,
    ) -> list[Step]:
        """Record steps until `source` stops or the game ends, in one write.

        If an input is refused or the rules fail, the steps before it are recorded all the same,
        unless `kept` picks some. With `kept`, what is written lands whole or not at all.
        """
        history = self._sound()
        chance = chance or self.chance()
        if isinstance(chance, Sealed):
            source = _watched(source, chance)
        ahead = Lookahead.at(history, history.head)
        steps = ahead.steps
        try:
            ahead.play(source, chance, listener=listener, checked=checked)
        except DeadreckonError as error:
            if isinstance(error, RulesFailure):
                draft = self.scratch(history, history.head) if kept else self
                draft._write(steps, history.identity())
                error.steps = tuple(draft.history.steps)
            if kept or not isinstance(error, RulesFailure):
                self._write(
                    kept(steps) if kept else steps, history.identity(), key, is_whole=bool(kept)
                )
            trace.stopped(history, error)
            raise
        is_whole = bool(kept and steps[1:])
        if isinstance(chance, Sealed) and steps and not steps[-1].question:
            opened = SealOpened(rule=catalogue.SEAL, preimage=self.secret())
            steps.append(Played(REFEREE, CloseInput(), (opened,), None, True))
        written = self._write(steps, history.identity(), key, is_whole=is_whole)
        if written and written[-1].resting and written[-1].question:
            history.hand_in(ahead.state)
        return written

    def write_whole(self, steps: Sequence[Played | Step], key: str = "") -> list[Step]:
        """Record steps that were played on from the last one, whole or not at all."""
        return self._write(steps, self._sound().identity(), key, is_whole=True)

    def note(self, by: str, said: Input, events: Sequence[Event], key: str = "") -> Step:
        """Record an inert step. It leaves open what was open, or what an undo goes back to."""
        history = self._sound()
        before = history.steps[said.to if isinstance(said, UndoInput) else history.head]
        played = Played(by, said, tuple(events), before.question, before.resting)
        if isinstance(said, CloseInput):
            played.question, played.resting = None, True
        first = events[0]
        identity = first if isinstance(first, GameBranched) else history.identity()
        return self._write([played], identity, key)[0]

    def _sound(self) -> History[S]:
        if self.history.damage:
            raise self.history.damage
        return self.history

    def _write(
        self,
        played: Sequence[Played | Step],
        identity: GameOpened | GameBranched,
        key: str = "",
        *,
        is_whole: bool = False,
    ) -> list[Step]:
        history = self.history
        after = previous = history.steps[-1].hash if history.steps else ""
        at = self.clock()
        steps: list[Step] = []
        lines: list[bytes] = []
        for number, each in enumerate(played, len(history.steps)):
            secret = getattr(each.input, "secret", None) or [e for e in each.events if e.secret]
            step = Step(
                step=number,
                more=len(played) - len(steps) - 1 if is_whole else 0,
                at=at,
                by=each.by,
                input=each.input,
                events=each.events,
                question=each.question,
                resting=each.resting,
                key=key,
                salt=self._salt(identity, number) if secret else "",
            )
            lines.append(encode_step(step, previous))
            previous = hash_of(lines[-1])
            steps.append(replace(step, hash=previous))
        if self.outbox is not None:
            self.outbox += lines
        elif lines and after:
            self.store.append(lines, after)
        elif lines:
            self.store.create(lines, self._secret)
        history.extend(steps, lines)
        history.torn = b"" if lines else history.torn
        trace.recorded(history, steps)
        return steps

    def _salt(self, identity: GameOpened | GameBranched, number: int) -> str:
        if identity.seed or self.clock is no_clock:
            return Seeded(identity.seed).salt(number)
        return os.urandom(16).hex()


def _watched(source: Source[S], sealed: Sealed) -> Source[S]:
    def watching(state: S, question: Question[S, Any]) -> Entry | Stop:
        sealed.contributions = state.contributions
        return source(state, question)

    return watching


def _chance_of(identity: GameOpened | GameBranched) -> Chance:
    return Seeded(identity.seed) if identity.seed else RealDice()
