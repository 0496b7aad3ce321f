"""`shrink`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.options import (
    SECONDS,
    json_option,
    open_game,
    out_option,
)
from deadreckon.cli.terminal.language import named_language, speak_of
from deadreckon.cli.terminal.output import deliver, say_json, warn
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.scripts.read import read_script
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg
from deadreckon.replays.bugs import shrink as shrinking
from deadreckon.replays.points import is_script


@click.command(cls=Command)
@click.argument("game")
@click.option("--expect", default="", metavar="CONDITION", help="What should hold at the point.")
@click.option(
    "--command", default="", metavar="CMD", help="Keep its exit status on {script} or {log}."
)
@click.option(
    "--seconds", type=SECONDS, default=shrinking.SECONDS, metavar="S", help="When to give up."
)
@out_option
@json_option
def shrink(
    game: str,
    expect: str,
    command: str,
    seconds: float,
    out: Path | None,
    as_json: bool,
) -> None:
    """Cut a failing script or log to a small script that fails in the same way.

    The failure is a crash, a broken invariant or property, an unmet expectation, a difference in
    the audit, or the exit status of your own command.

    \b
    Example:
      deadreckon shrink bug-1f3a9c02.script --out small.script
    """
    if expect and command:
        raise BadInput(Msg("Give --expect or --command, not both."))
    if is_script(game):
        script = read_script(game)
        speak_of(script.ruleset)
        shrunk = shrinking.shrink(script, expect=expect, command=command, seconds=seconds)
    else:
        opened = open_game(game)
        shrunk = shrinking.shrink_game(
            opened.history,
            opened.step,
            expect=expect,
            command=command,
            seconds=seconds,
            language=named_language(),
        )
    if out or not as_json:
        deliver(shrunk.script, out)
    if as_json:
        say_json(shrunk)
        return
    unfinished = "" if shrunk.finished else Msg("Time ran out: shrink the result to go on.")
    warn(shrunk.fault.message)
    cut = Msg("From {was:# line|# lines} to {lines}.", was=shrunk.was, lines=shrunk.lines)
    warn(Joined([cut, unfinished]))
