"""What another program may ask of a game, as JSON. Each request is named after a command."""

from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from deadreckon.core.files.pack_errors import explain
from deadreckon.core.scripts.read import parse_script
from deadreckon.core.words import unknown
from deadreckon.events.errors import BadInput, Stale
from deadreckon.events.message import Joined, Msg
from deadreckon.events.step import REFEREE, Waiver
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.odds import Query
from deadreckon.replays.game import game_of


class _Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    writes: ClassVar[bool] = False

    def of(self, game: AnyGame) -> object:
        return None


class _Open(_Request, frozen=True, kw_only=True):
    writes = True
    script: str


class _Reload(_Request, frozen=True):
    writes = True

    def of(self, game: AnyGame) -> None:
        game.reload()


class _Do(_Request, frozen=True, kw_only=True):
    writes = True
    move: str
    waive: str | None = None

    def of(self, game: AnyGame) -> object:
        return game.do(
            self.move, waiver=None if self.waive is None else Waiver(REFEREE, self.waive)
        )


class _Correct(_Request, frozen=True, kw_only=True):
    writes = True
    placements: tuple[str, ...]
    reason: str = ""
    abandon: bool = False

    def of(self, game: AnyGame) -> object:
        return game.correct(self.placements, self.reason, abandon=self.abandon)


class _Undo(_Request, frozen=True, kw_only=True):
    writes = True
    to: int | str | None = None
    reason: str = ""
    override: bool = False

    def of(self, game: AnyGame) -> object:
        return game.at(self.to).undo(self.reason, override=self.override)


class _Read(_Request, frozen=True, kw_only=True):
    at: int | str | None = None


class _Moves(_Read, frozen=True):
    def of(self, game: AnyGame) -> object:
        return game.moves().apart()


class _State(_Read, frozen=True):
    def of(self, game: AnyGame) -> object:
        return game.state()


class _Values(_Read, frozen=True):
    def of(self, game: AnyGame) -> object:
        return game.values()


class _Log(_Read, frozen=True):
    def of(self, game: AnyGame) -> object:
        return game.story()


class _Script(_Read, frozen=True):
    def of(self, game: AnyGame) -> object:
        return game.script()


class _Why(_Read, frozen=True, kw_only=True):
    what: str = ""

    def of(self, game: AnyGame) -> object:
        return game.why(self.what)


class _Supposing(_Read, frozen=True, kw_only=True):
    rolls: tuple[str | tuple[int | str, ...], ...] = ()
    draws: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()

    def given(self) -> Given:
        rolls = (each if isinstance(each, str) else " ".join(map(str, each)) for each in self.rolls)
        return Given(tuple(rolls), self.draws, self.answers)


class _Judge(_Supposing, frozen=True, kw_only=True):
    move: str

    def of(self, game: AnyGame) -> object:
        return game.judge(self.move, self.given())


class _Ask(_Supposing, frozen=True, kw_only=True):
    question: str

    def of(self, game: AnyGame) -> object:
        return game.ask(self.question, self.given())


class _Odds(_Supposing, frozen=True, kw_only=True):
    move: str

    def of(self, game: AnyGame) -> object:
        return game.odds(self.move, Query(**msgspec.structs.asdict(self.given())))


_REQUESTS: dict[str, type[_Request]] = {
    kind.__name__[1:].lower(): kind
    for kind in (
        *(_Open, _Do, _Correct, _Undo, _Reload),
        *(_Moves, _State, _Values, _Log, _Script, _Judge, _Ask, _Why, _Odds),
    )
}


def read_object(line: bytes) -> dict[str, Any]:
    """One line of JSON, which holds an object."""
    try:
        found = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(Msg("The line is not JSON in UTF-8: {error}.", error=error)) from None
    if not isinstance(found, dict):
        raise BadInput(Msg("The line must hold one JSON object."))
    return found


class Oracle:
    """One conversation. `bots` play their seats after each write."""

    def __init__(self, game: AnyGame | None, language: str, bots: Mapping[str, str]) -> None:
        self.game = game
        self._language, self._bots = language, bots

    def answer(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The `result`, and after a write the open question. It raises as a command does."""
        request = _read(fields)
        if isinstance(request, _Open):
            self.game = game_of(parse_script(request.script)).in_language(self._language)
        if (game := self.game) is None:
            raise BadInput(Msg("No game is open. Name one on the command line, or send `open`."))
        try:
            told = {
                "result": request.of(game.at(request.at) if isinstance(request, _Read) else game)
            }
        except Stale:
            game.reload()
            raise
        if request.writes:
            told |= {"bots": game.autoplay(self._bots)} if self._bots else {}
            told["moves"] = game.moves().apart()
        return told


def _read(fields: Mapping[str, Any]) -> _Request:
    name = fields.get("op")
    if not isinstance(name, str):
        raise BadInput(Msg("A request needs an `op`: {names}.", names=", ".join(_REQUESTS)))
    if name not in _REQUESTS:
        raise BadInput(unknown(name, _REQUESTS, "request"))
    own = {key: value for key, value in fields.items() if key not in ("op", "id")}
    try:
        return msgspec.convert(own, _REQUESTS[name])
    except msgspec.ValidationError as error:
        key, message = explain(error, _REQUESTS[name])
        raise BadInput(Joined([f"{name} {key}".rstrip(), message], ": ")) from None
