"""What is old is not shown as current, and nobody loses their place."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from logs import POSITION, scripted
from pages import hurry, open_tab, press, shows
from playwright.sync_api import expect

from deadreckon import service

pytestmark = pytest.mark.xdist_group("page")

PHASE = "game green-horde\nboard street\nplace Seli a\nplace walker c\nSeli: end\n"


def hosted(server, script=POSITION):
    return server.upload(scripted(script).branch(seed="1").recorder.store.read())


def test_an_error_goes_with_the_next_tap(visit, server):
    page = visit(f"{hosted(server).links['referee']}@99", narrow=True)
    expect(page.locator(".banner")).to_contain_text("no point @99")
    page.get_by_role("slider").click()
    expect(page.locator(".banner")).to_be_empty()


def test_a_phone_that_slept_through_a_move_comes_back_to_the_open_question(visit, server):
    game = hosted(server)
    page = visit(f"{game.links['referee']}&view=story", narrow=True)
    open_tab(page, "Play")
    left = page.url
    page.goto("about:blank")
    game.do("referee", game.get("referee", "/question")["moves"][0])
    page.goto(left)
    shows(page, game.head)
    expect(page.locator(".question")).to_be_visible()


def test_a_board_that_could_not_be_fetched_comes_with_the_connection(visit, server):
    game = hosted(server)
    page = visit(game.links["spectator"], narrow=True, excused=["net::ERR_"])
    shows(page, 2)
    hurry(page)
    page.route("**/frame*", lambda route: route.abort())
    game.do("Ann", "rest")
    expect(page.locator(".connection")).to_contain_text("reconnecting")
    page.unroute("**/frame*")
    shows(page, 3)
    expect(page.locator(".connection")).to_contain_text("live")


def test_a_figure_that_is_tapped_in_mid_step_leaves_the_point_where_it_is(visit, server):
    page = visit(f"{hosted(server, PHASE).links['referee']}@2", narrow=True)
    shows(page, 2)
    press(page, "Previous event")
    expect(page.locator(".where")).to_contain_text("event")
    where = page.locator(".where").inner_text()
    page.locator('[data-figure="Seli"]').click()
    expect(page.locator(".drawer")).to_contain_text("between steps")
    expect(page.locator(".where")).to_have_text(where)


def test_why_is_about_the_whole_step_again_once_its_last_sentence_is_left(visit, server):
    page = visit(f"{hosted(server, PHASE).links['referee']}&view=why@2")
    reply = page.locator(".reply")
    expect(reply).to_contain_text("Walker")
    whole = reply.text_content()
    open_tab(page, "Story")
    page.locator("[aria-current] .sentence").last.click()
    expect(reply).not_to_have_text(whole)
    press(page, "Previous step")
    shows(page, 1)
    press(page, "Next step")
    expect(reply).to_have_text(whole)


def test_a_wrong_link_says_what_is_wrong(visit, server):
    page = visit(f"{server.base}/#not-the-operators-token", narrow=True, excused=["401"])
    expect(page.locator(".problem:visible")).to_contain_text("not the operator's present link")
    page.goto(f"{server.base}/games/{hosted(server).id}#an-old-token")
    expect(page.locator(".problem")).to_contain_text("If the link was replaced")


def test_copying_with_no_clipboard_says_what_it_did(visit, server):
    page = visit(f"{hosted(server).links['referee']}&view=record")
    page.evaluate("() => Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    press(page, "Copy: Receipt")
    expect(page.get_by_role("button", name="Copy: Receipt")).to_have_text("Copied")


def test_a_branch_keeps_real_dice_unless_the_computer_is_chosen_by_name(visit, server):
    script = POSITION.replace("tavern\n", "tavern\ndice table\n")
    game = server.upload(scripted(script).branch().recorder.store.read())
    for choice, dice in [(None, "table"), ("Rolled by the computer", "seeded")]:
        page = visit(f"{game.links['referee']}&view=branch")
        select = page.get_by_label("Dice", exact=True)
        expect(select).not_to_contain_text("Fresh")
        if choice:
            select.select_option(label=choice)
        press(page, "Branch after step 2")
        page.wait_for_url(lambda url: game.id not in url)
        path = urlsplit(page.url).path
        assert server.ask("GET", path).json()["dice"] == dice


def test_no_file_picker_filters_by_a_type_that_ios_does_not_know():
    scripts = [path.read_text() for path in Path(service.__file__).parent.rglob("*.js")]
    pickers = [line for text in scripts for line in text.splitlines() if 'type: "file"' in line]
    assert pickers
    assert not any(re.search(r"""\baccept(:|\s*=|["'],)""", text) for text in scripts)
