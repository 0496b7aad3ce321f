"""The zombies: where they walk, whom they attack, and how they arrive."""

from collections.abc import Iterator
from functools import partial
from itertools import count, product
from typing import NamedTuple

from deadreckon.core.games.project_z.board.geometry import (
    INCH,
    Gap,
    Point,
    cut,
    length,
    located,
    square,
)
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.board.paths import STOP
from deadreckon.core.games.project_z.catalogue import combat, ground, turn
from deadreckon.core.games.project_z.content import HIT, SURGE
from deadreckon.core.games.project_z.rules import clash, measuring
from deadreckon.core.games.project_z.rules.acting import assume
from deadreckon.core.games.project_z.rules.armoury import more, stats_of
from deadreckon.core.games.project_z.rules.melee import Attack, prey_in_reach
from deadreckon.core.games.project_z.rules.plans import Plan, measure_path, plan_grounds, record
from deadreckon.core.games.project_z.rules.reading import UNNAMED_OBSTACLE
from deadreckon.core.games.project_z.state import Model, Skirmish
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.skips import ACTIVATION, ATTACKS, MOVEMENT
from deadreckon.core.table import Table
from deadreckon.core.words import fold
from deadreckon.events import project_z as ev
from deadreckon.events.message import Listed, Msg, Name, Text
from deadreckon.events.project_z import ZOMBIES

_OFFSETS = sorted(
    product(range(-3, 4), repeat=2), key=lambda o: (o[0] ** 2 + o[1] ** 2, o[1], o[0])
)
STAYING = {
    "shocked": combat.DAMAGE_SHOCKED,
    "unmeasured": ground.GEO_MEASURED,
    "near": ground.ZOMBIE_ROUTE,
    "no-route": ground.ZOMBIE_ROUTE,
    "blocked": ground.ZOMBIE_ADVANCE,
}


class Hunt(NamedTuple):
    """A zombie's move toward its prey, or the key of `STAYING` that says why it makes none."""

    prey: str = ""
    plan: Plan | None = None
    stays: str = ""
    tied: bool = False


def hunt(state: Skirmish, zombie: Model) -> Hunt:
    if not zombie.standing:
        return Hunt(stays="shocked")
    ranked = measuring.by_distance(state, zombie, state.living())
    if not ranked:
        return Hunt(stays="unmeasured")
    prey, between = ranked[0]
    tied = len(ranked) > 1 and ranked[1][1].units == between.units
    if between.within(STOP):
        return Hunt(prey.name, stays="near")
    stated = state.measure(zombie.name, prey.name)
    if zombie.at is None or prey.at is None or stated.range is not None:
        return Hunt(prey.name, _measured_walk(state, zombie, between, stated), tied=tied)
    mover = measuring.mover(state, zombie, zombie.at, zombie.stats.move)
    route = mover.route(prey.at)
    path = route and mover.advance(route, mover.speed)
    if not path:
        return Hunt(prey.name, stays="blocked" if route else "no-route")
    return Hunt(prey.name, Plan(length(path), path, tuple(mover.crossed(path))), tied=tied)


def staying(zombie: str, cause: str, prey: str) -> Text:
    """Why a zombie makes no move."""
    model, goal = Name(zombie), Name(prey)
    return {
        "shocked": Msg("{model} lies Shocked", model=model),
        "unmeasured": Msg(
            "{model} has no measured distance to anyone living, and stays", model=model
        ),
        "near": Msg(
            "{model} is already within 1 inch of {prey}, and stays", model=model, prey=goal
        ),
        "no-route": Msg("{model} has no way to {prey}, and stays", model=model, prey=goal),
        "blocked": Msg("{model} cannot take a step toward {prey}", model=model, prey=goal),
    }[cause]


def hunt_grounds(state: Skirmish, zombie: Model, found: Hunt) -> Iterator[Ground]:
    """Why that prey, that way and that far."""
    if not zombie.standing:
        text = Msg("{model} is Shocked", model=Name(zombie.name))
        yield Ground(combat.DAMAGE_SHOCKED, text, values=((zombie.name, "status"),))
        return
    if ranked := measuring.by_distance(state, zombie, state.living()):
        yield measuring.nearest(ground.ZOMBIE_MOVE, zombie, ranked)
    if found.tied:
        text = Msg("of those equally near, {prey} was placed first", prey=Name(found.prey))
        yield Ground(ground.GEO_NEAREST, text)
    if plan := found.plan:
        if len(plan.path) > 2:
            corners = Listed(map(located, plan.path[1:-1]))
            text = Msg("it goes round a wall, by {points}", points=corners)
            yield Ground(ground.ZOMBIE_ROUTE, text, (ground.GEO_WALLS,))
        yield from plan_grounds(state, zombie, plan)
        yield from _what_stops(state, zombie, state.models[found.prey], plan)


