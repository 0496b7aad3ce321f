"""`packs`."""

from pathlib import Path
from typing import Any

import click

from deadreckon.cli.arguments.options import (
    box_option,
    json_option,
    open_game,
    open_ruleset,
    option_option,
    pack_option,
)
from deadreckon.cli.arguments.setup import read_options
from deadreckon.cli.terminal.board import show_scene, show_side_by_side
from deadreckon.cli.terminal.language import speak_of, voice
from deadreckon.cli.terminal.output import deliver, indented, say, say_json
from deadreckon.cli.terminal.paths import file_or_output
from deadreckon.cli.terminal.usage import Group
from deadreckon.core.content import Doubt
from deadreckon.core.files.packs import Pack, load_content, read_pack
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg
from deadreckon.replays import content
from deadreckon.replays.box import Box
from deadreckon.replays.disputes.prose import in_doubt
from deadreckon.replays.paths import find_files

_ruleset_and_files = click.argument("names", metavar="[RULESET] [FILE]...", nargs=-1, required=True)
_new_file = click.option(
    "--out", type=file_or_output, metavar="FILE", help="A new file. [default: standard output]"
)


@click.group(cls=Group)
def packs() -> None:
    """Check, draw, list and save content: figures, cards and scenarios.

    \b
    Example:
      deadreckon packs check my-box.toml
    """


def _read(names: tuple[str, ...]) -> tuple[Ruleset[Any], list[Pack]]:
    first = Path(names[0])
    if first.suffix or len(first.parts) > 1 or first.is_file():
        files = _packs(names)
        return open_ruleset(content.ruleset_for(files).id), files
    return open_ruleset(names[0]), _packs(names[1:])


def _packs(names: tuple[str, ...]) -> list[Pack]:
    return [read_pack(path) for path in find_files(names, ".toml")]


@packs.command()
@_ruleset_and_files
@json_option
@click.pass_context
def check(ctx: click.Context, names: tuple[str, ...], as_json: bool) -> None:
    """Find what is wrong with packs, by file and line. With no RULESET, the one that fits best.

    \b
    Example:
      deadreckon packs check my-box.toml my-quests.toml
    """
    _report(ctx, content.check_packs(*_read(names)), as_json)


def _report(ctx: click.Context, found: content.Checked, as_json: bool) -> None:
    if as_json:
        say_json(found)
    elif found.problems:
        say(Joined(found.problems, "\n"))
        say(Msg("Not usable with {ruleset}.", ruleset=found.ruleset))
    else:
        say(Msg("Sound for {ruleset}.", ruleset=found.ruleset))
        for what, records in (
            (Msg("added"), found.added),
            (Msg("changed"), found.changed),
            (Msg("removed"), found.removed),
        ):
            if records:
                say(indented(Joined([what, ", ".join(records)], ": ")))
    ctx.exit(1 if found.problems else 0)


@packs.command()
@_ruleset_and_files
@click.option("--scenario", metavar="S", help="[default: those of the packs, or else the first]")
@click.option("--tile", "tiles", multiple=True, metavar="CODE", help="Draw a tile at each turn.")
@json_option
def show(
    names: tuple[str, ...], scenario: str | None, tiles: tuple[str, ...], as_json: bool
) -> None:
    """Draw a pack's scenarios as they are set up, and its tiles. Say what is in doubt.

    \b
    Example:
      deadreckon packs show my-quests.toml
    """
    ruleset, files = _read(names)
    loaded, known = load_content(ruleset, files), content.tiles_of(ruleset, files)
    speak_of(ruleset, loaded)
    codes, chosen = [find(each, known, "tile") for each in tiles], [scenario] if scenario else []
    if not (codes or chosen):
        codes, chosen = content.own_tiles(ruleset, files), content.own_scenarios(ruleset, files)
    is_whole = not (codes or chosen)
    turns = {code: ruleset.tile_scenes(loaded, code) for code in codes}
    scenes = {
        each: content.opening_scene(ruleset, files, each) for each in chosen + [""] * is_whole
    }
    if as_json:
        say_json([*(scene for each in turns.values() for scene in each), *scenes.values()])
        return
    for code, each in turns.items():
        show_side_by_side(each)
        _tell(content.tile_doubts(code, known[code]))
    for name, scene in scenes.items():
        show_scene(scene, sheets=not scene.areas)
        if briefing := content.briefing(ruleset, files, name):
            say(briefing)
        doubts = content.opening_doubts(ruleset, files, name)
        _tell(doubts + content.card_doubts(ruleset, files) if is_whole else doubts)


