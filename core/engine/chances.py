"""The exact chance of each way in which a roll or a draw can come out."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from deadreckon.core.chance import Draw, Pool
from deadreckon.events.kernel import Face


def ways_to_roll(pool: Pool) -> list[tuple[tuple[Face, ...], Fraction]]:
    """One roll for each count of faces that the rules tell apart, and the chance of that count."""
    return _ways_to_fall(tuple(pool.classes()), pool.count)


@lru_cache(maxsize=256)
def _ways_to_fall(
    classes: tuple[tuple[Face, ...], ...], count: int
) -> list[tuple[tuple[Face, ...], Fraction]]:
    every = sum(map(len, classes)) ** count
    ways = []
    for picked in combinations_with_replacement(classes, count):
        orders = factorial(count) // prod(map(factorial, Counter(picked).values()))
        chance = Fraction(orders * prod(map(len, picked)), every)
        ways.append((tuple(group[-1] for group in picked), chance))
    return ways


def ways_to_draw(draw: Draw) -> list[tuple[str, Fraction]]:
    weights = draw.weights()
    return [(card, Fraction(n, sum(weights.values()))) for card, n in sorted(weights.items())]
