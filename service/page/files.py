"""The page's own files, the document round them, and its content security policy."""

import base64
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

import msgspec

from deadreckon.events.message import Msg
from deadreckon.events.voice import Voice
from deadreckon.replays.drawing.svg import board_style

_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def files() -> dict[str, tuple[str, str]]:
    """Each file's text and media type, by name. A request never names a path."""
    found = {
        path.name: (path.read_text(encoding="utf-8"), _TYPES[path.suffix])
        for path in sorted(Path(__file__).parent.iterdir())
        if path.suffix in _TYPES
    }
    return found | {"board.css": (board_style(), _TYPES[".css"])}


def style_sheets() -> list[str]:
    """Their names, in the order of the cascade."""
    return sorted((n for n in files() if n.endswith(".css")), key=lambda name: name != "page.css")


def policy(*, scripts: str, styles: str, connect: str, types: str = "'none'") -> str:
    """No markup can be made from text: Trusted Types are required, and only `types` are defined."""
    return (
        f"default-src 'none'; script-src {scripts}; style-src {styles}; connect-src {connect}; "
        "img-src data:; base-uri 'none'; form-action 'none'; "
        f"require-trusted-types-for 'script'; trusted-types {types}"
    )


def digest(text: str) -> str:
    return base64.b64encode(sha256(text.encode()).digest()).decode()


def import_map(addresses: Mapping[str, str]) -> str:
    """Modules import each other as `page/NAME.js`, wherever this says that they are."""
    return msgspec.json.encode({"imports": addresses}).decode()


def document(title: str, voice: Voice, *, head: str, scripts: str) -> str:
    unscripted = voice(Msg("This page needs JavaScript. Open it in a browser."))
    return (
        f'<!doctype html>\n<html lang="{voice.language}">\n<meta charset="utf-8">\n{head}\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n'
        f'<div id="app"><noscript>{escape(unscripted)}</noscript></div>\n{scripts}\n</html>\n'
    )
