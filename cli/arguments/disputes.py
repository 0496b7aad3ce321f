"""Arguments and options of `judge`, `ask`, `why` and `odds`."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from deadreckon.cli.arguments.options import (
    Callback,
    for_others,
    json_option,
    open_game,
    seat_option,
    speaking,
)
from deadreckon.cli.terminal.language import speak_of, voice
from deadreckon.cli.terminal.output import deliver, say_json
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.core.engine.views import SPECTATOR
from deadreckon.core.scripts.read import read_script
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.disputes import prose
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.ruling import Ruling
from deadreckon.replays.game import game_of
from deadreckon.replays.points import is_script, split_address

FREE_TEXT = {"ignore_unknown_options": True}

full_option = click.option("--full", is_flag=True, help="Every die, rule and source too.")


def given_options(command: Callback) -> Callback:
    """`rolls`, `draws` and `answers`."""
    for option in (
        click.option(
            "--answer", "answers", multiple=True, metavar="ANSWER", help="A choice on the way."
        ),
        click.option(
            "--draw", "draws", multiple=True, metavar="CARD", help="By its name or effect."
        ),
        click.option("--roll", "rolls", multiple=True, metavar="FACES", help='One roll: "4 1 6".'),
    ):
        command = option(command)
    return command


def open_case(address: str, seat: str | None) -> AnyGame:
    """A GAME argument that may also be a script."""
    place, point = split_address(address)
    if not is_script(place):
        return open_game(address, seat)
    script = read_script(place)
    speak_of(script.ruleset)
    return speaking(game_of(script)).at(point).as_seat(seat)


def ruling_options(command: Callback) -> Callback:
    """Pass `given` to a command, and show the ruling that it returns."""

    @given_options
    @click.option("--out", type=file_or_folder, metavar="FILE", help="Write it as Markdown too.")
    @full_option
    @seat_option
    @json_option
    @functools.wraps(command)
    def showing(
        rolls: tuple[str, ...],
        draws: tuple[str, ...],
        answers: tuple[str, ...],
        out: Path | None,
        full: bool,
        as_json: bool,
        **others: Any,
    ) -> None:
        context = click.get_current_context()
        is_input = out and out.resolve() == Path(split_address(others["game"])[0]).resolve()
        if out and (is_input or out.suffix.lower() in (".script", ".jsonl", ".toml")):
            raise BadInput(Msg("--out writes Markdown. Name a file such as ruling.md."))
        rule = functools.partial(command, given=Given(rolls, draws, answers), **others)
        ruling: Ruling | None = rule()
        if ruling is None:
            return
        if out:
            from deadreckon.replays.disputes.markdown import ruling_page

            passed_on = _for_others(rule, others["game"], others["seat"]) or ruling
            deliver(ruling_page(passed_on, voice()), out)
        if as_json:
            say_json(ruling)
        else:
            board = prose.board_of(ruling, voice())
            detail = prose.of_ruling(ruling, board) if full else prose.of_board(board)
            print_lines([*prose.of_summary(ruling.summary), *detail])
        context.exit(int(not ruling.ok))

    return showing


def _for_others(rule: Callable[..., Ruling], address: str, seat: str | None) -> Ruling | None:
    """A spectator's ruling, where the one on the screen may show a running game's secrets."""
    if seat or is_script(split_address(address)[0]):
        return None
    if for_others(open_game(address), None).seat != SPECTATOR:
        return None
    try:
        return rule(seat=SPECTATOR)
    except BadInput as error:
        raise BadInput(
            Msg(
                "--out writes what a spectator may know. {error} To write it all, "
                "add --seat referee.",
                error=error,
            )
        ) from None
