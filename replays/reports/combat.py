"""`report weapons`, `report survivors` and `report deaths`."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from statistics import NormalDist

from deadreckon.events.message import Msg, Text
from deadreckon.replays.reports import stats
from deadreckon.replays.reports.expectation import MOST_ATTACKS, against_expectation
from deadreckon.replays.reports.model import (
    Bar,
    Finding,
    Lines,
    Method,
    Part,
    Section,
    bars,
    section,
)
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rates import INTERVAL, count_bars, labels, rate_bars, rated
from deadreckon.replays.reports.words import cell, heading


def weapons(rows: Queries) -> Iterator[Part]:
    found = rated(rows("weapons"), "hit_rate", "that_hit", "attacks")
    yield section(
        Msg("Weapons"),
        found,
        percent=["hit_rate", "low", "high"],
        charts=[
            count_bars(Msg("Kills"), found, "kills", "weapon", "ruleset"),
            rate_bars(Msg("Attacks with at least one hit"), found, "hit_rate", "weapon", "ruleset"),
        ],
        empty=Msg("No weapon was used."),
    )
    judged = against_expectation(rows.tables)
    tested = [row for row in judged if row["_variance"]]
    for row, p in zip(tested, stats.holm([*map(_two_sided, tested)]), strict=True):
        is_lucky = row["difference"] > 0
        row["verdict"] = Msg("ordinary" if p > stats.LEVEL else "lucky" if is_lucky else "unlucky")
    if judged:
        yield _expectation(judged, sum(row["attacks"] for row in found))
    yield Finding(_of_weapons(found, judged))
    yield Method(
        Msg(
            "Expected kills are the odds of each attack where it was made, with that crowd, those "
            "skills and the greedy bot's re-rolls. The verdict is a normal test at {level:.0%}, "
            "with Holm's allowance for the number of weapons.",
            level=stats.LEVEL,
        )
    )
    yield Method(Msg("Low to high is a 95% interval (Wilson's): with few attacks it is wide."))
    yield Method(
        Msg("A weapon that is found late meets larger crowds, so kills do not rank weapons alone.")
    )


def _two_sided(row: Row) -> float:
    gap = max(0, abs(row["difference"]) - 0.5)
    return 2 * NormalDist(0, sqrt(row["_variance"])).cdf(-gap)


def _expectation(judged: list[Row], attacks: int) -> Section:
    pairs = zip(labels(judged, "weapon", "ruleset"), judged, strict=True)
    chart = (Bar(label, row["kills"], expected=row["expected_kills"]) for label, row in pairs)
    covered = sum(row["attacks"] for row in judged)
    note = Msg(
        "These are {n:,} of the {attacks:,} attacks: at most {most:,}, each of which began a move "
        "that today's rules allow.",
        n=covered,
        attacks=attacks,
        most=MOST_ATTACKS,
    )
    return section(
        Msg("Kills against expectation"),
        judged,
        charts=[bars(Msg("Kills"), chart)],
        notes=[note] * (covered < attacks),
    )


def _of_weapons(found: list[Row], judged: list[Row]) -> Text:
    if not found:
        return Msg("No weapon was used.")
    if not judged:
        return Msg(
            "{weapon:The} killed most: {n:,}.", weapon=cell(found[0], "weapon"), n=found[0]["kills"]
        )
    furthest = max(judged, key=lambda row: abs(row["difference"]))
    return Msg(
        "The weapons made {n:# kill|# kills} where {expected:,.1f} were expected, and furthest "
        "from its due is {weapon:the} ({difference:+,.1f}).",
        n=sum(row["kills"] for row in judged),
        expected=sum(row["expected_kills"] for row in judged),
        weapon=cell(furthest, "weapon"),
        difference=furthest["difference"],
    )


def survivors(rows: Queries) -> Iterator[Part]:
    found = rated(rows("figures"), "death_rate", "deaths", "games")
    keys = ("figure", "ruleset", "party_size")
    yield section(
        Msg("Figures"),
        found,
        percent=["death_rate", "low", "high"],
        charts=[
            count_bars(Msg("Kills a game"), found, "kills", *keys),
            rate_bars(Msg("Games in which it died"), found, "death_rate", *keys),
        ],
    )
    if found and found[0]["kills"]:
        who, kills = labels(found, *keys)[0], found[0]["kills"]
        yield Finding(Msg("{who:cap} kills most: {kills:,.1f} a game.", who=who, kills=kills))
    else:
        yield Finding(Msg("Nobody killed anything."))
    yield Method(Msg("From attacks to wounds taken, the figures are averages for one game."))
    yield Method(INTERVAL)


def deaths(rows: Queries) -> Iterator[Part]:
    killers = rows("killers")
    chart = count_bars(Msg("Deaths by killer"), killers, "deaths", "killer", "weapon", "ruleset")
    yield section(Msg("Killers"), killers, charts=[chart], empty=Msg("No player's figure died."))
    if rounds := rows("rounds"):
        counts = {row["round"]: row["deaths"] for row in rounds}
        numbers = tuple(range(min(1, *counts), max(counts) + 1)[-1_000:])
        series = {heading("deaths"): tuple(counts.get(number, 0) for number in numbers)}
        when = Lines(Msg("Deaths in each round"), numbers, series, columns=True)
        yield section(Msg("When"), rounds, charts=[when])
    if places := rows("places"):
        yield section(Msg("The deadliest places"), places)
    counted = Counter[str]()
    for row in killers:
        counted[row["killer"]] += row["deaths"]
    if killers:
        [(worst, most)] = counted.most_common(1)
        told = Msg(
            "The commonest killer is {killer:the}: {n:,} of {total:# death|# deaths}.",
            killer=cell(next(row for row in killers if row["killer"] == worst), "killer"),
            n=most,
            total=counted.total(),
        )
        yield Finding(told)
    else:
        yield Finding(Msg("No player's figure died."))
    yield Method(Msg("A death is counted once, however many branches share it."))
