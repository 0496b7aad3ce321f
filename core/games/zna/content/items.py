"""Items as texts: `knife`, `yellow`, or a weapon with its load, `revolver/light-ammo/5`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from deadreckon.core.content import Record
from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zna.content import (
    BACKPACK,
    BELT,
    CHEMISTRY_BAG,
    HANDS,
    MASK,
    PLACES,
    RESOURCES,
    SPECIALS,
    TOKENS,
    Resource,
    ZnaContent,
)
from deadreckon.core.words import Words, find
from deadreckon.events.message import Msg, Name, Typed

Gear = Mapping[str, Sequence[str]]
TWO_HANDS = 2
_MASK = Record(french="masque")


class Item(NamedTuple):
    card: str
    load: str = ""
    left: int = 0

    def __str__(self) -> str:
        return f"{self.card}/{self.load}/{self.left}" if self.left > 0 else self.card


@lru_cache(maxsize=1024)
def split(item: str) -> Item:
    card, load, left = (*item.split("/"), "", "")[:3]
    return Item(card, load, int(left or 0))


def weapon_of(content: ZnaContent, item: str) -> Resource | None:
    record = content.resources.get(split(item).card)
    return None if record is None or record.bullets else record


def is_ammunition(content: ZnaContent, item: str) -> bool:
    return item in content.resources and bool(content.resources[item].bullets)


def is_gun(content: ZnaContent, item: str) -> bool:
    weapon = weapon_of(content, item)
    return weapon is not None and weapon.is_gun


def is_token(content: ZnaContent, item: str) -> bool:
    return item == MASK or item in content.chemicals


def cards_in(content: ZnaContent, item: str) -> list[tuple[str, str]]:
    """The pile and name of each card or token that makes up an item."""
    card, load, _ = split(item)
    if card in content.resources:
        return [(RESOURCES, name) for name in (card, load) if name in content.resources]
    if card in content.specials:
        return [(SPECIALS, card)]
    return [(CHEMISTRY_BAG, card)] if card in content.chemicals else []


def carried(content: ZnaContent) -> dict[str, Record]:
    """Every card and token that a hero can carry."""
    return {**content.resources, **content.specials, **content.chemicals, MASK: _MASK}


def loaded(content: ZnaContent, card: str) -> list[str]:
    """A weapon with each load that it can hold, the fullest first."""
    weapon = weapon_of(content, card)
    loads: dict[str, int] = {}
    if weapon and weapon.cubes:
        loads = dict.fromkeys(content.chemicals, weapon.cubes)
    elif weapon and weapon.is_gun:
        loads = {name: each.bullets for name, each in content.resources.items()}
    return [str(Item(card, load, n)) for load, full in loads.items() for n in range(full, 0, -1)]


def fully_loaded(content: ZnaContent) -> list[str]:
    """Each weapon that takes a load, full of each that it can hold."""
    items = (each for card in content.resources for each in reversed(loaded(content, card)))
    return list({each.rpartition("/")[0]: each for each in items}.values())


def proper(content: ZnaContent, typed: str, *, whole: bool = True) -> str:
    """An item as it was typed, by its proper names. A `whole` one is full unless it says."""
    name, *rest = typed.split("/")
    card = find(name, carried(content), "card or token")
    if not rest:
        return card
    weapon = weapon_of(content, card)
    if weapon is None or not (weapon.cubes or weapon.is_gun):
        raise Unreadable(Msg("{card:The} takes no load.", card=Name(card)))
    ammunition = {key: each for key, each in content.resources.items() if each.bullets}
    load = find(
        rest[0],
        content.chemicals if weapon.cubes else ammunition,
        Msg("{load} for {card:the}", load=Name("load"), card=Name(card)),
    )
    full = weapon.cubes or ammunition[load].bullets
    if len(rest) == 1:
        return f"{card}/{load}/{full}" if whole else f"{card}/{load}"
    if len(rest) > 2 or rest[1] not in map(str, range(1, full + 1)):
        raise Unreadable(
            Msg("Write {item}/N, with N from 1 to {full}.", item=Typed(f"{card}/{load}"), full=full)
        )
    return f"{card}/{load}/{rest[1]}"


def read_item(content: ZnaContent, words: Words, *, whole: bool = False) -> str:
    if item := maybe_loaded(content, words):
        return proper(content, item, whole=whole)
    return words.name(carried(content), "card or token")


def maybe_loaded(content: ZnaContent, words: Words) -> str | None:
    """A weapon with its load, each of which may be named in several words."""
    return words.compound("/", partial(proper, content, whole=False), carried(content))


def matches(wanted: str, item: str) -> bool:
    """Whether `wanted`, which may leave the load out, names `item`."""
    return item == wanted or item.startswith(f"{wanted}/")


def label(item: str, among: Iterable[str]) -> str:
    """The shortest name that tells an item from the others."""
    card = split(item).card
    return item if any(other != item and matches(card, other) for other in among) else card


def places_for(content: ZnaContent, item: str) -> tuple[str, ...]:
    """Where an item is usually kept, the handiest place first."""
    if is_token(content, item):
        return (TOKENS,)
    return (HANDS, BELT, BACKPACK) if weapon_of(content, item) else (BELT, BACKPACK)


def possible_places(content: ZnaContent, item: str) -> tuple[str, ...]:
    """Where some reading of the rules lets an item be."""
    return (TOKENS,) if is_token(content, item) else (HANDS, BELT, BACKPACK)


def fits(content: ZnaContent, place: str, items: Sequence[str]) -> bool:
    if place == HANDS:
        weapons = [weapon_of(content, item) for item in items]
        return sum(weapon.hands if weapon else 1 for weapon in weapons) <= TWO_HANDS
    return place == TOKENS or len(items) <= getattr(content.standard, place)


def room_for(content: ZnaContent, gear: Gear, item: str) -> list[str]:
    """The places that have room for one more item."""
    return [p for p in places_for(content, item) if fits(content, p, [*gear[p], item])]


def packed(content: ZnaContent, items: Iterable[str]) -> dict[str, list[str]]:
    """Items, each in the handiest place with room. The backpack takes what is over."""
    gear: dict[str, list[str]] = {place: [] for place in PLACES}
    for item in items:
        gear[next(iter(room_for(content, gear, item)), BACKPACK)].append(item)
    return gear
