"""White Death's skills that bear on its own guards, ground and tokens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR, ZOMBIE
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.actions import Price, ZoneAction
from deadreckon.core.games.zombicide.rules.edition import Module
from deadreckon.core.games.zombicide.rules.plans import Attack, Score, Search, Source
from deadreckon.core.games.zombicide.rules.search import draw_vault_card
from deadreckon.core.games.zombicide.rules.sight import ZoneArg, barred, out_of_reach, unseen
from deadreckon.core.games.zombicide.rules.tokens import remove_token, zones_with
from deadreckon.core.games.zombicide.rules.zombies import push
from deadreckon.core.games.zombicide.skills.fighting import Hook
from deadreckon.core.games.zombicide.skills.glossary import KINDS, SkillAction
from deadreckon.core.games.zombicide.skills.mastery import bonuses
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.rules.corruption import is_corrupted
from deadreckon.core.games.zombicide.white_death.rules.ground import freeze
from deadreckon.core.games.zombicide.white_death.rules.guards import (
    GUARD,
    GuardAbility,
    guarded_zones,
    out_of_orders,
)
from deadreckon.events.message import Msg

_GUARDS = rules.listed(
    "guards",
    "Guards have the named skill for the survivor's guard action. Each guard counts as one weapon.",
    "gardes",
    "the last sentence",
)
_EVADE = rules.listed(
    "guards-evade",
    "Guards whom the survivor commands may leave a zone with zombies.",
    "gardes : esquive",
)
_FREEZE = rules.listed(
    "freeze",
    "An attack of the named kind puts a freeze token in its target zone, hit or miss.",
    "gel",
)


def _as_guards(hook: Hook, source: Source, state: State, who: Survivor, attack: Attack) -> None:
    attack.weapons = attack.modifiers[0].amount
    hook(source, state, who, attack)
    attack.weapons = 1


def _drilled(kinds: Sequence[str], skills: Sequence[Ability]) -> Iterator[Ability]:
    taken = {skill.name for skill in skills}
    for skill, hook in bonuses(skills):
        if (name := f"guards-{skill.name}") not in taken:
            yield GuardAbility(name=name, rule=_GUARDS, volley=partial(_as_guards, hook))


class Repel(SkillAction):
    verb = "repel"
    once = False
    rule = rules.listed(
        "guards-push",
        "As their guard action, the survivor has guards push all the zombies of their zone to a "
        "zone in sight at range 1, along a clear path or off a walkway.",
        "gardes : poussée",
        "the clear path",
    )

    start: ZoneArg
    zone: ZoneArg

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        held = (zone for zone in guarded_zones(state) if zone in state.zombies)
        return [cls(actor, start, zone) for start in held for zone in state.map.neighbours[start]]

    def price(self, state: State, survivor: Survivor) -> Price:
        return Price(GUARD, self.rule)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from out_of_orders(state, survivor)
        if self.start not in guarded_zones(state):
            yield Reason(self.rule, Msg("there is no guard in {zone}", zone=self.start))
        if self.start not in state.zombies:
            yield Reason(self.rule, Msg("there is no zombie in {zone}", zone=self.start))
        yield from out_of_reach(state, self.start, self.zone, Msg("a guard"), (1, 1))
        terrain = state.map.terrain
        if (
            not terrain[self.start].raised
            or state.map.between(self.start, self.zone).name != "rampart"
        ):
            yield from barred(state, ZOMBIE, self.start, self.zone)

    def act(self, table: Table, survivor: Survivor) -> None:
        push(table, self.start, self.zone, self.rule)


class Snatch(ZoneAction, SkillAction):
    verb = "snatch"
    once = False
    rule = rules.listed(
        "vault-picker",
        "For 1 action the survivor picks up a relic in sight at range 0 or 1, along an open path.",
        "ramasseur de reliques",
    )

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, zone) for zone in dict.fromkeys(zones_with(state, "vault-card"))]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not state.has_token("vault-card", self.zone):
            yield Reason(self.rule, Msg("no vault card lies in {zone}", zone=self.zone))
        if self.zone != survivor.zone:
            yield from barred(state, SURVIVOR, survivor.zone, self.zone)
            if self.zone not in state.map.sight(survivor.zone):
                yield unseen(state, survivor.zone, self.zone)

    def act(self, table: Table, survivor: Survivor) -> None:
        for token in table.state.tokens_of("vault-card", self.zone)[:1]:
            remove_token(table, token, self.rule)
            draw_vault_card(table, survivor, self.rule)


def _freezing(word: str) -> Ability:
    def after(source: Source, table: Table, who: Survivor, attack: Attack, score: Score) -> None:
        if attack.kind in KINDS[word]:
            freeze(source, table, who, attack, score)

    return Ability(name=f"freeze-{word}", rule=_FREEZE, after_roll=after)


def in_ruins(source: Source, state: State, survivor: Survivor, search: Search) -> None:
    if state.map.terrain[survivor.zone].name == "ruin":
        search.anywhere = source


def from_corruption(state: State, survivor: Survivor, card: str) -> bool:
    return is_corrupted(state, survivor.zone)


def _through_ruins(state: State, start: str) -> Mapping[str, int]:
    board = state.board
    for zone, terrain in state.map.terrain.items():
        board = board.with_terrain(zone, "street") if terrain.name == "ruin" else board
    return board.map.sight(start)


def _cite_if_unseen(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    if attack.zone not in state.map.sight(survivor.zone):
        attack.cites.append(source.rule)


def _by_sight(state: State, start: str, end: str) -> str:
    is_seen = state.map.sight(start).get(end) == 1 and state.map.stopped_by(SURVIVOR, end, start)
    return rules.LIFESAVER if is_seen and rules.AS_LISTED.applies(state) else ""


SIEGE_SKILLS = Module(
    skills=(
        *(
            Ability(name=name, rule=_EVADE, lifts=(rules.GUARD_ENGAGED,))
            for name in ("guards-evade", "guards-slippery")
        ),
        Ability(name="guards-push", rule=Repel.rule, moves=(Repel,)),
        *map(_freezing, KINDS),
        Ability(
            name="corruption-searcher",
            rule=rules.listed(
                "corruption-searcher", "Corruption prevents no search.", "fouille, corruption"
            ),
            lifts=(rules.CORRUPTION_SEARCH,),
        ),
        Ability(
            name="corruption-walker",
            rule=rules.CORRUPTION_WALKER,
            free=("move",),
            free_if=from_corruption,
        ),
        Ability(name="ruin-searcher", rule=rules.RUIN_SEARCHER, search=in_ruins),
        Ability(
            name="ruin-sight",
            rule=rules.listed(
                "ruin-sight",
                "For their attacks, the survivor sees through ruins as through streets.",
                "ruines, ligne de vue",
                "that it serves attacks only",
            ),
            sees=_through_ruins,
            attack=_cite_if_unseen,
        ),
        Ability(
            name="wall-climber",
            rule=rules.listed(
                "wall-climber", "The survivor climbs ramparts with no stairs or ladder.", "grimpeur"
            ),
            crosses=("rampart",),
        ),
        Ability(name="vault-picker", rule=Snatch.rule, moves=(Snatch,)),
    ),
    families=(_drilled,),
    ways={"lifesaver": _by_sight},
)
