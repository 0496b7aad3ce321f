"""Requests that arrive together are decided together, and then stored side by side.

A thread that waits for the disk after each move comes back to a cold processor cache, which nearly
doubles the cost of a move. So one clerk looks at all the waiting games at once, and decides their
requests with no pause.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from msgspec import Struct

from deadreckon.events.library import GameUnreadable, Library, Peek, is_id

T = TypeVar("T")
Errand = Generator[None, None, T]
"""The work of a request. It yields before it waits for the store, and may go on in any thread."""

_WRITERS = 8
_PATIENCE_SECONDS = 0.1


class _Slip(Struct, Generic[T]):
    game: str
    begin: Callable[[Peek | None], Errand[T]]
    answer: "asyncio.Future[T]"


class Desk:
    """All that waits is in shared queues, so another clerk takes over from one that is held up."""

    def __init__(self, library: Library, threads: Executor) -> None:
        self._library = library
        self._threads = threads
        self._arrived: deque[_Slip[Any]] = deque()
        self._to_decide: deque[tuple[_Slip[Any], Errand[Any]]] = deque()
        self._to_store: deque[tuple[_Slip[Any], Errand[Any]]] = deque()
        self._to_answer: deque[tuple[_Slip[Any], BaseException]] = deque()
        self._open = 0
        self._next_clerk: asyncio.Handle | None = None

    async def submit(self, game: str, begin: Callable[[Peek | None], Errand[T]]) -> T:
        """The result of an errand. `begin` is given the look at its game, if the desk had one."""
        loop = asyncio.get_running_loop()
        slip: _Slip[T] = _Slip(game, begin, loop.create_future())
        self._arrived.append(slip)
        self._open += 1
        if self._next_clerk:
            self._next_clerk.cancel()
        self._next_clerk = loop.call_soon(self._call_clerk)
        return await slip.answer

    def _call_clerk(self) -> None:
        self._answer()
        if self._arrived or self._to_decide or self._to_store:
            self._threads.submit(self._clerk)
        if self._open:
            loop = asyncio.get_running_loop()
            self._next_clerk = loop.call_later(_PATIENCE_SECONDS, self._call_clerk)

    def _clerk(self) -> None:
        if slips := list(_drained(self._arrived)):
            self._begin(slips)
        self._advance(self._to_decide)
        with suppress(RuntimeError):  # The service is stopping, so this thread stores them all.
            for _ in range(min(len(self._to_store), _WRITERS) - 1):
                self._threads.submit(self._advance, self._to_store)
        self._advance(self._to_store)

    def _begin(self, slips: list[_Slip[Any]]) -> None:
        try:
            peeks = self._library.peek([slip.game for slip in slips if is_id(slip.game)])
        except GameUnreadable:  # Each looks for itself, and only that game's request fails.
            peeks = {}
        except Exception as error:
            self._to_answer.extend([(slip, error) for slip in slips])
            slips[0].answer.get_loop().call_soon_threadsafe(self._answer)
            return
        self._to_decide.extend([(slip, slip.begin(peeks.get(slip.game))) for slip in slips])

    def _advance(self, errands: deque[tuple[_Slip[Any], Errand[Any]]]) -> None:
        """The event loop is woken only at the end, since it would take turns with this thread."""
        loop = None
        for slip, errand in _drained(errands):
            try:
                next(errand)
            except BaseException as end:
                self._to_answer.append((slip, end))
                loop = slip.answer.get_loop()
            else:
                self._to_store.append((slip, errand))
        if loop:
            loop.call_soon_threadsafe(self._answer)

    def _answer(self) -> None:
        for slip, end in _drained(self._to_answer):
            self._open -= 1
            if slip.answer.cancelled():
                continue
            if isinstance(end, StopIteration):
                slip.answer.set_result(end.value)
            else:
                slip.answer.set_exception(end)


def _drained(queue: deque[T]) -> Iterator[T]:
    """Takes from a queue until it is empty. Other threads may take from it too."""
    while True:
        try:
            yield queue.popleft()
        except IndexError:
            return
