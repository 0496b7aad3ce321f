"""A state of ZNA as something to draw, and the pieces to build one from."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import msgpack

from deadreckon.core.games.zna.board.grid import (
    BLOCKED,
    BLUE_ICON,
    EMPTY,
    FEATURES,
    GREEN_ICON,
    Grid,
)
from deadreckon.core.games.zna.content import BLUE, FOG, GREEN, PLACES, TOKENS, YELLOW, ZnaContent
from deadreckon.core.games.zna.content.items import carried, split
from deadreckon.core.games.zna.rules.search import is_searched_out
from deadreckon.core.games.zna.rules.tasks import tasks_of
from deadreckon.core.games.zna.rules.wounds import toughness
from deadreckon.core.games.zna.sentences.wording import FOGS, fog_name, item_name
from deadreckon.core.games.zna.state import DRONE, HEROES, MUTANTS, Hero, Mutant, Tile, Zna
from deadreckon.core.scene import (
    Area,
    Colour,
    Figure,
    Ground,
    Marker,
    Palette,
    Piece,
    Scene,
    Sheet,
    Wall,
)
from deadreckon.events.message import Joined, Listed, Msg, Name, Phrase, Text

_FOG_COLOURS: tuple[Colour, ...] = ("", "orange", "red")
_COLOURS: dict[str, Colour] = {YELLOW: "yellow", GREEN: "green", BLUE: "blue"}
_ICONS: dict[str, Colour] = {GREEN_ICON: "green", BLUE_ICON: "blue"}


def scene(state: Zna) -> Scene:
    width, height, areas, walls = _ground(state.grid, msgpack.encode([*state.tiles.values()]))
    page = state.page
    limit = page.rounds if page else 0
    status = (
        Msg("Round {n} of {limit}" if limit else "Round {n}", n=state.round, limit=limit),
        Msg("the heroes' turn" if state.phase == HEROES else "the mutants' turn"),
    )
    return Scene(
        title=Phrase(page.title if page else "ZNA"),
        status=(*status, Phrase(page.brief)) if page and page.brief else status,
        width=width,
        height=height,
        cell=1,
        areas=areas,
        walls=walls,
        figures=(
            *(_hero(state, hero) for hero in state.heroes.values()),
            *map(_mutant, state.mutants.values()),
            *([Figure(DRONE, DRONE, "Dr", DRONE, area=state.drone)] if state.drone else []),
        ),
        markers=tuple(_markers(state)),
        sheets=(*(_hero_sheet(state, hero) for hero in state.heroes.values()), *_lists(state)),
    )


@lru_cache(maxsize=16)
def _ground(grid: Grid, encoded: bytes) -> tuple[int, int, tuple[Area, ...], tuple[Wall, ...]]:
    tiles = {(t.column, t.row): t for t in msgpack.decode(encoded, type=list[Tile])}
    places = grid.xy.items()
    return (
        max((x + 1 for x, _ in grid.xy.values()), default=1),
        max((y + 1 for _, y in grid.xy.values()), default=1),
        tuple(_area(grid, z, tiles[x // grid.size, y // grid.size]) for z, (x, y) in places),
        tuple(dict.fromkeys(wall for tile in tiles.values() for wall in _edges(tile, grid.size))),
    )


def _area(grid: Grid, zone: str, tile: Tile) -> Area:
    feature = grid.feature[zone]
    ground: Ground = "fog" if tile.fog else "open"
    if feature == BLOCKED:
        ground = "solid"
    elif tile.unknown and not tile.face:
        ground = "unknown"
    kind = {"solid": "blocked", "unknown": "face down", "fog": FOGS[tile.fog]}.get(ground, "")
    return Area(zone, *grid.xy[zone], 1, 1, ground, kind, _FOG_COLOURS[tile.fog])


def _edges(tile: Tile, size: int) -> Iterator[Wall]:
    x, y = tile.column * size, tile.row * size
    for offset in (0, size):
        yield Wall(x, y + offset, x + size, y + offset, "line", "edge of a tile")
        yield Wall(x + offset, y, x + offset, y + size, "line", "edge of a tile")


def _hero(state: Zna, hero: Hero) -> Figure:
    notes: list[Text] = [] if hero.conscious else [Name(hero.condition, "value")]
    notes += [] if hero.masked or not hero.health else [Msg("no mask")]
    symbol, active = hero.name[:2].title(), hero.name == state.turn
    return Figure(
        hero.name,
        HEROES,
        symbol,
        "hero",
        area=hero.zone,
        active=active,
        notes=tuple(notes),
        down=not hero.conscious,
    )


def _mutant_notes(mutant: Mutant) -> Iterator[Text]:
    if mutant.wounds:
        yield Msg("{n:# wound|# wounds}", n=mutant.wounds)
    if not mutant.active:
        yield Msg("inactive")
    if mutant.controller:
        yield Msg("controlled by {hero}", hero=Name(mutant.controller))


def _mutant(mutant: Mutant) -> Figure:
    symbol, notes = mutant.kind[0] + mutant.kind[2:3], tuple(_mutant_notes(mutant))
    return Figure(
        mutant.name, MUTANTS, symbol, mutant.kind, enemy=True, area=mutant.zone, notes=notes
    )


def _markers(state: Zna) -> Iterator[Marker]:
    for zone, feature in state.grid.feature.items():
        if feature in _ICONS:
            if not state.tile_at(zone).explored:
                yield Marker(FEATURES[feature], "spawn", colour=_ICONS[feature], area=zone)
        elif feature not in (EMPTY, BLOCKED):
            if is_searched_out(state, zone):
                yield Marker(f"searched {FEATURES[feature]}", area=zone)
            else:
                yield Marker(FEATURES[feature], "objective", area=zone)
    for zone, items in state.ground.items():
        for item in dict.fromkeys(items):
            yield Marker(split(item).card, "item", items.count(item), _COLOURS.get(item, ""), zone)
    if state.page and state.page.den in state.grid.xy:
        yield Marker("den", "spawn", colour="red", area=state.page.den)
    for name, task in tasks_of(state).items():
        if task.zone in state.grid.xy and name not in state.accomplished:
            yield Marker(name, "objective", colour="yellow", area=task.zone)


def _hero_sheet(state: Zna, hero: Hero) -> Sheet:
    condition = "" if hero.conscious else Name(hero.condition, "value")
    rows: dict[str, Text] = {"zone": Joined([hero.zone, condition], ", ")}
    for track in ("health", "resistance", "actions"):
        rows[track] = Msg("{n} of {most}", n=getattr(hero, track), most=state.stat(hero, track))
    for place in PLACES:
        rows[place] = Listed(map(Name if place == TOKENS else item_name, hero.gear[place]), "")
    held = (Joined([Name(o.card), o.progress and f"({o.progress})"]) for o in hero.objectives)
    rows["objectives"] = Listed(held, "")
    rows["upgrade"] = hero.upgrade and Name(hero.upgrade)
    rows["credits"] = str(hero.credits or "")
    return Sheet(Name(hero.name), tuple((Name(k, "value"), v) for k, v in rows.items() if v))


def _tile_row(state: Zna, tile: Tile) -> tuple[Text, Text]:
    zones = state.grid.zones[tile.name]
    notes = (
        Msg("{first} to {last}", first=zones[0], last=zones[-1]),
        fog_name(tile.fog),
        tile.face and Name(tile.face),
        "" if tile.explored else Msg("unexplored"),
    )
    return Name(tile.name), Joined(notes, ", ")


def _mutant_row(state: Zna, mutant: Mutant) -> tuple[Text, Text]:
    tough = Msg("Toughness {n}", n=toughness(state, mutant))
    return Name(mutant.name), Joined((mutant.zone, tough, *_mutant_notes(mutant)), ", ")


def _lists(state: Zna) -> Iterator[Sheet]:
    rules = enumerate(state.page.rules if state.page else (), 1)
    sheets = (
        Sheet(Msg("tiles"), tuple(_tile_row(state, tile) for tile in state.tiles.values())),
        Sheet(Msg("mutants"), tuple(_mutant_row(state, each) for each in state.mutants.values())),
        Sheet(Msg("special rules"), tuple((str(n), Phrase(each.text)) for n, each in rules)),
    )
    return (sheet for sheet in sheets if sheet.rows)


def palette(content: ZnaContent) -> Palette:
    def pieces(group: str, named: list[str], *, unique: bool = False) -> Iterator[Piece]:
        return (Piece(name, f"place {name} {{area}}", group, unique) for name in named)

    return Palette(
        boards=tuple((name, f"board {name}") for name in content.boards),
        pieces=(
            *pieces(HEROES, [*content.heroes, DRONE], unique=True),
            *pieces(MUTANTS, list(content.mutants)),
            *(Piece(FOGS[n], f"fog {{area}} {level}", "fog") for n, level in enumerate(FOG)),
            *pieces("items", list(carried(content))),
        ),
        removal="remove {name}",
        relocation="place {name} {area}",
        party=tuple(content.heroes),
        rolled=("attack", "shoot"),
    )
