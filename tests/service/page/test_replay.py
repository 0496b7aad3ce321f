import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from logs import POSITION, bot_log, scripted
from pages import figures, figures_of, fits, flaws, open_tab, press, shows
from playwright.sync_api import expect
from servers import PATIENCE

from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.events.kernel import DiceRolled
from deadreckon.events.message import Name
from deadreckon.events.store import MemoryStore
from deadreckon.replays.game import Game

pytestmark = pytest.mark.xdist_group("page")

TURNS = f"{POSITION}Ann: play jug\nroll 5 1\nanswer keep\nBob: rest\ndraw cup\nAnn: rest\n"
MARKUP = "<img src=x onerror=alert(1)></script><b>"


def early_game(ruleset, steps=80):
    lines = bot_log(ruleset=ruleset).splitlines()[:steps]
    return Game.open(MemoryStore(lines))


def first_roll(game):
    return next(
        (step.step, index, event)
        for step in game.steps()[1:]
        for index, event in enumerate(step.events)
        if isinstance(event, DiceRolled) and event.faces
    )


def hosted(server, game):
    """As a branch, since a service takes each game once."""
    return server.upload(game.branch().recorder.store.read())


def check_replay(page, game):
    """From the first step to the first roll by the slider, and from there to its reasons."""
    step, index, roll = first_roll(game)
    shows(page, 0)
    page.get_by_role("slider").fill(str(step))
    shows(page, step)
    scene = game.at(step).scene()
    assert figures(page) == figures_of(scene)
    expect(page.locator(".sheet")).to_have_count(len(scene.sheets))
    sentence = page.locator(f'.story [data-key="{step}.{index}"]')
    faces = sentence.locator(".die").evaluate_all("all => all.map(die => die.dataset.face)")
    assert faces == [str(face) for face in roll.faces]
    sentence.click()
    statement = game.voice(game.history.rules(step)[roll.rule].statement)
    expect(page.get_by_role("tabpanel")).to_contain_text(statement)
    assert fits(page)


def test_a_game_is_replayed_on_a_phone_in_the_dark(visit, server):
    game = early_game("green-horde")
    page = visit(f"{hosted(server, game).links['referee']}@0", narrow=True, color_scheme="dark")
    check_replay(page, game)
    for tab in ("Story", "Play", "Judge", "Branch"):
        open_tab(page, tab)
        assert flaws(page) == []


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_an_exported_file_replays_with_no_server(visit, cli, ruleset):
    game = early_game(ruleset)
    game = Game.of(game.history.prefix(first_roll(game)[0]), "g.jsonl")
    cli("export", "g.jsonl", "--as", "html", "--out", "g.html")
    page = visit(Path("g.html").resolve().as_uri(), offline=True)
    check_replay(page, game)
    assert page.evaluate("() => performance.getEntriesByType('resource').length") == 0


def test_what_a_search_finds_is_shown_from_its_start(visit, server):
    page = visit(hosted(server, early_game("green-horde")).links["referee"], narrow=True)
    open_tab(page, "Story")
    page.get_by_role("searchbox").fill("moves")
    expect(page.locator(".story .sentence").first).to_be_in_viewport()


def test_keys_walk_and_every_point_has_its_own_address(visit, server):
    game = scripted(TURNS)
    game.at(3).mark("the push")
    links = hosted(server, game).links
    page = visit(f"{links['referee']}@mark:the push")
    shows(page, 3)
    for key, point in [
        ("Home", (0,)),
        ("ArrowRight", (1,)),
        ("]", (4,)),
        ("ArrowLeft", (3,)),
        ("[", (0,)),
        ("ArrowRight", (1,)),
        ("j", (2, 0)),
    ]:
        page.keyboard.press(key)
        shows(page, *point)
    expect(page.locator("ins")).to_have_text(["cup"])
    expect(page).to_have_url(re.compile("event=0.*@2$"))
    again = visit(page.url)
    shows(again, 2, 0)
    again.keyboard.press("k")
    shows(again, 1)
    again.get_by_label("Go to").select_option(label="⚑ Mark: the push")
    shows(again, 3)
    expect(again.locator('[data-changed="coin"]')).to_have_count(1)


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_a_figure_chosen_by_keyboard_says_what_the_rules_say_of_it(visit, server, ruleset):
    game = early_game(ruleset, 40)
    scene, state = game.scene(), game.history.state_at(game.step)
    figure = max(scene.figures, key=lambda each: each.enemy)
    page = visit(f"{hosted(server, game).links['referee']}@{game.step}")
    page.locator(f'[data-figure="{figure.name}"][data-in="{figure.area}"]').press("Enter")
    reply = page.locator(".reply")
    expect(reply).to_contain_text(game.voice(Name(figure.name)))
    parts = [game.ask(each).parts[0] for each in game.ruleset.facts_about(state, figure).values()]
    for part in parts:
        expect(reply).to_contain_text(f"Answer: {part.told}")
    assert bool(page.locator(".pointed").count()) == any(part.areas for part in parts)


