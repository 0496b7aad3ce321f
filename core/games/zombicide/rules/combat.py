"""Combat actions: melee, ranged and magic attacks, and reloading."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.catalogue.play import NOISE_ACTION
from deadreckon.core.games.zombicide.rules.abilities import COMBAT, Ability, Kit, kit_of
from deadreckon.core.games.zombicide.rules.actions import (
    Action,
    Price,
    make_noise,
    reveal,
)
from deadreckon.core.games.zombicide.rules.aims import KIND_WORDS, read_aim, read_weapon
from deadreckon.core.games.zombicide.rules.cards import not_ready
from deadreckon.core.games.zombicide.rules.hits import in_line_of_fire, note_cleared, resolve_attack
from deadreckon.core.games.zombicide.rules.plans import Attack, Source
from deadreckon.core.games.zombicide.rules.sight import in_reach, out_of_reach, read_zone
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Arg
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Name, names

ONE_HAND = "one-hand"
"""Named after `with`, it attacks with one card of a dual pair."""


def loaded(kit: Kit, survivor: Survivor, weapon: str) -> int:
    """How many copies of a weapon the survivor can attack with. Empty ones are those in hand."""
    return max(0, kit.ready.count(weapon) - survivor.empty.count(weapon))


def _pairing(state: State, kit: Kit, weapon: str) -> Source | None:
    """What makes a weapon dual, if anything does."""
    card = state.content.equipment[weapon]
    if card.dual:
        return Source(f"second {weapon}", rules.COMBAT_DUAL)
    return next((each.source for each in kit.abilities if each.pairs and each.pairs(card)), None)


def is_paired(state: State, survivor: Survivor, weapon: str) -> bool:
    """Whether the survivor holds a dual pair of a weapon."""
    kit = kit_of(state, survivor)
    return kit.ready.count(weapon) > 1 and _pairing(state, kit, weapon) is not None


def _aim(state: State, survivor: Survivor) -> Mapping[str, int]:
    """The zones that the survivor can aim at, with their ranges."""
    seer = kit_of(state, survivor).seer
    return seer.sees(state, survivor.zone) if seer and seer.sees else state.map.sight(survivor.zone)


def attack_abilities(state: State, kit: Kit, weapon: str, using: tuple[str, ...]) -> list[Ability]:
    """The survivor's abilities and the weapon's own, less the optional ones left unnamed."""
    abilities = list(kit.abilities)
    if effects := state.content.equipment[weapon].effects:
        known = state.edition.skills(state.content)
        abilities += [known[name] for name in effects]
    return [each for each in abilities if not each.optional or each.name in using]


def plan_attack(
    state: State, survivor: Survivor, weapon: str, kind: str, zone: str, using: tuple[str, ...] = ()
) -> Attack:
    kit, card = kit_of(state, survivor), state.content.equipment[weapon]
    attack = Attack(survivor=survivor.name, weapon=weapon, card=card, kind=kind, zone=zone)
    attack.add(Source(weapon, rules.COMBAT_ROLL), "dice", card.dice)
    if weapon in kit.cites and kit.ready.count(weapon) > survivor.hand.count(weapon):
        attack.cites.append(kit.cites[weapon])
    copies = kit.ready.count(weapon) if kind == "melee" else loaded(kit, survivor, weapon)
    if copies > 1 and ONE_HAND not in using and (pairing := _pairing(state, kit, weapon)):
        attack.weapons = 2
        attack.add(pairing, "dice", card.dice)
    for each in attack_abilities(state, kit, weapon, using):
        if each.attack:
            each.attack(each.source, state, survivor, attack)
    if attack.target == 1 and rules.ONES.of(state) == "miss":
        attack.least = 2
    return attack


def usual_kind(state: State, survivor: Survivor, weapon: str, zone: str) -> str:
    """A weapon of two kinds strikes in melee in its own zone, and shoots elsewhere."""
    kinds = state.content.equipment[weapon].attacks
    fitting = [kind for kind in kinds if (kind == "melee") == (zone == survivor.zone)]
    return (*fitting, *kinds, "melee")[0]


def _read_skills(state: State, words: Words) -> tuple[str, ...]:
    known = state.edition.skills(state.content) | {a.name: a for a in state.edition.always}
    aliases = {name.replace("plus-", "+"): name for name in known}
    aliases |= {alias: name for name, each in known.items() for alias in each.aliases}
    using = []
    while not words.done:
        using.append(words.name([ONE_HAND, *known], "skill", aliases))
        words.take("and", "et")
    return tuple(dict.fromkeys(using))


def _only_zone(
    state: State, survivor: Survivor, kind: str, weapon: str | None, words: Words
) -> str:
    if weapon and set(state.content.equipment[weapon].attacks) == {"melee"}:
        return survivor.zone
    there = [
        zone
        for zone in _aim(state, survivor)
        if (here := state.zombies.get(zone)) and kind in ("", *here)
    ]
    moves = Strike.legal(state, survivor.name)
    able = {move.zone for move in moves if move.zone in there and weapon in (None, move.weapon)}
    zones = [zone for zone in there if zone in able] or there
    if len(zones) != 1:
        raise words.error(
            Msg("Name the zone: {zones}.", zones=names(zones, "or"))
            if zones
            else Msg("{who} sees no such zombie. Name the zone.", who=survivor.name)
        )
    return zones[0]


class Strike(Action):
    """`second` is a second zone for a dual pair, and `paired` a second weapon that was named."""

    verb = "attack"
    aliases = ("shoot", "strike", "attaque", "attaquer", "tirer")
    form = "attack ZONE [WEAPON] [melee|ranged|magic] [and ZONE] [with SKILL...]"
    rule = rules.COMBAT_TYPES
    costs = COMBAT

    zone: str
    weapon: str
    how: str = ""
    using: tuple[str, ...] = ()
    second: str = ""
    paired: str = ""

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        cards = state.content.equipment
        zone, kind, weapon = read_aim(state, words)
        zone = zone or _only_zone(state, state.survivor(actor), kind, weapon, words)
        weapon = weapon or read_weapon(state, words)
        how = words.maybe(COMBAT, KIND_WORDS) or ""
        joined = words.take("and", "et")
        paired = words.maybe(cards) or ""
        second = read_zone(state, words) if joined and not paired else ""
        using = _read_skills(state, words) if words.take("with", "avec") else ()
        weapon = weapon or cls._only_weapon(state, actor, zone, using, words)
        return cls(actor, zone, weapon, how, using, second, paired)

    @classmethod
    def _only_weapon(
        cls, state: State, actor: str, zone: str, using: tuple[str, ...], words: Words
    ) -> str:
        survivor, cards = state.survivor(actor), state.content.equipment
        held = [c for c in dict.fromkeys(kit_of(state, survivor).ready) if cards[c].attacks]
        able = [card for card in held if cls(actor, zone, card, using=using).is_legal(state)]
        able = able or held[:1]
        able = able or [card for card in survivor.cards if cards[card].attacks][:1]
        if len(able) != 1:
            raise words.error(
                Msg("Name the weapon: {cards}.", cards=names(able, "or"))
                if able
                else Msg("{who} has no weapon.", who=actor)
            )
        return able[0]

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterator[Self]:
        """Attacks on zombies. One on an empty zone is legal too, but is not listed."""
        survivor = state.survivor(actor)
        zones = [zone for zone in _aim(state, survivor) if zone in state.zombies]
        if not zones:
            return
        kit = kit_of(state, survivor)
        choices = dict.fromkeys([(), *((each.name,) for each in kit.abilities if each.optional)])
        for weapon in dict.fromkeys(kit.ready):
            if kinds := state.content.equipment[weapon].attacks:
                far = kinds != ("melee",) or kit.reaches or state.content.equipment[weapon].polearm
                for zone in [z for z in zones if z == survivor.zone or far]:
                    yield from (cls(actor, zone, weapon, using=using) for using in choices)
                    if kit.ready.count(weapon) > 1 and kinds != ("melee",):
                        later = zones[zones.index(zone) + 1 :]
                        yield from (cls(actor, zone, weapon, second=other) for other in later)

    def kind_of(self, state: State, survivor: Survivor) -> str:
        return self.how or usual_kind(state, survivor, self.weapon, self.zone)

    def plans(self, state: State, survivor: Survivor) -> list[Attack]:
        """One plan, or one for each weapon of a pair that aims at two zones."""
        kind = self.kind_of(state, survivor)
        if not self.second:
            return [plan_attack(state, survivor, self.weapon, kind, self.zone, self.using)]
        using = (*self.using, ONE_HAND)
        zones = (self.zone, self.second)
        return [plan_attack(state, survivor, self.weapon, kind, zone, using) for zone in zones]

    def price(self, state: State, survivor: Survivor) -> Price:
        return Price(self.kind_of(state, survivor), self.rule, card=self.weapon)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        weapon, kind = self.weapon, self.kind_of(state, survivor)
        kit, card = kit_of(state, survivor), state.content.equipment[self.weapon]
        yield from not_ready(state, survivor, weapon)
        if kind not in card.attacks:
            yield Reason(
                self.rule,
                Msg(
                    "{card} makes no {kind} attack"
                    if self.how
                    else "{card} makes no kind of attack",
                    card=Name(weapon),
                    kind=Name(self.how, "action"),
                ),
            )
            return
        if kind != "melee" and weapon in kit.ready and not loaded(kit, survivor, weapon):
            yield Reason(
                rules.RELOAD,
                Msg("{who}'s {card} is empty: reload it first", who=self.actor, card=Name(weapon)),
                True,
            )
        for attack in self.plans(state, survivor):
            yield from _misaimed(state, survivor, attack)
        if self.second or self.paired:
            yield from self._unpaired(state, survivor, kind)
        for name in self.using:
            skill = kit.named(name)
            if name != ONE_HAND and not (skill and skill.optional):
                rule = skill.rule if skill else self.rule
                yield Reason(
                    rule,
                    Msg(
                        "{skill} is nothing that {who} can choose to attack with",
                        skill=Name(name),
                        who=self.actor,
                    ),
                )

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        for attack in self.plans(state, survivor):
            if attack.kind != "melee":
                yield from friends_in_the_way(state, attack)
                yield from _past_figures(state, survivor, attack)
                yield from in_reach(state, survivor.zone, attack.zone, attack.reach)
            elif in_line_of_fire(state, attack):
                yield Ground(rules.MELEE, Msg("melee misses harm nobody"))

    def _unpaired(self, state: State, survivor: Survivor, kind: str) -> Iterator[Reason]:
        both = plan_attack(state, survivor, self.weapon, kind, self.zone, self.using)
        if self.paired not in ("", self.weapon):
            text = Msg(
                "{card} and {other} are different cards: attack with one of them",
                card=Name(self.weapon),
                other=Name(self.paired),
            )
            yield Reason(rules.COMBAT_DUAL, text)
        elif both.weapons < 2:
            yield Reason(
                rules.COMBAT_DUAL,
                Msg(
                    "{who} holds no dual pair of {card:plural}",
                    who=self.actor,
                    card=Name(self.weapon),
                ),
            )
        elif self.second and not both.splits:
            yield Reason(rules.COMBAT_DUAL, Msg("a dual pair attacks one zone"), True)

    def act(self, table: Table, survivor: Survivor) -> None:
        state, card = table.state, table.state.content.equipment[self.weapon]
        abilities = attack_abilities(state, kit_of(state, survivor), self.weapon, self.using)
        attacks = self.plans(state, survivor)
        reveal(table, survivor, self.rule)
        if card.noisy:
            make_noise(table, survivor, NOISE_ACTION)
        if card.reload and attacks[0].kind != "melee":
            _empty(table, survivor, self.weapon, sum(attack.weapons for attack in attacks))
        scores = []
        for attack in attacks:
            attack.doubling = attacks[0].doubling  # Once spent, it is spent for the whole action.
            table.emit(_declared(state, survivor, attack, len(attacks) > 1))
            with table.because(table.last):
                scores.append(resolve_attack(table, attack))
        attack, score = max(zip(attacks, scores, strict=True), key=lambda pair: pair[1].kills)
        for each in abilities:
            if each.after_attack and not survivor.fate:
                with table.because(*score.events):
                    each.after_attack(each.source, table, survivor, attack, score)
        for attack, score in zip(attacks, scores, strict=True):
            with table.because(*score.events):
                for each in abilities:
                    if each.after_roll and not survivor.fate:
                        each.after_roll(each.source, table, survivor, attack, score)
                note_cleared(table, survivor, attack.zone, score.kills)

    def text(self) -> str:
        words = ["attack", self.zone, self.weapon, self.how]
        words += ["and", self.second or self.paired] if self.second or self.paired else []
        words += ["with", *self.using] if self.using else []
        return " ".join(word for word in words if word)


def friends_in_the_way(state: State, attack: Attack) -> Iterator[Ground]:
    for name, spared in in_line_of_fire(state, attack).items():
        if spared:
            text = Msg("misses spare {who} ({by})", who=Name(name), by=Name(spared.name, "source"))
            yield Ground(spared.rule, text)
        else:
            text = Msg("{who} does not prevent the shot, but a miss can hit them", who=Name(name))
            yield Ground(rules.FRIENDLY_FIRE, text)


def _past_figures(state: State, survivor: Survivor, attack: Attack) -> Iterator[Ground]:
    start, end, board = survivor.zone, attack.zone, state.map
    if start == end:
        rule = attack.close.rule if attack.close else rules.COMBAT_TYPES
        yield Ground(rule, Msg("a shot at range 0 is allowed, and is still no melee"))
    elif start in state.zombies:
        yield Ground(rules.RANGED_THROUGH, Msg("zombies beside the shooter do not hinder a shot"))
    for zone in board.zones_between(start, end):
        if zone in state.zombies or state.survivors_in(zone):
            text = Msg("the figures in {zone} block neither sight nor shots", zone=zone)
            yield Ground(rules.RANGED_THROUGH, text)


def _misaimed(state: State, survivor: Survivor, attack: Attack) -> Iterable[Reason]:
    if attack.zone == survivor.zone and attack.close:
        return ()
    if attack.kind != "melee" or attack.reach != (0, 0):
        sight = _aim(state, survivor)
        return out_of_reach(state, survivor.zone, attack.zone, attack.weapon, attack.reach, sight)
    if attack.zone != survivor.zone:
        text = Msg(
            "{card} strikes only {zone}, where {who} stands",
            card=Name(attack.weapon),
            zone=survivor.zone,
            who=survivor.name,
        )
        return [Reason(rules.MELEE, text, True)]
    return ()


def _declared(state: State, survivor: Survivor, attack: Attack, split: bool) -> ev.AttackDeclared:
    cites = [*attack.cites]
    distance = _aim(state, survivor).get(attack.zone, 0)
    if distance > attack.card.range[1]:
        cites += attack.rules("range")
    if distance and survivor.zone in state.zombies and attack.kind != "melee":
        cites.append(rules.RANGED_THROUGH)
    cites += [each.rule for each in (attack.close, attack.splits if split else None) if each]
    return ev.AttackDeclared(
        rule=rules.COMBAT_TYPES,
        cites=tuple(cites),
        survivor=survivor.name,
        kind=attack.kind,
        weapon=attack.weapon,
        weapons=attack.weapons,
        start=survivor.zone,
        zone=attack.zone,
    )


def _empty(table: Table, survivor: Survivor, weapon: str, count: int) -> None:
    """Empty a weapon that was fired, and reload it at once if that costs nothing."""
    kit = kit_of(table.state, survivor)
    if count := min(count, loaded(kit, survivor, weapon)):
        table.emit(
            ev.WeaponEmptied(rule=rules.RELOAD, survivor=survivor.name, weapon=weapon, count=count)
        )
    if skill := next((each for each in kit.payers if Reload.verb in each.waives), None):
        table.emit(ev.WeaponReloaded(rule=skill.rule, survivor=survivor.name, weapon=weapon))


def _read_empty(state: State, actor: str, words: Words) -> str:
    """A weapon, which goes without saying where only one is empty."""
    empty = state.survivor(actor).empty
    if words.done and len(set(empty)) == 1:
        return empty[0]
    return words.name(state.content.equipment, "weapon")


class Reload(Action):
    verb = "reload"
    aliases = ("recharger",)
    rule = rules.RELOAD

    weapon: Annotated[str, Arg("[WEAPON]", _read_empty)]

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, weapon) for weapon in dict.fromkeys(state.survivor(actor).empty)]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from not_ready(state, survivor, self.weapon)
        if self.weapon not in survivor.empty:
            yield Reason(
                self.rule,
                Msg("{who}'s {card} needs no reloading", who=self.actor, card=Name(self.weapon)),
            )

    def act(self, table: Table, survivor: Survivor) -> None:
        table.emit(ev.WeaponReloaded(rule=self.rule, survivor=self.actor, weapon=self.weapon))
