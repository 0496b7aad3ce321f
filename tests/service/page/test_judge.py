"""Asking, and building a position, with one thumb on a phone."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from logs import POSITION
from pages import Thumb, figures, flaws, in_sight, press, settled
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("page")

both_languages = pytest.mark.parametrize("language", ["en", "fr"])
STREET = "game green-horde\nboard street\nplace Seli a with short-bow\nplace walker b\n"


def judge(visit, server, script, narrow=True, **more):
    page = visit(f"{server.base}/judge#{urlencode({'script': script, **more})}", narrow=narrow)
    settled(page)
    return page


@both_languages
def test_the_readmes_dispute_takes_ten_taps_and_is_passed_on(visit, server, cli, language):
    page = visit(server.base, narrow=True, language=language)
    thumb, verdict = Thumb(page), page.locator(".reply .strong").first
    thumb.tap('[data-judge="green-horde"]')
    thumb.zone("a")
    thumb.tap('[data-put="Seli"]')
    thumb.zone("b")
    thumb.tap('[data-put="Rolf"]')
    thumb.tap('[data-put="walker"]')
    thumb.tap('[data-put="walker"]')
    expect(page.locator('[data-take="walker"]')).to_contain_text("×2")
    assert flaws(page) == []
    thumb.figure("Seli")
    assert flaws(page) == []
    thumb.tap('[data-move="attack b short-bow"]')
    thumb.tap('.pad [data-key="2"]')
    wounded = {"en": "Rolf takes 1 wound", "fr": "Rolf subit 1 blessure"}[language]
    expect(verdict).to_contain_text(wounded)
    in_sight(verdict)
    in_sight(page.locator(".frame"))
    assert thumb.taps == 10
    assert flaws(page) == []

    shared = visit(page.url, narrow=True, language=language).locator(".reply .strong").first
    expect(shared).to_contain_text(wounded)
    in_sight(shared)
    page.locator("summary").filter(
        has_text={"en": "Pass it on", "fr": "Partager"}[language]
    ).click()
    with page.expect_download() as saved:
        page.get_by_role(
            "button", name={"en": "Save the", "fr": "Enregistrer le script"}[language]
        ).click()
    Path("saved.script").write_bytes(Path(saved.value.path()).read_bytes())
    assert "Rolf takes 1 wound" in cli("judge", "saved.script").stdout


@both_languages
def test_a_question_in_plain_words_opens_as_a_position_that_can_be_changed(visit, server, language):
    page = visit(server.base, narrow=True, language=language)
    page.locator("select:not(.language)").first.select_option("green-horde")
    page.locator(".asking").fill("Peut-on tirer à travers une haie ?")
    page.keyboard.press("Enter")
    expect(page.locator(".reply .strong")).to_contain_text({"en": "No.", "fr": "Non."}[language])
    assert flaws(page) == []
    thumb = Thumb(page)
    thumb.tap(".reply a.button")
    expect(page.locator(".reply .no")).to_have_count(1)
    page.locator('[data-zones="a b"]').click(force=True)
    thumb.tap(".drawer .moves button")
    expect(page.locator(".reply .yes")).to_have_count(1)


def test_a_card_is_found_by_its_first_letters_and_says_what_it_does(visit, server):
    page = judge(visit, server, STREET)
    Thumb(page).figure("Seli")
    page.get_by_role("searchbox", name="Add a card").fill("ham")
    press(page, "Cards: Hammer")
    expect(page.locator(".drawer .glossary")).to_contain_text("Hammerdice 1, accuracy 3+, damage 2")
    expect(page.locator(".drawer .glossary")).to_contain_text("Jump")
    press(page, "Remove Hammer")
    expect(page.locator(".drawer .glossary")).not_to_contain_text("Hammer")


def test_a_vault_and_a_wall_take_two_taps_each(visit, server):
    page = judge(visit, server, "game black-plague\nboard a b / . . / {v} .\n")
    Thumb(page).zone("a")
    page.locator('[data-put="blue-objective"]').click()
    page.locator('[data-put="vault-door"]').click()
    Thumb(page).zone("v")
    script = page.locator("textarea")
    expect(script).to_have_value(re.compile("place objective a blue\nedge a v vault-door\n"))
    page = judge(visit, server, "game project-z\nboard open\n")
    Thumb(page).point(200, 200)
    page.locator('[data-put="wall"]').click()
    Thumb(page).point(400, 300)
    expect(page.locator(".frame .ground-solid")).to_have_count(1)


def test_quick_taps_on_a_slow_connection_keep_only_what_the_rules_take(visit, server):
    page = judge(visit, server, "game zna\nboard street\n")
    held = []
    page.route("**/positions", lambda route: held.append(route), times=1)
    Thumb(page).zone("a1")
    for piece in ("medic", "guard"):
        page.locator(f'[data-put="{piece}"]').click()
    Thumb(page).zone("c1")
    page.locator('[data-put="runner"]').click()
    held[0].continue_()
    expect(page.locator(".frame [data-figure]")).to_have_count(2)
    assert figures(page) == ["medic", "runner"]


def test_nothing_typed_or_placed_is_lost(visit, server):
    page = judge(visit, server, STREET)
    page.get_by_text("The script", exact=True).click()
    script = page.get_by_label("Script", exact=True)
    script.fill(f"{STREET}place Rol")
    expect(page.locator(".problem")).not_to_be_empty()
    assert figures(page) == ["Seli", "walker"]
    script.fill(typed := f"{STREET}place Rolf c\n")
    settled(page)
    press(page, "Take back")
    press(page, "Put back")
    expect(script).to_have_value(typed)
    page.get_by_label("Board", exact=True).select_option(index=3)
    expect(script).not_to_have_value(typed)
    press(page, "Take back")
    page.get_by_label("Board", exact=True).select_option(index=1)
    expect(script).to_have_value(typed.replace("street", "building"))
    Thumb(page).zone("b")
    press(page, "Remove Walker")
    expect(page.locator('[data-figure="walker"]')).to_have_count(0)


def test_a_ruling_goes_when_its_question_changes_and_is_not_saved(visit, server):
    page = judge(visit, server, STREET, move="attack b", ask="judge")
    expect(page.locator(".pad")).to_be_visible()
    page.get_by_label("Move or question").fill("noise")
    expect(page.locator(".reply")).to_be_empty()
    page.get_by_text("Pass it on").click()
    with page.expect_download() as saved:
        press(page, "Save the script")
    assert Path(saved.value.path()).read_text() == STREET


def test_a_blocked_line_of_sight_is_not_shown_as_seen(visit, server):
    script = (
        "game project-z\nboard open\nwall 10,14 26,16\nplace Ada at 18,10\nplace Gus at 18,20\n"
    )
    page = judge(visit, server, script, move="sight Ada Gus", ask="judge")
    expect(page.locator(".meaning .blocked")).to_have_text("✗ sight Ada Gus: no")
    expect(page.locator("polyline.blocked")).to_have_count(1)


def test_a_pasted_script_gets_its_mistake_named_and_then_its_ruling(visit, server):
    page = judge(visit, server, "game tavern\n", narrow=False)
    page.get_by_text("The script", exact=True).click()
    script = page.get_by_label("Script", exact=True)
    script.fill(POSITION.replace("cask", "casc"))
    expect(page.locator(".problem")).to_contain_text("script:3:")
    expect(page.locator(".problem")).to_contain_text("Did you mean 'Cask'?")
    script.fill(f"{POSITION}refused Ann: play cask\n")
    settled(page)
    press(page, "Get the ruling")
    expect(page.locator(".reply")).to_contain_text("Ann holds no cask")
    page.get_by_text("In full").click()
    press(page, "Hand")
    expect(page.locator(".stated")).to_contain_text("Only a card in one's hand")
    page.get_by_label("Move or question").fill("lead Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".reply")).to_contain_text("Answer: 0")


@both_languages
def test_tiles_are_laid_and_turned_by_tapping(visit, server, language):
    page = visit(f"{server.base}/judge#game=green-horde", narrow=True, language=language)
    press(page, {"en": "Lay tiles", "fr": "Poser des dalles"}[language])
    for slot, code in [("0 0", "13R"), ("0 1", "14R"), ("1 0", "15R")]:
        page.locator(f'[data-slot="{slot}"]').click()
        page.locator(f'[data-tile="{code}"]').click()
        expect(page.locator(f'[data-laid="{code}@0"]')).to_be_visible()
    page.locator('[data-laid="14R@0"]').click()
    expect(page.locator('[data-laid="14R@90"]')).to_be_visible()
    assert page.locator("textarea").input_value().endswith(" 13R@0 14R@90 / 15R@0 .\n")
    assert flaws(page) == []


def test_the_board_marks_what_the_open_sheet_is_about(visit, server):
    page = judge(visit, server, STREET)
    thumb, marks = Thumb(page), page.locator(".overlay.touched > *, .figure.touched")
    thumb.zone("c")
    thumb.tap('[data-put="walker"]')
    expect(page.locator('[data-take="walker"]')).to_be_visible()
    expect(marks).to_have_attribute(
        "d", page.locator('[data-area="c"] .outline').get_attribute("d")
    )
    thumb.tap('.frame [data-figure="walker"][data-in="b"]')
    expect(marks).to_have_attribute("data-in", "b")
    edge = page.locator('[data-zones="d e"]')
    edge.dispatch_event("click")
    expect(marks).to_have_attribute("x1", edge.get_attribute("x1"))
    press(page, "Close")
    expect(marks).to_have_count(0)
    expect(page.locator(".guide")).to_contain_text("an edge")

    page.get_by_label("Game", exact=True).select_option("project-z")
    expect(page.locator(".guide")).not_to_contain_text("an edge")
    page.locator(".frame svg").click()
    expect(page.locator(".overlay.touched circle")).to_have_count(1)


def test_the_game_that_was_chosen_is_named_while_its_rules_load(visit, server):
    page = visit(server.base, narrow=True)
    page.route("**/page/rulesets/zna*", lambda _: None)
    page.locator('[data-judge="zna"]').click()
    expect(page.get_by_label("Game", exact=True)).to_have_value("zna")
    expect(page.locator("[data-area]")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")
