"""`whatif`, beside the release's."""

from collections.abc import Iterator
from functools import partial

from games import RULESET, USUAL_QUEST
from measure import Row, race, scaled, scratch
from release import released, runner


def rows(scale: float) -> Iterator[Row]:
    """The release opens the game, so both play on by the same rules and cards."""
    games = scaled(100, scale)
    with scratch() as folder:
        before, today = released(folder), runner(folder)
        before("new", RULESET, "game.jsonl", "--scenario", USUAL_QUEST, "--seed", 1)
        before("do", "game.jsonl", "deal")
        before("do", "game.jsonl", "Seli")
        asked = ("whatif", "game.jsonl", "noise", "end", "--games", games, "--bot", "greedy")
        asked += ("--seed", 1, "--jobs", 1)
        ours, theirs = race(partial(today, *asked), partial(before, *asked), rounds=2)
    yield Row(
        work="roll-outs: `whatif` with `greedy`, one core, whole command",
        baseline="the release",
        ours=2 * games / ours,
        theirs=2 * games / theirs,
        unit="games/s",
        at_least=3,
    )
