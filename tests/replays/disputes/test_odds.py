from fractions import Fraction

import icepool
import pytest
from logs import POSITION, scripted

from deadreckon.core.engine.setup import SetUp
from deadreckon.core.errors import Refused
from deadreckon.events.errors import BadInput
from deadreckon.replays.disputes.odds import Query
from deadreckon.replays.game import Game

COIN = icepool.d6.map(lambda face: int(face >= 5))
CASK = POSITION.replace("jug cup", "cask")


def chances(odds, name="experience"):
    (measure,) = [each for each in odds.measures if each.name == name]
    return {each.value: Fraction(each.fraction) for each in measure.chances}


def exactly(die):
    return {value: Fraction(count, die.denominator()) for value, count in die.items() if count}


def pushed(dice):
    def second_roll(hits):
        if hits == dice:
            return hits
        return ((dice - hits) @ COIN).map(lambda more: hits + more if more else 0)

    return (dice @ COIN).map(second_roll)


def test_a_choice_that_goes_without_saying_is_taken_and_printed():
    odds = scripted(CASK).odds("play cask")
    assert chances(odds) == exactly(3 @ COIN)
    assert (odds.exact, odds.runs, odds.measures[0].mean) == (True, 4, "1")
    (chosen,) = odds.choices
    assert (chosen.answer, chosen.others) == ("keep", ("push",))
    assert chosen.probability == pytest.approx(26 / 27)


def test_a_given_answer_is_the_policy():
    odds = scripted(CASK + "seat Bob 1\n").odds("play cask", Query(answers=("push", "fold")))
    assert chances(odds) == exactly(pushed(4))
    assert odds.notes == ("'fold' never answered a question, so it changes nothing.",)


def test_given_dice_are_not_rolled_again():
    odds = scripted(CASK).odds("play cask", Query(rolls=("6 1 1",), answers=("push",)))
    assert chances(odds) == exactly((2 @ COIN).map(lambda more: 1 + more if more else 0))
    assert (odds.given, odds.notes) == (("roll 6 1 1",), ())


def test_given_dice_that_do_not_fit_are_refused_and_spare_ones_are_named():
    with pytest.raises(BadInput, match="The roll '6' does not fit"):
        scripted(CASK).odds("play cask", Query(rolls=("6",)))
    odds = scripted(CASK).odds("play cask", Query(rolls=("6 6 1", "5")))
    assert (chances(odds), odds.given) == ({2: 1}, ("roll 6 6 1",))
    assert odds.notes == ("Given, and not called for so far: roll 5.",)


def test_given_choices_are_taken_in_their_order_as_in_a_ruling():
    game = scripted("game green-horde\nboard street\nplace Seli a\nplace Rolf a\nplace 2 runner a")
    query = Query(answers=("Seli 2", "Rolf 2"), of=("Seli wounds", "Rolf wounds"))
    odds = game.odds("enemy-phase", query)
    assert [chances(odds, name) for name in query.of] == [{2: 1}, {2: 1}]


def test_the_command_takes_dice_and_cards(cli, tmp_path):
    (tmp_path / "p.script").write_text(POSITION + "pile deck jug 3 cask\n")
    printed = cli("odds", "p.script", "play jug", "--roll", "5 1", "--answer", "push").stdout
    assert "After what was given: roll 5 1." in printed
    assert "  2  1/3   33.3%" in printed
    drawn = cli("odds", "p.script", "rest", "--through", "--of", "Bob hand", "--draw", "jug").stdout
    assert "it can go only one way" in drawn


def test_past_the_limit_it_samples_and_gives_its_error():
    query = Query(answers=("push",), exact_runs=9, samples=900)
    odds = scripted(CASK).odds("play cask", query)
    assert (odds.exact, odds.runs) == (False, 900)
    assert odds.margin == pytest.approx(1.96 * 0.5 / 30)
    for value, chance in exactly(pushed(3)).items():
        assert abs(chances(odds)[value] - chance) < 1.5 * odds.margin
    assert scripted(CASK).odds("play cask", Query(answers=("push",), exact_runs=10)).exact


def test_the_move_ends_before_the_next_turns_draws_unless_asked():
    game = scripted(
        "game tavern\nseat Ann 0\nseat Bob 0 with cup\npile deck jug 3 cask\nturn Ann\n"
    )
    assert chances(game.odds("rest", Query(of=("Bob hand",))), "Bob hand") == {"cup": 1}
    assert chances(game.odds("rest", Query(of=("Bob hand",), through=True)), "Bob hand") == {
        "cup, cask": Fraction(3, 4),
        "cup, jug": Fraction(1, 4),
    }


def test_the_chance_of_ending_the_game_is_measured():
    text = POSITION.replace("seat Ann 0", "scenario short\nposition\nseat Ann 1")
    assert chances(scripted(text).odds("play jug"), "the game")["won by Ann"] == Fraction(1, 9)


def test_real_dice_that_are_awaited_need_no_move():
    game = scripted(POSITION.replace("tavern\n", "tavern\ndice table\n") + "Ann: play jug\n")
    assert chances(game.odds("")) == exactly(2 @ COIN)


def test_samples_tell_nothing_of_the_seed():
    def sampled(seed):
        game = Game.new("tavern", None, SetUp(seed=seed))
        game.correct(["seat Ann with cask"], "")
        return game.odds("play cask", Query(exact_runs=1, samples=5)).measures

    assert sampled("1") == sampled("2")


def test_an_illegal_move_has_no_odds():
    with pytest.raises(Refused, match="Ann holds no cask"):
        scripted().odds("play cask")
    for move, message in (("lead Ann", "no matter of chance"), ("", "Name a move")):
        with pytest.raises(BadInput, match=message):
            scripted().odds(move)


def test_odds_print_as_fractions_and_bars(cli, tmp_path):
    (tmp_path / "p.script").write_text(POSITION)
    printed = cli("odds", "p.script", "play", "jug").stdout
    assert f"  0  4/9   44.4%  {'█' * 18}\n" in printed
    assert "push: keep (it goes without saying), in 89% of cases" in printed
    assert (
        "Not exact" in cli("odds", "p.script", "play jug", "--exact-runs", 1, "--samples", 9).stdout
    )
