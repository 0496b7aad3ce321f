"""A bot that heads for the objective, and takes the best blow or remedy on the way."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from deadreckon.core.bots import Picker
from deadreckon.core.games.zna.board.grid import BLOCKED, BODY, FAR, SPECIAL_ZONES
from deadreckon.core.games.zna.content import ATTACK_DIE, MASK, TOKENS, YELLOW
from deadreckon.core.games.zna.content.items import is_token, split, weapon_of
from deadreckon.core.games.zna.rules import chemistry, gear, movement
from deadreckon.core.games.zna.rules.action import Action, Pass
from deadreckon.core.games.zna.rules.combat import Attack, damage_bonuses, is_ranged
from deadreckon.core.games.zna.rules.search import Search, Use, is_well_searched
from deadreckon.core.games.zna.rules.tasks import Accomplish
from deadreckon.core.games.zna.rules.wounds import toughness
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.questions import Question, Turn

LOW = 2
"""A track at this or less needs care."""
EARLY_ROUNDS = 3
WORTH_A_BLOW = 50
"""The least that a blow should be expected to give, in hundredths of a wound."""


def greedy(state: Zna, question: Question[Zna, Any], picker: Picker) -> Action | str:
    if isinstance(question, Turn):
        hero = state.heroes[question.actors[0]]
        return next((m for m in _wishes(state, hero) if m.is_legal(state)), Pass(hero.name))
    answers = [answer.text for answer in question.answers(state)]
    if question.kind == "upgrade":
        return answers[-1]
    if question.kind == "reroll":
        return "reroll 0" if "reroll 0" in answers else question.default
    if question.kind == "order":
        return next((text for text in answers if text.startswith("attack")), answers[0])
    return question.default if question.default in answers else picker.one(answers)


def _wishes(state: Zna, hero: Hero) -> Iterator[Action]:
    """Moves, the most wanted first."""
    yield from _free_gains(state, hero)
    yield from Accomplish.candidates(state, hero.name)
    if not hero.actions:
        return
    yield from _against_the_fog(state, hero)
    yield from _remedies(state, hero)
    blows = sorted(
        ((_worth(state, hero, m), m) for m in Attack.legal(state, hero.name)), key=itemgetter(0)
    )
    if blows and blows[-1][0] >= WORTH_A_BLOW:
        yield blows[-1][1]
    yield from _loot(state, hero)
    if not (_blows_matter(state, hero) or is_well_searched(state, hero.zone)):
        yield Search(hero.name)
    yield from _advance(state, hero)
    yield from (move for worth, move in blows[-1:] if worth > 0)


def _blows_matter(state: Zna, hero: Hero) -> bool:
    return any(state.grid.range(hero.zone, m.zone) <= 3 for m in state.mutants.values())


def _free_gains(state: Zna, hero: Hero) -> Iterator[Action]:
    for move in Use.candidates(state, hero.name):
        special, target = state.content.specials[move.card], state.heroes[move.target or move.actor]
        if (
            (special.health and target.health <= LOW + 1)
            or (special.resistance and target.resistance <= LOW)
            or (special.masks and not hero.masked)
            or special.actions
            or special.tokens
        ):
            yield move
    for equip in gear.Equip.candidates(state, hero.name):
        if equip.wishes[0][1] in state.content.resources:
            yield equip


def _foggy_goals(state: Zna) -> list[str]:
    wanted = state.page.goal.fogless if state.page else ()
    return [name for name in wanted if name in state.tiles and state.tiles[name].fog]


def _sprayers(state: Zna, hero: Hero) -> list[str]:
    """The hero's weapons that can lower fog."""
    held = chemistry.chemical_weapons(state, hero)
    return [item for item in held if state.content.resources[split(item).card].range]


def _yellow(state: Zna, hero: Hero) -> bool:
    return YELLOW in hero.gear[TOKENS] or any(
        split(i).load == YELLOW for i in _sprayers(state, hero)
    )


def _against_the_fog(state: Zna, hero: Hero) -> Iterator[Action]:
    goals = _foggy_goals(state)
    yield from (chemistry.LowerFog(hero.name, tile) for tile in goals)
    for item in _sprayers(state, hero) if goals else ():
        _, load, left = split(item)
        if load != YELLOW or left < state.content.standard.cubes_to_lower_fog:
            yield chemistry.Fill(hero.name, item, YELLOW)
    if goals and not _sprayers(state, hero):
        for other in state.conscious():
            if _sprayers(state, other):
                yield gear.Trade(hero.name, other.name, ((YELLOW, ""),))


def _remedies(state: Zna, hero: Hero) -> Iterator[Action]:
    saving = _foggy_goals(state) and _sprayers(state, hero)
    for other in state.heroes.values():
        for cubes in (2, 1):
            if other.resistance <= LOW:
                yield chemistry.Decontaminate(hero.name, other.name, "", cubes)
            if other.health <= LOW and not saving:
                yield chemistry.Heal(hero.name, other.name, "", cubes)
    for item in chemistry.chemical_weapons(state, hero):
        if not split(item).left:
            yield from (
                chemistry.Fill(hero.name, item, c) for c in reversed(state.content.chemicals)
            )


