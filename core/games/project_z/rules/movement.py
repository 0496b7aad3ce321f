"""The Movement sub-phase: a move as people say it, turned into a path and measured."""

from collections.abc import Iterator
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.project_z.board.geometry import (
    INCH,
    Point,
    ceil_sqrt,
    cut,
    length,
    middle,
    nearest_in,
    number,
    read_length,
    spot,
    square,
)
from deadreckon.core.games.project_z.board.paths import STOP, Mover
from deadreckon.core.games.project_z.board.routes import Path
from deadreckon.core.games.project_z.catalogue import ground, turn
from deadreckon.core.games.project_z.content import LONGEST
from deadreckon.core.games.project_z.rules import measuring, reading
from deadreckon.core.games.project_z.rules.acting import Action, absent, acting_model, assume
from deadreckon.core.games.project_z.rules.plans import (
    Plan,
    already_held,
    barred_from,
    held_fast,
    measure_path,
    plan_grounds,
    record,
    refused,
    stays,
    too_far,
    too_near,
)
from deadreckon.core.games.project_z.state import MOVEMENT, Loot, Model, Skirmish
from deadreckon.core.grounds import Ground
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events.message import Joined, Msg, Name, Typed

TO, TOWARD, AWAY, UNMARKED = "to", "toward", "away from", ""
COMPASS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "north-east": (1, -1),
    "south-east": (1, 1),
    "south-west": (-1, 1),
    "north-west": (-1, -1),
}
_WAYS = {
    "towards": TOWARD,
    "vers": TOWARD,
    "away": AWAY,
    "en": TO,
    "à": TO,
    "nord": "north",
    "est": "east",
    "sud": "south",
    "ouest": "west",
    **{name.replace("-", ""): name for name in COMPASS},
}
_MOST_POINTS = 20
_FAR = 2 * LONGEST * INCH


class Walk(Action):
    """With no `distance`, a move toward, away or by the compass goes as far as it legally can."""

    verb = "move"
    aliases = ("go", "bouge", "avance")
    form = Msg(
        "{forms} | with no coordinates: {measured}",
        forms=Joined(
            (
                Typed("move to X,Y [via X,Y...]"),
                Typed("move toward NAME|X,Y [INCHES]"),
                Typed("move away from NAME [INCHES]"),
                Typed("move north|south-east|... [INCHES]"),
            ),
            " | ",
        ),
        measured=Typed("move INCHES [over N obstacles]"),
    )
    listed = False
    phase = MOVEMENT

    way: str
    goal: str = ""
    points: Path = ()
    distance: int | None = None
    over: int = 0

    @classmethod
    def parse(cls, state: Skirmish, actor: str, words: Words) -> Self:
        name = acting_model(state, actor, words)
        words.take("for")
        distance = _leading_length(state.models[name], words)
        way = _maybe_way(words)
        if way is None:
            way = TO if distance is None else UNMARKED
        goal, points = "", tuple[Point, ...]()
        if way in (TO, TOWARD, AWAY):
            goal = words.maybe(_landmarks(state), plural=False) or ""
            points = () if goal else _read_points(state, words, via=way == TO)
            way = TOWARD if goal and way == TO else way
        if distance is None and way != TO:
            words.take("for")
            distance = reading.maybe_length(words)
        over = 0
        if words.take("over", "across"):
            count = words.maybe_number(0, 20)
            over = 1 if count is None else count
            words.take("an")
            words.take("obstacle", "obstacles")
        return cls(name, way, goal, points, None if way == TO else distance, over)

    @classmethod
    def examples(cls, state: Skirmish, model: Model) -> Iterator[Self]:
        if model.zombie or model.name in state.acted:
            return
        for loot, _ in measuring.by_distance(state, model, state.loose_loot())[:1]:
            yield cls(model.name, TOWARD, loot.name)
        for enemy, _ in measuring.by_distance(state, model, state.enemies_of(model.team))[:1]:
            yield from (cls(model.name, way, enemy.name) for way in (TOWARD, AWAY))
        if model.at:
            yield from (cls(model.name, way) for way in list(COMPASS)[:4])
        else:
            yield cls(model.name, UNMARKED, distance=model.stats.move)

    def text(self) -> str:
        parts = ["move", self.way, self.goal, *map(spot, self.points[-1:])]
        if len(self.points) > 1:
            parts += ["via", *map(spot, self.points[:-1])]
        parts += [] if self.distance is None else [number(self.distance)]
        return " ".join(filter(None, parts)) + (f" over {self.over} obstacles" if self.over else "")

    def objections(self, state: Skirmish, model: Model) -> Iterator[Reason]:
        if model.zombie:
            yield Reason(
                turn.GAME_ZOMBIES,
                Msg("the rules move {model}, not a player", model=Name(model.name)),
            )
            return
        if self.has_acted(state):
            yield Reason(
                turn.TURN_ONCE,
                Msg("{model} has already had its move", model=Name(model.name)),
                waivable=True,
            )
        yield from held_fast(state, model)
        yield from self.plan(state, model).reasons

    def grounds(self, state: Skirmish) -> Iterator[Ground]:
        model = state.models[self.actor]
        return plan_grounds(state, model, self.plan(state, model))

    def act(self, table: Table[Skirmish]) -> None:
        model = table.state.models[self.actor]
        rules = (ground.MOVE_ALLOWANCE, ground.MOVE_VALUE, turn.PROFILES)
        plan, stated = self.plan(table.state, model), table.state.measure(model.name, self.goal)
        barred = stated.obstacles or stated.sight is False
        if barred and self.way == TOWARD and not (plan.path or self.over):
            assume(table, f"{model.name} to {self.goal}", "way", "straight, over no obstacle")
        record(table, model, plan, self.goal, rules, lambda: plan_grounds(table.state, model, plan))

    def plan(self, state: Skirmish, model: Model) -> Plan:
        aim = reading.things(state).get(self.goal)
        if isinstance(aim, Model) and not aim.on_table:
            return Plan(reasons=tuple(absent(aim)))
        if isinstance(aim, Loot) and aim.holder:
            return refused(ground.MOVE_LEGAL, already_held(aim))
        if aim is model:
            return refused(
                ground.MOVE_LEGAL, Msg("{model} is where {model} is", model=Name(model.name))
            )
        if model.at is None or (aim and aim.at is None):
            return self._measured(state, model, aim)
        if self.way == UNMARKED or self.over:
            text = Msg(
                "{model} has coordinates: say where it goes, and the obstacles follow",
                model=Name(model.name),
            )
            return refused(ground.GEO_PATH, text)
        most = model.stats.move
        if aim and self.way == TOWARD and state.measure(model.name, aim.name).range is not None:
            by_tape = self._measured(state, model, aim)
            if by_tape.reasons:
                return by_tape
            most = by_tape.distance
        mover = measuring.mover(state, model, model.at, model.stats.move)
        route = self._route(state, mover)
        if self.way != TO and self.distance is None:
            path = mover.advance(route, most)
            if path is not None:
                return Plan(length(path), path, tuple(mover.crossed(path)))
            route = cut(route, 10)
        path = route if self.distance is None else cut(route, self.distance)
        return measure_path(state, model, model.at, path)

    def _route(self, state: Skirmish, mover: Mover) -> Path:
        at = mover.at
        if self.way in COMPASS:
            east, south = COMPASS[self.way]
            return at, (at[0] + east * _FAR, at[1] + south * _FAR)
        if len(self.points) > 1:
            return at, *self.points
        goal = self.points[0] if self.points else _landmark(state, self.goal, at)
        if self.way == AWAY:
            scale = _FAR // max(1, ceil_sqrt(square(at, goal)))
            return at, (at[0] + (at[0] - goal[0]) * scale, at[1] + (at[1] - goal[1]) * scale)
        return mover.route(goal) or (at, goal)

    def _measured(self, state: Skirmish, model: Model, aim: Model | Loot | None) -> Plan:
        between = measuring.gap(state, model, aim) if aim else None
        if self.points or (self.distance is None and between is None):
            text = Msg(
                "the coordinates are not known: say how far {model} goes, as in `move 4`",
                model=Name(model.name),
            )
            return refused(ground.GEO_MEASURED, text)
        mover = measuring.mover(state, model, (0, 0), 0)
        crossed = [reading.UNNAMED_OBSTACLE] * self.over
        distance = mover.allowance(self.over) if self.distance is None else self.distance
        left, reasons = None, []
        if between and aim and self.way == TOWARD:
            stop = STOP if isinstance(aim, Model) and aim.team != model.team else 0
            room = max(0, between.units - stop)
            if self.distance is None or not stop:
                distance = min(distance, room)
            left = max(0, between.units - distance)
            if stop and (distance > room or not room):
                reasons.append(too_near(aim.name, left, between.units))
        elif between:
            left = between.units + distance
        if distance > mover.allowance(self.over):
            reasons.append(too_far(mover, distance, crossed))
        if self.over and not mover.climbs:
            reasons += barred_from(state, model, reading.UNNAMED_OBSTACLE)
        if not (distance or reasons):
            reasons.append(Reason(ground.MOVE_LEGAL, stays(model)))
        return Plan(distance, (), tuple(crossed), left, tuple(reasons))


