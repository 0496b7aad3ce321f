"""What the bots make of the trebuchet and of hedges."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from deadreckon.core.games.zombicide import bots
from deadreckon.core.games.zombicide.board.terrain import ENGINE
from deadreckon.core.games.zombicide.green_horde.rules.horde import POOL
from deadreckon.core.games.zombicide.green_horde.rules.trebuchet import COST, TOKEN
from deadreckon.core.games.zombicide.planner import bot, goals, weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.offers import volley
from deadreckon.core.games.zombicide.planner.outlook import Offer, Outlook
from deadreckon.core.games.zombicide.planner.style import Task
from deadreckon.core.games.zombicide.planner.ways import FAR
from deadreckon.core.games.zombicide.rules.actions import actions_left
from deadreckon.core.games.zombicide.rules.phrases import Arguments
from deadreckon.core.games.zombicide.rules.places import colour_of
from deadreckon.core.games.zombicide.rules.standing import bears_on
from deadreckon.core.games.zombicide.rules.tokens import HIS, zones_with
from deadreckon.core.games.zombicide.state import State, Token

_AMBUSH = 0.3
"""What a hedge adds to a step, for the Walker that may lurk behind it."""


def _shoot(state: State, zones: Iterable[str]) -> Iterator[Task]:
    """A trebuchet that stands too near is hauled away first."""
    board, engines = state.map, zones_with(state, TOKEN)
    for zone in zones if engines else ():
        reach = board.distances(zone, "") if zone in board.terrain else {}
        if ready := tuple(each for each in engines if reach.get(each, 2) > 1):
            yield Task(ready, "fire", zone, offered=True)
        elif ways := [z for z in board.exits(engines[0], ENGINE) if not board.terrain[z].sunken]:
            away = max(ways, key=lambda z: reach.get(z, 2))
            yield Task((engines[0],), "haul", away, cost=COST, goes=True)


def _gone(state: State, arguments: Arguments) -> Iterator[Task]:
    kind, *colours = arguments
    tokens = [
        t for t in state.tokens_of(kind) if kind == "spawn" and colours in ([], [colour_of(t)])
    ]
    yield from _shoot(state, (t.zone for t in tokens if bears_on(state, "siege-target", t)))
    yield from goals.GOALS["gone"](state, arguments)


def _clear(state: State, arguments: Arguments) -> Iterable[Task]:
    return (_shoot if arguments == [POOL] else goals.GOALS["clear"])(state, arguments)


def _shots(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    state, me = outlook.state, outlook.me
    if actions_left(state, me) < COST or not state.has_token(TOKEN, me.zone):
        return
    marks = [task.target for task in outlook.agenda.tasks if task.verb == "fire"]
    moves, ammunition = list(kind.candidates(state, me.name)), state.content.ammunition
    moves += [kind(me.name, z, a) for z in marks if z not in state.zombies for a in ammunition]
    for move in moves:
        gain, shot = 0.0, state.content.ammunition[move.ammunition]
        group = state.zombies.get(move.zone, {})
        toughest = max((state.content.zombies[each].toughness for each in group), default=1)
        if move.zone in marks:
            spare = shot.dice * (7 - shot.accuracy) / 6 - sum(group.values())
            gain = (
                2 * weights.TASK * min(1, max(0.1, 0.3 + 0.3 * spare)) * (shot.damage >= toughest)
            )
        if not group:
            yield Offer(move, gain)
        elif shot.damage <= toughest:
            yield from volley(outlook, move, gain)


def _spawn_token(agenda: Agenda, question: Any, token: Token | None) -> float:
    """A Necromancer's goes first if, left to turn red, it would be wanted gone and hard to hit."""
    state = agenda.state
    if token and token.state == HIS and {"gone spawn red", "gone spawn"} & {*state.goals}:
        reach = state.map.distances(token.zone, "")
        if all(reach.get(zone, 2) < 2 for zone in zones_with(state, TOKEN)):
            return FAR
    return bot.STYLE.choices["spawn-token"](agenda, question, token)


RATINGS = bots.RATINGS | {"fire": bots.RATINGS["attack"]}
STYLE = replace(
    bot.STYLE,
    goals={**bot.STYLE.goals, "gone": _gone, "not": partial(goals.undo, _gone), "clear": _clear},
    triggers={
        **bot.STYLE.triggers,
        "shot": lambda state, a: _shoot(state, goals.anywhere(state, a)),
    },
    offers={**bot.STYLE.offers, "fire": _shots},
    choices={**bot.STYLE.choices, "spawn-token": _spawn_token},
    tolls=(("hedge", _AMBUSH),),
)
BOTS = bot.bots_of(RATINGS, STYLE)
