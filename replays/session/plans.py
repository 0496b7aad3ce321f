"""Boards and tile faces that are made by tapping, and kept in the group's box.

The page holds only the taps. Each time, the plan is opened from the box and given them all.
"""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from deadreckon.core.content import Content, records, with_record
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.files.packs import load_content, tables_of
from deadreckon.core.plans import Plan, Records, Spot
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import check_note, fold
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Name, Phrase, Text
from deadreckon.replays.box import Box
from deadreckon.replays.drawing.ground import CELL
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session.replies import complaint
from deadreckon.replays.timeline import Frame, frame_of

T = TypeVar("T")
_Word = Annotated[str, Meta(max_length=100)]
_Length = Annotated[float, Meta(ge=-1000, le=1000)]
_SCENARIOS, _TILES = "scenarios", "tiles"
_OUR_FILE = re.compile(r"(?m)^.*[/\\]packs[/\\].*?\.toml\s?:\d+\s?: ")
"""Where a shipped record is written, which is of no use to those whose face it no longer fits."""
_CHANGED = Msg("It has been kept since you began. This is how it is in the box now.")


class Drawing(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One of a ruleset's plans, on the record `name`. With no name it is new, and has a `title`.

    `base` is that of the `Drawn` on which the first tap was made.
    """

    plan: _Word
    name: _Word = ""
    taps: Annotated[list[tuple[_Word, _Length, _Length]], Meta(max_length=2000)] = []
    title: _Word = ""
    base: _Word = ""


class Subject(Struct, frozen=True):
    """Its `state` is `new`, `lacking`, `kept` in the box, or `shipped`."""

    plan: str
    name: str
    title: Text
    is_face: bool
    state: str


class Offered(Struct, frozen=True):
    id: str
    name: Text
    group: Text
    hint: Text
    on: bool | None


class Drawn(Struct, frozen=True, kw_only=True):
    """`unit` is a cell or an inch, in the picture's lengths. The last tap may be `refused`."""

    subject: Subject
    base: str
    frame: Frame
    unit: float
    tools: list[Offered]
    lacks: list[Text]
    notes: list[Text]
    faces: list[Subject]
    refused: Text


class Kept(Struct, frozen=True):
    """The record's name, and the group's pack as it then is."""

    name: str
    pack: str


class _Desk:
    def __init__(self, ruleset: str, language: str, box: Box) -> None:
        self.ruleset: Ruleset[Any] = get_ruleset(ruleset)
        self.box, self.voice = box, self.ruleset.voice(language)
        self.shipped = load_content(self.ruleset)

    def told(self, work: Callable[[], T]) -> T | Reply:
        try:
            packs = self.box.packs(self.ruleset)
            self.content: Content = load_content(self.ruleset, packs)
            self.tables = tables_of(packs[0]) if packs else {}
            self.voice = self.ruleset.voice(self.voice.language, self.content)
            return work()
        except BadInput as error:
            return complaint(_OUR_FILE.sub("", self.voice(error.message)))

    def in_box(self, kind: str, name: str) -> dict[str, Any]:
        named = self.tables.get(kind, {}).items()
        return next((keys for typed, keys in named if fold(typed) == fold(name)), {})

    def subjects(self) -> list[Subject]:
        found = []
        for word, plan in self.ruleset.plans().items():
            known, is_face = records(self.content, plan.kind), plan.kind == _TILES
            own = [name for name in known if name not in records(self.shipped, plan.kind)]
            found.append(Subject(word, "", plan.new, is_face, "new"))
            for name in plan.subjects(self.content, own):
                if is_face:
                    lacks = name not in known or getattr(known[name], "draft", False)
                else:
                    lacks = self.ruleset.needs_layout(self.content, name)
                state = (
                    "lacking" if lacks else "kept" if self.in_box(plan.kind, name) else "shipped"
                )
                title = Name(name) if is_face else Phrase(known[name].title)
                found.append(Subject(word, name, title, is_face, state))
        return found

    def subject(self, order: Drawing) -> Subject:
        for each in self.subjects():
            if (each.plan, each.name) == (order.plan, order.name):
                return each
        raise BadInput(Msg("There is no such board here."))

    def base(self, order: Drawing) -> str:
        """It changes with the record in the box, so that no tap is made twice over."""
        kind = self.ruleset.plans()[self.subject(order).plan].kind
        return sha256(repr(self.in_box(kind, order.name)).encode()).hexdigest()[:12]

    def replay(self, order: Drawing) -> tuple[Plan, Text]:
        """The plan after the taps that it takes, and why it does not take the last one."""
        plan = self.ruleset.plans()[self.subject(order).plan](
            self.ruleset, self.content, order.name
        )
        tools, refused = {tool.id: tool for tool in plan.tools()}, Joined([])
        if order.taps and order.base != self.base(order):
            return plan, _CHANGED
        for word, x, y in order.taps:
            try:
                if word not in tools:
                    raise BadInput(Msg("This game has no piece {name!r}.", name=word))
                tools[word].use(Spot(x, y))
                refused = Joined([])
            except BadInput as error:
                refused = Joined([error.message])
        return plan, refused

    def finished(self, order: Drawing) -> tuple[str, Records]:
        plan, refused = self.replay(order)
        if refused == _CHANGED:
            raise BadInput(refused)
        if lacks := list(plan.lacks()):
            raise BadInput(Joined(lacks, "\n"))
        title = check_note(order.title, "name").strip()
        name = order.name or self._name_for(plan, title)
        made = plan.records(name)
        if plan.kind == _SCENARIOS and not order.name:
            made[_SCENARIOS][name] = {"title": title} | made[_SCENARIOS][name]
        self._check(made)
        for kind, named in made.items():
            for own, keys in named.items():
                ours = records(self.shipped, kind).get(own)
                keys |= {k: None for k, v in keys.items() if not (v or getattr(ours, k, None))}
        return name, made

    def _name_for(self, plan: Plan, title: str) -> str:
        if not fold(title):
            raise BadInput(Msg("Give it a name."))
        taken = set(map(fold, records(self.content, plan.kind)))
        if plan.kind == _TILES:
            if fold(title) in taken:
                raise BadInput(Msg("There is a tile {code} already. Open that one.", code=title))
            return "-".join(title.split())
        stem = "-".join(filter(None, map(fold, re.findall(r"\w+", title))))[:30].strip("-")
        names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        return next(name for name in names if fold(name) not in taken)

    def _check(self, made: Records) -> None:
        """As the box does, but with no file or line in what it says."""
        content = self.content
        for kind, named in made.items():
            for name, keys in named.items():
                old = records(content, kind).get(name)
                before = msgspec.to_builtins(old) if old else {}
                gone = set(old.outdated(before, keys)) if old else set()
                kept = {key: value for key, value in before.items() if key not in gone}
                content = with_record(content, kind, name, kept | keys)
        flaws = [f for f in self.ruleset.check_content(content) if f.name in made.get(f.kind, ())]
        if told := [self.voice(f.message).partition("\n")[0] for f in flaws if not f.mild]:
            raise BadInput(Joined(dict.fromkeys(told), "\n"))


def subjects_of(ruleset: str, language: str, box: Box) -> list[Subject] | Reply:
    desk = _Desk(ruleset, language, box)
    return desk.told(lambda: desk.voice.all(desk.subjects()))


def drawn(ruleset: str, order: Drawing, language: str, box: Box) -> Drawn | Reply:
    desk = _Desk(ruleset, language, box)

    def work() -> Drawn:
        (plan, refused), voice = desk.replay(order), desk.voice
        scene, faces = plan.scene(), set(plan.faces())
        frame = frame_of(scene, voice)
        return Drawn(
            subject=voice.all(desk.subject(order)),
            base=desk.base(order),
            frame=frame,
            unit=frame.picture.per_unit or CELL,
            tools=voice.all([Offered(t.id, t.name, t.group, t.hint, t.on) for t in plan.tools()]),
            lacks=[*map(voice, plan.lacks())],
            notes=[*map(voice, plan.notes())],
            faces=voice.all(
                [each for each in desk.subjects() if each.is_face and each.name in faces]
            ),
            refused=voice(refused),
        )

    return desk.told(work)


def packed(ruleset: str, order: Drawing, language: str, box: Box) -> Kept | Reply:
    """The group's pack as it would be with the drawing. Nothing is written."""
    desk = _Desk(ruleset, language, box)

    def work() -> Kept:
        name, made = desk.finished(order)
        return Kept(name, box.amended(desk.ruleset, made))

    return desk.told(work)


def keep(ruleset: str, order: Drawing, language: str, box: Box) -> Kept | Reply:
    desk = _Desk(ruleset, language, box)

    def work() -> Kept:
        name, made = desk.finished(order)
        return Kept(name, box.amend(desk.ruleset, made))

    return desk.told(work)


def forget(ruleset: str, order: Drawing, language: str, box: Box) -> Kept | Reply:
    """Take a drawing out of the box. Of a shipped record, what else was changed in it stays."""
    desk = _Desk(ruleset, language, box)

    def work() -> Kept:
        plan, _ = desk.replay(Drawing(plan=order.plan, name=order.name))
        gone = {
            kind: {
                name: dict.fromkeys(
                    keys if name in records(desk.shipped, kind) else desk.in_box(kind, name)
                )
                for name, keys in named.items()
            }
            for kind, named in plan.records(order.name).items()
        }
        return Kept(order.name, box.amend(desk.ruleset, gone))

    return desk.told(work)
