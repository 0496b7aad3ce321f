"""No test here touches the mouse."""

import pytest
from logs import POSITION, scripted
from pages import shows
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("page")

MOST_STOPS = 200
# Arrow keys, not Tab, lead to the other tabs and to the other steps of the story.
UNREACHED = """() => [...document.querySelectorAll(
        "a, button, input, select, textarea, summary, [role=button]")]
    .filter(each => each.checkVisibility({ visibilityProperty: true }) && !each.disabled)
    .filter(each => !each.matches("[role=tab], .said, li:not([aria-current]) > .sentence"))
    .filter(each => !reached.has(each))
    .map(each => each.outerHTML)"""


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(MOST_STOPS):
        if control.evaluate("each => each === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never comes to {control}")


def use(page, control, typed=""):
    tab_to(page, control)
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def unreached(page):
    """The controls that Tab passes by, with every fold open."""
    page.evaluate("""() => {
        for (const each of document.querySelectorAll("details")) each.open = true;
        window.reached = new Set();
        addEventListener("focusin", (event) => reached.add(event.target));
    }""")
    for _ in range(MOST_STOPS):
        page.keyboard.press("Tab")
        if not (left := page.evaluate(UNREACHED)):
            break
    return left


def test_every_control_of_every_view_of_a_game_is_reached(visit, server):
    game = scripted(POSITION).branch()
    page = visit(server.upload(game.recorder.store.read()).links["referee"])
    shows(page, game.step)
    for name, settled in {
        "Story": "The game opens",
        "Why": "Step",
        "Play": "play Jug",
        "Judge": "play Jug",
        "Branch": "(this one)",
        "Record": "Save this report",
    }.items():
        expect(page.get_by_role("tabpanel", name=name)).to_contain_text(settled)
        assert unreached(page) == []
        tab_to(page, page.get_by_role("tab", name=name))
        page.keyboard.press("ArrowRight")


def test_a_game_is_started_played_and_explained(visit, server):
    page = visit(server.link)
    use(page, button(page, "New game"))
    tab_to(page, page.get_by_label("Game", exact=True))
    assert unreached(page) == []
    page.get_by_label("Game", exact=True).select_option("tavern")
    page.get_by_label("Dice", exact=True).select_option("seeded")
    use(page, page.get_by_label("Others in the party"), "Ann, Bob")
    use(page, button(page, "rest"))
    expect(page.locator(".question h2")).to_contain_text("Bob")
    tab_to(page, page.get_by_role("tab", name="Play"))
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    use(page, page.locator("[aria-current] .sentence").first)
    expect(page.get_by_role("tabpanel", name="Why")).to_contain_text("Ann: rest")


def test_a_position_is_set_up_and_ruled_on(visit, server):
    page = visit(f"{server.base}/judge#script=game+green-horde%0Aboard+street%0A")
    use(page, page.get_by_text("Place by typing"))
    use(page, page.get_by_label("Where"), "a")
    use(page, button(page, "Seli"))
    expect(page.locator('[data-figure="Seli"]')).to_have_attribute("data-in", "a")
    page.keyboard.press("Escape")
    use(page, page.get_by_label("Move or question"), "move b")
    expect(page.locator(".reply")).to_contain_text("Seli moves from a to b.")
    assert unreached(page) == []
