"""`query`."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from deadreckon.cli.arguments.tables import open_tables, strict_option
from deadreckon.cli.terminal import grid
from deadreckon.cli.terminal.output import deliver, plain, say, say_json
from deadreckon.cli.terminal.paths import file_or_output
from deadreckon.cli.terminal.schema import describe_table
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.files.text import read_stream, read_text
from deadreckon.events.errors import BadInput
from deadreckon.events.limits import SCRIPT_BYTES
from deadreckon.events.message import Msg
from deadreckon.replays.sql import schema
from deadreckon.replays.sql.database import Stream, installed_schema

FORMATS = ("table", "csv", "json", "markdown")


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[SQL] PATH...")
@click.option("--file", "-f", "file", metavar="FILE", help="Read the SQL from a file; - is input.")
@click.option("--param", "-p", "typed", multiple=True, metavar="K=V", help="A value for $K.")
@click.option("--format", "form", type=click.Choice(FORMATS, False), help="[default: table]")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("--out", type=file_or_output, metavar="FILE", help="[default: standard output]")
@click.option("--schema", "describe", is_flag=True, help="Describe every table and column.")
@strict_option
def query(
    words: tuple[str, ...],
    file: str | None,
    typed: tuple[str, ...],
    form: str | None,
    as_json: bool,
    out: Path | None,
    describe: bool,
    strict: bool,
) -> None:
    """Run SQL over logs, folders, globs and Parquet exports. With no SQL, it gives a prompt.

    \b
    Example:
      deadreckon query "SELECT scenario, result, count(*) FROM games GROUP BY ALL" games
      deadreckon query 'FROM rolls WHERE who = $name' games -p name=Ann --format csv
      deadreckon query --schema
    """
    form = "json" if as_json else form or _form_of(out)
    if describe:
        _describe(open_tables(words, strict).describe() if words else installed_schema(), form, out)
        return
    sql, paths = _sql_and_paths(words, file)
    parameters = dict(map(_parameter, typed))
    with open_tables(paths, strict) as tables:
        if sql is None:
            from deadreckon.cli.terminal.sql_prompt import converse

            converse(tables, parameters, lambda stream: _write(stream, form, None))
        else:
            _write(tables.stream(sql, parameters), form, out)


def _form_of(out: Path | None) -> str:
    suffix = out.suffix.lower() if out else ""
    return {".csv": "csv", ".json": "json", ".md": "markdown"}.get(suffix, "table")


def _sql_and_paths(words: tuple[str, ...], file: str | None) -> tuple[str | None, tuple[str, ...]]:
    """The first word is SQL unless it is there as a path, or has no space and so cannot be."""
    sql = None
    if file is None and words:
        first, exists = words[0], os.path.exists(words[0])  # noqa: PTH110 - it never raises
        if first == "-" or (exists and first.lower().endswith(".sql")):
            file, words = first, words[1:]
        elif not exists and not _looks_like_a_path(first):
            sql, words = first, words[1:]
    if not words:
        raise BadInput(Msg("Name the logs after the SQL: a file, a folder or a glob."))
    if file == "-" or (file is None and sql is None and not sys.stdin.isatty()):
        sql = read_stream(sys.stdin.buffer, Msg("Standard input"), SCRIPT_BYTES)
    elif file:
        sql = read_text(file, SCRIPT_BYTES)
    return sql, words


def _looks_like_a_path(word: str) -> bool:
    return bool(re.fullmatch(r"\S+|.*\.jsonl", word)) and not word.lower().startswith("select")


def _parameter(typed: str) -> tuple[str, Any]:
    """A value is a number if it is written as one. Single quotes keep it a text."""
    name, equals, value = typed.partition("=")
    name = name.strip().removeprefix("$")
    if not (name and equals):
        raise BadInput(Msg("Write --param NAME=VALUE, not {typed!r}.", typed=typed))
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?", value):
        return name, float(value) if "." in value else int(value)
    value = value.encode(errors="replace").decode()
    return name, value[1:-1] if re.fullmatch("'.*'", value) else value


def _lines(stream: Stream, form: str) -> Iterator[str]:
    if form == "json":
        return grid.json_lines(stream.columns, stream.rows, stream.types)
    if stream.columns in ((), ("Success",)):
        return iter(())
    if form == "table":
        return grid.grid(stream.columns, stream.rows)
    return (grid.csv_lines if form == "csv" else grid.markdown)(stream.columns, stream.rows)


def _write(stream: Stream, form: str, out: Path | None) -> None:
    lines = _lines(stream, form)
    if out or (form == "csv" and _starts_a_file()):
        text = "".join(f"{line}\n" for line in lines)
        # Excel takes a file with no byte-order mark for Windows-1252.
        deliver(f"\ufeff{text}" if form == "csv" and not text.isascii() else text, out)
    while some := list(islice(lines, 1_000)):
        click.echo("\n".join(some).encode())


def _starts_a_file() -> bool:
    """Whether standard output goes to an empty file."""
    try:
        found = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(found.st_mode) and not found.st_size


def _describe(tables: list[schema.Table], form: str, out: Path | None) -> None:
    if form == "json" and not out:
        say_json(tables)
    elif form != "table" or out:
        rows = ((t.name, c.name, c.type, plain(c.meaning)) for t in tables for c in t.columns)
        _write(Stream(("table", "column", "type", "meaning"), (), rows), form, out)
    else:
        for table in tables:
            describe_table(table)
        say(Msg("{n:# table|# tables}.", n=len(tables)))
