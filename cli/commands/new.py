"""`new`."""

from pathlib import Path

import click
from msgspec.structs import replace

from deadreckon.cli.arguments.box import open_box, tell_of
from deadreckon.cli.arguments.options import (
    box_option,
    json_option,
    open_ruleset,
    player_option,
    speaking,
)
from deadreckon.cli.arguments.setup import read_players, setup_options
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import recorded, say, say_json
from deadreckon.cli.terminal.story import tell, waiting
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.setup import SetUp
from deadreckon.events.message import Msg
from deadreckon.replays.game import Game
from deadreckon.replays.points import is_link


@click.command(cls=Command)
@click.argument("ruleset")
@click.argument("file")
@setup_options
@click.option("--dice", default="", metavar="SOURCE", help="seeded, sealed, or table (real).")
@click.option("--as-played", is_flag=True, help="Take a move that breaks a rule, and flag it.")
@player_option
@box_option
@json_option
def new(
    ruleset: str,
    file: str,
    setup: SetUp,
    dice: str,
    as_played: bool,
    players: tuple[str, ...],
    box: str,
    as_json: bool,
) -> None:
    """Open a game in a new log, or on the service that the operator's link names.

    Dice are seeded by default, and on a service sealed. It takes your box: see `packs box`.

    \b
    Example:
      deadreckon new RULESET friday.jsonl --dice table
    """
    named, ours, rules = read_players(players), open_box(box), open_ruleset(ruleset)
    setup = ours.under(rules, replace(setup, as_played=as_played))
    if is_link(file):
        from deadreckon.cli.terminal.links import show_links
        from deadreckon.service.client import Service

        show_links(
            Service(file, voice().language).create(
                ruleset,
                replace(setup, dice=dice, players=named),
                box=not (box or ours.packs(rules)),
            ),
            as_json,
        )
        return
    game = Game.new(ruleset, Path(file), replace(setup, dice=dice or "seeded", players=named))
    recorded(Msg("{file} was made", file=file))
    game = speaking(game)
    if as_json:
        say_json({"id": game.id, "path": file, "receipt": game.receipt})
        return
    tell_of(ours, rules)
    tell(game.story()[0])
    say(waiting(game.moves()))
