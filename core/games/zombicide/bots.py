"""The `greedy` bot: it fights what is near, arms itself, and makes for the quest's goals."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from deadreckon.core.bots import Picker
from deadreckon.core.games.zombicide.board.geometry import Map, steps_from
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR, ZOMBIE
from deadreckon.core.games.zombicide.rules.actions import actions_left
from deadreckon.core.games.zombicide.rules.doors import OpenDoor
from deadreckon.core.games.zombicide.rules.enchantments import Cast
from deadreckon.core.games.zombicide.rules.fire import Ignite, ThrowBile
from deadreckon.core.games.zombicide.rules.hits import in_line_of_fire, target_groups
from deadreckon.core.games.zombicide.rules.inventory import Equip
from deadreckon.core.games.zombicide.rules.movement import Walk
from deadreckon.core.games.zombicide.rules.phrases import holds
from deadreckon.core.games.zombicide.rules.plans import Attack
from deadreckon.core.games.zombicide.rules.shares import Share, Shares
from deadreckon.core.games.zombicide.rules.wounds import Reroll
from deadreckon.core.games.zombicide.skills.mobility import Jump
from deadreckon.core.games.zombicide.skills.tactics import Shove
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.moves import Move
from deadreckon.core.questions import Question, Turn
from deadreckon.core.state import until_changed

Rating = Callable[[State, Survivor, Any], float]
"""How good a move is, if legal. Ending the turn is 0, so a move that is no better is never made."""
_FAR = 99
_WELL_ARMED = 1.4


def play_by(
    ratings: dict[str, Rating], state: State, question: Question[State, Any], picker: Picker
) -> Move[State] | str:
    if isinstance(question, Turn):
        return picker.one(_best_moves(ratings, state, question))
    answers = list(question.answers(state))
    if isinstance(question, Share):
        return min(answers, key=lambda answer: _harm(state, answer.value)).text
    if isinstance(question, Reroll):
        return "keep" if question.hits else "reroll"
    if question.kind == "room":
        return min(answers, key=lambda answer: _worth(state, answer.value)).text
    return question.default or picker.one(answers).text


def _best_moves(ratings: dict[str, Rating], state: State, turn: Turn[State]) -> list[Move[State]]:
    """Rating costs less than checking, so only the best candidates are checked."""
    survivor = state.survivor(name := turn.actors[0])
    rated: dict[float, list[Move[State]]] = {}
    for kind in turn.verbs(state, name):
        if (rate := ratings.get(kind.verb)) and (survivor.backpack or not kind.minor):
            for move in kind.candidates(state, name):
                rated.setdefault(rate(state, survivor, move), []).append(move)
    for rating in sorted(rated, reverse=True):
        if legal := [move for move in rated[rating] if move.is_legal(state)]:
            return legal
    raise LookupError(f"no move is legal: {turn.prompt}")


def _harm(state: State, shares: Shares) -> tuple[int, int]:
    """Survivors who would die, then the worst wounds; among zombies, the fewest actions left."""
    names, zombies = state.names(), state.content.zombies
    after = {n: state.survivor(n).wounds + hits for n, hits in shares.items() if n in names}
    dead = sum(wounds >= state.hero(name).health for name, wounds in after.items())
    spared = -sum(zombies[k].rank * count for k, count in shares.items() if k in zombies)
    return dead, sum(min(wounds, 3) ** 2 for wounds in after.values()) + spared


def _worth(state: State, name: str) -> float:
    card = state.content.equipment.get(name)
    if card is None:
        return 0
    hits = card.dice * (7 - card.accuracy) / 6 * (0.6 + 0.4 * card.damage**2)
    return hits * bool(card.attacks) + 0.3 * bool(card.door) + 0.15 * (7 - (card.armour or 7))


@until_changed
def open_goals(state: State) -> list[str]:
    goals = state.goals[:1] if state.ordered else state.goals
    left = [goal for goal in goals if not holds(state, goal)]
    return [goal for goal in left if goal != "escaped"] or left


def _aims(state: State) -> tuple[str, ...]:
    zones: list[str] = []
    for verb, *arguments in map(str.split, open_goals(state)):
        if verb != "not" and (aims := state.edition.conditions[verb].aims):
            zones += aims(state, arguments)
    return tuple(filter(state.map.terrain.__contains__, zones))


@until_changed
def _steps_to_go(state: State, start: str) -> dict[str, int]:
    """From each zone to the nearest aim; or to a siege engine, if that is what `start` needs."""
    steps = _steps_to(state.map, _aims(state))
    if start in steps and not _needs_an_engine(state):
        return steps
    to_engine = _steps_to(state.map, tuple(_engines(state)))
    return to_engine if start in to_engine else steps


@lru_cache(maxsize=1024)
def _steps_to(board: Map, aims: tuple[str, ...]) -> dict[str, int]:
    """Through the doors that can be opened."""
    return steps_from(aims, _ways_in(board).__getitem__)


@lru_cache(maxsize=256)
def _ways_in(board: Map) -> dict[str, list[str]]:
    def leads(other: str, zone: str) -> bool:
        opens = board.between(other, zone).opens_to and not board.edge(other, zone).colour
        return bool(opens) or zone in board.exits(other, SURVIVOR)

    return {
        zone: [each for each in board.neighbours[zone] if leads(each, zone)] for zone in board.zones
    }


def _engines(state: State) -> list[str]:
    kinds = state.edition.tokens
    return [token.zone for token in state.tokens if kinds[token.kind].look == "machine"]


def _needs_an_engine(state: State) -> bool:
    """Whether all that is left is to kill what no ordinary weapon can."""
    for goal in map(str.split, open_goals(state)):
        if goal[0] != "killed" or state.content.zombies[goal[2]].toughness <= 2:
            return False
    return True


def progress_to(state: State, survivor: Survivor, zone: str) -> int:
    steps = _steps_to_go(state, survivor.zone)
    return steps.get(survivor.zone, _FAR) - steps.get(zone, _FAR)


def threat(state: State, zone: str, spent: int = 0) -> int:
    """The wounds that a zone's zombies would deal, once each has `spent` some actions."""
    zombies, wounds = state.content.zombies, 0
    for kind, count in state.zombies[zone].items() if zone in state.zombies else ():
        wounds += zombies[kind].wounds * (zombies[kind].actions - spent) * count
    return wounds


