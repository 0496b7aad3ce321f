"""`report dice rolls.txt --die d6`: a real die's rolls, from a list or a spreadsheet."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median_high

from msgspec import Struct

from deadreckon.core.chance import TABLE
from deadreckon.core.files.text import read_text
from deadreckon.core.language.catalogues import SOURCE, check_language
from deadreckon.core.language.voice import voice_of
from deadreckon.core.words import fold
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Listed, Msg, Text
from deadreckon.replays.reports.chance import Sample, fairness
from deadreckon.replays.reports.model import Method, Report
from deadreckon.replays.reports.page import assembled
from deadreckon.replays.reports.words import EVERYONE

_MOST_SIDES = 100
_SNIFFED = 40
_COMMENT = re.compile(r"^\s*(#(?![,;\t|]|N/A|[A-Z/0]+[!?])|//|```).*|\s(#|//)\s.*|(?<=\d)\s*#.*")
_BETWEEN = re.compile(r"[\s,;|/]+")
_NUMBER = re.compile(r"\+?([0-9]{1,12})(?:[.,]0*)?(?:[eE]\+?0+)?")
_OF_ROLLS = {
    *("roll", "rolls", "result", "results", "face", "faces", "value", "values", "die", "dice"),
    *("jet", "jets", "lancer", "lancers", "resultat", "resultats", "valeur", "de", "des"),
}
"""Words in the heading of a column that holds rolls."""


class _Row(Struct, frozen=True):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def report_dice(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    die: str = "d6",
    *,
    columns: Sequence[str] = (),
    language: str = SOURCE,
) -> Report:
    """Whether a die is fair, from files of its rolls. `die` is `d6`, or its sides with commas.

    `columns` are headings or numbers from 1, where a table leaves a doubt.
    """
    sides, seen, methods = _sides_of(die), Counter[str](), []
    for path in [paths] if isinstance(paths, (str, os.PathLike)) else paths:
        faces, where = read_rolls(read_text(path, limits.SCRIPT_BYTES), str(path), sides, columns)
        seen.update(faces)
        told = Msg("{n:# roll was|# rolls were} read in {where}.", n=len(faces), where=where)
        methods.append(Method(told))
    sample = Sample(f"d{len(sides)}", sides, TABLE, EVERYONE, seen)
    parts = [*methods, *fairness([sample], (), by_player=False)]
    voice = voice_of(check_language(language))
    return assembled("dice", Msg("Whether a real die is fair"), 0, parts, voice)


def _sides_of(die: str) -> tuple[str, ...]:
    if found := re.fullmatch(r"1?[dD]?([0-9]{1,3})", die.strip()):
        count = int(found[0]) if found[0].isdigit() else int(found[1])
        sides = tuple(map(str, range(1, count + 1)))
    else:
        sides = tuple(filter(None, map(str.strip, die.split(","))))
    if len(set(sides)) < 2 or len(sides) > _MOST_SIDES:
        raise BadInput(
            Msg(
                "There is no die {die!r}. Write d2 to d{most}, or each side: hit,hit,miss.",
                die=die[:80],
                most=_MOST_SIDES,
            )
        )
    return sides


def read_rolls(
    text: str, name: str, sides: Sequence[str], columns: Sequence[str] = ()
) -> tuple[list[str], Text]:
    """The faces in a file's text, and where in it they were found."""
    faces = {_key(side): side for side in sides}
    rows = _rows(text)
    header, body = _parted(rows, faces)
    if not body:
        raise BadInput(Msg("{name} holds no roll of such a die.", name=name))
    places = range(max(len(row.cells) for row in body))
    chosen = [_named(each, header, len(places), name) for each in columns]
    chosen = chosen or _likely(header, body, faces, name)
    rolls = []
    for row, cell in ((row, row.cell(column)) for row in body for column in chosen):
        if cell and _key(cell) not in faces:
            raise BadInput(
                Msg(
                    "{name}:{line}: the die has no face {cell!r}. Mend the line, or start it "
                    "with # to leave it out.",
                    name=name,
                    line=row.line,
                    cell=cell[:80],
                )
            )
        rolls += [faces[_key(cell)]] if cell else []
    named = Listed(_heading(header, column) for column in chosen)
    return rolls, Msg(
        "{name}, from line {line}"
        if len(chosen) == len(places)
        else "{name}, {n:column|columns} {named}, from line {line}",
        name=name,
        n=len(chosen),
        named=named,
        line=body[0].line,
    )


def _key(cell: str) -> str:
    found = _NUMBER.fullmatch(cell)
    return str(int(found[1])) if found else cell if cell[:1] == "-" else fold(cell)


