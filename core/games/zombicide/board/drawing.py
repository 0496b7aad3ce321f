"""Boards written as text: the drawing in a pack, and the one-line sketch in a script."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from deadreckon.core.games.zombicide.board.geometry import Board, Border, Cell, around
from deadreckon.core.games.zombicide.board.terrain import COLOURED_DOORS, EDGE_KINDS, TERRAINS
from deadreckon.events import limits
from deadreckon.events.message import Joined, Listed, Msg, Name, Text
from deadreckon.events.zombicide import POOLS, Edge

if TYPE_CHECKING:
    from deadreckon.core.games.zombicide.rules.edition import Edition

_NAME = r"[a-z][a-z0-9-]{0,11}"
_RESERVED = ("game", "reserve", *POOLS, "aside", "zombies", "equipment", "starting", "vault")
_PLAIN = str.maketrans("\xa0│┃─━–—┌┐└┘├┤┬┴┼", " ||----+++++++++")
_ACROSS = {" ": " " * 6, "|": "-" * 6}

Look = tuple[str, str]  # an edge's kind and colour


class BadBoard(ValueError):
    """A board that cannot be read. `line` counts the drawing's lines from 0.

    A message that says what may be drawn is made for the edition.
    """

    def __init__(self, message: Text | Callable[["Edition"], Text], line: int = 0) -> None:
        super().__init__(message)
        self._message, self.line = message, line

    def sentence(self, edition: "Edition") -> Text:
        message = self._message(edition) if callable(self._message) else self._message
        return Msg("On the board, {message}.", message=message)


def zone_marks(edition: "Edition") -> Text:
    """How each kind of zone is drawn."""
    terrains = edition.terrains.values()
    return Listed(
        [Joined([each.written("a1"), Name(each.name, "terrain")]) for each in terrains], ""
    )


def edge_marks(edition: "Edition") -> Text:
    known = [Joined([k.symbol, Name(k.name)]) for k in edition.edges.values() if k.symbol.strip()]
    known += [Joined([mark, Name(f"{colour}-door")]) for mark, colour in COLOURED_DOORS.items()]
    return Listed(known, "")


def read_drawing(text: str) -> Board:
    """Read rows of zones that alternate with rows of edges, which `+` signs cut into columns."""
    return assemble(*read_cells(text))


def read_cells(text: str) -> tuple[list[list[str]], dict[Border, Look], list[int]]:
    """What is written in each cell, what is drawn on each border, and the lines' numbers."""
    raw = text.translate(_PLAIN).expandtabs(4).split("\n")
    lines = [(number, line.rstrip()) for number, line in enumerate(raw) if line.strip()]
    if len(lines) < 3 or len(lines) % 2 == 0:
        raise BadBoard(Msg("a drawing needs a line of + signs above and below each row of zones"))
    posts = [at for at, char in enumerate(lines[0][1]) if char == "+"]
    if len(posts) < 2:
        raise BadBoard(Msg("the first line needs a + at each corner of each zone"), lines[0][0])
    _check_size(len(lines) // 2, len(posts) - 1)
    rows: list[list[str]] = []
    looks: dict[Border, Look] = {}
    for index, (number, short) in enumerate(lines):
        line, row = short.ljust(posts[-1] + 1), index // 2
        if line[: posts[0]].strip() or line[posts[-1] + 1 :]:
            raise BadBoard(Msg("this line runs outside the + signs of the first line"), number)
        spans = [line[left + 1 : right] for left, right in pairwise(posts)]
        if index % 2:
            rows.append([span.strip() for span in spans])
            for column, at in enumerate(posts):
                looks[(row, column - 1), (row, column)] = _look(line[at], number)
        elif any(line[at] not in "+-| " for at in posts) or line.count("+") > sum(
            line[at] == "+" for at in posts
        ):
            raise BadBoard(Msg("the + signs of this line are not under those of the first"), number)
        else:
            for column, span in enumerate(spans):
                looks[(row - 1, column), (row, column)] = _look(span, number)
    return rows, looks, [number for number, _ in lines]


def read_sketch(words: Sequence[str]) -> Board:
    """Read `a b door [c] / d . [e]`: rows of zones, with an edge named between two of them.

    Where none is named, a wall parts indoors from outdoors and all else is open.
    """
    rows: list[list[str]] = [[]]
    named: dict[Border, Look] = {}
    for word in words:
        row, column = len(rows) - 1, len(rows[-1])
        if word == "/":
            rows.append([])
        elif word.lower() in EDGE_KINDS:
            named[(row, column - 1), (row, column)] = (word.lower(), "")
        else:
            rows[-1].append(word)
    width = max(len(line) for line in rows)
    _check_size(len(rows), width)
    zones = {
        (row, column): _zone(word, 0)
        for row, line in enumerate(rows)
        for column, word in enumerate(line)
    }
    looks = {
        (cell, other): ("wall", "")
        for cell, (name, kind) in zones.items()
        for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1]))
        if name and other in zones and zones[other][0] and _parted(kind, zones[other][1])
    }
    padded = [line + [""] * (width - len(line)) for line in rows]
    return assemble(padded, looks | named, [0] * (2 * len(rows) + 1))


