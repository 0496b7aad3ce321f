"""The page's own routes keep a seat's secrets, as the API's do. These need no browser."""

import base64
import gzip
import re

import pytest
from logs import scripted

from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.inquiry import Inquiry, consult
from deadreckon.service.page.files import files
from deadreckon.service.page.offline import html_of
from deadreckon.service.page.words import templates

pytestmark = pytest.mark.xdist_group("page")

# Only Bob ever holds a cask, and he does not play it.
HIDDEN_CASK = """game tavern
seed the-secret-seed
seat Ann 0 with jug cup
seat Bob 0 with cup
turn Ann
Ann: rest
draw cask
"""
REQUESTS = [
    ("", None),
    *((f"/frame?at=2{event}", None) for event in ("", "&event=1", "&event=2")),
    ("/question", None),
    ("/comparisons", {"at": "0", "to": "2"}),
    ("/inquiries", {"inquiry": {"kind": "why"}}),
    ("/inquiries", {"inquiry": {"kind": "why", "text": "Bob hand"}}),
    ("/inquiries", {"inquiry": {"kind": "judge", "text": "Bob: rest"}}),
    ("/inquiries", {"inquiry": {"kind": "figure", "text": "Bob", "area": "Bob"}}),
    ("/inquiries", {"inquiry": {"kind": "audit"}}),
    ("/reports/summary", None),
    ("/reviews", {"at": "2"}),
    ("/moves", {"move": "Bob: play cup", "expect": 1}),
]


def test_no_route_gives_a_role_what_is_not_its_own(server):
    game = server.upload(scripted(HIDDEN_CASK).recorder.store.read())

    def answers(token, status):
        return "".join(
            server.ask(
                "POST" if body else "GET",
                f"{server.base}/page/games/{game.id}{path}",
                token,
                json=body,
                status=status,
            ).text
            for path, body in REQUESTS
        ).lower()

    assert "cask" in answers(game.tokens["Bob"], 200)
    for role in ("Ann", "spectator"):
        assert not re.search("cask|the-secret-seed", answers(game.tokens[role], 200))
    assert "cask" not in answers("", 401)


def test_a_script_from_the_page_names_no_file(server):
    order = {"script": "game tavern\npack pack.toml\n"}
    answer = server.ask("POST", f"{server.base}/page/positions", "", json=order, status=200).json()
    assert answer["ok"] is False
    assert answer["lines"][0]["text"].startswith("script:2:")
    server.ask("GET", f"{server.base}/page/routes.py", status=404)


@pytest.mark.parametrize(("seat", "knows"), [(None, True), ("Ann", False)])
def test_an_export_for_a_seat_holds_no_other_hand(seat, knows):
    html = html_of(scripted(HIDDEN_CASK).as_seat(seat))
    data = gzip.decompress(base64.b64decode(re.search('gzip">(.*?)</script>', html, re.S)[1]))
    assert (b"cask" in data.lower()) == knows


@pytest.mark.parametrize(
    ("kind", "text"), [("judge", "play jug"), ("judge", "play cup"), ("ask", "lead Bob")]
)
def test_a_reply_comes_with_the_script_that_gives_it_again(cli, tmp_path, kind, text):
    given = Given(rolls=("5 1", "6"), answers=("push",)) if text == "play jug" else Given()
    game = scripted("game tavern\nseat Ann 0 with jug\nseat Bob 0\nturn Ann\n")
    reply = consult(game, Inquiry(kind, text, given=given))
    (tmp_path / "again.script").write_text(reply.script)
    printed = cli("judge", "again.script", "--full").stdout
    deciding = [line.text for line in reply.lines if line.rules]
    assert deciding
    assert all(text in printed for text in deciding)


def test_the_page_names_no_game_and_no_other_host():
    text = "".join(each for each, _ in files().values()).lower()
    for name in ruleset_ids():
        assert name not in text
        assert get_ruleset(name).title.lower() not in text
    assert set(re.findall(r"https?://[\w./]+", text)) == {"http://www.w3.org/2000/svg"}


def test_one_module_alone_makes_requests():
    assert [name for name, (text, _) in files().items() if "fetch(" in text] == ["site.js"]


def test_no_hint_of_the_pages_own_gives_a_roll_since_each_game_has_its_dice():
    assert [each for each in templates() if re.search(r"\b(roll|redo) \w*\d|\d \d", each)] == []
