"""What a picture has of the board itself. It is most of one, and seldom changes."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from deadreckon.core.scene import Area, Scene, Tile, Wall
from deadreckon.events.message import Joined, Listed
from deadreckon.events.voice import Voice
from deadreckon.replays.drawing import artwork, glyphs
from deadreckon.replays.drawing.lettering import Lettering
from deadreckon.replays.drawing.nodes import Node, label, node, number, placed
from deadreckon.replays.drawing.tabletop import ruler_step

CELL, _TABLE = 100, 720
"""The drawn size of a zone's square, and of the longer side of a table."""


class Ground:
    """Of a scene with no pieces."""

    def __init__(self, bare: Scene, voice: Voice) -> None:
        self.lettering = Lettering(bare, voice)
        self.scene = scene = self.lettering.scene
        longest = max(scene.width, scene.height, 1)
        self.zoom = CELL / scene.cell if scene.cell else _TABLE / longest
        self.zones: dict[str, list[Area]] = {}
        for area in scene.areas:
            self.zones.setdefault(area.id, []).append(area)

    @cached_property
    def layers(self) -> tuple[Node, ...]:
        """The walls come last."""
        scene = self.scene
        walls = node("g", "walls", *map(self.wall, scene.walls), *map(self.code, scene.tiles))
        borders = map(self.border, scene.tiles)
        return artwork.definitions(), *self.table(), *self.areas(), *borders, walls

    @cached_property
    def key(self) -> list[tuple[str, Node]]:
        scene, found = self.scene, []
        kinds = {(w.edge, w.kind, w.colour): w for w in scene.walls if w.edge != "wall"}
        for wall in kinds.values():
            art = node("g", "", *artwork.edge(wall.edge, wall.colour, 48), transform=placed(-24, 0))
            found.append((self.lettering.coloured(wall.colour, wall.kind), art))
        for area in {(each.ground, each.kind, each.colour): each for each in scene.areas}.values():
            if area.ground != "open" or area.colour:
                art = node("g", "", *artwork.ground(area, -20, -20, 40, 40))
                found.append((glyphs.ground_name(area), art))
        return found

    def box(self, area: Area) -> tuple[float, float, float, float]:
        zoom = self.zoom
        return area.x * zoom, area.y * zoom, area.width * zoom, area.height * zoom

    def table(self) -> list[Node]:
        """An open table's cloth, grid and rulers."""
        scene, zoom = self.scene, self.zoom
        if scene.cell or not scene.width:
            return []
        width, height, step = scene.width * zoom, scene.height * zoom, ruler_step(scene)
        parts = [node("rect", "cloth", width=width, height=height, rx=3)]
        for x in range(0, scene.width + 1, step):
            parts.append(node("path", "grid", d=f"M{number(x * zoom)} 0V{number(height)}"))
            text = glyphs.measure(scene, x) + (scene.unit if x == step else "")
            parts.append(label(text, "ruler", x * zoom, -17, 15))
        for y in range(0, scene.height + 1, step):
            parts.append(node("path", "grid", d=f"M0 {number(y * zoom)}H{number(width)}"))
            parts.append(label(glyphs.measure(scene, y), "ruler", -18, y * zoom, 15))
        return [node("g", "table", *parts)]

    def areas(self) -> Iterator[Node]:
        for name, parts in self.zones.items():
            first = parts[0]
            kind = self.lettering.coloured(first.colour, first.kind)
            told = self.lettering.voice(Joined([name, kind, *first.notes], ", "))
            yield node(
                "g",
                "area",
                node("title", "", told),
                *(each for area in parts for each in artwork.ground(area, *self.box(area))),
                node("path", "outline", d=self.outline(name)),
                *self._headings(first),
                data_area=self.lettering.id_of(name),
            )

    def _headings(self, area: Area) -> Iterator[Node]:
        x, y, width, height = self.box(area)
        name = area.id
        if area.colour and area.ground != "solid":
            yield label(f"({glyphs.initial(area.colour)})", "place", x + width - 14, y + 12, 11)
        if not self.scene.cell:
            roomy = height > 24 and width > 7 * len(name)
            yield label(name, "place", x + width / 2, y + (11 if roomy else -8), 12)
        elif area.ground != "solid":
            yield label(name, "name", x + 7, y + 12, 13, width - 10)
            if area.notes:
                notes = self.lettering.voice(Listed(area.notes, ""))
                yield label(notes, "place", x + width / 2, y + height - 10, 10, width - 8)

    def outline(self, name: str) -> str:
        """The border of a zone: the sides of its rectangles, but for where two of them meet."""
        parts = self.zones[name]
        xs = sorted({edge for area in parts for edge in (area.x, area.x + area.width)})
        ys = sorted({edge for area in parts for edge in (area.y, area.y + area.height)})
        sides: set[tuple[int, int, int, int]] = set()
        for column, row in product(range(len(xs) - 1), range(len(ys) - 1)):
            x1, y1, x2, y2 = xs[column], ys[row], xs[column + 1], ys[row + 1]
            if any(a.x <= x1 < a.x + a.width and a.y <= y1 < a.y + a.height for a in parts):
                sides ^= {(x1, y1, x2, y1), (x1, y2, x2, y2), (x1, y1, x1, y2), (x2, y1, x2, y2)}
        return "".join(
            "M{} {}L{} {}".format(*(number(each * self.zoom) for each in side))
            for side in sorted(sides)
        )

    def border(self, tile: Tile) -> Node:
        x, y, width, height = (n * self.zoom for n in (tile.x, tile.y, tile.width, tile.height))
        return node("rect", "tile", x=x, y=y, width=width, height=height)

    def code(self, tile: Tile) -> Node:
        """At the tile's foot, since the zones have their names at the top."""
        x, y = (tile.x + tile.width) * self.zoom - 40, (tile.y + tile.height) * self.zoom - 20
        return label(tile.code, "caption", x, y, 12)

    def middle(self, wall: Wall) -> tuple[float, float]:
        return (wall.x1 + wall.x2) * self.zoom / 2, (wall.y1 + wall.y2) * self.zoom / 2

    def wall(self, wall: Wall) -> Node:
        across, down = wall.x2 - wall.x1, wall.y2 - wall.y1
        start = placed(wall.x1 * self.zoom, wall.y1 * self.zoom)
        turned = f"{start} rotate({number(math.degrees(math.atan2(down, across)))})"
        parts = artwork.edge(wall.edge, wall.colour, math.hypot(across, down) * self.zoom)
        drawn = node("g", "", *parts, transform=turned)
        if not (wall.colour and wall.edge == "door"):
            return drawn
        initial = label(glyphs.initial(wall.colour), "initial", *self.middle(wall), 11)
        return node("g", "", drawn, initial)
