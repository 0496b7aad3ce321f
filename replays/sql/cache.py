"""Where loaded logs are kept between queries. Deleting any of it, at any time, loses nothing.

Logs are loaded in batches. Each batch is a *segment*: a folder of Parquet files (*parts*) that are
never changed, so any number of queries can read them. An index says which segment holds a source,
and what the source looked like then.
"""

import atexit
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from deadreckon.replays.sql import duck, schema
from deadreckon.replays.sql.glossary import digest
from deadreckon.replays.sql.rows import Loaded

T = TypeVar("T")

BASE = (schema.GAMES, schema.PLAYERS, schema.STEPS, schema.EVENTS)
"""The parts that every segment has. The others are made from these when first needed."""

_REVISION = 2
"""Raised whenever the same log would give other rows."""
_DAY = 24 * 3600
_KEPT_UNUSED = 30 * _DAY


class Entry(Struct, frozen=True, array_like=True):
    """A source, while it has this `signature`, is these `logs` of a segment."""

    signature: str
    segment: str
    logs: tuple[Loaded, ...]


def cache_folder() -> Path:
    if named := os.environ.get("DEADRECKON_CACHE"):
        return Path(named).expanduser().absolute()
    return user_cache_path("deadreckon", appauthor=False, opinion=False).absolute()


@cache
def _temporary() -> Path:
    folder = tempfile.mkdtemp(prefix="deadreckon-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


class Cache:
    """The user's cache, or one for this process alone if that cannot be written."""

    def __init__(self) -> None:
        layout = digest(repr((_REVISION, [schema.stored(table) for table in BASE])).encode())
        self.folder = cache_folder() / f"tables-{layout[:8]}"
        with suppress(OSError):
            # Logs hold secrets, so their copies are for the user alone.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self.folder.is_dir() and os.access(self.folder, os.W_OK)):
            self.folder = _temporary()

    def part(self, segment: str, name: str) -> Path:
        return self.folder / segment / f"{name}.parquet"

    def keep(self, name: str) -> Path:
        """A folder for other things that can be made again. It goes after a day without use."""
        self._use(name)
        return self.folder / name

    def find(self, signatures: Mapping[str, str]) -> dict[str, Entry]:
        """The entry of each source that is as it was, and whose segment is whole."""
        read = msgspec.msgpack.Decoder(Entry).decode

        def look(index: sqlite3.Connection) -> dict[str, Entry]:
            index.execute("BEGIN")  # Or the file is locked again for each source.
            select = "SELECT entry FROM sources WHERE key = ?"
            rows = ((key, index.execute(select, (os.fsencode(key),))) for key in signatures)
            return {key: read(entry) for key, found in rows for (entry,) in found}

        found = self._with_index(look) or {}
        current = {k: entry for k, entry in found.items() if entry.signature == signatures[k]}
        whole = set(filter(self._use, {entry.segment for entry in current.values()}))
        return {key: entry for key, entry in current.items() if entry.segment in whole}

    def add(self, entries: Mapping[str, Entry]) -> None:
        rows = [(os.fsencode(k), e.segment, msgspec.msgpack.encode(e)) for k, e in entries.items()]
        insert = "INSERT OR REPLACE INTO sources VALUES (?, ?, ?)"
        self._with_index(lambda index: index.executemany(insert, rows))

    def sweep(self) -> None:
        """Delete segments unused for a month, or for a day if they hold nothing current."""
        self._with_index(self._sweep)

    def _sweep(self, index: sqlite3.Connection) -> None:
        needed = {name for (name,) in index.execute("SELECT DISTINCT segment FROM sources")}
        for folder in [*filter(Path.is_dir, self.folder.iterdir())]:
            with suppress(OSError):
                unused = time.time() - folder.stat().st_mtime
                if unused > (_KEPT_UNUSED if folder.name in needed else _DAY):
                    shutil.rmtree(folder)
                    index.execute("DELETE FROM sources WHERE segment = ?", (folder.name,))

    def _use(self, segment: str) -> bool:
        with suppress(OSError):
            os.utime(self.folder / segment)
        return all(duck.is_parquet(self.part(segment, table.name)) for table in BASE)

    def _with_index(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """An index that cannot be used only means that logs are loaded again."""
        path = self.folder / "index.sqlite"
        try:
            with closing(sqlite3.connect(path, timeout=10)) as index, index:
                index.execute(
                    "CREATE TABLE IF NOT EXISTS sources (key BLOB PRIMARY KEY, segment, entry)"
                )
                return work(index)
        except sqlite3.OperationalError:
            return None
        except (sqlite3.DatabaseError, msgspec.DecodeError):
            with suppress(OSError):
                path.unlink()
            return None
