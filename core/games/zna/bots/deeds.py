"""What a hero could do with their turn besides walking, and what the planner thinks each gains."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deadreckon.core.games.zna.board.grid import BODY, POLICE_CAR, SPECIAL_ZONES
from deadreckon.core.games.zna.bots.arms import (
    CUBE,
    NEEDED,
    SPECIAL,
    TOKEN,
    arms_of,
    blows,
    is_sprayer,
    without,
)
from deadreckon.core.games.zna.bots.mission import in_range_of, lacking, sites
from deadreckon.core.games.zna.bots.outlook import Outlook, bites, price
from deadreckon.core.games.zna.content import (
    BACKPACK,
    BELT,
    BLUE,
    GREEN,
    HANDS,
    MASK,
    TOKENS,
    YELLOW,
)
from deadreckon.core.games.zna.content.items import fits, is_token, label, split
from deadreckon.core.games.zna.rules import chemistry, gear
from deadreckon.core.games.zna.rules.action import Action
from deadreckon.core.games.zna.rules.combat import Attack
from deadreckon.core.games.zna.rules.search import Search, is_searched_out
from deadreckon.core.games.zna.rules.tasks import Accomplish, tasks_of
from deadreckon.core.games.zna.rules.wounds import toughness
from deadreckon.core.games.zna.state import Hero, Mutant, Zna

_WORTH_A_LOOK = 0.4
_PASSING = 0.4
"""How much the danger of a zone counts where the turn need not end."""
_PREY = 20
_TIME_TO_SEARCH = 1.5
"""The rounds that must be to spare."""


class Deed(NamedTuple):
    """A move that `gains` so much in so many `actions`, from any of some zones."""

    move: Action
    zones: Iterable[str]
    gain: float
    actions: float = 1


class Plan(NamedTuple):
    """Go to a zone if need be and make a move, for a `rate` of so many points an action."""

    rate: float
    zone: str
    move: Action | None


def plans(outlook: Outlook) -> Iterator[Plan]:
    """The best zone for each deed that is within the turn's reach."""
    hero, ways = outlook.hero, outlook.ways
    yield from _fights(outlook)
    for find in (_tasks, _sprays, _cures, _fills, _loot, _trades, _unpacking, _searches):
        for move, zones, gain, actions in find(outlook):
            found = [
                ((gain + change(outlook, zone, spent < hero.actions)) / max(spent, 0.3), zone)
                for zone in _nearest(outlook, zones)
                if (spent := ways[zone].moves + actions) <= hero.actions
            ]
            if found:
                yield Plan(*max(found), move)


def _nearest(outlook: Outlook, zones: Iterable[str]) -> list[str]:
    """Those of some zones that take the fewest moves."""
    ways = outlook.ways
    if outlook.hero.zone in zones:
        return [outlook.hero.zone]
    found = [zone for zone in zones if zone in ways]
    fewest = min((ways[zone].moves for zone in found), default=0)
    return [zone for zone in found if ways[zone].moves == fewest]


def change(outlook: Outlook, zone: str, goes_on: bool) -> float:
    """What going to a zone gains. Its danger counts for less if the turn goes on from there."""
    here = outlook.hero.zone
    if zone == here:
        return 0
    danger = (outlook.danger(zone) - outlook.danger(here)) * (_PASSING if goes_on else 1)
    ahead = outlook.progress(zone) - outlook.progress(here)
    return ahead - danger - outlook.toll(zone)


def _bounty(outlook: Outlook, mutant: Mutant) -> float:
    """What a mutant's death is worth, apart from the attacks that it would make this round."""
    state, mission = outlook.state, outlook.mission
    profile, bite = state.profile(mutant), bites(state)[mutant.kind]
    attack = bite.damage + bite.taint + 3 * bite.masks
    worth = 2 + 0.6 * (profile.health + profile.actions * attack)
    if mutant.kind in mission.prey:
        return worth + _PREY
    if outlook.grid.tile[mutant.zone] in mission.goal.clear or not state.page:
        return worth + 3
    return worth if mutant.active else 0


def _fights(outlook: Outlook) -> Iterator[Plan]:
    """Each mutant with each style, for as many blows as are left or it takes."""
    state, hero, ways = outlook.state, outlook.hero, outlook.ways
    if not state.mutants:
        return
    arms, threats = arms_of(state), {each.mutant.name: each for each in outlook.threats}
    styles = arms.styles(state, hero, hero.equipped())
    styles = [style for style in styles if not (style.yellow and outlook.mission.foggy)]
    for mutant in state.mutants.values():
        away = outlook.grid.range(hero.zone, mutant.zone) - outlook.move * (hero.actions - 1)
        able = [style for style in styles if away <= max(1, style.reach)]
        if not able or not (mutant.active or outlook.is_ready):
            continue
        threat = threats.get(mutant.name) or outlook.threat(mutant)
        bounty = _bounty(outlook, mutant)
        health, tough = state.profile(mutant).health, toughness(state, mutant)
        elsewhere = threat.elsewhere * mutant.active
        for style in able:
            zones = _nearest(outlook, sites(outlook.grid, mutant.zone, style.reach))
            moves = ways[zones[0]].moves if zones else hero.actions
            if moves == hero.actions:
                continue
            left, count = health - mutant.wounds, hero.actions - moves
            kill, wounds, struck = blows(arms.faces, style.dice, style.bonus, tough, left, count)
            gain = bounty * (0.7 * wounds / health + 0.3 * kill) - style.cost * struck
            goes_on, best = moves + struck < hero.actions - 0.6, (-1e9, "")
            for zone in zones:
                cost = threat.cost(zone)
                was = cost if mutant.active and threat.steps[zone] < threat.nearer else elsewhere
                spared = outlook.left_over * (was - (1 - kill) * cost)
                best = max(best, (spared + change(outlook, zone, goes_on), zone))
            if wounds:
                move = Attack(hero.name, mutant.name, style.weapons)
                yield Plan((gain + best[0]) / (moves + struck), best[1], move)


