"""Where a base may go: what is wrong with a path, how far along a route, and engaging."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import heapify, heappop
from itertools import pairwise
from typing import Literal, NamedTuple

from deadreckon.core.games.project_z.board.geometry import (
    INCH,
    Point,
    Rect,
    approaches,
    ceil_sqrt,
    contact_ring,
    contains,
    cut,
    enters,
    grown,
    length,
    meets,
    passes,
    square,
)
from deadreckon.core.games.project_z.board.routes import Path, maze_of

STOP = INCH
"""How near to an enemy a move may come."""
ENGAGING_LEG = 3 * INCH
_ROUNDING = 4
"""More than truncation can add to the distance between two points cut from one path."""


class Disc(NamedTuple):
    name: str
    at: Point
    radius: int


class Shape(NamedTuple):
    """One rectangle of a piece of terrain."""

    name: str
    rect: Rect


class Fault(NamedTuple):
    kind: Literal["too far", "edge", "wall", "base", "enemy", "barred"]
    name: str = ""


@dataclass(frozen=True, slots=True)
class Mover:
    """A base about to move, and all that may get in its way."""

    at: Point
    radius: int
    speed: int
    table: Rect
    walls: tuple[Shape, ...] = ()
    obstacles: tuple[Shape, ...] = ()
    heights: tuple[Shape, ...] = ()
    enemies: tuple[Disc, ...] = ()
    friends: tuple[Disc, ...] = ()
    halves_each: bool = False
    climbs: bool = True

    def crossed(self, path: Path) -> list[str]:
        """The pieces that slow this path, each once."""
        names: dict[str, None] = {}
        for a, b in pairwise(path):
            for name, rect in self.obstacles:
                if meets(a, b, rect):
                    names[name] = None
            for name, rect in self.heights:
                if meets(a, b, rect) and not (contains(rect, a) and contains(rect, b)):
                    names[name] = None
        return list(names)

    def allowance(self, pieces: int) -> int:
        return self.speed >> (pieces if self.halves_each else min(pieces, 1))

    def faults(self, path: Path) -> Iterator[Fault]:
        """Everything that makes the path illegal."""
        crossed = self.crossed(path)
        if length(path) > self.allowance(len(crossed)):
            yield Fault("too far")
        if not self.climbs:
            yield from (Fault("barred", name) for name in crossed)
        legs = list(pairwise(path))
        for name, centre, radius in self.enemies:
            limit = STOP + radius + self.radius
            if any(passes(a, b, centre, limit) and approaches(a, b, centre) for a, b in legs):
                yield Fault("enemy", name)
        yield from self._fixed_faults(path)
        for name, centre, radius in self.friends + self.enemies:
            if square(path[-1], centre) < (radius + self.radius) ** 2:
                yield Fault("base", name)

    def _fixed_faults(self, path: Path) -> Iterator[Fault]:
        room = grown(self.table, -self.radius)
        if not all(contains(room, point) for point in path[1:]):
            yield Fault("edge")
        for name, rect in self.walls:
            if any(enters(a, b, grown(rect, self.radius)) for a, b in pairwise(path)):
                yield Fault("wall", name)

    def route(self, goal: Point) -> Path | None:
        """The shortest way to a point, by the corners of walls; None if walls shut it off."""
        walls = _widened(self.walls, self.radius)
        return maze_of(walls, grown(self.table, -self.radius)).route(self.at, goal)

    def advance(self, route: Path, most: int) -> Path | None:
        """The longest legal first part of a route; None if not one step of it is legal."""
        distance = min(most, self.speed, length(route))
        return _advance(self._near(distance), route, distance)

    def _near(self, reach: int) -> "Mover":
        """The same, with only the terrain that a path no longer than `reach` could meet."""
        west, north, east, south = grown((*self.at, *self.at), reach + self.radius + _ROUNDING)

        def near(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
            return tuple(
                each
                for each in shapes
                if (r := each.rect)[0] <= east and r[1] <= south and r[2] >= west and r[3] >= north
            )

        return replace(
            self, walls=near(self.walls), obstacles=near(self.obstacles), heights=near(self.heights)
        )

    def surely_barred(self, path: Path) -> bool:
        """Whether it is so far at fault that every longer cut of its route is at fault too."""
        legs = list(pairwise(path))
        if any(_meets_well(*leg, grown(r, self.radius)) for _, r in self.walls for leg in legs):
            return True
        (x, y), (to_x, to_y) = path[:2]
        for _, centre, radius in self.enemies:
            limit, away = STOP + radius + self.radius, square(self.at, centre)
            if away < limit * limit:
                nearer = (to_x - x) * (centre[0] - x) + (to_y - y) * (centre[1] - y)
                if nearer > _ROUNDING * ceil_sqrt(away):
                    return True
            elif any(passes(a, b, centre, limit - _ROUNDING) for a, b in legs):
                return True
        return not self.climbs and self.surely_slowed(path)

    def surely_slowed(self, path: Path) -> bool:
        """Whether it goes so far across a piece that every longer cut of its route does too."""
        for a, b in pairwise(path):
            if any(_meets_well(a, b, rect) for _, rect in self.obstacles):
                return True
            for _, rect in self.heights:
                leaves = not contains(grown(rect, _ROUNDING), b)
                if leaves if contains(rect, a) else _meets_well(a, b, rect):
                    return True
        return False

    def depth(self, end: Point) -> int:
        """How far inside forbidden ground a point lies: no stop that near to it can be legal."""
        west, north, east, south = grown(self.table, -self.radius)
        depth = max(0, west - end[0], north - end[1], end[0] - east, end[1] - south)
        for margin, discs in ((STOP, self.enemies), (0, self.friends)):
            for _, centre, radius in discs:
                limit = margin + radius + self.radius
                if square(end, centre) < limit * limit <= square(self.at, centre):
                    depth = max(depth, limit - ceil_sqrt(square(end, centre)))
        return depth

    def engaging_faults(self, end: Point, *, past_friends: bool) -> Iterator[Fault]:
        """What bars one straight leg into contact. The stop does not, nor what it can climb."""
        if not self.climbs:
            yield from (Fault("barred", name) for name in self.crossed((self.at, end)))
        for start, discs in (
            (self.at, self.enemies),
            (end if past_friends else self.at, self.friends),
        ):
            for name, centre, radius in discs:
                if passes(start, end, centre, radius + self.radius):
                    yield Fault("base", name)
        if square(self.at, end) > ENGAGING_LEG**2:
            yield Fault("too far")
        yield from self._fixed_faults((self.at, end))

    def contact_point(self, target: Disc, *, past_friends: bool) -> Point | None:
        """The nearest place in contact with the target that can be reached."""
        return _contact_point(self._near(ENGAGING_LEG), target, past_friends)


# A move is worked out to choose it, again to check it and again to make it, so these two are kept.
@lru_cache(maxsize=64)
def _advance(mover: Mover, route: Path, distance: int) -> Path | None:
    if distance > (halved := mover.allowance(1) + _ROUNDING):
        distance = max(halved, _first(route, distance, mover.surely_slowed))
    while distance > 0:
        path = cut(route, distance)
        if path[-1] == mover.at:
            return None
        if depth := mover.depth(path[-1]):
            distance -= max(1, depth - _ROUNDING)
        elif next(mover.faults(path), None) is None:
            return path
        else:
            distance = _first(route, distance, mover.surely_barred) - 1
    return None


@lru_cache(maxsize=64)
def _contact_point(mover: Mover, target: Disc, past_friends: bool) -> Point | None:
    (x, y), (from_x, from_y) = target.at, mover.at
    dx, dy = x - from_x, y - from_y
    ring = contact_ring(mover.radius + target.radius)
    ends = [((dx + i) ** 2 + (dy + j) ** 2, x + i, y + j) for i, j in ring if i * dx + j * dy <= 0]
    heapify(ends)
    while ends:
        end = heappop(ends)[1:]
        if next(mover.engaging_faults(end, past_friends=past_friends), None) is None:
            return end
    return None


def _meets_well(a: Point, b: Point, rect: Rect) -> bool:
    core = grown(rect, -_ROUNDING)
    return core[0] <= core[2] and core[1] <= core[3] and meets(a, b, core)


def _first(route: Path, most: int, holds: Callable[[Path], bool]) -> int:
    """A short distance along a route at which something holds, or else `most`."""
    if not holds(cut(route, most)):
        return most
    return bisect_left(range(most), True, key=lambda distance: holds(cut(route, distance)))


@lru_cache(maxsize=16)
def _widened(walls: tuple[Shape, ...], radius: int) -> tuple[Rect, ...]:
    return tuple(grown(rect, radius) for _, rect in walls)
