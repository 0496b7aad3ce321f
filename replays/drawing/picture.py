"""A scene laid out as SVG elements, with what differs from another scene marked."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.scene import Area, Figure, Marker, Scene, Tile, Wall
from deadreckon.events.message import Joined, Listed, Msg, Name
from deadreckon.events.voice import Voice
from deadreckon.replays.drawing import artwork, glyphs
from deadreckon.replays.drawing.lettering import Lettering
from deadreckon.replays.drawing.nodes import Node, label, node, number, placed
from deadreckon.replays.drawing.tabletop import ruler_step

CELL, _TABLE = 100, 720
"""The drawn size of a zone's square, and of the longer side of a table."""
_HEADING, _FOOTING = 15, 9
_REACH = 15
"""How near to a small piece a tap must be."""

Piece = Figure | Marker


class Place(Struct, frozen=True):
    """A piece's centre, its size against the artwork's, and the room for a caption under it."""

    x: float
    y: float
    scale: float
    caption: float = 0


class Picture(Struct, frozen=True):
    """`box` is the view box. On an open table, `per_unit` of its lengths make one `unit`."""

    box: tuple[float, float, float, float]
    per_unit: float
    unit: str
    layers: tuple[Node, ...]
    key: tuple[tuple[str, Node], ...]


def picture(
    scene: Scene,
    voice: Voice,
    before: Scene | None = None,
    *,
    arrows: bool = True,
    via: Sequence[Scene] = (),
) -> Picture:
    """With the scenes `via` which it came from `before`, each move between zones has its arrow."""
    dead = _just_dead(scene, before, voice)
    scene = replace(scene, figures=(*scene.figures, *dead))
    layout = _Layout(scene, voice, {each.name for each in dead})
    margin, far = (10, 10) if scene.cell else (34, 18)
    width, height = scene.width * layout.zoom, scene.height * layout.zoom
    marks = []
    if before is not None and (before.width, before.height) == (scene.width, scene.height):
        marks = list(_differences(_Layout(before, voice), layout))
        if ways := dict.fromkeys(_ways([before, *via, scene]) if via and scene.cell else ()):
            middles = _middles(scene)
            marks = [each for each in marks if each.tag != "line"]
            marks += [_arrow(middles[a], middles[b]) for a, b in ways if {a, b} <= middles.keys()]
    bare = replace(scene, title="", status=(), figures=(), markers=(), sheets=())
    *layers, walls = _terrain(bare, voice)
    layers += [each for each in marks if each.tag != "line"]
    layers.append(walls)
    layers += [layout.piece(piece, place) for piece, place in layout.places]
    layers += layout.names()
    layers += [each for each in marks if each.tag == "line" and arrows]
    return Picture(
        box=(-margin, -margin, width + margin + far, height + margin + far),
        per_unit=0 if scene.cell else layout.zoom * scene.scale,
        unit=layout.scene.unit,
        layers=tuple(layers),
        key=tuple(dict(_key(layout.lettering)).items()),
    )


def _just_dead(scene: Scene, before: Scene | None, voice: Voice) -> list[Figure]:
    """Whoever has died since `before` is shown once more, where it stood."""
    dead = {voice(sheet.title) for sheet in scene.sheets if sheet.down}
    here = {each.name for each in scene.figures}
    return [
        replace(each, down=True, active=False, notes=())
        for each in (before.figures if before and dead else ())
        if each.name not in here and dead & {each.name, voice(Name(each.name))}
    ]


@lru_cache(maxsize=16)
def _terrain(bare: Scene, voice: Voice) -> tuple[Node, ...]:
    """The ground and, last, the walls. They are most of a picture, and seldom change."""
    layout = _Layout(bare, voice)
    walls = node("g", "walls", *map(layout.wall, bare.walls), *map(layout.code, bare.tiles))
    borders = map(layout.border, bare.tiles)
    return artwork.definitions(), *layout.table(), *layout.areas(), *borders, walls


