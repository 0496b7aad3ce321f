"""Guards: the action that commands them, their attacks and their deaths."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.catalogue.fight import FRIENDLY_FIRE
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.content import Equipment
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.actions import Action
from deadreckon.core.games.zombicide.rules.combat import friends_in_the_way
from deadreckon.core.games.zombicide.rules.edition import Module, TokenKind
from deadreckon.core.games.zombicide.rules.hits import resolve_attack, why_those_hits
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Condition,
    Effect,
    Occasion,
    Trigger,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.plans import Attack, Score, Source
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.sight import barred, in_reach, out_of_reach, read_zone
from deadreckon.core.games.zombicide.rules.tokens import place_token, zones_with
from deadreckon.core.games.zombicide.rules.vocabulary import where
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.rules import cauldron
from deadreckon.core.games.zombicide.white_death.rules.ground import (
    ways_up,
    why_it_climbs,
    why_it_is_seen,
)
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.core.words import Words
from deadreckon.events.message import Msg, Name
from deadreckon.events.zombicide.siege import GuardsAttacked, GuardsKilled, GuardsMoved

GUARD = "guard"
LOST = "guards-lost"
FIGURES = 12
_CREW = 3
_ARMS = Equipment(dice=1, accuracy=4, damage=1, range=(1, 1))
_FRAIL = Ground(rules.GUARD_TARGET, Msg("each hit kills a guard, with no armour roll"))
_OTHER_WORDS = {"shoot": "attack", "attaquer": "attack", "déplacer": "move", "déverser": "pour"}


class GuardAbility(Ability, frozen=True, kw_only=True):
    """An ability that bears on guard actions. `orders` are more of them in each turn."""

    orders: int = 0
    volley: Callable[[Source, State, Survivor, Attack], None] | None = None
    after_volley: "Callable[[Source, Table, Command, Score], None] | None" = None
    guard_died: Callable[[Table, str, str], None] | None = None
    """For an ability that everyone has: given the zone and the rule, as each guard dies."""


def _abilities(state: State, survivor: Survivor) -> list[GuardAbility]:
    return [each for each in kit_of(state, survivor).abilities if isinstance(each, GuardAbility)]


def guards_in(state: State, zone: str) -> int:
    return len(state.tokens_of(GUARD, zone))


def guarded_zones(state: State) -> list[str]:
    return list(dict.fromkeys(zones_with(state, GUARD)))


def march(table: Table, by: str, start: str, zone: str, count: int, rule: str) -> None:
    if count := min(count, guards_in(table.state, start)):
        cites = tuple(ways_up(table.state, start, (zone,)))
        table.emit(
            GuardsMoved(rule=rule, cites=cites, survivor=by, start=start, zone=zone, count=count)
        )


def out_of_orders(state: State, survivor: Survivor) -> Iterator[Reason]:
    extras = [each for each in _abilities(state, survivor) if each.orders]
    given = state.turn_of(survivor.name).used.count(GUARD)
    if given > sum(each.orders for each in extras):
        text = Msg(
            "{who} has taken {n:# guard action|# guard actions} this turn",
            who=survivor.name,
            n=given,
        )
        yield Reason(rules.GUARD_LIMIT, text, True, tuple(each.rule for each in extras))


class Command(Action):
    """`count` of the guards in `start` do one `deed`. Only orders to them all are listed."""

    verb = "guards"
    aliases = ("guard", "gardes", "garde")
    form = "guards [N] ZONE move|attack|haul|pour ZONE"
    listed = False
    kind = GUARD
    rule = rules.GUARD_ACTION
    deeds: ClassVar[tuple[str, ...]] = ("move", "attack", "haul", "pour")
    count: int
    start: str
    deed: str
    zone: str

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        count = words.maybe_number(1, 99)
        words.take("in", "from")
        deed, zones = words.maybe(cls.deeds, _OTHER_WORDS), guarded_zones(state)
        if deed and len(zones) != 1:
            raise words.error(Msg("Say where the guards stand: `{form}`.", form=cls.usage()))
        start = zones[0] if deed else read_zone(state, words)
        deed = deed or words.name(cls.deeds, "order", _OTHER_WORDS)
        zone = (
            start
            if words.done and deed not in ("move", "haul", "pour")
            else read_zone(state, words)
        )
        return cls(actor, count or guards_in(state, start) or 1, start, deed, zone)

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterator[Self]:
        for start in guarded_zones(state):
            count, board = guards_in(state, start), state.map
            for zone in board.exits(start, SURVIVOR):
                yield cls(actor, count, start, "move", zone)
            for zone in board.sight(start):
                if zone in state.zombies:
                    yield cls(actor, count, start, "attack", zone)
            if count >= _CREW and state.has_token(cauldron.CAULDRON, start):
                for zone in board.touching[start]:
                    yield from (cls(actor, count, start, deed, zone) for deed in ("haul", "pour"))

    def plans(self, state: State, survivor: Survivor) -> list[Attack]:
        kind = "melee" if self.zone == self.start else "ranged"
        attack = Attack(
            survivor=self.actor,
            weapon="guards",
            card=_ARMS,
            kind=kind,
            zone=self.zone,
            commanded=True,
        )
        source = f"{self.count} {GUARD if self.count == 1 else 'guards'}"  # As logs hold it.
        attack.add(Source(source, rules.GUARD_ATTACK), "dice", self.count)
        for each in _abilities(state, survivor):
            if each.volley:
                each.volley(each.source, state, survivor, attack)
        return [attack]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from out_of_orders(state, survivor)
        if (here := guards_in(state, self.start)) < self.count:
            text = Msg(
                "{zone} holds {n:# guard|# guards}, not {wanted}",
                zone=self.start,
                n=here,
                wanted=self.count,
            )
            yield Reason(rules.GUARD_GROUP, text)
        if self.deed == "move":
            yield from barred(state, SURVIVOR, self.start, self.zone)
        elif self.deed == "attack":
            reach = self.plans(state, survivor)[0].reach
            yield from out_of_reach(state, self.start, self.zone, Msg("a guard"), reach)
        elif self.deed in ("haul", "pour"):
            if self.count < _CREW:
                text = Msg("a cauldron takes {crew} guards, not {n}", crew=_CREW, n=self.count)
                yield Reason(self.rule, text, True)
            check = cauldron.cannot_haul if self.deed == "haul" else cauldron.cannot_pour
            yield from check(state, self.start, self.zone)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        for each in _abilities(state, survivor) if GUARD in state.turn_of(self.actor).used else ():
            if each.orders:
                yield Ground(each.rule, Msg("{skill} gives another order", skill=Name(each.name)))
        if self.deed == "attack":
            (attack,) = self.plans(state, survivor)
            yield from why_those_hits(attack)
            yield from friends_in_the_way(state, attack) if attack.kind != "melee" else ()
            yield from why_it_is_seen(state, self.start, self.zone)
            yield from in_reach(state, self.start, self.zone, attack.reach)
        elif self.deed == "pour":
            yield from cauldron.why_it_pours(state, self.start, self.zone)
        else:
            yield from why_it_climbs(state, self.start, (self.zone,))
        if survivor.zone != self.start:
            yield Ground(rules.GUARD_GROUP, Msg("an order reaches guards at any distance"))

    def act(self, table: Table, survivor: Survivor) -> None:
        if self.deed == "attack":
            self._attack(table, survivor)
        elif self.deed == "pour":
            cauldron.pour(table, survivor, self.start, self.zone, self.count)
        else:
            if self.deed == "haul":
                cauldron.haul(table, self.start, self.zone)
            march(table, self.actor, self.start, self.zone, self.count, rules.GUARD_GROUP)

    def _attack(self, table: Table, survivor: Survivor) -> None:
        (attack,) = self.plans(table.state, survivor)
        ward = attack.warded
        table.emit(
            GuardsAttacked(
                rule=ward.rule if ward else rules.GUARD_ATTACK,
                cites=(rules.GUARD_NOT_COMBAT, *attack.cites, *attack.rules("range")),
                survivor=self.actor,
                start=self.start,
                zone=self.zone,
                count=self.count,
                warded=ward.name if ward else "",
            )
        )
        with table.because(table.last):
            score = resolve_attack(table, attack, rules.GUARD_ATTACK)
        with table.because(*score.events):
            for each in _abilities(table.state, survivor):
                if each.after_volley:
                    each.after_volley(each.source, table, self, score)

    def text(self) -> str:
        return f"guards {self.count} {self.start} {self.deed} {self.zone}"


def _engaged(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if isinstance(move, Command) and move.deed in ("move", "haul") and move.start in state.zombies:
        yield Reason(rules.GUARD_ENGAGED, Msg("there are zombies in {zone}", zone=move.start), True)


def kill_guards(table: Table, zone: str, hits: int, by: str, rule: str) -> None:
    state = table.state
    if not (count := min(hits, guards_in(state, zone))):
        return
    cites = (rules.GUARD_TARGET, rules.GUARD_LOSS)
    killed = GuardsKilled(rule=rule, cites=cites, zone=zone, count=count, by=by)
    table.emit(killed, _FRAIL if rule in (rules.WOUNDS, FRIENDLY_FIRE) else None)
    with table.because(killed):
        for _ in range(count):
            for each in state.edition.always:
                if isinstance(each, GuardAbility) and each.guard_died:
                    each.guard_died(table, zone, rule)
            trigger(table, "guard-death", "", Occasion("", zone))


def _muster(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for zone in where(table, arguments[1:], occasion):
        for _ in range(min(int(arguments[0]), FIGURES - guards_in(table.state, ""))):
            place_token(table, Token(GUARD, zone), QUEST)


def _all_at(state: State, arguments: Arguments) -> bool:
    zones = guarded_zones(state)
    return bool(zones) and all(state.has_token(arguments[0], zone) for zone in zones)


GUARDS = Module(
    name="guards",
    moves=(Command,),
    always=(Ability(name="guards", rule=rules.GUARD_ENGAGED, forbids=_engaged),),
    skills=(Ability(name="plus-1-free-guard-action", rule=rules.FREE_GUARD, free=(GUARD,)),),
    tokens={
        GUARD: TokenKind(hit=kill_guards, noise_rule=rules.GUARD_NOISE),
        "flag": TokenKind(look="exit"),
    },
    open_names=(LOST,),
    triggers=by_verb(Trigger("guard-death")),
    conditions=by_verb(
        Condition(
            "guards-at TOKEN",
            _all_at,
            lambda s, a: guarded_zones(s),
            lambda s, a: [(zone, GUARD) for zone in guarded_zones(s)],
        ),
        Condition("guard-lost", lambda s, a: LOST in s.counts, reads=lambda s, a: [("game", LOST)]),
    ),
    effects=by_verb(Effect("guards N [ZONE]", _muster)),
)
