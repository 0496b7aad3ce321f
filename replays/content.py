"""Packs for their owners: checking them, looking into them, and saving what a game defined."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from deadreckon.core.content import (
    Content,
    Doubt,
    Record,
    doubts_of,
    kinds_offered,
    read_doubt,
    record_types,
    records,
    variant_kinds,
)
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import (
    BadPack,
    Pack,
    find_scenario,
    load_content,
    readings_in,
    tables_of,
)
from deadreckon.core.placements import toml_key, toml_value
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Scene
from deadreckon.core.words import find, fold
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Joined, Msg, Phrase, Text
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.game import Game


class Checked(Struct, frozen=True):
    """What is wrong with packs, or else what they add, change and remove, as `kind.name`."""

    ruleset: str
    problems: tuple[Text, ...] = ()
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


def check_packs(ruleset: Ruleset[Any], packs: Sequence[Pack]) -> Checked:
    """Load the packs, and set up each scenario that they add or change."""
    try:
        ours, theirs = _flat(load_content(ruleset)), _flat(load_content(ruleset, packs))
    except BadPack as bad:
        return Checked(ruleset.id, bad.flaws)
    problems: list[Text] = []
    for scenario in own_scenarios(ruleset, packs):
        try:
            opening_scene(ruleset, packs, scenario)
        except DeadreckonError as error:
            problems.append(
                Msg(
                    "{pack}: [scenarios.{scenario}] cannot be set up: {error}",
                    pack=packs[-1].name,
                    scenario=scenario,
                    error=error,
                )
            )
    return Checked(
        ruleset.id,
        tuple(problems),
        added=tuple(name for name in theirs if name not in ours),
        changed=(
            *(name for name in theirs if ours.get(name, theirs[name]) != theirs[name]),
            *(f"options.{name}" for name in readings_in(ruleset, packs)),
        ),
        removed=tuple(name for name in ours if name not in theirs),
    )


def ruleset_for(packs: Sequence[Pack]) -> Ruleset[Any]:
    """The ruleset that packs name as their base, or else the one that they fit best.

    That knows their kinds, and has nothing against them. Failing that, it ships the most of the
    records that they name, and has the least against them.
    """
    tables = {kind: named for pack in packs for kind, named in _tables_in(pack).items()}
    named = {fold(f"{k}.{name}") for k, t in tables.items() if isinstance(t, dict) for name in t}

    def misfit(ruleset: Ruleset[Any]) -> tuple[bool, int, bool, int, int, bool]:
        foreign = tables.keys() - {"pack", "options", *record_types(ruleset.content_type)}
        own = [tables.get(kind) for kind in variant_kinds(ruleset.content_type)]
        variants = [each for table in own if isinstance(table, dict) for each in table.values()]
        is_base = any(isinstance(v, dict) and v.get("base") == ruleset.id for v in variants)
        problems = check_packs(ruleset, packs).problems
        ours = named.intersection(map(fold, _flat(load_content(ruleset)))) if problems else ()
        return (
            not is_base,
            len(foreign),
            bool(problems),
            -len(ours),
            len(problems),
            not ruleset.showcase,
        )

    return min(map(get_ruleset, ruleset_ids()), key=misfit)


def _tables_in(pack: Pack) -> dict[str, Any]:
    try:
        return tables_of(pack)
    except BadPack:  # Checking the pack says what is wrong with it.
        return {}


def own_scenarios(ruleset: Ruleset[Any], packs: Sequence[Pack]) -> list[str]:
    """The scenarios that packs add or change."""
    ours = records(load_content(ruleset), "scenarios")
    theirs = records(load_content(ruleset, packs), "scenarios")
    return [name for name, scenario in theirs.items() if ours.get(name) != scenario]


def opening_scene(ruleset: Ruleset[Any], packs: Sequence[Pack], scenario: str) -> Scene:
    """A scenario as it is set up, for the default party."""
    history = _opened(ruleset, packs, scenario).history
    return ruleset.scene(history.state_at(history.head))


def _opened(ruleset: Ruleset[Any], packs: Sequence[Pack], scenario: str) -> Game:
    """One that lacks its map is an empty position."""
    content = load_content(ruleset, packs)
    name = scenario and find_scenario(ruleset, packs, scenario)
    is_bare = bool(name) and ruleset.needs_layout(content, name)
    setup = SetUp(scenario=name, packs=tuple(packs), seed="0", position=is_bare)
    return Game.new(ruleset.id, None, setup)


def briefing(ruleset: Ruleset[Any], packs: Sequence[Pack], scenario: str) -> Text:
    """What a scenario is about, if it says."""
    known = records(load_content(ruleset, packs), "scenarios")
    text = getattr(known[find_scenario(ruleset, packs, scenario)], "briefing", "")
    return text and Phrase(text)


def opening_doubts(ruleset: Ruleset[Any], packs: Sequence[Pack], scenario: str) -> list[Doubt]:
    """What an owner should check in a scenario and its map."""
    history = _opened(ruleset, packs, scenario).history
    return list(ruleset.doubts(history.state_at(history.head)))


def tile_doubts(code: str, tile: Record) -> list[Doubt]:
    """Each with the cells that it is about, as they lie when the tile is not turned."""
    return [
        Doubt("tiles", code, Joined([", ".join(cells), Phrase(text)], ": "))
        for cells, text in map(read_doubt, tile.doubts)
    ]


def card_doubts(ruleset: Ruleset[Any], packs: Sequence[Pack]) -> list[Doubt]:
    """What an owner should check in all but the scenarios and their maps."""
    content = load_content(ruleset, packs)
    kinds = (kind for kind in record_types(type(content)) if kind not in ("scenarios", "tiles"))
    return [
        doubt
        for kind in kinds
        for name, record in records(content, kind).items()
        for doubt in doubts_of(kind, name, record)
    ]


def tiles_of(ruleset: Ruleset[Any], packs: Sequence[Pack] = ()) -> Mapping[str, Any]:
    content = load_content(ruleset, packs)
    return records(content, "tiles") if "tiles" in record_types(type(content)) else {}


def own_tiles(ruleset: Ruleset[Any], packs: Sequence[Pack]) -> list[str]:
    """The tile faces that packs add or change."""
    ours = tiles_of(ruleset)
    return [name for name, tile in tiles_of(ruleset, packs).items() if ours.get(name) != tile]


def layout_form(ruleset: Ruleset[Any], packs: Sequence[Pack], scenario: str) -> Text:
    """A pack in which an owner fills in a scenario's printed map."""
    content = load_content(ruleset, packs)
    name = find_scenario(ruleset, packs, scenario)
    if form := ruleset.layout_form(content, name):
        return form
    raise BadInput(Msg("{scenario} has no printed map that we lack.", scenario=name))


