"""Where a review's next roll-outs go: where the chance moves, and to what may be mistakes."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from math import sqrt
from typing import TypeVar

from msgspec.structs import replace

from deadreckon.replays.reviews import verdicts
from deadreckon.replays.reviews.chain import Estimate
from deadreckon.replays.reviews.course import CHOICE, LUCK, Course
from deadreckon.replays.reviews.evidence import Evidence, Pairs, Trial
from deadreckon.replays.reviews.fit import Fit
from deadreckon.replays.reviews.jobs import ASK, SCOUT, SURVEY, TRY, Job

K = TypeVar("K")

_FIRST_LOOK = 24
_SHARES = {SURVEY: 0.45, TRY: 0.5, SCOUT: 0.07}
_AT_THE_START = 0.12
"""The share of the survey that goes to the start, on which all else is reckoned."""
_MOST_ASKED = 24
_TRIALS_AT_ONCE = 4
_MOST_FAILURES = 3
_FINE = 0.005
_MOST_ROLLOUTS = 50_000
_SCOUTED = 12
_ASKS_A_PAIR = 50
_GOLDEN = 0.6180339887


class Planner:
    """It plans one batch of jobs, and opens the trials that the evidence calls for.

    With a `viewer`, other seats' choices are not looked into, since that would tell of their cards.
    """

    def __init__(self, course: Course, evidence: Evidence, fit: Fit, viewer: str | None) -> None:
        self._links, self._evidence, self._fit = course.links, evidence, fit
        steps, self._seat_of = course.history.steps, course.seat_of
        self._movers = {
            n: steps[link.step].by
            for n, link in enumerate(course.links)
            if link.kind == CHOICE and viewer in (None, steps[link.step].by) and self._works(n)
        }

    def batch(self) -> list[Job]:
        """None are left once the review is as good as it need be."""
        done = self._evidence.rollouts
        size = min(2000, max(_FIRST_LOOK, done // 5))
        trials, (scouting, unlisted) = self._trials(), self._scouting()
        if done >= _MOST_ROLLOUTS or not (trials or scouting or unlisted or self._is_rough()):
            return self._asks(())
        plans: dict[str, Callable[[int], list[Job]]] = {SURVEY: self._survey}
        if trials:
            plans[TRY] = lambda rollouts: self._pairs(TRY, trials, rollouts)
        if scouting:
            plans[SCOUT] = lambda rollouts: self._pairs(SCOUT, scouting, rollouts)
        whole = sum(_SHARES[kind] for kind in plans)
        due = [
            ((self._evidence.spent.get(kind, 0) + 2 * n) / _SHARES[kind], job)
            for kind, plan in plans.items()
            for n, job in enumerate(plan(round(size * _SHARES[kind] / whole)))
        ]
        # In this order, batches that are cut short still keep to the shares.
        plays = [job for _, job in sorted(due, key=lambda each: each[0])]
        asks, jobs = iter(self._asks(unlisted)), []
        for job in plays:
            jobs += [job, *islice(asks, _ASKS_A_PAIR)]
        return jobs or list(asks)

    def _works(self, link: int) -> bool:
        tried = self._evidence.links.get(link, Pairs()).n
        return self._evidence.broken.get(link, 0) < _MOST_FAILURES + tried

    def _may(self, link: int, move: str) -> bool:
        """Where several seats could move, an opponent's move was never the mover's to make."""
        mover = self._movers[link]
        return (
            not self._evidence.contest or self._seat_of.get(move.partition(": ")[0], mover) == mover
        )

    def _job(self, kind: str, link: int, move: str = "") -> Job:
        self._evidence.dealt += 1
        return Job(kind, link, f"{self._evidence.seed}:{self._evidence.dealt}", move)

    def _asks(self, unlisted: Iterable[int]) -> list[Job]:
        """A bot may pick at random, so it is asked more often as the review gets finer."""
        wanted = min(_MOST_ASKED, 1 + self._evidence.rollouts // 100)
        decisions = self._evidence.decisions
        had = {link: decisions[link].asked if link in decisions else 0 for link in self._movers}
        links = [link for turn in range(wanted) for link, asked in had.items() if asked <= turn]
        lists = [replace(self._job(ASK, link), lists=True) for link in unlisted]
        return lists + [self._job(ASK, link) for link in links]

    def _is_rough(self) -> bool:
        fit = self._fit
        choices = fit.total(n for n, link in enumerate(self._links) if link.kind == CHOICE)
        return max(choices.deviation / 2, *(each.deviation for each in fit.chances)) > _FINE

    def _survey(self, rollouts: int) -> list[Job]:
        evidence, fit = self._evidence, self._fit
        # However few the choices are, they get a good part.
        choices = sum(self._links[link].kind != LUCK for link in fit.open)
        favour = min(12, max(2, len(fit.open) / max(1, choices) - 1))
        wants = {}
        unasked = self._movers.keys() - evidence.decisions.keys()
        for link in (n for n in fit.open if self._works(n) and n not in unasked):
            effect, kind = fit.effect(link), self._links[link].kind
            want = effect.deviation + abs(effect.mean) / 2 + fit.chances[link - 1].deviation / 3
            want *= (1 if kind == LUCK else favour) * (1 + link * _GOLDEN % 1 / 2)
            wants[link] = want, evidence.links.get(link, Pairs()).n
        due = _AT_THE_START * (evidence.spent.get(SURVEY, 0) + rollouts + 40)
        singles = min(rollouts // 3, round(due) - evidence.links.get(0, Pairs()).n)
        singles = max(0, singles if wants else rollouts) * self._works(0)
        jobs = [
            self._job(SURVEY, link) for link in _shared_out(wants, (rollouts - singles + 1) // 2)
        ]
        for n in range(singles):
            jobs.insert(n * len(jobs) // singles, self._job(SURVEY, 0))
        return jobs

    def _pairs(
        self, kind: str, wants: Mapping[tuple[int, str], tuple[float, int]], rollouts: int
    ) -> list[Job]:
        return [self._job(kind, *each) for each in _shared_out(wants, max(1, rollouts // 2))]

    def _trials(self) -> dict[tuple[int, str], tuple[float, int]]:
        """Those that go on. One that is proven only has its interval to narrow."""
        trials = self._evidence.trials
        live = [
            (trial, verdicts.is_proven(trial.pairs, rank))
            for rank, trial in enumerate(trials)
            if not verdicts.is_dropped(trial.pairs) and self._works(trial.link)
        ]
        tried = {(trial.link, trial.better) for trial in trials}
        busy = {trial.link for trial, _ in live}
        room = _TRIALS_AT_ONCE - sum(not proven and t.pairs.n < 100 for t, proven in live)
        for _, link, move in sorted(self._suspects(), reverse=True):
            if room > 0 and link not in busy and (link, move) not in tried:
                trials.append(Trial(link, move))
                live.append((trials[-1], False))
                busy.add(link)
                room -= 1
        wants = {}
        for trial, is_proven in live:
            pairs = trial.pairs
            promise = max(0.02, (pairs.second - pairs.first + 4) / (pairs.n + 30))
            wants[trial.link, trial.better] = 0.06 if is_proven else promise**1.5 * 4, pairs.n
        return wants

    def _suspects(self) -> Iterator[tuple[float, int, str]]:
        """Each move that seems better than the one played, after how sure that seems."""
        evidence = self._evidence
        for link, decision in evidence.decisions.items():
            if link not in self._movers:
                continue
            gains = {move: _scouted(pairs) for move, pairs in decision.others.items()}
            if picks := [move for move in decision.picks if move != decision.played]:
                effect = self._fit.effect(link)
                is_ours = not evidence.contest or self._movers[link] == evidence.side
                bots = Estimate(-effect.mean if is_ours else effect.mean, effect.deviation)
                best = max(picks, key=decision.picks.__getitem__)
                gains[best] = max(bots, gains.get(best, bots), key=_least)
            for move, gain in gains.items():
                if gain.mean >= verdicts.LEAST_GAIN and _least(gain) > 0 and self._may(link, move):
                    yield _least(gain), link, move

    def _scouting(self) -> tuple[dict[tuple[int, str], tuple[float, int]], list[int]]:
        """The bot errs too, so moves that it would not make get a look, most before a fall.

        It also gives the choices whose moves are wanted for that, and are yet to be listed.
        """
        chances, wants = self._fit.chances, {}
        tried = {(trial.link, trial.better) for trial in self._evidence.trials}
        for link, decision in self._evidence.decisions.items():
            if link not in self._movers:
                continue
            is_ours = not self._evidence.contest or self._movers[link] == self._evidence.side
            later = [each.mean if is_ours else 1 - each.mean for each in chances[link : link + 12]]
            stake = sqrt(later[0] * (1 - later[0])) + later[0] - min(later) + 0.1
            others = decision.others | ({} if decision.listed else {"": Pairs()})
            for move, pairs in others.items() if later[0] < 0.95 else ():
                gain = _scouted(pairs)
                hope = gain.mean + 2 * gain.deviation - verdicts.LEAST_GAIN
                if hope > 0 and (link, move) not in tried and self._may(link, move):
                    wants[link, move] = stake * hope**2, pairs.n // 8
        best = heapq.nlargest(_SCOUTED, wants, key=lambda each: wants[each][0])
        return {each: wants[each] for each in best if each[1]}, [n for n, move in best if not move]


def _scouted(pairs: Pairs) -> Estimate:
    """A move's gain, with most moves taken to be no better than the one played."""
    apart = (pairs.first + pairs.second + 1) / (pairs.n + 4)
    precision = pairs.n / apart + 1 / 0.12**2
    return Estimate((pairs.second - pairs.first) / apart / precision, precision**-0.5)


def _least(gain: Estimate) -> float:
    return gain.mean - 0.8 * gain.deviation


def _shared_out(wants: Mapping[K, tuple[float, int]], pairs: int) -> Iterator[K]:
    """Each next pair goes to whatever has the fewest for its want."""
    queue = [(-want / (had + 1), n, had, key) for n, (key, (want, had)) in enumerate(wants.items())]
    heapq.heapify(queue)
    for _ in range(pairs if queue else 0):
        need, n, had, key = queue[0]
        heapq.heapreplace(queue, (need * (had + 1) / (had + 2), n, had + 1, key))
        yield key
