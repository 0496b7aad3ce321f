"""Placements of the board itself."""

from collections.abc import Iterator

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.drawing import BadBoard, read_sketch
from deadreckon.core.games.zombicide.board.layout import zone_named, zones_named
from deadreckon.core.games.zombicide.board.terrain import COLOURS, EDGE_KINDS, TERRAINS
from deadreckon.core.games.zombicide.board.tiles import faces_of, join_tiles, read_rows
from deadreckon.core.games.zombicide.rules.tokens import removed
from deadreckon.core.games.zombicide.state import ASIDE, State
from deadreckon.core.placements import assumed
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words, unknown
from deadreckon.events import zombicide as ev
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event
from deadreckon.events.message import Joined, Msg, names

PLACEMENTS: Placements[State] = Placements()
_USUAL_BOARD = "street"


def some_board(state: State) -> Iterator[Event]:
    """Lay the usual board, if none was named."""
    if not state.board.rows:
        yield assumed("game", "board", _USUAL_BOARD)
        yield from _board(state, Words(_USUAL_BOARD))


@PLACEMENTS.on("board NAME | ZONE [EDGE] ZONE... [/ ZONE...]...", "plateau")
def _board(state: State, words: Words) -> Iterator[Event]:
    """Lay a ready-made board, or sketch one in rows: `a b door [c] / d . [e]`.

    A `.` is no zone.
    """
    boards, column = state.edition.boards, words.column
    ready = words.maybe(boards)
    typed = words.line[column:].strip()
    if not ready and len(typed) > 4 and typed.isalpha():
        raise words.error(unknown(typed, boards, "board"))
    sketch, *edges = boards[ready].split(";") if ready else [" ".join(_sketched(words))]
    try:
        board = read_sketch(sketch.replace("/", " / ").split())
    except BadBoard as error:
        known = Msg("The ready-made boards are {boards}.", boards=names(boards, ""))
        raise Unreadable(Joined([error.sentence(state.edition), known]), column) from None
    yield ev.BoardLaid(rule=PLACEMENT, rows=board.rows, terrain=board.terrain, edges=board.edges)
    yield from _sweep(state)
    for line in edges:
        yield from PLACEMENTS.read(state, Words(line), "placement")


@PLACEMENTS.on("tiles CODE@DEGREES... [/ CODE@DEGREES...]...")
def _tiles(state: State, words: Words) -> Iterator[Event]:
    """Lay tiles in rows, each turned clockwise: `tiles 16R@90 20V / 18R 17R@180`.

    A gap in a room's outer wall is a wall until `edge` puts a door there.
    """
    faces, column = faces_of(state.content), words.column
    try:
        rows = read_rows(faces, words.rest().split("/"))
        board = join_tiles(faces, rows)
    except BadInput as error:
        raise Unreadable(error.message, column) from None
    except BadBoard as error:
        raise Unreadable(error.sentence(state.edition), column) from None
    yield ev.BoardLaid(
        rule=PLACEMENT, rows=board.rows, terrain=board.terrain, edges=board.edges, tiles=rows
    )
    yield from _sweep(state)


def _sketched(words: Words) -> Iterator[str]:
    """The words of a sketch, with each kind of edge by its id."""
    while not words.done:
        is_foreign = words.any_language and words.peek() not in EDGE_KINDS
        edge = words.maybe([*EDGE_KINDS], plural=False) if is_foreign else None
        yield edge or words.word("zone").replace(",", " ")


def _sweep(state: State) -> Iterator[Event]:
    """A quest's pieces go with its board, when a position lays another in its place."""
    if not state.scenario:
        return
    kept = (*state.map.zones, *state.edition.pools, ASIDE)
    yield from [removed(token, PLACEMENT) for token in state.tokens if token.zone not in kept]
    for zone in sorted(state.zombies.keys() - kept):
        for kind, count in state.zombies_in(zone).items():
            yield ev.ZombiesRemoved(rule=PLACEMENT, zone=zone, zombie=kind, count=count)


@PLACEMENTS.on("edge ZONE ZONE KIND [COLOUR]", "bord")
def _edge(state: State, words: Words) -> Iterator[Event]:
    """Say what lies between two zones."""
    yield from some_board(state)
    a, b = zone_named(state, words), zone_named(state, words)
    column = words.column
    colour = words.maybe(COLOURS) or ""
    kind = EDGE_KINDS.read(words, state.edition.edges, "kind of edge", {"closed-door": "door"})
    colour = colour or words.maybe(COLOURS) or ""
    if a == b or not (kind.remote or b in state.map.neighbours[a]):
        raise Unreadable(Msg("{a} and {b} share no edge.", a=a, b=b), column)
    if colour and not kind.opens_to:
        raise Unreadable(Msg("Only a closed door has a colour."), column)
    yield ev.EdgeChanged(rule=PLACEMENT, a=a, b=b, kind=kind.name, colour=colour)


@PLACEMENTS.on("terrain ZONE KIND")
def _terrain(state: State, words: Words) -> Iterator[Event]:
    """Give a zone another kind of ground. Its edges stay as they are."""
    yield from some_board(state)
    zone = zone_named(state, words)
    kind = TERRAINS.read(words, state.edition.terrains, "kind of zone")
    yield ev.TerrainChanged(rule=PLACEMENT, zone=zone, kind=kind.name)


@PLACEMENTS.on("opened ZONE...")
def _opened(state: State, words: Words) -> Iterator[Event]:
    """Say that these rooms have been open before, so that opening them draws no cards."""
    yield ev.BuildingOpened(rule=PLACEMENT, rooms=zones_named(state, words))
