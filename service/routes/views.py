"""Reading a game, as the token's role may know it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from litestar import Response, Router, get, post
from litestar.params import FromQuery, HeaderParameter, JSONBody, QueryParameter
from litestar.response import Stream

from deadreckon.core.ruleset import Values
from deadreckon.core.scene import Scene
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Msg
from deadreckon.replays import diff
from deadreckon.replays.any_game import Moves
from deadreckon.replays.game import Game
from deadreckon.replays.story import Filter, Passage
from deadreckon.service import settings
from deadreckon.service.access import Visit
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.routes.parameters import PROBLEMS, AtQuery, GameId, Limit
from deadreckon.service.schemas.games import DiffOrder, Steps, Summary

After = Annotated[int, QueryParameter(ge=-1, description="The last step that the caller has.")]

_LOG_TYPE = "application/x-ndjson"
_KEEP_ALIVE_SECONDS = 15


@get("/question", responses=PROBLEMS)
async def get_question(request: AnyRequest, game: GameId, at: AtQuery = None) -> Moves:
    """The open question, and the answers that this role may give. `step` is a move's `expect`."""
    return await Call(request).read(game, lambda visit: visit.game(at).moves())


@get("/state", responses=PROBLEMS)
async def get_state(request: AnyRequest, game: GameId, at: AtQuery = None) -> dict[str, Any]:
    """The state at a point."""
    return await Call(request).read(game, lambda visit: visit.game(at).state())


@get("/values", responses=PROBLEMS)
async def get_values(request: AnyRequest, game: GameId, at: AtQuery = None) -> dict[str, Any]:
    """The state in the game's words: each subject, and its values."""
    return await Call(request).read(game, lambda visit: visit.game(at).values())


@get("/scene", responses=PROBLEMS)
async def get_scene(
    request: AnyRequest,
    game: GameId,
    at: AtQuery = None,
    event: Annotated[int | None, QueryParameter(ge=0)] = None,
) -> Scene:
    """The board at a point, or just after one `event` of the point's step."""
    return await Call(request).read(game, lambda visit: visit.game(at).scene(event))


@get("/point", responses=PROBLEMS)
async def get_point(request: AnyRequest, game: GameId, at: AtQuery = None) -> str:
    """The receipt of the step that a point means, which starts with its number."""
    return await Call(request).read(game, lambda visit: visit.game(at).receipt)


@get("/story", responses=PROBLEMS)
async def get_story(
    request: AnyRequest,
    game: GameId,
    at: AtQuery = None,
    number: Annotated[int | None, QueryParameter(name="round")] = None,
    figure: FromQuery[str] = "",
    kind: Annotated[str, QueryParameter(name="type")] = "",
    rule: FromQuery[str] = "",
    everything: FromQuery[bool] = False,
) -> list[Passage]:
    """The game in sentences, up to a point."""
    only = Filter(round=number, figure=figure, type=kind, rule=rule[:200], everything=everything)
    return await Call(request).read(game, lambda visit: visit.game(at).story(only))


@get("/steps", responses=PROBLEMS)
async def get_steps(
    request: AnyRequest, game: GameId, after: After = -1, limit: Limit = settings.PAGE
) -> Steps:
    """A page of steps."""
    return await Call(request).read(game, Visit.steps, after, limit)


@get("/stream", media_type="text/event-stream", responses=PROBLEMS)
async def get_stream(
    request: AnyRequest,
    game: GameId,
    after: After = -1,
    last: Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=-1)] = None,
) -> Stream:
    """Server-sent events: each `step`, with its number as id; then `game`, with the summary."""
    call = Call(request)
    after = after if last is None else last
    if after > await call.read(game, lambda visit: visit.history.head):
        raise BadInput(Msg("The game has no step {step} to go on from.", step=after))
    return Stream(_events(call, game, after), headers={"x-accel-buffering": "no"})


async def _events(call: Call, game: str, after: int) -> AsyncIterator[bytes]:
    """It ends when the service stops, the store fails or the link is replaced."""
    watch, shown = call.host.watch, None
    with watch.bell(game) as bell, suppress(DeadreckonError):
        while not watch.stopping:
            bell.clear()
            page, summary = await call.read(game, _news, after)
            for entry in page.steps:
                after = entry.step
                yield b"event: step\nid: %d\ndata: %b\n\n" % (after, msgspec.json.encode(entry))
            if after < page.head:
                continue
            if summary != shown:
                shown = summary
                yield b"event: game\ndata: %b\n\n" % msgspec.json.encode(summary)
            try:
                await asyncio.wait_for(bell.wait(), _KEEP_ALIVE_SECONDS)
            except TimeoutError:
                yield b": still here\n\n"


def _news(visit: Visit, after: int) -> tuple[Steps, Summary]:
    return visit.steps(after, settings.PAGE), visit.summary()


@post("/diff", status_code=200, responses=PROBLEMS)
async def get_diff(request: AnyRequest, game: GameId, data: JSONBody[DiffOrder]) -> diff.Diff:
    """How two points differ. Each is seen as its own token's role may."""
    call, other = Call(request), Call(request)
    other.token = data.other_token or call.token
    ruleset, values, state = await call.read(game, _position, data.at)
    then = await other.read(data.other or game, _position, data.to)
    diff.check_comparable(ruleset, then[0])
    return diff.Diff(tuple(diff.changes(values, then[1])), tuple(diff.patch(state, then[2])))


def _position(visit: Visit, at: str | None) -> tuple[str, Values, dict[str, Any]]:
    game = visit.game(at)
    return game.ruleset.id, game.values(), game.state()


@get("/log", media_type=_LOG_TYPE, responses=PROBLEMS)
async def get_log(request: AnyRequest, game: GameId) -> Response[bytes]:
    """The log, byte for byte. It holds every secret, so a seat gets it once the game is over."""
    headers = {"content-disposition": f'attachment; filename="{game}.jsonl"'}
    return Response(
        await Call(request).read(game, Visit.log), media_type=_LOG_TYPE, headers=headers
    )


@get("/script", responses=PROBLEMS)
async def get_script(request: AnyRequest, game: GameId, at: AtQuery = None) -> str:
    """The game as a script. A seat gets it once the game is over."""
    return await Call(request).study(
        game, at, Game.script, check=lambda visit: visit.needs_all(Msg("A script"))
    )


ROUTER = Router(
    "/games/{game:str}",
    tags=["reading"],
    route_handlers=[
        *(get_question, get_state, get_values, get_scene, get_point, get_story),
        *(get_steps, get_stream, get_diff, get_log, get_script),
    ],
)
