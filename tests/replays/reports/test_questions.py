"""The designer's and the club's questions: sweeps, expected kills, a real die, and notebooks."""

import base64
import json
import re
from pathlib import Path

import pytest
from logs import bot_log, scripted
from pytest import approx

from deadreckon.core.files.packs import Pack
from deadreckon.core.scripts.write import write_script
from deadreckon.events.store import MemoryStore
from deadreckon.replays.api import BadInput, Game, SetUp, report, report_dice, simulate, sweep
from deadreckon.replays.reports import REPORTS

QUESTS = """\
[scenarios.lever]
title = "The lever"
party = ["Seli", "Rolf"]
board = '''
+------+------+------+------+
|  a1     b1     c1  B [d1] |
+------+------+------+------+
'''
start = "b1"
exit = "d1"
spawns = []
goals = ["escaped"]
defeats = ["round 6"]
[[scenarios.lever.rules]]
when = "enter a1"
then = ["unlock blue"]

[scenarios.ambush]
title = "The ambush"
party = ["Seli"]
board = '''
+------+------+------+------+------+------+------+------+
|  a1     b1     c1     d1     e1     f1     g1     h1  |
+------+------+------+------+------+------+------+------+
'''
start = "a1"
exit = "h1"
spawns = ["b1"]
goals = ["escaped"]
zombies = ["9 runner c1"]
"""


def table(made, title):
    [section] = [each for each in made.sections if each.title.startswith(title)]
    return [dict(zip(section.columns, row, strict=True)) for row in section.rows]


def quest(name):
    return SetUp(scenario=name, packs=(Pack("my/quests.toml", QUESTS),))


def test_a_sweep_has_a_row_and_a_bar_for_each_size_reading_and_pack(cli):
    Path("richer.toml").write_text("[scenarios.short]\ncoins = 4\n")
    Path("same.toml").write_text("[scenarios.short]\n")
    how = ["--variant", "richer.toml", "--variant", "same.toml", "--option", "pushing"]
    how += ["--sizes", 2, "--games", 3, "--jobs", 1, "--logs", "logs", "--json"]
    made = json.loads(cli("sweep", "tavern", *how).stdout)
    cases = made["sections"][0]
    rows = [dict(zip(cases["columns"], row, strict=True)) for row in cases["rows"]]
    assert {(r["content"], r["readings"], r["games"]) for r in rows} == {
        (content, f"pushing={reading}", 3)
        for content in ("shipped", "richer")
        for reading in ("all", "nothing")
    }
    assert len(cases["charts"][0]["bars"]) == len(rows) == 8
    logs = sorted(Path("logs").iterdir())
    ended = [Game.open(path).moves().outcome for path in logs]
    assert sum(r["wins"] for r in rows) == sum(len(each.winners) == 1 for each in ended)
    assert json.loads(cli("sweep", "tavern", *how).stdout) == made
    assert sorted(Path("logs").iterdir()) == logs


@pytest.mark.parametrize(
    ("how", "said"),
    [
        (["--sizes", "6-2"], "Write --sizes"),
        (["--sizes", "40"], "No party of 40"),
        (["--option", "nonsense"], "Unknown option"),
        (["--variant", "absent.toml"], "does not exist"),
    ],
)
def test_a_sweep_that_makes_no_sense_plays_nothing(cli, how, said):
    assert said in cli("sweep", "green-horde", "--logs", "logs", *how, status=2).stderr
    assert not Path("logs").exists()


def test_a_rate_is_withheld_only_where_the_bot_never_attempts_the_goal(tmp_path):
    how = {"games": 2, "logs": tmp_path}
    lost = sweep("green-horde", quest("lever"), bot="greedy", **how)
    assert [(r["party_size"], r["wins"], r.get("win_rate")) for r in table(lost, "Cases")] == [
        (1, 0, None),
        (2, 0, None),
    ]
    assert "never attempts a goal" in lost.finding
    assert not lost.sections[0].charts
    overrun = sweep("green-horde", quest("ambush"), bot="greedy", **how)
    assert [row["win_rate"] for row in table(overrun, "Cases")] == [0]
    planned = sweep("green-horde", quest("lever"), sizes=[2], **how)
    assert [row["win_rate"] for row in table(planned, "Cases")] == [1]
    pooled = table(report("balance", tmp_path), "By scenario")
    assert {
        (r["scenario"], r["content"], r["bot"], r["party_size"], r["win_rate"]) for r in pooled
    } == {
        ("lever", "quests", "greedy", 1, None),
        ("lever", "quests", "greedy", 2, None),
        ("lever", "quests", "planner", 2, 1),
        ("ambush", "quests", "greedy", 1, 0),
    }


def test_drafts_of_one_pack_are_numbered_and_a_log_with_no_name_goes_by_its_records(tmp_path):
    for coins in (4, 5):
        pack = Pack("draft.toml", f"[scenarios.short]\ncoins = {coins}\n")
        [game] = simulate("tavern", tmp_path, SetUp(seed="1", packs=(pack,)))
    names = {row["content"] for row in table(report("balance", tmp_path), "By scenario")}
    assert names == {"draft (1)", "draft (2)"}
    played = Game.open(game.path)
    nameless = scripted(write_script(played.ruleset, played.steps()))
    made = report("balance", MemoryStore(nameless.history.lines))
    assert {row["content"] for row in table(made, "By scenario")} == {"own short"}


