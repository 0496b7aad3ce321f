"""An evening on a phone: setting up, real dice and cards, and mending the record."""

import re

import pytest
from logs import POSITION, scripted
from pages import Thumb, flaws, front_tab, in_sight, open_tab, press, shows, tap_zone
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("page")

EVENING = (
    "game green-horde\ndice table\nscenario first-light\nparty Seli, Rolf, Megan\ndeal\nSeli\n"
)


def hosted(server, script):
    return server.upload(scripted(script).branch().recorder.store.read())


def recording(visit, server, script=EVENING, **settings):
    game = hosted(server, script)
    page = visit(f"{game.links['referee']}&view=play", narrow=True, **settings)
    shows(page, game.head)
    return game, page


def test_a_real_card_is_picked_by_its_effect_or_its_number(visit, server):
    game, page = recording(visit, server, f"{EVENING}end\nend\nend\n")
    expect(page.locator(".question .move").first).to_have_text(re.compile(r"^\D|^\d \D"))
    page.get_by_role("searchbox", name="The card's number").fill("174")
    page.get_by_role("button", name=re.compile(r"^174 · .")).click()
    expect(page.locator(".question h2")).not_to_contain_text("draws")
    assert game.get("referee", "/story")[-1]["said"] == "draw 174"


def test_a_party_is_chosen_from_a_list_and_a_game_is_listed_put_away_and_abandoned(visit, server):
    page = visit(server.link, narrow=True)
    front_tab(page, "new")
    page.get_by_label("Game", exact=True).select_option("zna")
    for name in ("Guard", "Medic", "Runner", "Guard", "Chemist", "Bruiser"):
        press(page, name)
    page.get_by_role("textbox", name="Name", exact=True).fill("Zoé's birthday")
    press(page, "Start")
    in_sight(page.get_by_role("img", name="Code for Medic"))
    assert flaws(page) == []
    address = page.url
    open_tab(page, "Record")
    press(page, "Abandon the game")
    expect(page.locator(".result")).to_have_count(0)
    press(page, "Abandon the game")
    expect(page.locator(".result")).to_contain_text("abandoned")
    expect(page.locator(".reply").first).to_contain_text("2 steps")
    page.goto(server.base)
    front_tab(page, "games")
    listed = page.get_by_role("link", name="Zoé's birthday")
    expect(listed).to_contain_text(
        re.compile(r"abandonedZNA · .+ · .+ 20\d\d · Medic, Runner, Chemist, and Bruiser")
    )
    page.goto(address)
    open_tab(page, "Record")
    press(page, "Put it away")
    expect(page.get_by_role("button", name="Bring it back")).to_be_visible()
    page.goto(server.base)
    front_tab(page, "games")
    page.get_by_text("Games put away").click()
    expect(page.locator("details").get_by_role("link", name="Zoé's birthday")).to_be_visible()


def test_a_new_link_is_confirmed_and_a_replaced_one_is_not_shown(visit, server):
    game = server.create().seated()
    page = visit(f"{game.links['referee']}&view=play", excused=["401"])
    press(page, "Seat links")
    press(page, "New link")
    assert game.get("Ann")["role"] == "Ann"
    press(page, "New link")
    expect(page.get_by_label("Link for Ann", exact=True)).to_be_visible()
    game.get("Ann", status=401)
    game.post("referee", "/links", roles=["Ann"])
    press(page, "Close")
    press(page, "Seat links")
    expect(page.locator(".seats")).to_contain_text("does not have the present link")


@pytest.mark.parametrize(("who", "button"), [("Bob", "Decline"), ("Ann", "Withdraw")])
def test_a_request_to_undo_shows_on_every_tab_and_can_be_dropped(visit, server, who, button):
    game = hosted(server, POSITION)
    game.do("Ann", "rest")
    game.do("Bob", "rest")
    page = visit(f"{game.links[who]}&view=story", narrow=True)
    game.post("Ann", "/undo", 202, to="2", expect=4, override=True)
    in_sight(page.locator(".consent"))
    press(page, button)
    expect(page.locator(".consent")).to_have_count(0)
    expect(page.get_by_text("declined or withdrawn")).to_have_count(int(who == "Ann"))
    assert (game.get("Ann")["undo"], game.head) == (None, 4)


def test_a_slip_is_found_in_the_story_and_mended_and_a_gap_is_caught_up(visit, server):
    game, page = recording(visit, server, f"{EVENING}Seli: move a2; noise\n")
    open_tab(page, "Story")
    page.get_by_role("searchbox").fill("NOISE")
    expect(page.locator(".story li")).to_have_count(1)
    page.locator(".said").click()
    press(page, "Mend this step")
    page.get_by_label("Type it, or nothing").fill("move b2")
    press(page, "Preview")
    expect(page.locator(".drawer .prose")).to_contain_text("b2")
    press(page, "Amend")
    expect(page.locator(".drawer")).to_contain_text("On the real board")
    assert game.get("referee", "/values")["Seli"]["zone"] == "b2"
    open_tab(page, "Play")
    press(page, "Catch up")
    page.get_by_label("place Rolf").fill("c3 wounds 1")
    press(page, "Record the correction")
    expect(page.locator(".drawer")).to_be_hidden()
    assert game.get("referee", "/values")["Rolf"]["wounds"] == 1


