"""What the planner makes of a hero's gear: the blows that it gives, and what it is worth.

Worth is in points. One point is about one Health of a healthy hero.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from deadreckon.core.estimates import totals
from deadreckon.core.games.zna.content import (
    ATTACK_DIE,
    BLUE,
    HANDS,
    MASK,
    RESOURCES,
    YELLOW,
    ZnaContent,
)
from deadreckon.core.games.zna.content.items import is_ammunition, is_gun, split, weapon_of
from deadreckon.core.games.zna.rules.combat import (
    Attack,
    armings,
    can_strike_with,
    damage_bonuses,
    is_ranged,
)
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.state import per_content

DAMAGE = 1.6
"""What one more damage in each of a hero's blows is worth."""
BULLET, CUBE, TOKEN, SPECIAL, FIRST_MASK, NEEDED = 0.25, 0.5, 1.2, 1.8, 7, 14
_KEPT = 50_000

Items = tuple[str, ...]


class Needs(NamedTuple):
    """What a mission asks of gear: some `cards`, and so many yellow `cubes` to lift fog."""

    cards: Items = ()
    cubes: int = 0


class Style(NamedTuple):
    """A way to strike. It `reaches` 0 in melee, and uses up `cost` points, and perhaps `yellow`."""

    weapons: tuple[tuple[str, int], ...]
    reach: int
    dice: int
    bonus: int
    mean: float
    cost: float
    yellow: bool


class Arms:
    """The estimates for one content."""

    def __init__(self, state: Zna) -> None:
        self.content = state.content
        self.faces = tuple(f for f in state.content.dice[ATTACK_DIE].faces if isinstance(f, int))
        self._styles: dict[tuple[object, ...], list[Style]] = {}
        self._trades: dict[tuple[object, ...], tuple[Items, Items, float]] = {}
        self._worths: dict[tuple[object, ...], float] = {}

    def styles(self, state: Zna, hero: Hero, items: Iterable[str]) -> list[Style]:
        """The ways to strike with some items, without those that another betters in every way."""
        weapons = sorted(item for item in items if weapon_of(self.content, item))
        key = (hero.name, hero.upgrade, *weapons)
        if key not in self._styles:
            armed = Hero(hero.name, upgrade=hero.upgrade)
            armed.gear[HANDS] = weapons
            kept: list[Style] = []
            for new in sorted(self._all_styles(state, armed), key=lambda s: (-s.mean, s.cost)):
                if not any(old.reach >= new.reach and old.cost <= new.cost for old in kept):
                    kept.append(new)
            self._styles[key] = kept
        return self._styles[key]

    def _all_styles(self, state: Zna, hero: Hero) -> Iterable[Style]:
        for weapons in armings(state, hero):
            wielded, missing = Attack(hero.name, "", weapons).wield(state, hero)
            if not missing and can_strike_with(state, wielded):
                dice = state.stat(hero, "dexterity" if is_ranged(wielded) else "strength")
                bonus = sum(each.amount for each in damage_bonuses(state, hero, wielded))
                yield Style(
                    weapons,
                    min((each.record.range for each in wielded), default=0),
                    dice,
                    bonus,
                    bonus + dice * sum(self.faces) / len(self.faces),
                    fsum(BULLET * each.record.is_gun + CUBE * each.cubes for each in wielded),
                    any(each.cubes and split(each.item).load == YELLOW for each in wielded),
                )

    def worth(self, state: Zna, hero: Hero, items: Iterable[str], needs: Needs) -> float:
        """What some items are worth in one hero's keeping."""
        key = (hero.name, hero.upgrade, needs, held := tuple(sorted(items)))
        found = self._worths.get(key)
        if found is None:
            if len(self._worths) >= _KEPT:
                self._worths.clear()
                self._styles.clear()
                self._trades.clear()
            found = DAMAGE * self._damage(state, hero, held) + self._supplies(held)
            found = self._worths[key] = found + self._for_the_mission(held, needs)
        return found

    def trade(self, state: Zna, hero: Hero, mate: Hero, needs: Needs) -> tuple[Items, Items, float]:
        """What a hero would best give to a mate and take from them, and what the two would gain."""
        own, other = hero.items(), mate.items()
        key = (hero.name, hero.upgrade, tuple(own), mate.name, mate.upgrade, tuple(other), needs)
        if key not in self._trades:

            def gain(given: Items, taken: Items) -> float:
                kept, left = without(own, *given), without(other, *taken)
                ours = self.worth(state, hero, [*kept, *taken], needs)
                return ours + self.worth(state, mate, [*left, *given], needs)

            given, taken = Items(), Items()
            best = first = gain(given, taken)
            while True:
                offers = [((*given, item), taken) for item in without(own, *given)]
                offers += [(given, (*taken, item)) for item in without(other, *taken)]
                worth, offer = max(((gain(*each), each) for each in offers), default=(0, None))
                if offer is None or worth < best + 0.3:
                    break
                best, (given, taken) = worth, offer
            self._trades[key] = given, taken, best - first
        return self._trades[key]

    def find(self, state: Zna, hero: Hero, needs: Needs) -> float:
        """What a Resource from a full deck is expected to be worth to a hero."""
        items = hero.items()
        key = (hero.name, hero.upgrade, needs, state.scenario, *items)
        if key not in self._worths:
            deck = {
                c: self.content.copies(state.scenario, RESOURCES, c) for c in self.content.resources
            }
            now = self.worth(state, hero, items, needs)
            gains = (
                n * (self.worth(state, hero, [*items, card], needs) - now)
                for card, n in deck.items()
            )
            self._worths[key] = fsum(gains) / max(1, sum(deck.values()))
        return self._worths[key]

    def _damage(self, state: Zna, hero: Hero, items: Items) -> float:
        """That of a usual blow: a shot while the bullets last, and then the best in melee."""
        resources = self.content.resources
        spare = [item for item in items if is_ammunition(self.content, item)]
        guns = [split(i) for i in items if is_gun(self.content, i)]
        bullets = sum(resources[item].bullets for item in spare) + sum(gun.left for gun in guns)
        loaded = [f"{gun.card}/{gun.load or spare[0]}/1" for gun in guns if gun.load or spare]
        cards = [split(item).card for item in items]
        styles = self.styles(
            state, hero, [*loaded[: len(spare) + sum(g.left > 0 for g in guns)], *cards]
        )
        melee = max(style.mean for style in styles if not style.reach)
        return melee + max(
            max(0, style.mean + 1.5 - melee) * min(1, bullets / (9 * len(style.weapons)))
            if style.reach
            else 0
            for style in styles
        )

    def _supplies(self, items: Items) -> float:
        content, worth = self.content, 0.0
        vials = [split(i) for i in items if (w := weapon_of(content, i)) and w.cubes]
        for item in items:
            if item in content.specials:
                worth += SPECIAL
            elif item in content.chemicals:
                worth += TOKEN * (1 if vials else 0.2) * (0.7 if item == BLUE else 1)
            elif split(item).card in content.resources:
                record = content.resources[split(item).card]
                worth += 0.3 if record.bullets or record.range else 0.01 * record.damage
        worth += fsum(CUBE * vial.left + 0.5 for vial in vials) + 1.5 * bool(vials)
        spares = (item in content.specials and content.specials[item].masks for item in items)
        return worth + items.count(MASK) + FIRST_MASK * (MASK in items or any(spares))

    def _for_the_mission(self, items: Items, needs: Needs) -> float:
        """Cards are worth more in one hero's keeping, since a task may need several."""
        cards = [split(item).card for item in items] if needs.cards else []
        held = sum(min(cards.count(card), needs.cards.count(card)) for card in set(needs.cards))
        worth = NEEDED * held * (1 + 0.2 * held)
        if needs.cubes:
            sprays = any(is_sprayer(self.content, item) for item in items)
            cubes = min(needs.cubes, yellow_cubes(self.content, items))
            worth += NEEDED * sprays + cubes * (4 if sprays else 1.5)
        return worth


