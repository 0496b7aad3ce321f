"""`compare`."""

from collections.abc import Callable
from pathlib import Path

import click
from msgspec.structs import replace

from deadreckon.cli.arguments.options import SECONDS, json_option, open_ruleset, out_option
from deadreckon.cli.arguments.setup import setup_options
from deadreckon.cli.terminal.output import deliver, progress, say, say_json, warn
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.setup import SetUp, new_seed, read_names
from deadreckon.core.scripts.read import read_script
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.bugs import compare as comparing
from deadreckon.replays.bugs.differential import Comparer
from deadreckon.replays.bugs.program import Program
from deadreckon.replays.paths import find_files


@click.command(cls=Command)
@click.argument("ruleset")
@click.argument("scripts", metavar="[SCRIPT]...", nargs=-1)
@click.option("--command", required=True, metavar="CMD", help="What starts your program.")
@click.option("--moves", default="", metavar="VERBS", help="Send only these, with commas between.")
@click.option("--games", type=click.IntRange(1), default=50, metavar="N", help="[default: 50]")
@click.option("--timeout", type=SECONDS, default=10, metavar="S", help="For a reply. [default: 10]")
@click.option(
    "--shrink-seconds",
    type=click.FloatRange(0, 10**6),
    default=60,
    metavar="S",
    help="The most to spend on a difference. [default: 60]",
)
@out_option
@setup_options
@json_option
@click.pass_context
def compare(
    ctx: click.Context,
    ruleset: str,
    scripts: tuple[str, ...],
    command: str,
    moves: str,
    games: int,
    timeout: float,
    shrink_seconds: float,
    out: Path | None,
    setup: SetUp,
    as_json: bool,
) -> None:
    """Test your own program against our rules, on games that we make up or on scripts.

    It is sent positions, moves and dice as lines of JSON, and answers with its values. The first
    difference comes back as a small script. Exit status: 0 if there is none, else 1.

    \b
    Example:
      deadreckon compare RULESET --command "node engine.js" --out difference.script
    """
    rules, seed = open_ruleset(ruleset), "" if scripts else setup.seed or new_seed()
    verbs = [find(each, [move.verb for move in rules.moves], "move") for each in read_names(moves)]
    given = [read_script(path) for path in find_files(scripts, ".script")] if scripts else []
    for script in given:
        if script.ruleset is not rules:
            text = Msg("{name} is no script of {ruleset}.", name=script.name, ruleset=rules.id)
            raise BadInput(text)
    with Program(command, timeout) as program:
        comparer, setup = Comparer(program, verbs), replace(setup, seed=seed)
        made = (comparing.generated(rules, setup, comparer, number) for number in range(games))
        cases = map(comparing.played, given) if given else made
        shown = progress(cases, len(given) or games, Msg("Comparing"))
        found = replace(comparing.compare(rules, shown, comparer, shrink_seconds), seed=seed)
    if not (found.difference or (found.moves and (found.values or comparer.counts["refusals"]))):
        raise BadInput(Msg("Nothing was compared: your program played no move, or gave no value."))
    if found.script and (out or not as_json):
        deliver(found.script, out)
    if as_json:
        say_json(found)
    else:
        _print(found, say if out or not found.script else warn)
    ctx.exit(1 if found.difference else 0)


def _print(found: comparing.Compared, tell: Callable[[Text], None]) -> None:
    if found.message:
        tell(found.message)
    total = Msg(
        "{moves:# move|# moves} compared and {skipped} skipped, in {games:# game|# games}.",
        moves=found.moves,
        skipped=found.skipped,
        games=found.games,
    )
    seed = Msg("The seed was {seed}.", seed=found.seed) if found.seed else ""
    tell(Joined([total, seed, "" if found.difference else Msg("Nothing differs.")]))