def write_sketch(board: Board) -> str:
    """The zones of a board as a sketch. Its edges are left to say."""
    terrain = board.map.terrain

    def word(zone: str) -> str:
        return terrain[zone].written(zone) if zone else "."

    return " / ".join(" ".join(map(word, row)) for row in board.rows)


def write_drawing(board: Board) -> str:
    """A board as a pack draws it."""
    grid, terrain = board.map.grid, board.map.terrain
    looks: dict[Border, Look] = {}
    for cell, zone in grid.items():
        for other in around(cell):
            first, second = sorted((cell, other))
            if other not in grid:
                looks[first, second] = "wall", ""
            elif grid[other] != zone:
                edge = board.map.edge(zone, grid[other])
                is_wall = (*first, *second) in edge.walled
                looks[first, second] = ("wall", "") if is_wall else (edge.kind, edge.colour)
    words = [[zone and terrain[zone].written(zone) for zone in row] for row in board.rows]
    return drawing_of(words, looks)


def drawing_of(words: Sequence[Sequence[str]], looks: Mapping[Border, Look]) -> str:
    """What `read_cells` reads as these."""
    symbols = {colour: symbol for symbol, colour in COLOURED_DOORS.items()}

    def mark(one: Cell, other: Cell) -> str:
        name, colour = looks.get((one, other), ("opening", ""))
        kind = EDGE_KINDS[name]
        return symbols.get(colour) or kind.symbol or EDGE_KINDS[kind.look or "door"].symbol

    columns, lines = range(len(words[0])), []
    for row in range(len(words) + 1):
        above = (mark((row - 1, column), (row, column)) for column in columns)
        lines.append("".join(f"+{_ACROSS.get(each, f'--{each}---')}" for each in above) + "+")
        if row < len(words):
            cells = (f"{mark((row, n - 1), (row, n))}{words[row][n]:^6}" for n in columns)
            lines.append("".join(cells) + mark((row, columns[-1]), (row, len(columns))))
    return "\n".join(line.rstrip() for line in lines)


def _parted(one: str, other: str) -> bool:
    return one != other and (TERRAINS[one].indoors or TERRAINS[other].indoors)


def _look(span: str, line: int) -> Look:
    marks = span.replace("-", "").replace("|", "").strip().upper()
    if not marks:
        return ("wall" if span.strip() else "opening", "")
    if len(set(marks)) == 1:
        if marks[0] in COLOURED_DOORS:
            return ("door", COLOURED_DOORS[marks[0]])
        for kind in EDGE_KINDS.values():
            if kind.symbol == marks[0]:
                return (kind.name, "")
    raise BadBoard(
        lambda edition: Msg(
            "{word!r} stands where an edge belongs: use {known}",
            word=span.strip(),
            known=edge_marks(edition),
        ),
        line,
    )


