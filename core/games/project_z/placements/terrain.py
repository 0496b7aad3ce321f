"""The table and what stands on it."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.games.project_z.board.geometry import INCH, Rect, inches, spot
from deadreckon.core.games.project_z.placements.names import MOST_THINGS, new_name, numbered
from deadreckon.core.games.project_z.rules import measuring, reading, scenario
from deadreckon.core.games.project_z.state import Skirmish
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words, check_name
from deadreckon.events import project_z as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Msg

PLACEMENTS = Placements[Skirmish]()


def _board(board: ev.Board, change: str) -> ev.BoardSet:
    return ev.BoardSet(rule=PLACEMENT, board=board, change=change)


def _rect(words: Words) -> Rect:
    (x1, y1), _, (x2, y2) = reading.point(words), words.take("to"), reading.point(words)
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


@PLACEMENTS.on("board NAME | board WIDTH by DEPTH", "table")
def _set_board(state: Skirmish, words: Words) -> Iterator[Event]:
    """Use a ready-made table, or a bare one of a size in inches."""
    width = reading.maybe_length(words)
    if width is None:
        name = words.name(state.content.boards, "board")
        yield _board(scenario.board_of(state.content.boards[name]), f"The table is {name}")
        return
    reading.take(words, "by", "x", "sur")
    depth = reading.length(words, "depth")
    if min(width, depth) < INCH:
        raise words.error(Msg("A table is at least 1 inch each way."))
    yield _board(ev.Board((width, depth)), f"The table is bare, {inches(width)} by {inches(depth)}")


def _terrain(state: Skirmish, words: Words, kind: str) -> Iterator[Event]:
    others = {piece.name: piece for piece in state.board.pieces}
    start, name, is_renumbered = words.index, f"{kind}{len(others) + 1}", False
    if words.peek()[:1].isalpha() or words.peek().startswith('"'):
        name = (
            words.maybe(others, plural=False)
            or numbered(words, kind)
            or check_name(words.text("name"), kind)
        )
    # A log's own line keeps the number that it got. One just typed is stored with a free one.
    elif is_renumbered := name in others and words.any_language:
        name = next(free for n in count(len(others)) if (free := f"{kind}{n + 1}") not in others)
    if others.pop(name, None) and words.take("removed"):
        yield _board(replace(state.board, pieces=tuple(others.values())), f"{name} is removed")
        return
    rects = [_rect(words)]
    while not words.done:
        words.take("and")
        rects.append(_rect(words))
    if len(rects) + sum(len(piece.rects) for piece in others.values()) > MOST_THINGS:
        raise words.error(
            Msg("A table holds at most {most} rectangles of terrain.", most=MOST_THINGS)
        )
    if is_renumbered:
        words.stand_for(start, " ".join([name, *(f"{spot(r[:2])} {spot(r[2:])}" for r in rects)]))
    pieces = (*others.values(), ev.Piece(name, kind, tuple(rects)))
    where = ", ".join(f"{spot(rect[:2])} to {spot(rect[2:])}" for rect in rects)
    yield _board(replace(state.board, pieces=pieces), f"The {kind} {name} runs from {where}")


@PLACEMENTS.on("wall [NAME] X,Y X,Y... | wall NAME removed", "mur")
def _wall(state: Skirmish, words: Words) -> Iterator[Event]:
    """Add terrain that blocks moves and sight, by two opposite corners of each rectangle."""
    return _terrain(state, words, measuring.WALL)


@PLACEMENTS.on("obstacle [NAME] X,Y X,Y... | obstacle NAME removed")
def _obstacle(state: Skirmish, words: Words) -> Iterator[Event]:
    """Add low terrain, which slows moves, spoils shots and gives cover."""
    return _terrain(state, words, measuring.OBSTACLE)


@PLACEMENTS.on("height [NAME] X,Y X,Y... | height NAME removed")
def _height(state: Skirmish, words: Words) -> Iterator[Event]:
    """Add high ground."""
    return _terrain(state, words, measuring.HEIGHT)


@PLACEMENTS.on("entry NAME [at X,Y] [escalated]", "entrée")
def _entry(state: Skirmish, words: Words) -> Iterator[Event]:
    """Add an Entry Point, or move or flip one."""
    entries = {entry.name: entry for entry in state.board.entries}
    name = words.maybe(entries, plural=False) or new_name(
        state, words, "Entry Point", expected=True
    )
    given = reading.take(words, "at", "à") or name not in entries
    at = reading.point(words) if given else entries[name].at
    entries[name] = entry = ev.EntryPoint(name, at, words.take("escalated"))
    change = f"{name} is at {spot(at)}{', escalated' * entry.escalated}"
    yield _board(replace(state.board, entries=tuple(entries.values())), change)


@PLACEMENTS.on("deployment X,Y X,Y")
def _deployment(state: Skirmish, words: Words) -> Iterator[Event]:
    """Add the next seat's deployment area."""
    areas = (*state.board.deployments, rect := _rect(words))
    change = f"Seat {len(areas)} deploys from {spot(rect[:2])} to {spot(rect[2:])}"
    yield _board(replace(state.board, deployments=areas), change)
