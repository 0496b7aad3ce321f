"""Boards and tile faces that an owner makes by tapping, for `Ruleset.plans`.

A plan is never stored. It is opened from the content and given each tap in turn, and what it has
become is written as a pack's records.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from deadreckon.core.scene import Area, Scene, Tile
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Text

if TYPE_CHECKING:
    from deadreckon.core.ruleset import Ruleset

T = TypeVar("T")
Records = dict[str, dict[str, dict[str, Any]]]
"""Keys of records, by kind and name. A key that is `None` is taken out."""

SIZE, GOALS = Msg("Size"), Msg("Goal")
START = "⚑"
"""The symbol of a figure that stands for where the party starts."""


class Spot(Struct, frozen=True):
    """Where a finger came down: in cells, or on an open table in its unit."""

    x: float
    y: float

    @property
    def cell(self) -> tuple[int, int]:
        """As a row and a column."""
        return int(self.y // 1), int(self.x // 1)

    @property
    def border(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The two cells whose common side is the nearest."""
        (row, column), across, down = self.cell, self.x % 1 - 0.5, self.y % 1 - 0.5
        if abs(across) > abs(down):
            column -= across < 0
            return (row, column), (row, column + 1)
        row -= down < 0
        return (row, column), (row + 1, column)


class Tool(Struct, frozen=True):
    """It is chosen and then used at each tap on the board, as its `hint` says.

    One with no hint is used at once. It may be a switch, which is `on` or off. `use` raises
    `BadInput`, having changed nothing, where it cannot be used.
    """

    id: str
    name: Text
    group: Text
    hint: Text
    use: Callable[[Spot], None]
    on: bool | None = None


class Plan(ABC):
    """One thing that is being drawn: a record of the content's `kind`, or with no `name` a new one.

    `new` says what a new one is. Its tools are the same whatever has been drawn.
    """

    kind: ClassVar[str] = "scenarios"
    new: ClassVar[Text]

    def __init__(self, ruleset: "Ruleset[Any]", content: Any, name: str) -> None:
        self.ruleset, self.content, self.name = ruleset, content, name

    @classmethod
    @abstractmethod
    def subjects(cls, content: Any, own: Sequence[str]) -> Iterable[str]:
        """The names that it can open. `own` are those of its kind that an owner has added."""

    @abstractmethod
    def tools(self) -> Iterable[Tool]: ...

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def records(self, name: str) -> Records:
        """What it has become, under that name."""

    def lacks(self) -> Iterable[Text]:
        """What must be done before it can be kept. The content's own checks come after."""
        return ()

    def notes(self) -> Iterable[Text]:
        """What else helps to draw it."""
        return ()

    def faces(self) -> Iterable[str]:
        """The records of the kind `tiles` that it needs, and that are still to be drawn."""
        return ()


class Grid(Generic[T]):
    """Rows of cells or tiles, which grow and shrink on the right and below."""

    def __init__(self, rows: Iterable[Iterable[T]], blank: T, sides: range, side: int = 1) -> None:
        """Each slot is `side` cells across, and there may be any of `sides` slots each way."""
        self.rows, self.blank, self.sides, self.side = [*map(list, rows)], blank, sides, side
        self.width = max(map(len, self.rows))
        self.rows = [row + [blank] * (self.width - len(row)) for row in self.rows]

    def slot(self, spot: Spot) -> tuple[int, int]:
        row, column = (each // self.side for each in spot.cell)
        if not (0 <= row < len(self.rows) and 0 <= column < self.width):
            raise off_the_board()
        return row, column

    def __getitem__(self, slot: tuple[int, int]) -> T:
        return self.rows[slot[0]][slot[1]]

    def __setitem__(self, slot: tuple[int, int], value: T) -> None:
        self.rows[slot[0]][slot[1]] = value

    def slots(self) -> Iterator[tuple[int, int]]:
        return product(range(len(self.rows)), range(self.width))

    def trimmed(self) -> list[list[T]]:
        """Without the blank rows below, and the blank columns on the right."""
        used = [slot for slot in self.slots() if self[slot] != self.blank]
        height, width = (max((slot[axis] for slot in used), default=-1) + 1 for axis in (0, 1))
        return [row[:width] for row in self.rows[:height]]

    def tools(self) -> Iterator[Tool]:
        for word, name, down, across in (
            ("wider", Msg("Add a column"), 0, 1),
            ("taller", Msg("Add a row"), 1, 0),
            ("narrower", Msg("Remove the last column"), 0, -1),
            ("shorter", Msg("Remove the last row"), -1, 0),
        ):
            yield Tool(word, name, SIZE, "", partial(self._resize, down, across))

    def _resize(self, down: int, across: int, _: Spot) -> None:
        height, width = len(self.rows) + down, self.width + across
        if (height if down else width) not in self.sides:
            text = Msg(
                "Each side has from {least} to {most}.", least=self.sides[0], most=self.sides[-1]
            )
            raise BadInput(text)
        self.rows = [
            [*row, self.blank][:width] for row in [*self.rows, [self.blank] * width][:height]
        ]
        self.width = width

    def vacant(self, slots: Iterable[tuple[int, int]]) -> tuple[Area, ...]:
        """Somewhere to tap, where nothing lies yet. Its id is blank, and unlike any other."""
        side = self.side
        return tuple(
            Area(" " * n, column * side, row * side, side, side, "unknown", "empty place")
            for n, (row, column) in enumerate(slots, 1)
        )

    def outline(self, slot: tuple[int, int], code: str) -> Tile:
        return Tile(code, slot[1] * self.side, slot[0] * self.side, self.side, self.side)


def off_the_board() -> BadInput:
    return BadInput(Msg("Nothing is laid there."))


def switched(chosen: list[T], one: T) -> None:
    """Add it, or take it out if it is there."""
    if one in chosen:
        chosen.remove(one)
    else:
        chosen.append(one)
