"""A random game as an unruly table plays it: with undos, corrections, skips and broken rules."""

from contextlib import suppress
from typing import Any

from deadreckon.core.bots import Picker
from deadreckon.core.engine import referee
from deadreckon.core.engine.answers import hear_move, legal_asides, spoken
from deadreckon.core.engine.autoplay import EVERY_SEAT, play_on
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.errors import Refused
from deadreckon.core.questions import RollQuestion, Turn, answer_of
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.skips import SKIP, SKIP_PHASE
from deadreckon.events.errors import BadInput
from deadreckon.events.step import AS_PLAYED, REFEREE

_UNRULY_STEPS = 250


def unruly_game(ruleset: Ruleset[Any], setup: SetUp, key: str) -> History[Any]:
    """A whole game. In its first steps, one input in five is out of the ordinary."""
    recorder = Recorder.open(ruleset, opening(ruleset, setup), clock=no_clock)
    play_unruly(recorder, Picker(key), _UNRULY_STEPS)
    play_on(recorder, {EVERY_SEAT: "random"})
    return recorder.history


def play_unruly(recorder: Recorder[Any], picker: Picker, until: int) -> None:
    """Play on to step `until`, or to the end."""
    history = recorder.history
    while history.head < until and history.steps[-1].question:
        now = Lookahead.at(history, history.head)
        # Mid-procedure is where resuming can go wrong, so it is disturbed more often.
        if picker.below(8 if history.steps[-1].resting else 3) == 0:
            _disturb(recorder, now, picker)
        elif now.question and now.question.skippable and picker.below(6) == 0:
            recorder.submit(referee.move_entry(picker.one((SKIP, SKIP, SKIP_PHASE))))
        elif picker.below(10) == 0 and (moves := _out_of_turn(now, picker)):
            recorder.submit(referee.move_entry(picker.one(moves), waiver=AS_PLAYED))
        elif isinstance(now.question, RollQuestion):
            pool = now.question.pool
            faces = (str(picker.one(pool.die.sides)) for _ in range(pool.count))
            recorder.submit(referee.move_entry(f"roll {' '.join(faces)}"))
        else:
            play_on(recorder, {EVERY_SEAT: "random"}, steps=1)


def try_placement(recorder: Recorder[Any], line: str) -> None:
    """Make a correction of one line, unless it does not fit."""
    with suppress(BadInput, Refused):
        recorder.submit(referee.correction_entry([line], REFEREE, "", abandon=False))


def _disturb(recorder: Recorder[Any], now: Lookahead[Any], picker: Picker) -> None:
    history = recorder.history
    asides = legal_asides(history.ruleset, now.state)
    match picker.below(4):
        case 0 if history.head > 0:
            to = max(0, history.head - 1 - picker.below(3))
            referee.undo(recorder, to, REFEREE, "unruly", override=True)
        case 1:
            referee.mark(recorder, f"at-{history.head}", None, REFEREE)
        case 2 if asides:
            recorder.submit(referee.move_entry(picker.one(asides)))
        case _:
            lines = [f"round {now.state.round}"]
            recorder.submit(referee.correction_entry(lines, REFEREE, "unruly", abandon=False))


def _out_of_turn(now: Lookahead[Any], picker: Picker) -> list[str]:
    """One figure's moves against which the turn stands, and nothing that cannot be waived."""
    state, question, ruleset = now.state, now.question, now.ruleset
    if not (state.real_dice and isinstance(question, Turn) and question.actors):
        return []
    actor, kind = picker.one([*ruleset.actors(state)]), picker.one(ruleset.moves)
    heard = (hear_move(state, question, answer_of(move)) for move in kind.candidates(state, actor))
    return [
        spoken(each.answer, "")
        for each in heard
        if each.untimely and all(r.waivable for r in each.reasons)
    ]
