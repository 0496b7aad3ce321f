"""Cards: searching for them, holding the best, trading the rest, and making dragon fire."""

from collections.abc import Iterator
from typing import Any

from deadreckon.core.games.zombicide.planner import weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.arms import Armoury
from deadreckon.core.games.zombicide.planner.goals import BURN
from deadreckon.core.games.zombicide.planner.outlook import Offer, Outlook
from deadreckon.core.games.zombicide.planner.ways import FAR
from deadreckon.core.games.zombicide.rules.cards import best_slot, has_room
from deadreckon.core.games.zombicide.rules.fire import Ignite, ThrowBile
from deadreckon.core.games.zombicide.rules.inventory import Equip, Give, Take
from deadreckon.core.games.zombicide.rules.tokens import zones_with
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.moves import Move

_WELL_ARMED = 2.6


def search_gain(outlook: Outlook) -> float:
    agenda, me = outlook.agenda, outlook.me
    if not agenda.state.piles["equipment"].size + agenda.state.piles["equipment"].discarded:
        return 0
    if outlook.task.verb == "escape" and outlook.field.get(me.zone, FAR) <= outlook.arms.actions:
        return 0  # It could only draw a zombie.
    want = max(0.1, 1 - agenda.armoury.stock(me, me.cards)[0] / _WELL_ARMED)
    is_sought = any(task.verb == "search" for task in agenda.tasks)
    return weights.SEARCH * want * outlook.horizon * outlook.leisure + 2 * is_sought


def tidying(
    armoury: Armoury, state: State, actor: str, owner: Survivor
) -> tuple[float, Equip] | None:
    """The next move toward the best cards in hand and on the body, and what they all gain."""
    if not owner.backpack:
        return None
    _, hand, body = armoury.stock(owner, owner.cards)
    other, worn = owner.name * (owner.name != actor), "".join(owner.body)
    gain = armoury.held(owner, hand, body) - armoury.held(owner, owner.hand, worn)
    if body and body != worn:
        return gain, Equip(actor, body, other, "body", worn)
    spare, missing = list(owner.hand), []
    for card in hand:
        if card in spare:
            spare.remove(card)
        elif card in owner.backpack:
            missing.append(card)
    if missing and gain > 0:
        replacing = "" if has_room(owner, "hand") else spare[0]
        return gain, Equip(actor, missing[0], other, "hand", replacing)
    if not worn and (own := state.hero(owner.name).body) in owner.backpack:
        return 0.1, Equip(actor, own, other, "body")
    return None


def equipping(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    if tidy := tidying(outlook.agenda.armoury, outlook.state, outlook.me.name, outlook.me):
        yield Offer(tidy[1], weights.GEAR * tidy[0] * max(0.5, outlook.horizon))


def _less(cards: list[str], card: str) -> list[str]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def trades(agenda: Agenda, me: Survivor, partner: str = "") -> tuple[float, Give] | None:
    """The card that does most good in other hands."""
    state, stock, best = agenda.state, agenda.armoury.stock, None
    needs_fire = any(task.verb == "take" for task in agenda.tasks)
    for other in state.survivors_in(me.zone):
        if other is me or partner not in ("", other.name):
            continue
        if not (needs_fire or me.backpack or other.backpack):
            continue
        for kind, giver, taker in ((Give, me, other), (Take, other, me)):
            given, taken = giver.cards, taker.cards
            offered = dict.fromkeys(given if needs_fire else giver.backpack)
            before = stock(taker, taken)[0] if offered else 0
            for card in offered:
                gain = stock(taker, [*taken, card])[0] - before
                if gain > 0.05 and has_room(taker, best_slot(state, taker, card)):
                    gain += stock(giver, _less(given, card))[0] - stock(giver, given)[0]
                    gain += gain > 0 and needs_fire and bool(state.content.equipment[card].throw)
                    if gain > (best[0] if best else 0.05):
                        best = gain, kind(me.name, card, other.name)
    return best


def trading(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    if trade := trades(outlook.agenda, outlook.me):
        yield Offer(trade[1], weights.GEAR * trade[0] * outlook.horizon * outlook.leisure)


def _thrown(state: State, cards: list[str], thrown: str) -> str:
    known = state.content.equipment
    return next((card for card in cards if known[card].throw == thrown), "")


def _pools(state: State, who: Survivor) -> list[str]:
    """Where bile lies within a throw."""
    sight = state.map.sight(who.zone)
    return [zone for zone in zones_with(state, "bile") if sight.get(zone) == 1]


def kindling(state: State, who: Survivor) -> int:
    """The actions that dragon fire would take, or 0 for one who cannot make it."""
    cards = who.cards
    if not _thrown(state, cards, "flame"):
        return 0
    needed = ["flame"] if _pools(state, who) else ["flame", "bile"]
    if not _thrown(state, cards, needed[-1]):
        return 0
    is_ready = all(_thrown(state, who.hand, each) for each in needed)
    return len(needed) + (not is_ready and not state.turn_of(who.name).arranging)


def fires(outlook: Outlook, zone: str) -> Iterator[tuple[str, float]]:
    """The zones worth burning from this one, each with what that gains beyond the dead."""
    state, pools = outlook.state, _pools(outlook.state, outlook.me)
    marks = [task.target for task in outlook.agenda.tasks if task.verb == BURN]
    for target, reach in state.map.sight(zone).items():
        if reach != 1 or outlook.is_held(target) or (pools and target not in pools):
            continue
        at = outlook.infested.get(target)
        worth = 0 if at is None else outlook.worth(at, outlook.mobs[at])
        if target in marks:
            yield target, weights.TASK
        elif worth and pools:
            yield target, 0
        elif worth > weights.FIRE * (3 if marks else 1):
            yield target, -0.4 * weights.FIRE


def burning(state: State, who: Survivor, zone: str) -> Iterator[Move[State]]:
    """The next move toward a fire there. No card is taken in hand for a throw that is barred."""
    is_soaked = zone in _pools(state, who)
    throw = (Ignite if is_soaked else ThrowBile)(who.name, zone)
    if any(reason.rule != throw.rule for reason in throw.check(state)):
        return
    needed = ["flame"] if is_soaked else ["flame", "bile"]
    kept = [_thrown(state, who.hand, each) for each in needed]
    if all(kept):
        yield throw
    elif card := _thrown(state, who.backpack, needed[kept.index("")]):
        spare = _less(who.hand, max(kept)) if any(kept) else who.hand
        yield Equip(who.name, card, "", "hand", "" if has_room(who, "hand") else spare[-1])


def worth_of(agenda: Agenda, who: Survivor, card: str) -> float:
    """What a survivor would lose with one card."""
    stock, record = agenda.armoury.stock, agenda.state.content.equipment[card]
    loss = stock(who, who.cards)[0] - stock(who, _less(who.cards, card))[0]
    spare = 0.1 * stock(who, [card])[0] + 0.15 * bool(record.throw) + 0.05 * bool(record.skills)
    is_only = who.cards.count(card) == 1
    is_fuel = record.throw and is_only and agenda.quarry | {t.verb for t in agenda.tasks} >= {BURN}
    return loss + spare * (1 if is_only else 0.3) + 9 * (card in agenda.kept()) + bool(is_fuel)
