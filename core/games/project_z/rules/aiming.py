"""A shot before its dice: what forbids it, and where each die of either side comes from."""

from collections.abc import Iterable, Iterator

from deadreckon.core.errors import Reason
from deadreckon.core.games.project_z.board.geometry import inches
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.catalogue import combat, gear, ground, turn
from deadreckon.core.games.project_z.content import units
from deadreckon.core.games.project_z.rules import measuring
from deadreckon.core.games.project_z.rules.acting import absent, no_enemy
from deadreckon.core.games.project_z.rules.armoury import (
    SCOPE,
    Armed,
    fitted_rows,
    guard,
    guns,
    is_used_up,
    more,
)
from deadreckon.core.games.project_z.state import Model, Skirmish
from deadreckon.core.grounds import Ground
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, names


def shooter_objections(state: Skirmish, shooter: Model, armed: Armed) -> Iterator[Reason]:
    """What keeps a model from firing a weapon at anyone, its Ammo markers aside."""
    name = Name(shooter.name)
    if armed.name not in guns(state, shooter):
        yield Reason(gear.WEAPON_CARRY, _not_carried(shooter, armed.name), waivable=True)
    for each in armed.fitted:
        if each not in shooter.carries:
            yield Reason(gear.WEAPON_CARRY, _not_carried(shooter, each), waivable=True)
        if armed.name not in (fits := fitted_rows(state, each)):
            text = Msg(
                "{fitting} fits {rows}, not {weapon}"
                if fits
                else "{fitting} fits nothing, not {weapon}",
                fitting=Name(each),
                rows=names(fits, "or"),
                weapon=Name(armed.name),
            )
            yield Reason(
                gear.WEAPON_CARRY, text, waivable=True, cites=(gear.WEAPON_SCOPE,) * (each == SCOPE)
            )
    foes = measuring.engaged_with(state, shooter)
    if foes and combat.SHOOT_IN_CONTACT_READING.of(state) == "barred":
        text = Msg(
            "{model} is in contact with {foes}", model=name, foes=names(foe.name for foe in foes)
        )
        yield Reason(combat.SHOOT_LEGAL, text, waivable=True)
    for held in armed.traits:
        if is_used_up(shooter, armed, held):
            text = Msg("{model} has used up the {weapon}", model=name, weapon=Name(armed.name))
            yield Reason(held.rule, text, waivable=True)
        forbids = held.own or gear.HINDERED_READING.of(state) == "no_move"
        if held.does.stationary_only and shooter.moved and forbids:
            text = Msg(
                "{model} has moved this turn, and {trait} needs a stationary shooter",
                model=name,
                trait=Name(held.name),
            )
            yield Reason(held.rule, text, waivable=True, cites=(ground.MOVE_LEAVE,))


def _not_carried(model: Model, weapon: str) -> Text:
    return Msg("{model} carries no {weapon}", model=Name(model.name), weapon=Name(weapon))


def target_objections(
    state: Skirmish, shooter: Model, target: Model, armed: Armed
) -> Iterator[Reason]:
    if not target.on_table:
        yield from absent(target)
        return
    if target.team == shooter.team:
        yield Reason(
            combat.SHOOT_LEGAL, no_enemy(target), target is not shooter, (turn.MODEL_STATE,)
        )
    if walls := measuring.blockers(state, shooter, target):
        text = Msg(
            "{walls} {walls:hides|hide} {target} from {shooter}",
            walls=Listed(walls),
            target=Name(target.name),
            shooter=Name(shooter.name),
        )
        yield Reason(ground.GEO_SIGHT, text, waivable=True, cites=(combat.SHOOT_LEGAL,))
    between = measuring.gap(state, shooter, target)
    if between is None or between.within(armed.reach):
        return
    facts = {
        "target": Name(target.name),
        "distance": Inches(between.units),
        "weapon": Name(armed.name),
        "reach": Inches(armed.reach),
    }
    known = (measuring.gap_rule(state, shooter, target),)
    for held in armed.traits:
        if held.does.no_long_range:
            text = Msg(
                "{target} is {distance} away; {weapon} reaches {reach} and no further", **facts
            )
            yield Reason(held.rule, text, waivable=True, cites=known)
    if combat.LONG_RANGE_READING.of(state) == "double" and not between.within(2 * armed.reach):
        text = Msg(
            "{target} is {distance} away; {weapon} reaches {reach}, or {most} at most",
            most=Inches(2 * armed.reach),
            **facts,
        )
        yield Reason(combat.SHOOT_RANGE, text, waivable=True, cites=known)


def shot_grounds(state: Skirmish, shooter: Model, target: Model, armed: Armed) -> Iterator[Ground]:
    """What might have stopped a legal shot, the most doubtful first."""
    who, whom = Name(shooter.name), Name(target.name)
    if others := [each for each in measuring.engaged_with(state, target) if each is not shooter]:
        text = Msg(
            "{target} is in melee with {others}, which bars no shot",
            target=whom,
            others=names(each.name for each in others),
        )
        yield Ground(combat.SHOOT_INTO_MELEE, text)
    if foes := measuring.engaged_with(state, shooter):
        text = Msg(
            "{model} may shoot though in contact with {foes}",
            model=who,
            foes=names(each.name for each in foes),
        )
        yield Ground(combat.SHOOT_LEGAL, text)
    for each in measuring.on_the_line(state, shooter, target):
        if each.team == shooter.team:
            text = Msg(
                "{friend} is in the way, but a friend is no obstacle", friend=Name(each.name)
            )
            yield Ground(combat.SHOOT_MODELS, text, (ground.GEO_SEGMENT,))
    if SCOPE in armed.fitted and armed.name not in state.content.weapon(SCOPE).fits:
        yield Ground(
            gear.WEAPON_SCOPE, Msg("nothing keeps a scope off {weapon:a}", weapon=Name(armed.name))
        )


