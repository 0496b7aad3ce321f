"""Stopping rules that loop for ever and emit nothing, which no count of events can catch.

Time alone cannot tell a loop from a long search. So a thread looks at the variables of rules that
have fallen silent: those that only come back to where they have been are endless, and those that
still get somewhere are given much longer, and then called slow.
"""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager, suppress
from itertools import dropwhile, islice, takewhile
from types import FrameType

from msgspec import Struct
from msgspec.structs import astuple

from deadreckon.core.engine.collector import no_collection
from deadreckon.core.errors import EndlessProcedure, TooSlow
from deadreckon.events.message import Msg

STUCK_SECONDS = 5.0
SLOW_SECONDS = 30.0
"""Both are processor time with no event and no question, so a busy machine or a debugger's prompt
makes no difference."""

_PATIENCE = "DEADRECKON_PATIENCE"
_LOOKS = 50
_FEWEST_LOOKS = 10
_ITEMS_READ = 60
_CALLERS_OF_RULES = frozenset(
    f"deadreckon.core.{name}"
    for name in ("engine.engine", "engine.answers", "moves", "questions", "verbs")
)
_CLOCKS = frozenset(("time", "monotonic", "perf_counter", "process_time", "thread_time"))


class _GoesRound(EndlessProcedure):
    """Another thread can be sent only the class of an exception."""

    def __init__(self, *_: object) -> None:
        super().__init__(Msg("the rules never return"))


class _TakesTooLong(TooSlow):
    def __init__(self, *_: object) -> None:
        text = Msg(
            "the rules were still at work after {seconds:g} seconds; {name} gives them more",
            seconds=_patience(),
            name=_PATIENCE,
        )
        super().__init__(text)


def _patience() -> float:
    with suppress(KeyError, ValueError):
        if (seconds := float(os.environ[_PATIENCE])) > 0:
            return seconds
    return SLOW_SECONDS


class _Watch:
    """One thread, since the last time that its rules got on."""

    def __init__(self) -> None:
        self.thread = threading.get_ident()
        self.questions = 0
        self.events: Sized = ()
        self._clock = time.pthread_getcpuclockid(self.thread) if sys.platform == "linux" else None
        self._start_again((-1, 0), 0)

    def _start_again(self, progress: tuple[int, int], now: float) -> None:
        self._progress, self._since, self._news_at, self._looks_since_news = progress, now, now, 0
        self._stack: Sequence[FrameType] = ()
        self._seen: set[int] = set()

    def _now(self) -> float:
        if self._clock is None:
            return time.process_time() - time.thread_time()
        return time.clock_gettime(self._clock)

    def verdict(self) -> type[Exception] | None:
        progress, now = (self.questions, len(self.events)), self._now()
        if progress != self._progress:
            self._start_again(progress, now)
            return None
        stack = _stack_in_rules(self.thread)
        if not (stack and self._stack and stack[0] is self._stack[0]):
            self._start_again(progress, now)
        if not stack or now - self._since < STUCK_SECONDS / 5:
            self._stack = stack
            return None
        self._looks_since_news += 1
        if (place := _place(self._stack, stack)) is None or place not in self._seen:
            self._seen.add(place or 0)
            self._news_at, self._looks_since_news = now, 0
        self._stack = stack
        is_stale = (
            now - self._news_at >= STUCK_SECONDS / 2 and self._looks_since_news >= _FEWEST_LOOKS
        )
        is_stuck = is_stale and now - self._since >= STUCK_SECONDS
        if not is_stuck and now - self._since < _patience():
            return None
        self._start_again(progress, now)
        return _GoesRound if is_stuck else _TakesTooLong


def _stack_in_rules(thread: int) -> list[FrameType]:
    """From the outermost call into rules, if there is one. No store is written beneath that."""
    with no_collection():  # On Python 3.11, one in here can deadlock: CPython's issue 106883.
        frame, frames = sys._current_frames().get(thread), []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return list(
        dropwhile(lambda f: f.f_globals.get("__name__") not in _CALLERS_OF_RULES, frames[::-1])
    )


def _place(before: Sequence[FrameType], now: Sequence[FrameType]) -> int | None:
    """The variables of the innermost call that lasted between two looks, and what it is calling.

    It is `None` where they do not say all that the call depends on.
    """
    lasted = sum(1 for _ in takewhile(lambda two: two[0] is two[1], zip(before, now, strict=False)))
    if not lasted or _CLOCKS.intersection(now[lasted - 1].f_code.co_names):
        return None
    with suppress(RuntimeError):  # A collection changed as it was read.
        values = list(now[lasted - 1].f_locals.values())
        for called in now[lasted : lasted + 1]:
            names = called.f_code.co_varnames[: called.f_code.co_argcount]
            values += map(called.f_locals.get, names)
        return hash((id(now[lasted - 1]), *map(_digest, values)))
    return None


def _digest(value: object, depth: int = 2) -> object:
    if isinstance(value, (int, float, str, bytes)):
        return value
    if isinstance(value, Struct):
        value = astuple(value)
    if isinstance(value, (list, tuple, set, frozenset, dict, deque)):
        items = islice(
            value.values() if isinstance(value, dict) else value, _ITEMS_READ * bool(depth)
        )
        return len(value), *(_digest(each, depth - 1) for each in items)
    return id(value)


def _raise_in(thread: int, error: type[Exception] | None) -> None:
    """With `None`, take back one that has not been raised yet."""
    import ctypes

    sent = ctypes.py_object(error) if error else None
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), sent)


class _Dog:
    """Its thread lives only while there is something to watch."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.watches: dict[int, _Watch] = {}
        self._bitten: set[int] = set()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._woken = threading.Event()

    def add(self, watch: _Watch) -> None:
        with self._lock:
            self.watches[watch.thread] = watch
            if self._thread is None and sys.platform != "emscripten":
                thread = threading.Thread(target=self._patrol, name="watchdog", daemon=True)
                with suppress(RuntimeError):  # Without one, play goes on unwatched.
                    thread.start()
                    self._thread = thread

    def dismiss(self) -> None:
        """A process should fork with no other thread."""
        if (thread := self._thread) and not self.watches:
            self._woken.set()
            thread.join(1)

    def remove(self, thread: int) -> None:
        with self._lock:
            self.watches.pop(thread, None)
            if thread in self._bitten:
                self._bitten.remove(thread)
                _raise_in(thread, None)

    def _patrol(self) -> None:
        while True:
            self._woken.wait(STUCK_SECONDS / _LOOKS)
            self._woken.clear()
            with self._lock:
                if not self.watches:
                    self._thread = None
                    return
                for thread, watch in self.watches.items():
                    with suppress(OSError):  # Its thread has ended.
                        if error := watch.verdict():
                            self._bitten.add(thread)
                            _raise_in(thread, error)


_DOG = _Dog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_DOG.dismiss, after_in_child=_DOG.forget)


def feed(events: Sized) -> None:
    """The rules start, or come to a question. They also get on for as long as `events` grows."""
    if _DOG.watches and (watch := _DOG.watches.get(threading.get_ident())):
        watch.questions += 1
        watch.events = events


@contextmanager
def watching() -> Iterator[None]:
    """Raise `BrokenRule` in this thread's rules if they are stuck. The engine does so by itself,
    and this is for rules that are called apart from it, such as those that list moves.
    """
    if (thread := threading.get_ident()) in _DOG.watches:
        yield
        return
    _DOG.add(_Watch())
    try:
        yield
    finally:
        _DOG.remove(thread)