def _worth(state: Zna, hero: Hero, move: Attack) -> int:
    """About the wounds that a blow gives, in hundredths, with more for a kill or the goal."""
    mutant, wielded = state.mutants[move.mutant], move.wield(state, hero)[0]
    if _foggy_goals(state) and any(split(weapon.item).load == YELLOW for weapon in wielded):
        return 0
    faces = [face for face in state.content.dice[ATTACK_DIE].faces if isinstance(face, int)]
    dice = state.stat(hero, "dexterity" if is_ranged(wielded) else "strength")
    mean = 100 * dice * sum(faces) // len(faces)
    mean += 100 * sum(bonus.amount for bonus in damage_bonuses(state, hero, wielded))
    left, tough = state.profile(mutant).health - mutant.wounds, toughness(state, mutant)
    wounds = sum(min((mean + luck) // 100 // tough, left) for luck in (-100, 0, 100)) * 100 // 3
    wanted = state.page is not None and mutant.kind in state.page.goal.slay
    return wounds * (2 if wanted else 1) + wounds // left - sum(w.cubes for w in wielded)


def _is_useful(state: Zna, hero: Hero, item: str) -> bool:
    if item == MASK:
        return not hero.masked
    if item == YELLOW and _foggy_goals(state):
        return True
    if is_token(state.content, item):
        return bool(chemistry.chemical_weapons(state, hero))
    weapon = weapon_of(state.content, item)
    return weapon is not None and (weapon.damage > 1 or bool(weapon.cubes and weapon.range))


def _loot(state: Zna, hero: Hero) -> Iterator[Action]:
    for item in gear.loot(state, hero):
        if _is_useful(state, hero, item):
            yield gear.PickUp(hero.name, ((item, ""),))


def _beside(state: Zna, zones: Iterable[str]) -> list[str]:
    return [other for zone in zones for other in state.grid.neighbours[zone]]


def _is_quiet(state: Zna, hero: Hero) -> bool:
    """Whether there is time to gear up."""
    return state.round <= EARLY_ROUNDS and not _blows_matter(state, hero)


def _sites_near(state: Zna, hero: Hero) -> list[str]:
    """The zones within one move that have something to pick up or to search."""
    return [
        zone
        for zone in movement.within(state, hero, state.stat(hero, "move"))
        if state.tile_at(zone).explored
        and (
            any(_is_useful(state, hero, item) for item in state.ground.get(zone, ()))
            or (
                state.grid.feature[zone] in BODY + SPECIAL_ZONES
                and state.grid.site(zone) not in state.searches
            )
        )
    ]


def _is_rash(state: Zna, hero: Hero, zone: str) -> bool:
    """Whether a move would bring mutants out too soon, or wade towards some that will come."""
    tile, active = state.tile_at(zone), [m for m in state.mutants.values() if m.active]
    if not tile.explored:
        near = any(state.grid.range(hero.zone, mutant.zone) <= 4 for mutant in active)
        apart = any(state.grid.range(hero.zone, other.zone) > 3 for other in state.conscious())
        return (near or apart or hero.actions < 2) and state.round % 3 != 0
    coming = any(state.page and m.kind in state.page.goal.slay for m in active)
    return coming and movement.fog_rule(state, hero, zone)[1] > 0 and hero.masked


def _destinations(state: Zna, hero: Hero) -> list[str]:
    grid, mutants = state.grid, state.mutants.values()
    if state.page is None:
        return _beside(state, (mutant.zone for mutant in mutants))
    goal = state.page.goal
    yellow = [zone for zone, items in state.ground.items() if YELLOW in items]
    if _foggy_goals(state) and _sprayers(state, hero) and yellow and not _yellow(state, hero):
        return yellow
    open_tasks = (state.page.tasks[name] for name in goal.tasks if name not in state.accomplished)
    if sites := [task.zone for task in open_tasks if task.zone in grid.xy]:
        return sites
    tiles = [
        t for t in (goal.gather, *goal.explore, *goal.clear, *goal.fogless) if t in state.tiles
    ]
    prey = [m.zone for m in mutants if m.kind in goal.slay or grid.tile[m.zone] in goal.clear]
    if _is_quiet(state, hero) and (sites := _sites_near(state, hero)):
        return sites
    if prey and goal.gather in ("", grid.tile[hero.zone]):
        return _beside(state, prey)
    zones = [z for tile in tiles for z in grid.zones[tile] if grid.feature[z] != BLOCKED]
    return zones or _beside(state, (mutant.zone for mutant in mutants))


def _advance(state: Zna, hero: Hero) -> Iterator[Action]:
    """The moves that bring the hero nearer to where they are needed, and leave them conscious."""
    left = state.grid.flood(_destinations(state, hero), ())
    steps, here = state.stat(hero, "move"), left.get(hero.zone, FAR)
    nearer = [
        zone
        for zone in movement.within(state, hero, steps)
        if left.get(zone, FAR) < here and not _is_rash(state, hero, zone)
    ]
    for zone in sorted(nearer, key=lambda z: (left[z], movement.fog_rule(state, hero, z)[1])):
        path = movement.route(state, hero, zone, steps)
        if sum(movement.fog_rule(state, hero, each)[1] for each in path) < hero.resistance:
            yield movement.Walk(hero.name, (zone,))
