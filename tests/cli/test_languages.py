"""The command line speaks the user's language, and programs read the same in any."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from logs import EVENING, POSITION, bot_log, scripted
from prompt_toolkit.document import Document

from deadreckon.cli.main import COMMANDS, deadreckon
from deadreckon.cli.terminal import usage
from deadreckon.cli.terminal.language import speak_with
from deadreckon.cli.terminal.play_prompt import NextWords
from deadreckon.cli.terminal.sitting import Sitting
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.games import SHIPPED
from deadreckon.replays.game import Game
from deadreckon.replays.reports import REPORTS
from deadreckon.replays.tour import showcase


def commands(group=deadreckon, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield (*path, name), (command := group.get_command(context, name))
        yield from commands(command, (*path, name)) if isinstance(command, click.Group) else ()


EVERY_COMMAND = dict(commands())
# Rules' ids, files, flags, hashes, a script's own line and a board's letters are not translated.
_NO_WORDS = re.compile(
    r"\S*\w[./]\w\S*|--[\w-]+|\b[0-9a-f]{6,}\b|`deadreckon .*?`|deadreckon( [a-z]+)*"
    r"|`expect.*?`|►\w+|\bB{3,}\b"
)


def english_in(text, *known):
    """The lines with a word that the pseudo-language did not touch."""
    allowed = set(re.findall(r"[A-Za-z]+", " ".join(map(str, known))))
    return [
        line
        for line in text.splitlines()
        if set(re.findall(r"\b[A-Za-z]{3,}\b", _NO_WORDS.sub("", line))) - allowed
    ]


@pytest.mark.parametrize("path", [(), *EVERY_COMMAND], ids=" ".join)
def test_help_and_wrong_usage_bypass_no_catalogue(cli, path):
    command = EVERY_COMMAND.get(path, deadreckon)
    assert isinstance(command, usage.Command)
    choices = [getattr(each.type, "choices", "") for each in command.params]
    defaults = [each.default for each in command.params]
    said = cli("--lang", "pseudo", *path, "--help").output
    said += cli("--lang", "pseudo", *path, "--zz", "--lang", status=2).output
    for option in (each for each in command.params if isinstance(each, click.Option)):
        said += cli(
            "--lang",
            "pseudo",
            *path,
            f"{option.opts[-1]}={'zz'}" if option.is_flag else option.opts[-1],
            status=2,
        ).output
    assert english_in(said, list(EVERY_COMMAND), choices, defaults, "script log") == []


ON_A_GAME = """
0 new RULESET new.jsonl --seed 1
2 new RULESET new.jsonl
2 new RULESET other.jsonl --scenario zz
2 new RULESET other.jsonl --party zz
2 new RULESET other.jsonl --option zz
0 moves g.jsonl@STEP
0 show g.jsonl@STEP
2 show g.jsonl@99999
2 show zz.jsonl
0 log g.jsonl
2 log g.jsonl --round zz
0 diff g.jsonl@1 g.jsonl
0 branch g.jsonl@STEP b.jsonl
0 branch g.jsonl@STEP again.jsonl --replay
0 do b.jsonl MOVE
2 do b.jsonl zz
1 do g.jsonl MOVE
0 mark b.jsonl zz
0 undo b.jsonl --override --reason zz
0 correct b.jsonl
2 correct b.jsonl zz
0 play b.jsonl
0 resume b.jsonl
2 catch-up b.jsonl
2 amend b.jsonl@1 --skip
0 abandon b.jsonl
0 tree .
0 verify g.jsonl
0 verify .
0 audit b.jsonl
0 audit .
0 judge g.jsonl@STEP MOVE
2 judge g.jsonl --roll 1
0 ask g.jsonl
0 why g.jsonl@STEP
0 odds g.jsonl@STEP MOVE --exact-runs 20 --samples 5
0 whatif g.jsonl@STEP MOVE MOVE --games 1 --jobs 1 --seed 1
0 review g.jsonl@STEP --rollouts 2 --bot random --jobs 1 --seed 1
1 rules RULESET zzzz
0 export g.jsonl --as script --out g.script
2 export g.jsonl --as svg --out g.jsonl
0 run g.script --story
0 bisect g.jsonl "game round 1"
1 bisect g.jsonl "game round 999"
0 bug g.jsonl "game round 999" --out bug.script
1 run bug.script
1 shrink g.script
0 simulate RULESET --out games --seed 1 --jobs 1
0 sweep RULESET --games 1 --bot greedy --jobs 1 --logs swept --sizes SIZE
2 compare RULESET --command zz-no-such-program
0 packs show RULESET
0 packs check RULESET
2 step g.jsonl
2 view zz.jsonl
2 query
2 report zz g.jsonl
2 serve games --store zz
2 games zz
2 upload g.jsonl zz
2 links zz
0 migrate games moved
2 campaign show g.jsonl
"""
_OF_IDS = {"demo", "fuzz", "scenarios", "completion"}
"""What they print is partly ids or SQL, so they have a test of their own."""


def test_every_command_is_tried():
    tried = {line.split()[1] for line in ON_A_GAME.strip().splitlines()}
    assert tried | _OF_IDS == set(COMMANDS)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_no_command_bypasses_the_catalogues(cli, ruleset):
    Path("g.jsonl").write_bytes(bot_log(ruleset=ruleset, bot="greedy"))
    game = Game.open("g.jsonl")
    step = next(each.step for each in game.steps()[8:] if each.resting)
    given = {"RULESET": ruleset, "MOVE": game.at(step).moves().moves[0]}
    given["SIZE"] = str(len(game.history.opened.party))
    names = re.findall(r"\b[A-Z]\w+", json.dumps([game.state(), game.at(step).state()]))
    lines = [*ON_A_GAME.strip().splitlines(), *(f"0 report {name} g.jsonl" for name in REPORTS)]
    found = []
    for status, *words in (shlex.split(line.replace("STEP", str(step))) for line in lines):
        words = [given.get(word, word) for word in words]
        said = cli("--lang", "pseudo", *words, status=int(status), input="?\n/zz\n/moves\n")
        found += [(words[0], line) for line in english_in(said.output, names, words, "moves")]
    assert not found, "\n".join(map(": ".join, found))


def test_the_tour_a_hunt_and_the_scenarios_bypass_no_catalogue(cli):
    toured = cli("--lang", "pseudo", "demo").output.rpartition("$ deadreckon query")[0]
    scenarios = cli("--lang", "pseudo", "scenarios", "green-horde").output.splitlines()
    hunted = cli("--lang", "pseudo", "fuzz", "tavern", "--games", 1, "--jobs", 1, "--seed", 1)
    told = [line for line in toured.splitlines() if not line.startswith("$")]
    said = "\n".join([*told, *(re.sub(r"^[\w-]+ ", "", line) for line in scenarios), hunted.output])
    assert english_in(said, Game.new(showcase().id).state()["seats"]) == []


def test_the_language_is_the_flag_or_else_the_environment(cli, monkeypatch):
    assert "n'existe pas" in cli("judge", "x.jsonl", "rest", "--lang", "fr", status=2).output
    assert "Afficher cette aide" in cli("--help", "--lang=fr").output
    monkeypatch.setenv("DEADRECKON_LANG", "fr")
    assert "Il manque PARTIE." in cli("show", status=2).output
    assert "GAME is missing." in cli("--lang", "en", "show", status=2).output
    assert "no language 'zz'" in cli("--lang", "zz", "--help", status=2).output


@pytest.mark.parametrize("point", ["round:1", "tour 1", "tour : 1", "repère ici", "étape 0"])
def test_a_point_is_typed_in_either_language(cli, point):
    scripted(POSITION + "Ann: rest\n", "g.jsonl").at(0).mark("ici")
    assert len(json.loads(cli("log", f"g.jsonl@{point}", "--json").stdout)) == 1


def test_the_prompt_takes_its_commands_in_french(cli):
    cli("new", "green-horde", "g.jsonl", "--seed", 1)
    typed = ["aide", "distribuer", "annuler", "/repere ici", "/plato", "quitter", "distribuer"]
    text = cli("--lang", "fr", "play", "g.jsonl", input="\n".join(typed)).output
    assert "/déroger RAISON" in text
    assert "«\xa0/plateau\xa0»" in text
    inputs = [type(step.input).__name__ for step in Game.open("g.jsonl").steps()[1:]]
    assert inputs == ["MoveInput", "UndoInput", "MarkInput"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dis", ["distribuer"]),
        ("donner epee ", ["courte"]),
        ("/pl", ["/plateau"]),
        ("dea", ["deal"]),
    ],
)
def test_completion_is_in_the_users_language(typed, offered):
    game = Game.new("green-horde", None, SetUp(seed="1")).in_language("fr")
    with click.Context(deadreckon):
        speak_with(game.voice)
        found = NextWords(Sitting(game, {})).get_completions(Document(typed), None)
        assert [each.text for each in found] == offered


def test_programs_read_the_same_in_any_language(cli):
    Path("g.jsonl").write_bytes(bot_log(ruleset="green-horde", bot="greedy"))

    def read(language):
        def printed(*words):
            return json.loads(cli("--lang", language, *words, "--json").stdout)

        sections = printed("report", "summary", "g.jsonl")["sections"]
        played = printed("simulate", "tavern", "--out", "out", "--seed", 1, "--jobs", 1)
        return (
            printed("moves", "g.jsonl@9")["moves"],
            [passage["said"] for passage in printed("log", "g.jsonl")],
            [(section["columns"], section["rows"]) for section in sections],
            played["results"],
            cli("--lang", language, "query", "from kills", "g.jsonl", "--format", "csv").stdout,
            cli("--lang", language, "bug", "g.jsonl", "game round 99").stdout,
        )

    assert read("fr") == read("en")


def test_english_loads_no_catalogue(tmp_path):
    scripted(POSITION, tmp_path / "g.jsonl")
    spy = (
        "import sys; from deadreckon.cli.main import main; "
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0], file=sys.stderr))"
        "; main()"
    )
    for language in ("en", "fr"):
        command = [sys.executable, "-c", spy, "--lang", language, "show", tmp_path / "g.jsonl"]
        opened = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert ("deadreckon.mo" in opened) == (language == "fr")


def test_words_are_matched_in_english_unless_the_command_names_a_language(cli, monkeypatch):
    Path("g.jsonl").write_bytes(bot_log(ruleset="green-horde"))
    monkeypatch.setenv("DEADRECKON_LANG", "fr")
    cli("bisect", "g.jsonl", "dit rolls")
    cli("bisect", "g.jsonl", "dit obtient", status=1)
    cli("bisect", "g.jsonl", "dit obtient", "--lang", "fr")
    cli("bug", "g.jsonl@0", "dit commence", "--lang", "fr", status=1)
    cli("bug", "g.jsonl@0", "dit opens", "--lang", "fr", "--out", "b.script")
    assert "The bug reproduces." in cli("run", "b.script", "--lang", "en", status=1).output


def test_a_report_is_named_and_read_in_french(cli):
    Path("g.jsonl").write_bytes(bot_log(ruleset="green-horde"))
    assert "«\xa0armes\xa0»" in cli("--lang", "fr", "report", "armse", "g.jsonl", status=2).output
    page = cli("--lang", "fr", "report", "armes", "g.jsonl", "--html").stdout
    assert all(part in page for part in ('lang="fr"', "<td>Épée courte<", "100,0\xa0%"))


def test_a_report_over_several_games_has_each_ones_words(cli):
    for ruleset in ("green-horde", "zna"):
        Path(f"{ruleset}.jsonl").write_bytes(bot_log(ruleset=ruleset))
    said = cli("--lang", "fr", "report", "luck", ".").stdout
    assert all(word in said for word in ("attaque", "Cogneur"))
    assert "named" not in said


def test_mending_a_real_evening_bypasses_no_catalogue(cli):
    scripted(EVENING, "g.jsonl")
    said = [
        cli("--lang", "pseudo", *shlex.split(line)).output
        for line in (
            "amend g.jsonl@7 --insert 'Rolf: move c2' --dry-run",
            "amend g.jsonl@5 --correct 'place 1 fatty b2' --dry-run",
            "do g.jsonl 'redo 5'",
            "amend g.jsonl@4 --skip --yes",
            "audit g.jsonl",
        )
    ]
    assert english_in("".join(said), "Seli Rolf") == []
