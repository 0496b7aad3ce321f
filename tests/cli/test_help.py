"""`--help` by job, and what a shell offers on Tab."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from deadreckon.cli import commands
from deadreckon.cli.main import COMMANDS, JOBS, deadreckon
from deadreckon.replays.game import Game

ASKING = {
    "bash": """source ./script; compopt() { :; }; COMP_WORDS=(deadreckon %(broken)s)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _deadreckon_completion deadreckon
        echo "%(flag)s${COMPREPLY[@]}" """,
    "zsh": """compdef() { :; }; compset() { IPREFIX=%(flag)s; }; _describe() { print -- $6$offers; }
        source ./script; words=(deadreckon %(line)s); CURRENT=$#words; _deadreckon_completion""",
    "fish": "source script; complete -C 'deadreckon %(line)s'",
}


def offers(line):
    *typed, start = line.split(" ")
    found = ShellComplete(deadreckon, {}, "deadreckon", "").get_completions(typed, start)
    return {each.value if each.type == "plain" else each.type: each.help for each in found}


def test_each_command_is_under_one_job():
    """Put a new one in `JOBS`, in cli/main.py."""
    modules = Path(commands.__file__).parent.glob("[!_]*.py")
    assert sorted(COMMANDS) == sorted(each.stem.replace("_", "-") for each in modules)


@pytest.mark.parametrize(("language", "first"), [("en", "Start here:"), ("fr", "Pour commencer")])
def test_help_lists_the_few_that_a_player_needs_first(cli, language, first):
    lists = re.findall(r"(?m)^(\S.*):\n((?:  .*\n)+)", cli("--lang", language, "--help").stdout)
    listed = [tuple(re.findall(r"(?m)^  ([a-z-]+) ", rows)) for _, rows in lists]
    assert listed[:-1] == [names for _, names in JOBS]
    assert f"{lists[0][0]}:".startswith(first) and {"ask", "judge"} <= set(listed[0])
    assert len(listed[0]) <= 7


def test_tab_offers_commands_and_options_with_their_meaning_in_either_language():
    assert set(offers("")) == set(COMMANDS)
    assert offers("ju")["judge"].startswith("Rule on a move")
    assert offers("--lang fr ju")["judge"].startswith("Arbitrer")
    assert offers("--lang fr new --pac") == {"--pack": "Ajouter un pack par-dessus les nôtres."}
    assert set(offers("campaign s")) == {"show", "start"}


def test_tab_offers_values():
    assert set(offers("new gre")) == {"green-horde"}
    assert "first-light" in offers("new green-horde g.jsonl --scenario ")
    assert set(offers("--lang f")) == {"fr"}
    assert "luck" in offers("report ")
    assert "svg" in offers("export g.jsonl --as ")
    assert set(offers("show ")) == set(offers("new zna g.jsonl --pack ")) == {"file"}
    assert offers("mark g.jsonl ") == {}


def test_tab_offers_ask_a_ruleset_unless_a_file_fits(cli):
    cli("new", "green-horde", "evening.jsonl", "--seed", 1)
    assert set(offers("ask gre")) == {"green-horde"}
    assert set(offers("ask e")) == set(offers("ask ~/")) == {"file"}


def test_help_shows_no_empty_default(cli):
    assert [name for name in COMMANDS if 'default: ""' in cli(name, "--help").output] == []


def test_tab_offers_the_next_word_of_each_legal_move(cli):
    cli("new", "green-horde", "g.jsonl", "--seed", 1)
    game = Game.open("g.jsonl")
    legal = [move.split() for move in game.moves().moves]
    assert set(offers("do g.jsonl ")) == {move[0] for move in legal} == {"deal", "give"}
    assert set(offers("judge g.jsonl give ")) == {"Hammer", "Mana", "Short"}
    assert set(offers("judge g.jsonl give short bow to r")) == {"Rolf"}
    assert set(offers("--lang fr do g.jsonl do")) == {"donner"}
    assert set(offers("show g.jsonl --seat ")) == set(game.state()["seats"])


def test_tab_never_complains_and_offers_nothing_that_a_shell_would_run(cli, capsys):
    Path("bad.jsonl").write_text("no log")
    for line in ("do bad.jsonl ", "do none.jsonl@9 ", "new zz g --scenario ", "zz --zz z"):
        assert offers(line) == {}
    assert offers("--lang zz ju") and capsys.readouterr().err == ""
    players = ("--player", "$(x)=medic,runner", "--player", "Ben=guard,bruiser")
    cli("new", "zna", "g.jsonl", *players)
    assert set(offers("show g.jsonl --seat ")) == {"Ben"}


@pytest.mark.parametrize("shell", ASKING)
@pytest.mark.parametrize(
    ("line", "flag", "offer"),
    [
        ("--lang fr ju", "", r"judge.Arbitrer.*,.*"),
        ("export g.jsonl --as=ht", "--as=", "--as=html"),
        ("judge g.jsonl@1 no", "", "noise"),
        ("show g.jsonl --seat Se", "", "Seli"),
    ],
)
def test_each_shell_completes_with_its_script(cli, shell, line, flag, offer, tmp_path):
    if not shutil.which(shell):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{shell} is not installed")
    Path("script").write_text(cli("completion", shell).stdout)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    Path("g.script").write_text("game green-horde\nplace Seli a\n")
    cli("run", "g.script", "--out", "g.jsonl")
    asking = ASKING[shell] % {
        "line": line,
        "broken": re.sub("[=@]", r" \g<0> ", line),
        "flag": flag,
    }
    done = subprocess.run([shell, "-c", asking], env=environment, capture_output=True)
    offer = offer.partition(".")[0] if shell == "bash" else offer  # Bash shows no meanings.
    assert re.fullmatch(offer, done.stdout.decode().strip()), done


@pytest.mark.parametrize("line", ["shrink --help --lang fr", "campaign --lang fr -h"])
def test_the_language_may_be_named_anywhere(cli, line):
    assert "Afficher" in cli(*line.split()).stdout
