"""The page's routes for making boards. Anyone may draw, and the operator may change the box."""

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody

from deadreckon.replays.box import Box
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session import plans
from deadreckon.replays.session.plans import Drawing, Drawn, Kept, Subject
from deadreckon.service.host import AnyRequest, Call
from deadreckon.service.routes.games import operator


@get("/plans", sync_to_thread=True)
def get_subjects(request: AnyRequest, ruleset: FromPath[str]) -> list[Subject] | Reply:
    call = Call(request)
    return plans.subjects_of(ruleset, call.language, Box(call.host.settings.box))


@post("/plans", status_code=200)
async def draw(
    request: AnyRequest, ruleset: FromPath[str], data: JSONBody[Drawing]
) -> Drawn | Reply:
    call = Call(request)
    return await call.heavy(plans.drawn, ruleset, data, call.language, Box(call.host.settings.box))


@post("/packs", status_code=200)
async def pack(
    request: AnyRequest, ruleset: FromPath[str], data: JSONBody[Drawing]
) -> Kept | Reply:
    call = Call(request)
    return await call.heavy(plans.packed, ruleset, data, call.language, Box(call.host.settings.box))


@post("/box", status_code=200, guards=[operator], sync_to_thread=True)
def keep(request: AnyRequest, ruleset: FromPath[str], data: JSONBody[Drawing]) -> Kept | Reply:
    call = Call(request)
    return plans.keep(ruleset, data, call.language, Box(call.host.settings.box))


@post("/box/removals", status_code=200, guards=[operator], sync_to_thread=True)
def forget(request: AnyRequest, ruleset: FromPath[str], data: JSONBody[Drawing]) -> Kept | Reply:
    call = Call(request)
    return plans.forget(ruleset, data, call.language, Box(call.host.settings.box))


PLANS = Router(
    "/page/rulesets/{ruleset:str}", route_handlers=[get_subjects, draw, pack, keep, forget]
)
