"""Running the service on uvicorn, until SIGTERM or Ctrl-C."""

import gc
import logging
import re
import signal
import socket
import sys
import threading
from collections.abc import Callable

import msgspec
import structlog
import uvicorn
from msgspec.structs import replace
from structlog.stdlib import ProcessorFormatter

from deadreckon.events.errors import BadInput, cause_of
from deadreckon.events.library import Library
from deadreckon.events.message import Msg
from deadreckon.service.app import create_app
from deadreckon.service.host import Host
from deadreckon.service.links import Link, is_base
from deadreckon.service.settings import Settings

_GRACE_SECONDS = 10
_EVERY_ADDRESS = ("0.0.0.0", "::", "")


def serve(library: Library, settings: Settings, on_ready: Callable[[Link], None]) -> None:
    """`on_ready` is given the operator's link once requests are taken. Port 0 is any free one."""
    settings = _checked(settings)
    if not structlog.is_configured():
        _log_requests()
    with _listen(settings) as listener:
        host = "127.0.0.1" if settings.host in _EVERY_ADDRESS else settings.host
        own = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        link = Link(settings.public_url or own, token=settings.operator_token)
        app = create_app(library, settings)
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        server = _Server(config, lambda: on_ready(link), app.host)
        if threading.current_thread() is threading.main_thread():
            # uvicorn sends itself the signal again once it has stopped, to these handlers.
            for each in (signal.SIGTERM, signal.SIGINT):
                signal.signal(each, server.handle_exit)
        server.run([listener])


class _Server(uvicorn.Server):
    """Ends its streams when it stops, since uvicorn waits for every answer to finish."""

    def __init__(self, config: uvicorn.Config, started: Callable[[], None], host: Host) -> None:
        super().__init__(config)
        self._started = started
        self._host = host

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now stays for good, and games hold few cycles: collect less often.
        gc.freeze()
        gc.set_threshold(20_000)
        self._started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._host.watch.stop()
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.shutdown()  # It takes no further request.
        await self._host.heavy.finish()
        await super().shutdown(sockets)


def _log_requests() -> None:
    """One line of JSON a request, on standard error, and one for each warning of a library's."""
    noted: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    as_json = structlog.processors.JSONRenderer
    structlog.configure(
        processors=[*noted, as_json(lambda record, **_: msgspec.json.encode(record))],
        logger_factory=structlog.BytesLoggerFactory(sys.stderr.buffer),
    )
    others = logging.StreamHandler()
    others.setFormatter(ProcessorFormatter(as_json(), foreign_pre_chain=noted))
    logging.basicConfig(handlers=[others])
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # It warns of each client that left.


def _checked(settings: Settings) -> Settings:
    public = settings.public_url.strip().rstrip("/")
    if public and not is_base(public):
        raise BadInput(
            Msg("Write the public URL as https://HOST or http://HOST:PORT, with no path.")
        )
    if settings.host in _EVERY_ADDRESS and not public:
        raise BadInput(
            Msg("To listen on every address, give --public-url too: the name players use.")
        )
    if not re.fullmatch(r"[\w.~+/=-]{16,100}", settings.operator_token, re.ASCII):
        raise BadInput(
            Msg("The operator's token must be 16 to 100 letters, digits or . ~ + / = - _")
        )
    return replace(settings, public_url=public)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else str(error)
        raise BadInput(
            Msg(
                "Cannot listen on {place}: {cause}.",
                place=f"{settings.host}:{settings.port}",
                cause=cause.partition(" (while")[0] if isinstance(cause, str) else cause,
            )
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
