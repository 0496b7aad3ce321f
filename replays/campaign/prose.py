"""A campaign's sheets, notes and corrections in words."""

from collections.abc import Callable, Mapping

from deadreckon.core.content import Record
from deadreckon.core.placements import toml_value
from deadreckon.core.sentences import author
from deadreckon.events.message import Joined, Listed, Msg, Name, Text


def of_sheet(sheet: Mapping[str, object], name_of: Callable[[str], Text] = Name) -> Text:
    return Joined((_entry(*each, name_of) for each in sheet.items()), "; ") or Msg("a blank sheet")


def _entry(key: str, value: object, name_of: Callable[[str], Text]) -> Text:
    if not value or key in Record.__struct_fields__:
        return ""
    items = value if isinstance(value, list) else [value]
    told = (name_of(each) if isinstance(each, str) else toml_value(each) for each in items)
    return Joined([Name(key, "attribute"), value is not True and Listed(told, "")])


def of_correction(signed: str) -> Text:
    name, _, reason = signed.partition(": ")
    return Joined([author(name), reason], ": ")
