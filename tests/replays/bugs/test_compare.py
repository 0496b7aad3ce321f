"""The differential run, on the manual's toy engine and on programs that misbehave."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from manual import ROOT, blocks

TOY = next(each.text for each in blocks(ROOT / "docs/oracle.md") if each.file == "toy.py")
NOISE = "game green-horde\nboard a b\nplace Seli a\nplace Rolf b\nSeli: noise\nSeli: noise\n"
MIRROR = """
import json, sys
from deadreckon.replays.api import Refused, game_of, parse_script

for request in map(json.loads, sys.stdin):
    try:
        if request["op"] == "position":
            game = game_of(parse_script(request["script"]))
        else:
            game.do(f"{request['by']}: {request['move']}".removeprefix(": "))
        while not game.history.steps[-1].resting:
            if (kind := game.moves().kind) == "roll":
                game.do(" ".join(["roll", *map(str, request["rolls"].pop(0))]))
            elif kind == "draw":
                game.do("draw " + request["draws"].pop(0))
            else:
                game.do(request["answers"].pop(0))
        print(json.dumps({"values": game.values()}), flush=True)
    except Refused:
        print('{"refused": true}', flush=True)
"""


def compared(cli, program, *arguments, status, flags=()):
    Path("program.py").write_text(program)
    command = shlex.join([sys.executable, "program.py", *flags])
    said = cli("compare", *arguments, "--command", command, "--json", status=status)
    return json.loads(said.stdout)


@pytest.mark.parametrize(
    ("bug", "verb", "kind"),
    [
        ("off-by-one", "attack", "values"),
        ("one-token", "noise", "values"),
        ("tireless", "noise", "allowed"),
    ],
)
def test_a_planted_bug_comes_back_as_a_small_script_that_shows_it_alone(cli, bug, verb, kind):
    run = ("green-horde", "--moves", verb, "--seed", "1", "--out", "d.script")
    found = compared(cli, TOY, *run, status=1, flags=[bug])
    assert found["difference"]["kind"] == kind
    assert len(found["script"].splitlines()) <= 14, found["script"]
    assert "1 expectation held" in cli("run", "d.script").output
    compared(cli, TOY, "green-horde", "d.script", status=1, flags=[bug])
    compared(cli, TOY, "green-horde", "d.script", status=0)


@pytest.mark.parametrize("ruleset", ["black-plague", "zna", "project-z"])
def test_what_is_sent_is_enough_to_play_by(cli, ruleset):
    found = compared(cli, MIRROR, ruleset, "--games", "1", "--seed", "1", status=0)
    assert (found["moves"] > 5, found["skipped"]) == (True, 0)


def answering(to_a_move):
    return (
        "import sys, time\nfor line in sys.stdin:\n"
        f"    print({to_a_move} if '\"op\":\"move\"' in line else '{{}}', flush=True)\n"
    )


@pytest.mark.parametrize(
    ("reply", "status", "said"),
    [
        ("sys.exit('out of dice')", 1, "status 1.\nout of dice"),
        ("sys.exit('TypeError' + '\\n    at a frame of its own' * 40)", 1, "status 1.\nTypeError"),
        ('\'{"values": {"Seli": {"xp": null}}}\'', 1, "xp is 0, and your program has null"),
        ("time.sleep(60)", 1, "no answer"),
        ("'{\"refused\": true}'", 1, "refuses `Seli: noise`"),
        ("'debug'", 2, "must go to standard error"),
        ("'{\"value\": {}}'", 2, "Did you mean 'values'"),
        ('\'{"values": {"a": {"nois": 1}}}\'', 2, "Did you mean 'noise'"),
        ('\'{"values": {"Sely": {}}}\'', 2, "Did you mean 'Seli'"),
        ("'{\"skip\": true}'", 2, "Nothing was compared"),
        ("'{}'", 2, "Nothing was compared"),
    ],
)
def test_a_program_that_misbehaves_is_told_how(cli, reply, status, said):
    Path("n.script").write_text(NOISE)
    run = ("green-horde", "n.script", "--shrink-seconds", "0")
    waits = ("--timeout", "2") if "sleep" in reply else ()
    assert said in compared(cli, answering(reply), *run, *waits, status=status)["message"]
