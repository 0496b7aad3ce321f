import pytest
from logs import EVENING, POSITION, scripted
from pages import front_tab, open_tab, press, shows
from playwright.sync_api import expect
from servers import Server

pytestmark = pytest.mark.xdist_group("page")

REAL_DICE = POSITION.replace("game tavern\n", "game tavern\ndice table\n")


def question(page):
    return page.locator(".question h2")


def hand(page, name):
    return page.get_by_role("region", name=name).locator("dd")


def real_dice(server):
    return server.upload(scripted(REAL_DICE).branch().recorder.store.read())


def said(game):
    return [passage["said"] for passage in game.get("referee", "/story") if passage["said"]]


def test_a_game_is_started_and_played_from_two_seats_in_two_browsers(visit, server):
    host = visit(server.link)
    front_tab(host, "new")
    host.get_by_label("Game", exact=True).select_option("tavern")
    host.get_by_label("Others in the party").fill("Zoé, Bob")
    press(host, "Start")
    links = [host.get_by_label("Link for Zoé", exact=True).input_value()]
    host.locator('[data-seat="Bob"]').click()
    links.append(host.get_by_label("Link for Bob", exact=True).input_value())
    assert server.token not in host.url
    zoe = visit(links[0], narrow=True)
    expect(question(zoe)).to_contain_text("Waiting for Bob to open")
    bob = visit(links[1])
    expect(question(zoe)).to_contain_text("Your turn")
    expect(question(bob)).to_contain_text("Waiting for Zoé")
    expect(bob.get_by_role("button", name="Undo")).to_be_disabled()
    expect(hand(bob, "Zoé")).to_contain_text("?, ?")
    expect(hand(zoe, "Zoé")).not_to_contain_text("?")

    bob.get_by_label("Or type a move").fill("rest")
    bob.keyboard.press("Enter")
    expect(bob.locator(".reply")).to_contain_text("it is not Bob's turn")
    expect(bob.locator(".reply")).to_contain_text("Players take turns, and play one card or rest.")
    press(zoe, "rest")
    expect(question(bob)).to_contain_text("Your turn")
    press(bob, "rest")
    expect(question(zoe)).to_contain_text("Your turn")
    expect(host.locator(".where")).to_contain_text("Round 2")


def test_real_dice_a_question_and_an_undo_by_consent(visit, server):
    game = real_dice(server)
    ann, bob = visit(game.links["Ann"], narrow=True), visit(game.links["Bob"])
    press(ann, "play Jug")
    for name in ("Face 6", "Face 3", "Erase", "Face 2", "Record the roll", "keep"):
        press(ann, name)
    expect(question(bob)).to_contain_text("Your turn")
    assert said(game)[-3:] == ["play jug", "roll 6 2", "keep"]

    press(ann, "Undo")
    expect(question(ann)).to_contain_text("roll the misses again")
    ann.wait_for_timeout(500)  # So that it is no double tap.
    press(ann, "Undo")
    ann.get_by_label("Reason").fill("cocked die")
    press(ann, "Undo it all the same")
    press(bob, "Agree")
    expect(question(ann)).to_contain_text("Ann rolls 2 d6")


def test_a_roll_is_given_again_once_the_other_seat_agrees(visit, server):
    game = server.upload(scripted(EVENING).recorder.store.read())
    game.do("Rolf", "redo 5", 422)
    seli = visit(game.links["Seli"])
    expect(seli.locator("div.warning")).to_contain_text("Rolf would replace step 9 with: roll 5")
    press(seli, "Agree")
    shows(seli, 17)
    assert game.get("Rolf", "/values")["Rolf"]["xp"] == 1


def test_a_figure_whose_name_is_two_words_is_tapped_for_its_moves(visit, server):
    lines = ["game eternal-empire", "board street", "place Shao a with light-sword"]
    game = scripted("\n".join([*lines, "place Zhi Shen a", "turn Shao"]))
    page = visit(server.upload(game.recorder.store.read()).links["Shao"])
    page.locator('.offered[data-figure="Zhi Shen"]').click()
    page.locator(".drawer").get_by_role("button", name="give Light Sword to Zhi Shen").click()
    expect(page.get_by_role("region", name="Zhi Shen", exact=True)).to_contain_text("Light Sword")


def test_the_sheet_of_a_friend_says_whose_moves_it_offers(visit, server):
    game = scripted("game green-horde\nboard street\nplace Seli a\nplace Rolf b\nturn Seli")
    page = visit(f"{server.upload(game.recorder.store.read()).links['referee']}&view=play")
    page.locator('.frame [data-figure="Rolf"]').click()
    expect(page.locator(".drawer")).to_contain_text("Seli can:move b")


def test_a_refusal_in_the_banner_has_no_rules_id(visit, server):
    game = real_dice(server)
    page = visit(f"{game.links['referee']}&view=play", excused=["422"])
    press(page, "rest")
    expect(question(page)).to_contain_text("Bob")
    detail = "Refused: undo\n  too late [kernel.seal]"
    refusal = {"detail": detail, "reasons": [{"rule": "kernel.seal", "text": "too late"}]}
    page.route("**/undo", lambda route: route.fulfill(status=422, json=refusal), times=1)
    press(page, "Undo")
    expect(page.locator(".banner span")).to_have_text("Refused: undo too late")


def test_a_move_is_picked_on_an_open_table(visit, server):
    game = scripted("game project-z\nboard open\nplace Ada at 18,15\nplace Gus at 30,30\n")
    page = visit(server.upload(game.recorder.store.read()).links["Survivors"])
    page.locator('.frame [data-figure="Ada"]').click()
    page.locator(".cloth").click(force=True)
    offered = page.locator(".drawer").get_by_role("button", name="Ada: move to")
    spot = offered.inner_text().split()[-1]
    assert [float(each) for each in spot.split(",")] == pytest.approx([18, 18], abs=0.2)
    offered.click()
    expect(page.locator('[data-figure="Ada"] title')).to_contain_text(f"Ada at {spot}")


def test_a_lost_connection_recovers_by_itself_and_a_move_is_made_once(visit, tmp_path):
    with Server(tmp_path) as first:
        game = real_dice(first)
        page = visit(game.links["Ann"], excused=["net::ERR_"])
        expect(page.locator(".connection")).to_contain_text("live")
        shows(page, 2)
    expect(page.locator(".connection")).to_contain_text("reconnecting")
    press(page, "rest")
    with Server(tmp_path, port=first.port) as second:
        game = game.on(second)
        expect(question(page)).to_contain_text("Waiting for Bob")
        game.do("Bob", "rest")
        expect(question(page)).to_contain_text("Your turn")
        expect(page.locator(".connection")).to_contain_text("live")
        assert said(game).count("rest") == 2
        page.goto("about:blank")


def test_a_spectator_watches_and_a_link_without_its_token_asks_for_it(visit, server):
    game = real_dice(server)
    page = visit(game.links["spectator"].partition("#")[0])
    page.get_by_label("Your link").fill(game.links["spectator"])
    page.keyboard.press("Enter")
    open_tab(page, "Play")
    expect(question(page)).to_contain_text("Waiting for Ann")
    expect(page.locator(".move")).to_have_count(0)
    open_tab(page, "Record")
    expect(page.locator(".report")).to_contain_text("the referee's alone until the game and")
