"""Every way in which a move can go, or a sample of them, by running the rules once for each.

As in any supposition, the game's own dice are never used, and a seat's secrets are kept.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import comb
from typing import Any

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.bots import Picker, get_bot
from deadreckon.core.chance import (
    Chance,
    Draw,
    Pool,
    Seeded,
    as_typed,
    roll_as_typed,
)
from deadreckon.core.engine.answers import hear, spoken
from deadreckon.core.engine.chances import ways_to_draw, ways_to_roll
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import with_speaker
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.views import view_of, withholds
from deadreckon.core.errors import Reason, Refused, RulesFailure, Unreadable
from deadreckon.core.moves import Move
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion, Turn, answer_of
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import Words, fold
from deadreckon.events.errors import BadInput
from deadreckon.events.event import HIDDEN
from deadreckon.events.kernel import Face
from deadreckon.events.message import Listed, Msg, Text
from deadreckon.events.step import CorrectionInput, MoveInput
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes.hypothetical import (
    MOST_STEPS,
    Foretold,
    Given,
    heard_entry,
    is_secret_draw,
)

Choice = tuple[str, str, Text]
"""A kind of question, the answer given, and why that one."""

_OTHERS_SHOWN = 5
_NO_WORD = re.compile(r"[.,;:?!()]")


class TooMany(Exception):
    """There are more ways than the limit."""


class Future(Struct):
    """One way: its chance, its steps, the choices made on it and the state at its end."""

    chance: Fraction
    steps: list[Played]
    choices: list[Choice]
    state: Any
    cut_short: bool


class Policy:
    """Makes choices: by `answers` if one is legal, else by `bot`, else as goes without saying.

    An answer written `ANSWER if WORDS` is only for questions that have those words, as one
    of the `voices` says them.
    """

    def __init__(self, answers: Sequence[str], bot: str, voices: Sequence[Voice]) -> None:
        self._voices = voices
        self._answers = answers
        self._bot = bot
        self.used: set[str] = set()

    def describe(self) -> Text:
        usual = Msg("the answer that goes without saying, else the greedy bot's, else the first")
        last = Msg("the {bot} bot's answer", bot=self._bot) if self._bot else usual
        given = Listed((Msg("{answer!r}", answer=each) for each in self._answers), "or")
        return Msg("{given} where legal, else {last}", given=given, last=last) if given else last

    def _fits(self, words: str, prompt: Text) -> bool:
        said = (fold(_NO_WORD.sub(" ", voice(prompt))) for voice in self._voices)
        return not words or any(f"-{fold(words)}-" in f"-{each}-" for each in said)

    def choose(
        self, ruleset: Ruleset[Any], state: Any, question: Question[Any, Any], spent: set[int]
    ) -> tuple[str, Text]:
        """An answer, and why that one. Those whose places are `spent` come last. It adds one."""
        for place, typed in sorted(enumerate(self._answers), key=lambda each: each[0] in spent):
            cut = Words.typed(typed).cut_at("if") or (len(typed), len(typed))
            answer = typed[: cut[0]]
            if not self._fits(typed[cut[1] :], question.prompt):
                continue
            try:
                heard = hear(ruleset, state, question, answer)
            except (Unreadable, Refused):
                continue
            if not (heard.reasons or heard.aside):
                self.used.add(typed)
                spent.add(place)
                return spoken(heard.answer, ""), Msg("as given")
        if question.default and not self._bot:
            return question.default, Msg("it goes without saying")
        if name := self._bot or ("greedy" if "greedy" in ruleset.bots() else ""):
            view = view_of(ruleset, state, question.seat(state))
            said = get_bot(ruleset, name)[1](view, question, Picker("odds"))
            return spoken(answer_of(said), "") if isinstance(said, Move) else said, Msg(
                "{bot} bot", bot=name
            )
        return spoken(next(question.answers(state)), ""), Msg("the first answer")


class _Forks:
    """Chance that follows `path`, and then takes the first way at each fork and notes the rest."""

    def __init__(self, path: tuple[Any, ...], chance: Fraction, room: int) -> None:
        self._ahead = deque(path)
        self._path = path
        self._room = room
        self.chance = chance
        self.others: list[tuple[tuple[Any, ...], Fraction]] = []

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...]:
        if not self._ahead:
            self._make_room(comb(pool.count + len(pool.classes()) - 1, pool.count))
            self._fork(ways_to_roll(pool))
        faces: tuple[Face, ...] = self._ahead.popleft()
        return faces

    def draw(self, draw: Draw, stream: str, counter: int) -> str:
        if not self._ahead:
            self._make_room(len(draw.cards))
            self._fork(ways_to_draw(draw))
        card: str = self._ahead.popleft()
        return card

    def _make_room(self, ways: int) -> None:
        self._room -= ways - 1
        if self._room < 0:
            raise _Full

    def _fork(self, ways: Sequence[tuple[Any, Fraction]]) -> None:
        self.others += [((*self._path, way), self.chance * chance) for way, chance in ways[1:]]
        way, chance = ways[0]
        self._path, self.chance = (*self._path, way), self.chance * chance
        self._ahead.append(way)


class _Full(BaseException):
    """Unwinds the rules when there is no room for more ways."""


class Futures:
    """The ways from step `at` and `opening`, to the move's end or `through` to the next turn.

    Each starts with the rolls and cards that are `given`.
    """

    def __init__(
        self,
        history: History[Any],
        at: int,
        seat: str | None,
        opening: Entry | str,
        policy: Policy,
        given: Given,
        *,
        through: bool,
    ) -> None:
        self.start = Lookahead.at(history, at).known_to(seat)
        self.seat = seat
        self.opening = opening
        self.policy = policy
        self.given = given
        self.unused = Foretold(given).left()
        """The given rolls and cards that no way called for."""
        self.through = through
        self.said: Text = ""
        """The opening in its proper words, once it was played."""
        self.examples: dict[Choice, tuple[Text, tuple[str, ...]]] = {}
        """For each choice, the first prompt that it answered and a few of the other answers."""

    def every(self, limit: int) -> Iterator[Future]:
        """Each way once. Wide forks come first, so that `TooMany` is raised early."""
        waiting: deque[tuple[tuple[Any, ...], Fraction]] = deque([((), Fraction(1))])
        known = 1
        while waiting:
            forks = _Forks(*waiting.popleft(), limit - known)
            try:
                future = _Run(self, forks).future()
            except _Full:
                raise TooMany from None
            future.chance = forks.chance
            waiting.extend(forks.others)
            known += len(forks.others)
            yield future

    def some(self, count: int, key: str = "") -> Iterator[Future]:
        """A sample, which is the same every time for one `key`."""
        for number in range(count):
            future = _Run(self, Seeded(f"{key}a sample for odds, number {number}")).future()
            future.chance = Fraction(1, count)
            yield future


class _Run:
    """The driver of one way."""

    def __init__(self, futures: Futures, chance: Chance) -> None:
        self._of = futures
        self._ruleset = futures.start.ruleset
        self._chance = chance
        self._future = Future(Fraction(1), [], [], None, False)
        self._given = Foretold(futures.given)
        self._spent: set[int] | None = set()
        """Until something is left to chance, answers are given in their order, as in a ruling."""

    def future(self) -> Future:
        futures, future = self._of, self._future
        try:
            pause = None if futures.through else lambda: future.state is not None
            futures.start.copy().play(self._entry, self, listener=self._played, pause=pause)
        except RulesFailure:
            if not withholds(self._ruleset, futures.seat) or future.state is None:
                raise
            future.cut_short = True
        if future.state is None:
            raise Refused(str(futures.opening), [Reason(catalogue.OVER, Msg("the game is over"))])
        futures.unused = min(futures.unused, self._given.left(), key=len)
        return future

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...] | None:
        if faces := self._given.roll(pool, stream, counter):
            return faces
        self._spent = None
        return self._chance.roll(pool, stream, counter)

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None:
        if HIDDEN in draw.cards:
            return None
        if card := self._given.draw(draw, stream, counter):
            return card
        self._spent = None
        return self._chance.draw(draw, stream, counter)

    def _entry(self, state: Any, question: Question[Any, Any]) -> Entry | Stop:
        if is_secret_draw(state, question, self._of.seat):
            self._future.cut_short = True
            if self._future.state is None:
                raise BadInput(Msg("The game waits for a card from a pile that holds secrets."))
            return STOP
        if self._future.state is None:
            self._future.state = state
            return self._open(state, question)
        if self._future.steps[-1].resting and (isinstance(question, Turn) or not self._of.through):
            return STOP
        if len(self._future.steps) > MOST_STEPS:
            raise BadInput(
                Msg("The move goes on past the limit of {most} choices.", most=MOST_STEPS)
            )
        spent = set() if self._spent is None else self._spent
        answer, because = self._of.policy.choose(self._ruleset, state, question, spent)
        choice = (question.kind, answer, because)
        if choice not in self._of.examples:
            legal = (each.text for each in question.answers(state))
            others = islice((each for each in legal if not answer.endswith(each)), _OTHERS_SHOWN)
            self._of.examples[choice] = question.prompt, tuple(others)
        self._future.choices.append(choice)
        return Entry(MoveInput(answer))

    def _open(self, state: Any, question: Question[Any, Any]) -> Entry:
        opening = self._of.opening
        if isinstance(opening, Entry):
            return opening
        if opening.strip():
            return heard_entry(self._ruleset, state, question, opening, self._of.seat)
        self._of.said = question.prompt
        if isinstance(question, RollQuestion):
            stream = f"dice:{question.pool.by}"
            faces = self.roll(question.pool, stream, state.counters.get(stream, 0)) or ()
            return Entry(MoveInput(f"roll {roll_as_typed(faces)}"))
        if isinstance(question, DrawQuestion):
            stream = f"pile:{question.draw.pile}"
            card = self.draw(question.draw, stream, state.counters.get(stream, 0))
            return Entry(MoveInput(f"draw {as_typed(card or '')}"))
        raise BadInput(
            Msg("Name a move, since no roll or draw is awaited: {prompt}.", prompt=question.prompt)
        )

    def _played(self, state: Any, played: Played) -> None:
        said = played.input
        if not self._of.said and isinstance(said, (MoveInput, CorrectionInput)):
            self._of.said = (
                with_speaker(played.by, said.move)
                if isinstance(said, MoveInput)
                else "; ".join(said.lines)
            )
        self._future.steps.append(played)
