"""How often `planner` wins each quest, and its time a move, beside `greedy`."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot_games import missions, skirmishes
from measure import Row, scaled

from deadreckon.core.engine.autoplay import bot_game
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import Pack, load_content, read_pack

RULESETS = ("green-horde", "black-plague", "white-death", "eternal-empire")
TARGETS = {"first-light": 0.8, "stones-for-the-gate": 0.9, "gh-0": 0.6, "bp-0": 0.6}
BALANCED = ("the-long-night", "the-drowned-lane", "hold-the-wall", "quest-", "epilogue-")
EASY = ("quest-2", "quest-9")
ERRANDS = ("walk", "shot", "lever", "torch")
FIRST_SEED = 2_000_000
"""No weight was chosen, and no quest tuned, on a seed from here on."""


class Played(NamedTuple):
    percent: float
    ms_a_move: float


def play(ruleset: str, quest: str, bot: str, games: int, packs: tuple[Pack, ...] = ()) -> Played:
    """The time is the processor's for whole games, the engine's share included."""
    rules, start, wins, moves = get_ruleset(ruleset), time.process_time(), 0, 0
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        setup = SetUp(scenario=quest, seed=str(seed), bots={"*": bot}, packs=packs)
        history = bot_game(rules, setup, checked=False).history
        wins += history.state_at(history.head).outcome.result == "won"
        moves += history.head
    return Played(100 * wins / games, 1000 * (time.process_time() - start) / moves)


def compared(
    ruleset: str, quest: str, games: int, band: tuple[float | None, ...], *packs: Pack
) -> Iterator[Row]:
    ours, theirs = (play(ruleset, quest, bot, games, packs) for bot in ("planner", "greedy"))
    yield Row(
        work=f"`planner` wins `{quest}`",
        note=f"{games} games; `greedy` wins {theirs.percent:.1f}%",
        baseline="every game",
        ours=ours.percent,
        theirs=100,
        unit="%",
        at_least=band[0],
        at_most=band[1],
    )
    yield Row(
        work=f"`planner`'s time in `{quest}`",
        baseline="`greedy`",
        ours=ours.ms_a_move,
        theirs=theirs.ms_a_move,
        unit="ms a move",
        at_most=3,
    )


def rows(scale: float) -> Iterator[Row]:
    errands = read_pack(Path(__file__).parents[1] / "games/zombicide/errands.toml")
    for quest in ERRANDS:
        yield from compared(RULESETS[0], quest, scaled(400, scale), (1, None), errands)
    for name in RULESETS:
        ruleset = get_ruleset(name)
        for quest in ruleset.playable(load_content(ruleset)):
            is_balanced = quest.startswith(BALANCED) and quest not in EASY
            band = (0.25, 0.85) if is_balanced else (TARGETS.get(quest), None)
            yield from compared(name, quest, scaled(400 if quest in TARGETS else 40, scale), band)
    yield from missions(scale)
    yield from skirmishes(scale)
