"""Zones that a quest names by what they hold, `exit-zone`, so that its rules fit any map."""

from deadreckon.core.games.zombicide.board.terrain import COLOURS, TERRAINS
from deadreckon.core.games.zombicide.board.tiles import codes_in, laid_in
from deadreckon.core.games.zombicide.rules.tokens import HIS
from deadreckon.core.games.zombicide.state import State, Token

_ZONE, _TILE = "-zone", "tile-"
_FIRST_SPAWN = "first-spawn"
_COLOURED = ("spawn", "objective")


def colour_of(token: Token) -> str:
    """A plain token is red. One that is face down, or a Necromancer's, has no colour."""
    return "" if token.state in ("hidden", HIS) else token.colour or "red"


def is_place(name: str) -> bool:
    return name.endswith(_ZONE) or name.startswith(_TILE)


def place_names(state: State) -> list[str]:
    """The zones, and all else that a phrase may name in place of one."""
    legend = state.content.legends.get(state.scenario)
    rows = state.tiles or (legend.tiles if legend and not _has_map(state) else ())
    terrains = {**state.edition.terrains, **{kind: None for _, kind in state.board.terrain}}
    kinds = [*state.edition.tokens, *terrains, _FIRST_SPAWN]
    kinds += (f"{colour}-{kind}" for kind in _COLOURED for colour in COLOURS)
    return [
        *state.map.zones,
        *state.edition.pools,
        *(kind + _ZONE for kind in kinds),
        *(_TILE + code for code in codes_in(rows)),
    ]


def _has_map(state: State) -> bool:
    quest = state.content.scenarios[state.scenario]
    return bool(quest.board or quest.tiles)


def zones_of(state: State, place: str) -> list[str]:
    """The zones that a place is just now, in board order. A zone or a pool is itself."""
    board, kind = state.map, place.removesuffix(_ZONE)
    if place in board.terrain or not is_place(place):
        return [place]
    if place.startswith(_TILE):
        tiles = (each for each in laid_in(state.tiles or ()) if _TILE + each.code == place)
        found = {board.grid.get(cell) for tile in tiles for cell in tile.cells}
    elif kind in TERRAINS:
        found = {zone for zone, terrain in board.terrain.items() if terrain.name == kind}
    elif kind == _FIRST_SPAWN:
        tokens = [each for each in state.tokens_of("spawn") if each.state != HIS]
        found = {each.zone for each in sorted(tokens, key=lambda t: colour_of(t) != "red")[:1]}
    else:
        found = {t.zone for t in state.tokens if kind in (t.kind, f"{colour_of(t)}-{t.kind}")}
    return [zone for zone in board.zones if zone in found]


def on_board(state: State, place: str) -> tuple[str, ...]:
    """As `zones_of`, less a pool, and a zone that this board lacks."""
    return tuple(zone for zone in zones_of(state, place) if zone in state.map.terrain)
