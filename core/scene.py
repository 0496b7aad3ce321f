"""A position as shapes. The terminal, SVG and the web page all draw from this, and from no state.

A `name`, `kind`, `side` or `unit` is an id, which whoever draws it shows as a `Name`.
Lengths are whole numbers in a unit of the ruleset's choosing; x grows right and y grows down.
"""

from typing import Literal

from msgspec import Struct

from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Count, Msg, Text

Ground = Literal["open", "indoor", "water", "ice", "raised", "rough", "fog", "solid", "unknown"]
Edge = Literal["wall", "door", "open-door", "hedge", "barrier", "ledge", "stairs", "ladder", "line"]
Token = Literal["objective", "spawn", "exit", "noise", "hazard", "item", "machine", "other"]
Colour = Literal["", "red", "orange", "yellow", "green", "blue", "purple", "white", "black"]


class Area(Struct, frozen=True):
    """A rectangle of ground. Rectangles with one `id` are one zone; the first holds its pieces.

    `ground` says how to draw it and `kind` what the game calls it.
    """

    id: str
    x: int
    y: int
    width: int
    height: int
    ground: Ground = "open"
    kind: str = ""
    colour: Colour = ""
    notes: tuple[Text, ...] = ()


class Tile(Struct, frozen=True):
    """One of the pieces of card that a board is made of, with the code that is printed on it."""

    code: str
    x: int
    y: int
    width: int
    height: int


class Wall(Struct, frozen=True):
    """A line on the ground."""

    x1: int
    y1: int
    x2: int
    y2: int
    edge: Edge = "wall"
    kind: str = ""
    colour: Colour = ""


class Figure(Struct, frozen=True):
    """`count` like figures, in `area`, or else on a round base at `x`, `y`.

    `name` is the word that moves use, `symbol` one or two letters, and `enemy` marks a figure that
    no player moves.
    """

    name: str
    side: str
    symbol: str
    kind: str = ""
    count: int = 1
    enemy: bool = False
    area: str = ""
    x: int = 0
    y: int = 0
    radius: int = 0
    active: bool = False
    notes: tuple[Text, ...] = ()
    down: bool = False
    """It is dead or out of action, and lies where it fell."""


class Marker(Struct, frozen=True):
    """A token, in `area` or else at `x`, `y`."""

    name: str
    token: Token = "other"
    count: int = 1
    colour: Colour = ""
    area: str = ""
    x: int = 0
    y: int = 0


class Sheet(Struct, frozen=True):
    """A figure's or side's record, or anything else beside the board, as labelled values."""

    title: Text
    rows: tuple[tuple[Text, Text], ...]
    down: bool = False
    """Whether its figure has died, and left the board."""


class Scene(Struct, frozen=True, kw_only=True):
    """`cell` is the side of a square on a board of zones. On an open table it is 0, and `scale`
    units make one `unit`, such as an inch. Of the `status`, a whole sentence is the goal."""

    title: Text
    status: tuple[Text, ...] = ()
    width: int
    height: int
    cell: int = 0
    scale: int = 1
    unit: str = ""
    areas: tuple[Area, ...] = ()
    walls: tuple[Wall, ...] = ()
    figures: tuple[Figure, ...] = ()
    markers: tuple[Marker, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    tiles: tuple[Tile, ...] = ()

    def __post_init__(self) -> None:
        """Whatever draws a scene may take room and time in proportion to its lengths."""
        most = limits.SQUARES_A_SIDE if self.cell else limits.TABLE_SIDE
        longest = max(abs(self.width), abs(self.height), _furthest(self.areas, self.walls))
        if longest > most * (self.cell or self.scale):
            limit = Count(most, "square") if self.cell else f"{most:,} {self.unit}"
            raise BadInput(Msg("The board is past the limit of {limit} a side.", limit=limit))


_measured: tuple[object, object, int] = (), (), 0


def _furthest(areas: tuple[Area, ...], walls: tuple[Wall, ...]) -> int:
    """One scene after another mostly has the very same ground."""
    global _measured
    last = _measured
    if last[0] is areas and last[1] is walls:
        return last[2]
    lengths = [0]
    for area in areas:
        lengths += area.x, area.y, area.width, area.height
    for wall in walls:
        lengths += wall.x1, wall.y1, wall.x2, wall.y2
    found = max(map(abs, lengths))
    _measured = (areas, walls, found) if found else last
    return found


class Piece(Struct, frozen=True):
    """What a user can tap onto a position. `line` is its placement, such as `place walker {area}`.

    On an open table the line has `{x}` and `{y}` instead, in the scene's `unit`. Where the piece is
    put down more than once, `{n}` counts from 1. Of two taps, the first is `{start}`.
    """

    name: str
    line: str
    group: str = ""
    unique: bool = False
    """There is only one, so putting it down again moves it."""
    gear: str = ""
    """What follows its `line` when it is first put down, such as `with short-bow`."""


class Detail(Struct, frozen=True):
    """A placement that a tap adds to a position. If the thing is `held`, the line takes it away."""

    group: Text
    name: Text
    line: str
    held: bool = False


class Loose(Struct, frozen=True):
    """A token that a correction can take away, or move to `{area}` or `{x}`,`{y}`."""

    marker: Marker
    relocation: tuple[str, ...]
    removal: tuple[str, ...] = ()


class Aim(Struct, frozen=True):
    """A move or a question to rule on, legal or not, once the board is tapped for its gap.

    That is `{area}`, `{figure}` or `{x},{y}`. With no gap it needs no tap.
    """

    name: Text
    line: str


class Palette(Struct, frozen=True):
    """For building a position by tapping: each ready-made board's placements, and the pieces.

    `removal` and `relocation` are placements for the piece `{name}`, which is in `{here}`. Each of
    `edges` is a kind, and its placement between the zones `{a}` and `{b}`. Placements with one of
    the verbs of `stale` no longer hold once a figure that they name is moved. A game's `party` is
    chosen from those names.
    """

    boards: tuple[tuple[str, str], ...] = ()
    pieces: tuple[Piece, ...] = ()
    removal: str = ""
    relocation: str = ""
    edges: tuple[tuple[str, str], ...] = ()
    stale: tuple[str, ...] = ()
    party: tuple[str, ...] = ()
    rolled: tuple[str, ...] = ()
    """The verbs of the moves whose odds are worth asking."""
    tiling: str = ""
    tiles: tuple[str, ...] = ()
    """`tiling` is the verb that lays these in rows, each turned: `16R@90 20V@0 / . 17R@180`."""
