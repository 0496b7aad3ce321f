"""The moves that are weighed only as a turn's next: skills, enchantments and cards."""

from collections.abc import Iterator
from typing import Any

from deadreckon.core.games.zombicide.planner import gear, weights
from deadreckon.core.games.zombicide.planner.arms import weapon_of
from deadreckon.core.games.zombicide.planner.outlook import Offer, Outlook
from deadreckon.core.games.zombicide.planner.ways import FAR


def _leaps(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    """A skill that covers more ground than a step."""
    state, me = outlook.state, outlook.me
    if kind.verb == "charge" and me.zone in state.zombies:
        return
    for move in kind.candidates(state, me.name):
        path = getattr(move, "path", None) or (me.zone, move.zone)
        if kind.verb in ("charge", "bloodlust"):
            is_worth_it = path[-1] in state.zombies
        else:
            is_worth_it = len(path) > 1
        if is_worth_it and move.is_legal(state):
            yield Offer(move, -0.02, path[-1])


def _strides(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    if any("zone" in skill for skill in outlook.me.skills):
        yield from _leaps(outlook, kind)


def volley(outlook: Outlook, move: Any, gain: float = 0) -> Iterator[Offer]:
    """An attack by other means than a card. Its misses do not spare whoever orders it."""
    at = outlook.infested[move.zone]
    weapon = weapon_of(move.plans(outlook.state, outlook.me)[0])
    is_at_me = move.zone == outlook.me.zone and not weapon.spares
    if not is_at_me and (outcomes := outlook.mobs[at].outcomes(weapon, 3)):
        if not weapon.spares:
            gain -= outlook.friendly_fire(move.zone, weapon.dice - weapon.hits, weapon.damage)
        yield Offer(move, gain, "", move.zone, outcomes)


def _spells(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    state, me = outlook.state, outlook.me
    cards = state.content.equipment
    if not any(cards[card].enchantment for card in me.hand):
        return
    for move in kind.candidates(state, me.name):
        spell, (first, *rest) = cards[move.card].enchantment, move.targets[0]
        if spell == "healing":
            wounded = [state.survivor(target[0]).wounds for target in move.targets]
            if all(wounded):
                yield Offer(move, sum(weights.WOUND + 2 * (wounds - 1) for wounds in wounded))
        elif move.targets[1:]:
            continue
        elif spell in ("speed", "jump") and first == me.name:
            yield Offer(move, -0.02, rest[-1])


def _leads(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    for move in kind.legal(outlook.state, outlook.me.name):
        yield Offer(move, 0.5 + 0.2 * (move.other not in outlook.state.done))


def _transmutations(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    me = outlook.me
    if me.backpack and me.zone not in outlook.state.zombies:
        loss, card = min((gear.worth_of(outlook.agenda, me, card), card) for card in me.backpack)
        yield Offer(kind(me.name, card), 0.8 * gear.search_gain(outlook) - weights.GEAR * loss)


def _rescues(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    """Pull companions out of a fight that would hurt them."""
    for move in kind.legal(outlook.state, outlook.me.name):
        if (gain := outlook.harm(move.zone, outlook.mobs, False)) > weights.WOUND:
            yield Offer(move, gain - outlook.harm(outlook.me.zone, outlook.mobs, True))


def shove(outlook: Outlook, kind: Any) -> Any:
    """Where the zombies are least in the way, if there is anywhere."""
    moves = [m for m in kind.legal(outlook.state, outlook.me.name) if not outlook.is_held(m.zone)]
    return max(moves, key=lambda move: outlook.field.get(move.zone, FAR), default=None)


OFFERS = {
    "move": _strides,
    "jump": _leaps,
    "sprint": _leaps,
    "charge": _leaps,
    "bloodlust": _leaps,
    "cast": _spells,
    "lead": _leads,
    "lifesaver": _rescues,
    "transmute": _transmutations,
    "equip": gear.equipping,
    "give": gear.trading,
}
