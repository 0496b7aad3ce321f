"""Project Z as its players meet it: typing, secrets, real cards and bots."""

import msgspec
import pytest
from logs import scripted

from deadreckon.core.engine.autoplay import bot_game
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.errors import Refused
from deadreckon.core.games.project_z import RULESET
from deadreckon.events.errors import BadInput
from deadreckon.replays.game import Game

STREET = "game project-z\nplace Ada at 10,10\nplace zombie at 20,10\nloot crate at 10,30\n"
HANDS = """game project-z
place Cal
place Gus
hand Survivors {}
hand Gang dive dive
Cal: shoot Gus
roll hit hit hit
roll hit hit
expect question
"""


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("Ada: move to 12.5,8", "12.5,8"),
        ("Ada: move to (12.5, 8)", "12.5,8"),
        ("ADA: MOVE 12.5, 8", "12.5,8"),
        ("Survivors: move ada to 12.5 8", "12.5,8"),
        ("Ada: move toward z1", "16,10"),
        ('Ada: move towards Z1 2.5"', "12.5,10"),
        ("Ada: move 2.5 inches toward z1", "12.5,10"),
        ("Ada: avance vers z1 2,5", "12.5,10"),
        ("Ada: move to crate", "10,16"),
        ("Ada: move away from z1 1", "9,10"),
        ("Ada: move 3 north", "10,7"),
        ("Ada: move south west 1.42", "9,11"),
    ],
)
def test_a_move_as_people_say_it(typed, end):
    game = scripted(STREET)
    game.do(typed)
    assert game.values()["Ada"]["position"] == end


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("Ada: move to 10,16.4", '6.4" away; speed is 6"'),
        ("Ada: move to 18.5,10", 'it comes to 0.5" from z1; a move stops at 1"'),
        ("Ada: shoot z1 with assault_auto", 'z1 is 9" away; Assault Rifle on Auto reaches 6"'),
        ("Ada: attack z1", 'z1 is 9" away; engaging needs less than 2"'),
        ("Ada: take crate", 'crate is 19.5" away; the reach is 0.5"'),
    ],
)
def test_a_refusal_gives_the_measurement(typed, facts):
    with pytest.raises(Refused, match=facts):
        scripted(STREET).do(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Ada: move", "Give a point"),
        ("Ada: move to 1.234,5", "two decimals"),
        ("Ada: move 5000 north", "from 0 to 1,000"),
        ("Ada: move toward crat", "Did you mean 'crate'"),
        ("Ada: shoot z1 with machete", "Unknown ranged weapon"),
    ],
)
def test_words_that_are_no_move(typed, message):
    with pytest.raises(BadInput, match=message):
        scripted(STREET).do(typed)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("place Ben at 10.5,10", "the bases of Ada and Ben overlap"),
        ("place Ben at 40,10", "not wholly on the table"),
        ("wall 9,9 12,12", "Ada is inside wall1"),
        ("place Ada markers 4", "the most is 3"),
        ("place crate", "is not taken"),
        ("place ganger of at 17,26", "Name the team"),
        ("measure Ada Ada 3", "Name two things"),
    ],
)
def test_a_position_that_cannot_be(line, message):
    with pytest.raises(BadInput, match=message):
        scripted(STREET).correct([line], "a test")


def test_a_burst_needs_two_targets():
    with pytest.raises(BadInput, match="two or more targets"):
        scripted(STREET).ask("shot Ada z1 2")


def seen_by(game, seat):
    view = game.as_seat(seat)
    events = [step.events for step in view.steps()[1:]]
    return msgspec.json.encode([events, view.state(), view.scene(), view.moves()])


def test_nothing_that_a_seat_sees_or_is_asked_depends_on_the_other_hand():
    games = [scripted(HANDS.format(hand)) for hand in ("strike duck", "resolve duck")]
    assert seen_by(games[0], "Gang") == seen_by(games[1], "Gang")
    assert seen_by(games[0], "Survivors") != seen_by(games[1], "Survivors")


def test_a_team_with_no_card_to_play_is_asked_all_the_same():
    scripted(HANDS.format("resolve") + "Gang: pass\nexpect question card Survivors")


def test_a_seat_sees_its_own_hand_and_only_the_size_of_the_other():
    game = scripted(HANDS.format("strike duck")).as_seat("Gang")
    hands = {sheet.title: dict(sheet.rows).get("hand") for sheet in game.scene().sheets}
    assert (hands["Gang"], hands["Survivors"]) == ("Dive, Dive", "2 unseen cards")


def test_a_seat_moves_only_its_own_models():
    game = scripted("game project-z\nplace Ada at 5,5\nplace Fang at 9,9\nphase movement Gang")
    with pytest.raises(Refused, match="not Survivors's to move"):
        game.as_seat("Survivors").do("Fang: move north")


def test_with_real_dice_nobody_types_in_a_hand():
    game = Game.new("project-z", setup=SetUp(dice="table"))
    assert game.moves().prompt == "Survivors to deploy"
    assert (game.values()["Gang"]["cards"], game.values()["Gang"]["hand"]) == (5, ())


@pytest.mark.parametrize("scenario", ["supply-run", "high-ground", "breakout"])
@pytest.mark.parametrize("side", ["Survivors", "Gang"])
def test_greedy_beats_random_from_either_side(scenario, side):
    wins = 0
    for seed in range(4):
        setup = SetUp(scenario=scenario, seed=str(seed), bots={"*": "random", side: "greedy"})
        history = bot_game(RULESET, setup).history
        wins += history.state_at(history.head).outcome.winners == (side,)
    assert wins >= 3


WALLS = "game project-z\nplace Ada at 1,1\nwall 5,5 6,9\nwall 10,5 11,9\nwall wall1 removed\n"


@pytest.mark.parametrize("line", ["wall 15,5 16,9", "mur (15 ; 5) à (16 ; 9)"])
def test_a_piece_with_no_name_takes_the_place_of_no_other(line):
    history = scripted(f"{WALLS}{line}\n").history
    pieces = history.state_at(history.head).board.pieces
    assert [(each.name, each.rects[0][0]) for each in pieces] == [("wall2", 1000), ("wall3", 1500)]
    assert history.steps[-1].input.lines[-1] == "wall wall3 15,5 16,9"


def test_a_recorded_piece_with_no_name_keeps_the_one_that_it_got():
    history = scripted(WALLS.replace("\n", "\nrevision 1\n", 1) + "wall 15,5 16,9\n").history
    assert [each.name for each in history.state_at(history.head).board.pieces] == ["wall2"]
