"""What a game replies: the steps that a line made, and the question that is open."""

from collections.abc import Sequence
from typing import Any

from deadreckon.core.chance import TABLE
from deadreckon.core.engine.answers import legal_answers, legal_asides
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.skips import SKIP, SKIP_PHASE
from deadreckon.events.step import RULED, CloseInput, Step
from deadreckon.replays import story
from deadreckon.replays.any_game import Done, Moves
from deadreckon.replays.checklist import ToDo, to_do


def done_of(history: History[Any], steps: Sequence[Step], seat: str | None) -> Done:
    """The steps of one line. The step that reveals sealed dice at a game's end is none of them."""
    own = [each for each in steps if not isinstance(each.input, CloseInput)] or steps
    *before, last = (story.passage_for(history, each, seat) for each in own)
    left = ToDo()
    if history.opened.chance == TABLE and isinstance(own[0].input, RULED):
        left = to_do(history, last.step, seat, Lookahead.at(history, last.step)).since(own[0].step)
    return Done(last.step, own[-1].receipt, last, tuple(before), left)


def moves_of(history: History[Any], step: int, seat: str | None) -> Moves:
    """The open question, not yet put into words."""
    now = Lookahead.at(history, step)
    state, question = now.state, now.question
    if question is None:
        return Moves(seat=None, step=step, outcome=state.outcome)
    answers = tuple(legal_answers(state, question, seat))
    asked = question.seat(state)
    rivals = [actor for actor in question.actors if state.seat_of(actor) != asked]
    is_real = history.identity(step).chance == TABLE
    theirs = tuple(f"{actor}: " for actor in rivals) if seat is None else ()
    return Moves(
        seat=asked,
        others=tuple(move for move in answers if move.startswith(theirs)),
        moves=answers,
        step=step,
        kind=question.kind,
        prompt=question.prompt,
        rule=question.rule,
        forms=question.forms() if answers else (),
        anytime=tuple(legal_asides(history.ruleset, state, seat)),
        skips=(SKIP, SKIP_PHASE) if question.skippable and answers and is_real else (),
        to_do=to_do(history, step, seat, now),
    )