def line_grounds(state: Skirmish, shooter: Model, target: Model, armed: Armed) -> Iterator[Ground]:
    """The obstacles, range and sight of a legal shot."""
    yield from obstacle_grounds(state, shooter, target)
    if between := measuring.gap(state, shooter, target):
        text = Msg(
            "{target} is {distance} away, within the range of {reach}"
            if between.within(armed.reach)
            else "{target} is {distance} away: past {reach} a shot is only Inaccurate",
            target=Name(target.name),
            distance=Inches(between.units),
            reach=Inches(armed.reach),
        )
        yield Ground(combat.SHOOT_RANGE, text, (measuring.gap_rule(state, shooter, target),))
    if shooter.at and target.at and measuring.pieces(state, measuring.WALL):
        yield Ground(ground.GEO_SIGHT, no_wall(shooter, target))


def obstacle_grounds(state: Skirmish, shooter: Model, target: Model) -> Iterator[Ground]:
    for each in measuring.crossed(state, shooter, target):
        text = Msg(
            "{what} is in the way: a shot is Inaccurate, not blocked",
            what=Name(each.name, "source"),
        )
        yield Ground(each.rules[0], text, each.rules[1:])


def no_wall(a: Model, b: Model) -> Text:
    return Msg("no wall is on the line from {a} to {b}", a=Name(a.name), b=Name(b.name))


def cover_ground(state: Skirmish, shooter: Model, target: Model) -> tuple[bool, Ground]:
    """Whether the target has cover, and why."""
    shelter = measuring.cover(state, shooter, target)
    known = ground.GEO_TOUCH if target.at else ground.GEO_MEASURED
    said = {"target": Name(target.name), "shelter": Name(shelter, "source")}
    if model := state.models.get(shelter):
        text = Msg("{target} touches {shelter}, which is an obstacle and gives cover", **said)
        cites = (
            combat.SHOOT_MODELS,
            combat.SHOOT_COVER_VALUE,
            measuring.gap_rule(state, model, target),
        )
        return True, Ground(combat.SHOOT_COVER, text, cites)
    text = Msg(
        "{target} touches {shelter}, which gives cover"
        if shelter
        else "{target} touches nothing that gives cover",
        **said,
    )
    return bool(shelter), Ground(combat.SHOOT_COVER, text, (combat.SHOOT_COVER_VALUE, known))


def firepower(shooter: Model, armed: Armed) -> list[Modifier]:
    """The dice of a shot before any penalty: those that a burst can share out."""
    extra = [more(combat.SHOOT_VALUES, "Shooting", shooter.stats.shooting)]
    extra += [more(held.rule, held.name, held.does.shooting_dice) for held in armed.traits]
    return [*armed.sources, *(each for each in extra if each.amount)]


def inaccuracies(state: Skirmish, shooter: Model, target: Model, armed: Armed) -> list[Modifier]:
    """Each cause of Inaccurate, as the dice that it costs."""
    found = []
    between = measuring.gap(state, shooter, target)
    if between and not between.within(armed.reach):
        banded = combat.LONG_RANGE_READING.of(state) == "per_band" and armed.reach
        bands = (between.units - 1) // armed.reach if banded else 1
        source = f"long range, {inches(between.units)} against {inches(armed.reach)}"
        found.append(more(combat.SHOOT_RANGE, source, -bands))
    leans = combat.OWN_OBSTACLE_READING.of(state) == "ignored"
    for each in measuring.crossed(state, shooter, target):
        if not (leans and each.at_shooter):
            found.append(more(each.rules[0], f"{each.name} in the way", -1))
    if shooter.moved and gear.HINDERED_READING.of(state) == "inaccurate":
        hindering = (held for held in armed.traits if held.does.stationary_only and not held.own)
        found += [more(held.rule, f"{held.name}, having moved", -1) for held in hindering]
    return found


def resilience(
    state: Skirmish, shooter: Model, target: Model, armed: Armed, *, blasted: bool = False
) -> list[Modifier]:
    """The dice of a model that is shot at, or `blasted` beside the target."""
    found = [more(combat.SHOOT_VALUES, "Resilience", target.stats.resilience)]
    if not blasted and (shelter := measuring.cover(state, shooter, target)):
        found.append(more(combat.SHOOT_COVER, f"cover from {shelter}", 1))
        denying = [held for held in armed.traits if held.does.denies_cover]
        found += [more(held.rule, f"{held.name}, which denies cover", -1) for held in denying[:1]]
    found += guard(state, target, melee=False)
    piercing = (held for held in armed.traits if held.does.target_resilience)
    return found + [more(held.rule, held.name, held.does.target_resilience) for held in piercing]


def caught_in_blast(state: Skirmish, target: Model, armed: Armed) -> list[tuple[Model, int, str]]:
    """The other models that a shot at the target strikes, each with its distance and the rule."""
    held = max(armed.traits, key=lambda each: each.does.blast, default=None)
    if held is None or not held.does.blast:
        return []
    return [
        (other, between.units, held.rule)
        for other in state.on_table()
        if other is not target and (between := measuring.gap(state, target, other))
        if between.within(units(held.does.blast)) and not measuring.blockers(state, target, other)
    ]


def itemised(modifiers: Iterable[Modifier]) -> Text:
    """`3 for Shotgun; +1 for Shooting; -1 for fence in the way`."""
    return Joined(
        (
            Msg(
                "{n:+} for {source}" if index else "{n} for {source}",
                n=each.amount,
                source=Name(each.source, "source"),
            )
            for index, each in enumerate(modifiers)
        ),
        "; ",
    )
