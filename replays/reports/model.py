"""A report as data. The terminal, the HTML page and the HTTP service all show this."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from deadreckon.core.language.catalogues import SOURCE
from deadreckon.events.message import Msg, Text
from deadreckon.events.voice import Message
from deadreckon.replays.reports.words import NAMED_IN, Amount, cell, heading

Cell = str | int | float | bool | None

_NONE = Msg("These games have none.")


class Bar(Struct, frozen=True):
    """`low` to `high` is a 95% interval, and `expected` is what to compare the value with."""

    label: Text
    value: float
    low: float | None = None
    high: float | None = None
    expected: float | None = None


class Bars(Struct, frozen=True, tag="bars"):
    """With `percent`, the values are shares of 1."""

    title: Text
    bars: tuple[Bar, ...]
    percent: bool = False

    @property
    def top(self) -> float:
        """The end of the scale."""
        return max(max(b.value, b.high or 0, b.expected or 0) for b in self.bars) or 1

    def text(self, value: float) -> Text:
        return Amount(value, self.percent)


class Lines(Struct, frozen=True, tag="lines"):
    """Each series has a value for each of `rounds`. `columns` are for what happened in each."""

    title: Text
    rounds: tuple[int, ...]
    series: dict[Text, tuple[int, ...]]
    columns: bool = False


class Patch(Struct, frozen=True):
    """A rectangle of a board. Only the first of a zone's has a `label`."""

    label: Text
    x: float
    y: float
    width: float
    height: float
    value: int


class HeatMap(Struct, frozen=True, tag="map"):
    title: Text
    width: float
    height: float
    patches: tuple[Patch, ...]


Chart = Bars | Lines | HeatMap


class Section(Struct, frozen=True):
    """A table, with charts of it and notes on it. The columns in `percent` hold shares of 1.

    `columns` and `rows` are the same in any language; `header` and `cells` are as people read them.
    """

    title: Text
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Cell, ...], ...] = ()
    percent: tuple[str, ...] = ()
    charts: tuple[Chart, ...] = ()
    notes: tuple[Text, ...] = ()
    header: tuple[Text, ...] = ()
    cells: tuple[tuple[Text, ...], ...] = ()

    def headings(self) -> list[str]:
        return list(map(str, self.header))

    def texts(self) -> list[list[str]]:
        return [list(map(str, row)) for row in self.cells]

    def numeric(self) -> set[int]:
        """The places of the columns that hold numbers."""
        return {n for row in self.rows for n, each in enumerate(row) if type(each) in (int, float)}


class Report(Struct, frozen=True):
    """It opens with its `finding`, in a sentence, and ends with its `method`.

    `warnings` name what was left out of the `games` that it covers.
    """

    name: str
    title: Text
    games: int
    sections: tuple[Section, ...]
    warnings: tuple[Text, ...] = ()
    language: str = SOURCE
    finding: Text = ""
    method: tuple[Text, ...] = ()


class Finding(Struct, frozen=True):
    text: Text


class Method(Struct, frozen=True):
    text: Text


Part = Section | Finding | Method
"""What a report is put together from, in any order."""


def with_method(report: Report) -> tuple[Section, ...]:
    """Its sections as they are shown."""
    return (*report.sections, *[Section(Msg("Method"), notes=report.method)] * bool(report.method))


def section(
    title: Text,
    rows: Sequence[Mapping[str, Cell | Text]],
    *,
    percent: Iterable[str] = (),
    charts: Iterable[Chart | None] = (),
    notes: Iterable[Text] = (),
    empty: Text = _NONE,
) -> Section:
    """A section from rows by name. One that starts with `_`, or has no value, is no column."""
    if not rows:
        return Section(title, notes=(empty,))
    keys = (name for name in rows[0] if name != NAMED_IN and not name.startswith("_"))
    columns = tuple(name for name in keys if any(row[name] is not None for row in rows))
    shares = tuple(name for name in percent if name in columns)
    return Section(
        title,
        columns,
        tuple(tuple(_datum(row[name]) for name in columns) for row in rows),
        shares,
        tuple(filter(None, charts)),
        tuple(filter(None, notes)),
        tuple(map(heading, columns)),
        tuple(tuple(cell(row, name, percent=name in shares) for name in columns) for row in rows),
    )


def _datum(value: Cell | Text) -> Cell:
    return str(value) if isinstance(value, Message) else value


_MOST_BARS = 24


def bars(title: Text, items: Iterable[Bar], *, percent: bool = False) -> Bars | None:
    """A chart of the first few, if there are any."""
    found = tuple(items)
    if len(found) > _MOST_BARS:
        title = Msg("{title} (the first {most} of {n})", title=title, most=_MOST_BARS, n=len(found))
    return Bars(title, found[:_MOST_BARS], percent) if found else None