def _tasks(outlook: Outlook) -> Iterator[Deed]:
    hero = outlook.hero
    for name in outlook.mission.tasks:
        task = tasks_of(outlook.state)[name]
        if not lacking(task.needs, hero):
            yield Deed(Accomplish(hero.name, name), [task.zone or hero.zone], NEEDED, task.actions)


def _worth_lowering(outlook: Outlook) -> dict[str, float]:
    """The tiles whose fog the mission wants gone, or that shields its prey."""
    state, mission = outlook.state, outlook.mission
    tiles = dict.fromkeys(mission.foggy, float(NEEDED))
    for mutant in state.mutants.values() if not tiles else ():
        tile = state.tile_at(mutant.zone)
        if mutant.active and tile.fog:
            left = state.profile(mutant).health - mutant.wounds
            tiles[tile.name] = tiles.get(tile.name, -2 * CUBE) + 0.5 * left * tile.fog
    return tiles


def _sprays(outlook: Outlook) -> Iterator[Deed]:
    state, hero = outlook.state, outlook.hero
    for item in hero.equipped():
        card, load, left = split(item)
        if (
            load == YELLOW
            and left >= state.content.standard.cubes_to_lower_fog
            and is_sprayer(state.content, item)
        ):
            for tile, gain in _worth_lowering(outlook).items():
                zones = in_range_of(state.grid, tile, state.content.resources[card].range)
                yield Deed(
                    chemistry.LowerFog(hero.name, tile, label(item, hero.equipped())), zones, gain
                )


def relief(state: Zna, patient: Hero, track: str, points: int) -> float:
    """What it is worth to restore so many points of a track."""
    left = getattr(patient, track)
    points = min(points, state.stat(patient, track) - left) if patient.health else 0
    return points * price(left + points / 2) + 6 * (points > 0 and not left)


_CURES: dict[str, type[chemistry.Heal | chemistry.Decontaminate]] = {
    YELLOW: chemistry.Heal,
    GREEN: chemistry.Decontaminate,
}


def _dose(state: Zna, hero: Hero, cubes: int) -> int:
    bonus = sum(amount for _, amount in state.bonuses(hero, "treatment"))
    return cubes * state.content.standard.points_per_cube + bonus


def _cures(outlook: Outlook) -> Iterator[Deed]:
    state, hero = outlook.state, outlook.hero
    for item in hero.equipped():
        card, load, left = split(item)
        is_kept = load == YELLOW and outlook.mission.foggy and is_sprayer(state.content, item)
        if load not in _CURES or is_kept:
            continue
        kind, reach = _CURES[load], state.content.resources[card].range
        for patient in state.heroes.values():
            gain, cubes = max(
                (relief(state, patient, kind.track, _dose(state, hero, n)) - 3 * CUBE * n, n)
                for n in range(1, left + 1)
            )
            if gain > _WORTH_A_LOOK:
                zones = sites(outlook.grid, patient.zone, reach)
                move = kind(hero.name, patient.name, label(item, hero.equipped()), cubes)
                yield Deed(move, [hero.zone] if patient is hero else (*zones, patient.zone), gain)


