"""The base of every event."""

import re
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

HIDDEN = "?"
"""What a seat sees in place of a text that it may not know."""


def type_name(class_name: str) -> str:
    """`DiceRolled` is stored as `dice_rolled`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A frozen value in a log.

    Defaults are left out of the log, so a field may default only to an empty value: changing any
    other default would change what old logs mean.
    """


class Secret(Value, frozen=True):
    """Only `seats` and the referee may see `fields`."""

    seats: tuple[str, ...]
    fields: tuple[str, ...]


class Event(Value, frozen=True, kw_only=True, tag_field="type", tag=type_name):
    """One fact, with the rule that caused it and any others that shaped it (`cites`).

    An event holds ids and values, never a piece of the state, and its result, not a recipe.
    """

    reveals: ClassVar[bool] = False
    """Whether the event shows something new, so that undoing it needs an override."""

    rule: str
    cites: tuple[str, ...] = ()
    secret: Secret | None = None


def type_of(event: Event | type[Event]) -> str:
    """The `type` under which an event is stored."""
    return str(event.__struct_config__.tag)


class _Fields(dict[str, Any]):
    """Not a plain `dict`, in which a voice would look for messages, and which has no hash."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


_NOT_TOLD = frozenset(("rule", "secret", "content", "seed"))


def fields_of(event: Event) -> dict[str, Any]:
    """An event's fields as JSON values, empty ones too, but for a game's content and its seed."""
    own = {key: getattr(event, key) for key in event.__struct_fields__ if key not in _NOT_TOLD}
    return _Fields(as_stored(own))


def as_stored(value: object) -> Any:
    """A value for a field with no fixed type, as a log gives it back: a tuple becomes a list."""
    return msgspec.json.decode(msgspec.json.encode(value))
