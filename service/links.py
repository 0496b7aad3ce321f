"""Links, `http://HOST/games/ID#TOKEN`. No browser sends what follows `#`, so no proxy logs it."""

import os
import re
from hashlib import sha256
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from deadreckon.events.errors import BadInput
from deadreckon.events.library import ID
from deadreckon.events.message import Msg
from deadreckon.replays.points import unwrapped

API = "/api/v1"
SEAT_HEADER = "Deadreckon-Seat"
"""Names the seat that the referee stands in for, percent-encoded."""

_TOKEN = re.compile(r"drk_[0-9a-f]{40}")
_BASE = r"https?://[\w.:\[\]-]+"
_LINK = (
    rf"(?P<base>{_BASE})"
    rf"(?:(?:{API})?/games(?:/(?P<game>{ID}))?)?/?"
    r"(?:@(?P<early>[^#]*))?"
    r"(?:#(?P<token>[\w.~+/=-]*)(?:[?&][^@]*)?)?"
    r"(?:@(?P<late>.*))?"
)


class Link(Struct, frozen=True):
    """With no `game`, it is a link to the whole service."""

    base: str
    game: str = ""
    token: str = ""
    point: str | None = None

    @property
    def name(self) -> str:
        """The link without its token, for messages."""
        return f"{self.base}/games/{self.game}" if self.game else f"{self.base}/"

    def __str__(self) -> str:
        return f"{self.name}#{self.token}"


def read_link(address: str) -> Link:
    """A link as it was pasted, with an optional `@point`."""
    found = re.fullmatch(_LINK, unwrapped(address), re.ASCII | re.IGNORECASE)
    if not (found and is_base(found["base"].lower())):
        raise BadInput(Msg("This is no link to a game. One looks like http://HOST/games/ID#TOKEN."))
    point = found["late"] if found["early"] is None else found["early"]
    game = (found["game"] or "").lower()
    return Link(found["base"], game, found["token"] or "", point and unquote(point))


def is_base(url: str) -> bool:
    """Whether a URL is just a scheme, a well-formed host, and perhaps a port."""
    try:
        parts = urlsplit(url)
        host, _ = (parts.hostname or "").encode("idna"), parts.port
    except ValueError:
        return False
    return bool(host and re.fullmatch(_BASE, url, re.ASCII))


def new_token() -> str:
    """160 random bits. The prefix lets a token be recognised where it does not belong."""
    return f"drk_{os.urandom(20).hex()}"


def holds_token(text: str) -> bool:
    return _TOKEN.search(text) is not None


def hashed(token: str) -> str:
    """What is stored of a token. It is too random for a slow hash to add anything."""
    return sha256(token.encode()).hexdigest()