def _risk(state: State, zone: str) -> int:
    """The wounds that the next zombies' phase would bring to a zone."""
    board, zombies = state.map, state.zombies
    wounds = threat(state, zone) if zone in zombies else 0
    for other in board.neighbours[zone]:
        if other in zombies and zone in board.exits(other, ZOMBIE):
            wounds += threat(state, other, 1)
    return wounds


def _rate_step(state: State, survivor: Survivor, move: Walk | Jump) -> float:
    """Toward the goal, but not so as to end the turn where the zombies would kill."""
    zone = move.path[-1] if isinstance(move, Walk) else move.zone
    progress = max(-2, min(2, progress_to(state, survivor, zone)))
    here, there = _risk(state, survivor.zone), _risk(state, zone)
    if here or there or zone in state.zombies:
        spare = actions_left(state, survivor) - move.price(state, survivor).cost
        health = state.hero(survivor.name).health - survivor.wounds
        if spare <= 0 and here >= health > there:
            return 10 + progress - there
        if (spare <= 0 and there >= health) or (
            zone in state.zombies and state.crowd(zone) >= spare
        ):
            return -1
    return 2 * progress - 0.1 + 4 * (survivor.zone in state.zombies and zone not in state.zombies)


def _rate_shove(state: State, survivor: Survivor, move: Shove) -> float:
    return -1 if actions_left(state, survivor) > 1 or state.survivors_in(move.zone) else 20


def _rate_door(state: State, survivor: Survivor, move: OpenDoor) -> float:
    return 2 * min(1, progress_to(state, survivor, move.zone)) - 0.2


def _rate_attack(state: State, survivor: Survivor, move: Any) -> float:
    return sum(rate_plan(state, survivor, attack) for attack in move.plans(state, survivor))


def rate_plan(state: State, survivor: Survivor, attack: Attack) -> float:
    zombies, killable = state.content.zombies, []
    for group in target_groups(state, attack.zone, attack.kind == "melee"):
        weak = [kind for kind in group if zombies[kind].toughness <= attack.damage]
        killable += [kind for kind in weak for _ in range(state.zombies[attack.zone][kind])]
        if weak != group:
            break
    if not killable or attack.warded:
        return -1
    if attack.kind != "melee" and not all(in_line_of_fire(state, attack).values()):
        return -1
    hits = min(len(killable), attack.dice * (7 - attack.target) / 6)
    wanted = any(goal.split()[-1] in killable for goal in open_goals(state))
    reach = state.map.sight(survivor.zone).get(attack.zone, _FAR)
    return hits * (1 + 20 * wanted) + (5 if reach == 0 else 2.5 if reach == 1 else 0)


def _rate_search(state: State, survivor: Survivor, move: Move[State]) -> float:
    armed = max((_worth(state, card) for card in survivor.hand), default=0) >= _WELL_ARMED
    seeking = any(goal.startswith("holding") for goal in open_goals(state))
    return 0.5 if armed and not seeking else 3


def _rate_equip(state: State, survivor: Survivor, move: Equip) -> float:
    cards = state.content.equipment
    if move.other or move.card not in survivor.backpack or move.slot != cards[move.card].slot:
        return -1
    keeps_a_key = cards[move.card].door or not (move.replacing and cards[move.replacing].door)
    if not keeps_a_key or _worth(state, move.card) <= _worth(state, move.replacing):
        return -1
    return 9 if move.price(state, survivor) is None else 0.4


def _rate_cast(state: State, survivor: Survivor, move: Cast) -> float:
    return 3 if state.content.equipment[move.card].enchantment == "healing" else -1


def _rate_fire(state: State, survivor: Survivor, move: ThrowBile | Ignite) -> float:
    can_light = any(state.content.equipment[card].throw == "flame" for card in survivor.hand)
    return threat(state, move.zone) if can_light and not state.survivors_in(move.zone) else -1


RATINGS: dict[str, Rating] = {
    "move": _rate_step,
    "jump": _rate_step,
    "shove": _rate_shove,
    "open": _rate_door,
    "attack": _rate_attack,
    "search": _rate_search,
    "equip": _rate_equip,
    "cast": _rate_cast,
    "bile": _rate_fire,
    "ignite": _rate_fire,
    "objective": lambda *_: 7,
    "loot": lambda *_: 3,
    "reload": lambda *_: 2.5,
    "escape": lambda state, *_: 50 if open_goals(state) == ["escaped"] else -1,
    "end": lambda *_: 0,
}
"""By verb. An edition adds the ratings of its own moves; a verb with none is never played."""
