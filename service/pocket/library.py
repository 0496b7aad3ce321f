"""The app's games in memory. The worker stores those that are `unsaved` before it answers."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from msgspec.structs import replace

from deadreckon.events.chain import hash_of
from deadreckon.events.library import Addition, Kept, Peek, id_of
from deadreckon.events.store import exists, joined, stale


class MemoryLibrary:
    """`kept` has each game by id, the last changed last."""

    name = "app"

    def __init__(self) -> None:
        self.kept: dict[str, Kept] = {}
        self.unsaved: set[str] = set()

    def put(self, kept: Kept) -> None:
        game = id_of(kept.name)
        self.kept.pop(game, None)
        self.kept[game] = kept
        self.unsaved.add(game)

    def add(self, kept: Kept) -> None:
        if id_of(kept.name) in self.kept:
            raise exists(kept.name)
        self.put(kept)

    def delete(self, game: str) -> None:
        if self.kept.pop(game, None):
            self.unsaved.add(game)

    def merge(self, kept: Kept) -> str:
        """Take in a game from a file, and give its id. No step is lost, of theirs or of ours.

        One that went another way than ours is kept beside it.
        """
        game = id_of(kept.name)
        while own := self.kept.get(game):
            if own.log.startswith(kept.log) or kept.log.startswith(own.log):
                log, secret = max(own.log, kept.log, key=len), own.secret or kept.secret
                if (log, secret) != (own.log, own.secret):
                    self.put(replace(own, log=log, secret=secret))
                return game
            game = sha256(game.encode()).hexdigest()[:16]
        self.put(replace(kept, name=f"{game}.jsonl"))
        return game

    def log(self, game: str) -> "_Log":
        return _Log(self, game)

    def file_name(self, game: str) -> str:
        return f"{game}.jsonl"

    def peek(self, games: Iterable[str]) -> dict[str, Peek]:
        found = {game: self.kept[game] for game in games if game in self.kept}
        return {game: Peek(_stamp(kept.log), kept.seats) for game, kept in found.items()}

    def lines_after(self, game: str, step: int) -> None:
        return None

    def append_together(self, additions: Sequence[Addition]) -> list[bool]:
        return [False] * len(additions)

    def swap_seats(self, game: str, before: bytes, after: bytes) -> bool:
        if self.kept[game].seats != before:
            return False
        self.put(replace(self.kept[game], seats=after))
        return True

    def games(self) -> list[str]:
        return list(reversed(self.kept))

    def kin(self, origin: str) -> list[str]:
        ending = f'"hash":"{origin}"}}'.encode()
        firsts = ((game, kept.log.partition(b"\n")[0]) for game, kept in self.kept.items())
        return sorted(game for game, first in firsts if first.endswith(ending))

    def check(self) -> None:
        return None

    def close(self) -> None:
        return None


class _Log:
    def __init__(self, library: MemoryLibrary, game: str) -> None:
        self.name = library.file_name(game)
        self.stamp = ""
        self._library = library
        self._game = game

    def read(self) -> bytes:
        log = self._library.kept[self._game].log
        self.stamp = _stamp(log)
        return log

    def create(self, lines: Sequence[bytes], secret: str = "") -> None:
        self._library.add(Kept(self.name, joined(lines), secret=secret))

    def append(self, lines: Sequence[bytes], after: str) -> None:
        kept = self._library.kept[self._game]
        if not kept.log.endswith(b"\n") or hash_of(kept.log[:-1].rpartition(b"\n")[2]) != after:
            raise stale(self.name)
        log = kept.log + joined(lines)
        self._library.put(replace(kept, log=log))
        self.stamp = _stamp(log)

    def secret(self) -> str:
        return self._library.kept[self._game].secret


def _stamp(log: bytes) -> str:
    """A log only grows."""
    return str(len(log))
