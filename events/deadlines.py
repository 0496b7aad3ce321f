"""Cutting a connection that has gone silent, which no setting of the other end can do."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_TICK_SECONDS = 0.25

Alarm = tuple[float, Callable[[], None]]
"""What to try first, in a thread of its own, and after how many seconds."""


class Deadlines:
    """One thread watches all the sockets that are waited on, for as long as there are any."""

    def __init__(self) -> None:
        self._due: dict[int, float] = {}
        self._alarms: dict[int, Alarm] = {}
        self._lock = threading.Lock()
        self._is_watched = False

    @contextmanager
    def within(self, seconds: float, descriptor: int, alarm: Alarm | None = None) -> Iterator[None]:
        """Shut the socket down if this takes longer, so that whoever waits on it gets an error."""
        # A copy, since the number of a socket that its owner closes may go to another.
        own = socket.dup(descriptor)
        with self._lock:
            self._due[own] = (now := time.monotonic()) + seconds
            if alarm:
                self._alarms[own] = now + alarm[0], alarm[1]
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                del self._due[own]
                self._alarms.pop(own, None)
            socket.close(own)

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                if not self._due:
                    self._is_watched = False
                    return
                now = time.monotonic()
                for descriptor in [d for d, (due, _) in self._alarms.items() if due < now]:
                    threading.Thread(target=self._alarms.pop(descriptor)[1], daemon=True).start()
                for descriptor in [d for d, due in self._due.items() if due < now]:
                    with suppress(OSError), socket.socket(fileno=socket.dup(descriptor)) as late:
                        late.shutdown(socket.SHUT_RDWR)
