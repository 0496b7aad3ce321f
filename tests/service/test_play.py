"""Moves, keys, seats, consent and streams, over HTTP."""

import json
from pathlib import Path

import pytest
from logs import bot_log, scripted
from servers import Hosted, Server, events_of

from deadreckon.replays.verify import verify

pytestmark = pytest.mark.xdist_group("service")


def play_a_card(game, seat="Ann"):
    return game.do(seat, game.get(seat, "/question")["moves"][0])


def finish(game):
    while (question := game.get("referee", "/question"))["seat"]:
        game.post("referee", "/moves", move=question["moves"][0], expect=question["step"])
    return game


def test_a_move_is_in_the_file_when_its_receipt_comes(server, game):
    done = game.do("Ann", "rest")
    log = Path(server.store, f"{game.id}.jsonl").read_bytes()
    assert verify(log, "g", [done["receipt"]]).ok
    assert (done["step"], done["passage"]["said"]) == (3, "rest")


def test_a_stale_move_gets_409_and_writes_nothing(game):
    game.do("Ann", "rest")
    before = game.log()
    answer = game.ask("Bob", "POST", "/moves", json={"move": "rest", "expect": 2}, status=409)
    assert answer.headers["content-type"] == "application/problem+json"
    assert "at step 3, not 2" in answer.json()["detail"]
    assert game.log() == before


def test_a_retry_gets_its_first_answer_though_the_game_went_on(game):
    first = game.do("Ann", "Ann: REST", key="k1")
    game.do("Bob", "rest")
    assert game.do("Ann", "Ann: REST", key="k1", expect=2) == first
    assert game.do("Ann", "rest", key="k1") == first
    assert game.head == 4
    assert json.loads(game.log().splitlines()[3])["key"] == "k1"


def test_a_key_is_one_seats_and_one_requests(game):
    game.do("Ann", "rest", key="k")
    assert game.do("Bob", "rest", key="k")["passage"]["by"] == "Bob"
    assert game.do("referee", "rest", key="k")["step"] == 5
    game.do("Bob", "rest")
    marks = [game.post("referee", "/marks", name="m", author="Cleo ", key="k") for _ in range(2)]
    assert marks[0] == marks[1]
    card = game.get("Ann", "/question")["moves"][0]
    assert "Choose a new key" in game.do("Ann", card, 400, key="k")["detail"]
    game.post("Ann", "/marks", 400, name="here", key="k")


def test_a_line_that_was_refused_part_way_is_refused_again_when_it_is_repeated(game):
    line = f"{game.get('Ann', '/question')['moves'][0]}; Nobody: fly"
    assert "1 step was recorded" in game.do("Ann", line, 400, key="k")["detail"]
    again = game.do("Ann", line, 400, key="k", expect=2)["detail"]
    assert "only up to step 3, without 'Nobody: fly'" in again


def test_a_whole_line_that_is_repeated_gets_its_first_answer(game):
    first = game.do("referee", "Ann: rest; Bob: rest", key="k")
    assert game.do("referee", "Ann: rest; Bob: rest", key="k", expect=2) == first
    assert game.head == first["step"] == 4


def test_a_refusal_carries_its_rules(game):
    problem = game.do("Bob", "rest", 422)
    assert [reason["rule"] for reason in problem["reasons"]] == ["tavern.turn"]
    assert problem["rules"][0]["statement"].startswith("Players take turns")
    assert "Did you mean 'rest'" in game.do("Ann", "rset", 400)["detail"]


def test_a_seat_moves_only_its_own_figures(game):
    assert game.do("Bob", "Ann: rest", 422)["reasons"][0]["rule"] == "kernel.seat"
    game.do("spectator", "rest", 403)
    game.do("Ann", "rest", 403, waive="please")
    game.post("Ann", "/marks", 403, name="forged", author="Bob")
    game.ask("Bob", "GET", "/state", headers={"Deadreckon-Seat": "Ann"}, status=403)
    assert game.do("referee", "Ann: rest")["passage"]["by"] == "referee"


def test_sealed_dice_are_the_default_and_are_proved_at_the_end(server):
    game = server.create()
    assert game.get("Ann")["awaited"] == ["Ann", "Bob"]
    game.do("Ann", "rest", 422)
    assert game.post("Ann", "/seat", contribution="first")["awaited"] == ["Bob"]
    game.post("Ann", "/seat", contribution="second")
    log = finish(game.seated()).ask("spectator", "GET", "/log", status=200).content
    assert b"first" in log and b"second" not in log
    (dice,) = verify(log, "g").dice
    assert (dice.source, dice.status, dice.count > 0) == ("sealed", "proved", True)


