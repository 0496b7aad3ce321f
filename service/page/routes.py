"""The page's own routes: `replays.session` over HTTP. They are not versioned."""

from collections.abc import Awaitable
from typing import Annotated, TypeVar

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter

from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Msg
from deadreckon.replays import session
from deadreckon.replays.box import Box
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session.codes import Code
from deadreckon.replays.session.games import Compared
from deadreckon.replays.session.play import Play
from deadreckon.replays.session.positions import Position
from deadreckon.replays.session.previews import Preview
from deadreckon.replays.session.questions import Answered
from deadreckon.replays.session.reports import Shown
from deadreckon.replays.session.reviews import Reviewed, review_of
from deadreckon.replays.session.rulesets import Kit
from deadreckon.replays.timeline import Frame
from deadreckon.service.access import Visit
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.page.campaign_routes import CAMPAIGNS
from deadreckon.service.page.plan_routes import PLANS
from deadreckon.service.page.served import VERSION, VERSION_HEADER
from deadreckon.service.page.words import Words, words_in
from deadreckon.service.page.writes import drop_request, label, make_move, preview
from deadreckon.service.problems import Raised, problem_of
from deadreckon.service.routes.parameters import AtQuery, GameId
from deadreckon.service.routes.rulings import as_stored
from deadreckon.service.schemas.games import AmendOrder, DiffOrder, MoveOrder
from deadreckon.service.schemas.page import (
    CaseOrder,
    EditOrder,
    InquiryOrder,
    Label,
    ReviewOrder,
    TextOrder,
    Visited,
)

T = TypeVar("T")


@get("/page/words")
async def get_words(request: AnyRequest) -> Words:
    return words_in(Call(request).language)


@get("/page/games/{game:str}")
async def open_game(request: AnyRequest, game: GameId) -> Visited:
    call = Call(request)
    operator = call.host.is_operator(call.token)
    return await call.read(
        game, lambda visit: Visited(visit.summary(), session.opened(visit.game()), operator)
    )


@get("/page/games/{game:str}/frame")
async def get_frame(
    request: AnyRequest,
    game: GameId,
    at: AtQuery = None,
    event: Annotated[int | None, QueryParameter(ge=0)] = None,
) -> Frame:
    return await Call(request).read(game, lambda visit: session.frame_at(visit.game(at), event))


@get("/page/games/{game:str}/question")
async def get_question(request: AnyRequest, game: GameId, at: AtQuery = None) -> Play:
    return await Call(request).read(game, lambda visit: session.play_of(visit.game(at)))


@post("/page/games/{game:str}/previews", status_code=200)
async def post_preview(
    request: AnyRequest, game: GameId, data: JSONBody[AmendOrder]
) -> Preview | Reply:
    call = Call(request)
    return await _shown(call, call.write(game, preview, data))


@post("/page/games/{game:str}/moves", status_code=200)
async def post_move(request: AnyRequest, game: GameId, data: JSONBody[MoveOrder]) -> Reply:
    call = Call(request)
    return await _shown(call, call.write(game, make_move, data))


@post("/page/games/{game:str}/inquiries", status_code=200)
async def inquire(request: AnyRequest, game: GameId, data: JSONBody[InquiryOrder]) -> Reply:
    call = Call(request)
    if data.inquiry.kind != "audit":
        return await _shown(call, call.study(game, data.at, session.inquire, data.inquiry))
    stored = await call.read(game, as_stored, None)
    return await _shown(call, call.apply(stored, session.inquire, data.inquiry))


@post("/page/games/{game:str}/verdicts", status_code=200)
async def verify(request: AnyRequest, game: GameId, data: JSONBody[TextOrder]) -> Reply:
    call = Call(request)
    log = await call.read(game, Visit.log)
    return await _shown(call, call.heavy(session.verdict_on, log, data.text, call.language))


@get("/page/games/{game:str}/reports/{name:str}")
async def get_report(request: AnyRequest, game: GameId, name: FromPath[str]) -> Shown | Reply:
    def check(visit: Visit) -> None:
        visit.needs_open_hands(Msg("A report"))

    call = Call(request)
    return await _shown(call, call.study(game, None, session.report_of, name, check=check))


@post("/page/games/{game:str}/reviews", status_code=200)
async def review(
    request: AnyRequest, game: GameId, data: JSONBody[ReviewOrder]
) -> Reviewed | Reply:
    def check(visit: Visit) -> None:
        visit.needs_open_hands(Msg("A review"))

    call, asked = Call(request), (data.side, data.evidence, data.width)
    return await _shown(call, call.study(game, data.at, review_of, *asked, check=check))


@post("/page/games/{game:str}/comparisons", status_code=200)
async def compare(request: AnyRequest, game: GameId, data: JSONBody[DiffOrder]) -> Compared | Reply:
    call, other = Call(request), Call(request)
    other.token = data.other_token or call.token

    async def compared() -> Compared | Reply:
        one = await call.read(game, lambda visit: session.side_of(visit.game(data.at)))
        two = await other.read(
            data.other or game, lambda visit: session.side_of(visit.game(data.to))
        )
        return session.compare(one, two)

    return await _shown(call, compared())


@get("/page/rulesets/{ruleset:str}", sync_to_thread=True)
def get_kit(request: AnyRequest, ruleset: FromPath[str]) -> Kit:
    call = Call(request)
    return session.kit_of(ruleset, call.language, Box(call.host.settings.box))


@post("/page/positions", status_code=200)
async def set_up(request: AnyRequest, data: JSONBody[EditOrder]) -> Position | Reply:
    call = Call(request)
    asked = call.heavy(session.position_of, data.script, call.language, data.edit)
    return await _shown(call, asked)


@post("/page/positions/inquiries", status_code=200)
async def inquire_of_position(request: AnyRequest, data: JSONBody[CaseOrder]) -> Reply:
    call = Call(request)
    asked = call.heavy(session.inquire_of_script, data.script, data.inquiry, call.language)
    return await _shown(call, asked)


@post("/page/rulesets/{ruleset:str}/questions", status_code=200)
async def ask_rules(
    request: AnyRequest, ruleset: FromPath[str], data: JSONBody[TextOrder]
) -> Answered | Reply:
    call = Call(request)
    return await _shown(call, call.heavy(session.answer, ruleset, data.text, call.language))


@post("/page/codes", status_code=200, sync_to_thread=True)
def make_code(data: JSONBody[TextOrder]) -> Code:
    return session.code_of(data.text)


@post("/page/games/{game:str}/label", status_code=200)
async def label_game(request: AnyRequest, game: GameId, data: JSONBody[Label]) -> None:
    await Call(request).write(game, label, data)


@post("/page/games/{game:str}/refusals", status_code=200)
async def refuse_request(request: AnyRequest, game: GameId) -> None:
    await Call(request).write(game, drop_request)


async def _shown(call: Call, answer: Awaitable[T]) -> T | Reply:
    """What the service itself has against a request is shown in the answer's place too."""
    try:
        return await answer
    except (Raised, DeadreckonError) as error:
        problem = problem_of(error, call.voice)
        if problem.kind not in ("bad-input", "stale", "forbidden"):
            raise
        return session.complaint(problem.detail)


ROUTER = Router(
    "/",
    include_in_schema=False,
    response_headers={VERSION_HEADER: VERSION},
    route_handlers=[
        *(get_words, open_game, get_frame, get_question, post_move, post_preview),
        *(inquire, verify, compare, get_report, get_kit, set_up, inquire_of_position),
        *(review, ask_rules, make_code, label_game, refuse_request),
        *(CAMPAIGNS, PLANS),
    ],
)
