"""Campaigns, by taps on a phone."""

import pytest
from pages import Thumb, flaws, front_tab, press
from playwright.sync_api import expect

from deadreckon.replays.campaign import CampaignLog
from deadreckon.replays.game import Game

pytestmark = pytest.mark.xdist_group("page")

WON_ON_PAPER = ["tile tile-5 explored", "place medic p1", "place guard p2", "place bruiser p3"]


def log_at(server, page):
    """The file of the game or campaign that the page shows."""
    return f"{server.store}/{page.url.partition('#')[0].rpartition('/')[2]}.jsonl"


def start(page, ruleset):
    thumb = Thumb(page)
    thumb.tap('[data-tab="new"]')
    page.locator(".starting select").nth(0).select_option(ruleset)
    scenarios = page.locator(".starting select").nth(1)
    scenarios.select_option(scenarios.locator('[value^="campaign:"]').first.get_attribute("value"))
    thumb.tap(".go button")
    page.wait_for_url("**/campaigns/*")
    return thumb


def test_the_dead_are_replaced_and_the_games_are_listed_under_their_campaign(visit, server):
    page = visit(server.link, narrow=True, language="fr")
    thumb = start(page, "zna")
    page.locator("form .row select").first.select_option("seeded")
    thumb.tap("form .primary")
    page.wait_for_url("**/games/*")
    game = Game.open(log_at(server, page))
    game.correct([*WON_ON_PAPER, "set runner dead"], reason="on paper")
    game.do("medic: pass")
    thumb.tap(".onward")
    thumb.tap("[data-take]")
    expect(page.locator("main h2").first).to_contain_text("À suivre")
    thumb.tap('[data-member="runner"]')
    thumb.tap('[data-member="chemist"]')
    thumb.tap("form .primary")
    page.wait_for_url("**/games/*")
    assert thumb.taps == 8
    second = Game.open(log_at(server, page)).history.opened
    assert (second.scenario, second.party[-1]) == ("clear-air", "chemist")
    page.goto(server.base)
    front_tab(page, "games")
    own = page.locator(".games > li").first.locator(".games a")
    expect(own).to_have_count(2)
    expect(own.last).to_contain_text("La Sortie gagnée")
    assert flaws(page) == []


def test_a_group_joins_a_campaign_by_filling_in_its_sheets(visit, server):
    page = visit(server.link, narrow=True)
    start(page, "eternal-empire")
    page.locator('[data-sheet="Shao"] summary').click()
    page.get_by_label("campaign experience").fill("15")
    page.get_by_label("Add to: skills").select_option("ice-warrior")
    assert flaws(page) == []
    press(page, "Correct")
    expect(page.locator('[data-sheet="Shao"] summary')).to_contain_text("experience 15")
    page.get_by_text("Correct the notes").click()
    page.get_by_label("The next scenario").select_option("quest-6")
    press(page, "Correct")
    expect(page.locator("main h2").first).to_have_text("Next: Praetorian Cull")
    sheet = CampaignLog.open(log_at(server, page)).overview().sheets["Shao"]
    assert (sheet["cxp"], sheet["skills"]) == (15, ["ice-warrior"])


def test_a_game_with_real_dice_is_taken_up_where_it_waits(visit, server):
    page = visit(server.link, narrow=True, language="fr")
    thumb = start(page, "zna")
    campaign = page.url
    page.locator('[data-sheet="medic"] summary').click()
    expect(page.locator(".held").nth(1)).to_contain_text("Seringue (2 ")
    page.locator("form .row select").first.select_option("table")
    page.locator("form .primary").first.click()
    page.wait_for_url("**/games/*")
    page.goto(campaign)
    thumb.tap("a.primary")
    expect(page.locator(".question")).to_be_visible()
    page.goto(server.base)
    front_tab(page, "games")
    thumb.tap(".games .games a")
    expect(page.locator(".question")).to_be_visible()