def contents(
    ruleset: Ruleset[Any], packs: Sequence[Pack] = (), kind: str = "", name: str = ""
) -> dict[str, dict[str, dict[str, Any]]]:
    """Records as plain values, by kind and name: all of them, one kind's, or one."""
    content = load_content(ruleset, packs)
    kinds = kinds_offered(ruleset.content_type, kind)
    found = {}
    for each in [find(kind, kinds, "kind of content")] if kind else kinds:
        named = records(content, each)
        names = [find(name, named, Msg("name in {kind}", kind=each))] if name else named
        found[each] = {
            key: msgspec.to_builtins(named[key]) | {"provenance": named[key].provenance}
            for key in names
        }
    return found


def defined_pack(game: AnyGame) -> str:
    """What was defined on the spot, up to the game's point, as a pack."""
    defined = game.state()["defined"]
    if not defined:
        raise BadInput(
            Msg(
                "Nothing was defined in {name}: `define` is a placement of `correct`.",
                name=game.name,
            )
        )
    told = Msg("Defined during game {id} of {game}", id=game.id, game=Phrase(game.ruleset.title))
    title = toml_value(game.voice(told))
    return f"[pack]\ntitle = {title}\n\n{as_toml(defined)}"


def as_toml(kinds: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> str:
    """Records as a pack writes them."""
    tables = []
    for kind, named in kinds.items():
        for name, record in named.items():
            pairs = [f"{toml_key(k)} = {_value(v)}\n" for k, v in record.items() if v is not None]
            tables.append(f"[{kind}.{toml_key(name)}]\n{''.join(pairs)}")
    return "\n".join(tables)


def _value(value: object) -> str:
    """A drawing keeps its lines, and a list of tables has one a line."""
    if isinstance(value, str) and "\n" in value and "''" not in value:
        if value.replace("\n", "").isprintable():
            return f"'''\n{value}'''"
    elif isinstance(value, (list, tuple)) and len(toml_value(value)) > 80:
        return "[\n" + "".join(f"    {toml_value(each)},\n" for each in value) + "]"
    return toml_value(value)


def _flat(content: Content) -> dict[str, Any]:
    return {
        f"{kind}.{name}": record
        for kind in record_types(type(content))
        for name, record in records(content, kind).items()
    }
