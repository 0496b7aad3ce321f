"""`odds`."""

from typing import Any

import click

from deadreckon.cli.arguments.disputes import FREE_TEXT, given_options, open_case
from deadreckon.cli.arguments.options import json_option, seat_option
from deadreckon.cli.terminal.language import named_language, voice
from deadreckon.cli.terminal.output import say_json
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.cli.terminal.usage import Command
from deadreckon.replays.disputes import prose
from deadreckon.replays.disputes.odds import EXACT_RUNS, SAMPLES, Query


@click.command(cls=Command, context_settings=FREE_TEXT)
@click.argument("game")
@click.argument("move", nargs=-1)
@given_options
@click.option("--bot", default="", metavar="B", help="Let this bot make the other choices.")
@click.option("--of", multiple=True, metavar="VALUE", help='Measure this too: "Rolf wounds".')
@click.option("--through", is_flag=True, help="Follow the game on to the next turn.")
@click.option(
    "--exact-runs",
    type=click.IntRange(1, 1_000_000),
    default=EXACT_RUNS,
    show_default=True,
    metavar="N",
    help="Sample past so many distinct ways.",
)
@click.option(
    "--samples", type=click.IntRange(1, 1_000_000), default=SAMPLES, show_default=True, metavar="N"
)
@seat_option
@json_option
def odds(game: str, move: tuple[str, ...], seat: str | None, as_json: bool, **query: Any) -> None:
    """Give the exact chances of a move's outcomes, from the rules themselves.

    MOVE may be a question of `ask` that plays something out. While real dice are awaited, it may
    be left out. An --answer is given wherever it is legal; one written "ANSWER if WORDS", only
    to a question that has those words.

    \b
    Example:
      deadreckon odds friday.jsonl@41 "attack b2" --of "Rolf wounds"
    """
    found = open_case(game, seat).odds(" ".join(move), Query(**query, language=named_language()))
    if as_json:
        say_json(found)
    else:
        print_lines(prose.of_odds(found, voice()))
