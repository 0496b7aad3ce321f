"""Packs: TOML files laid over each other, and checked with errors that name file, line and key."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import msgspec
from msgspec import Struct

from deadreckon.core.catalogue import Provenance
from deadreckon.core.content import (
    Content,
    Flaw,
    Record,
    idle_keys,
    kinds_offered,
    record_types,
    records,
    variant_kinds,
)
from deadreckon.core.errors import Unreadable
from deadreckon.core.files.pack_errors import TOO_LARGE, explain, where_in
from deadreckon.core.files.text import read_text
from deadreckon.core.words import check_name, find, fold, unknown
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Text

if TYPE_CHECKING:
    from deadreckon.core.ruleset import Ruleset

Fields = dict[str, Any]
_PLAIN = str.maketrans("“”„«»‘’\xa0\u202f", '"""""\'\'  ')
_BARE_NAME = re.compile(r"^([ \t]*\[[a-z_-]+\.)(\w[\w '-]{0,99}?) *+\]", re.MULTILINE)
# A key of many dotted parts, which would cost the TOML parser the square of its length.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = rf"(?<![\w\\-])(?:{_KEY_PART}){{{limits.PARTS_IN_A_KEY}}}"
_TOO_DEEP = Msg("it is nested too deeply")
_FLAWS_SHOWN = 50
_COMPILED = Path(__file__).with_name("compiled")


class Pack(Struct, frozen=True):
    """The text of a pack, and what errors call it."""

    name: str
    text: str

    def where(self, kind: str, name: str, key: str, row: int = 0, quote: str = "") -> str:
        return where_in(self.name, self.text, kind, name, key, row, quote)


class _About(Struct, forbid_unknown_fields=True):
    """The `[pack]` table. Its provenance and source are those of every value that gives none."""

    title: str = ""
    provenance: Provenance = "house"
    source: str = ""


class BadPack(BadInput):
    """Packs cannot be used, for each of `flaws`. `problems` has them in English."""

    def __init__(self, problems: Iterable[Text]) -> None:
        self.flaws = tuple(problems)
        super().__init__(self.flaws)

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple(map(str, self.flaws))

    def _message(self) -> Text:
        return Joined(self.flaws, "\n")


def read_pack(path: str | os.PathLike[str]) -> Pack:
    text = read_text(path, limits.PACK_BYTES)
    if not text.strip():
        raise BadInput(Msg("{path} is empty: it holds no content.", path=path))
    return Pack(str(path), text)


def load_content(ruleset: "Ruleset[Any]", packs: Sequence[Pack] = ()) -> Content:
    """The shipped content with `packs` laid over it. Raises `BadPack` with all that is wrong."""
    return _load(ruleset, tuple(packs))[0]


def find_scenario(ruleset: "Ruleset[Any]", packs: Sequence[Pack], typed: str) -> str:
    """A scenario's id, or with no name the first. One that packs have set aside says why."""
    content, aside = _load(ruleset, tuple(packs))
    known = records(content, "scenarios")
    usual = (aside and ruleset.playable(content)) or known
    name = find(typed or next(iter(usual)), [*known, *aside], "scenario")
    if name in aside:
        head = Msg("{scenario} cannot be played with these packs:", scenario=name)
        raise BadPack([head, aside[name]])
    return name


@lru_cache(maxsize=16)
def _load(ruleset: "Ruleset[Any]", packs: tuple[Pack, ...]) -> tuple[Content, dict[str, Text]]:
    """The content, and the first flaw of each shipped scenario that was set aside."""
    layers = _Layers(ruleset, packs)
    shipped = [read_shipped(path) for path in ruleset.packs]
    for pack, tables in shipped:
        layers.lay(pack, tables)
    for pack in packs:
        layers.lay(pack, tables_of(pack))
    # The conformance suite has checked our own packs, as they were built.
    if not packs and all(_compiled(pack).exists() for pack, _ in shipped):
        return layers.content(), {}
    aside: dict[str, Text] = {}
    first: list[Flaw] = []
    while records(content := layers.content(), "scenarios"):
        if not (flaws := [each for each in ruleset.check_content(content) if layers.minds(each)]):
            return content, aside
        if kept := [each for each in flaws if not layers.can_spare(each)]:
            raise layers.refusal(first or kept)
        first = first or flaws
        for flaw in flaws:
            layers.set_aside(flaw)
            if flaw.kind == "scenarios":
                aside.setdefault(flaw.name, flaw.message)
    if first:
        raise layers.refusal(first)
    raise BadPack([Msg("{last}: no scenario is left.", last=layers.last)])


