"""Picking up, dropping, trading and equipping."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zna.board.naming import maybe_hero, read_hero
from deadreckon.core.games.zna.catalogue.board import BOARD_ADJACENT
from deadreckon.core.games.zna.catalogue.exploring import (
    HERO_BELT,
    HERO_CAPACITY,
    HERO_HANDS,
    ITEM_EQUIP,
    ITEM_PICKUP,
    ITEM_TRADE,
    ITEM_TWO_WAY,
    MOVE_DOWNED,
)
from deadreckon.core.games.zna.catalogue.options import DOWNED
from deadreckon.core.games.zna.catalogue.supplies import HOUSE_HEROES
from deadreckon.core.games.zna.content import BACKPACK, BELT, GROUND, HANDS
from deadreckon.core.games.zna.content.items import (
    is_ammunition,
    is_gun,
    label,
    places_for,
    read_item,
    split,
    weapon_of,
)
from deadreckon.core.games.zna.rules.action import Action, is_down
from deadreckon.core.games.zna.rules.handling import (
    Handling,
    Spot,
    Wish,
    lacks,
    read_wish,
    spots_of,
    wish_words,
)
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.grounds import Ground
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events.event import Event
from deadreckon.events.message import Msg, Name, names
from deadreckon.events.zna import AbilityUsed, ItemMoved


class _Handles(Action):
    listed = False

    @abstractmethod
    def plan(self, state: Zna, hero: Hero) -> Handling: ...

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        return self.plan(state, hero).reasons()

    def act(self, table: Table[Zna], hero: Hero) -> None:
        for event in self.plan(table.state, hero).events:
            table.emit(event, partial(_held, table.state, event))

    def doubts(self, state: Zna, hero: Hero) -> Iterator[Ground]:
        events = self.plan(state, hero).events
        yield from (ground for event in events for ground in _held(state, event))
        if not self.cost(state, hero):
            yield Ground(events[0].rule if events else HERO_CAPACITY, Msg("it costs no action"))


def _held(state: Zna, event: Event) -> Iterator[Ground]:
    if isinstance(event, ItemMoved):
        if event.target == HANDS and not weapon_of(state.content, event.item):
            yield Ground(HERO_HANDS, Msg("a card that is no weapon takes one hand"))
        if event.giver in state.heroes and not state.heroes[event.giver].conscious:
            yield Ground(ITEM_PICKUP, is_down(state.heroes[event.giver]), (MOVE_DOWNED,))


def _labels(items: list[str]) -> list[str]:
    return list(dict.fromkeys(label(item, items) for item in items))


def lootable(state: Zna, hero: Hero, owner: str = "") -> list[Spot]:
    """Where a hero can pick up from: their zone's ground and fallen heroes, or only `owner`."""
    zones = [hero.zone]
    fallen = [other for other in state.heroes.values() if not other.conscious]
    if DOWNED.of(state) == "block":
        zones += [other.zone for other in fallen if state.grid.adjacent(hero.zone, other.zone)]
    spots = [(zone, GROUND) for zone in dict.fromkeys(zones)]
    spots += [spot for other in fallen if other.zone in zones for spot in spots_of(other.name)]
    return [spot for spot in spots if owner in ("", spot[0])]


def loot(state: Zna, hero: Hero, owner: str = "") -> list[str]:
    return [item for spot in lootable(state, hero, owner) for item in state.held_by(*spot)]


class PickUp(_Handles):
    """With no `wishes`, everything."""

    verb = "pick up"
    aliases = ("pickup", "take")
    form = "pick up [ITEM [to PLACE]]... [from HERO]"

    wishes: tuple[Wish, ...] = ()
    owner: str = ""

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        wishes: list[Wish] = []
        words.take("all", "everything")
        while not words.done:
            if words.take("from", "on"):
                return cls(actor, tuple(wishes), read_hero(state, words))
            if wishes and (owner := _maybe_partner(state, words)):
                return cls(actor, tuple(wishes), owner)
            wishes.append(read_wish(state, words))
        return cls(actor, tuple(wishes))

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        items = loot(state, state.heroes[actor])
        if len(items) > 1:
            yield cls(actor)
        yield from (cls(actor, ((name, ""),)) for name in _labels(items))

    def text(self) -> str:
        owner = f" from {self.owner}" if self.owner else ""
        return f"pick up {wish_words(self.wishes) or 'all'}{owner}"

    def cost(self, state: Zna, hero: Hero) -> int:
        return 0 if state.unspent(hero, "free_pickups") else 1

    def plan(self, state: Zna, hero: Hero) -> Handling:
        handling, spots = Handling(state, ITEM_PICKUP), lootable(state, hero, self.owner)
        everything = [(item, "") for item in loot(state, hero, self.owner) or ["item"]]
        for wanted, target in self.wishes or everything:
            missing = Msg(
                "there is no {item} on {owner}, who has to be dead or comatose, in the zone {zone}"
                if self.owner
                else "there is no {item} on the ground or on a dead or comatose hero, in the "
                "zone {zone}",
                item=Name(wanted),
                owner=Name(self.owner),
                zone=hero.zone,
            )
            if lifted := handling.lift(wanted, spots, missing):
                handling.put(lifted, hero.name, target)
        return handling

    def act(self, table: Table[Zna], hero: Hero) -> None:
        if ability := table.state.unspent(hero, "free_pickups"):
            table.emit(AbilityUsed(rule=HOUSE_HEROES, hero=hero.name, ability=ability))
        super().act(table, hero)


