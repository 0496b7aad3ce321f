"""What recurs in a batch of logs, and so is read only once: events, lists of them, and content."""

import os
from hashlib import blake2b

import msgspec
from msgspec import Raw, Struct

from deadreckon.events.message import Msg

_NOTED = {"game_opened", "game_branched", "round_began", "game_ended"}
_CONTENT = b'"content":'
_MOST_CONTENTS = 16


class _Kind(Struct, gc=False):
    type: str
    rule: str


class Passage(Struct, gc=False):
    """The events of a step. `noted` has the place, type and text of those that a reader follows."""

    count: int
    numbers: Raw
    noted: list[tuple[int, str, bytes]]


_read_kind = msgspec.json.Decoder(_Kind).decode
_read_list = msgspec.json.Decoder(list[Raw]).decode
_encode = msgspec.json.Encoder().encode


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8, person=b"tables").hexdigest()


class _Events(dict[bytes, int]):
    """Each distinct event's number, by its text."""

    def __init__(self) -> None:
        self.rows: list[bytes] = []
        self.noted: dict[int, tuple[str, bytes]] = {}

    def __missing__(self, text: bytes) -> int:
        kind = _read_kind(text)
        if not (kind.type + kind.rule).isprintable():
            raise ValueError(Msg("an event's type or rule holds a control character"))
        number = self[text] = len(self)
        fields = f"{number}\x1f{kind.rule}\x1f{kind.type}\x1f".encode()
        self.rows.append(fields + text.replace(b"\r", b" ") + b"\n")
        if kind.type in _NOTED:
            self.noted[number] = kind.type, text
        return number


class Glossary(dict[bytes, Passage]):
    """The distinct lists of events, by their text.

    A game's content is a third of its log, and the same in most. While logs are read, a short
    random *token* stands in for a content that was seen before.
    """

    def __init__(self) -> None:
        self._events = _Events()
        self._prefix = b'"' + os.urandom(12).hex().encode()
        self.contents: dict[bytes, bytes] = {}
        """By their tokens."""
        self._digests: dict[bytes, str] = {}

    def __missing__(self, listed: bytes) -> Passage:
        known = self._events.noted
        numbers = [*map(self._events.__getitem__, map(bytes, _read_list(listed)))]
        noted = [(place, *known[each]) for place, each in enumerate(numbers) if each in known]
        passage = self[listed] = Passage(len(numbers), Raw(_encode(numbers)), noted)
        return passage

    def abridged(self, line: bytes) -> bytes:
        """A log's first line, with a token for its content if that has one."""
        start = line.find(_CONTENT) + len(_CONTENT)
        for token, content in self.contents.items() if start >= len(_CONTENT) else ():
            if line.startswith(content, start):
                return line[:start] + token + line[start + len(content) :]
        return line

    def digest_of(self, content: bytes) -> str:
        """Of a game's content or its token. From now on, the content has a token."""
        if content in self._digests:
            return self._digests[content]
        for token, whole in self.contents.items():
            content = content.replace(token, whole)
        found = digest(content)
        if content.startswith(b"{") and len(self.contents) < _MOST_CONTENTS:
            token = self._prefix + b'%d"' % len(self.contents)
            self.contents[token], self._digests[token] = content, found
        return found

    def rows(self) -> list[bytes]:
        """Each distinct event's number, rule, type and abridged text, with unit separators."""
        return self._events.rows
