"""Work that may take long runs in other processes, so that no game waits for it."""

import asyncio
import math
import os
import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import anyio
from anyio import to_process
from msgspec import Struct

from deadreckon.core.errors import Refused
from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import Damage
from deadreckon.events.message import Msg
from deadreckon.events.store import MemoryStore
from deadreckon.replays.game import Game
from deadreckon.replays.workers import SAFE_PATH
from deadreckon.service.problems import Problem, Raised, TooLarge, problem_of
from deadreckon.service.quotas import Slots
from deadreckon.service.settings import Settings

T = TypeVar("T")

_NICENESS = 10


class Heavy:
    """A few processes of low priority. One that runs past the limit is killed."""

    def __init__(self, settings: Settings) -> None:
        os.environ.update(SAFE_PATH)  # Workers start at any time, with this process's environment.
        self._seconds = settings.heavy_seconds
        self._slots = Slots(Msg("heavy requests"), total=settings.heavy, each=settings.heavy_each)
        self._workers = anyio.Semaphore(settings.workers)
        # A caller has one worker at a time, which leaves the others to other games.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._limiter = anyio.CapacityLimiter(settings.workers)

    async def finish(self) -> None:
        """Wait for the requests that were taken. Each has its own limit of time."""
        while self._slots.in_use():
            await asyncio.sleep(0.05)

    async def run(self, caller: str, language: str, work: Callable[..., T], *arguments: Any) -> T:
        """`work`, its arguments and its result must pickle."""
        with self._slots.hold(caller):
            async with self._turns.setdefault(caller, asyncio.Lock()), self._workers:
                with anyio.move_on_after(self._seconds):
                    task = partial(_in_worker, self._seconds, language, work, arguments)
                    result = await to_process.run_sync(
                        task, cancellable=True, limiter=self._limiter
                    )
                    if isinstance(result, _Failed):
                        raise Raised(result.problem) from result.bug()
                    return result
        raise TooLarge(
            Msg(
                "This takes longer than the service's limit of {seconds:g} seconds. Download the "
                "log, and ask the command line.",
                seconds=self._seconds,
            )
        )


class Portable(Struct, frozen=True):
    """A game at a point, from a seat and in a language, on its way to another process."""

    lines: list[bytes]
    name: str
    point: int | None
    seat: str | None
    language: str
    damage: Damage | None = None
    torn: bytes = b""

    @classmethod
    def of(cls, game: Game) -> "Portable":
        return cls(list(game.history.lines), game.name, game.step, game.seat, game.language)

    def apply(self, work: Callable[..., T], *arguments: Any) -> T:
        """`work(game, *arguments)`."""
        game = (
            Game.open(MemoryStore(self.lines, self.name)).in_language(self.language).at(self.point)
        )
        game.seat, game.history.damage, game.history.torn = self.seat, self.damage, self.torn
        try:
            return work(game, *arguments)
        except Refused as refused:
            raise Raised(problem_of(refused, game.voice, game.history.rules(game.step))) from None


class _Failed(Struct, frozen=True):
    problem: Problem
    trace: str

    def bug(self) -> Exception | None:
        return RuntimeError(self.trace) if self.problem.status == 500 else None


def _in_worker(
    seconds: float, language: str, work: Callable[..., T], arguments: tuple[Any, ...]
) -> T | _Failed:
    if sys.platform != "win32":
        os.nice(max(0, _NICENESS - os.nice(0)))
        # The service first finishes what is under way.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)
        signal.alarm(math.ceil(seconds) + 5)  # For when the service was killed, and cannot kill it.
    try:
        return work(*arguments)
    except Exception as error:
        return _Failed(problem_of(error, voice_of(language)), traceback.format_exc())
    finally:
        if sys.platform != "win32":
            signal.alarm(0)
