"""What is shown is true of the game at hand, and can be typed back."""

import re
import tomllib
from pathlib import Path

import pytest

from deadreckon.core.files.packs import load_content
from deadreckon.core.games.zombicide.green_horde import RULESET
from deadreckon.core.games.zombicide.rules.phrases import read_phrase
from deadreckon.core.games.zombicide.sentences.quests import condition_in_words, effect_in_words
from deadreckon.core.language.catalogues import vocabulary
from deadreckon.core.moves import read_verb
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.core.words import Words
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Name
from deadreckon.replays.game import Game

EDITION = RULESET.state_type.edition
EXAMPLES = {"N": "2", "NAME": "killed-fatty", "ZONE": "a", "COLOUR": "blue", "LEVEL": "red"}
EXAMPLES |= {"ZOMBIE": "abomination", "CARD": "sword", "TOKEN": "spawn", "EDGE": "hedge"}
EXAMPLES |= {"THING": "barrier"}


def played(lines):
    return play_script(parse_script(f"game green-horde\nplace Seli a\n{lines}\n"))


def state_after(lines):
    playback = played(lines)
    assert playback.error is None
    return playback.history.state_at(playback.history.head)


@pytest.mark.parametrize(
    ("definition", "rule", "shipped", "own"),
    [
        ("zombies walker wounds = 1", "gh.attack.share", "2 for a Walker", "1 for a Walker"),
        ("zombies abomination xp = 9", "core.xp.gain", "5 for an Abo", "9 for an Abo"),
        ("zombies runner actions = 3", "core.activation.order", "2 for a Run", "3 for a Run"),
        ("survivors Seli health = 4", "core.wounds.death", "at 3 wounds,", "(4 for Seli)"),
        ("ammunition boulder dice = 2", "gh.trebuchet.ammo", "Boulder (1 die", "Boulder (2 dice"),
    ],
)
def test_a_rule_quotes_the_games_own_value_and_is_then_a_house_rule(definition, rule, shipped, own):
    say = RULESET.voice()
    usual, changed = (RULESET.rules_in(state_after(x))[rule] for x in ("", f"define {definition}"))
    assert shipped in say(usual.statement)
    assert usual.provenance != "house"
    assert own in say(changed.statement)
    assert shipped not in say(changed.statement)
    assert changed.provenance == "house"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_skill_can_be_typed_as_it_is_shown(language):
    skills, say = EDITION.skills(load_content(RULESET)), RULESET.voice(language)
    shown = {say(Name(skill)): skill for skill in skills}
    assert {name: Words.typed(name).maybe(skills) for name in shown} == shown
    assert len(shown) == len(skills)
    assert [name for name, skill in shown.items() if name == skill.replace("-", " ")] == []


def test_each_french_verb_is_its_own_move_whatever_it_means_in_another_game():
    typed = vocabulary("fr", RULESET.domain).typed
    moves = [*RULESET.moves, *RULESET.anytime]
    meant = {spelling: move for move in moves for spelling in typed[move.verb].split("|")}
    assert {each: read_verb(Words.typed(each), moves) for each in meant} == meant


@pytest.mark.parametrize(
    ("phrases", "in_words"),
    [(EDITION.conditions, condition_in_words), (EDITION.effects, effect_in_words)],
    ids=["conditions", "effects"],
)
def test_every_phrase_of_a_quest_is_told_and_typed_in_french(phrases, in_words):
    state, say = state_after(""), RULESET.voice("fr")
    for verb, *kinds in (each.form.split() for each in phrases.values()):
        phrase = " ".join([verb, *(EXAMPLES[kind.strip("[]")] for kind in kinds)])
        assert len(say(in_words(phrase)).split()) > 2
        assert read_phrase(state, Words.typed(say.typed(phrase)), phrases, "effect") == phrase
    assert say.missing == set()


def test_a_misspelt_count_in_a_correction_is_a_slip():
    game = Game.of(played("Seli: noise").history)
    with pytest.raises(BadInput, match="Did you mean 'killed Walker'"):
        game.correct(["count kiled-walker 3"], "a forgotten kill")
    game.correct(
        ["count killed-walker 3", "new count killed-walker2 1", "count bells 2"], "as played"
    )
    assert game.history.state_at(game.step).counts == {
        "killed-walker": 3,
        "killed-walker2": 1,
        "bells": 2,
    }


def test_a_slip_for_a_spoken_verb_is_offered_that_move():
    game = Game.of(played("").history).in_language("fr")
    with pytest.raises(BadInput, match="attaquer"):
        game.do("Seli: tirre a")


def test_no_phrase_of_a_quest_starts_with_an_article_that_would_be_dropped():
    paths = (Path(__file__).parents[3] / "locales").glob("*/words/zombicide*.toml")
    files = [tomllib.loads(path.read_text("utf-8")).get("kinds", {}) for path in paths]
    tables = [kinds.get(kind, {}) for kinds in files for kind in ("goal", "trigger", "effect")]
    phrases = [text for table in tables for text in table.values()]
    assert len(phrases) > 100
    assert [text for text in phrases if re.match(r"(an?|une?|des) \S+ ", text)] == []
