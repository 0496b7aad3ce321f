"""A group's box: what takes it, what never does, and adding to it."""

import json
from pathlib import Path

import pytest
from servers import Server

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.files.packs import load_content
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.replays import session
from deadreckon.replays.box import Box
from deadreckon.replays.session.edits import Edit
from deadreckon.service.client import RemoteGame

BOX = """# Checked on Friday.
[pack]
provenance = "printed"

[options]
gh.opt.share = "attacks"

[equipment.sword]
dice = 3

[scenarios.first-light]
title = "Dawn"
"""
SWING = "place Ann a with sword\nplace walker a\nAnn: attack a\nroll 1 1 4\nexpect a walker 0\n"


@pytest.fixture
def box(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("DEADRECKON_BOX", str(tmp_path / "box"))
    (tmp_path / "box").mkdir()
    (path := tmp_path / "box" / "green-horde.toml").write_text(BOX)
    return path


def taken(log):
    opened = json.loads(log.splitlines()[0])["events"][0]
    return opened["content"]["equipment"]["sword"]["dice"], opened["options"]["gh.opt.share"]


def opened_with(cli, *arguments):
    Path("g.jsonl").unlink(missing_ok=True)
    cli("new", "green-horde", "g.jsonl", *arguments)
    return taken(Path("g.jsonl").read_bytes())


def test_a_new_game_takes_the_box_and_says_so(cli, box):
    assert f"With your box: {box}" in cli("new", "green-horde", "g.jsonl").output
    assert taken(Path("g.jsonl").read_bytes()) == (3, "attacks")
    assert "Dawn" in cli("scenarios", "green-horde").output
    assert "your box" not in cli("new", "black-plague", "h.jsonl").output


def test_what_is_typed_goes_over_the_box(cli, box):
    Path("more.toml").write_text("[equipment.sword]\ndice = 4")
    typed = ("--pack", "more.toml", "--option", "gh.opt.share=wounds")
    assert opened_with(cli, *typed) == (4, "wounds")
    assert opened_with(cli, "--box", "none") == (2, "wounds")
    assert "is no folder" in cli("new", "green-horde", "h.jsonl", "--box", box, status=2).output


def test_the_box_is_laid_once_if_it_is_named_as_a_pack(cli, box):
    box.write_text(f"{BOX}[equipment.repulse]\nremove = true")
    assert opened_with(cli, "--pack", box) == (3, "attacks")


def test_the_usual_box_is_in_the_users_configuration(monkeypatch, tmp_path):
    monkeypatch.delenv("DEADRECKON_BOX")
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: tmp_path / name)
    assert Box.named().folder == str(tmp_path / "deadreckon" / "box")


def test_a_game_and_its_script_outlive_the_box(cli, box):
    opened_with(cli)
    cli("export", "g.jsonl", "--as", "script", "--out", "g.script")
    box.unlink()
    cli("audit", "g.jsonl")
    cli("run", "g.script", "--out", "again.jsonl")
    assert taken(Path("again.jsonl").read_bytes()) == (3, "attacks")


def test_a_script_never_reads_the_box(cli, box):
    Path("s.script").write_text("game green-horde\nplace Ann a\n")
    cli("run", "s.script", "--out", "s.jsonl")
    assert taken(Path("s.jsonl").read_bytes()) == (2, "wounds")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_position_on_the_page_spells_the_box_out(box, language):
    kit = session.kit_of("green-horde", language, Box.named())
    playback = play_script(parse_script(kit.start + SWING))
    assert list(map(str, playback.problems())) == []
    assert playback.history.opened.options["gh.opt.share"] == "attacks"
    assert play_script(parse_script(kit.maps[0].script)).error is None


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_position_on_the_page_has_the_tiles_and_quests_of_the_box(box, language):
    face = load_content(get_ruleset("green-horde")).tiles["16R"].drawing
    quest = 'tiles = ["40R 20V"]\nstart = "e1"\ngoals = ["round 3"]'
    box.write_text(f"[tiles.40R]\ndrawing = '''{face}'''\n[scenarios.gh-1]\n{quest}\n")
    kit = session.kit_of("green-horde", language, Box.named())
    assert "40R" in kit.tiles
    laid = session.position_of(kit.start, language, Edit("tiles", "40R@90 16R"))
    assert (laid.problem, laid.tiles, "gh-1" in laid.script) == ("", [["40R@90", "16R"]], False)
    own = next(each.script for each in kit.maps if "gh-1" in each.script)
    chosen = session.position_of(laid.script, language, Edit("board", own))
    history = play_script(parse_script(chosen.script)).history
    assert (chosen.problem, history.state_at(history.head).goals) == ("", ["round 3"])


