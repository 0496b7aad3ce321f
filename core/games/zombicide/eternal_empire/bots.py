"""How the `greedy` bot rates Chi, ice and the quests' own moves."""

from typing import Any

from deadreckon.core.games.zombicide import bots
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.eternal_empire.rules import chi, quests, zombies
from deadreckon.core.games.zombicide.eternal_empire.rules.ice import is_ice
from deadreckon.core.games.zombicide.eternal_empire.state import empire, progress
from deadreckon.core.games.zombicide.rules.actions import actions_left
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.movement import Walk
from deadreckon.core.games.zombicide.rules.tokens import zones_with
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.games.zombicide.white_death import bots as winter


def _rate_step(state: State, survivor: Survivor, move: Any) -> float:
    zone = move.path[-1] if isinstance(move, Walk) else move.zone
    if is_ice(state, zone):
        return -1
    if is_ice(state, survivor.zone):
        return 50
    if any({each.zone, each.beyond} == {zone, survivor.zone} for each in empire(state).face_down):
        return 4
    return bots.RATINGS["move"](state, survivor, move)


def _rate_attack(state: State, survivor: Survivor, move: Strike) -> float:
    return bots.RATINGS["attack"](state, survivor, move) - 0.3 * len(
        chi.uses_of(state, survivor, move)
    )


def _rate_meditation(state: State, survivor: Survivor, move: chi.Meditate) -> float:
    reserve = progress(state, survivor.name).chi
    return -1 if reserve > 1 else 6 if zombies.ward(state) else 2.2 - reserve


def _nearer(state: State, survivor: Survivor, zone: str, goals: list[str]) -> float:
    for goal in [] if is_ice(state, zone) else goals:
        steps = state.map.distances(goal, SURVIVOR)
        return 9 if steps.get(zone, 0) < steps.get(survivor.zone, 0) else -1
    return -1


def _rate_escort(state: State, survivor: Survivor, move: quests.Escort) -> float:
    return _nearer(state, survivor, move.zone, zones_with(state, "exit"))


def _rate_diversion(state: State, survivor: Survivor, move: quests.Divert) -> float:
    goals = [goal.split()[1:] for goal in bots.open_goals(state) if goal.startswith("diverted")]
    return _nearer(
        state, survivor, move.zone, quests.diversion_goal(state, goals[0]) if goals else []
    )


def _rate_command(state: State, survivor: Survivor, move: Any) -> float:
    if move.deed == "move" and is_ice(state, move.zone):
        return -1
    return winter.RATINGS["guards"](state, survivor, move)


RATINGS: dict[str, bots.Rating] = winter.RATINGS | {
    "move": _rate_step,
    "jump": _rate_step,
    "attack": _rate_attack,
    "meditate": _rate_meditation,
    "escort": _rate_escort,
    "divert": _rate_diversion,
    "guards": _rate_command,
    "rescue": lambda *_: 8,
    "bonus": lambda s, who, _: 1 if who.zone in s.zombies and not actions_left(s, who) else -1,
}
