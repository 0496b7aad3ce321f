"""An evening with real dice, cards of the table's own, two mistakes and a missing round."""

import json
from pathlib import Path

import pytest
from logs import first_event, forged

TRANSCRIPT = Path(__file__).with_name("evening") / "friday.txt"


@pytest.fixture
def friday(cli, tmp_path):
    cli("run", TRANSCRIPT, "--as-played", "--out", "friday.jsonl")
    return tmp_path / "friday.jsonl"


def audit_of(cli, log, status=0):
    return json.loads(cli("audit", log, "--json", status=status).stdout)["games"][0]


def test_the_transcript_stops_at_the_shot_out_of_range(cli):
    printed = cli("run", TRANSCRIPT, status=1).output
    assert "friday.txt:8:1: Refused: Seli: attack c2 Short Bow" in printed
    assert "core.range: " in printed


def test_the_audit_names_just_the_two_mistakes_and_the_missing_round(cli, friday):
    found = audit_of(cli, friday)
    assert found["differences"] == []
    assert [(e["kind"], e["author"], e["round"], e["rules"]) for e in found["interventions"]] == [
        ("waiver", "referee", 1, ["core.range"]),
        ("waiver", "referee", 2, ["core.search.once"]),
        ("correction", "Ana", 3, []),
    ]
    story = cli("log", friday).stdout
    assert all(words in story for words in ("dice are real", "draws Ambush", "gains Boar Spear"))


def test_a_real_die_that_was_changed_afterwards_is_caught(cli, friday):
    def better_die(steps):
        first_event(steps, "dice_rolled")[1]["faces"] = [6]

    friday.write_bytes(forged(friday.read_bytes(), better_die))
    cli("verify", friday)
    (difference,) = audit_of(cli, friday, status=1)["differences"]
    assert "rolls 6" in difference["recorded"][0]
    assert "rolls 5" in difference["ruled"][0]


def test_why_a_survivor_has_experience_goes_back_to_the_waiver(cli, friday):
    assert (
        "lets the move stand against 1 rule (core.range)"
        in cli("why", friday, "Seli xp", "--full").stdout
    )


def test_a_replay_without_the_second_search_differs_by_its_card(cli, friday):
    step = audit_of(cli, friday)["interventions"][1]["step"]
    assert "Not legal" in cli("judge", f"{friday}@{step}", status=1).stdout
    cli("branch", f"{friday}@{step - 1}", "fixed.jsonl", "--replay", "--skip")
    changes = cli("diff", friday, "fixed.jsonl").stdout.splitlines()
    assert [line.partition(":")[0] for line in changes] == ["Seli", "the equipment deck"]
    assert changes[0].endswith("Torch, Apples → Short Sword, Torch")
