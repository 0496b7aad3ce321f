"""What the `planner` bot makes of guards, cauldrons, corruption and the Beacon."""

from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse, islice
from typing import Any

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.geometry import steps_from
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.planner import bot, goals, weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.mobs import NOBODY, crowd_of
from deadreckon.core.games.zombicide.planner.offers import volley
from deadreckon.core.games.zombicide.planner.outlook import Offer, Outlook
from deadreckon.core.games.zombicide.planner.style import Task
from deadreckon.core.games.zombicide.planner.ways import FAR, Zones
from deadreckon.core.games.zombicide.rules.carrying import carried
from deadreckon.core.games.zombicide.rules.phrases import Arguments
from deadreckon.core.games.zombicide.rules.places import on_board
from deadreckon.core.games.zombicide.rules.standing import in_force
from deadreckon.core.games.zombicide.rules.tokens import HIS, zones_with
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.bots import RATINGS
from deadreckon.core.games.zombicide.white_death.rules import corruption
from deadreckon.core.games.zombicide.white_death.rules.cauldron import CAULDRON
from deadreckon.core.games.zombicide.white_death.rules.corruption import BEACON, CORRUPTION
from deadreckon.core.games.zombicide.white_death.rules.defiler import his_tokens
from deadreckon.core.games.zombicide.white_death.rules.errands import LADDER
from deadreckon.core.games.zombicide.white_death.rules.guards import guarded_zones, out_of_orders

_MARCH = 4.0


def steps_to(state: State, zones: Iterable[str], barred: Callable[[str], bool]) -> dict[str, int]:
    """For what cannot go everywhere that a survivor can."""
    return steps_from(zones, lambda zone: filterfalse(barred, state.map.exits(zone, SURVIVOR)))


def _posts(state: State) -> Zones:
    """Where a goal wants the guards."""
    for verb, *words in map(str.split, state.goals):
        if verb == "guards-at":
            return tuple(zones_with(state, words[0]))
        if verb == "guards-in":
            return on_board(state, words[0])
        if [verb, *words] == ["gone", "guard"]:
            return tuple(zones_with(state, "exit"))
    return ()


def _pouring(outlook: Outlook, move: Any) -> Iterator[Offer]:
    if outlook.me.zone != move.zone in outlook.infested and not outlook.is_held(move.zone):
        yield Offer(move, 0, "", move.zone, ((1, NOBODY),))