def _rows(text: str) -> list[_Row]:
    """In a table, by its separator. Where there is none, or not the same on each line, by any."""
    lines = [(n, _COMMENT.sub("", line)) for n, line in enumerate(text.split("\n"), 1)]
    lines = [(n, line) for n, line in lines if _BETWEEN.sub("", line)]
    sample = "\n".join(line[:1000] for _, line in lines[len(lines) // 3 :][:_SNIFFED])
    try:
        separator = csv.Sniffer().sniff(sample, ",;\t|").delimiter
    except csv.Error:
        separator = ""
    if all(map(_NUMBER.fullmatch, sample.split())):  # A decimal comma is no separator.
        separator = ""
    split = [(n, [line]) for n, line in lines]
    if separator:
        reader = csv.reader((f"{line}\n" for _, line in lines), delimiter=separator)
        try:
            split = [(lines[reader.line_num - 1][0], cells) for cells in reader]
        except csv.Error:  # A cell that is longer than any table's.
            separator = ""
    return [_Row(n, [*_cells(cells, is_table=bool(separator))]) for n, cells in split]


def _cells(cells: list[str], *, is_table: bool) -> Iterator[str]:
    for cell in (each.strip().strip("'\"=[]()") for each in cells):
        parts = [part.strip('"') for part in _BETWEEN.split(cell) if part]
        is_list = len(parts) > 1 and all(part.isdigit() and len(part) < 3 for part in parts)
        if _NUMBER.fullmatch(cell) or (is_table and not (is_list and "/" not in cell)):
            yield cell
        else:
            yield from parts


def _parted(rows: list[_Row], faces: Mapping[str, str]) -> tuple[_Row | None, list[_Row]]:
    """The header, and the rows from the first that has a face and no more words than most."""

    def words(row: _Row) -> int:
        cells = (cell for cell in row.cells if cell and _key(cell) not in faces)
        return sum(not cell[:1].isdigit() for cell in cells)

    rolls = [row for row in rows if any(_key(cell) in faces for cell in row.cells)]
    if not rolls:
        return None, []
    usual = median_high(map(words, rolls))
    first = next(row for row in rolls if words(row) <= usual)
    start = rows.index(first)
    while start and (_is_like(rows[start - 1], first, faces) or _is_spoilt(rows, start, faces)):
        start -= 1
    header = rows[start - 1] if start else None
    body = [row for row in rows[start:] if not header or row.cells != header.cells]
    is_header = header and len(header.cells) == median_high(len(row.cells) for row in body)
    return header if is_header else None, body


def _is_like(row: _Row, first: _Row, faces: Mapping[str, str]) -> bool:
    """No title is all numbers, or has its faces just where a row of the table has.

    Nor, over a plain list, is a face with a remark: `about 4`.
    """
    keys = [*map(_key, row.cells)]
    is_remark = len(first.cells) == 1 and len(keys) == 2 and not any(map(_is_of_rolls, keys))
    if is_remark and any(key in faces for key in keys):
        return True
    one, other = ([_key(cell) in faces for cell in each.cells[1:]] for each in (row, first))
    return all(cell[:1].isdigit() for cell in row.cells if cell) or (any(one) and one == other)


def _is_spoilt(rows: list[_Row], start: int, faces: Mapping[str, str]) -> bool:
    """Whether the row before `start` is one of a table's, without its roll.

    It names a player as a row of rolls does, or else lies under what is plainly the header.
    """
    row, below, width = rows[start - 1], rows[start : start + _SNIFFED], len(rows[start].cells)
    if width < 2 or len(row.cells) != width or not row.cells[0] or _names_rolls(*row.cells):
        return False
    rolls = (each for each in below if any(_key(cell) in faces for cell in each.cells))
    if any(a and a == b for each in rolls for a, b in zip(row.cells, each.cells, strict=False)):
        return True
    over = rows[start - 2].cells if start > 1 else []
    return len(over) == width and all(over) and _names_rolls(*over)


def _names_rolls(*cells: str) -> bool:
    return any(_is_of_rolls(word) for cell in cells for word in fold(cell).split("-"))


def _likely(
    header: _Row | None, body: list[_Row], faces: Mapping[str, str], name: str
) -> list[int]:
    """The columns of rolls: mostly faces, and no count of the rows."""
    width, found = max(len(row.cells) for row in body), []
    others = 0
    for column in range(width):
        cells = [_key(cell) for row in body if (cell := row.cell(column))]
        numbers = [int(cell) for cell in cells if cell.isascii() and cell.isdigit()]
        counts = len(numbers) > 3 and all(b - a == 1 for a, b in pairwise(numbers))
        is_faces = 2 * sum(cell in faces for cell in cells) > len(cells)
        if is_faces and not (counts and column == 0 and width > 1):
            found.append(column)
        else:
            others += bool(cells) and (counts or len(numbers) < len(cells))
    if not found or not (header or others):
        return [*range(width)]
    if header is None or len(found) == 1:
        return found
    if of_rolls := [column for column in found if _names_rolls(header.cell(column))]:
        return of_rolls
    raise BadInput(
        Msg(
            "{name} has more than one column that could be the rolls: {columns}. Name each that "
            "is, with --column.",
            name=name,
            columns=Listed(_heading(header, column) for column in found),
        )
    )


def _is_of_rolls(word: str) -> bool:
    return word.rstrip("0123456789") in (*_OF_ROLLS, "d")


def _heading(header: _Row | None, column: int) -> str:
    return (header and header.cell(column)[:40]) or str(column + 1)


def _named(typed: str, header: _Row | None, width: int, name: str) -> int:
    headings = [_heading(header, column) for column in range(width)]
    numbers = [str(column + 1) for column in range(width)]
    for known in (headings, numbers):
        if fold(typed) in (folded := [*map(fold, known)]):
            return folded.index(fold(typed))
    raise BadInput(
        Msg(
            "{name} has no column {typed!r}. Choose from: {columns}.",
            name=name,
            typed=typed[:80],
            columns=Listed(headings[:20], ""),
        )
    )
