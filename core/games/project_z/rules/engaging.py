"""Coming into contact: who may engage whom, and where the base ends up."""

from collections.abc import Iterator
from typing import NamedTuple

from deadreckon.core.errors import Reason
from deadreckon.core.games.project_z.board.geometry import (
    CONTACT,
    INCH,
    Gap,
    Point,
    located,
    square,
)
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.board.paths import ENGAGING_LEG, Disc, Fault
from deadreckon.core.games.project_z.catalogue import combat, ground
from deadreckon.core.games.project_z.rules import measuring
from deadreckon.core.games.project_z.rules.armoury import own_traits
from deadreckon.core.games.project_z.rules.plans import held_fast, past_friends
from deadreckon.core.games.project_z.state import Model, Skirmish
from deadreckon.core.grounds import Ground
from deadreckon.events.message import Msg, Name, Text, names

ENGAGING = 2 * INCH


class Approach(NamedTuple):
    """How a model comes into contact: whether it `moves`, and to where if it has coordinates."""

    moves: bool
    at: Point | None = None
    reasons: tuple[Reason, ...] = ()


def in_engaging_range(state: Skirmish, between: Gap) -> bool:
    strict = combat.ENGAGE_EDGE_READING.of(state) == "strict"
    return between.under(ENGAGING) if strict else between.within(ENGAGING)


def approach(state: Skirmish, model: Model, target: Model, at: Point | None = None) -> Approach:
    """A distance that nobody measured is taken to be short enough."""
    between = measuring.gap(state, model, target)
    if between and between.within(CONTACT):
        return Approach(moves=False)
    reasons = []
    if between and not in_engaging_range(state, between):
        strict = combat.ENGAGE_EDGE_READING.of(state) == "strict"
        text = Msg(
            "{target} is {distance} away; engaging needs less than {most}"
            if strict
            else "{target} is {distance} away; engaging needs {most} or less",
            target=Name(target.name),
            distance=Inches(between.units),
            most=Inches(ENGAGING),
        )
        known = (measuring.gap_rule(state, model, target),)
        reasons.append(Reason(combat.MELEE_ENGAGE, text, waivable=True, cites=known))
    if foes := measuring.engaged_with(state, model):
        if combat.ENGAGE_FROM_CONTACT_READING.of(state) == "barred":
            text = Msg(
                "{model} is already in contact with {foes}",
                model=Name(model.name),
                foes=names(foe.name for foe in foes),
            )
            reasons.append(Reason(combat.MELEE_CONTACT, text, waivable=True))
        else:
            reasons += held_fast(state, model)
    stated = state.measure(model.name, target.name)
    if stated.sight is False:
        text = Msg(
            "a wall, as stated, stands between {model} and {target}",
            model=Name(model.name),
            target=Name(target.name),
        )
        reasons.append(Reason(combat.MELEE_CONTACT, text, True, (ground.GEO_MEASURED,)))
    if not (model.at and target.at) or stated.range is not None:
        return Approach(True, None, tuple(reasons))
    if between and not between.within(ENGAGING_LEG):
        return Approach(True, None, tuple(reasons))
    mover = measuring.mover(state, model, model.at, ENGAGING_LEG)
    past = bool(mover.friends) and combat.ENGAGE_PAST_FRIENDS_READING.of(state) == "allowed"
    end = at or mover.contact_point(Disc(target.name, target.at, target.radius), past_friends=past)
    if end is None:
        grounding = tuple(held.rule for held in own_traits(state, model) if held.does.grounded)
        text = Msg(
            "terrain or bases bar every straight way from {model} to {target}"
            if grounding
            else "walls or bases bar every straight way from {model} to {target}",
            model=Name(model.name),
            target=Name(target.name),
        )
        reasons.append(Reason(combat.MELEE_CONTACT, text, waivable=True, cites=grounding))
    elif not Gap(square(end, target.at), model.radius + target.radius).within(CONTACT):
        reasons.append(
            Reason(
                combat.MELEE_CONTACT,
                Msg(
                    "{point} does not touch {target}", point=located(end), target=Name(target.name)
                ),
            )
        )
    elif fault := next(mover.engaging_faults(end, past_friends=past), None):
        text = Msg("the way to {point} is barred: {what}", point=located(end), what=_bar(fault))
        reasons.append(Reason(combat.MELEE_CONTACT, text))
    return Approach(True, end, tuple(reasons))


def attack_grounds(
    state: Skirmish, model: Model, target: Model, at: Point | None
) -> Iterator[Ground]:
    """What might have stopped a legal attack, the most doubtful first."""
    who, whom = Name(model.name), Name(target.name)
    way, between = approach(state, model, target, at), measuring.gap(state, model, target)
    if way.moves and (foes := measuring.engaged_with(state, model)):
        text = Msg(
            "{model} may leave {foes} to engage", model=who, foes=names(foe.name for foe in foes)
        )
        yield Ground(combat.MELEE_CONTACT, text)
    if model.at and way.at:
        yield from past_friends(state, model, (model.at, way.at), combat.MELEE_CONTACT)
    if between:
        text = Msg(
            "{target} is {distance} away, near enough to engage"
            if way.moves
            else "{target} is in contact already",
            target=whom,
            distance=Inches(between.units),
        )
        yield Ground(combat.MELEE_ENGAGE, text, (measuring.gap_rule(state, model, target),))


def _bar(fault: Fault) -> Text:
    if fault.name:
        return Name(fault.name)
    return Msg("too far") if fault.kind == "too far" else Msg("the table's edge")