def _zone(word: str, line: int) -> tuple[str, str]:
    """A cell's zone and terrain."""
    if word in ("", "."):
        return ("", "street")
    name, kind = word.lower(), "street"
    for terrain in () if word[0].isalpha() else TERRAINS.values():
        if terrain.marks == word[0] + word[-1]:
            name, kind = name[1:-1].strip(), terrain.name
            break
    if not re.fullmatch(_NAME, name) or name in EDGE_KINDS or name in _RESERVED:
        raise BadBoard(
            lambda edition: Msg(
                "{word!r} is no zone: a name is a letter and up to 11 more letters or digits, "
                "written as {marks}",
                word=word,
                marks=zone_marks(edition),
            ),
            line,
        )
    return (name, kind)


def _check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > (most := limits.ZONES_A_SIDE):
        raise BadBoard(Msg("a board has at most {most} rows and {most} columns", most=most))


def assemble(words: list[list[str]], looks: dict[Border, Look], lines: list[int]) -> Board:
    terrain: dict[str, str] = {}
    rows = []
    for row, line in enumerate(words):
        cells = [_zone(word, lines[2 * row + 1]) for word in line]
        for name, kind in cells:
            if name and terrain.setdefault(name, kind) != kind:
                message = Msg(
                    "{zone} is drawn both as {one} and as {other}",
                    zone=name,
                    one=Name(terrain[name]),
                    other=Name(kind),
                )
                raise BadBoard(message, lines[2 * row + 1])
        rows.append(tuple(name for name, _ in cells))
    if not terrain:
        raise BadBoard(Msg("there is no zone"))
    kinds = tuple(sorted(item for item in terrain.items() if item[1] != "street"))
    bare = Board(tuple(rows), kinds)
    for zone, spots in bare.map.cells.items():
        if not _joined(spots):
            message = Msg(
                "{zone} names two zones that do not touch: give each its own name", zone=zone
            )
            raise BadBoard(message, lines[2 * spots[-1][0] + 1])
    return Board(bare.rows, kinds, _edges(bare, looks, lines))


def _joined(cells: list[Cell]) -> bool:
    reached, left = cells[:1], set(cells[1:])
    for cell in reached:
        reached += left.intersection(around(cell))
        left.difference_update(around(cell))
    return not left


def _edges(bare: Board, looks: dict[Border, Look], lines: list[int]) -> tuple[Edge, ...]:
    """One edge for each pair of zones, from what is drawn along their border."""
    grid = bare.map.grid
    sides = {(cell, other) for cell in grid for other in around(cell) if cell < other}
    borders: dict[tuple[str, str], dict[Border, Look]] = {}
    for one, other in sorted(sides | set(looks)):
        look = looks.get((one, other), ("opening", ""))
        a, b = sorted((grid.get(one, ""), grid.get(other, "")))
        line = lines[one[0] + other[0] + 1]
        if a and a != b:
            borders.setdefault((a, b), {})[one, other] = look
            if len({*borders[a, b].values()} - {("wall", "")}) > 1:
                raise BadBoard(
                    Msg("{a} and {b} are parted by two kinds of edge: keep one", a=a, b=b), line
                )
        elif a and look[0] != "opening":
            raise BadBoard(
                Msg(
                    "{edge:a} stands in the middle of {zone}, not between zones",
                    edge=Name(look[0]),
                    zone=a,
                ),
                line,
            )
        elif look[0] not in ("opening", "wall"):
            raise BadBoard(
                Msg(
                    "the {edge} beside {zone} leads nowhere: it needs a zone each side"
                    if b
                    else "the {edge} leads nowhere: it needs a zone each side",
                    edge=Name(look[0]),
                    zone=b,
                ),
                line,
            )
    edges = []
    for (a, b), parts in sorted(borders.items()):
        kind, colour = next((look for look in parts.values() if look[0] != "wall"), ("wall", ""))
        walled = tuple((*one, *two) for (one, two), look in parts.items() if look[0] != kind)
        if kind != "opening" or walled:
            edges.append(Edge(a, b, kind, colour, walled))
    return tuple(edges)
