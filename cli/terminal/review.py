"""A review on the terminal or in a file, and how it is getting on."""

import sys
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

import click

from deadreckon.cli.terminal.grid import grid
from deadreckon.cli.terminal.output import deliver, plain, warn
from deadreckon.cli.terminal.report import show_as
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.reviews import Review, Reviewer, chart
from deadreckon.replays.reviews.page import html_page
from deadreckon.replays.reviews.prose import CURVE, parts_of

_WIDTH = 100


def show_review(made: Review, html: bool, out: Path | None, as_json: bool) -> None:
    if out and out.suffix.lower() == ".svg" and not (html or as_json):
        deliver(chart.svg_of(made), out)
    else:
        show_as(made, html_page, _lines, html, out, as_json)


def _lines(made: Review) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is a heading."""
    yield from _wrapped(made.finding)
    for warning in made.warnings:
        yield from _wrapped(warning)
    yield from [("", False), (plain(CURVE), True)]
    yield from ((line, False) for line in chart.lines_of(made))
    for part in parts_of(made):
        yield from [("", False), (plain(part.title), True)]
        if part.rows:
            headings = list(map(plain, part.rows[0]))
            yield from ((line, False) for line in grid(headings, part.rows[1:], {1, 2}))
        for item in part.items:
            yield f"{item.mark}. {plain(item.heading)}", False
            for line in item.lines:
                yield from _wrapped(line, "   ")
            if item.command:
                yield "   " + plain(Msg("To try it: {command}", command=item.command)), False
        for note in part.notes:
            yield from _wrapped(note)


def _wrapped(text: Text, indent: str = "") -> Iterator[tuple[str, bool]]:
    lines = textwrap.wrap(plain(text), _WIDTH, initial_indent=indent, subsequent_indent=indent)
    return ((line, False) for line in lines)


class Watcher:
    """Shows the curve so far on standard error: redrawn on a terminal, else a line now and then."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._due = 1.5
        self._drawn = 0

    def __call__(self, reviewer: Reviewer) -> None:
        seconds = time.monotonic() - self._began
        if seconds < self._due:
            return
        made = reviewer.review()
        status = Msg("{s:.0f} s, {n:# game|# games} played out", s=seconds, n=made.rollouts)
        if not sys.stderr.isatty():
            self._due = min(2 * seconds, seconds + 30)
            warn(Joined([chart.spark(made), status], "  "))
            return
        self._due = seconds + max(1, 10 * (time.monotonic() - self._began - seconds))
        lines = [*chart.lines_of(made), plain(Joined([status, Msg("Ctrl-C stops here.")], ". "))]
        self.clear()
        click.echo("\n".join(lines), err=True)
        self._drawn = len(lines)

    def clear(self) -> None:
        if self._drawn:
            click.echo(f"\r\x1b[{self._drawn}A\x1b[J", err=True, nl=False)
        self._drawn = 0
