"""How a game fails, in words that stay the same from one game with that bug to the next."""

import re
import sys
import traceback
from contextlib import suppress
from typing import Any

from msgspec import Struct

from deadreckon.core.content import record_types, records
from deadreckon.core.engine.history import History
from deadreckon.core.engine.views import SPECTATOR
from deadreckon.core.errors import BrokenInvariant, BrokenRule, RulesFailure, TooSlow
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Msg, Text
from deadreckon.events.voice import Noun, Voice

CRASH = "crash"
INVARIANT = "invariant"
ENDLESS = "endless"
SLOW = "slow"
PROPERTY = "property"
EXPECTATION = "expectation"
STOP = "stop"
"""A line of the script cannot be played: a move is refused, or its dice do not fit."""
COMMAND = "command"

_LONGEST_CAUSE = 90

in_ids = Voice()
"""What a report is written with: it is for a programmer, and the same in any language."""


class _Uninflected(Voice):
    """Or one bug would read differently with two cards, or with one that takes `an`."""

    def plural(self, noun: Noun) -> str:
        return noun.text

    def inflected(self, noun: Noun, form: str) -> str:
        return noun.text


class Fault(Struct, frozen=True, kw_only=True):
    """Failures with one `kind` and `cause` are taken for one bug. `message` is this one's own.

    `step` is where it shows. `under` names the property whose check it takes to see it.
    """

    kind: str
    cause: str
    message: Text
    step: int
    under: str = ""

    @property
    def label(self) -> str:
        """What a report's `bug` line says."""
        return f"{self.kind}: {self.cause}"


def root_of(error: BaseException) -> BaseException:
    """The exception that all the others were raised from."""
    while error.__cause__:
        error = error.__cause__
    return error


def failure_in(error: BaseException | None) -> RulesFailure | None:
    """The failure of the rules that an error was raised from, if any."""
    while error and not isinstance(error, RulesFailure):
        error = error.__cause__
    return error if isinstance(error, RulesFailure) else None


def fault_of(
    error: BaseException, history: History[Any] | None, step: int, under: str = ""
) -> Fault:
    """The fault that an exception from the rules, or from a check on them, stands for."""
    root = root_of(error)
    message: Text = getattr(root, "message", None) or str(root)
    if isinstance(root, BrokenInvariant):
        kind, cause = INVARIANT, in_general(root.detail, history)
    elif isinstance(root, TooSlow):
        kind, cause = SLOW, "the rules take too long"
    elif isinstance(root, BrokenRule):
        kind, cause = ENDLESS, in_general(root.detail, None)
    elif isinstance(root, RecursionError):
        kind, cause = ENDLESS, "the rules call themselves without end"
    elif isinstance(root, DeadreckonError) or (under and hasattr(root, "step")):
        kind, cause = PROPERTY if under else STOP, in_general(message, history)
    else:
        kind, cause = CRASH, f"{type(root).__name__} in {_place(root)}"
        message = Msg("{error} in {function}", error=repr(root), function=_place(root))
    return Fault(kind=kind, cause=cause, message=message, step=step, under=under)


def _place(error: BaseException) -> str:
    """The innermost function of a ruleset, or else of anything, that the error came through."""
    places = [
        (frame.f_globals.get("__name__", "builtins"), frame.f_code.co_qualname.partition(".<")[0])
        for frame, _ in traceback.walk_tb(error.__traceback__)
    ]
    own = [place for place in places if is_ruleset_code(place[0])]
    ours = [place for place in places if place[0].startswith("deadreckon.")]
    module, function = (own or ours or places or [("", "?")])[-1]
    return f"{module.rpartition('.')[2]}.{function}"


def is_ruleset_code(module: str) -> bool:
    """Whether a module is neither the kernel's nor Python's."""
    package = module.partition(".")[0]
    if package == "deadreckon":
        return module.startswith("deadreckon.core.games.")
    return package not in sys.stdlib_module_names and package != "msgspec"


def in_general(said: Text, history: History[Any] | None) -> str:
    """A message's first line, with `_` for its numbers and for the game's own names."""
    message = _Uninflected()(said)
    names = _names(history) if history else set()

    def general(word: re.Match[str]) -> str:
        return "_" if word[0] in names or re.search(r"\d", word[0]) else word[0]

    first = re.split(r"[\n{\[]", message.strip())[0] or message.strip()
    text = re.sub(r"-?\w[\w-]*", general, first)
    return re.sub(r"_(?:[\W]+_)+", "_", text)[:_LONGEST_CAUSE].strip()


def _names(history: History[Any]) -> set[str]:
    names = {SPECTATOR}
    # The bug at hand may be in any of these.
    with suppress(Exception):
        state = history.state_at(history.head)
        names.update(state.seats, history.ruleset.actors(state))
        for kind in record_types(type(state.content)):
            names.update(records(state.content, kind))
        names.update(area.id for area in history.ruleset.scene(state).areas)
    return {word for name in names for word in name.split()}
