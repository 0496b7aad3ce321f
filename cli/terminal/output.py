"""Printing. Text from a log or pack reaches the terminal as text, never as escape codes."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from deadreckon.cli.terminal.language import voice
from deadreckon.events.errors import BadInput, DeadreckonError, cause_of
from deadreckon.events.message import Joined, Msg, Text

T = TypeVar("T")
RECORDED = "deadreckon.recorded"
OWES_JSON = "deadreckon.owes-json"

# Control characters other than tab and line feed, and those that reorder or break lines.
_UNSAFE = ((0x00, 0x08), (0x0B, 0x1F), (0x7F, 0x9F), (0x2028, 0x202E), (0x2066, 0x2069))
_CODES = {code: f"\\u{code:04x}" for first, last in _UNSAFE for code in range(first, last + 1)}


def plain(text: Text) -> str:
    """`text` with each control character shown as its code."""
    said = voice()(text)
    return said if said.isprintable() else said.translate(_CODES)


def styled(text: Text, **style: Any) -> str:
    """Text made safe, in a `click.style`. Print it with `click.echo`: colour only on a terminal."""
    return click.style(plain(text), **style)


def say(text: Text = "", **style: Any) -> None:
    """A result, on standard output."""
    click.echo(styled(text, **style) if style else plain(text))


def say_pairs(pairs: Iterable[tuple[Text, Text]], indent: str = "") -> None:
    """Two columns."""
    rows = [(plain(term), plain(meaning)) for term, meaning in pairs]
    widest = max((len(term) for term, _ in rows), default=0)
    for term, meaning in rows:
        say(f"{indent}{term:<{widest}}  {meaning}")


def indented(text: Text, depth: int = 1) -> Text:
    return Joined(["  " * depth, text], "")


def warn(text: Text) -> None:
    """A message, on standard error."""
    click.echo(plain(text), err=True)


def complaint(error: DeadreckonError) -> Text:
    """An error, and the way to its bug report if it has one."""
    if not (report := getattr(error, "report", "")):
        return error.message
    unrecorded = Msg("Nothing was recorded.") if getattr(error, "input", None) else ""
    return Joined([error.message, Joined([unrecorded, seen_again(report)])], "\n")


def our_bug(error: Exception) -> Text:
    return Msg(
        "This is a bug in deadreckon: {error}. `deadreckon -v ...` shows where.", error=repr(error)
    )


def seen_again(script: str) -> Text:
    from deadreckon.core.files.shell import command_line

    return Msg("To see it again: {command}", command=command_line("deadreckon", "run", script))


def say_json(value: object, indent: int = 2) -> None:
    """With no `indent`, it is one line."""
    value = voice().all(value)
    try:
        data = msgspec.json.encode(value)
    except UnicodeEncodeError:  # The name of a file need not be Unicode.
        import json

        data = json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")
    click.echo(plain(msgspec.json.format(data, indent=indent or -1).decode()).encode())
    if context := click.get_current_context(silent=True):
        context.meta[OWES_JSON] = False


def recorded(what: Text) -> None:
    """Note what is now safely stored, so that a later failure is not taken for its failure."""
    click.get_current_context().meta[RECORDED] = what


def deliver(text: str, out: Path | None) -> None:
    """A document, to standard output or to a file. Nothing of a game's is ever overwritten."""
    from deadreckon.events import disk
    from deadreckon.events.files import is_kept_beside_a_log, is_log

    if out is None:
        click.echo(plain(text).encode(), nl=False)
        return
    if is_log(out):
        raise BadInput(Msg("{out} is a game's log, which is never overwritten.", out=out))
    if is_kept_beside_a_log(out):
        raise BadInput(
            Msg("{out} is a name for a game's secret or links. Choose another.", out=out)
        )
    try:
        if out.exists() and not out.is_file():
            out.write_bytes(text.encode())
        else:
            disk.make_folder(out.parent)
            disk.write_over(out, text.encode())
    except OSError as error:
        raise BadInput(
            Msg("{name} cannot be written: {cause}.", name=out, cause=cause_of(error))
        ) from None


def progress(items: Iterable[T], length: int, label: Text) -> Iterator[T]:
    """`items`, with a bar on standard error where that is a terminal and the work is long."""
    hidden = length < 2 or not sys.stderr.isatty()
    bar = click.progressbar(
        items, length, plain(label), hidden=hidden, show_pos=True, file=sys.stderr
    )
    with bar:
        yield from bar


def terminal_width(usual: int) -> int:
    """`usual` is for a pipe. `shutil` has this too, and takes a while to import."""
    if (columns := os.environ.get("COLUMNS", "")).isdecimal() and int(columns):
        return int(columns)
    return (os.isatty(1) and os.get_terminal_size(1).columns) or usual
