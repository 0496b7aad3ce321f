"""Boards laid from tiles: reading a face, turning it, and joining it to its neighbours."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING

from msgspec import Struct

from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.geometry import Board, Border, Cell, cell_name
from deadreckon.core.games.zombicide.content import PACKS, Content, Tile
from deadreckon.core.words import find
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg
from deadreckon.events.zombicide import Edge

if TYPE_CHECKING:
    from deadreckon.core.games.zombicide.rules.edition import Edition

SIDE = 3
TURNS = (0, 90, 180, 270)
GAP = "open-door"
"""An `o` on a tile's rim: a gap in a room's outer wall."""
NO_TILE = "."
MOST_A_SIDE = min(7, limits.ZONES_A_SIDE // SIDE)
"""Columns are letters, and those from v onward are left to the vaults."""
_SPACED_TURN = re.compile(r"\s*@\s*")


class Laid(Struct, frozen=True):
    """A face, turned so many degrees clockwise, with its top left cell."""

    code: str
    turn: int
    corner: Cell = (0, 0)

    def __str__(self) -> str:
        return f"{self.code}@{self.turn}"

    def place(self, cell: Cell) -> Cell:
        """Where a cell of the face, or one just beside it, comes to lie."""
        row, column = cell
        for _ in range(self.turn // 90):
            row, column = column, SIDE - 1 - row
        return self.corner[0] + row, self.corner[1] + column

    @property
    def cells(self) -> list[Cell]:
        return sorted(map(self.place, product(range(SIDE), range(SIDE))))


class Face(Struct, frozen=True):
    """Each cell's zone and terrain, and the kind of edge on each border, the rim's too."""

    zones: dict[Cell, tuple[str, str]]
    edges: dict[Border, str]

    def as_laid(self, laid: Laid) -> "Face":
        """Each zone is named after its first cell."""
        zones = dict(sorted((laid.place(cell), zone) for cell, zone in self.zones.items()))
        firsts = {name: cell_name(cell) for cell, (name, _) in reversed(zones.items())}
        borders = ((sorted(map(laid.place, border)), kind) for border, kind in self.edges.items())
        return Face(
            {cell: (firsts[name], terrain) for cell, (name, terrain) in zones.items()},
            {(one, other): kind for (one, other), kind in borders},
        )


@lru_cache(maxsize=256)
def read_face(drawing: str) -> Face:
    from deadreckon.core.games.zombicide.board.drawing import BadBoard, assemble, read_cells

    rows, looks, lines = read_cells(drawing)
    if [len(row) for row in rows] != [SIDE] * SIDE:
        raise BadBoard(Msg("a tile has three rows of three cells"), lines[0])
    inner = {b: look for b, look in looks.items() if {*b[0], *b[1]} <= {*range(SIDE)}}
    board = assemble(rows, inner, lines).map
    return Face(
        {cell: (zone, board.terrain[zone].name) for cell, zone in board.grid.items()},
        {border: kind for border, (kind, _) in looks.items()},
    )


@cache
def shipped_faces() -> dict[str, Tile]:
    """As the ready-made boards, they are there for any position, and its log stores none."""
    from deadreckon.core.files.packs import read_shipped

    found = read_shipped(PACKS / "tiles.toml")[1]["tiles"]
    return {
        code: Tile(drawing=each["drawing"], doubts=tuple(each.get("doubts", ())))
        for code, each in found.items()
    }


def is_shipped(code: str, face: Tile) -> bool:
    """Whether a face is drawn as ours of that code is."""
    ours = shipped_faces().get(code)
    return ours is not None and ours.drawing == face.drawing


def faces_of(content: Content) -> Mapping[str, Tile]:
    return {**shipped_faces(), **content.tiles}


def faces_offered(edition: "Edition", faces: Mapping[str, Tile]) -> list[str]:
    """The codes of those that can be laid, but for ours that have ground of another box."""

    def is_ours(face: Face) -> bool:
        terrains = {kind for _, kind in face.zones.values()}
        return (
            terrains <= edition.terrains.keys() and {*face.edges.values()} <= edition.edges.keys()
        )

    return [
        code
        for code, face in faces.items()
        if not face.draft and (not is_shipped(code, face) or is_ours(read_face(face.drawing)))
    ]


def read_tile(faces: Mapping[str, Tile], word: str) -> str:
    """`16r@90`, in its proper spelling."""
    if word == NO_TILE:
        return word
    typed, _, turn = word.removesuffix("°").partition("@")
    draw = Msg("To draw a face that we lack, write [tiles.{code}] in a pack.", code=typed[:20])
    try:
        code = find(typed, list(faces), "tile")
    except BadInput as error:
        raise Unreadable(Joined([error.message, draw])) from None
    if faces[code].draft:
        text = Msg(
            "Tile {code} is only a draft. Draw it as it is printed, with no `draft` key.", code=code
        )
        raise Unreadable(text)
    if turn not in ("", *map(str, TURNS)):
        raise Unreadable(
            Msg("A tile is turned clockwise by 0, 90, 180 or 270: {code}@90.", code=code)
        )
    return str(Laid(code, int(turn or 0)))


def words_of(row: str) -> list[str]:
    return _SPACED_TURN.sub("@", row).replace(",", " ").split()


def code_of(laid: str) -> str:
    """`16R@90` is `16R`."""
    return laid.partition("@")[0]


def codes_in(rows: Iterable[str]) -> list[str]:
    return [code_of(word) for row in rows for word in words_of(row)]


def read_rows(faces: Mapping[str, Tile], rows: Sequence[str]) -> tuple[str, ...]:
    """Rows of tiles in their proper spelling, with a `.` where there is none."""
    grid = [[read_tile(faces, word) for word in words_of(row)] for row in rows]
    if max([len(grid), *map(len, grid)]) > MOST_A_SIDE:
        raise Unreadable(Msg("A board has at most {most} tiles a side.", most=MOST_A_SIDE))
    if not all(grid) or not {word for row in grid for word in row} - {NO_TILE}:
        raise Unreadable(Msg("Each row needs a tile, such as 16R@90."))
    return tuple(map(" ".join, grid))


def laid_in(rows: Sequence[str]) -> Iterator[Laid]:
    """The tiles of rows that are properly spelt."""
    for row, line in enumerate(rows):
        for column, word in enumerate(line.split()):
            code, _, turn = word.rpartition("@")
            if code and turn.isdigit():
                yield Laid(code, int(turn), (row * SIDE, column * SIDE))


def join_tiles(faces: Mapping[str, Tile], rows: Sequence[str]) -> Board:
    """Zones never join across tiles, and the board's rim is a wall."""
    zones: dict[Cell, tuple[str, str]] = {}
    drawn: dict[Border, str] = {}
    for laid in laid_in(rows):
        face = read_face(faces[laid.code].drawing).as_laid(laid)
        zones |= face.zones
        drawn |= {b: _met(drawn[b], kind) if b in drawn else kind for b, kind in face.edges.items()}
    borders: dict[tuple[str, str], dict[Border, str]] = {}
    for (one, other), kind in sorted(drawn.items()):
        a, b = sorted(zones.get(cell, ("", ""))[0] for cell in (one, other))
        if a and a != b:
            borders.setdefault((a, b), {})[one, other] = kind
    height, width = SIDE * len(rows), SIDE * max(len(row.split()) for row in rows)
    edges = (_edge(a, b, parts) for (a, b), parts in sorted(borders.items()))
    return Board(
        tuple(tuple(zones.get((r, c), ("",))[0] for c in range(width)) for r in range(height)),
        tuple(sorted({zone for zone in zones.values() if zone[1] != "street"})),
        tuple(edge for edge in edges if edge.kind != "opening" or edge.walled),
    )


def _met(one: str, other: str) -> str:
    """What two rims make of their border. A gap that faces no gap waits for a door."""
    if one == other == GAP:
        return "opening"
    if {one, other} & {GAP, "wall"}:
        return "wall"
    return other if one == "opening" else one


def _edge(a: str, b: str, parts: Mapping[Border, str]) -> Edge:
    """Two zones have one kind of edge: what lies along a part of their border runs along it all."""
    kinds = [kind for kind in parts.values() if kind != "wall"] or ["wall"]
    kind = next((each for each in kinds if each != "opening"), "opening")
    walled = ((*one, *two) for (one, two), each in parts.items() if each == "wall" != kind)
    return Edge(a, b, kind, "", tuple(walled))
