"""Roll-outs: a bot plays a game to its end from any question, for `whatif` and `review`.

Two roll-outs with one key meet the same dice and cards as far as their games allow, so what differs
between their results is mostly what differed at their starts.
"""

import time
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import chain, zip_longest
from math import inf, log
from typing import Any

from deadreckon.core.bots import get_bot
from deadreckon.core.chance import Draw, Luck, Pool, roll_as_typed
from deadreckon.core.engine.answers import hear, spoken
from deadreckon.core.engine.autoplay import EVERY_SEAT, Bots
from deadreckon.core.engine.engine import STOP, Entry, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Listener, Lookahead, entry_of
from deadreckon.core.errors import Refused, RulesFailure, Unreadable
from deadreckon.core.questions import Answer, DrawQuestion, Question, RollQuestion
from deadreckon.core.state import State
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.kernel import Face
from deadreckon.events.message import Msg
from deadreckon.events.step import MoveInput, Step

BEST_BOT = "planner"
MOST_ROUNDS = 60
"""A game that a bot has not won so many rounds later counts as not won."""


class BotsFailed(DeadreckonError):
    """The rules broke in a roll-out."""

    exit_status = 3


class OutOfTime(BaseException):
    """Unwinds a roll-out that the clock has overtaken."""


def bot_for(history: History[Any], name: str = "") -> str:
    """The proper name of the bot that is to play a game on: by default, the ruleset's best."""
    if not history.opened.scenario:
        raise BadInput(Msg("This position has no scenario, so bots have no way to win it."))
    own = history.ruleset.bots()
    default = BEST_BOT if BEST_BOT in own else next(iter(own), "random")
    return get_bot(history.ruleset, name or default)[0]


class _Playout(Bots[Any]):
    """The inputs, dice and cards of one roll-out.

    Each stream of luck is counted anew each round, so two games that fell out of step meet again.
    """

    def __init__(
        self, start: Lookahead[Any], bot: str, key: str, first: str = "", until: float = inf
    ) -> None:
        super().__init__(start, {EVERY_SEAT: bot}, key)
        self._first = first
        self._until = until
        self._state: State[Any] = start.state
        self._last_round = self._state.round + MOST_ROUNDS
        self._used: dict[str, int] = {}

    def __call__(self, state: State[Any], question: Question[Any, Any]) -> Entry | Stop:
        self._state = state
        if time.monotonic() > self._until:
            raise OutOfTime
        if self._first:
            first, self._first = self._first, ""
            return entry_of(first)
        if isinstance(question, RollQuestion):
            return entry_of(f"roll {roll_as_typed(self.roll(question.pool))}")
        if isinstance(question, DrawQuestion):
            return entry_of(f"draw {self.draw(question.draw)}")
        return super().__call__(state, question) if state.round <= self._last_round else STOP

    def _luck(self, state: State[Any], seat: str) -> str:
        return self._next(f"bot:{seat}")

    def roll(self, pool: Pool, stream: str = "", counter: int = 0) -> tuple[Face, ...]:
        luck = Luck(self._next(f"dice:{pool.by}:{pool.purpose}"))
        return tuple([luck.one(pool.die.sides) for _ in range(pool.count)])

    def draw(self, draw: Draw, stream: str = "", counter: int = 0) -> str:
        """The cards run a race, so piles that differ by a few still give the same winner."""
        key = self._next(f"pile:{draw.pile}:{draw.by}")

        weights, keyed = draw.weights() or draw.cards, blake2b(f"{key}:".encode(), digest_size=6)

        def arrival(card: str) -> tuple[float, str]:
            (own := keyed.copy()).update(card.encode())
            return -log((int.from_bytes(own.digest()) + 0.5) / 2**48) / weights[card], card

        return min(map(arrival, weights))[1]

    def _next(self, stream: str) -> str:
        named = f"{self._key}:{self._state.round}:{stream}"
        count = self._used[named] = self._used.get(named, 0) + 1
        return f"{named}:{count}"


def played_out(
    start: Lookahead[Any],
    bot: str,
    key: str,
    *,
    seat: str | None = None,
    first: str = "",
    listener: Listener[Any] | None = None,
    until: float = inf,
) -> State[Any]:
    """The state at the end, after the move `first` if there is one.

    The cards that `seat` has not seen are dealt afresh. `until` is a time on the monotonic clock.
    """
    try:
        ahead = start.dealt_for(seat if start.ruleset.has_secrets else None, f"{key}:deal")
        playout = _Playout(ahead, bot, key, first, until)

        def played(state: State[Any], step: Any) -> None:
            playout.played(state, step)
            if listener:
                listener(state, step)

        end: State[Any] = ahead.play(playout, playout, listener=played).state
    except (RulesFailure, Refused, Unreadable) as failure:
        raise BotsFailed(
            Msg("With the seed {seed}: {failure}", seed=key, failure=failure)
        ) from None
    return end


def has_won(state: State[Any], seat: str) -> bool:
    """Whether a seat's side has."""
    if state.outcome is None:
        return False
    return state.outcome.result == "won" or seat in map(state.seat_of, state.outcome.winners)


def is_contest(state: State[Any]) -> bool:
    """Whether the seats played against each other, which only a game's end says."""
    return state.outcome is not None and state.outcome.result in ("decided", "drawn")


def bots_move(start: Lookahead[Any], bot: str, key: str) -> str:
    """What a bot would answer."""
    assert start.question is not None
    entry = Bots(start, {EVERY_SEAT: bot}, key)(start.state, start.question)
    assert entry is not STOP and isinstance(entry.input, MoveInput)
    return entry.input.move if entry.move else in_full(start, entry.input.move)


def in_full(start: Lookahead[Any], move: str, seat: str | None = None) -> str:
    """An answer in its proper words, with its figure's name if it is a move."""
    assert start.question is not None
    return spoken(hear(start.ruleset, start.state, start.question, move, seat).answer, "")


def move_in(start: Lookahead[Any], step: Step) -> str:
    """The answer that a step gave to this question, in full."""
    assert isinstance(step.input, MoveInput)
    return in_full(start, step.input.move, step.by)


def candidates(start: Lookahead[Any], seat: str) -> Iterator[str]:
    """A seat's legal answers: one of each verb, then a second of each, and so on."""
    state, question = start.state, start.question
    verbs: dict[tuple[bool, str], list[Answer[Any]]] = {}
    for answer in question.answers(state) if question else ():
        if not answer.actor or state.seat_of(answer.actor) == seat:
            kind = getattr(answer.value, "minor", False), getattr(answer.value, "verb", "")
            verbs.setdefault(kind, []).append(answer)

    def in_turn(minor: bool) -> Iterable[Answer[Any]]:
        lists = [each for (is_minor, _), each in verbs.items() if is_minor == minor]
        return filter(None, chain.from_iterable(zip_longest(*lists)))

    return (spoken(answer, "") for answer in chain(in_turn(False), in_turn(True)))
