"""What a quest adds to its bare board: doors, other edges, and vaults."""

from msgspec.structs import replace

from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.geometry import Board, Cell, cell_name
from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS
from deadreckon.core.words import Words, fold
from deadreckon.events.message import Msg, Name

VAULTS = {"violet_vault": "v1", "yellow_vault": "v2"}
"""By a quest's key, the zone of each vault."""


def with_vault(board: Board, zone: str) -> Board:
    """The vaults lie in a row of their own below the board, walled off from it."""
    rows, width = list(board.rows), len(board.rows[0])
    if not set(rows[-1]) & set(VAULTS.values()):
        rows.append(("",) * width)
    column = min(2 * list(VAULTS.values()).index(zone), width - 1)
    rows[-1] = (*rows[-1][:column], zone, *rows[-1][column + 1 :])
    board = replace(board, rows=tuple(rows)).with_terrain(zone, "vault")
    for other in board.map.touching[zone]:
        board = board.with_edge(zone, other, "wall")
    return board


def read_border(board: Board, cells: dict[str, str], words: Words) -> list[tuple[Cell, Cell]]:
    """The borders between two zones, with first the one between the two cells that are named."""
    typed, zones = [], []
    for _ in range(2):
        typed.append(fold(words.peek()))
        zones.append(words.name(board.map.zones, "zone", cells))
    if zones[0] == zones[1]:
        raise Unreadable(Msg("Both are in the one zone {zone}.", zone=zones[0]))
    borders = [
        (min(one, other), max(one, other))
        for one in board.map.cells[zones[0]]
        for other in board.map.cells[zones[1]]
        if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
    ]
    if not borders:
        raise Unreadable(Msg("{a} and {b} share no edge.", a=typed[0], b=typed[1]))
    return sorted(borders, key=lambda border: -len({*map(cell_name, border)} & {*typed}))


def fitted(board: Board, borders: list[tuple[Cell, Cell]], kind: str, colour: str) -> Board:
    """A door, or anything else that is cut in a wall, takes one border and leaves the rest wall."""
    a, b = (board.map.grid[cell] for cell in borders[0])
    before, edge = board.map.edge(a, b), EDGE_KINDS[kind]
    if colour and not edge.opens_to:
        raise Unreadable(Msg("Only a closed door has a colour."))
    if edge.over and before.kind not in edge.over:
        it, under = Name(kind, "edge"), Name(before.kind, "edge")
        raise Unreadable(Msg("{it:A} cannot stand on {edge:a}.", it=it, edge=under))
    walled = () if kind == "wall" else before.walled
    if kind != "wall" and (before.kind == "wall" or edge.opens_to or edge.closes_to):
        walled = tuple(sorted((*one, *other) for one, other in borders[1:]))
    kind = edge.over[before.kind] if edge.over else kind
    edges = [each for each in board.edges if (each.a, each.b) != (before.a, before.b)]
    if kind != "opening" or walled:
        edges.append(replace(before, kind=kind, colour=colour, walled=walled))
    return replace(board, edges=tuple(sorted(edges, key=lambda each: (each.a, each.b))))
