"""The app's Python, on CPython."""

import json
import re
from pathlib import Path

import pytest
from litestar.testing import TestClient
from logs import scripted
from solved import THROWN_AWAY

from deadreckon.core.games import SHIPPED
from deadreckon.replays.game import Game
from deadreckon.service.app import create_app
from deadreckon.service.page.routes import ROUTER
from deadreckon.service.pocket import hosting
from deadreckon.service.pocket.engine import Engine
from deadreckon.service.pocket.library import MemoryLibrary
from deadreckon.service.pocket.routes import FIXED, ROUTES
from deadreckon.service.settings import Settings

ROOT = Path(__file__).parents[3]
GAMES = "/api/v1/games"


def send(engine, path, body=None, token="operator", language="en"):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    return engine.answer("GET" if body is None else "POST", path, token, language, data or b"")


def ask(engine, path, body=None, **more):
    status, data = send(engine, path, body, **more)
    assert status == 200, data
    return json.loads(data)


def log_of(engine, game):
    return send(engine, f"{GAMES}/{game}/log")[1]


def play(engine, game, choice=0):
    question = ask(engine, f"/page/games/{game}")["opened"]["play"]
    order = {"move": question["offers"][choice]["move"], "expect": question["step"]}
    assert ask(engine, f"/page/games/{game}/moves", order)["ok"]


@pytest.fixture
def engine():
    return Engine()


@pytest.fixture
def game(engine):
    return ask(engine, GAMES, {"ruleset": "green-horde", "seed": "1"})["id"]


def test_the_app_answers_every_route_of_the_page():
    served = {
        f"{method} {route.path.replace(':str', '')}"
        for route in ROUTER.routes
        for method in route.methods
        if method != "OPTIONS" and route.path.startswith("/page/")
    }
    unneeded = {"POST /page/codes"}  # It has no links.
    assert served - {*ROUTES, *(f"GET {path}" for path in FIXED)} == unneeded


def test_the_app_answers_all_that_the_page_asks_of_a_game_but_links():
    asked = re.findall(r"\$\{api\}/([\w-]+)", (ROOT / "service/page/http.js").read_text("utf-8"))
    assert set(asked) - {route.partition("{game}/")[2] for route in ROUTES} == {"links"}


def test_a_service_offers_the_app_once_it_is_built(tmp_path, monkeypatch):
    monkeypatch.setattr(hosting, "BUILT", built := tmp_path / "app")
    (tmp_path / "beside.txt").write_text("not the app's")
    with TestClient(create_app(MemoryLibrary(), Settings(host="testserver.local"))) as client:
        assert "bootstrap.py app" in client.get("/app/").text
        (built / "v").mkdir(parents=True)
        (built / "index.html").write_text("the app")
        (built / "v" / "a.mjs").write_text("")
        found = client.get("/app")
        assert (found.url.path, found.text) == ("/app/", "the app")
        assert found.headers["content-encoding"] == "gzip"
        assert client.get("/app/v/a.mjs").headers["content-type"].startswith("text/javascript")
        assert client.get("/app/%2e%2e/beside.txt").status_code == 404


def test_the_page_finds_its_way_only_through_its_site_module():
    stray = re.compile(r"""location\.(assign|replace)\([`"]/|State\(\w+, "", [`"]/|\bfetch\(""")
    scripts = (ROOT / "service" / "page").glob("*.js")
    assert [path.name for path in scripts if stray.search(path.read_text("utf-8"))] == ["site.js"]


def test_what_a_screen_hears_of_the_window_ends_with_the_screen():
    """Use `listen` of screen.js. These few are for the whole document, or remove themselves."""
    bare = re.compile(r"""(?:(?<![.\w])|(?:window|document)\.)addEventListener\(\s*"(\w+)""")
    scripts = (ROOT / "service" / "page").glob("*.js")
    heard = {kind for path in scripts for kind in bare.findall(path.read_text("utf-8"))}
    assert heard == {"beforeunload", "offline", "pageshow", "unhandledrejection"}


def test_the_app_has_the_versions_that_are_tested():
    pinned = re.findall(r"^\S+==\S+", (ROOT / "tools/app-requirements.txt").read_text(), re.M)
    assert pinned and set(pinned) <= set((ROOT / "constraints.txt").read_text().split())


