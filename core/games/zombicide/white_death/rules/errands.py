"""What White Death's quests add: the Beacon on the move, tomes, rope ladders and burnt houses."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.actions import Action, ZoneAction
from deadreckon.core.games.zombicide.rules.carrying import CARRY, carried, carry, loads, things_of
from deadreckon.core.games.zombicide.rules.edition import Module, TokenKind
from deadreckon.core.games.zombicide.rules.hits import wipe_out
from deadreckon.core.games.zombicide.rules.inventory import PartnerArg, Rearrange
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Condition,
    Effect,
    Occasion,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.places import zones_of
from deadreckon.core.games.zombicide.rules.plans import Source
from deadreckon.core.games.zombicide.rules.quests import apply_effects
from deadreckon.core.games.zombicide.rules.sight import out_of_reach
from deadreckon.core.games.zombicide.rules.standing import in_force
from deadreckon.core.games.zombicide.rules.tokens import HIS, change_token, zones_with
from deadreckon.core.games.zombicide.rules.vocabulary import doer, where
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death.rules.corruption import BEACON
from deadreckon.core.games.zombicide.white_death.rules.guards import Command, guarded_zones
from deadreckon.core.games.zombicide.white_death.rules.relics import relics_left
from deadreckon.core.moves import Arg, Move
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Count, Listed, Msg, Name

LADDER = "ladder"


def _is_borne(state: State) -> bool:
    return any(carried(survivor, BEACON) for survivor in state.survivors)


def _lacks(survivor: Survivor, thing: str) -> Iterator[Reason]:
    if not carried(survivor, thing):
        yield Reason(QUEST, Msg("{who} carries no {thing}", who=survivor.name, thing=Name(thing)))


class Lift(Action):
    """Pick up the Beacon. Its token then goes wherever its bearer does."""

    verb = "lift"
    rule = QUEST
    needs = (BEACON,)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not in_force(state, "portable-beacon"):
            yield Reason(self.rule, Msg("no rule of this quest lets the Beacon be carried"), True)
        if not state.has_token(BEACON, survivor.zone):
            yield Reason(self.rule, Msg("the Beacon does not stand in {zone}", zone=survivor.zone))
        elif _is_borne(state):
            yield Reason(self.rule, Msg("the Beacon is carried already"))

    def act(self, table: Table, survivor: Survivor) -> None:
        carry(table, survivor, BEACON, 1)


def _bring_along(source: Source, table: Table, survivor: Survivor, start: str) -> None:
    for token in table.state.tokens_of(BEACON)[: carried(survivor, BEACON)]:
        change_token(table, token, QUEST, zone=survivor.zone)


def _on_duty(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if not (isinstance(move, Command) and move.deed in ("move", "haul")):
        return
    is_waiting = state.has_token(BEACON, move.start) and not _is_borne(state)
    if is_waiting and in_force(state, "guarded-beacon"):
        yield Reason(QUEST, Msg("the Beacon's guards stay until it is picked up"), True)


class Entrust(Rearrange):
    """Hand over a token that is carried, as a card is traded."""

    verb = "entrust"

    card: Annotated[str, Arg("TOKEN", lambda s, _, words: words.name(things_of(s), "token"))]
    other: PartnerArg

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterator[Self]:
        survivor = state.survivor(actor)
        for thing in survivor.carried or ():
            others = (each for each in state.survivors_in(survivor.zone) if each is not survivor)
            yield from (cls(actor, thing, other.name) for other in others)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from self.apart(state, survivor)
        yield from _lacks(survivor, self.card)

    def act(self, table: Table, survivor: Survivor) -> None:
        carry(table, survivor, self.card, -1)
        carry(table, table.state.survivor(self.other), self.card, 1)


class Lay(ZoneAction):
    """Hang a rope ladder on the rampart between here and a zone."""

    verb = "lay"
    rule = QUEST

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        survivor = state.survivor(actor)
        zones = state.map.touching[survivor.zone] if carried(survivor, LADDER) else ()
        return [cls(actor, zone) for zone in zones]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from _lacks(survivor, LADDER)
        if state.map.between(survivor.zone, self.zone).name != "rampart":
            text = Msg("no rampart stands between {a} and {b}", a=survivor.zone, b=self.zone)
            yield Reason(self.rule, text)

    def act(self, table: Table, survivor: Survivor) -> None:
        carry(table, survivor, LADDER, -1)
        table.emit(ev.EdgeChanged(rule=self.rule, a=survivor.zone, b=self.zone, kind=LADDER))


class Banish(ZoneAction):
    """Give up what the quest asks for, to send a spawn token at range 0 or 1 where it says."""

    verb = "banish"
    rule = QUEST

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        zones = zones_with(state, "spawn") if state.survivor(actor).carried else ()
        return [cls(actor, zone) for zone in dict.fromkeys(zones)]

    def _tokens(self, state: State) -> list[Token]:
        return [token for token in state.tokens_of("spawn", self.zone) if token.state != HIS]

    @staticmethod
    def _means(state: State, survivor: Survivor) -> list[Arguments]:
        return [a for a in in_force(state, "banishes") if carried(survivor, a[1]) >= int(a[0])]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not (prices := in_force(state, "banishes")):
            yield Reason(self.rule, Msg("no rule of this quest sends a spawn token away"))
        elif not self._means(state, survivor):
            price = Listed((Count(int(count), thing) for count, thing, _ in prices), "or")
            yield Reason(self.rule, Msg("{who} must carry {price}", who=self.actor, price=price))
        if not self._tokens(state):
            text = Msg("{zone} has no spawn token, other than a Defiler's", zone=self.zone)
            yield Reason(self.rule, text)
        yield from out_of_reach(state, survivor.zone, self.zone, Msg("a banishment"), (0, 1))

    def act(self, table: Table, survivor: Survivor) -> None:
        count, thing, place = self._means(table.state, survivor)[0]
        token = self._tokens(table.state)[-1]
        carry(table, survivor, thing, -int(count))
        for zone in where(table, [place], Occasion())[:1]:
            if zone != token.zone:
                change_token(table, token, self.rule, zone=zone, state=token.state)


def _lead(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    """The Beacon may walk one zone, with a survivor beside it and no zombie."""

    def ways(state: State, start: str) -> list[str]:
        return [start, *state.map.exits(start, SURVIVOR)]

    for token in table.state.tokens_of(BEACON)[:1]:
        start = token.zone
        if table.state.survivors_in(start) and start not in table.state.zombies:
            prompt = Msg("Where does the Beacon go from {zone}", zone=start)
            zone = table.choose(
                BEACON, (), prompt, partial(ways, start=start), rule=QUEST, default=start
            )
            if zone != start:
                change_token(table, token, QUEST, zone=zone)


def _wounded(table: Table, zone: str, hits: int, by: str, rule: str) -> None:
    if hits:
        table.state.edition.finish(table, "lost", "beacon-wounded", QUEST)


def _raze(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    state = table.state
    zones = [zone for zone in where(table, [], occasion) if state.map.terrain[zone].indoors]
    for room in [room for zone in zones for room in state.map.building(zone)]:
        for survivor in doer(table, occasion):
            wipe_out(table, survivor, "dragon-fire", room, QUEST)
        table.emit(ev.TerrainChanged(rule=QUEST, zone=room, kind="ruin"))


def _relic_or(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    effect = "vault-card" if relics_left(table.state) else f"xp {arguments[0]}"
    apply_effects(table, [effect], occasion)


def _guards_in(state: State, arguments: Arguments) -> bool:
    return set(guarded_zones(state)) <= set(zones_of(state, arguments[0]))


ERRANDS = Module(
    moves=(Lift, Lay, Entrust, Banish),
    always=(Ability(name=BEACON, rule=QUEST, entered=_bring_along, forbids=_on_duty),),
    gauges=loads(BEACON, LADDER, "tome", "fragment", "objective"),
    tokens={BEACON: TokenKind(hit=_wounded, lives=lambda s: bool(in_force(s, "living-beacon")))},
    conditions=by_verb(Condition("guards-in ZONE", _guards_in)),
    effects=by_verb(
        CARRY,
        Effect("lead-beacon", _lead),
        Effect("raze", _raze),
        Effect("vault-card-or N", _relic_or, lambda _, goal: goal[0] == "vault-cards"),
        Effect("portable-beacon"),
        Effect("guarded-beacon"),
        Effect("living-beacon"),
        Effect("banishes N THING ZONE"),
    ),
)
