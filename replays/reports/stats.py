"""The few statistics that reports need, without making users install SciPy."""

from collections.abc import Mapping, Sequence
from math import erfc, exp, fsum, lgamma, log, log1p, sqrt
from operator import mul
from statistics import NormalDist, fmean, pvariance

LEVEL = 0.05
"""How often a test may cry wolf, and an interval may miss."""

EXACT_UP_TO = 200_000
"""Past this many dice, `at_most` uses the normal curve, which is then right to three decimals."""

Z = NormalDist().inv_cdf(1 - LEVEL / 2)
"""How many deviations an interval reaches to each side."""
_NEGLIGIBLE = 1e-30


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's interval for a share."""
    middle = (successes + Z**2 / 2) / (trials + Z**2)
    half = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return middle - half if successes else 0.0, middle + half if successes < trials else 1.0


def paired_interval(better: int, worse: int, pairs: int) -> tuple[float, float]:
    """Agresti and Min's interval for the difference of two shares, taken from the same trials."""
    size, gain = pairs + 2, better - worse
    half = Z * sqrt(better + worse + 1 - gain**2 / size) / size
    return max(-1.0, gain / size - half), min(1.0, gain / size + half)


def sign_test(better: int, worse: int) -> float:
    """The exact two-sided p-value that either is as likely as the other."""
    return min(1.0, 2 * at_most(min(better, worse), {0.5: better + worse}))


def at_most(successes: int, dice: Mapping[float, int]) -> float:
    """The chance of so few successes, from `dice[p]` dice that each succeed with chance `p`."""
    successes -= dice.get(1.0, 0)
    open_dice = {p: count for p, count in dice.items() if 0 < p < 1}
    if successes >= sum(open_dice.values()):
        return 1.0
    if sum(open_dice.values()) > EXACT_UP_TO:
        mean = fsum(p * count for p, count in open_dice.items())
        deviation = sqrt(fsum(p * (1 - p) * count for p, count in open_dice.items()))
        return NormalDist(mean, deviation).cdf(successes + 0.5)
    least, chances = 0, [1.0]
    for p, count in open_dice.items():
        start, more = _trimmed(0, _binomial(count, p))
        least, chances = _trimmed(least + start, _convolved(chances, more))
    return min(1.0, fsum(chances[: max(0, successes - least + 1)]))


def total_at_most(total: int, sides: Sequence[int], count: int) -> float:
    """The chance that `count` dice with these sides add up to so little."""
    if (spread := count * pvariance(sides)) > EXACT_UP_TO / 4:
        return NormalDist(count * fmean(sides), sqrt(spread)).cdf(total + 0.5)
    least, chances = 0, [1.0]
    one = [sides.count(face) / len(sides) for face in range(min(sides), max(sides) + 1)]
    for bit in f"{count:b}":
        least, chances = _trimmed(2 * least, _convolved(chances, chances))
        if bit == "1":
            least, chances = _trimmed(least + min(sides), _convolved(chances, one))
    return min(1.0, fsum(chances[: max(0, total - least + 1)]))


def _binomial(count: int, p: float) -> list[float]:
    whole, hit, miss = lgamma(count + 1), log(p), log1p(-p)
    return [
        exp(whole - lgamma(k + 1) - lgamma(count - k + 1) + k * hit + (count - k) * miss)
        for k in range(count + 1)
    ]


def _trimmed(start: int, chances: list[float]) -> tuple[int, list[float]]:
    kept = [index for index, chance in enumerate(chances) if chance > _NEGLIGIBLE]
    return start + kept[0], chances[kept[0] : kept[-1] + 1]


def _convolved(one: list[float], other: list[float]) -> list[float]:
    backwards, last = other[::-1], len(other) - 1
    return [
        sum(map(mul, one[max(0, total - last) : total + 1], backwards[max(0, last - total) :]))
        for total in range(len(one) + last)
    ]


def chi_square(seen: Sequence[int], shares: Sequence[float]) -> tuple[float, float]:
    """Pearson's statistic for counts against their expected shares, and its p-value."""
    total = sum(seen)
    statistic = fsum((n - total * p) ** 2 / (total * p) for n, p in zip(seen, shares, strict=True))
    return statistic, _chi_square_tail(statistic, len(seen) - 1)


def _chi_square_tail(statistic: float, freedom: int) -> float:
    """For whole degrees of freedom, the incomplete gamma function is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (k + odd / 2 for k in range(freedom // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if odd else 0))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values raised so that, of all the tests together, a false alarm is as rare as in one."""
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = min(1.0, max(floor, (len(p_values) - rank) * p_values[index]))
    return adjusted
