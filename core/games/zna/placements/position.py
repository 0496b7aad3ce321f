"""A state of ZNA as values, and as the placements that would give it."""

from collections.abc import Iterator

from deadreckon.core.games.zna.board.grid import BLOCKED
from deadreckon.core.games.zna.board.layout import GAP, UNKNOWN, as_laid
from deadreckon.core.games.zna.content import FOG, GROUND, MASK, PLACES
from deadreckon.core.games.zna.content.items import carried, fully_loaded
from deadreckon.core.games.zna.rules.wounds import toughness
from deadreckon.core.games.zna.state import MUTANTS, Hero, Mutant, Tile, Zna
from deadreckon.core.ruleset import Values
from deadreckon.core.values import Value

ZONE_VALUES = (GROUND, "searches")


def values(state: Zna) -> Values:
    found: Values = {name: _hero_values(hero) for name, hero in state.heroes.items()}
    for name, mutant in state.mutants.items():
        found[name] = {
            "zone": mutant.zone,
            "wounds": mutant.wounds,
            "toughness": toughness(state, mutant),
            "active": mutant.active,
            "attacker": mutant.attacker,
            "controller": mutant.controller,
        }
    for name, tile in state.tiles.items():
        found[name] = {"fog": FOG[tile.fog], "explored": tile.explored, "face": tile.face}
    found |= {zone: {} for zone in state.grid.xy}
    for zone, items in state.ground.items():
        found[zone][GROUND] = tuple(items)
    for site, searches in state.searches.items():
        found[site]["searches"] = searches
    found["game"] = {
        "phase": state.phase,
        "turn": state.turn,
        "mutants": tuple(state.mutants),
        "slain": tuple(state.slain),
        "drone": state.drone,
        "accomplished": tuple(state.accomplished),
    }
    return found


def _hero_values(hero: Hero) -> dict[str, Value]:
    return {
        "zone": hero.zone,
        "condition": hero.condition,
        "health": hero.health,
        "resistance": hero.resistance,
        "actions": hero.actions,
        "mask": hero.masked,
        **{place: tuple(items) for place, items in hero.gear.items()},
        "objectives": tuple(held.card for held in hero.objectives),
        "progress": tuple(str(held.progress) for held in hero.objectives),
        "shown": tuple(held.card for held in hero.objectives if held.shown),
        "credits": hero.credits,
        "upgrade": hero.upgrade,
    }


def placements(state: Zna) -> Iterator[str]:
    if state.tiles:
        yield f"board {_layout(state)}"
    for tile in state.tiles.values():
        if tile.face or tile.explored == tile.unknown:
            known = "scanned" if tile.face and not tile.entered else "explored"
            face = f" is {tile.face}" if tile.face else ""
            yield f"tile {tile.name}{face} {known if tile.explored else 'unexplored'}"
    if state.drone:
        yield f"place drone {state.drone}"
    for hero in state.heroes.values():
        yield from _hero_lines(hero)
    if state.phase == MUTANTS:
        yield f"phase {MUTANTS}"
    yield from map(_mutant_line, state.mutants.values())
    yield " ".join(
        (f"appeared {state.appeared}", *(["slain"] if state.slain else []), *state.slain)
    )
    yield from (f"ground {zone} {' '.join(items)}" for zone, items in state.ground.items())
    yield from (f"searched {site} {searches}" for site, searches in state.searches.items())
    if state.accomplished:
        yield f"accomplished {', '.join(state.accomplished)}"
    if state.verdict:
        yield f"goal {state.verdict}"
    if state.turn:
        yield f"turn {state.turn}"


def _layout(state: Zna) -> str:
    def cell(tile: Tile | None) -> str:
        if tile is None:
            return GAP
        name = UNKNOWN if tile.unknown else as_laid(state.content, tile.name, tile.map)
        return f"{name}:{tile.fog}"

    at = {(tile.column, tile.row): tile for tile in state.tiles.values()}
    columns, rows = (max(axis) + 1 for axis in zip(*at, strict=True))
    return " / ".join(" ".join(cell(at.get((x, y))) for x in range(columns)) for y in range(rows))


def _hero_lines(hero: Hero) -> Iterator[str]:
    details = [f"upgrade {hero.upgrade}"] if hero.upgrade else []
    details += [f"health {hero.health} resistance {hero.resistance}"]
    details += [f"{'done ' if hero.done else ''}actions {hero.actions}"]
    details += [f"credits {hero.credits}"] if hero.credits else []
    details += [f"used {ability}" for ability in hero.used]
    yield f"place {hero.name} {hero.zone} {' '.join(details)}"
    yield f"gear {hero.name} {' '.join(' '.join((p, *hero.gear[p])) for p in PLACES)}"
    if hero.objectives:
        held = (f"{o.card} {o.progress}{' shown' if o.shown else ''}" for o in hero.objectives)
        yield f"objectives {hero.name} {', '.join(held)}"


def _mutant_line(mutant: Mutant) -> str:
    details = [] if mutant.active else ["inactive"]
    for detail in ("wounds", "attacker", "controller"):
        details += [f"{detail} {getattr(mutant, detail)}"] if getattr(mutant, detail) else []
    return " ".join((f"place {mutant.name} {mutant.zone}", *details))


def variations(state: Zna) -> dict[str, list[str]]:
    """Placements that would each make a position more unusual."""
    content, heroes, mutants = state.content, state.heroes, state.mutants
    zones = [zone for zone, feature in state.grid.feature.items() if feature != BLOCKED]
    items = [*carried(content), *fully_loaded(content)]
    details = ["health 1", "resistance 1", "comatose", "dead", "unmasked", "credits 7", "actions 9"]
    details += [f"upgrade {name}" for name in content.upgrades]
    traits = [
        "wounds 1",
        "inactive",
        *(f"{d} {h}" for d in ("attacker", "controller") for h in heroes),
    ]
    return {
        "heroes": [f"place {hero} {zone}" for hero in heroes for zone in zones],
        "details": [f"set {hero} {detail}" for hero in heroes for detail in details],
        "belts": [f"gear {hero} belt {item}" for hero in heroes for item in items],
        "tokens": [
            f"gear {hero} tokens {MASK} {c} {c}" for hero in heroes for c in content.chemicals
        ],
        "ground": [f"place {item} {hero.zone}" for hero in heroes.values() for item in items],
        "objectives": [f"objectives {h} {o} {o}" for h in heroes for o in content.objectives],
        "mutants": [f"place {kind} {zone}" for kind in content.mutants for zone in zones],
        "traits": [f"set {mutant} {trait}" for mutant in mutants for trait in traits],
        "fog": [f"fog {tile} {level}" for tile in state.tiles for level in FOG],
    }
