"""A whole scene as text: its status, the board, the key, and the sheets side by side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from deadreckon.core.scene import Scene, Sheet
from deadreckon.events.message import Joined, Listed, Msg, Text
from deadreckon.events.voice import Voice
from deadreckon.replays.drawing import glyphs
from deadreckon.replays.drawing.canvas import Line, flow, printable, width_of
from deadreckon.replays.drawing.lettering import Lettering
from deadreckon.replays.drawing.zones import ZoneBoard

if TYPE_CHECKING:
    from deadreckon.replays.drawing.tabletop import Tabletop

_SHEET_WIDTH = 36
_SMALL_WIDTH = 18
_GUTTER = 2


def draw(
    scene: Scene, voice: Voice, width: int = 80, *, sheets: bool = True, height: int | None = None
) -> list[Line]:
    """Lines of at most `width` columns, unless the board has too many zones for that.

    An open table is made small enough for `height` lines.
    """
    lettering = Lettering(scene, voice)
    scene = lettering.scene
    heading = [(voice(scene.title), "title"), *((voice(each), "") for each in scene.status)]
    lines = flow(heading, width, " · ")
    if scene.width and scene.height and (scene.areas or not scene.cell):
        board = _board(scene, width, height)
        lines += board.lines()
        lines += flow(glyphs.key(lettering, board.named), width, "  ")
    lines += flow(((voice(note), "") for note in _notes(scene)), width, "; ")
    return lines + sheet_lines(scene.sheets, voice, width) if sheets else lines


def _board(scene: Scene, width: int, height: int | None) -> "ZoneBoard | Tabletop":
    if scene.cell:
        return ZoneBoard(scene, width)
    from deadreckon.replays.drawing.tabletop import Tabletop

    return Tabletop(scene, width, height)


def side_by_side(scenes: Sequence[Scene], voice: Voice, width: int) -> list[Line]:
    """Small boards of the same things, under their titles and over one key."""
    across, lines = max((width + _GUTTER) // (_SMALL_WIDTH + _GUTTER), 1), list[Line]()
    lettered = [Lettering(scene, voice) for scene in scenes]
    for first in range(0, len(scenes), across):
        columns = [
            [[(voice(each.scene.title), "title")], *ZoneBoard(each.scene, _SMALL_WIDTH).lines()]
            for each in lettered[first : first + across]
        ]
        for parts in zip_longest(*columns):
            lines.append([s for part in parts for s in _padded(part or [], _SMALL_WIDTH + _GUTTER)])
    return lines + [
        line for each in lettered[:1] for line in flow(glyphs.key(each, set()), width, "  ")
    ]


def as_text(lines: Sequence[Line]) -> str:
    """The lines with no styles."""
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def _notes(scene: Scene) -> Iterator[Text]:
    """What the board cannot show, and no sheet does."""
    on_sheets = {sheet.title for sheet in scene.sheets}
    for area in scene.areas:
        if area.notes:
            yield Joined([area.id, Listed(area.notes, "")], ": ")
    for figure in scene.figures:
        if figure.notes and figure.name not in on_sheets:
            where = Msg("{piece} in {area}", piece=figure.name, area=figure.area)
            yield Joined([where if figure.area else figure.name, Listed(figure.notes, "")], ": ")


def sheet_lines(sheets: Sequence[Sheet], voice: Voice, width: int) -> list[Line]:
    across = max(min((width + _GUTTER) // (_SHEET_WIDTH + _GUTTER), len(sheets)), 1)
    each = (width + _GUTTER) // across - _GUTTER
    lines: list[Line] = []
    for first in range(0, len(sheets), across):
        lines.append([])
        columns = [_sheet(sheet, voice, each) for sheet in sheets[first : first + across]]
        for parts in zip_longest(*columns):
            lines.append([span for part in parts for span in _padded(part or [], each + _GUTTER)])
    return lines


def _sheet(sheet: Sheet, voice: Voice, width: int) -> list[Line]:
    rows = [(voice(label), voice(value)) for label, value in sheet.rows]
    lines = flow([(voice(sheet.title), "title")], width)
    indent = min(max((width_of(label) for label, _ in rows), default=0) + 2, width // 2)
    for label, value in rows:
        labels = flow([(printable(label), "dim")], indent - 1)
        words = flow(((word, "") for word in value.split() or ["-"]), width - indent)
        for left, right in zip_longest(labels, words):
            lines.append(_padded(left or [], indent) + (right or []))
    return lines


def _padded(line: Line, width: int) -> Line:
    return [*line, (" " * (width - sum(width_of(text) for text, _ in line)), "")]