class Drop(_Handles):
    verb = "drop"
    minor = True
    form = "drop ITEM..."

    items: tuple[str, ...]

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        items = [read_item(state.content, words)]
        while not words.done:
            words.take("and")
            items.append(read_item(state.content, words))
        return cls(actor, tuple(items))

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        return (cls(actor, (name,)) for name in _labels(state.heroes[actor].items()))

    def text(self) -> str:
        return f"drop {', '.join(self.items)}"

    def cost(self, state: Zna, hero: Hero) -> int:
        return 0

    def plan(self, state: Zna, hero: Hero) -> Handling:
        handling, spots = Handling(state, HERO_CAPACITY), spots_of(hero.name)[::-1]
        for wanted in self.items:
            if lifted := handling.lift(wanted, spots, lacks(hero.name, wanted)):
                handling.put(lifted, hero.zone, GROUND)
        return handling


def _maybe_partner(state: Zna, words: Words) -> str:
    start = words.index
    words.take("with", "to", "a")
    if found := maybe_hero(state, words):
        return found
    words.index = start
    return ""


class Trade(_Handles):
    verb = "trade"
    aliases = ("give",)
    minor = True
    form = "trade HERO [give ITEM [to PLACE]...] [take ITEM [to PLACE]...]"

    other: str
    given: tuple[Wish, ...] = ()
    taken: tuple[Wish, ...] = ()

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        """The other hero may also be named after an item: `give knife to Guard`."""
        other, way = _maybe_partner(state, words), "give"
        ways: dict[str, list[Wish]] = {"give": [], "take": []}
        if other and words.done:
            raise words.error(Msg("Say what changes hands: `give ITEM`, `take ITEM`, or both."))
        while not (words.done and any(ways.values())):
            way = (
                words.maybe(list(ways), {"receive": "take", "for": "take", "contre": "take"}) or way
            )
            upgrade = words.maybe(state.content.upgrades)
            ways[way].append((upgrade, "") if upgrade else read_wish(state, words))
            other = other or _maybe_partner(state, words)
        return cls(
            actor, other or read_hero(state, words), tuple(ways["give"]), tuple(ways["take"])
        )

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        hero = state.heroes[actor]
        for other in state.conscious():
            if state.grid.adjacent(hero.zone, other.zone):
                yield from (cls(actor, other.name, ((n, ""),)) for n in _labels(hero.items()))
                yield from (cls(actor, other.name, (), ((n, ""),)) for n in _labels(other.items()))

    def text(self) -> str:
        ways = (("give", self.given), ("take", self.taken))
        return " ".join(("trade", self.other, *(f"{k} {wish_words(v)}" for k, v in ways if v)))

    def plan(self, state: Zna, hero: Hero) -> Handling:
        handling = Handling(state, ITEM_TWO_WAY if self.given and self.taken else ITEM_TRADE)
        ways = ((hero.name, self.other, self.given), (self.other, hero.name, self.taken))
        moving = [
            (handling.lift(wanted, spots_of(giver)[::-1], lacks(giver, wanted)), taker, target)
            for giver, taker, wishes in ways
            for wanted, target in wishes
            if wanted not in state.content.upgrades
        ]
        for lifted, taker, target in moving:
            if lifted:
                handling.put(lifted, taker, target)
        return handling

    def doubts(self, state: Zna, hero: Hero) -> Iterator[Ground]:
        if self.given and self.taken:
            yield Ground(ITEM_TWO_WAY, Msg("one action may both give and receive"))
        yield from super().doubts(state, hero)
        text = Msg("{heroes} are adjacent", heroes=names([hero.name, self.other]))
        yield Ground(ITEM_TRADE, text, (BOARD_ADJACENT,))

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        other = state.heroes[self.other]
        if other is hero:
            yield Reason(
                ITEM_TRADE, Msg("{hero} needs another hero to trade with", hero=Name(hero.name))
            )
            return
        if not other.conscious:
            yield Reason(
                ITEM_TWO_WAY,
                Msg("{down}: pick their gear up instead", down=is_down(other)),
                waivable=bool(other.health),
            )
        elif not state.grid.adjacent(hero.zone, other.zone):
            text = Msg(
                "{other} on {there} is not adjacent to {hero} on {here}",
                other=Name(other.name),
                there=other.zone,
                hero=Name(hero.name),
                here=hero.zone,
            )
            yield Reason(ITEM_TRADE, text, waivable=True, cites=(BOARD_ADJACENT,))
        for wanted, _ in (*self.given, *self.taken):
            if wanted in state.content.upgrades:
                yield Reason(ITEM_TRADE, Msg("{card:the} is an Upgrade", card=Name(wanted)))
        yield from super().objections(state, hero)


