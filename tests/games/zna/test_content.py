"""An owner's packs, the catalogue, secrets, and what is typed wrongly."""

import json
import re
from pathlib import Path

import pytest
from logs import scripted

from deadreckon.core.engine.setup import SetUp
from deadreckon.core.errors import Refused, Unreadable
from deadreckon.core.files.packs import BadPack, Pack, load_content
from deadreckon.core.games import zna
from deadreckon.core.values import rules_cited
from deadreckon.events.errors import BadInput
from deadreckon.events.step import Waiver
from deadreckon.events.zna import ActionsGained
from deadreckon.replays.game import Game

OWN = """
[pack]
provenance = "printed"
source = "my box"

[tiles.a7]
map = '''
. . g
. # .
m . .
'''

[scenarios.errand]
title = "The errand"
layout = "A7:dense"
start = ["a1", "b1", "a2", "c2"]
ground = { a1 = ["sérum"] }
goal = { carry = ["serum"], survive = 1 }
"""


def test_an_owner_adds_a_scenario_on_tiles_of_another_size():
    game = Game.new("zna", setup=SetUp(scenario="errand", packs=(Pack("own", OWN),), seed="1"))
    game.do("medic: pick up serum to backpack")
    assert game.values()["a7"]["fog"] == "dense"
    for hero in ("medic", "guard", "bruiser"):
        game.do(f"{hero}: pass")
    assert game.moves().outcome is None
    game.do("runner: pass")
    assert game.moves().outcome.cause == "total-victory"
    assert "zna.scenario.goal" not in {r for e in game.steps()[-1].events for r in rules_cited(e)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[scenarios.source]\nlayout = "tile-1 tile-1"', "tile-1 is laid twice"),
        ('[scenarios.source]\nlayout = "tile-1:3"', "Unknown level of fog"),
        ('[scenarios.source]\nlayout = "? ? ? ? ?"', "only 4 Unknown tiles"),
        ('[scenarios.source]\nden = "z9"', "'z9' is not on the board"),
        ('[scenarios.source]\ndrone = "a1"', "Two figures start on a1"),
        ('[scenarios.source]\ngoal = { slay = ["alfa"] }', "Did you mean 'alpha'"),
        ('[tiles.tile-1]\nmap = "..\\n."', "A tile is square"),
        ("[scenarios.source]\npiles = { bag = {} }", "Unknown deck or bag 'bag'"),
        ("[scenarios.source]\npiles.resources.ax = 1", "Did you mean 'axe'"),
        ('[scenarios.source]\ngoal = { tasks = ["radio"] }', "Unknown task 'radio'"),
        ('[scenarios.source]\ntasks.radio.zone = "z9"', "'z9' is not on the board"),
        ('[[scenarios.source.rules]]\ntext = ""\nfog.tile-1 = 1', "Say when the rule applies"),
        ('[[scenarios.source.rules]]\ntext = ""\nexplored = "tile-1"', "never explored in play"),
        ('[campaigns.boston]\nnotes = ["Total victory in way-ot"]', "Did you mean 'way-out'"),
        ('[tiles.tile-1]\nmap = "x"', "'x' is none of"),
        ("[dice.attack]\nfaces = [1, 1]", "not all the same"),
        ("[dice.grey]\nfaces = [1, 2]", "A power die shows"),
        ("[dice.attack]\nremove = true", "The rules need this record"),
        ('[heroes.guard]\ngear = ["bat/blue"]', "bat takes no load"),
        ("[mutants.hulk]\npower = { red = 1 }", "Unknown power die 'red'"),
        ("[specials.knife]", "taken by resources"),
        ("[sheets.gard]\ncredits = 1", "Did you mean 'guard'"),
        ('[sheets.guard]\nhands = ["axe", "knife"]', "Two hands cannot hold the axe and the knife"),
        ('[sheets.guard]\nhands = ["blue"]', "blue goes in tokens"),
        ('[sheets.guard]\nhands = ["rifle/light-ammo/7"]', "N from 1 to 6"),
    ],
)
def test_a_faulty_pack_is_told_what_is_wrong(text, message):
    with pytest.raises(BadPack, match=re.escape(message)) as raised:
        load_content(zna.RULESET, [Pack("own.toml", text)])
    assert str(raised.value).startswith("own.toml")


@pytest.mark.parametrize("party", ["medic guard runner", "medic medic guard runner"])
def test_the_party_is_four_different_heroes(party):
    with pytest.raises(BadInput, match="four different heroes"):
        Game.new("zna", setup=SetUp(party=tuple(party.split())))


def test_every_rule_of_the_catalogue_is_cited_and_only_by_its_constant():
    paths = list(Path(zna.__file__).parent.rglob("*.py"))
    book = "".join(path.read_text("utf-8") for path in paths if path.parent.name == "catalogue")
    code = "".join(path.read_text("utf-8") for path in paths if path.parent.name != "catalogue")
    constants = re.findall(r"(?m)^(\w+) = CATALOGUE\.(?:printed|house)", book)
    assert len(constants) == len(zna.RULESET.catalogue.rules)
    assert set(constants) - set(re.findall(r"\w+", code)) == set()
    assert '"zna.' not in code


