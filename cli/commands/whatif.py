"""`whatif`."""

from pathlib import Path
from typing import Any

import click

from deadreckon.cli.arguments.options import (
    bot_option,
    form_options,
    jobs_option,
    open_game,
    scheduler_option,
    seed_option,
)
from deadreckon.cli.terminal.output import progress
from deadreckon.cli.terminal.report import show_report
from deadreckon.cli.terminal.usage import Command
from deadreckon.replays.whatif import what_if
from deadreckon.replays.workers import all_cores


@click.command(cls=Command)
@click.argument("game")
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option("--games", default=100, type=click.IntRange(1), metavar="N", show_default=True)
@bot_option
@seed_option
@jobs_option
@scheduler_option
@form_options
def whatif(
    game: str,
    moves: tuple[str, ...],
    jobs: int | None,
    html: bool,
    out: Path | None,
    as_json: bool,
    **playing: Any,
) -> None:
    """Let bots play on after each move, with the same dice, and compare their win rates.

    With fewer than two moves, it adds the one that was played, the bot's, and others.

    \b
    Example:
      deadreckon whatif friday.jsonl@41
      deadreckon whatif friday.jsonl@41 "move b2" "search" --games 200
    """
    made = what_if(open_game(game), moves, jobs=jobs or all_cores(), progress=progress, **playing)
    show_report(made, html, out, as_json)
