"""Whether a slip helped or hurt: the game just after it, against the game without it.

Nothing is weighed against anything else. A slip helped if something is better and nothing is worse.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from deadreckon.core.bots import stand_in
from deadreckon.core.chance import Draw, Seeded, roll_as_typed
from deadreckon.core.engine.autoplay import EVERY_SEAT, Bots
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead, entry_of
from deadreckon.core.engine.views import view_of
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion
from deadreckon.core.tallies import deeds
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.event import Event
from deadreckon.events.message import Joined, Msg, Name, Text

_TRIES = 24
_MARGIN = 2
_SENSELESS = (LookupError, ValueError, TypeError, DeadreckonError)
"""On a log that makes no sense. The audit says what is wrong."""


class Effect(Struct, frozen=True):
    """On the players, or where they oppose each other, on one `side`. `grounds` is what differs.

    Where dice or cards would have decided, it is the mean of so many `tries`.
    """

    verdict: Literal["helped", "hurt", "unclear"]
    grounds: tuple[Text, ...] = ()
    side: str = ""
    tries: int = 0


UNCLEAR = Effect("unclear")


class _Measure(Struct, frozen=True):
    """More of it is better (`sign` 1) or worse (-1). A lesser `rank` is looked at first."""

    name: Text
    sign: int
    rank: int = 1
    side: str = ""
    sides: tuple[str, ...] = ()


class _Standing(Struct, frozen=True):
    amounts: dict[_Measure, int]
    places: tuple[tuple[str, str, int, int], ...]
    """Of the players' figures."""


class Course(Struct, frozen=True):
    """One way for a game to go: from step `at`, with `answers`, on to its next rest."""

    at: int
    answers: tuple[str, ...] = ()


def effect_of(history: History[Any], slipped: int, without: int, seat: str | None) -> Effect:
    """Only two resting points of one round can be compared."""
    is_alike = history.round_after(slipped) == history.round_after(without)
    if not (is_alike and history.steps[slipped].resting and history.steps[without].resting):
        return UNCLEAR
    try:
        one, other = (
            _standing(history, history.state_at(at), _events_of(history, at, but), seat)
            for at, but in ((slipped, without), (without, slipped))
        )
    except _SENSELESS:
        return UNCLEAR
    gaps = _gaps(one, other)
    verdict, side = _verdict(gaps)
    return Effect(verdict, tuple(Joined([m.name, f"{gap:+}"]) for m, gap in gaps.items()), side)


def likely_effect(
    history: History[Any], slipped: Course, without: Course, seat: str | None
) -> Effect:
    """Both are played out with the same luck, many times. Two in three that differ must agree."""
    starts = [Lookahead.at(history, each.at) for each in (slipped, without)]
    ends = ((slipped, without.at), (without, slipped.at))
    tries: list[dict[_Measure, int]] = []
    try:
        for key in map(str, range(_TRIES)):
            pairs = zip(starts, ends, strict=True)
            tries.append(_gaps(*(_tried(history, s, *end, seat, key) for s, end in pairs)))
    except _SENSELESS:
        return UNCLEAR
    votes = Counter(_verdict(gaps) for gaps in tries if gaps)
    (verdict, side), most = votes.most_common(1)[0] if votes else (("unclear", ""), 0)
    if 3 * most < 2 * votes.total():
        verdict, side = "unclear", ""
    if all(gaps == tries[0] for gaps in tries):
        return Effect(verdict, tuple(Joined([m.name, f"{n:+}"]) for m, n in tries[0].items()), side)
    deciding = (gaps for gaps in tries if gaps and verdict in ("unclear", _verdict(gaps)[0]))
    [(rank, _)] = Counter(next(iter(gaps)).rank for gaps in deciding).most_common(1)
    measures = dict.fromkeys(m for gaps in tries for m in gaps if m.rank == rank)
    means = {m: sum(gaps.get(m, 0) for gaps in tries) / _TRIES for m in measures}
    grounds = (
        Msg("{what} {mean:+.1f}", what=m.name, mean=mean)
        for m, mean in means.items()
        if abs(mean) >= 0.05
    )
    return Effect(verdict, tuple(grounds), side, _TRIES)


