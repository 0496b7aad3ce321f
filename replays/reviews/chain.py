"""The chance of winning at every node of a game, from a few noisy pairs of roll-outs at each.

Alone, a node's handful of roll-outs says little. But the chance moves little at most links, so its
neighbours speak for it. The model is a random walk: luck has mean zero, most steps are small and a
few are large, and the choices that the bot would not make share a drift of unknown size. It is
fitted by expectation propagation. As roll-outs grow many, the model's part in the result fades.
"""

from collections.abc import Iterable, Sequence
from math import exp, sqrt

from msgspec import Struct

from deadreckon.replays.reviews.evidence import Pairs

_SIZES = ((0.62, 0.2, 0.02), (0.32, 1.5, 0.02), (0.06, 10.0, 0.25))
"""How often a link is of each size, that size's variance against the mean one, and the share of it
that is left where the game seems decided: even then it can turn on one link."""
_WIDEST = 0.3
_MARGIN, _LEVEL = 2.5, 0.7
"""A chance is kept so many of its deviations from 0 and 1, to reckon its noise, and its freedom."""
_ROUNDS = 8
_EXACT = 1e9
_ALIKE, _ALIKE_PAIRS = 0.6, 3
"""The correlation that shared dice are taken to give, and how many pairs that guess is worth."""


class Stride(Struct, frozen=True):
    """A link that may move the chance: its `pairs`, and the `variance` expected at even chances.

    `drifts` says that it shares the drift.
    """

    pairs: Pairs
    variance: float
    drifts: bool = False


class Estimate(Struct, frozen=True):
    mean: float
    deviation: float


