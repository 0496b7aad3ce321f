"""The zombies of one zone, what an attack leaves of them, and the harm that they do."""

from functools import lru_cache
from math import comb, exp
from typing import NamedTuple

from msgspec import Struct

from deadreckon.core.games.zombicide.planner import weights
from deadreckon.core.games.zombicide.planner.arms import Weapon
from deadreckon.core.games.zombicide.rules.edition import traits_of
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.state import per_content

Threat = int
"""Figures and their wounds, for toughness 1, 2 and more: six fields, so that threats add up."""
_BITS = 12
_FIELD = (1 << _BITS) - 1


class Foe(NamedTuple):
    """Foes sort in targeting order."""

    rank: int
    toughness: int
    kind: str
    wounds: int
    actions: int
    xp: int
    summons: bool

    @property
    def menace(self) -> float:
        bite = weights.BITE * self.wounds * (2 * self.actions - 1)
        tough = weights.TOUGH * (self.toughness - 1) ** 2
        return weights.KILL + bite + tough + weights.SUMMONER * self.summons

    def threat(self, count: int, attacks: int) -> Threat:
        both = count + (count * self.wounds * attacks << _BITS)
        return both << 2 * _BITS * (min(self.toughness, 3) - 1) if attacks > 0 else 0


Outcomes = tuple[tuple[float, "Mob"], ...]


class Mob:
    """`bite` is its threat to its own zone, `rush` to the next, and `quick` counts the runners."""

    __slots__ = ("_outcomes", "bite", "crowd", "foes", "menace", "quick", "rush", "xp")

    def __init__(self, foes: tuple[tuple[Foe, int], ...]) -> None:
        self.foes = foes
        self.crowd = sum(n for _, n in foes)
        self.xp = sum(n * foe.xp for foe, n in foes)
        self.menace = sum(n * foe.menace for foe, n in foes)
        self.bite = sum(foe.threat(n, foe.actions) for foe, n in foes)
        self.rush = sum(foe.threat(n, foe.actions - 1) for foe, n in foes)
        self.quick = sum(foe.threat(n, foe.actions) for foe, n in foes if foe.actions > 1)
        self._outcomes: dict[tuple[Weapon, int], Outcomes] = {}

    def outcomes(self, weapon: Weapon, most: int) -> Outcomes:
        """What an attack may leave, in at most so many cases. None, if it can kill nothing."""
        found = self._outcomes.get((weapon, most))
        if found is None:
            prey = self._prey(weapon)
            cases = _kills(weapon.dice, weapon.chance, len(prey), most) if prey else ()
            found = tuple((chance, self._less(prey[:kills])) for chance, kills in cases)
            self._outcomes[weapon, most] = found
        return found

    def _prey(self, weapon: Weapon) -> list[Foe]:
        """Those that the hits would kill, in order."""
        prey = [foe for foe, n in self.foes if foe.toughness <= weapon.damage for _ in range(n)]
        if weapon.freely:
            return sorted(prey, key=lambda foe: -foe.menace)
        shields = [foe.rank for foe, _ in self.foes if foe.toughness > weapon.damage]
        return [foe for foe in prey if not shields or foe.rank <= shields[0]]

    def _less(self, dead: list[Foe]) -> "Mob":
        return _mob(tuple((foe, left) for foe, n in self.foes if (left := n - dead.count(foe))))


_mob = lru_cache(maxsize=4096)(Mob)
NOBODY = Mob(())


@lru_cache(maxsize=4096)
def relief(mob: Mob, weapon: Weapon) -> float | None:
    """The menace that an attack takes away on average, if it can kill anything."""
    if outcomes := mob.outcomes(weapon, 3):
        return mob.menace - sum([chance * rest.menace for chance, rest in outcomes])
    return None


class Bestiary:
    """The mobs of one content."""

    def __init__(self, state: State) -> None:
        self._foes = {kind: foe_of(state, kind) for kind in state.content.zombies}
        self._mob = lru_cache(maxsize=1024)(self._made)

    def mob_of(self, group: dict[str, int]) -> Mob:
        return self._mob(*group.items())

    def _made(self, *group: tuple[str, int]) -> Mob:
        return _mob(tuple(sorted([(self._foes[kind], count) for kind, count in group])))


bestiary_of = per_content(Bestiary)


