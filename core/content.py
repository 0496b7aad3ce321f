"""Content as typed records: what packs are read into, and what step 0 stores."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, ClassVar, TypeVar, get_args

import msgspec
from msgspec import Struct, field

from deadreckon.core.catalogue import Provenance
from deadreckon.events.message import Phrase, Text


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table inside a record. Logs leave defaults out, so a released default never changes."""


class Record(Part, frozen=True, kw_only=True):
    """One `[kind.name]` table of a pack. `provenances` names the fields that differ from it.

    `english` and `french` are what players read and may type, where the id will not do. Its
    `doubts` are what an owner should check: see `read_doubt`.
    """

    provenance: Provenance = "house"
    source: str = ""
    provenances: dict[str, Provenance] = field(default_factory=dict)
    french: str = ""
    english: str = ""
    doubts: tuple[str, ...] = ()
    blank: bool = False
    """Only its name is known: its values are asked when they are needed."""

    @classmethod
    def outdated(cls, before: Mapping[str, Any], over: Mapping[str, Any]) -> Iterable[str]:
        """The keys of a record that lose their sense when a pack lays these over it."""
        return ()

    def provenance_of(self, key: str) -> Provenance:
        return self.provenances.get(key, self.provenance)


class Variant(Record, frozen=True, kw_only=True):
    """A record that makes another game of the ruleset `base`, from the moment that one opens.

    Its pack `replaces` all the earlier records of some kinds, and need not mend the shipped ones
    that it leaves with no sense: they are set aside.
    """

    base: str
    replaces: tuple[str, ...] = ()


class Content(Part, frozen=True, kw_only=True):
    """A ruleset's content extends this, with one `dict[str, SomeRecord]` for each kind.

    It has `scenarios`, whose records have a `title`. The first of them is the default.
    """

    IDLE: ClassVar[tuple[str, ...]] = ()
    """Kinds of record, and each `KIND.KEY`, that a pack may hold to no effect. None is offered."""


class Flaw(Struct, frozen=True):
    """What is wrong with `key` of `[kind.name]`, and the remedy. `row` counts within a drawing.

    Where a value runs over several lines, `quote` is the faulty part, to find its line by. A game
    can do with a `mild` one, which is therefore told only to the owner whose pack has that key.
    """

    kind: str
    name: str
    key: str
    message: Text
    row: int = 0
    quote: str = ""
    mild: bool = False


class Doubt(Struct, frozen=True):
    """What an owner should check in `[kind.name]`."""

    kind: str
    name: str
    text: Text


C = TypeVar("C", bound=Content)
_SUBJECTS = r"(?s)([a-z0-9_ -]+): (.+)"


def read_doubt(doubt: str) -> tuple[tuple[str, ...], str]:
    """`range dice: Sources differ.` is about two keys. Before the colon stand ids, or nothing."""
    found = re.fullmatch(_SUBJECTS, doubt)
    return (tuple(found[1].split()), found[2]) if found else ((), doubt)


def doubts_of(kind: str, name: str, record: Record, keys: Iterable[str] = ()) -> list[Doubt]:
    """A record's doubts, or those that bear on some keys. One about a mended key has lapsed."""
    wanted = set(keys)
    return [
        Doubt(kind, name, Phrase(text))
        for about, text in map(read_doubt, record.doubts)
        if not (wanted and about) or wanted.intersection(about)
        if not about or any(record.provenance_of(key) != "printed" for key in about)
    ]


def record_types(content_type: type[Content]) -> dict[str, Any]:
    """The type of each kind's records."""
    return _record_types(content_type)


@cache
def _record_types(content_type: Any) -> dict[str, Any]:
    return {
        each.encode_name: get_args(each.type)[1] for each in msgspec.structs.fields(content_type)
    }


def kinds_offered(content_type: type[Content], typed: str = "") -> list[str]:
    """An idle kind is among them only if it is the one that was typed."""
    return [k for k in record_types(content_type) if k not in content_type.IDLE or k == typed]


def idle_keys(content_type: type[Content], kind: str) -> list[str]:
    return [key.partition(".")[2] for key in content_type.IDLE if key.startswith(f"{kind}.")]


def variant_kinds(content_type: type[Content]) -> list[str]:
    """The kinds whose records are each a `Variant`."""
    types = record_types(content_type).items()
    return [kind for kind, each in types if isinstance(each, type) and issubclass(each, Variant)]


def records(content: Content, kind: str) -> Mapping[str, Any]:
    """All the records of a kind, named as packs name it."""
    found: Mapping[str, Any] = getattr(content, _attribute(content, kind))
    return found


def with_records(content: C, kind: str, replacement: Mapping[str, Any]) -> C:
    """`content` with other records of one kind."""
    return msgspec.structs.replace(content, **{_attribute(content, kind): dict(replacement)})


def with_record(content: C, kind: str, name: str, fields: Mapping[str, Any]) -> C:
    """`content` with one record added or replaced."""
    record = msgspec.convert(fields, record_types(type(content))[kind])
    return with_records(content, kind, {**records(content, kind), name: record})


def _attribute(content: Content, kind: str) -> str:
    return content.__struct_fields__[content.__struct_encode_fields__.index(kind)]


@lru_cache(maxsize=32)
def decode_content(content_type: type[C], stored: bytes) -> C:
    """The content of a log. Games with the same content share one object, so never change it."""
    return msgspec.json.decode(stored, type=content_type)
