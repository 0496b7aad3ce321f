"""A table and its scenario, as an owner makes them by tapping."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from deadreckon.core.content import Record
from deadreckon.core.games.project_z.board.geometry import INCH
from deadreckon.core.games.project_z.content import Layout, Pack
from deadreckon.core.games.project_z.rules.scenario import board_of
from deadreckon.core.games.project_z.scene import scene
from deadreckon.core.games.project_z.state import Skirmish
from deadreckon.core.plans import SIZE, Plan, Records, Spot, Tool
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Area, Marker, Scene
from deadreckon.events.message import Msg, Name, Phrase, Text

Shape = tuple[float, ...]
"""A spot or a rectangle, in inches."""

_TERRAIN = {"wall": "walls", "obstacle": "obstacles", "height": "heights"}
_AREA, _ENTRY, _LOOT = "deployment area", "Entry Point", "loot marker"
_SIZES = ((24, 24), (36, 24), (36, 36), (48, 36), (48, 48), (72, 48))
_THINNEST, _FINGER = 0.5, 1.5
_OWN_KEYS = (*Record.__struct_fields__, "title", "board", "loot", "third_player_loot")


class TablePlan(Plan):
    """Each of its `things` is a kind, a name if it came with one, and its shape."""

    new = Msg("Lay out a table")
    content: Pack

    def __init__(self, ruleset: Ruleset[Any], content: Pack, name: str) -> None:
        super().__init__(ruleset, content, name)
        self.rules = name or next(iter(content.scenarios))
        self.size: Shape = (36, 36)
        self.things: list[tuple[str, str, Shape]] = []
        self.corner: tuple[str, Shape] | None = None
        if mission := content.scenarios.get(name):
            board = content.boards[mission.board]
            self.size = _plain(board.size)
            for kind, key in _TERRAIN.items():
                named = getattr(board, key).items()
                self.things += ((kind, own, _plain(box)) for own, boxes in named for box in boxes)
            lists = {_AREA: board.deployments, _ENTRY: board.entries, _LOOT: mission.loot}
            self.things += ((kind, "", _plain(it)) for kind, each in lists.items() for it in each)

    @classmethod
    def subjects(cls, content: Pack, own: Sequence[str]) -> list[str]:
        return [name for name in own if content.scenarios[name].board]

    def tools(self) -> Iterator[Tool]:
        terrain, markers = Msg("Terrain"), Msg("Markers")
        corners = Msg("Tap two opposite corners.")
        for kind in _TERRAIN:
            yield Tool(kind, Name(kind), terrain, corners, partial(self._corner, kind))
        yield Tool("erase", Msg("Take a piece off"), terrain, Msg("Tap the piece."), self._erase)
        yield Tool("deployment", Name(_AREA), markers, corners, partial(self._corner, _AREA))
        for word, kind in (("entry", _ENTRY), ("loot", _LOOT)):
            yield Tool(word, Name(kind), markers, Msg("Tap its spot."), partial(self._spot, kind))
        for name, mission in self.content.scenarios.items():
            use, on = partial(self._follow, name), name == self.rules
            yield Tool(f"rules {name}", Phrase(mission.title), Msg("Rules of"), "", use, on)
        for size in _SIZES:
            told = Msg("{width} by {depth} inches", width=size[0], depth=size[1])
            use, on = partial(self._resize, size), size == self.size
            yield Tool(f"size {size[0]} {size[1]}", told, SIZE, "", use, on)

    def _snapped(self, spot: Spot) -> Shape:
        """To the nearest inch that is on the table."""
        ends = zip((spot.x, spot.y), self.size, strict=True)
        return tuple(min(max(round(each), 0), most) for each, most in ends)

    def _corner(self, kind: str, spot: Spot) -> None:
        at, first, self.corner = self._snapped(spot), self.corner, None
        if not first or first[0] != kind:
            self.corner = kind, at
            return
        low = [
            min(a, b, most - _THINNEST) for a, b, most in zip(first[1], at, self.size, strict=True)
        ]
        high = [max(a, b, least + _THINNEST) for a, b, least in zip(first[1], at, low, strict=True)]
        self.things.append((kind, "", (*low, *high)))

    def _spot(self, kind: str, spot: Spot) -> None:
        self.corner = None
        self.things.append((kind, "", self._snapped(spot)))

    def _erase(self, spot: Spot) -> None:
        """The smallest thing that is under the finger."""

        def is_near(shape: Shape) -> bool:
            across, down = shape[::2], shape[1::2]
            ends = ((spot.x, across), (spot.y, down))
            return all(each[0] - _FINGER <= at <= each[-1] + _FINGER for at, each in ends)

        self.corner = None
        if near := [thing for thing in self.things if is_near(thing[2])]:
            self.things.remove(min(near, key=lambda it: sum(it[2][-2:]) - sum(it[2][:2])))

    def _follow(self, name: str, _: Spot) -> None:
        self.rules = name

    def _resize(self, size: Shape, _: Spot) -> None:
        self.size, self.corner = size, None

    def _shapes(self, kind: str) -> list[Shape]:
        return [shape for own, _, shape in self._on_table() if own == kind]

    def _on_table(self) -> list[tuple[str, str, Shape]]:
        width, depth = self.size
        return [each for each in self.things if each[2][-2] <= width and each[2][-1] <= depth]

    def _board(self) -> dict[str, Any]:
        board: dict[str, Any] = {"size": self.size, **{key: {} for key in _TERRAIN.values()}}
        taken = {name for _, name, _ in self.things}
        for kind, name, shape in self._on_table():
            if kind in _TERRAIN:
                free = (f"{kind}{n}" for n in range(1, len(taken) + 2) if f"{kind}{n}" not in taken)
                taken.add(own := name or next(free))
                board[_TERRAIN[kind]].setdefault(own, []).append(shape)
        return board | {"entries": self._shapes(_ENTRY), "deployments": self._shapes(_AREA)}

    def records(self, name: str) -> Records:
        """It takes all but its table and its loot from the scenario whose rules it follows."""
        mission = self.content.scenarios[self.rules]
        keys = {k: getattr(mission, k) for k in mission.__struct_fields__ if k not in _OWN_KEYS}
        most = min(mission.players[1], len(self._shapes(_AREA)))
        keys |= {"players": (mission.players[0], most), "forces": mission.forces[:most]}
        board = f"{name}-table"
        keys |= {"board": board, "loot": self._shapes(_LOOT)}
        return {"boards": {board: self._board()}, "scenarios": {name: keys}}

    def lacks(self) -> Iterator[Text]:
        mission = self.content.scenarios[self.rules]
        if len(self._shapes(_AREA)) < mission.players[0]:
            yield Msg("Mark a deployment area for each player: at least {n}.", n=mission.players[0])
        if not self._shapes(_ENTRY):
            yield Msg("Put down an Entry Point for the zombies.")
        if mission.loot and not self._shapes(_LOOT):
            yield Msg("Put down the loot, or take the rules of another scenario.")

    def notes(self) -> Iterator[Text]:
        if self.corner:
            yield Msg("Now tap the opposite corner.")

    def scene(self) -> Scene:
        state = Skirmish(board=board_of(msgspec.convert(self._board(), Layout)))
        state.content = self.content
        drawn = scene(state)
        areas = (
            Area(str(n), west, north, east - west, south - north, "open", _AREA)
            for n, (west, north, east, south) in enumerate(state.board.deployments, 1)
        )
        marks = [Marker(_LOOT, "objective", **_at(each)) for each in self._shapes(_LOOT)]
        marks += [Marker("first corner", "hazard", **_at(self.corner[1]))] if self.corner else []
        return replace(
            drawn, status=(), areas=(*areas, *drawn.areas), markers=(*drawn.markers, *marks)
        )


def _plain(lengths: Sequence[Any]) -> Shape:
    return tuple(int(each) if each == int(each) else float(each) for each in lengths)


def _at(spot: Shape) -> dict[str, Any]:
    return {"x": round(spot[0] * INCH), "y": round(spot[1] * INCH)}
