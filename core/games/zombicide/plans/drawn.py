"""Ground that is drawn cell by cell: a whole board, or one face of a tile."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.drawing import (
    Look,
    assemble,
    drawing_of,
    read_cells,
    read_drawing,
)
from deadreckon.core.games.zombicide.board.geometry import Board, Border, Cell, around, cell_name
from deadreckon.core.games.zombicide.board.legends import left_to_draw
from deadreckon.core.games.zombicide.board.terrain import COLOURED_DOORS, EDGE_KINDS, TERRAINS
from deadreckon.core.games.zombicide.board.tiles import GAP, MOST_A_SIDE, SIDE, faces_of
from deadreckon.core.games.zombicide.content import Content
from deadreckon.core.games.zombicide.plans.quest import (
    EDGES,
    ON_AN_EDGE,
    QuestPlan,
    edge_named,
    edge_word,
    looks,
)
from deadreckon.core.games.zombicide.plans.tiled import printed_tiles
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.scene import tile_scene
from deadreckon.core.plans import Grid, Plan, Records, Spot, Tool
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Scene
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Name, Text

_GROUND = Msg("Zones")
_PAINTS = Msg("Tap each cell that is of this kind.")
_JOINED, _WALL, _OPEN = ("joined", ""), ("wall", ""), ("opening", "")


class Sketch:
    """Each cell's terrain, and the `edges` that were drawn. A room has walls until it is told.

    Only a face has edges on its `rim`.
    """

    def __init__(self, rows: list[list[str]], edges: dict[Border, Look], *, rim: bool) -> None:
        self.grid = Grid(rows, "", range(2, SIDE * MOST_A_SIDE + 1))
        self.edges, self._rim = edges, rim

    @classmethod
    def read(cls, drawing: str, edges: dict[Border, Look], *, rim: bool) -> "Sketch":
        words, drawn, lines = read_cells(drawing)
        board = assemble(words, {}, lines)
        rows = [[zone and board.map.terrain[zone].name for zone in row] for row in board.rows]
        sketch = cls(rows, edges, rim=rim)
        for border, look in drawn.items():
            one, other = map(board.map.grid.get, border)
            if one and one == other:
                edges[border] = _JOINED
            elif look != sketch._usual(border):
                edges[border] = look
        return sketch

    def _terrain(self, cell: Cell) -> str:
        is_within = 0 <= cell[0] < len(self.grid.rows) and 0 <= cell[1] < self.grid.width
        return self.grid[cell] if is_within else ""

    def _usual(self, border: Border) -> Look:
        kinds = [*map(self._terrain, border)]
        is_shut = any(kinds) and not (all(kinds) or self._rim)
        return _WALL if is_shut or any(TERRAINS[k].indoors for k in kinds if k) else _OPEN

    def zones(self) -> dict[Cell, str]:
        """Each is named after its first cell."""
        firsts = {cell: cell for cell in self.grid.slots() if self.grid[cell]}
        for (one, other), look in self.edges.items():
            if look == _JOINED and one in firsts and self._terrain(one) == self._terrain(other):
                first, second = sorted((firsts[one], firsts[other]))
                firsts = {cell: first if own == second else own for cell, own in firsts.items()}
        return {cell: cell_name(first) for cell, first in firsts.items()}

    def words(self, rows: Sequence[Sequence[str]]) -> list[list[str]]:
        zones = self.zones()
        return [
            [kind and TERRAINS[kind].written(zones[y, x]) for x, kind in enumerate(row)]
            for y, row in enumerate(rows)
        ]

    def looks(self) -> dict[Border, Look]:
        """Walls aside, two zones have one kind of edge, the last drawn."""
        zones, found = self.zones(), dict[Border, Look]()
        pairs: dict[Border, frozenset[str]] = {}
        for cell in zones:
            for other in around(cell):
                border = min(cell, other), max(cell, other)
                pairs[border] = frozenset(zones.get(each, "") for each in border)
        drawn = {b: look for b, look in self.edges.items() if b in pairs and look != _JOINED}
        last = {pairs[border]: look for border, look in drawn.items() if look != _WALL}
        for border, pair in pairs.items():
            own = drawn.get(border, self._usual(border))
            if len(pair) == 1:
                own = _OPEN
            elif "" in pair:
                own = own if self._rim else _WALL
            elif own != _WALL and own != (other_look := last.get(pair, own)):
                kind = EDGE_KINDS[other_look[0]]
                own = _WALL if kind.opens_to or kind.closes_to else other_look
            found[border] = own
        return found

    def drawing(self, rows: Sequence[Sequence[str]]) -> str:
        words = [[word or "." for word in row] for row in self.words(rows)]
        return drawing_of(words, self.looks()) + "\n"

    def tools(self, edition: Edition) -> Iterator[Tool]:
        for kind in edition.terrains:
            if kind != "vault":
                yield Tool(
                    f"zone {kind}",
                    Name(kind, "terrain"),
                    _GROUND,
                    _PAINTS,
                    partial(self._paint, kind),
                )
        if not self._rim:
            yield Tool("zone none", Msg("no zone"), _GROUND, _PAINTS, partial(self._paint, ""))
        joining = Msg(
            "Tap the side between two like cells to make them one zone, and again to part them."
        )
        yield Tool("join", Msg("Join two cells"), _GROUND, joining, partial(self._edge, _JOINED))
        for look in looks(edition, coloured=not self._rim):
            is_gap = self._rim and look[0] == GAP
            name = Msg("open door, or a gap in the rim") if is_gap else edge_named(look)
            yield Tool(edge_word(look), name, EDGES, ON_AN_EDGE, partial(self._edge, look))

    def _paint(self, kind: str, spot: Spot) -> None:
        """A zone of several cells changes as a whole, unless a cell is taken from it."""
        zones, tapped = self.zones(), self.grid.slot(spot)
        joined = [cell for cell, zone in zones.items() if kind and zone == zones.get(tapped)]
        for cell in (tapped, *joined):
            self.grid[cell] = kind

    def _edge(self, look: Look, spot: Spot) -> None:
        kinds = [*map(self._terrain, border := spot.border)]
        if look == _JOINED and (kinds[0] != kinds[1] or not kinds[0]):
            raise BadInput(Msg("Only two cells of one kind can be one zone."))
        if not (any(kinds) if self._rim else all(kinds)):
            raise BadInput(Msg("That is the rim of the board. Tap between two zones."))
        if self.edges.pop(border, None) != look:
            self.edges[border] = look


class BoardPlan(QuestPlan):
    new = Msg("Draw a board")

    def __init__(self, ruleset: Ruleset[Any], content: Content, name: str) -> None:
        super().__init__(ruleset, content, name)
        self._grounds: dict[str, Board] = {}
        if name:
            self.sketch = Sketch.read(self.quest.board, self.edges, rim=False)
            self.take_up()
        else:
            self.sketch = Sketch([["street"] * 5] * 3, self.edges, rim=False)

    @classmethod
    def subjects(cls, content: Content, own: Sequence[str]) -> Iterator[str]:
        """Not one whose zones have names of their own, which its rules may rest on."""
        for name in own:
            if (quest := content.scenarios[name]).board and not quest.passages:
                cells = read_drawing(quest.board).map.cells
                if all(zone == cell_name(min(spots)) for zone, spots in cells.items()):
                    yield name

    def ground(self) -> Board:
        sketch = self.sketch
        if (key := repr((sketch.grid.rows, sketch.edges))) not in self._grounds:
            is_bare = not sketch.grid.trimmed()
            self._grounds[key] = (
                Board() if is_bare else read_drawing(sketch.drawing(sketch.grid.rows))
            )
        return self._grounds[key]

    def map_keys(self, *, whole: bool) -> dict[str, Any]:
        """A drawing has a letter for only some colours of door."""
        sketch, zones = self.sketch, self.sketch.zones()
        doors = [
            f"{zones[one]} {zones[other]} {colour}"
            for (one, other), (_, colour) in sketch.looks().items()
            if colour and colour not in COLOURED_DOORS.values()
        ]
        rows = sketch.grid.rows if whole else sketch.grid.trimmed()
        return {"board": sketch.drawing(rows), "doors": doors}

    def tools(self) -> Iterator[Tool]:
        yield from self.sketch.tools(self.state_type.edition)
        yield from self.piece_tools()
        yield from self.sketch.grid.tools()

    def scene(self) -> Scene:
        scene, grid = super().scene(), self.sketch.grid
        vacant = grid.vacant(slot for slot in grid.slots() if not grid[slot])
        height = max(len(grid.rows), scene.height)
        return replace(scene, width=grid.width, height=height, areas=(*vacant, *scene.areas))


class FacePlan(Plan):
    kind = "tiles"
    new = Msg("Draw a tile's face")

    def __init__(self, ruleset: Ruleset[Any], content: Content, name: str) -> None:
        super().__init__(ruleset, content, name)
        self._edition: Edition = ruleset.state_type_for(content).edition
        self._face = faces_of(content).get(name)
        if self._face:
            self.sketch = Sketch.read(self._face.drawing, {}, rim=True)
        else:
            self.sketch = Sketch([["street"] * SIDE] * SIDE, {}, rim=True)

    @classmethod
    def subjects(cls, content: Content, own: Sequence[str]) -> list[str]:
        printed = (row for name in content.legends for row in printed_tiles(content, name))
        return sorted({*content.tiles, *(code for row in printed for code in row)})

    def tools(self) -> Iterator[Tool]:
        return self.sketch.tools(self._edition)

    def scene(self) -> Scene:
        return tile_scene(self.name, 0, self.sketch.drawing(self.sketch.grid.rows))

    def records(self, name: str) -> Records:
        return {"tiles": {name: {"drawing": self.sketch.drawing(self.sketch.grid.rows)}}}

    def notes(self) -> Iterator[Text]:
        if self._face and self._face.draft:
            yield left_to_draw(self._edition)
