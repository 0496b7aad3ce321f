"""The shortest ways round walls, by their corners."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from deadreckon.core.games.project_z.board.geometry import (
    Point,
    Rect,
    ceil_sqrt,
    contains,
    corners,
    square,
)

_GOALS_KEPT = 64

Path = tuple[Point, ...]
_Sides = tuple[int, int, int, int]
"""The walls that a point is west, north, east and south of, with one bit for each wall."""


class Maze:
    """Walls as the centre of a base meets them, in the `room` where that centre may be.

    It keeps which corners each corner sees, from the first time that a route needs them, and which
    were found to be shut off from a goal.
    """

    def __init__(self, walls: tuple[Rect, ...], room: Rect) -> None:
        self.walls = walls
        self._all = (1 << len(walls)) - 1
        self._turns = {
            point: self._sides(point)
            for rect in walls
            for point in corners(rect)
            if contains(room, point)
        }
        self._seen: dict[Point, list[tuple[Point, int]]] = {}
        self._shut_off: dict[Point, frozenset[Point]] = {}

    def route(self, start: Point, goal: Point) -> Path | None:
        """The shortest way, and of equal ones that with the lower points; None if there is none."""
        first, last = self._sides(start), self._sides(goal)
        if not self._barring(start, first, goal, last):
            return start, goal
        if last[0] | last[1] | last[2] | last[3] != self._all:
            return None
        frontier: list[tuple[int, Path, int]] = [(0, (start,), 0)]
        best = {start: 0}
        settled = set(self._shut_off.get(goal, ()))
        while frontier:
            _, path, so_far = heappop(frontier)
            here = path[-1]
            if here == goal:
                return path
            if here in settled:
                continue
            settled.add(here)
            legs = self._legs(here)
            if not self._barring(here, self._turns.get(here, first), goal, last):
                legs = [(goal, ceil_sqrt(square(here, goal))), *legs]
            for there, span in legs:
                far = so_far + span
                if far <= best.get(there, far) and there not in settled:
                    best[there] = far
                    heappush(frontier, (far + ceil_sqrt(square(there, goal)), (*path, there), far))
        if len(self._shut_off) >= _GOALS_KEPT:
            self._shut_off.clear()
        self._shut_off[goal] = frozenset(settled & self._turns.keys())
        return None

    def _sides(self, point: Point) -> _Sides:
        x, y = point
        west = north = east = south = 0
        for index, rect in enumerate(self.walls):
            west |= (x <= rect[0]) << index
            north |= (y <= rect[1]) << index
            east |= (x >= rect[2]) << index
            south |= (y >= rect[3]) << index
        return west, north, east, south

    def _legs(self, here: Point) -> list[tuple[Point, int]]:
        """The corners in sight of a point, and how far each is."""
        if here not in self._turns:
            return list(self._in_sight(here, self._sides(here)))
        if here not in self._seen:
            self._seen[here] = list(self._in_sight(here, self._turns[here]))
        return self._seen[here]

    def _in_sight(self, here: Point, own: _Sides) -> Iterator[tuple[Point, int]]:
        suspect = 0
        for there, other in self._turns.items():
            if wall := self._barring(here, own, there, other, suspect):
                suspect = wall
            elif there != here:
                yield there, ceil_sqrt(square(here, there))

    def _barring(self, a: Point, own: _Sides, b: Point, other: _Sides, suspect: int = 0) -> int:
        """The bit of a wall that a leg `enters`, or 0. The `suspect` is tried first."""
        aside = own[0] & other[0] | own[1] & other[1] | own[2] & other[2] | own[3] & other[3]
        left = self._all ^ aside
        x, y = a
        dx, dy = b[0] - x, b[1] - y
        while left:
            bit = left & suspect or left & -left
            west, north, east, south = self.walls[bit.bit_length() - 1]
            if dx * dy > 0:
                north, south = south, north
            # The two corners that lie farthest from the line are on either side of it.
            one, two = dx * (north - y) - dy * (west - x), dx * (south - y) - dy * (east - x)
            if one * two < 0 or a == b:
                return bit
            left ^= bit
        return 0


@lru_cache(maxsize=16)
def maze_of(walls: tuple[Rect, ...], room: Rect) -> Maze:
    """One maze serves every base of a size, for as long as the walls stay."""
    return Maze(walls, room)