def read_shipped(path: Path) -> tuple[Pack, Fields]:
    """A ruleset's own pack and its tables, which the build compiled if it has seen this text."""
    pack = Pack(str(path), path.read_text("utf-8"))
    if (compiled := _compiled(pack)).exists():
        return pack, msgspec.json.decode(compiled.read_bytes(), type=dict)
    return pack, tables_of(pack)


def _compiled(pack: Pack) -> Path:
    return _COMPILED / f"{sha256(pack.text.encode()).hexdigest()[:32]}.json"


def readings_in(ruleset: "Ruleset[Any]", packs: Iterable[Pack]) -> dict[str, str]:
    """The readings that packs' `[options]` tables choose, a later pack's over an earlier one's."""
    tables = (_readings(ruleset, pack, tables_of(pack).get("options", {})) for pack in packs)
    return {name: reading for table in tables for name, reading in table.items()}


def _readings(ruleset: "Ruleset[Any]", pack: Pack, table: object, name: str = "") -> dict[str, str]:
    """An option's name has dots, so without quotes it comes as tables within tables."""
    if isinstance(table, dict):
        parts = (_readings(ruleset, pack, v, f"{name}.{k}".lstrip(".")) for k, v in table.items())
        return {option: reading for part in parts for option, reading in part.items()}
    try:
        if not (name and isinstance(table, str)):
            raise BadInput(Msg('Under [options], write each as NAME = "READING".'))
        return ruleset.catalogue.readings({name: table})
    except BadInput as error:
        raise BadPack([Joined([pack.where("options", "", name), error.message], ": ")]) from None


