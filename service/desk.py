"""Requests that arrive together are decided together, and then stored together or side by side.

A thread that waits for the disk after each move comes back to a cold processor cache, which nearly
doubles the cost of a move. So one clerk looks at all the waiting games at once, and decides their
requests with no pause. The next clerk starts as this one turns to storing.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from msgspec import Struct

from deadreckon.events.library import Addition, GameUnreadable, Library, Peek, is_id

T = TypeVar("T")
Errand = Generator[Addition, bool, T]
"""The work of a request, which may go on in any thread.

It yields what it would add, and is told whether that was stored with others' or is left to it.
"""

_THREADS = 12
_WRITERS = 8
_PATIENCE_SECONDS = 0.1


class _Slip(Struct, Generic[T]):
    game: str
    begin: Callable[[Peek | None], Errand[T]]
    answer: "asyncio.Future[T]"


_Begun = tuple[_Slip[Any], Errand[Any]]


class Desk:
    """All that waits is in shared queues, so another clerk takes over from one that is held up."""

    def __init__(self, library: Library) -> None:
        self._library = library
        # Its own, since others' threads may all be waiting for a game that is yet to be stored.
        self._threads = ThreadPoolExecutor(_THREADS, "deadreckon-desk")
        # The head clerk decides whenever it is free: with each thread that reads games, the C
        # library keeps more memory.
        self._head = ThreadPoolExecutor(1, "deadreckon-clerk")
        self._is_head_free = True
        self._arrived: deque[_Slip[Any]] = deque()
        self._to_decide: deque[_Begun] = deque()
        self._decided: deque[tuple[_Begun, Addition]] = deque()
        self._to_store_alone: deque[_Begun] = deque()
        self._to_answer: deque[tuple[_Slip[Any], BaseException]] = deque()
        self._open = 0
        self._relief_at = 0.0
        """Until then, no clerk is called beside the one that is deciding."""
        self._next_look: asyncio.Handle | None = None
        self._loop: asyncio.AbstractEventLoop

    async def submit(self, game: str, begin: Callable[[Peek | None], Errand[T]]) -> T:
        """The result of an errand. `begin` is given the look at its game, if the desk had one."""
        self._loop = loop = asyncio.get_running_loop()
        slip: _Slip[T] = _Slip(game, begin, loop.create_future())
        self._arrived.append(slip)
        self._open += 1
        if self._next_look:
            self._next_look.cancel()
        self._next_look = loop.call_soon(self._tend)
        return await slip.answer

    def close(self) -> None:
        self._head.shutdown()
        self._threads.shutdown()

    def _tend(self) -> None:
        """In the event loop: give the answers that are ready, and call a clerk if one is due."""
        self._answer()
        is_work = self._arrived or self._to_decide or self._decided or self._to_store_alone
        if is_work and (now := self._loop.time()) >= self._relief_at:
            self._relief_at = now + _PATIENCE_SECONDS
            is_head, self._is_head_free = self._is_head_free, False
            (self._head if is_head else self._threads).submit(self._clerk, self._relief_at, is_head)
        if self._next_look:
            self._next_look.cancel()
        if self._open:
            self._next_look = self._loop.call_later(_PATIENCE_SECONDS, self._tend)

    def _answer(self) -> None:
        for slip, end in _drained(self._to_answer):
            self._open -= 1
            if slip.answer.cancelled():
                continue
            if isinstance(end, StopIteration):
                slip.answer.set_result(end.value)
            else:
                slip.answer.set_exception(end)

    def _clerk(self, relief_at: float, is_head: bool) -> None:
        if slips := list(_drained(self._arrived)):
            self._begin(slips)
        for begun in _drained(self._to_decide):
            self._advance(begun, begun[1].send, None)
        decided = list(_drained(self._decided))
        if is_head:
            self._is_head_free = True
        if self._relief_at == relief_at:
            self._relief_at = 0
        self._wake()
        if decided or self._to_store_alone:
            self._in_the_pool(self._store, decided)

    def _begin(self, slips: list[_Slip[Any]]) -> None:
        try:
            peeks = self._library.peek([slip.game for slip in slips if is_id(slip.game)])
        except GameUnreadable:  # Each looks for itself, and only that game's request fails.
            peeks = {}
        except Exception as error:
            self._to_answer.extend([(slip, error) for slip in slips])
            return
        self._to_decide.extend([(slip, slip.begin(peeks.get(slip.game))) for slip in slips])

    def _store(self, decided: list[tuple[_Begun, Addition]]) -> None:
        if decided:
            self._store_together(decided)
        for _ in range(min(len(self._to_store_alone), _WRITERS) - 1):
            self._in_the_pool(self._store_alone)
        self._store_alone()

    def _store_together(self, decided: list[tuple[_Begun, Addition]]) -> None:
        try:
            stored = self._library.append_together([addition for _, addition in decided])
        except Exception as error:  # The write may have landed, so none is tried again.
            for begun, _ in decided:
                self._advance(begun, begun[1].throw, error)
            return
        for (begun, _), is_stored in zip(decided, stored, strict=True):
            if is_stored:
                self._advance(begun, begun[1].send, True)
            else:
                self._to_store_alone.append(begun)

    def _store_alone(self) -> None:
        for begun in _drained(self._to_store_alone):
            self._advance(begun, begun[1].send, False)
        self._wake()

    def _advance(self, begun: _Begun, resume: Callable[[Any], Addition], news: object) -> None:
        try:
            self._decided.append((begun, resume(news)))
        except BaseException as end:
            self._to_answer.append((begun[0], end))

    def _in_the_pool(self, work: Callable[..., None], *arguments: object) -> None:
        try:
            self._threads.submit(work, *arguments)
        except RuntimeError:  # The service is stopping.
            work(*arguments)

    def _wake(self) -> None:
        """Only at the end of a run of work, since the event loop would take turns with it."""
        if self._arrived or self._decided or self._to_answer:
            with suppress(RuntimeError):  # It has closed, and what was decided is still stored.
                self._loop.call_soon_threadsafe(self._tend)


def _drained(queue: deque[T]) -> Iterator[T]:
    """Takes from a queue until it is empty. Other threads may take from it too."""
    while True:
        try:
            yield queue.popleft()
        except IndexError:
            return
