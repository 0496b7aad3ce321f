"""What a stranger's log, pack or script cannot do, through any command."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import pexpect
import pytest
from click.testing import CliRunner
from logs import POSITION, bot_log, forged

from deadreckon.cli.main import COMMANDS, deadreckon
from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.store import MemoryStore, joined
from deadreckon.replays.game import Game
from deadreckon.replays.reports import REPORTS

CODES = "\x1b]0;title\x07\x1b[3J\x9b3J\u202e\r"
OUR_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")

ON_A_LOG = [
    *([name, "g.jsonl"] for name in ("show", "log", "moves", "why", "verify", "audit", "correct")),
    *([name, "g.jsonl", "--json"] for name in ("show", "log", "moves", "audit")),
    *(["export", "g.jsonl", "--as", form] for form in ("script", "svg")),
    *(["report", name, "g.jsonl"] for name in REPORTS),
    *(["query", "from steps", "g.jsonl", "--format", f] for f in ("table", "csv", "json")),
    ["query", "select error(max(by)) from steps", "g.jsonl"],
    ["tree", "."],
    ["resume", "g.jsonl"],
    ["catch-up", "g.jsonl"],
    ["amend", "g.jsonl@1", "--skip", "--dry-run"],
    ["diff", "g.jsonl@0", "g.jsonl"],
    ["judge", "g.jsonl", "MOVE"],
    ["judge", "g.jsonl", "nonsense"],
    ["ask", "g.jsonl"],
    ["odds", "g.jsonl", "MOVE"],
    ["whatif", "g.jsonl", "MOVE", "MOVE", "--games", "1"],
    ["review", "g.jsonl", "--rollouts", "2", "--jobs", "1", "--bot", "random"],
    ["bisect", "g.jsonl", "game round 1"],
    ["bug", "g.jsonl", "game round 99"],
    ["shrink", "g.jsonl", "--seconds", "1"],
    ["branch", "g.jsonl", "b.jsonl"],
    ["-v", "do", "g.jsonl", "MOVE"],
    ["play", "g.jsonl"],
    ["mark", "g.jsonl", "here"],
    ["undo", "g.jsonl"],
    ["abandon", "g.jsonl"],
]
IN_A_GAMES_WORDS = [
    command for command in ON_A_LOG if {*command}.isdisjoint({"shrink", *REPORTS} - {"summary"})
]
ON_A_PACK_OR_SCRIPT = [
    ["packs", "check", "tavern", "p.toml"],
    ["scenarios", "tavern", "--pack", "p.toml"],
    ["new", "tavern", "n.jsonl", "--pack", "p.toml"],
    ["simulate", "tavern", "--out", "out", "--games", "1", "--pack", "p.toml"],
    ["sweep", "tavern", "--games", "1", "--bot", "random", "--jobs", "1", "--pack", "p.toml"],
    ["compare", "tavern", "s.script", "--command", "cat"],
    ["run", "s.script"],
    ["judge", "s.script"],
]


def renamed(value, change):
    if isinstance(value, dict):
        return {change("", key): renamed_in(key, each, change) for key, each in value.items()}
    return [renamed(each, change) for each in value] if isinstance(value, list) else value


def renamed_in(key, value, change):
    if isinstance(value, list):
        return [renamed_in(key, each, change) for each in value]
    return change(key, value) if isinstance(value, str) else renamed(value, change)


@cache
def hostile_log(ruleset, extra, *also):
    """A game in which each seat, figure, title, id and note ends with `extra`."""
    lines = bot_log(ruleset=ruleset).splitlines()
    game = Game.open(MemoryStore(lines[: min(12, len(lines) // 2)]))
    game.mark("here", "why not")
    game = game.branch(label="other")
    names = {*game.history.opened.party, *game.history.opened.seats}
    free = ("title", "id", "parent", "reason", "label", "author", "purpose", *also)

    def change(steps):
        steps[:] = renamed(steps, lambda key, text: text + extra * (text in names or key in free))

    return forged(joined(game.history.lines), change)


def printed(arguments):
    result = CliRunner().invoke(deadreckon, arguments, color=True, input="/moves\n1\nx\n/board\n")
    assert "Traceback" not in result.output
    return OUR_COLOURS.sub("", result.output_bytes.decode())


def with_a_move(arguments):
    moves = ("rest",)
    with suppress(DeadreckonError):
        moves = Game.open("g.jsonl").moves().moves or moves
    return [moves[-1] if word == "MOVE" else word for word in arguments]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_command_that_opens_a_file_is_tried_here():
    tried = {command[command[0] == "-v"] for command in (*ON_A_LOG, *ON_A_PACK_OR_SCRIPT)}
    elsewhere = {"step", "campaign"}
    no_files = {"completion", "demo", "rules", "fuzz"}
    of_the_service = {"view", "serve", "games", "upload", "links", "migrate"}
    assert set(COMMANDS) - tried == elsewhere | no_files | of_the_service


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_a_log_sends_no_escape_codes(ruleset):
    Path("g.jsonl").write_bytes(hostile_log(ruleset, CODES))
    shown_in = set()
    for command in map(with_a_move, ON_A_LOG if ruleset == "tavern" else IN_A_GAMES_WORDS):
        said = printed(command)
        assert not CONTROLS.search(said), command
        shown_in |= {command[0]} if "]0;title" in said else set()
    assert shown_in >= {"show", "log", "play", "query", "report", "tree"}


def test_nor_do_its_rules_and_kinds():
    Path("g.jsonl").write_bytes(hostile_log("tavern", CODES, "rule", "cites", "kind", "move"))
    for command in map(with_a_move, ON_A_LOG):
        assert not CONTROLS.search(printed(command)), command


@pytest.mark.parametrize(("command", "keys"), [("step", "$\x1b[Ashhhq"), ("play", "\t\t\x03")])
def test_nor_on_a_real_terminal(command, keys):
    Path("g.jsonl").write_bytes(hostile_log("tavern", CODES))
    arguments = ["-m", "deadreckon.cli", command, "g.jsonl"]
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with pexpect.spawn(sys.executable, arguments, env=env, encoding="utf-8", timeout=60) as child:
        child.expect_exact("\x1b[?2004h")  # The prompt has the terminal.
        said = child.before
        child.send(keys)
        said += child.read()
    assert "]0;title" in said
    for code in ("\x1b]", "\x1b[3J", "\x9b", "\u202e"):
        assert code not in said


@pytest.mark.parametrize(
    "pack",
    ["[scenarios.short]\ntitle = TEXT", "[cards.TEXT]", "[cards.cup]\nTEXT = 1", "[TEXT]"],
)
@pytest.mark.parametrize("line", ["# RAW", "RAW", "mark x because TEXT", "expect says TEXT"])
def test_a_pack_or_script_sends_no_escape_codes(pack, line):
    text = json.dumps(CODES)
    Path("p.toml").write_text(pack.replace("TEXT", text))
    line = line.replace("TEXT", text).replace("RAW", CODES[:-1])
    Path("s.script").write_text(f"{line}\n{POSITION}" if "#" in line else POSITION + line, "utf-8")
    said = "".join(map(printed, ON_A_PACK_OR_SCRIPT))
    assert "]0;title" in said
    assert not CONTROLS.search(said)


WATCHED = """
import json, sys
from click.testing import CliRunner
from deadreckon.cli.main import deadreckon

