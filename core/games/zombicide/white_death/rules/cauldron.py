"""Cauldrons: moving one, and pouring it from a walkway."""

from collections.abc import Iterable, Iterator
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import ZOMBIE
from deadreckon.core.games.zombicide.rules.actions import Price, ZoneAction
from deadreckon.core.games.zombicide.rules.edition import Module, TokenKind
from deadreckon.core.games.zombicide.rules.hits import note_cleared, wipe_out
from deadreckon.core.games.zombicide.rules.movement import enter, plan_stride, stride_price
from deadreckon.core.games.zombicide.rules.sight import barred
from deadreckon.core.games.zombicide.rules.tokens import change_token
from deadreckon.core.games.zombicide.sentences.naming import edge_named
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.rules.ground import why_it_climbs
from deadreckon.core.grounds import Ground
from deadreckon.core.words import Words
from deadreckon.events.message import Msg, Name, names
from deadreckon.events.zombicide.siege import CauldronPoured

CAULDRON = "cauldron"
COST = 3
_KILLS_ALL = Ground(rules.CAULDRON_POUR, Msg("a cauldron kills every figure in the zone"))


def _missing(state: State, zone: str, rule: str) -> Iterator[Reason]:
    if not state.has_token(CAULDRON, zone):
        yield Reason(rule, Msg("there is no cauldron in {zone}", zone=zone))


def cannot_haul(state: State, start: str, zone: str) -> Iterator[Reason]:
    """A cauldron goes where a zombie could: by stairs, and by no ladder."""
    yield from _missing(state, start, rules.CAULDRON_MOVE)
    for reason in barred(state, ZOMBIE, start, zone):
        yield Reason(rules.CAULDRON_MOVE, reason.text, reason.waivable, (reason.rule,))


def cannot_pour(state: State, start: str, zone: str) -> Iterator[Reason]:
    board, rule = state.map, rules.CAULDRON_POUR
    yield from _missing(state, start, rule)
    if not board.terrain[start].raised:
        yield Reason(rule, Msg("there is no walkway in {zone}", zone=start), True)
    if zone not in board.touching[start]:
        yield Reason(rule, Msg("{zone} is not adjacent to {start}", zone=zone, start=start), True)
    elif board.terrain[zone].raised or board.terrain[zone].indoors:
        ground = Name(board.terrain[zone].name)
        yield Reason(
            rule, Msg("{zone} is {ground:a}, not a street", zone=zone, ground=ground), True
        )
    elif board.between(start, zone).name in ("wall", "door"):
        edge = edge_named(board.between(start, zone).name)
        text = Msg("{edge:a} stands between {start} and {zone}", edge=edge, start=start, zone=zone)
        yield Reason(rule, text, True)


def why_it_pours(state: State, start: str, zone: str) -> Iterator[Ground]:
    if friends := [*(each.name for each in state.survivors_in(zone)), *state.allies_in(zone)]:
        text = Msg("friends do not prevent it, and die too: {who}", who=names(friends))
        yield Ground(rules.CAULDRON_POUR, text)
    text = Msg("{zone} is a street beside the walkway {start}", zone=zone, start=start)
    yield Ground(rules.CAULDRON_POUR, text)


def haul(table: Table, start: str, zone: str) -> None:
    change_token(table, table.state.tokens_of(CAULDRON, start)[0], rules.CAULDRON_MOVE, zone=zone)


def pour(table: Table, survivor: Survivor, start: str, zone: str, guards: int = 0) -> None:
    rule = rules.CAULDRON_POUR
    table.emit(
        CauldronPoured(rule=rule, survivor=survivor.name, start=start, zone=zone, guards=guards)
    )
    with table.because(table.last, _KILLS_ALL):
        wipe_out(table, survivor, CAULDRON, zone, rule)


class _Handle(ZoneAction):
    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        words.take(CAULDRON, "chaudron")
        words.take("on")
        return super().parse(state, actor, words)

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        start = state.survivor(actor).zone
        zones = state.map.touching[start] if state.has_token(CAULDRON, start) else ()
        return [cls(actor, zone) for zone in zones]


class Haul(_Handle):
    verb = "haul"
    aliases = ("move-cauldron", "déplacer-chaudron")
    rule = rules.CAULDRON_MOVE

    def price(self, state: State, survivor: Survivor) -> Price:
        stride = plan_stride(state, survivor, (self.zone,), skills=False)
        return stride_price(stride, CAULDRON, rules.CAULDRON_COST, COST)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        return cannot_haul(state, survivor.zone, self.zone)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        return why_it_climbs(state, survivor.zone, (self.zone,))

    def act(self, table: Table, survivor: Survivor) -> None:
        haul(table, survivor.zone, self.zone)
        enter(table, survivor, self.zone, self.rule)


class Pour(_Handle):
    verb = "pour"
    aliases = ("déverser",)
    rule = rules.CAULDRON_POUR

    def price(self, state: State, survivor: Survivor) -> Price:
        return Price(CAULDRON, rules.CAULDRON_COST, COST)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        return cannot_pour(state, survivor.zone, self.zone)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        return why_it_pours(state, survivor.zone, self.zone)

    def act(self, table: Table, survivor: Survivor) -> None:
        crowd = table.state.crowd(self.zone)
        pour(table, survivor, survivor.zone, self.zone)
        note_cleared(table, survivor, self.zone, crowd)


CAULDRONS = Module(
    name="cauldrons", moves=(Haul, Pour), tokens={CAULDRON: TokenKind(look="machine")}
)
