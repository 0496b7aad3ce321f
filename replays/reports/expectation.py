"""The kills that each attack could be expected to make, by the rules' own odds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from deadreckon.core.bots import stand_in
from deadreckon.core.engine.engine import Played
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_by
from deadreckon.core.tallies import Deed, deeds
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.step import MoveInput, Step
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.outcomes import Future, Futures, Policy, TooMany
from deadreckon.replays.reports.queries import Row
from deadreckon.replays.reports.rebuilt import rebuilt
from deadreckon.replays.sql import Tables

MOST_ATTACKS = 2_000
_MOST_WAYS = 40
_SAMPLE = 24
_GAMES = """
    SELECT ruleset, game
    FROM (SELECT ruleset, game, count(*) AS n FROM attacks WHERE weapon NOT NULL GROUP BY ALL)
    QUALIFY sum(n) OVER (ORDER BY game) - n < $most ORDER BY ALL
"""


def against_expectation(tables: Tables) -> list[Row]:
    """A row for each weapon. Where there are too many attacks, games are taken by their ids."""
    sums: dict[tuple[str, str], Row] = {}
    seen: set[str] = set()
    games = tables.run(_GAMES, {"most": MOST_ATTACKS}).rows
    for ruleset, own in groupby(games, key=lambda row: row[0]):
        for history in rebuilt(tables, ruleset, [game for _, game in own]).values():
            for weapon, figures in _judged(history, seen):
                row = sums.setdefault((weapon, ruleset), dict.fromkeys(figures, 0))
                row |= {name: row[name] + amount for name, amount in figures.items()}
    rows = [
        {"weapon": weapon, "ruleset": ruleset}
        | row
        | {"difference": round(row["kills"] - row["expected_kills"], 9), "verdict": None}
        for (weapon, ruleset), row in sums.items()
    ]
    return sorted(rows, key=lambda row: (-row["kills"], row["weapon"], row["ruleset"]))


def _judged(history: History[Any], seen: set[str]) -> Iterator[tuple[str, Row]]:
    for move in _moves(history):
        done = _deeds(history, move)
        attacks = Counter((d.weapon, d.actor) for d in done if d.kind == "attack" and d.weapon)
        if not attacks or move[0].hash in seen or len(seen) >= MOST_ATTACKS:
            continue
        seen.add(move[0].hash)
        try:
            futures, is_sample = _futures(history, move[0])
        except DeadreckonError:  # It was waived, or the rules have changed since.
            continue
        ways = [(float(each.chance), _deeds(history, each.steps)) for each in futures]
        for key, count in attacks.items():
            if not any(
                d.kind == "attack" and (d.weapon, d.actor) == key for _, w in ways for d in w
            ):
                continue  # It came later, in the enemy's phase.
            mean = sum(chance * _kills(way, *key) for chance, way in ways)
            variance = sum(chance * (_kills(way, *key) - mean) ** 2 for chance, way in ways)
            figures = {"attacks": count, "kills": _kills(done, *key), "expected_kills": mean}
            yield key[0], figures | {"_variance": variance * (1 + is_sample / _SAMPLE)}


def _moves(history: History[Any]) -> Iterator[list[Step]]:
    """The steps of each move, from one rest to the next."""
    move: list[Step] = []
    for before, step in zip(history.steps, history.steps[1:], strict=False):
        if before.resting:
            move = [step] if isinstance(step.input, MoveInput) else []
        elif move:
            move.append(step)
        if move and step.resting:
            yield move


def _futures(history: History[Any], step: Step) -> tuple[list[Future], bool]:
    policy = Policy((), stand_in(history.ruleset), ())
    futures = Futures(history, step.step - 1, None, said_by(step), policy, Given(), through=False)
    try:
        return list(futures.every(_MOST_WAYS)), False
    except TooMany:
        return list(futures.some(_SAMPLE, step.hash)), True


def _deeds(history: History[Any], steps: Iterable[Step | Played]) -> list[Deed]:
    tallies = history.ruleset.tallies
    return [deed for step in steps for event in step.events for deed in deeds(tallies, event)]


def _kills(done: list[Deed], weapon: str, actor: str) -> int:
    return sum(d.amount for d in done if (d.kind, d.weapon, d.actor) == ("kill", weapon, actor))
