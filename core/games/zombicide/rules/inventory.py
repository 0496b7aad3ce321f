"""Rearranging, trading and discarding, one card at a time.

The first such move costs an action, and the rest are free until the survivor's next action.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.actions import (
    Action,
    Price,
    absent,
    begin_turn,
    spend,
)
from deadreckon.core.games.zombicide.rules.phrases import comes_next
from deadreckon.core.games.zombicide.state import SLOTS, Arranging, State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Arg, Move
from deadreckon.core.state import per_content
from deadreckon.core.words import Words, fold, index_of
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Name, names

_BEFORE_A_PARTNER = ("to", "from", "with", "à", "a")
_SLOT_WORDS = {"hands": "hand", "main": "hand", "corps": "body", "sac-à-dos": "backpack"}


@per_content
def _card_index(state: State) -> dict[str, str]:
    return index_of(state.content.equipment, None)


def read_card(state: State, words: Words) -> str:
    if (word := fold(words.peek())) in state.edition.gauges:
        raise words.error(
            Msg(
                "A survivor's {gauge} is no card: it cannot be traded or discarded.",
                gauge=Name(word, "value"),
            )
        )
    cards = state.content.equipment
    return words.indexed(cards, _card_index(state), plural=True) or words.name(cards, "card")


def read_survivor(state: State, words: Words) -> str:
    return words.name(state.names(), "survivor")


def _read_partner(state: State, actor: str, words: Words) -> str:
    words.take(*_BEFORE_A_PARTNER)
    return read_survivor(state, words)


def _maybe_partner(state: State, words: Words) -> str:
    start = words.index
    words.take(*_BEFORE_A_PARTNER)
    if found := words.maybe(state.names()):
        return found
    words.index = start
    return ""


def _card_arg(after: str = "") -> Arg:
    return Arg("CARD", lambda state, _, words: read_card(state, words), after)


CardArg = Annotated[str, _card_arg()]
SurvivorArg = Annotated[str, Arg("SURVIVOR", lambda state, _, words: read_survivor(state, words))]
PartnerArg = Annotated[str, Arg("SURVIVOR", _read_partner, "to")]
_FROM_SLOT = Arg(
    "|".join(SLOTS), lambda _, __, words: words.name(SLOTS, "slot", _SLOT_WORDS), "from"
)


def lacks(survivor: Survivor, card: str, rule: str) -> Iterator[Reason]:
    if card not in survivor.cards:
        yield Reason(rule, Msg("{who} has no {card}", who=survivor.name, card=Name(card)))


class Rearrange(Action):
    """A move of one card. `other` is the partner in a trade, if there is one."""

    kind = "trade"
    costs = (kind,)
    rule = rules.TRADE

    card: CardArg
    other: str = ""

    def is_free(self, state: State) -> bool:
        open_ = state.turn_of(self.actor).arranging
        if open_ is None:
            return False
        return not self.other or (open_.trade and open_.partner in ("", self.other))

    def price(self, state: State, survivor: Survivor) -> Price | None:
        return None if self.is_free(state) else Price(self.kind, self.rule)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        arranging = state.turn_of(self.actor).arranging
        if arranging and self.is_free(state):
            text = Msg(
                "it is part of the same trade, and so free"
                if arranging.trade
                else "rearranging is free just after finding a card"
            )
            yield Ground(self.rule if arranging.trade else rules.SEARCH, text)
        elif arranging and arranging.partner:
            yield Ground(self.rule, Msg("another partner takes another action"))
        if survivor.zone in state.zombies:
            yield Ground(self.rule, Msg("zombies in the zone do not prevent it"))

    def apart(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if self.other:
            other = state.survivor(self.other)
            if other is survivor:
                yield Reason(self.rule, Msg("a trade needs another survivor"))
            elif other.fate:
                yield absent(other)
            elif other.zone != survivor.zone:
                text = Msg(
                    "{other} is in {there}, and {who} in {here}",
                    other=other.name,
                    there=other.zone,
                    who=self.actor,
                    here=survivor.zone,
                )
                yield Reason(self.rule, text, True)

    def play(self, table: Table) -> None:
        state, survivor = table.state, table.state.survivor(self.actor)
        begin_turn(table, survivor)
        price = self.price(state, survivor)
        if price:
            spend(table, survivor, price)
        paid = table.last if price else None
        wanted = Arranging(True, self.other)
        if price or (self.other and state.turn_of(self.actor).arranging != wanted):
            table.emit(
                ev.ArrangingBegan(
                    rule=self.rule, survivor=self.actor, trade=True, partner=self.other
                )
            )
        with table.because(paid):
            self.act(table, survivor)


class Equip(Rearrange):
    """Move a card to another slot of its owner, who may be the partner in a trade."""

    verb = "equip"
    minor = True
    aliases = ("équiper", "wear")
    form = "equip CARD [in hand|body|backpack] [replacing CARD] [for SURVIVOR]"

    slot: str = ""
    replacing: str = ""

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        card = read_card(state, words)
        words.take("in", "on")
        slot = words.maybe(SLOTS, _SLOT_WORDS) or state.content.equipment[card].slot
        replacing = read_card(state, words) if words.take("replacing") else ""
        owner = read_survivor(state, words) if words.take("for") else actor
        held = state.survivor(owner).slot(slot)
        if not replacing and slot != "backpack" and len(held) >= SLOTS[slot]:
            others = [each for each in dict.fromkeys(held) if each != card]
            replacing = others[0] if len(others) == 1 else ""
        return cls(actor, card, "" if owner == actor else owner, slot, replacing)

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        arranging, found = state.turn_of(actor).arranging, []
        for other in ("", arranging.partner) if arranging and arranging.partner else ("",):
            owner = state.survivor(other or actor)
            for card in dict.fromkeys(everything := owner.cards):
                for slot in cards.slots_for(state, owner, card):
                    if everything.count(card) == (held := owner.slot(slot)).count(card):
                        continue
                    if len(held) < owner.places(slot):
                        found.append(cls(actor, card, other, slot))
                    else:
                        others = (each for each in dict.fromkeys(held) if each != card)
                        found += (cls(actor, card, other, slot, each) for each in others)
        return found

    @staticmethod
    def _source(owner: Survivor, card: str, to: str) -> str:
        for slot in ("backpack", "body", "hand"):
            if slot != to and card in owner.slot(slot):
                return slot
        return ""

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from self.apart(state, survivor)
        owner = state.survivor(self.other) if self.other else survivor
        card, slot, held = self.card, self.slot, owner.slot(self.slot)
        yield from lacks(owner, card, self.rule)
        source = self._source(owner, card, slot)
        if card in owner.cards and not source:
            yield Reason(
                self.rule,
                Msg(
                    "{who}'s {card} is in the {slot} slot already",
                    who=owner.name,
                    card=Name(card),
                    slot=Name(slot),
                ),
            )
        if not cards.fits(state, owner, card, slot):
            yield Reason(
                rules.INV_SLOTS,
                Msg("{card} does not bear the {slot} symbol", card=Name(card), slot=Name(slot)),
            )
        if not self.replacing:
            if source and not cards.has_room(owner, slot):
                text = Msg(
                    "{who}'s {slot} slots hold {cards}: add `replacing CARD`",
                    who=owner.name,
                    slot=Name(slot),
                    cards=names(held),
                )
                yield Reason(rules.INV_SLOTS, text)
        elif self.replacing not in held:
            yield Reason(
                self.rule,
                Msg(
                    "{who} has no {card} in the {slot} slot",
                    who=owner.name,
                    card=Name(self.replacing),
                    slot=Name(slot),
                ),
            )
        elif source and not self._refuge(state, owner, source):
            yield Reason(
                rules.INV_SLOTS,
                Msg("{who} has no room for the {card}", who=owner.name, card=Name(self.replacing)),
            )

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if self.other:
            yield Ground(rules.TRADE_PARTNER, Msg("the partner in a trade rearranges for free"))
        yield from super().doubts(state, survivor)

    def _refuge(self, state: State, owner: Survivor, source: str) -> str:
        """Where the replaced card goes."""
        if cards.fits(state, owner, self.replacing, source):
            return source
        return "backpack" if self.slot != "backpack" and cards.has_room(owner, "backpack") else ""

    def act(self, table: Table, survivor: Survivor) -> None:
        owner = table.state.survivor(self.other or self.actor)
        arranging = table.state.turn_of(self.actor).arranging
        rule = rules.SEARCH if arranging and not arranging.trade else self.rule
        rule = rules.TRADE_PARTNER if self.other else rule
        source = self._source(owner, self.card, self.slot)
        if self.replacing:
            refuge = self._refuge(table.state, owner, source)
            cards.move_card(table, owner, self.replacing, (self.slot, refuge), owner, rule)
        cards.move_card(table, owner, self.card, (source, self.slot), owner, rule)

    def text(self) -> str:
        replacing = f" replacing {self.replacing}" if self.replacing else ""
        owner = f" for {self.other}" if self.other else ""
        return f"equip {self.card} in {self.slot}{replacing}{owner}"


class Give(Rearrange):
    """Hand a card over, perhaps `for` one in return. With no card, it only opens the trade."""

    verb = "give"
    minor = True
    aliases: ClassVar[tuple[str, ...]] = ("trade", "donner", "échanger")

    other: PartnerArg
    back: Annotated[str, _card_arg("for")] = ""

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        """The partner may be named first, between the cards or last."""
        other = _maybe_partner(state, words)
        if other and words.done and cls is Give:
            return cls(actor, "", other)
        card = read_card(state, words)
        other = other or _maybe_partner(state, words)
        if not (other or comes_next(words, ("for",))):
            other = _read_partner(state, actor, words)
        words.take("for")
        back = "" if words.done else read_card(state, words)
        return cls(actor, card, other or _read_partner(state, actor, words), back)

    def text(self) -> str:
        return super().text() if self.card else f"trade with {self.other}"

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        survivor, found = state.survivor(actor), []
        for other in state.survivors_in(survivor.zone):
            if other is survivor:
                continue
            giver, taker = cls._parties(survivor, other)
            for card in dict.fromkeys(giver.cards):
                if cards.can_take(state, taker, card):
                    found.append(cls(actor, card, other.name))
                else:
                    found += (
                        cls(actor, card, other.name, each) for each in dict.fromkeys(taker.cards)
                    )
        return found

    @staticmethod
    def _parties(survivor: Survivor, other: Survivor) -> tuple[Survivor, Survivor]:
        return survivor, other

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from self.apart(state, survivor)
        giver, taker = self._parties(survivor, state.survivor(self.other))
        if self.card:
            yield from lacks(giver, self.card, self.rule)
        if self.back:
            yield from lacks(taker, self.back, self.rule)
        for who, gets, gives in ((taker, self.card, self.back), (giver, self.back, self.card)):
            if gets and not self._landing(state, who, gets, gives):
                yield Reason(
                    rules.INV_SLOTS,
                    Msg("{who} has no room for the {card}", who=who.name, card=Name(gets)),
                )

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if not self.back:
            yield Ground(self.rule, Msg("a trade need not be even"))
        yield from super().doubts(state, survivor)

    @staticmethod
    def _landing(state: State, who: Survivor, gets: str, gives: str) -> str:
        """The slot for a card that comes in as another, if any, goes out."""
        freed = cards.slot_of(who, gives)
        for slot in (state.content.equipment[gets].slot, "backpack"):
            if slot == freed or cards.has_room(who, slot):
                return slot
        return ""

    def act(self, table: Table, survivor: Survivor) -> None:
        state = table.state
        giver, taker = self._parties(survivor, state.survivor(self.other))
        both = ((giver, self.card, taker, self.back), (taker, self.back, giver, self.card))
        transfers = [
            (one, card, (cards.slot_of(one, card), self._landing(state, two, card, back)), two)
            for one, card, two, back in both
            if card
        ]
        for one, card, slots, two in transfers:
            cards.move_card(table, one, card, slots, two, self.rule)


class Take(Give):
    verb = "take"
    minor = True
    aliases = ("prendre",)

    other: Annotated[str, Arg("SURVIVOR", _read_partner, "from")]

    @staticmethod
    def _parties(survivor: Survivor, other: Survivor) -> tuple[Survivor, Survivor]:
        return other, survivor


class Discard(Move[State]):
    """Open to every survivor at every question."""

    verb = "discard"
    minor = True
    aliases = ("eat", "drop", "défausser")

    card: CardArg
    slot: Annotated[str, _FROM_SLOT] = ""

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, card) for card in dict.fromkeys(state.survivor(actor).cards)]

    def check(self, state: State) -> Iterator[Reason]:
        survivor = state.survivor(self.actor)
        if survivor.fate:
            yield absent(survivor)
        elif self.slot and self.card not in survivor.slot(self.slot):
            yield Reason(
                rules.INV_DISCARD,
                Msg("{who} has no {card} in that slot", who=self.actor, card=Name(self.card)),
            )
        else:
            yield from lacks(survivor, self.card, rules.INV_DISCARD)

    def grounds(self, state: State) -> Iterator[Ground]:
        yield Ground(rules.INV_DISCARD, Msg("a card may go at any time, for no action"))

    def play(self, table: Table) -> None:
        cards.discard(table, table.state.survivor(self.actor), self.card, self.slot)
