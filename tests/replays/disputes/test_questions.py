"""`deadreckon ask RULESET`, and the data that it rests on."""

import json
import re
import tomllib
from collections import Counter

import pytest
from extract_messages import LOCALES

from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.games import SHIPPED
from deadreckon.core.language.catalogues import SOURCE, languages
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.replays.api import ask_rules, game_of
from deadreckon.replays.disputes.lookup import claims, guide
from deadreckon.replays.disputes.lookup.examples import in_language

every_ruleset = pytest.mark.parametrize("name", SHIPPED)
every_language = pytest.mark.parametrize("language", languages())


def words_in(text):
    return len(text.replace("\xa0", "").split())


@every_ruleset
def test_every_rule_has_a_title_and_a_gist(name):
    ruleset = get_ruleset(name)
    entries = {}
    for domain in ("kernel", ruleset.domain):
        entries |= tomllib.loads((LOCALES / "en" / "rules" / f"{domain}.toml").read_text("utf-8"))
    missing = [r for r in ruleset.rules if not {"title", "short"} <= entries.get(r, {}).keys()]
    assert missing == [], "add them to locales/en/rules/, as docs/questions.md says"
    briefs = [brief_of(ruleset, rule) for rule in ruleset.rules]
    assert [b for b in briefs if words_in(str(b.title)) > 4 or words_in(str(b.short)) > 16] == []


@every_ruleset
@every_language
def test_every_rule_has_four_questions(name, language):
    ruleset = get_ruleset(name)
    asked = guide.questions(ruleset, language)
    few = [r for r in ruleset.rules if len(set(asked.get(r, guide.Asked()).questions)) < 4]
    assert few == [], f"add them to locales/{language}/rules/, as docs/questions.md says"


@every_language
def test_no_entry_is_for_a_rule_that_is_gone(language):
    rulesets = list(map(get_ruleset, SHIPPED))
    rules = {rule for each in rulesets for rule in each.rules}
    assert {rule for each in rulesets for rule in guide.questions(each, language)} - rules == set()


@every_language
def test_every_glossary_has_the_same_concepts(language):
    assert guide.glossary(language).concepts.keys() == guide.glossary(SOURCE).concepts.keys()


def test_a_game_that_reads_a_rule_otherwise_gets_its_statement_for_a_gist():
    ruleset, rule = get_ruleset("green-horde"), "core.spawn.extra-blue"
    usual, other = (
        game_of(parse_script(f"game green-horde\n{option}place Seli a")).history.state_at(0)
        for option in ("", "option core.opt.blue-extra=active\n")
    )
    assert str(brief_of(ruleset, rule, usual).short) == str(brief_of(ruleset, rule).short)
    assert "core.opt.blue-extra=active" in str(brief_of(ruleset, rule, other).short)


def test_another_authors_rule_is_named_by_its_id():
    tavern = get_ruleset("tavern")
    brief = brief_of(tavern, "tavern.underdog")
    assert (brief.title, str(brief.short)) == (
        "Underdog",
        tavern.rules["tavern.underdog"].statement,
    )


def asserted(line):
    """Whether a check says that the thing happens, or may be done."""
    assert re.match(r"allowed |refused .* because |expect |fact .* is ", line)
    return not re.search(r"^refused |^expect (no |.* not |.* 0$)|^fact .* is (no|none)\b", line)


@every_ruleset
def test_the_last_line_of_each_claims_script_proves_its_verdict(name):
    ruleset = get_ruleset(name)
    assert len(guide.claims(ruleset, SOURCE)) >= 20
    for key, claim in guide.claims(ruleset, SOURCE).items():
        playback = play_script(parse_script(claims.script_of(ruleset, key), key))
        assert list(map(str, playback.problems())) == []
        last = playback.checks[-1].line.text
        assert last == claim.script.splitlines()[-1], key
        must = claims.sense_of(claims.question_of(ruleset, key, SOURCE), SOURCE).modals == ("must",)
        assert claim.verdict == ("yes" if asserted(last) != must else "no"), key
        assert claim.rule in (playback.cited() if claim.verdict == "no" else ruleset.rules), key


@every_ruleset
@every_language
def test_each_phrasing_of_a_claim_is_that_claim_and_no_other(name, language):
    ruleset = get_ruleset(name)
    asked = guide.claims(ruleset, language)
    for key in guide.claims(ruleset, SOURCE):
        musts = Counter()
        for text in (each for one in asked[key].questions for each in claims.phrasings(one)):
            assert claims.claim_in(ruleset, text) == (key, False), text
            musts["must" in claims.sense_of(text, language).modals] += 1
        first = claims.sense_of(claims.question_of(ruleset, key, SOURCE), SOURCE)
        assert list(musts) == ["must" in first.modals], key


@every_ruleset
def test_each_claims_position_plays_in_french(name):
    ruleset = get_ruleset(name)
    scripts = {key: claims.script_of(ruleset, key) for key in guide.claims(ruleset, SOURCE)}
    voice = ruleset.voice("fr")
    assert [key for key, text in scripts.items() if in_language(text, voice) == text] == []


