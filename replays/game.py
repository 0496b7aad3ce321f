"""`Game`: a log in a file, in a store or in memory, as commands and other programs use it.

What reading a game never needs is imported by the method that uses it, to keep start-up short.
"""

import copy
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

import msgspec
from msgspec.structs import replace

from deadreckon.core.chance import SEALED, SEEDED
from deadreckon.core.engine.history import History, read_history
from deadreckon.core.engine.recorder import Recorder, utc_now
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.views import SPECTATOR, redact_step, sees_all, view_of
from deadreckon.core.engine.watchdog import watching
from deadreckon.core.errors import RulesFailure
from deadreckon.core.ruleset import Ruleset, Values
from deadreckon.core.scene import Scene
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.files import FileStore
from deadreckon.events.message import Msg, Text
from deadreckon.events.step import REFEREE, Step, Waiver
from deadreckon.events.store import MemoryStore, Store
from deadreckon.events.voice import Voice
from deadreckon.replays import points, story
from deadreckon.replays.any_game import AnyGame, Done, Moves, Place, speaks
from deadreckon.replays.notebook import Board
from deadreckon.replays.points import Point
from deadreckon.replays.replies import done_of, moves_of

if TYPE_CHECKING:
    from deadreckon.core.engine.rebase import Fix
    from deadreckon.core.engine.setup import SetUp
    from deadreckon.core.scripts.read import Script
    from deadreckon.replays.amend import Amended
    from deadreckon.replays.audit import Audit
    from deadreckon.replays.disputes.hypothetical import Given
    from deadreckon.replays.disputes.odds import Odds, Query
    from deadreckon.replays.disputes.ruling import Ruling
    from deadreckon.replays.disputes.why import Explanation

P = ParamSpec("P")
T = TypeVar("T")


