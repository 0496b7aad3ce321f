"""A game's report, ready for the page: its cells as text, and its charts as images."""

import base64
from importlib.resources import files

from msgspec import Struct

from deadreckon.events.message import Text
from deadreckon.events.store import MemoryStore
from deadreckon.events.voice import Voice
from deadreckon.replays.game import Game
from deadreckon.replays.reports import report
from deadreckon.replays.reports.model import Chart, Lines, Section, with_method
from deadreckon.replays.reports.page import html_page
from deadreckon.replays.reports.svg_charts import svg_of


class Table(Struct, frozen=True):
    """`numeric` has the places of the columns that hold numbers. A chart is a title and a URL."""

    title: Text
    headings: list[str]
    rows: list[list[str]]
    numeric: list[int]
    notes: tuple[Text, ...]
    charts: list[tuple[Text, str]]


class Shown(Struct, frozen=True):
    """`html` is the same report with its charts, as a file to save."""

    title: Text
    tables: list[Table]
    warnings: tuple[Text, ...]
    html: str
    finding: Text


def report_of(game: Game, name: str) -> Shown:
    found = report(name, [MemoryStore(game.history.lines, game.name)], language=game.language)
    tables = [_table(section, game.voice) for section in with_method(found)]
    return Shown(found.title, tables, found.warnings, html_page(found), found.finding)


def _table(section: Section, voice: Voice) -> Table:
    """A chart of lines is left to the file, since it needs the key that the file has."""
    charts = [
        (each.title, _image(each, voice)) for each in section.charts if not isinstance(each, Lines)
    ]
    numeric = sorted(section.numeric())
    return Table(
        voice(section.title), section.headings(), section.texts(), numeric, section.notes, charts
    )


def _image(chart: Chart, voice: Voice) -> str:
    style = (files("deadreckon.replays.reports") / "page.css").read_text(encoding="utf-8")
    svg = svg_of(chart, voice).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    styled = f"{svg.removesuffix('</svg>')}<style>{style}</style></svg>"
    return f"data:image/svg+xml;base64,{base64.b64encode(styled.encode()).decode()}"
