"""`demo`."""

import tempfile
from contextlib import chdir
from pathlib import Path

import click

from deadreckon.cli.terminal.language import speak_of
from deadreckon.cli.terminal.output import plain, say
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.files.shell import command_line
from deadreckon.events.message import Msg


@click.command(cls=Command)
@click.argument("ruleset", required=False)
@click.option("--out", type=file_or_folder, metavar="DIR", help="Keep the two logs in this folder.")
@click.option("--seed", default="1", metavar="N", show_default=True)
@click.pass_context
def demo(ctx: click.Context, ruleset: str | None, out: Path | None, seed: str) -> None:
    """Let bots play a game, then show a step, a ruling, a branch, a diff and a query on it.

    \b
    Example:
      deadreckon demo --out tour
    """
    from deadreckon.replays.tour import GAME, showcase, tour

    rules = get_ruleset(ruleset) if ruleset else showcase()
    speak_of(rules)
    folder = out or Path(ctx.with_resource(tempfile.TemporaryDirectory(prefix="deadreckon-")))
    folder.mkdir(parents=True, exist_ok=True)
    stages = tour(rules, folder, seed)
    with chdir(folder):
        for number, stage in enumerate(stages, 1):
            say(f"{number}. {plain(stage.caption)}\n", bold=True, fg="cyan")
            for arguments in stage.commands:
                say(f"$ deadreckon {command_line(*map(plain, arguments))}", bold=True)
                _run(ctx.find_root(), *map(str, arguments))
                say()
    if out:
        say(
            Msg(
                "To see it in a browser: deadreckon view {file}", file=command_line(str(out / GAME))
            )
        )
    else:
        say(
            Msg(
                "To keep this game and see it: deadreckon demo --out tour; "
                "deadreckon view tour/{file}",
                file=GAME,
            )
        )


def _run(root: click.Context, name: str, *arguments: str) -> None:
    """Run a command as it is shown. One that fails ends the tour with its status."""
    assert isinstance(root.command, click.Group)
    command = root.command.get_command(root, name)
    assert command is not None
    try:
        with command.make_context(name, list(arguments), parent=root) as context:
            command.invoke(context)
    except click.exceptions.Exit as ended:
        if ended.exit_code:
            raise