def test_found_cards_packs_and_readings_are_added_to_what_was_written(cli, box):
    Path("s.script").write_text("game green-horde\nplace Ann a\ndefine equipment axe dice = 2\n")
    cli("run", "s.script", "--out", "s.jsonl")
    Path("more.toml").write_text("[equipment.dagger]\ndice = 2")
    adding = ("packs", "box", "green-horde", "s.jsonl", "more.toml")
    cli(*adding, "--option", "gh.opt.share=wounds")
    assert "equipment.axe" in cli(*adding, "--option", "core.opt.ones=miss").output
    assert box.read_text().startswith("# Checked on Friday.")
    assert opened_with(cli) == (3, "wounds")
    opened = json.loads(Path("g.jsonl").read_text().splitlines()[0])["events"][0]
    assert opened["content"]["equipment"]["dagger"]["provenances"]["dice"] == "house"
    assert opened["options"]["core.opt.ones"] == "miss"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[equipment.sword]\ndice = 5", "has [equipment.sword] already"),
        ("[equipment.axe]\ndice = 500", "more.toml:2"),
        ("equipment = 3", "as a table"),
        ('[options]\n\n"gh.opt.share" = "all"', "more.toml:3"),
        ("[options]\ngh.opt.share = 3", 'NAME = "READING"'),
    ],
)
def test_a_faulty_addition_leaves_the_box_as_it_was(cli, box, text, said):
    Path("more.toml").write_text(text)
    assert said in cli("packs", "box", "green-horde", "more.toml", status=2).output
    assert box.read_text() == BOX


@pytest.mark.parametrize(
    "old", ["hands = 'dealt'", "Hands = 'dealt'", "mains = 'dealt'", "'hands' = 3"]
)
def test_a_reading_replaces_the_old_one_however_spelt_and_no_value_of_a_record(cli, box, old):
    ours = box.with_name("project-z.toml")
    ours.write_text(f"[ranged.pistol]\nhands = 1\n\n[options]\n{old}\n")
    cli("packs", "box", "project-z", "--option", "hands=declared")
    assert ours.read_text() == '[ranged.pistol]\nhands = 1\n\n[options]\nhands = "declared"\n'


def test_a_reading_that_cannot_be_replaced_leaves_the_box_as_it_was(cli, box):
    box.write_text(text := '[options]\n\n[options.gh.opt]\nshare = "attacks"\n')
    said = cli("packs", "box", "green-horde", "--option", "gh.opt.share=wounds", status=2).output
    assert "Mend it there." in said
    assert box.read_text() == text


def test_an_empty_box_and_none(cli):
    assert "It is empty." in cli("packs", "box", "zna", "--box", "ours").output
    assert "switched off" in cli("packs", "box", "zna", status=2).output


def test_a_faulty_box_stops_a_new_game_but_not_the_list_of_games(cli, box):
    box.write_text("[equipment.sword]\ndice = many")
    assert f"{box}:2" in cli("new", "green-horde", "g.jsonl", status=2).output
    assert session.summaries("en", Box.named()) == session.summaries("en")
    assert Box().packs(get_ruleset("green-horde")) == ()


def test_a_service_takes_its_own_box_unless_another_is_named(cli, box, tmp_path, monkeypatch):
    def made(*arguments):
        seating = json.loads(cli("new", "green-horde", server.link, "--json", *arguments).output)
        return taken(RemoteGame.connect(seating["links"]["referee"]).download())

    with Server(tmp_path / "games") as server:
        monkeypatch.setenv("DEADRECKON_BOX", "none")
        assert made() == (3, "attacks")
        assert made("--box", "none") == (2, "wounds")
        listed = {each["id"]: each for each in server.http.get("/rulesets").json()}["green-horde"]
    assert listed["scenarios"][0]["title"] == "Dawn"
    assert {o["name"]: o["default"] for o in listed["options"]}["gh.opt.share"] == "attacks"
