"""Casting enchantments, and the four that the equipment deck has."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import ZOMBIE
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.catalogue.sources import ENGINE, SPELLS
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.actions import HIDDEN, Action, Price, absent, make_noise
from deadreckon.core.games.zombicide.rules.cards import not_ready
from deadreckon.core.games.zombicide.rules.edition import Enchantment
from deadreckon.core.games.zombicide.rules.movement import path_reasons, paths, walk
from deadreckon.core.games.zombicide.rules.sight import barred, unseen
from deadreckon.core.games.zombicide.rules.zombies import push
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Name, Typed

Target = tuple[str, ...]


def _doubler(state: State, survivor: Survivor) -> Ability | None:
    return next((each for each in kit_of(state, survivor).abilities if each.second_target), None)


def _zone_of(state: State, name: str) -> str:
    return name if name in state.map.terrain else state.survivor(name).zone


class Cast(Action):
    verb = "cast"
    aliases = ("enchant", "lancer", "enchantement")
    form = "cast CARD TARGET [and TARGET]"
    kind = "enchantment"
    uses = kind
    rule = rules.ENCHANT

    card: str
    targets: tuple[Target, ...]

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        card = words.name(state.content.equipment, "card")
        names = [*state.names(), *state.map.zones]
        targets: list[list[str]] = [[]]
        while not words.done:
            if targets[-1] and words.take("and", "et"):
                targets.append([])
            words.take("on", "to", "sur")
            targets[-1].append(words.name(names, "survivor or zone", state.cells))
        return cls(actor, card, tuple(tuple(target or [actor]) for target in targets))

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterator[Self]:
        survivor = state.survivor(actor)
        for card in dict.fromkeys(kit_of(state, survivor).ready):
            if name := state.content.equipment[card].enchantment:
                seen = state.map.sight(survivor.zone)
                every = state.edition.enchantments[name].targets(state, survivor)
                targets = [target for target in every if _zone_of(state, target[0]) in seen]
                yield from (cls(actor, card, (target,)) for target in targets)
                if _doubler(state, survivor):
                    firsts = {target[0]: target for target in reversed(targets)}
                    yield from (cls(actor, card, two) for two in combinations(firsts.values(), 2))

    def price(self, state: State, survivor: Survivor) -> Price:
        doubler = _doubler(state, survivor) if len(self.targets) > 1 else None
        cites = (doubler.rule,) if doubler else ()
        return Price(self.kind, self.rule, once=f"cast-{self.card}", cites=cites)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from not_ready(state, survivor, self.card)
        spell = state.edition.enchantments.get(state.content.equipment[self.card].enchantment)
        if spell is None:
            yield Reason(self.rule, Msg("{card} is no enchantment", card=Name(self.card)))
            return
        yield from self.cast_already(state)
        most = 2 if _doubler(state, survivor) else 1
        if len(self.targets) > most:
            text = Msg(
                "{who} casts on {n:# target|# targets}, not {given}",
                who=self.actor,
                n=most,
                given=len(self.targets),
            )
            yield Reason(self.rule, text, True)
        if len({target[0] for target in self.targets}) < len(self.targets):
            yield Reason(self.rule, Msg("the targets must differ"))
        for target in self.targets:
            yield from self._bad_target(state, survivor, spell, target)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        for target, *_ in self.targets:
            text = Msg(
                "the caster may be the target" if target == self.actor else "{target} is in sight",
                target=target,
            )
            yield Ground(rules.ENCHANT_TARGET, text)

    def cast_already(self, state: State) -> Iterator[Reason]:
        if f"cast-{self.card}" in state.turn_of(self.actor).used:
            yield Reason(
                self.rule,
                Msg("{who} has cast {card} this turn", who=self.actor, card=Name(self.card)),
                True,
            )

    def _bad_target(
        self, state: State, survivor: Survivor, spell: Enchantment, target: Target
    ) -> Iterator[Reason]:
        shape = " ".join("ZONE" if name in state.map.terrain else "SURVIVOR" for name in target)
        if not re.fullmatch(spell.form.replace("...", "( ZONE)*"), shape):
            yield Reason(
                spell.rule,
                Msg("write the target as `{form}`", form=Typed(f"cast {self.card} {spell.form}")),
            )
        elif shape.startswith("SURVIVOR") and state.survivor(target[0]).fate:
            yield absent(state.survivor(target[0]))
        else:
            if (zone := _zone_of(state, target[0])) not in state.map.sight(survivor.zone):
                why = unseen(state, survivor.zone, zone)
                yield Reason(rules.ENCHANT_TARGET, why.text, True, (why.rule,))
            yield from spell.check(state, survivor, target)

    def act(self, table: Table, survivor: Survivor) -> None:
        spell = table.state.edition.enchantments[
            table.state.content.equipment[self.card].enchantment
        ]
        make_noise(table, survivor, rules.ENCHANT_TARGET)
        for target in self.targets:
            table.emit(
                ev.EnchantmentCast(
                    rule=self.rule, survivor=self.actor, card=self.card, target=target[0]
                )
            )
            with table.because(table.last):
                spell.apply(table, survivor, target)

    def text(self) -> str:
        return f"cast {self.card} {' and '.join(' '.join(target) for target in self.targets)}"


HEALING = SPELLS.secondary("core.equip.healing", "Healing removes 1 wound.", ENGINE, "soins")
INVISIBILITY = SPELLS.secondary(
    "core.equip.invisibility",
    "Until the round ends, zombies ignore the target, who makes no noise. Fighting or making "
    "noise ends this.",
    ENGINE,
    "invisibilité",
)
REPULSE = SPELLS.secondary(
    "core.equip.repulse",
    "Repulse pushes all the zombies of a zone in sight one zone farther away, by an open path.",
    ENGINE,
    "répulsion",
)
SPEED = SPELLS.secondary(
    "core.equip.speed",
    "Speed lets a survivor in a zone without zombies move up to 2 zones for free.",
    ENGINE,
    "vitesse",
)


def _anyone(state: State, caster: Survivor) -> list[Target]:
    return [(each.name,) for each in state.standing()]


def _unwounded(state: State, caster: Survivor, target: Target) -> Iterator[Reason]:
    if not state.survivor(target[0]).wounds:
        yield Reason(HEALING, Msg("{who} has no wound", who=target[0]), True)


def _heal(table: Table, caster: Survivor, target: Target) -> None:
    wounds = max(0, table.state.survivor(target[0]).wounds - 1)
    table.emit(ev.SurvivorHealed(rule=HEALING, survivor=target[0], wounds=wounds))


def _hide(table: Table, caster: Survivor, target: Target) -> None:
    table.emit(ev.StatusGained(rule=INVISIBILITY, survivor=target[0], status=HIDDEN, until="round"))


def _pushes(state: State, caster: Survivor) -> list[Target]:
    return [(zone, to) for zone in state.infested() for to in state.map.exits(zone, ZOMBIE)]


def _bad_push(state: State, caster: Survivor, target: Target) -> Iterator[Reason]:
    zone, to = target
    if zone not in state.zombies:
        yield Reason(REPULSE, Msg("there is no zombie in {zone}", zone=zone))
    yield from barred(state, ZOMBIE, zone, to)
    steps = state.map.distances(caster.zone, "")
    if to in steps and steps[to] <= steps.get(zone, 0):
        yield Reason(
            REPULSE,
            Msg("{to} is no farther from {who} than {zone}", to=to, who=caster.name, zone=zone),
            True,
        )


def _dashes(state: State, caster: Survivor) -> list[Target]:
    return [(each.name, *path) for each in state.standing() for path in paths(state, each, 2)]


def _bad_dash(state: State, caster: Survivor, target: Target) -> Iterator[Reason]:
    zone = state.survivor(target[0]).zone
    if zone in state.zombies:
        yield Reason(SPEED, Msg("there are zombies in {zone}", zone=zone), True)
    yield from path_reasons(state, state.survivor(target[0]), target[1:], 2, SPEED)


ENCHANTMENTS = {
    "healing": Enchantment(
        rule=HEALING, form="SURVIVOR", targets=_anyone, check=_unwounded, apply=_heal
    ),
    "invisibility": Enchantment(
        rule=INVISIBILITY, form="SURVIVOR", targets=_anyone, check=lambda *_: (), apply=_hide
    ),
    "repulse": Enchantment(
        rule=REPULSE,
        form="ZONE ZONE",
        targets=_pushes,
        check=_bad_push,
        apply=lambda table, _, target: push(table, target[0], target[1], REPULSE),
    ),
    "speed": Enchantment(
        rule=SPEED,
        form="SURVIVOR ZONE...",
        targets=_dashes,
        check=_bad_dash,
        apply=lambda table, _, target: walk(
            table, table.state.survivor(target[0]), target[1:], SPEED
        ),
    ),
}
