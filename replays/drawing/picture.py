"""A scene laid out as SVG elements, with what differs from another scene marked."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.scene import Area, Figure, Marker, Scene, Sheet, Tile, Wall
from deadreckon.events.message import Joined, Listed, Msg, Name, Text
from deadreckon.events.voice import Voice
from deadreckon.replays.drawing import artwork, glyphs
from deadreckon.replays.drawing.ground import CELL, Ground
from deadreckon.replays.drawing.lettering import Lettering
from deadreckon.replays.drawing.nodes import Node, label, node, number, placed

_HEADING, _FOOTING = 15, 9
_REACH = 15
"""How near to a small piece a tap must be."""

_MOST_KEPT = 4_096

Piece = Figure | Marker
T = TypeVar("T")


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
    scene = replace(scene, figures=(*scene.figures, *dead)) if dead else scene
    layout = _layout(scene, voice, frozenset(each.name for each in dead))
    margin, far = (10, 10) if scene.cell else (34, 18)
    width, height = scene.width * layout.zoom, scene.height * layout.zoom
    marks = []
    if before is not None and (before.width, before.height) == (scene.width, scene.height):
        marks = list(_differences(_layout(before, voice), layout))
        if ways := dict.fromkeys(_ways([before, *via, scene]) if via and scene.cell else ()):
            middles = _middles(scene, {zone for way in ways for zone in way})
            marks = [each for each in marks if each.tag != "line"]
            marks += [_arrow(middles[a], middles[b]) for a, b in ways if {a, b} <= middles.keys()]
    *layers, walls = layout.ground.layers
    layers += [each for each in marks if each.tag != "line"]
    layers += (walls, *layout.layers)
    layers += [each for each in marks if each.tag == "line" and arrows]
    return Picture(
        box=(-margin, -margin, width + margin + far, height + margin + far),
        per_unit=0 if scene.cell else layout.zoom * scene.scale,
        unit=layout.scene.unit,
        layers=tuple(layers),
        key=layout.key,
    )


def _just_dead(scene: Scene, before: Scene | None, voice: Voice) -> list[Figure]:
    """Whoever has died since `before` is shown once more, where it stood."""
    dead = {voice(sheet.title) for sheet in scene.sheets if sheet.down}
    here = {each.name for each in scene.figures} if dead else set()
    return [
        replace(each, down=True, active=False, notes=())
        for each in (before.figures if before and dead else ())
        if each.name not in here and dead & {each.name, voice(Name(each.name))}
    ]


def _layout(scene: Scene, voice: Voice, dead: frozenset[str] = frozenset()) -> "_Layout":
    """Of its sheets, a picture needs only the titles."""
    pieces = (scene.figures, scene.markers, tuple(sheet.title for sheet in scene.sheets))
    lines = (scene.areas, scene.walls, scene.tiles)
    ground = _ground(voice, scene.width, scene.height, scene.cell, scene.scale, scene.unit, *lines)
    return _laid_out(ground, *pieces, dead)


@lru_cache(maxsize=16)
def _ground(
    voice: Voice,
    width: int,
    height: int,
    cell: int,
    scale: int,
    unit: str,
    areas: tuple[Area, ...],
    walls: tuple[Wall, ...],
    tiles: tuple[Tile, ...],
) -> Ground:
    size = Scene(title="", width=width, height=height, cell=cell, scale=scale, unit=unit)
    return Ground(replace(size, areas=areas, walls=walls, tiles=tiles), voice)


@lru_cache(maxsize=32)
def _laid_out(
    ground: Ground,
    figures: tuple[Figure, ...],
    markers: tuple[Marker, ...],
    titles: tuple[Text, ...],
    dead: frozenset[str],
) -> "_Layout":
    sheets = tuple(Sheet(title, ()) for title in titles)
    pieces = replace(
        ground.scene, areas=(), walls=(), unit="", figures=figures, markers=markers, sheets=sheets
    )
    return _Layout(ground, Lettering(pieces, ground.lettering.voice), dead)


@lru_cache(maxsize=8)
def _drawn(ground: Ground, *looks: object) -> dict[object, Any]:
    """Where to keep the pieces that were drawn, since most stay as they are from one picture to
    the next. `looks` is all else that bears on them."""
    return {}


class _Layout:
    def __init__(self, ground: Ground, lettering: Lettering, dead: frozenset[str]) -> None:
        self.ground, self.lettering, self._dead = ground, lettering, dead
        self.scene = scene = replace(lettering.scene, unit=ground.scene.unit)
        self.zoom, self.box = ground.zoom, ground.box
        sides = dict.fromkeys(each.side for each in scene.figures)
        self._kept = _drawn(ground, *sides, *scene.sheets, dead)
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()
        standing: dict[str, list[Piece]] = {}
        pieces: list[Piece] = [*scene.markers, *scene.figures]
        for piece in pieces:
            standing.setdefault(piece.area if piece.area in ground.zones else "", []).append(piece)
        self.places = [(piece, self._free(piece)) for piece in standing.pop("", [])]
        for name, crowd in standing.items():
            self.places += self._once(self._packed, name, *crowd)

    def _once(self, make: Callable[..., T], *given: object) -> T:
        key = (make.__name__, *given)
        found: T | None = self._kept.get(key)
        return self._kept.setdefault(key, make(*given)) if found is None else found

    @cached_property
    def layers(self) -> list[Node]:
        id_of = self.lettering.id_of
        pieces = (self._once(self.piece, *each, id_of(each[0].name)) for each in self.places)
        return [*pieces, *self.names()]

    @cached_property
    def key(self) -> tuple[tuple[str, Node], ...]:
        """Each kind of thing on the board, drawn round the origin, by its name."""
        pieces: list[Piece] = [*self.scene.figures, *self.scene.markers]
        entries = [*(self._once(self._entry, piece) for piece in pieces), *self.ground.key]
        return tuple({entry[0]: entry for entry in entries}.values())

    @cached_property
    def by_identity(self) -> "dict[_Identity, tuple[Piece, Place]]":
        """Whose turn it is does not count as a difference."""
        found: dict[_Identity, tuple[Piece, Place]] = {}
        for piece, place in self.places:
            key = _Identity(piece.name, getattr(piece, "colour", ""), piece.area, piece.x, piece.y)
            found[key] = (
                replace(piece, active=False) if isinstance(piece, Figure) else piece,
                place,
            )
        return found

    def _entry(self, piece: Piece) -> tuple[str, Node]:
        if isinstance(piece, Marker):
            art = artwork.marker(replace(piece, count=1))
            return self.lettering.coloured(piece.colour, piece.name), node("g", "", *art)
        name = artwork.known_as(self.scene, piece)
        symbol = piece.symbol if name == piece.name or piece.enemy else ""
        sample = replace(piece, symbol=symbol, count=1, active=False, notes=(), down=False)
        return name, node("g", "", *artwork.figure(self.scene, sample))

    def _packed(self, zone: str, *crowd: Piece) -> list[tuple[Piece, Place]]:
        return list(zip(crowd, self._pack(self.ground.zones[zone][0], crowd), strict=True))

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

    def piece(self, piece: Piece, place: Place, own_id: str) -> Node:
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
        is_figure &= own_id not in self._dead
        named = {"data_figure": own_id, "data_name": piece.name} if is_figure else {}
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
    if before is after:
        return
    were, are, ground = before.by_identity, after.by_identity, after.ground
    differing = [key for key in were | are if were.get(key, ())[:1] != are.get(key, ())[:1]]
    zones, walls = {key.area for key in differing}, list[Wall]()
    if before.ground is not ground:
        zones |= {
            name for name, own in ground.zones.items() if own != before.ground.zones.get(name)
        }
        old = set(before.ground.scene.walls)
        walls = [wall for wall in ground.scene.walls if old and wall not in old]
    for name in filter(zones.__contains__, ground.zones):
        zone, boxes = ground.lettering.id_of(name), map(ground.box, ground.zones[name])
        yield node("path", "changed", d=_inside(boxes), data_changed=zone)
    for wall in walls:
        x, y = ground.middle(wall)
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


def _ways(scenes: Sequence[Scene]) -> Iterator[tuple[str, str]]:
    """The zone that figures left and the one that they came to, from each scene to the next."""
    distinct = (figures for figures, _ in groupby(each.figures for each in scenes))
    counts = [Counter({(f.name, f.area): f.count for f in figures}) for figures in distinct]
    for were, are in pairwise(counts):
        for name, end in are - were:
            starts = [start for other, start in were - are if other == name]
            yield from [(starts[0], end)] if len(starts) == 1 else []


def _middles(scene: Scene, zones: Container[str]) -> dict[str, Place]:
    zoom = CELL / scene.cell
    return {
        each.id: Place((each.x + each.width / 2) * zoom, (each.y + each.height / 2) * zoom, 1)
        for each in reversed(scene.areas)
        if each.id in zones
    }


def _arrow(start: Place, end: Place) -> Node:
    length = math.hypot(end.x - start.x, end.y - start.y) or 1
    part = max(1 - (artwork.RADIUS * end.scale + 9) / length, 0.05)
    x, y = start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part
    return node("line", "arrow", x1=start.x, y1=start.y, x2=x, y2=y, marker_end="url(#arrow)")
