"""`export`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.options import for_others, open_game, seat_option
from deadreckon.cli.arguments.tables import export_tables, strict_option
from deadreckon.cli.terminal.output import deliver, progress, warn
from deadreckon.cli.terminal.paths import file_or_output
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.views import holds_secrets
from deadreckon.events.message import Msg

_FORMS = ("script", "html", "svg", "parquet")


@click.command(cls=Command)
@click.argument("game")
@click.option("--as", "form", required=True, type=click.Choice(_FORMS, case_sensitive=False))
@click.option("--out", type=file_or_output, metavar="PATH", help="[default: standard output]")
@seat_option
@strict_option
def export(game: str, form: str, out: Path | None, seat: str | None, strict: bool) -> None:
    """Write a game, up to its point, in another form. For parquet, GAME may be a folder.

    Of a running game, html and svg show what a spectator sees, unless --seat says otherwise.
    A script and the tables hold every secret, as the log does.

    \b
    Example:
      deadreckon export friday.jsonl@41 --as script --out friday.script
      deadreckon export friday.jsonl --as html --out friday.html
      deadreckon export games --as parquet --out tables
    """
    if form == "parquet":
        export_tables(game, out, seat, strict)
        return
    opened = open_game(game, seat)
    if form == "svg":
        from deadreckon.replays.drawing.svg import svg_of

        deliver(svg_of(for_others(opened, seat).scene(), opened.voice), out)
    elif form == "html":
        from deadreckon.service.page.offline import html_of

        shown = for_others(opened, seat)
        deliver(html_of(shown, lambda steps: progress(steps, len(steps), Msg("Drawing"))), out)
    else:
        deliver(opened.script(), out)
        if holds_secrets(opened.ruleset, opened.steps()):
            warn(Msg("A script is the log in another form: it shows every hidden card."))
