"""The questions that are no moves, each answered with its reasoning."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from deadreckon.core.errors import Reason
from deadreckon.core.games.zna.board import naming
from deadreckon.core.games.zna.board.grid import BLOCKED, FAR
from deadreckon.core.games.zna.catalogue.board import (
    BOARD_ADJACENT,
    BOARD_RANGE,
    FOG_TOUGHNESS,
    SPAWN_ENTER,
    SPAWN_ICONS,
    UNKNOWN_DRAW,
)
from deadreckon.core.games.zna.catalogue.exploring import MOVE_CORNER, MOVE_FIGURES, MOVE_STEPS
from deadreckon.core.games.zna.catalogue.fighting import (
    CHEM_CONTROL,
    COMBAT_WOUNDS,
    MUTANT_CHOICE,
    MUTANT_MOVE,
    MUTANT_PATH,
    MUTANT_PROFILE,
    MUTANT_TARGET,
    MUTANT_TURN,
    MUTANT_WAKE,
)
from deadreckon.core.games.zna.catalogue.missions import END_WHEN, SCENARIO_GOAL
from deadreckon.core.games.zna.catalogue.supplies import HOUSE_MUTANTS
from deadreckon.core.games.zna.content import if_house
from deadreckon.core.games.zna.rules import movement, mutants
from deadreckon.core.games.zna.rules.action import is_down
from deadreckon.core.games.zna.rules.ending import unmet
from deadreckon.core.games.zna.rules.tiles import icons_counted, live_icons
from deadreckon.core.games.zna.rules.wounds import fog_toughness, toughness
from deadreckon.core.games.zna.sentences.wording import PRIORITIES, fog_name
from deadreckon.core.games.zna.state import Hero, Mutant, Zna
from deadreckon.core.sentences import logged_list
from deadreckon.core.verbs import Facts, Finding
from deadreckon.core.words import Words
from deadreckon.events.message import Count, Listed, Msg, Name, names

FACTS = Facts[Zna]()


def _zones(zones: tuple[str, ...], reason: Reason) -> Finding:
    answer = f"{len(zones)} zone{'s' * (len(zones) != 1)}"
    return Finding(answer, (reason,), areas=zones, told=Count(len(zones), "zone"))


def _naming(ids: list[str], last: str, reasons: Iterable[Reason]) -> Finding:
    """Its answer is what a script expects: `medic or guard`."""
    return Finding(logged_list(ids, last), tuple(reasons), told=names(ids, last))


@FACTS.on("sight FIGURE|ZONE [FIGURE|ZONE]", "sees", "vue")
def _sight(state: Zna, words: Words) -> Finding:
    """Whether one sees the other, and what cuts the line; alone, all that it sees."""
    grid, one = state.grid, naming.read_spot(state, words)
    if words.done:
        seen = tuple(zone for zone in grid.xy if not grid.obstacles(one, zone))
        reason = Reason(BOARD_RANGE, Msg("only blocked zones and gaps cut a line"))
        return _zones(seen, reason)
    other = naming.read_spot(state, words)
    obstacles = grid.obstacles(one, other)
    text = Msg(
        "the line from {start} to {end}, {n:# zone|# zones} long, is cut by {zones}"
        if obstacles
        else "the line from {start} to {end}, {n:# zone|# zones} long, enters no blocked zone",
        start=one,
        end=other,
        n=grid.range(one, other),
        zones=Listed(obstacles),
    )
    areas = (one, *(zone for zone in obstacles if zone in grid.xy), other)
    return Finding("no" if obstacles else "yes", (Reason(BOARD_RANGE, text),), areas=areas)


@FACTS.on("range FIGURE|ZONE FIGURE|ZONE", "portée")
def _range(state: Zna, words: Words) -> Finding:
    """How many zones apart two are, for a weapon."""
    one, other = naming.read_spot(state, words), naming.read_spot(state, words)
    away = state.grid.range(one, other)
    text = Msg(
        "{end} is {n:# zone|# zones} from {start}, a diagonal counting one",
        end=other,
        n=away,
        start=one,
    )
    return Finding(str(away), (Reason(BOARD_RANGE, text),), areas=(one, other))


@FACTS.on("adjacent FIGURE|ZONE FIGURE|ZONE")
def _adjacent(state: Zna, words: Words) -> Finding:
    """Whether one step joins two zones."""
    grid, one, other = state.grid, naming.read_spot(state, words), naming.read_spot(state, words)
    joined = grid.adjacent(one, other)
    text = Msg(
        "one step leads from {start} to {end}"
        if joined
        else "no single step leads from {start} to {end}",
        start=one,
        end=other,
    )
    reasons = [Reason(BOARD_ADJACENT, text)]
    if grid.range(one, other) == 1 and grid.cuts_corner(one, other):
        reasons.append(Reason(MOVE_CORNER, Msg("they meet only through the corners of tiles")))
    return Finding("yes" if joined else "no", tuple(reasons), areas=(one, other))


@FACTS.on("route HERO [ZONE]", "reach")
def _route(state: Zna, words: Words) -> Finding:
    """A hero's best way to a zone and what the fog takes on it; alone, where one move can go."""
    hero = state.heroes[naming.read_hero(state, words)]
    move = state.stat(hero, "move")
    if words.done:
        zones = tuple(movement.within(state, hero, move))
        reason = Reason(MOVE_STEPS, Msg("{hero}'s Move is {move}", hero=Name(hero.name), move=move))
        return _zones(zones, reason)
    goal = naming.read_zone(state, words)
    free = state.grid.feature[goal] != BLOCKED and goal not in state.occupied()
    path = movement.route(state, hero, goal, move) if free else ()
    if not path:
        return Finding(
            "none", (Reason(MOVE_FIGURES, Msg("no free way leads to {zone}", zone=goal)),)
        )
    text = Msg(
        "it takes {n:# step|# steps}, and {hero}'s Move is {move}",
        n=len(path),
        hero=Name(hero.name),
        move=move,
    )
    reasons = (Reason(MOVE_STEPS, text), *_tolls(state, hero, path))
    return Finding(" ".join(path), reasons, areas=path)


