"""Options that several commands share, and the game that a GAME argument names."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from deadreckon.cli.terminal.language import speak_of, speak_with, voice
from deadreckon.cli.terminal.output import warn
from deadreckon.cli.terminal.paths import file_or_output
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.views import SPECTATOR, holds_secrets
from deadreckon.core.ruleset import Ruleset
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.game import Game
from deadreckon.replays.points import is_link, split_address

G = TypeVar("G", bound=AnyGame)
Callback = Callable[..., Any]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seat_option = click.option("--seat", metavar="SEAT", help="Show only what this seat may know.")
option_option = click.option(
    "--option", "options", multiple=True, metavar="K=V", help="Read a rule another way."
)
pack_option = click.option(
    "--pack", "packs", multiple=True, metavar="FILE", help="Lay a pack over ours."
)
box_option = click.option(
    "--box", default="", show_default=False, metavar="DIR", help="Another box than yours, or none."
)
scenario_option = click.option(
    "--scenario", default="", metavar="S", help="See `deadreckon scenarios`."
)
party_option = click.option(
    "--party", default="", metavar="NAMES", help="Who plays, with commas between."
)
seed_option = click.option("--seed", default="", metavar="N", help="[default: 128 random bits]")
bot_option = click.option("--bot", default="", metavar="B", help="[default: the ruleset's best]")
receipt_option = click.option(
    "--receipt", "receipts", multiple=True, metavar="STEP:HASH", help="Check this too."
)
answer_option = click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="ANSWER",
    help="For a question that is newly asked.",
)
player_option = click.option(
    "--player", "players", multiple=True, metavar="NAME=FIGURES", help="Name a seat."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 512), metavar="N", help="Processes. [default: one a core]"
)
scheduler_option = click.option(
    "--scheduler", default="", metavar="ADDRESS", help="Run on this Dask cluster instead."
)
out_option = click.option(
    "--out", type=file_or_output, metavar="FILE", help="[default: standard output]"
)
SECONDS = click.FloatRange(0, 10**6, min_open=True)
author_option = click.option("--author", default="", metavar="NAME", help="[default: referee]")
reason_option = click.option("--reason", default="", metavar="TEXT", help="Why, for the record.")


def open_game(address: str, seat: str | None = None) -> AnyGame:
    """The game that a GAME argument names, as `seat` sees it."""
    if is_link(address):
        from deadreckon.service.client import RemoteGame

        game: AnyGame = speaking(RemoteGame.connect(address, voice().language))
    else:
        place, point = split_address(address)
        game = speaking(Game.open(Path(place))).at(point)
    for warning in game.warnings():
        warn(warning)
    return game.as_seat(seat) if seat else game


def open_ruleset(name: str) -> Ruleset[Any]:
    """The ruleset that a RULESET argument names. From here on, the command uses its words."""
    speak_of(ruleset := get_ruleset(name))
    return ruleset


def speaking(game: G) -> G:
    """The game in the command's language. From here on, the command uses its names."""
    game = game.in_language(voice().language)
    speak_with(game.voice)
    return game


def for_others(game: AnyGame, seat: str | None) -> AnyGame:
    """The game as a file to pass on shows it: as `seat` sees it, or else as a spectator does.

    A game that is over has no secrets, unless it is a branch or one runs beside it.
    """
    if seat:
        return game
    if is_link(game.name):  # The service shows a spectator all, once nothing is at stake.
        return game.as_seat(SPECTATOR)
    history = game.history
    is_over = history.steps[-1].question is None and history.identity() is history.opened
    is_open = (is_over and not _has_running_relatives(game)) or not holds_secrets(
        game.ruleset, history.steps
    )
    return game if is_open else game.as_seat(SPECTATOR)


def _has_running_relatives(game: AnyGame) -> bool:
    from deadreckon.events.folder import Folder
    from deadreckon.service.relatives import Relatives

    return Relatives(Folder(Path(game.name).parent)).need_secrecy(game.history)


def downloaded(paths: Iterable[str]) -> list[str]:
    """PATH arguments, with each link replaced by a copy of its log that lasts for the command."""
    return [_download(path) if is_link(path) else path for path in paths]


def _download(link: str) -> str:
    import tempfile

    from deadreckon.events.library import id_of
    from deadreckon.service.client import RemoteGame

    game = RemoteGame.connect(link, voice().language)
    folder = click.get_current_context().with_resource(tempfile.TemporaryDirectory())
    path = Path(folder, f"{id_of(game.summary.id)}.jsonl")
    lines = game.download().split(b"\n")
    path.write_bytes(b"\n".join(lines if game.point is None else [*lines[: game.point + 1], b""]))
    return str(path)


def form_options(command: Callback) -> Callback:
    """The forms that a report can take."""
    html = click.option("--html", is_flag=True, help="Write one self-contained page.")
    return html(out_option(json_option(command)))
