"""The built app in real browsers. The tests share one phone, which saw the host once."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import build_app
import msgspec
import pytest
from pages import flaws, open_tab, press, shows
from phones import (
    WATCHER,
    Phone,
    StaticHost,
    ask,
    chromium,
    firefox,
    log_of,
    needed,
    next_move,
    send,
    send_and_go,
    webkit,
)
from playwright.sync_api import expect, sync_playwright
from servers import PATIENCE, Server

from deadreckon.core.games import SHIPPED
from deadreckon.events.store import MemoryStore
from deadreckon.replays import session
from deadreckon.replays.game import Game
from deadreckon.replays.inquiry import Inquiry
from deadreckon.service.pocket.engine import Engine

pytestmark = pytest.mark.xdist_group("app")

SLOW = 3 * PATIENCE
GAMES = "/api/v1/games"
DISPUTES = {
    "black-plague": ("board street\nplace Ann a", "move b"),
    "green-horde": ("board street\nplace Seli a with short-bow\nplace 2 walker b", "attack b"),
    "white-death": ("board street\nplace Ogon a", "move b"),
    "eternal-empire": ("board street\nplace Shao a", "move b"),
    "zna": ("board street\nplace medic a2\nplace drifter j2", "move a3"),
    "project-z": ("board open\nplace Ada at 18,15", "move to 18,12"),
}


@pytest.fixture(scope="module")
def parts():
    needed(shutil.which("npm"), "Node")
    return build_app.parts()


@pytest.fixture(scope="module")
def app(parts):
    return build_app.assemble(*parts)


@pytest.fixture(scope="module")
def host(app):
    with StaticHost(app) as running:
        yield running


@pytest.fixture(scope="module")
def installed(host, tmp_path_factory):
    needed(chromium(), "Chromium")
    expect.set_options(timeout=1000 * SLOW)
    with sync_playwright() as playwright:
        phone = Phone(playwright, tmp_path_factory.mktemp("phone"), host.base, SLOW)
        phone.open()
        phone.context.close()
        host.is_up = False
        phone.start()
        yield phone
        phone.context.close()


@pytest.fixture
def phone(installed):
    """On the front page, with no network."""
    if installed.page.url != installed.base:
        installed.open()
    installed.errors.clear()
    yield installed
    assert [each for each in installed.errors if "fetching the script" not in each] == []


def link_to(ruleset):
    position, move = DISPUTES[ruleset]
    asked = {"script": f"game {ruleset}\n{position}\n", "move": move, "ask": "judge"}
    return f"?/judge#{urlencode(asked)}"


def test_it_is_small_and_its_engine_is_downloaded_once(phone, host, app):
    assert build_app.over_the_wire(app) <= 10_000_000
    large = [name for name, data in app.items() if len(data) > 1_000_000]
    assert sorted(name for name in host.asked if name in large) == sorted(large)


def test_it_has_the_licences_of_what_it_holds(parts):
    texts = dict(
        each.split("\n\n", 1)
        for each in re.split(r"\n-{79}\n", parts[0]["licences.txt"].decode())[1:]
    )
    assert "Mozilla Public License Version 2.0" in texts["Pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in texts["CPython"]
    pinned = re.findall(r"(?m)^(\S+)==(\S+)", build_app.app_runtime._REQUIREMENTS.read_text())
    assert {f"{name.replace('-', '_')} {version}" for name, version in pinned} < set(texts)


def test_offline_it_rules_on_a_dispute_in_each_game_as_cpython_does(phone):
    page = phone.open(link_to("green-horde"))
    expect(page.locator("#app")).to_contain_text("Legal")
    for ruleset in SHIPPED:
        position, move = DISPUTES[ruleset]
        script = f"game {ruleset}\n{position}\n"
        for kind in ("judge", "odds"):
            order = {"script": script, "inquiry": {"kind": kind, "text": move}}
            lines = ask(page, "/page/positions/inquiries", order)["lines"]
            native = session.inquire_of_script(script, Inquiry(kind, move), "en")
            assert native.ok
            assert [line["text"] for line in lines] == [line.text for line in native.lines]
    question = "can I shoot into a zone with a friend?"
    answer = ask(page, "/page/rulesets/green-horde/questions", {"text": question})
    assert answer == json.loads(msgspec.json.encode(session.answer("green-horde", question, "en")))


def test_offline_it_reviews_a_game(phone):
    game = ask(phone.page, GAMES, {"ruleset": "green-horde", "scenario": "first-light"})["id"]
    page = phone.open(f"?/games/{game}#operator&view=record")
    press(page, "Review the game")
    expect(page.locator(".review")).to_contain_text("at the start, and is")
    press(page, "Stop")
    assert page.locator(".review img").evaluate("image => image.naturalWidth") > 0


def test_three_rounds_with_real_dice_outlive_a_kill_in_mid_move_and_verify(phone, cli):
    chance = random.Random(1)
    game = ask(phone.page, GAMES, {"ruleset": "green-horde", "dice": "table"})["id"]
    moves, kills = f"/page/games/{game}/moves", 0
    summary, order = next_move(phone.page, game, chance)
    while summary["round"] <= 3:
        if summary["round"] == 2 and not kills:
            before, kills = log_of(phone.page, game), 1
            send_and_go(phone.page, moves, order)
            phone.kill()
            phone.start()
            assert log_of(phone.open(), game).startswith(before)
        assert ask(phone.page, moves, order)["ok"]
        summary, order = next_move(phone.page, game, chance)

    page = phone.open(f"?/games/{game}#operator&view=play")
    shows(page, summary["step"])
    page.locator("[data-move]:visible").first.click()
    shows(page, summary["step"] + 1)
    log = log_of(page, game)
    Path("phone.jsonl").write_bytes(log)
    assert cli("verify", "phone.jsonl").exit_code == cli("audit", "phone.jsonl").exit_code == 0
    keys = [step.key for step in Game.open("phone.jsonl").steps() if step.key]
    assert kills and len(keys) == len(set(keys))


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_a_seeded_game_has_the_same_bytes_and_is_replayed_as_on_cpython(phone, ruleset):
    page, chance = phone.page, random.Random(2)
    game = ask(page, GAMES, {"ruleset": ruleset, "seed": "7"})["id"]
    native = Game.open(MemoryStore(log_of(page, game).splitlines()))
    for _ in range(15):
        order = {"move": chance.choice(native.moves().moves), "expect": native.step}
        assert ask(page, f"/page/games/{game}/moves", order)["ok"]
        log = log_of(page, game)
        times = iter(json.loads(line)["at"] for line in log.splitlines()[native.step + 1 :])
        native.recorder.clock = times.__next__
        native.as_seat("referee").do(order["move"])
        assert native.recorder.store.read() == log

    branch, engine = ask(page, f"{GAMES}/{game}/branches", {"at": "9"})["id"], Engine()
    for each in (game, branch):
        engine.load(each, log_of(page, each), b"", "")
    asked = [
        ("frame?at=9", None),
        ("comparisons", {"other": branch}),
        ("verdicts", {"text": native.receipt}),
        *(("inquiries", {"at": "9", "inquiry": {"kind": kind}}) for kind in ("why", "audit")),
    ]
    for path, order in asked:
        path, body = f"/page/games/{game}/{path}", json.dumps(order).encode() if order else b""
        said = {each: ask(page, path, order, language=each) for each in ("en", "fr")}
        assert said["en"] != said["fr"] and said["en"].get("ok", True)
        for language, found in said.items():
            _, wanted = engine.answer("POST" if order else "GET", path, "operator", language, body)
            assert found == json.loads(wanted)


def test_a_game_is_reviewed_and_a_board_is_drawn(phone):
    game = ask(phone.page, GAMES, {"ruleset": "green-horde", "seed": "1"})["id"]
    assert ask(phone.page, f"/page/games/{game}/reviews", {"evidence": ""})["rollouts"]
    assert "lines" not in ask(phone.page, "/page/rulesets/green-horde/plans", {"plan": "board"})


def test_of_two_tabs_that_move_at_once_one_is_refused_and_both_see_the_move(phone):
    one = phone.page
    game = ask(one, GAMES, {"ruleset": "green-horde", "seed": "1"})["id"]
    two = phone.open(f"?/games/{game}#operator", phone.context.new_page())
    _, order = next_move(one, game, random.Random(1))
    shows(two, order["expect"])
    for key, page in {"one": one, "two": two}.items():
        send_and_go(page, f"/page/games/{game}/moves", order | {"key": key})
    replies = [json.loads(page.evaluate("window.sent")[1]) for page in (one, two)]
    assert sorted(reply["ok"] for reply in replies) == [False, True]
    assert log_of(one, game) == log_of(two, game)
    shows(two, order["expect"] + 1)
    two.close()


def test_a_move_that_cannot_be_stored_is_not_made(phone):
    page = phone.page
    game = ask(page, GAMES, {"ruleset": "green-horde", "seed": "1"})["id"]
    before, (_, order) = log_of(page, game), next_move(page, game, random.Random(1))
    phone.context.close()  # The browser asks for room in advance.
    phone.start()
    devtools = phone.context.new_cdp_session(phone.page)
    origin = {"origin": "/".join(phone.base.split("/")[:3])}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    page = phone.open()
    status, text = send(page, f"/page/games/{game}/moves", order)
    assert status == 507 and "Nothing was recorded" in text
    assert log_of(page, game) == before
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    assert ask(page, f"/page/games/{game}/moves", order)["ok"]
    assert len(log_of(page, game).splitlines()) == order["expect"] + 2


def test_a_back_up_brings_back_the_games_campaigns_and_box_that_the_browser_cleared(phone):
    page = phone.page
    press(page, "New game")
    page.get_by_label("The box of").select_option("green-horde")
    pack = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b"[zombies.walker]\nxp = 7"}
    page.get_by_label("Add packs").set_input_files(pack)
    expect(page.locator(".box summary")).to_contain_text("Green Horde")
    assert flaws(page) == []
    page.get_by_label("Game", exact=True).select_option("zna")
    page.get_by_label("Scenario", exact=True).select_option("campaign:boston")
    press(page, "Start")
    page.locator(".campaign").get_by_role("button", name="Start", exact=True).click()
    press(page, "Show my view")
    shows(page, 0)
    page.locator(".brand").click()
    press(page, "Games")
    listing, box = ask(page, GAMES), ask(page, "/app/box")
    game = listing["games"][0]
    assert game["dice"] == "table" and game["campaign"] == listing["campaigns"][0]["id"]
    log = log_of(page, game["id"])
    with page.expect_download() as saved:
        press(page, "Back up games and packs")

    cleared = {"origin": "/".join(phone.base.split("/")[:3]), "storageTypes": "indexeddb"}
    phone.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    assert (ask(page, GAMES)["total"], ask(page, "/app/box")) == (0, {})
    page.get_by_label("Restore a back-up").set_input_files(saved.value.path())
    expect(page.locator(f'a[href^="./?/campaigns/{game["campaign"]}"]')).to_be_visible()
    assert (log_of(page, game["id"]), ask(page, "/app/box")) == (log, box)
    ask(page, "/app/box/green-horde", {"before": box["green-horde"], "text": ""})


def test_screens_share_one_engine_and_a_game_is_sent_twice_and_deleted(phone, tmp_path):
    page, asked = phone.page, []
    game = ask(page, GAMES, {"ruleset": "green-horde", "seed": "1"})["id"]
    page.evaluate("location.reload()")
    (engine,) = page.workers
    page.on("request", listener := lambda request: asked.append(request.url))
    page.locator(f'a[href^="./?/games/{game}"]:visible').click()
    shows(page, 0)
    page.go_back()
    page.locator(".lobby").wait_for()
    page.go_forward()
    with Server(tmp_path) as server:
        for step in (1, 2):
            open_tab(page, "Play")
            page.locator("[data-move]:visible").first.click()
            shows(page, step)
            open_tab(page, "Record")
            if step == 1:
                page.get_by_label("The operator's link").fill(server.link)
            with phone.context.expect_page() as opened:
                press(page, "Send")
            expect(opened.value.get_by_role("button", name="Host it")).to_be_visible()
            assert opened.value.url == f"{server.base}/receive"
            assert server.ask("GET", "/games").json()["total"] == step - 1
            press(opened.value, "Host it")
            shows(opened.value, step)
            opened.value.close()
            assert server.ask("GET", f"/games/{game}/log").content == log_of(page, game)
        assert server.token not in page.evaluate("JSON.stringify(localStorage)")
    page.remove_listener("request", listener)
    assert [url for url in asked if not url.startswith((phone.base, "blob:", "data:"))] == []

    press(page, "Delete the game")
    press(page, "Delete the game")
    expect(page.locator(".notices")).to_contain_text("It is deleted")
    assert page.workers == [engine]
    assert send(phone.open(), f"{GAMES}/{game}")[0] == 404


def test_it_says_when_the_browser_refuses_to_keep_its_storage(phone):
    page = phone.context.new_page()
    page.add_init_script("StorageManager.prototype.persist = async () => false")
    page.goto(phone.base)
    expect(page.locator(".keeping")).to_contain_text("has not agreed to keep your games")
    page.close()


def test_a_shared_log_opens_on_a_tap_and_a_finished_game_asks_to_be_saved(phone):
    finished = Game.new("green-horde")
    finished.abandon()
    log = finished.recorder.store.read()
    phone.page.evaluate(
        """async log => {
            const body = new FormData();
            body.append("log", new Blob([log]));
            await fetch("share", { method: "POST", body });
        }""",
        log.decode(),
    )
    page = phone.open()
    page.locator(".notices").get_by_role("button", name="Open").click()
    page.locator(".notices").get_by_role("button", name="Download the log").wait_for()
    assert page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
    with page.expect_download() as saved:
        page.locator(".notices").get_by_role("button", name="Download the log").click()
    assert Path(saved.value.path()).read_bytes() == log


def test_a_hidden_hand_waits_behind_a_curtain_for_its_player(phone):
    seating = ask(phone.page, GAMES, {"ruleset": "project-z", "seed": "1"})
    seat, token = next(iter(seating["tokens"].items()))
    page = phone.open(f"?/games/{seating['id']}#{token}")
    expect(page.locator(".curtain")).to_contain_text(seat)
    assert page.locator(".stage").count() == 0
    page.keyboard.press("Escape")
    press(page, "Show my view")
    page.locator(".stage").wait_for()
    page.get_by_label("Your role").select_option("Gang")
    expect(page.locator(".curtain")).to_contain_text("Pass the phone: Gang")
    assert page.locator(".stage").count() == 0
    press(page, "Show my view")
    press(page, f"Pass the phone: {seat}")
    expect(page.locator(".curtain")).to_contain_text(f"Pass the phone: {seat}")


def test_a_running_game_keeps_the_screen_awake_and_speaks_french(phone):
    game = ask(phone.page, GAMES, {"ruleset": "green-horde", "seed": "1"})["id"]
    page = phone.context.new_page()
    page.add_init_script(
        """Object.defineProperty(navigator, "languages", { value: ["fr-CA"] });
        if (window.WakeLock)
            WakeLock.prototype.request = async kind => { document.body.dataset.awake = kind; }"""
    )
    phone.open(f"?/games/{game}#operator", page)
    expect(page.locator("body")).to_have_attribute("data-awake", "screen")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("#app")).to_contain_text("Récit")
    page.close()


def test_long_work_can_be_cancelled(phone):
    page = phone.page
    script = "game green-horde\nboard street\nplace Seli a\nplace 6 walker b\nplace 4 runner c\n"
    order = {"script": script, "inquiry": {"kind": "odds", "text": "enemy-phase"}}
    send_and_go(page, "/page/positions/inquiries", order, times=2000)
    page.locator(".notices").get_by_role("button", name="Cancel").click()
    assert page.evaluate("window.sent")[0] == 499
    assert "total" in ask(page, f"{GAMES}?limit=1")


def test_a_new_version_waits_until_it_is_accepted_and_opens_the_old_games(phone, host, parts):
    def version():
        return json.loads(phone.page.locator("#build").text_content())["version"]

    game = ask(phone.page, GAMES, {"ruleset": "zna", "seed": "1"})["id"]
    old, log = version(), log_of(phone.page, game)
    host.files = build_app.assemble(parts[0] | {"news.txt": b"new"}, parts[1])
    host.is_up, host.asked = True, []
    phone.page.reload()
    phone.page.get_by_role("button", name="Update").wait_for()
    assert not [name for name in host.asked if name.startswith("pyodide")]
    host.is_up = False
    phone.context.close()
    phone.start()
    page = phone.open()
    assert version() == old
    with page.expect_navigation():
        press(page, "Update")
    assert version() != old
    assert log_of(page, game) == log


@pytest.mark.parametrize("command", [firefox, webkit])
def test_it_starts_and_rules_in_other_browsers(app, command, tmp_path):
    watcher = WATCHER.format(link=f"./{link_to('green-horde')}").encode()
    with StaticHost(app | {"watcher.html": watcher}) as host:
        browser = subprocess.Popen(
            [*command(tmp_path, host), f"{host.base}watcher.html"],
            env=os.environ | {"HOME": str(tmp_path)},
            start_new_session=True,
        )
        try:
            shown = host.posted.get(timeout=SLOW)
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
            browser.wait()
    assert "Legal." in shown and "could not" not in shown
