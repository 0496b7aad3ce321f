"""Why a rule decided as it did. Grounds are never stored: they are kept only while explaining.

roll = table.roll(pool, rule=ARMOUR)
with table.because(table.last):
    table.emit(Wounded(...), lambda: [Ground(DAMAGE, Msg("a Fatty deals {n}", n=2))])
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import Struct

from deadreckon.events.event import Event
from deadreckon.events.message import Text
from deadreckon.events.step import Input


class Ground(Struct, frozen=True):
    """A rule and the figures that it weighed, the losers' too: `c4: 1 survivor + 3 tokens; b5: 3`.

    `values` are those of `Ruleset.values` that it read, as a subject and an attribute. The events
    that last changed them are earlier causes.
    """

    rule: str
    text: Text
    cites: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()

    @property
    def rules(self) -> tuple[str, ...]:
        return (self.rule, *self.cites)


Grounds = Callable[[], Iterable[Ground]]
"""It is called only to explain, and then at once, before the state changes."""
Cause = Event | Ground | Grounds | None
"""An earlier event of the same procedure, or grounds."""


class Because(Struct, frozen=True):
    """What one event rests on."""

    events: tuple[Event, ...] = ()
    grounds: tuple[Ground, ...] = ()


class Kept:
    """Each event that the rules emit, in order, with what it rests on."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.of_inputs: dict[int, tuple[Input, tuple[Ground, ...]]] = {}
        """Why each move was allowed, by the identity of its step's input."""
        self._because: dict[int, Because] = {}
        self._scopes: list[Because] = []

    def of(self, event: Event) -> Because:
        return self._because.get(id(event), Because())

    def of_input(self, said: Input) -> tuple[Ground, ...]:
        return self.of_inputs.get(id(said), (said, ()))[1]

    def chain(self, event: Event) -> list[Event]:
        """The event, and then its causes and theirs, nearest first."""
        found = [event]
        for each in found:
            found += (e for e in self.of(each).events if not any(e is seen for seen in found))
        return found

    def note(self, event: Event, causes: Sequence[Cause]) -> None:
        parts = [*self._scopes, _worked_out(causes)][::-1]
        self.events.append(event)
        self._because[id(event)] = Because(
            tuple(each for part in parts for each in part.events),
            tuple(dict.fromkeys(each for part in parts for each in part.grounds)),
        )

    @contextmanager
    def scope(self, causes: Sequence[Cause]) -> Iterator[None]:
        self._scopes.append(_worked_out(causes))
        try:
            yield
        finally:
            self._scopes.pop()

    @contextmanager
    def apart(self) -> Iterator[None]:
        """What is done at an open question, such as a correction, follows from nothing round it."""
        outer, self._scopes = self._scopes, []
        try:
            yield
        finally:
            self._scopes = outer


def _worked_out(causes: Sequence[Cause]) -> Because:
    events, grounds = [], []
    for cause in causes:
        if isinstance(cause, Event):
            events.append(cause)
        elif isinstance(cause, Ground):
            grounds.append(cause)
        elif cause:
            grounds += cause()
    return Because(tuple(events), tuple(grounds))


KEEPING: ContextVar[Kept | None] = ContextVar("grounds kept", default=None)


@contextmanager
def grounds_kept() -> Iterator[Kept]:
    """Gathers the grounds of all that the rules do meanwhile."""
    token = KEEPING.set(kept := Kept())
    try:
        yield kept
    finally:
        KEEPING.reset(token)
