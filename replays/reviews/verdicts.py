"""When a move is a mistake beyond doubt.

A trial's pairs are looked at again and again as they come, which would mislead a p-value. So each
trial is a bet against "the other move is no better": by Ville's inequality, a fair bet ever
multiplies its stake by 1/a at most a share a of the time. All trials of a review share `LEVEL`.
"""

from math import exp, log

from deadreckon.replays.reports.stats import LEVEL, paired_interval
from deadreckon.replays.reviews.evidence import Pairs

LEAST_GAIN = 0.05
"""A smaller loss is no mistake, however sure."""
_LEAST_PAIRS = 16
_ENOUGH_PAIRS = 2000
_BETS = (0.6, 0.7, 0.8, 0.9, 0.98)
"""Where only one of a pair wins: how often that may be the other move."""


def interval(pairs: Pairs) -> tuple[float, float]:
    return paired_interval(pairs.second, pairs.first, pairs.n)


def is_proven(pairs: Pairs, rank: int) -> bool:
    """For the trial that was begun after `rank` others."""
    share = LEVEL * 3 / ((rank + 3) * (rank + 4))
    logs = (pairs.second * log(2 * bet) + pairs.first * log(2 - 2 * bet) for bet in _BETS)
    winnings = sum(exp(min(50, each)) for each in logs) / len(_BETS)
    is_large = pairs.gain >= LEAST_GAIN and interval(pairs)[0] > 0
    return winnings * share >= 1 and is_large and pairs.n >= _LEAST_PAIRS


def is_dropped(pairs: Pairs) -> bool:
    """Whether more pairs are unlikely to change anything."""
    low, high = interval(pairs)
    is_small = pairs.n >= _LEAST_PAIRS and pairs.gain + (high - low) / 4 < LEAST_GAIN * 1.5
    return is_small or pairs.n >= _ENOUGH_PAIRS