def _landmarks(state: Skirmish) -> list[str]:
    board = state.board
    return [
        *reading.things(state),
        *(p.name for p in board.pieces),
        *(e.name for e in board.entries),
    ]


def _landmark(state: Skirmish, name: str, start: Point) -> Point:
    """Where a named thing is: the middle of high ground, and the near edge of other terrain."""
    if (found := reading.things(state).get(name)) and found.at:
        return found.at
    for piece in state.board.pieces:
        if piece.name == name:
            rect = piece.rects[0]
            return middle(rect) if piece.kind == measuring.HEIGHT else nearest_in(rect, start)
    return next(entry.at for entry in state.board.entries if entry.name == name)


def _maybe_way(words: Words) -> str | None:
    return words.maybe((TO, TOWARD, AWAY, *COMPASS), _WAYS, plural=False)


def _leading_length(model: Model, words: Words) -> int | None:
    """The length in `move 4 north`.

    For a model with coordinates `move 4,5` is a point, but not with a unit or a way after it.
    """
    start, first = words.index, words.peek()
    is_point = model.at is not None and reading.maybe_point(words) is not None
    if is_point and words.index == start + 1 and read_length(first) is not None:
        is_point = first[-1].isdigit() and not (reading.take_unit(words) or _maybe_way(words))
    words.index = start
    return None if is_point else reading.maybe_length(words)


def _read_points(state: Skirmish, words: Words, *, via: bool) -> Path:
    if words.peek()[:1].isalpha():
        words.name(_landmarks(state), "model, loot or terrain")
    end = reading.point(words)
    if not (via and words.take("via", "par")):
        return (end,)
    points = [reading.point(words)]
    while found := reading.maybe_point(words):
        points.append(found)
    if len(points) > _MOST_POINTS:
        raise words.error(Msg("A path has at most {most} points on the way.", most=_MOST_POINTS))
    return *points, end
