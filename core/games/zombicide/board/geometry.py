"""A board: zones on a grid and the edges between them, with sight and routes worked out once."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import filterfalse
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, TERRAINS, EdgeKind, Terrain
from deadreckon.events.zombicide import Edge

Cell = tuple[int, int]
Border = tuple[Cell, Cell]
DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))
_ENDS = attrgetter("a", "b")
_OPENING = EDGE_KINDS["opening"]


def cell_name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[1])}{cell[0] + 1}"


def around(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def steps_from(zones: Iterable[str], onward: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """The fewest steps from one of these zones to each that `onward` leads to."""
    steps = dict.fromkeys(zones, 0)
    reached = list(steps)
    for zone in reached:
        for other in onward(zone):
            if other not in steps:
                steps[other] = steps[zone] + 1
                reached.append(other)
    return steps


class Board(Struct, frozen=True, dict=True):
    """Cells that share a name are one zone, and "" is no zone.

    A zone not in `terrain` is a street, and a border not in `edges` is open. The edges are in
    the order of their zones' names.
    """

    rows: tuple[tuple[str, ...], ...] = ()
    terrain: tuple[tuple[str, str], ...] = ()
    edges: tuple[Edge, ...] = ()

    @cached_property
    def map(self) -> "Map":
        return _map_of(self)

    def with_edge(self, a: str, b: str, kind: str, colour: str = "") -> "Board":
        """This board with another kind of edge between two zones."""
        pair = (a, b) if a < b else (b, a)
        edges = list(self.edges)
        index = bisect_left(edges, pair, key=_ENDS)
        is_listed = index < len(edges) and _ENDS(edges[index]) == pair
        old = edges.pop(index) if is_listed else Edge(*pair, "opening")
        if kind != "opening" or old.walled:
            edges.insert(index, replace(old, kind=kind, colour=colour))
        return Board(self.rows, self.terrain, tuple(edges))

    def with_terrain(self, zone: str, kind: str) -> "Board":
        """This board with another kind of ground in one zone."""
        kinds = {**dict(self.terrain), zone: kind}
        terrain = tuple(sorted(item for item in kinds.items() if item[1] != "street"))
        return Board(self.rows, terrain, self.edges)


class Obstacle(Struct, frozen=True):
    """What stops a line of sight as it goes from one zone to the next."""

    kind: str
    near: str
    far: str


class Map:
    """The geometry of one board. Each answer is computed when first asked for, then kept."""

    def __init__(self, board: Board) -> None:
        self.grid, self.cells, self.touching = _lie(board.rows)
        self.zones = tuple(self.cells)
        kinds = dict(board.terrain)
        self.terrain: dict[str, Terrain] = {
            zone: TERRAINS[kinds.get(zone, "street")] for zone in self.zones
        }
        self._edges = {(edge.a, edge.b): edge for edge in board.edges}
        self._edges.update(self._rims())
        self.neighbours = {zone: list(others) for zone, others in self.touching.items()}
        for a, b in self._edges:
            if b not in self.neighbours[a]:
                self.neighbours[a].append(b)
                self.neighbours[b].append(a)
        self._kinds = {
            ends: EDGE_KINDS[edge.kind]
            for (a, b), edge in self._edges.items()
            for ends in ((a, b), (b, a))
        }
        self._buildings: dict[str, list[str]] = {}
        self._sight: dict[str, dict[str, int]] = {}
        self._exits: dict[tuple[str, str], tuple[str, ...]] = {}
        self._distances: dict[tuple[str, str], dict[str, int]] = {}

    @cached_property
    def parts(self) -> dict[str, str]:
        """The zone of each cell whose own name, by column and row, is that of no zone."""
        named = {cell_name(cell): zone for cell, zone in self.grid.items()}
        return {name: zone for name, zone in named.items() if name not in self.cells}

    @cached_property
    def middle(self) -> tuple[float, float]:
        """As a row and a column."""
        rows, columns = zip(*self.grid, strict=True)
        return max(rows) / 2, max(columns) / 2

    def edge(self, a: str, b: str) -> Edge:
        pair = (a, b) if a < b else (b, a)
        return self._edges.get(pair) or Edge(*pair, "opening")

    def between(self, a: str, b: str) -> EdgeKind:
        """The kind of edge between two neighbours."""
        return self._kinds.get((a, b), _OPENING)

    def stopped_by(self, mover: str, start: str, end: str) -> str:
        """The edge or terrain that keeps a mover from a neighbouring zone, or ""."""
        kind = self.between(start, end)
        mover, *crosses = mover.split("+")
        if kind.name in crosses:
            return ""
        if mover in kind.stops or (mover in kind.stops_climbing and self.climbs(start, end)):
            return kind.name
        return self.terrain[end].name if mover in self.terrain[end].keeps_out else ""

    def climbs(self, start: str, end: str) -> bool:
        return self.terrain[start].sunken and not self.terrain[end].sunken

    def exits(self, zone: str, mover: str) -> tuple[str, ...]:
        """The zones that a mover can step into from this one."""
        found = self._exits.get((zone, mover))
        if found is None:
            is_stopped = partial(self.stopped_by, mover, zone)
            found = self._exits[zone, mover] = tuple(filterfalse(is_stopped, self.neighbours[zone]))
        return found

    def distances(self, goal: str, mover: str) -> dict[str, int]:
        """The steps to `goal` from each zone that has a route. The mover "" ignores all walls."""
        found = self._distances.get((goal, mover))
        if found is None:
            found = self._distances[goal, mover] = {goal: 0}
            queue = deque([goal])
            while queue:
                zone = queue.popleft()
                for other in self.neighbours[zone] if mover else self.touching[zone]:
                    if other not in found and (not mover or zone in self.exits(other, mover)):
                        found[other] = found[zone] + 1
                        queue.append(other)
        return found

    def first_steps(self, start: str, goal: str, mover: str) -> list[str]:
        """The first zone of each shortest route; none if there is no route, or no need."""
        steps = self.distances(goal, mover)
        if start not in steps:
            return []
        return [zone for zone in self.exits(start, mover) if steps.get(zone) == steps[start] - 1]

    def sight(self, zone: str) -> dict[str, int]:
        """Every zone seen from this one, with its range."""
        found = self._sight.get(zone)
        if found is None:
            found = self._sight[zone] = {zone: 0}
            for line in self._lines(zone):
                for reach, (other, obstacle) in enumerate(line, 1):
                    if obstacle:
                        break
                    found[other] = min(reach, found.get(other, reach))
        return found

    def obstacle(self, start: str, end: str) -> Obstacle | None:
        """What first blocks a straight line between two zones; None if they are not in line."""
        for line in self._lines(start):
            first = None
            for other, obstacle in line:
                first = first or obstacle
                if other == end and first:
                    return first
        return None

    def zones_between(self, start: str, end: str) -> list[str]:
        """Those that a straight line from one zone to another passes."""
        lines = ([zone for zone, _ in line] for line in self._lines(start))
        return next((line[: line.index(end)] for line in lines if end in line), [])

    def building(self, room: str) -> list[str]:
        """The rooms linked to this one by openings, in board order."""
        if room in self._buildings:
            return self._buildings[room]
        rooms = [room]
        for zone in rooms:
            rooms += [
                other
                for other in self.touching[zone]
                if other not in rooms
                and self.terrain[other].spawns_when_opened
                and self.between(zone, other).name in ("opening", "open-door")
            ]
        return self._buildings.setdefault(room, [zone for zone in self.zones if zone in rooms])

    def _rims(self) -> Iterator[tuple[tuple[str, str], Edge]]:
        """The edges that go without saying, round a zone that is above its neighbours."""
        for zone, terrain in self.terrain.items():
            for other in self.touching[zone] if terrain.rim else ():
                edge = self.edge(zone, other)
                if edge.kind == "opening" and self.terrain[other].name in terrain.above:
                    yield (edge.a, edge.b), replace(edge, kind=terrain.rim)

    def _lines(self, zone: str) -> Iterator[Iterator[tuple[str, Obstacle | None]]]:
        return (self._line(cell, way) for cell in self.cells[zone] for way in DIRECTIONS)

    def _line(self, cell: Cell, way: Cell) -> Iterator[tuple[str, Obstacle | None]]:
        """Each new zone along a straight line, with whatever blocks sight on the way into it."""
        start = zone = self.grid[cell]
        from_below = False
        while (ahead := (cell[0] + way[0], cell[1] + way[1])) in self.grid:
            other = self.grid[ahead]
            if other != zone:
                kind = self.between(zone, other)
                if (*min(cell, ahead), *max(cell, ahead)) in self.edge(zone, other).walled:
                    kind = EDGE_KINDS["wall"]
                is_raised = self.terrain[zone].raised
                from_below = from_below or not is_raised
                if zone != start and self.terrain[zone].indoors:
                    yield other, Obstacle("depth", zone, other)
                elif from_below and is_raised and not self.terrain[other].raised:
                    yield other, Obstacle(self.terrain[zone].rim, zone, other)
                else:
                    yield other, Obstacle(kind.name, zone, other) if kind.blocks_sight else None
            cell, zone = ahead, other


@lru_cache(maxsize=16)
def _lie(
    rows: tuple[tuple[str, ...], ...],
) -> tuple[dict[Cell, str], dict[str, list[Cell]], dict[str, tuple[str, ...]]]:
    """What no door changes: each cell's zone, each zone's cells, and the zones that it touches."""
    grid = {(y, x): zone for y, line in enumerate(rows) for x, zone in enumerate(line) if zone}
    cells: dict[str, list[Cell]] = {}
    for cell, zone in grid.items():
        cells.setdefault(zone, []).append(cell)

    def touching(zone: str) -> tuple[str, ...]:
        around = (
            grid.get((row + down, column + right), zone)
            for down, right in DIRECTIONS
            for row, column in cells[zone]
        )
        return tuple(other for other in dict.fromkeys(around) if other != zone)

    return grid, cells, {zone: touching(zone) for zone in cells}


@lru_cache(maxsize=256)
def _map_of(board: Board) -> Map:
    return Map(board)
