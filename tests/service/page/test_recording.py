"""An evening on a phone: setting up, real dice and cards, and mending the record."""

import re

import pytest
from logs import POSITION, scripted
from pages import Thumb, flaws, front_tab, in_sight, open_tab, press, shows, tap_zone
from playwright.sync_api import expect

from deadreckon.core.games import SHIPPED

pytestmark = pytest.mark.xdist_group("page")

both_languages = pytest.mark.parametrize("language", ["en", "fr"])
EVENING = (
    "game green-horde\ndice table\nscenario first-light\nparty Seli, Rolf, Megan\ndeal\nSeli\n"
)


def hosted(server, script):
    return server.upload(scripted(script).branch().recorder.store.read())


def recording(visit, server, script=EVENING, **settings):
    game = hosted(server, script)
    page = visit(f"{game.links['referee']}&view=play", narrow=True, **settings)
    shows(page, game.head)
    return game, page


@both_languages
def test_a_quiet_round_of_three_survivors_takes_few_taps_and_no_scrolling(visit, server, language):
    game, page = recording(visit, server, language=language)
    thumb = Thumb(page)

    def play(move):
        step = game.head
        thumb.tap(move)
        shows(page, step + 1)

    for name in ("Seli", "Rolf", "Megan"):
        for zone in ("a2", "b2"):
            thumb.zone(zone)
            play(f'.drawer [data-move$="move {zone}"]:text-matches("^({name}|[a-z])")')
        play('.question [data-move="end"]')
    while game.get("referee")["round"] == 1:
        assert flaws(page) == []
        play(".question .move, .pad button")
    assert thumb.taps == 16


def test_a_real_card_is_picked_by_its_effect_or_its_number(visit, server):
    game, page = recording(visit, server, f"{EVENING}end\nend\nend\n")
    expect(page.locator(".question .move").first).to_have_text(re.compile(r"^\D|^\d \D"))
    page.get_by_role("searchbox", name="The card's number").fill("174")
    page.get_by_role("button", name=re.compile(r"^174 · .")).click()
    expect(page.locator(".question h2")).not_to_contain_text("draws")
    assert game.get("referee", "/story")[-1]["said"] == "draw 174"


@both_languages
@pytest.mark.parametrize("ruleset", SHIPPED)
def test_a_game_is_set_up_played_and_replayed_with_no_flaw_on_any_screen(
    visit, server, ruleset, language
):
    page = visit(server.link, narrow=True, language=language)
    starting = page.locator("form").last
    starting.locator("select").first.select_option(ruleset)
    starting.locator("select").nth(2).select_option("seeded")
    starting.locator("input[maxlength]").fill(title := f"Friday {ruleset} {language}")
    assert flaws(page) == []
    starting.locator(".primary").click()
    expect(page.locator("h1")).to_have_text(title)
    thumb = Thumb(page)
    for step in range(4):
        shows(page, step)
        page.locator(".question .move").first.wait_for(state="attached")
        if not page.locator(".question .move:visible").count():  # Many moves are all in groups.
            thumb.tap(".question details > summary")
        thumb.tap(".question .move:visible")
    shows(page, 4)
    thumb.tap(".tools button")
    if page.locator(".drawer").is_visible():
        thumb.tap(".drawer .primary")
    shows(page, 5)
    ready = [".sentence", ".prose", ".move", ".glossary", ".tree li", ".report table"]
    for place, sign in enumerate(ready):
        thumb.tap(f"[role=tab]:nth-child({place + 1})")
        page.get_by_role("tabpanel").locator(sign).first.wait_for(state="attached")
        assert flaws(page) == []


def test_a_party_is_chosen_from_a_list_and_a_game_is_listed_put_away_and_abandoned(visit, server):
    page = visit(server.link, narrow=True)
    front_tab(page, "new")
    page.get_by_label("Game", exact=True).select_option("zna")
    for name in ("Guard", "Medic", "Runner", "Guard", "Chemist", "Bruiser"):
        press(page, name)
    page.get_by_role("textbox", name="Name", exact=True).fill("Zoé's birthday")
    press(page, "Start")
    in_sight(page.get_by_role("img", name="Code for Medic"))
    assert flaws(page) == []
    address = page.url
    open_tab(page, "Record")
    press(page, "Abandon the game")
    expect(page.locator(".result")).to_have_count(0)
    press(page, "Abandon the game")
    expect(page.locator(".result")).to_contain_text("abandoned")
    expect(page.locator(".reply")).to_contain_text("2 steps")
    page.goto(server.base)
    front_tab(page, "games")
    listed = page.get_by_role("link", name="Zoé's birthday")
    expect(listed).to_contain_text(
        re.compile(r"abandonedZNA · .+ · .+ 20\d\d · Medic, Runner, Chemist, and Bruiser")
    )
    page.goto(address)
    open_tab(page, "Record")
    press(page, "Put it away")
    expect(page.get_by_role("button", name="Bring it back")).to_be_visible()
    page.goto(server.base)
    front_tab(page, "games")
    page.get_by_text("Games put away").click()
    expect(page.locator("details").get_by_role("link", name="Zoé's birthday")).to_be_visible()


