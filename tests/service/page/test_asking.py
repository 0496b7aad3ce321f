"""Every job of asking, on a phone with a bad line: each ruleset, in each language."""

import re

import pytest
from pages import in_sight, settled
from playwright.sync_api import expect

from deadreckon.core.games import SHIPPED
from deadreckon.replays.session import kit_of

pytestmark = [
    pytest.mark.xdist_group("page"),
    pytest.mark.parametrize("language", ["en", "fr"]),
    pytest.mark.parametrize("ruleset", SHIPPED),
]

# A question that has a no for its answer, and one that is too loose to be sure of.
QUESTIONS = {
    "zombicide": {
        "en": ("Can I search in the street?", "zombies, doors and wibble"),
        "fr": ("Peut-on fouiller dans la rue ?", "zombies, portes et schmilblick"),
    },
    "zna": {
        "en": ("Can I move through a mutant?", "mutants, fog and wibble"),
        "fr": ("Peut-on traverser un mutant ?", "mutants, brouillard et schmilblick"),
    },
    "project-z": {
        "en": ("Can I move through a zombie?", "zombies, obstacles and wibble"),
        "fr": ("Peut-on traverser un zombie ?", "zombies, obstacles et schmilblick"),
    },
}
NO = {"en": "No.", "fr": "Non."}
NEAREST = {"en": "This is the nearest rule", "fr": "la règle la plus proche"}


def test_a_question_is_asked_and_a_position_built(phone_at, server, ruleset, language):
    phone = phone_at(server.base)
    ask_in_plain_words(phone, *QUESTIONS.get(ruleset, QUESTIONS["zombicide"])[language])
    phone.page.goto(server.base)
    hero, foe = put_figures_down(phone)
    give_a_card(phone, hero)
    ask_of_a_figure(phone, hero, foe)
    if ruleset not in ("zna", "project-z"):
        change_an_edge(phone)
    verdict = phone.page.locator(".reply .strong").first
    phone.quiet()
    said = verdict.inner_text()
    phone.page.reload()  # As whoever gets the link.
    expect(verdict).to_have_text(said)
    in_sight(verdict)


def ask_in_plain_words(phone, plain, loose):
    page = phone.page
    reply, box = page.locator(".reply"), page.locator(".asking")
    page.locator("select:not(.language)").first.select_option(phone.ruleset)
    phone.check("front")
    box.fill(loose)
    box.press("Enter")
    expect(reply.locator(".aside").first).to_contain_text(NEAREST[phone.language])
    expect(reply.locator(".strong").first).not_to_have_text(re.compile(r"^(Yes|No|Oui|Non)\."))
    expect(reply.locator("a.primary")).to_have_attribute("href", re.compile("script="))
    expect(reply.locator("[data-nearby]")).to_have_count(2)
    phone.check("nearest")

    box.fill(plain)
    with phone.counting(2):
        with phone.stalled():
            phone.tap("form .primary")
            expect(reply).to_have_attribute("aria-busy", "true")
        expect(reply.locator(".strong").first).to_contain_text(NO[phone.language])
        phone.check("answer")
        phone.tap(".reply a.primary")
    expect(reply.locator(".no")).to_have_count(1)
    in_sight(reply.locator(".strong").first)
    refusal = reply.text_content()
    with phone.counting(2):
        phone.tap(
            ".frame [data-figure]:last-of-type, .frame [data-figure]:not(:has(~ [data-figure]))"
        )
        phone.tap(".drawer .moves [data-take]", scrolls=True)
    phone.quiet()
    expect(reply).not_to_have_text(refusal)


def put_figures_down(phone):
    page, pieces = phone.page, kit_of(phone.ruleset, "en").pieces
    foe = next(each for each in pieces if each.group.lower() in ("zombies", "mutants"))
    with phone.counting(5):
        phone.tap(f'[data-judge="{phone.ruleset}"]')
        page.wait_for_url("**/judge*")
        settled(page)
        with phone.stalled():
            for place, piece in enumerate((pieces[0], foe)):
                if page.locator(".cloth").count():
                    phone.point(60, 40 + 110 * place)
                else:
                    phone.zone(page.locator("[data-area]").nth(place).get_attribute("data-area"))
                phone.tap(f'[data-put="{piece.id}"]')
    expect(page.locator(".frame [data-figure]")).to_have_count(2)
    phone.check("zone")
    return pieces[0].id, page.locator(".frame [data-figure]:has(.foe)").get_attribute("data-figure")


def give_a_card(phone, hero):
    page = phone.page
    with phone.counting(2):
        phone.figure(hero)
        in_sight(page.locator("[data-about]"))
        expect(page.locator(".drawer .held").first).to_be_attached()  # It came armed.
        phone.check("figure")
        script = page.locator("main").get_attribute("data-script")
        page.locator(".drawer .search").fill("r")
        phone.tap(".drawer .search + div button", scrolls=True)
    expect(page.locator("main")).not_to_have_attribute("data-script", script)
    phone.tap(".tools button")
    expect(page.locator("main")).to_have_attribute("data-script", script)


def ask_of_a_figure(phone, hero, foe):
    page, reply = phone.page, phone.page.locator(".reply")
    with phone.counting(2):
        phone.figure(hero)
        phone.tap("[data-odds]")
    expect(reply).to_contain_text("%")
    phone.check("odds")
    with phone.counting(3):
        phone.figure(foe)
        phone.tap("[data-about]")
        expect(reply).not_to_contain_text("%")
        phone.tap(".reply .rule", scrolls=True)
    in_sight(reply.locator(".stated p").first)
    phone.check("sight")
    with phone.counting(3):
        phone.figure(hero)
        phone.tap("[data-aim] + [data-aim]")
        phone.figure(foe)
    phone.check("ruling")
    in_sight(reply.locator(".strong").first)
    in_sight(page.locator(".frame"))


def change_an_edge(phone):
    with phone.counting(2):
        phone.tap('[data-zones="a b"]')
        phone.check("edge")
        phone.tap(".drawer .moves button:nth-child(2)")
    expect(phone.page.locator("textarea")).to_have_value(re.compile(r" a b \S+\n$"))
