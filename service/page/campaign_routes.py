"""The page's routes for campaigns. They are the operator's."""

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody

from deadreckon.events.library import Kept
from deadreckon.replays.box import Box
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session.campaigns import Begin, Correct, Take
from deadreckon.service import campaigns, settings
from deadreckon.service.campaigns import Campaign
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.routes.games import operator
from deadreckon.service.schemas.games import Seating
from deadreckon.service.schemas.page import Label, NewCampaign


async def _kept(call: Call, kept: Kept | Reply) -> Campaign | Reply:
    if isinstance(kept, Reply):
        return kept
    return await call.host.blocking(campaigns.keep, call.host.library, kept, call.language)


@post("/campaigns", status_code=200, request_max_body_size=settings.PACKS_BYTES)
async def start(request: AnyRequest, data: JSONBody[NewCampaign]) -> Campaign | Reply:
    call = Call(request)
    box = Box(call.host.settings.box if data.box else "")
    return await _kept(call, await call.heavy(campaigns.started, data, box, call.language))


@post("/campaign-logs", status_code=200, request_max_body_size=settings.LOG_BYTES)
async def upload(request: AnyRequest) -> Campaign | Reply:
    call, log = Call(request), await request.body()
    return await _kept(call, await call.heavy(campaigns.uploaded, log, call.language))


@get("/campaigns/{campaign:str}", sync_to_thread=True)
def read(request: AnyRequest, campaign: FromPath[str]) -> Campaign:
    call = Call(request)
    return campaigns.read(call.host.library, campaign, call.language)


@get("/campaigns/{campaign:str}/log", sync_to_thread=True)
def get_log(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    log = campaigns.log_of(Call(request).host.library, campaign)
    return Response(log, media_type="application/octet-stream")


@post("/campaigns/{campaign:str}/games", status_code=200, sync_to_thread=True)
def begin(request: AnyRequest, campaign: FromPath[str], data: JSONBody[Begin]) -> Seating | Reply:
    call = Call(request)
    begun = campaigns.begin(call.host.library, campaign, data, call.language)
    return begun if isinstance(begun, Reply) else call.seating(begun.game, begun.tokens)


@post("/campaigns/{campaign:str}/results", status_code=200, sync_to_thread=True)
def take(request: AnyRequest, campaign: FromPath[str], data: JSONBody[Take]) -> Campaign | Reply:
    call = Call(request)
    return campaigns.change(call.host.library, campaign, data, call.language)


@post("/campaigns/{campaign:str}/corrections", status_code=200, sync_to_thread=True)
def correct(
    request: AnyRequest, campaign: FromPath[str], data: JSONBody[Correct]
) -> Campaign | Reply:
    call = Call(request)
    return campaigns.change(call.host.library, campaign, data, call.language)


@post("/campaigns/{campaign:str}/label", status_code=200, sync_to_thread=True)
def label(request: AnyRequest, campaign: FromPath[str], data: JSONBody[Label]) -> None:
    campaigns.label(Call(request).host.library, campaign, data)


CAMPAIGNS = Router(
    "/page",
    guards=[operator],
    route_handlers=[start, upload, read, get_log, begin, take, correct, label],
)
