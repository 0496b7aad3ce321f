"""What a model can shoot and fight with, and the traits that come with it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deadreckon.core.games.project_z.board.geometry import INCH
from deadreckon.core.games.project_z.catalogue import combat, gear
from deadreckon.core.games.project_z.content import Pack, Profile, Trait, Weapon, units
from deadreckon.core.games.project_z.state import Model, Skirmish
from deadreckon.events.kernel import Modifier
from deadreckon.events.project_z import Stats

IMPROVISED = "improvised"
SCOPE = "scope"
UNARMED = "teeth"
"""What a profile with dice of its own fights with."""


class Held(NamedTuple):
    """A trait in force. One that is `own` is the model's, whatever weapon it uses."""

    name: str
    does: Trait
    own: bool = False

    @property
    def rule(self) -> str:
        return gear.rule_of(gear.TRAIT, self.name)


class Armed(NamedTuple):
    """A weapon in use, with what is `fitted` to it. `sources` add up to its dice."""

    name: str
    fitted: tuple[str, ...]
    reach: int
    sources: tuple[Modifier, ...]
    traits: tuple[Held, ...]
    cites: tuple[str, ...]

    @property
    def dice(self) -> int:
        return total(self.sources)


def more(rule: str, source: str, amount: int) -> Modifier:
    """So many dice more, or fewer."""
    return Modifier(rule, source, "dice", amount)


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(each.amount for each in modifiers)


def stats_of(content: Pack, name: str) -> Stats:
    profile: Profile = content.profiles[name]
    return Stats(
        name,
        units(profile.move),
        profile.resilience,
        radius_with(content, profile.traits),
        profile.melee,
        profile.shooting,
        profile.traits,
    )


def radius_with(content: Pack, traits: Iterable[str]) -> int:
    return max([INCH, *(units(content.traits[name].base) for name in traits)]) // 2


def own_traits(state: Skirmish, model: Model) -> list[Held]:
    """The traits that are always in force: the profile's, and passive ones of what it carries."""
    content = state.content
    names = [*model.stats.traits]
    for weapon in model.carries:
        names += [name for name in content.weapon(weapon).traits if content.traits[name].passive]
    return [Held(name, content.traits[name], own=True) for name in dict.fromkeys(names)]


def row_rule(state: Skirmish, name: str) -> str:
    """The rule that prints a weapon's row, unless a pack or a definition has changed the row."""
    family = gear.RANGED if name in state.content.ranged else gear.ARMS
    row = state.content.weapon(name)
    printed = set(map(row.provenance_of, ("range", "dice", "traits"))) == {"printed"}
    return gear.rule_of(family, name) if printed else gear.OWN_ROW


def arm(state: Skirmish, model: Model, name: str, fitted: tuple[str, ...] = ()) -> Armed:
    """A row of either table in a model's hands."""
    content = state.content
    rows = {each: content.weapon(each) for each in (name, *fitted)}
    names = dict.fromkeys(trait for row in rows.values() for trait in row.traits)
    own = [held for held in own_traits(state, model) if held.name not in names]
    traits = (*(Held(each, content.traits[each]) for each in names), *own)
    return Armed(
        name,
        fitted,
        sum(units(row.range) for row in rows.values()),
        tuple(more(row_rule(state, each), each, row.dice) for each, row in rows.items()),
        traits,
        (gear.RANGED if name in content.ranged else gear.ARMS,),
    )


def is_used_up(model: Model, armed: Armed, held: Held) -> bool:
    """Whether one of a weapon's traits leaves no use of any copy that the model carries."""
    copies = max(1, model.carries.count(armed.name))
    return 0 < held.does.uses * copies <= model.used.count(armed.name)


def _rows_of(state: Skirmish, model: Model) -> tuple[str, ...]:
    """What a model carries, and the row for each weapon that it carries two of."""
    twice = [name for name in model.carries if model.carries.count(name) > 1]
    rows = state.content.weapons.items() if twice else ()
    return *model.carries, *(name for name, row in rows if row.pair_of in twice)


def guns(state: Skirmish, model: Model) -> dict[str, str]:
    """Each row that a model may fire, and the rule that lets it."""
    content = state.content
    rows: dict[str, str] = {}
    for name in _rows_of(state, model):
        row = content.ranged.get(name)
        if row is None or row.fits:
            continue
        rows.setdefault(name, gear.WEAPON_CARRY)
        for trait in row.traits:
            if row.gun and content.traits[trait].switches_rows:
                same = (other for other, each in content.ranged.items() if each.gun == row.gun)
                rows |= dict.fromkeys(same, gear.rule_of(gear.TRAIT, trait))
    return rows


