"""Positions that are no game: what the page's judge draws, and asks about."""

from collections.abc import Callable, Iterator
from itertools import combinations, takewhile
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.language.voice import voice_of
from deadreckon.core.scene import Figure, Marker, Palette, Scene
from deadreckon.core.scripts.export import reworded
from deadreckon.core.scripts.play import Playback, play_script
from deadreckon.core.scripts.read import Script, ScriptError, parse_script
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Name
from deadreckon.events.store import MemoryStore
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes.cases import judge_script
from deadreckon.replays.drawing.picture import CELL
from deadreckon.replays.game import Game
from deadreckon.replays.inquiry import Inquiry, Reply, reply_of
from deadreckon.replays.session.edits import Edit, edited, filled, tiles_in
from deadreckon.replays.session.games import inquire
from deadreckon.replays.session.holdings import Holdings, holdings_of
from deadreckon.replays.session.play import Offer, offers_of
from deadreckon.replays.session.replies import complaint
from deadreckon.replays.session.rulesets import script_line
from deadreckon.replays.timeline import Frame, frame_of

T = TypeVar("T")

_NAME = "script"


Details = dict[str, list[tuple[str, str]]]
"""By kind: lines that could be added to the script, and their texts."""


class Border(Struct, frozen=True):
    """Where two zones meet, as `x1, y1, x2, y2` in the picture, and what could be there."""

    zones: tuple[str, str]
    ends: tuple[float, ...]
    kinds: list[tuple[str, str]]


class Standing(Struct, frozen=True):
    """A figure or token, with the `area` that it is in."""

    id: str
    name: str
    area: str
    count: int


class Position(Struct, frozen=True):
    """Where `script` ends, or where its `problem` stopped it.

    `details` are by the id of a figure; those under no id are about the rest.
    """

    ruleset: str
    script: str
    frame: Frame
    offers: tuple[Offer, ...]
    problem: str
    standing: list[Standing]
    details: dict[str, Details]
    holdings: Holdings
    borders: list[Border]
    tiles: list[list[str]]


def position_of(text: str, language: str, edit: Edit | None = None) -> Position | Reply:
    """An edit that the rules cannot take is not made, and the reply says why."""

    def position(script: Script) -> Position | Reply:
        own = edited(text, script, edit, script.ruleset.voice(language)) if edit else text
        playback = play_script(parse_script(own, _NAME) if edit else script)
        game = _game(playback, language)
        scene, voice, error = game.scene(), game.voice, playback.error
        if edit and error:
            cause = error.cause if isinstance(error, ScriptError) else error
            return complaint(voice(cause.message))
        palette = game.ruleset.palette(game.history.state_at(game.step).content)
        pieces: list[Figure | Marker] = [*scene.figures, *scene.markers]
        return Position(
            ruleset=game.ruleset.id,
            script=own,
            frame=frame_of(scene, voice),
            offers=offers_of(game),
            problem=voice(error.message) if error else "",
            standing=[Standing(p.name, voice(Name(p.name)), p.area, p.count) for p in pieces],
            details=_details(game, [figure.name for figure in scene.figures]),
            holdings=holdings_of(game),
            borders=list(_borders(game, scene, palette)),
            tiles=tiles_in(playback.script, palette.tiling),
        )

    return _of_script(text, language, position)


def inquire_of_script(text: str, inquiry: Inquiry, language: str) -> Reply:
    """An inquiry of `judge` with no move asks for a ruling on the script's own lines."""

    def reply(script: Script) -> Reply:
        if inquiry.kind == "judge" and not inquiry.text.strip():
            ruling, voice = judge_script(script, text, language)
            return voice.all(reply_of(ruling))
        playback = play_script(script)
        game = _game(playback, language)
        if playback.error:
            raise playback.error.speak(game.voice)
        found = inquire(game, inquiry)
        return replace(found, script=found.script and reworded(found.script, game.voice))

    return _of_script(text, language, reply)


def _of_script(text: str, language: str, work: Callable[[Script], T]) -> T | Reply:
    voice: Voice = voice_of(language)
    try:
        script = parse_script(text, _NAME)
        voice = script.ruleset.voice(language)
        return work(script)
    except DeadreckonError as error:
        if error.exit_status == 3:
            raise
        return complaint(voice(error.message))


def _game(playback: Playback, language: str) -> Game:
    return Game.of(playback.history, MemoryStore(name=_NAME)).in_language(language)


def _details(game: Game, figures: list[str]) -> dict[str, Details]:
    voice = game.voice
    found: dict[str, Details] = {name: {} for name in (*figures, "")}
    for kind, lines in game.ruleset.variations(game.history.state_at(game.step)).items():
        group = voice(Name(kind, "group"))
        for line in lines:
            words, said = f" {line} ".replace('"', " ").replace(":", " "), voice.typed(line)
            for name in [name for name in figures if f" {name} " in words] or [""]:
                found[name].setdefault(group, []).append((script_line(line, voice), said))
    return {name: {k: _shortened(v) for k, v in own.items()} for name, own in found.items()}


def _shortened(details: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Without the words that they all start with, which their sheet and their kind say."""
    words = [text.split(" ") for _, text in details]
    shared = sum(1 for _ in takewhile(lambda each: len(set(each)) == 1, zip(*words, strict=False)))
    cut = min(shared, min(map(len, words)) - 1) if details[1:] else 0
    return [(line, " ".join(own[cut:])) for (line, _), own in zip(details, words, strict=True)]


def _borders(game: Game, scene: Scene, palette: Palette) -> Iterator[Border]:
    edges, voice = palette.edges, game.voice
    for one, two in combinations(scene.areas if edges and scene.cell else (), 2):
        x1, y1 = max(one.x, two.x), max(one.y, two.y)
        x2 = min(one.x + one.width, two.x + two.width)
        y2 = min(one.y + one.height, two.y + two.height)
        meet = (x1 == x2 and y1 < y2) or (y1 == y2 and x1 < x2)
        if meet and one.id != two.id and "solid" not in (one.ground, two.ground):
            lines = ((filled(line, a=one.id, b=two.id), kind) for kind, line in edges)
            yield Border(
                (one.id, two.id),
                tuple(each * CELL / scene.cell for each in (x1, y1, x2, y2)),
                [(script_line(line, voice), voice(Name(kind, "group"))) for line, kind in lines],
            )
