"""What a table types in place of an answer, or of a card's name, is taken as it was meant."""

import pytest
from evenings import game, told, tutorial

from deadreckon.core.scripts.play import play_script
from deadreckon.replays.api import BadInput, Fix, Refused, game_of, parse_script


def test_a_skipped_move_is_not_told_as_a_roll():
    played = game("place Seli a", "place walker c", "Seli: end", "skip move")
    story = " ".join(each.text for passage in played.story() for each in passage.events)
    assert ("what the table forgot" in story, "roll" in story) == (True, False)


@pytest.mark.parametrize("line", ["Rolf e2", "Rolf: move e2; noise"])
def test_whoever_moves_first_is_the_first_player(line):
    script = f"game green-horde\ndice table\nscenario gh-0\ndeal\n{line}"
    for played in (tutorial(line), tutorial(line, as_played=True), game_of(parse_script(script))):
        assert played.values()["game"]["first-player"] == "Rolf"
        assert not played.audit().interventions


def test_a_check_chooses_no_first_player():
    script = "game green-horde\nscenario gh-0\ndeal\nrefused Rolf: noise\nAsim: noise"
    assert play_script(parse_script(script)).ok


@pytest.mark.parametrize("typed", ["draw 174", "pioche 174 169", "roll 4"])
def test_dice_or_cards_that_nothing_calls_for_are_no_unknown_move(typed):
    with pytest.raises(BadInput, match="Nothing calls for"):
        tutorial("Asim").do(typed)


SPAWNS = (
    "game black-plague\ndice table\nboard a b c\nplace Ann a\nplace spawn b\nplace spawn c\nend"
)


@pytest.mark.parametrize(
    ("typed", "walkers"),
    [("draw 2 walkers 4", (2, 1)), ("pioche 4 deux walkers", (1, 2)), ("draw 2 4", (0, 1))],
)
def test_a_number_counts_figures_or_else_names_a_card(typed, walkers):
    played = game_of(parse_script(SPAWNS))
    played.do(typed)
    assert tuple(played.values()[zone].get("walker", 0) for zone in "bc") == walkers


@pytest.mark.parametrize("typed", ["draw 4 walkers", "draw 5 2 fatty", "pioche 2 runners 5"])
def test_figures_that_no_card_brings_are_not_taken_for_a_cards_number(typed):
    with pytest.raises(Refused, match="No card of the zombie deck reads"):
        game_of(parse_script(SPAWNS)).do(typed)


def test_a_numbered_card_has_its_french_name():
    played = game_of(parse_script(SPAWNS + "\ndraw 4")).in_language("fr")
    assert "piocher carte 4" in played.script()
    assert game_of(parse_script(played.script())).values() == played.values()


@pytest.mark.parametrize(
    ("was", "now", "walkers"), [("draw 4", "oubli", (0, 2)), ("skip", "draw 4", (1, 2))]
)
def test_a_draw_is_amended_to_a_skip_and_a_skip_to_a_draw(was, now, walkers):
    played = game_of(parse_script(f"{SPAWNS}\n{was}\ndraw 2 walkers\nAnn: noise"))
    played.at(3).amend(Fix(skip=True, moves=(now,)))
    values = played.values()
    assert tuple(values[zone].get("walker", 0) for zone in "bc") == walkers
    assert values["a"]["noise"] == 1
    assert played.audit().ok


@pytest.mark.parametrize(("was", "now", "left"), [("roll 6", "skip", 1), ("skip", "roll 6", 0)])
def test_a_roll_is_amended_to_a_skip_and_a_skip_to_a_roll(was, now, left):
    played = game("place Seli a with short-sword", "place walker a", "attack a", was, "noise")
    played.at(3).amend(Fix(skip=True, moves=(now,)))
    here = played.values()["a"]
    assert (here.get("walker", 0), here["noise"]) == (left, 1)
    assert played.audit().ok


ARCHER = "game green-horde\nboard building\nplace Seli a with short-bow\nplace Rolf a with sword\n"
HEROES = "game zna\nseed 1\n"


@pytest.mark.parametrize(
    ("lines", "typed", "said"),
    [
        (ARCHER + "place 2 walker b", "Seli tire sur les marcheurs", "attack b short-bow"),
        (ARCHER + "place walker b", "Seli: shoot the walker with short bow", "attack b short-bow"),
        (ARCHER + "place walker a", "Rolf frappe", "attack a sword"),
        (ARCHER, "Seli échange avec Rolf", "trade with Rolf"),
        (ARCHER, "Seli donne à Rolf l'arc court", "give short-bow to Rolf"),
        (
            ARCHER,
            "Seli échange l'arc court contre l'épée avec Rolf",
            "give short-bow to Rolf for sword",
        ),
        (ARCHER + "edge a b door", "Rolf ouvre la porte", "open b sword"),
        (HEROES, "Médecin donne le couteau au Garde", "trade guard give knife"),
        (
            HEROES + "Medic: give light ammo to Guard; pass",
            "Garde recharge",
            "equip light-ammo to shotgun",
        ),
        (
            "game project-z\nplace A of Gang at 5,5\nplace z1 zombie at 5,6.5",
            "A frappe",
            "A: attack z1",
        ),
    ],
    ids=lambda value: value.splitlines()[-1],
)
def test_what_is_plain_at_the_table_may_go_unsaid(lines, typed, said):
    assert game_of(parse_script(lines)).do(typed).passage.said == said


def test_a_zone_that_is_not_plain_is_asked_for():
    played = game("place Seli b with short-bow", "place walker a", "place walker c")
    with pytest.raises(BadInput, match=r"Name the zone: (a or c|c or a)"):
        played.do("Seli tire sur les marcheurs")


def test_the_spawn_cards_end_a_turn_that_is_spent():
    played = game("place Seli a", "place spawn c", "Seli: noise; noise")
    with pytest.raises(BadInput):
        played.do("draw 1 walker")
    assert [each.said for each in played.do("noise; draw 1 walker").before] == ["noise", "end"]


def test_a_house_objective_card_has_a_name_that_can_be_typed():
    played = game_of(parse_script("game eternal-empire\ndice table\nscenario quest-4\ndeal"))
    played.correct(["place Fengbao a1"], "")
    said = told(played.in_language("fr").do("Fengbao: objectif; pioche Note 2 de la quête 4"))
    assert "On lit la Note 2 de la quête 4" in said
    assert "q4" not in " ".join(each.text for p in played.story() for each in p.events)


@pytest.mark.parametrize("what", ["move", "activation"])
def test_a_zones_skip_spares_a_runner_who_only_passes_through(what):
    played = game("place Seli a", "place walker b", "place runner c", "Seli: end", f"skip {what} b")
    assert played.state()["zombies"] == {"a": {"runner": 1}, "b": {"walker": 1}}
