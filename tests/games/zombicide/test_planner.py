import tomllib
from pathlib import Path

import pytest
from logs import scripted
from msgspec.structs import replace

from deadreckon.core.bots import Picker, get_bot
from deadreckon.core.engine.autoplay import Bots, bot_game
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import read_pack
from deadreckon.core.games.zombicide.planner import arms, mobs, ways
from deadreckon.core.state import copy_of

HERE = Path(__file__).parent
PACKS = {"green-horde": HERE / "errands.toml", "white-death": HERE / "winter-errands.toml"}
ERRANDS = [
    (ruleset, quest)
    for ruleset, path in PACKS.items()
    for quest in tomllib.loads(path.read_text())["scenarios"]
]


def played(ruleset, quest, seed, bot="planner", packs=()):
    setup = SetUp(scenario=quest, seed=str(seed), bots={"*": bot}, packs=packs)
    return bot_game(get_ruleset(ruleset), setup, checked=False).history


def is_won(history):
    return history.state_at(history.head).outcome.result == "won"


def turn_in(ruleset, *placements, option=""):
    """What the planner says in a position, until a die is thrown or the turn ends."""
    game = scripted("\n".join([f"game {ruleset}", option, "position", *placements]))
    said = []
    while len(said) < 20 and "end" not in said:
        now = Lookahead.at(game.history, game.step)
        if not now.question or now.question.kind in ("roll", "draw"):
            break
        entry = Bots.at(game.history, {"*": "planner"})(now.state, now.question)
        said.append(entry.move.text if entry.move else entry.input.move)
        game.do(entry.input.move)
    return said


@pytest.mark.parametrize(("ruleset", "quest"), ERRANDS)
def test_it_works_an_errand_out_from_its_phrases(ruleset, quest):
    packs = (read_pack(PACKS[ruleset]),)
    assert all(is_won(played(ruleset, quest, seed, packs=packs)) for seed in range(2))


@pytest.mark.parametrize(
    ("ruleset", "quest", "games", "least"),
    [
        ("green-horde", "first-light", 16, 10),
        ("green-horde", "stones-for-the-gate", 8, 6),
        ("green-horde", "gh-0", 3, 2),
        ("black-plague", "bp-0", 2, 1),
    ],
)
def test_it_wins_most_games(ruleset, quest, games, least):
    assert sum(is_won(played(ruleset, quest, seed)) for seed in range(games)) >= least


def test_a_game_is_the_same_whatever_was_played_before():
    played("green-horde", "stones-for-the-gate", 2)
    warm = played("green-horde", "stones-for-the-gate", 1)
    armoury = arms.armoury_of(warm.state_at(warm.head))
    armoury._arms.clear()
    armoury._stocks.clear()
    mobs._mob.cache_clear()
    ways.ways_of.cache_clear()
    assert played("green-horde", "stones-for-the-gate", 1).lines == warm.lines


def test_it_does_not_read_the_objective_cards_that_lie_face_down():
    history = played("eternal-empire", "quest-3", 1)
    bot = get_bot(history.ruleset, "planner")[1]
    for at in range(8, 40):
        now = Lookahead.at(history, at)
        blind = copy_of(now.state)
        blind.face_down = [replace(each, card="") for each in blind.face_down]
        assert bot(blind, now.question, Picker("")) == bot(now.state, now.question, Picker(""))


def test_it_takes_bile_and_torch_in_hand_and_burns_an_abomination():
    said = turn_in(
        "green-horde",
        "board street",
        "place Asim b with sword, hammer, torch, dragon-bile",
        "place abomination c",
        "place 3 walker c",
    )
    assert said[2:4] == ["bile c", "ignite c"]


def test_it_does_not_juggle_cards_for_a_fire_that_water_forbids():
    said = turn_in(
        "green-horde",
        "board waterhole",
        "place Asim a with sword, hammer, torch, dragon-bile",
        "place abomination b",
        "place 3 fatty b",
        option="option gh.opt.fire-water fails",
    )
    assert len(said) < 8
    assert not any("dragon-bile" in move for move in said)


