"""`simulate`."""

from collections import Counter
from pathlib import Path

import click
from msgspec.structs import replace

from deadreckon.cli.arguments.options import jobs_option, json_option, scheduler_option
from deadreckon.cli.arguments.setup import setup_options
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import progress, say, say_json, seen_again, warn
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.autoplay import EVERY_SEAT
from deadreckon.core.engine.setup import SetUp, read_pairs
from deadreckon.core.sentences import result_in_words
from deadreckon.events.message import Joined, Listed, Msg, Text, names
from deadreckon.replays import simulate as simulating
from deadreckon.replays.workers import all_cores

_FAILED = ("failed", ())


@click.command(cls=Command)
@click.argument("ruleset")
@click.option("--out", required=True, type=file_or_folder, metavar="DIR", help="Where the logs go.")
@setup_options
@click.option("--games", default=1, type=click.IntRange(1), metavar="N", show_default=True)
@click.option(
    "--bot", "bots", multiple=True, metavar="[SEAT=]B", help="random (default), greedy, planner."
)
@jobs_option
@scheduler_option
@json_option
@click.pass_context
def simulate(
    ctx: click.Context,
    ruleset: str,
    out: Path,
    setup: SetUp,
    games: int,
    bots: tuple[str, ...],
    jobs: int | None,
    scheduler: str,
    as_json: bool,
) -> None:
    """Let bots play, one log a game. Run again after an interruption, it goes on.

    \b
    Example:
      deadreckon simulate RULESET --out games --games 200 --bot greedy --seed 1
    """
    typed = [bot if "=" in bot else f"{EVERY_SEAT}={bot}" for bot in bots]
    seated = read_pairs(typed, Msg("--bot SEAT=BOT"))
    setup = replace(setup, bots=seated)
    jobs = min(games, jobs or all_cores())
    with simulating.lasting_seed(ruleset, out, setup) as seed:
        played = simulating.simulate(
            ruleset, out, replace(setup, seed=seed), games, jobs, scheduler, voice().language
        )
        results = Counter(map(_result, progress(played, games, Msg("Seed {seed}", seed=seed))))
    if as_json:
        by_id = {str(result_in_words(*result)): count for result, count in results.items()}
        say_json({"games": games, "seed": seed, "out": str(out), "results": by_id})
    else:
        counts = Listed((_counted(*each, n) for each, n in results.most_common()), "")
        say(
            Msg(
                "{games:# game|# games} in {out}, from seed {seed}: {counts}.",
                games=games,
                out=out,
                seed=seed,
                counts=counts,
            )
        )
    ctx.exit(3 if results[_FAILED] else 0)


def _result(game: simulating.Simulated) -> tuple[str, tuple[str, ...]]:
    if game.failure:
        warn(Joined([game.failure, seen_again(game.path)], "\n"))
        return _FAILED
    return game.result, game.winners if game.result == "decided" else ()


def _counted(result: str, winners: tuple[str, ...], n: int) -> Text:
    return {
        "won": Msg("{n} won", n=n),
        "lost": Msg("{n} lost", n=n),
        "decided": Msg("{n} won by {winners:the}", n=n, winners=names(winners)),
        "failed": Msg("{n} failed", n=n),
    }.get(result, Msg("{n} drawn", n=n))
