"""What a survivor's cards and skills come to in a fight, and which cards are best in hand."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from deadreckon.core.games.zombicide.board.geometry import Board
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import ACTIONS
from deadreckon.core.games.zombicide.rules.combat import plan_attack
from deadreckon.core.games.zombicide.rules.plans import Attack
from deadreckon.core.games.zombicide.rules.wounds import plan_defence
from deadreckon.core.games.zombicide.state import SLOTS, State, Survivor
from deadreckon.core.state import per_content, until_changed

Cards = tuple[str, ...]
_RANGE = Board((("here",),))
_KEPT = 4096
_FIRE = 0.6
"""What a bile and a torch are worth in one survivor's pack, where a sword is worth about 1."""


class Weapon(Struct, frozen=True, cache_hash=True):
    """One way to attack. `using` names what is chosen for it."""

    card: str
    kind: str
    using: tuple[str, ...]
    near: int
    far: int
    dice: int
    chance: float
    damage: int
    freely: bool
    spares: bool
    reload: bool

    @property
    def hits(self) -> float:
        return self.dice * self.chance


def weapon_of(attack: Attack, using: tuple[str, ...] = ()) -> Weapon:
    chance = min(1, max(0, 7 - attack.target) / 6)
    if attack.rerolls:
        chance += (1 - chance) * chance / max(1, attack.dice) ** 0.7
    (near, far), is_melee = attack.reach, attack.kind == "melee"
    return Weapon(
        attack.weapon,
        attack.kind,
        using,
        0 if attack.close else near,
        far,
        max(0, attack.dice),
        chance,
        0 if attack.warded else attack.damage,
        attack.aims_freely,
        is_melee or attack.spares is not None,
        attack.card.reload and not is_melee,
    )


class Rates(Struct, frozen=True, cache_hash=True):
    """Kills for each action: in melee and from afar, of any zombie and of a tough one."""

    melee: float
    heavy_melee: float
    shots: float
    heavy_shots: float


def _rates(weapons: Iterable[Weapon]) -> Rates:
    best = [0.0] * 4
    for weapon in weapons:
        at, hits = 2 * (weapon.kind != "melee"), weapon.hits * (0.65 if weapon.reload else 1)
        best[at] = max(best[at], hits)
        best[at + 1] = max(best[at + 1], hits * (weapon.damage > 1))
    return Rates(*best)


class Arms(NamedTuple):
    """`plain` rates leave out what must be chosen. `door` and `save` are chances."""

    weapons: tuple[Weapon, ...]
    plain: Rates
    chosen: Rates
    damage: int
    door: float
    save: float
    actions: int


def _worth(parts: Iterable[Arms]) -> float:
    close = far = door = save = 0.0
    damage = 0
    for arms in parts:
        door, save, damage = max(door, arms.door), max(save, arms.save), max(damage, arms.damage)
        for weapon in arms.weapons:
            worth = weapon.hits**0.8 * (1.5 if weapon.damage > 1 else 1)
            worth *= 0.6 if weapon.using else 1
            if weapon.kind == "melee":
                close = max(close, worth)
            else:
                reach = 0.75 + 0.08 * weapon.far - 0.1 * weapon.near
                far = max(far, worth * reach * (0.7 if weapon.reload else 1))
    return max(close, far) + 0.5 * min(close, far) + 0.3 * (damage > 1) + 0.35 * door + 0.6 * save


