"""The round: the heroes' turn in the order that they choose, then the mutants'."""

from collections.abc import Callable
from functools import partial

from deadreckon.core.games.zna.catalogue.exploring import TURN_ORDER, TURN_ROUND
from deadreckon.core.games.zna.catalogue.fighting import CHEM_CONTROL, MUTANT_TURN
from deadreckon.core.games.zna.catalogue.missions import SCENARIO_DEN
from deadreckon.core.games.zna.content import SpecialRule
from deadreckon.core.games.zna.rules import chemistry, drone, gear
from deadreckon.core.games.zna.rules.action import Pass, end_turn
from deadreckon.core.games.zna.rules.combat import Attack, Shoot
from deadreckon.core.games.zna.rules.ending import settle
from deadreckon.core.games.zna.rules.movement import Walk
from deadreckon.core.games.zna.rules.mutants import (
    activate,
    hunt,
    noticed_by,
    roll_attack,
    spawn,
    wake_those_near,
)
from deadreckon.core.games.zna.rules.search import Search, Use
from deadreckon.core.games.zna.rules.tasks import Accomplish
from deadreckon.core.games.zna.rules.tiles import apply_special_rules, hazard
from deadreckon.core.games.zna.rules.wounds import wound
from deadreckon.core.games.zna.state import HEROES, MUTANTS, Hero, Mutant, Zna
from deadreckon.core.questions import Choice, Turn
from deadreckon.core.table import Table
from deadreckon.events.kernel import RoundBegan
from deadreckon.events.message import Msg, Name, names
from deadreckon.events.zna import HeroReadied, MutantFinished, MutantMoved, PhaseBegan

STOP = "stop"
MOVES = (
    Walk,
    Search,
    gear.PickUp,
    Attack,
    Shoot,
    chemistry.Fill,
    chemistry.LowerFog,
    gear.Trade,
    chemistry.Heal,
    chemistry.Decontaminate,
    chemistry.Control,
    gear.Equip,
    gear.Reload,
    drone.DroneDraw,
    drone.DroneSwap,
    drone.DroneHack,
    Accomplish,
    Use,
    gear.Drop,
    Pass,
)


def due(state: Zna) -> Callable[[Table[Zna]], None] | Turn[Zna]:
    """What comes next at a resting point."""
    if not state.heroes:
        return Turn((), MOVES, rule=TURN_ORDER, prompt=Msg("The referee places a hero"))
    if state.verdict:
        return settle
    if state.phase == HEROES:
        return _heroes_turn(state) or _end_heroes_turn
    if any(not mutant.active and noticed_by(state, mutant) for mutant in state.mutants.values()):
        return wake_those_near
    waiting = [mutant for mutant in state.mutants.values() if mutant.active and not mutant.done]
    if waiting:
        return partial(_mutant_turn, name=min(waiting, key=lambda m: not m.controller).name)
    return _end_round


def _heroes_turn(state: Zna) -> Turn[Zna] | None:
    """A hero with no action left may still do what is free, until the next one starts."""
    hero = state.heroes.get(state.turn)
    hero = hero if hero and hero.conscious else None
    if hero and hero.actions:
        prompt = Msg(
            "{hero} to act, with {n:# action|# actions} left", hero=Name(hero.name), n=hero.actions
        )
        return Turn([hero.name], MOVES, rule=TURN_ORDER, prompt=prompt)
    if waiting := [h.name for h in state.conscious() if not h.done and h is not hero]:
        prompt = Msg("{heroes} to take a turn", heroes=names(waiting, "or"))
        return Turn(
            [*waiting, hero.name] if hero else waiting, MOVES, rule=TURN_ORDER, prompt=prompt
        )
    if hero and _has_free_gain(state, hero):
        prompt = Msg(
            "{hero} has no action left, and may do what is free or pass", hero=Name(hero.name)
        )
        return Turn([hero.name], MOVES, rule=TURN_ORDER, prompt=prompt, default=Pass.verb)
    return None


def _has_free_gain(state: Zna, hero: Hero) -> bool:
    """Whether the last hero is worth waiting for, before the mutants move."""
    if any(card in state.content.specials for card in hero.equipped()):
        return True
    return bool(state.unspent(hero, "free_pickups") and gear.loot(state, hero))


def _end_heroes_turn(table: Table[Zna]) -> None:
    end_turn(table)
    for hero in table.state.conscious():
        hazard(table, hero)
    settle(table)
    table.emit(PhaseBegan(rule=TURN_ROUND, phase=MUTANTS))


def _mutant_turn(table: Table[Zna], name: str) -> None:
    mutant = table.state.mutants[name]
    if mutant.controller and not table.skipping:
        _obey(table, mutant, table.state.heroes[mutant.controller])
    else:
        hunt(table, mutant)
    if name in table.state.mutants:
        table.emit(MutantFinished(rule=MUTANT_TURN, mutant=name))
    settle(table)


def _obey(table: Table[Zna], mutant: Mutant, hero: Hero) -> None:
    """The turn of a mutant that a hero controls."""
    state, rule = table.state, CHEM_CONTROL
    for left in range(state.profile(mutant).actions, 0, -1):
        prompt = Msg(
            "What does {hero} have {mutant} do, with {n:# action|# actions} left",
            hero=Name(hero.name),
            mutant=Name(mutant.name),
            n=left,
        )
        order = table.ask(Choice("order", hero.name, prompt, partial(_orders, mutant), rule=rule))
        if order is None:
            return
        if order in state.mutants:
            victim = state.mutants[order]
            activate(table, victim, mutant.name)
            faces, causes = roll_attack(table, mutant, victim, rule)
            if order in state.mutants:
                wound(table, victim, faces.total(), hero, mutant.name, *causes)
        else:
            path = _way_to(state, mutant, order)
            table.emit(MutantMoved(rule=rule, mutant=mutant.name, path=path))


def _reach(state: Zna, mutant: Mutant) -> dict[str, int]:
    return state.grid.flood((mutant.zone,), state.occupied(), state.profile(mutant).move)


def _orders(mutant: Mutant, state: Zna) -> dict[str, str | None]:
    """Each order, with the mutant or zone that it is aimed at."""
    orders: dict[str, str | None] = {STOP: None}
    if mutant.name in state.mutants:
        beside = state.grid.neighbours[mutant.zone]
        orders |= {f"attack {n}": n for n, other in state.mutants.items() if other.zone in beside}
        orders |= {f"move {zone}": zone for zone, steps in _reach(state, mutant).items() if steps}
    return orders


def _way_to(state: Zna, mutant: Mutant, zone: str) -> tuple[str, ...]:
    steps, path = _reach(state, mutant), [zone]
    while steps[path[0]] > 1:
        path.insert(0, state.grid.first(state.grid.neighbours[path[0]], steps) or mutant.zone)
    return tuple(path)


def _falls_on(round_: int, special: SpecialRule) -> bool:
    return round_ in special.rounds or (special.every > 0 and round_ % special.every == 0)


def _end_round(table: Table[Zna]) -> None:
    state = table.state
    settle(table, round_over=True)
    if state.page and state.page.den in state.grid.xy:
        spawn(table, state.page.den, SCENARIO_DEN)
    if state.page and state.page.rules:
        apply_special_rules(table, partial(_falls_on, state.round))
        settle(table, round_over=True)
    table.emit(RoundBegan(rule=TURN_ROUND, round=state.round + 1))
    table.emit(PhaseBegan(rule=TURN_ROUND, phase=HEROES))
    for hero in state.heroes.values():
        table.emit(
            HeroReadied(rule=TURN_ROUND, hero=hero.name, actions=state.stat(hero, "actions"))
        )
