"""Every job of setting up, on a phone with a bad line: each ruleset, in each language."""

import pytest
from pages import draw, in_sight
from playwright.sync_api import expect
from servers import Server

from deadreckon.core.games import SHIPPED
from deadreckon.replays.campaign import verify_campaign
from deadreckon.replays.game import Game

pytestmark = [
    pytest.mark.xdist_group("page"),
    pytest.mark.parametrize("language", ["en", "fr"]),
]
every_ruleset = pytest.mark.parametrize("ruleset", SHIPPED)

DRAWN = """zone building @ d1, e1; join @ d1 e1; edge door > edge door @ d1 d2;
start > start @ a3; exit @ a1; spawns > spawns @ c1"""
BOARDS = {
    "zna": (
        "tiles",
        "tile tile-1 @ a1; tile tile-2 @ f1, f1; start > start @ a1, a2, b1, b2;"
        "goal gather > goal gather @ f1",
        14,
    ),
    "project-z": (
        "table",
        "wall @ 10/10, 14/16; deployment > deployment @ 12/1, 24/4, 12/32, 24/35; entry @ 3/18;"
        "loot @ 18/18",
        14,
    ),
}
WON_ON_PAPER = {
    "zna": ["goal met"],
    "eternal-empire": ["goals killed 1 walker", "count killed-walker 1"],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, box = tmp_path_factory.mktemp("page"), tmp_path_factory.mktemp("box")
    with Server(folder, "--rate", "100000", "--box", box) as running:
        yield running


def latest(server):
    return server.ask("GET", "/games?limit=1").json()["games"][0]


def choose_the_box(phone):
    phone.tap('[data-tab="new"]')
    phone.page.locator(".starting select").first.select_option(phone.ruleset)


@every_ruleset
def test_a_game_is_started_and_listed_and_a_board_is_made(phone_at, server, ruleset, language):
    phone = phone_at(server.link)
    title = f"Zoé {ruleset} {language}"
    link = start_a_game(phone, server, title)
    guest = phone_at(link)
    expect(guest.page.locator(".question h2")).to_be_visible()
    guest.check("joined")
    assert len(latest(server)["awaited"]) == len(latest(server)["seats"]) - 1
    phone.page.goto(server.base)
    give_it_up(phone, server, title)
    make_a_board(phone, server)


def start_a_game(phone, server, title):
    page, before = phone.page, server.ask("GET", "/games").json()["total"]
    choose_the_box(phone)
    party = page.locator("[data-member]").evaluate_all("all => all.map(it => it.dataset.member)")
    party = party[: 4 if phone.ruleset == "zna" else 2][::-1]
    for member in party:
        phone.tap(f'[data-member="{member}"]')
    page.locator('.starting input[maxlength="100"]').fill(title)
    phone.check("new-game")
    phone.insist(".go button")
    in_sight(page.locator(".qr"))
    assert phone.taps == 2 + len(party)
    phone.check("codes")
    game = latest(server)
    assert (game["ruleset"], game["title"], [*game["seats"]]) == (phone.ruleset, title, party)
    assert server.ask("GET", "/games").json()["total"] == before + 1
    return page.locator(".seats input").input_value()


def give_it_up(phone, server, title):
    page = phone.page
    with phone.counting(4):
        phone.tap('[data-tab="games"]')
        expect(page.locator(".games > li").first).to_contain_text(title)
        phone.tap(".entry > button")
        phone.tap(".menu > div:not(.row) button")
        phone.check("games")
        phone.tap('[data-key="sure"]')
    phone.quiet()
    assert latest(server)["outcome"]["result"] == "abandoned"
    with phone.counting(2):
        phone.tap(".entry > button")
        phone.tap("[data-away]")
    expect(page.locator("details .games")).to_contain_text(title)


def make_a_board(phone, server):
    page, name = phone.page, f"chez-{phone.language}"
    plan, taps, count = BOARDS.get(phone.ruleset, ("board", DRAWN, 16))
    choose_the_box(phone)
    phone.tap(".starting > .row a", scrolls=True)
    page.locator("[data-subject]").first.wait_for()
    phone.check("boards")
    if phone.ruleset not in BOARDS:
        lay_a_tile(phone)
    with phone.counting(count):
        phone.tap(f'[data-subject="{plan}"]')
        draw(phone, taps, 20 if plan == "table" else 100)
        phone.check("workshop")
        phone.tap('[data-group="finish"]')
        page.locator(".bench input[required]").fill(name)
        phone.insist("form .primary")
    page.locator(".kept").wait_for()
    phone.check("kept")
    with phone.counting(2):
        phone.tap(".bench a.primary")
        phone.insist(".go button")
    page.wait_for_url("**/games/*")
    assert latest(server)["scenario"] == name


def lay_a_tile(phone):
    page = phone.page
    phone.tap('[data-subject="tiles"]')
    tile = page.locator('[data-tool^="tile "]').first.get_attribute("data-tool")
    code = tile.split()[1]
    with phone.counting(3):
        phone.tap(f'[data-tool="{tile}"]')
        with phone.stalled():
            phone.point(50, 50)
            phone.point(50, 50)
    expect(page.locator(".frame .walls .caption")).to_contain_text([code])
    phone.check("tiles")
    page.go_back()


@pytest.mark.parametrize("ruleset", WON_ON_PAPER)
def test_a_campaign_goes_from_one_game_to_the_next(phone_at, server, ruleset, language):
    """The other games have none."""
    phone = phone_at(server.link)
    page = phone.page

    def log():
        return f"{server.store}/{page.url.partition('#')[0].rpartition('/')[2]}.jsonl"

    with phone.counting(6):
        choose_the_box(phone)
        scenarios = page.locator(".starting select").nth(1)
        first = scenarios.locator('[value^="campaign:"]').first.get_attribute("value")
        scenarios.select_option(first)
        phone.insist(".go button")
        page.wait_for_url("**/campaigns/*")
        campaign = log()
        page.locator("form .row select").first.select_option("seeded")
        phone.check("campaign")
        phone.tap("form .primary")
        page.wait_for_url("**/games/*")
        game = Game.open(log())
        game.correct(WON_ON_PAPER[ruleset], reason="on paper")
        while not game.moves().outcome:
            game.do(game.moves().moves[0])
        phone.tap(".onward")
        phone.tap("[data-take]")
        expect(page.locator("ol.games li")).to_have_count(1)
        expect(page.locator("[data-take]")).to_have_count(0)
        phone.check("campaign-next")
        phone.tap("form .primary")
        page.wait_for_url("**/games/*")
    assert Game.open(log()).history.opened.scenario != game.history.opened.scenario
    verdict = verify_campaign(campaign)
    assert (verdict.ok, verdict.games) == (True, 1)
