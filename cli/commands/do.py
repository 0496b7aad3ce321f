"""`do`."""

import click

from deadreckon.cli.arguments.options import (
    json_option,
    open_game,
)
from deadreckon.cli.terminal.story import acknowledge
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.step import REFEREE, Waiver


@click.command(cls=Command, context_settings={"ignore_unknown_options": True})
@click.argument("game")
@click.argument("move", nargs=-1, required=True)
@click.option("--as", "seat", metavar="SEAT", help="Who says it. [default: whoever it is for]")
@click.option("--waive", metavar="REASON", help="Let it stand against rules that can be waived.")
@click.option("--author", default=REFEREE, metavar="NAME", help="Who waives.")
@json_option
def do(
    game: str,
    move: tuple[str, ...],
    seat: str | None,
    waive: str | None,
    author: str,
    as_json: bool,
) -> None:
    """Make one move, give one answer, or type in one roll.

    \b
    Example:
      deadreckon do friday.jsonl "roll 4 1"
    """
    opened = open_game(game, seat)
    done = opened.do(" ".join(move), waiver=None if waive is None else Waiver(author, waive))
    acknowledge(opened, done, as_json)
