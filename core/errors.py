"""How a move can fail: it cannot be read, the rules forbid it, or the rules themselves break."""

from collections.abc import Iterable, Mapping
from typing import Self, TypeVar

from msgspec import Struct

from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.event import Event
from deadreckon.events.message import Joined, Msg, Text, Typed
from deadreckon.events.step import Input, Step
from deadreckon.events.voice import Voice

T = TypeVar("T")


class Reason(Struct, frozen=True):
    """A rule and the facts that bring it to bear: `b4 is 3 zones away; short-bow reaches 1`.

    A `waivable` reason leaves the move meaningful, so a referee may let it stand.
    """

    rule: str
    text: Text
    waivable: bool = False
    cites: tuple[str, ...] = ()

    @property
    def rules(self) -> tuple[str, ...]:
        """Every rule that it rests on, its own first."""
        return (self.rule, *self.cites)


class Unreadable(BadInput):
    """Words that are no move or placement. `line` and `column` count from 0 within the input."""

    def __init__(self, message: Text, column: int = 0, line: int = 0) -> None:
        super().__init__(message)
        self.column = column
        self.line = line


class Refused(DeadreckonError):
    """The rules forbid the input, for every one of `reasons`. Nothing was changed."""

    exit_status = 1
    note: Text = ""
    """What became of the rest of a line of several inputs."""

    def __init__(self, what: Text, reasons: Iterable[Reason], nearest: Iterable[str] = ()) -> None:
        self.what = what
        self.reasons = tuple(reasons)
        self.nearest = tuple(nearest)
        super().__init__(what, self.reasons, self.nearest)

    def wording(self) -> tuple[Text, tuple[Reason, ...], Text]:
        """How every refusal is put: a heading, the reasons, and perhaps the nearest legal moves."""
        moves = Joined(map(Typed, self.nearest), "; ")
        nearest = Msg("Nearest legal moves: {moves}", moves=moves) if moves else ""
        move = Typed(self.what) if isinstance(self.what, str) else self.what
        return Msg("Refused: {move}", move=move), self.reasons, Joined([nearest, self.note], "\n")

    def cited(self, rules: Mapping[str, T]) -> tuple[T, ...]:
        """Those of a game's rules that its reasons rest on, each once."""
        ids = dict.fromkeys(rule for reason in self.reasons for rule in reason.rules)
        return tuple(rules[rule] for rule in ids if rule in rules)

    def _message(self) -> Text:
        heading, reasons, nearest = self.wording()
        lines = [Joined([" ", reason.text, f"[{reason.rule}]"]) for reason in reasons]
        return Joined([heading, *lines, nearest], "\n")

    def speak(self, voice: Voice) -> Self:
        super().speak(voice)
        self.what, self.reasons = voice(self.what), voice.all(self.reasons)
        return self


class Diverged(DeadreckonError):
    """Today's rules no longer give the recorded first half of the procedure under way."""

    exit_status = 1


class BrokenRule(Exception):
    """Raised inside a run for a fault that is no crash: a broken invariant, an endless loop."""

    def __init__(self, detail: Text) -> None:
        super().__init__(detail)
        self.detail = detail

    @property
    def message(self) -> Text:
        return self.detail

    def __str__(self) -> str:
        return str(self.message)


class BrokenInvariant(BrokenRule):
    @property
    def message(self) -> Text:
        return Msg("broken invariant: {broken}", broken=self.detail)


class EndlessProcedure(BrokenRule):
    @property
    def message(self) -> Text:
        return Msg("endless procedure: {detail}", detail=self.detail)


class TooSlow(BrokenRule):
    """The rules were stopped, though they might have ended."""

    @property
    def message(self) -> Text:
        return Msg("too slow: {detail}", detail=self.detail)


class RulesFailure(DeadreckonError):
    """A bug in a ruleset. The failing step was not recorded, and the game is still playable.

    `steps` and the attempt (`by`, `input`, `events`) are what a script needs to reproduce it. The
    exception that the rules raised is `__cause__`.
    """

    exit_status = 3

    def __init__(
        self, message: Text, by: str = "", said: Input | None = None, events: Iterable[Event] = ()
    ) -> None:
        super().__init__(message)
        self.by = by
        self.input = said
        self.events = tuple(events)
        self.steps: tuple[Step, ...] = ()
        self.script = ""
        self.report = ""
        """The file that holds `script`, once it is saved."""
        self.secret = False
        """Whether `script` is for the referee alone."""
