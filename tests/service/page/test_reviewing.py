"""A game's review, on a phone."""

from pathlib import Path

import pytest
from logs import scripted
from pages import flaws, open_tab, press, shows
from playwright.sync_api import expect
from solved import THROWN_AWAY

pytestmark = pytest.mark.xdist_group("page")


def test_it_refines_until_it_is_stopped_and_one_tap_tries_the_better_move(visit, server):
    game = server.upload(scripted(THROWN_AWAY).recorder.store.read())
    page = visit(game.links["referee"], narrow=True)
    open_tab(page, "Play")
    press(page, "Was it the dice, or us?")
    press(page, "Review the game")
    review = page.locator(".review")
    expect(review).to_contain_text("a better move gains")
    press(page, "Stop")
    expect(review.get_by_role("button", name="Refine it")).to_be_visible()
    assert review.locator("img").evaluate("image => image.naturalWidth") > 0
    assert flaws(page) == []
    with page.expect_download() as saved:
        press(page, "Save this review")
    assert "Mistakes beyond doubt" in Path(saved.value.path()).read_text("utf-8")
    press(page, "Try the better move")
    page.wait_for_url(lambda address: game.id not in address)
    shows(page, 3)
    open_tab(page, "Story")
    expect(page.get_by_role("tabpanel")).to_contain_text("Ann plays Cask")
