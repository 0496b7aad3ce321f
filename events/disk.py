"""Locks and durable writes: the parts of the file store that differ between systems."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from deadreckon.events import limits
from deadreckon.events.errors import Held

PRIVATE = 0o600
"""The mode of a file that holds a secret."""

READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
APPENDING = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)

_NO_LINKS = (errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EINVAL)

if sys.platform == "win32":
    import portalocker
    from portalocker.portalocker import Win32Locker

    def _takes_lock(descriptor: int, exclusive: bool) -> bool:
        how = portalocker.LOCK_EX if exclusive else portalocker.LOCK_SH
        try:
            Win32Locker().lock(FileIO(descriptor, closefd=False), how | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            return False
        except portalocker.LockException as error:
            raise OSError(errno.ENOLCK, error.strerror) from error
        return True

    def sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def sync_folder(folder: Path) -> None:
        """Windows cannot open a folder, and NTFS journals its names."""

else:

    def _takes_lock(descriptor: int, exclusive: bool) -> bool:
        import fcntl  # A browser has none, and needs none for a game in memory.

        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def sync(descriptor: int) -> None:
        """Wait for the disk itself. On macOS, `fsync` stops at the drive's cache."""
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # A shared folder does not take it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)

    def sync_folder(folder: Path) -> None:
        """Make a new name in the folder survive a power cut."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def lock(descriptor: int, path: str | Path, *, exclusive: bool) -> None:
    """Take the file's lock, which closing the file lets go. No system's own wait has a limit.

    `Held` is no `OSError`, so that a log that is in use is never passed over as one that is gone.
    """
    began = time.monotonic()
    while not _takes_lock(descriptor, exclusive):
        waited = time.monotonic() - began
        if waited > limits.LOCK_SECONDS:
            raise Held(Path(path).name)
        time.sleep(min(0.0005 + waited / 10, 0.01))


@contextmanager
def locked(path: str | Path, *, writing: bool = False) -> Iterator[FileIO]:
    """A log, with its lock.

    NFS gives an exclusive lock only on a file that is open for writing, and Windows lets nobody
    read past another's lock, so every read takes the shared one.
    """
    with FileIO(path, "r+" if writing else "r") as file:
        lock(file.fileno(), path, exclusive=writing)
        yield file


def start_of(path: str | Path, size: int) -> bytes:
    """The first bytes of a plain file that may be a log. Anything else has none."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with locked(path) as file:
                return file.read(size)
    return b""


def stamp(descriptor: int) -> str:
    """What changes whenever an open file does."""
    return stamp_of(os.fstat(descriptor))


def stamp_of(found: os.stat_result) -> str:
    return f"{found.st_ino}:{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}"


def write_synced(descriptor: int, data: bytes) -> None:
    """Write all of `data`, however short each write is, and wait for the disk."""
    while data:
        data = data[os.write(descriptor, data) :]
    sync(descriptor)


def make_folder(path: Path) -> None:
    """Where a file is in its way, the write that follows fails, and gives the better cause."""
    if not path.exists():
        path.mkdir(parents=True, exist_ok=True)


def write_new(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Make a file that is whole or absent. Raises `FileExistsError` rather than overwrite."""
    with _aside(path, data, mode) as aside:
        try:
            os.link(aside, path)
        except OSError as error:
            if error.errno not in _NO_LINKS:
                raise
            # FAT and some shared folders have no links: claim the name, then fill it.
            path.touch(mode, exist_ok=False)
            aside.replace(path)
    sync_folder(path.parent)


def write_over(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace a file that is no log, so that it is the old one or the new one, never a mix."""
    with _aside(path, data, mode) as aside:
        aside.replace(path)
    sync_folder(path.parent)


@contextmanager
def _aside(path: Path, data: bytes, mode: int) -> Iterator[Path]:
    aside = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with FileIO(aside, "x", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            write_synced(file.fileno(), data)
        yield aside
    finally:
        with suppress(OSError):
            aside.unlink()
