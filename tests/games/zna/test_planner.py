"""The planner: missions that it has never seen, its choices, and whole games."""

from pathlib import Path

import pytest
from logs import scripted

from deadreckon.core.bots import Picker
from deadreckon.core.engine.autoplay import bot_game, play_on
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.files.packs import Pack
from deadreckon.core.games.zna import RULESET
from deadreckon.core.games.zna.bots.arms import arms_of, blows
from deadreckon.core.games.zna.bots.planner import planner

ERRANDS = Pack("errands", Path(__file__).with_name("errands.toml").read_text())
BOTS = {"*": "planner"}


def result(**setup):
    history = bot_game(RULESET, SetUp(bots=BOTS, **setup)).history
    return history.state_at(history.head).outcome.result


def ahead_of(position):
    history = scripted(f"game zna\n{position}").history
    return Lookahead.at(history, history.head)


def choice(position):
    ahead = ahead_of(position)
    move = planner(ahead.state, ahead.question, Picker("1"))
    return f"{move.actor}: {move.text()}"


def chance_of_a_kill(ahead):
    ways = ahead.chances() if "hulk-1" in ahead.state.mutants else []
    if not ways:
        return "hulk-1" not in ahead.state.mutants
    return sum(chance * chance_of_a_kill(ahead.copy().apply(roll)) for roll, chance in ways)


@pytest.mark.parametrize("errand", ["fetch", "forage", "chain", "lure", "lift", "scout", "hold"])
def test_it_works_back_from_any_objective(errand):
    assert [result(scenario=errand, packs=(ERRANDS,), seed=seed) for seed in "12"] == ["won"] * 2


@pytest.mark.parametrize("mission", ["way-out", "clear-air", "source"])
def test_it_wins_the_missions(mission):
    assert [result(scenario=mission, seed=seed) for seed in "1234"].count("won") >= 3


def test_its_odds_of_a_kill_are_those_of_the_rules():
    ahead = ahead_of("fog west dense\nplace bruiser b2 with axe\nplace hulk c2 wounds 2")
    state, arms = ahead.state, arms_of(ahead.state)
    style = arms.styles(state, state.heroes["bruiser"], ["axe"])[0]
    expected = blows(arms.faces, style.dice, style.bonus, tough=4, left=2, count=1).kill
    assert 0 < expected < 1
    assert expected == pytest.approx(chance_of_a_kill(ahead.apply("bruiser: attack hulk axe")))


def test_it_takes_ammunition_to_the_gun():
    position = "place medic b2 with knife light-ammo\nplace guard c2 with rifle\nturn medic"
    assert choice(position) == "medic: trade guard give light-ammo"


def test_it_wakes_a_comatose_mate():
    position = "place medic b2 with syringe/green/1\nplace guard c2 comatose"
    assert choice(position).startswith("medic: decontaminate guard")


def test_it_takes_up_a_lost_mask():
    assert choice("place guard b2 unmasked\nground b2 mask") == "guard: pick up mask"


def test_a_card_whose_twin_is_on_the_belt_does_not_hold_it_up():
    ahead = ahead_of("place guard b2\ngear guard belt bandage backpack bandage")
    move = planner(ahead.state, ahead.question, Picker("1"))
    assert move.verb == "pass" or move.cost(ahead.state, ahead.state.heroes["guard"])


def test_the_last_to_play_does_not_open_a_tile():
    position = "scenario way-out\nposition\noption searches=limited\nsearched d4\nplace guard e3\n"
    position += "".join(
        f"place {name} {zone}{{0}}\n" for name, zone in (("medic", "e1"), ("runner", "e2"))
    )
    for mates, explored in ((" done", False), ("", True)):
        ahead = ahead_of(position.format(mates) + "turn guard")
        ahead.apply(planner(ahead.state, ahead.question, Picker("1")))
        assert (ahead.state.tile_at(ahead.state.heroes["guard"].zone).name == "tile-2") == explored


@pytest.mark.parametrize("seed", "123")
def test_it_takes_over_from_anyone_under_any_reading(seed):
    options = {"downed": "block", "corner": "any", "searches": "limited", "holding": "weapons"}
    party = ("chemist", "runner", "guard", "medic")
    setup = SetUp(scenario="clear-air", seed=seed, party=party, options=options)
    recorder = Recorder.open(RULESET, opening(RULESET, setup), clock=no_clock)
    play_on(recorder, {"*": "random"}, 80)
    play_on(recorder, BOTS, 600)
    assert recorder.history.state_at(recorder.history.head).outcome
