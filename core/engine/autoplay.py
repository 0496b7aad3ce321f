"""Bots at the table."""

from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import Any, Generic, Self

from deadreckon.core.bots import Bot, Picker, get_bot, random_bot
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead, entry_of
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.engine.views import view_of
from deadreckon.core.errors import BrokenRule, Refused, RulesFailure, Unreadable
from deadreckon.core.questions import Question, Turn
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S
from deadreckon.events.message import Msg

EVERY_SEAT = "*"
LONGEST_GAME = 50_000


class Bots(Generic[S]):
    """A source of inputs from bots, by seat. It stops at a seat with none, or after `steps`.

    They play on from `start`, and are to hear of each step through `played`. Their luck follows
    from `key`.
    """

    def __init__(
        self,
        start: Lookahead[S],
        bots: Mapping[str, str],
        key: str,
        step: int = 0,
        steps: int | None = None,
    ) -> None:
        self._ruleset = start.ruleset
        self._bots: dict[str, Bot[S]] = {
            seat: get_bot(self._ruleset, name)[1] for seat, name in bots.items()
        }
        self._key = key
        self._step = step
        self._last = None if steps is None else step + steps
        self._behind = start.copy()
        self._unfollowed: list[Played] = []
        self.said: Entry | None = None
        """The latest input."""

    @classmethod
    def at(
        cls, history: History[S], bots: Mapping[str, str], steps: int | None = None, luck: str = ""
    ) -> Self:
        """Those that play on at a game's end. With another `luck`, they choose otherwise."""
        identity, start = history.identity(), Lookahead.at(history, history.head)
        return cls(start, bots, luck + (identity.seed or identity.id), history.head, steps)

    def played(self, state: S, played: Played) -> None:
        self._unfollowed.append(played)

    def _ahead(self, seat: str, key: str) -> Lookahead[S]:
        """It catches up only now, so a bot that never looks ahead pays nothing."""
        self._behind.follow(self._unfollowed)
        self._unfollowed.clear()
        return self._behind.dealt_for(seat, key)

    def __call__(self, state: S, question: Question[S, Any]) -> Entry | Stop:
        seat = question.seat(state)
        bot = self._bot_of(seat)
        if bot is None or self._step == self._last:
            return STOP
        self._step += 1
        if self._step > LONGEST_GAME:
            raise BrokenRule(
                Msg("endless game: no end after {longest_game:,} steps", longest_game=LONGEST_GAME)
            )
        if isinstance(question, Turn) and len(question.actors) > 1:
            question = self._for_one_bot(state, question, bot)
        if question.kind == CONTRIBUTE:
            bot = random_bot
        view = view_of(self._ruleset, state, seat)
        picker = Picker(self._luck(state, seat), partial(self._ahead, seat))
        self.said = entry_of(bot(view, question, picker))
        return self.said

    def _luck(self, state: S, seat: str) -> str:
        """The key of one step's picks."""
        return f"{self._key}:{self._step}"

    def _bot_of(self, seat: str) -> Bot[S] | None:
        return self._bots.get(seat) or self._bots.get(EVERY_SEAT)

    def _for_one_bot(self, state: S, turn: Turn[S], bot: Bot[S]) -> Turn[S]:
        """A turn that several seats may take, without the figures that the bot does not play."""
        own = copy(turn)
        own.actors = tuple(a for a in turn.actors if self._bot_of(state.seat_of(a)) is bot)
        return own


def play_on(
    recorder: Recorder[S],
    bots: Mapping[str, str],
    steps: int | None = None,
    *,
    checked: bool = True,
) -> None:
    """Let bots play until the game ends, a seat has no bot, or `steps` were played."""
    source = Bots.at(recorder.history, bots, steps)
    try:
        recorder.play(source, checked=checked, listener=source.played)
    except (Refused, Unreadable) as error:
        said = source.said.input if source.said else None
        failure = RulesFailure(Msg("A bot's move was not taken: {error}", error=error), said=said)
        failure.steps = tuple(recorder.history.steps)
        raise failure from error


def bot_game(ruleset: Ruleset[S], setup: SetUp, *, checked: bool = True) -> Recorder[S]:
    """A whole game in memory, played by `setup.bots`. The same set-up gives the same bytes."""
    recorder = Recorder.open(ruleset, opening(ruleset, setup), clock=no_clock)
    play_on(recorder, setup.bots, checked=checked)
    return recorder
