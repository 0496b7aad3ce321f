"""The hash chain over a log's bytes. It needs no ruleset."""

import codecs
import re
from hashlib import sha256
from io import BytesIO
from itertools import islice

from msgspec import Struct

from deadreckon.events import bounds
from deadreckon.events.errors import BadInput, Damage
from deadreckon.events.message import Msg, Text

_ENDING = b',"hash":"%b"}'
_ENDING_LENGTH = len(_ENDING % (b"0" * 64))
_ANY_ENDING = rb',"hash":"[0-9a-f]{64}"\}'
_UNFINISHED = re.compile(rb'\{"step":\d+,"more":[1-9]')


class Chain(Struct):
    """The sound lines of a log, without line ends, and what follows them, if anything."""

    lines: list[bytes]
    torn: bytes = b""
    damage: Damage | None = None

    @property
    def head(self) -> str:
        """The hash of the last sound line."""
        return hash_of(self.lines[-1]) if self.lines else ""


def seal(body: bytes, previous: str) -> bytes:
    """Turn a JSON object into a line of the chain, after the line whose hash is `previous`."""
    opening = body[:-1]
    return opening + ending(sha256(previous.encode() + opening).hexdigest())


def ending(digest: str) -> bytes:
    """The last bytes of the line that has this hash."""
    return _ENDING % digest.encode()


def hash_of(line: bytes) -> str:
    """The hash that a sealed line carries."""
    return line[-66:-2].decode()


def read_chain(data: bytes, name: str = "") -> Chain:
    """Check a log's bytes. Raises `BadInput` if they are no log at all."""
    data = data.removeprefix(codecs.BOM_UTF8)
    _refuse_foreign(data, name or "the log")
    # No sound line is shorter than its ending, so a file of tiny lines is not split to its end.
    file = BytesIO(data)
    lines = [line.rstrip(b"\r\n") for line in islice(file, len(data) // _ENDING_LENGTH + 1)]
    lines += filter(None, [file.read()])
    ended = data.endswith(b"\n") or not lines[-1].strip()
    while not lines[-1].strip():
        lines.pop()
    excessive, excess = bounds.first_excess(data, lines) or (-1, "")
    previous = b""
    for index, line in enumerate(lines):
        digest = sha256(previous + line[:-_ENDING_LENGTH]).hexdigest().encode()
        if line[-_ENDING_LENGTH:] != _ENDING % digest or index == excessive:
            if index == len(lines) - 1 and not ended and _is_torn(line, previous.decode()):
                return _whole(lines[:index], line)
            cause = excess if index == excessive else _cause(line)
            return Chain(lines[:index], damage=Damage(index + 1, cause, name))
        previous = digest
    return _whole(lines, b"")


def _whole(lines: list[bytes], torn: bytes) -> Chain:
    """Steps that were to be written together are all torn unless the last of them is there."""
    end = len(lines)
    while end > 1 and _UNFINISHED.match(lines[end - 1]):
        end -= 1
    return Chain(lines[:end], torn=b"\n".join([*lines[end:], torn]))


def _refuse_foreign(data: bytes, name: str) -> None:
    head = data[:4096]
    if not head.strip() and not data.strip():
        raise BadInput(Msg("{name} is empty: it holds no game.", name=name))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadInput(
            Msg(
                "{name} was saved as UTF-16. Save it as UTF-8, and it will verify again.", name=name
            )
        )
    if not head.startswith(b'{"step":0') and b'_opened"' not in head:
        if re.search(rb'"type": ?"game_opened"', data):
            raise BadInput(
                Msg("{name} is a log that was reformatted. Only the original verifies.", name=name)
            )
        raise BadInput(
            Msg("{name} is not a deadreckon log: its first line opens no game.", name=name)
        )


def _is_torn(line: bytes, previous: str) -> bool:
    """A write cut short has no hash ending, and never holds a whole step with bytes after it."""
    hashed, start = sha256(previous.encode()), 0
    for found in re.finditer(_ANY_ENDING, line):
        hashed.update(line[start : found.start()])
        start = found.start()
        if found.end() == len(line) or found[0] == ending(hashed.hexdigest()):
            return False
    return True


def _cause(line: bytes) -> Text:
    if not line.strip():
        return Msg("it is blank")
    if b'"}\r{"step":' in line:
        return Msg(
            "its lines end with CR alone, which ends no line of a log: save it with LF or CRLF"
        )
    if not re.fullmatch(_ANY_ENDING, line[-_ENDING_LENGTH:]):
        return Msg("it does not end with a hash")
    return Msg("its hash does not match, so it was changed, or a line before it was removed")
