"""`view`."""

import click

from deadreckon.cli.terminal.output import say
from deadreckon.cli.terminal.usage import Command


@click.command(cls=Command)
@click.argument("game")
@click.option(
    "--port", default=0, type=click.IntRange(0, 65535), metavar="N", help="[default: any free one]"
)
@click.option("--open/--no-open", "opening", default=True, help="Open the link in a browser.")
def view(game: str, port: int, opening: bool) -> None:
    """Open a log in the web page, on this machine alone, until Ctrl-C.

    Moves made there are added to the log, and branches are saved beside it.

    \b
    Example:
      deadreckon view friday.jsonl@round:3
    """
    import threading
    import webbrowser

    from deadreckon.replays.points import is_link
    from deadreckon.service.links import read_link
    from deadreckon.service.page.local import view_game

    def ready(link: str) -> None:
        say(link)
        if opening:
            threading.Thread(target=webbrowser.open, args=(link,)).start()

    if is_link(game):
        link = read_link(game)
        ready(f"{link}@{link.point}" if link.point else str(link))
    else:
        view_game(game, port, ready)
