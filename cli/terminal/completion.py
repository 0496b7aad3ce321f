"""What a shell offers on Tab. Click speaks to the shell, and this finds the words."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.shell_completion import CompletionItem

from deadreckon.cli.terminal.help import gist
from deadreckon.cli.terminal.language import speak_of, speak_with, voice
from deadreckon.cli.terminal.paths import names_files
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Phrase, Text, Typed

if TYPE_CHECKING:
    from deadreckon.replays.game import Game

Offers = Iterable[tuple[str, Text]]
"""Words, each with what it means."""

_HARMLESS = re.compile(r"[\w:,.+-]+")
"""A word may come from a stranger's log, and bash puts it on the line unquoted."""


def commands_and_options(ctx: click.Context, start: str) -> list[CompletionItem]:
    command = ctx.command
    with ctx.scope(cleanup=False):
        if isinstance(command, click.Group) and not start.startswith("-"):
            names = (name for name in command.list_commands(ctx) if name.startswith(start))
            found = ((name, command.get_command(ctx, name)) for name in names)
            return _items(((name, gist(each)) for name, each in found if each), start)
        options = (each for each in command.get_params(ctx) if isinstance(each, click.Option))
        offers = ((name, Phrase(o.help or "")) for o in options if not o.hidden for name in o.opts)
        return _items(offers, start) if start.startswith("-") else []


def prepared(command: click.Command, typed: list[str]) -> list[str]:
    """Give each parameter its values, only now, so that no command starts slower for them.

    An option that waits for its value is taken off the line, or none of the line would be read.
    """
    for each in command.params:
        if not isinstance(each.type, click.Choice):
            each._custom_shell_complete = _values
    options = (each for each in command.params if isinstance(each, click.Option))
    is_waiting = any(typed[-1] in each.opts for each in options if typed and not each.is_flag)
    return typed[:-1] if is_waiting else typed


def _values(ctx: click.Context, parameter: click.Parameter, start: str) -> list[CompletionItem]:
    """Bash offers words or files, never both. Where either may stand, a file that fits wins."""
    own = _OFFERS.get(f"{ctx.command.name} {parameter.name}") or _OFFERS.get(parameter.name or "")
    files = [CompletionItem(start, "file")] if names_files(ctx, parameter) else []
    if own is None:
        return files
    with ctx.scope(cleanup=False):
        try:
            if files and any(each.name.startswith(start) for each in Path().iterdir()):
                return files
            return _items(own(ctx), start) or files
        except (DeadreckonError, OSError):  # The command says what is wrong, once it is run.
            return []


def _items(offers: Offers, start: str) -> list[CompletionItem]:
    fitting = {
        w: m for w, m in offers if w.lower().startswith(start.lower()) and _HARMLESS.fullmatch(w)
    }
    return [
        CompletionItem(word, help=" ".join(voice()(meaning).split()) or None)
        for word, meaning in fitting.items()
    ]


def _languages(ctx: click.Context) -> Offers:
    from deadreckon.core.language.catalogues import grammar, languages

    return ((each, grammar(each).name) for each in languages())


def _rulesets(ctx: click.Context) -> Offers:
    from deadreckon.core.engine.registry import ruleset_ids

    return ((each, "") for each in ruleset_ids())


def _scenarios(ctx: click.Context) -> Offers:
    from deadreckon.core.content import records
    from deadreckon.core.engine.registry import get_ruleset
    from deadreckon.core.files.packs import load_content

    speak_of(ruleset := get_ruleset(ctx.params.get("ruleset") or ""))
    content = load_content(ruleset)
    return ((name, Phrase(each.title)) for name, each in records(content, "scenarios").items())


def _reports(ctx: click.Context) -> Offers:
    from deadreckon.replays.reports import REPORTS

    return REPORTS.items()


def _game(ctx: click.Context) -> "Game | None":
    """A file alone: Tab asks nothing of a service."""
    from deadreckon.replays.game import Game
    from deadreckon.replays.points import split_address

    place, point = split_address(ctx.params.get("game") or "")
    if not Path(place).is_file():
        return None
    game = Game.open(Path(place)).in_language(voice().language)
    speak_with(game.voice)
    return game.at(point)


def _seats(ctx: click.Context) -> Offers:
    from deadreckon.core.engine.views import seats_in

    game = _game(ctx)
    seats = seats_in(game.ruleset, game.history.state_at(game.step)) if game else ()
    return ((each, "") for each in seats)


def _moves(ctx: click.Context) -> Offers:
    """The next word of each legal move that starts with the words so far."""
    game = _game(ctx)
    if game and (seat := ctx.params.get("seat")):
        game = game.as_seat(seat)
    # Bash makes a word of each colon.
    typed = " ".join(ctx.params.get("move") or ()).replace(" :", ":").lower().split()
    for move in game.moves().moves if game else ():
        words = re.sub(r"\s:", ":", voice()(Typed(move))).split()
        if [word.lower() for word in words[: len(typed)]] == typed:
            yield from ((word, "") for word in words[len(typed) :][:1])


_OFFERS: dict[str, Callable[[click.Context], Offers]] = {
    "lang": _languages,
    "ruleset": _rulesets,
    "ask game": _rulesets,
    "scenario": _scenarios,
    "report name": _reports,
    "seat": _seats,
    "move": _moves,
}
"""By a parameter's name, after that of its command where others use the name too."""
