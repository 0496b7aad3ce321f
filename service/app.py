"""The routes put together as one ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import structlog
from litestar import Litestar, Response, Router, get, head
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from deadreckon.core.errors import RulesFailure
from deadreckon.core.files.shell import command_line
from deadreckon.core.language.voice import voice_of
from deadreckon.events.library import Library
from deadreckon.events.message import Msg, Text
from deadreckon.replays.bugs.report import write_report
from deadreckon.service import settings as limits
from deadreckon.service.guard import Guard
from deadreckon.service.host import AnyRequest, Call, Host
from deadreckon.service.language import accepted
from deadreckon.service.links import API
from deadreckon.service.page import routes as page
from deadreckon.service.page import served
from deadreckon.service.pocket import hosting
from deadreckon.service.problems import MEDIA_TYPE, Problem, plain_problem, problem_of
from deadreckon.service.routes import games, reports, rulesets, rulings, steps, views
from deadreckon.service.routes.parameters import PROBLEMS
from deadreckon.service.schemas.games import Health
from deadreckon.service.settings import Settings

_ROUTERS = (
    rulesets.ROUTER,
    games.ROUTER,
    steps.ROUTER,
    views.ROUTER,
    rulings.ROUTER,
    reports.ROUTER,
)
_KINDS = {404: "not-found", 413: "too-large"}


@get("/healthz", responses=PROBLEMS, tags=["service"])
async def health(request: AnyRequest) -> Health:
    """Whether the service can reach its store."""
    host = Call(request).host
    await host.blocking(host.library.check)
    return Health("ok")


@head("/healthz", include_in_schema=False)
async def health_alone(request: AnyRequest) -> None:
    host = Call(request).host
    await host.blocking(host.library.check)


def create_app(library: Library, settings: Settings) -> Guard:
    """The service. Whoever opened the library closes it."""
    host = Host(library, settings)

    @asynccontextmanager
    async def running(_: Litestar) -> AsyncIterator[None]:
        polling = asyncio.create_task(host.watch.poll())
        yield
        polling.cancel()
        host.close()

    app = Litestar(
        [
            *(health, health_alone, served.ROUTER, page.ROUTER, hosting.get_app),
            Router(API, route_handlers=_ROUTERS),
        ],
        state=State({"host": host}),
        lifespan=[running],
        exception_handlers={Exception: _answer_error},
        request_max_body_size=limits.BODY_BYTES,
        logging_config=None,
        openapi_config=_openapi(),
    )
    return Guard(app, host)


class _Schema(JsonRenderPlugin):
    """Litestar writes a union as `oneOf`, which a whole number that is also a number fails."""

    def render(self, request: AnyRequest, openapi_schema: dict[str, Any]) -> bytes:
        return super().render(request, openapi_schema).replace(b'"oneOf":', b'"anyOf":')


def _openapi() -> OpenAPIConfig:
    token = SecurityScheme(type="http", scheme="bearer", description="What follows a link's #.")
    return OpenAPIConfig(
        title="deadreckon",
        version=version("deadreckon"),
        description="Hosts games, referees their moves, and keeps a record that can be checked.",
        use_handler_docstrings=True,
        components=Components(security_schemes={"token": token}),
        security=[{"token": []}, {}],
        path="/openapi.json",
        render_plugins=[_Schema(path="/")],
    )


def _answer_error(request: AnyRequest, error: Exception) -> Response[Problem]:
    headers, voice = None, voice_of(accepted(request.headers.get("accept-language", "")))
    if isinstance(error, HTTPException) and error.status_code < 500:
        kind, headers = _KINDS.get(error.status_code, "bad-input"), error.headers
        problem = plain_problem(kind, error.status_code, _explained(error), voice)
    elif isinstance(error, HTTPException) and "disconnected" in error.detail:
        problem = plain_problem("bad-input", 400, _explained(error), voice)  # In mid-body.
    elif isinstance(error, (RecursionError, UnicodeError)):
        detail = Msg("The request is not UTF-8, or nests too deeply.")
        problem = plain_problem("bad-input", 400, detail, voice)
    else:
        problem = problem_of(error, voice)
    if problem.status >= 500:
        bug = error if problem.status == 500 else None
        log = structlog.get_logger().bind(**_how_to_replay(error))
        log.error(problem.kind, detail=problem.detail, exc_info=bug)
    return Response(problem, status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)


def _how_to_replay(error: Exception) -> dict[str, str]:
    """For the operator alone. With no folder of logs, the report goes in the working one."""
    if not (isinstance(error, RulesFailure) and error.script):
        return {}
    path = error.report or write_report(error.script, Path())
    return {"replay": f"deadreckon run {command_line(path)}"} if path else {"report": error.script}


def _explained(error: HTTPException) -> Text:
    """A flaw is in the words of the library that found it."""
    if error.status_code == 413:
        return Msg(
            "The request is past its limit: {log:,} bytes for a log, {packs:,} for a new game, and "
            "{other:,} for any other.",
            log=limits.LOG_BYTES,
            packs=limits.PACKS_BYTES,
            other=limits.BODY_BYTES,
        )
    if error.status_code in (404, 405):
        return ""
    flaws = error.extra if isinstance(error.extra, list) else []
    said = "; ".join(f"{each.get('key')}: {each.get('message')}" for each in flaws) or error.detail
    return Msg("The request cannot be read: {flaws}", flaws=said)
