"""A game as a page shows it: its story and landmarks, and a frame for each stop of a walk."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.engine.views import view_of
from deadreckon.core.scene import Scene, Sheet
from deadreckon.core.sentences import USUAL
from deadreckon.core.tallies import deeds
from deadreckon.events.event import Event
from deadreckon.events.kernel import DiceRolled, Face, Marked, RoundBegan
from deadreckon.events.message import Joined, Msg, Name, Text
from deadreckon.events.step import Step
from deadreckon.events.voice import Voice
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.drawing.picture import Picture, picture
from deadreckon.replays.game import Game
from deadreckon.replays.story import Filter, Passage, input_in_words
from deadreckon.replays.walk import WHOLE, stops_of

RULE_ID = re.compile(r"[\w-]+(?:\.[\w*+-]+)+")
_MOST_ARROWS = 60


class Die(Struct, frozen=True):
    """`hit` is `None` for a die that is just read."""

    die: str
    face: Face
    name: Text
    hit: bool | None


class Sentence(Struct, frozen=True, omit_defaults=True):
    index: int
    text: Text
    rule: str
    weight: int
    dice: tuple[Die, ...] = ()


class Entry(Struct, frozen=True):
    """One step. `stops` are the events that a walk stops after, before it stops after them all.

    `rounds` has the round at each of those.
    """

    said: Text
    rounds: tuple[Text, ...]
    live: bool
    sentences: tuple[Sentence, ...]
    stops: tuple[int, ...]


class Landmark(Struct, frozen=True):
    """`name` is what a point's address has, and `title` what is shown."""

    step: int
    kind: Literal["round", "mark", "death", "wound", "objective"]
    name: str
    title: Text


class Reel(Struct, frozen=True):
    """`entries` has every step, undone ones too, so a step's number is its index.

    `round` is the game's own word for one.
    """

    title: Text
    round: Text
    entries: tuple[Entry, ...]
    landmarks: tuple[Landmark, ...]


class Row(Struct, frozen=True, array_like=True):
    """A line of a sheet. `before` is its other value, where that differs."""

    label: str
    value: str
    before: str | None


class Frame(Struct, frozen=True):
    """One position, with what differs from another marked."""

    title: str
    status: tuple[str, ...]
    picture: Picture
    sheets: tuple[tuple[str, tuple[Row, ...], bool], ...]
    """Each has its title, its rows, and whether its figure has died."""


def reel_of(game: AnyGame) -> Reel:
    """The game up to its point, as its seat may know it."""
    pairs = list(zip(game.story(Filter(everything=True)), game.steps(), strict=True))
    landmarks = [each for passage, step in pairs for each in _landmarks(game, passage, step)]
    live = {passage.step for passage, _ in pairs if passage.live}
    moved = {each.name for each in landmarks if each.kind == "mark" and each.step in live}
    landmarks = [e for e in landmarks if e.kind != "mark" or e.step in live or e.name not in moved]
    entries = tuple(_entry(game, passage, step) for passage, step in pairs)
    landmarks.sort(key=lambda each: each.step)
    return game.voice.all(Reel(game.scene().title, Name("round"), entries, tuple(landmarks)))


def _entry(game: AnyGame, passage: Passage, step: Step) -> Entry:
    sentences = tuple(
        Sentence(
            told.index,
            _by_titles(game, told.text),
            told.rule,
            game.ruleset.weight_of(event),
            _dice(event),
        )
        for told, event in zip(passage.events, step.events, strict=True)
        if told.text
    )
    now = passage.events[-1].round if passage.events else passage.round
    stops = tuple(index for _, index in stops_of(passage) if index != WHOLE)
    rounds = tuple(map(_round, (*(passage.events[index].round for index in stops), now)))
    return Entry(input_in_words(passage.by, passage.said), rounds, passage.live, sentences, stops)


def _round(number: int) -> Text:
    return Msg("{round:cap} {n}", round=Name("round"), n=number)


def _dice(event: Event) -> tuple[Die, ...]:
    if not isinstance(event, DiceRolled):
        return ()
    return tuple(
        Die(event.die, face, Name(str(face), "face"), event.succeeds(face)) for face in event.faces
    )


def _landmarks(game: AnyGame, passage: Passage, step: Step) -> Iterator[Landmark]:
    for event in step.events:
        if isinstance(event, Marked):
            yield Landmark(event.step, "mark", event.name, Msg("Mark: {name}", name=event.name))
        elif passage.live and isinstance(event, RoundBegan):
            yield Landmark(step.step, "round", str(event.round), _round(event.round))
        elif passage.live:
            for deed in deeds(game.ruleset.tallies, event):
                if deed.kind == "death":
                    title: Text = Msg("Death of {who}", who=Name(deed.target))
                    yield Landmark(step.step, "death", deed.target, title)
                elif deed.kind == "wound" and deed.amount:
                    title = Msg("Wound to {who}", who=Name(deed.target))
                    yield Landmark(step.step, "wound", deed.target, title)
                elif deed.kind == "objective":
                    title = Joined([Msg("Objective"), deed.actor and Name(deed.actor)], ": ")
                    yield Landmark(step.step, "objective", deed.actor, title)


