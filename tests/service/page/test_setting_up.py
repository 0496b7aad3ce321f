"""Starting games and making boards, by taps on a phone."""

import pytest
from pages import Thumb, draw, flaws, front_tab, in_sight, press
from playwright.sync_api import expect
from servers import Server

pytestmark = pytest.mark.xdist_group("page")


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    return tmp_path_factory.mktemp("box")


@pytest.fixture(scope="module")
def server(tmp_path_factory, box):
    with Server(tmp_path_factory.mktemp("page"), "--rate", "100000", "--box", box) as running:
        yield running


def new_game(visit, server, ruleset, language):
    page = visit(server.link, narrow=True, language=language)
    thumb = Thumb(page)
    thumb.tap('[data-tab="new"]')
    page.locator(".starting select").first.select_option(ruleset)
    return page, thumb


def keep(thumb):
    thumb.tap('[data-group="finish"]')
    if (name := thumb.page.locator(".bench input[required]")).count():
        name.fill("Chez Zoé")
    thumb.tap("form .primary")


def play(thumb):
    thumb.tap(".bench a.primary")
    thumb.tap(".go button")
    thumb.page.wait_for_url("**/games/*")


def test_players_are_named_and_a_game_is_renamed_abandoned_and_put_away_in_the_list(visit, server):
    page, thumb = new_game(visit, server, "green-horde", "en")
    page.get_by_text("Players, packs").click()
    for survivor, player in {"Seli": "Ana", "Rolf": "Ben", "Megan": "Ana"}.items():
        page.get_by_label(f"Who plays {survivor}").fill(player)
    assert flaws(page) == []
    thumb.tap(".go button")
    page.wait_for_url("**/games/*")
    page.goto(server.base)
    front_tab(page, "games")
    first = page.locator(".games > li").first
    expect(first).to_contain_text("Ana and Ben")
    thumb.tap(".entry > button")
    assert flaws(page) == []
    first.get_by_label("Name").fill("Birthday")
    press(page, "Rename")
    press(page, "More for Birthday")
    press(page, "Abandon the game")
    press(page, "Abandon the game")
    expect(first.locator(".state")).to_have_text("abandoned")
    press(page, "More for Birthday")
    press(page, "Put it away")
    page.get_by_text("Games put away").click()
    expect(page.locator("details").get_by_role("link", name="Birthday")).to_be_visible()


def test_a_printed_quest_is_laid_and_the_command_line_then_plays_it_too(visit, server, box, cli):
    page, thumb = new_game(visit, server, "green-horde", "en")
    page.get_by_label("Scenario", exact=True).select_option("gh-5")
    thumb.tap(".go a")
    draw(
        thumb,
        """tile 13R @ a1; tile 14R @ d1; tile 15R @ g1; tile 16V @ a4; tile 19V @ d4;
        tile 20R @ g4, g4, g4; edge door > edge door @ a1 b1; edge door blue @ g6 g5""",
    )
    page.reload()
    draw(
        thumb,
        """edge door > edge door green @ i2 i3; start > start @ b3; exit @ h5;
        tokens trebuchet @ f5; spawns > spawns @ f1, a6""",
    )
    expect(page.locator(".lacks")).to_have_text("The printed map also has: objective token.")
    draw(thumb, "objectives > objectives @ a2, c6, e6")
    keep(thumb)
    play(thumb)
    assert thumb.taps == 39
    expect(page.locator('[data-area="i3"]')).to_be_attached()
    made = cli("new", "green-horde", "wave.jsonl", "--scenario", "gh-5", "--box", str(box))
    assert made.exit_code == 0, made.output


@pytest.mark.parametrize(
    ("ruleset", "quest", "code", "language"),
    [("white-death", "wd-0", "31R", "fr"), ("eternal-empire", "quest-1", "34R", "en")],
)
def test_a_face_is_drawn_on_the_way_to_its_quest(visit, server, ruleset, quest, code, language):
    page = visit(server.link, narrow=True, language=language)
    page.locator(".starting").wait_for(state="attached")
    page.goto(f"{server.base}/boards#game={ruleset}&name={quest}")
    thumb = Thumb(page)
    draw(thumb, f"tile {code} @ a1")
    page.locator(f'[data-face="{code}"]').click()
    draw(thumb, "zone walkway @ b2")
    keep(thumb)
    expect(page.locator("[data-face]").first).to_be_visible()
    expect(page.locator(f'[data-face="{code}"]')).to_have_count(0)
    expect(page.locator('[data-area="b2"] .ground-raised')).to_be_visible()


def test_a_refused_tap_says_why_and_a_guest_saves_a_pack(visit, server):
    page = visit(f"{server.base}/boards#game=green-horde&plan=board", narrow=True)
    thumb = Thumb(page)
    draw(thumb, "edge door > edge door @ 0.1/0.5")
    in_sight(page.get_by_text("That is the rim of the board"))
    expect(page.get_by_role("button", name="Take back")).to_be_disabled()
    draw(thumb, "start > start @ a1, b1; exit @ e1")
    page.get_by_text("Place by typing").click()
    page.get_by_label("A cell").fill("e3")
    page.keyboard.press("Enter")
    press(page, "Take back")
    press(page, "Put back")
    with page.expect_download() as saved:
        keep(thumb)
    assert 'start = ["a1", "b1"]\nexit = "e3"' in saved.value.path().read_text()
    url = f"{server.base}/page/rulesets/green-horde/box"
    server.ask("POST", url, "", json={"plan": "board"}, status=401)


def test_taps_on_a_slow_and_dropped_connection_are_each_made_once(visit, server):
    address = f"{server.base}/boards#game=black-plague&plan=board"
    page, held = visit(address, narrow=True, language="fr", excused=["net::ERR_"]), []
    thumb = Thumb(page)
    thumb.tap('[data-group="zombies 1 walker"]')
    page.route("**/plans", lambda route: held.append(route), times=1)
    for x in (50, 50, 250):
        thumb.point(x, 50)
    held[0].abort()
    walkers = page.locator('.frame [data-figure="walker"] > title')
    expect(walkers).to_have_text(["2 × Walker en a1", "Walker en c1"])
