"""`judge`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.disputes import FREE_TEXT, open_case, ruling_options
from deadreckon.cli.terminal.language import speak_with, voice
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.files.text import read_text
from deadreckon.core.scripts.read import parse_script
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.ruling import Ruling
from deadreckon.replays.points import is_script


@click.command(cls=Command, context_settings=FREE_TEXT)
@click.argument("game")
@click.argument("move", nargs=-1)
@ruling_options
def judge(game: str, move: tuple[str, ...], given: Given, seat: str | None) -> Ruling:
    """Rule on a move: is it legal, by which rules, and what follows? No game is changed.

    GAME is a point of a log, or a script that sets a position. With no MOVE, it rules on the move
    that was made at the point, or on every move and question in the script.

    \b
    Example:
      deadreckon judge friday.jsonl@41 "attack b2" --roll "2 5"
      deadreckon judge dispute.script --out ruling.md
    """
    if not move and given != Given():
        raise BadInput(Msg("Name the MOVE that --roll, --draw and --answer are for."))
    if move or seat or not is_script(game):
        return open_case(game, seat).judge(" ".join(move), given)
    from deadreckon.replays.disputes.cases import judge_script

    text = read_text(game, limits.SCRIPT_BYTES)
    script = parse_script(text, game, Path(game).parent)
    ruling, spoken = judge_script(script, text, voice().language)
    speak_with(spoken)
    return ruling
