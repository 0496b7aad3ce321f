"""What the page offers to correct by tapping is a correction that the rules take."""

import pytest
from logs import scripted

from deadreckon.core.games import SHIPPED
from deadreckon.replays import session
from deadreckon.replays.api import Game, SetUp
from deadreckon.replays.session.edits import filled


def pieces(game):
    scene = game.scene()
    return sum(each.count for each in (*scene.figures, *scene.markers))


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_each_piece_of_a_scenario_can_be_moved_and_taken_away(ruleset):
    game = Game.new(ruleset, None, SetUp(dice="table"))
    while not game.history.state_at(game.step).round:
        game.do(game.moves().moves[0])
    scene, movables = game.scene(), session.opened(game).movables
    taken = {each.area for each in (*scene.figures, *scene.markers)}
    free = [each.id for each in scene.areas if each.ground == "open" and each.id not in taken]
    place = {"area": free[0]} if scene.cell else {"x": 3, "y": 20}
    assert any(each.is_token for each in movables) or ruleset == "zna"
    for each in movables:
        moved = game.branch()
        moved.correct([filled(line, **place) for line in each.relocations[-1]], "")
        assert pieces(moved) == pieces(game) and moved.scene() != scene, each
        for lines in each.removals[:1]:
            moved = game.branch()
            moved.correct(lines, "")
            assert pieces(moved) == pieces(game) - 1, each


def test_a_token_keeps_its_colour_and_its_state():
    script = "game green-horde\ndice table\nboard street\nplace Seli a\nplace spawn b blue active\n"
    game = scripted(script).branch()
    (token,) = (each for each in session.opened(game).movables if each.is_token)
    game.correct([filled(line, area="d") for line in token.relocations[0]], "")
    assert [*map(str, game.history.state_at(game.step).tokens)] == ["spawn d blue"]


def test_a_seat_is_offered_no_correction():
    game = scripted("game green-horde\ndice table\nboard street\nplace Seli a\n").branch()
    opened = session.opened(game.as_seat("Seli"))
    assert (opened.movables, opened.spares) == ([], [])


def test_in_french_a_zone_named_a_is_not_read_as_a_verb():
    game = scripted("game green-horde\nboard street\nplace Seli b\nSeli: move a\n")
    told = session.opened(game.in_language("fr")).reel.entries[-1].sentences[-1].text
    assert "«\xa0a\xa0»" in told and " b " in told