@every_ruleset
@every_language
def test_no_answer_is_longer_than_sixty_words(name, language):
    for rule in get_ruleset(name).rules:
        answer = ask_rules(name, rule, language=language, position=False)
        assert answer.rules[0].id == rule
        assert words_in(answer.summary) <= 60, answer.summary


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Peut-on fouiller dans la rue ?", "no"),
        ("est-ce que j'ai le droit de fouiller dehors", "no"),
        ("can I shoot through a hedge", "no"),
        ("Are we allowed to fire through hedges?", "no"),
        ("can we walk through the hedge", "yes"),
        ("do I have to be indoors to search", "yes"),
        # Negated, with another modal or subject, with more words, or with a word to guess at:
        ("can't I search in the street", ""),
        ("on ne peut pas fouiller dans la rue ?", ""),
        ("is it true that I can never shoot through a hedge", ""),
        ("must I search in the street", ""),
        ("can I be indoors to search", ""),
        ("why can I walk through a hedge", ""),
        ("can the trebuchet shoot through a hedge", ""),
        ("peut-il ouvrir une porte sans arme", ""),
        ("can I search in the street with Scavenger", ""),
        ("can I shoot through a ledge", ""),
        ("can I shoot through a hedeg", ""),
    ],
)
def test_a_yes_or_no_needs_the_very_sense_of_a_claim(question, verdict):
    assert ask_rules("green-horde", question, position=False).verdict == verdict


def test_a_negated_question_gets_the_rule_and_the_position():
    answer = ask_rules("green-horde", "can't I search in the street?")
    assert answer.summary.startswith("Only a building zone")
    assert "refused Ann: search" in answer.position


@pytest.mark.parametrize(
    ("name", "question", "rule"),
    [
        ("green-horde", "what can the catapult be loaded with", "gh.trebuchet.ammo"),
        ("green-horde", "trebuchte munitions", "gh.trebuchet.ammo"),
        ("green-horde", "le necro s'est echappe", "core.necro.escape"),
        ("green-horde", "portee minimale", "core.range"),
        ("project-z", "mon shotgun fait combien de dés", "pz.ranged.shotgun"),
        ("zna", "what does the hulk do", "zna.mutants"),
        ("tavern", "can I roll the misses again", "tavern.push"),
    ],
)
def test_a_rule_is_found_despite_slang_slips_and_lost_accents(name, question, rule):
    assert rule in [each.id for each in ask_rules(name, question, position=False).rules]


@pytest.mark.parametrize(
    ("name", "question", "word"),
    [
        ("white-death", "how many dice does the catapult roll", "catapult"),
        ("green-horde", "combien d'actions ont les loups", "loups"),
        ("zna", "can I attack from a helicopter", "helicopter"),
        ("green-horde", "what does the boomerang card do", "boomerang"),
        ("project-z", "how do I make pancakes", "pancakes"),
    ],
)
def test_it_says_what_it_lacks(name, question, word):
    answer = ask_rules(name, question)
    assert (answer.certainty, answer.rules, answer.position) == ("lacking", (), "")
    assert word in answer.summary


def test_a_card_with_no_rule_of_its_own_is_not_said_to_be_lacking():
    assert "packs list" in ask_rules("green-horde", "what does the longbow do").summary


def test_unsure_it_offers_three_candidates_and_no_position(cli):
    said = cli("ask", "green-horde", "zombies and doors and wibble noise", status=1).stdout
    assert said.startswith("I do not know 'wibble'. I am not sure.")
    assert len(said.splitlines()) == 4
    assert words_in(said) <= 60


@every_language
def test_the_position_is_ready_to_be_judged(cli, tmp_path, language):
    asking = ("--lang", language, "ask", "green-horde", "can I shoot through a hedge", "--json")
    answer = json.loads(cli(*asking, status=1).stdout)
    assert (answer["verdict"], answer["rules"][0]["id"]) == ("no", "gh.hedge.sight")
    assert answer["summary"].startswith({"en": "No. A hedge", "fr": "Non. Une haie"}[language])
    (tmp_path / "hedge.script").write_text(answer["position"], "utf-8")
    cli("run", str(tmp_path / "hedge.script"))


def test_a_file_named_like_a_ruleset_is_a_game(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zna").write_text("game green-horde\nplace Seli a\n")
    assert "Yes" in cli("ask", "zna", "sight", "Seli", "b").stdout


@pytest.mark.parametrize("rest", [(), (" ",), ("x" * 3000,), ("can I search", "--roll", "4")])
def test_bad_input_is_wrong_usage(cli, rest):
    assert cli("ask", "green-horde", *rest, status=2).stderr


@pytest.mark.parametrize(
    "question",
    [
        "Seli shoots into Rolf's zone and misses. Is Rolf hurt?",
        "Seli tire dans la zone de Rolf et rate, est-ce que Rolf est blessé ?",
    ],
)
def test_the_names_in_a_question_that_tells_a_story_leave_no_doubt(question):
    answer = ask_rules("green-horde", question, position=False)
    assert (answer.certainty, answer.rules[0].id) == ("sure", "core.ranged.friendly-fire")