def fitted_rows(state: Skirmish, fitting: str) -> tuple[str, ...]:
    """The rows that a fitting can be added to."""
    content = state.content
    if fitting == SCOPE and content.weapon(SCOPE).fits and gear.SCOPE_READING.of(state) != "listed":
        return tuple(name for name, row in content.ranged.items() if not row.fits)
    return content.weapon(fitting).fits


def fittings(state: Skirmish, model: Model, name: str) -> tuple[str, ...]:
    """What a model carries that fits a row."""
    return tuple(e for e in dict.fromkeys(model.carries) if name in fitted_rows(state, e))


def hand_weapons(state: Skirmish, model: Model) -> dict[str, Armed]:
    """What a model can fight with, by the name of what it carries, most dice first."""
    found = {each.name: each for each in _hand_weapons(state, model)}
    ranked = dict(sorted(found.items(), key=lambda each: -each[1].dice))
    return ranked or {(bare := bare_handed(state, model)).name: bare}


def _hand_weapons(state: Skirmish, model: Model) -> Iterator[Armed]:
    content = state.content
    for name in _rows_of(state, model):
        row: Weapon = content.weapon(name)
        if row.counts_as:
            pair = _pair_row(content, row.counts_as) if row.pair_of else ""
            is_pair = pair and gear.TWO_PISTOLS_READING.of(state) == "two_weapons"
            armed = arm(state, model, pair if is_pair else row.counts_as)
            rules = (gear.WEAPON_COUNTS_AS, *[gear.WEAPON_TWO_GUNS] * bool(is_pair))
            yield armed._replace(name=name, cites=(*armed.cites, *rules))
        elif name in content.arms and row.dice and not row.fits:
            yield _in_working_order(state, model, name)
    for name in model.carries:
        other = content.weapon(name).counts_as
        pair = _pair_row(content, other) if other in model.carries else ""
        if pair and gear.MIXED_PAIR.applies(state):
            armed = arm(state, model, pair)
            yield armed._replace(cites=(*armed.cites, gear.WEAPON_COUNTS_AS))


def _pair_row(content: Pack, name: str) -> str:
    return next((each for each, row in content.arms.items() if row.pair_of == name), "")


def _in_working_order(state: Skirmish, model: Model, name: str) -> Armed:
    fitted = fittings(state, model, name)
    armed = arm(state, model, name, fitted)
    for held in armed.traits:
        if model.markers and held.does.markers_per_surge:
            stalled = arm(state, model, IMPROVISED)
            return stalled._replace(name=name, cites=(*stalled.cites, held.rule))
    if fitted:
        own = [t for each in fitted for t in state.content.weapon(each).traits]
        rules = (gear.WEAPON_GRIP, *(gear.rule_of(gear.TRAIT, trait) for trait in own))
        return armed._replace(cites=(*armed.cites, *rules))
    return armed


def bare_handed(state: Skirmish, model: Model) -> Armed:
    dice = state.content.profiles[model.stats.profile].unarmed_dice
    if not dice:
        return arm(state, model, IMPROVISED)
    sources = (more(combat.MELEE_POOL, UNARMED, dice),)
    return Armed(UNARMED, (), 0, sources, tuple(own_traits(state, model)), ())


def guard(state: Skirmish, model: Model, *, melee: bool) -> list[Modifier]:
    """The dice that a shield or the like adds to a fight, or else to Resilience."""
    always = melee == (gear.SHIELD_READING.of(state) == "melee_then_resilience")
    if always:
        held = [(each, each.name, each.does.guard) for each in own_traits(state, model)]
    else:
        still = [] if model.moved else own_traits(state, model)
        held = [(each, f"{each.name}, stationary", each.does.stationary_guard) for each in still]
    return [more(each.rule, source, amount) for each, source, amount in held if amount]


def guard_rows(state: Skirmish, model: Model) -> list[str]:
    """The rules of the rows that give a model a guard."""
    content = state.content
    return [
        row_rule(state, name)
        for name in model.carries
        if any(content.traits[trait].guard for trait in content.weapon(name).traits)
    ]
