"""What the evidence says of a course: the chance at each node, and the effect of each link."""

from collections.abc import Iterable
from itertools import accumulate
from math import fsum

from msgspec.structs import replace

from deadreckon.replays.playouts import has_won
from deadreckon.replays.reviews.chain import Chain, Estimate, Stride
from deadreckon.replays.reviews.course import CHOICE, CORRECTION, LUCK, Course
from deadreckon.replays.reviews.evidence import Decision, Evidence, Pairs

_IN_ALL = 0.6
"""The variance of all of a game's luck, were the chances to stay even. So too for its choices."""
_A_CHOICE = 0.06**2, 0.3**2
_A_CORRECTION = 0.2**2
_THE_LAST = 1.0


class Fit:
    """A choice that the bot makes every time moves nothing, so only the other links are `open`.

    Effects are differences of the chances, so they add up to the last less the first.
    """

    def __init__(self, course: Course, evidence: Evidence) -> None:
        links = course.links
        self.dissent = {
            n: evidence.decisions.get(n, Decision()).dissent
            for n, link in enumerate(links)
            if link.kind == CHOICE
        }
        self.open = [n for n in range(1, len(links)) if self.dissent.get(n, 1)]
        a_choice = _IN_ALL / max(1, sum(self.dissent.values()))
        variances = {
            LUCK: _IN_ALL / max(2, sum(link.kind == LUCK for link in links)),
            CHOICE: min(max(a_choice, _A_CHOICE[0]), _A_CHOICE[1]),
            CORRECTION: _A_CORRECTION,
        }
        strides = [
            Stride(
                evidence.links.get(n, Pairs()),
                variances[links[n].kind] * self.dissent.get(n, 1) ** 2,
                links[n].kind == CHOICE and (n not in evidence.decisions or self.dissent[n] == 1),
            )
            for n in self.open
        ]
        if strides and course.end.outcome:  # The last link often decides a game that was open.
            strides[-1] = replace(strides[-1], variance=max(strides[-1].variance, _THE_LAST))
        result = float(has_won(course.end, evidence.side)) if course.end.outcome else None
        self._chain = Chain(evidence.links.get(0, Pairs()), strides, result)
        self._stride_of = {link: index for index, link in enumerate(self.open)}
        nodes = [Estimate(min(1.0, max(0.0, n.mean)), n.deviation) for n in self._chain.nodes]
        if result is not None:
            nodes[-1] = Estimate(result, 0.0)
        places = accumulate(n in self._stride_of for n in range(len(links)))
        self.chances = [nodes[place] for place in map(int, places)]

    def effect(self, link: int) -> Estimate:
        index = self._stride_of.get(link)
        if index is None:
            return Estimate(0.0, 0.0)
        moved = self.chances[link].mean - self.chances[link - 1].mean
        return Estimate(moved, self._chain.effects[index].deviation)

    def total(self, links: Iterable[int]) -> Estimate:
        own = [link for link in links if link in self._stride_of]
        deviation = self._chain.deviation(self._stride_of[link] for link in own)
        return Estimate(fsum(self.effect(link).mean for link in own), deviation)
