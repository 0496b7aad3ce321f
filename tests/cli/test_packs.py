import json
from pathlib import Path

import pytest
from logs import scripted

from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.files.packs import Pack, load_content
from deadreckon.replays.content import as_toml, contents

MINE = """\
[cards.mug]
dice = 2

[cards.Cup]
dice = 2

[cards.cask]
remove = true

[scenarios.marathon]
title = "A long night"
coins = 20
"""


def test_check_says_what_a_sound_pack_does(cli):
    Path("mine.toml").write_text(MINE)
    found = json.loads(cli("packs", "check", "mine.toml", "--json").stdout)
    assert found == {
        "ruleset": "tavern",
        "problems": [],
        "added": ["cards.mug", "scenarios.marathon"],
        "changed": ["cards.cup"],
        "removed": ["cards.cask"],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[cards.mug]\ndice = 12\n", "mine.toml:2: [cards.mug] dice: A card rolls 1 to 9 dice."),
        ("\n[cards.mug]\ndise = 1\n", "mine.toml:3: [cards.mug] dise: Unknown key 'dise'."),
        ("[cards.mug\n", "mine.toml:1: this is not TOML"),
    ],
)
def test_check_names_the_file_and_line(cli, text, message):
    Path("mine.toml").write_text(text)
    assert message in cli("packs", "check", "tavern", "mine.toml", status=1).stdout


@pytest.mark.parametrize(
    ("ruleset", "quest", "key"),
    [("eternal-empire", "quest-1", 'cards = ["q1-a z9"]'), ("green-horde", "gh-5", 'exit = "z9"')],
)
def test_a_flawed_layout_is_checked_and_drawn_for_the_game_of_its_quest(cli, ruleset, quest, key):
    layout = 'tiles = ["16V"]\nstart = "a2"\nspawns = ["c2"]'
    Path("mine.toml").write_text(f"[scenarios.{quest}]\n{layout}\n{key}")
    found = json.loads(cli("packs", "check", "mine.toml", "--json", status=1).stdout)
    assert (found["ruleset"], "~b1~" in found["problems"][-1]) == (ruleset, True)


def test_a_missing_pack_is_unreadable_input(cli):
    assert "none.toml does not exist" in cli("packs", "check", "none.toml", status=2).output


def test_show_draws_the_scenarios_of_the_pack(cli):
    Path("mine.toml").write_text(MINE)
    assert "Ann" in cli("packs", "show", "mine.toml").stdout
    assert len(json.loads(cli("packs", "show", "mine.toml", "--json").stdout)) == 1


def test_list_gives_names_and_then_records_to_copy(cli):
    assert "cup, jug, cask" in cli("packs", "list", "tavern").stdout
    assert "[cards.jug]\n" in cli("packs", "list", "tavern", "cards", "pichet").stdout


@pytest.mark.parametrize("name", ruleset_ids())
def test_what_list_prints_is_a_pack_that_changes_no_value(cli, name):
    ruleset = get_ruleset(name)
    copy = Pack("copy", as_toml(contents(ruleset)))

    def values(packs):
        return {
            (kind, name): {k: v for k, v in record.items() if not k.startswith("provenance")}
            for kind, named in contents(ruleset, packs).items()
            for name, record in named.items()
        }

    assert values([copy]) == values([])
    cli("packs", "check", name)
    assert cli("packs", "show", name).stdout.strip()


def test_a_card_defined_on_the_spot_is_saved_and_never_over_a_pack(cli):
    game = scripted(place="g.jsonl")
    assert "Nothing was defined" in cli("packs", "save", "g.jsonl", status=2).output
    game.correct(['define cards "Großes Horn" dice = 4, copies = 2'], "in our box")
    cli("packs", "save", "g.jsonl", "--out", "found.toml")
    saved = Path("found.toml").read_text(encoding="utf-8")
    horn = load_content(game.ruleset, [Pack("found", saved)]).cards["Großes Horn"]
    assert (horn.dice, horn.copies) == (4, 2)
    assert "exists" in cli("packs", "save", "g.jsonl", "--out", "found.toml", status=2).output
