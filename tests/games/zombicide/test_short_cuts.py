"""What spares the rules work never changes what they say."""

import pytest

from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.questions import Turn
from deadreckon.core.state import copy_of
from deadreckon.replays.testing.random_games import unruly_game

EDITIONS = ["green-horde", "black-plague", "white-death", "eternal-empire"]


@pytest.mark.parametrize("name", EDITIONS)
def test_a_closed_verb_has_no_legal_move(name):
    history = unruly_game(get_ruleset(name), SetUp(seed="open"), "open")
    closed = 0
    for step in history.live()[:150]:
        now = Lookahead.at(history, step)
        state, question = copy_of(now.state), now.question
        for actor in question.actors if isinstance(question, Turn) else ():
            for kind in {*question.moves} - {*question.verbs(state, actor)}:
                closed += 1
                assert not [move for move in kind.candidates(state, actor) if move.is_legal(state)]
    assert closed


@pytest.mark.parametrize("name", EDITIONS)
def test_no_passing_event_changes_a_kit(name):
    history = unruly_game(ruleset := get_ruleset(name), SetUp(seed="kits"), "kits")
    state, passed = copy_of(history.state_at(0)), 0
    for step in history.live()[1:150]:
        for event in history.steps[step].events:
            before = [vars(kit_of(state, each)) for each in state.survivors]
            ruleset.reducer_of[type(event)](state, event)
            if type(event) in ruleset.passing:
                passed += 1
                assert [vars(kit_of(state, each)) for each in state.survivors] == before, event
    assert passed
