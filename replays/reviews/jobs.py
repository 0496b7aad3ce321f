"""The work of a review, in pieces that any process can do with nothing but the log."""

import threading
import time
from itertools import islice
from math import inf
from typing import Any

from msgspec import Struct

from deadreckon.core.engine.engine import Played
from deadreckon.core.engine.history import read_history
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.views import redact, view_of
from deadreckon.core.questions import Turn
from deadreckon.core.sentences import FATE, RESULT
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.kernel import GameEnded
from deadreckon.events.message import Msg, Name
from deadreckon.events.voice import Voice
from deadreckon.replays import playouts
from deadreckon.replays.reviews.course import Course

ASK, SURVEY, SCOUT, TRY = "ask", "survey", "scout", "try"
_MOST_OTHERS = 6

Sequel = dict[str, tuple[int, int]]
"""What followed a move: each sentence with its weight and 1, and each stake with its value."""
ASSET, BURDEN = 0, 1
"""In place of a weight: a stake of which more is better for the mover, and one of which less is."""


class Job(Struct, frozen=True):
    """At a link: `ask` the bot for its move; `survey` the chance of winning before and after; or
    set a `move` against the one played, to `scout` for a mistake or to `try` one.

    An `ask` that `lists` gives other legal moves too.
    """

    kind: str
    link: int
    key: str
    move: str = ""
    lists: bool = False

    @property
    def rollouts(self) -> int:
        return 0 if self.kind == ASK else 2 if self.link else 1


class Done(Struct, frozen=True):
    """`won` and `seen` are of a pair's two roll-outs. `moves` are the played one, the bot's, and
    other legal ones."""

    job: Job
    won: tuple[bool, ...] = ()
    seen: tuple[Sequel, ...] = ()
    contest: bool = False
    moves: tuple[str, ...] = ()
    shared: bool = False
    failure: str = ""


class Task(Struct, frozen=True):
    """Chances are those of `side`, as the seat `viewer` knows the game.

    What is not done by the time `until`, on this machine's monotonic clock, is given up.
    """

    log: bytes
    step: int
    bot: str
    side: str
    viewer: str | None
    language: str
    jobs: tuple[Job, ...] = ()
    until: float = inf


class _Kept(threading.local):
    game = b"", 0
    course: Course


_KEPT = _Kept()


def work(task: Task) -> tuple[list[Done], float] | None:
    """What was done, and the seconds that it took. A task with no jobs only marks time."""
    if not task.jobs:
        return None
    if _KEPT.game != (task.log, task.step):
        _KEPT.course = Course(read_history(task.log).prefix(task.step))
        _KEPT.game = task.log, task.step
    course, done, began = _KEPT.course, [], time.monotonic()
    for job in task.jobs:
        if time.monotonic() > task.until:
            break
        try:
            done.append(_WORK[job.kind](task, course, job))
        except playouts.OutOfTime:
            break
        except DeadreckonError as error:
            done.append(Done(job, failure=course.history.voice(task.language)(error.message)))
    return done, time.monotonic() - began


def _ask(task: Task, course: Course, job: Job) -> Done:
    start, step = course.before(job.link), course.history.steps[course.links[job.link].step]
    question = start.question
    assert question is not None
    legal = islice(playouts.candidates(start, step.by), _MOST_OTHERS) if job.lists else ()
    moves = playouts.move_in(start, step), playouts.bots_move(start, task.bot, job.key)
    shared = question.shared and not isinstance(question, Turn)
    return Done(job, moves=(*moves, *legal), shared=shared)


def _survey(task: Task, course: Course, job: Job) -> Done:
    ends = [
        playouts.played_out(course.at(node), task.bot, job.key, seat=task.viewer, until=task.until)
        for node in range(max(0, job.link - 1), job.link + 1)
    ]
    won = [playouts.has_won(end, task.side) for end in ends]
    return Done(job, (won[0], won[-1]), contest=any(map(playouts.is_contest, ends)))


def _compare(task: Task, course: Course, job: Job) -> Done:
    """For the seat that chose, and with no more than it knew."""
    start, step = course.before(job.link), course.history.steps[course.links[job.link].step]
    won, seen = [], []
    for move in (playouts.move_in(start, step), job.move):
        witness = _Witness(start, step.by, course.history.voice(task.language))
        listener = witness if job.kind == TRY else None
        end = playouts.played_out(
            start, task.bot, job.key, seat=step.by, first=move, listener=listener, until=task.until
        )
        won.append(playouts.has_won(end, step.by))
        seen.append(witness.sequel)
    return Done(job, tuple(won), tuple(seen))


class _Witness:
    """It notes what follows a move in its round and the next, and how the game ends."""

    def __init__(self, start: Lookahead[Any], seat: str, voice: Voice) -> None:
        self._ruleset, self._seat, self._voice = start.ruleset, seat, voice
        self._last_round = start.state.round + 1
        self._is_soon = True
        self._least = FATE
        """Lesser events of the move's own step only say the move again."""
        self._others: list[str] = []
        """Other seats' stakes. Only the game's end says whether they were opponents."""
        self.sequel: Sequel = {}

    def __call__(self, state: Any, step: Played) -> None:
        ruleset, voice = self._ruleset, self._voice
        for event in step.events if self._is_soon else step.events[-1:]:
            weight = ruleset.weight_of(event)
            if isinstance(event, GameEnded) or (self._is_soon and weight >= self._least):
                self.sequel[voice(ruleset.tell(redact(event, self._seat)))] = weight, 1
        self._least = RESULT
        if self._is_soon and (state.round > self._last_round or state.outcome):
            self._is_soon = False
            for subject, values in ruleset.values(view_of(ruleset, state, self._seat)).items():
                for name, value in values.items():
                    if name in ruleset.stakes and isinstance(value, int):
                        whose, what = Name(subject), Name(name, "attribute")
                        stake = voice(Msg("{whose}'s {what}", whose=whose, what=what))
                        self.sequel[stake] = ASSET if ruleset.stakes[name] > 0 else BURDEN, value
                        self._others += [stake] * (state.seat_of(subject) != self._seat)
        while self._others and playouts.is_contest(state):
            kind, value = self.sequel[stake := self._others.pop()]
            self.sequel[stake] = BURDEN if kind == ASSET else ASSET, value


_WORK = {ASK: _ask, SURVEY: _survey, SCOUT: _compare, TRY: _compare}