def test_abandoning_reveals_the_dice_and_ends_play(game):
    play_a_card(game)
    game.post("Ann", "/abandon", 403)
    game.post("referee", "/abandon")
    assert verify(game.log(), "g").dice[0].status == "proved"
    game.post("referee", "/undo", 422, expect=game.head, override=True)


def test_a_reveal_that_a_crash_cut_off_is_made_when_the_game_is_next_read(tmp_path):
    with Server(tmp_path) as server:
        game = finish(server.create(scenario="long").seated())
    path = tmp_path / f"{game.id}.jsonl"
    path.write_bytes(path.read_bytes()[:-100])
    with Server(tmp_path) as server:
        assert verify(game.on(server).log(), "g").dice[0].status == "proved"


def test_a_seat_takes_back_its_own_move_if_it_showed_nothing(game):
    game.do("Ann", game.get("Ann", "/question")["anytime"][0])
    assert game.post("Bob", "/undo", 202, expect=3)["request"]["awaited"] == ["Ann"]
    assert game.post("Ann", "/undo", expect=3)["done"]["step"] == 4


def test_an_undo_over_a_roll_needs_every_seat(game):
    play_a_card(game)
    assert game.post("Ann", "/undo", 422, expect=3)["rules"][0]["id"] == "kernel.undo.override"
    for _ in range(2):
        game.post("Ann", "/undo", 202, expect=3, override=True, reason="wrong card")
    assert game.get("Bob")["undo"]["awaited"] == ["Bob"]
    game.post("spectator", "/undo", 403, expect=3, override=True)
    done = game.post("Bob", "/undo", expect=3, override=True)["done"]
    assert "wrong card; agreed by Ann and Bob" in done["passage"]["events"][0]["text"]
    assert game.get("Bob")["undo"] is None


def test_consent_lapses_with_the_next_step_and_the_referee_needs_none(game):
    play_a_card(game)
    game.post("Ann", "/undo", 202, expect=3, to="2", override=True)
    game.post("Bob", "/marks", name="later")
    assert game.post("Bob", "/undo", 202, expect=4, to="2", override=True)["done"] is None
    assert game.post("referee", "/undo", expect=4, to="2", override=True)["done"]["step"] == 5


def test_no_seat_undoes_a_correction_or_the_end(server, game):
    game.post("referee", "/corrections", expect=2, placements=["seat Ann 1"], reason="miscount")
    game.post("Ann", "/undo", 403, expect=3)
    over = server.upload(bot_log())
    over.post("Ann", "/undo", 403, expect=over.head, override=True)


def test_tokens_are_stored_hashed_and_reach_no_log(server, game):
    game.post("Ann", "/marks", 400, name="oops", reason=f"see {game.links['Ann']}")
    server.ask("GET", f"/games/{game.tokens['Bob']}?token={game.tokens['Bob']}", status=404)
    server.ask("GET", f"/{game.tokens['Bob']}", status=404)
    game.do("Ann", "rest")
    kept = b"".join(path.read_bytes() for path in Path(server.store).glob(f"{game.id}*"))
    logged = server.errors.read_bytes()
    assert not any(each.encode() in kept + logged for each in [*game.tokens.values(), server.token])
    records = [json.loads(line) for line in logged.splitlines() if game.id.encode() in line]
    assert {"event": "request", "method": "POST", "status": 400}.items() <= next(
        each for each in records if each["route"].endswith("/marks")
    ).items()


def test_a_reissued_link_replaces_the_old_one_and_ends_its_stream(game):
    game.post("Ann", "/links", 403, roles=["Bob"])
    with game.stream("Bob") as answer:
        events = events_of(answer)
        assert next(events)[0] == "step"
        new = Hosted(game.server, game.post("referee", "/links", roles=["bob"]))
        assert [name for name, _ in events] == ["step", "step", "game"]
    game.get("Bob", status=401)
    assert (new.get("Bob")["role"], game.get("Ann")["role"]) == ("Bob", "Ann")


