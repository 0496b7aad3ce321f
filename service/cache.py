"""Games in memory. They are only a cache: each use first checks the game against its store."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from msgspec import Struct

from deadreckon.core.chance import SEALED
from deadreckon.core.engine import referee
from deadreckon.core.engine.history import History, read_history
from deadreckon.core.engine.recorder import Recorder
from deadreckon.events.chain import hash_of, seal
from deadreckon.events.errors import Damage, DeadreckonError, Stale
from deadreckon.events.library import Addition, Library, Peek, is_id
from deadreckon.events.message import Msg
from deadreckon.events.step import REFEREE, RULED, Step
from deadreckon.service.desk import Errand
from deadreckon.service.problems import NotFound
from deadreckon.service.relatives import Relatives
from deadreckon.service.seats import Seats
from deadreckon.service.settings import Settings

T = TypeVar("T")


class Raced(Stale):
    """Another process wrote first. The request is to be tried again on the game as it is now."""


class Hosted:
    """One game. Hold `lock` to use it. `served` has the last step that was served of each game."""

    def __init__(self, library: Library, game: str, served: dict[str, "Served"]) -> None:
        self.id = game
        self.name = library.file_name(game)
        self.lock = threading.Lock()
        self.seats = Seats()
        self.size = 0
        self.written: Counter[str] = Counter()
        """The bytes of each author's steps, and in `noted` of those that play nothing."""
        self.noted: Counter[str] = Counter()
        self._library = library
        self._served = served
        self._recorder: Recorder[Any] | None = None
        self._stored_seats = b""
        self._keys: dict[tuple[str, str], Step] = {}
        self._counted = 0

    @property
    def recorder(self) -> Recorder[Any]:
        assert self._recorder is not None
        return self._recorder

    @property
    def history(self) -> History[Any]:
        return self.recorder.history

    def look(self, peek: Peek | None = None) -> Peek:
        """Take in the seats as they are stored now. The log is not yet read."""
        peek = peek or self._library.peek([self.id]).get(self.id)
        if peek is None:
            raise no_such_game()
        if peek.seats != self._stored_seats:
            self.seats, self._stored_seats = Seats.read(peek.seats), peek.seats
        return peek

    def catch_up(self, peek: Peek) -> None:
        """Take in what others wrote, and check that they only added steps."""
        if self._recorder is None or not self._is_at(peek):
            self.reread()
        self._reveal_if_due()
        self.count()
        if self.seats.tokens and not (self.seats.game or self.history.damage):
            with suppress(DeadreckonError):  # The folder may be for reading only.
                self.swap_seats(self.seats.bound_to(self.history))

    def stored_after(self, work: Callable[[], T]) -> Errand[T]:
        """`work()`, and then the write of the steps that it added, even if it raised.

        If that fails, the game in memory is dropped, with the steps that were not stored.
        """
        recorder, after = self.recorder, self.history.steps[-1].hash
        lines = recorder.outbox = []
        try:
            return work()
        finally:
            recorder.outbox = None
            if lines:
                self._recorder = None
                try:
                    if not (yield Addition(recorder.store, lines, after)):
                        recorder.store.append(lines, after)
                except Stale as error:
                    raise Raced(error.message) from None
                self._recorder = recorder

    def reread(self) -> None:
        """Read the whole log from its store."""
        store, self._recorder = self._library.log(self.id), None
        history = read_history(store.read(), store.name)
        if (served := self._served.get(self.id)) and not history.damage:
            history.damage = served.loss_in(history)
        self._recorder = Recorder(history, store)
        self._keys, self._counted, self.size = {}, 0, 0
        self.written, self.noted = Counter(), Counter()

    def count(self) -> None:
        """Take note of the steps that were added."""
        if self._recorder is None:
            return
        history = self.history
        for step in history.steps[self._counted :]:
            size = len(history.lines[step.step])
            self.size += size
            self.written[step.by] += size
            self.noted[step.by] += 0 if isinstance(step.input, RULED) else size
            if step.key:
                self._keys.setdefault((step.key, step.by), step)
        if self._counted < len(history.steps) and not history.damage:
            self._served[self.id] = Served(history.opened.id, history.head, history.steps[-1].hash)
        self._counted = len(history.steps)

    def keyed(self, key: str, by: str) -> Step | None:
        """The first step from `by` that has this idempotency key."""
        return self._keys.get((key, by))

    def swap_seats(self, seats: Seats) -> bool:
        """Store other seats, unless another process changed them first."""
        stored = seats.stored()
        if not self._library.swap_seats(self.id, self._stored_seats, stored):
            return False
        self.seats, self._stored_seats = seats, stored
        return True

    def _is_at(self, peek: Peek) -> bool:
        """Where a store's stamp is its last hash, it may have been reached through `_extend`."""
        history = self.history
        if peek.stamp == self.recorder.store.stamp:
            return True
        return not history.damage and (peek.stamp == history.steps[-1].hash or self._extend())

    def _extend(self) -> bool:
        history = self.history
        lines = self._library.lines_after(self.id, history.head)
        if not lines:
            return False
        previous = history.steps[-1].hash
        for line in lines:
            if seal(line.rpartition(b',"hash":"')[0] + b"}", previous) != line:
                return False
            previous = hash_of(line)
        steps, damage = history.ruleset.codec.decode(lines, history.name, history.head + 1)
        history.extend(steps, lines)
        history.torn = b""
        return not (damage or history.damage)

    def _reveal_if_due(self) -> None:
        """A crash can fall between a sealed game's last move and its reveal."""
        history = self.history
        over = history.steps[-1].question is None and not history.damage
        if over and history.identity().chance == SEALED and not history.revealed:
            # Another process may do it first, the secret may be elsewhere, or the disk full.
            with suppress(DeadreckonError):
                referee.close(self.recorder, REFEREE)


