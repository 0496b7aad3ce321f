"""A line as it is said at a French table is the line in ids, and leaves the same log."""

import re

import pytest

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.errors import Unreadable
from deadreckon.core.language.voice import voice_of
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.core.scripts.write import without_identity
from deadreckon.core.words import Words
from deadreckon.replays.game import game_of

STREET = """game green-horde
seed 1
board street
place Seli a with short-bow sword
place Rolf b with hammer
place 2 walker b
"""
FOG = """game zna
seed 1
place chemist b3 with revolver/light-ammo
place hulk f3
"""
TABLE = """game project-z
seed 1
place Ben 10,10
place Gus 20,10
place zombie 12,10
"""


def played(head, line):
    steps = play_script(parse_script(f"{head}{line}\n")).history.steps
    return [[*map(without_identity, step.events)] for step in steps]


@pytest.mark.parametrize(
    ("head", "spoken", "ids"),
    [
        (STREET, "mettre trois coureurs dans la zone c", "place 3 runner c"),
        (STREET, "placer un gros dans la zone a", "place fatty a"),
        (STREET, "Seli tire dans la zone b", "Seli: attack b short-bow"),
        (STREET, "Seli tire à l'arc court sur b", "Seli: attack b short-bow"),
        (STREET, "Rolf tape b avec son marteau", "Rolf: attack b hammer"),
        (STREET, "Rolf attaque au marteau", "Rolf: attack b hammer"),
        (STREET, "Seli termine son tour", "Seli: end"),
        (FOG, "placer le Médecin en c3", "place medic c3"),
        (FOG, "le Chimiste attaque le Colosse au revolver", "chemist: attack hulk revolver"),
        (TABLE, "Ben tire au fusil sur Gus", "Ben: shoot Gus with rifle"),
        (TABLE, "Ben charge le zombie", "Ben: attack z1"),
    ],
    ids=lambda each: each.split("\n")[0],
)
def test_a_spoken_line_is_its_ids(head, spoken, ids):
    assert played(head, spoken) == played(head, ids) != played(head, "")


@pytest.mark.parametrize(
    ("head", "spoken"),
    [
        (STREET + "place walker a\n", "Seli tire à l'arc court"),
        (STREET + "place walker a\n", "Seli tire"),
        (STREET, "Seli va de b"),
        (TABLE + "place zombie 10,14\n", "Ben tire sur le zombie"),
    ],
    ids=lambda each: each.split("\n")[0],
)
def test_what_is_unclear_is_not_guessed(head, spoken):
    error = play_script(parse_script(f"{head}{spoken}\n")).error
    assert re.search("missing|Unknown|Unexpected|Name the zone", str(error))


@pytest.mark.parametrize(
    ("head", "spoken", "ids"),
    [
        (STREET, "Seli tire à l'arc court dans la zone b", "Seli: attack b short-bow"),
        (STREET, "Rolf attack b", "Rolf: attack b hammer"),
        (FOG, "le Chimiste attaque le Colosse au revolver", "chemist: attack hulk revolver"),
        (TABLE, "Ben tire au fusil sur Gus", "Ben: shoot Gus with rifle"),
    ],
    ids=lambda each: each.split("\n")[0],
)
def test_a_move_that_is_only_supposed_needs_no_colon_either(head, spoken, ids):
    game = game_of(parse_script(f"{head}allowed {spoken}\n"))
    assert game.judge(spoken).parts == game.judge(ids).parts
    assert game.odds(spoken) == game.odds(ids)


def test_the_zone_a_takes_no_capital_in_a_ruling():
    assert ". a is a street zone." in game_of(parse_script(STREET)).judge("Seli search").summary


def test_a_line_is_kept_without_its_small_words():
    words = Words.typed("deux dans la zone b")
    assert (words.number("count"), words.name(["b", "c"], "zone")) == (2, "b")
    assert words.in_ids() == "2 b"


def test_a_line_in_ids_has_no_small_words():
    with pytest.raises(Unreadable):
        Words("dans b").name(["b", "c"], "zone")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("les deux", "« deux ». Au choix : Walker"), ("marchuer", "Vouliez-vous dire « Walker »")],
)
def test_only_a_near_word_is_suggested(typed, advice):
    with pytest.raises(Unreadable) as caught:
        Words.typed(typed).name(["walker", "fatty"], "zombie")
    said = voice_of("fr", get_ruleset("green-horde"))(caught.value)
    assert advice in said.replace("\u00a0", " ")
