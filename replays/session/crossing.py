"""A move that was sent before its seat saw the last steps."""

from typing import Any

from deadreckon.core.engine.answers import Heard, hear
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lines import Inputs
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.core.engine.views import sees_all
from deadreckon.core.questions import Choice, Question, Turn
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.kernel import RoundBegan
from deadreckon.events.step import MarkInput, MoveInput
from deadreckon.replays.game import Game

_MOST_CROSSED = 40


class _Said:
    """The first input of a line, as `seat` would say it after a step. `whose` seat it is for."""

    def __init__(self, history: History[Any], at: int, line: str, seat: str | None) -> None:
        now = Lookahead.at(history, at)
        assert now.question
        self.question: Question[Any, Any] = now.question
        self.is_set_up = not now.state.round or now.question.kind == CONTRIBUTE
        seat = None if sees_all(seat) else seat
        text = Inputs(history.ruleset, line, seat).first(now.state, now.question)
        self.heard: Heard = hear(history.ruleset, now.state, now.question, text, seat)
        self.words = self.heard.answer.actor, self.heard.answer.text
        self.whose = self.heard.by


def lands_after(game: Game, line: str, seen: int) -> bool:
    """Whether what the game's seat said after step `seen` can be recorded after the later steps.

    It must mean the same, still be legal, and not answer what another has answered.
    """
    history = game.history
    later = history.steps[seen + 1 :]
    if seen < 0 or not 0 < len(later) <= _MOST_CROSSED:
        return False
    if not all(step.question for step in history.steps[seen:]):
        return False
    if not all(isinstance(step.input, (MoveInput, MarkInput)) for step in later):
        return False
    try:
        then, now = (_Said(history, at, line, game.seat) for at in (seen, history.head))
        others = [
            _Said(history, step.step - 1, step.input.move, step.by)
            for step in later
            if isinstance(step.input, MoveInput)
        ]
    except DeadreckonError:
        return False
    if now.heard.reasons or now.words != then.words:
        return False
    if any(each.whose == now.whose or each.words == now.words for each in others):
        return False
    if now.heard.aside or all(each.heard.aside for each in others):
        return True
    if (then.question.kind, then.question.rule) != (now.question.kind, now.question.rule):
        return False
    if isinstance(now.question, Turn):
        return not any(isinstance(event, RoundBegan) for step in later for event in step.events)
    # Anywhere else the same question, asked again, is about another wound, card or roll.
    return now.is_set_up and (isinstance(now.question, Choice) or now.question.kind == CONTRIBUTE)
