"""A replay, with its reasons, as one HTML file that needs no server."""

import base64
import gzip
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.engine.views import sees_all
from deadreckon.events.message import Msg, Name
from deadreckon.events.voice import Voice
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.disputes.accounts import Accounts
from deadreckon.replays.disputes.prose import Line
from deadreckon.replays.timeline import Entry, Frame, frames_of, reel_of
from deadreckon.service.page.files import digest, document, files, import_map, policy
from deadreckon.service.page.words import words_in

_MODULES = (
    *("offline.js", "replay.js", "board.js", "camera.js", "room.js", "story.js", "timeline.js"),
    *("drawer.js", "sheets.js", "prose.js", "moves.js", "dom.js", "screen.js", "words.js"),
    *("reach.js", "status.js"),
)
"""Those that a replay imports. None of them can reach a service."""


class _Pool:
    """Each distinct value once, since most of a board is the same from one event to the next."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._by_id: dict[int, int] = {}
        self._held: list[object] = []

    def add(self, value: object) -> int:
        return self._numbers.setdefault(msgspec.json.encode(value), len(self._numbers))

    def add_all(self, values: Sequence[object]) -> list[int]:
        """Most are the very objects of the frame before, and need no encoding."""
        for value in [each for each in values if id(each) not in self._by_id]:
            self._by_id[id(value)] = self.add(value)
            self._held.append(value)
        return [*map(self._by_id.__getitem__, map(id, values))]

    def values(self) -> list[msgspec.Raw]:
        return [msgspec.Raw(encoded) for encoded in self._numbers]


def html_of(game: AnyGame, watch: Callable[[list[Entry]], Iterable[Entry]] = iter) -> str:
    """The game up to its point, for its seat and in its language. `watch` can show the progress."""
    reel, pool, voice = reel_of(game), _Pool(), game.voice
    frames: dict[str, Any] = {}
    reasons: dict[str, list[int]] = {}

    def keep(line: Line) -> int:
        return pool.add(replace(line, text=voice(line.text)))

    accounts = Accounts(game.history, game.seat, keep)
    for step, event, frame in frames_of(game, watch(list(reel.entries))):
        frames[f"{step}.{'' if event is None else event}"] = _pooled(frame, pool)
        for index, (brief, whole) in accounts.of_step(step, game.step) if event is None else ():
            reasons[f"{step}.{'' if index is None else index}"] = [len(brief), *brief, *whole]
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
        "titles": {each: voice(brief_of(game.ruleset, each).title) for each in game.ruleset.rules},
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
