"""A hero's blow, with no weapon, one or two."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from deadreckon.core.chance import Pool
from deadreckon.core.errors import Reason
from deadreckon.core.games.zna.board.naming import read_mutant
from deadreckon.core.games.zna.catalogue.board import FOG_TOUGHNESS
from deadreckon.core.games.zna.catalogue.exploring import HERO_BELT, HERO_PROFILE, HERO_SLOTS
from deadreckon.core.games.zna.catalogue.fighting import (
    CHEM_BLUE,
    CHEM_COLOURS,
    COMBAT_ACTION,
    COMBAT_AMMO,
    COMBAT_KINDS,
    COMBAT_MELEE,
    COMBAT_RANGED,
    COMBAT_TWO,
    COMBAT_WOUNDS,
)
from deadreckon.core.games.zna.catalogue.supplies import (
    DICE_ATTACK,
    HOUSE_HEROES,
    HOUSE_MUTANTS,
    HOUSE_RESOURCES,
    HOUSE_UPGRADES,
)
from deadreckon.core.games.zna.content import ATTACK_DIE, BLUE, HANDS, Resource, if_house
from deadreckon.core.games.zna.content.items import TWO_HANDS, label, read_item, split, weapon_of
from deadreckon.core.games.zna.rules import phrases
from deadreckon.core.games.zna.rules.action import (
    Action,
    find_equipped,
    in_the_line,
    not_equipped,
    out_of_reach,
    within_reach,
)
from deadreckon.core.games.zna.rules.harm import die
from deadreckon.core.games.zna.rules.mutants import activate
from deadreckon.core.games.zna.rules.stock import spend_load
from deadreckon.core.games.zna.rules.wounds import (
    fog_toughness,
    toughness,
    toughness_grounds,
    wound,
)
from deadreckon.core.games.zna.state import Hero, Mutant, Zna
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.questions import Choice
from deadreckon.core.sentences import logged_list
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Count, Joined, Listed, Msg, Name, names
from deadreckon.events.zna import AbilityUsed, BlowStruck, DieRerolled

KEEP = "keep"


class Wielded(NamedTuple):
    """A weapon in a blow, and the cubes that it spends."""

    item: str
    record: Resource
    cubes: int

    @property
    def card(self) -> str:
        return split(self.item).card


def _only_mutant(state: Zna, actor: str, words: Words) -> str:
    able = dict.fromkeys(move.mutant for move in Attack.legal(state, actor)) or state.mutants
    return words.sole(able, "mutant")


class Attack(Action):
    """Each of `weapons` has the cubes that it spends; with 0, the fewest that it can."""

    verb = "attack"
    aliases: ClassVar[tuple[str, ...]] = ("strike",)
    form = "attack MUTANT [WEAPON [CUBES]] [WEAPON [CUBES]]"

    mutant: str
    weapons: tuple[tuple[str, int], ...] = ()

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        words.take("on")
        is_unsaid = words.done or words.take("with")
        mutant = _only_mutant(state, actor, words) if is_unsaid else read_mutant(state, words)
        weapons = []
        words.take("with")
        words.take("bare hands")
        while not words.done:
            weapons.append((read_item(state.content, words), words.maybe_number(0, 99) or 0))
            words.take("and")
        return cls(actor, mutant, tuple(weapons))

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        hero = state.heroes[actor]
        reach = max([1, *(w.range for i in hero.equipped() if (w := weapon_of(state.content, i)))])
        near = [n for n, m in state.mutants.items() if state.grid.range(hero.zone, m.zone) <= reach]
        choices = armings(state, hero) if near else []
        yield from (cls(actor, mutant, weapons) for mutant in near for weapons in choices)

    def text(self) -> str:
        weapons = (f"{item} {cubes}" if cubes else item for item, cubes in self.weapons)
        return " ".join((self.verb, self.mutant, *weapons))

    def wield(self, state: Zna, hero: Hero) -> tuple[list[Wielded], list[Reason]]:
        """The weapons that the hero has of those named, and why any other is missing."""
        held, wielded, missing = hero.equipped(), [], []
        for wanted, cubes in self.weapons:
            item = find_equipped(held, wanted, BLUE)
            record = weapon_of(state.content, wanted)
            if record is None:
                missing.append(
                    Reason(COMBAT_KINDS, Msg("{card:the} is not a weapon", card=Name(wanted)))
                )
            elif item is None:
                missing.append(not_equipped(hero, wanted))
            else:
                held.remove(item)
                wielded.append(Wielded(item, record, cubes or _fewest_cubes(record)))
        return wielded, missing

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        wielded, missing = self.wield(state, hero)
        yield from missing
        yield from _ill_matched(wielded)
        zone = state.mutants[self.mutant].zone
        if not self.weapons:
            yield from self._too_far_to_hit(state, hero, zone)
        for weapon in wielded:
            yield from _unloaded(state, weapon)
            reach = weapon.record.range
            yield from out_of_reach(
                state, hero, self.mutant, zone, weapon.card, reach, COMBAT_ACTION
            )

    def _too_far_to_hit(self, state: Zna, hero: Hero, zone: str) -> Iterator[Reason]:
        """Whoever meant a shot, and doubts it for a figure in the way, is told of that too."""
        bare = phrases.BARE_HANDS
        for reason in out_of_reach(state, hero, self.mutant, zone, bare, 0, COMBAT_ACTION):
            armed = any(split(item).left for item in hero.equipped())
            line = [each.text for each in in_the_line(state, hero.zone, zone)] if armed else []
            hint = line and Msg("name a weapon to shoot: {line}", line=line[0])
            yield replace(reason, text=Joined([reason.text, hint], "; "))

    def doubts(self, state: Zna, hero: Hero) -> Iterator[Ground]:
        zone, wielded = state.mutants[self.mutant].zone, self.wield(state, hero)[0]
        if is_ranged(wielded):
            yield from within_reach(state, hero, zone, min(wielded, key=_range).card)
            if state.grid.adjacent(hero.zone, zone):
                yield Ground(COMBAT_TWO, Msg("a shot may be fired point-blank"))
            elif state.mutants_beside(hero.zone):
                yield Ground(
                    COMBAT_ACTION, Msg("an adjacent mutant does not stop a shot at another")
                )
        if wielded[1:]:
            yield Ground(COMBAT_TWO, Msg("two weapons strike one blow, with one roll"))
        for weapon in wielded:
            if weapon.item not in hero.gear[HANDS]:
                yield Ground(
                    HERO_BELT, Msg("{card:the} is ready on the belt", card=Name(weapon.card))
                )
        if not wielded:
            yield Ground(COMBAT_ACTION, Msg("a blow needs no weapon"))

    def act(self, table: Table[Zna], hero: Hero) -> None:
        state = table.state
        mutant, wielded = state.mutants[self.mutant], self.wield(state, hero)[0]
        bonuses = list(damage_bonuses(state, hero, wielded))
        cites = _rules_used(hero, wielded)
        for weapon in wielded:
            if weapon.record.is_gun:
                spend_load(table, hero, weapon.item, 1, COMBAT_AMMO)
            else:
                spend_load(table, hero, weapon.item, weapon.cubes, CHEM_BLUE)
        activate(table, mutant, hero.name)
        rolls: list[Cause] = []
        rolled = _roll(table, hero, is_ranged(wielded), rolls)
        if mutant.name in state.mutants:
            name = logged_list([weapon.card for weapon in wielded]) or phrases.BARE_HANDS
            blow = _blow(state, hero, mutant, name, rolled, bonuses, cites)
            table.emit(blow, *rolls, lambda: toughness_grounds(state, mutant))
            wound(table, mutant, blow.wounds, hero, name, blow, lambda: _divided(blow))


class Shoot(Attack):
    """An attack that, with no weapon named, takes a ranged one rather than bare hands."""

    verb = "shoot"
    aliases = ()
    form = "shoot MUTANT [WEAPON [CUBES]] [WEAPON [CUBES]]"

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        move = super().parse(state, actor, words)
        if move.weapons:
            return move
        held = state.heroes[actor].equipped()
        ranged = [i for i in held if (weapon := weapon_of(state.content, i)) and weapon.range]
        named = [label(item, held) for item in [i for i in ranged if split(i).left] or ranged]
        if len(set(named)) > 1:
            raise words.error(Msg("Say with which weapon: {weapons}.", weapons=names(named, "or")))
        return cls(actor, move.mutant, tuple((name, 0) for name in named[:1]))

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        return iter(())

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        if self.weapons:
            yield from super().objections(state, hero)
        else:
            yield not_equipped(hero, "ranged weapon")


def is_ranged(wielded: Sequence[Wielded]) -> bool:
    return bool(wielded and wielded[0].record.range)


def _range(weapon: Wielded) -> int:
    return weapon.record.range


def _divided(blow: BlowStruck) -> Iterator[Ground]:
    text = Msg("{damage} damage against Toughness {n}", damage=blow.damage, n=blow.toughness)
    yield Ground(COMBAT_WOUNDS, text)


def _fewest_cubes(weapon: Resource) -> int:
    return int(bool(weapon.cubes and weapon.range))


def armings(state: Zna, hero: Hero) -> list[tuple[tuple[str, int], ...]]:
    """Each way to name no weapon, one or two in a blow. Not all of them are legal."""
    armed = [(item, w) for item in hero.equipped() if (w := weapon_of(state.content, item))]
    uses = [_uses(state, hero, item, weapon) for item, weapon in armed]
    pairs = [(a, b) for one, other in combinations(uses, 2) for a in one for b in other]
    return list(dict.fromkeys([(), *((use,) for each in uses for use in each), *pairs]))


def can_strike_with(state: Zna, wielded: Sequence[Wielded]) -> bool:
    """Whether some weapons go together and are loaded, whatever the target."""
    return not any(_ill_matched(wielded)) and not any(any(_unloaded(state, w)) for w in wielded)


def _uses(state: Zna, hero: Hero, item: str, weapon: Resource) -> list[tuple[str, int]]:
    """Each way to name a weapon in a blow."""
    _, load, left = split(item)
    most = min(left, state.content.standard.blue_cubes) if load == BLUE else 0
    name = label(item, hero.equipped())
    return [(name, cubes) for cubes in (0, *range(_fewest_cubes(weapon) + 1, most + 1))]


def _ill_matched(wielded: Sequence[Wielded]) -> Iterator[Reason]:
    if len(wielded) < 2:
        return
    cards = names(weapon.card for weapon in wielded)
    if len(wielded) > 2:
        yield Reason(
            COMBAT_ACTION, Msg("{cards:the} are more than two weapons", cards=cards), waivable=True
        )
    elif (hands := sum(weapon.record.hands for weapon in wielded)) > TWO_HANDS:
        yield Reason(
            HERO_SLOTS, Msg("{cards:the} take {n} hands", cards=cards, n=hands), waivable=True
        )
    if len({bool(weapon.record.range) for weapon in wielded}) > 1:
        yield Reason(
            COMBAT_TWO,
            Msg("{cards:the} mix melee and ranged in one blow", cards=cards),
            waivable=True,
        )


def _unloaded(state: Zna, weapon: Wielded) -> Iterator[Reason]:
    card, load, left = split(weapon.item)
    most = state.content.standard.blue_cubes if load == BLUE else _fewest_cubes(weapon.record)
    if weapon.record.range and not left:
        yield Reason(
            COMBAT_KINDS,
            Msg(
                "{card:the} has no ammunition in it"
                if weapon.record.is_gun
                else "{card:the} has no product in it",
                card=Name(card),
            ),
            waivable=True,
        )
    elif weapon.cubes and not weapon.record.cubes:
        yield Reason(
            COMBAT_KINDS,
            Msg("{card:the} is a physical weapon, and spends no cubes", card=Name(card)),
        )
    elif weapon.cubes > left:
        yield Reason(
            CHEM_BLUE,
            Msg(
                "{card:the} holds {n:# cube|# cubes}, not {wanted}",
                card=Name(card),
                n=left,
                wanted=weapon.cubes,
            ),
        )
    elif weapon.cubes > most and load == BLUE:
        yield Reason(
            CHEM_BLUE,
            Msg("a weapon spends at most {cubes}", cubes=Count(most, "blue cube")),
            waivable=True,
        )
    elif weapon.cubes > most:
        yield Reason(
            CHEM_COLOURS,
            Msg(
                "{card:the} holds {load}, and only Blue adds damage",
                card=Name(card),
                load=Name(load),
            ),
        )


def damage_bonuses(state: Zna, hero: Hero, wielded: Sequence[Wielded]) -> Iterator[Modifier]:
    """What is added to the dice."""
    content, ranged = state.content, is_ranged(wielded)
    for weapon in wielded:
        card, load, _ = split(weapon.item)
        yield Modifier(
            COMBAT_RANGED if ranged else COMBAT_MELEE, card, "damage", weapon.record.damage
        )
        if load in content.resources:
            yield Modifier(COMBAT_RANGED, load, "damage", content.resources[load].damage)
        elif load == BLUE and weapon.cubes:
            amount = weapon.cubes * content.standard.blue_damage
            yield Modifier(CHEM_BLUE, phrases.cubes(weapon.cubes, BLUE), "damage", amount)
    for ability, amount in state.bonuses(hero, "ranged_damage" if ranged else "melee_damage"):
        yield Modifier(HOUSE_HEROES, ability, "damage", amount)


def _rules_used(hero: Hero, wielded: Sequence[Wielded]) -> list[str]:
    rules = [COMBAT_ACTION, *([COMBAT_TWO] if len(wielded) > 1 else [])]
    for weapon in wielded:
        rules += if_house(weapon.record, HOUSE_RESOURCES)
        rules += [] if weapon.item in hero.gear[HANDS] else [HERO_BELT]
    return rules


def _roll(table: Table[Zna], hero: Hero, ranged: bool, rolls: list[Cause]) -> int:
    """The total of the dice. The events that made it are added to `rolls`."""
    state, stat = table.state, "dexterity" if ranged else "strength"
    profile, count = state.content.heroes[hero.name], state.stat(hero, stat)
    modifiers = [Modifier(HERO_PROFILE, phrases.FROM_STAT[stat], "dice", getattr(profile, stat))]
    if extra := count - getattr(profile, stat):
        modifiers.append(Modifier(HOUSE_UPGRADES, hero.upgrade, "dice", extra))
    pool = Pool(
        die(state, ATTACK_DIE), count, hero.name, phrases.FOR_DAMAGE, modifiers=tuple(modifiers)
    )
    cites = if_house(state.content.dice[ATTACK_DIE], DICE_ATTACK) + if_house(profile, HOUSE_HEROES)
    faces: list[int] = []
    with table.skippable("roll"):
        faces += table.roll(
            pool, rule=COMBAT_RANGED if ranged else COMBAT_MELEE, cites=cites
        ).numbers
        rolls += [table.last] if faces else []
        while ranged and (ability := state.unspent(hero, "ranged_rerolls")):
            if not _reroll(table, hero, ability, faces):
                break
            rolls.append(table.last)
    return sum(faces)


def _reroll(table: Table[Zna], hero: Hero, ability: str, faces: list[int]) -> bool:
    """Offer to roll one of `faces` again, and change it if the hero does."""
    answers = {KEEP: None, **{f"reroll {face}": face for face in sorted(faces)}}
    prompt = Msg(
        "Does {hero} use {ability} on one of {faces}",
        hero=Name(hero.name),
        ability=Name(ability),
        faces=Listed(faces),
    )
    was = table.ask(
        Choice("reroll", hero.name, prompt, lambda _: answers, rule=HOUSE_HEROES, default=KEEP)
    )
    if was is None:
        return False
    table.emit(AbilityUsed(rule=HOUSE_HEROES, hero=hero.name, ability=ability))
    face = table.roll(
        Pool(die(table.state, ATTACK_DIE), 1, hero.name, ability), rule=HOUSE_HEROES
    ).total
    table.emit(DieRerolled(rule=HOUSE_HEROES, hero=hero.name, was=was, face=face), table.last)
    faces[faces.index(was)] = face
    return True


def _blow(
    state: Zna,
    hero: Hero,
    mutant: Mutant,
    weapon: str,
    rolled: int,
    bonuses: list[Modifier],
    cites: list[str],
) -> BlowStruck:
    damage, tough = rolled + sum(bonus.amount for bonus in bonuses), toughness(state, mutant)
    modifiers = [bonus for bonus in bonuses if bonus.amount]
    if fog := fog_toughness(state, mutant):
        modifiers.append(Modifier(FOG_TOUGHNESS, phrases.FROM_FOG, "toughness", fog))
    house = if_house(state.profile(mutant), HOUSE_MUTANTS)
    return BlowStruck(
        rule=COMBAT_WOUNDS,
        cites=tuple(dict.fromkeys([*cites, *(each.rule for each in modifiers), *house])),
        hero=hero.name,
        mutant=mutant.name,
        kind=mutant.kind,
        zone=mutant.zone,
        weapon=weapon,
        rolled=rolled,
        damage=damage,
        toughness=tough,
        wounds=damage // tough,
        modifiers=tuple(modifiers),
    )
