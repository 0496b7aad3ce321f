"""Whatever is wrong with a log, each command says so once, with the contract's exit status."""

from pathlib import Path

import pytest
from logs import POSITION, bot_log, first_event, forged, scripted

from deadreckon.events.limits import SCRIPT_BYTES

LOG = bot_log()
READERS = [["moves"], ["log"], ["show"], ["do", "rest"], ["branch", "b.jsonl"], ["audit"]]


def opening(**fields):
    return forged(LOG, lambda steps: steps[0]["events"][0].update(fields))


def a_roll(**fields):
    return forged(LOG, lambda steps: first_event(steps, "dice_rolled")[1].update(fields))


LOGS = {
    "missing": (None, 2, "does not exist"),
    "empty": (b"", 2, "is empty"),
    "foreign": (b"name,score\nAnn,3\n", 2, "not a deadreckon log"),
    "cut in its first line": (LOG[:200], 1, "line 1"),
    "edited": (LOG.replace(b'"step":2,', b'"step":2, '), 1, "line 3"),
    "newer format": (opening(format=2), 2, "needs a newer version"),
    "unknown ruleset": (opening(ruleset="chess"), 2, "'chess'"),
    "unknown type": (a_roll(type="dice_juggled"), 2, "needs a newer version"),
    "unknown field": (a_roll(spin=3), 2, "needs a newer version"),
}


@pytest.mark.parametrize("command", READERS, ids=lambda command: command[0])
@pytest.mark.parametrize("kind", LOGS)
def test_a_bad_log_gets_one_message_and_is_left_as_it_is(cli, kind, command):
    data, status, message = LOGS[kind]
    path = Path("game.jsonl")
    if data is not None:
        path.write_bytes(data)
    result = cli(command[0], path, *command[1:], status=status)
    assert result.output.count(message) == 1
    assert {p.name: p.read_bytes() for p in Path().iterdir()} == (
        {} if data is None else {path.name: data}
    )


def test_a_point_past_the_end_says_where_the_end_is(cli):
    scripted(POSITION, "game.jsonl")
    assert "steps 0 to 1" in cli("log", "game.jsonl@40", status=2).stderr


def test_a_torn_line_is_reported_and_skipped_and_verify_says_no(cli):
    Path("game.jsonl").write_bytes(LOG[:-20])
    assert "is torn" in cli("moves", "game.jsonl").stderr
    assert "is torn" in cli("verify", "game.jsonl", status=1).output


def test_an_illegal_move_gets_its_rule_the_facts_and_the_nearest_legal_moves(cli):
    scripted(POSITION, "game.jsonl")
    said = cli("do", "game.jsonl", "play cask", status=1).output
    for part in ("tavern.hand", "Ann holds no cask", "play Cup"):
        assert part in said


def test_a_mistyped_move_gets_the_nearest_word(cli):
    scripted(POSITION, "game.jsonl")
    assert "'Jug'" in cli("do", "game.jsonl", "play jugg", status=2).stderr


def test_a_bad_script_gets_line_column_and_the_nearest_word(cli):
    Path("bad.script").write_text("game tavern\n\nseat Ann 0 with jugg\n")
    said = cli("run", "bad.script", status=2).output
    assert "bad.script:3:17:" in said
    assert "'Jug'" in said


def test_a_bad_pack_gets_file_line_and_key_and_opens_no_game(cli):
    Path("mine.toml").write_text("[cards.cup]\ncopies = 2\ndise = 3\n")
    said = cli("new", "tavern", "game.jsonl", "--pack", "mine.toml", status=2).stderr
    assert "mine.toml:3" in said
    assert "'dice'" in said
    assert not Path("game.jsonl").exists()


@pytest.mark.parametrize("command", [["log"], ["show"], ["moves"], ["audit"], ["verify"]])
def test_a_strangers_log_sends_no_escape_codes(command, capsys, tmp_path):
    from deadreckon.cli.main import deadreckon

    hostile = "Ann\x1b]0;title\x07\x9b2J\u202e"
    path = tmp_path / "game.jsonl"
    escaped = hostile.encode("unicode_escape").replace(b"\\x", b"\\u00")
    path.write_bytes(forged(LOG.replace(b"Ann", escaped), lambda steps: steps.pop()))
    with pytest.raises(SystemExit):
        deadreckon([*command, str(path)], color=True)
    said = "".join(capsys.readouterr())
    assert said
    for code in ("\x1b]", "\x07", "\x9b", "\u202e"):
        assert code not in said


def test_sql_on_standard_input_that_is_past_the_limit_is_refused_and_not_cut(cli):
    scripted(POSITION, "game.jsonl")
    sql = "SELECT 1".ljust(SCRIPT_BYTES) + "+ 1"
    assert "past the limit" in cli("query", "game.jsonl", input=sql, status=2).stderr


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "zna", "--out", ""],
        ["simulate", "zna", "--out", "-"],
        ["verify", ""],
        ["query", "-f", "", "."],
        ["new", "zna", "g.jsonl", "--pack", ""],
    ],
)
def test_an_unset_variable_or_a_dash_is_not_taken_for_a_path(cli, command):
    assert "takes the name of a file or folder" in cli(*command, status=2).output
    assert list(Path().iterdir()) == []


def test_a_dash_is_standard_output_and_a_file_is_no_folder(cli):
    Path("game.jsonl").write_bytes(LOG)
    export = ("export", "game.jsonl", "--as", "script")
    assert cli(*export, "--out", "-").stdout == cli(*export).stdout
    assert "Not a directory" in cli(*export, "--out", "game.jsonl/x", status=2).output