class _Layout:
    def __init__(self, scene: Scene, voice: Voice, dead: Container[str] = ()) -> None:
        self._dead = dead
        self.lettering = Lettering(scene, voice)
        self.scene = scene = self.lettering.scene
        longest = max(scene.width, scene.height, 1)
        self.zoom = CELL / scene.cell if scene.cell else _TABLE / longest
        self.zones: dict[str, list[Area]] = {}
        for area in scene.areas:
            self.zones.setdefault(area.id, []).append(area)
        standing: dict[str, list[Piece]] = {}
        pieces: list[Piece] = [*scene.markers, *scene.figures]
        for piece in pieces:
            standing.setdefault(piece.area if piece.area in self.zones else "", []).append(piece)
        self.places = [(piece, self._free(piece)) for piece in standing.pop("", [])]
        for name, crowd in standing.items():
            self.places += zip(crowd, self._pack(self.zones[name][0], crowd), strict=True)

    def box(self, area: Area) -> tuple[float, float, float, float]:
        zoom = self.zoom
        return area.x * zoom, area.y * zoom, area.width * zoom, area.height * zoom

    def _free(self, piece: Piece) -> Place:
        radius = piece.radius * self.zoom if isinstance(piece, Figure) else 0
        return Place(piece.x * self.zoom, piece.y * self.zoom, (radius or 11) / artwork.RADIUS)

    def _pack(self, area: Area, crowd: Sequence[Piece]) -> Iterator[Place]:
        """In the rows and columns that let the pieces be largest."""
        x, y, width, height = self.box(area)
        height -= _FOOTING * bool(area.notes)
        x, y, width, height = x + 5, y + _HEADING, max(width - 10, 1), max(height - _HEADING - 5, 1)

        def slot(columns: int) -> float:
            return min(width / columns, height / math.ceil(len(crowd) / columns), 60)

        columns = max(range(len(crowd), 0, -1), key=slot)
        size, rows = slot(columns), math.ceil(len(crowd) / columns)
        columns = math.ceil(len(crowd) / rows)
        pitch = min(width / columns, 64)
        captioned = size >= 38
        scale = min(size * 0.92, (height / rows - 10) * 0.96 if captioned else size, 44) / 43
        for index, piece in enumerate(crowd):
            row, column = divmod(index, columns)
            in_row = min(columns, len(crowd) - row * columns)
            yield Place(
                x + width / 2 + (column - (in_row - 1) / 2) * pitch,
                y + height * (row + 0.5) / rows - 4.5 * captioned,
                scale * (0.8 if isinstance(piece, Marker) else 1),
                min(pitch if in_row > 1 else width, 88) - 5 if captioned else 0,
            )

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
        x, y = (tile.x + tile.width) * self.zoom - 32, tile.y * self.zoom + 13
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

    def piece(self, piece: Piece, place: Place) -> Node:
        is_figure = isinstance(piece, Figure)
        parts = [node("title", "", self._told(piece))]
        art = (
            artwork.figure(self.scene, piece)
            if isinstance(piece, Figure)
            else artwork.marker(piece)
        )
        if not piece.area:  # The page enlarges it where a table is drawn small.
            art = [node("g", "free", *art)]
        parts.append(node("g", "", *art, transform=placed(place.x, place.y, place.scale)))
        below = place.y + artwork.RADIUS * place.scale + 7
        if place.caption:
            parts.append(label(piece.name, "caption", place.x, below, 10.5, place.caption))
        elif not piece.area:
            parts.append(node("circle", "reach", cx=place.x, cy=place.y, r=_REACH))
        id_of = self.lettering.id_of
        is_figure &= id_of(piece.name) not in self._dead
        named = {"data_figure": id_of(piece.name)} if is_figure else {}
        return node(
            "g", "figure" if is_figure else "marker", *parts, data_in=id_of(piece.area), **named
        )

    def names(self) -> Iterator[Node]:
        """On a table, each player's figure has its name on whichever side is the clearest."""
        taken = [(place.x, place.y, artwork.RADIUS * place.scale) for _, place in self.places]
        for piece, place in self.places:
            if isinstance(piece, Figure) and not (piece.area or piece.enemy):
                half, gap = 5.2 * len(piece.name), artwork.RADIUS * place.scale + 3
                steps = ((0, gap + 7), (0, -gap - 7), (gap + half, 0), (-gap - half, 0))
                spots = [(place.x + across, place.y + down, half) for across, down in steps]
                taken.append(min(spots, key=lambda spot: sum(_clash(spot, t) for t in taken)))
                yield label(piece.name, "caption loose", *taken[-1][:2], 14)

    def _told(self, piece: Piece) -> str:
        spot = ",".join(glyphs.measure(self.scene, each) for each in (piece.x, piece.y))
        name = (
            piece.name
            if isinstance(piece, Figure)
            else self.lettering.coloured(piece.colour, piece.name)
        )
        text = Msg(
            "{piece} in {area}" if piece.area else "{piece} at {area}",
            piece=name,
            area=piece.area or spot,
        )
        notes = piece.notes if isinstance(piece, Figure) else ()
        counted = Joined([f"{piece.count} ×" if piece.count > 1 else "", text])
        return self.lettering.voice(Listed([counted, *notes], ""))


