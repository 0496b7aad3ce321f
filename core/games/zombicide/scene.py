"""A position as shapes: one square for each cell of the board."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from msgspec import msgpack

from deadreckon.core.games.zombicide.board.geometry import DIRECTIONS, Cell, Map
from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, TERRAINS
from deadreckon.core.games.zombicide.board.tiles import GAP, SIDE, Laid, laid_in, read_face
from deadreckon.core.games.zombicide.rules.actions import actions_left
from deadreckon.core.games.zombicide.rules.phrases import ALWAYS
from deadreckon.core.games.zombicide.rules.tokens import LYING
from deadreckon.core.games.zombicide.sentences.naming import EXPERIENCE
from deadreckon.core.games.zombicide.sentences.quests import (
    defeats_in_words,
    goals_in_words,
    rule_in_words,
)
from deadreckon.core.games.zombicide.state import SLOTS, State, Survivor, Token
from deadreckon.core.scene import Area, Colour, Figure, Marker, Scene, Sheet, Tile, Wall
from deadreckon.events.message import Joined, Listed, Msg, Name, Phrase, Text, names
from deadreckon.events.zombicide import Edge, Special


def scene_of(state: State, title: str) -> Scene:
    quest, rows = state.content.scenarios.get(state.scenario), state.board.rows
    status = (
        Msg("round {n}", n=state.round),
        Msg("{phase} phase", phase=Name(state.phase, "phase")),
        Msg("danger {level}", level=Name(state.danger())),
    )
    areas, walls = _ground(state.map)
    return Scene(
        title=Joined([Phrase(title), Phrase(quest.title) if quest else ""], ": "),
        status=status,
        width=len(rows[0]) if rows else 1,
        height=len(rows) or 1,
        cell=1,
        areas=areas,
        walls=walls,
        figures=tuple(_figures(state)),
        markers=tuple(_markers(state)),
        sheets=(*(_sheet(state, each) for each in state.survivors), *_beside(state)),
        tiles=_tiles(state.tiles or ()),
    )


@lru_cache(maxsize=16)
def _ground(board: Map) -> tuple[tuple[Area, ...], tuple[Wall, ...]]:
    return tuple(_areas(board)), tuple(_walls(board))


@lru_cache(maxsize=16)
def _tiles(laid: tuple[str, ...]) -> tuple[Tile, ...]:
    return tuple(Tile(e.code, e.corner[1], e.corner[0], SIDE, SIDE) for e in laid_in(laid))


def tile_scene(code: str, turn: int, drawing: str) -> Scene:
    """One face by itself, with all that is on its rim."""
    laid = Laid(code, turn)
    face = read_face(drawing).as_laid(laid)
    walls = (
        Wall(*_side(*border), "line", "gap")
        if kind == GAP and not set(border) <= face.zones.keys()
        else Wall(*_side(*border), look, kind)
        for border, kind in face.edges.items()
        if (look := EDGE_KINDS[kind].look)
    )
    areas = (
        Area(zone, column, row, 1, 1, TERRAINS[kind].ground, kind)
        for (row, column), (zone, kind) in face.zones.items()
    )
    return Scene(
        title=str(laid), width=SIDE, height=SIDE, cell=1, areas=tuple(areas), walls=tuple(walls)
    )


def _areas(board: Map) -> Iterator[Area]:
    for zone, cells in board.cells.items():
        terrain = board.terrain[zone]
        notes = tuple(
            Msg("{edge} to {zone}", edge=_coloured(board.edge(zone, other)), zone=other)
            for other in board.neighbours[zone]
            if other not in board.touching[zone] and board.between(zone, other).name != "wall"
        )
        for index, (row, column) in enumerate(cells):
            first = notes if index == 0 else ()
            yield Area(zone, column, row, 1, 1, terrain.ground, terrain.name, notes=first)


def _coloured(edge: Edge) -> Text:
    return Name(f"{edge.colour}-{edge.kind}".lstrip("-"))


def _walls(board: Map) -> Iterator[Wall]:
    for cell, zone in board.grid.items():
        for down, right in DIRECTIONS:
            ahead = (cell[0] + down, cell[1] + right)
            other = board.grid.get(ahead)
            if other is None:
                yield Wall(*_side(cell, ahead))
            elif other != zone and cell < ahead:
                edge = board.edge(zone, other)
                kind = EDGE_KINDS["wall" if (*cell, *ahead) in edge.walled else edge.kind]
                if kind.look:
                    colour = cast(Colour, edge.colour if kind.opens_to else "")
                    yield Wall(*_side(cell, ahead), kind.look, kind.name, colour)


def _side(cell: Cell, ahead: Cell) -> tuple[int, int, int, int]:
    y, x = max(cell, ahead)
    return (x, y, x, y + 1) if cell[0] == ahead[0] else (x, y, x + 1, y)


def _initials(name: str) -> str:
    first, _, second = name.partition(" ")
    return first[0] + second[0] if second else name[:2]


def _figures(state: State) -> Iterator[Figure]:
    active = state.turns[-1].survivor if state.turns else ""
    for each in state.standing():
        wounds = [Msg("{n:# wound|# wounds}", n=each.wounds)] if each.wounds else []
        yield Figure(
            each.name,
            "survivors",
            _initials(each.name),
            "survivor",
            area=each.zone,
            active=each.name == active,
            notes=(*wounds, *_statuses(each)),
        )
    for token in dict.fromkeys(state.tokens):
        if token.kind in state.allies:
            kind, count = token.kind, state.tokens.count(token)
            yield Figure(kind, "survivors", kind[0], kind, count, area=token.zone)
    for zone in state.infested():
        for kind, count in state.zombies_in(zone).items():
            yield Figure(kind, "zombies", kind[0].upper(), kind, count, enemy=True, area=zone)


def marker_of(state: State, token: Token) -> Marker:
    name = f"{token.state} {token.kind}".lstrip()
    name = token.state if token.kind == LYING and token.state else name
    look, count = state.edition.tokens[token.kind].look, state.tokens.count(token)
    return Marker(name, look, count, cast(Colour, token.colour), token.zone)


def _markers(state: State) -> Iterator[Marker]:
    for token in dict.fromkeys(state.tokens):
        if token.kind not in state.allies:
            yield marker_of(state, token)
    for zone, count in state.noise.items():
        yield Marker("noise", "noise", count, area=zone)


def _statuses(survivor: Survivor) -> list[Text]:
    return [Name(status, "status") for status in sorted(survivor.statuses)]


def _sheet(state: State, survivor: Survivor) -> Sheet:
    has_played = survivor.name in state.done and not state.turn_under_way(survivor.name)
    gauges = tuple(
        (key, str(value))
        for key, gauge in state.edition.gauges.items()
        if (value := gauge.read(state, survivor.name)) or gauge.assumed
    )
    actions = None if has_played or survivor.fate else actions_left(state, survivor)
    return _sheet_of(msgpack.encode(survivor), state.hero(survivor.name).health, actions, gauges)


@lru_cache(maxsize=64)
def _sheet_of(
    encoded: bytes, health: int, actions: int | None, gauges: tuple[tuple[str, str], ...]
) -> Sheet:
    """From one event to the next, few sheets change."""
    survivor = msgpack.decode(encoded, type=Survivor)
    left = Msg("turn taken") if actions is None else Msg("{n} left", n=actions)
    rows: dict[Text, Text] = {
        Msg("zone"): Name(survivor.fate, "fate") if survivor.fate else survivor.zone,
        Msg("wounds"): Msg("{n} of {most}", n=survivor.wounds, most=health),
        EXPERIENCE: Msg("{xp} ({level})", xp=survivor.xp, level=Name(survivor.level)),
        Msg("actions"): "" if survivor.fate else left,
        Msg("skills"): names(survivor.skills, ""),
        **{Name(slot): names(survivor.slot(slot), "") for slot in SLOTS},
        Msg("to reload"): names(survivor.empty, ""),
        Msg("status"): Listed(_statuses(survivor), ""),
        **{Name(key, "value"): value for key, value in gauges},
    }
    filled = tuple(row for row in rows.items() if row[1])
    return Sheet(survivor.name, filled, down=survivor.fate == "dead")


def _beside(state: State) -> Iterator[Sheet]:
    for pool in state.edition.pools:
        rows = tuple((Name(kind), str(count)) for kind, count in state.zombies_in(pool).items())
        yield Sheet(Name(pool), rows or ((Msg("figures"), Msg("none")),))
    if state.goals or state.defeats:
        standing = msgpack.encode([each for each in state.specials if each.when == ALWAYS])
        goals, defeats = tuple(state.goals), tuple(state.defeats)
        yield _quest(goals, state.ordered, defeats, standing, state.first_player)


@lru_cache(maxsize=16)
def _quest(
    goals: tuple[str, ...], ordered: bool, defeats: tuple[str, ...], standing: bytes, first: str
) -> Sheet:
    specials = msgpack.decode(standing, type=list[Special])
    quest: dict[Text, Text] = {
        Msg("won if"): goals_in_words(goals, ordered),
        Msg("lost if"): defeats_in_words(defeats),
        Msg("in force"): Joined(map(rule_in_words, specials), "; "),
        Msg("first player"): first,
    }
    return Sheet(Msg("Quest"), tuple(row for row in quest.items() if row[1]))