def foe_of(state: State, kind: str) -> Foe:
    each = state.content.zombies[kind]
    summons = any(trait.summons for trait in traits_of(state, kind))
    return Foe(each.rank, each.toughness, kind, each.wounds, each.actions, each.xp, summons)


@lru_cache(maxsize=1024)
def _kills(dice: int, chance: float, prey: int, most: int) -> tuple[tuple[float, int], ...]:
    """The binomial, with the likeliest neighbours merged until few cases are left."""
    exact = [0.0] * (min(dice, prey) + 1)
    for hits in range(dice + 1):
        exact[min(hits, prey)] += comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits)
    cases = [(share, share * kills) for kills, share in enumerate(exact) if share]
    while len(cases) > most:
        at = min(range(len(cases) - 1), key=lambda n: cases[n][0] * cases[n + 1][0] * (1 + (not n)))
        cases[at : at + 2] = [(cases[at][0] + cases[at + 1][0], cases[at][1] + cases[at + 1][1])]
    return tuple((share, int(total / share + 0.5)) for share, total in cases)


@lru_cache(maxsize=1024)
def crowd_of(threat: Threat) -> int:
    return (threat & _FIELD) + (threat >> 2 * _BITS & _FIELD) + (threat >> 4 * _BITS & _FIELD)


@lru_cache(maxsize=1024)
def toll_of(healths: tuple[int, ...], allies: int, death: float) -> tuple[float, ...]:
    """What 0, 1, 2... wounds cost those who share them. The last entry is a death."""
    costs = [weights.ALLY] * allies
    for health in healths:
        costs += [weights.WOUND] * (health - 2) + [weights.LAST_WOUND] * (health > 1)
    toll = [0.0]
    for cost in sorted(costs):
        toll.append(min(death, toll[-1] + cost))
    return (*toll, death if healths or not allies else toll[-1])


def cost_of(wounds: float, toll: tuple[float, ...]) -> float:
    whole = int(wounds)
    if whole + 1 >= len(toll):
        return toll[-1] + 0.5 * (wounds + 1 - len(toll))
    return toll[whole] + (wounds - whole) * (toll[whole + 1] - toll[whole])


class Defence(Struct, frozen=True, cache_hash=True):
    """What those in a zone have against its zombies, this round and the next."""

    kills: float
    heavy: float
    later_kills: float
    later_heavy: float
    bare: float
    toll: tuple[float, ...]
    stays: bool
    actions: int


@lru_cache(maxsize=4096)
def harm_of(now: Threat, later: Threat, ours: Defence) -> float:
    """The cost of what attacks a zone in this round, and of what will stand in it at the next."""
    cost = _harm(now, ours.kills, ours.heavy, ours.bare, ours.toll) if now else 0
    if later:
        gone = min(ours.kills, crowd_of(now))
        heavy = ours.later_heavy + min(ours.heavy, gone)
        after = _harm(later, ours.later_kills + gone, heavy, ours.bare, ours.toll)
        crowd = max(1, crowd_of(later) - gone)
        flight = weights.FLIGHT * (0.5 + 0.5 * crowd) if crowd < ours.actions else 1
        cost += weights.LATER * flight * after
    if not ours.stays and crowd_of(now) < ours.actions:
        cost = min(weights.UNPLAYED * cost, weights.FLEEING * (0.3 + crowd_of(now)))
    return cost


def _harm(
    threat: Threat, kills: float, heavy: float, bare: float, toll: tuple[float, ...]
) -> float:
    """The cost of a threat, once friends have made `kills`, of which `heavy` can fell the tough.

    `bare` is the share of wounds that armour lets through.
    """
    weak, tough = threat & _FIELD, threat >> 2 * _BITS & _FIELD
    wounds: float = threat >> 5 * _BITS
    unharmed = 0.0 if wounds else 1.0
    if tough:
        share = heavy / tough
        wounds += (threat >> 3 * _BITS & _FIELD) * exp(-share) * bare
        unharmed *= (1 - exp(-share)) ** tough
        kills -= min(heavy, tough)
    if weak:
        share = kills / weak
        left = exp(-share - 0.4 * share * share * (weak - 1) / weak)
        wounds += (threat >> _BITS & _FIELD) * left * bare
        unharmed *= (1 - left) ** weak
    risk = 1 - unharmed
    return risk * cost_of(wounds / risk, toll) if risk > 1e-6 else 0.0
