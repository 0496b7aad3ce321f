"""How things stand on the table: from what was measured, or else from coordinates."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from deadreckon.core.games.project_z.board.geometry import (
    CONTACT,
    INCH,
    Gap,
    Point,
    contains,
    grown,
    located,
    meets,
    passes,
    square,
)
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.board.paths import Disc, Mover, Shape
from deadreckon.core.games.project_z.catalogue import combat, ground
from deadreckon.core.games.project_z.rules.armoury import own_traits
from deadreckon.core.games.project_z.state import Loot, Model, Skirmish
from deadreckon.core.grounds import Ground
from deadreckon.events.message import Listed, Msg, Name, Text
from deadreckon.events.project_z import Piece

WALL, OBSTACLE, HEIGHT = "wall", "obstacle", "height"

Thing = TypeVar("Thing", Model, Loot)


def gap(state: Skirmish, a: Model | Loot, b: Model | Loot) -> Gap | None:
    """The distance from edge to edge, or None if nobody knows it."""
    stated = state.measure(a.name, b.name).range
    if stated is not None:
        return Gap(stated * stated)
    if a.at is None or b.at is None:
        return None
    return Gap(square(a.at, b.at), a.radius + b.radius)


def gap_rule(state: Skirmish, a: Model | Loot, b: Model | Loot) -> str:
    """The rule by which the distance between two things is known."""
    return ground.GEO_GAP if state.measure(a.name, b.name).range is None else ground.GEO_MEASURED


def within(state: Skirmish, a: Model | Loot, b: Model | Loot, distance: int) -> bool:
    between = gap(state, a, b)
    return between is not None and between.within(distance)


def near(state: Skirmish, model: Model, distance: int) -> list[Model]:
    """The other models that are `within` a distance of one, in number order."""
    others = state.models.values()
    if state.measures or model.at is None:
        return [
            each for each in others if each is not model and within(state, model, each, distance)
        ]
    (x, y), reach = model.at, distance + model.radius
    return [
        each
        for each in others
        if (at := each.at)
        and (at[0] - x) ** 2 + (at[1] - y) ** 2 <= (reach + each.stats.radius) ** 2
        if each is not model
    ]


def by_distance(state: Skirmish, model: Model, others: Iterable[Thing]) -> list[tuple[Thing, Gap]]:
    """Those whose distance is known, nearest first. Equals keep their order."""
    known = [(other, between) for other in others if (between := gap(state, model, other))]
    return sorted(known, key=lambda each: each[1].units)


def nearest(rule: str, model: Model, ranked: Sequence[tuple[Model, Gap]]) -> Ground:
    """The first few of `by_distance`, as the grounds for choosing among them."""
    distances = Listed(
        Msg("{model} at {distance}", model=Name(other.name), distance=Inches(between.units))
        for other, between in ranked[:3]
    )
    text = Msg("nearest to {model}: {models}", model=Name(model.name), models=distances)
    return Ground(rule, text, values=tuple((other.name, "position") for other, _ in ranked[:1]))


def engaged_with(state: Skirmish, model: Model) -> list[Model]:
    """The standing enemies in contact with a model."""
    return [
        each for each in near(state, model, CONTACT) if each.team != model.team and each.standing
    ]


def pieces(state: Skirmish, *kinds: str) -> list[Piece]:
    return [piece for piece in state.board.pieces if piece.kind in kinds]


def touches(model: Model, piece: Piece) -> bool:
    at, reach = model.at, model.radius + CONTACT
    return at is not None and any(contains(grown(rect, reach), at) for rect in piece.rects)


def is_high(state: Skirmish, model: Model) -> bool:
    if model.high is not None or model.at is None:
        return bool(model.high)
    return any(contains(rect, model.at) for piece in pieces(state, HEIGHT) for rect in piece.rects)


def _met(state: Skirmish, a: Model, b: Model, kind: str) -> list[Piece]:
    if a.at is None or b.at is None:
        return []
    return [p for p in pieces(state, kind) if any(meets(a.at, b.at, rect) for rect in p.rects)]


def blockers(state: Skirmish, a: Model, b: Model) -> list[Text]:
    """The walls between two models."""
    stated = state.measure(a.name, b.name).sight
    if stated is not None:
        return [] if stated else [Msg("a wall, as stated,")]
    return [Name(piece.name) for piece in _met(state, a, b, WALL)]


class Crossed(NamedTuple):
    """Something on a line of fire, and whether the shooter or the target touches it."""

    name: str
    rules: tuple[str, ...]
    at_shooter: bool = False
    at_target: bool = False


def crossed(state: Skirmish, shooter: Model, target: Model) -> list[Crossed]:
    """The obstacles on a line of fire, models among them."""
    stated = state.measure(shooter.name, target.name)
    if stated.obstacles is not None:
        own, far = map(stated.touching.count, (shooter.name, target.name))
        rules = (combat.SHOOT_OBSTACLES, ground.GEO_MEASURED)
        return [
            Crossed(f"obstacle {n + 1}", rules, n < own, n >= stated.obstacles - far)
            for n in range(stated.obstacles)
        ]
    if shooter.at is None or target.at is None:
        return []
    rules = (combat.SHOOT_OBSTACLES, ground.GEO_MEETS)
    terrain = [
        Crossed(piece.name, rules, touches(shooter, piece), touches(target, piece))
        for piece in _met(state, shooter, target, OBSTACLE)
    ]
    return terrain + [
        Crossed(other.name, (combat.SHOOT_MODELS, ground.GEO_SEGMENT))
        for other in on_the_line(state, shooter, target)
        if other.team != shooter.team and _obstructs(state, other)
    ]


def on_the_line(state: Skirmish, a: Model, b: Model) -> list[Model]:
    """The other models that the line between two passes through."""
    if a.at is None or b.at is None:
        return []
    return [
        other
        for other in state.models.values()
        if other.at and other is not a and other is not b
        if passes(a.at, b.at, other.at, other.stats.radius)
    ]


def _obstructs(state: Skirmish, enemy: Model) -> bool:
    return enemy.standing or combat.SHOCKED_OBSTACLE_READING.of(state) == "counts"


def cover(state: Skirmish, shooter: Model, target: Model) -> str:
    """What gives the target cover from this shooter; nothing if it has none."""
    if target.cover is False:
        return ""
    reading = combat.COVER_READING.of(state)
    stated = state.measure(shooter.name, target.name)
    line = crossed(state, shooter, target)
    if target.name in stated.touching or (target.cover and (line or reading != "crossed_only")):
        return "an obstacle, as stated"
    shelters = [each.name for each in line if each.at_target]
    if reading != "crossed_only":
        shelters += [each.name for each in pieces(state, OBSTACLE, WALL) if touches(target, each)]
    if reading == "terrain_or_models":
        shelters += [
            other.name
            for other in near(state, target, CONTACT)
            if other.on_table and other.team != shooter.team and _obstructs(state, other)
        ]
    return next(iter(shelters), "")


def shapes(state: Skirmish, kind: str) -> tuple[Shape, ...]:
    return _shapes(state.board.pieces, kind)


@lru_cache(maxsize=48)
def _shapes(terrain: tuple[Piece, ...], kind: str) -> tuple[Shape, ...]:
    return tuple(Shape(p.name, rect) for p in terrain if p.kind == kind for rect in p.rects)


def mover(state: Skirmish, model: Model, at: Point, reach: int) -> Mover:
    """A model at a point, among the bases that could matter to a path no longer than `reach`."""
    enemies, friends = list[Disc](), list[Disc]()
    (x, y), margin = at, reach + model.radius + 2 * INCH
    for other in state.models.values():
        if (there := other.at) and other is not model:
            radius = other.stats.radius
            if (there[0] - x) ** 2 + (there[1] - y) ** 2 <= (margin + radius) ** 2:
                side = friends if other.team == model.team else enemies
                side.append(Disc(other.name, there, radius))
    return Mover(
        at,
        model.radius,
        model.stats.move,
        (0, 0, *state.board.size),
        shapes(state, WALL),
        shapes(state, OBSTACLE),
        shapes(state, HEIGHT),
        tuple(enemies),
        tuple(friends),
        halves_each=ground.OBSTACLE_MOVE_READING.of(state) == "each",
        climbs=not any(each.does.grounded for each in own_traits(state, model)),
    )


def misplacement(state: Skirmish, name: str, at: Point, radius: int) -> Text:
    """Why a base cannot stand at a point; nothing if it can."""
    if not contains(grown((0, 0, *state.board.size), -radius), at):
        return Msg("a base at {point} is not wholly on the table", point=located(at))
    for wall, rect in shapes(state, WALL):
        if contains(grown(rect, radius - 1), at):
            return Msg("a base at {point} is inside {wall}", point=located(at), wall=Name(wall))
    for other in state.models.values():
        if other.at and other.name != name and square(at, other.at) < (radius + other.radius) ** 2:
            return Msg(
                "a base at {point} overlaps {model}", point=located(at), model=Name(other.name)
            )
    return ""