class _Layers:
    """Records as they stand after each pack, and which packs wrote them."""

    def __init__(self, ruleset: "Ruleset[Any]", owners: Sequence[Pack]) -> None:
        self._ruleset, self._owners = ruleset, owners
        self._variants = variant_kinds(ruleset.content_type)
        self._types = record_types(ruleset.content_type)
        self._kinds: dict[str, dict[str, Fields]] = {kind: {} for kind in self._types}
        self._writers: dict[tuple[str, str], list[tuple[Pack, str, Fields]]] = {}
        self.last = ""

    def lay(self, pack: Pack, tables: Fields) -> None:
        self.last = pack.name
        about = self._about(pack, tables.pop("pack", {}))
        _readings(self._ruleset, pack, tables.pop("options", {}))
        most = limits.RECORDS_IN_A_PACK
        if sum(len(named) for named in tables.values() if isinstance(named, dict)) > most:
            raise BadPack(
                [Msg("{pack} is past the limit of {most:,} records.", pack=pack.name, most=most)]
            )
        for kind in self._variants:
            self._make_way(pack, kind, tables.get(kind))
        for kind, named in tables.items():
            if kind not in self._kinds or not isinstance(named, dict):
                offered = [*kinds_offered(self._ruleset.content_type), "pack", "options"]
                message = unknown(kind, offered, "kind of content")
                if kind in self._kinds:
                    message = Msg("Write each record as a table: [{kind}.NAME].", kind=kind)
                raise BadPack([Joined([pack.where(kind, "", ""), message], ": ")])
            for name, fields in named.items():
                try:
                    self._lay_record(pack, about, kind, name, fields)
                except BadInput as error:
                    raise BadPack(
                        [Joined([pack.where(kind, name, ""), error.message], ": ")]
                    ) from None

    def _make_way(self, pack: Pack, kind: str, named: object) -> None:
        """Check a variant's base, and drop the kinds of record that it replaces."""
        for name, fields in named.items() if isinstance(named, dict) else ():
            if not isinstance(fields, dict):
                continue
            key, base, replaced = "base", fields.get("base"), fields.get("replaces")
            try:
                if isinstance(base, str) and fold(base) != fold(ours := self._ruleset.id):
                    text = Msg(
                        "This pack builds on {base}: name that ruleset, not {ours}, if it is one "
                        "that has editions.",
                        base=base[: limits.NAME_CHARACTERS],
                        ours=ours,
                    )
                    raise BadInput(text)
                key = "replaces"
                for each in replaced if isinstance(replaced, list) else ():
                    kinds = kinds_offered(self._ruleset.content_type, str(each))
                    self._kinds[find(str(each), kinds, "kind of content")].clear()
            except BadInput as error:
                where = pack.where(kind, name, key)
                raise BadPack([Joined([where, error.message], ": ")]) from None

    def _owned(self, flaw: Flaw) -> list[Fields]:
        writers = self._writers.get((flaw.kind, flaw.name), [])
        return [fields for pack, _, fields in writers if pack in self._owners]

    def minds(self, flaw: Flaw) -> bool:
        is_mild = flaw.mild and self._owners
        return not is_mild or any(flaw.key in fields for fields in self._owned(flaw))

    def can_spare(self, flaw: Flaw) -> bool:
        """Whether it is in a shipped record that owners' packs have only left with no sense."""
        if not self._owners or self._owned(flaw) or flaw.name not in self._kinds[flaw.kind]:
            return False
        if any(self._kinds[kind] for kind in self._variants):
            return True
        return flaw.kind == "scenarios" and flaw.name != next(iter(self._kinds[flaw.kind]))

    def set_aside(self, flaw: Flaw) -> None:
        self._kinds[flaw.kind].pop(flaw.name, None)

    def _about(self, pack: Pack, fields: object) -> _About:
        try:
            return msgspec.convert(fields, _About)
        except msgspec.ValidationError as error:
            key, message = explain(error, _About)
            raise BadPack([Joined([f"{pack.where('pack', '', key)}: [pack]", message])]) from None

    def _lay_record(self, pack: Pack, about: _About, kind: str, typed: str, fields: Any) -> None:
        if not isinstance(fields, dict):
            raise BadInput(
                Msg("Write each record as a table of its own: [{kind}.NAME].", kind=kind)
            )
        known = self._kinds[kind]
        name = _known_as(typed, known)
        if fields.get("remove") is True:
            if known.pop(name, None) is None:
                raise BadInput(
                    Msg("Nothing to remove. {typed}", typed=unknown(typed, known, "name"))
                )
            self._writers[kind, name] = [(pack, typed, fields)]
            return
        if name in known and (before := self._still_true(kind, name, fields)):
            known[name] = _overridden(before, fields, about.provenance)
        else:
            if not name.isprintable() or len(name) > limits.NAME_CHARACTERS or not fold(name):
                check_name(name, "record")
            known[name] = {"provenance": about.provenance, "source": about.source} | fields
        self._writers.setdefault((kind, name), []).append((pack, typed, fields))

    def _still_true(self, kind: str, name: str, fields: Fields) -> Fields:
        before, types = self._kinds[kind][name], self._types[kind]
        gone = {k for each in get_args(types) or [types] for k in each.outdated(before, fields)}
        return {key: value for key, value in before.items() if key not in gone}

    def content(self) -> Content:
        flaws = []
        typed: dict[str, dict[str, Record]] = {kind: {} for kind in self._kinds}
        for kind, named in self._kinds.items():
            for name, fields in named.items():
                try:
                    typed[kind][name] = _within_limits(fields, self._types[kind])
                except msgspec.ValidationError as error:
                    idle = idle_keys(self._ruleset.content_type, kind)
                    flaws.append(Flaw(kind, name, *explain(error, self._types[kind], idle)))
        if flaws:
            raise self.refusal(flaws)
        return self._ruleset.content_type(
            **dict(zip(self._ruleset.content_type.__struct_fields__, typed.values(), strict=True))
        )

    def refusal(self, flaws: Sequence[Flaw]) -> BadPack:
        shown, more = map(self._locate, flaws[:_FLAWS_SHOWN]), len(flaws) - _FLAWS_SHOWN
        return BadPack([*shown, Msg("And {more:,} more.", more=more)] if more > 0 else shown)

    def _locate(self, flaw: Flaw) -> Text:
        """A flaw as a message that starts with the file and line that last wrote its key."""
        key = re.split(r"[.\[]", flaw.key)[0]
        writers = self._writers.get((flaw.kind, flaw.name), [])
        where = self.last
        if writers:
            pack, typed, _ = ([each for each in writers if key in each[2]] or writers)[-1]
            where = pack.where(flaw.kind, typed, key, flaw.row, flaw.quote)
        about = f"[{flaw.kind}.{flaw.name}] {flaw.key}".rstrip()
        return Joined([where, about, flaw.message], ": ")


