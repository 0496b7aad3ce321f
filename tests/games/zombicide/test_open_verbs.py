"""`is_open` spares work, and never hides a legal move."""

import pytest

from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.questions import Turn
from deadreckon.core.state import copy_of
from deadreckon.replays.testing.random_games import unruly_game


@pytest.mark.parametrize("name", ["green-horde", "black-plague", "white-death", "eternal-empire"])
def test_a_closed_verb_has_no_legal_move(name):
    history = unruly_game(get_ruleset(name), SetUp(seed="open"), "open")
    closed = 0
    for step in history.live()[:150]:
        now = Lookahead.at(history, step)
        state, question = copy_of(now.state), now.question
        for actor in question.actors if isinstance(question, Turn) else ():
            for kind in (each for each in question.moves if not each.is_open(state, actor)):
                closed += 1
                assert not [move for move in kind.candidates(state, actor) if move.is_legal(state)]
    assert closed
