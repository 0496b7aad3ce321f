import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from deadreckon.core.engine.autoplay import bot_game
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import BadPack, Pack, load_content
from deadreckon.core.games.zombicide.eternal_empire import RULESET
from deadreckon.core.games.zombicide.eternal_empire.rules.chi import ChiSkill
from deadreckon.core.games.zombicide.eternal_empire.rules.skills import CAMPAIGN_SKILLS
from deadreckon.core.games.zombicide.eternal_empire.ruleset import EmpireState
from deadreckon.events.errors import DeadreckonError
from deadreckon.replays.game import Game
from deadreckon.replays.testing.properties import audit_is_clean

CONTENT = load_content(RULESET)
OWN_MAP = '''
[scenarios.quest-9]
board = """
+----+----+----+
| x    y    z  |
+----+----+----+
"""
start = "x"
green = "z"
spawns = ["z"]
tokens = ["flag x", "guard y"]
cards = ["q9-a x"]

[cards.q9-a]
then = ["chi 4"]
'''


def test_the_box_has_what_its_list_of_contents_says():
    decks = Counter()
    for card in CONTENT.equipment.values():
        decks[card.deck] += card.count
    assert decks == {"starting": 6, "equipment": 58, "vault": 8}
    assert sum(card.count for card in CONTENT.spawns.values()) == 56
    assert sum(card.count for card in CONTENT.chi_cards.values()) == 16
    assert len(set(CAMPAIGN_SKILLS)) == 19


def test_every_printed_rule_of_the_expansion_cites_a_page():
    own = [rule for name, rule in RULESET.rules.items() if name.startswith(("ee.", "wd."))]
    assert all("p. " in rule.source for rule in own if rule.provenance == "printed")


@pytest.mark.parametrize(
    ("quest", "key"),
    [
        ("quest-4", {"statue": 3, "corruption": 4, "flag": 1, "cards": 9, "notes": 3}),
        ("quest-8", {"statue": 3, "corruption": 5, "cauldron": 2, "guard": 12, "cards": 8}),
    ],
)
def test_a_house_map_has_the_pieces_of_the_printed_key(quest, key):
    history = Game.new("eternal-empire", None, SetUp(scenario=quest)).history
    state = history.state_at(0)
    found = Counter(token.kind for token in state.tokens)
    found.update(cards=len(state.face_down), notes=state.piles["notes"].size)
    assert {kind: found[kind] for kind in key} == key


def test_a_pack_replaces_the_map_and_a_card_without_restating_the_quest():
    setup = SetUp(scenario="quest-9", party=("Shao",), packs=(Pack("mine.toml", OWN_MAP),))
    game = Game.new("eternal-empire", None, setup)
    game.do("objective")
    game.do("guards y move x")
    assert (game.values()["Shao"]["chi"], game.values()["game"]["result"]) == (7, "won")


@pytest.mark.parametrize(("provenance", "ending"), [("house", "(house map)"), ("printed", "Wall")])
def test_the_title_says_when_a_map_is_not_the_printed_one(provenance, ending):
    pack = Pack("mine.toml", f'[pack]\nprovenance = "{provenance}"\nsource = "my box"\n{OWN_MAP}')
    history = Game.new("eternal-empire", None, SetUp(scenario="quest-9", packs=(pack,))).history
    assert str(RULESET.scene(history.state_at(0)).title).endswith(ending)


def test_an_owners_notes_can_take_the_place_of_ours():
    ours = "".join(f"[cards.q2-note-{n}]\nremove = true\n" for n in (1, 2, 3, 4))
    pack = Pack("mine.toml", f'{ours}[cards.mine]\nquest = "quest-2"\nnote = true\n')
    history = Game.new("eternal-empire", None, SetUp(scenario="quest-2", packs=(pack,))).history
    assert history.state_at(0).piles["notes"].cards == {"mine": 1}


def test_the_epilogue_follows_the_owners_map():
    setup = SetUp(scenario="epilogue-9", packs=(Pack("mine.toml", OWN_MAP),))
    assert Game.new("eternal-empire", None, setup).values()["z"]["tokens"] == ("green-objective",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"q9-a x"', '"q9-a w"', "Unknown zone 'w'"),
        ('"q9-a x"', '"q9-a x z"', "No opening lies between x and z"),
        ('"q9-a x"', '"q1-a x"', "is a card of quest-1"),
        ('"flag x", ', "", "needs the flag"),
        ('green = "z"', "", "Unknown zone 'h2'"),
        ("chi 4", "shi 4", "Did you mean 'chi'"),
    ],
)
def test_a_faulty_map_or_card_is_refused(old, new, message):
    with pytest.raises(BadPack, match=message):
        load_content(RULESET, [Pack("mine.toml", OWN_MAP.replace(old, new))])


@pytest.mark.parametrize(
    ("table", "line", "message"),
    [
        ("scenarios.quest-2", "objectives = []", "monks need their red objectives"),
        ("scenarios.quest-3", 'exit = ""', "exit: The goal 'beacon-at' needs the exit"),
        ("cards.q3-a", 'then = ["find mandat"]', "No card has the effect `find mandate`"),
        ("scenarios.quest-4", "cards = []", "needs guards"),
        ("scenarios.quest-5", "tokens = []", "needs the beacon"),
        ("cards.q5-d", 'then = ["relic"]', "the Beacon cannot move"),
        ("scenarios.quest-7", "cards = []", "needs objective cards"),
        ("scenarios.quest-10", "objectives = []", "needs a green objective"),
        ("scenarios.epilogue-9", 'green = "b2"', "takes this from quest-9"),
    ],
)
def test_a_pack_that_leaves_a_quest_won_at_once_or_never_is_refused(table, line, message):
    with pytest.raises(BadPack, match=message):
        load_content(RULESET, [Pack("mine.toml", f"[{table}]\n{line}\n")])


def test_a_real_card_that_finds_something_unknown_is_refused():
    unread = Pack("mine.toml", '[scenarios.quest-3]\ncards = ["a2"]\n')
    game = Game.new(
        "eternal-empire", None, SetUp(scenario="quest-3", party=("Shao",), packs=(unread,))
    )
    game.do("objective")
    with pytest.raises(DeadreckonError, match="Did you mean 'mandate'"):
        game.do("find mandatte")


@pytest.mark.parametrize("quest", CONTENT.scenarios)
def test_a_campaign_game_of_each_quest_ends_and_audits_clean(quest):
    sheets = Pack("ours.toml", "[sheets.Shao]\ncxp = 3\nbonus = 1\n[sheets.Clovis]\n")
    setup = SetUp(scenario=quest, seed="1", packs=(sheets,), bots={"*": "greedy"})
    history = bot_game(RULESET, setup, checked=True).history
    assert history.steps[-1].question is None
    audit_is_clean(history)


def test_green_horde_imports_neither_later_edition():
    code = (
        "import sys, deadreckon.core.games.zombicide.green_horde\n"
        "print([name for name in sys.modules if 'white_death' in name or 'empire' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_skill_but_hoard_has_a_chi_form():
    skills = EmpireState.edition.skills(SimpleNamespace(zombies={"walker": None}, equipment={}))
    plain = [name for name, skill in skills.items() if not isinstance(skill, ChiSkill)]
    assert {"slippery", "ironclad-walker", "climber"} <= set(plain)
    assert [name for name in plain if f"chi-{name}" not in skills] == ["hoard"]