def test_an_amendment_says_which_later_moves_it_would_lose(visit, server):
    game, page = recording(visit, server)
    head, thumb = game.do("referee", "move a2; move b2; noise")["step"], Thumb(page)
    shows(page, head)
    for each in (
        ".slip",
        "[data-slip=amend]",
        f"[data-step='{head - 2}']",
        ".drawer [data-move=noise]",
    ):
        thumb.tap(each)
    in_sight(page.locator(".drawer .no"))
    expect(page.locator(".drawer")).to_contain_text("move b2, no longer fits")
    expect(page.locator(".drawer")).to_contain_text("Played again: 1 of 2 later moves.")
    assert game.head == head


def test_a_stack_is_corrected_whole_or_in_part(visit, server):
    script = "game green-horde\ndice table\nboard street\nplace Seli a\nplace 3 walker c\n"
    game, page = recording(visit, server, script)
    for count, zone, said in [("2", "d", "2 walker c d"), ("", "e", "2 walker d e")]:
        page.locator(f'[data-figure="walker"][data-in="{said[-3]}"]').click()
        press(page, "It stands elsewhere")
        if count:
            press(page, count)
        tap_zone(page, zone)
        expect(page.locator(f'[data-figure="walker"][data-in="{zone}"]')).to_contain_text("2")
    assert game.get("referee", "/values")["c"]["walker"] == 1


def test_a_long_checklist_and_a_large_deck_need_no_scrolling(visit, server):
    zombies = "".join(f"place {kind} {zone}\n" for kind in ("walker", "fatty") for zone in "cde")
    script = f"game green-horde\ndice table\nboard street\nplace Seli a\n{zombies}"
    _, page = recording(visit, server, script)
    thumb = Thumb(page)
    thumb.tap("[data-move=end]")
    expect(page.locator(".checklist")).to_contain_text("3 more lines")
    thumb.tap(".checklist")
    for _ in range(6):
        thumb.tap(".ticking label")
    expect(page.locator(".ticking :checked")).to_have_count(6)
    script = "game green-horde\ndice table\nboard building\nplace Rolf d\nRolf: search\n"
    game, page = recording(visit, server, script)
    Thumb(page).tap('.question .deeper:text-is("T")')
    Thumb(page).tap('[data-move="draw torch"]')
    shows(page, game.head)
    page.locator('[data-figure="Rolf"]').click()
    press(page, "Sheet")
    expect(page.locator(".drawer .glossary")).to_contain_text("a search draws one more card")


def test_dice_that_are_half_given_outlast_anothers_move(visit, server):
    script = (
        "game green-horde\ndice table\nboard street\nplace Seli a with sword sword\n"
        "place Rolf b with hammer\nplace walker a\nSeli: attack a sword\n"
    )
    game = hosted(server, script)
    page = visit(game.links["Seli"], narrow=True)
    press(page, "Face 6")
    shows(page, game.do("Rolf", "discard hammer")["step"])
    for _ in range(3):
        press(page, "Face 1")
    press(page, "Record the roll")
    expect(page.locator(".recent")).to_contain_text("Walker")


def test_a_reroll_and_a_die_are_given_to_the_odds_by_tapping(visit, server):
    script = "game green-horde\nboard street\nplace Seli a with short-bow plenty-of-arrows\n"
    _, page = recording(visit, server, f"{script}place walker b\n")
    open_tab(page, "Judge")
    hits = page.locator(".chance").nth(1)
    for face, before, after in [("", "2/3", "8/9"), ("Face 1", "", "2/3")]:
        page.locator('[data-figure="Seli"]').click()
        page.locator('.drawer [data-move="attack b short-bow"]').click()
        if face:
            press(page, face)
            press(page, "reroll")
            page.locator(".pad").wait_for()
        press(page, "Get the odds")
        if before:
            expect(hits).to_contain_text(before)
            press(page, "reroll")
        expect(hits).to_contain_text(after)
    expect(page.locator(".reply")).to_contain_text("After what was given: roll 1.")


def test_back_and_the_step_keys_stay_in_the_game(visit, server):
    game, page = recording(visit, server)
    open_tab(page, "Story")
    page.keyboard.press("ArrowLeft")
    shows(page, game.head - 1)
    page.go_back()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Play")
    shows(page, game.head)


def test_two_fingers_zoom_the_board(visit, server):
    _, page = recording(visit, server)
    board, touches = page.locator(".frame .board"), page.context.new_cdp_session(page)
    before = board.bounding_box()["width"]
    for kind, gap in [("touchStart", 20), ("touchMove", 40), ("touchEnd", 0)]:
        points = [{"x": 180 + way * gap, "y": 200} for way in (-1, 1) if gap]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert board.bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
