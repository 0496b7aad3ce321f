"""A quest's map, laid from tiles."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, sqrt
from typing import Any

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.drawing import Look
from deadreckon.core.games.zombicide.board.fittings import fitted
from deadreckon.core.games.zombicide.board.geometry import Board, Border, cell_name
from deadreckon.core.games.zombicide.board.tiles import (
    MOST_A_SIDE,
    NO_TILE,
    SIDE,
    code_of,
    codes_in,
    faces_of,
    faces_offered,
    join_tiles,
    read_rows,
)
from deadreckon.core.games.zombicide.content import Content
from deadreckon.core.games.zombicide.plans.quest import (
    DOORS,
    EDGES,
    ON_AN_EDGE,
    QuestPlan,
    edge_named,
    edge_word,
    looks,
)
from deadreckon.core.plans import Grid, Spot, Tool, off_the_board
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Scene
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Listed, Msg, Text

_TILES = Msg("Tiles")


def printed_tiles(content: Content, name: str) -> list[list[str]]:
    """The codes on a quest's page: in their rows, or all in one where their places are unknown."""
    legend = content.legends.get(name)
    return [codes_in([row]) for row in legend.tiles] if legend else []


class TilesPlan(QuestPlan):
    new = Msg("Lay a board from tiles")

    def __init__(self, ruleset: Ruleset[Any], content: Content, name: str) -> None:
        super().__init__(ruleset, content, name)
        self._faces = {code: face for code, face in faces_of(content).items() if not face.draft}
        printed = printed_tiles(content, name)
        self._printed_codes = [code for row in printed for code in row]
        self._grounds: dict[tuple[str, ...], Board] = {}
        if self.quest.tiles:
            rows = [row.split() for row in read_rows(self._faces, self.quest.tiles)]
        elif printed[1:]:
            rows = [[f"{code}@0" for code in row] for row in printed]
        else:
            width = ceil(sqrt(count := len(self._printed_codes) or 4))
            rows = [[NO_TILE] * width] * ceil(count / width)
        self.grid = Grid(rows, NO_TILE, range(1, MOST_A_SIDE + 1), SIDE)
        if self.quest.tiles:
            self.take_up()

    @classmethod
    def subjects(cls, content: Content, own: Sequence[str]) -> list[str]:
        quests = content.scenarios.items()
        return [name for name, quest in quests if quest.tiles or name in content.legends]

    def _rows(self, rows: list[list[str]]) -> tuple[str, ...]:
        """A face that is still to be drawn leaves a hole."""
        return tuple(
            " ".join(each if code_of(each) in self._faces else NO_TILE for each in row)
            for row in rows
        )

    def ground(self) -> Board:
        if (rows := self._rows(self.grid.rows)) not in self._grounds:
            self._grounds[rows] = join_tiles(self._faces, rows)
        return self._grounds[rows]

    def map_keys(self, *, whole: bool) -> dict[str, Any]:
        rows = self._rows(self.grid.rows if whole else self.grid.trimmed())
        keys: dict[str, Any] = {"tiles": list(rows), **{key: [] for key in (*DOORS, "edges")}}
        for border, (kind, colour) in self.edges.items():
            if self._fits(border, (kind, colour)):
                key = next((key for key, door in DOORS.items() if door == kind), "edges")
                words = [*map(cell_name, border), kind * (key == "edges"), colour]
                keys[key].append(" ".join(filter(None, words)))
        return keys

    def _fits(self, border: Border, look: Look) -> bool:
        """A tile that was turned since may have put both cells in one zone."""
        try:
            self._check(border, look)
        except BadInput:
            return False
        return True

    def _check(self, border: Border, look: Look) -> None:
        zones = [self.ground().map.grid.get(cell) for cell in border]
        if not all(zones):
            raise BadInput(Msg("That is the rim of the board. Tap between two zones."))
        if zones[0] == zones[1]:
            raise BadInput(Msg("Both are in the one zone {zone}.", zone=zones[0]))
        fitted(self.ground(), [border], *look)

    def tools(self) -> Iterator[Tool]:
        printed = self._printed_codes
        offered = faces_offered(self.state_type.edition, self._faces)
        known = [code for code in self.content.tiles if code in offered] or offered
        laying = Msg("Tap its place on the board, and again to turn it.")

        def tile(code: str, group: Text) -> Tool:
            return Tool(f"tile {code}", code, group, laying, partial(self._lay, code))

        turning = Msg("Tap a tile to turn it a quarter clockwise.")
        yield from (tile(code, _TILES) for code in printed)
        yield Tool("turn", Msg("Turn a tile"), _TILES, turning, self._turn)
        yield Tool("lift", Msg("Take a tile off"), _TILES, Msg("Tap the tile."), self._lift)
        yield from (tile(code, _TILES) for code in (() if printed else known))
        for look in looks(self.state_type.edition, coloured=True):
            yield Tool(
                edge_word(look), edge_named(look), EDGES, ON_AN_EDGE, partial(self._edge, look)
            )
        yield from self.piece_tools()
        yield from self.grid.tools()
        yield from (tile(c, Msg("Other tiles")) for c in known if printed and c not in printed)

    def _lay(self, code: str, spot: Spot) -> None:
        """One that lies elsewhere is moved, if the printed map has it once."""
        slot = self.grid.slot(spot)
        if code_of(self.grid[slot]) == code:
            return self._turn(spot)
        for other in self.grid.slots() if self._printed_codes.count(code) == 1 else ():
            if code_of(self.grid[other]) == code:
                self.grid[other] = NO_TILE
        self.grid[slot] = f"{code}@0"
        return None

    def _turn(self, spot: Spot) -> None:
        code, _, turn = self.grid[slot := self.grid.slot(spot)].partition("@")
        if code == NO_TILE:
            raise off_the_board()
        self.grid[slot] = f"{code}@{(int(turn) + 90) % 360}"

    def _lift(self, spot: Spot) -> None:
        self.grid[self.grid.slot(spot)] = NO_TILE

    def _edge(self, look: Look, spot: Spot) -> None:
        self._check(spot.border, look)
        if self.edges.pop(spot.border, None) != look:
            self.edges[spot.border] = look

    def _laid(self) -> list[str]:
        return [code_of(each) for row in self.grid.rows for each in row if each != NO_TILE]

    def faces(self) -> list[str]:
        codes = dict.fromkeys([*self._laid(), *(() if self.quest.tiles else self._printed_codes)])
        return [code for code in codes if code not in self._faces]

    def lacks(self) -> Iterator[Text]:
        if undrawn := [code for code in self._laid() if code not in self._faces]:
            yield Msg("Draw the faces that we lack: {codes}.", codes=Listed(undrawn))
        elif not self._laid():
            yield Msg("Lay the tiles.")
        else:
            yield from super().lacks()

    def notes(self) -> Iterator[Text]:
        if self._laid() and (left := [c for c in self._printed_codes if c not in self._laid()]):
            yield Msg("Still to lay: {codes}.", codes=Listed(left))
        yield from super().notes()

    def scene(self) -> Scene:
        scene, grid = super().scene(), self.grid
        holes = [slot for slot in grid.slots() if code_of(grid[slot]) not in self._faces]
        undrawn = (grid.outline(slot, code_of(grid[slot]).strip(NO_TILE)) for slot in holes)
        return replace(
            scene,
            width=SIDE * grid.width,
            height=max(SIDE * len(grid.rows), scene.height),
            areas=(*grid.vacant(holes), *scene.areas),
            tiles=(*scene.tiles, *undrawn),
        )
