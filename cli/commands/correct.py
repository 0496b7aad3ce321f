"""`correct`."""

import click

from deadreckon.cli.arguments.options import author_option, json_option, open_game, reason_option
from deadreckon.cli.terminal.story import acknowledge, list_verbs
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.step import REFEREE


@click.command(cls=Command)
@click.argument("game")
@click.argument("placements", nargs=-1)
@click.option("--abandon", is_flag=True, help="Drop the procedure that is under way.")
@author_option
@reason_option
@json_option
def correct(
    game: str, placements: tuple[str, ...], abandon: bool, author: str, reason: str, as_json: bool
) -> None:
    """State how things really stand, in a script's placement lines. With none, list them.

    \b
    Example:
      deadreckon correct friday.jsonl "round 4" --reason "we forgot to write round 3"
    """
    opened = open_game(game)
    if not (placements or abandon):
        list_verbs(opened, opened.ruleset.all_placements, as_json=as_json)
        return
    lines = [line for each in placements for line in each.splitlines() if line.strip()]
    done = opened.correct(lines, reason, author=author or REFEREE, abandon=abandon)
    acknowledge(opened, done, as_json)
