"""The manual is true.

A block that names a file is an excerpt of that file of the project, or else is saved under that
name. Then each `console` block is run, and each `pycon` block. In their output, `...` is any text.
"""

import doctest
import os
import re
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from logs import bot_log, first_event, forged
from manual import PAGES, ROOT, blocks

from deadreckon.cli.main import COMMANDS, deadreckon
from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.replays.audit import audit_files
from deadreckon.replays.paths import find_games
from deadreckon.replays.verify import verify

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_console(text):
    for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text):
        program, *arguments = shlex.split(command.replace("\\\n", ""), comments=True)
        assert program == "deadreckon"
        result = CliRunner().invoke(deadreckon, arguments)
        said = f"$ {command}\n{result.output}"
        assert result.exit_code == 0 or (result.exit_code == 1 and shown.strip(".\n")), said
        assert doctest.OutputChecker().check_output(shown or "...", result.output, FLAGS), said


def run_python(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, "the page", None, 0)
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
    names.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if any(b.file or b.language in ("console", "pycon") for b in blocks(p))],
    ids=lambda page: page.name,
)
def test_the_examples_run_as_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for block in blocks(page):
        if (ROOT / block.file).is_file():
            assert block.text in (ROOT / block.file).read_text("utf-8")
        elif block.file:
            Path(block.file).write_text(block.text, "utf-8")
        elif block.language == "console":
            run_console(block.text)
        elif block.language == "pycon":
            run_python(block.text, names)
    assert [found for found in audit_files(games_in(tmp_path)) if not found.ok] == []


def games_in(folder):
    """Every game that the examples made, and each that a saved script plays."""
    for script in folder.glob("*.script"):
        CliRunner().invoke(deadreckon, ["run", str(script), "--out", f"{script}.jsonl"])
    return find_games([folder]) if any(folder.rglob("*.jsonl")) else []


@every_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8"))
    for file, heading in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or heading in anchors(target), file


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [
        page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []


def test_the_page_of_commands_lists_every_command():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if not re.search(rf"`{name}[ `]", page)] == []


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_the_verifier_on_the_page_of_the_format_agrees_with_ours(ruleset):
    names = {}
    exec(blocks(ROOT / "docs/log-format.md")[-1].text, names)
    log = bot_log(ruleset=ruleset)
    assert names["verify"](log) == verify(log, "game").receipt

    def another_seed(steps):
        first_event(steps, "game_opened")[1]["seed"] = "another"

    for unsound in (log.replace(b'"step":1,', b'"step":1, '), forged(log, another_seed)):
        with pytest.raises(AssertionError):
            names["verify"](unsound)