def _pours(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    for move in kind.candidates(outlook.state, outlook.me.name):
        yield from _pouring(outlook, move)


def _exposure(outlook: Outlook, zone: str) -> float:
    now, later = outlook.threats(zone, outlook.mobs)
    danger = min(3, crowd_of(now)) + 0.15 * min(4, crowd_of(later))
    return danger * (3 * _MARCH if outlook.is_frail else weights.ALLY)


def _orders(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    """Of all the marches, only the best is worth weighing against a survivor's own action."""
    state, me = outlook.state, outlook.me
    if not outlook.allies or any(out_of_orders(state, me)):
        return
    posts, deadly = _posts(state), outlook.agenda.style.deadly
    party = [each.zone for each in outlook.agenda.party]
    steps = steps_to(state, posts or party, lambda zone: deadly(state, zone))
    marches = []
    for move in kind.candidates(state, me.name):
        if move.deed == "attack":
            if state.map.sight(move.start)[move.zone] <= 2 and move.is_legal(state):
                yield from volley(outlook, move)
        elif move.deed == "pour":
            yield from _pouring(outlook, move)
        elif move.deed == "move" and move.zone not in state.zombies:
            gain = steps.get(move.start, FAR) - steps.get(move.zone, FAR)
            if deadly(state, move.zone) or (not posts and state.has_token(CAULDRON, move.start)):
                continue
            gain = max(-1, min(1, gain)) * (_MARCH if posts else 0.5)
            gain += _exposure(outlook, move.start) - _exposure(outlook, move.zone)
            if gain > 0:
                marches.append(Offer(move, gain))
    marches.sort(key=lambda offer: -offer.gain)
    yield from islice((each for each in marches if each.move.is_legal(state)), 1)


def _escorting(state: State, arguments: Arguments) -> list[Task]:
    """Stay by the guards who have furthest to go."""
    posts = _posts(state)
    steps = steps_to(state, posts, lambda _: False)
    return [Task((zone,)) for zone in guarded_zones(state) if steps.get(zone)] or [Task(posts)]


def _leaving(state: State, arguments: Arguments) -> Iterable[Task]:
    """Not before the guards who are to leave too have come."""
    posts = _posts(state)
    if posts and not {*guarded_zones(state)} <= {*posts}:
        return [Task(posts)]
    return goals.GOALS["escaped"](state, arguments)


def _bringing(state: State, arguments: Arguments) -> list[Task]:
    """The Beacon, to where a goal wants it."""
    if arguments[0] != BEACON or not arguments[1:]:
        return []
    bearers = tuple(each.name for each in state.standing() if carried(each, BEACON))
    if bearers:
        return [Task(on_board(state, arguments[1]), who=bearers)]
    verb = "lift" if in_force(state, "portable-beacon") else ""
    return goals.each_of(zones_with(state, BEACON), verb)


def _banishing(state: State, arguments: Arguments) -> list[Task]:
    tasks, there = [], on_board(state, arguments[0])
    strays = [t.zone for t in state.tokens_of("spawn") if t.zone not in there and t.state != HIS]
    for count, thing, _ in in_force(state, "banishes"):
        who = tuple(each.name for each in state.standing() if carried(each, thing) >= int(count))
        for zone in strays if who else ():
            near = tuple(z for z, reach in state.map.sight(zone).items() if reach <= 1)
            tasks.append(Task(near, "banish", zone, who))
    return tasks or list(goals.GOALS["all-objectives"](state, [])) * bool(strays)


def defilers(state: State) -> list[Task]:
    kinds = (
        kind for kind in sorted(state.in_use) if "defiler" in state.content.zombies[kind].traits
    )
    return [task for kind in kinds for task in goals.hunt(state, kind)]


def chores(state: State) -> list[Task]:
    """Kill the Defiler before his corruption has come far. Hang a ladder that is carried."""
    tasks = []
    if his := his_tokens(state):
        steps = corruption.steps_to_beacon(state).get(his[0].zone, FAR)
        if steps < FAR or "breached" in state.defeats:
            tasks = [task._replace(urgency=8 - min(8, steps)) for task in defilers(state)]
    for who in state.standing():
        if carried(who, LADDER):
            tasks += _ladders(state, who.name, who.zone)
    return tasks


def _ladders(state: State, name: str, start: str) -> list[Task]:
    board, reached = state.map, state.map.distances(start, SURVIVOR)
    return [
        Task((zone,), "lay", other, (name,))
        for zone in reached
        for other in board.touching[zone]
        if other not in reached and board.between(zone, other).name == "rampart"
    ][:1]


def _corruption(agenda: Agenda, question: Any, zone: str) -> float:
    """Away from what it would ruin, and from the party."""
    state = agenda.state
    ruined = any(zone in task.zones and task.verb == "objective" for task in agenda.tasks)
    is_breach = state.map.terrain[zone].raised
    return corruption.is_corrupted(state, zone) - 9 * ruined - 3 * is_breach


def _leading(agenda: Agenda, question: Any, zone: str) -> float:
    state = agenda.state
    wanted = [goal.split() for goal in agenda.goals if goal.startswith(f"token {BEACON} ")]
    steps = agenda.ways.to(on_board(state, wanted[0][2])).get(zone, FAR) if wanted else 0
    return -steps - 9 * state.crowd(zone)


STYLE = replace(
    bot.STYLE,
    goals={
        **bot.STYLE.goals,
        "guards-at": _escorting,
        "guards-in": _escorting,
        "escaped": _leaving,
        "token": _bringing,
        "gathered": _banishing,
    },
    offers={**bot.STYLE.offers, "guards": _orders, "pour": _pours},
    choices={**bot.STYLE.choices, CORRUPTION: _corruption, BEACON: _leading},
    chores=chores,
    is_hurried=True,
    sticky=lambda state: tuple(zones_with(state, CORRUPTION)),
    opens_doors=lambda state: rules.DOORS.of(state) != "none",
    one_death_loses=lambda state: True,
    allies_matter=lambda state: "guard-lost" in state.defeats or BEACON in state.allies,
)
BOTS = bot.bots_of(RATINGS, STYLE)
