"""`report summary`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from deadreckon.events.message import Msg, Text
from deadreckon.replays.reports.model import Finding, Lines, Method, Part, section
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.stats import at_most
from deadreckon.replays.reports.words import Amount, cell, heading

_REMARKABLE = 0.1
_CHARTED = ("kills", "wounds", "experience")


def summary(rows: Queries) -> Iterator[Part]:
    yield section(Msg("The game"), rows("game"))
    rounds, ends = _with_zeros(rows("rounds")), rows("end")
    yield Finding(_finding(rounds, ends))
    numbers = tuple(row["round"] for row in rounds)
    sides: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for row in rows("sides"):
        sides[row["side"]][row["round"]] = row["figures"]
    figures = {
        cell({"side": side}, "side"): tuple(counts.get(n, 0) for n in numbers)
        for side, counts in sides.items()
    }
    deeds = {
        heading(name): tuple(row[name] for row in rounds)
        for name in _CHARTED
        if any(row[name] for row in rounds)
    }
    charts = (
        Lines(Msg("Figures on the board as each round ends"), numbers, figures),
        Lines(Msg("In each round"), numbers, deeds, columns=True),
    )
    pressed = any(row["pressure"] is not None for row in rounds)
    yield section(
        Msg("Round by round"),
        rounds,
        charts=[chart for chart in charts if chart.series],
        empty=Msg("No round has begun."),
    )
    points = [*map(_deed, rows("moments")), *_peaks(rounds), *_rolls(rows("rolls"))]
    points += map(_end, ends)
    yield section(
        Msg("Turning points"),
        _in_order(points),
        notes=[Msg("To see one: deadreckon show GAME@STEP, or GAME@round:N.")],
        empty=Msg("None so far."),
    )
    if pressed:
        yield Method(Msg("Pressure is the number of enemies on the board as the round ends."))
    yield Method(
        Msg(
            "Undone steps do not count. A roll is a turning point if at most {share:.0%} of such "
            "rolls go so well or so badly.",
            share=_REMARKABLE,
        )
    )


def _finding(rounds: list[Row], ends: list[Row]) -> Text:
    if ends:
        return Msg(
            "The game was {result} in round {round}: {cause}.",
            result=cell(ends[0], "result"),
            round=ends[0]["round"],
            cause=cell(ends[0], "cause"),
        )
    if not rounds:
        return Msg("No round has begun.")
    return Msg("The game is not over: it is in round {round}.", round=rounds[-1]["round"])


def _with_zeros(rounds: list[Row]) -> list[Row]:
    """A column that the game has no use for stays empty."""
    used = {name for row in rounds for name, value in row.items() if value is not None}
    return [{k: (v or 0) if k in used else None for k, v in row.items()} for row in rounds]


def _in_order(points: list[Row]) -> list[Row]:
    return sorted(points, key=lambda point: (point["round"], point["step"] or 0))


def _point(row: Row, what: Text) -> Row:
    return {"round": row["round"], "step": row.get("step"), "what": what}


def _deed(row: Row) -> Row:
    who, target, place = (cell(row, key) for key in ("who", "target", "place"))
    where = Msg(" in {place}", place=place) if place else ""
    if row["kind"] == "death":
        what = Msg(
            "{target:The} dies{where}, killed by {who:a}." if who else "{target:The} dies{where}.",
            target=target or Msg("A figure"),
            where=where,
            who=who,
        )
    else:
        what = Msg(
            "{who:The} gains an objective ({target}){where}."
            if target
            else "{who:The} gains an objective{where}.",
            who=who or Msg("Someone"),
            target=target,
            where=where,
        )
    return _point(row, what)


def _end(row: Row) -> Row:
    result, cause = cell(row, "result"), cell(row, "cause")
    return _point(row, Msg("The game is {result}: {cause}.", result=result, cause=cause))


def _peaks(rounds: list[Row]) -> Iterator[Row]:
    rises = [((b["pressure"] or 0) - (a["pressure"] or 0), a, b) for a, b in pairwise(rounds)]
    if rises and (most := max(rises, key=lambda rise: rise[0]))[0] > 0:
        _, before, after = most
        yield _point(
            after,
            Msg(
                "Pressure rises most: from {old} to {new}.",
                old=before["pressure"],
                new=after["pressure"],
            ),
        )
    for name in ("wounds", "kills"):
        if any(row[name] for row in rounds):
            peak = max(rounds, key=lambda row: row[name])
            what = Msg(
                "The round with the most wounds: {n:# wound|# wounds}."
                if name == "wounds"
                else "The round with the most kills: {n:# kill|# kills}.",
                n=peak[name],
            )
            yield _point(peak, what)


def _rolls(rolls: list[Row]) -> Iterator[Row]:
    """The best and the worst roll, if they were unlikely."""
    worst = [at_most(r["successes"], {r["odds"]: r["dice"]}) for r in rolls]
    best = [1 - at_most(r["successes"] - 1, {r["odds"]: r["dice"]}) for r in rolls]
    for chances in (worst, best):
        if chances and (chance := min(chances)) <= _REMARKABLE:
            roll = rolls[chances.index(chance)]
            what = Msg(
                "The worst roll: {who} has {n} of {dice} for {purpose}; {share} go so badly."
                if chances is worst
                else "The best roll: {who} has {n} of {dice} for {purpose}; {share} go so well.",
                who=cell(roll, "who") or Msg("the game"),
                n=roll["successes"],
                dice=roll["dice"],
                purpose=cell(roll, "why"),
                share=Amount(chance, percent=True),
            )
            yield _point(roll, what)
