"""One request of the page to the app."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct

from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.events.step import REFEREE
from deadreckon.service.access import Visit
from deadreckon.service.cache import Shelf
from deadreckon.service.pocket.box import KeptBox
from deadreckon.service.pocket.files import Files
from deadreckon.service.pocket.library import MemoryLibrary
from deadreckon.service.problems import Unauthorized
from deadreckon.service.schemas.games import Seating
from deadreckon.service.seats import roles_of

T = TypeVar("T")

OPERATOR = "operator"
"""The token of the phone's owner. Whoever holds the phone may take any role, so none is secret."""


class Call(Struct, frozen=True, kw_only=True):
    """`parts` are the named parts of the path, and the query."""

    library: MemoryLibrary
    files: Files
    shelf: Shelf
    parts: Mapping[str, str]
    token: str
    language: str
    body: bytes

    @property
    def box(self) -> KeptBox:
        return KeptBox(files=self.files)

    def order(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise BadInput(Msg("The request cannot be read: {flaws}", flaws=str(error))) from None

    def counted(self, name: str) -> int | None:
        return int(self.parts[name]) if self.parts.get(name, "").isdecimal() else None

    def visit(self, game: str = "", token: str = "") -> Visit:
        """The request's game in the token's role, unless others are given."""
        with self.shelf.fresh(game or self.parts["game"]) as hosted:
            roles = {_token(role): role for role in roles_of(hosted.history)}
        role = (roles | {OPERATOR: REFEREE}).get(token or self.token)
        if role is None:
            raise Unauthorized(Msg("The game has no such seat."))
        return Visit(self.shelf, hosted, role, self.language)

    def seating(self, game: str) -> Seating:
        """There are no links, since no other device could open one."""
        roles = roles_of(self.visit(game, OPERATOR).history)
        return Seating(game, {}, {role: _token(role) for role in roles})


def _token(role: str) -> str:
    return OPERATOR if role == REFEREE else f"as-{role.encode().hex()}"
