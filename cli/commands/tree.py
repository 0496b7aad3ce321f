"""`tree`."""

import click

from deadreckon.cli.arguments.options import downloaded, json_option
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import say, say_json, warn
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.message import Text
from deadreckon.replays.points import is_link
from deadreckon.replays.tree import drawn, family


@click.command(cls=Command)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@json_option
@click.pass_context
def tree(ctx: click.Context, paths: tuple[str, ...], as_json: bool) -> None:
    """List games and their branches as a tree. One log stands for all its kin in its folder,
    and one link for all its kin on its service.

    \b
    Example:
      deadreckon tree friday.jsonl
    """
    problems: list[Text] = []
    if len(paths) == 1 and is_link(paths[0]):
        from deadreckon.service.client import RemoteGame

        roots = RemoteGame.connect(paths[0], voice().language).family()
    else:
        roots, problems = family(downloaded(paths), voice().language)
    for problem in problems:
        warn(problem)
    if as_json:
        say_json(roots)
    for line in () if as_json else drawn(roots):
        say(line)
    ctx.exit(int(bool(problems)))