class Armoury:
    """The estimates for one content. Each is made on an empty board, so it holds for any game."""

    def __init__(self, state: State) -> None:
        self.content = state.content
        self._blank = type(state)(options=dict(state.options), board=_RANGE)
        self._blank.content = state.content
        self._arms: dict[tuple[Cards, ...], Arms] = {}
        self._stocks: dict[tuple[Cards, Cards], tuple[float, Cards, str]] = {}
        self._held = lru_cache(_KEPT)(self._in_hand)
        self._skilled = {name for name, card in state.content.equipment.items() if card.skills}

    def of(self, who: Survivor) -> Arms:
        if not who.backpack:
            return self.arms((*who.skills,), (*who.hand,), (*who.body,))
        packed = who.backpack if "spellbook" in who.skills else self._skilled & {*who.backpack}
        return self.arms((*who.skills,), (*who.hand,), (*who.body,), (*sorted(packed),))

    def arms(self, skills: Cards, hand: Cards, body: Cards = (), backpack: Cards = ()) -> Arms:
        found = self._arms.get(key := (skills, hand, body, backpack))
        if found is None:
            if len(self._arms) > _KEPT:
                self._arms.clear()
            who = Survivor("", "here", skills=[*skills], hand=[*hand], body=[*body])
            who.backpack = [*backpack]
            found = self._arms[key] = self._tried(who)
        return found

    def _tried(self, who: Survivor) -> Arms:
        state, cards = self._blank, self.content.equipment
        kit = kit_of(state, who)
        choices = dict.fromkeys([(), *((each.name,) for each in kit.abilities if each.optional)])
        weapons: dict[tuple[object, ...], Weapon] = {}
        for card in dict.fromkeys(kit.ready):
            for kind in cards[card].attacks:
                for using in choices:
                    weapon = weapon_of(plan_attack(state, who, card, kind, who.zone, using), using)
                    weapons.setdefault((card, kind, *astuple(weapon)[3:]), weapon)
        tools = [cards[card] for card in kit.ready if cards[card].door]
        doors = [1 - ((tool.door - 1) / 6) ** max(1, tool.dice) for tool in tools]
        defence = plan_defence(state, who, "", False)
        save = max(0, 7 - defence.target) / 6 if defence.armour else 0
        return Arms(
            tuple(weapons.values()),
            _rates(each for each in weapons.values() if not each.using),
            _rates(weapons.values()),
            max((each.damage for each in weapons.values()), default=0),
            1 if any(each.opens_doors for each in kit.abilities) else max(doors, default=0),
            save,
            ACTIONS + kit.actions,
        )

    def stock(self, who: Survivor, cards: Iterable[str]) -> tuple[float, Cards, str]:
        """What these cards would be worth to a survivor, with the best for hands and body."""
        found = self._stocks.get(key := ((*who.skills,), (*sorted(cards),)))
        if found is None:
            if len(self._stocks) > _KEPT:
                self._stocks.clear()
            found = self._stocks[key] = self._best(*key)
        return found

    def held(self, who: Survivor, hand: Iterable[str], body: str) -> float:
        return self._held((*who.skills,), (*sorted(hand),), body)

    def _in_hand(self, skills: Cards, hand: Cards, body: str) -> float:
        cards = self.content.equipment
        hands = [hand] if len({*hand}) == 1 else [(card,) for card in hand]
        worth = _worth(self.arms(skills, each) for each in hands)
        worth += sum(0.3 * (cards[card].enchantment == "healing") for card in hand)
        worth += sum(0.05 * (cards[card].throw == "flame") for card in hand)
        return worth + (0.2 * (7 - cards[body].armour) if body and cards[body].armour else 0)

    def _best(self, skills: Cards, owned: Cards) -> tuple[float, Cards, str]:
        cards = self.content.equipment
        worn = [card for card in owned if cards[card].slot == "body" and cards[card].armour]
        body = min(worn, key=lambda card: cards[card].armour, default="")
        handy = [card for card in owned if cards[card].slot == "hand"]
        hands = dict.fromkeys(combinations(handy, min(len(handy), SLOTS["hand"])))
        worth, hand = max((self._held(skills, hand, body), hand) for hand in hands)
        throws = {cards[card].throw for card in owned} - {""}
        return worth + _FIRE * (len(throws) > 1), hand, body


armoury_of = per_content(Armoury)


@until_changed
def arms_of_party(state: State) -> dict[str, Arms]:
    armoury = armoury_of(state)
    return {each.name: armoury.of(each) for each in state.standing()}