def _tolls(state: Zna, hero: Hero, path: tuple[str, ...]) -> Iterator[Reason]:
    tolls = {zone: movement.fog_rule(state, hero, zone) for zone in path}
    for rule, loss in dict.fromkeys(tolls.values()):
        zones = [zone for zone, toll in tolls.items() if toll[0] == rule]
        yield Reason(
            rule,
            Msg(
                "with a mask, {zones}: {n} Resistance lost"
                if hero.masked
                else "without a mask, {zones}: {n} Resistance lost",
                zones=Listed(zones),
                n=loss * len(zones),
            ),
        )


def _targets(state: Zna, mutant: Mutant) -> tuple[list[Hero], list[Reason]]:
    """Whom a mutant would go for now. Several are left for a roll-off."""
    if mutant.controller:
        return [], [
            Reason(
                CHEM_CONTROL,
                Msg(
                    "{hero} directs {mutant}",
                    hero=Name(mutant.controller),
                    mutant=Name(mutant.name),
                ),
            )
        ]
    if not (mutant.active or mutants.noticed_by(state, mutant)):
        text = Msg(
            "{mutant} is inactive, and no conscious hero is on its tile or next to it",
            mutant=Name(mutant.name),
        )
        return [], [Reason(MUTANT_WAKE, text)]
    reasons = []
    for hero in state.heroes.values():
        steps = mutants.steps_to(state, mutant, hero)
        text = Msg(
            "{down}, and so no target"
            if not hero.conscious
            else "{hero} is walled off, with {health} Health"
            if steps == FAR
            else "{hero} is {n:# step|# steps} away, with {health} Health",
            hero=Name(hero.name),
            down=is_down(hero),
            n=steps,
            health=hero.health,
        )
        reasons.append(Reason(MUTANT_CHOICE, text))
    first, decider = mutants.priority(state, mutant, state.conscious())
    if len(first) > 1:
        text = Msg(
            "{heroes} each roll an attack die, and the lowest is chosen",
            heroes=names(h.name for h in first),
        )
        reasons.append(Reason(MUTANT_TARGET, text))
    elif first:
        reasons.append(
            Reason(
                MUTANT_TARGET,
                Msg("{hero} is {priority}", hero=Name(first[0].name), priority=PRIORITIES[decider]),
            )
        )
    return first, reasons


@FACTS.on("target MUTANT", "cible")
def _target(state: Zna, words: Words) -> Finding:
    """Whom a mutant goes for, and why."""
    first, reasons = _targets(state, state.mutants[naming.read_mutant(state, words)])
    found = _naming([hero.name for hero in first] or ["nobody"], "or", reasons)
    return replace(found, areas=tuple(hero.zone for hero in first))