class Served(Struct, frozen=True, gc=False):
    """The game that opened with the id `origin` was served up to `step`, with this `hash`."""

    origin: str
    step: int
    hash: str

    def loss_in(self, history: History[Any]) -> Damage | None:
        """A chain that was made anew, or cut at a line's end, shows no damage of its own."""
        steps = history.steps
        if history.opened.id != self.origin or (
            self.step < len(steps) and steps[self.step].hash == self.hash
        ):
            return None
        cause = Msg(
            "step {step} is no longer the one that was served. Put the log back, or restart the "
            "service to take it as it is",
            step=self.step,
        )
        return Damage(min(self.step, len(steps)) + 1, cause, history.name)


class Shelf:
    """The games that were used last, within the limits of `settings`."""

    def __init__(self, library: Library, settings: Settings) -> None:
        self.library = library
        self._settings = settings
        self._games: OrderedDict[str, tuple[Hosted, int]] = OrderedDict()
        self._served: dict[str, Served] = {}
        self.relatives = Relatives(library)
        self._bytes = 0
        self._lock = threading.Lock()

    def __contains__(self, game: str) -> bool:
        return game in self._games

    def __len__(self) -> int:
        return len(self._games)

    @contextmanager
    def take(self, game: str) -> Iterator[Hosted]:
        """Have a game to oneself. One that fell off the shelf is still safe: its store decides."""
        if not is_id(game):
            raise no_such_game()
        hosted, _ = self._games.get(game) or (Hosted(self.library, game, self._served), 0)
        with hosted.lock:
            try:
                yield hosted
            finally:
                hosted.count()
                if hosted.size:
                    self._keep(hosted)

    @contextmanager
    def fresh(self, game: str) -> Iterator[Hosted]:
        """A game as it is stored now, for the service's own use."""
        with self.take(game) as hosted:
            hosted.catch_up(hosted.look())
            yield hosted

    def _keep(self, hosted: Hosted) -> None:
        games, settings = self._games, self._settings
        with self._lock:
            self._bytes += hosted.size - games.get(hosted.id, (None, 0))[1]
            games[hosted.id] = (hosted, hosted.size)
            games.move_to_end(hosted.id)
            while len(games) > settings.cached_games or self._bytes > settings.cached_bytes:
                self._bytes -= games.popitem(last=False)[1][1]


def no_such_game() -> NotFound:
    return NotFound(Msg("There is no such game on this service."))
