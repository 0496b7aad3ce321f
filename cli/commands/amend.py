"""`amend`."""

import sys

import click

from deadreckon.cli.arguments.options import (
    answer_option,
    author_option,
    json_option,
    open_game,
    reason_option,
)
from deadreckon.cli.terminal.amending import QUESTION, carry_out, is_yes, preview
from deadreckon.cli.terminal.output import plain, say, say_json
from deadreckon.cli.terminal.story import waiting
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.rebase import Fix
from deadreckon.core.files.text import typed_lines
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.events.step import REFEREE


@click.command(cls=Command)
@click.argument("game")
@click.option("--instead", multiple=True, metavar="MOVE", help="Put this in the step's place.")
@click.option("--skip", is_flag=True, help="Leave the step out.")
@click.option("--insert", multiple=True, metavar="MOVE", help="Add this move after the step.")
@click.option("--correct", "placements", multiple=True, metavar="LINE", help="Add this placement.")
@answer_option
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@author_option
@reason_option
@json_option
def amend(
    game: str,
    instead: tuple[str, ...],
    skip: bool,
    insert: tuple[str, ...],
    placements: tuple[str, ...],
    answers: tuple[str, ...],
    dry_run: bool,
    yes: bool,
    author: str,
    reason: str,
    as_json: bool,
) -> None:
    """Mend a slip that was noticed later, in a game with real dice. The later moves are kept.

    GAME@STEP names the step, by the number that `log` gives it. It first shows what would change,
    and afterwards what to move on the real board.

    \b
    Example:
      deadreckon amend friday.jsonl@22 --instead "roll 5"
    """
    opened = open_game(game)
    if opened.point is None:
        raise BadInput(Msg("Name the step to amend, as in GAME@22. `log` gives the numbers."))
    fix = Fix(
        skip=skip or bool(instead),
        placements=placements,
        moves=(*instead, *insert),
        answers=answers,
        reason=reason,
        author=author or REFEREE,
    )
    if as_json:
        if not (yes or dry_run):
            raise BadInput(Msg("With --json, add --dry-run or --yes."))
        say_json(opened.amend(fix, dry_run=dry_run))
    elif dry_run:
        preview(opened, fix)
    else:
        if not yes:
            preview(opened, fix)
            _confirm()
        carry_out(opened, fix, is_previewed=not yes)
        say(waiting(opened.moves()))


def _confirm() -> None:
    if not sys.stdin.isatty():
        raise BadInput(Msg("Nothing was written. To amend the game, add --yes."))
    click.echo(f"{plain(QUESTION)} ", nl=False)
    if not is_yes(next(typed_lines(sys.stdin.buffer), "").strip()):
        say(Msg("Nothing was written."))
        click.get_current_context().exit(1)
