"""The `deadreckon` command: finds a subcommand, and turns any error into a message and status."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from itertools import pairwise, takewhile
from typing import Any, NoReturn

import click

from deadreckon.cli.terminal.language import choose_language
from deadreckon.cli.terminal.output import OWES_JSON, RECORDED, complaint, our_bug, say_json, warn
from deadreckon.cli.terminal.usage import COMPLETING, Group, answering
from deadreckon.events.errors import DeadreckonError, cause_of
from deadreckon.events.message import Joined, Msg

JOBS = (
    (Msg("Start here:"), ("demo", "serve", "ask", "judge", "new", "play")),
    (Msg("Settle a dispute:"), ("why", "odds", "rules", "verify", "audit")),
    (
        Msg("Play and record:"),
        ("moves", "do", "undo", "amend", "correct", "catch-up", "resume", "mark", "abandon"),
    ),
    (Msg("Set up:"), ("scenarios", "packs", "campaign", "completion")),
    (Msg("Replay:"), ("log", "show", "step", "view", "diff", "branch", "tree", "export")),
    (Msg("Analyse:"), ("review", "whatif", "report", "query", "simulate", "sweep")),
    (Msg("Reproduce a bug:"), ("run", "bug", "bisect", "shrink", "fuzz", "compare")),
    (Msg("Run a service:"), ("games", "upload", "links", "migrate")),
)
"""The commands as `--help` lists them. Each is in `commands/`, and is imported only when run."""
COMMANDS = tuple(name for _, names in JOBS for name in names)

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(Group):
    jobs = JOBS

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return super().get_command(ctx, cmd_name)
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"deadreckon.cli.commands.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The language comes first, since help and wrong usage are told in it."""
        ctx.meta[OWES_JSON] = "--json" in takewhile(lambda word: word != "--", args)
        try:
            choose_language(_language_in(args))
            return super().parse_args(ctx, args)
        except DeadreckonError as error:
            if ctx.resilient_parsing:  # A line that is still being typed gets no complaint.
                return []
            _fail(ctx, error)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(_PIPE_CLOSED)
        except Exception as error:
            _fail(ctx, error)
        return result


def _language_in(args: list[str]) -> str:
    own = takewhile(lambda word: word not in COMMANDS, args)
    words = [part for word in own for part in word.split("=", 1)]
    return next((b for a, b in pairwise(words) if a == "--lang"), "")


def _fail(ctx: click.Context, error: Exception) -> NoReturn:
    status = error.exit_status if isinstance(error, DeadreckonError) else 3
    if status == 3 and ctx.params.get("verbose"):
        import traceback

        warn("".join(traceback.format_exception(error)))
    if isinstance(error, DeadreckonError):
        said = complaint(error)
    elif isinstance(error, OSError):
        cause, status = cause_of(error), 2
        said = Msg("{name} cannot be used: {cause}.", name=error.filename, cause=cause)
        if not error.filename:
            said = Msg("The output cannot be used: {cause}.", cause=cause)
            ctx.meta[OWES_JSON] = False
            _drop_output()
    else:
        said = our_bug(error)
    if stored := ctx.meta.get(RECORDED):
        said = Joined([said, Msg("{stored} all the same: do not repeat it.", stored=stored)], "\n")
    if as_json := ctx.meta.get(OWES_JSON):
        from deadreckon.cli.terminal import failure

        say_json(failure.as_json(error, said, status), indent=0)
    # Someone who pipes JSON into another program is still to see what went wrong.
    if not as_json or (sys.stderr.isatty() and not sys.stdout.isatty()):
        warn(said)
    ctx.exit(status)


def _drop_output() -> None:
    """Or Python would try to write it again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _version(ctx: click.Context) -> str:
    from importlib.metadata import version

    return f"{ctx.info_name}, version {version('deadreckon')}"


@click.group(cls=_Commands)
@click.option("--version", help="Show the version and exit.", **answering(_version))
@click.option(
    "--lang",
    metavar="LANGUAGE",
    expose_value=False,
    help="Such as fr. [default: DEADRECKON_LANG, or the locale]",
)
@click.option("-v", "--verbose", is_flag=True, help="Trace the rules on standard error.")
@click.option("--log-json", is_flag=True, help="Log on standard error, as JSON Lines.")
@click.pass_context
def deadreckon(ctx: click.Context, verbose: bool, log_json: bool) -> None:
    """A referee and flight recorder for tabletop games.

    GAME is a log's path or a link to a service, with an optional point: game.jsonl@41, @-1,
    @round:3, @mark:NAME.

    Exit status: 0 done, or yes; 1 no; 2 wrong usage or unreadable input; 3 a bug of ours.

    \b
    Example:
      deadreckon demo
    """
    if verbose or log_json:
        from deadreckon.core.engine import trace

        trace.enable(verbose=verbose, as_json=log_json)
        ctx.call_on_close(trace.disable)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe or a C locale may lack arrows and accents; JSON is always UTF-8.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        from deadreckon.core.files.shell import with_home

        # Click would also expand `*`, `$name` and `%name%` there, even inside SQL or a move.
        arguments = with_home(arguments)
    if COMPLETING in os.environ:
        import_module("deadreckon.cli.terminal.shells")
    deadreckon(arguments, prog_name="deadreckon", complete_var=COMPLETING)
