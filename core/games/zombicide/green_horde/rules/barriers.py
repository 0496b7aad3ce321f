"""What quests do with barriers: survivors move them, zombies break them, and they wall zones in."""

from collections.abc import Iterable, Iterator
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import ZOMBIE
from deadreckon.core.games.zombicide.catalogue.fight import ACTIVATION
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.green_horde import catalogue as rules
from deadreckon.core.games.zombicide.green_horde.rules.marsh import BARRED, PLAIN_BARRIERS
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.actions import ZoneAction
from deadreckon.core.games.zombicide.rules.carrying import CARRY, carried, carry, loads
from deadreckon.core.games.zombicide.rules.edition import Module
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Condition,
    Effect,
    Occasion,
    Trigger,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.places import colour_of, on_board
from deadreckon.core.games.zombicide.rules.plans import Heading, Source
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.standing import in_force
from deadreckon.core.games.zombicide.rules.tokens import change_token, zones_with
from deadreckon.core.games.zombicide.rules.vocabulary import where
from deadreckon.core.games.zombicide.rules.zombies import stay
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg

BARRIER = "barrier"
_UNDER = {barred: kind for kind, barred in BARRED.items()}


def _beyond(state: State, zone: str, kinds: Iterable[str]) -> list[str]:
    """The neighbours behind edges of these kinds."""
    board = state.map
    return [other for other in board.touching[zone] if board.between(zone, other).name in kinds]


def _swap(table: Table, a: str, b: str, kinds: dict[str, str]) -> None:
    if kind := kinds.get(table.state.map.between(a, b).name):
        table.emit(ev.EdgeChanged(rule=QUEST, a=a, b=b, kind=kind))


class Lift(ZoneAction):
    """Pick up the barrier on the way to a zone."""

    verb = "lift"
    rule = QUEST

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        if not in_force(state, "portable-barriers"):
            return ()
        return [cls(actor, zone) for zone in _beyond(state, state.survivor(actor).zone, _UNDER)]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not in_force(state, "portable-barriers"):
            yield Reason(self.rule, Msg("no rule of this quest lets a barrier be moved"), True)
        if self.zone not in _beyond(state, survivor.zone, _UNDER):
            text = Msg("no barrier stands between {a} and {b}", a=survivor.zone, b=self.zone)
            yield Reason(self.rule, text)

    def act(self, table: Table, survivor: Survivor) -> None:
        _swap(table, survivor.zone, self.zone, _UNDER)
        carry(table, survivor, BARRIER, 1)


class Lay(ZoneAction):
    """Put a barrier down on the way to a zone, for free."""

    verb = "lay"
    rule = QUEST

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        survivor = state.survivor(actor)
        zones = _beyond(state, survivor.zone, BARRED) if carried(survivor, BARRIER) else ()
        return [cls(actor, zone) for zone in zones]

    def price(self, state: State, survivor: Survivor) -> None:
        return None

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not carried(survivor, BARRIER):
            yield Reason(self.rule, Msg("{who} carries no barrier", who=self.actor))
        if self.zone not in _beyond(state, survivor.zone, BARRED):
            text = Msg("there is no open way from {a} to {b} to bar", a=survivor.zone, b=self.zone)
            yield Reason(self.rule, text)

    def act(self, table: Table, survivor: Survivor) -> None:
        _lay(table, survivor, self.zone)


def _lay(table: Table, survivor: Survivor, zone: str) -> None:
    carry(table, survivor, BARRIER, -1)
    _swap(table, survivor.zone, zone, BARRED)
    trigger(table, BARRIER, "", Occasion(survivor.name, survivor.zone))


def _put_down(source: Source, table: Table, survivor: Survivor) -> None:
    """No barrier is kept past the end of a turn, while there is an edge to take it."""

    def ways(state: State) -> list[str]:
        return _beyond(state, survivor.zone, BARRED) or ["none"]

    while carried(survivor, BARRIER):
        prompt = Msg("{who} must put a barrier down: toward which zone", who=survivor.name)
        if (zone := table.choose(BARRIER, survivor.name, prompt, ways, rule=QUEST)) == "none":
            return
        _lay(table, survivor, zone)


def _break(table: Table, zone: str, group: dict[str, int], rule: str) -> bool:
    """An extra activation beside a barrier is spent on breaking it."""
    state = table.state
    if rule == ACTIVATION or not (
        in_force(state, "fragile-barriers") and _beyond(state, zone, _UNDER)
    ):
        return False
    prompt = Msg("The zombies of {zone} break a barrier: toward which zone", zone=zone)
    other = table.choose(
        BARRIER, (), prompt, lambda s: _beyond(s, zone, _UNDER) or [zone], rule=QUEST
    )
    for kind, count in group.items():
        stay(table, zone, kind, count, Heading(QUEST, "breaking"))
    _swap(table, zone, other, _UNDER)
    return True


def _wall_in(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    state = table.state
    for zone in where(table, arguments, occasion)[:1]:
        for token in state.tokens_of("spawn"):
            is_shut = not state.map.exits(token.zone, ZOMBIE) and _beyond(state, token.zone, _UNDER)
            if is_shut and colour_of(token) == "red" and token.zone != zone:
                change_token(table, token, QUEST, zone=zone, state=token.state)


def _cut_off(state: State, arguments: Arguments) -> bool:
    """No zombie could walk there from a spawn token."""
    zones = on_board(state, arguments[0])
    routes = (state.map.distances(zone, ZOMBIE).keys() for zone in zones)
    is_barred = any(edge.kind in _UNDER for edge in state.board.edges)
    spawns = zones_with(state, "spawn")
    return bool(zones) and is_barred and all(each.isdisjoint(spawns) for each in routes)


BARRIERS = Module(
    name="barriers",
    moves=(Lift, Lay),
    always=(Ability(name=BARRIER, rule=QUEST, turn_ended=_put_down),),
    gauges=loads(BARRIER),
    triggers=by_verb(Trigger(BARRIER)),
    conditions=by_verb(Condition("cut-off ZONE", _cut_off)),
    effects=by_verb(
        CARRY,
        Effect("wall-in ZONE", _wall_in),
        Effect("portable-barriers"),
        Effect("fragile-barriers"),
    ),
    edges=PLAIN_BARRIERS,
    edge_rules=dict.fromkeys(_UNDER, rules.BARRIER),
    sight_rules={BARRED["hedge"]: rules.HEDGE_SIGHT},
    excuses=_break,
)
