"""Where many games are kept, each with its seats and the secret of its dice."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Protocol

from msgspec import Struct

from deadreckon.events.errors import StoreFailure
from deadreckon.events.store import Store

ID = "[0-9a-f]{16}"
"""The form of the id by which a library knows a game. It is never a path."""

_ID = re.compile(ID)


class GameUnreadable(StoreFailure):
    """One game cannot be read, though the others may be."""


class Kept(Struct, frozen=True):
    """All that is kept of one game. `name` is its file's; `seats` are the service's own bytes."""

    name: str
    log: bytes
    seats: bytes = b""
    secret: str = ""


class Peek(Struct, frozen=True):
    """Enough to tell whether a game has changed. Compare `stamp` with its store's."""

    stamp: str
    seats: bytes


class Addition(Struct, frozen=True):
    """Lines for the log in `store`, to follow the step whose hash is `after`."""

    store: Store
    lines: Sequence[bytes]
    after: str


class Library(Protocol):
    """A folder or a database. Any number of threads and processes may use one at once."""

    @property
    def name(self) -> str:
        """What messages call the library. It holds no password."""

    def add(self, kept: Kept) -> None:
        """Keep a new game durably, or raise `BadInput` if it exists."""

    def log(self, game: str) -> Store:
        """The log of a game."""

    def file_name(self, game: str) -> str:
        """The name that the game's log has in a folder."""

    def peek(self, games: Iterable[str]) -> dict[str, Peek]:
        """A quick look at each of the games that exists."""

    def lines_after(self, game: str, step: int) -> list[bytes] | None:
        """The lines that follow a step, or `None` where the earlier ones may have changed."""

    def append_together(self, additions: Sequence[Addition]) -> list[bool]:
        """Store durably those that one write can take, and say which. It waits for no other writer.

        Each of the rest is left to its store's `append`, which also says what is wrong with it.
        """

    def swap_seats(self, game: str, before: bytes, after: bytes) -> bool:
        """Replace a game's seats, unless they are no longer `before`."""

    def games(self) -> list[str]:
        """Every game's id, the last changed first."""

    def kin(self, origin: str) -> list[str]:
        """The games whose first step has this hash: one game, its branches and its copies."""

    def check(self) -> None:
        """Raise `StoreFailure` if the library cannot be reached."""

    def close(self) -> None:
        """Let go of connections."""


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def id_of(file_name: str) -> str:
    """The id of the game in a file: the name itself for `ID.jsonl`, else a hash of it."""
    stem = file_name.removesuffix(".jsonl")
    return stem if is_id(stem) else sha256(file_name.encode(errors="replace")).hexdigest()[:16]