arms_of = per_content(Arms)


def without(items: Iterable[str], *gone: str) -> list[str]:
    """Some items, less one copy of each that is gone."""
    left = list(items)
    for item in filter(None, gone):
        left.remove(item)
    return left


def is_sprayer(content: ZnaContent, item: str) -> bool:
    """Whether it is a weapon that can lower fog."""
    weapon = weapon_of(content, item)
    return bool(weapon and weapon.range and weapon.cubes >= content.standard.cubes_to_lower_fog)


def yellow_cubes(content: ZnaContent, items: Iterable[str]) -> int:
    """Those that could be sprayed: in such a weapon, or yet to be made from tokens."""
    return sum(
        content.standard.cubes_per_token if item == YELLOW else split(item).left
        for item in items
        if item == YELLOW or (split(item).load == YELLOW and is_sprayer(content, item))
    )


class Blows(NamedTuple):
    """What so many blows at a mutant are expected to do, if they stop when it dies."""

    kill: float
    wounds: float
    struck: float


@lru_cache(maxsize=4096)
def blows(
    faces: tuple[int, ...], dice: int, bonus: int, tough: int, left: int, count: int
) -> Blows:
    """`left` is the wounds that would kill it."""
    if left <= 0 or not count:
        return Blows(float(left <= 0), 0, 0)
    kill, wounds, struck = 0.0, 0.0, 1.0
    for rolled, chance in enumerate(totals(faces, dice)):
        given = min(left, (rolled + bonus) // tough)
        then = blows(faces, dice, bonus, tough, left - given, count - 1)
        kill += chance * then.kill
        wounds += chance * (given + then.wounds)
        struck += chance * then.struck
    return Blows(kill, wounds, struck)
