"""Boards that are too large for a phone."""

import pytest
from logs import scripted
from pages import press, shows
from playwright.sync_api import expect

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
