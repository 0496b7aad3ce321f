"""The `bots` benchmark's rows for ZNA and Project Z.

Two bots share a game of Project Z, so the time here is each bot's own, without the engine's.
"""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from measure import Row, scaled

from deadreckon.core.bots import Picker
from deadreckon.core.chance import Seeded
from deadreckon.core.engine.lookahead import Lookahead, entry_of
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.engine.views import view_of

FIRST_SEED = 10_000
"""No weight of these two planners was chosen on a seed from here on."""
MISSIONS = ("way-out", "clear-air", "source")
SKIRMISHES = ("supply-run", "high-ground", "breakout")
SIDES = ("Survivors", "Gang")


class Series(NamedTuple):
    """The percentage of games won by each seat, and each bot's processor time a move, in ms."""

    games: int
    wins: dict[str, float]
    pace: dict[str, float]


def series(game: str, scenario: str, bots: Mapping[str, str], games: int) -> Series:
    """`*` stands for every other seat, and for a party that wins together."""
    ruleset, wins = get_ruleset(game), dict.fromkeys(("*", *SIDES), 0.0)
    spent: dict[str, list[float]] = {name: [] for name in bots.values()}
    play = ruleset.bots()

    def source(state, question):
        seat = question.seat(state)
        name, view = bots.get(seat, bots["*"]), view_of(ruleset, state, seat)
        picker, start = Picker(str(len(spent[name]))), time.process_time()
        move = play[name](view, question, picker)
        spent[name].append(time.process_time() - start)
        return entry_of(move)

    for seed in map(str, range(FIRST_SEED, FIRST_SEED + games)):
        ahead = Lookahead.opening(ruleset, opening(ruleset, SetUp(scenario=scenario, seed=seed)))
        outcome = ahead.play(source, Seeded(seed)).state.outcome
        for winner in ("*",) if outcome.result == "won" else outcome.winners:
            wins[winner] += 100 / games
    return Series(games, wins, {name: 1000 * sum(each) / len(each) for name, each in spent.items()})


def beside(
    work: str, seat: str, ours: Series, theirs: Series, at_least: float | None = None
) -> Iterator[Row]:
    yield Row(
        work=f"`planner` wins {work}",
        note=f"{ours.games} games; `greedy` wins {theirs.wins[seat]:.1f}%",
        baseline="every game",
        ours=ours.wins[seat],
        theirs=100,
        unit="%",
        at_least=at_least,
    )
    yield Row(
        work=f"`planner`'s own time in {work}",
        baseline="`greedy`",
        ours=ours.pace["planner"],
        theirs=theirs.pace["greedy"],
        unit="ms a move",
        at_most=3,
    )


def missions(scale: float) -> Iterator[Row]:
    for name in MISSIONS:
        both = (
            series("zna", name, {"*": bot}, scaled(400, scale)) for bot in ("planner", "greedy")
        )
        yield from beside(f"`{name}`", "*", *both)


def skirmishes(scale: float) -> Iterator[Row]:
    games = scaled(400, scale)
    for name in SKIRMISHES:
        even = series("project-z", name, {"*": "greedy"}, games)
        for side in SIDES:
            ours = series("project-z", name, {"*": "greedy", side: "planner"}, games)
            yield from beside(f"`{name}` as {side}, against `greedy`", side, ours, even, 0.65)
