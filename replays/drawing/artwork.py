"""Our own artwork. A piece is drawn round the origin, with a radius of 20.

Whatever has a colour also has a shape, a pattern or a letter of its own.
"""

import math
from zlib import crc32

from deadreckon.core.scene import Area, Figure, Marker, Scene
from deadreckon.replays.drawing import glyphs
from deadreckon.replays.drawing.nodes import Node, label, node, number

RADIUS = 20
_TONES = 8


def _polygon(corners: int, *radii: float, turn: float = 0) -> str:
    points = []
    for corner in range(corners):
        angle, radius = 2 * math.pi * (corner + turn) / corners, radii[corner % len(radii)]
        points.append(f"{number(radius * math.sin(angle))} {number(-radius * math.cos(angle))}")
    return f"M{'L'.join(points)}Z"


_DISC = "M0-20A20 20 0 1 0 0 20A20 20 0 1 0 0-20Z"
_BASES = (_DISC, _polygon(4, 24, turn=0.5), _polygon(6, 21.5), _polygon(5, 22), _polygon(4, 24))
_RAGGED = _polygon(22, 21.5, 17)
_TOKENS = {
    "objective": (_polygon(4, 23, turn=0.5), "M-9-9 9 9M9-9-9 9"),
    "spawn": (
        "M-15 2C-22-24 22-24 15 2C14 7 9 7 9 10V17H-9V10C-9 7-14 7-15 2Z",
        "M-6.5-3V-1M6.5-3V-1M-3 12V15M3 12V15",
    ),
    "exit": ("M-19-14H8L20 0 8 14H-19Z", "M-12 0H9M2-7 9 0 2 7"),
    "noise": ("M0-19 20 16H-20Z", "M0-6V4M0 10V10.5"),
    "hazard": ("M2-21C4-9 16-6 16 5A16 15 0 0 1-16 5C-16-2-11-5-9-10L-5-4C-5-11-3-16 2-21Z", ""),
    "item": ("M-17-12H17V14H-17Z", "M-17-3H17M0-6V3"),
    "machine": (_polygon(24, 20, 20, 14.5), "M0-6A6 6 0 1 0 0 6A6 6 0 1 0 0-6"),
    "other": (_polygon(8, 17, turn=0.5), ""),
}
_GROUNDS = {
    "indoor": "M0 0H20M0 10H20M5 0V10M15 10V20",
    "water": "M0 10Q5 4 10 10T20 10",
    "ice": "M2 12 9 5M11 18 15 14",
    "raised": "M5 13 10 7 15 13",
    "rough": "M2 2 8 8M8 2 2 8M12 12 18 18M18 12 12 18",
    "fog": "M2 5H11M9 15H18",
    "solid": "M0 20 20 0M0 10 10 0M10 20 20 10",
    "unknown": "M7 7Q7 4 10 4T13 7Q13 9 10 11M10 14V15",
}


def definitions() -> Node:
    """The pattern of each ground, and the head of an arrow."""
    patterns = [
        node(
            "pattern",
            "",
            node("path", f"grain grain-{ground}", d=path),
            id=f"ground-{ground}",
            width=20,
            height=20,
            patternUnits="userSpaceOnUse",
        )
        for ground, path in _GROUNDS.items()
    ]
    head = node("path", "arrow-head", d="M0 0 4 2 0 4Z")
    size = {"markerWidth": 4, "markerHeight": 4, "refX": 2, "refY": 2}
    return node("defs", "", *patterns, node("marker", "", head, id="arrow", orient="auto", **size))


def ground(area: Area, x: float, y: float, width: float, height: float) -> list[Node]:
    kind = area.ground
    is_tinted = area.colour and kind != "solid"
    box = {"x": x, "y": y, "width": width, "height": height}
    grain = [node("rect", "", fill=f"url(#ground-{kind})", **box)] if kind in _GROUNDS else []
    tint = [node("rect", f"tint paint-{area.colour}", **box)] if is_tinted else []
    return [node("rect", f"ground ground-{kind}", **box), *tint, *grain]


def figure(scene: Scene, piece: Figure) -> list[Node]:
    """The enemy has a ragged base, and each side a shape. Each sheet has a tone."""
    if piece.enemy:
        base, tone = _RAGGED, f"foe foe-{crc32(known_as(scene, piece).encode()) % _TONES}"
    else:
        side = glyphs.rank(scene, piece.side)
        name, titles = known_as(scene, piece), [sheet.title for sheet in scene.sheets]
        tone = f"tone-{titles.index(name) % _TONES}" if name in titles else "tone-ally"
        base = _BASES[side % len(_BASES)]
    symbol = label(piece.symbol, "symbol", 0, 0, 23 if len(piece.symbol) < 2 else 18, 34)
    parts = [node("path", f"base {'tone-down' if piece.down else tone}", d=base), symbol]
    if piece.down:
        parts.append(node("path", "fallen", d="M-17-17 17 17M17-17-17 17"))
    if piece.active:
        parts.append(node("path", "to-act", d="M-30-26-13-17-21-9Z"))
    if piece.notes and not scene.cell:
        parts.append(_badge("!", 16, 14, "noted"))
    return [*parts, *_count(piece.count)]


def known_as(scene: Scene, piece: Figure) -> str:
    """What a figure's looks stand for: its kind, its side if that has a sheet, or else itself."""
    if piece.enemy:
        return piece.kind or piece.name
    return piece.side if any(sheet.title == piece.side for sheet in scene.sheets) else piece.name


def marker(piece: Marker) -> list[Node]:
    outline, emblem = _TOKENS[piece.token]
    paint = f"paint-{piece.colour}" if piece.colour else f"token-{piece.token}"
    parts = [
        node("path", f"token {paint}", d=outline),
        node("path", f"emblem on-{piece.colour or 'plain'}", d=emblem),
    ]
    if piece.token == "other":
        parts.append(label(piece.name[:1].upper(), "initial", 0, 0, 22))
    if piece.colour:
        parts.append(_badge(glyphs.initial(piece.colour), -17, 14, "colour"))
    return [*parts, *_count(piece.count)]


def _count(count: int) -> list[Node]:
    return [_badge(str(count), 17, -14, "count")] if count > 1 else []


def _badge(text: str, x: float, y: float, kind: str) -> Node:
    disc = node("circle", "", cx=x, cy=y, r=11)
    return node("g", f"badge {kind}", disc, label(text, "", x, y, 17 if len(text) < 2 else 14))


def edge(kind: str, colour: str, length: float) -> list[Node]:
    """A wall or the like, from the origin along the x axis."""
    if kind not in ("door", "open-door"):
        line = f"M0 0H{number(length)}"
        return [node("path", f"{layer} {layer}-{kind}", d=line) for layer in ("edge", "trim")]
    gap = min(length * 0.44, 44)
    start, end = (length - gap) / 2, (length + gap) / 2
    jambs = f"M0 0H{number(start)}M{number(end)} 0H{number(length)}"
    paint = f"door paint-{colour}" if colour else "door wood"
    if kind == "open-door":
        swung = f"translate({number(start + 3)} 0) rotate(-65)"
        leaf = [node("rect", paint, y=-2, width=gap * 0.42, height=4, transform=swung)]
    else:
        leaf = [node("rect", paint, x=start, y=-6, width=gap, height=12, rx=2)]
    return [node("path", "edge edge-wall", d=jambs), *leaf]
