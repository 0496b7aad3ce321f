"""What a tap does to a position's script, whatever language its lines are in."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from deadreckon.core.files.packs import load_content
from deadreckon.core.language.catalogues import languages
from deadreckon.core.scene import Piece
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import Script, parse_script
from deadreckon.core.words import Words, fold, quoted
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Name
from deadreckon.events.voice import Voice
from deadreckon.replays.session.rulesets import script_line

_Word = Annotated[str, Meta(max_length=2000)]
_MOST_KEPT = 60


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """`put` or `take` the piece `name`, `add` the line `name`, or lay the `board` it starts.

    For `tiles`, it is their rows. A piece that takes two taps has the first as its `start`.
    """

    kind: Literal["put", "take", "add", "board", "tiles"]
    name: Annotated[str, Meta(max_length=limits.PACK_BYTES)]
    area: _Word = ""
    x: float = 0
    y: float = 0
    start: _Word = ""


def edited(text: str, script: Script, edit: Edit, voice: Voice) -> str:
    editor = _Editor(text, script, voice)
    getattr(editor, edit.kind)(edit)
    return "".join(f"{line}\n" for line in editor.lines.values())


def tiles_in(script: Script, tiling: str) -> list[list[str]]:
    """The rows of tiles that a script lays, if it does."""
    rows = []
    for words in (Words.typed(line.text) for line in script.lines if line.kind == "placement"):
        if tiling and words.take(tiling):
            rows = [row.split() for row in words.rest().split("/")]
    return rows


def filled(line: str, **values: Any) -> str:
    """A palette's placement, with its gaps filled in."""

    def value(gap: re.Match[str]) -> str:
        found = values.get(gap[1], gap[0])
        return f"{found:g}" if isinstance(found, float) else str(found)

    return re.sub(r"\{(\w+)\}", value, line)


def written(name: str) -> str:
    return quoted(name) if " " in name else name


class _Editor:
    def __init__(self, text: str, script: Script, voice: Voice) -> None:
        self.lines = dict(enumerate(text.rstrip().splitlines(), 1))
        self._script, self._voice = script, voice
        self._palette = script.ruleset.palette(load_content(script.ruleset, script.setup.packs))
        self._voices = [Voice(), *map(script.ruleset.voice, languages())]

    def add(self, edit: Edit) -> None:
        self._append(script_line(edit.name, self._voice))

    def put(self, edit: Edit) -> None:
        """One of a kind is moved. The placements that rested on where it was go."""
        piece = next((each for each in self._palette.pieces if each.name == edit.name), None)
        if piece is None:
            raise BadInput(Msg("This game has no piece {name!r}.", name=edit.name[:80]))
        verb = piece.line.split()[0]
        earlier = self._naming(piece.name, [verb]) if piece.unique else self._with_verb([verb])
        place = {"area": edit.area, "x": float(edit.x), "y": float(edit.y), "start": edit.start}
        line = filled(piece.line, n=len(earlier) + 1, **place)
        if not (piece.unique and earlier):
            self._append(script_line(f"{line} {piece.gear}".strip(), self._voice))
            return
        self._drop(self._naming(piece.name, self._palette.stale))
        line, last = script_line(line, self._voice), earlier[-1]
        is_setting = all(each.kind == "placement" for each in self._script.lines)
        if is_setting and (found := self._start_of(piece).match(self.lines[last])):
            self.lines[last] = line + self.lines[last][found.end() :]
        else:
            self._append(line)

    def take(self, edit: Edit) -> None:
        if any(each.unique and each.name == edit.name for each in self._palette.pieces):
            self._drop(self._naming(edit.name))
        elif self._palette.removal:
            line = filled(self._palette.removal, name=written(edit.name), here=edit.area)
            self._append(script_line(line, self._voice))

    def tiles(self, edit: Edit) -> None:
        """They take the place of the board, or of a scenario's map."""
        header = [
            line.text for line in self._script.header if line.kind not in ("scenario", "position")
        ]
        header += [script_line("position", self._voice)] if self._script.setup.packs else []
        line = f"{script_line(self._palette.tiling, self._voice)} {edit.name}"
        self.board(Edit("board", "\n".join([*header, line])))

    def board(self, edit: Edit) -> None:
        """Those of the position's placements that the new board takes stay."""
        start = edit.name.rstrip().splitlines()
        verbs = {lines.split()[0] for _, lines in self._palette.boards} | {self._palette.tiling}
        boards = self._with_verb(verbs)
        kept = [
            line.text
            for line in self._script.lines
            if line.kind == "placement" and line.number not in boards
        ]
        if _plays([*start, *kept]):
            start += kept
        else:
            for line in kept[:_MOST_KEPT]:
                start += [line] if _plays([*start, line]) else []
        self.lines = dict(enumerate(start, 1))

    def _append(self, line: str) -> None:
        self.lines[max(self.lines, default=0) + 1] = line

    def _drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            del self.lines[number]

    def _with_verb(self, verbs: Iterable[str] | None) -> list[int]:
        """The numbers of the placements that start with one of these, or of them all."""
        known = self._script.ruleset.all_placements
        return [
            line.number
            for line in self._script.lines
            if line.kind == "placement"
            and (
                verbs is None
                or Words.typed(line.text).maybe(known.by_name(), known.spellings()) in [*verbs]
            )
        ]

    def _naming(self, name: str, verbs: Iterable[str] | None = None) -> list[int]:
        spellings = {_spaced(voice(Name(name))) for voice in self._voices}
        numbers = (number for number in self._with_verb(verbs) if number in self.lines)
        return [n for n in numbers if any(each in _spaced(self.lines[n]) for each in spellings)]

    def _start_of(self, piece: Piece) -> re.Pattern[str]:
        """A line that puts the piece down, as far as its place."""
        line = filled(piece.line, area=9000, x=9000, y=9000)
        spellings = (re.escape(voice.typed(line)) for voice in self._voices)
        pattern = "|".join(spellings).replace("9000", r"[^\s,]+")
        return re.compile(rf"(?:{pattern})(?=\s|$)", re.IGNORECASE)


def _spaced(text: str) -> str:
    words = re.findall(r'[^\s:,"]+', text)
    return f" {' '.join(map(fold, words))} "


def _plays(lines: list[str]) -> bool:
    return not play_script(parse_script("\n".join(lines))).error
