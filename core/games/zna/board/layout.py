"""From a board as it is typed, `tile-1 tile-2@90:1 / ?:2 -`, to its tiles."""

import re
from contextlib import suppress
from functools import partial

from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zna.board.grid import EMPTY
from deadreckon.core.games.zna.content import FOG, TileRecord, ZnaContent
from deadreckon.core.words import Words, find, fold, unknown
from deadreckon.events import limits
from deadreckon.events.message import Msg, Name
from deadreckon.events.zna import LaidTile

UNKNOWN, GAP = "?", "-"
TURNS = (0, 90, 180, 270)


def rows_of(record: TileRecord) -> tuple[str, ...]:
    """A tile's map, without the spaces and blank lines that it may be typed with."""
    return tuple(row for line in record.map.lower().split("\n") if (row := "".join(line.split())))


def tile_side(content: ZnaContent) -> int:
    """How many zones a tile is across."""
    return len(rows_of(next(iter(content.tiles.values()), TileRecord(map=EMPTY))))


def turned(rows: tuple[str, ...], turn: int) -> tuple[str, ...]:
    """A tile's map, so many degrees clockwise."""
    for _ in range(turn // 90):
        rows = tuple(map("".join, zip(*reversed(rows), strict=False)))
    return rows


def as_laid(content: ZnaContent, name: str, rows: tuple[str, ...]) -> str:
    """A tile's name, with the turn that gives it this map."""
    own = rows_of(content.tiles[name]) if name in content.tiles else rows
    turn = next((turn for turn in TURNS if turned(own, turn) == rows), 0)
    return f"{name}@{turn}" if turn else name


def _read_tile(content: ZnaContent, typed: str) -> tuple[str, int]:
    tile, _, turn = typed.partition("@")
    name = find(tile, content.tiles, "tile")
    if turn not in ("", *map(str, TURNS)):
        raise Unreadable(
            Msg("A tile is turned clockwise by 0, 90, 180 or 270: {code}@90.", code=name)
        )
    return name, int(turn or 0)


def read_layout(content: ZnaContent, layout: str) -> tuple[LaidTile, ...]:
    """Unexplored tiles. Unknown ones are face down, and blank until they are turned over."""
    rows = [row.split() for row in re.split(r"[/\n]", layout.replace(",", " ")) if row.strip()]
    cells = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    tiles: list[LaidTile] = []
    size = tile_side(content)
    for column, row, cell in cells:
        typed, _, level = cell.partition(":")
        if (max(column, row) + 1) * size > (most := limits.SQUARES_A_SIDE):
            raise Unreadable(Msg("The board is past the limit of {most} zones a side.", most=most))
        fog = read_fog(level or "0")
        if typed == UNKNOWN:
            name = f"unknown-{sum(tile.unknown for tile in tiles) + 1}"
            tiles.append(LaidTile(name, column, row, (), fog, unknown=True))
        elif typed != GAP:
            name, turn = _read_tile(content, typed)
            if any(tile.tile == name for tile in tiles):
                raise Unreadable(
                    Msg(
                        "{tile} is laid twice, and there is only one of each tile.", tile=Name(name)
                    )
                )
            tiles.append(
                LaidTile(name, column, row, turned(rows_of(content.tiles[name]), turn), fog)
            )
    return _of_one_size(content, tiles)


def _of_one_size(content: ZnaContent, tiles: list[LaidTile]) -> tuple[LaidTile, ...]:
    sizes = {len(tile.map) for tile in tiles if not tile.unknown}
    if face_down := sum(tile.unknown for tile in tiles):
        if face_down > len(content.unknown_tiles):
            raise Unreadable(
                Msg(
                    "There {n:is only # Unknown tile|are only # Unknown tiles}.",
                    n=len(content.unknown_tiles),
                )
            )
        sizes |= {len(rows_of(record)) for record in content.unknown_tiles.values()}
    if len(sizes) != 1:
        raise Unreadable(Msg("A board needs one tile or more, all of one size."))
    (size,) = sizes
    blank = (EMPTY * size,) * size
    return tuple(
        LaidTile(t.tile, t.column, t.row, t.map or blank, t.fog, unknown=t.unknown) for t in tiles
    )


def typed_layout(content: ZnaContent, words: Words) -> str:
    """The rest of a line as a layout, where a tile or its fog may be named in several words."""
    cells = []
    while not words.done:
        cell = None
        with suppress(Unreadable):  # `read_layout` says what is wrong, once the rows are apart.
            cell = words.compound(":", partial(_proper_cell, content), content.tiles)
        is_bare = not cell and fold(words.peek()) and "@" not in words.peek()
        cells.append(cell or (is_bare and words.maybe(content.tiles)) or words.word("tile"))
    return " ".join(cells)


def _proper_cell(content: ZnaContent, typed: str) -> str:
    tile, _, level = typed.partition(":")
    if tile != UNKNOWN:
        name, turn = _read_tile(content, tile)
        tile = f"{name}@{turn}" if turn else name
    fog = read_fog(level)
    if level.endswith(GAP):
        raise Unreadable(unknown(level, FOG, "level of fog"))
    return f"{tile}:{fog if level.isdigit() else FOG[fog]}"


def read_fog(typed: str) -> int:
    """A level of fog, by its number or its name."""
    return int(typed) if typed in ("0", "1", "2") else FOG.index(find(typed, FOG, "level of fog"))
