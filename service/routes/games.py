"""Creating, listing and seating games."""

from typing import Annotated, Any

from litestar import Router, get, post
from litestar.connection import ASGIConnection
from litestar.openapi.spec import (
    OpenAPIFormat,
    OpenAPIMediaType,
    OpenAPIType,
    Operation,
    RequestBody,
    Schema,
)
from litestar.params import JSONBody, QueryParameter

from deadreckon.replays.box import Box
from deadreckon.service import create, settings, writes
from deadreckon.service.access import Visit
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.listing import listing, relatives
from deadreckon.service.routes.parameters import PROBLEMS, GameId, Limit
from deadreckon.service.schemas.games import (
    BranchOrder,
    LinkOrder,
    Listing,
    NewGame,
    Relative,
    Seating,
    SeatOrder,
    Summary,
)


async def operator(connection: ASGIConnection[Any, Any, Any, Any], _: object) -> None:
    """Turns a request away before its body is read."""
    Call(connection).operator_only()


async def _kept(call: Call, founded: create.Founded) -> Seating:
    kept, tokens = founded
    return call.seating(await call.host.blocking(create.keep, call.host.library, kept), tokens)


@post("/games", guards=[operator], request_max_body_size=settings.PACKS_BYTES, responses=PROBLEMS)
async def create_game(request: AnyRequest, data: JSONBody[NewGame]) -> Seating:
    """Open a game, and get its links. For the operator."""
    call = Call(request)
    box = Box(call.host.settings.box if data.box else "")
    run = call.heavy if data.packs else call.host.blocking
    return await _kept(call, await run(create.opened, data, box, call.language))


class _Upload(Operation):
    """Describes a body that the route reads for itself."""

    def __init__(self, **described: Any) -> None:
        log = OpenAPIMediaType(schema=Schema(type=OpenAPIType.STRING, format=OpenAPIFormat.BINARY))
        super().__init__(**described)
        self.request_body = RequestBody(content={"application/octet-stream": log}, required=True)


@post(
    "/uploads",
    guards=[operator],
    request_max_body_size=settings.LOG_BYTES,
    operation_class=_Upload,
    responses=PROBLEMS,
)
async def upload_game(request: AnyRequest) -> Seating:
    """Host the log that is the request's body, and get its links. For the operator.

    If it only adds steps to a game that is here, those are taken, and the game keeps its links.
    """
    call, log = Call(request), await request.body()
    founded = await call.heavy(create.uploaded, log, call.language)
    if known := await call.host.blocking(create.extended, call.host.shelf, log):
        call.host.watch.ring(known[0])
        return Seating(known[0], {}, {}, added=known[1])
    return await _kept(call, founded)


@get("/games", guards=[operator], responses=PROBLEMS)
async def list_games(
    request: AnyRequest, offset: Annotated[int, QueryParameter(ge=0)] = 0, limit: Limit = 50
) -> Listing:
    """The games, the last changed first. For the operator."""
    call = Call(request)
    return await call.host.blocking(listing, call.host.shelf, offset, limit, call.language)


@get("/games/{game:str}", responses=PROBLEMS)
async def get_game(request: AnyRequest, game: GameId) -> Summary:
    """How the game stands, and the token's role in it."""
    return await Call(request).read(game, Visit.summary)


@post("/games/{game:str}/seat", status_code=200, responses=PROBLEMS)
async def take_seat(request: AnyRequest, game: GameId, data: JSONBody[SeatOrder]) -> Summary:
    """Take a seat, giving sealed dice its random word. Asking again changes nothing."""
    return await Call(request).write(game, writes.take_seat, data)


@post("/games/{game:str}/links", status_code=200, responses=PROBLEMS)
async def reissue_links(request: AnyRequest, game: GameId, data: JSONBody[LinkOrder]) -> Seating:
    """Replace links: the referee anyone's, a seat its own. The old ones stop working."""
    call = Call(request)
    return call.seating(game, await call.write(game, writes.reissue, data))


@post("/games/{game:str}/branches", responses=PROBLEMS)
async def branch_game(request: AnyRequest, game: GameId, data: JSONBody[BranchOrder]) -> Seating:
    """Make a new game of this one up to a point, and get all its links."""
    call = Call(request)
    return await _kept(call, await call.read(game, create.branched, data))


@get("/games/{game:str}/tree", responses=PROBLEMS)
async def get_tree(request: AnyRequest, game: GameId) -> list[Relative]:
    """The game's parents and branches. Until it ends, a seat sees the game alone."""
    call = Call(request)
    sees_all = await call.read(game, lambda visit: visit.sees_all)
    return await call.host.blocking(relatives, call.host.shelf, game, sees_all, call.language)


ROUTER = Router(
    "/",
    tags=["games"],
    route_handlers=[
        *(create_game, upload_game, list_games, get_game),
        *(take_seat, reissue_links, branch_game, get_tree),
    ],
)
