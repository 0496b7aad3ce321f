"""`fuzz`."""

import textwrap
from contextlib import suppress
from pathlib import Path

import click

from deadreckon.cli.arguments.options import (
    SECONDS,
    jobs_option,
    json_option,
    scheduler_option,
)
from deadreckon.cli.arguments.setup import setup_options
from deadreckon.cli.terminal.output import indented, plain, progress, say, say_json, warn
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.shell import command_line
from deadreckon.events.message import Listed, Msg, Name
from deadreckon.replays.bugs.fuzz import SHRINK_SECONDS, Fuzzed, Fuzzer
from deadreckon.replays.workers import all_cores

_DEFAULT_GAMES = 100


@click.command(cls=Command)
@click.argument("ruleset")
@click.option("--games", type=click.IntRange(1), metavar="N", help=f"[default: {_DEFAULT_GAMES}]")
@click.option("--seconds", type=SECONDS, metavar="S", help="Play for this long.")
@click.option(
    "--shrink-seconds",
    type=click.FloatRange(0, 10**6),
    default=SHRINK_SECONDS,
    metavar="S",
    show_default=True,
    help="The most to spend on each bug.",
)
@click.option(
    "--out", type=file_or_folder, metavar="DIR", help="Save the scripts here, not print them."
)
@setup_options
@jobs_option
@scheduler_option
@json_option
@click.pass_context
def fuzz(
    ctx: click.Context,
    ruleset: str,
    games: int | None,
    seconds: float | None,
    shrink_seconds: float,
    out: Path | None,
    setup: SetUp,
    jobs: int | None,
    scheduler: str,
    as_json: bool,
) -> None:
    """Hunt for bugs in a ruleset, and shrink each. Ctrl-C ends the play early.

    Exit status: 0 if no bug was found, else 1.

    \b
    Example:
      deadreckon fuzz RULESET --seconds 600 --out bugs
    """
    games = games if games or seconds else _DEFAULT_GAMES
    fuzzer = Fuzzer(ruleset, setup, jobs or all_cores(), scheduler)
    if out:
        out.mkdir(parents=True, exist_ok=True)
    with suppress(KeyboardInterrupt):
        for fault in progress(
            fuzzer.play(games, seconds), games or 0, Msg("Seed {seed}", seed=fuzzer.seed)
        ):
            if fault:
                warn(Msg("Found {bug}", bug=fault.label))
    fuzzed = fuzzer.result(out, shrink_seconds)
    (say_json if as_json else _print)(fuzzed)
    ctx.exit(1 if fuzzed.bugs else 0)


def _print(fuzzed: Fuzzed) -> None:
    for found in fuzzed.bugs:
        say(Msg("{bug} ({n:# game|# games})", bug=found.fault.label, n=found.games), bold=True)
        say(indented(plain(found.fault.message).strip().partition("\n")[0]))
        if not found.reproducible:
            lost = Msg("Its script does not show it. The same --seed plays the same games again.")
            say(indented(lost))
        if found.path:
            say(f"  {command_line('deadreckon', 'run', found.path)}")
        else:
            say("\n".join(f"    {line}" for line in found.script.splitlines()))
        say()
    say(
        Msg(
            "{games:# game|# games} of {ruleset}, {steps:# step|# steps}, from seed {seed}: "
            "{bugs:# bug|# bugs}.",
            games=fuzzed.games,
            ruleset=Name(fuzzed.ruleset, "ruleset"),
            steps=fuzzed.steps,
            seed=fuzzed.seed,
            bugs=len(fuzzed.bugs),
        )
    )
    never, rules = fuzzed.never_fired, fuzzed.rules
    say(Msg("{fired} of {n:# rule|# rules} fired.", fired=rules - len(never), n=rules))
    if never:
        text = plain(Msg("Never fired: {rules}.", rules=Listed(never, "")))
        say(textwrap.fill(text, 100, break_on_hyphens=False, subsequent_indent="  "))
