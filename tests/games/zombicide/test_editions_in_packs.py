"""Another box as an owner's pack, and packs that take away what shipped records name."""

from pathlib import Path

import pytest

from deadreckon.core.content import records
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import BadPack, Pack, load_content
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.replays.content import check_packs, ruleset_for
from deadreckon.replays.game import Game

HORDE = get_ruleset("green-horde")
WOLVES = """
[editions.wolves]
title = "Wolves"
base = "green-horde"
replaces = ["spawns"]
without = ["horde", "trebuchet"]
policies = { falls = "lose" }

[zombies.wolf]
figures = 21
actions = 3

[spawns.wolves]
count = 4
blue = "1 wolf"
"""
BITE = "board a b\nplace Seli a wounds 2\nplace Rolf b\nplace walker a\n"
ROUND = "Seli: end\nRolf: end\n"


def problems(edition, lines, base="green-horde"):
    text = f'game {base}\ndefine editions ours base = "{base}", {edition}\nposition\n{lines}'
    return list(map(str, play_script(parse_script(text)).problems()))


def test_its_game_opens_and_verifies_without_the_pack(cli):
    Path("wolves.toml").write_text(WOLVES)
    cli("new", "green-horde", "g.jsonl", "--pack", "wolves.toml", "--seed", "1")
    Path("wolves.toml").unlink()
    for move in ("deal", "Seli", *(f"{name}: end" for name in ("Seli", "Rolf", "Megan"))):
        cli("do", "g.jsonl", move)
    assert "Wolves: First Light" in cli("show", "g.jsonl").output
    assert "wolf" in cli("log", "g.jsonl").output.lower()
    cli("verify", "g.jsonl")
    cli("audit", "g.jsonl")
    cli("export", "g.jsonl", "--as", "script", "--out", "g.script")
    cli("run", "g.script", "--out", "again.jsonl")
    assert "Wolves: First Light" in cli("show", "again.jsonl").output


@pytest.mark.parametrize(
    ("base", "policy", "lines"),
    [
        ("green-horde", 'falls = "lose"', BITE + ROUND + 'expect says "lost"'),
        ("white-death", 'falls = "play-on"', BITE + ROUND + "expect question turn"),
        (
            "white-death",
            'pierces = "nobody"',
            "place Seli a with heavy-armour\nfact armour Seli khan is 4+",
        ),
        (
            "green-horde",
            'split = "together"',
            "board a b / c d\nplace Seli d\nplace 2 walker a\nSeli: end\nanswer b\n"
            "expect b walker 2",
        ),
    ],
)
def test_a_policy_changes_the_ruling(base, policy, lines):
    assert problems(f"policies = {{ {policy} }}", lines, base) == []
    assert problems("policies = {}", lines, base) != []


def test_a_ruling_quotes_the_policy_and_not_the_base():
    game = Game.new("green-horde", None, SetUp(packs=(Pack("wolves", WOLVES),)))
    rule = HORDE.rules_in(game.history.state_at(0))["gh.lose"]
    assert (rule.provenance, "one survivor is dead" in str(rule.statement)) == ("house", True)


def test_what_a_module_takes_with_it_is_listed_and_says_why():
    packs = (Pack("wolves", WOLVES),)
    assert "scenarios.gh-0" in check_packs(HORDE, packs).removed
    with pytest.raises(BadPack, match=r"(?s)gh-0 cannot be played.*trebuchet"):
        Game.new("green-horde", None, SetUp(scenario="gh-0", packs=packs))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"green-horde"', '"black-plague"', "w:4: This pack builds on black-plague"),
        ('["spawns"]', '["spoons"]', "w:5: .*spoons"),
        ('"trebuchet"', '"catapult"', "w:6: .*catapult"),
        ('"lose"', '"weep"', "w:7: .*weep"),
        ("[zombies.wolf]", '[editions.more]\nbase = "green-horde"\n[zombies.wolf]', "one edition"),
    ],
)
def test_a_faulty_edition_is_told_its_line(old, new, said):
    with pytest.raises(BadPack, match=said):
        load_content(HORDE, [Pack("w", WOLVES.replace(old, new))])


def test_a_pack_is_checked_against_its_base():
    pack = Pack("w", '[editions.x]\nbase = "white-death"\nwithout = ["horde"]')
    assert ruleset_for([pack]).id == "white-death"


def test_with_no_doors_a_quest_that_lies_behind_one_is_set_aside(cli):
    Path("w.toml").write_text('[editions.x]\nbase = "green-horde"\nwithout = ["doors"]')
    assert "scenarios.gh-0" in cli("packs", "check", "w.toml").output.partition("removed")[2]


def test_no_edition_is_defined_in_a_game_under_way():
    script = 'game green-horde\nplace Seli a\ndefine editions x base = "green-horde"'
    assert "before a game opens" in str(play_script(parse_script(script)).error)


@pytest.mark.parametrize(
    ("ruleset", "gone", "scenario"),
    [
        ("green-horde", "equipment.dagger", "gh-0"),
        ("white-death", "equipment.dragon-bile", "hold-the-wall"),
        ("white-death", "survivors.Lorna", "hold-the-wall"),
    ],
)
def test_a_pack_may_remove_what_shipped_records_name(ruleset, gone, scenario):
    setup = SetUp(scenario=scenario, packs=(Pack("p", f"[{gone}]\nremove = true"),))
    party = Game.new(ruleset, None, setup).history.opened.party
    assert (len(party), "Lorna" in party and "Lorna" in gone) == (6, False)


def test_a_quest_that_is_written_whole_takes_nothing_from_its_printed_namesake():
    text = """[pack]
provenance = "secondary"
[scenarios.gh-5]
title = "Mine"
board = "+---+\\n| a |\\n+---+"
start = "a"
goals = ["round 2"]
"""
    quest = records(load_content(HORDE, [Pack("p", text)]), "scenarios")["gh-5"]
    assert (quest.rules, quest.hidden, quest.briefing, quest.doubts) == ((), (), "", ())
