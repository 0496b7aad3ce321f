"""Scenarios and tile faces, as an owner makes them by tapping."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from deadreckon.core.games.zna.board.grid import BLOCKED, EMPTY, FEATURES, zone_name
from deadreckon.core.games.zna.board.layout import (
    GAP,
    UNKNOWN,
    as_laid,
    read_layout,
    rows_of,
    tile_side,
)
from deadreckon.core.games.zna.content import FOG, FROM_THE_BAG, ZnaContent
from deadreckon.core.games.zna.content.items import carried
from deadreckon.core.games.zna.rules.setup import PARTY_SIZE
from deadreckon.core.games.zna.scene import scene
from deadreckon.core.games.zna.sentences.wording import FOGS
from deadreckon.core.games.zna.state import DRONE, HEROES, MUTANTS, Tile, Zna
from deadreckon.core.plans import (
    GOALS,
    START,
    Grid,
    Plan,
    Records,
    Spot,
    Tool,
    off_the_board,
    switched,
)
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Figure, Marker, Scene
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Listed, Msg, Name, Text

_TILES, _PIECES = Msg("Tiles"), Msg("Tokens")
_ON_A_TILE = Msg("Tap the tile.")
_TOGGLES = Msg("Tap a zone, and again to take it off.")
_FIGURES = ("start", "drone", "mutants", "sleepers")
_ONE_OF = ("drone", "den")
_AIMS = {
    "gather": Msg("gather on a tile"),
    "explore": Msg("explore a tile"),
    "clear": Msg("clear a tile of mutants"),
    "fogless": Msg("rid a tile of Fog"),
}


class Laid(NamedTuple):
    tile: str = GAP
    turn: int = 0
    fog: int = 0

    def __str__(self) -> str:
        turn = f"@{self.turn}" if self.turn else ""
        return GAP if self.tile == GAP else f"{self.tile}{turn}:{self.fog}"


class Put(NamedTuple):
    key: str
    zone: str
    what: str = ""


def _scene(content: ZnaContent, tiles: list[Tile]) -> Scene:
    state = Zna(tiles={tile.name: tile for tile in tiles})
    state.content = content
    return replace(scene(state), status=(), sheets=())


class ScenarioPlan(Plan):
    new = Msg("Lay a board from tiles")
    content: ZnaContent

    def __init__(self, ruleset: Ruleset[Any], content: ZnaContent, name: str) -> None:
        super().__init__(ruleset, content, name)
        side, page = tile_side(content), content.scenarios.get(name)
        tiles = read_layout(content, page.layout) if page else ()
        width = max((tile.column + 1 for tile in tiles), default=2)
        rows = [[Laid()] * width] * max((tile.row + 1 for tile in tiles), default=1)
        self.grid = Grid(rows, Laid(), range(1, min(8, limits.SQUARES_A_SIDE // side) + 1), side)
        for tile in tiles:
            turn = int(as_laid(content, tile.tile, tile.map).partition("@")[2] or 0)
            laid = Laid(UNKNOWN if tile.unknown else tile.tile, turn, tile.fog)
            self.grid[tile.row, tile.column] = laid
        self.pieces: list[Put] = []
        self.goal: dict[str, Any] = msgspec.to_builtins(page.goal) if page else {}
        if page:
            self.pieces += (Put("start", zone) for zone in page.start)
            self.pieces += (Put(key, zone) for key in _ONE_OF if (zone := getattr(page, key)))
            for key in ("mutants", "sleepers"):
                self.pieces += (Put(key, *each) for each in getattr(page, key).items())
            self.pieces += (
                Put("ground", z, it) for z, items in page.ground.items() for it in items
            )

    @classmethod
    def subjects(cls, content: ZnaContent, own: Sequence[str]) -> Sequence[str]:
        return own

    def tools(self) -> Iterator[Tool]:
        laying = Msg("Tap its place on the board, and again to turn it.")
        for tile in (*self.content.tiles, UNKNOWN):
            name = Msg("an Unknown tile") if tile == UNKNOWN else Name(tile)
            yield Tool(f"tile {tile}", name, _TILES, laying, partial(self._lay, tile))
        yield Tool("turn", Msg("Turn a tile"), _TILES, _ON_A_TILE, self._turn)
        yield Tool("lift", Msg("Take a tile off"), _TILES, _ON_A_TILE, partial(self._lay, GAP))
        for level, word in enumerate(FOG):
            use = partial(self._fog, level)
            yield Tool(f"fog {word}", Name(FOGS[level]), Msg("Fog"), _ON_A_TILE, use)

        def piece(key: str, what: str, name: Text, group: Text) -> Tool:
            use = partial(self._put, key, what)
            return Tool(f"{key} {what}".strip(), name, group, _TOGGLES, use)

        yield piece("start", "", Name("hero's start"), _PIECES)
        yield from (piece(key, "", Name(key), _PIECES) for key in _ONE_OF)
        for key, group in (("mutants", Msg("Mutants")), ("sleepers", Msg("Inactive mutants"))):
            for kind in (*self.content.mutants, FROM_THE_BAG):
                yield piece(key, kind, Name(_kind(kind)), group)
        yield from (piece("ground", it, Name(it), Msg("Items")) for it in carried(self.content))
        for aim, name in _AIMS.items():
            hint = Msg("Tap the tile, and again to drop that goal.")
            yield Tool(f"goal {aim}", name, GOALS, hint, partial(self._aim, aim))
        yield from self.grid.tools()

    def _tiles(self) -> list[Tile]:
        is_bare = not self.grid.trimmed()
        laid = () if is_bare else read_layout(self.content, self._layout())
        return [Tile(t.tile, t.column, t.row, t.map, t.fog, False, t.unknown) for t in laid]

    def _layout(self) -> str:
        return " / ".join(" ".join(map(str, row)) for row in self.grid.trimmed())

    def _tile_at(self, spot: Spot) -> Tile:
        slot = self.grid.slot(spot)
        if found := [tile for tile in self._tiles() if (tile.row, tile.column) == slot]:
            return found[0]
        raise off_the_board()

    def _lay(self, tile: str, spot: Spot) -> None:
        """There is one of each, so one that lies elsewhere is moved."""
        grid = self.grid
        slot, before = grid.slot(spot), [list(row) for row in grid.rows]
        if grid[slot].tile == tile and tile not in (GAP, UNKNOWN):
            return self._turn(spot)
        for other in grid.slots():
            if grid[other].tile == tile != UNKNOWN:
                grid[other] = Laid()
        grid[slot] = Laid() if tile == GAP else Laid(tile, 0, grid[slot].fog)
        try:
            self._tiles()
        except BadInput:
            grid.rows = before
            raise
        return None

    def _turn(self, spot: Spot) -> None:
        if not self._tile_at(spot).unknown:
            laid = self.grid[slot := self.grid.slot(spot)]
            self.grid[slot] = laid._replace(turn=(laid.turn + 90) % 360)

    def _fog(self, level: int, spot: Spot) -> None:
        tile = self._tile_at(spot)
        self.grid[tile.row, tile.column] = self.grid[tile.row, tile.column]._replace(fog=level)

    def _put(self, key: str, what: str, spot: Spot) -> None:
        tile, (row, column) = self._tile_at(spot), spot.cell
        put = Put(key, zone_name(column, row), what)
        if put not in self.pieces:
            if tile.map[row % self.grid.side][column % self.grid.side] == BLOCKED:
                raise BadInput(Msg("{zone} is blocked. Choose another zone.", zone=put.zone))
            self.pieces = [each for each in self.pieces if not _gives_way(each, put)]
        switched(self.pieces, put)

    def _aim(self, aim: str, spot: Spot) -> None:
        tile = self._tile_at(spot).name
        if aim == "gather":
            self.goal[aim] = "" if self.goal.get(aim) == tile else tile
        else:
            self.goal[aim] = list(self.goal.get(aim, ()))
            switched(self.goal[aim], tile)

    def _standing(self) -> list[Put]:
        """What was put on a tile that has since been taken off is left out."""
        zones = {area.id for area in _scene(self.content, self._tiles()).areas}
        return [each for each in self.pieces if each.zone in zones]

    def _aims(self) -> dict[str, list[str]]:
        laid = {tile.name for tile in self._tiles()}
        named = {aim: self.goal.get(aim) or [] for aim in _AIMS}
        lists = {aim: [each] if isinstance(each, str) else each for aim, each in named.items()}
        return {aim: [tile for tile in tiles if tile in laid] for aim, tiles in lists.items()}

    def _goal(self) -> dict[str, Any]:
        aims = self._aims()
        goal = self.goal | aims | {"gather": "".join(aims["gather"])}
        return {key: value for key, value in goal.items() if value}

    def records(self, name: str) -> Records:
        keys: dict[str, Any] = {"layout": self._layout(), "start": [], "drone": "", "den": ""}
        keys |= {"mutants": {}, "sleepers": {}, "ground": {}, "goal": self._goal()}
        for key, zone, what in self._standing():
            if key == "start":
                keys[key].append(zone)
            elif key == "ground":
                keys[key].setdefault(zone, []).append(what)
            else:
                keys[key] = zone if key in _ONE_OF else keys[key] | {zone: what}
        return {"scenarios": {name: keys}}

    def lacks(self) -> Iterator[Text]:
        if not self._tiles():
            yield Msg("Lay the tiles.")
            return
        if (n := sum(each.key == "start" for each in self._standing())) != PARTY_SIZE:
            yield Msg(
                "The heroes start on {most} zones, and {n:# is|# are} marked.", most=PARTY_SIZE, n=n
            )
        if not self._goal():
            yield Msg("Choose a goal.")

    def notes(self) -> Iterator[Text]:
        for aim, tiles in self._aims().items():
            if tiles:
                yield Msg("Goal: {aim} ({tiles}).", aim=_AIMS[aim], tiles=Listed(map(Name, tiles)))

    def scene(self) -> Scene:
        grid, drawn = self.grid, _scene(self.content, self._tiles())
        figures, markers = [], list(drawn.markers)
        for key, zone, what in self._standing():
            if key == "drone":
                figures.append(Figure(DRONE, DRONE, "Dr", DRONE, area=zone))
            elif key in _FIGURES[2:]:
                symbol, kind = what[0] + what[2:3], _kind(what)
                notes = (Msg("inactive"),) * (key == "sleepers")
                figures.append(
                    Figure(kind, MUTANTS, symbol, kind, enemy=True, area=zone, notes=notes)
                )
            elif key == "start":
                figures.append(Figure("hero's start", HEROES, START, area=zone))
            else:
                markers.append(Marker(what or key, "item" if what else "spawn", area=zone))
        return replace(
            drawn,
            width=grid.side * grid.width,
            height=grid.side * len(grid.rows),
            areas=(*grid.vacant(s for s in grid.slots() if grid[s].tile == GAP), *drawn.areas),
            tiles=tuple(grid.outline(slot, self._code(grid[slot])) for slot in grid.slots()),
            figures=tuple(figures),
            markers=tuple(markers),
        )

    @staticmethod
    def _code(laid: Laid) -> str:
        return "" if laid.tile == GAP else laid.tile.removeprefix("tile-")


def _kind(mutant: str) -> str:
    return "mutant from the bag" if mutant == FROM_THE_BAG else mutant


def _gives_way(old: Put, new: Put) -> bool:
    """A zone holds one figure, and a board has one Drone and one den."""
    are_figures = old.key in _FIGURES and new.key in _FIGURES
    return (are_figures and old.zone == new.zone) or (old.key == new.key and new.key in _ONE_OF)


class FacePlan(Plan):
    kind = "tiles"
    new = Msg("Draw a tile's face")
    content: ZnaContent

    def __init__(self, ruleset: Ruleset[Any], content: ZnaContent, name: str) -> None:
        super().__init__(ruleset, content, name)
        side = tile_side(content)
        rows = rows_of(content.tiles[name]) if name else [EMPTY * side] * side
        self.grid = Grid(rows, EMPTY, range(side, side + 1))

    @classmethod
    def subjects(cls, content: ZnaContent, own: Sequence[str]) -> list[str]:
        return list(content.tiles)

    def tools(self) -> Iterator[Tool]:
        hint = Msg("Tap each cell that is of this kind.")
        for letter, feature in sorted(FEATURES.items(), key=lambda each: each[0] == EMPTY):
            use = partial(self._paint, letter)
            yield Tool(f"zone {feature}", Name(feature), Msg("Zones"), hint, use)

    def _paint(self, letter: str, spot: Spot) -> None:
        self.grid[self.grid.slot(spot)] = letter

    def _rows(self) -> tuple[str, ...]:
        return tuple(map("".join, self.grid.rows))

    def scene(self) -> Scene:
        return _scene(self.content, [Tile(self.name, 0, 0, self._rows(), 0, False, False)])

    def records(self, name: str) -> Records:
        return {"tiles": {name: {"map": "\n".join(self._rows()) + "\n"}}}
