"""Text files as people really save them."""

import os
import re
from collections.abc import Iterator
from math import inf
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from deadreckon.events import limits
from deadreckon.events.errors import BadInput, cause_of
from deadreckon.events.message import Msg, Text

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_GARBLED = re.compile("\0|[ÂÃ][\xa0-\xbf€‰ˆŠ‡]|Å[’“]|â[€†]")
"""What binary data, or the UTF-8 part of a file in two encodings, reads as in Windows-1252."""


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    """A file of at most `limit` bytes, through `decode_text`."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, str(path), limit)
    except FileNotFoundError:
        raise BadInput(Msg("{path} does not exist.", path=path)) from None
    except OSError as error:
        raise BadInput(
            Msg("{path} cannot be read: {cause}.", path=path, cause=cause_of(error))
        ) from None


def read_stream(stream: BinaryIO, name: Text, limit: int) -> str:
    """The same for a stream, such as standard input."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(Msg("{name} is past the limit of {limit:,} bytes.", name=name, limit=limit))
    return decode_text(data, name)


def beneath(folder: Path, name: str) -> Path | None:
    """The file that a script or a log names, unless that name or a link leads out of its folder.

    A pipe or a device, whose reader would wait for ever, is no file.
    """
    named = PureWindowsPath(name)  # It takes either slash, and knows drives and network shares.
    if named.anchor or ".." in named.parts or "\0" in name:
        return None
    path = folder.joinpath(*named.parts)
    is_inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    is_special = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    return path if is_inside and not is_special else None


def decode_text(data: bytes, name: Text) -> str:
    """UTF-8, UTF-16 or UTF-32 with a byte-order mark, or Windows-1252; any line ends become LF."""
    from charset_normalizer import from_bytes

    # Its ranking by how text-like each reading is would garble a board's drawing, or a lone €.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    found = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if found is None:
        raise BadInput(Msg("{name} is not text that can be read. Save it as UTF-8.", name=name))
    text = re.sub(r"\r\r?\n|\r", "\n", str(found)).removesuffix("\x1a")
    if garbled := _GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        raise BadInput(
            Msg(
                "{name} is binary, or in two encodings: line {line} is not in that of the rest. "
                "Save it as UTF-8.",
                name=name,
                line=line,
            )
        )
    return text


def typed_lines(stream: BinaryIO) -> Iterator[str]:
    """Standard input through `decode_text`, each line as soon as it comes."""
    while data := stream.readline(limits.SCRIPT_BYTES):
        if b"\0" in data:  # In UTF-16, a line's end is not the byte that `readline` looks for.
            data += stream.read(limits.SCRIPT_BYTES)
        yield from decode_text(data, Msg("Standard input")).removesuffix("\n").split("\n")