def _fills(outlook: Outlook) -> Iterator[Deed]:
    """A weapon is filled with what the mission needs, or when empty with what is of most use."""
    state, hero, mission = outlook.state, outlook.hero, outlook.mission
    tokens = [each for each in dict.fromkeys(hero.gear[TOKENS]) if each in state.content.chemicals]
    for item in chemistry.chemical_weapons(state, hero) if tokens else ():
        card, load, left = split(item)
        record = state.content.resources[card]
        sprays = mission.foggy and is_sprayer(state.content, item)
        for colour in tokens:
            each, held = state.content.standard.cubes_per_token, left * (load == colour)
            count = min(hero.gear[TOKENS].count(colour), max(1, (record.cubes - held) // each))
            if colour == YELLOW and mission.foggy:
                gain = NEEDED / 2 if sprays and held < min(record.cubes, mission.needs.cubes) else 0
            elif (left and (load != BLUE or colour == BLUE)) or (sprays and load == YELLOW):
                continue
            elif colour in _CURES:
                dose, track = _dose(state, hero, each * count), _CURES[colour].track
                most = max(relief(state, each, track, dose) for each in state.heroes.values())
                gain = most / 2 - CUBE * left - 1
            else:
                gain = TOKEN * count * (colour == BLUE)
            if gain > _WORTH_A_LOOK:
                yield Deed(
                    chemistry.Fill(hero.name, label(item, hero.equipped()), colour, count),
                    [hero.zone],
                    gain,
                )


def _loot(outlook: Outlook) -> Iterator[Deed]:
    state, hero = outlook.state, outlook.hero
    lying = {zone: list(items) for zone, items in state.ground.items() if zone in outlook.ways}
    for other in state.heroes.values():
        if not other.conscious and other.zone in outlook.ways:
            spared = other.items() if not other.health else [i for i in other.items() if i != MASK]
            lying.setdefault(other.zone, []).extend(spared)
    for zone, items in lying.items():
        taken, gain = _picked(outlook, items)
        if gain > _WORTH_A_LOOK:
            move = gear.PickUp(hero.name, tuple((item, "") for item in taken))
            yield Deed(move, [zone], gain, move.cost(state, hero))


def _picked(outlook: Outlook, lying: list[str]) -> tuple[list[str], float]:
    """Those of some items that are worth taking and that there is room for, and their gain.

    The backpack's last place is kept for what matters.
    """
    state, hero, needs = outlook.state, outlook.hero, outlook.mission.needs
    arms, held, taken = arms_of(state), hero.items(), list[str]()
    worth = first = arms.worth(state, hero, held, needs)
    room = state.content.standard.backpack - len(hero.gear[BACKPACK])
    for item in lying:
        more = arms.worth(state, hero, [*held, *taken, item], needs)
        fits_in = is_token(state.content, item) or room > (more < worth + NEEDED / 4)
        if more > worth + 0.2 and fits_in:
            worth, room = more, room - (not is_token(state.content, item))
            taken.append(item)
    return taken, worth - first


def _trades(outlook: Outlook) -> Iterator[Deed]:
    state, hero = outlook.state, outlook.hero
    for mate in outlook.mates:
        if outlook.grid.range(hero.zone, mate.zone) <= outlook.move * (hero.actions - 1) + 1:
            given, taken, gain = arms_of(state).trade(state, hero, mate, outlook.mission.needs)
            if gain > 2 * _WORTH_A_LOOK:
                wishes = (tuple((item, "") for item in items) for items in (given, taken))
                yield Deed(
                    gear.Trade(hero.name, mate.name, *wishes),
                    state.grid.neighbours[mate.zone],
                    gain,
                )


def _unpacking(outlook: Outlook) -> Iterator[Deed]:
    """Out of the backpack, in place of what is of least use if there is no room."""
    state, hero = outlook.state, outlook.hero
    needs = outlook.mission.needs._replace(cards=())
    ready = hero.equipped() + hero.gear[TOKENS]
    for item in hero.gear[BACKPACK]:
        before = arms_of(state).worth(state, hero, ready, needs)
        swaps = [("", place) for place in (HANDS, BELT)]
        swaps += [(old, place) for place in (HANDS, BELT) for old in hero.gear[place]]
        for old, place in swaps:
            if place in state.places_for(item) and fits(
                state.content, place, [*without(hero.gear[place], old), item]
            ):
                gain = (
                    arms_of(state).worth(state, hero, [*without(ready, old), item], needs) - before
                )
                if gain > 2 * _WORTH_A_LOOK:
                    wishes = ((item, place), *[(old, BACKPACK)] * bool(old))
                    move = gear.Equip(hero.name, wishes)
                    if move.cost(state, hero):  # If not, it would move a twin that is out already.
                        yield Deed(move, [hero.zone], gain)


def _searches(outlook: Outlook) -> Iterator[Deed]:
    """While there is time and no mutant is near, or for a card that the mission needs."""
    state, hero, mission = outlook.state, outlook.hero, outlook.mission
    is_quiet = all(t.steps.get(hero.zone, 99) > len(t.costs) for t in outlook.threats)
    if not (mission.sought or (is_quiet and mission.slack > _TIME_TO_SEARCH)):
        return
    feature = state.grid.feature
    for zone in outlook.ways:
        if feature[zone] in BODY + SPECIAL_ZONES and not is_searched_out(state, zone):
            tile = state.tile_at(zone)
            if not tile.explored:
                continue
            if feature[zone] in (BODY, POLICE_CAR):
                gain = arms_of(state).find(state, hero, mission.needs)
                gain += 6 * (
                    feature[zone] == BODY
                    and any(c in state.content.resources for c in mission.sought)
                )
            else:
                gain = SPECIAL + 6 * any(card in state.content.specials for card in mission.sought)
            risk = (1.2 + 3 * tile.fog) * price(min(hero.health, hero.resistance))
            gain = 1.5 * gain - (min(risk, gain) if mission.sought else risk)
            if gain > 0:
                yield Deed(Search(hero.name), [zone], gain)
