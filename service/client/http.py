"""Requests to a service. A lost answer is asked for again; the key makes that safe."""

import http.client
import time
from collections.abc import Mapping
from contextlib import closing
from typing import TypeVar
from urllib.parse import quote, urlencode, urlsplit

import msgspec
from msgspec import Struct

from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import BadInput, DeadreckonError, StoreFailure, cause_of
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.service.links import API, SEAT_HEADER, Link
from deadreckon.service.problems import Problem, error_of, plain_problem

T = TypeVar("T")

_PAUSES = (0.2, 0.5, 1.0, 2.0)
_PATIENCE_SECONDS = 90
_UNANSWERED = (
    ConnectionResetError,
    BrokenPipeError,
    TimeoutError,
    http.client.IncompleteRead,
    http.client.BadStatusLine,
)
_DOUBT = Msg("The request may have been carried out: look before you repeat it.")


class Wire(Struct, frozen=True):
    """The game or service of a link, as its role or as `seat`. It follows no redirect."""

    link: Link
    seat: str | None = None
    language: str = SOURCE

    def get(self, path: str, kind: type[T], **query: object) -> T:
        return self._decoded(self.fetch(path, **query), kind)

    def fetch(self, path: str, **query: object) -> bytes:
        given = urlencode({k: v for k, v in query.items() if v is not None}, errors="replace")
        return self._send("GET", f"{path}?{given}".rstrip("?"), None, again=True)

    def post(self, path: str, body: Struct | bytes, kind: type[T], *, again: bool = True) -> T:
        """Without `again`, the request is sent once: it has no key, and would be done twice."""
        try:
            data = body if isinstance(body, bytes) else msgspec.json.encode(body)
        except UnicodeEncodeError:
            raise self._said(
                BadInput(Msg("The text is not valid Unicode, so it cannot be sent."))
            ) from None
        return self._decoded(self._send("POST", path, data, again=again), kind)

    def _send(self, method: str, path: str, body: bytes | None, *, again: bool) -> bytes:
        pauses = list(_PAUSES)
        arrived = False
        while True:
            try:
                status, answer = self._once(method, path, body)
            except (OSError, http.client.HTTPException) as error:
                arrived = arrived or isinstance(error, _UNANSWERED)
                trouble = self._silent(
                    cause_of(error) if isinstance(error, OSError) else str(error)
                )
            else:
                if status < 300:
                    return answer
                if status == 429 and pauses:
                    time.sleep(pauses.pop(0))
                    continue
                problem = self._problem(status, answer)
                # These two are given before a request's key is looked at.
                if not (problem.status > 500 or (arrived and body and status in (401, 429))):
                    raise error_of(problem)
                arrived, trouble = True, problem.detail
            if not (arrived and again and pauses):
                doubt = _DOUBT if arrived and body else ""
                raise self._said(StoreFailure(Joined([trouble, doubt])))
            time.sleep(pauses.pop(0))

    def _once(self, method: str, path: str, body: bytes | None) -> tuple[int, bytes]:
        link = self.link
        place = urlsplit(link.base)
        kind = (
            http.client.HTTPSConnection if place.scheme == "https" else http.client.HTTPConnection
        )
        game = f"/games/{link.game}" if link.game else ""
        with closing(kind(place.netloc, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request(method, f"{API}{game}{path}", body, self._headers())
            response = connection.getresponse()
            return response.status, response.read()

    def _headers(self) -> Mapping[str, str]:
        headers = {"Authorization": f"Bearer {self.link.token}".strip()}
        seat = {SEAT_HEADER: quote(self.seat, errors="replace")} if self.seat else {}
        return (
            headers | seat | {"Content-Type": "application/json", "Accept-Language": self.language}
        )

    def _decoded(self, answer: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(answer, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            odd = Msg(
                "{base} does not answer as this version of deadreckon's service does.",
                base=self.link.base,
            )
            raise self._said(BadInput(odd)) from None

    def _problem(self, status: int, answer: bytes) -> Problem:
        try:
            return self._decoded(answer, Problem)
        except BadInput:
            if status < 500:
                raise
        cause = self._silent(f"HTTP {status}")  # From a proxy, which may have passed it on.
        return plain_problem("store-failure", 503, cause, voice_of(self.language))

    def _silent(self, cause: Text) -> Text:
        return Msg("{base} does not answer: {cause}.", base=self.link.base, cause=cause)

    def _said(self, error: DeadreckonError) -> DeadreckonError:
        return error.speak(voice_of(self.language))
