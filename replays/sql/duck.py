"""Opening DuckDB, and writing values into SQL so that they stay values."""

import glob
import os
import zlib
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from deadreckon.events import limits

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

T = TypeVar("T")

_LISTENING_SECONDS = 0.1
LONGEST_ROW = 8 * limits.LINE_BYTES
# A row group is held whole while it is written, and fresh memory is slow to come by.
_PARQUET = "FORMAT parquet, COMPRESSION lz4, ROW_GROUP_SIZE 16384"


def open_duckdb(spill: Path, threads: int = 0) -> "DuckDBPyConnection":
    """A database in memory that fetches no extension. What outgrows memory goes under `spill`."""
    import duckdb

    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "custom_extension_repository": str(spill / "no-extensions"),
            "temp_directory": str(spill / f"spill-{os.urandom(8).hex()}"),
            **({"threads": threads} if threads else {}),
        }
    )
    # The tables' times are in UTC, so `now()` must be too.
    connection.execute("SET enable_progress_bar = false; SET GLOBAL TimeZone = 'UTC'")
    return connection


def interruptibly(connection: "DuckDBPyConnection", work: Callable[..., T], *arguments: Any) -> T:
    """`work(*arguments)` in a thread, so that this one is free to hear Ctrl-C and stop it."""
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(work, *arguments)
        try:
            while not wait([running], _LISTENING_SECONDS).done:
                pass
        finally:
            while not running.done():
                connection.interrupt()
                wait([running], _LISTENING_SECONDS)
        return running.result()


def literal(value: str | int | bool | Path) -> str:
    if isinstance(value, int):
        return str(value).lower()
    text = str(value).encode(errors="replace").decode()
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def files(paths: Iterable[Path]) -> str:
    """A list of exactly these files: DuckDB would take a `*` or `[` in a name for a pattern."""
    return "[" + ", ".join(literal(glob.escape(str(path))) for path in paths) + "]"


def parquet(paths: Iterable[Path]) -> str:
    return f"read_parquet({files(paths)}, hive_partitioning = false)"


def json_lines(path: Path, columns: Mapping[str, str]) -> str:
    return (
        f"read_json({files([path])}, format = 'newline_delimited', columns = {_struct(columns)},"
        f" maximum_object_size = {LONGEST_ROW}, hive_partitioning = false)"
    )


def separated(path: Path, columns: Mapping[str, str]) -> str:
    """Rows whose fields the unit separator parts. JSON cannot hold one, so nothing is quoted."""
    return (
        f"read_csv({files([path])}, columns = {_struct(columns)}, delim = '\x1f', quote = '',"
        " escape = '', new_line = '\\n', header = false, auto_detect = false,"
        f" max_line_size = {2 * limits.LINE_BYTES}, buffer_size = {LONGEST_ROW},"
        " hive_partitioning = false)"
    )


def no_rows(columns: Mapping[str, str]) -> str:
    nulls = ", ".join(f"NULL::{kind} AS {identifier(name)}" for name, kind in columns.items())
    return f"(SELECT {nulls} WHERE false)"


def write_parquet(connection: "DuckDBPyConnection", select: str, path: Path) -> None:
    """Make a file that is whole or absent, whoever else is making the same one."""
    aside = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        connection.execute(f"COPY ({select}) TO {literal(aside)} ({_PARQUET})")
        _checksum_file(path).write_text(_checksum(aside), "ascii")
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)


def is_parquet(path: Path) -> bool:
    """Whether a file is there, with the very bytes that `write_parquet` gave it."""
    try:
        return _checksum_file(path).read_bytes() == _checksum(path).encode()
    except OSError:
        return False


def _checksum_file(path: Path) -> Path:
    return path.with_suffix(".crc32")


def _checksum(path: Path) -> str:
    total = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(2**18):
            total = zlib.crc32(block, total)
    return f"{total:08x}"


def _struct(columns: Mapping[str, str]) -> str:
    pairs = (f"{literal(name)}: {literal(kind)}" for name, kind in columns.items())
    return "{" + ", ".join(pairs) + "}"
