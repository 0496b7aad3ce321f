"""`audit`."""

from collections.abc import Iterator

import click

from deadreckon.cli.arguments.options import (
    jobs_option,
    json_option,
    open_game,
    open_ruleset,
    option_option,
    scheduler_option,
)
from deadreckon.cli.arguments.setup import read_options
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import progress, say, say_json, warn
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.message import Joined, Msg
from deadreckon.replays import audit_prose
from deadreckon.replays.audit import Audit, audit_files, by_rule
from deadreckon.replays.paths import find_games
from deadreckon.replays.points import split_address
from deadreckon.replays.workers import all_cores

_LOGS_WORTH_A_PROCESS = 8


@click.command(cls=Command)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@option_option
@jobs_option
@scheduler_option
@json_option
@click.pass_context
def audit(
    ctx: click.Context,
    paths: tuple[str, ...],
    options: tuple[str, ...],
    jobs: int | None,
    scheduler: str,
    as_json: bool,
) -> None:
    """Check recorded games against today's rules, and list where the referee stepped in.

    With --option, it shows which games and steps another reading would change.

    \b
    Example:
      deadreckon audit friday.jsonl
      deadreckon audit games/ --option NAME=READING
    """
    readings = read_options(options)
    kept: list[Audit] = []
    count = clean = status = 0
    for found in _audits(paths, readings, jobs, scheduler):
        count, clean, status = count + 1, clean + found.ok, max(status, found.status)
        is_news = bool(found.interventions) or not found.ok
        if as_json or is_news or count == 1:
            kept.append(found)
    if as_json:
        say_json({"games": kept, "by_rule": by_rule(kept)})
    for found in () if as_json else kept:
        if found.status > 1:
            warn(Joined(found.problems, "\n"))
        elif count == 1 or found.interventions or not found.ok:
            if found.ruleset:
                open_ruleset(found.ruleset)
            print_lines(audit_prose.of_audit(found, alone=count == 1))
    if count > 1 and not as_json:
        print_lines(audit_prose.of_changes(by_rule(kept)))
        say(
            Msg("{clean} of {n:# game|# games} agree with the rules.", clean=clean, n=count),
            bold=True,
        )
    ctx.exit(status)


def _audits(
    paths: tuple[str, ...], options: dict[str, str], jobs: int | None, scheduler: str
) -> Iterator[Audit]:
    files = [path for path in paths if "://" not in path and split_address(path)[1] is None]
    yield from (open_game(path).audit(options) for path in paths if path not in files)
    logs = find_games(files)
    jobs = jobs or min(all_cores(), len(logs) // _LOGS_WORTH_A_PROCESS)
    used: dict[str, dict[str, str]] = {}
    audits = audit_files(logs, options, jobs, scheduler, voice().language)
    for found in progress(audits, len(logs), Msg("Auditing")):
        used |= {found.ruleset: found.options} if found.ruleset else {}
        yield found
    if used and len({name for each in used.values() for name in each}) < len(options):
        # Some option is that of no game here: reading them all names it.
        open_ruleset(max(used, key=lambda each: len(used[each]))).catalogue.readings(options)
