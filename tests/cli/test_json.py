"""What a program reads: `play --json`, the fields of events, and errors."""

import doctest
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from logs import POSITION, scripted
from manual import ROOT, blocks

from deadreckon.cli.main import COMMANDS, deadreckon

SHOT = "game green-horde\nboard a b\nplace Seli a with short-bow\nplace 2 walker b\n"
REQUESTS = [
    {"op": "open", "script": SHOT},
    {"op": "judge", "move": "attack b", "rolls": [[4]], "draws": [], "answers": []},
    {"op": "odds", "move": "attack b"},
    {"op": "ask", "question": "sight a b", "at": 1},
    {"op": "correct", "placements": ["place fatty b"], "reason": "forgotten", "abandon": False},
    {"op": "do", "move": "noise", "id": "x"},
    {"op": "why", "what": "a noise"},
    {"op": "undo", "to": "-1", "reason": "", "override": False},
    *({"op": name} for name in ("moves", "state", "values", "log", "script", "reload")),
]
JSON = st.recursive(
    st.sampled_from([None, True, -1, 0, 10**30, 0.5, "", "x", "do", "\ud800", "\x1b[2J\u2028"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def converse(cli, *requests, arguments=()):
    lines = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests)
    said = cli("play", *arguments, "--json", input=b"\r\n\n".join(lines))
    assert said.stderr == ""
    return [json.loads(line) for line in said.stdout.splitlines()]


def test_the_conversation_of_the_manual(cli):
    text = next(each.text for each in blocks(ROOT / "docs/oracle.md") if each.language == "text")
    said = cli("play", "--json", input="\n".join(re.findall(r"(?m)^> (.*)", text))).stdout
    for shown, line in zip(re.findall(r"(?m)^< (.*)", text), said.splitlines(), strict=True):
        assert doctest.OutputChecker().check_output(shown, line, doctest.ELLIPSIS), line


def test_each_request_is_answered_on_one_line(cli):
    replies = converse(cli, *REQUESTS)
    assert [each["ok"] for each in replies] == [True] * len(REQUESTS)
    by_op = {request["op"]: reply for request, reply in zip(REQUESTS, replies, strict=True)}
    happened = by_op["judge"]["result"]["parts"][0]["stages"][0]["happenings"]
    assert [e["fields"]["count"] for e in happened if e["type"] == "zombies_killed"] == [1]
    assert (by_op["do"]["id"], by_op["do"]["moves"]["seat"]) == ("x", "Seli")
    assert by_op["values"]["result"]["b"] == {"walker": 2, "fatty": 1}


def test_a_bad_request_is_answered_and_the_next_is_played(cli):
    bad = [b"{", b"[]", b"\xff", b"[" * 10**5, {}, {"op": "dance"}, {"op": "do", "mvoe": "rest"}]
    scripted(POSITION, "g.jsonl")
    *errors, last = converse(cli, *bad, {"op": "do", "move": "rest"}, arguments=["g.jsonl"])
    assert [(each["ok"], each["error"]) for each in errors] == [(False, "bad-input")] * len(bad)
    assert "Did you mean 'move'" in errors[-1]["message"]
    assert last["result"]["receipt"] in cli("verify", "g.jsonl").output


def test_a_seat_is_told_only_what_it_may_know_and_bots_play_the_others(cli):
    scripted(POSITION.replace("\n", "\nparty Ann, Bob\n", 1), "g.jsonl")
    asked = ({"op": "log"}, {"op": "state"}, {"op": "script"}, {"op": "do", "move": "rest"})
    arguments = ["g.jsonl", "--as", "Ann", "--bot", "Bob=random"]
    log, state, script, done = converse(cli, *asked, arguments=arguments)
    assert "cask" not in json.dumps([log, state["result"]["players"]])
    assert (script["ok"], len(done["bots"]) > 0) == (False, True)


@given(st.data())
def test_any_request_gets_a_result_or_a_clear_error(data):
    opening = json.dumps(REQUESTS[0]).encode() + b"\n"
    request = dict(data.draw(st.sampled_from(REQUESTS)))
    request[data.draw(st.sampled_from([*request, "id", "at"]))] = data.draw(JSON)
    line = json.dumps(request).encode()
    line = line[: data.draw(st.integers(1, 8 * len(line)))]
    reply = json.loads(
        CliRunner()
        .invoke(deadreckon, ["play", "--json"], input=opening + line)
        .stdout.splitlines()[1]
    )
    assert reply["ok"] or (reply["status"] < 3 and reply["message"])


def test_the_story_gives_fields_but_never_the_seed(cli):
    cli("new", "green-horde", "g.jsonl", "--seed", "our-secret")
    said = cli("log", "g.jsonl", "--json").stdout
    assert json.loads(said)[0]["events"][0]["fields"]["party"] == ["Seli", "Rolf", "Megan"]
    assert "our-secret" not in said


@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("demo", "serve")])
def test_an_error_under_json_is_json(cli, command):
    for arguments in (["--no-such-flag"], ["missing.jsonl"], ["missing.jsonl", "x"]):
        said = CliRunner().invoke(deadreckon, [command, *arguments, "--json"], input="")
        assert (said.exit_code, said.stderr) == (2, ""), said.output
        assert json.loads(said.stdout)


def test_an_error_says_where(cli):
    Path("p.toml").write_text("[equipment.sword]\ndice = 99")
    told = json.loads(cli("new", "green-horde", "g", "--pack", "p.toml", "--json", status=2).stdout)
    assert (told["error"], told["problems"][0][:9]) == ("bad-input", "p.toml:2:")
    (reply,) = converse(cli, {"op": "open", "script": SHOT + "Seli: search"})
    assert (reply["error"], reply["line"], reply["status"]) == ("refused", 5, 1)
