"""A board of zones as text. A row grows until all that stands in it fits."""

from collections.abc import Iterator
from itertools import accumulate, product

from deadreckon.core.scene import Area, Scene, Tile, Wall
from deadreckon.replays.drawing import glyphs
from deadreckon.replays.drawing.canvas import Canvas, Line, flow

_JOINTS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""By the walls that meet: north 1, east 2, south 4, west 8."""
_DOORS = ("door", "open-door")
_NARROWEST, _WIDEST = 5, 13
_TALLEST = 3
"""Where names would take more lines than this, symbols stand for them."""

Square = tuple[int, int]


class ZoneBoard:
    def __init__(self, scene: Scene, width: int) -> None:
        self._scene = scene
        columns, rows = -(-scene.width // scene.cell), -(-scene.height // scene.cell)
        pitch = min(max((width - 1) // max(columns, 1), _NARROWEST), _WIDEST)
        self._xs = [column * pitch for column in range(columns + 1)]
        self._zones = {square: area for area in scene.areas for square in self._squares(area)}
        self.named: set[str] = set()
        """The figures that had room for their names."""
        firsts = {area.id: area for area in reversed(scene.areas)}
        self._texts = [(area, self._text(area, pitch)) for area in firsts.values()]
        heights = [2] * rows
        for area, lines in self._texts:
            top, bottom = self._line(area.y), min(self._line(area.y + area.height), rows)
            if top < bottom:
                heights[top] += max(0, len(lines) - sum(heights[top:bottom]) - (bottom - top - 1))
        self._ys = list(accumulate((height + 1 for height in heights), initial=0))
        self._canvas = Canvas(self._xs[-1] + 1, self._ys[-1] + 1)

    def lines(self) -> list[Line]:
        for square, area in self._zones.items():
            self._ground(square, area)
        for tile in self._scene.tiles:
            self._border(tile)
        self._walls()
        for tile in self._scene.tiles:
            self._code(tile)
        for area, lines in self._texts:
            x, y = self._corner(self._line(area.x), self._line(area.y))
            for number, line in enumerate(lines, 1):
                self._canvas.write(x + 1, y + number, line)
        return self._canvas.lines()

    def _line(self, length: int) -> int:
        return round(length / self._scene.cell)

    def _corner(self, column: int, row: int) -> Square:
        return _nearest(self._xs, column), _nearest(self._ys, row)

    def _squares(self, area: Area) -> Iterator[Square]:
        for row in range(self._line(area.y), self._line(area.y + area.height)):
            for column in range(self._line(area.x), self._line(area.x + area.width)):
                yield column, row

    def _text(self, area: Area, pitch: int) -> list[Line]:
        scene = self._scene
        room = max(self._line(area.width), 1) * pitch - 1
        figures = [figure for figure in scene.figures if figure.area == area.id]
        spans = [glyphs.figure_span(scene, figure, room) for figure in figures]
        if len(flow(spans, room)) > _TALLEST:
            spans = [glyphs.figure_span(scene, figure) for figure in figures]
        self.named |= {
            figure.name
            for figure, (text, _) in zip(figures, spans, strict=True)
            if text.endswith(figure.name)
        }
        markers = [glyphs.marker_span(each) for each in scene.markers if each.area == area.id]
        label = [] if area.ground == "solid" else [(area.id, area.colour or "dim")]
        return flow([*label, *markers], room) + flow(spans, room)

    def _ground(self, square: Square, area: Area) -> None:
        column, row = square
        (left, top), (right, bottom) = self._corner(*square), self._corner(column + 1, row + 1)
        if glyph := glyphs.ground_glyph(area):
            solid = area.ground == "solid"
            for y in range(top + 1, bottom):
                for x in range(left + 1, right):
                    if solid or ((right - x) % 4 == 2 and y == bottom - 1):
                        self._canvas.put(x, y, glyph, "dim")
        for (across, down), x, y in (
            ((-1, 0), left, 0),
            ((1, 0), right, 0),
            ((0, -1), 0, top),
            ((0, 1), 0, bottom),
        ):
            other = self._zones.get((column + across, row + down))
            if other is None or other.id != area.id:
                if down:
                    self._canvas.put(left + 1, y, "┄" * (right - left - 1), "dim")
                for line in range(top + 1, bottom) if across else ():
                    self._canvas.put(x, line, "┆", "dim")

    def _box(self, tile: Tile) -> tuple[Square, Square]:
        return (
            self._corner(self._line(tile.x), self._line(tile.y)),
            self._corner(self._line(tile.x + tile.width), self._line(tile.y + tile.height)),
        )

    def _border(self, tile: Tile) -> None:
        """A solid line, where zones have a dotted one."""
        (left, top), (right, bottom) = self._box(tile)
        for y in (top, bottom):
            self._canvas.put(left, y, "─" * (right - left + 1), "dim")
        for x, y in product((left, right), range(top + 1, bottom)):
            self._canvas.put(x, y, "│", "dim")

    def _code(self, tile: Tile) -> None:
        """On the top border, round a corner of its zones, where it hides no door."""
        x, y = self._corner(self._line(tile.x) + 1, self._line(tile.y))
        self._canvas.put(max(x - len(tile.code) // 2, 0), y, tile.code, "title")

    def _walls(self) -> None:
        joints: dict[Square, int] = {}
        for wall in sorted(self._scene.walls, key=lambda wall: wall.edge != "wall"):
            for start, end in self._lengths(wall):
                self._length(wall, start, end)
                if wall.edge == "wall" or wall.edge in _DOORS:
                    down = start[0] == end[0]
                    joints[start] = joints.get(start, 0) | (4 if down else 2)
                    joints[end] = joints.get(end, 0) | (1 if down else 8)
        for (x, y), meeting in joints.items():
            self._canvas.put(x, y, _JOINTS[meeting])

    def _lengths(self, wall: Wall) -> Iterator[tuple[Square, Square]]:
        """The corners of each side of a square that the wall runs along."""
        cell = self._scene.cell
        (x1, x2), (y1, y2) = sorted((wall.x1, wall.x2)), sorted((wall.y1, wall.y2))
        if y2 - y1 > x2 - x1:
            column = self._line(x1)
            for row in range(y1 // cell, -(-y2 // cell)):
                yield self._corner(column, row), self._corner(column, row + 1)
        else:
            row = self._line(y1)
            for column in range(x1 // cell, -(-x2 // cell)):
                yield self._corner(column, row), self._corner(column + 1, row)

    def _length(self, wall: Wall, start: Square, end: Square) -> None:
        down = start[0] == end[0]
        spots = (
            [(start[0], y) for y in range(start[1] + 1, end[1])]
            if down
            else [(x, start[1]) for x in range(start[0] + 1, end[0])]
        )
        jamb = 0
        if wall.edge in _DOORS:
            jamb = len(spots) // 2 if down else len(spots) // 3
        for index, (x, y) in enumerate(spots):
            inside = index == jamb if down else jamb <= index < len(spots) - jamb
            if inside or wall.edge not in _DOORS:
                self._canvas.put(x, y, glyphs.edge_glyph(wall), wall.colour)
            else:
                self._canvas.put(x, y, glyphs.EDGES["wall"][down])


def _nearest(lines: list[int], index: int) -> int:
    return lines[0 if index < 0 else index if index < len(lines) else -1]