def test_a_stream_resumes_and_then_follows_the_game(game):
    game.do("Ann", "rest")
    with game.stream("spectator", **{"Last-Event-ID": "2"}) as answer:
        assert answer.headers["content-type"].startswith("text/event-stream")
        events = events_of(answer)
        assert [next(events)[1]["step"], next(events)[0]] == [3, "game"]
        done = game.do("Bob", "rest")
        assert next(events)[1]["receipt"] == done["receipt"]
    game.get("Ann", "/stream", 400, after=99)


def test_steps_come_by_page_and_the_state_at_any_point(game):
    game.do("Ann", "rest")
    page = game.get("Ann", "/steps", after=0, limit=2)
    assert (page["head"], [each["step"] for each in page["steps"]]) == (3, [1, 2])
    assert [game.get("Ann", "/state", at=at)["active"] for at in ("-1", "3")] == ["Ann", "Bob"]
    assert "past the end" in game.get("Ann", "/state", 400, at="9")["detail"]


def test_a_game_is_created_with_a_packs_contents(server):
    pack = {"name": "mine.toml", "text": '[scenarios.epic]\ntitle = "Epic"\ncoins = 99\n'}
    assert server.create(packs=[pack], scenario="epic").get("Ann")["scenario"] == "epic"
    order = {"ruleset": "tavern", "packs": [{"name": "bad.toml", "text": "[cards.cup]\ndice = 0"}]}
    assert "bad.toml:2" in server.ask("POST", "/games", json=order, status=400).json()["detail"]


def test_no_seat_takes_the_name_of_a_role(server):
    server.ask(
        "POST", "/games", json={"ruleset": "tavern", "party": ["Ann", "referee"]}, status=400
    )


def test_an_upload_is_kept_byte_for_byte_once_and_only_if_sound(server):
    log = b"\xef\xbb\xbf" + bot_log("upload").replace(b"\n", b"\r\n")
    assert server.upload(log).log() == log
    server.ask("POST", "/uploads", content=log, status=409)
    for bad in (b"", b"hello", bot_log("other")[:-9], bot_log("other").replace(b"Bob", b"Rob")):
        server.ask("POST", "/uploads", content=bad, status=400)


def test_an_ordinary_log_in_the_folder_is_served_and_its_other_writers_are_seen(server):
    local = scripted(place=Path(server.store, "Friday évening.jsonl"))
    Path(server.store, "notes.jsonl").write_text("not a log")
    listing = server.ask("GET", "/games", params={"limit": 2}, status=200).json()
    assert [each["name"] for each in listing["unreadable"]] == ["notes.jsonl"]
    (found,) = listing["games"]
    game = Hosted(server, server.ask("POST", f"/games/{found['id']}/links", json={}).json())
    local.do("rest")
    assert game.get("Bob")["receipt"] == local.receipt
    Path(server.store, "notes.jsonl").unlink()


def test_a_branch_has_its_own_links_and_a_place_in_the_tree(game):
    play_a_card(game)
    branch = Hosted(game.server, game.post("referee", "/branches", 201, at="2", label="hold"))
    branch.do("Ann", "rest")
    tree = {each["id"]: (each["parent"], each["fork"]) for each in game.get("referee", "/tree")}
    assert tree == {game.id: ("", None), branch.id: (game.id, 2)}
    assert [each["id"] for each in game.get("Ann", "/tree")] == [game.id]
    game.post("referee", "/diff", 401, other=branch.id)
    found = game.post("referee", "/diff", at="2", other=branch.id, other_token=branch.tokens["Bob"])
    assert {"subject": "game", "attribute": "turn", "before": "Ann", "after": "Bob"} in found[
        "changes"
    ]


def test_a_branch_played_to_its_end_keeps_the_secrets_of_a_game_that_goes_on(game):
    branch = finish(Hosted(game.server, game.post("referee", "/branches", 201)))
    branch.get("Bob", "/log", 403)
    assert branch.get("Bob", "/state", at="2")["players"]["Ann"]["hand"] == ["?", "?"]
    game.post("referee", "/abandon")
    branch.ask("Bob", "GET", "/log", status=200)


def test_a_question_in_ones_own_words_needs_no_token(server):
    path, asked = "/rulesets/green-horde/answer", {"question": "can I search in the street"}
    french = {"Accept-Language": "fr"}
    answer = server.ask("GET", path, "", params=asked, headers=french, status=200).json()
    assert (answer["verdict"], answer["summary"][:4]) == ("no", "Non.")
    server.ask("GET", path, "", params={"question": " "}, status=400)
    server.ask("GET", "/rulesets/chess/answer", "", params=asked, status=404)
