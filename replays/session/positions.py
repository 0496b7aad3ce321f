"""Positions that are no game: what the page's judge draws, and asks about."""

from collections.abc import Callable, Iterator
from itertools import combinations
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
from deadreckon.replays.drawing.ground import CELL
from deadreckon.replays.game import Game
from deadreckon.replays.inquiry import Inquiry, Reply, reply_of
from deadreckon.replays.session.edits import Edit, edited, filled, tiles_in, written
from deadreckon.replays.session.games import inquire
from deadreckon.replays.session.holdings import Holdings, holdings_of
from deadreckon.replays.session.play import Offer, offers_of, verb_of
from deadreckon.replays.session.replies import complaint, titled
from deadreckon.replays.session.rulesets import script_line
from deadreckon.replays.timeline import Frame, frame_of

T = TypeVar("T")

_NAME = "script"


class Option(Struct, frozen=True):
    """A line that could be added to the script. It takes away what is `held`."""

    group: str
    name: str
    line: str
    held: bool


class Aimed(Struct, frozen=True):
    """What to rule on, with a gap that a tap on the board fills."""

    name: str
    line: str


class Border(Struct, frozen=True):
    """Where two zones meet, as `x1, y1, x2, y2` in the picture, and what could be there."""

    zones: tuple[str, str]
    ends: tuple[float, ...]
    kinds: list[tuple[str, str]]


class Standing(Struct, frozen=True):
    """A figure or token, with the `area` that it is in. Moves call it `word`."""

    id: str
    name: str
    area: str
    count: int
    word: str
    details: list[Option]
    aims: list[Aimed]


class Position(Struct, frozen=True):
    """Where `script` ends, or where its `problem` stopped it.

    `details` are those that are about no figure. `rolled` are the offers that have odds.
    """

    ruleset: str
    script: str
    frame: Frame
    offers: tuple[Offer, ...]
    problem: str
    standing: list[Standing]
    details: list[Option]
    rolled: list[str]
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
        offers = offers_of(game)
        return Position(
            ruleset=game.ruleset.id,
            script=own,
            frame=frame_of(scene, voice),
            offers=offers,
            problem=voice(error.message) if error else "",
            standing=[_standing(game, each) for each in pieces],
            details=_details(game, None),
            rolled=[each.move for each in offers if verb_of(each.move) in palette.rolled],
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
            rules = {**script.ruleset.rules_in(None), **{each.id: each for each in ruling.rules}}
            return titled(voice.all(reply_of(ruling)), script.ruleset, rules, voice)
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


def _standing(game: Game, piece: Figure | Marker) -> Standing:
    voice, details, aims = game.voice, [], []
    if isinstance(piece, Figure):
        details, state = _details(game, piece), game.history.state_at(game.step)
        aims = [
            Aimed(voice(each.name), _with_gaps(each.line, voice))
            for each in game.ruleset.aims(state, piece)
        ]
    name, word = voice(Name(piece.name)), script_line(written(piece.name), voice)
    return Standing(piece.name, name, piece.area, piece.count, word, details, aims)


def _with_gaps(line: str, voice: Voice) -> str:
    """In the script's language. Numbers, which no language changes, hold the places of its gaps."""
    holders = {"area": 9001, "figure": 9002, "x": 9003, "y": 9004}
    said = script_line(filled(line, **holders), voice)
    for gap, holder in holders.items():
        said = said.replace(str(holder), f"{{{gap}}}")
    return said


def _details(game: Game, figure: Figure | None) -> list[Option]:
    """Their lines are put in the script's language only when one is added."""
    voice, found = game.voice, game.ruleset.details(game.history.state_at(game.step), figure)
    return [Option(voice(each.group), voice(each.name), each.line, each.held) for each in found]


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
                [(line, voice(Name(kind, "group"))) for line, kind in lines],
            )
