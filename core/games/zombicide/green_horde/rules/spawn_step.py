"""The spawn step, which goes clockwise round the board."""

from math import atan2, degrees

from deadreckon.core.games.zombicide.board.geometry import Map
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.green_horde.catalogue import CLOCKWISE
from deadreckon.core.games.zombicide.rules.spawning import draw_cards
from deadreckon.core.games.zombicide.rules.tokens import active_spawns
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.events import zombicide as ev


def spawn_clockwise(table: Table) -> None:
    """The `spawn_step` policy: each active token draws, zone by zone."""
    for token in table.state.tokens_of("spawn"):
        if token.state == "idle":
            table.emit(
                ev.SpawnSkipped(rule=rules.SPAWN_COLOURED, zone=token.zone, colour=token.colour)
            )
    zones = [token.zone for token in active_spawns(table.state)]
    zones = sorted(zones, key=_clockwise(table.state, zones).index)
    draw_cards(table, zones, rules.SPAWN_DRAW, in_step=True)


def _clockwise(state: State, zones: list[str]) -> list[str]:
    """The quest's spawn zones in its order, with each other zone where it lies between them.

    With no quest, the zone that got its token first stands for them.
    """
    from deadreckon.core.games.zombicide.board.layout import layout_of

    board, tokens = state.map, layout_of(state).tokens
    order = [each.zone for each in tokens if each.kind == "spawn" and each.zone in board.cells]
    if not order and zones[2:] and CLOCKWISE.applies(state):
        order = zones[:1]
    if not order:
        return zones
    first = order[0]

    def sweep(zone: str) -> float:
        return round(_bearing(board, zone) - _bearing(board, first), 6) % 360

    for zone in zones:
        if zone not in order:
            later = (index for index, other in enumerate(order) if sweep(other) > sweep(zone))
            order.insert(next(later, len(order)), zone)
    return order


def _bearing(board: Map, zone: str) -> float:
    """Where a zone lies from the middle of the board, in degrees clockwise from the top."""
    cells = board.cells[zone]
    down, right = (
        sum(cell[axis] for cell in cells) / len(cells) - board.middle[axis] for axis in (0, 1)
    )
    return degrees(atan2(right, -down))
