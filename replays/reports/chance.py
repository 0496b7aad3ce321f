"""`report luck` and `report dice`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from statistics import fmean

from msgspec import Struct

from deadreckon.events.message import Joined, Msg, Name, Text
from deadreckon.replays.reports import stats
from deadreckon.replays.reports.model import (
    Bar,
    Bars,
    Finding,
    Method,
    Part,
    Section,
    bars,
    section,
)
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rates import labels
from deadreckon.replays.reports.words import EVERYONE, NAMED_IN, Of, cell

_RARITY = "_rarity"
_UNTOLD = dict.fromkeys(("dice", "player", "adjusted_p"))
_LEAST_EXPECTED = 5
"""The chi-square test is trusted once every face is expected this often."""


def luck(rows: Queries) -> Iterator[Part]:
    dice = rows("dice")
    players = sorted(_luck(dice, "player"), key=lambda row: row["this_bad_or_worse"])
    chart = (
        Bar(cell(row, "player"), won / n, *stats.wilson(won, n), row["expected"] / n)
        for row in players
        for won, n in [(row["successes"], row["dice"])]
    )
    many = any(row["dice"] > stats.EXACT_UP_TO for row in players)
    last = Msg(
        "Someone always comes last: among {n}, the lowest figure is usually near {share:.0%}.",
        n=len(players),
        share=1 / (len(players) + 1),
    )
    yield section(
        Msg("By player"),
        players,
        percent=["this_bad_or_worse"],
        charts=[bars(Msg("Share of dice that succeeded"), chart, percent=True)],
        notes=[_repeats(rows)],
        empty=Msg("No die with a target was rolled."),
    )
    if len({row["why"] for row in dice}) > 1:
        yield section(
            Msg("By purpose"), _luck(dice, "player", "why"), percent=["this_bad_or_worse"]
        )
    if totals := rows("totals"):
        yield _totals(totals)
    yield Finding(_luckiest(players))
    yield Method(
        Msg(
            "The last column is the exact chance that fair dice, with these targets, give so "
            "few successes or fewer. Near 50% is ordinary; near 100% is lucky."
        )
    )
    if many:
        yield Method(Msg("Past {n:,} dice it is taken from the normal curve.", n=stats.EXACT_UP_TO))
    yield Method(last if len(players) > 1 else "")


def _luckiest(players: Sequence[Row]) -> Text:
    """The one furthest from an ordinary evening, allowing for how many could have been."""
    if not players:
        return Msg("No die with a target was rolled.")
    row = min(players, key=lambda each: each[_RARITY])
    values = {"who": cell(row, "player"), "n": row["successes"], "expected": row["expected"]}
    if 2 * len(players) * row[_RARITY] > stats.LEVEL:
        return Msg(
            "Nobody's luck was out of the ordinary: furthest from it is {who}, with "
            "{n:# success|# successes} where {expected:,.1f} were expected.",
            **values,
        )
    return Msg(
        "The dice were unusually bad for {who}: {n:# success|# successes} where {expected:,.1f} "
        "were expected."
        if row["difference"] < 0
        else "The dice were unusually good for {who}: {n:# success|# successes} where "
        "{expected:,.1f} were expected.",
        **values,
    )


def _totals(totals: Sequence[Row]) -> Section:
    found = [
        {name: row[name] for name in ("player", "why", "die", "dice", "total", NAMED_IN)}
        | {
            "expected": row["dice"] * fmean(row["sides"]),
            "this_low_or_lower": stats.total_at_most(row["total"], row["sides"], row["dice"]),
        }
        for row in totals
    ]
    chart = (
        Bar(label, row["total"] / row["dice"], expected=row["expected"] / row["dice"])
        for label, row in zip(labels(found, "player", "why", "die"), found, strict=True)
    )
    return section(
        Msg("Dice with no target"),
        found,
        percent=["this_low_or_lower"],
        charts=[bars(Msg("Average face"), chart)],
        notes=[Msg("Whether a low total is bad luck depends on what the dice were rolled for.")],
    )


def _repeats(rows: Queries) -> Text:
    n = rows("repeats")[0]["dice"]
    told = Msg("Not counted: {n:# die|# dice} that another game has from the same seed.", n=n)
    return told if n else ""


def _luck(dice: Sequence[Row], *keys: str) -> list[Row]:
    pools: defaultdict[tuple[str, ...], Counter[float]] = defaultdict(Counter)
    successes: Counter[tuple[str, ...]] = Counter()
    rulesets = {}
    for row in dice:
        key = tuple(row[name] for name in keys)
        rulesets[key] = row[NAMED_IN]
        pools[key][row["odds"]] += row["dice"]
        successes[key] += row["successes"]
    return [
        dict(zip(keys, key, strict=True))
        | {
            "dice": pool.total(),
            "successes": successes[key],
            "expected": (expected := sum(odds * count for odds, count in pool.items())),
            "difference": round(successes[key] - expected, 9),
            "this_bad_or_worse": bad,
            _RARITY: min(bad, 1 - stats.at_most(successes[key] - 1, pool)),
            NAMED_IN: rulesets[key],
        }
        for key, pool in pools.items()
        for bad in [stats.at_most(successes[key], pool)]
    ]


class Sample(Struct, frozen=True):
    """How often each face came up when `player` rolled a `die` from the source `chance`."""

    die: str
    sides: tuple[str, ...]
    chance: str
    player: str
    seen: Counter[str]
    ruleset: str = ""

    @property
    def shares(self) -> dict[str, float]:
        return {face: count / len(self.sides) for face, count in Counter(self.sides).items()}

    @property
    def needed(self) -> int:
        return ceil(_LEAST_EXPECTED * len(self.sides) / min(Counter(self.sides).values()))


def samples(faces: Iterable[Row]) -> list[Sample]:
    """Each die as everyone rolled it, and as each player did."""
    found: dict[tuple[str, tuple[str, ...], str, str], Counter[str]] = defaultdict(Counter)
    rulesets = {}
    for row in faces:
        for player in (EVERYONE, row["player"]):
            key = row["die"], tuple(row["sides"]), row["chance"], player
            found[key][row["face"]] += row["seen"]
            rulesets[key] = row.get(NAMED_IN, "")
    return [
        Sample(*key, seen, rulesets[key]) for key, seen in found.items() if len(set(key[1])) > 1
    ]


def verdicts(found: Sequence[Sample]) -> list[Row]:
    """Test each sample that is large enough, allowing for how many are tested."""
    tests = {
        index: stats.chi_square([each.seen[face] for face in each.shares], [*each.shares.values()])
        for index, each in enumerate(found)
        if each.seen.total() >= each.needed
    }
    adjusted = dict(zip(tests, stats.holm([p for _, p in tests.values()]), strict=True))
    return [
        {"die": each.die, "dice": each.chance, "player": each.player, "rolls": each.seen.total()}
        | dict(zip(("chi_square", "p"), tests.get(index, (None, None)), strict=True))
        | {NAMED_IN: each.ruleset}
        | {"adjusted_p": adjusted.get(index), "verdict": _verdict(each, adjusted.get(index))}
        for index, each in enumerate(found)
    ]


def _verdict(sample: Sample, p: float | None) -> Text:
    rolls = sample.seen.total()
    if p is None:
        return Msg("too few to tell: it takes {n}", n=sample.needed)
    if p > stats.LEVEL:
        return Msg("no sign of bias")
    shares = sample.shares
    face = max(shares, key=lambda f: (sample.seen[f] / rolls - shares[f]) ** 2 / shares[f])
    return Msg(
        "suspect: {face} in {seen:.1%} of rolls, not {due:.1%}",
        face=Of(sample.ruleset, Name(face, "face")),
        seen=sample.seen[face] / rolls,
        due=shares[face],
    )


def dice(rows: Queries) -> Iterator[Part]:
    found = samples(rows("faces"))
    scripted = Msg(
        "Scripted dice were written down by someone, and may have been chosen, not rolled."
    )
    is_scripted = any(sample.chance == "scripted" for sample in found)
    return fairness(found, [scripted if is_scripted else "", _repeats(rows)])


def fairness(
    found: Sequence[Sample], notes: Iterable[Text], *, by_player: bool = True
) -> Iterator[Part]:
    judged = list(zip(found, verdicts(found), strict=True))
    tested = [(sample, row) for sample, row in judged if row["p"] is not None]
    suspect = [(sample, row) for sample, row in tested if row["adjusted_p"] <= stats.LEVEL]
    shown = [s for s, row in judged if s.player == EVERYONE or (s, row) in suspect]
    yield section(
        Msg("Fairness"),
        [row if by_player else row | _UNTOLD for _, row in judged],
        charts=map(_face_bars, shown),
        notes=notes,
        empty=Msg("No die was rolled."),
    )
    if suspect:
        sample, row = min(reversed(suspect), key=lambda each: each[1]["adjusted_p"])
        yield Finding(Msg("{sample}: {verdict}.", sample=_title(sample), verdict=row["verdict"]))
    elif tested:
        rolls = sum(sample.seen.total() for sample, _ in tested if sample.player == EVERYONE)
        yield Finding(Msg("No sign of bias in {n:,} rolls.", n=rolls))
    elif found:
        most = max(found, key=lambda each: each.seen.total() / each.needed)
        told = Msg(
            "Too few rolls to tell: it takes {needed}, and these are {n}.",
            needed=most.needed,
            n=most.seen.total(),
        )
        yield Finding(told)
    else:
        yield Finding(Msg("No die was rolled."))
    if tested:
        yield Method(
            Msg(
                "Pearson's chi-square test, with Holm's allowance for {n:# test|# tests}: if "
                "every die is fair, at most {level:.0%} of such reports call one suspect.",
                n=len(tested),
                level=stats.LEVEL,
            )
        )
    yield Method(
        Msg(
            "No sign of bias is not proof of fairness: a d6 that shows one face 25% of the "
            "time is usually missed in 100 rolls, and nearly always caught in 1,000."
        )
    )


def _face_bars(sample: Sample) -> Bars | None:
    rolls = sample.seen.total()
    faces = (
        Bar(
            Of(sample.ruleset, Name(face, "face")),
            sample.seen[face] / rolls,
            *stats.wilson(sample.seen[face], rolls),
            share,
        )
        for face, share in sample.shares.items()
    )
    return bars(_title(sample), faces, percent=True)


def _title(sample: Sample) -> Text:
    who = "" if sample.player == EVERYONE else cell({"player": sample.player}, "player")
    title = Msg(
        "{n:# roll|# rolls} of a {die} by {who}" if who else "{n:# roll|# rolls} of a {die}",
        n=sample.seen.total(),
        die=Name(sample.die, "die"),
        who=who,
    )
    source = Msg("({source} dice)", source=Name(sample.chance, "dice"))
    return Of(sample.ruleset, Joined([title, source]))
