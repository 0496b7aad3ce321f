"""One role's turn with one game: all that a route may see of it comes through here."""

from functools import cached_property
from typing import Any

import msgspec

from deadreckon.core.engine.history import History
from deadreckon.core.engine.sealing import awaited
from deadreckon.core.engine.views import SPECTATOR, holds_secrets, redact_step
from deadreckon.events.kernel import GameBranched
from deadreckon.events.message import Msg, Name, Text
from deadreckon.events.step import REFEREE
from deadreckon.events.voice import Voice
from deadreckon.replays import story
from deadreckon.replays.game import Game
from deadreckon.service.cache import Hosted, Shelf
from deadreckon.service.problems import Forbidden
from deadreckon.service.schemas.games import Entry, Steps, Summary, UndoRequest


class Visit:
    """`role` is a seat, `referee` or `spectator`. The operator is the referee of every game."""

    def __init__(self, shelf: Shelf, hosted: Hosted, role: str, language: str) -> None:
        self.shelf = shelf
        self.hosted = hosted
        self.role = role
        self.language = language
        self._stands_in = False

    def standing_in(self, seat: str) -> "Visit":
        """The visit of the seat that is named, which the referee may be, to see what it sees."""
        role = self.player().as_seat(seat).seat or REFEREE
        if role not in (self.role, SPECTATOR) and self.role != REFEREE:
            raise Forbidden(
                Msg(
                    "This is the link of {own:the}, not of {other:the}.",
                    own=Name(self.role),
                    other=Name(role),
                )
            )
        other = Visit(self.shelf, self.hosted, role, self.language)
        other._stands_in = role not in (self.role, SPECTATOR)
        return other

    @property
    def history(self) -> History[Any]:
        """The whole record, secrets and all. It is not for an answer."""
        return self.hosted.history

    @property
    def voice(self) -> Voice:
        return self.history.voice(self.language)

    @property
    def sees_all(self) -> bool:
        """A game has no secrets once it is over, and so are those that share them."""
        if self.role == REFEREE:
            return True
        is_over = self.history.steps[-1].question is None and not self.history.damage
        return is_over and not (self._stands_in or self._is_veiled)

    @cached_property
    def _is_veiled(self) -> bool:
        return self.shelf.relatives.need_secrecy(self.history)

    def game(self, at: str | int | None = None) -> Game:
        """The game to read, as this role may know it. It is not for use after the visit."""
        return self._seen_by(REFEREE if self.sees_all else self.role, at)

    def player(self, at: str | int | None = None) -> Game:
        """The game to play, in this role."""
        return self._seen_by(self.role, at)

    def _seen_by(self, seat: str, at: str | int | None) -> Game:
        game = Game(self.hosted.recorder)
        game.language, game.seat = self.language, seat
        return game if at is None else game.at(at)

    def referee_only(self, refusal: Text) -> None:
        if self.role != REFEREE:
            raise Forbidden(refusal)

    def no_spectator(self, what: Text) -> None:
        if self.role == SPECTATOR:
            raise Forbidden(
                Msg("{what} is for the seats and the referee, not for spectators.", what=what)
            )

    def needs_all(self, what: Text) -> None:
        if not self.sees_all:
            raise Forbidden(
                Msg(
                    "{what} is the referee's alone until the game and its relatives end.", what=what
                )
            )

    def needs_open_hands(self, what: Text) -> None:
        """For what is worked out from the whole record, though never from its seed."""
        if self.has_hidden_play() and not self.sees_all:
            raise Forbidden(
                Msg(
                    "{what} could give away what is hidden, so it is the referee's alone until the "
                    "game and its relatives end.",
                    what=what,
                )
            )

    def log(self) -> bytes:
        """As it is stored now."""
        self.needs_all(Msg("The log"))
        return self.hosted.recorder.store.read()

    def has_hidden_play(self) -> bool:
        return holds_secrets(self.history.ruleset, self.history.steps)

    def undo_request(self) -> UndoRequest | None:
        request = self.hosted.seats.undo
        return request if request and request.after == self.history.head else None

    def summary(self) -> Summary:
        history = self.history
        identity, last = history.identity(), history.steps[-1]
        state = history.state_at(history.head)
        branched = identity if isinstance(identity, GameBranched) else None
        return Summary(
            id=self.hosted.id,
            game_id=identity.id,
            name=self.hosted.name,
            ruleset=history.ruleset.id,
            scenario=history.opened.scenario,
            dice=identity.chance,
            seats=state.seats,
            step=last.step,
            receipt=last.receipt,
            round=state.round,
            question=last.question,
            outcome=state.outcome,
            awaited=() if state.outcome else tuple(awaited(state)),
            undo=self.undo_request(),
            parent=branched.parent if branched else "",
            label=branched.label if branched else "",
            role=self.role,
            sees_all=self.sees_all,
            warnings=tuple(self.player(history.head).warnings()),
            title=self.hosted.seats.title,
            put_away=self.hosted.seats.put_away,
            played_at=last.at,
            campaign=self.hosted.seats.campaign,
            damage=self.voice(history.damage.message) if history.damage else "",
        )

    def steps(self, after: int, limit: int) -> Steps:
        """The steps that follow step `after`, undone ones too."""
        history, seat = self.history, self.game().seat
        wanted = history.steps[after + 1 : after + 1 + limit]
        live = set(history.live()) if wanted else set()
        entries = []
        for step in wanted:
            told = story.passage_for(history, step, seat, live=step.step in live)
            record = msgspec.json.decode(msgspec.json.encode(redact_step(step, seat)))
            entries.append(Entry(step.step, step.receipt, self.voice.all(told), record))
        return Steps(history.head, tuple(entries))
