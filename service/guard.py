"""What every request passes first: `Host`, `Origin`, rates and streams. And the request log."""

import asyncio
import time
from contextlib import nullcontext, suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
import structlog

from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import StoreFailure
from deadreckon.events.library import is_id
from deadreckon.events.message import Msg
from deadreckon.service.host import Host, bearer
from deadreckon.service.language import accepted
from deadreckon.service.problems import MEDIA_TYPE, Busy, Forbidden, problem_of
from deadreckon.service.quotas import Slots

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = (
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
    (b"referrer-policy", b"no-referrer"),
    (b"vary", b"Accept-Language"),
    (b"x-content-type-options", b"nosniff"),
)
_BY_STATUS = {
    401: (b"www-authenticate", b"Bearer"),
    429: (b"retry-after", b"1"),
    503: (b"retry-after", b"1"),
}


class Guard:
    """An ASGI application round the routes, so that unknown paths are guarded too."""

    def __init__(self, app: Any, host: Host) -> None:
        settings = host.settings
        self.app = app
        self.host = host
        self._public = settings.public_url.lower()
        self._names = {*_LOOPBACK, settings.host.lower(), urlsplit(self._public).hostname} - {None}
        self._streams = Slots(
            Msg("open streams"), total=settings.streams, each=settings.streams_each
        )
        self._log = structlog.get_logger().bind()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        began, status = time.perf_counter(), 0
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}

        async def sending(message: Any) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = _with_defaults(message["headers"], status)
            await send(message)

        try:
            await self._admit(scope, headers, receive, sending)
        except (Forbidden, Busy) as error:
            await _refuse(error, headers, sending)
        except asyncio.CancelledError:  # uvicorn would answer 500, which says that nothing landed.
            if not status:
                await _refuse(StoreFailure(Msg("The service is stopping.")), headers, sending)
        finally:
            self._record(scope, status, time.perf_counter() - began)

    async def _admit(self, scope: Any, headers: dict[bytes, str], receive: Any, send: Any) -> None:
        self._check_origin(headers.get(b"host", "").lower(), headers.get(b"origin", "").lower())
        caller = bearer(headers.get(b"authorization", ""))[:100] or (scope["client"] or [""])[0]
        self.host.rates.spend(caller)
        is_stream = scope["path"].rstrip("/").endswith("/stream")
        with self._streams.hold(caller) if is_stream else nullcontext():
            await self.app(scope, receive, send)

    def _check_origin(self, host: str, origin: str) -> None:
        """Keeps out the pages of other sites, also those that point their own name at this host."""
        name, colon, port = host.rpartition(":")
        name = name if colon and port.isdigit() else host
        if name.strip("[]") not in self._names:
            raise Forbidden(Msg("The service does not go by this name. See `serve --public-url`."))
        if origin and origin not in (f"http://{host}", f"https://{host}", self._public):
            raise Forbidden(Msg("The service answers only its own pages."))

    def _record(self, scope: Any, status: int, seconds: float) -> None:
        """The route's pattern, never the path or query as sent: a token may have strayed there."""
        game = str(scope.get("path_params", {}).get("game", ""))
        with suppress(OSError):  # A full disk must not turn a recorded move into an error.
            self._log.info(
                "request",
                method=scope["method"][:10],
                route=scope.get("path_template", ""),
                game=game if is_id(game) else "",
                status=status,
                ms=round(seconds * 1000, 1),
            )


async def _refuse(error: Exception, headers: dict[bytes, str], send: Any) -> None:
    problem = problem_of(error, voice_of(accepted(headers.get(b"accept-language", ""))))
    own = [(b"content-type", MEDIA_TYPE.encode())]
    await send({"type": "http.response.start", "status": problem.status, "headers": own})
    await send({"type": "http.response.body", "body": msgspec.json.encode(problem)})


def _with_defaults(headers: Any, status: int) -> list[tuple[bytes, bytes]]:
    given = list(headers)
    names = {name.lower() for name, _ in given}
    wanted = (*_HEADERS, _BY_STATUS[status]) if status in _BY_STATUS else _HEADERS
    return given + [header for header in wanted if header[0] not in names]
