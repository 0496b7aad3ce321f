"""`sweep`."""

import re
from pathlib import Path

import click

from deadreckon.cli.arguments.options import (
    form_options,
    jobs_option,
    open_ruleset,
    pack_option,
    party_option,
    scenario_option,
    scheduler_option,
)
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import progress, warn
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.report import show_report
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.setup import SetUp, read_names
from deadreckon.core.files.packs import read_pack
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays import sweep as sweeping
from deadreckon.replays.workers import all_cores


@click.command(cls=Command)
@click.argument("ruleset")
@scenario_option
@click.option("--sizes", default="", metavar="2,4|2-6", help="Party sizes. [default: each]")
@party_option
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="K[=V,V]",
    help="Try these readings of a rule, or all of them.",
)
@pack_option
@click.option("--variant", "variants", multiple=True, metavar="FILE", help="Try this pack too.")
@click.option(
    "--games", default=sweeping.GAMES, type=click.IntRange(1), metavar="N", show_default=True
)
@click.option("--bot", default="", metavar="B", help="[default: planner]")
@click.option("--seed", default="", metavar="N", help="[default: the same each time]")
@click.option(
    "--logs", type=file_or_folder, metavar="DIR", help="Where the logs go. [default: the cache]"
)
@jobs_option
@scheduler_option
@form_options
@click.pass_context
def sweep(
    ctx: click.Context,
    ruleset: str,
    scenario: str,
    sizes: str,
    party: str,
    options: tuple[str, ...],
    packs: tuple[str, ...],
    variants: tuple[str, ...],
    games: int,
    bot: str,
    seed: str,
    logs: Path | None,
    jobs: int | None,
    scheduler: str,
    html: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    """Chart a scenario's win rates over party sizes, options and packs.

    A bot plays --games games of each case. Run again after an interruption, it goes on.

    \b
    Example:
      deadreckon sweep RULESET --scenario S --sizes 2-6 --option NAME --variant harder.toml
    """
    setup = SetUp(
        scenario=scenario, party=read_names(party), packs=tuple(map(read_pack, packs)), seed=seed
    )
    readings: dict[str, list[str]] = {}
    for name, _, given in (each.partition("=") for each in options):
        readings.setdefault(name.strip(), []).extend(read_names(given))
    made = sweeping.sweep(
        open_ruleset(ruleset).id,
        setup,
        sizes=_sizes(sizes),
        options=readings,
        variants=[*map(read_pack, variants)],
        games=games,
        bot=bot,
        logs=logs,
        jobs=jobs or all_cores(),
        scheduler=scheduler,
        language=voice().language,
        progress=progress,
    )
    for failure in made.warnings:
        warn(failure)
    show_report(made, html, out, as_json)
    ctx.exit(3 if made.warnings else 0)


def _sizes(typed: str) -> list[int]:
    sizes: set[int] = set()
    for part in filter(None, re.split(r"[,; ]+", typed)):
        found = re.fullmatch(r"([0-9]{1,2})(?:(?:-|–|\.\.)([0-9]{1,2}))?", part)
        if not found or not (some := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise BadInput(Msg("Write --sizes 2,4,6 or 2-6, not {text!r}.", text=typed[:80]))
        sizes.update(some)
    return sorted(sizes)