def _tell(doubts: list[Doubt]) -> None:
    for each in doubts:
        say(in_doubt(each.name, each.text))
    say()


@packs.command()
@click.argument("ruleset")
@click.argument("scenario")
@pack_option
@_new_file
def layout(ruleset: str, scenario: str, packs: tuple[str, ...], out: Path | None) -> None:
    """Write a pack in which to fill in a printed map, with the tiles that are still to draw.

    \b
    Example:
      deadreckon packs layout RULESET SCENARIO --out my-map.toml
    """
    rules, given = open_ruleset(ruleset), [*map(read_pack, packs)]
    speak_of(rules, load_content(rules, given))
    _write(voice()(content.layout_form(rules, given, scenario)) + "\n", out)


@packs.command("list")
@click.argument("ruleset")
@click.argument("kind", default="")
@click.argument("name", default="")
@pack_option
@json_option
def list_(ruleset: str, kind: str, name: str, packs: tuple[str, ...], as_json: bool) -> None:
    """List a ruleset's content. With a KIND, print its records as TOML, to copy into a pack.

    \b
    Example:
      deadreckon packs list RULESET scenarios
    """
    found = content.contents(open_ruleset(ruleset), [*map(read_pack, packs)], kind, name)
    if as_json:
        say_json(found)
    elif kind:
        deliver(content.as_toml(found), None)
    else:
        for each, named in found.items():
            say(f"{each} ({len(named)})", bold=True)
            say(click.wrap_text(", ".join(named), 100, "  ", "  "))


@packs.command()
@click.argument("game")
@_new_file
def save(game: str, out: Path | None) -> None:
    """Write the cards that were defined during a game as a pack.

    \b
    Example:
      deadreckon packs save friday.jsonl --out found-cards.toml
    """
    _write(content.defined_pack(open_game(game)), out)


@packs.command("box")
@click.argument("ruleset")
@click.argument("sources", metavar="[FILE|GAME]...", nargs=-1)
@option_option
@box_option
@json_option
@click.pass_context
def box_(
    ctx: click.Context,
    ruleset: str,
    sources: tuple[str, ...],
    options: tuple[str, ...],
    box: str,
    as_json: bool,
) -> None:
    """Show the pack that all your new games take, or add packs, found cards and readings to it.

    \b
    Example:
      deadreckon packs box RULESET my-cards.toml friday.jsonl
    """
    rules, ours = open_ruleset(ruleset), Box.named(box)
    if not ours.folder:
        raise BadInput(Msg("The box is switched off. Name a folder with --box."))
    if sources or options:
        ours.keep(rules, [*map(_pack_of, sources)], read_options(options))
    if not as_json:
        say(Msg("Your box: {path}", path=ours.path(rules)))
    if as_json or ours.packs(rules):
        _report(ctx, content.check_packs(rules, ours.packs(rules)), as_json)
    say(Msg("It is empty."))


def _pack_of(source: str) -> Pack:
    if source.lower().endswith(".toml"):
        return read_pack(source)
    return Pack(source, content.defined_pack(open_game(source)))


def _write(text: str, out: Path | None) -> None:
    if out and out.is_file():
        raise BadInput(
            Msg("{out} exists, and a pack is never overwritten. Games take several packs.", out=out)
        )
    deliver(text, out)
