import pytest
from logs import scripted

from deadreckon.core.chance import RealDice
from deadreckon.core.engine.engine import STOP, Engine, Entry
from deadreckon.core.engine.referee import correction_entry
from deadreckon.core.errors import Refused, RulesFailure
from deadreckon.core.questions import Choice
from deadreckon.events.step import MoveInput


class Told(RealDice):
    def __init__(self, *inputs):
        self.inputs = [Entry(MoveInput(each)) if isinstance(each, str) else each for each in inputs]
        self.asked, self.steps = [], []

    def entry(self, state, question):
        self.asked.append(question.kind)
        return self.inputs.pop(0) if self.inputs else STOP

    def played(self, state, played):
        self.steps.append(played)


def run(*inputs):
    history, driver = scripted().history, Told(*inputs)
    engine = Engine(history.ruleset, history.state_at(history.head), driver)
    engine.run()
    return engine, driver


def test_stop_leaves_the_question_open():
    engine, driver = run("play jug")
    assert (driver.asked, engine.question.kind) == (["turn", "roll"], "roll")
    assert [step.resting for step in driver.steps] == [False]


@pytest.mark.parametrize(
    "between", ["Bob: discard cup", correction_entry(["seat Bob 1"], "Cy", "a coin fell", False)]
)
def test_what_comes_between_has_the_question_asked_again(between):
    engine, driver = run("play cup", between, "roll 6")
    assert driver.asked[:3] == ["turn", "roll", "roll"]
    assert engine.state.players["Ann"].coins >= 1


def test_a_correction_may_abandon_the_procedure():
    _, driver = run("play jug", correction_entry([], "Cy", "wrong card", True))
    assert driver.asked == ["turn", "roll", "turn"]


def test_a_step_is_stored_in_its_proper_words():
    _, driver = run("JOUE  Jug")
    assert (driver.steps[0].by, driver.steps[0].input.move) == ("Ann", "play jug")


def test_a_refusal_is_no_failure_of_the_rules():
    with pytest.raises(Refused, match="holds no cask"):
        run("play cask")


def test_a_crash_is_a_failure_that_names_its_input(monkeypatch):
    monkeypatch.setattr("tavern.rules.roll_for_coins", lambda *_: 1 // 0)
    with pytest.raises(RulesFailure, match="ZeroDivisionError") as caught:
        run("play jug")
    assert caught.value.input.move == "play jug"


def test_answers_are_worked_out_again_after_a_choice_that_left_no_event(monkeypatch):
    left, offered = ["ale", "mead", "wine"], []

    def answers(state):
        offered.append([*left])
        return {name: name for name in left}

    def order_each(table, *_):
        while left:
            left.remove(table.ask(Choice("drink", "Ann", "Which", answers, rule="tavern.play")))
        return 0

    monkeypatch.setattr("tavern.rules.roll_for_coins", order_each)
    _, driver = run("play jug", "mead", "wine")
    assert offered == [["ale", "mead", "wine"], ["ale", "wine"], ["ale"]]
    assert driver.asked == ["turn", "drink", "drink", "turn"]


def test_the_state_kept_after_a_move_is_given_once_and_is_that_of_the_fold():
    game = scripted()
    game.do("Bob: discard cup")
    history = game.history
    kept = history.kept_state(history.head)
    assert kept == history.state_at(history.head)
    kept.round = 99
    assert history.kept_state(history.head) == history.state_at(history.head)
