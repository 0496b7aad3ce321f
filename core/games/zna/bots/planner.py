"""A bot that works back from the objective, and spends each action where it gains most."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from deadreckon.core.bots import Picker
from deadreckon.core.games.zna.board.grid import FAR
from deadreckon.core.games.zna.bots.arms import NEEDED, arms_of, is_sprayer, without
from deadreckon.core.games.zna.bots.deeds import Plan, change, plans, relief
from deadreckon.core.games.zna.bots.greedy import greedy
from deadreckon.core.games.zna.bots.mission import Mission
from deadreckon.core.games.zna.bots.outlook import Outlook, Way
from deadreckon.core.games.zna.content import BACKPACK, BELT
from deadreckon.core.games.zna.content.items import is_ammunition, is_gun
from deadreckon.core.games.zna.rules import gear
from deadreckon.core.games.zna.rules.action import Action, Pass
from deadreckon.core.games.zna.rules.movement import STAY, Walk
from deadreckon.core.games.zna.rules.search import Use
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.questions import Question, Turn

_LEAST_RATE = 0.02


def planner(state: Zna, question: Question[Zna, Any], picker: Picker) -> Action | str:
    if isinstance(question, Turn):
        heroes = [state.heroes[name] for name in question.actors]
        return next(move for move in _wishes(state, heroes) if move.is_legal(state))
    hero = state.heroes.get(question.actors[0]) if question.actors else None
    if hero and question.kind == "steps":
        return _onward(state, hero, [answer.text for answer in question.answers(state)])
    if hero and question.kind == "find":
        has_gun = any(is_gun(state.content, item) for item in hero.items())
        return "ammunition" if has_gun else "weapon"
    return greedy(state, question, picker)


def _wishes(state: Zna, heroes: list[Hero]) -> Iterator[Action]:
    """Moves, the most wanted first."""
    mission = Mission(state)
    for hero in heroes:
        if hero.name == state.turn and not hero.actions:
            yield from _free_gains(state, hero, mission)
    hero = min(heroes, key=lambda each: (not each.actions, _place_in_line(mission, each)))
    if hero.actions:
        yield from _free_gains(state, hero, mission)
        outlook = Outlook(state, hero, mission)
        found = [*plans(outlook), *_walks(outlook)]
        for rate, zone, move in sorted(found, key=itemgetter(0), reverse=True):
            if rate < _LEAST_RATE:
                break
            if zone != hero.zone:
                yield Walk(hero.name, (_first_leg(outlook, zone),))
            elif move:
                yield move
    yield Pass(hero.name)


def _place_in_line(mission: Mission, hero: Hero) -> tuple[bool, int]:
    """Who can spray goes first, and then the foremost, to be in nobody's way."""
    state = mission.state
    sprays = mission.foggy and any(is_sprayer(state.content, item) for item in hero.items())
    return not sprays, mission.steps(hero).get(hero.zone, FAR)


def _walks(outlook: Outlook) -> Iterator[Plan]:
    """The best move or, where figures bar the straight way, the best of several.

    While actions are left, there is time to leave danger with the last.
    """
    hero, ways = outlook.hero, outlook.ways

    def worth(zone: str) -> float:
        return outlook.progress(zone) - outlook.danger(zone) / hero.actions - outlook.toll(zone)

    here, is_there = worth(hero.zone), outlook.steps.get(hero.zone, 0) == 0
    for moves in range(1, 1 + (1 if is_there else hero.actions)):
        zone = max((z for z, way in ways.items() if way.moves == moves), key=worth, default="")
        if zone and (rate := (worth(zone) - here) / moves) >= _LEAST_RATE:
            yield Plan(rate, zone, None)
            return


def _first_leg(outlook: Outlook, goal: str) -> str:
    """Where the first move toward a zone ends."""
    state, ways = outlook.state, outlook.ways
    if ways[goal].moves == 1:
        return goal
    left = state.grid.flood((goal,), state.occupied(), outlook.move * (ways[goal].moves - 1))
    legs = [zone for zone in left if zone in ways and ways[zone].moves == 1]
    return min(
        legs, key=lambda z: (not state.tile_at(z).explored, ways[z].toll, left[z]), default=goal
    )


def _onward(state: Zna, hero: Hero, answers: list[str]) -> str:
    """On a new tile, the steps that are left go toward the best plan."""
    outlook = Outlook(state, hero, Mission(state))
    free = outlook.reach(outlook.move)
    ways = {zone: Way(0, free[zone].toll) for zone in (hero.zone, *answers) if zone in free}
    outlook.ways = ways
    best = max(plans(outlook), key=itemgetter(0), default=None) if hero.actions else None
    if best and best.rate > 1:
        zone = best.zone
    else:
        zone = max(ways, key=lambda each: change(outlook, each, hero.actions > 0))
    return STAY if zone == hero.zone else zone


def _free_gains(state: Zna, hero: Hero, mission: Mission) -> Iterator[Action]:
    yield from _uses(state, hero, mission)
    resources, ready = state.content.resources, hero.equipped()
    if spare := [item for item in ready if is_ammunition(state.content, item)]:
        best = max(spare, key=lambda item: resources[item].damage)
        empty = [item for item in ready if item in resources and resources[item].is_gun]
        for gun in sorted(empty, key=lambda item: -resources[item].damage):
            yield gear.Equip(hero.name, ((best, gun),))
    yield from _drops(state, hero, mission)


def _uses(state: Zna, hero: Hero, mission: Mission) -> Iterator[Use]:
    """Special Resources, when they are of use and the mission does not need them."""
    for card in dict.fromkeys(each for each in hero.equipped() if each in state.content.specials):
        if hero.items().count(card) <= mission.needs.cards.count(card):
            continue
        special = state.content.specials[card]
        fights = any(state.grid.range(hero.zone, m.zone) < 3 for m in state.mutants.values())
        hurries = fights or mission.slack < 0
        if special.tokens or (special.masks and not hero.masked) or (special.actions and hurries):
            yield Use(hero.name, card)
        doses = (("health", special.health), ("resistance", special.resistance))
        for other in state.heroes.values():
            if any(relief(state, other, track, points) > points for track, points in doses):
                yield Use(hero.name, card, "" if other is hero else other.name)


def _drops(state: Zna, hero: Hero, mission: Mission) -> Iterator[gear.Drop]:
    """With a full belt, what is of no use; with a full backpack too, what is of least."""
    room = state.content.standard
    if len(hero.gear[BELT]) >= room.belt:
        arms, items = arms_of(state), hero.items()
        worth = arms.worth(state, hero, items, mission.needs)
        is_full = len(hero.gear[BACKPACK]) >= room.backpack
        losses = [
            (worth - arms.worth(state, hero, without(items, item), mission.needs), item)
            for item in hero.equipped() + hero.gear[BACKPACK]
        ]
        loss, item = min(losses, default=(NEEDED, ""))
        if loss < (NEEDED / 4 if is_full and item in hero.gear[BACKPACK] else 0.015):
            yield gear.Drop(hero.name, (item,))
