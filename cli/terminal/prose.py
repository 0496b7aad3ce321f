"""Prose on a terminal: indented, wrapped to its width, with each rule's id in the margin."""

import sys
import textwrap
from collections.abc import Iterable
from typing import Any

import click

from deadreckon.cli.terminal.output import plain, styled, terminal_width
from deadreckon.replays.disputes.prose import Line

_WIDEST = 110
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "strong": {"bold": True},
    "yes": {"bold": True, "fg": "green"},
    "no": {"bold": True, "fg": "red"},
    "aside": {"dim": True},
}


def print_lines(lines: Iterable[Line]) -> None:
    """Into a pipe, a line stays one line, so that it can be searched."""
    width = min(terminal_width(80), _WIDEST) if sys.stdout.isatty() else 0
    for place, line in enumerate(lines):
        if line.style == "heading" and place:
            click.echo()
        indent = "  " * line.depth
        text = plain(line.text).replace("\n", " ")
        rows = [(indent + text).rstrip()]
        if width and line.style != "code":
            hanging = f"{indent}  "
            rows = textwrap.wrap(
                text, max(width, 40), initial_indent=indent, subsequent_indent=hanging
            )
        body = "\n".join(rows)
        cited = styled(f"  [{', '.join(line.rules)}]", dim=True) if line.rules else ""
        click.echo(click.style(body, **_STYLES.get(line.style, {})) + cited)