def frame_at(game: AnyGame, event: int | None = None) -> Frame:
    """The game's point, or one `event` of its step, against the stop before."""
    step = game.step
    told = () if event is None else game.steps()[step].events[:event]
    earlier = [index for index, each in enumerate(told) if game.ruleset.tell(each)]
    if step == 0:
        return frame_of(game.scene(), game.voice)
    before = game.scene(earlier[-1]) if earlier else game.at(step - 1).scene()
    events = game.steps()[step].events if event is None else ()
    weighty = [index for index, each in enumerate(events) if game.ruleset.weight_of(each) >= USUAL]
    via = [game.scene(index) for index in weighty[:_MOST_ARROWS]] if weighty[1:] else []
    return frame_of(game.scene(event), game.voice, before, via=via)


def frame_of(
    scene: Scene,
    voice: Voice,
    other: Scene | None = None,
    *,
    arrows: bool = True,
    via: Sequence[Scene] = (),
) -> Frame:
    others = {voice(sheet.title): sheet for sheet in other.sheets} if other else {}
    sheets = tuple(
        [_compared(sheet, others.get(voice(sheet.title)), voice) for sheet in scene.sheets]
    )
    drawn = picture(scene, voice, other, arrows=arrows, via=via)
    return Frame(voice(scene.title), tuple(map(voice, scene.status)), drawn, sheets)


def frames_of(game: AnyGame, entries: Iterable[Entry]) -> Iterator[tuple[int, int | None, Frame]]:
    """In one pass: the frame at each stop of each step, and then at the step's end."""
    voice, before = game.voice, None
    scenes = _Scenes(game)
    for step, entry in enumerate(entries):
        *via, scene = scenes.of(step, entry.stops)
        for event, each, earlier in zip(entry.stops, via, [before, *via], strict=False):
            yield step, event, frame_of(each, voice, earlier)
        yield step, None, frame_of(scene, voice, before, via=via)
        before = scene


class _Scenes:
    """Those of a game's steps in order, with one fold. A sheet is spoken only when it changes."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._state: Any = None
        self._spoken: dict[int, tuple[Sheet, Sheet]] = {}

    def of(self, step: int, stops: Sequence[int]) -> Iterator[Scene]:
        game = self._game
        if not isinstance(game, Game):  # A log from a service may lack its secrets.
            yield from map(game.at(step).scene, (*stops, None))
            return
        history, reducers = game.history, game.ruleset.reducer_of
        if not step or history.previous(step) != step - 1:
            self._state = history.state_at(history.previous(step))
        for index, event in enumerate(history.steps[step].events):
            reducers[type(event)](self._state, event)
            if index in stops:
                yield self._scene()
        yield self._scene()

    def _scene(self) -> Scene:
        game, sheets = self._game, []
        scene = game.ruleset.scene(view_of(game.ruleset, self._state, game.seat))
        for place, sheet in enumerate(scene.sheets):
            last = self._spoken.get(place)
            if not (last and (last[0] is sheet or last[0] == sheet)):
                last = self._spoken[place] = sheet, game.voice.all(sheet)
            sheets.append(last[1])
        return replace(scene, sheets=tuple(sheets))


@lru_cache(maxsize=256)
def _compared(sheet: Sheet, other: Sheet | None, voice: Voice) -> tuple[str, tuple[Row, ...], bool]:
    rows = _rows(_said(sheet, voice), _said(other, voice) if other else None)
    return voice(sheet.title), tuple(rows), sheet.down


def _said(sheet: Sheet, voice: Voice) -> dict[str, str]:
    return {voice(label): voice(value) for label, value in sheet.rows}


def _rows(own: dict[str, str], other: dict[str, str] | None) -> Iterator[Row]:
    for label in own | (other or {}):
        value = own.get(label, "")
        before = value if other is None else other.get(label, "")
        yield Row(label, value, None if before == value else before)


def _by_titles(game: AnyGame, text: Text) -> str:
    """A sentence that names a rule, as a waiver's does, gives its title."""

    def title(found: re.Match[str]) -> str:
        if found[0] not in game.ruleset.rules:
            return found[0]
        return game.voice.grammar.quotes.format(game.voice(brief_of(game.ruleset, found[0]).title))

    said = game.voice(text)
    return RULE_ID.sub(title, said) if "." in said[:-1] else said
