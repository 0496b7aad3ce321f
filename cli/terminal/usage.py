"""Click's commands, with our own words for help and for wrong usage: Click has only English."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import click
from click.core import ParameterSource

from deadreckon.cli.terminal.language import choose_language
from deadreckon.cli.terminal.paths import names_files
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Listed, Msg, Phrase, Text

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

COMPLETING = "_DEADRECKON_COMPLETE"
"""The variable by which a shell asks what may come next."""


def answering(text: Callable[[click.Context], str]) -> dict[str, Any]:
    """What makes an option a flag that prints a text, in place of running its command.

    Click's own `--help` and `--version` search for translations of Click at every start. They are
    also eager, and so would not wait for a `--lang` that follows them.
    """

    def answer(ctx: click.Context, option: click.Parameter, is_given: bool) -> None:
        if is_given and not ctx.resilient_parsing:
            click.echo(text(ctx))
            ctx.exit()

    return {"is_flag": True, "expose_value": False, "callback": answer}


_HELP = click.Option(
    ["-h", "--help"],
    help=Phrase("Show this message and exit.").text,
    **answering(click.Context.get_help),
)
_LANG = click.Option(
    ["--lang"],
    hidden=True,
    is_eager=True,
    expose_value=False,
    callback=lambda ctx, option, named: choose_language(named) if named else None,
)
"""It may follow a command's name too, where it could otherwise be read as part of a move."""


class Command(click.Command):
    """`lists` end its help: each is a heading, and terms with their meanings."""

    allow_extra_args = True  # So that `parse_args` is the one to refuse them.

    def __init__(
        self, *args: Any, lists: Sequence[tuple[Text, list[tuple[Text, Text]]]] = (), **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.lists = lists
        if not any(each.name == _LANG.name for each in self.params):
            self.params.append(_LANG)

    def get_help_option(self, ctx: click.Context) -> click.Option:
        return _HELP

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from deadreckon.cli.terminal.help import write_usage

        write_usage(ctx, formatter)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from deadreckon.cli.terminal.help import write_help

        write_help(ctx, formatter)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from deadreckon.cli.terminal.completion import commands_and_options

        return commands_and_options(ctx, incomplete)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # The shell asks what may come next.
            from deadreckon.cli.terminal.completion import prepared

            args = prepared(self, args)
        try:
            left = super().parse_args(ctx, args)
        except (click.BadParameter, click.NoSuchOption, click.BadOptionUsage) as error:
            misused(ctx, _problem(ctx, error))
        if not ctx.resilient_parsing:
            self._check(ctx, left)
        return left

    def _check(self, ctx: click.Context, left: list[str]) -> None:
        if left and not isinstance(self, click.Group):
            misused(ctx, Msg("Unexpected {word!r}.", word=left[0][:80]))
        for each in self.params:
            value = ctx.params.get(each.name or "")
            is_empty = value == "" or (isinstance(value, tuple) and "" in value)
            is_typed = ctx.get_parameter_source(each.name or "") is ParameterSource.COMMANDLINE
            if is_empty and is_typed and names_files(ctx, each):
                misused(ctx, _no_path(_name_of(each, ctx), ""))


class Group(Command, click.Group):
    """With `jobs`, its help lists its commands under those headings."""

    command_class = Command
    jobs: Sequence[tuple[Text, Sequence[str]]] = ()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known and not ctx.resilient_parsing:
            unknown = Msg("Unknown command {word!r}.", word=cmd_name[:80])
            misused(ctx, Joined([unknown, suggestion(cmd_name, known)]))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if type(error) is not click.UsageError or error.ctx is not ctx:
                raise
            misused(ctx, Msg("Name a command."))


def misused(ctx: click.Context, problem: Text) -> NoReturn:
    """Raise a problem with how a command was typed, with its form and the way to its help."""
    more = Msg("`{command} --help` says more.", command=ctx.command_path)
    raise BadInput(Joined([problem, ctx.get_usage(), more], "\n"))


def suggestion(word: str, names: Iterable[str]) -> Text:
    """For names that are the same in every language. `annuler` suggests `undo`."""
    from deadreckon.core.words import keyword_of, nearest

    known = list(names)
    close = keyword_of(word, known) or next(iter(nearest(word, known, cutoff=0.6)), "")
    return close and Msg("Did you mean {name!r}?", name=close)


def _problem(ctx: click.Context, error: click.UsageError) -> Text:
    options = {name: each for each in ctx.command.params for name in each.opts}
    if isinstance(error, click.NoSuchOption):
        word = error.option_name
        if ctx.parent and any(word in each.opts for each in ctx.find_root().command.params):
            return Msg("Write {option} before the command's name.", option=word)
        unknown = Msg("Unknown option {word!r}.", word=word[:80])
        return Joined([unknown, suggestion(word, error.possibilities or ())])
    if isinstance(error, click.BadOptionUsage):
        option = options.get(error.option_name)
        if option is None or getattr(option, "is_flag", False):
            return Msg("{option} takes no value.", option=error.option_name)
        return Msg("{option} needs {n:a value|# values}.", option=error.option_name, n=option.nargs)
    assert isinstance(error, click.BadParameter)
    assert error.param is not None
    name = _name_of(error.param, ctx)
    if isinstance(error, click.MissingParameter):
        return Msg("{name} is missing.", name=name)
    if names_files(ctx, error.param):
        return _no_path(name, error.message)
    return _wanted(name, error.param.type)


def _no_path(name: str, typed: str) -> Text:
    return Msg("{name} takes the name of a file or folder, not {typed!r}.", name=name, typed=typed)


def _name_of(parameter: click.Parameter, ctx: click.Context) -> str:
    from deadreckon.cli.terminal.help import placeholders

    if isinstance(parameter, click.Option):
        return max(parameter.opts, key=len)
    required = [word for word in parameter.make_metavar(ctx).split() if not word.startswith("[")]
    return placeholders(next(iter(required), parameter.human_readable_name).rstrip("."))


def _wanted(name: str, kind: object) -> Text:
    if isinstance(kind, click.Choice):
        return Msg("{name} takes {choices}.", name=name, choices=Listed(kind.choices, "or"))
    if isinstance(kind, click.FloatRange):
        return Msg(
            "{name} takes a number above {low}, up to {high:,}."
            if kind.min_open
            else "{name} takes a number from {low} to {high:,}.",
            name=name,
            low=kind.min,
            high=kind.max,
        )
    if isinstance(kind, click.IntRange) and kind.max is not None:
        return Msg(
            "{name} takes a whole number from {low} to {high:,}.",
            name=name,
            low=kind.min,
            high=kind.max,
        )
    if isinstance(kind, click.IntRange):
        return Msg("{name} takes a whole number, {low} or more.", name=name, low=kind.min)
    is_number = kind is click.INT
    return Msg("{name} takes a whole number." if is_number else "{name} cannot be read.", name=name)
