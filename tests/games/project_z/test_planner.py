"""The planner: its estimates against the rules' own odds, its choices, and whole games."""

import pytest
from logs import scripted

from deadreckon.core.bots import Picker
from deadreckon.core.engine.autoplay import bot_game
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.games.project_z import RULESET
from deadreckon.core.games.project_z.bots.odds import odds_of
from deadreckon.core.games.project_z.bots.planner import planner

NO_CARDS = "team Survivors grit 0 cards 0\nteam Gang grit 0 cards 0\n"


def ahead_of(position):
    history = scripted(f"game project-z\n{position}").history
    return Lookahead.at(history, history.head)


def choice(position):
    ahead = ahead_of(position)
    move = planner(ahead.state, ahead.question, Picker("1"))
    return f"{move.actor}: {move.text()}"


def chance_of(ahead, model, status):
    if not ahead.chances():
        return ahead.state.models[model].status == status
    ways = ahead.chances()
    return sum(p * chance_of(ahead.copy().apply(roll), model, status) for roll, p in ways)


def test_its_odds_of_a_shot_are_those_of_the_rules():
    ahead = ahead_of("place Cal at 10,10\nplace Gus at 14,10\n" + NO_CARDS)
    kill, shock = odds_of(ahead.state).shot(3, 2, shocked=False)
    ahead.apply("Cal: shoot Gus")
    assert kill == pytest.approx(chance_of(ahead, "Gus", "killed"))
    assert shock == pytest.approx(chance_of(ahead, "Gus", "shocked"))


def test_it_shoots_the_holder_of_loot():
    position = "place Ada at 10,10\nplace Hex at 14,10\nplace Jax at 10,14\nloot crate held by {}\n"
    for holder in ("Hex", "Jax"):
        move = choice(position.format(holder) + NO_CARDS + "phase shooting Survivors")
        assert move.startswith(f"Ada: shoot {holder} with")


def test_it_leaves_alone_a_zombie_that_is_about_to_attack_a_foe():
    position = "place Dot at 10,10\nplace zombie at 16,10\nplace Hex at 18,10\n" + NO_CARDS
    assert choice(position + "phase shooting Survivors") == "Survivors: done"


def test_it_finishes_the_shocked_and_picks_no_losing_fight():
    position = "place Cal at 10,10\nplace Ike at 12,10 {}\n" + NO_CARDS + "phase melee Survivors"
    assert choice(position.format("shocked")) == "Cal: attack Ike"
    assert choice(position.format("")) == "Survivors: done"


def test_it_takes_over_a_turn_that_began_with_the_last_model():
    position = "place Cal at 10,10\nplace Eli at 10,12\nplace Gus at 14,10\n" + NO_CARDS
    assert choice(position + "phase shooting Survivors\nacted Eli").startswith("Cal: shoot Gus")


def test_it_plays_a_table_that_is_measured_by_tape():
    position = "place Ben\nplace Gus\nmeasure Ben Gus 8\n" + NO_CARDS
    assert choice(position + "phase shooting Survivors").startswith("Ben: shoot Gus")


@pytest.mark.parametrize("scenario", ["supply-run", "high-ground", "breakout"])
def test_it_beats_greedy_from_either_side(scenario):
    wins = 0
    for seed, side in enumerate(["Survivors", "Gang"] * 3):
        setup = SetUp(scenario=scenario, seed=str(seed), bots={"*": "greedy", side: "planner"})
        history = bot_game(RULESET, setup).history
        wins += history.state_at(history.head).outcome.winners == (side,)
    assert wins >= 4


@pytest.mark.parametrize(
    ("scenario", "party", "options"),
    [
        ("supply-run", ("Troopers", "Raiders", "Gang"), {"hands": "declared"}),
        ("high-ground", ("Raiders", "Troopers"), {"long_range": "double", "obstacle_move": "each"}),
        ("breakout", ("Raiders",), {"damage_table": "hit_kills"}),
    ],
)
def test_it_plays_any_force_to_the_end_and_always_alike(scenario, party, options):
    setup = SetUp(scenario=scenario, seed="1", party=party, options=options, bots={"*": "planner"})
    first, second = (bot_game(RULESET, setup).history for _ in range(2))
    assert first.state_at(first.head).outcome
    assert first.lines == second.lines
