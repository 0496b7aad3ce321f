"""`verify`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.options import downloaded, json_option, receipt_option
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import indented, progress, say, say_json, warn
from deadreckon.cli.terminal.usage import Command
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.files import FileStore
from deadreckon.events.message import Msg
from deadreckon.replays import verify as verifying
from deadreckon.replays.paths import find_files
from deadreckon.replays.points import is_link
from deadreckon.replays.verdicts import MEANING, account_of
from deadreckon.service.links import read_link


@click.command(cls=Command)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@receipt_option
@json_option
@click.pass_context
def verify(
    ctx: click.Context, paths: tuple[str, ...], receipts: tuple[str, ...], as_json: bool
) -> None:
    """Check logs' hash chains and receipts, and that seeded or sealed dice are the seed's.

    \b
    Example:
      deadreckon verify friday.jsonl games/
    """
    for receipt in receipts:
        verifying.read_receipt(receipt)
    local = downloaded(paths)
    links = {Path(b): read_link(a).name for a, b in zip(paths, local, strict=True) if is_link(a)}
    files = find_files(local)
    verdicts, status, sound = [], 0, 0
    for file in progress(files, len(files), Msg("Verifying")):
        verdict, own_status = _verdict(file, links.get(file, str(file)), receipts)
        status, sound = max(status, own_status), sound + verdict.ok
        if as_json:
            verdicts.append(verdict)
        else:
            _print(verdict, unreadable=own_status > 1, alone=len(files) == 1)
    if as_json:
        say_json(verdicts)
    elif len(files) > 1:
        say(Msg("{sound} of {n} logs are sound.", sound=sound, n=len(files)))
    if not (as_json or status):
        say(MEANING, dim=True)
    ctx.exit(status)


def _verdict(file: Path, name: str, receipts: tuple[str, ...]) -> tuple[verifying.Verdict, int]:
    try:
        verdict = verifying.verify(FileStore(file).read(), name, receipts, voice().language)
    except DeadreckonError as error:
        return verifying.Verdict(name, False, 0, "", (), (error.message,)), error.exit_status
    return verdict, int(not verdict.ok)


def _print(verdict: verifying.Verdict, *, unreadable: bool, alone: bool) -> None:
    for problem in verdict.problems:
        (warn if unreadable else say)(problem)
    if verdict.ok and alone:
        for depth, text in account_of(verdict):
            say(indented(text, depth))
