"""`review`."""

import time
from contextlib import suppress
from math import inf
from pathlib import Path

import click

from deadreckon.cli.arguments.options import (
    SECONDS,
    bot_option,
    form_options,
    jobs_option,
    open_game,
    scheduler_option,
    seat_option,
    seed_option,
)
from deadreckon.cli.terminal.review import Watcher, show_review
from deadreckon.cli.terminal.usage import Command
from deadreckon.replays import reviews
from deadreckon.replays.workers import all_cores

_TO_START_AND_FINISH = 0.6


@click.command(cls=Command)
@click.argument("game")
@click.option("--seconds", type=SECONDS, metavar="S", help="[default: 60]")
@click.option(
    "--rollouts", type=click.IntRange(2), metavar="N", help="Stop after so many games played out."
)
@bot_option
@click.option("--side", default="", metavar="SEAT", help="Whose chance, where seats are opposed.")
@seed_option
@seat_option
@jobs_option
@scheduler_option
@form_options
def review(
    game: str,
    seconds: float | None,
    rollouts: int | None,
    bot: str,
    side: str,
    seed: str,
    seat: str | None,
    jobs: int | None,
    scheduler: str,
    html: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    """Was it the dice, or us? The chance of winning through a game, its luck and its mistakes.

    It refines the curve for as long as it is given. With --out, a name that ends in .html gets one
    page, and one in .svg the curve alone.

    \b
    Example:
      deadreckon review friday.jsonl
      deadreckon review friday.jsonl --seconds 300 --out friday.html
    """
    watcher, began = Watcher(), time.monotonic()
    reviewer = reviews.Reviewer(open_game(game, seat), bot=bot, side=side, seed=seed)
    seconds = seconds or (inf if rollouts else reviews.SECONDS)
    left = max(seconds / 2, seconds - _TO_START_AND_FINISH - (time.monotonic() - began))
    with suppress(KeyboardInterrupt):  # What was found so far is worth having.
        for _ in reviewer.refine(
            seconds=left, rollouts=rollouts or inf, jobs=jobs or all_cores(), scheduler=scheduler
        ):
            watcher(reviewer)
    watcher.clear()
    show_review(reviewer.review(), html, out, as_json)
