"""A library in a folder of ordinary logs. Beside each lie its `.seats` and `.secret`, if any."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path

from deadreckon.events import disk, limits
from deadreckon.events.chain import hash_of
from deadreckon.events.errors import BadInput, StoreFailure, cause_of
from deadreckon.events.files import FileStore
from deadreckon.events.library import Addition, GameUnreadable, Kept, Peek, id_of, is_id
from deadreckon.events.message import Msg

_LINE_END = 8
_SEATS_BYTES = 100_000
_CLOCK_GRAIN_NS = 2 * 10**9


class Folder:
    """Serves every `*.jsonl` directly in `path`, and the logs named in `also`, whatever their end.

    Other programs may read and write the logs meanwhile.
    """

    def __init__(self, path: Path, also: Iterable[str] = ()) -> None:
        self.path = path
        self.name = str(path)
        self._also = frozenset(also)
        self._named: dict[str, str] = {}
        self._scanned = 0
        self._origins: dict[tuple[str, int, int], str] = {}
        with self._failing():
            if path.exists() and not path.is_dir():
                raise BadInput(
                    Msg("{path} is a file. Name the folder that holds the logs.", path=path)
                )
            path.mkdir(parents=True, exist_ok=True)

    def add(self, kept: Kept) -> None:
        if Path(kept.name).name != kept.name or not self._is_log(kept.name):
            raise BadInput(Msg("{kept!r} is no name for a log.", kept=kept.name))
        log = FileStore(self.path / kept.name)
        log.name = f"Game {id_of(kept.name)}"
        log.write_new(kept.log, kept.secret, kept.seats, private=True)

    def log(self, game: str) -> FileStore:
        store = FileStore(self.path / self.file_name(game))
        store.name = game
        return store

    def file_name(self, game: str) -> str:
        if not is_id(game):
            raise BadInput(Msg("A game's id is 16 hexadecimal digits."))
        plain = f"{game}.jsonl"
        if game not in self._named and not os.access(f"{self.path}/{plain}", os.F_OK):
            self._scan_if_changed()
        return self._named.get(game, plain)

    def peek(self, games: Iterable[str]) -> dict[str, Peek]:
        found = {}
        for game in filter(is_id, games):
            likely = self._named.get(game) or f"{game}.jsonl"
            if peek := self._peek(likely) or self._peek(self.file_name(game)):
                found[game] = peek
        return found

    def lines_after(self, game: str, step: int) -> None:
        return None

    def append_together(self, additions: Sequence[Addition]) -> list[bool]:
        return [False] * len(additions)

    def swap_seats(self, game: str, before: bytes, after: bytes) -> bool:
        log = self.log(game)
        with self._failing(), disk.locked(log.path, writing=True):
            if _seats(str(log.path)) != before:
                return False
            disk.write_over(log.beside("seats"), after, disk.PRIVATE)
        return True

    def games(self) -> list[str]:
        changed = {}
        for entry in self._scan():
            with suppress(OSError):
                changed[id_of(entry.name)] = entry.stat().st_mtime_ns
        return sorted(changed, key=lambda game: (-changed[game], game))

    def kin(self, origin: str) -> list[str]:
        known, origins = self._origins, {}
        for entry in self._scan():
            with suppress(OSError):
                found = entry.stat()
                key = (entry.name, found.st_ino, found.st_ctime_ns)
                origins[key] = known.get(key) or _origin(entry.path)
        self._origins = origins
        return sorted(id_of(key[0]) for key, each in origins.items() if each == origin)

    def check(self) -> None:
        if not os.access(self.path, os.R_OK | os.X_OK):
            raise StoreFailure(Msg("The folder of games cannot be read."))

    def close(self) -> None:
        return None

    def _peek(self, name: str) -> Peek | None:
        path = f"{self.name}/{name}"
        try:
            return Peek(_stamp(path), _seats(path))
        except (FileNotFoundError, IsADirectoryError):
            return None
        except OSError as error:
            raise GameUnreadable(
                Msg("Game {name} cannot be read: {cause}.", name=id_of(name), cause=cause_of(error))
            ) from None

    def _is_log(self, name: str) -> bool:
        visible = name.isprintable() and not name.startswith(".")
        return name in self._also or (visible and name.lower().endswith(".jsonl"))

    def _scan(self) -> list[os.DirEntry[str]]:
        with self._failing(), os.scandir(self.path) as found:
            now = time.time_ns()
            logs = [entry for entry in found if self._is_log(entry.name) and _is_file(entry)]
        named = {id_of(entry.name): entry.name for entry in logs}
        self._named = {game: name for game, name in named.items() if name != f"{game}.jsonl"}
        self._scanned = now
        return logs

    def _scan_if_changed(self) -> None:
        with self._failing():
            if self.path.stat().st_mtime_ns + _CLOCK_GRAIN_NS > self._scanned:
                self._scan()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreFailure(
                Msg("The folder of games cannot be used: {cause}.", cause=cause_of(error))
            ) from None


def _is_file(entry: os.DirEntry[str]) -> bool:
    """A link that cannot be followed is none, and must not hide the other games."""
    try:
        return entry.is_file()
    except OSError:
        return False


def _stamp(path: str) -> str:
    """This and `_seats` run for every request, so they make as few system calls as they can.

    Over NFS, only a file that was just opened is sure to have its newest times.
    """
    descriptor = os.open(path, disk.READING)
    try:
        return disk.stamp(descriptor)
    finally:
        os.close(descriptor)


def _seats(path: str) -> bytes:
    try:
        descriptor = os.open(f"{path}.seats", disk.READING)
    except FileNotFoundError:
        return b""
    try:
        return os.read(descriptor, _SEATS_BYTES)
    finally:
        os.close(descriptor)


def _origin(path: str) -> str:
    with disk.locked(path) as file:
        first = BufferedReader(file).readline(limits.LINE_BYTES + _LINE_END).rstrip()
    return hash_of(first) if first[-66:].isascii() else ""
