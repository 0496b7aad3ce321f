"""Shares with their intervals, as columns and as bars."""

from collections.abc import Iterable, Sequence

from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.reports.model import Bar, Bars, bars
from deadreckon.replays.reports.queries import Row
from deadreckon.replays.reports.stats import wilson
from deadreckon.replays.reports.words import cell

NO_GAME = Msg("No game was played from a set-up to its end.")
INTERVAL = Msg("Low to high is a 95% interval (Wilson's): with few games it is wide.")


def rated(rows: Iterable[Row], name: str, part: str, whole: str) -> list[Row]:
    """The rows with three more columns: `name`, which is `part` / `whole`, `low` and `high`."""
    return [row | _rate(name, row[part], row[whole]) for row in rows]


def _rate(name: str, part: int, whole: int) -> Row:
    values = (part / whole, *wilson(part, whole)) if whole else (None, None, None)
    return dict(zip((name, "low", "high"), values, strict=True))


def rate_bars(title: Text, rows: Sequence[Row], name: str, *keys: str) -> Bars | None:
    found = (
        Bar(label, row[name], row["low"], row["high"])
        for label, row in zip(labels(rows, *keys), rows, strict=True)
        if row[name] is not None
    )
    return bars(title, found, percent=True)


def count_bars(title: Text, rows: Sequence[Row], name: str, *keys: str) -> Bars | None:
    pairs = zip(labels(rows, *keys), rows, strict=True)
    found = [Bar(label, row[name]) for label, row in pairs if row[name] is not None]
    return bars(title, found) if any(bar.value for bar in found) else None


def labels(rows: Sequence[Row], *keys: str) -> list[Text]:
    """Each row by its first key, and by those others in which the rows differ."""
    telling = [keys[0], *(key for key in keys[1:] if len({str(row[key]) for row in rows}) > 1)]
    return [Joined((_label(row, key) for key in telling), " · ") for row in rows]


def _label(row: Row, key: str) -> Text:
    if key == "party_size" and row[key]:
        return Msg("party of {n}", n=row[key])
    return cell(row, key)