def watch(event, arguments):
    acts = ("open", "os.", "shutil.", "subprocess.", "socket.", "glob.", "import", "compile")
    if event.startswith(acts) and "bait" in str(arguments[:2]):
        print(event, arguments[:2], file=sys.__stdout__)

sys.addaudithook(watch)
for arguments in json.load(sys.stdin):
    CliRunner().invoke(deadreckon, arguments, input="")
open("bait", "w")
"""


def test_no_text_in_a_log_is_opened_imported_or_run():
    extra = "{__import__('bait')}'); copy (select 1) to 'bait'; --/../../bait"
    Path("g.jsonl").write_bytes(hostile_log("tavern", extra))
    commands = [["rest" if word == "MOVE" else word for word in each] for each in ON_A_LOG]
    commands.insert(0, ["export", "g.jsonl", "--as", "parquet", "--out", "tables"])
    child = [sys.executable, "-c", WATCHED]
    seen = subprocess.run(child, input=json.dumps(commands), text=True, capture_output=True)
    assert seen.stdout == "open ('bait', 'w')\n", seen.stderr
    assert list(Path("..").glob("bait*")) == []
    assert [path.name for path in Path().rglob("*bait*")] == ["bait"]


@pytest.mark.parametrize("line", ["game os:system", "game tavern\nproperty os.system"])
def test_a_script_names_only_what_is_installed(cli, line):
    Path("s.script").write_text(line)
    assert "Unknown" in cli("run", "s.script", status=2).output


@pytest.mark.parametrize("name", ["../p.toml", "box\\..\\..\\p.toml", "HERE/p.toml", "C:p.toml"])
def test_a_script_names_no_pack_outside_its_folder(cli, name):
    Path("p.toml").write_text("[pack]")
    Path("sent/box").mkdir(parents=True)
    Path("sent/s.script").write_text(f"game tavern\npack {name.replace('HERE', str(Path.cwd()))}")
    assert "in its own folder" in cli("run", "sent/s.script", status=2).output


@pytest.fixture
def campaign(cli):
    """A campaign in `sent`, whose first game is under way outside that folder."""
    cli("campaign", "start", "zna", "sent/c.jsonl")
    cli("campaign", "next", "sent/c.jsonl", "game.jsonl")
    return Path("sent/c.jsonl")


def test_a_campaign_names_no_game_outside_its_folder(cli, campaign):
    assert "name it yourself" in cli("campaign", "take", campaign, status=2).output
    assert "has not ended" in cli("campaign", "take", campaign, "game.jsonl", status=1).output


def test_a_campaign_sends_no_escape_codes(campaign):
    def change(steps):
        steps[:] = renamed(steps, lambda key, text: text + CODES * (key in ("title", "file")))

    campaign.write_bytes(forged(campaign.read_bytes(), change))
    verbs = ("show", "next", "take", "verify")
    said = "".join(printed(["campaign", verb, str(campaign)]) for verb in verbs)
    assert "]0;title" in said
    assert not CONTROLS.search(said)


@pytest.mark.parametrize("name", ["box/my p.toml", "box\\my p.toml", '"./box/my p.toml"'])
def test_a_script_names_a_pack_beneath_its_folder(cli, name):
    Path("box").mkdir()
    Path("box/my p.toml").write_text("[cards.bowl]\ncopies = 1\ndice = 1")
    Path("s.script").write_text(f"game tavern\npack {name}\nseat Ann 0 with bowl")
    cli("run", "s.script")
