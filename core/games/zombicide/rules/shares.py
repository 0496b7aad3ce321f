"""The question of how to share something out: wounds among survivors, hits among zombies."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from deadreckon.core.errors import Reason, Refused
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.questions import Answer, Question, french_names
from deadreckon.core.words import Words
from deadreckon.events.message import Msg, Name, Text, Typed

Shares = dict[str, int]
_LISTED = 28


class Share(Question[State, Shares]):
    """`stakes` gives how many there are to share, and the most that each name can take.

    An answer is `Seli 2 Rolf 1`, or one name for as many as it can take. `why_not` explains a
    name of `others` that can take none.
    """

    def __init__(
        self,
        kind: str,
        actors: Iterable[str],
        prompt: Text,
        stakes: Callable[[State], tuple[int, Shares]],
        *,
        rule: str,
        shared: bool = True,
        others: Iterable[str] = (),
        why_not: Callable[[State, str], Reason] | None = None,
    ) -> None:
        super().__init__(kind, actors, prompt, rule, shared=shared)
        self._stakes = stakes
        self._others = tuple(others)
        self._why_not = why_not
        self._all_listed = True

    def stakes(self, state: State) -> tuple[int, Shares]:
        total, caps = self._stakes(state)
        return min(total, sum(caps.values())), caps

    def _listed(self, state: State) -> tuple[Mapping[str, Shares], bool]:
        total, caps = self.stakes(state)
        return _listing(total, tuple(caps.items()))

    def sole(self, state: State) -> Answer[Shares] | None:
        ways, self._all_listed = self._listed(state)
        return next(self.answers(state)) if len(ways) == 1 else None

    def answers(self, state: State) -> Iterator[Answer[Shares]]:
        return (Answer(text, dict(way)) for text, way in self._listed(state)[0].items())

    def forms(self) -> tuple[Text, ...]:
        return () if self._all_listed else (Typed("NAME COUNT [NAME COUNT]..."),)

    def read(self, state: State, actor: str, words: Words) -> Answer[Shares]:
        typed = words.line[words.column :].strip()
        if way := self._listed(state)[0].get(typed):
            words.rest()
            return Answer(typed, dict(way))
        total, caps = self.stakes(state)
        words.take("share", "kill", "send")
        shares = _read_shares(state, [*caps, *self._others], words, total, caps)
        reasons = [
            self._why_not(state, name)
            if self._why_not and name not in caps
            else Reason(
                self.rule,
                Msg(
                    "{who} can take {most} at most, not {n}",
                    who=Name(name),
                    most=caps.get(name, 0),
                    n=count,
                ),
            )
            for name, count in shares.items()
            if count > caps.get(name, 0)
        ]
        if not reasons and sum(shares.values()) != total:
            reasons = [
                Reason(
                    self.rule,
                    Msg("there are {n} to share, not {given}", n=total, given=sum(shares.values())),
                )
            ]
        if reasons:
            raise Refused(typed, reasons, [each.text for each in islice(self.answers(state), 3)])
        return _answer({name: shares[name] for name in caps if shares.get(name)})


def _read_shares(state: State, names: list[str], words: Words, total: int, caps: Shares) -> Shares:
    """Counts stand all before their names or all after. A name without one takes what it can."""
    shares: Shares = {}
    counts_first, french = words.peek().isdigit(), french_names(state)
    while not shares or not words.done:
        count = words.maybe_number() if counts_first else None
        name = words.name(names, "answer", french)
        count = count if counts_first else words.maybe_number()
        if count is None:
            count = max(1, min(caps.get(name, 1), total - sum(shares.values())))
        shares[name] = shares.get(name, 0) + count
    return shares


@lru_cache(maxsize=1024)
def _listing(total: int, items: tuple[tuple[str, int], ...]) -> tuple[dict[str, Shares], bool]:
    """The ways to list, by their text, and whether they are all that there are."""
    caps, ways = dict(items), list(islice(_ways(total, items), _LISTED + 1))
    if not (is_all := len(ways) <= _LISTED):
        ways = [next(_ways(total, items[n:] + items[:n])) for n in range(len(items))]
        ways.append(_evenly(total, caps))
    answers = (_answer({name: way[name] for name in caps if name in way}) for way in ways)
    return {answer.text: answer.value for answer in answers}, is_all


def _ways(total: int, caps: Sequence[tuple[str, int]]) -> Iterator[Shares]:
    """Every way to share, those that give most to the first names first."""
    if not total:
        yield {}
        return
    (name, cap), rest = caps[0], caps[1:]
    least = max(0, total - sum([each for _, each in rest]))
    for count in range(min(cap, total), least - 1, -1):
        for way in _ways(total - count, rest):
            yield {name: count, **way} if count else way


def _evenly(total: int, caps: Shares) -> Shares:
    shares = dict.fromkeys(caps, 0)
    for _ in range(total):
        shares[min((n for n in caps if shares[n] < caps[n]), key=shares.__getitem__)] += 1
    return {name: count for name, count in shares.items() if count}


def _answer(shares: Shares) -> Answer[Shares]:
    return Answer(" ".join(f"{name} {count}" for name, count in shares.items()), shares)