class Equip(_Handles):
    """Free, unless it reaches into the backpack."""

    verb = "equip"
    minor = True
    aliases: ClassVar[tuple[str, ...]] = ("load", "ready")
    form = "equip CARD to hands|belt|backpack|GUN, ..."

    wishes: tuple[Wish, ...]

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        wishes = [read_wish(state, words)]
        while not words.done:
            wishes.append(read_wish(state, words))
        return cls(actor, tuple((i, to or places_for(state.content, i)[0]) for i, to in wishes))

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        content, hero = state.content, state.heroes[actor]
        items = hero.items()
        guns = [item for item in items if is_gun(content, item)]
        wishes = [
            (label(item, items), target)
            for place in (HANDS, BELT, BACKPACK)
            for item in hero.gear[place]
            for target in (
                *state.places_for(item),
                *(guns if is_ammunition(content, item) else ()),
            )
            if target != place
        ]
        return (cls(actor, (wish,)) for wish in dict.fromkeys(wishes))

    def text(self) -> str:
        return f"equip {wish_words(self.wishes)}"

    def cost(self, state: Zna, hero: Hero) -> int:
        return int((hero.name, BACKPACK) in self._plan(state, hero, ITEM_EQUIP).touched)

    def plan(self, state: Zna, hero: Hero) -> Handling:
        return self._plan(state, hero, ITEM_EQUIP if self.cost(state, hero) else HERO_BELT)

    def _plan(self, state: Zna, hero: Hero, rule: str) -> Handling:
        handling = Handling(state, rule)
        for wanted, target in self.wishes:
            spots = [(hero.name, place) for place in (HANDS, BELT, BACKPACK) if place != target]
            missing = Msg(
                "{hero} has no {item} to move to {place:the}",
                hero=Name(hero.name),
                item=Name(wanted),
                place=Name(target),
            )
            if lifted := handling.lift(wanted, spots, missing):
                handling.put(lifted, hero.name, target)
        return handling


class Reload(Equip):
    """Equips ammunition into a gun. Either may go unsaid where there is no choice."""

    verb = "reload"
    aliases = ()
    form = "reload [GUN] [with AMMUNITION]"

    @classmethod
    def parse(cls, state: Zna, actor: str, words: Words) -> Self:
        content, named = state.content, []
        while not words.done:
            words.take("with", "to")
            named.append(read_item(content, words))
        items = state.heroes[actor].items()
        guns = [item for item in items if is_gun(content, item)]
        guns = [gun for gun in guns if not split(gun).left] or guns
        guns = [each for each in named if not is_ammunition(content, each)] or guns
        loads = [each for each in named if is_ammunition(content, each)]
        loads = loads or [item for item in items if is_ammunition(content, item)]
        for some in (guns, loads):
            if len(kinds := dict.fromkeys(split(each).card for each in some)) > 1:
                raise words.error(Msg("Say which: {cards}.", cards=names(kinds, "or")))
        if not (guns and loads):
            raise words.error(
                Msg("{hero} has no ammunition." if guns else "{hero} has no gun.", hero=Name(actor))
            )
        return cls(actor, ((loads[0], split(guns[0]).card),))

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        return iter(())
