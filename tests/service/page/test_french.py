"""The page in French, from the switch to the ruling."""

from pathlib import Path

import pytest
from logs import POSITION, scripted
from pages import english_on, fits, open_tab, press, shows
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("page")

# A position and a move that it refuses; then one that it allows, with its dice.
DISPUTES = {
    "green-horde": (
        "plateau rue\nplacer Seli a avec Arc court\nplacer Rolf b\nplacer 2 marcheurs b",
        "Seli : aller e",
        ("Seli : tire b", "2"),
    ),
    "black-plague": (
        "plateau rue\nplacer Silas a avec Arc court\nplacer Ann b\nplacer 2 marcheurs b",
        "Silas : aller e",
        ("Silas : tire b", "2"),
    ),
    "white-death": (
        "plateau rue\nplacer Ogon a avec Lance\nplacer 2 Rôdeurs a",
        "Ogon : aller e",
        ("Ogon : attaquer a Lance", "6"),
    ),
    "eternal-empire": (
        "plateau rue\nplacer Shao a avec Lance\nplacer Prétorien a",
        "Shao : aller e",
        ("Shao : attaquer a Lance avec renfort", ""),
    ),
    "zna": (
        "plateau Rue\nplacer Médecin a2\nplacer Errant b2",
        "Médecin : se déplacer j5",
        ("Médecin : se déplacer a3", ""),
    ),
    "project-z": (
        "table terrain découvert\nplacer Ada à 18,15\nplacer Zombie à 18,22",
        "Ada : aller à 18,35",
        ("Ada : aller à 18,12", ""),
    ),
}


def in_french(page):
    page.get_by_label("Language").select_option("fr")
    expect(page.get_by_label("Langue")).to_have_value("fr")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    return page


@pytest.mark.parametrize("ruleset", DISPUTES)
def test_a_dispute_is_typed_and_ruled_with_no_english_on_the_screen(visit, server, ruleset):
    position, refused, (allowed, dice) = DISPUTES[ruleset]
    page = in_french(visit(server.base, narrow=True))
    assert english_on(page) == []
    page.locator(f'[data-judge="{ruleset}"]').click()
    page.locator("main[data-script]").wait_for()
    script = f"jeu {ruleset}\n{position}\n"
    page.get_by_text("Le script", exact=True).click()
    page.get_by_label("Script", exact=True).fill(script)
    expect(page.locator("main")).to_have_attribute("data-script", script)
    expect(page.locator(".problem")).to_be_empty()
    expect(page.get_by_label("Plateau", exact=True)).not_to_have_value("")

    move, reply = page.get_by_label("Coup ou question"), page.locator(".reply")
    move.fill(refused)
    press(page, "Voir l'arbitrage")
    expect(reply.locator(".no").first).to_be_attached()
    expect(reply.locator(".rule").first).to_be_attached()
    assert english_on(page) == []
    move.fill(allowed)
    page.get_by_text("Ce qui est sorti").click()
    page.get_by_label("Dés", exact=True).fill(dice)
    press(page, "Voir l'arbitrage")
    expect(reply.locator(".yes").first).to_be_attached()
    assert english_on(page) == []
    assert fits(page)

    page.get_by_label("Langue").select_option("en")
    expect(reply).to_contain_text("Legal.")
    assert english_on(page) != []


def test_two_seats_play_one_game_in_two_languages(visit, server):
    game = server.upload(scripted(POSITION).branch(seed="1").recorder.store.read())
    ann, bob = in_french(visit(game.links["Ann"])), visit(game.links["Bob"])
    expect(ann.locator(".question h2")).to_contain_text("À vous")
    expect(bob.locator(".question h2")).to_contain_text("Waiting for Ann")
    ann.locator('[data-move="rest"]').click()
    expect(ann.locator(".question h2")).to_contain_text("En attente de Bob")
    expect(bob.locator(".question h2")).to_contain_text("Your turn")


def test_an_exported_replay_is_in_the_language_that_was_asked_for(visit, cli):
    scripted(f"jeu green-horde\n{DISPUTES['green-horde'][0]}\nSeli : tire b\njet 5\n", "g.jsonl")
    cli("--lang", "fr", "export", "g.jsonl", "--as", "html", "--out", "g.html")
    page = visit(f"{Path('g.html').resolve().as_uri()}#@étape:2", offline=True)
    shows(page, 2)
    assert english_on(page) == []
    open_tab(page, "Pourquoi")
    expect(page.locator(".prose")).to_be_visible()
    assert english_on(page) == []