def _clash(one: tuple[float, float, float], other: tuple[float, float, float]) -> bool:
    """Whether two names or pieces overlap, each given by its middle and half its width."""
    return abs(one[0] - other[0]) < one[2] + other[2] and abs(one[1] - other[1]) < 16


def _differences(before: _Layout, after: _Layout) -> Iterator[Node]:
    """A line round each zone, door and piece that differs, and an arrow for each move."""
    were, are = _by_identity(before), _by_identity(after)
    differing = [key for key in were | are if were.get(key, ())[:1] != are.get(key, ())[:1]]
    for name, parts in after.zones.items():
        if parts != before.zones.get(name) or any(key.area == name for key in differing):
            zone = after.lettering.id_of(name)
            yield node("path", "changed", d=_inside(map(after.box, parts)), data_changed=zone)
    for wall in after.scene.walls:
        if before.scene.walls and wall not in before.scene.walls:
            x, y = after.middle(wall)
            yield node("circle", "changed", cx=x, cy=y, r=26, data_changed=wall.edge)
    for key in differing:
        piece, place = are.get(key) or were[key]
        if key in are or not piece.area:
            radius = artwork.RADIUS * place.scale + 5
            style = "glow" if key in are else "gone"
            name = (after if key in are else before).lettering.id_of(piece.name)
            yield node("circle", style, cx=place.x, cy=place.y, r=radius, data_changed=name)
        others = [each for each in differing if each.name == key.name and each != key]
        moved = key not in were and len(others) == 1 and others[0] not in are
        if moved and isinstance(piece, Figure):
            yield _arrow(were[others[0]][1], place)


def _inside(boxes: Iterable[tuple[float, float, float, float]]) -> str:
    return "".join(
        f"M{number(x + 6)} {number(y + 6)}h{number(w - 12)}v{number(h - 12)}h{number(12 - w)}Z"
        for x, y, w, h in boxes
    )


class _Identity(Struct, frozen=True):
    name: str
    colour: str
    area: str
    x: int
    y: int


def _by_identity(layout: _Layout) -> dict[_Identity, tuple[Piece, Place]]:
    """Whose turn it is does not count as a difference."""
    found: dict[_Identity, tuple[Piece, Place]] = {}
    for piece, place in layout.places:
        key = _Identity(piece.name, getattr(piece, "colour", ""), piece.area, piece.x, piece.y)
        found[key] = (replace(piece, active=False) if isinstance(piece, Figure) else piece, place)
    return found


def _ways(scenes: Sequence[Scene]) -> Iterator[tuple[str, str]]:
    """The zone that figures left and the one that they came to, from each scene to the next."""
    counts = [Counter({(f.name, f.area): f.count for f in each.figures}) for each in scenes]
    for were, are in pairwise(counts):
        for name, end in are - were:
            starts = [start for other, start in were - are if other == name]
            yield from [(starts[0], end)] if len(starts) == 1 else []


def _middles(scene: Scene) -> dict[str, Place]:
    zoom = CELL / scene.cell
    return {
        each.id: Place((each.x + each.width / 2) * zoom, (each.y + each.height / 2) * zoom, 1)
        for each in reversed(scene.areas)
    }


def _arrow(start: Place, end: Place) -> Node:
    length = math.hypot(end.x - start.x, end.y - start.y) or 1
    part = max(1 - (artwork.RADIUS * end.scale + 9) / length, 0.05)
    x, y = start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part
    return node("line", "arrow", x1=start.x, y1=start.y, x2=x, y2=y, marker_end="url(#arrow)")


def _key(lettering: Lettering) -> Iterator[tuple[str, Node]]:
    """Each kind of thing on the board, drawn round the origin, by its name."""
    scene = lettering.scene
    for piece in scene.figures:
        name = artwork.known_as(scene, piece)
        symbol = piece.symbol if name == piece.name or piece.enemy else ""
        sample = replace(piece, symbol=symbol, count=1, active=False, notes=(), down=False)
        yield name, node("g", "", *artwork.figure(scene, sample))
    for marker in scene.markers:
        art = artwork.marker(replace(marker, count=1))
        yield lettering.coloured(marker.colour, marker.name), node("g", "", *art)
    for wall in {(w.edge, w.kind, w.colour): w for w in scene.walls if w.edge != "wall"}.values():
        art = artwork.edge(wall.edge, wall.colour, 48)
        yield (
            lettering.coloured(wall.colour, wall.kind),
            node("g", "", *art, transform=placed(-24, 0)),
        )
    for area in {(each.ground, each.kind, each.colour): each for each in scene.areas}.values():
        if area.ground != "open" or area.colour:
            yield glyphs.ground_name(area), node("g", "", *artwork.ground(area, -20, -20, 40, 40))
