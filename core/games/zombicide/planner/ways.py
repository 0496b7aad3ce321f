"""How far it is to a task, through doors that can be opened, and from where zombies come."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from deadreckon.core.games.zombicide.board.geometry import Map
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR, ZOMBIE
from deadreckon.core.games.zombicide.planner import weights

FAR = 99.0
Zones = tuple[str, ...]
Field = dict[str, float]
"""The actions that it takes from each zone. One with no way is left out."""
Tolls = tuple[tuple[str, float], ...]
"""What some kinds of edge are thought to cost, beyond the action."""


class Ways:
    """One board. `sticky` zones take one more action to leave, and `opened` rooms are spawned."""

    def __init__(self, board: Map, sticky: Zones, opened: Zones, doors: bool, tolls: Tolls) -> None:
        self.board, toll = board, dict(tolls)
        self.leaving = {z: 1 + board.terrain[z].sunken + (z in sticky) for z in board.zones}
        self.doors: dict[str, list[tuple[str, float]]] = {}
        self._into: dict[str, list[tuple[str, float]]] = {zone: [] for zone in board.zones}
        for zone in board.zones:
            exits = board.exits(zone, SURVIVOR)
            for other in board.neighbours[zone]:
                kind, cost = board.between(zone, other), float(self.leaving[zone])
                if other in exits:
                    self._into[other].append((zone, cost + toll.get(kind.name, 0)))
                elif doors and kind.opens_to and not board.edge(zone, other).colour:
                    is_sealed = board.terrain[other].spawns_when_opened and other not in opened
                    door = weights.DOOR + weights.ROOM * is_sealed * len(board.building(other))
                    self.doors.setdefault(zone, []).append((other, door))
                    self._into[other].append((zone, cost + door))
        self._fields: dict[Zones, Field] = {}
        self._rings: dict[str, tuple[Zones, Zones]] = {}

    def to(self, zones: Zones) -> Field:
        field = self._fields.get(zones)
        if field is None:
            field = {}
            queue = sorted((0.0, zone) for zone in zones if zone in self._into)
            while queue:
                cost, zone = heappop(queue)
                if zone not in field:
                    field[zone] = cost
                    for other, step in self._into[zone]:
                        if other not in field:
                            heappush(queue, (cost + step, other))
            if len(self._fields) > 256:
                self._fields.clear()
            self._fields[zones] = field
        return field

    def path(self, zone: str, zones: Zones) -> Iterator[str]:
        """A zone, and then those on a shortest way from it."""
        field = self.to(zones)
        yield zone
        while field.get(zone):
            doors = (other for other, _ in self.doors.get(zone, ()))
            ways = (*self.board.exits(zone, SURVIVOR), *doors)
            yield (zone := min(ways, key=lambda other: field.get(other, FAR * FAR)))

    def rings(self, zone: str) -> tuple[Zones, Zones]:
        """The zones from which a zombie comes here in one step, and in two."""
        found = self._rings.get(zone)
        if found is None:
            near = self._feeders(zone)
            beyond = dict.fromkeys(far for each in near for far in self._feeders(each))
            found = near, tuple(each for each in beyond if each != zone and each not in near)
            self._rings[zone] = found
        return found

    def _feeders(self, zone: str) -> Zones:
        board = self.board
        return tuple(each for each in board.neighbours[zone] if zone in board.exits(each, ZOMBIE))


ways_of = lru_cache(maxsize=128)(Ways)
