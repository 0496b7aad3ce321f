"""The command line and `RemoteGame` on a link, against the same commands on the file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from logs import bot_log
from msgspec.structs import replace

from deadreckon.events.errors import BadInput, Stale, StoreFailure
from deadreckon.service.client import RemoteGame
from deadreckon.service.client.http import Wire
from deadreckon.service.links import Link, read_link

pytestmark = pytest.mark.xdist_group("service")

ID = "0123456789abcdef"


@pytest.fixture(scope="module")
def uploaded(server):
    log = bot_log("client", scenario="long")
    return log, server.upload(log)


@pytest.mark.parametrize(
    "command",
    [
        "show GAME@3",
        "show GAME@round:2 --json --seat Bob",
        "moves GAME@0 --json",
        "moves GAME@0 --seat Bob",
        "log GAME --type dice_rolled --round 2",
        "log GAME@-1 --json --all --figure ann",
        "diff GAME@1 GAME",
        "diff GAME@1 g.jsonl@4 --json",
        "export GAME@5 --as script",
        "export GAME@5 --as svg",
        "judge GAME@0 rest",
        "ask GAME@4 lead Ann",
        "why GAME Ann coins",
        "odds GAME@0 rest --json",
        "audit GAME --json",
        "report luck GAME",
        "query select\xa0count(*)\xa0from\xa0rolls GAME",
    ],
)
def test_a_command_prints_on_a_link_what_it_prints_on_the_file(cli, uploaded, command):
    log, game = uploaded
    Path("g.jsonl").write_bytes(log)
    words = [word.replace("\xa0", " ") for word in command.split(" ")]
    local, remote = (
        cli(*(word.replace("GAME", place) for word in words)).stdout
        for place in ("g.jsonl", game.links["referee"])
    )
    for name in (game.links["referee"].partition("#")[0], game.id):
        local, remote = (each.replace(name, "g.jsonl") for each in (local, remote))
    assert remote == local


def test_a_whole_game_is_opened_played_and_proved_from_the_command_line(cli, server):
    server.create()
    links = json.loads(cli("new", "tavern", server.link, "--json").stdout)["links"]
    while seat := json.loads(cli("moves", links["spectator"], "--json").stdout)["seat"]:
        move = json.loads(cli("moves", links[seat], "--json").stdout)["moves"][0]
        assert "luck" not in move
        cli("do", links[seat], move)
    verdict = cli("verify", links["Ann"]).output
    assert verdict.startswith(f"{links['Ann'].partition('#')[0]} is sound")
    assert "sealed dice and cards, proved" in verdict
    assert "no difference" in cli("audit", links["Ann"]).output
    assert "games)" in cli("report", "luck", server.link).stdout.splitlines()[0]
    assert "decided" in cli("games", server.link).stdout.splitlines()[0]


def test_the_referees_commands_and_their_exit_status(cli, server, game):
    ann, bob, referee = (game.links[role] for role in ("Ann", "Bob", "referee"))
    assert "[tavern.turn]" in cli("do", bob, "rest", status=1).output
    cli("do", ann, "rset", status=2)
    cli("do", bob, "rest", "--as", "Ann", status=1)
    cli("do", referee, "rest", "--as", "Ann")
    assert "waits for Bob" in cli("undo", ann, "--override", status=1).output
    assert "An undo to step 2 is asked for by Ann" in cli("moves", bob).stderr
    cli("undo", f"{bob}@2", "--override")
    cli("mark", f"{ann}@2", "start")
    cli("correct", ann, "seat Ann 7", status=1)
    cli("correct", referee, "seat Ann 1", "--author", "Cleo")
    assert "Ann: coins 0 → 1" in cli("diff", f"{ann}@mark:start", ann).output
    assert "referee's alone" in cli("branch", ann, "b.jsonl", status=1).output
    cli("branch", f"{referee}@2", "b.jsonl")
    assert "spectator" in cli("upload", "b.jsonl", server.link).stdout
    assert "spectator" in cli("branch", referee, server.base, "--fresh-dice").stdout
    cli("abandon", referee)
    cli("audit", ann)
    new = cli("links", ann).stdout.split()[1]
    assert game.tokens["Ann"] not in cli("show", ann, status=2).output
    cli("show", new)


def test_the_tree_of_a_link_has_its_kin_on_the_service(cli, server, game):
    referee = game.links["referee"]
    child = game.post("referee", "/branches", 201, at="1", label="what if")
    own, other = (f"{server.base}/games/{each}" for each in (game.id, child["id"]))
    first = f"{own}: steps 0 to 2, round 1."
    both = [first, f'└─ {other} "what if", from step 1: steps 0 to 2, round 1.']
    assert cli("tree", referee).stdout.splitlines() == both
    assert cli("tree", child["links"]["referee"]).stdout.splitlines() == both
    assert cli("tree", game.links["Ann"]).stdout.splitlines() == [first]


def test_a_move_expects_the_step_that_was_read(game):
    one, two = (RemoteGame.connect(game.links["referee"]) for _ in range(2))
    one.do("rest")
    with pytest.raises(Stale):
        two.do("rest")
    two.reload()
    assert [done.step for done in two.autoplay({"Bob": "random"}, steps=1)] == [4]
    assert two.steps() == two.history.steps


def test_a_move_whose_answer_was_lost_is_made_once(game, monkeypatch):
    remote, once, lost = RemoteGame.connect(game.links["Ann"]), Wire._once, []

    def losing(wire, method, *rest):
        answer = once(wire, method, *rest)
        if method == "POST" and not lost:
            lost.append(answer)
            raise ConnectionResetError
        return answer

    monkeypatch.setattr(Wire, "_once", losing)
    assert remote.do("rest").receipt == json.loads(lost[0][1])["receipt"]
    assert game.head == 3


@pytest.mark.parametrize("status", [500, 503, 524])
def test_a_move_that_may_have_landed_says_so(game, monkeypatch, status):
    remote = RemoteGame.connect(game.links["Ann"])
    monkeypatch.setattr("deadreckon.service.client.http._PAUSES", (0,))
    monkeypatch.setattr(Wire, "_once", lambda *request: (status, b"<h1>From a proxy</h1>"))
    with pytest.raises(StoreFailure, match=f"HTTP {status}. The request may have been carried out"):
        remote.do("rest")


def test_a_move_whose_answer_was_lost_stays_in_doubt_if_its_link_is_then_replaced(
    game, monkeypatch
):
    remote, once, sent = RemoteGame.connect(game.links["Ann"]), Wire._once, []

    def losing(wire, *request):
        if sent:
            return once(replace(wire, link=replace(wire.link, token="old")), *request)
        sent.append(once(wire, *request))
        raise ConnectionResetError

    monkeypatch.setattr("deadreckon.service.client.http._PAUSES", (0,))
    monkeypatch.setattr(Wire, "_once", losing)
    with pytest.raises(StoreFailure, match="may have been carried out"):
        remote.do("rest")


def test_a_service_that_is_down_is_named_without_the_token(monkeypatch):
    def refusing(*_):
        raise ConnectionRefusedError(111, "Connection refused")

    monkeypatch.setattr(Wire, "_once", refusing)
    with pytest.raises(
        StoreFailure, match=r"^http://localhost does not answer: Connection refused.$"
    ):
        RemoteGame.connect(f"http://localhost/games/{ID}#token")


@pytest.mark.parametrize(
    ("typed", "point"),
    [
        (f"http://h:1/games/{ID}#t", None),
        (f" <http://h:1/games/{ID}/#t>\n", None),
        (f"http://h:1/api/v1/games/{ID.upper()}#t@-1", "-1"),
        (f"http://h:1/games/{ID}@mark:a%20b#t", "mark:a b"),
        (f"http://h:1/games/{ID}#t&view=replay@round:3", "round:3"),
    ],
)
def test_a_link_is_read_as_people_paste_it(typed, point):
    assert read_link(typed) == Link("http://h:1", ID, "t", point)


@pytest.mark.parametrize("typed", ["http://", "http://h/games/friday#t", "http://h/#t\nx: y"])
def test_what_is_no_link_is_refused(typed):
    with pytest.raises(BadInput, match="no link"):
        read_link(typed)


@pytest.mark.parametrize("host", ["[::1", "[h]", "h..example", ":8000", "h:80a", "h:99999"])
def test_a_link_with_a_mistyped_host_or_port_is_refused(host):
    with pytest.raises(BadInput, match="no link"):
        read_link(f"http://{host}/games/{ID}#t")


@pytest.mark.parametrize("base", ["http://[::1]:8000", "HTTPS://Games.example", "http://my_pc."])
def test_any_well_formed_host_is_kept_as_it_was_typed(base):
    assert read_link(f"{base}/games/{ID}#t").base == base


def test_the_client_loads_no_server():
    code = "import sys, deadreckon.cli.commands.upload\n"
    code += "print({'litestar', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