def _diagnosed(read: Callable[Concatenate["Game", P], T]) -> Callable[Concatenate["Game", P], T]:
    """A read that fails on a log which makes no sense says so, and reports no bug of ours."""

    @wraps(read)
    def guarded(self: "Game", /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            with watching():
                return read(self, *args, **kwargs)
        except Exception as error:
            if isinstance(error, DeadreckonError) and not isinstance(error, RulesFailure):
                raise
            from deadreckon.replays.diagnose import senseless

            if found := senseless(self.history, self.step):
                raise found from error
            raise

    return guarded


def _reads(read: Callable[Concatenate["Game", P], T]) -> Callable[Concatenate["Game", P], T]:
    return speaks(_diagnosed(read))


class Game(AnyGame):
    """One game, seen at a point and from a seat. By default: at its end, with nothing hidden.

    It shows the log as it was read, with what was added through it since. `reload` reads again.
    """

    def __init__(self, recorder: Recorder[Any]) -> None:
        super().__init__()
        self.recorder = recorder

    @classmethod
    def new(cls, ruleset: str, place: Place = None, setup: "SetUp | None" = None) -> Self:
        """Open a game. It never overwrites one."""
        from deadreckon.core.engine.setup import SetUp, new_id, opening

        rules = get_ruleset(ruleset)
        opened, store = opening(rules, setup or SetUp(), new_id()), _store(place)
        with _reporting(rules, store):
            return cls(Recorder.open(rules, opened, store))

    @classmethod
    def open(cls, address: str | os.PathLike[str] | Store) -> Self:
        """Read a game: a store, or a path with an optional `@point`."""
        place, point = (
            points.split_address(address) if isinstance(address, str) else (address, None)
        )
        store = _store(place)
        game = cls(Recorder(read_history(store.read(), store.name), store))
        return game if point is None else game.at(point)

    @classmethod
    def of(cls, history: History[Any], place: Place = None) -> Self:
        """A history from a script or a bot as a game, written to `place` as a new log."""
        store = _store(place)
        store.create(history.lines)
        copied = history.prefix(history.head)
        copied.name = store.name
        return cls(Recorder(copied, store))

    def reload(self) -> None:
        store = self.recorder.store
        self.recorder.history = read_history(store.read(), store.name)

    @speaks
    def at(self, point: Point | None) -> Self:
        other = copy.copy(self)
        other.point = None if point is None else points.resolve(self.history, point)
        return other

    @speaks
    def as_seat(self, seat: str | None) -> Self:
        other = copy.copy(self)
        other.seat = None
        if seat is not None:
            state = self.history.state_at(self.history.head if self.point is None else self.point)
            names = [*state.seats, *self.ruleset.actors(state), REFEREE, SPECTATOR]
            other.seat = state.seat_of(find(seat, names, "seat"))
        return other

    @property
    def voice(self) -> Voice:
        return self.history.voice(self.language)

    @property
    def history(self) -> History[Any]:
        return self.recorder.history

    @property
    def name(self) -> str:
        return self.history.name

    @property
    def id(self) -> str:
        return self.history.identity().id

    @property
    def ruleset(self) -> Ruleset[Any]:
        return self.history.ruleset

    @property
    def step(self) -> int:
        if self.point is None and self.history.damage:
            raise self.history.damage
        return self.history.head if self.point is None else self.point

    @property
    def receipt(self) -> str:
        return self.history.steps[self.step].receipt

    @speaks
    def warnings(self) -> list[Text]:
        history = self.history
        if history.torn:
            return [
                Msg(
                    "{name}: line {head} is torn: a write was cut short. It is skipped, and "
                    "the next step will set it aside.",
                    name=self.name,
                    head=history.head + 2,
                )
            ]
        return [history.damage.message] if history.damage and self.point is not None else []

    def steps(self) -> list[Step]:
        return [redact_step(step, self.seat) for step in self.history.steps[: self.step + 1]]

    @_diagnosed
    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._view()))
        return state

    @_diagnosed
    def values(self) -> Values:
        from deadreckon.core.values import values_of

        return values_of(self.ruleset, self._view())

    def scene(self, event: int | None = None) -> Scene:
        return Board.of(self._scene(event), self.voice)

    @_reads
    def _scene(self, event: int | None) -> Scene:
        if event is None:
            return self.ruleset.scene(self._view())
        state = self.history.state_within(self.step, event)
        return self.ruleset.scene(view_of(self.ruleset, state, self.seat))

    @_reads
    def story(self, only: story.Filter | None = None) -> list[story.Passage]:
        return list(story.story(self.history, self.step, self.seat, only))

    @speaks
    def moves(self) -> Moves:
        try:
            return self._moves()
        except DeadreckonError:
            raise
        except Exception as error:
            from deadreckon.replays.bugs.report import as_failure

            with self._reporting():
                raise as_failure(error, self.history, self.step) from error

    @_diagnosed
    def _moves(self) -> Moves:
        return moves_of(self.history, self.step, self.seat)

    @_reads
    def script(self) -> str:
        from deadreckon.core.scripts.export import script_in

        self._referee_only(Msg("A script"))
        return script_in(self.ruleset, self.steps(), self.voice)

    @speaks
    def audit(self, options: Mapping[str, str] | None = None) -> "Audit":
        from deadreckon.replays.audit import audit

        whole = self.point is None
        return audit(self.history if whole else self.history.prefix(self.step), self.seat, options)

    @_reads
    def judge(self, move: str, given: "Given | None" = None) -> "Ruling":
        from deadreckon.replays.disputes.ruling import judge

        return judge(self.history, self.step, move, given, self.seat)

    @_reads
    def ask(self, question: str, given: "Given | None" = None) -> "Ruling":
        from deadreckon.replays.disputes.ruling import ask

        return ask(self.history, self.step, question, given, self.seat)

    @_reads
    def why(self, what: str = "") -> "Explanation":
        from deadreckon.replays.disputes.why import why

        return why(self.history, self.step, what, self.seat)

    @_reads
    def odds(self, move: str, query: "Query | None" = None) -> "Odds":
        from deadreckon.replays.disputes.odds import odds

        return odds(self.history, self.step, move, query, self.seat)

    @speaks
    def do(self, move: str, *, waiver: Waiver | None = None, key: str = "") -> Done:
        from deadreckon.core.engine import amendment, lines

        if waiver:
            self._referee_only(Msg("A waiver"))
        if self.seat == SPECTATOR:
            raise BadInput(Msg("A spectator makes no moves."))
        self._end()
        with self._reporting():
            if redo := amendment.redo_in(self.history, move):
                at, fix = redo[0], replace(redo[1], author=self.seat or REFEREE)
                made = amendment.draft(self.history, at, fix, self.seat, redo=True)
                steps = self.recorder.write_whole(made.steps, key)
            else:
                steps = lines.record_line(self.recorder, move, self.seat, waiver, key=key)
        self.point = None
        return done_of(self.history, steps, self.seat)

    @speaks
    def correct(
        self,
        placements: Iterable[str],
        reason: str,
        *,
        author: str = REFEREE,
        abandon: bool = False,
        key: str = "",
    ) -> Done:
        from deadreckon.core.engine import referee

        self._referee_only(Msg("A correction"))
        entry = referee.correction_entry(placements, author, reason, abandon)
        self._end()
        with self._reporting():
            return self._done(self.recorder.submit(entry, key=key))

    @speaks
    def undo(
        self, reason: str = "", *, author: str = "", override: bool = False, key: str = ""
    ) -> Done:
        from deadreckon.core.engine import referee

        by = author or self.seat or REFEREE
        step = referee.undo(self.recorder, self.point, by, reason, override=override, key=key)
        return self._done(step)

    @speaks
    def amend(self, fix: "Fix", *, dry_run: bool = False, key: str = "") -> "Amended":
        from deadreckon.replays.amend import amend

        with self._reporting():
            made = amend(self.recorder, self.step, fix, self.seat, dry_run=dry_run, key=key)
        self.point = self.point if dry_run else None
        return made

    @speaks
    def mark(self, name: str, reason: str = "", *, author: str = "", key: str = "") -> Done:
        from deadreckon.core.engine import referee

        by = author or self.seat or REFEREE
        return self._done(referee.mark(self.recorder, name, self.point, by, reason, key))

    @speaks
    def abandon(self, *, author: str = "", key: str = "") -> Done:
        from deadreckon.core.engine import referee

        self._referee_only(Msg("Abandoning a game"))
        self._end()
        return self._done(referee.close(self.recorder, author or REFEREE, key=key))

    @speaks
    def autoplay(self, bots: Mapping[str, str], steps: int | None = None) -> list[Done]:
        from deadreckon.core.engine.autoplay import play_on

        first = self._end() + 1
        with self._reporting():
            play_on(self.recorder, bots, steps)
        return [self._done(step) for step in self.history.steps[first:]]

    @speaks
    def branch(
        self,
        place: Place = None,
        *,
        fresh_dice: bool = False,
        seed: str = "",
        label: str = "",
        options: Mapping[str, str] | None = None,
        author: str = REFEREE,
    ) -> "Game":
        from deadreckon.core.engine import referee
        from deadreckon.core.engine.setup import new_id, new_seed

        self._referee_only(Msg("A branch"))
        scratch = Recorder.scratch(self.history, self.step)
        scratch.clock = utc_now
        parent = scratch.history.identity()
        fresh_dice = fresh_dice or parent.chance == SEALED
        chance, seed = (
            (SEEDED, seed or new_seed()) if fresh_dice or seed else (parent.chance, parent.seed)
        )
        referee.branch(
            scratch, new_id(), author, chance=chance, seed=seed, label=label, options=options
        )
        return Game.of(scratch.history, place).in_language(self.language)

    def _view(self) -> Any:
        return view_of(self.ruleset, self.history.state_at(self.step), self.seat)

    def _referee_only(self, what: Text) -> None:
        if not sees_all(self.seat):
            raise BadInput(
                Msg("{what} is for the referee, not for {seat}.", what=what, seat=self.seat)
            )

    def _head(self) -> int:
        return self.history.head

    def _done(self, step: Step) -> Done:
        self.point = None
        return done_of(self.history, [step], self.seat)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        from deadreckon.replays.diagnose import blaming

        with _reporting(self.ruleset, self.recorder.store, self.seat), blaming(self.history):
            yield


@contextmanager
def _reporting(ruleset: Ruleset[Any], store: Store, seat: str | None = None) -> Iterator[None]:
    try:
        yield
    except RulesFailure as failure:
        from deadreckon.replays.bugs.report import save_report

        save_report(
            ruleset, failure, store.path.parent if isinstance(store, FileStore) else None, seat
        )
        raise


def _store(place: Place) -> Store:
    if place is None:
        return MemoryStore()
    return FileStore(place) if isinstance(place, (str, os.PathLike)) else place


def game_of(script: "Script") -> Game:
    """The game that a script plays, in memory. Raises what stops it."""
    from deadreckon.core.scripts.play import play_script

    playback = play_script(script)
    if playback.error:
        raise playback.error
    return Game.of(playback.history, MemoryStore(name=script.name))