def test_an_objective_and_its_progress_are_hidden_until_shown():
    game = scripted(
        "game zna\nplace guard b2 with axe\nplace medic a5\nplace drifter c2\n"
        "objectives guard cull\nguard: attack drifter axe\nroll 0 0\ndraw blue"
    )
    other = game.as_seat("medic")
    assert (other.values()["guard"]["objectives"], other.values()["guard"]["progress"]) == (
        ("?",),
        ("0",),
    )
    assert "cull" not in repr((other.story(), other.scene(), other.moves(), other.state()))
    game.do("guard: show cull")
    assert (other.values()["guard"]["objectives"], other.values()["guard"]["progress"]) == (
        ("cull",),
        ("1",),
    )


POSITION = "game zna\nplace guard a1\nplace medic a5\nplace drifter c1\nplace drifter c2\n"


def test_a_move_is_read_in_french():
    game = scripted(POSITION + "Garde: attaque C1 avec Revolver\nroll 0 0 0\nanswer keep")
    assert game.values()["drifter-1"]["wounds"] == 1


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("attack drifter revolver", "Say which Drifter: Drifter 1 or Drifter 2"),
        ("move z9", "The zones run from a1 to j5"),
        ("attack drifter-1 revolvr", "Did you mean 'Revolver'"),
        ("trade medic", "Say what changes hands"),
    ],
)
def test_a_move_that_cannot_be_read(move, message):
    with pytest.raises(Unreadable, match=message):
        scripted(POSITION).do(f"guard: {move}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("place runner a1", "Guard and Runner both stand on a1"),
        ("set guard health 8", "Guard's Health goes from 0 to 7"),
        ("set drifter-1 wounds 2", "from 0 to 1"),
        ("gear guard hands blue", "Blue does not go in Guard's hands"),
        ("board crossing", "before any figure"),
    ],
)
def test_a_position_that_cannot_be(line, message):
    with pytest.raises(BadInput, match=message):
        scripted(POSITION).correct([line], "a test")


def test_a_move_too_far_can_be_waived_but_not_one_onto_a_figure():
    game, waiver = scripted(POSITION), Waiver("Ana", "we miscounted")
    with pytest.raises(Refused):
        game.do("guard: move c1", waiver=waiver)
    game.do("guard: move g1", waiver=waiver)
    assert game.values()["guard"]["zone"] == "g1"


def test_a_mutant_that_is_removed_while_the_dice_are_out_takes_no_wound():
    game = scripted(POSITION + "guard: attack drifter-1 revolver")
    game.correct(["remove drifter-1"], "it was dead already")
    game.do("roll 2 2 2")
    game.do("keep")
    assert game.values()["game"]["slain"] == ()
    assert game.moves().kind == "turn"


def test_moves_lists_other_seats_apart_when_any_hero_may_start(cli):
    cli("new", "zna", "game.jsonl", "--seed", 1)
    asked = json.loads(cli("moves", "game.jsonl", "--json").stdout)
    assert asked["seat"] == "medic"
    assert "pass" in asked["moves"]
    assert {move.partition(":")[0] for move in asked["others"]} == {"guard", "bruiser", "runner"}
    assert (
        "pass"
        in json.loads(cli("moves", "game.jsonl", "--json", "--seat", "runner").stdout)["moves"]
    )


@pytest.mark.parametrize("bot", ["random", "greedy", "planner"])
def test_a_bot_moves_only_its_own_hero(bot):
    for seed in "123":
        game = Game.new("zna", setup=SetUp(seed=seed))
        game.autoplay({"medic": bot})
        assert {step.by for step in game.steps()[1:]} == {"medic"}


def restated(lines):
    state = scripted(f"game zna\n{lines}\nplace guard a1").history.state_at(1)
    voice, shipped = zna.RULESET.voice(), zna.RULESET.rules_in(None)
    own = zna.RULESET.rules_in(state).items()
    return {name: voice(rule.statement) for name, rule in own if rule != shipped[name]}


def test_the_catalogue_states_the_shipped_values():
    assert restated("") == {}


@pytest.mark.parametrize(
    ("line", "rule", "words"),
    [
        ("define numbers standard blue_damage = 5", "zna.chem.blue", "is worth 5 damage"),
        ("define dice attack faces = [0, 3]", "zna.dice.attack", "they are 0 and 3,"),
        ("define mutants hulk controllable = false", "zna.chem.control", "Hulk and Alpha"),
        ("option searches=limited", "zna.search.limit", "a body once"),
    ],
)
def test_a_rule_is_quoted_with_the_values_of_its_game(line, rule, words):
    stated = restated(line)
    assert list(stated) == [rule]
    assert words in stated[rule]


@pytest.mark.parametrize(("gained", "words"), [(1, "1 action"), (2, "2 actions")])
def test_actions_gained_are_counted_in_good_english(gained, words):
    event = ActionsGained(rule="zna.specials", hero="guard", gained=gained, left=4)
    assert zna.RULESET.say(event) == f"guard gains {words} and has 4."


@pytest.mark.parametrize("kind", load_content(zna.RULESET).mutants)
def test_a_tap_gives_a_mutant_any_wounds_short_of_its_health(kind):
    history = scripted(f"game zna\nplace medic a1\nplace {kind} c3\n").history
    state = history.state_at(history.head)
    lines = [each.line for each in zna.RULESET.details(state, zna.RULESET.scene(state).figures[1])]
    wounds = [int(line.split()[-1]) for line in lines if " wounds " in line]
    assert wounds == list(range(state.content.mutants[kind].health))