class Chain:
    """Node 0 comes before the first of the `strides`, and has the single roll-outs `start`.

    `result` is the last node's value, if the game is over.
    """

    def __init__(self, start: Pairs, strides: Sequence[Stride], result: float | None) -> None:
        self._start, self._strides, self._result = start, strides, result
        size = len(strides)
        self._chances, self._levels = [0.5] * (size + 1), [0.5] * (size + 1)
        self._sites = [(1 / min(_WIDEST, each.variance), 0.0) for each in strides]
        """For each stride, the normal curve that stands in for its prior: precision and mean."""
        self.nodes: list[Estimate] = []
        self.effects: list[Estimate] = []
        for _ in range(_ROUNDS):
            self._solve()
            self._adapt()
        self._solve()

    def deviation(self, strides: Iterable[int]) -> float:
        """That of the sum of some strides' effects."""
        weights = [0.0] * len(self.nodes)
        for index in strides:
            weights[index] -= 1
            weights[index + 1] += 1
        own = _dot(weights, self._inverse(weights))
        return sqrt(max(0, own + _dot(weights, self._pull) ** 2 * self._drift.deviation**2))

    def _spread(self, index: int) -> float:
        """How free a stride is to move: little where the game is all but decided."""
        before, after = self._levels[index : index + 2]
        middle = (before + after) / 2
        return 4 * middle * (1 - middle)

    def _solve(self) -> None:
        """The posterior under the sites. Its precision is tridiagonal, but for the drift."""
        size = len(self._strides) + 1
        diagonal, beside = [0.0] * size, [0.0] * size
        shift, pulls = [0.0] * size, [0.0] * size
        chance = self._chances[0]
        seen = self._start.n / (chance * (1 - chance))
        diagonal[0], shift[0] = seen + 4, seen * self._start.rates[0] + 2
        self._shares = [each.drifts * sqrt(self._spread(n)) for n, each in enumerate(self._strides)]
        drift_precision = 1 / min(0.1, 1 / max(1, sum(self._shares))) ** 2
        drift_shift = 0.0
        for n, (stride, (precision, mean)) in enumerate(
            zip(self._strides, self._sites, strict=True)
        ):
            one, both, two = _precision(stride.pairs, *self._chances[n : n + 2])
            before, after = stride.pairs.rates
            diagonal[n] += one + precision
            diagonal[n + 1] += two + precision
            beside[n] = both - precision
            shift[n] += one * before + both * after - precision * mean
            shift[n + 1] += both * before + two * after + precision * mean
            share = self._shares[n]
            pulls[n] -= precision * share
            pulls[n + 1] += precision * share
            drift_precision += precision * share**2
            drift_shift -= precision * share * mean
        if self._result is not None:
            diagonal[-1] += _EXACT
            shift[-1] += _EXACT * self._result
        self._pivots, self._ratios = [diagonal[0]], []
        for n in range(size - 1):
            self._ratios.append(beside[n] / self._pivots[n])
            self._pivots.append(diagonal[n + 1] - self._ratios[n] * beside[n])
        means, self._pull = self._inverse(shift), self._inverse(pulls)
        doubt = 1 / (drift_precision - _dot(pulls, self._pull))
        self._drift = Estimate((drift_shift + _dot(pulls, means)) * doubt, sqrt(doubt))
        means = [
            mean + pull * self._drift.mean for mean, pull in zip(means, self._pull, strict=True)
        ]
        variances, self._gaps = [1 / self._pivots[-1]], []
        for pivot, ratio in zip(self._pivots[-2::-1], self._ratios[::-1], strict=True):
            self._gaps.append(1 / pivot + (1 + ratio) ** 2 * variances[-1])
            variances.append(1 / pivot + ratio**2 * variances[-1])
        self._gaps.reverse()
        self.nodes = [
            Estimate(mean, sqrt(variance + pull**2 * doubt))
            for mean, variance, pull in zip(means, variances[::-1], self._pull, strict=True)
        ]
        self.effects = [
            Estimate(means[n + 1] - means[n], sqrt(gap + self._pull_on(n) ** 2 * doubt))
            for n, gap in enumerate(self._gaps)
        ]

    def _pull_on(self, stride: int) -> float:
        return self._pull[stride + 1] - self._pull[stride]

    def _inverse(self, vector: Sequence[float]) -> list[float]:
        found = list(vector)
        for n, ratio in enumerate(self._ratios):
            found[n + 1] -= ratio * found[n]
        found[-1] /= self._pivots[-1]
        for n in reversed(range(len(self._ratios))):
            found[n] = found[n] / self._pivots[n] - self._ratios[n] * found[n + 1]
        return found

    def _adapt(self) -> None:
        """Match each site to its true prior, given all else. A half step keeps it from swinging."""
        for n, node in enumerate(self.nodes):
            for chances, deviations in ((self._chances, _MARGIN), (self._levels, _LEVEL)):
                margin = min(0.5, 1e-4 + deviations * node.deviation)
                chances[n] += 0.7 * (min(1 - margin, max(margin, node.mean)) - chances[n])
        for n, (stride, (precision, mean)) in enumerate(
            zip(self._strides, self._sites, strict=True)
        ):
            share = self._shares[n]
            own = self.effects[n].mean - share * self._drift.mean
            variance = self._gaps[n] + ((self._pull_on(n) - share) * self._drift.deviation) ** 2
            others = max(1e-3, 1 / variance - precision)
            shift = own / variance - precision * mean
            wanted, doubt = _moments(others, shift, stride.variance, self._spread(n))
            fitted = max(1 / _WIDEST, 1 / doubt - others)
            pull = wanted * (fitted + others) - shift
            both = sqrt(precision * fitted)
            self._sites[n] = both, (precision * mean + pull) / (precision + fitted)


def _moments(precision: float, shift: float, variance: float, spread: float) -> tuple[float, float]:
    """The mean and variance of a stride, from its prior and from what all else says of it."""
    parts = []
    for share, size, least in _SIZES:
        prior = min(_WIDEST, size * variance * max(least, spread))
        after = 1 / (1 / prior + precision)
        parts.append((share * sqrt(after / prior), shift**2 * after / 2, shift * after, after))
    top = max(power for _, power, _, _ in parts)
    weights = [factor * exp(power - top) for factor, power, _, _ in parts]
    mean = _dot(weights, [part[2] for part in parts]) / sum(weights)
    return mean, _dot(weights, [v + (m - mean) ** 2 for _, _, m, v in parts]) / sum(weights)


def _precision(pairs: Pairs, before: float, after: float) -> tuple[float, float, float]:
    """The inverse of the covariance of a stride's two win rates: its three distinct entries."""
    if not (n := pairs.n):
        return 0, 0, 0
    one, two = before * (1 - before), after * (1 - after)
    most = min(before, after) * (1 - max(before, after))
    apart = pairs.first + pairs.second - n * min(pairs.gain**2, (after - before) ** 2)
    apart = (apart + _ALIKE_PAIRS * (one + two - 2 * _ALIKE * most)) / (n + _ALIKE_PAIRS)
    shared = min(0.995 * most, max(0, (one + two - apart) / 2))
    scale = n / (one * two - shared**2)
    return two * scale, -shared * scale, one * scale


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(map(float.__mul__, map(float, one), map(float, other)))
