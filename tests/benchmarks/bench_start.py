"""Short commands, from the start of their process to its end."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from games import usual_game
from measure import COMMAND, Row, race, scaled, scratch

from deadreckon.replays.game import Game

DISPUTE = """game green-horde
board street
place Seli a with short-bow
place Rolf b
place 2 walker b
"""


def rows(scale: float) -> Iterator[Row]:
    with scratch() as folder:
        history = usual_game()
        log = Game.of(history.prefix(history.head * 2 // 3), folder / "shown.jsonl").name
        (script := folder / "arrow.script").write_text(DISPUTE)
        judge = ["judge", script, "Seli: attack b", "--roll", "2"]
        works = {
            "`show` of a usual game": ["--lang", "en", "show", log],
            "`judge` of the README's dispute": ["--lang", "en", *judge],
            "the same `judge` in French": ["--lang", "fr", *judge],
        }
        commands = [[*COMMAND, *arguments] for arguments in works.values()]
        commands.append([sys.executable, "-c", "import click, msgspec"])
        *ours, theirs = race(
            *(partial(subprocess.check_output, each) for each in commands), rounds=scaled(15, scale)
        )
    for work, seconds in zip(works, ours, strict=True):
        yield Row(
            work=f"{work}, whole command",
            baseline='`python -c "import click, msgspec"`',
            ours=seconds * 1000,
            theirs=theirs * 1000,
            unit="ms",
            at_most=2.5,
        )
