"""A group's box: one pack for each ruleset, with the corrections that all its new games take.

Only what opens a game reads it. A script never does, so one means the same wherever it is played.
"""

import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import BadPack, Pack, load_content, readings_in, tables_of
from deadreckon.core.files.text import read_text
from deadreckon.core.placements import toml_key, toml_value
from deadreckon.core.plans import Records
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import fold, quoted
from deadreckon.events import limits
from deadreckon.events.disk import write_over
from deadreckon.events.errors import BadInput, cause_of
from deadreckon.events.message import Msg
from deadreckon.replays.content import as_toml, check_packs

NONE = "none"
_WRITING = threading.Lock()
_TABLE = re.compile(r"(?m)^(?=[ \t]*\[+[\w\"'][^\n=|]*\][ \t]*(?:#.*)?\r?$)")
_OPTIONS = re.compile(r"(?m)^[ \t]*\[options\].*\n")


class Box(Struct, frozen=True):
    """The `folder` of the packs, each named after its ruleset. With none, there is no box."""

    folder: str = ""

    @classmethod
    def named(cls, folder: str = "") -> "Box":
        """That folder, else that of `DEADRECKON_BOX`, else the user's own. `none` is no box."""
        folder = folder or os.environ.get("DEADRECKON_BOX", "").strip()
        if not folder:
            from platformdirs import user_config_path

            return cls(str(user_config_path("deadreckon", appauthor=False) / "box"))
        return cls("" if folder == NONE else str(Path(folder).expanduser().absolute()))

    def path(self, ruleset: Ruleset[Any]) -> Path:
        return Path(self.folder, f"{ruleset.id}.toml")

    def packs(self, ruleset: Ruleset[Any]) -> tuple[Pack, ...]:
        """The ruleset's pack, if the box has one."""
        if not (self.folder and os.path.lexists(path := self.path(ruleset))):
            return ()
        text = read_text(path, limits.PACK_BYTES)
        return (Pack(str(path), text),) if text.strip() else ()

    def under(self, ruleset: Ruleset[Any], setup: SetUp) -> SetUp:
        """The set-up with the box under its packs. If that is among them, it is laid once."""
        texts = [pack.text for pack in setup.packs]
        own = (pack for pack in self.packs(ruleset) if pack.text not in texts)
        return replace(setup, packs=(*own, *setup.packs))

    def header(self, ruleset: Ruleset[Any], scenario: str = "") -> str:
        """Its readings and records as lines of a script's header.

        Its other scenarios than this one are left out, if the rest can do without them.
        """
        packs = self.packs(ruleset)
        load_content(ruleset, packs)
        found = [each for pack in packs for each in _records(pack)]
        if _stand_alone(ruleset, [each for each in found if each[0] != "scenarios"]):
            found = [
                each for each in found if each[0] != "scenarios" or fold(each[1]) == fold(scenario)
            ]
        options = (f"option {k}={v}\n" for k, v in readings_in(ruleset, packs).items())
        defined = (f"define {kind} {quoted(name)} {toml_value(own)}\n" for kind, name, own in found)
        return "".join([*options, *defined])

    def keep(self, ruleset: Ruleset[Any], packs: Sequence[Pack], typed: Mapping[str, str]) -> None:
        """Add packs' records, and readings. What was written stays. A fault changes nothing."""
        path = self.path(ruleset)
        text = self._text(ruleset)
        for pack in packs:
            before = Pack(str(path), text)
            load_content(ruleset, (before,))
            new = _new_in(pack, before)
            text += f"\n{as_toml(new)}" if new else ""
        readings = readings_in(ruleset, packs) | ruleset.catalogue.readings(typed)
        for name, reading in readings.items():
            text = _with_reading(ruleset, text, name, reading)
        if problems := check_packs(ruleset, [Pack(str(path), text)]).problems:
            raise BadPack(check_packs(ruleset, [*self.packs(ruleset), *packs]).problems or problems)
        kept = readings_in(ruleset, [Pack(str(path), text)])
        if overruled := [name for name in readings if kept[name] != readings[name]]:
            raise _written_otherwise(str(path), "options", overruled[0])
        self._write(path, text.lstrip("\n"))

    def amended(self, ruleset: Ruleset[Any], records: Records) -> str:
        """Its pack with other keys in some records. One that is left with none goes.

        All else stays as it was written, and a fault is raised.
        """
        path = str(self.path(ruleset))
        text = self._text(ruleset)
        for kind, named in records.items():
            for name, keys in named.items():
                text = _with_record(Pack(path, text), kind, name, keys)
        if text.strip() and (problems := check_packs(ruleset, [Pack(path, text)]).problems):
            raise BadPack(problems)
        return text.lstrip("\n")

    def amend(self, ruleset: Ruleset[Any], records: Records) -> str:
        if not self.is_kept:
            raise BadInput(
                Msg("No box is kept here. Save it as a pack, and give that to a new game.")
            )
        with _WRITING:
            text = self.amended(ruleset, records)
            try:
                self._write(self.path(ruleset), text)
            except OSError as error:
                cause = cause_of(error)
                raise BadInput(
                    Msg("{name} cannot be written: {cause}.", name=self.folder, cause=cause)
                ) from None
        return text

    @property
    def is_kept(self) -> bool:
        return bool(self.folder)

    def _text(self, ruleset: Ruleset[Any]) -> str:
        return "".join(pack.text.rstrip() + "\n" for pack in self.packs(ruleset))

    def _write(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_over(path, text.encode())


def _records(pack: Pack) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each with the provenance and the source that its pack gives it."""
    tables = tables_of(pack)
    about = tables.get("pack")
    about = about if isinstance(about, dict) else {}
    said = {"provenance": "house"} | {k: about[k] for k in ("provenance", "source") if k in about}
    for kind, named in tables.items():
        if kind in ("pack", "options"):
            continue
        if not (isinstance(named, dict) and all(isinstance(v, dict) for v in named.values())):
            raise BadInput(Msg("Write each record as a table: [{kind}.NAME].", kind=kind))
        yield from ((kind, name, said | fields) for name, fields in named.items())


def _stand_alone(ruleset: Ruleset[Any], found: Sequence[tuple[str, str, dict[str, Any]]]) -> bool:
    text = "".join(as_toml({kind: {name: fields}}) for kind, name, fields in found)
    try:
        load_content(ruleset, [Pack("", text)] if text else [])
    except BadPack:
        return False
    return True


def _new_in(pack: Pack, box: Pack) -> dict[str, dict[str, dict[str, Any]]]:
    kept = {(kind, fold(name)): fields for kind, name, fields in _records(box)}
    new: dict[str, dict[str, dict[str, Any]]] = {}
    for kind, name, fields in _records(pack):
        if (kind, fold(name)) not in kept:
            new.setdefault(kind, {})[name] = fields
        elif kept[kind, fold(name)] != fields:
            raise _written_otherwise(box.name, kind, name)
    return new


def _with_record(pack: Pack, kind: str, name: str, keys: Mapping[str, Any]) -> str:
    """The record's tables are cut from the text, and it is written anew at the end."""
    before = {k: v for k, v in tables_of(pack).items() if v}
    named = dict(before.get(kind, {}))
    typed = next((each for each in named if fold(each) == fold(name)), name)
    fields = {k: v for k, v in (named.pop(typed, {}) | dict(keys)).items() if v is not None}
    parts = (part for part in _TABLE.split(pack.text) if not _is_of(part, kind, typed))
    rest = "".join(parts).rstrip()
    expected = {k: v for k, v in (before | {kind: named}).items() if v}
    if {k: v for k, v in tables_of(Pack(pack.name, rest)).items() if v} != expected:
        raise _written_otherwise(pack.name, kind, name)
    return f"{rest}\n\n{as_toml({kind: {typed: fields}})}" if fields else f"{rest}\n"


def _is_of(table: str, kind: str, name: str) -> bool:
    try:
        found = tables_of(Pack("", table.partition("\n")[0])).get(kind)
    except BadPack:
        return False
    return isinstance(found, dict) and name in found


def _with_reading(ruleset: Ruleset[Any], text: str, name: str, reading: str) -> str:
    """Only the table of options is touched, since a record may have a key of the same name."""
    line = f"{toml_key(name)} = {toml_value(reading)}\n"
    if not (found := _OPTIONS.search(text)):
        return f"{text}\n[options]\n{line}"
    table, *later = _TABLE.split(text[found.end() :])
    others = (each for each in table.splitlines(keepends=True) if not _sets(ruleset, each, name))
    return "".join([text[: found.end()], line, *others, *later])


def _sets(ruleset: Ruleset[Any], line: str, option: str) -> bool:
    """Whether a line gives an option's reading, however it spells the name."""
    try:
        return option in readings_in(ruleset, [Pack("", f"[options]\n{line}")])
    except BadPack:
        return line.partition("=")[0].strip().strip("\"'") == option


def _written_otherwise(box: str, kind: str, name: str) -> BadInput:
    return BadInput(
        Msg(
            "{box} has [{kind}.{name}] already, with other values. Mend it there.",
            box=box,
            kind=kind,
            name=name,
        )
    )
