"""Turns, and what every action has in common: who may take it, and how it is paid for."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import ClassVar

from msgspec import Struct

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules.abilities import COMBAT, Ability, Kit, kit_of
from deadreckon.core.games.zombicide.rules.sight import ZoneArg
from deadreckon.core.games.zombicide.sentences.naming import change_in_words
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Turn
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.events import zombicide as ev
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Joined, Listed, Msg, Name, Text

ACTIONS = 3
HIDDEN = "hidden"
"""The status of a survivor whom zombies ignore, until they fight or make noise."""


class Price(Struct, frozen=True):
    """`cost` actions of a `kind`. `once` is marked as used for the turn. It may use a `card`."""

    kind: str
    rule: str
    cost: int = 1
    modifiers: tuple[Modifier, ...] = ()
    once: str = ""
    cites: tuple[str, ...] = ()
    card: str = ""


class Payment(Struct, frozen=True):
    """The skills that pay one action each, the ordinary actions due, and the grants left."""

    free: tuple[str, ...]
    ordinary: int
    granted: tuple[str, ...] = ()


def actions_left(state: State, survivor: Survivor, kit: Kit | None = None) -> int:
    """The ordinary actions left in the turn under way, or in the next one."""
    left = ACTIONS + (kit or kit_of(state, survivor)).actions + survivor.gifts
    if turn := state.turn_under_way(survivor.name):
        left -= turn.spent
    return left if left > 0 else 0


def payment(state: State, survivor: Survivor, kit: Kit, price: Price, first: str = "") -> Payment:
    """An action just granted pays first, then free actions from the `first`, then ordinary ones."""
    turn = state.turn_of(survivor.name)
    if not (kit.payers or turn.granted):
        return Payment((), price.cost)
    free: list[str] = []
    granted: tuple[str, ...] = ()
    for index, name in enumerate(turn.granted if price.cost else ()):
        if (skill := kit.named(name)) and price.kind in skill.grants:
            free, granted = [name], (*turn.granted[:index], *turn.granted[index + 1 :])
            break
    used = list(turn.used)
    for skill in sorted(kit.payers, key=lambda each: each.name != first) if first else kit.payers:
        if skill.free_on and skill.free_on != state.map.terrain[survivor.zone].name:
            continue
        if skill.free_if and not skill.free_if(state, survivor, price.card):
            continue
        if price.kind in skill.waives:
            return Payment((skill.name,), 0, tuple(turn.granted))
        if price.kind in skill.free and len(free) < price.cost:
            if skill.name in used:
                used.remove(skill.name)
            else:
                free.append(skill.name)
    if price.cost and not free and kit.payers[1:]:
        free = _stand_in(kit, turn, price.kind)
        free = free if free and rules.PAYER.of(state) == "best" else []
    return Payment(tuple(free), price.cost - len(free), granted)


def _stand_in(kit: Kit, turn: Turn, kind: str) -> list[str]:
    """An unused skill that could have paid for what used up the one for this kind of action.

    Where nobody is asked which skill pays, the survivor has the benefit of the better choice.
    """
    names = [skill.name for skill in kit.payers]
    unused = [s for s in kit.payers if names.count(s.name) > turn.used.count(s.name)]
    paid = [(deed, s) for deed, name in pairwise(turn.used) if (s := kit.named(name)) and s.free]
    if any(action == kind and kind not in payer.free for action, payer in paid):
        return []
    for action, payer in paid:
        if kind in payer.free and action in payer.free:
            for skill in unused:
                if action in skill.free and not (skill.free_on or skill.free_if or payer.free_on):
                    return [skill.name]
    return []


def _rivals(state: State, survivor: Survivor, price: Price) -> list[str]:
    """The skills that could pay for an action, less those that it is always better to keep."""
    kit = kit_of(state, survivor)
    usual, able = payment(state, survivor, kit, price).free, list[Ability]()
    for skill in kit.payers:
        free = payment(state, survivor, kit, price, skill.name).free
        is_rival = skill.name in free and not (able and {*free} == {*usual})
        if is_rival and not any(_is_narrower(each, skill) for each in able):
            able.append(skill)
    return [skill.name for skill in able]


def _is_narrower(one: Ability, other: Ability) -> bool:
    return {*one.free} <= {*other.free} and not (other.free_on or other.free_if)


def _chosen_payer(table: Table, survivor: Survivor, price: Price) -> str:
    rivals = _rivals(table.state, survivor, price)
    if len(rivals) < 2 or rules.PAYER.of(table.state) == "best":
        return ""
    return table.choose(
        "free-action",
        survivor.name,
        Msg("Which of {who}'s skills pays for this action", who=survivor.name),
        lambda state: _rivals(state, survivor, price) or rivals[:1],
        rule=rules.FREE_ACTION,
        default=rivals[0],
    )


def spend(table: Table, survivor: Survivor, price: Price) -> None:
    state, first = table.state, ""
    if (kit := kit_of(state, survivor)).payers[1:]:
        first, kit = _chosen_payer(table, survivor, price), kit_of(state, survivor)
    paid = payment(state, survivor, kit, price, first)
    spent = state.turn_of(survivor.name).spent + paid.ordinary
    cites = [each.rule for each in price.modifiers] if price.modifiers else []
    if paid.free:
        cites += [skill.rule for skill in map(kit.named, paid.free) if skill]
    cites += (*kit.lent_by, rules.FREE_ACTION) if first else kit.lent_by
    if spent > ACTIONS:
        cites += [skill.rule for skill in kit.abilities if skill.actions]
    cited = dict.fromkeys((*cites, *price.cites))
    cited.pop(price.rule, None)
    table.emit(
        ev.ActionSpent(
            rule=price.rule,
            cites=tuple(cited),
            survivor=survivor.name,
            action=price.kind,
            cost=price.cost,
            spent=spent,
            left=max(0, actions_left(state, survivor, kit) - paid.ordinary),
            free=paid.free,
            once=price.once,
            granted=paid.granted,
            modifiers=price.modifiers,
        ),
        partial(_costs, price),
    )


class Action(Move[State]):
    """A survivor's move. A subclass gives its price, its objections and its act."""

    kind: ClassVar[str] = ""
    rule: ClassVar[str]
    needs: ClassVar[tuple[str, ...]] = ()
    """Kinds of token, without one of which in the survivor's zone the move is never legal."""
    uses: ClassVar[str] = ""
    """What a ready card must be good for, if the move takes one: see `Kit.uses`."""
    costs: ClassVar[tuple[str, ...]] = ()
    """For a move that always takes an action or more: the kinds that its price may have."""

    def price(self, state: State, survivor: Survivor) -> Price | None:
        """`None` for a move that is no action at all."""
        return Price(self.kind or self.verb, self.rule)

    def prerequisites(self, state: State, survivor: Survivor) -> Iterable[Reason]:
        """Why the survivor cannot make a move of this kind at all, whatever its arguments."""
        return ()

    def objections(self, state: State, survivor: Survivor) -> Iterable[Reason]:
        return ()

    def doubts(self, state: State, survivor: Survivor) -> Iterable[Ground]:
        """What might have been an objection here, and why it is none."""
        return ()

    @abstractmethod
    def act(self, table: Table, survivor: Survivor) -> None:
        """The effect, once it is paid for."""

    def check(self, state: State) -> Iterator[Reason]:
        survivor = state.survivor(self.actor)
        if survivor.fate:
            yield absent(survivor)
            return
        yield from self.prerequisites(state, survivor)
        yield from self.objections(state, survivor)
        kit = kit_of(state, survivor)
        for forbids in kit.bans:
            for reason in forbids(state, survivor, self):
                if reason.rule not in kit.lifted:
                    yield reason
        if price := self.price(state, survivor):
            due = payment(state, survivor, kit, price).ordinary
            if due > (left := actions_left(state, survivor, kit)):
                yield _too_dear(self.actor, price, due, left)

    def means_something_out_of_turn(self, state: State) -> bool:
        """It ends the turn under way and begins the survivor's own, unless that one is extra."""
        if state.phase != "players" or any(turn.extra for turn in state.turns):
            return False
        return type(self) in (
            *state.edition.moves,
            *kit_of(state, state.survivor(self.actor)).moves,
        )

    def play(self, table: Table) -> None:
        survivor = table.state.survivor(self.actor)
        begin_turn(table, survivor)
        if not (price := self.price(table.state, survivor)):
            self.act(table, survivor)
            return
        spend(table, survivor, price)
        with table.because(table.last):
            actors = self._use_abilities(table, survivor)
            self.act(table, survivor)
            for each in actors:
                if each.acted:
                    each.acted(each.source, table, survivor)

    def grounds(self, state: State) -> Iterator[Ground]:
        survivor = state.survivor(self.actor)
        if survivor.fate:
            return
        kit = kit_of(state, survivor)
        for each in kit.abilities:
            if each.allows:
                yield from each.allows(state, survivor, self)
        yield from self.doubts(state, survivor)
        if price := self.price(state, survivor):
            yield from _costs(price)
            for skill in filter(None, map(kit.named, payment(state, survivor, kit, price).free)):
                yield Ground(skill.rule, Msg("{skill} pays for it", skill=Name(skill.name)))

    def _use_abilities(self, table: Table, survivor: Survivor) -> tuple[Ability, ...]:
        """Gives back the abilities that have a part in actions."""
        state, kit = table.state, kit_of(table.state, survivor)
        for skill in self._lifters(state, survivor, kit) if kit.lifted else ():
            table.emit(ev.SkillUsed(rule=skill.rule, survivor=self.actor, skill=skill.name))
        for each in kit.actors:
            if each.acts:
                each.acts(each.source, table, survivor, self)
        return kit.actors

    def _lifters(self, state: State, survivor: Survivor, kit: Kit) -> list[Ability]:
        """The abilities without which the move would be forbidden."""
        against = [reason.rule for ban in kit.bans for reason in ban(state, survivor, self)]
        return [each for rule, each in kit.lifted.items() if rule in against]


