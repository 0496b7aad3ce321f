"""A report on the terminal, or in a file."""

import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from deadreckon.cli.terminal import grid
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import deliver, plain, say, say_json
from deadreckon.events.message import Msg
from deadreckon.replays.drawing.canvas import width_of
from deadreckon.replays.reports.model import Report, Section, with_method
from deadreckon.replays.reports.page import html_page
from deadreckon.replays.reports.text_charts import chart_rows

_T = TypeVar("_T")


def show_report(made: Report, html: bool, out: Path | None, as_json: bool) -> None:
    show_as(made, html_page, _lines, html, out, as_json)


def show_as(
    made: _T,
    page: Callable[[_T], str],
    lines: Callable[[_T], Iterable[tuple[str, bool]]],
    html: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    """As a page, as JSON or as lines and headings: the flags decide, or else the file's name."""
    suffix = out.suffix.lower() if out else ""
    if html or (suffix in (".html", ".htm") and not as_json):
        deliver(page(made), out)
    elif out and (as_json or suffix == ".json"):
        deliver(msgspec.json.encode(made).decode() + "\n", out)
    elif as_json:
        say_json(made)
    elif out:
        deliver("".join(f"{plain(text)}\n" for text, _ in lines(made)), out)
    else:
        for text, heading in lines(made):
            say(text, bold=True) if heading else say(text)


def _lines(made: Report) -> list[tuple[str, bool]]:
    """Each line, and whether it is a heading."""
    title = Msg("{title} ({n:# game|# games})", title=made.title, n=made.games)
    lines = [(plain(title if made.games else made.title), True)]
    lines += ((line, False) for line in textwrap.wrap(plain(made.finding), 100))
    for section in with_method(made):
        lines += [("", False), (plain(section.title), True)]
        for index, block in enumerate(filter(None, _blocks(section))):
            lines += [(line, False) for line in [""] * bool(index) + block]
    return lines


def _blocks(section: Section) -> list[list[str]]:
    rows = section.texts()
    blocks = [list(grid.grid(section.headings(), rows, section.numeric())) if rows else []]
    for chart in section.charts:
        labelled = chart_rows(chart, voice())
        widest = max(width_of(label) for label, _ in labelled)
        lines = (f"  {' ' * (widest - width_of(k))}{k} {rest}".rstrip() for k, rest in labelled)
        blocks.append([plain(chart.title), *lines])
    return [*blocks, [line for note in section.notes for line in textwrap.wrap(plain(note), 100)]]
