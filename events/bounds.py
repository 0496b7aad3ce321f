"""Whether a line holds a number or a list that would exhaust its reader. It needs no ruleset.

Every log is read through this, so a line is taken apart only if a quick look finds it suspect.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from deadreckon.events import limits
from deadreckon.events.message import Msg, Text

_TEXT = rb'(?s)"(?:[^"\\]++|\\.)*+"?'
# Each digit as 0, and as : whatever can come before a number. Digits inside a hash are no number.
_SHAPES = bytes.maketrans(b"123456789,[- \t\r", b"000000000::::::")
_LONG_NUMBER = b":" + b"0" * (limits.DIGITS_IN_A_LOG + 1)
_SHORT_LINE = 2 * limits.PIECES


class _Line(msgspec.Struct):
    events: list[object]


def excess(line: bytes, *, numbers: bool = True) -> Text:
    """What a line has that is past a limit, if anything. `numbers` says to check those too."""
    if len(line) > limits.LINE_BYTES:
        return Msg("it is longer than the limit of {most:,} bytes", most=limits.LINE_BYTES)
    if (
        numbers
        and _may_have_long_number(line)
        and _may_have_long_number(re.sub(_TEXT, b'""', line))
    ):
        return Msg("it holds a number past the limit of {most} digits", most=limits.DIGITS_IN_A_LOG)
    if len(line) > _SHORT_LINE and line.count(b",") >= limits.PIECES and _has_long_list(line):
        return Msg("it holds a list past the limit of {most:,} items", most=limits.PIECES)
    return ""


def first_excess(data: bytes, lines: Sequence[bytes]) -> tuple[int, Text] | None:
    """The index of the first of a log's lines that has an excess, and that excess."""
    numbers = _may_have_long_number(data)
    shortest = 0 if numbers else _SHORT_LINE
    for index, line in enumerate(lines):
        if len(line) > shortest and (found := excess(line, numbers=numbers)):
            return index, found
    return None


def _may_have_long_number(data: bytes) -> bool:
    """Digits inside a text can mislead it. From the end is the faster way."""
    return data.translate(_SHAPES).rfind(_LONG_NUMBER) >= 0


def _has_long_list(line: bytes) -> bool:
    """Within an event. A line that is no step is left for the codec to explain."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        values = msgspec.json.decode(line, type=_Line).events
        for value in values:
            if isinstance(value, list):
                if len(value) > limits.PIECES:
                    return True
                values += value
            elif isinstance(value, dict):
                values += value.values()
    return False