def test_branch_and_diff(visit, server):
    alone = scripted(TURNS.replace("tavern", "tavern\nseed a-tree-of-its-own"))
    page = visit(f"{server.upload(alone.recorder.store.read()).links['referee']}@1")
    open_tab(page, "Branch")
    page.get_by_label("Label").fill("Ann rests")
    press(page, "Branch after step 1")
    press(page, "rest")
    shows(page, 3)
    open_tab(page, "Branch")
    expect(page.locator(".tree li")).to_have_count(2)
    expect(page.locator(".tree")).to_contain_text("Ann rests (this one) from step 1, to step 3")
    page.get_by_label("Other game").select_option(label="Ann rests")
    page.get_by_label("Its point").fill("99")
    press(page, "Compare with step 3")
    expect(page.get_by_role("tabpanel")).to_contain_text("@99 is past the end")
    other = page.get_by_label("Other game").locator("option").filter(has_not_text="Ann rests")
    page.get_by_label("Other game").select_option(other.get_attribute("value"))
    page.get_by_label("Its point").fill("3")
    press(page, "Compare with step 3")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".differences")).to_contain_text("Ann: coins 1 → 0, hand Cup → Jug, Cup")
    expect(dialog.locator('[data-changed="Ann"]')).to_have_count(2)
    expect(dialog.locator("ins")).to_have_text(["cup", "jug, cup"])
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)


def test_two_points_of_one_game_are_compared_from_the_earlier(visit, server):
    page = visit(f"{hosted(server, scripted(TURNS)).links['referee']}@3")
    open_tab(page, "Branch")
    expect(page.locator(".tree")).to_contain_text("(this one)")
    page.get_by_label("Its point").fill("1")
    press(page, "Compare with step 3")
    expect(page.locator(".differences")).to_contain_text("Ann: coins 0 → 1")


def test_afterwards_there_are_the_audit_the_reports_and_the_log(visit, server):
    log = bot_log(seed="afterwards")
    page = visit(server.upload(log).links["Bob"], narrow=True)
    open_tab(page, "Record")
    panel = page.get_by_role("tabpanel")
    expect(panel).to_contain_text("no difference from the rules")
    expect(panel).to_contain_text("This game: ")
    page.get_by_label("Report").select_option("luck")
    expect(panel.locator("table").first).to_contain_text("Ann")
    expect(panel.locator("img").first).to_have_js_property("complete", True)
    assert panel.locator("img").first.evaluate("image => image.naturalWidth") > 0
    with page.expect_download() as saved:
        press(page, "Download the log")
    assert Path(saved.value.path()).read_bytes() == log
    assert fits(page)


def test_names_and_notes_stay_text_under_a_strict_policy(visit, server, cli):
    game = scripted(POSITION.replace("Bob", "<b>&amp"), "g.jsonl")
    game.mark("<i>m</i>", MARKUP)
    cli("export", "g.jsonl", "--as", "html", "--out", "g.html")
    for address in (hosted(server, game).links["referee"], Path("g.html").resolve().as_uri()):
        page = visit(f"{address}{'' if '#' in address else '#'}@2", excused=["TrustedHTML"])
        shows(page, 2)
        expect(page.locator(".story")).to_contain_text(MARKUP)
        assert figures(page) == ["<b>&amp", "Ann"]
        expect(page.locator("img, b, i")).to_have_count(0)
        with pytest.raises(Exception, match="TrustedHTML"):
            page.evaluate("() => { document.body.innerHTML = '<b>'; }")
    policy = server.http.get(f"{server.base}/").headers["content-security-policy"]
    assert re.match(
        r"default-src 'none'; script-src 'self' 'sha256-\S+'; style-src 'self';", policy
    )


def test_view_opens_a_local_log_and_leaves_nothing_beside_it(visit, tmp_path):
    scripted(TURNS, tmp_path / "my game.txt")
    command = [sys.executable, "-m", "deadreckon.cli", "view", "my game.txt@round:2", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as viewer:
        try:
            page = visit(viewer.stdout.readline().strip())
            shows(page, 4)
            page.goto("about:blank")
        finally:
            viewer.send_signal(signal.SIGINT)
        assert viewer.communicate(timeout=PATIENCE) == ("", "")
    assert [each.name for each in tmp_path.iterdir()] == ["my game.txt"]
