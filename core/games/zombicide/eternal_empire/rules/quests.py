"""The quests' printed special rules, their moves, and the phrases of their goals and cards."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules import cards, knockout, monks
from deadreckon.core.games.zombicide.eternal_empire.rules.monks import red_objectives
from deadreckon.core.games.zombicide.eternal_empire.state import FaceDown, applies, box, empire
from deadreckon.core.games.zombicide.rules import wounds
from deadreckon.core.games.zombicide.rules.actions import Price, ZoneAction
from deadreckon.core.games.zombicide.rules.edition import Module
from deadreckon.core.games.zombicide.rules.movement import enter, plan_stride, stride_price
from deadreckon.core.games.zombicide.rules.phrases import (
    NAMES,
    Arguments,
    Condition,
    Effect,
    Occasion,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.quests import (
    Escape,
    TakeObjective,
    face_of,
    is_fixed,
    settle,
)
from deadreckon.core.games.zombicide.rules.sight import barred
from deadreckon.core.games.zombicide.rules.tokens import change_token, remove_token, zones_with
from deadreckon.core.games.zombicide.rules.vocabulary import doer
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death.rules import relics
from deadreckon.core.games.zombicide.white_death.rules.corruption import (
    BEACON,
    corrupted,
    is_corrupted,
)
from deadreckon.core.games.zombicide.white_death.rules.defiler import numbered_spawns
from deadreckon.core.games.zombicide.white_death.rules.guards import (
    GUARD,
    Command,
    GuardAbility,
    guarded_zones,
)
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.core.questions import Choice
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Typed
from deadreckon.events.zombicide.empire import QuestRuleApplied

FOUND = "found-"
"""With a treasure's name: the count that says that it was found."""
ALLOWED = "may-"
"""With a verb: the count that says that a card has allowed that move."""
IMPRISONED = "imprisoned"
ELSEWHERE = "objectives-off-this-board"
"""The count that says that a smaller board stands for the quest's map, whose objectives wait."""
CAUGHT_IN = "The Defiler has spawned at the green objective, in "
"""With a zone: a phrase that logs hold, and so an id."""
_DIVERTERS = ("fire-stars", "seals")
_SOUGHT = (*_DIVERTERS, "mandate", "guards")
NAMES["MOVE"] = lambda state: ("divert", "escort")
NAMES["TREASURE"] = lambda state: {k: c for k, c in box(state).equipment.items() if c.treasure}


def _to_take(state: State, arguments: Arguments) -> list[str]:
    """The zones of the objective cards, and of the objective tokens that stand in for some."""
    zones = [zone for each in empire(state).face_down for zone in (each.zone, each.beyond) if zone]
    return zones + [token.zone for token in cards.loose_objectives(state)]


def takeable(state: State, zone: str) -> dict[str, FaceDown | Token | Survivor]:
    """By the word that a player would pick it with."""
    things: dict[str, FaceDown | Token | Survivor] = {}
    for lying in cards.cards_in(state, zone):
        things.setdefault("card", lying)
    for token in cards.loose_objectives(state, zone):
        if not is_fixed(state, token):
            things.setdefault(face_of(token), token)
    return things | {each.name: each for each in knockout.lying_in(state, zone)}


class TakeAny(TakeObjective):
    """An objective card, a token, or a survivor who is knocked out."""

    needs = ()

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not takeable(state, survivor.zone):
            yield from cards.hands_off(state, survivor.zone) or super().objections(state, survivor)

    def act(self, table: Table, survivor: Survivor) -> None:
        self.take_in(table, survivor, survivor.zone)

    def take_in(self, table: Table, survivor: Survivor, zone: str) -> None:
        state = table.state

        def answers(state: State) -> Mapping[str, FaceDown | Token | Survivor | None]:
            return takeable(state, zone) or {"none": None}

        prompt = Msg("Which objective does {survivor} take", survivor=self.actor)
        thing = table.ask(Choice("objective", self.actor, prompt, answers, rule=self.rule))
        if isinstance(thing, FaceDown):
            cards.take_card(table, survivor, thing)
        elif isinstance(thing, Survivor):
            knockout.rescue(table, thing, self.actor)
        elif thing:
            wakes = applies(state, rules.Q2_MONKS) and thing in red_objectives(state, zone)
            self.take(table, survivor, thing)
            if wakes:
                cards.read_note(table, rules.Q2_MONKS, Occasion(self.actor, zone))