def _costs(price: Price) -> Iterator[Ground]:
    if price.modifiers:
        text = Msg(
            "it takes {n:# action|# actions} ({changes})",
            n=price.cost,
            changes=Listed(map(change_in_words, price.modifiers), ""),
        )
        yield Ground(price.rule, text, tuple(each.rule for each in price.modifiers))


def absent(survivor: Survivor) -> Reason:
    return Reason(
        rules.ROUND_PLAYERS,
        Msg("{who} is off the board ({fate})", who=survivor.name, fate=Name(survivor.fate, "fate")),
    )


def _too_dear(name: str, price: Price, due: int, left: int) -> Reason:
    text: Text = Msg(
        "it takes {n:# action|# actions} ({changes}), and {who} has {left} left"
        if price.modifiers
        else "it takes {n:# action|# actions}, and {who} has {left} left",
        n=due,
        changes=Listed(map(change_in_words, price.modifiers), ""),
        who=name,
        left=left,
    )
    if not left:
        text = Joined([text, Msg("`end` ends the turn")], ": ")
    cites = tuple(dict.fromkeys((price.rule, *(each.rule for each in price.modifiers))))
    return Reason(rules.BUDGET, text, True, cites)


def begin_turn(table: Table, survivor: Survivor) -> None:
    """Start the survivor's turn with their first move."""
    state = table.state
    if state.turns and state.turns[-1].survivor == survivor.name:
        return
    if state.turns:
        end_turn(table, state.survivor(state.turns[-1].survivor), rules.ROUND_PLAYERS)
    cites = kit_of(state, survivor).any_order
    table.emit(ev.TurnBegan(rule=rules.ROUND_PLAYERS, cites=cites, survivor=survivor.name))
    expire(table, survivor, "turn", rules.ROUND_PLAYERS)


