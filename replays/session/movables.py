"""The corrections that a referee makes by moving pieces on the board."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Loose, Palette, Scene
from deadreckon.core.state import State
from deadreckon.events.message import Name, Text
from deadreckon.replays.drawing.lettering import coloured
from deadreckon.replays.session.edits import filled, written

Lines = tuple[str, ...]


class Movable(Struct, frozen=True):
    """A figure or token in `area`, or at `x`, `y` of an open table.

    Its `relocations` put one, two and so on of its stack at `{area}` or `{x}`,`{y}`, and its
    `removals` take as many away.
    """

    id: str
    name: Text
    relocations: list[Lines]
    removals: list[Lines]
    area: str = ""
    x: float = 0
    y: float = 0
    is_token: bool = False


def movables_of(ruleset: Ruleset[Any], state: State[Any], scene: Scene) -> Iterator[Movable]:
    """The figures come first. The rules may hold one of them as a token."""
    palette, loose = ruleset.palette(state.content), list(ruleset.loose(state))
    own = {piece.name: piece.line for piece in palette.pieces if piece.unique}
    drawn = {(each.name, each.area) for each in scene.figures}
    tokens = [_token(each, scene, (each.marker.name, each.marker.area) in drawn) for each in loose]
    as_tokens = {(each.id, each.area) for each in tokens}
    for figure in (each for each in scene.figures if (each.name, each.area) not in as_tokens):
        name, area = written(figure.name), figure.area
        some = [name, *(f"{count} {name}" for count in range(2, figure.count + 1))]
        moved, gone = (
            list[Lines]((filled(line, name=each, here=area),) for each in some if line)
            for line in (palette.relocation, palette.removal)
        )
        if figure.name in own:
            yield Movable(figure.name, Name(figure.name), [(own[figure.name],)], [], area)
        elif moved:
            yield Movable(figure.name, Name(figure.name), moved, gone * figure.enemy, area)
    yield from tokens


def _token(loose: Loose, scene: Scene, is_figure: bool) -> Movable:
    marker = loose.marker
    return Movable(
        marker.name,
        coloured(marker.colour, Name(marker.name)),
        [loose.relocation],
        [loose.removal] if loose.removal else [],
        marker.area,
        marker.x / scene.scale,
        marker.y / scene.scale,
        is_token=not is_figure,
    )


def spares_of(palette: Palette) -> Iterator[Movable]:
    """What one tap puts down, and of which there are several."""
    for piece in palette.pieces:
        if not piece.unique and piece.line.split()[0] == "place":
            yield Movable(piece.name, Name(piece.name), [(piece.line,)], [])