def _held_back(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if not isinstance(move, Command):
        return
    zone = move.start
    yield from monks.asleep(state, move)
    waiting = cards.cards_in(state, zone) or cards.loose_objectives(state, zone)
    if applies(state, rules.Q6_GUARDS) and waiting:
        text = Msg("the objective card in {zone} has not been taken", zone=zone)
        yield Reason(rules.Q6_GUARDS, text, True)


def _leaves_cards_behind(state: State) -> bool:
    return applies(state, rules.Q5_EXIT) and "all-cards" in state.goals


def _not_held_back(state: State, survivor: Survivor, move: Move[State]) -> Iterable[Ground]:
    return monks.awake_already(state, move) if isinstance(move, Command) else ()


class Leave(Escape):
    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if applies(state, rules.EPILOGUE_STAY):
            yield Reason(rules.EPILOGUE_STAY, Msg("{who} stays in play", who=self.actor), True)
        elif applies(state, rules.Q3_WIN):
            yield Reason(
                rules.Q3_WIN, Msg("the exit is the Beacon's goal, and nobody leaves"), True
            )
        if _leaves_cards_behind(state) and rules.Q5_LEAVING.of(state) == "after-cards":
            yield Reason(rules.Q5_EXIT, Msg("objective cards are still to be taken"), True)
        elsewhere = [each.zone for each in state.tokens_of(BEACON) if each.zone != survivor.zone]
        if applies(state, rules.Q5_EXIT) and elsewhere and not state.standing()[1:]:
            text = Msg(
                "{who} is the last survivor, and the Beacon is still in {zone}",
                who=self.actor,
                zone=elsewhere[0],
            )
            yield Reason(rules.Q5_EXIT, text, True)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if _leaves_cards_behind(state):
            yield Ground(rules.Q5_EXIT, Msg("the others can still take the cards that are left"))

    def act(self, table: Table, survivor: Survivor) -> None:
        state, zone = table.state, survivor.zone
        if applies(state, rules.Q5_EXIT):
            beacons = [] if state.standing()[1:] else state.tokens_of(BEACON, zone)
            for token in (*state.tokens_of(GUARD, zone), *beacons):
                remove_token(table, token, rules.Q5_EXIT)
        super().act(table, survivor)


class _Shift(ZoneAction):
    """Move a token out of the survivor's zone, once an effect `allow`s it."""

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        survivor = state.survivor(actor)
        if not cls.is_allowed(state, survivor):
            return ()
        return [cls(actor, zone) for zone in state.map.exits(survivor.zone, SURVIVOR)]

    @classmethod
    def is_allowed(cls, state: State, survivor: Survivor) -> bool:
        return ALLOWED + cls.verb in state.counts

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not self.is_allowed(state, survivor):
            text = Msg(
                "nothing has allowed {who} to {verb} yet", who=self.actor, verb=Typed(self.verb)
            )
            yield Reason(self.rule, text, True)
        yield from barred(state, SURVIVOR, survivor.zone, self.zone)


class Escort(_Shift):
    verb = "escort"
    aliases = ("move-beacon", "escorter")
    rule = rules.ESCORT

    def price(self, state: State, survivor: Survivor) -> Price:
        return stride_price(
            plan_stride(state, survivor, (self.zone,), skills=False), "move", self.rule
        )

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if not state.has_token(BEACON, survivor.zone):
            yield Reason(self.rule, Msg("the Beacon is not in {zone}", zone=survivor.zone))
        if is_corrupted(state, self.zone):
            yield corrupted(self.zone, self.rule)

    def act(self, table: Table, survivor: Survivor) -> None:
        change_token(
            table, table.state.tokens_of(BEACON, survivor.zone)[0], self.rule, zone=self.zone
        )
        enter(table, survivor, self.zone, self.rule)


def starting_spawn(state: State) -> list[Token]:
    return numbered_spawns(state)[:1]


class Divert(_Shift):
    """Where both lie in the zone, the starting token moves first."""

    verb = "divert"
    aliases = ("move-spawn", "dévier")
    rule = rules.DIVERT

    @classmethod
    def is_allowed(cls, state: State, survivor: Survivor) -> bool:
        known = box(state).equipment
        return (
            super().is_allowed(state, survivor)
            or any(FOUND + means in state.counts for means in _DIVERTERS)
            or any(known[card].treasure for card in survivor.cards)
        )

    @staticmethod
    def _tokens(state: State, zone: str) -> list[Token]:
        orange = [token for token in state.tokens_of("spawn") if token.colour == "orange"]
        return [token for token in (*starting_spawn(state), *orange) if token.zone == zone]

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if not (tokens := self._tokens(state, survivor.zone)):
            text = Msg(
                "neither the starting nor the orange spawn token is in {zone}", zone=survivor.zone
            )
            yield Reason(self.rule, text)
        elif tokens[0].colour == "orange":
            for rule in (rules.Q8_WIN, rules.EPILOGUE_WIN):
                if applies(state, rule):
                    text = Msg("only the starting token is moved, not the orange one")
                    yield Reason(rule, text, True)

    def act(self, table: Table, survivor: Survivor) -> None:
        token = self._tokens(table.state, survivor.zone)[0]
        change_token(table, token, self.rule, zone=self.zone, state=token.state)


def _draw_relic(table: Table, survivor: Survivor, rule: str) -> None:
    """The treasures share the relics' pile, so a draw is among the ones or the others."""
    known = box(table.state).equipment

    def decks(state: State) -> list[str]:
        left = state.piles["vault"].cards
        return sorted({"treasures" if known[card].treasure else "relics" for card in left} or {""})

    prompt = Msg("From which deck does {who} draw", who=survivor.name)
    deck = table.choose("relic-deck", survivor.name, prompt, decks, rule=rules.TREASURES)
    is_treasure = deck == "treasures"
    rule = rules.TREASURES if is_treasure else rule
    relics.take_relic(table, survivor, rule, lambda card: known[card].treasure == is_treasure)


class PickUpEither(relics.PickUp):
    @staticmethod
    def draw(table: Table, survivor: Survivor, rule: str) -> None:
        _draw_relic(table, survivor, rule)


def _count(table: Table, name: str, value: int = 1, rule: str = QUEST) -> None:
    table.emit(ev.Counted(rule=rule, name=name, value=value))


def _relic(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        if reserved := table.state.counts.get(relics.RESERVED, 0):
            _count(table, relics.RESERVED, reserved - 1, rules.Q5_SETUP)
        if table.state.piles["vault"].size > len(table.state.tokens_of("vault-card")):
            _draw_relic(table, survivor, rules.CARD_READ)


def _wound(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        blow = wounds.Blow("a card", 1, rules.CARD_READ, pierces=QUEST)
        wounds.take_hits(table, survivor, int(arguments[0]), blow)


def _heal(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        if survivor.wounds:
            left = max(0, survivor.wounds - int(arguments[0]))
            table.emit(ev.SurvivorHealed(rule=QUEST, survivor=survivor.name, wounds=left))


def _green_zones(state: State) -> list[str]:
    return [token.zone for token in state.tokens_of("objective") if token.colour == "green"]


def _imprison(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    """It counts only as the goal now due, and wins before the Defiler's token can act."""
    if occasion.zone in _green_zones(table.state) and table.state.goals[:1] == [IMPRISONED]:
        table.emit(QuestRuleApplied(rule=QUEST, what=CAUGHT_IN + occasion.zone))
        _count(table, IMPRISONED)
        settle(table)


def _guards_found(state: State, arguments: Arguments) -> bool:
    if FOUND + "guards" in state.counts:
        return True
    waiting = [each.card for each in empire(state).face_down]
    return bool(guarded_zones(state)) and not cards.may_bring(state, waiting, "guards")


def _outside_the_spawns(state: State, arguments: Arguments) -> list[str]:
    spawns = [token.zone for token in numbered_spawns(state)[:3] if token.colour != "orange"]
    return [zone for zone in state.infested() if zone not in spawns]


def diversion_goal(state: State, arguments: Arguments) -> list[str]:
    """The zone of the flag or, with no token named, that of the green objective."""
    return zones_with(state, arguments[0]) if arguments else _green_zones(state)


def _relic_zones(state: State, arguments: Arguments) -> list[str]:
    return zones_with(state, "vault-card") + _to_take(state, arguments)


def _in_each_zone(attribute: str) -> Callable[[State, Arguments], list[tuple[str, str]]]:
    return lambda state, _: [(zone, attribute) for zone in state.map.zones]


QUESTS = Module(
    moves=(TakeAny, Leave, Escort, Divert, PickUpEither),
    always=(
        GuardAbility(
            name="quest",
            rule=QUEST,
            forbids=_held_back,
            allows=_not_held_back,
            guard_died=monks.guard_died,
        ),
    ),
    open_names=(
        *(prefix + thing for thing in _SOUGHT for prefix in ("", FOUND)),
        *("may-divert", "may-escort", IMPRISONED, ELSEWHERE, relics.RESERVED, monks.GONE),
    ),
    conditions=by_verb(
        Condition(
            "all-cards",
            lambda s, a: not (_to_take(s, a) or ELSEWHERE in s.counts),
            _to_take,
            _in_each_zone("cards"),
        ),
        Condition("all-relics", lambda s, a: not s.piles["vault"].cards, _relic_zones),
        Condition(
            "monks-awake",
            lambda s, a: not (red_objectives(s) or ELSEWHERE in s.counts),
            lambda s, a: [token.zone for token in red_objectives(s)],
            _in_each_zone("objective"),
        ),
        Condition(
            "found NAME",
            lambda s, a: FOUND + a[0] in s.counts,
            _to_take,
            lambda s, a: [("game", FOUND + a[0])],
        ),
        Condition("guards-found", _guards_found, _to_take),
        Condition(
            "beacon-at TOKEN",
            lambda s, a: any(zone in zones_with(s, a[0]) for zone in zones_with(s, BEACON)),
            lambda s, a: zones_with(s, BEACON),
            _in_each_zone(BEACON),
        ),
        Condition(
            "diverted [TOKEN]",
            lambda s, a: any(token.zone in diversion_goal(s, a) for token in starting_spawn(s)),
            lambda s, a: [token.zone for token in starting_spawn(s)],
        ),
        Condition(
            "clear-but-spawns", lambda s, a: not _outside_the_spawns(s, a), _outside_the_spawns
        ),
        Condition(IMPRISONED, lambda s, a: IMPRISONED in s.counts),
    ),
    effects=by_verb(
        Effect("relic", _relic),
        Effect("vault-card", _relic),
        Effect("wound N", _wound),
        Effect("heal N", _heal),
        Effect("find NAME", lambda table, a, _: _count(table, FOUND + a[0])),
        Effect("treasure TREASURE", lambda table, a, _: _count(table, FOUND + a[0])),
        Effect("allow MOVE", lambda table, a, _: _count(table, ALLOWED + a[0])),
        Effect("imprison", _imprison),
    ),
)
