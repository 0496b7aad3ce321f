"""A log in a file."""

import os
import re
import stat
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from io import FileIO
from pathlib import Path

from deadreckon.events import chain, disk, limits
from deadreckon.events.errors import BadInput, StoreFailure, cause_of
from deadreckon.events.message import Msg
from deadreckon.events.store import exists, joined, stale

_BESIDE_A_LOG = r".\.(secret|seats|(secret|seats|torn)-[0-9a-f]{12})$"


class FileStore:
    """Readers share the file's lock and never write. A writer holds it until the disk answers."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.name = str(path)
        self.stamp = ""
        self._last = b""
        """The line that this store added last, unless it has read the file since."""

    def read(self) -> bytes:
        try:
            found = self.path.stat()
            if stat.S_ISDIR(found.st_mode):
                os.scandir(self.path).close()  # For one that cannot be read, that is the news.
            if not stat.S_ISREG(found.st_mode):
                raise BadInput(Msg("{name} is not a file. Name one log.", name=self.name))
            if found.st_size > limits.LOG_BYTES:
                raise BadInput(
                    Msg(
                        "{name} is past the limit of {most:,} bytes.",
                        name=self.name,
                        most=limits.LOG_BYTES,
                    )
                )
            with disk.locked(self.path) as file:
                self.stamp, self._last = disk.stamp(file.fileno()), b""
                return file.readall()
        except FileNotFoundError:
            raise BadInput(Msg("{name} does not exist.", name=self.name)) from None
        except OSError as error:
            raise StoreFailure(
                Msg("{name} cannot be read: {cause}.", name=self.name, cause=cause_of(error))
            ) from None

    def create(self, lines: Sequence[bytes], secret: str = "") -> None:
        self.write_new(joined(lines), secret, private=b'"chance":"sealed"' in lines[0])

    def write_new(self, log: bytes, secret: str = "", seats: bytes = b"", *, private: bool) -> None:
        """The log comes last, so a game that exists has its secret and its seats."""
        beside = {"secret": f"{secret}\n".encode() if secret else b"", "seats": seats}
        if is_kept_beside_a_log(self.path):
            raise BadInput(
                Msg("{name} is a name that deadreckon keeps for its own files.", name=self.name)
            )
        try:
            disk.make_folder(self.path.parent)
            if not self.path.name or os.path.lexists(self.path):
                raise exists(self.name)
            with ExitStack() as undoing:
                for suffix, data in beside.items():
                    undoing.enter_context(self._putting(suffix, data))
                disk.write_new(self.path, log, disk.PRIVATE if private else 0o666)
        except FileExistsError:
            raise exists(self.name) from None
        except OSError as error:
            raise StoreFailure(
                Msg("{name} cannot be written: {cause}.", name=self.name, cause=cause_of(error))
            ) from None

    def append(self, lines: Sequence[bytes], after: str) -> None:
        try:
            descriptor = os.open(self.path, disk.APPENDING)
            try:
                disk.lock(descriptor, self.path, exclusive=True)
                found, data = os.fstat(descriptor), joined(lines)
                size, ending = found.st_size, chain.ending(after)
                if disk.stamp_of(found) != self.stamp or not (
                    self._last.endswith(ending) or _ends_with(descriptor, size, ending + b"\n")
                ):
                    with FileIO(descriptor, "r+", closefd=False) as file:
                        data = self._tidy(file, after) + data
                        size = file.seek(0, os.SEEK_END)
                _append(descriptor, size, data)
                self.stamp, self._last = _restamped(descriptor), lines[-1]
            finally:
                os.close(descriptor)
        except OSError as error:
            raise StoreFailure(
                Msg(
                    "{name} cannot be written: {cause}. The step was not recorded.",
                    name=self.name,
                    cause=cause_of(error),
                )
            ) from None

    def beside(self, suffix: str) -> Path:
        """The path of a file that belongs with the log: `friday.jsonl.secret`."""
        return self.path.parent / f"{self.path.name}.{suffix}"

    def secret(self) -> str:
        try:
            return self.beside("secret").read_text("utf-8-sig", errors="replace").strip()
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise StoreFailure(
                Msg("{name}.secret cannot be read: {cause}.", name=self.name, cause=cause_of(error))
            ) from None

    @contextmanager
    def _putting(self, suffix: str, data: bytes) -> Iterator[None]:
        """Put a file beside a log that is yet to be made, and take it back if none is.

        One that was left by an earlier game of that name is set aside, never deleted.
        """
        path, aside = self.beside(suffix), None
        if os.path.lexists(path):
            aside = path.replace(self.beside(f"{suffix}-{os.urandom(6).hex()}"))
        try:
            if data:
                disk.write_new(path, data, disk.PRIVATE)
            yield
        except BaseException:
            with suppress(OSError):
                if not self.path.exists() and data and path.read_bytes() == data:
                    path.unlink()
            with suppress(OSError):
                if aside and (not path.exists() or path.read_bytes() == data):
                    aside.replace(path)
            raise

    def _tidy(self, file: FileIO, after: str) -> bytes:
        """Make the file end at its last step. Gives the line end that the step lacks, if any."""
        file.seek(0)
        data = file.readall()
        found = chain.read_chain(data, self.name)
        if found.damage:
            raise found.damage
        if found.head != after:
            raise stale(self.name)
        if found.torn:
            name = f"torn-{sha256(found.torn).hexdigest()[:12]}"
            disk.write_over(self.beside(name), found.torn, disk.PRIVATE)
        end = data.rindex(found.lines[-1]) + len(found.lines[-1])
        line_end = data.find(b"\n", end)
        file.truncate(end if line_end < 0 else line_end + 1)
        return b"\n" if line_end < 0 else b""


def is_kept_beside_a_log(path: Path) -> bool:
    """Whether a name is that of a game's secret, its seats, or a torn line."""
    return re.search(_BESIDE_A_LOG, path.name, re.IGNORECASE) is not None


def is_log(path: Path) -> bool:
    """Whether a file starts like a log, in whatever encoding it was saved."""
    return b'{"step":0' in disk.start_of(path, 48).replace(b"\0", b"")


def _ends_with(descriptor: int, size: int, ending: bytes) -> bool:
    os.lseek(descriptor, max(0, size - len(ending)), os.SEEK_SET)
    return os.read(descriptor, len(ending) + 1) == ending


def _append(descriptor: int, size: int, data: bytes) -> None:
    try:
        disk.write_synced(descriptor, data)
    except BaseException:
        # If even this fails, what is left is a torn line, or a step that was never acknowledged.
        with suppress(OSError):
            os.ftruncate(descriptor, size)
            disk.sync(descriptor)
        raise


def _restamped(descriptor: int) -> str:
    """A file's clock ticks every few milliseconds. A finer time shows an edit in the same tick."""
    try:
        if os.utime in os.supports_fd:
            os.utime(descriptor, ns=(now := time.time_ns(), now))
        return disk.stamp(descriptor)
    except OSError:
        return ""
