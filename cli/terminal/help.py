"""A command's help, in the user's language. Each paragraph of a docstring is one message."""

import inspect
import re
from collections.abc import Iterator, Sequence

import click

from deadreckon.cli.terminal.language import voice
from deadreckon.events.message import Joined, Msg, Phrase, Text

_PLACEHOLDER = re.compile(r"\b[A-Z]{2,}\b")
_AS_WRITTEN = "\b\n"
"""Click's mark before a paragraph whose lines are not to be wrapped."""


def texts(command: click.Command) -> Iterator[str]:
    """What a catalogue must have for the help of one command."""
    context = click.Context(command)
    yield from (each.removeprefix(_AS_WRITTEN) for each in _paragraphs(command))
    forms = command.collect_usage_pieces(context)
    for option in command.params:
        if isinstance(option, click.Option) and not option.hidden:
            yield option.help or ""
            forms.append(_form(option, context))
    yield from _PLACEHOLDER.findall(" ".join(forms))


def placeholders(form: str) -> str:
    """`--out FILE`, with the words in capitals translated."""
    return _PLACEHOLDER.sub(lambda word: voice()(Phrase(word[0])), form)


def write_usage(context: click.Context, page: click.HelpFormatter) -> None:
    form = placeholders(" ".join(context.command.collect_usage_pieces(context)))
    page.write_usage(context.command_path, form, f"{voice()(Msg('Usage:'))} ")


def write_help(context: click.Context, page: click.HelpFormatter) -> None:
    command = context.command
    write_usage(context, page)
    page.write_paragraph()
    with page.indentation():
        page.write_text("\n\n".join(map(_spoken, _paragraphs(command))))
    options = (each for each in command.get_params(context) if isinstance(each, click.Option))
    rows = [
        (placeholders(_form(each, context)), _meaning(each, context))
        for each in options
        if not each.hidden
    ]
    if isinstance(command, click.Group):
        _write_commands(context, command, page)
    _write_list(page, Msg("Options:"), rows)
    for heading, rows in getattr(command, "lists", ()):
        _write_list(page, heading, rows)


def _write_commands(context: click.Context, group: click.Group, page: click.HelpFormatter) -> None:
    names = group.list_commands(context)
    width = max(map(len, names))
    for heading, own in getattr(group, "jobs", ()) or [(Msg("Commands:"), names)]:
        found = ((name, group.get_command(context, name)) for name in own)
        _write_list(page, heading, [(name.ljust(width), gist(c)) for name, c in found if c])


def _write_list(
    page: click.HelpFormatter, heading: Text, rows: Sequence[tuple[Text, Text]]
) -> None:
    page.write_paragraph()
    page.write(f"{voice()(heading)}\n")
    with page.indentation():
        page.write_dl([(voice()(term), voice()(meaning)) for term, meaning in rows])


def _paragraphs(command: click.Command) -> list[str]:
    found = inspect.cleandoc(command.help or "").split("\n\n")
    return [each if each.startswith(_AS_WRITTEN) else " ".join(each.split()) for each in found]


def _spoken(paragraph: str) -> str:
    text = voice()(Phrase(paragraph.removeprefix(_AS_WRITTEN)))
    return _AS_WRITTEN * paragraph.startswith(_AS_WRITTEN) + text


def gist(command: click.Command) -> Text:
    """The first sentence."""
    return re.split(r"(?<=\.) ", _spoken(_paragraphs(command)[0]))[0]


def _form(option: click.Option, context: click.Context) -> str:
    return (option.get_help_record(context) or ("",))[0]


def _meaning(option: click.Option, context: click.Context) -> Text:
    extra = option.get_help_extra(context)
    notes = [
        "default" in extra and Msg("default: {value}", value=extra["default"]),
        option.required and Msg("required"),
    ]
    noted = Joined(notes, "; ")
    return Joined([Phrase(option.help or ""), noted and Joined(["[", noted, "]"], "")])
