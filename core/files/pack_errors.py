"""What is wrong in a pack, in an owner's words, and on which line."""

import re
from collections.abc import Container
from typing import Any, get_args

import msgspec
from msgspec import Struct, structs

from deadreckon.core.words import unknown
from deadreckon.events import limits
from deadreckon.events.message import Listed, Msg, Text

TOO_LARGE = "too large"


def explain(
    error: msgspec.ValidationError, record_type: Any, idle: Container[str] = ()
) -> tuple[str, Text]:
    """The key that msgspec objects to, and its objection with a remedy: never an `idle` key."""
    message, _, path = str(error).partition(" - at `")
    path = path.removeprefix("key` in `").removesuffix("`").lstrip("$.")
    if field := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        if path:
            return path, Msg(
                "Unknown key {field!r}. Remove it, or mend its spelling.", field=field[1]
            )
        keys = [key for each in get_args(record_type) or [record_type] for key in _keys(each)]
        return field[1], unknown(field[1], [key for key in keys if key not in idle], "key")
    if field := re.fullmatch(r"Object missing required field `(.*)`", message):
        return path, Msg("The key {field!r} is missing. Add it.", field=field[1])
    if (value := re.fullmatch(r"Invalid enum value '(.*)'", message)) and (
        known := _literals(_hint(record_type, path.partition("[")[0]))
    ):
        return path, unknown(value[1], known, "value")
    if types := re.fullmatch(r"Expected `([\w |]+?)(?: \| null)?`, got `(\w+)`", message):
        *allowed, given = (_TYPES.get(each, each) for each in (*types[1].split(" | "), types[2]))
        wanted = Listed(allowed, "or")
        return path, Msg("Expected {wanted}, got {given}.", wanted=wanted, given=given)
    if bound := re.fullmatch(r"Expected `(\w+)`( of length)? ([<>]=? .*)", message):
        return path, Msg(
            "Expected {wanted} of length {bound}." if bound[2] else "Expected {wanted} {bound}.",
            wanted=_TYPES.get(bound[1], bound[1]),
            bound=bound[3],
        )
    if message.startswith("Invalid enum value"):
        return path, Msg("Not a value that it can have:{value}.", value=message[18:])
    if message == TOO_LARGE:
        return path, Msg("A number is past the limit of {most:,}.", most=limits.NUMBER)
    return path, f"{message}."


def _hint(record_type: Any, key: str) -> Any:
    fields = (f for each in get_args(record_type) or [record_type] for f in structs.fields(each))
    return next((field.type for field in fields if field.encode_name == key), None)


def _literals(hint: Any) -> list[str]:
    """The texts that a key's type allows, where it lists them."""
    return (
        [hint] if isinstance(hint, str) else [t for part in get_args(hint) for t in _literals(part)]
    )


_TYPES = {
    "int": Msg("a whole number"),
    "float": Msg("a decimal number"),
    "str": Msg("a text in quotes"),
    "bool": Msg("true or false"),
    "array": Msg("a list in [ ]"),
    "object": Msg("a table"),
}


def _keys(record_type: type[Struct]) -> tuple[str, ...]:
    return record_type.__struct_encode_fields__


def where_in(
    file: str, text: str, kind: str, name: str, key: str, row: int = 0, quote: str = ""
) -> str:
    """`file:line` of a key, else of its record, else of its kind. TOML parsers keep no lines."""
    found = offset = 0
    for part in filter(None, (kind, name, key)):
        word = rf"""["']?{re.escape(part)}["']?"""
        start = r"^[ \t]*+\[*+[ \t]*+(?:[^\n=\]#]*\.[ \t]*+)?"
        if part is name:
            own = rf"""^[ \t]*\[+[ \t]*["']?{re.escape(kind)}["']?[ \t]*\.[ \t]*"""
            start = own if re.search(own + word + r"[ \t]*[\].]", text, re.M) else start
        if match := re.compile(rf"{start}{word}[ \t]*[\].=]", re.M).search(text, offset):
            offset = match.start()
            found = text.count("\n", 0, offset) + 1
    if found and quote:
        below = enumerate(text.split("\n")[found + row - 1 :])
        row += next((count for count, line in below if quote in line.partition("#")[0]), 0)
    return f"{file}:{found + row}" if found else file
