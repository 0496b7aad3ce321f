"""`games`."""

import click

from deadreckon.cli.arguments.options import json_option
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import say, say_json, warn
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.message import Joined, Msg, Name
from deadreckon.service.client import Service


@click.command(cls=Command)
@click.argument("service", metavar="LINK")
@click.option("--offset", type=click.IntRange(0), default=0, metavar="N", help="Skip so many.")
@json_option
def games(service: str, offset: int, as_json: bool) -> None:
    """List a service's games, the last changed first. It takes the operator's link.

    \b
    Example:
      deadreckon games "http://127.0.0.1:8000/#TOKEN"
    """
    listing = Service(service, voice().language).games(offset)
    if as_json:
        say_json(listing)
        return
    for game in listing.games:
        outcome = game.outcome
        now = Name(outcome.result, "result") if outcome else Msg("round {n}", n=game.round)
        say(Joined([game.id, f"{game.ruleset} {game.scenario}", ", ".join(game.seats), now], "  "))
    for campaign in listing.campaigns:
        say(Joined([campaign.id, campaign.ruleset, campaign.title, campaign.state], "  "))
    for each in listing.unreadable:
        warn(Joined([each.name, each.problem], ": "))
    count = len(listing.games) + len(listing.campaigns)
    shown = Msg("{shown} of {n:# game|# games}.", shown=count, n=listing.total)
    say(shown, dim=True)
