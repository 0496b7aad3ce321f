"""What the web worker calls: it gives the stored games, passes on requests, and stores changes."""

import re
import traceback
from urllib.parse import parse_qsl, unquote, urlsplit

import msgspec

from deadreckon.core.language.voice import voice_of
from deadreckon.events.library import Kept
from deadreckon.events.message import Msg
from deadreckon.replays import session
from deadreckon.service.cache import Shelf
from deadreckon.service.pocket.call import Call
from deadreckon.service.pocket.files import Files
from deadreckon.service.pocket.library import MemoryLibrary
from deadreckon.service.pocket.routes import ROUTES, Route
from deadreckon.service.problems import NotFound, problem_of
from deadreckon.service.settings import Settings

Change = tuple[str, bytes | None, bytes, str]

_PATTERNS = {re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path): route for path, route in ROUTES.items()}
_SHOWN = re.compile(r"POST /page/|GET /page/.*/reports/")
"""The requests whose mistakes the page shows in the answer's place."""


class Engine:
    def __init__(self) -> None:
        self._library = MemoryLibrary()
        self._files = Files()
        self._forget()

    def load(self, name: str, data: bytes, seats: bytes, secret: str) -> None:
        """Take a game or a file as it is stored, in place of what is in memory."""
        if "/" in name:
            self._files.kept[name] = bytes(data)
            return
        self._library.put(Kept(f"{name}.jsonl", bytes(data), bytes(seats), secret))
        self._library.unsaved.discard(name)
        self._forget()

    def drop(self, name: str) -> None:
        self._files.kept.pop(name, None)
        self._library.kept.pop(name, None)
        self._forget()

    def changes(self) -> list[Change]:
        """What changed since the last call, as `load` takes it. What was deleted has no data."""
        library, files = self._library, self._files
        unsaved = library.unsaved | files.unsaved
        library.unsaved, files.unsaved = set(), set()
        games = ((game, kept) for game, kept in library.kept.items() if game in unsaved)
        changed: list[Change] = [(game, k.log, k.seats, k.secret) for game, k in games]
        if others := sorted(unsaved - library.kept.keys()):
            self._forget()
        return changed + [(name, files.kept.get(name), b"", "") for name in others]

    def answer(
        self, method: str, address: str, token: str, language: str, body: bytes
    ) -> tuple[int, bytes]:
        """The status and the body that a service would give."""
        url = urlsplit(address)
        asked = f"{method} {url.path}"
        try:
            route, parts = _route(asked)
            found = route(
                Call(
                    library=self._library,
                    files=self._files,
                    shelf=self._shelf,
                    parts=dict(parse_qsl(url.query)) | parts,
                    token=token,
                    language=language,
                    body=bytes(body),
                )
            )
            return 200, found if isinstance(found, bytes) else msgspec.json.encode(found)
        except Exception as error:
            problem = problem_of(error, voice_of(language))
            if problem.status == 500:
                traceback.print_exc()
                self._forget()
            if problem.kind in ("bad-input", "stale", "forbidden") and _SHOWN.match(asked):
                return 200, msgspec.json.encode(session.complaint(problem.detail))
            return problem.status, msgspec.json.encode(problem)

    def _forget(self) -> None:
        self._shelf = Shelf(self._library, Settings())


def _route(asked: str) -> tuple[Route, dict[str, str]]:
    for pattern, route in _PATTERNS.items():
        if found := re.fullmatch(pattern, asked):
            return route, {name: unquote(part) for name, part in found.groupdict().items()}
    raise NotFound(
        Msg("This needs a service, and the app has none. Download the log, and host it on one.")
    )
