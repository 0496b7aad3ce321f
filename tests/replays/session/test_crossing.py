"""Two seats speak at the same instant: the second has not seen what the first said."""

import pytest
from logs import scripted

from deadreckon.replays.api import Game, SetUp
from deadreckon.replays.session import lands_after

SET_UP = ""
STREET = (
    "game green-horde\ndice table\nboard street\nplace Seli a with short-bow sword\n"
    "place Rolf a with hammer short-bow\nplace 3 walker b\nturn Seli\n"
)
SHOT = f"{STREET}Seli: attack b short-bow\n"
WOUNDS = f"{STREET}Seli: end\nRolf: move b\n".replace("Seli a", "Seli b")
CARDS = "game green-horde\ndice table\nscenario gh-0\nparty Seli, Rolf\ndeal\nSeli\nend\nend\n"
HEROES = "game zna\nboard street\nplace medic a1\nplace guard a3\n"


@pytest.mark.parametrize(
    ("script", "first", "second", "lands"),
    [
        (SET_UP, "Seli>give hammer to Seli", "Rolf>give short-bow to Rolf", True),
        (SET_UP, "Seli>give hammer to Seli", "Rolf>give hammer to Rolf", False),
        (SET_UP, "Seli>give hammer to Seli", "Rolf>deal", True),
        (SET_UP, "Seli>deal; Seli", "Rolf>deal", False),
        (SET_UP, "Seli>deal", "Rolf>give hammer to Rolf", False),
        (STREET, "Seli>noise", "Rolf>discard hammer", True),
        (STREET, "Rolf>discard hammer", "Seli>noise", True),
        (STREET, "Seli>attack b short-bow; roll 6", "Rolf>discard hammer", True),
        (STREET, "Seli>attack b short-bow", "Rolf>discard hammer", True),
        (STREET, "Seli>end", "Rolf>noise", True),
        (STREET, "Seli>noise", "Rolf>noise", False),
        (STREET, "Seli>noise", "Seli>discard sword", False),
        (STREET, "referee>noise", "Seli>noise", False),
        (STREET, "Seli>end", "referee>end", False),
        (STREET, "Rolf>discard hammer", "referee>noise", True),
        (SHOT, "Rolf>discard hammer", "Seli>roll 6", True),
        (SHOT, "referee>roll 6", "Seli>roll 5", False),
        (f"{WOUNDS}Rolf: end\n", "Seli>Seli", "Rolf>Rolf", False),
        (CARDS, "Rolf>discard short-sword", "Seli>draw 168", True),
        (CARDS, "referee>draw 167", "Seli>draw 168", False),
        (HEROES, "medic>pass", "guard>move b3", True),
        (HEROES, "medic>move b2", "guard>move b2", False),
    ],
)
def test_a_move_lands_after_one_that_it_does_not_conflict_with(script, first, second, lands):
    party = SetUp(dice="table", party=("Seli", "Rolf"))
    game = scripted(script).branch() if script else Game.new("green-horde", None, party)
    seen = game.step
    (one, said), (two, crossing) = first.split(">"), second.split(">")
    game.as_seat(one).do(said)
    assert lands_after(game.as_seat(two), crossing, seen) == lands
    if lands:
        game.as_seat(two).do(crossing)


def test_no_move_crosses_a_correction_or_an_undo():
    game = scripted(STREET).branch()
    seen = game.step
    game.correct(["place walker c"], "")
    assert not lands_after(game.as_seat("Rolf"), "discard hammer", seen)
    game.undo(override=True)
    assert not lands_after(game.as_seat("Rolf"), "discard hammer", seen + 1)
