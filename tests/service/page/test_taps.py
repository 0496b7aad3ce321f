"""Each tap is recorded once: neither twice, nor not at all."""

import pytest
from logs import POSITION, scripted
from pages import hurry, open_tab, press, shows
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("page")

GAPS = pytest.mark.parametrize("gap", [150, 350])


def hosted(server):
    return server.upload(scripted(POSITION).branch(seed="1").recorder.store.read())


def double_tap(page, name, gap):
    """Timed in the page, so that a busy machine does not make it two single taps."""
    target = page.get_by_role("button", name=name).first
    target.hover()
    target.evaluate(
        """async (target, gap) => {
            const { x, y, width, height } = target.getBoundingClientRect();
            const tap = () => document.elementFromPoint(x + width / 2, y + height / 2).click();
            const second = new Promise((resume) => setTimeout(() => resume(tap()), gap));
            tap();
            await second;
        }""",
        gap,
    )


def settled(page):
    expect(page.locator("body")).not_to_have_class("shielded")


@GAPS
def test_a_double_tap_makes_one_move_and_one_undo(visit, server, gap):
    game = hosted(server)
    page = visit(f"{game.links['referee']}&view=play")
    double_tap(page, "rest", gap)
    shows(page, 3)
    press(page, "rest")
    shows(page, 4)
    settled(page)
    double_tap(page, "Undo", gap)
    shows(page, 5)
    settled(page)
    assert game.head == 5


@GAPS
def test_a_double_tap_makes_one_branch(visit, server, gap):
    game = hosted(server)
    page = visit(game.links["referee"])
    open_tab(page, "Branch")
    held = []
    page.route("**/branches", lambda route: held.append(route))
    double_tap(page, "Branch after step", gap)
    settled(page)
    press(page, "Branch after step 2")
    assert len(held) == 1
    held[0].continue_()
    page.unroute("**/branches")
    page.wait_for_url(lambda url: game.id not in url)


def test_two_seats_tap_at_the_same_instant_and_both_moves_land(visit, server):
    game, held = server.create("green-horde", dice="table", party=["Seli", "Rolf"]), []
    cards = {"Seli": "hammer", "Rolf": "short-bow"}
    pages = [visit(game.links[seat], narrow=True) for seat in cards]
    for page, (seat, card) in zip(pages, cards.items(), strict=True):
        page.route("**/moves", lambda route: held.append(route))
        page.get_by_label("Or type a move").fill(f"give {card} to {seat}")
        page.keyboard.press("Enter")
        expect(page.locator(".sending")).to_contain_text("Sending")
    for route in held:
        route.continue_()
    for page in pages:
        shows(page, 2)
        page.unroute("**/moves")
    values = game.get("referee", "/values")
    assert {seat: values[seat]["hand"] for seat in cards} == {s: [c] for s, c in cards.items()}


def test_the_referee_gives_each_absent_seat_a_word_of_its_own(visit, server):
    game = server.create()
    page = visit(f"{game.links['referee']}&view=play")
    for step in (1, 2):
        page.get_by_role("button", name="contribute a random word").first.click()
        shows(page, step)
    words = {passage["said"].split()[-1] for passage in game.get("referee", "/story")[1:]}
    assert [len(word) for word in words] == [32, 32]


def test_a_move_outlasts_any_number_of_failed_tries(visit, server):
    game, tries = hosted(server), []
    page = visit(game.links["Ann"], excused=["net::ERR_"])
    shows(page, 2)
    hurry(page)

    def failing(route):
        tries.append(route)
        return route.abort() if len(tries) < 30 else route.continue_()

    page.route("**/moves", failing)
    press(page, "rest")
    shows(page, 3)
    page.unroute("**/moves")


def test_eight_tabs_of_one_browser_all_follow_their_game(visit, server):
    game = hosted(server)
    first = visit(game.links["spectator"])
    tabs = [first.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(game.links["spectator"])
        shows(tab, 2)
    game.do("Ann", "rest")
    for tab in (first, *tabs):
        shows(tab, 3)
    for tab in tabs:
        tab.close()


def test_a_browser_that_has_several_links_of_a_game_asks_which_to_use(visit, server):
    game = hosted(server)
    page = visit(game.links["Ann"])
    shows(page, 2)
    page.goto(game.links["referee"])
    expect(page.get_by_label("Your role")).to_have_value("referee")
    with page.context.new_page() as tab:
        tab.goto(game.links["Ann"].partition("#")[0])
        press(tab, "Ann")
        expect(tab.get_by_label("Your role")).to_have_value("Ann")
        expect(tab.get_by_role("region", name="Bob")).not_to_contain_text("cask", ignore_case=True)


def test_a_role_that_is_chosen_while_the_address_is_about_to_be_saved_is_taken(visit, server):
    game = hosted(server)
    page = visit(game.links["Ann"])
    shows(page, 2)
    page.goto(game.links["referee"])
    expect(page.get_by_label("Your role")).to_have_value("referee")
    shows(page, 2)
    address = page.get_by_label("Your role").evaluate(
        """roles => {
            const [wait, timers] = [setTimeout, []];
            window.setTimeout = (then) => timers.push(then);
            document.querySelector("[data-tab=why]").click();
            window.setTimeout = wait;
            roles.value = "Ann";
            roles.dispatchEvent(new Event("change"));
            for (const then of timers) then(); // Before the page has heard of the new address.
            return timers.length && location.hash;
        }"""
    )
    assert address.startswith(f"#{game.tokens['Ann']}")
    open_tab(page, "Play")
    expect(page.locator(".question h2")).to_contain_text("Your turn")
