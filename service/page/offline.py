"""A replay, with its reasons, as one HTML file that needs no server."""

import base64
import gzip
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from deadreckon.core.engine.views import sees_all
from deadreckon.events.message import Msg, Name
from deadreckon.events.voice import Voice
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.inquiry import Inquiry, consult
from deadreckon.replays.timeline import Entry, Frame, frame_of, reel_of
from deadreckon.service.page.files import digest, document, files, import_map, policy
from deadreckon.service.page.words import words_in

_MODULES = (
    *("offline.js", "replay.js", "board.js", "camera.js", "room.js", "story.js", "timeline.js"),
    *("drawer.js", "sheets.js", "prose.js", "moves.js", "dom.js", "screen.js", "words.js"),
)
"""Those that a replay imports. None of them can reach a service."""


class _Pool:
    """Each distinct value once, since most of a board is the same from one event to the next."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def add(self, value: object) -> int:
        return self._numbers.setdefault(msgspec.json.encode(value), len(self._numbers))

    def add_all(self, values: Iterable[object]) -> list[int]:
        return [self.add(value) for value in values]

    def values(self) -> list[msgspec.Raw]:
        return [msgspec.Raw(encoded) for encoded in self._numbers]


def html_of(game: AnyGame, watch: Callable[[list[Entry]], Iterable[Entry]] = iter) -> str:
    """The game up to its point, for its seat and in its language. `watch` can show the progress."""
    reel, pool, voice = reel_of(game), _Pool(), game.voice
    frames: dict[str, Any] = {}
    reasons: dict[str, list[int]] = {}
    before = None
    for step, entry in enumerate(watch(list(reel.entries))):
        then = game.at(step)
        via = [then.scene(event) for event in entry.stops]
        for event, scene, earlier in zip(entry.stops, via, [before, *via], strict=False):
            frames[f"{step}.{event}"] = _pooled(frame_of(scene, voice, earlier), pool)
        scene = then.scene()
        frames[f"{step}."], before = _pooled(frame_of(scene, voice, before, via=via), pool), scene
        for what in ("", *(str(sentence.index) for sentence in entry.sentences)):
            reply = consult(then, Inquiry("why", what))
            reasons[f"{step}.{what}"] = [reply.brief, *pool.add_all(reply.lines)]
    note = Msg("Game {id}. Receipt {receipt}", id=game.id, receipt=game.receipt)
    if game.seat and not sees_all(game.seat):
        note = Msg(
            "Game {id}, as {seat:a} saw it. Receipt {receipt}",
            seat=Name(game.seat),
            **note.arguments,
        )
    data = {
        "words": words_in(game.language),
        "reel": reel,
        "note": voice(note),
        "frames": frames,
        "reasons": reasons,
        "pool": pool.values(),
    }
    return _document(voice(reel.title), voice, gzip.compress(msgspec.json.encode(data), 6, mtime=0))


def _pooled(frame: Frame, pool: _Pool) -> dict[str, Any]:
    picture = frame.picture
    return {
        "rest": pool.add([frame.status, picture.box, picture.per_unit]),
        "layers": pool.add_all(picture.layers),
        "key": pool.add_all(picture.key),
        "sheets": pool.add_all(frame.sheets),
    }


def _document(title: str, voice: Voice, data: bytes) -> str:
    """Only a script with the nonce runs, and what it imports.

    The nonce is a hash of all that comes from the log, so nothing in the log can hold it.
    """
    stored = base64.encodebytes(data).decode()
    nonce = digest(title + stored)
    style = "".join(files()[name][0] for name in ("page.css", "board.css"))
    rules = policy(scripts=f"'nonce-{nonce}'", styles=f"'sha256-{digest(style)}'", connect="'none'")
    modules = import_map({f"page/{name}": _as_url(name) for name in _MODULES})
    return document(
        title,
        voice,
        head=f'<meta http-equiv="Content-Security-Policy" content="{rules}">\n'
        f"<style>{style}</style>",
        scripts=f'<script id="game" type="application/gzip">\n{stored}</script>\n'
        f'<script type="importmap" nonce="{nonce}">{modules}</script>\n'
        f'<script type="module" nonce="{nonce}">import "page/offline.js";</script>',
    )


def _as_url(name: str) -> str:
    text, media_type = files()[name]
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"