@FACTS.on("path MUTANT", "chemin")
def _path(state: Zna, words: Words) -> Finding:
    """Where a mutant's turn would leave it if it played now, and why there."""
    mutant = state.mutants[naming.read_mutant(state, words)]
    first, reasons = _targets(state, mutant)
    profile = state.profile(mutant)
    paths = [mutants.approach(state, mutant, h, profile.move * profile.actions) for h in first]
    for hero, path in zip(first, paths, strict=True):
        moves = -(-len(path) // max(profile.move, 1))
        text = Msg(
            "towards {hero} it enters {zones}, for {n:# action|# actions} of its {actions}"
            if path
            else "it has no step to take towards {hero}",
            hero=Name(hero.name),
            zones=Listed(path),
            n=moves,
            actions=profile.actions,
        )
        cites = (MUTANT_PATH, *if_house(profile, HOUSE_MUTANTS))
        reasons.append(Reason(MUTANT_MOVE, text, cites=cites))
    ends = dict.fromkeys(path[-1] if path else mutant.zone for path in paths)
    areas = tuple(dict.fromkeys(zone for path in paths for zone in path))
    return replace(_naming([*ends] or [mutant.zone], "or", reasons), areas=areas)


def _toughness_reasons(state: Zna, mutant: Mutant) -> Iterator[Reason]:
    profile = state.profile(mutant)
    text = Msg("{kind:a} has Toughness {n}", kind=Name(mutant.kind), n=profile.toughness)
    yield Reason(MUTANT_PROFILE, text, cites=if_house(profile, HOUSE_MUTANTS))
    if fog := fog_toughness(state, mutant):
        yield Reason(
            FOG_TOUGHNESS,
            Msg("{fog} adds {n}", fog=fog_name(state.tile_at(mutant.zone).fog), n=fog),
        )


@FACTS.on("toughness MUTANT", "résistance")
def _toughness(state: Zna, words: Words) -> Finding:
    """The damage that gives a mutant one wound, where it stands."""
    mutant = state.mutants[naming.read_mutant(state, words)]
    return Finding(str(toughness(state, mutant)), tuple(_toughness_reasons(state, mutant)))


@FACTS.on("wounds MUTANT [from] DAMAGE", "blessures")
def _wounds(state: Zna, words: Words) -> Finding:
    """How many wounds so much damage gives a mutant."""
    mutant = state.mutants[naming.read_mutant(state, words)]
    words.take("from")
    damage, tough = words.number("damage"), toughness(state, mutant)
    wounds, lost = divmod(damage, tough)
    text = Msg(
        "{damage} damage is {n:# time|# times} Toughness {toughness}, with {lost} left over",
        damage=damage,
        toughness=tough,
        n=wounds,
        lost=lost,
    )
    return Finding(str(wounds), (*_toughness_reasons(state, mutant), Reason(COMBAT_WOUNDS, text)))


@FACTS.on("icons TILE", "icônes")
def _icons(state: Zna, words: Words) -> Finding:
    """Which of a tile's mutant icons count, under its present fog."""
    tile = state.tiles[naming.read_tile(state, words)]
    if tile.unknown and not tile.face:
        return Finding(
            "unknown", (Reason(UNKNOWN_DRAW, Msg("{tile} lies face down", tile=Name(tile.name))),)
        )
    icons = live_icons(state, tile)
    reasons = [Reason(SPAWN_ICONS, icons_counted(tile))]
    if tile.explored:
        reasons.append(
            Reason(SPAWN_ENTER, Msg("{tile} is explored, so no more appear", tile=Name(tile.name)))
        )
    return Finding(" ".join(icons) or "none", tuple(reasons), areas=icons)


@FACTS.on("mutants-turn", "enemy-phase", "tour des mutants")
def _mutants_turn(state: Zna, words: Words) -> Finding:
    """What happens if the heroes' turn ends now."""
    acting = [n for n, m in state.mutants.items() if m.active or mutants.noticed_by(state, m)]
    acting.sort(key=lambda name: not state.mutants[name].controller)
    reason = Reason(MUTANT_TURN, Msg("the active mutants act one after the other"))
    return replace(_naming(acting or ["no mutant"], "and", [reason]), suppose=("phase hazards",))


@FACTS.on("goal", "objectif")
def _goal(state: Zna, words: Words) -> Finding:
    """Whether the scenario's objective is met, and what is missing."""
    if state.page is None:
        return Finding("none", (Reason(END_WHEN, Msg("this position has no scenario")),))
    cites = if_house(state.page, SCENARIO_GOAL)
    missing = [
        Reason(END_WHEN, t, cites=cites) for _, t in unmet(state, state.page.goal, state.round - 1)
    ]
    return Finding("not met" if missing else "met", tuple(missing))