def test_expected_kills_are_capped_by_the_crowd_and_by_the_damage(cli):
    # A Sword rolls 2 dice at 4+, with damage 1: a lone Walker dies 3 times in 4, and a Fatty never.
    # A Short Bow rolls 1 die at 3+.
    scripted(
        "game green-horde\ndice table\nboard street\nplace Ann a with sword\n"
        "place Bob d with short-bow\nplace walker a\nplace fatty b\nplace 2 walker e\n"
        "Ann: attack a; roll 6 6\nAnn: move b; attack b; roll 6 6\nBob: attack e; 0 hits; end\n",
        Path("g.jsonl"),
    )
    cli("export", "g.jsonl", "--as", "parquet", "--out", "tables")
    for source in ("g.jsonl", "tables"):
        made = report("weapons", source)
        rows = table(made, "Kills against")
        assert [(r["weapon"], r["attacks"], r["kills"], r["expected_kills"]) for r in rows] == [
            ("sword", 2, 1, approx(3 / 4)),
            ("short-bow", 1, 0, approx(2 / 3)),
        ]
        assert made.finding.startswith("The weapons made 1 kill where 1.4 were expected")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", REPORTS)
def test_a_report_opens_with_its_finding_and_ends_with_its_method(name, language):
    made = report(name, MemoryStore(bot_log().splitlines()), language=language)
    page = made._repr_html_()
    assert made.finding.endswith(".")
    assert page.index('class="finding"') < page.index("<section>")
    last = page.rpartition("<section>")[2]
    assert last.startswith("<h2>Method" if language == "en" else "<h2>Méthode")


ROLLS = [1, 6, 3, 6, 2, 6, 4, 6, 5, 6] * 4


def lines(form, header=""):
    return header + "".join(
        form.format(n=n, face=face, who=n % 3 + 1) + "\n" for n, face in enumerate(ROLLS, 1)
    )


@pytest.mark.parametrize(
    "text",
    [
        lines("{face}"),
        lines("{face}  # as it fell", "# Session 3\n\nRoll\n"),
        lines("{face},0", "Résultat\n"),
        " ".join(map(str, ROLLS)),
        "Red die, session 2\n"
        + ", ".join(map(str, ROLLS[:7]))
        + "\n"
        + ";".join(map(str, ROLLS[7:])),
        lines("{n},{face}"),
        lines("{n};2027-01-0{who};Ann Lee;{face};", "sep=;\nMy rolls;;;;\nN°;Date;Who;Jet;Notes\n"),
        lines('"{who}"\t"{face}.0"', "player\tresult\n"),
        lines("Ann: {face}"),
        lines("Ann,{face}", "who,roll\n,-\n"),
        lines("{n},Ann,{face}", "n,who,roll\n").replace("1,Ann,1", 'n/a,"A\nnn",1', 1),
        "die 1,die 2\n"
        + "".join(f"{a},{b}\n" for a, b in zip(ROLLS[::2], ROLLS[1::2], strict=True)),
    ],
    ids=range(12),
)
def test_a_list_of_rolls_is_read_as_people_save_it(tmp_path, text):
    for encoding in ("utf-8-sig", "utf-16"):
        (path := tmp_path / "rolls.csv").write_text(text, encoding, newline="\r\n")
        [row] = table(report_dice(path, "d6"), "Fairness")
        # (20 - 40/6)² / (40/6) + 5 * (4 - 40/6)² / (40/6)
        assert (row["rolls"], row["chi_square"]) == (40, approx(32))


@pytest.mark.parametrize(
    ("text", "die", "said"),
    [
        (lines("{face}") + "7\n", "d6", "rolls.txt:41: the die has no face '7'"),
        ("7\n" + lines("{face}"), "d6", "rolls.txt:1: the die has no face '7'"),
        (lines("{who},{face}", "red,blue\n"), "d6", "more than one column.*red and blue"),
        ("about 4\n" + lines("{face}"), "d6", "rolls.txt:1: the die has no face 'about'"),
        (lines("Ann,{face}", "Ann,n/a\n"), "d6", "rolls.txt:1: the die has no face 'n/a'"),
        (
            lines("Ann,{face}", "who,roll\nBob,NaN\n"),
            "d6",
            "rolls.txt:2: the die has no face 'NaN'",
        ),
        ("nothing here\n", "d6", "holds no roll"),
        ("1\n", "d1", "There is no die"),
    ],
    ids=range(8),
)
def test_a_list_that_leaves_a_doubt_says_where(tmp_path, text, die, said):
    (tmp_path / "rolls.txt").write_text(text)
    with pytest.raises(BadInput, match=said):
        report_dice(tmp_path / "rolls.txt", die)


def test_the_command_tests_a_real_die(cli):
    Path("rolls.csv").write_text(lines("{who},{face}", "red,blue\n"))
    printed = cli("report", "dice", "rolls.csv", "--die", "d6", "--column", "Blue").stdout
    assert "6 in 50.0% of rolls" in printed.splitlines()[1]
    assert "read in rolls.csv, column blue" in printed
    assert "--die d6" in cli("report", "dice", "rolls.csv", status=2).stderr
    Path("faces.txt").write_text("hit Hit miss\n" * 10)
    printed = cli("report", "dice", "faces.txt", "--die", "hit,hit,miss").stdout
    assert "No sign of bias in 30 rolls" in printed


def test_a_game_and_its_board_draw_themselves_in_their_language_and_keep_secrets():
    game = scripted("game white-death\nboard street\nplace Ann a\nplace walker c\nAnn: move b\n")
    french = game.in_language("fr")
    assert "Rôdeur" in french.scene()._repr_svg_()
    assert "Rôdeur" not in game.scene()._repr_svg_()
    assert "Ann moves from a to b" in game._repr_html_()

    def shown(each):
        page = each._repr_html_()
        return (page + base64.b64decode(re.search(r'base64,([^"]+)', page)[1]).decode()).lower()

    hands = scripted("game tavern\nseat Ann 0 with cask\nseat Bob 0 with cup\nturn Ann\n")
    assert "cask" in shown(hands)
    assert "cask" not in shown(hands.as_seat("Bob"))
