"""`play`."""

import sys

import click

from deadreckon.cli.arguments.options import open_game
from deadreckon.cli.terminal.help import placeholders
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import say
from deadreckon.cli.terminal.sitting import Sitting
from deadreckon.cli.terminal.usage import Command, misused
from deadreckon.core.engine.autoplay import EVERY_SEAT
from deadreckon.core.engine.setup import read_pairs
from deadreckon.core.files.text import typed_lines
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays.any_game import AnyGame


@click.command(cls=Command)
@click.argument("game", default="", metavar="GAME")
@click.option("--as", "--seat", "seat", metavar="SEAT", help="Play one seat, and see what it may.")
@click.option("--bot", "bots", multiple=True, metavar="SEAT=B", help="Give a seat to a bot.")
@click.option("--json", "as_json", is_flag=True, help="Read a request a line, and answer each.")
@click.pass_context
def play(
    ctx: click.Context, game: str, seat: str | None, bots: tuple[str, ...], as_json: bool
) -> None:
    """Play at a prompt, with numbered choices, completion and history. /help lists the rest.

    With --json it serves a program, which needs no GAME if it opens its own positions.

    \b
    Example:
      deadreckon play friday.jsonl
    """
    if not (game or (as_json and not seat)):
        misused(ctx, Msg("{name} is missing.", name=placeholders("GAME")))
    seated = read_pairs(bots, Msg("--bot SEAT=BOT"))
    opened, seated = _seated(game, seat, seated) if game else (None, seated)
    if opened and not as_json:
        _at_a_prompt(opened, seated)
        return
    from deadreckon.cli.terminal.json_lines import converse
    from deadreckon.replays.bugs.oracle import Oracle

    if opened and seated:
        opened.autoplay(seated)
    converse(Oracle(opened, voice().language, seated), sys.stdin.buffer)


def _seated(game: str, seat: str | None, bots: dict[str, str]) -> tuple[AnyGame, dict[str, str]]:
    opened = open_game(game, seat)
    if opened.step != opened.at(None).step:
        raise BadInput(
            Msg("Play goes on from a game's end. To play from a point, `branch` it first.")
        )
    opened = opened.at(None)
    if bots:
        seats = opened.state()["seats"]
        bots = {find(name, [*seats, EVERY_SEAT], "seat"): bot for name, bot in bots.items()}
        humans = [each for each in seats if each not in bots]
        if seat is None and len(humans) == 1 and opened.ruleset.has_secrets:
            opened = opened.as_seat(humans[0])
    return opened, bots


def _at_a_prompt(opened: AnyGame, seated: dict[str, str]) -> None:
    sitting = Sitting(opened, seated)
    sitting.catch_up()
    if is_terminal := sys.stdin.isatty() and sys.stdout.isatty():
        from deadreckon.cli.terminal.play_prompt import lines_typed

        lines = lines_typed(sitting)
    else:
        lines = typed_lines(sys.stdin.buffer)
    while not (sitting.left or sitting.moves.outcome) and (line := next(lines, None)) is not None:
        sitting.hear(line)
        if sitting.prompt and not is_terminal:
            say(sitting.prompt)