def end_turn(table: Table, survivor: Survivor, rule: str) -> None:
    state = table.state
    unused = 0
    if not survivor.fate:
        for each in kit_of(state, survivor).abilities:
            if each.turn_ended:
                each.turn_ended(each.source, table, survivor)
        unused = actions_left(state, survivor)
    table.emit(ev.TurnEnded(rule=rule, survivor=survivor.name, unused=unused))


def expire(table: Table, survivor: Survivor, until: str, rule: str) -> None:
    for status in sorted(survivor.statuses) if survivor.statuses else ():
        if survivor.statuses[status] == until:
            table.emit(ev.StatusLost(rule=rule, survivor=survivor.name, status=status))


def make_noise(table: Table, survivor: Survivor, rule: str) -> None:
    tokens = table.state.noise.get(survivor.zone, 0) + 1
    table.emit(ev.NoiseMade(rule=rule, survivor=survivor.name, zone=survivor.zone, tokens=tokens))
    reveal(table, survivor, rule)


def reveal(table: Table, survivor: Survivor, rule: str) -> None:
    if HIDDEN in survivor.statuses:
        table.emit(ev.StatusLost(rule=rule, survivor=survivor.name, status=HIDDEN))


def was_quiet(turn: Turn) -> bool:
    return not any(kind in turn.used for kind in (*COMBAT, "noise", "loud"))


class ZoneAction(Action):
    """An action whose one argument is a zone."""

    zone: ZoneArg


class MakeNoise(Action):
    verb = "noise"
    aliases = ("make-noise", "bruit", "faire-du-bruit")
    rule = rules.NOISE_MAKE
    costs = (verb,)

    def act(self, table: Table, survivor: Survivor) -> None:
        make_noise(table, survivor, self.rule)


class EndTurn(Action):
    verb = "end"
    aliases = ("pass", "end-turn", "do-nothing", "fin", "ne-rien-faire")
    rule = rules.PASS

    def price(self, state: State, survivor: Survivor) -> None:
        return None

    def act(self, table: Table, survivor: Survivor) -> None:
        end_turn(table, survivor, self.rule)