def tables_of(pack: Pack) -> Fields:
    """A pack as plain values, unchecked."""
    if len(pack.text) > limits.PACK_BYTES:
        raise BadPack(
            [
                Msg(
                    "{pack} is past the limit of {most:,} bytes.",
                    pack=pack.name,
                    most=limits.PACK_BYTES,
                )
            ]
        )
    try:
        return _loads(pack.text)
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        where = f"{pack.name}:{line[1]}" if line else pack.name
        raise BadPack(
            [Msg("{where}: this is not TOML: {error}.", where=where, error=error.args[0])]
        ) from None


def _loads(text: str) -> Fields:
    """TOML, forgiving a word processor's quotes and spaces, and a header such as `[kind.Zoé]`."""
    import tomllib

    plain = text.translate(_PLAIN)
    if re.search(_DEEP_KEY, text) or (plain != text and re.search(_DEEP_KEY, plain)):
        raise ValueError(_TOO_DEEP)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_BARE_NAME.sub(r'\1"\2"]', plain))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def _within_limits(fields: Fields, record_type: Any) -> Record:
    """A record from its fields. A number that its type leaves open still has a limit."""
    record: Record = msgspec.convert(fields, record_type)
    for key, value in fields.items():
        if _is_too_large(value):
            raise msgspec.ValidationError(f"{TOO_LARGE} - at `$.{key}`")
    return record


def _is_too_large(value: object) -> bool:
    if isinstance(value, (dict, list)):
        return any(map(_is_too_large, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int) and abs(value) > limits.NUMBER


def _known_as(typed: str, known: Collection[str]) -> str:
    folded = fold(typed)
    return typed if typed in known else next((n for n in known if fold(n) == folded), typed)


def _overridden(before: Fields, fields: Fields, provenance: Provenance) -> Fields:
    """A record with some fields changed, which no longer have the provenance that they had."""
    merged = _merged(before, fields)
    if fields.keys() - Record.__struct_fields__ and "blank" not in fields:
        merged.pop("blank", None)
    own = fields.get("provenances", {})
    changed = [key for key in fields if key not in Record.__struct_fields__]
    if isinstance(own, dict) and isinstance(before.get("provenances", {}), dict):
        stated = fields.get("provenance", provenance)
        merged["provenance"] = before.get("provenance", "house") if changed else stated
        each = before.get("provenances", {}) | dict.fromkeys(changed, stated) | own
        merged["provenances"] = {k: v for k, v in each.items() if v != merged["provenance"]}
    return merged


def _merged(before: Mapping[str, Any], over: Mapping[str, Any]) -> Fields:
    """Tables merge key by key, `{ remove = true }` drops a key, and anything else replaces."""
    merged = dict(before)
    for key, value in over.items():
        if value == {"remove": True}:
            merged.pop(key, None)
        elif isinstance(value, dict) and isinstance(merged.get(key), dict):
            merged[key] = _merged(merged[key], value)
        else:
            merged[key] = value
    return merged


def read_definition(
    content: Content, kind: str, typed: str, text: str, column: int
) -> tuple[str, Record]:
    """A record from `KEY = VALUE, ...`, laid over the one of that name if there is one."""
    known = records(content, kind)
    name = _known_as(typed, known)
    record_type = record_types(type(content))[kind]
    table = text if text.startswith("{") else f"{{{text}}}"
    try:
        fields = _loads(f"record = {table}")["record"]
    except ValueError as error:
        raise Unreadable(
            Msg('Write keys as in a pack, `dice = 2, kind = "melee"`: {error}.', error=error),
            column,
        ) from None
    if name in known:
        fields = _overridden(msgspec.to_builtins(known[name]), fields, "house")
    try:
        return name, _within_limits(fields, record_type)
    except msgspec.ValidationError as error:
        key, message = explain(error, record_type, idle_keys(type(content), kind))
        raise Unreadable(Joined([f"{name} {key}".rstrip(), message], ": "), column) from None
