"""`scenarios`."""

import click

from deadreckon.cli.arguments.box import open_box
from deadreckon.cli.arguments.options import (
    box_option,
    json_option,
    open_ruleset,
    pack_option,
)
from deadreckon.cli.terminal.output import say, say_json, say_pairs
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.content import records
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import load_content, read_pack
from deadreckon.events.message import Msg, Phrase, Text


@click.command(cls=Command)
@click.argument("ruleset")
@pack_option
@box_option
@json_option
def scenarios(ruleset: str, packs: tuple[str, ...], box: str, as_json: bool) -> None:
    """List a ruleset's scenarios. The first is the default.

    \b
    Example:
      deadreckon scenarios RULESET --pack my-box.toml
    """
    rules = open_ruleset(ruleset)
    content = load_content(
        rules, open_box(box).under(rules, SetUp(packs=tuple(map(read_pack, packs)))).packs
    )
    known, ours = records(content, "scenarios"), records(load_content(rules), "scenarios")
    titles = {name: Phrase(each.title) for name, each in known.items()}
    lacking = [name for name in titles if rules.needs_layout(content, name)]
    stand_ins = [
        name
        for name, each in known.items()
        if name not in lacking and each == ours.get(name) and rules.layout_form(content, name)
    ]
    if as_json:
        say_json([{"id": k, "title": v, "needs_layout": k in lacking} for k, v in titles.items()])
        return
    notes: dict[str, Text] = {
        k: Msg("{title} (needs your layout)", title=titles[k]) for k in lacking
    }
    notes |= {
        k: Msg("{title} (on a map of ours, until you give yours)", title=titles[k])
        for k in stand_ins
    }
    say_pairs((name, notes.get(name, title)) for name, title in titles.items())
    if notes:
        command = f"deadreckon packs layout {rules.id} {next(iter(notes))}"
        say(Msg("`{command}` writes a layout to fill in from your book.", command=command))