def test_only_what_changed_is_stored(engine, game):
    assert [each[0] for each in engine.changes()] == [game]
    ask(engine, f"/page/games/{game}")
    assert engine.changes() == []
    play(engine, game)
    assert [each[1] for each in engine.changes()] == [log_of(engine, game)]


def test_a_branch_is_in_the_tree_and_compared_and_audited(engine, game):
    play(engine, game)
    branch = ask(engine, f"{GAMES}/{game}/branches", {"at": "0"})["id"]
    assert {each["id"] for each in ask(engine, f"{GAMES}/{game}/tree")} == {game, branch}
    assert ask(engine, f"/page/games/{game}/comparisons", {"other": branch})["differences"]
    for kind in ("audit", "why"):
        assert ask(engine, f"/page/games/{game}/inquiries", {"inquiry": {"kind": kind}})["ok"]


def test_a_seat_is_kept_from_the_log(engine):
    seating = ask(engine, GAMES, {"ruleset": "project-z", "seed": "1"})
    token = next(iter(seating["tokens"].values()))
    assert send(engine, f"{GAMES}/{seating['id']}/log", token=token)[0] == 403
    assert send(engine, f"{GAMES}/{seating['id']}", token="nobody")[0] == 401


def test_a_restore_adds_steps_and_loses_none(engine, game):
    early, other = send(engine, "/app/backup")[1], Engine()
    play(engine, game)
    ours, late = log_of(engine, game), send(engine, "/app/backup")[1]
    ask(engine, "/app/backup", early)
    assert log_of(engine, game) == ours

    ask(other, "/app/backup", early)
    play(other, game, choice=1)
    theirs = log_of(other, game)
    for _ in range(2):
        ask(other, "/app/backup", late)
    assert sorted(log_of(other, each["id"]) for each in ask(other, GAMES)["games"]) == sorted(
        [ours, theirs]
    )


def test_sealed_dice_go_on_after_a_restore(engine):
    game, other = ask(engine, GAMES, {"ruleset": "green-horde"})["id"], Engine()
    ask(other, "/app/backup", send(engine, "/app/backup")[1])
    (kept,), (restored,) = engine.changes(), other.changes()
    assert kept[0] == game and kept[3] and restored == kept


def test_a_log_that_has_grown_elsewhere_is_taken_up(engine):
    elsewhere = Game.new("zna")
    for _ in range(2):
        elsewhere.do(elsewhere.moves().moves[0])
        log = elsewhere.recorder.store.read()
        assert log_of(engine, ask(engine, "/api/v1/uploads", log)["id"]) == log
    assert ask(engine, GAMES)["total"] == 1


@pytest.mark.parametrize("path", ["/app/backup", "/api/v1/uploads", GAMES])
@pytest.mark.parametrize("data", [b"", b"\xff\xfe", b'{"deadreckon_backup":1,"games":[{"na'])
def test_a_wrong_file_is_refused_and_changes_nothing(engine, path, data):
    assert send(engine, path, data)[0] == 400
    assert engine.changes() == []


def test_what_needs_duckdb_or_a_service_says_so(engine, game):
    report = ask(engine, f"/page/games/{game}/reports/summary", language="fr")
    assert "ont besoin de DuckDB" in report["lines"][0]["text"]
    status, problem = send(engine, f"{GAMES}/{game}/links", {})
    assert status == 404 and b"needs a service" in problem


def test_a_review_goes_on_from_the_evidence_that_the_page_gives_back(engine, monkeypatch):
    monkeypatch.setattr("deadreckon.replays.session.reviews._SECONDS_A_SLICE", 1e-9)
    game = ask(engine, "/api/v1/uploads", scripted(THROWN_AWAY).recorder.store.read())["id"]
    path, found = f"/page/games/{game}/reviews", [{"evidence": ""}]
    for _ in range(4):
        found.append(ask(engine, path, {"evidence": found[-1]["evidence"]}, language="fr"))
    assert 0 < found[1]["rollouts"] < found[-1]["rollouts"]
    assert "chances de gagner" in found[-1]["finding"]
    for order in ({"evidence": "junk"}, {"evidence": found[-1]["evidence"], "at": "2"}):
        assert ask(engine, path, order)["ok"] is False


