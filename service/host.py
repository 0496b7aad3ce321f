"""`Host`: what a route is given. It checks tokens, and keeps slow work off the event loop."""

import asyncio
import hmac
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar, TypeVarTuple
from urllib.parse import unquote
from weakref import WeakValueDictionary

from litestar import Request
from litestar.connection import ASGIConnection

from deadreckon.core.engine.watchdog import watching
from deadreckon.core.errors import Refused
from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import Held
from deadreckon.events.library import Library, Peek
from deadreckon.events.message import Msg
from deadreckon.events.step import REFEREE
from deadreckon.events.voice import Voice
from deadreckon.service.access import Visit
from deadreckon.service.cache import Hosted, Raced, Shelf
from deadreckon.service.desk import Desk, Errand
from deadreckon.service.language import accepted
from deadreckon.service.links import SEAT_HEADER, Link
from deadreckon.service.notify import Watch
from deadreckon.service.problems import NotFound, Raised, Unauthorized, problem_of
from deadreckon.service.quotas import Rates
from deadreckon.service.schemas.games import Seating
from deadreckon.service.settings import Settings
from deadreckon.service.workers import Heavy, Portable

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
AnyRequest = Request[Any, Any, Any]

_THREADS = 12
_TRIES = 5


class _Turns(asyncio.Lock):
    """The requests for one game queue here, so that a slow game holds one thread and no more."""

    held: Held | None = None
    """How the latest wait for another program's lock ended."""


class Host:
    """One process's service. All that lasts is in the library."""

    def __init__(self, library: Library, settings: Settings) -> None:
        self.library = library
        self.settings = settings
        self.shelf = Shelf(library, settings)
        self.watch = Watch(library)
        self.heavy = Heavy(settings)
        self.rates = Rates(settings.rate, settings.burst)
        self._threads = ThreadPoolExecutor(_THREADS, "deadreckon")
        self._desk = Desk(library)
        self._turns: WeakValueDictionary[str, _Turns] = WeakValueDictionary()

    async def blocking(self, work: Callable[..., T], *arguments: Any) -> T:
        """For short work that waits on the store."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def visit(self, game: str, token: str, language: str, work: Callable[[Visit], T]) -> T:
        """`work(visit)`, in the token's role and with the game to itself."""
        turns = self._turns.setdefault(game, _Turns())
        before, begin = turns.held, partial(self._visit, game, token, language, work)
        async with turns:
            if turns.held and turns.held is not before:  # This one has waited for it too.
                raise Held(*turns.held.args)
            try:
                return await self._desk.submit(game, begin)
            except Held as error:
                turns.held = Held(*error.args)
                raise

    def _visit(
        self, game: str, token: str, language: str, work: Callable[[Visit], T], peek: Peek | None
    ) -> Errand[T]:
        tries = 0
        with self.shelf.take(game) as hosted:
            while True:
                peek = hosted.look(peek)
                visit = self._admit(hosted, token, language)
                hosted.catch_up(peek)
                if not (hosted.seats.are_for(hosted.history) or self.is_operator(token)):
                    raise Unauthorized(Msg("This link was for an earlier game of the same name."))
                try:
                    return (yield from hosted.stored_after(partial(_attend, visit, work)))
                except Raced:
                    if (tries := tries + 1) == _TRIES:
                        raise
                    peek = None

    def _admit(self, hosted: Hosted, token: str, language: str) -> Visit:
        role = REFEREE if self.is_operator(token) else hosted.seats.role_of(token)
        if role is None:
            raise Unauthorized(
                Msg(
                    "This needs the whole of a link to the game, with the token after its #. "
                    "If the link was replaced, ask the referee for the new one."
                )
            )
        return Visit(self.shelf, hosted, role, language)

    def is_operator(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(), self.settings.operator_token.encode())

    def close(self) -> None:
        self._desk.close()
        self._threads.shutdown()


def _attend(visit: Visit, work: Callable[[Visit], T]) -> T:
    try:
        with watching():
            return work(visit)
    except Refused as refused:
        raise Raised(problem_of(refused, visit.voice, visit.history.rules())) from None


class Call:
    """One request, as routes see it."""

    def __init__(self, request: ASGIConnection[Any, Any, Any, Any]) -> None:
        self.host: Host = request.app.state.host
        self.token = bearer(request.headers.get("authorization", ""))
        self.seat = unquote(request.headers.get(SEAT_HEADER, ""))[:200]
        self.language = accepted(request.headers.get("accept-language", ""))
        self._request = request

    @property
    def voice(self) -> Voice:
        """For what is about no one game."""
        return voice_of(self.language)

    @property
    def address(self) -> str:
        return self._request.client.host if self._request.client else ""

    def operator_only(self) -> None:
        if not self.host.is_operator(self.token):
            self.host.rates.spend(self.address)
            raise Unauthorized(
                Msg("This needs the operator's token, which `serve` prints at its start.")
            )

    async def read(self, game: str, work: Callable[[Visit, *Ts], T], *arguments: *Ts) -> T:
        """`work(visit, *arguments)`. Its result must share nothing with the game."""

        def seated(visit: Visit) -> T:
            return work(visit.standing_in(self.seat) if self.seat else visit, *arguments)

        try:
            return await self.host.visit(game, self.token, self.language, seated)
        except (Unauthorized, NotFound):
            self.host.rates.spend(self.address)  # Made-up tokens get no allowance of their own.
            raise

    async def write(self, game: str, work: Callable[[Visit, *Ts], T], *arguments: *Ts) -> T:
        """As `read`, and then the game's streams are woken."""
        result = await self.read(game, work, *arguments)
        self.host.watch.ring(game)
        return result

    async def study(
        self,
        game: str,
        at: str | None,
        work: Callable[..., T],
        *arguments: Any,
        check: Callable[[Visit], None] | None = None,
    ) -> T:
        """`work(game, *arguments)` in another process, on the game as the role may know it."""

        def packed(visit: Visit) -> Portable:
            if check:
                check(visit)
            return Portable.of(visit.game(at))

        return await self.apply(await self.read(game, packed), work, *arguments)

    async def apply(self, game: Portable, work: Callable[..., T], *arguments: Any) -> T:
        return await self.host.heavy.run(self.token, self.language, game.apply, work, *arguments)

    async def heavy(self, work: Callable[..., T], *arguments: Any) -> T:
        """`work(*arguments)` in another process, for a request that names no game."""
        caller = self.token if self.host.is_operator(self.token) else self.address
        return await self.host.heavy.run(caller, self.language, work, *arguments)

    def seating(self, game: str, tokens: dict[str, str]) -> Seating:
        base = self.host.settings.public_url or f"http://{self._request.headers['host']}"
        return Seating(game, {r: str(Link(base, game, each)) for r, each in tokens.items()}, tokens)


def bearer(header: str) -> str:
    """The token in an `Authorization` header."""
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
