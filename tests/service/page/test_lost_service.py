"""A seat whose service goes away keeps its last board, and nobody else gets it."""

import pytest
from pages import figures, flaws, shows
from playwright.sync_api import expect
from servers import PATIENCE, Server

from deadreckon.service.page.served import VERSION_HEADER

pytestmark = pytest.mark.xdist_group("page")

_STORED = """async () => {
    const found = await Promise.all((await caches.keys()).map(async name =>
        (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname)));
    return found.flat();
}"""


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 375, "height": 700})
    context.set_default_timeout(1000 * PATIENCE)
    yield context.new_page()
    context.close()


def test_a_reload_shows_the_last_board_to_its_own_link_until_the_service_is_back(page, tmp_path):
    with Server(tmp_path) as server:
        game = server.create("project-z", seed="1")
        page.goto(game.links["Gang"])
        shows(page, game.head)
        board = figures(page.locator(".frame"))
        page.evaluate("async () => { await navigator.serviceWorker.ready; }")
        assert all(each.startswith(("/page/", "/games/any")) for each in page.evaluate(_STORED))
        assert not any(game.id in each for each in page.evaluate(_STORED))

    other = page.context.new_page()
    other.goto(game.links["Survivors"])
    page.reload()
    expect(page.locator(".last-board")).to_contain_text("This is the board after step 0")
    assert board and figures(page.locator(".frame")) == board
    assert flaws(page) == []
    other.wait_for_function("() => document.documentElement.lang")
    assert other.locator(".stage").count() == 0
    other.close()

    with Server(tmp_path, port=server.port) as server:
        shows(page, 0)
        game.on(server).post("referee", "/links", roles=["Gang"])
        expect(page.locator(".banner")).to_contain_text("link was replaced")
        assert page.evaluate("localStorage.boards") == "[]"


def test_with_no_service_worker_the_link_opens_the_last_board_and_a_reload_asks_first(
    page, tmp_path
):
    """As over plain HTTP on a home network."""
    page.add_init_script(
        """delete Navigator.prototype.serviceWorker;
        Object.defineProperty(window, "isSecureContext", { value: false });"""
    )
    with Server(tmp_path) as server:
        link = server.create("green-horde", seed="1").links["spectator"]
        page.goto(link)
        shows(page, 0)
        page.get_by_role("slider").click()
    expect(page.locator(".connection")).to_contain_text("reconnecting")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()

    again = page.context.new_page()
    again.goto(link)
    expect(again.locator(".last-board")).to_contain_text("after step 0")


def test_a_page_that_is_older_than_its_service_is_loaded_again_once(page, server):
    def newer(route):
        found = route.fetch()
        route.fulfill(response=found, headers=found.headers | {VERSION_HEADER: "newer"})

    loads = []
    page.on("request", lambda asked: asked.is_navigation_request() and loads.append(asked))
    page.route("**/page/words", newer)
    page.goto(f"{server.base}/judge", wait_until="commit")
    page.locator("main[data-script]").wait_for()
    assert len(loads) == 2
