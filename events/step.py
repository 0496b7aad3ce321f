"""One line of a log: an input, and the events that followed it."""

from deadreckon.events.event import Event, Secret, Value

REFEREE = "referee"


class Waiver(Value, frozen=True):
    """Who lets a move stand against the rules, and why."""

    author: str
    reason: str


AS_PLAYED = Waiver(REFEREE, "as played at the table")


class OpenInput(Value, frozen=True, tag_field="type", tag="open"):
    """The input of step 0."""


class MoveInput(Value, frozen=True, tag_field="type", tag="move"):
    """What a seat said: a move, an answer, or the faces of real dice."""

    move: str
    waiver: Waiver | None = None
    secret: Secret | None = None


class CorrectionInput(Value, frozen=True, tag_field="type", tag="correction"):
    """Placements, as lines of a script. The step's `by` is their author."""

    lines: tuple[str, ...]
    reason: str
    abandon: bool = False
    secret: Secret | None = None


class UndoInput(Value, frozen=True, tag_field="type", tag="undo"):
    """Go back to the state after step `to`."""

    to: int


class MarkInput(Value, frozen=True, tag_field="type", tag="mark"):
    """Name a point."""


class BranchInput(Value, frozen=True, tag_field="type", tag="branch"):
    """Leave the parent game."""


class CloseInput(Value, frozen=True, tag_field="type", tag="close"):
    """Abandon the game unless it has ended, and reveal the secret of sealed dice."""


Input = OpenInput | MoveInput | CorrectionInput | UndoInput | MarkInput | BranchInput | CloseInput

RULED = (OpenInput, MoveInput, CorrectionInput)
"""Inputs whose events come from the rules. Any other step is *inert*: it only keeps the record."""


CHANCE_KINDS = ("roll", "draw")
"""The kinds of question that real dice or cards answer. Each is the verb of its answer too."""


class Asked(Value, frozen=True):
    """The question that a step leaves open."""

    kind: str
    seat: str
    rule: str


class Step(Value, frozen=True, kw_only=True):
    """`resting` says that no procedure is under way. `key` is a client's idempotency key.

    So many `more` steps were written with it, whole or not at all.
    """

    step: int
    more: int = 0
    at: str = ""
    by: str = ""
    input: Input
    events: tuple[Event, ...]
    question: Asked | None = None
    resting: bool
    key: str = ""
    salt: str = ""
    hash: str = ""

    @property
    def receipt(self) -> str:
        """`STEP:HASH`: whoever keeps it can later show that the log up to here is unchanged."""
        return f"{self.step}:{self.hash}"
