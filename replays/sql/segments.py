"""Writing a batch of logs as a segment of the cache."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from deadreckon.events.errors import DeadreckonError, StoreFailure, cause_of
from deadreckon.events.files import FileStore
from deadreckon.events.message import Msg
from deadreckon.replays.sql import duck, schema
from deadreckon.replays.sql.cache import BASE
from deadreckon.replays.sql.glossary import Glossary
from deadreckon.replays.sql.rows import Loaded, rows_of

_WRITTEN = (schema.GAMES, schema.PLAYERS, schema.STEPS)
_EVENT_LISTS = {"numbers": "INTEGER[]", "rounds": "INTEGER[]"}
# An event was checked as JSON when it was read, so DuckDB need not parse it again.
_GLOSSARY = {"number": schema.INT, "rule": schema.TEXT, "type": schema.TEXT, "data": schema.TEXT}
_LOOKED_UP = ("rule", "type", "data")
_PLACES = """
    SELECT log, step, hash, unnest(range(events))::INTEGER AS event,
        coalesce(unnest(rounds), round) AS round, unnest(numbers) AS number
    FROM steps WHERE live
"""


class Batch(Struct, frozen=True):
    """Logs by name, with their bytes, or with `None` for a file that is yet to be read."""

    cache: Path
    logs: tuple[tuple[str, bytes | None], ...]


@contextmanager
def new_segment(cache: Path) -> Iterator[tuple[Path, int]]:
    """An empty segment, and the number of its first log. It is removed if it is not finished."""
    import duckdb

    first = int.from_bytes(os.urandom(8)) >> 2
    folder = cache / f"{first:016x}"
    try:
        folder.mkdir(parents=True)
        yield folder, first
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, (OSError, duckdb.IOException)):
            raise StoreFailure(
                Msg(
                    "The cache in {folder} cannot be written: {cause}. "
                    "Set DEADRECKON_CACHE to a folder with room.",
                    folder=cache,
                    cause=cause_of(error) if isinstance(error, OSError) else str(error),
                )
            ) from None
        raise


def write_segment(batch: Batch) -> tuple[str, list[Loaded | DeadreckonError]]:
    """The segment's name, and for each log what it is, or why it was left out."""
    with new_segment(batch.cache) as (folder, first):
        glossary = Glossary()
        outcomes = list(_write_rows(batch, folder, first, glossary))
        if not any(isinstance(outcome, Loaded) for outcome in outcomes):
            shutil.rmtree(folder)
            return "", outcomes
        contents = glossary.contents
        del glossary  # DuckDB can use its memory.
        _write_parts(folder, contents)
    return folder.name, outcomes


def _write_rows(
    batch: Batch, folder: Path, first: int, glossary: Glossary
) -> Iterator[Loaded | DeadreckonError]:
    with ExitStack() as stack:
        files = {t.name: stack.enter_context((folder / t.name).open("wb")) for t in _WRITTEN}
        for log, (name, stored) in enumerate(batch.logs, first):
            try:
                data = FileStore(name).read() if stored is None else stored
                rows = rows_of(data, name, log, glossary)
            except DeadreckonError as error:
                yield error
                continue
            for table, file in files.items():
                file.write(getattr(rows, table))
            yield rows.loaded
    with (folder / "glossary").open("wb") as file:
        file.writelines(glossary.rows())


def _write_parts(folder: Path, contents: Mapping[bytes, bytes]) -> None:
    """Turn the files of rows into Parquet. DuckDB makes the row of each event from its step's."""
    with duck.open_duckdb(folder.parent, threads=1) as database:
        for table in _WRITTEN:
            database.execute(f"CREATE TABLE {table.name} AS {_select(table, folder / table.name)}")
        glossary = duck.separated(folder / "glossary", _GLOSSARY)
        # Looking each event up in a list keeps their order, where a join would need a sort.
        lists = ", ".join(f"list({name} ORDER BY number) AS {name}" for name in _LOOKED_UP)
        found = ", ".join(f"{name}[number + 1] AS {name}" for name in _LOOKED_UP)
        whole = "data"
        for token, content in contents.items():
            text = content.replace(b"\r", b" ").decode()
            whole = f"replace({whole}, {duck.literal(token.decode())}, {duck.literal(text)})"
        database.execute(f"""
            CREATE VIEW events AS SELECT * REPLACE (if(step = 0, {whole}, data) AS data) FROM (
                SELECT places.*, {found}
                FROM ({_PLACES}) AS places, (SELECT {lists} FROM {glossary})
            )
        """)
        for table in BASE:
            select = f"SELECT {', '.join(schema.stored(table))} FROM {table.name}"
            duck.write_parquet(database, select, folder / f"{table.name}.parquet")
    for name in ("glossary", *(table.name for table in _WRITTEN)):
        (folder / name).unlink()


def _select(table: schema.Table, rows: Path) -> str:
    columns = schema.stored(table) | (_EVENT_LISTS if table is schema.STEPS else {})
    times = [name for name, kind in columns.items() if kind == "TIMESTAMP"]
    casts = ", ".join(f"TRY_CAST({name} AS TIMESTAMP) AS {name}" for name in times)
    source = duck.json_lines(rows, columns | dict.fromkeys(times, schema.TEXT))
    return f"SELECT * {f'REPLACE ({casts})' if times else ''} FROM {source}"
