"""A move worked out: what is wrong with its path, why it is allowed, and its record."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from deadreckon.core.errors import Reason
from deadreckon.core.games.project_z.board.geometry import (
    Point,
    ceil_sqrt,
    clearance,
    length,
    located,
    passes,
    square,
)
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.board.paths import STOP, Fault, Mover
from deadreckon.core.games.project_z.board.routes import Path
from deadreckon.core.games.project_z.catalogue import ground, turn
from deadreckon.core.games.project_z.rules import measuring, reading
from deadreckon.core.games.project_z.rules.acting import cited
from deadreckon.core.games.project_z.rules.armoury import own_traits
from deadreckon.core.games.project_z.state import Loot, Model, Skirmish
from deadreckon.core.grounds import Ground, Grounds
from deadreckon.core.table import Table
from deadreckon.events.message import Joined, Msg, Name, Text, names
from deadreckon.events.project_z import ModelMoved


class Plan(NamedTuple):
    """A move worked out. Without coordinates it has no `path`, and may leave a known `gap`."""

    distance: int = 0
    path: Path = ()
    crossed: tuple[str, ...] = ()
    gap: int | None = None
    reasons: tuple[Reason, ...] = ()


def record(
    table: Table[Skirmish],
    model: Model,
    plan: Plan,
    toward: str,
    rules: tuple[str, ...],
    grounds: Grounds,
) -> None:
    slowed = (ground.MOVE_OBSTACLE, ground.MOVE_HALVE) if plan.crossed else ()
    table.emit(
        ModelMoved(
            rule=rules[0],
            cites=cited(*rules[1:], *slowed, ground.GEO_PATH if plan.path else ground.GEO_MEASURED),
            model=model.name,
            team=model.team,
            distance=plan.distance,
            path=plan.path,
            crossed=plan.crossed,
            toward=toward,
            gap=plan.gap,
        ),
        grounds,
    )


def held_fast(state: Skirmish, model: Model) -> Iterator[Reason]:
    for foe in measuring.engaged_with(state, model):
        for held in own_traits(state, foe):
            if held.does.holds:
                text = Msg("{foe} holds {model} fast", foe=Name(foe.name), model=Name(model.name))
                yield Reason(held.rule, text, waivable=True)


def past_friends(state: Skirmish, model: Model, path: Path, rule: str) -> Iterator[Ground]:
    for friend in state.on_table(model.team):
        reach = model.radius + friend.radius
        if (
            friend.at
            and friend is not model
            and any(passes(*leg, friend.at, reach) for leg in pairwise(path))
        ):
            text = Msg(
                "{model} may pass through {friend}, a friend",
                model=Name(model.name),
                friend=Name(friend.name),
            )
            yield Ground(rule, text)


def plan_grounds(state: Skirmish, model: Model, plan: Plan) -> Iterator[Ground]:
    """What might have stopped a legal move, the most doubtful first."""
    near = [e.name for e in state.enemies_of(model.team) if measuring.within(state, model, e, STOP)]
    if near:
        text = Msg(
            "{model} may move, going no nearer to {enemies}",
            model=Name(model.name),
            enemies=names(near),
        )
        yield Ground(ground.MOVE_LEAVE, text)
    yield from past_friends(state, model, plan.path, ground.MOVE_LEGAL)
    mover = measuring.mover(state, model, (0, 0), 0)
    allowed = Inches(mover.allowance(len(plan.crossed)))
    if plan.crossed:
        text = Msg(
            "crossing {pieces} cuts the move to {most}",
            pieces=reading.crossing(plan.crossed),
            most=allowed,
        )
        yield Ground(ground.MOVE_OBSTACLE, text, (ground.MOVE_HALVE,))
    elif not model.zombie:
        text = Msg(
            "{distance} is within its Move of {most}", distance=Inches(plan.distance), most=allowed
        )
        yield Ground(ground.MOVE_ALLOWANCE, text, (ground.MOVE_VALUE, turn.PROFILES))


def measure_path(state: Skirmish, model: Model, start: Point, path: Path) -> Plan:
    """A path with everything that is wrong with it."""
    if all(point == start for point in path):
        return refused(ground.MOVE_LEGAL, stays(model))
    mover = measuring.mover(state, model, start, length(path))
    faults = dict.fromkeys(mover.faults(path))
    reasons = [each for fault in faults for each in _explain(state, model, mover, path, fault)]
    return Plan(length(path), path, tuple(mover.crossed(path)), None, tuple(reasons))


def _explain(
    state: Skirmish, model: Model, mover: Mover, path: Path, fault: Fault
) -> Iterator[Reason]:
    match fault.kind:
        case "too far":
            yield too_far(mover, length(path), mover.crossed(path), bent=len(path) > 2)
        case "barred":
            yield from barred_from(state, model, fault.name)
        case "enemy":
            enemy = next(disc for disc in mover.enemies if disc.name == fault.name)
            radii = enemy.radius + mover.radius
            before = ceil_sqrt(square(mover.at, enemy.at)) - radii
            yield too_near(fault.name, max(0, clearance(path, enemy.at) - radii), before)
        case "wall":
            lands = not measuring.misplacement(state, model.name, path[-1], model.radius)
            text = Msg("{wall} is a wall, and the way runs into it", wall=Name(fault.name))
            yield Reason(ground.GEO_WALLS, text, waivable=lands, cites=(ground.GEO_TERRAIN,))
        case "edge":
            yield Reason(
                ground.GEO_BASES,
                Msg("the base of {model} would leave the table", model=Name(model.name)),
            )
        case "base":
            text = Msg(
                "at {point} it would overlap {model}",
                point=located(path[-1]),
                model=Name(fault.name),
            )
            yield Reason(ground.MOVE_LEGAL, text, cites=(ground.GEO_BASES,))


def too_far(mover: Mover, distance: int, crossed: list[str], *, bent: bool = False) -> Reason:
    far = Msg(
        "{distance} away by that way" if bent else "{distance} away", distance=Inches(distance)
    )
    if not crossed or distance > mover.speed:
        text = Joined([far, Msg("speed is {speed}", speed=Inches(mover.speed))], "; ")
        cites = (ground.MOVE_VALUE, turn.PROFILES)
        return Reason(ground.MOVE_ALLOWANCE, text, waivable=True, cites=cites)
    slowed = Msg(
        "speed is {speed}, and {halved} across {pieces}",
        speed=Inches(mover.speed),
        halved=Inches(mover.allowance(len(crossed))),
        pieces=reading.crossing(crossed),
    )
    cites = (ground.MOVE_HALVE, turn.PROFILES)
    return Reason(ground.MOVE_OBSTACLE, Joined([far, slowed], "; "), waivable=True, cites=cites)


def too_near(enemy: str, nearest: int, before: int) -> Reason:
    if before <= STOP:
        text = Msg(
            "{enemy} is only {distance} away, and the move goes nearer",
            enemy=Name(enemy),
            distance=Inches(before),
        )
        return Reason(ground.MOVE_STOP, text, waivable=True, cites=(ground.MOVE_LEAVE,))
    text = Msg(
        "it comes to {distance} from {enemy}; a move stops at {stop}",
        distance=Inches(nearest),
        enemy=Name(enemy),
        stop=Inches(STOP),
    )
    return Reason(ground.MOVE_STOP, text, waivable=True)


def barred_from(state: Skirmish, model: Model, piece: str) -> Iterator[Reason]:
    for held in own_traits(state, model):
        if held.does.grounded:
            text = Msg(
                "{model} is {trait}, and cannot cross {piece}",
                model=Name(model.name),
                trait=Name(held.name),
                piece=reading.crossing([piece]),
            )
            yield Reason(held.rule, text, waivable=True)


def stays(model: Model) -> Text:
    return Msg("{model} would stay where it is", model=Name(model.name))


def already_held(loot: Loot) -> Text:
    return Msg("{holder} holds {loot}", holder=Name(loot.holder), loot=Name(loot.name))


def refused(rule: str, text: Text) -> Plan:
    return Plan(reasons=(Reason(rule, text),))