def _what_stops(state: Skirmish, zombie: Model, prey: Model, plan: Plan) -> Iterator[Ground]:
    """Where it goes less far than it might, what is wrong with going a little further."""
    is_short = plan.distance < zombie.stats.move - INCH // 10
    if plan.path and prey.at and is_short:
        start = plan.path[0]
        route = measuring.mover(state, zombie, start, 0).route(prey.at) or plan.path
        further = cut(route, plan.distance + INCH // 10)
        for reason in measure_path(state, zombie, start, further).reasons:
            text = Msg("a little further would not do: {why}", why=reason.text)
            if reason.rule == ground.MOVE_STOP:
                text = Msg("it stops {stop} from the living", stop=Inches(STOP))
            if reason.rule != ground.MOVE_OBSTACLE or not plan.crossed:
                yield Ground(reason.rule, text, (ground.ZOMBIE_ADVANCE,))


def _measured_walk(state: Skirmish, zombie: Model, between: Gap, stated: ev.Measure) -> Plan:
    """The obstacles that were counted between the two are taken to be crossed."""
    obstacles = stated.obstacles or 0
    allowance = measuring.mover(state, zombie, (0, 0), 0).allowance(obstacles)
    distance = min(allowance, between.units - STOP)
    return Plan(distance, (), (UNNAMED_OBSTACLE,) * obstacles, between.units - distance)


def detour_is_unknown(state: Skirmish, zombie: Model, prey: str, plan: Plan) -> bool:
    """Whether a wall was stated between the two, with no coordinates to find the way round it."""
    return not plan.path and state.measure(zombie.name, prey).sight is False


def marching_order(state: Skirmish) -> list[Model]:
    """The zombies that have yet to move, nearest to the living first."""
    living = state.living()

    def distance(zombie: Model) -> tuple[bool, int]:
        gaps = [each.units for prey in living if (each := measuring.gap(state, zombie, prey))]
        return not gaps, min(gaps, default=0)

    return sorted((z for z in state.on_table(ZOMBIES) if z.name not in state.acted), key=distance)


def _is_forgotten(table: Table[Skirmish], what: str, zombie: Model) -> bool:
    return table.forgets(what, zombie.name) or table.forgets(ACTIVATION, zombie.name)


def move_zombies(table: Table[Skirmish]) -> None:
    for zombie in marching_order(table.state):
        prey, plan, stays, tied = found = hunt(table.state, zombie)
        why = partial(hunt_grounds, table.state, zombie, found)
        if plan is None:
            stayed = ev.ZombieStayed(rule=STAYING[stays], model=zombie.name, cause=stays, prey=prey)
            table.emit(stayed, why)
        elif not _is_forgotten(table, MOVEMENT, zombie):
            if detour_is_unknown(table.state, zombie, prey, plan):
                line = f"{zombie.name} to {prey}"
                assume(table, line, "way round the wall", "no longer than the range")
            how = (ground.ZOMBIE_ROUTE, ground.ZOMBIE_ADVANCE) if plan.path else ()
            rules = (ground.ZOMBIE_MOVE, ground.ZOMBIE_BLIND, *how, ground.GEO_NEAREST * tied)
            record(table, zombie, plan, prey, rules, why)


def next_attack(table: Table[Skirmish]) -> Attack | None:
    """That of the next zombie, in number order, that has one to make and was not forgotten."""
    state = table.state
    done = max((state.models[name].number for name in state.acted), default=0)
    for zombie in state.on_table(ZOMBIES):
        prey = zombie.number > done and zombie.standing and prey_in_reach(state, zombie)
        if prey and not _is_forgotten(table, ATTACKS, zombie):
            return Attack(zombie.name, prey.name)
    return None


def new_zombie_name(state: Skirmish) -> str:
    taken = {fold(name) for name in (*state.models, *state.loot, *state.teams)}
    names = (f"z{number}" for number in count(len(state.roster(ZOMBIES)) + 1))
    return next(name for name in names if name not in taken)


def roll_arrivals(table: Table[Skirmish]) -> None:
    state, game = table.state, table.state.content.game
    for entry in state.board.entries:
        if len(state.on_table(ZOMBIES)) >= game.most_zombies:
            return
        dice = [more(turn.SPAWN_ROLL, "Entry Point", 1)]
        dice += [more(turn.SPAWN_ENTRY, "escalated", 1)] * entry.escalated
        rules = (turn.SPAWN_SCENARIO,)
        faces = clash.roll_faces(
            table, entry.name, "arrivals", dice, rule=turn.SPAWN_ROLL, cites=rules
        )
        number = faces.count(HIT) * game.zombies_per_hit
        arrive(table, entry, number + faces.count(SURGE) * game.zombies_per_surge, table.last)


def arrive(table: Table[Skirmish], entry: ev.EntryPoint, number: int, roll: Cause = None) -> None:
    state = table.state
    stats = stats_of(state.content, state.content.zombie)
    for left in range(number, 0, -1):
        at = _free_place(state, entry.at, stats.radius)
        spent = len(state.on_table(ZOMBIES)) >= state.content.game.most_zombies
        if spent or at is None:
            rule, cause = (turn.SPAWN_ROLL, "no-models") if spent else (turn.SPAWN_PLACE, "no-room")
            table.emit(ev.ZombiesLost(rule=rule, entry=entry.name, count=left, cause=cause), roll)
            return
        table.emit(
            ev.ZombieArrived(
                rule=turn.SPAWN_ENTRY,
                cites=(turn.SPAWN_PLACE,),
                model=new_zombie_name(state),
                entry=entry.name,
                at=at,
                stats=stats,
            ),
            roll,
        )


def _free_place(state: Skirmish, entry: Point, radius: int) -> Point | None:
    living = [(model.at, model.radius) for model in state.living() if model.at]
    for east, south in _OFFSETS:
        at = entry[0] + east * INCH, entry[1] + south * INCH
        crowded = any(Gap(square(at, there), radius + other).under(STOP) for there, other in living)
        if not crowded and not measuring.misplacement(state, "", at, radius):
            return at
    return None
