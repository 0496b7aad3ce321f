"""Campaigns in a library, through the page's routes."""

import json

import pytest
from servers import Server

from deadreckon.core.engine.setup import SetUp
from deadreckon.replays.campaign import CampaignLog
from deadreckon.service.pocket.engine import Engine

WON = [
    "tile tile-5 explored",
    "place medic p1",
    "place guard p2",
    "place bruiser p3",
    "place runner p4",
]


def asking(engine):
    def ask(path, body=None, status=200):
        data = json.dumps(body).encode() if isinstance(body, dict) else body or b""
        found = engine.answer("GET" if body is None else "POST", path, "operator", "en", data)
        assert found[0] == status, found
        return json.loads(found[1])

    return ask


@pytest.fixture
def ask():
    return asking(Engine())


def start(ask):
    return "/page/campaigns/" + ask("/page/campaigns", {"ruleset": "zna"})["id"]


def win(ask, game):
    step = ask(f"/api/v1/games/{game}")["step"]
    ask(f"/api/v1/games/{game}/corrections", {"expect": step, "placements": WON, "reason": "paper"})
    assert ask(f"/page/games/{game}/moves", {"expect": step + 1, "move": "medic: pass"})["ok"]


def said(reply):
    return " ".join(line["text"] for line in reply["lines"])


def test_a_branch_is_taken_in_for_its_game_and_listed_with_the_campaign(ask):
    path = start(ask)
    game = ask(f"{path}/games", {"expect": 0, "dice": "seeded"})["id"]
    assert "has not ended" in said(ask(f"{path}/results", {"expect": 1, "game": game}))
    branch = ask(f"/api/v1/games/{game}/branches", {})["id"]
    win(ask, branch)
    assert [each["game"] for each in ask(path)["shown"]["endings"]] == [branch]
    shown = ask(f"{path}/results", {"expect": 1, "game": branch})["shown"]
    assert (shown["games"][0]["game"], shown["next"]) == (branch, ["clear-air"])
    listing = ask("/api/v1/games")
    assert (listing["unreadable"], listing["campaigns"][0]["state"]) == ([], "next: Clear Air")
    assert {each["campaign"] for each in listing["games"]} == {listing["campaigns"][0]["id"]}


def test_an_order_that_is_sent_twice_begins_one_game(ask):
    path = start(ask)
    ask(f"{path}/games", {"expect": 0, "again": True})
    assert "changed meanwhile" in said(ask(f"{path}/games", {"expect": 0, "again": True}))
    assert len(ask("/api/v1/games")["games"]) == 1


def test_a_sheet_is_shown_with_its_starting_gear_so_that_a_correction_loses_none(ask):
    path = start(ask)
    before = ask(path)["shown"]["sheets"][1]
    assert before["values"]["hands"]
    values = before["values"] | {"belt": ["knife"], "credits": 3}
    order = {"expect": 0, "reason": "paper", "sheets": {before["id"]: values}}
    assert ask(f"{path}/corrections", order)["shown"]["sheets"][1]["values"] == values
    order |= {"expect": 1, "sheets": {before["id"]: {"hands": ["rifle", "rifle"]}}}
    assert "Two hands cannot hold" in said(ask(f"{path}/corrections", order))


def test_a_campaign_of_the_command_line_is_brought_in_and_then_its_new_steps(ask, tmp_path):
    log = CampaignLog.start("zna", tmp_path / "ours.jsonl")
    path = "/page/campaigns/" + ask("/page/campaign-logs", log.store.read())["id"]
    game = log.begin(tmp_path / "friday.jsonl", SetUp(seed="1"))
    assert ask("/page/campaign-logs", log.store.read())["shown"]["under_way"]["game"] == ""
    ask("/api/v1/uploads", game.recorder.store.read())
    assert ask(path)["shown"]["under_way"]["game"] == game.id
    ask(f"{path}/corrections", {"expect": 1, "reason": "here", "scenario": "source"})
    log.correct("there", scenario="clear-air", give_up=True)
    assert "other steps" in said(ask("/page/campaign-logs", log.store.read()))
    assert "not a campaign's" in said(ask("/page/campaign-logs", game.recorder.store.read()))


def test_a_service_keeps_campaigns_for_its_operator_alone(store):
    with Server(store) as server:
        order = {"ruleset": "zna", "title": "Winter"}
        made = server.ask("POST", f"{server.base}/page/campaigns", json=order, status=200).json()
        path = f"{server.base}/page/campaigns/{made['id']}"
        tokens = server.ask("POST", f"{path}/games", json={"expect": 0}).json()["tokens"]
        server.ask("GET", path, tokens["referee"], status=401)
        server.ask("POST", f"{path}/label", json={"title": "Spring", "put_away": True}, status=200)
        (listed,) = server.ask("GET", "/games").json()["campaigns"]
        assert (listed["title"], listed["put_away"], len(listed["games"])) == ("Spring", True, 1)
        server.ask("GET", "/reports/summary", status=200)
