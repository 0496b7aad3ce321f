"""Who may sit at a game: what is kept beside its log, and is no part of it."""

import hmac
import time
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from deadreckon.core.engine.history import History
from deadreckon.core.engine.views import SPECTATOR, seats_in
from deadreckon.core.words import fold
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.events.step import REFEREE
from deadreckon.service.links import hashed, new_token
from deadreckon.service.schemas.games import UndoRequest

_MOST_SEATS = 64


class Seats(Struct, frozen=True, omit_defaults=True):
    """`tokens` are hashes, by role, `issued` at these times. They open only the one `game`."""

    tokens: dict[str, str] = field(default_factory=dict)
    undo: UndoRequest | None = None
    game: str = ""
    issued: dict[str, int] = field(default_factory=dict)
    title: str = ""
    put_away: bool = False
    """What the game is called in lists, and whether they leave it out."""
    campaign: str = ""
    """The id of the campaign that began the game, or the game that it is a branch of."""

    @classmethod
    def read(cls, stored: bytes) -> "Seats":
        """Seats that cannot be read let nobody in, until the operator issues new links."""
        try:
            return msgspec.json.decode(stored, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return cls()

    def stored(self) -> bytes:
        return msgspec.json.encode(self)

    def role_of(self, token: str) -> str | None:
        wanted = hashed(token).encode()
        kept = self.tokens.items()
        return next((r for r, each in kept if hmac.compare_digest(each.encode(), wanted)), None)

    def are_for(self, history: History[Any]) -> bool:
        """Not if another game has taken the log's name. Damage may hide which branch it is."""
        own, given = _identity(history).split(":"), self.game.split(":")
        return not self.game or own == given or (own[0] == given[0] and bool(history.damage))

    def bound_to(self, history: History[Any]) -> "Seats":
        return replace(self if self.are_for(history) else Seats(), game=_identity(history))

    def issue(self, roles: Iterable[str]) -> tuple["Seats", dict[str, str]]:
        """These seats with new tokens for some roles, and the tokens."""
        tokens = {role: new_token() for role in roles}
        hashes = {role: hashed(token) for role, token in tokens.items()}
        now = max(time.time_ns() // 1000, 1 + max(self.issued.values(), default=0))
        issued = self.issued | dict.fromkeys(tokens, now)
        return replace(self, tokens=self.tokens | hashes, issued=issued), tokens

    def with_newer(self, other: "Seats") -> "Seats":
        """These seats, with each link of `other` that was issued later."""
        newer = [
            role
            for role in other.tokens
            if role not in self.tokens or other.issued.get(role, 0) > self.issued.get(role, 0)
        ]
        return replace(
            self,
            tokens=self.tokens | {role: other.tokens[role] for role in newer},
            issued=self.issued
            | {role: other.issued[role] for role in newer if role in other.issued},
            game=self.game or other.game,
            title=self.title or other.title,
            campaign=self.campaign or other.campaign,
        )

    def in_doubt(self, other: "Seats") -> list[str]:
        """The roles that have another link in `other`, with no telling which came later."""
        return [
            role
            for role, token in self.tokens.items()
            if other.tokens.get(role, token) != token
            and other.issued.get(role, 0) == self.issued.get(role, 0)
        ]


def _identity(history: History[Any]) -> str:
    return f"{hashed(history.opened.id)[:16]}:{hashed(history.identity().id)[:16]}"


def seats_of(history: History[Any]) -> list[str]:
    """The players' seats. In a position, each figure that was placed is one."""
    state = history.state_at(history.head)
    return seats_in(history.ruleset, state) if history.opened.position else list(state.seats)


def roles_of(history: History[Any]) -> list[str]:
    """Everyone who gets a link."""
    seats = seats_of(history)
    if len(seats) > _MOST_SEATS:
        raise BadInput(Msg("The service's limit is {most} seats.", most=_MOST_SEATS))
    for seat in seats:
        if fold(seat) in (REFEREE, SPECTATOR):
            raise BadInput(
                Msg("No seat can be called {seat!r}: it is the name of a role.", seat=seat)
            )
    return [*seats, REFEREE, SPECTATOR]
