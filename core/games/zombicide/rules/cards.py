"""A survivor's cards: which slot takes which, and gaining, losing and making room for them."""

from collections.abc import Iterator

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.quests import gain_experience
from deadreckon.core.games.zombicide.state import (
    EQUIPMENT_DECKS,
    HOARD,
    SLOTS,
    State,
    Survivor,
    Table,
)
from deadreckon.core.questions import Choice
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Name


def slots_for(state: State, survivor: Survivor, card: str) -> tuple[str, ...]:
    """The slots that take a card: its own, the backpack, and for one card the body too."""
    own = state.content.equipment[card].slot
    if own != "body" and card == state.hero(survivor.name).body:
        return ("hand", "body", "backpack") if own == "hand" else ("body", "backpack")
    return (own,) if own == "backpack" else (own, "backpack")


def fits(state: State, survivor: Survivor, card: str, slot: str) -> bool:
    return slot in slots_for(state, survivor, card)


def has_room(survivor: Survivor, slot: str) -> bool:
    return len(survivor.slot(slot)) < survivor.places(slot)


def can_take(state: State, survivor: Survivor, card: str) -> bool:
    """Whether there is room for a card, in the backpack or its own slot."""
    if len(survivor.backpack) < SLOTS["backpack"]:
        return True
    return has_room(survivor, best_slot(state, survivor, card))


def best_slot(state: State, survivor: Survivor, card: str) -> str:
    """The card's own slot if it is free, else the backpack."""
    slot = state.content.equipment[card].slot
    return slot if has_room(survivor, slot) else "backpack"


def slot_of(survivor: Survivor, card: str) -> str:
    """Where the least useful copy of a card is, or nothing if the survivor has none."""
    if card in survivor.backpack:
        return "backpack"
    return "body" if card in survivor.body else "hand" if card in survivor.hand else ""


def not_ready(state: State, survivor: Survivor, card: str) -> Iterator[Reason]:
    """Why a survivor cannot use a hand card."""
    if card not in kit_of(state, survivor).ready:
        if slot := slot_of(survivor, card):
            yield Reason(
                rules.INV_USE,
                Msg(
                    "{who}'s {card} is in the {slot} slot",
                    who=survivor.name,
                    card=Name(card),
                    slot=Name(slot),
                ),
                True,
            )
        else:
            yield Reason(
                rules.INV_USE, Msg("{who} has no {card}", who=survivor.name, card=Name(card))
            )


def pile_with(state: State, card: str) -> str:
    """The pile that a card is fetched from: its own, while that has a copy."""
    record = state.content.equipment[card]
    is_gone = record.to_find and card not in state.piles[record.deck].cards
    return "equipment" if is_gone and card in state.piles["equipment"].cards else record.deck


def gain(table: Table, survivor: Survivor, card: str, rule: str, *, fetch: bool = False) -> None:
    """Put a card in its best slot. With `fetch` it was not drawn, and leaves its pile now."""
    state, slot = table.state, best_slot(table.state, survivor, card)
    is_extra = SLOTS[slot] <= len(survivor.slot(slot)) < survivor.places(slot)
    hoard = kit_of(state, survivor).named(HOARD) if is_extra else None
    table.emit(
        ev.CardGained(
            rule=rule,
            cites=(hoard.rule,) if hoard else (),
            survivor=survivor.name,
            card=card,
            slot=slot,
            out_of=pile_with(state, card) if fetch else "",
        )
    )


def lost(state: State, survivor: Survivor, card: str, slot: str, rule: str) -> ev.CardLost:
    """A card goes to the discards of the deck that it left, which as a rule is its own."""
    own = state.content.equipment[card].deck
    pile = next((deck for deck in (own, *EQUIPMENT_DECKS) if card in state.piles[deck].out), own)
    return ev.CardLost(rule=rule, survivor=survivor.name, card=card, slot=slot, pile=pile)


def lose(table: Table, survivor: Survivor, card: str, rule: str, slot: str = "") -> None:
    if slot := slot or slot_of(survivor, card):
        table.emit(lost(table.state, survivor, card, slot, rule))


def lose_all(table: Table, survivor: Survivor, rule: str) -> None:
    for slot in SLOTS:
        for card in list(survivor.slot(slot)):
            lose(table, survivor, card, rule, slot)


def discard(table: Table, survivor: Survivor, card: str, slot: str = "") -> None:
    """Discard by choice, which is how food is eaten."""
    lose(table, survivor, card, rules.INV_DISCARD, slot)
    with table.because(table.last):
        gain_experience(table, survivor, table.state.content.equipment[card].xp, rules.EQUIP_FOOD)


def move_card(
    table: Table, giver: Survivor, card: str, slots: tuple[str, str], to: Survivor, rule: str
) -> None:
    alternate = slots[1] == "body" and table.state.content.equipment[card].slot != "body"
    table.emit(
        ev.CardMoved(
            rule=rule,
            cites=(rules.INV_BODY,) if alternate else (),
            survivor=giver.name,
            card=card,
            slot=slots[0],
            to=to.name,
            to_slot=slots[1],
        )
    )


def is_overloaded(survivor: Survivor) -> bool:
    return len(survivor.backpack) > survivor.places("backpack")


def make_room(table: Table, survivor: Survivor) -> None:
    """Fill free slots from an overfull backpack, then have the survivor discard the rest."""

    def answers(state: State) -> dict[str, str]:
        choices = {f"discard {card}": card for card in sorted(survivor.cards)}
        return choices if is_overloaded(survivor) else {"keep": ""}

    while is_overloaded(survivor):
        free = [
            (card, slot)
            for card in reversed(survivor.backpack)
            for slot in ("hand", "body")
            if has_room(survivor, slot) and fits(table.state, survivor, card, slot)
        ]
        if free:
            card, slot = free[0]
            move_card(table, survivor, card, ("backpack", slot), survivor, rules.INV_SLOTS)
            continue
        prompt = Msg("{who} has no room for every card, and discards one", who=survivor.name)
        if card := table.ask(Choice("room", survivor.name, prompt, answers, rule=rules.INV_SLOTS)):
            discard(table, survivor, card)
