"""An error as JSON, for a program to read."""

from typing import Any

from deadreckon.core.errors import Diverged, Refused, Unreadable
from deadreckon.core.files.packs import BadPack
from deadreckon.core.scripts.read import ScriptError
from deadreckon.events.errors import Damage, DeadreckonError, Stale
from deadreckon.events.message import Text

_KINDS = {Refused: "refused", Stale: "stale", Damage: "damaged", Diverged: "diverged"}
_BY_STATUS = {1: "no", 2: "bad-input", 3: "bug"}


def as_json(error: Exception, message: Text, status: int) -> dict[str, Any]:
    """`status` is the exit status that it has in a command. Lines and columns count from 1."""
    cause = error.cause if isinstance(error, ScriptError) else error
    kind = next((name for each, name in _KINDS.items() if isinstance(cause, each)), None)
    told: dict[str, Any] = {"error": kind or _BY_STATUS[status], "message": message}
    told["status"] = status
    if isinstance(error, ScriptError):
        told |= {"line": error.line.number, "column": error.column + 1}
    elif isinstance(error, Unreadable):
        told |= {"line": error.line + 1, "column": error.column + 1}
    elif isinstance(error, Damage):
        told["line"] = error.line
    if isinstance(cause, Refused):
        told |= {"refused": cause.what, "reasons": cause.reasons, "nearest": cause.nearest}
    elif isinstance(cause, BadPack):
        told["problems"] = cause.flaws
    if isinstance(cause, DeadreckonError) and (report := getattr(cause, "report", "")):
        told["report"] = report
    return told