def test_it_hands_a_spare_weapon_to_one_who_has_none():
    said = turn_in(
        "green-horde", "board street", "place Asim a with sword, sword, hammer", "place Megan a"
    )
    assert said[0].startswith("give ")
    assert said[0].endswith(" to Megan")


def test_it_leaves_a_fatty_that_it_cannot_kill():
    said = turn_in("green-horde", "board street", "place Asim c with sword", "place fatty c")
    assert said[0].startswith("move ")


def test_it_shoves_away_what_it_cannot_flee():
    said = turn_in("green-horde", "board street", "place Berin c with sword", "place 4 fatty c")
    assert any(move.startswith("shove ") for move in said)


def test_it_spends_chi_under_a_praetorian():
    said = turn_in(
        "eternal-empire",
        "board street",
        "place Shao a with sword",
        "place 3 walker a",
        "place praetorian e",
    )
    assert said[0].startswith("attack a sword with ")


def test_it_does_not_end_a_turn_on_ice():
    assert turn_in("eternal-empire", "board ice", "place Shao c with sword")[0].startswith("move ")


def test_it_has_the_guards_pour_a_cauldron():
    said = turn_in(
        "white-death",
        "board rampart",
        "place Lorna a with sword",
        "place 3 guard w",
        "place cauldron w",
        "place 4 brute c",
    )
    assert "guards 3 w pour c" in said


def test_it_does_not_have_the_guards_shoot_at_its_own_zone():
    said = turn_in(
        "white-death", "board street", "place Lorna a", "place 6 guard b", "place 3 walker a"
    )
    assert "guards 6 b attack a" not in said


def test_it_leaves_by_the_exit_without_searching_it_first():
    said = turn_in("green-horde", "board building", "place Seli d", "place exit d", "goals escaped")
    assert said[0] == "escape"


TRAPPED = ("board street", "place exit d", "goals escaped", "place Megan a with short-sword")


def test_the_last_at_the_exit_waits_for_one_whom_zombies_hold_up():
    """Megan is three steps from the exit, and has three actions."""
    waiting = (*TRAPPED[:3], "place Rolf d with short-sword", TRAPPED[3])
    assert turn_in("green-horde", *waiting)[0] == "escape"
    assert "escape" not in turn_in("green-horde", *waiting, "place 2 fatty a")


@pytest.mark.parametrize("company", ["", "place Rolf d with short-sword"])
def test_it_goes_back_for_one_who_cannot_hurt_what_traps_her(company):
    rescuer = (*TRAPPED[:3], "place Asim d with hammer", TRAPPED[3], company)
    said = turn_in("green-horde", *rescuer, "place fatty b")
    assert said[:3] == ["move c", "move b", "attack b hammer"]


def test_it_does_not_lose_first_light_by_leaving_a_companion_behind():
    """Megan has the last objective, between two Fatties that only Seli's Hammer can kill."""
    game = scripted("""game green-horde
        scenario first-light
        position
        clear zombies
        goals escaped
        edge b1 b2 open-door
        place Seli d2 with hammer, short-sword
        place Rolf b2 with mana-blast, short-sword
        place Megan b1 with short-bow, short-sword
        place fatty a1
        place fatty b2
        place walker fatty c3
        done Megan""")
    branches = [game.branch(seed=str(seed)) for seed in range(12)]
    for branch in branches:
        branch.autoplay({"*": "planner"})
    assert sum(is_won(branch.history) for branch in branches) >= 8


@pytest.mark.parametrize("reading", ["corrected", "uncorrected"])
def test_it_weighs_a_bow_for_a_survivor_who_has_iron_rain_twice(reading):
    party = ("place Samson a backpack short-bow", "place Silas a skills iron-rain iron-rain")
    assert turn_in("black-plague", *party, option=f"option core.fix.rain={reading}")