def test_a_new_link_is_confirmed_and_a_replaced_one_is_not_shown(visit, server):
    game = server.create().seated()
    page = visit(f"{game.links['referee']}&view=play", excused=["401"])
    press(page, "Seat links")
    press(page, "New link")
    assert game.get("Ann")["role"] == "Ann"
    press(page, "New link")
    expect(page.get_by_label("Link for Ann", exact=True)).to_be_visible()
    game.get("Ann", status=401)
    game.post("referee", "/links", roles=["Ann"])
    press(page, "Close")
    press(page, "Seat links")
    expect(page.locator(".seats")).to_contain_text("does not have the present link")


@pytest.mark.parametrize(("who", "button"), [("Bob", "Decline"), ("Ann", "Withdraw")])
def test_a_request_to_undo_shows_on_every_tab_and_can_be_dropped(visit, server, who, button):
    game = hosted(server, POSITION)
    game.do("Ann", "rest")
    game.do("Bob", "rest")
    page = visit(f"{game.links[who]}&view=story", narrow=True)
    game.post("Ann", "/undo", 202, to="2", expect=4, override=True)
    in_sight(page.locator(".consent"))
    press(page, button)
    expect(page.locator(".consent")).to_have_count(0)
    assert (game.get("Ann")["undo"], game.head) == (None, 4)


@pytest.mark.parametrize(
    ("script", "figure", "zone"),
    [
        (EVENING, "Seli", "b2"),
        (EVENING, "walker", "b2"),
        ("game zna\nboard street\nplace medic a1\nplace drifter c2\n", "drifter-1", "c4"),
    ],
)
def test_a_figure_is_moved_on_the_board_as_a_correction(visit, server, script, figure, zone):
    _, page = recording(visit, server, script)
    Thumb(page).figure(figure)
    press(page, "It stands elsewhere")
    tap_zone(page, zone)
    expect(page.locator(f'[data-figure="{figure}"][data-in="{zone}"]')).to_have_count(1)


def test_a_slip_is_found_in_the_story_and_mended_and_a_gap_is_caught_up(visit, server):
    game, page = recording(visit, server, f"{EVENING}Seli: move a2; noise\n")
    open_tab(page, "Story")
    page.get_by_role("searchbox").fill("NOISE")
    expect(page.locator(".story li")).to_have_count(1)
    page.locator(".said").click()
    press(page, "Mend this step")
    page.get_by_label("What really happened").fill("move b2")
    press(page, "Preview")
    expect(page.locator(".differences")).to_contain_text("b2")
    press(page, "Amend")
    expect(page.locator(".drawer")).to_contain_text("On the real board")
    assert game.get("referee", "/values")["Seli"]["zone"] == "b2"
    open_tab(page, "Play")
    press(page, "Catch up")
    page.get_by_label("place Rolf").fill("c3 wounds 1")
    press(page, "Record the correction")
    expect(page.locator(".drawer")).to_be_hidden()
    assert game.get("referee", "/values")["Rolf"]["wounds"] == 1


def test_back_and_the_step_keys_stay_in_the_game(visit, server):
    game, page = recording(visit, server)
    open_tab(page, "Story")
    page.keyboard.press("ArrowLeft")
    shows(page, game.head - 1)
    page.go_back()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Play")
    shows(page, game.head)


def test_two_fingers_zoom_the_board(visit, server):
    _, page = recording(visit, server)
    board, touches = page.locator(".frame .board"), page.context.new_cdp_session(page)
    before = board.bounding_box()["width"]
    for kind, gap in [("touchStart", 20), ("touchMove", 40), ("touchEnd", 0)]:
        points = [{"x": 180 + way * gap, "y": 200} for way in (-1, 1) if gap]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert board.bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
