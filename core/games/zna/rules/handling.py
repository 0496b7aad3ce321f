"""Working out a rearrangement of items before any of it happens."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deadreckon.core.errors import Reason
from deadreckon.core.games.zna.board.naming import maybe_hero
from deadreckon.core.games.zna.catalogue.exploring import (
    HERO_CAPACITY,
    HERO_HANDS,
    HERO_REMASK,
    HERO_SLOTS,
)
from deadreckon.core.games.zna.catalogue.fighting import COMBAT_LOAD
from deadreckon.core.games.zna.content import BACKPACK, GROUND, HANDS, PLACES, TOKENS
from deadreckon.core.games.zna.content.items import (
    Item,
    fits,
    is_ammunition,
    is_gun,
    matches,
    read_item,
    room_for,
    split,
)
from deadreckon.core.games.zna.state import Zna
from deadreckon.core.words import Words
from deadreckon.events.event import Event
from deadreckon.events.message import Msg, Name, Text, names
from deadreckon.events.zna import ItemMoved, LoadChanged

Spot = tuple[str, str]
"""A hero and one of their places, or a zone and its ground."""
Wish = tuple[str, str]
"""An item as it was named, and where it is to go; nowhere for the handiest place with room."""


class Lifted(NamedTuple):
    item: str
    owner: str
    place: str


def spots_of(hero: str) -> list[Spot]:
    return [(hero, place) for place in PLACES]


def lacks(hero: str, item: str) -> Text:
    return Msg("{hero} has no {item}", hero=Name(hero), item=Name(item))


def read_wish(state: Zna, words: Words) -> Wish:
    """`ITEM [to PLACE]`. For ammunition, the place may be a gun."""
    item, target = read_item(state.content, words), ""
    start = words.index
    if words.take("to", "into", "in") and maybe_hero(state, words):
        words.index = start  # In some languages, that word also says whom it is taken from.
    elif words.index > start:
        target = words.maybe(PLACES) or read_item(state.content, words)
    words.take("and")
    return item, target


def wish_words(wishes: Iterable[Wish]) -> str:
    return ", ".join(f"{item} to {target}" if target else item for item, target in wishes)


class Handling:
    """Items are lifted and put down on copies. That gives the `events`, or else `reasons`."""

    def __init__(self, state: Zna, rule: str) -> None:
        self.state = state
        self.rule = rule
        self.events: list[Event] = []
        self.touched: list[Spot] = []
        self._reasons: list[Reason] = []
        self._held: dict[Spot, list[str]] = {}
        self._filled: list[Spot] = []

    def held(self, spot: Spot) -> list[str]:
        if spot not in self._held:
            self._held[spot] = list(self.state.held_by(*spot))
        return self._held[spot]

    def _find(self, wanted: str, spots: Sequence[Spot]) -> Lifted | None:
        found = [Lifted(i, *spot) for spot in spots for i in self.held(spot) if matches(wanted, i)]
        return min(found, key=lambda each: each.item != wanted, default=None)

    def lift(self, wanted: str, spots: Sequence[Spot], missing: Text) -> Lifted | None:
        """Take up the first item that `wanted` names. `missing` says what it means if none does."""
        lifted = self._find(wanted, spots)
        if lifted is None:
            self._reasons.append(Reason(self.rule, missing))
        else:
            self.held(lifted[1:]).remove(lifted.item)
            self.touched.append(lifted[1:])
        return lifted

    def put(self, lifted: Lifted, taker: str, target: str) -> None:
        """Put an item in a place, in a gun, or with no `target` wherever there is room."""
        content, item = self.state.content, lifted.item
        if target not in ("", GROUND, *PLACES):
            self._load(lifted, taker, target)
            return
        if not target:
            gear = {place: self.held((taker, place)) for place in PLACES}
            target = next(iter(room_for(content, gear, item)), BACKPACK)
        if target != GROUND and target not in self.state.places_for(item):
            self._reasons.append(
                Reason(
                    HERO_HANDS if target == HANDS else HERO_CAPACITY,
                    Msg(
                        "{card:the} does not go in {place:the}",
                        card=Name(split(item).card),
                        place=Name(target),
                    ),
                )
            )
            return
        self.held((taker, target)).append(item)
        self.touched.append((taker, target))
        self._filled += [] if target == GROUND else [(taker, target)]
        self.events.append(
            ItemMoved(
                rule=self.rule,
                cites=(HERO_REMASK,) if target == TOKENS else (),
                item=item,
                giver=lifted.owner,
                source=lifted.place,
                taker=taker,
                target=target,
            )
        )

    def _load(self, lifted: Lifted, hero: str, wanted: str) -> None:
        content, ammunition = self.state.content, lifted.item
        gun = self._find(wanted, spots_of(hero))
        if not (is_ammunition(content, ammunition) and is_gun(content, wanted)):
            fault: Text = Msg(
                "{item:the} cannot be loaded into {weapon:the}: only ammunition, into a gun",
                item=Name(ammunition),
                weapon=Name(wanted),
            )
        elif gun is None:
            fault = lacks(hero, wanted)
        elif split(gun.item).left:
            fault = Msg(
                "{hero}'s {gun} is loaded, and stays so until it is empty",
                hero=Name(hero),
                gun=Name(split(gun.item).card),
            )
        else:
            loaded = str(Item(gun.item, ammunition, content.resources[ammunition].bullets))
            held = self.held(gun[1:])
            held[held.index(gun.item)] = loaded
            self.touched.append(gun[1:])
            self.events += [
                ItemMoved(
                    rule=COMBAT_LOAD, item=ammunition, giver=lifted.owner, source=lifted.place
                ),
                LoadChanged(
                    rule=COMBAT_LOAD, hero=hero, place=gun.place, weapon=gun.item, becomes=loaded
                ),
            ]
            return
        self._reasons.append(Reason(COMBAT_LOAD, fault))

    def reasons(self) -> Iterator[Reason]:
        yield from self._reasons
        for hero, place in dict.fromkeys(self._filled):
            items = self.held((hero, place))
            if not fits(self.state.content, place, items):
                cards = names(split(item).card for item in items)
                text = Msg(
                    "{hero}'s {place} cannot hold {cards:the}",
                    hero=Name(hero),
                    place=Name(place),
                    cards=cards,
                )
                yield Reason(HERO_SLOTS if place == HANDS else HERO_CAPACITY, text, waivable=True)
