"""How two states differ: in the game's words, and as a JSON Patch."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from deadreckon.core.ruleset import Values
from deadreckon.core.values import Value, subject_name, told
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Listed, Msg, Name, Text

PLACES = ("zone", "place", "position")


class Change(Struct, frozen=True):
    """One value of one subject."""

    subject: str
    attribute: str
    before: Value
    after: Value

    def in_words(self) -> Text:
        attribute = "" if self.attribute in PLACES else Name(self.attribute, "attribute")
        return Joined([attribute, told(self.before), "→", told(self.after)])

    def __str__(self) -> str:
        return str(self.in_words())


class Diff(Struct, frozen=True):
    """`patch` (RFC 6902) turns the first state's JSON into the second's."""

    changes: tuple[Change, ...]
    patch: tuple[dict[str, Any], ...]

    def lines(self) -> list[str]:
        """One line a subject, in plain English: `Seli: b2 → b3, wounds 0 → 1`."""
        return list(map(str, self.in_words()))

    def in_words(self) -> list[Text]:
        return in_words(self.changes)


def in_words(found: Iterable[Change]) -> list[Text]:
    """One line a subject."""
    subjects: dict[str, list[Text]] = {}
    for change in found:
        subjects.setdefault(change.subject, []).append(change.in_words())
    return [Joined([subject_name(name), Listed(each, "")], ": ") for name, each in subjects.items()]


def check_comparable(ruleset: str, other: str) -> None:
    if ruleset != other:
        raise BadInput(Msg("A game of {id} cannot be compared with {id2}.", id=ruleset, id2=other))


def changes(first: Values, second: Values) -> Iterator[Change]:
    """A value that one side lacks counts as 0 or empty there."""
    for subject in first | second:
        one, two = first.get(subject, {}), second.get(subject, {})
        for attribute, sample in (one | two).items():
            empty = type(sample)()
            before, after = one.get(attribute, empty), two.get(attribute, empty)
            if before != after:
                yield Change(subject, attribute, before, after)


def patch(first: Any, second: Any, path: str = "") -> Iterator[dict[str, Any]]:
    """Objects are compared key by key; anything else that differs is replaced whole.

    The `jsonpatch` package's own order of operations varies with the hash seed.
    """
    if not (isinstance(first, dict) and isinstance(second, dict)):
        if first != second:
            yield {"op": "replace", "path": path, "value": second}
        return
    for key in first | second:
        pointer = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in second:
            yield {"op": "remove", "path": pointer}
        elif key not in first:
            yield {"op": "add", "path": pointer, "value": second[key]}
        else:
            yield from patch(first[key], second[key], pointer)
