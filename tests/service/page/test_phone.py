"""Boards that are too large for a phone."""

from urllib.parse import urlencode

import pytest
from logs import scripted
from pages import Thumb, ill_sized, open_tab, press, settled, shows
from playwright.sync_api import expect

from deadreckon.core.games import SHIPPED
from deadreckon.replays.session import kit_of

pytestmark = pytest.mark.xdist_group("page")


def on_a_phone(visit, server, script):
    game = scripted(script)
    page = visit(server.upload(game.recorder.store.read()).links["referee"], narrow=True)
    shows(page, game.step)
    return page


def test_figures_out_of_view_are_counted(visit, server):
    script = "game zna\nboard street\nplace medic a2\nplace drifter j2\nplace drifter j3\n"
    page = on_a_phone(visit, server, script)
    expect(page.locator(".beyond span")).to_have_count(0)
    press(page, "Zoom in")
    press(page, "Zoom in")
    page.locator('[data-figure="medic"]').focus()
    expect(page.locator(".beyond .right")).to_have_accessible_name("2 figures out of view")
    expect(page.locator('[data-figure][data-in="j3"]')).not_to_be_in_viewport()


def test_a_table_opens_on_the_action_and_no_figure_covers_another(visit, server):
    script = "game project-z\nboard open\nplace Ada at 18,18\nplace Ben at 19.5,18\n"
    page = on_a_phone(visit, server, script)

    def boxes():
        measure = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return page.locator(".frame .base").evaluate_all(measure)

    assert boxes()[0]["width"] > 19
    for _ in range(3):
        press(page, "Zoom out")
    ada, ben = boxes()
    assert ada["width"] == pytest.approx(ben["x"] - ada["x"], abs=1)


# Each figure in view, and some edges, are tapped at the corners of a thumb's square.
_MISSED = """async () => {
    const { middleOf } = await import("page/reach.js");
    const all = (selector) => [...document.querySelectorAll(selector)];
    const isMet = ({ dataset: { figure, zones } }) => zones
        ? all(".overlay.touched line").length || all(`[data-near="${zones}"]`).length
        : all(`.touched[data-figure="${figure}"], [data-near="${figure}"]`).length;
    return [...all(".frame [data-figure]"), ...all(".border").slice(0, 4)].filter((each) => {
        const [x, y] = middleOf(each);
        return [[-21, -21], [21, 21]].some(([across, down]) => {
            const tap = { bubbles: true, detail: 1, clientX: x + across, clientY: y + down };
            const under = document.elementFromPoint(tap.clientX, tap.clientY);
            if (!under?.closest(".frame")) return false;
            under.dispatchEvent(new MouseEvent("click", tap));
            return !isMet(each);
        });
    }).map((each) => each.outerHTML.slice(0, 100));
}"""


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_every_shipped_quest_is_within_a_thumbs_reach(visit, server, ruleset):
    maps = kit_of(ruleset, "en").maps
    page = visit(f"{server.base}/judge#game={ruleset}", narrow=True)
    settled(page)
    assert maps
    for each in maps:
        page.evaluate("hash => { location.hash = hash; }", urlencode({"script": each.script}))
        expect(page.locator("main")).to_have_attribute("data-script", each.script)
        assert (ill_sized(page), page.evaluate(_MISSED)) == ([], []), each.id


def test_a_tap_on_a_crowd_offers_each_of_its_figures(visit, server):
    crowd = "".join(f"place {each} b\n" for each in ("Seli", "Rolf", "Megan", "walker", "fatty"))
    page = on_a_phone(visit, server, f"game green-horde\nboard street\n{crowd}")
    Thumb(page).figure("Rolf")
    expect(page.locator(".drawer [data-near]")).to_have_count(5)
    assert ill_sized(page) == []
    press(page, "Fatty")
    expect(page.locator(".reply h2").first).to_have_text("Fatty in b")
    open_tab(page, "Play")
    Thumb(page).figure("Rolf")
    Thumb(page).tap('[data-near="Megan"]')
    expect(page.locator(".drawer h2")).to_have_text("Megan in b")