class _SameLuck(Seeded):
    """Each drawer gets the same card in both courses, if the pile has it."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._drawn: Counter[str] = Counter()

    def draw(self, draw: Draw, stream: str, counter: int) -> str:
        self._drawn[draw.by] += 1
        order = f"{stream}:{draw.by}:{self._drawn[draw.by]}"
        copies = ((card, copy) for card, count in draw.cards.items() for copy in range(count))
        return min(copies, key=lambda each: self.pick(f"{order}:{each[0]}", each[1], 2**32))[0]


def _tried(
    history: History[Any],
    start: Lookahead[Any],
    course: Course,
    other: int,
    seat: str | None,
    key: str,
) -> _Standing:
    ahead, luck = start.dealt_for(seat, key), _SameLuck(key)
    for answer in course.answers:
        ahead.apply(answer, luck)
    bots = Bots(ahead, {EVERY_SEAT: stand_in(history.ruleset)}, key)
    rests = (ahead.steps[-1] if ahead.steps else history.steps[course.at]).resting

    def hear(state: Any, played: Played) -> None:
        nonlocal rests
        rests = played.resting
        bots.played(state, played)

    def source(state: Any, question: Question[Any, Any]) -> Entry | Stop:
        if rests:
            return STOP
        answer = _by_luck(state, question, luck)
        return entry_of(answer) if answer else bots(state, question)

    ahead.play(source, luck, listener=hear)
    events = [*_events_of(history, course.at, other), *(e for s in ahead.steps for e in s.events)]
    return _standing(history, ahead.state, events, seat)


def _by_luck(state: Any, question: Question[Any, Any], luck: Seeded) -> str:
    """For the roll or draw that the record had already asked of the table."""
    if isinstance(question, RollQuestion):
        stream = f"dice:{question.pool.by}"
        faces = luck.roll(question.pool, stream, state.counters.get(stream, 0))
        return f"roll {roll_as_typed(faces)}"
    if isinstance(question, DrawQuestion):
        return f"draw {luck.draw(question.draw, f'pile:{question.draw.pile}', 0)}"
    return ""


def _events_of(history: History[Any], at: int, other: int) -> Iterator[Event]:
    return (event for n in history.only_in(at, other) for event in history.steps[n].events)


def _gaps(one: _Standing, other: _Standing) -> dict[_Measure, int]:
    """Of the first rank in which they differ. A margin counts only if no player has moved."""
    gaps = {m: gap for m, n in one.amounts.items() if (gap := n - other.amounts.get(m, n))}
    rank = min((measure.rank for measure in gaps), default=0)
    if rank == _MARGIN and one.places != other.places:
        return {}
    return {measure: gap for measure, gap in gaps.items() if measure.rank == rank}


def _verdict(gaps: dict[_Measure, int]) -> tuple[Literal["helped", "hurt", "unclear"], str]:
    """What is better for one of two sides is worse for the other."""
    sides: Sequence[str] = next((m.sides for m in gaps if m.side), ("",))
    for side in sides:
        gains = {(gap * m.sign > 0) == (m.side == side) for m, gap in gaps.items()}
        if gains == {True} or (gains == {False} and not side):
            return "helped" if True in gains else "hurt", side
    return "unclear", ""


def _standing(
    history: History[Any], whole: Any, events: Iterable[Event], seat: str | None
) -> _Standing:
    ruleset, state = history.ruleset, view_of(history.ruleset, whole, seat)
    values, figures = ruleset.values(state), ruleset.scene(state).figures
    sides = tuple(name for name in history.opened.party if any(f.side == name for f in figures))
    amounts: dict[_Measure, int] = {}
    for name, sign in ruleset.stakes.items():
        own = {who: n for who, its in values.items() if type(n := its.get(name)) is int}
        label = Name(name, "attribute")
        for side in sides:
            amounts[_Measure(Joined([Name(side), label]), sign, 0, side, sides)] = own.get(side, 0)
        amounts |= {} if sides else {_Measure(label, sign): sum(own.values())}
    amounts[_Measure(Msg("enemies on the board"), -1)] = sum(f.count for f in figures if f.enemy)
    amounts[_Measure(Msg("goals still open"), -1)] = len([*ruleset.open_goals(state)])
    done = [deed for event in events for deed in deeds(ruleset.tallies, event)]
    for word, kind, sign in (("deaths", "death", -1), ("objectives", "objective", 1)):
        total = sum(deed.amount for deed in done if deed.kind == kind)
        amounts[_Measure(Name(word, "measure"), sign)] = total
    amounts |= {_Measure(name, 1, _MARGIN): n for name, n in ruleset.margins(state).items()}
    return _Standing(amounts, tuple((f.name, f.area, f.x, f.y) for f in figures if not f.enemy))