def _boxed(engine, text):
    return send(engine, "/app/box/green-horde/packs", {"packs": [{"text": text}]})[0]


def _walker_xp(engine):
    log = log_of(engine, ask(engine, GAMES, {"ruleset": "green-horde"})["id"])
    return json.loads(log.splitlines()[0])["events"][0]["content"]["zombies"]["walker"].get("xp", 1)


def test_new_games_and_positions_take_the_box_and_a_faulty_pack_changes_nothing(engine):
    readings = '[options]\n"gh.opt.share" = "attacks"\n'
    assert _boxed(engine, f"{readings}[zombies.walker]\nxp = 7") == 200
    (stored,), later = engine.changes(), Engine()
    assert _boxed(engine, "[zombies.runner]\nzz = 1") == _boxed(engine, "[") == 400
    text = stored[1].decode()
    for order in ({"before": text, "text": "[zombies.runner]\nzz = 1"}, {"before": "", "text": ""}):
        assert send(engine, "/app/box/green-horde", order)[0] == 400
    assert engine.changes() == []

    later.load(*stored)
    assert _walker_xp(later) == 7
    assert "gh.opt.share=attacks" in ask(later, "/page/rulesets/green-horde")["start"]
    (boxed,) = ask(later, "/app/box/rulesets")
    assert {each["name"]: each["default"] for each in boxed["options"]}["gh.opt.share"] == "attacks"
    ask(later, "/app/box/green-horde", {"before": text, "text": ""})
    assert (stored[0], None, b"", "") in later.changes() and _walker_xp(later) == 1


def test_a_restore_adds_to_the_box_and_a_pack_that_differs_keeps_no_game_out(engine, game):
    _boxed(engine, "[zombies.walker]\nxp = 7")
    backup, other, third = send(engine, "/app/backup")[1], Engine(), Engine()
    _boxed(other, "[zombies.runner]\nxp = 8")
    assert len(ask(other, "/app/backup", backup)) == 1 and _walker_xp(other) == 7
    assert "xp = 8" in ask(other, "/app/box")["green-horde"]
    _boxed(third, "[zombies.walker]\nxp = 9")
    assert "left out" in ask(third, "/app/backup", backup)[1]
    assert _walker_xp(third) == 9 and log_of(third, game) == log_of(engine, game)


def test_the_cards_that_a_game_defined_go_into_the_box(engine, game):
    assert send(engine, f"/app/games/{game}/found", {})[0] == 400
    order = {"placements": ["define zombies walker { xp = 5 }"], "expect": 0}
    ask(engine, f"{GAMES}/{game}/corrections", order)
    ask(engine, f"/app/games/{game}/found", {})
    assert _walker_xp(engine) == 5


def test_a_deleted_game_leaves_its_branch_whole(engine, game):
    branch = ask(engine, f"{GAMES}/{game}/branches", {})["id"]
    engine.changes()
    ask(engine, f"/app/games/{game}/deletion", {})
    assert engine.changes() == [(game, None, b"", "")]
    assert send(engine, f"{GAMES}/{game}")[0] == 404
    play(engine, branch)
    assert [each["id"] for each in ask(engine, f"{GAMES}/{branch}/tree")] == [branch]


def test_verifying_finds_a_receipt_that_the_log_lacks_and_is_not_for_a_seat(engine, game):
    path = f"/page/games/{game}/verdicts"
    assert "is sound" in ask(engine, path, {"text": ""})["lines"][0]["text"]
    assert not ask(engine, path, {"text": f"0:{'0' * 64}"})["ok"]
    seat = ask(engine, f"/app/games/{game}/hands")["tokens"]["Seli"]
    assert "referee's alone" in ask(engine, path, {"text": ""}, token=seat)["lines"][0]["text"]


def test_the_app_offers_only_the_rulesets_that_it_holds():
    assert {each.id for each in FIXED["/api/v1/rulesets"]("en")} == set(SHIPPED)
