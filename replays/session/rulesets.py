"""What can be played, and what each ruleset's positions are made of."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core import scene
from deadreckon.core.campaigns import CAMPAIGNS
from deadreckon.core.catalogue import Option
from deadreckon.core.content import records
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.files.packs import Pack, load_content, readings_in
from deadreckon.core.language.catalogues import SOURCE, languages
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scripts.export import translated
from deadreckon.core.verbs import Verb, Verbs
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Name, Phrase, Text, Typed
from deadreckon.events.voice import Voice
from deadreckon.replays.box import Box

Forms = tuple[tuple[str, str], ...]
"""How each of some lines is typed, and what it means."""
_NO_BOX = Box()


class Scenario(Struct, frozen=True):
    id: str
    title: Text
    needs_layout: bool = False
    """Whether a game of it needs an owner's pack with its map."""
    party: tuple[str, ...] = ()
    """Who plays it if the players do not say."""


class CampaignSummary(Struct, frozen=True):
    id: str
    title: Text
    scenarios: tuple[str, ...]


class RulesetSummary(Struct, frozen=True):
    id: str
    title: Text
    revision: int
    scenarios: tuple[Scenario, ...]
    options: tuple[Option, ...]
    seats: dict[str, Text]
    """The name of each who can be in a party, by its id."""
    campaigns: tuple[CampaignSummary, ...] = ()


class Start(Struct, frozen=True):
    """A board, and the script that starts a position on it. A scenario's has its `id`.

    `spellings` are the lines that name it, in every language.
    """

    id: str
    name: str
    script: str
    spellings: tuple[str, ...]


class Piece(Struct, frozen=True):
    id: str
    name: str
    group: str
    spans: bool
    """Whether it takes two taps."""


class Kit(Struct, frozen=True):
    """What positions of a ruleset are made of, and asked. `start` is the script to begin with."""

    ruleset: str
    start: str
    boards: tuple[Start, ...]
    maps: tuple[Start, ...]
    pieces: tuple[Piece, ...]
    tiles: tuple[str, ...]
    placements: Forms
    facts: Forms


def summaries(
    language: str, box: Box = _NO_BOX, only: Container[str] | None = None
) -> list[RulesetSummary]:
    """A faulty box is left out here. Opening a game says what is wrong with it."""
    found = []
    for ruleset in (get_ruleset(each) for each in ruleset_ids() if only is None or each in only):
        try:
            found.append(summary_of(ruleset, language, box.packs(ruleset)))
        except BadInput:
            found.append(summary_of(ruleset, language))
    return found


def summary_of(ruleset: Ruleset[Any], language: str, packs: Sequence[Pack] = ()) -> RulesetSummary:
    content, readings = load_content(ruleset, packs), readings_in(ruleset, packs)
    campaigns = records(content, CAMPAIGNS) if ruleset.campaign else {}
    summary = RulesetSummary(
        id=ruleset.id,
        title=Phrase(ruleset.title),
        revision=ruleset.revision,
        scenarios=_scenarios(ruleset, packs),
        options=tuple(
            replace(option.worded(), default=readings.get(name, option.default))
            for name, option in ruleset.catalogue.options.items()
        ),
        seats={each: Name(each) for each in ruleset.palette(content).party},
        campaigns=tuple(
            CampaignSummary(name, Phrase(each.title), each.scenarios)
            for name, each in campaigns.items()
        ),
    )
    return ruleset.voice(language, content).all(summary)


def _scenarios(ruleset: Ruleset[Any], packs: Sequence[Pack] = ()) -> tuple[Scenario, ...]:
    content = load_content(ruleset, packs)

    def usual(scenario: str) -> tuple[str, ...]:
        try:
            return tuple(ruleset.party(content, scenario, ()))
        except BadInput:
            return ()

    return tuple(
        Scenario(name, Phrase(each.title), ruleset.needs_layout(content, name), usual(name))
        for name, each in records(content, "scenarios").items()
    )


def kit_of(name: str, language: str, box: Box = _NO_BOX) -> Kit:
    """Each script spells out what it takes from the box, so that it can be passed on."""
    ruleset = get_ruleset(name)
    content = load_content(ruleset, packs := box.packs(ruleset))
    voice, palette = ruleset.voice(language, content), ruleset.palette(content)
    scenarios = _scenarios(ruleset, packs)
    voices = [*map(ruleset.voice, languages())]

    def ground(title: Text, lines: str, scenario: str = "") -> Start:
        header = box.header(ruleset, scenario)
        header += "position\n" if header and not scenario else ""
        script = _script(f"game {ruleset.id}\n{header}{lines}\n", voice)
        return Start(
            scenario, voice(title), script, tuple(_script(f"{lines}\n", each) for each in voices)
        )

    def piece(each: scene.Piece) -> Piece:
        return Piece(
            id=each.name,
            name=voice(Name(each.name, "piece")),
            group=voice(Name(each.group, "group")),
            spans="{start}" in each.line,
        )

    boards = tuple(ground(Name(board, "board"), lines) for board, lines in palette.boards)
    laid_out = (s for s in scenarios if not s.needs_layout)
    maps = tuple(ground(each.title, f"scenario {each.id}\nposition", each.id) for each in laid_out)
    return Kit(
        ruleset=ruleset.id,
        start=(*boards, *maps, ground("", ""))[0].script,
        boards=boards,
        maps=maps,
        pieces=tuple(map(piece, palette.pieces)),
        tiles=palette.tiles,
        placements=forms_of(
            ruleset.all_placements, voice, partial(ruleset.help_of, content=content)
        ),
        facts=forms_of(ruleset.facts, voice),
    )


def forms_of(
    verbs: Verbs[Any, Any],
    voice: Voice,
    help_of: Callable[[Verb[Any, Any]], Text] = lambda verb: Phrase(verb.help),
) -> Forms:
    found = verbs.by_name().values()
    return tuple((voice(Typed(verb.form)), voice(help_of(verb))) for verb in found)


def _script(script: str, voice: Voice) -> str:
    return script if voice.language == SOURCE else translated(script, voice)


def script_line(line: str, voice: Voice) -> str:
    """An English script keeps its ids, as one that is exported does."""
    return line if voice.language == SOURCE else voice.typed(line)
