"""`report`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.options import (
    downloaded,
    form_options,
)
from deadreckon.cli.arguments.tables import open_tables, strict_option
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import deliver, progress
from deadreckon.cli.terminal.report import show_report
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Name
from deadreckon.replays import reports
from deadreckon.replays.points import is_link
from deadreckon.replays.reports.balance import BESIDE, shipped_games
from deadreckon.replays.reports.dice_list import report_dice
from deadreckon.replays.workers import all_cores
from deadreckon.service.links import read_link

_LISTS = (".txt", ".csv", ".tsv")
_REPORTS = [(Name(name, "report"), title) for name, title in reports.REPORTS.items()]


@click.command(cls=Command, lists=[(Msg("Reports:"), _REPORTS)])
@click.argument("name")
@click.argument("paths", nargs=-1, metavar="PATH...")
@form_options
@click.option("--sql", is_flag=True, help="Print the report's SQL instead.")
@click.option(
    "--beside",
    type=click.IntRange(0),
    metavar="N",
    help="balance: play N games of each shipped scenario to compare with. "
    f"[default: {BESIDE} beside content of your own]",
)
@click.option("--die", default="", metavar="d6", help="dice: the files list this real die's rolls.")
@click.option(
    "--column", "columns", multiple=True, metavar="NAME", help="With --die: where to look."
)
@strict_option
def report(
    name: str,
    paths: tuple[str, ...],
    html: bool,
    out: Path | None,
    as_json: bool,
    sql: bool,
    beside: int | None,
    die: str,
    columns: tuple[str, ...],
    strict: bool,
) -> None:
    """Tell something about logs, in tables and charts.

    \b
    Example:
      deadreckon report luck friday.jsonl
      deadreckon report balance games --html --out balance.html
      deadreckon report dice rolls.txt --die d6
    """
    name = find(name, reports.REPORTS, "report")
    if sql:
        deliver(reports.report_sql(name), out)
        return
    if not paths:
        raise BadInput(Msg("Name the logs after the report: a file, a folder or a glob."))
    if beside is not None and name != "balance":
        raise BadInput(Msg("--beside is for the report balance."))
    if (die or columns) and name != "dice":
        raise BadInput(Msg("--die and --column are for the report dice."))
    if die:
        fair = report_dice(paths, die, columns=columns, language=voice().language)
        show_report(fair, html, out, as_json)
        return
    if name == "dice" and (columns or any(Path(each).suffix.lower() in _LISTS for each in paths)):
        raise BadInput(Msg("For a list of rolls, say which die it is: --die d6."))
    link = read_link(paths[0]) if len(paths) == 1 and is_link(paths[0]) else None
    if link and not (link.game and name == "balance"):
        from deadreckon.service.client import RemoteGame, Service

        hosted = (
            RemoteGame.connect(paths[0], voice().language)
            if link.game
            else Service(paths[0], voice().language)
        )
        show_report(hosted.report(name), html, out, as_json)
        return
    logs = downloaded(paths)
    with open_tables(logs, strict) as tables:
        more = shipped_games(tables, beside, all_cores(), progress) if name == "balance" else []
        made = None if more else reports.report_on(name, tables, voice().language)
    made = made or reports.report(name, [*logs, *more], strict=strict, language=voice().language)
    show_report(made, html, out, as_json)
