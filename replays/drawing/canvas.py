"""A grid of characters, each with a named style."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

Span = tuple[str, str]
"""Text and its style: a colour, or `title`, `dim`, `enemy`, `active` or `side-N`."""
Line = list[Span]
_TEXT, _STYLE = itemgetter(0), itemgetter(1)
_NARROW = (("\x20", "\u02ff"), ("\u2500", "\u25fc"), ("\u2010", "\u2027"), ("\u2190", "\u22ff"))
"""Latin letters and a board's own characters, which need not wait for `wcwidth` to load."""


def printable(text: str) -> str:
    """Text in which every character takes room, so that it cannot move the cursor."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        char if char.isprintable() and not unicodedata.combining(char) else " "
        for char in unicodedata.normalize("NFC", text)
    )


@lru_cache(maxsize=1024)
def _is_narrow(text: str) -> bool:
    if text.isascii():
        return text.isprintable()
    return all(any(first <= char <= last for first, last in _NARROW) for char in set(text))


@lru_cache(maxsize=1024)
def width_of(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if _is_narrow(text):
        return len(text)
    from wcwidth import wcwidth

    return sum(max(wcwidth(char), 0) for char in text)


def flow(spans: Iterable[Span], width: int, gap: str = " ") -> list[Line]:
    """Spans in lines of at most `width` columns. Only one that is wider than a line is broken."""
    lines: list[Line] = []
    used = width
    for text, style in spans:
        for part in _parts(printable(text), width):
            if used + len(gap) + width_of(part) > width:
                lines.append([])
                used = 0
            else:
                lines[-1].append((gap, ""))
                used += len(gap)
            lines[-1].append((part, style))
            used += width_of(part)
    return lines


def _parts(text: str, width: int) -> list[str]:
    """Broken between words, and inside one only if it is too wide by itself."""
    if width_of(text) <= width:
        return [text]
    parts = [""]
    for char in text:
        if width_of(parts[-1] + char) > width:
            kept, space, carried = f"{parts[-1]}{char}".rpartition(" ")
            parts[-1:] = [kept, carried] if space else [parts[-1], char]
        else:
            parts[-1] += char
    return parts


class Canvas:
    """Whatever falls outside is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "") -> None:
        row = self._cells[y] if 0 <= y < self.height else []
        cells = text if _is_narrow(text) else [c for ch in text for c in (ch, "")[: width_of(ch)]]
        for cell in cells:
            if 0 <= x < len(row):
                row[x] = (cell, style)
            x += 1

    def write(self, x: int, y: int, line: Line) -> None:
        for text, style in line:
            self.put(x, y, text, style)
            x += width_of(text)

    def lines(self) -> list[Line]:
        return [
            [("".join(map(_TEXT, run)), style) for style, run in groupby(row, _STYLE)]
            for row in self._cells
        ]
