"""Random play, beside a well-tuned engine for another board game."""

import random
from collections.abc import Iterator
from itertools import cycle, islice

from catanatron import Color, RandomPlayer
from catanatron import Game as Catan
from games import RULESET
from measure import Row, race, scaled

from deadreckon.core.chance import Seeded
from deadreckon.core.engine.autoplay import Bots, bot_game
from deadreckon.core.engine.lookahead import Lookahead, in_order
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.files.packs import load_content
from deadreckon.events.store import joined


def rows(scale: float) -> Iterator[Row]:
    ruleset = get_ruleset(RULESET)
    quests = list(islice(cycle(ruleset.playable(load_content(ruleset))), scaled(60, scale)))
    counts = {}

    def play() -> None:
        counts["moves"] = 0
        for seed, quest in enumerate(quests):
            setup = SetUp(scenario=quest, seed=str(seed), bots={"*": "random"})
            history = bot_game(ruleset, setup).history
            joined(history.lines)
            counts["moves"] += history.head

    starts = [
        Lookahead.opening(ruleset, opening(ruleset, SetUp(scenario=quest, seed="1"))).play(
            in_order(()), Seeded("1")
        )
        for quest in quests
    ]

    def look_ahead() -> None:
        counts["unlogged"] = 0
        for seed, start in enumerate(starts):
            bots = Bots(start, {"*": "random"}, str(seed))
            ahead = start.copy().play(bots, Seeded(str(seed)), listener=bots.played)
            counts["unlogged"] += len(ahead.steps) - len(start.steps)

    def play_catan() -> None:
        counts["actions"] = 0
        for seed in range(1, scaled(10, scale) + 1):
            random.seed(seed)
            game = Catan([RandomPlayer(colour) for colour in Color], seed=seed)
            game.play()
            counts["actions"] += len(game.state.actions)

    unlogged, logged, theirs = race(look_ahead, play, play_catan, rounds=3)
    for work, note, ours, target in [
        ("through the lookahead", "every quest", counts["unlogged"] / unlogged, 0.5),
        ("logged", "with the invariants checked", counts["moves"] / logged, 0.4),
    ]:
        yield Row(
            work=f"random Green Horde play, {work}, one core",
            note=note,
            baseline="`catanatron` random play",
            ours=ours,
            theirs=counts["actions"] / theirs,
            unit="moves/s",
            at_least=target,
        )
