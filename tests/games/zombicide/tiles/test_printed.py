"""The printed quests as an owner meets them: forms to fill in, set-up, and doubts."""

import re
import tomllib
from pathlib import Path

import pytest

from deadreckon.core.engine.autoplay import bot_game
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import Pack, load_content
from deadreckon.core.games.zombicide.board.legends import pieces_of
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script, read_script
from deadreckon.replays.game import Game
from deadreckon.replays.testing.properties import PROPERTIES

GAMES = Path(__file__).parents[2]
UNMAPPED = [
    *(("green-horde", f"gh-{n}") for n in range(1, 11)),
    *(("white-death", f"wd-{n}") for n in range(11)),
]
WINS = [
    GAMES / "zombicide" / "quests" / "gh-0.script",
    *(GAMES / "black_plague" / "quests" / f"bp-{n}.script" for n in range(11)),
]


def state_of(history):
    return history.state_at(history.head)


def made_up_layout(ruleset, quest):
    """Each piece of the legend on open ground, in a zone of its own while they last."""
    streets = ["b2", "a2", "a3", "c1", "c2", "d1", "e1", "e2", "c1", "e3"]
    doors, edges = iter(["d2 e2", "f2 e2"]), iter(["f1 e1"])
    keys = {"tiles": ["14R 19R"], "start": ["b2"], "spawns": ["e3"]}
    for n, piece in enumerate(pieces_of(load_content(ruleset).legends[quest])):
        cells = {"doors": doors, "edges": edges}.get(piece.key)
        line = re.sub("a1( a2)?", next(cells) if cells else streets[n % 9 + 1], piece.example)
        keys.setdefault(piece.key, []).extend(
            [line] * ((piece.kind == "objective" and piece.number) or 1)
        )
    if not load_content(ruleset).scenarios[quest].spare_objectives:
        keys["objectives"] += ["c1", "e2"]
    keys |= {"exit": keys["exit"][0]} if "exit" in keys else {}
    lines = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    return Pack("own.toml", f"[scenarios.{quest}]\n{lines}")


def set_up(name, quest):
    ruleset = get_ruleset(name)
    setup = SetUp(scenario=quest, packs=(made_up_layout(ruleset, quest),), seed="1")
    game = Game.new(name, None, setup)
    while game.moves().kind != "turn":
        game.autoplay({"*": "greedy"}, 1)
    return state_of(game.history)


@pytest.mark.parametrize("path", WINS, ids=lambda path: path.stem)
def test_each_mapped_quest_is_won_by_legal_moves_alone(path):
    history = play_script(read_script(path)).history
    assert (history.opened.scenario, history.opened.position) == (path.stem, False)
    assert {type(step.input).__name__ for step in history.steps[1:]} == {"MoveInput"}
    assert state_of(history).outcome.result == "won"
    PROPERTIES["audit_is_clean"](history)


@pytest.mark.parametrize(("name", "quest"), UNMAPPED)
def test_a_quest_plays_on_an_owners_layout(name, quest):
    ruleset = get_ruleset(name)
    setup = SetUp(
        scenario=quest, packs=(made_up_layout(ruleset, quest),), seed="1", bots={"*": "random"}
    )
    history = bot_game(ruleset, setup, checked=True).history
    assert state_of(history).outcome is not None
    PROPERTIES["audit_is_clean"](history)


@pytest.mark.parametrize(("name", "quest"), UNMAPPED)
def test_a_position_with_no_map_is_not_won_for_lack_of_tokens(name, quest):
    script = f"game {name}\nscenario {quest}\nposition\nplace Ana a\nAna: move b\n"
    playback = play_script(parse_script(script))
    assert playback.error is None
    assert state_of(playback.history).outcome is None


def test_scenarios_says_which_need_a_layout_and_new_says_how_to_write_one(cli, tmp_path):
    lines = cli("scenarios", "green-horde").stdout.splitlines()
    marked = [line.split()[0] for line in lines if line.endswith("(needs your layout)")]
    assert marked == [quest for name, quest in UNMAPPED if name == "green-horde"]
    refused = cli("new", "green-horde", tmp_path / "g.jsonl", "--scenario", "gh-5", status=2)
    assert "deadreckon packs layout green-horde gh-5" in refused.output


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("name", "quest"), [UNMAPPED[4], UNMAPPED[-2], ("eternal-empire", "quest-6")]
)
def test_a_form_is_toml_with_the_keys_of_its_quest(cli, language, name, quest):
    form = tomllib.loads(cli("--lang", language, "packs", "layout", name, quest).stdout)
    assert {"tiles", "start", "spawns", "tokens"} <= form["scenarios"][quest].keys()
    assert len(form.get("tiles", ())) == (0 if name == "green-horde" else 6)


def test_eternal_empires_first_quest_plays_on_faces_that_an_owner_drew(cli, tmp_path):
    form, pack = cli("packs", "layout", "eternal-empire", "quest-1").stdout, tmp_path / "own.toml"
    pack.write_text(form)
    assert (
        "Tile 38V is only a draft" in cli("packs", "check", "eternal-empire", pack, status=1).output
    )
    form = re.sub(r"(?m)^draft = .*\n", "", form).replace("|", " ").replace("------", " " * 6)
    for empty, filled in (
        ('start = ""', 'start = "b2"'),
        ("spawns = []", 'spawns = ["f9"]'),
        ("tokens = []", 'tokens = ["beacon a1"]'),
        ("cards = []", 'cards = ["q1-a c2", "c3"]'),
    ):
        form = form.replace(empty, filled)
    pack.write_text(form.replace("   a2     b2     c2\n", "  *a2*   =b2=    c2\n"))
    assert (
        "[tiles." not in cli("packs", "layout", "eternal-empire", "quest-1", "--pack", pack).stdout
    )
    packs = (Pack("own.toml", pack.read_text()),)
    setup = SetUp(scenario="quest-1", packs=packs, seed="1", bots={"*": "greedy"})
    history = bot_game(get_ruleset("eternal-empire"), setup, checked=True).history
    state = state_of(history)
    assert (len(state.board.rows), state.map.terrain["d2"].name) == (9, "ice")
    assert state.outcome is not None
    assert "house map" not in Game.of(history).scene().title
    PROPERTIES["audit_is_clean"](history)


def test_the_objectives_of_siege_engines_are_dealt_and_turned_face_up():
    objectives = set_up("green-horde", "gh-6").tokens_of("objective")
    assert sorted((each.colour, each.state) for each in objectives)[:2] == [
        ("green", ""),
        ("red", ""),
    ]


def test_thinning_the_herd_pens_eight_orcs_and_wakes_the_blue_token():
    state = set_up("green-horde", "gh-8")
    (trebuchet,) = state.tokens_of("trebuchet")
    assert state.zombies[trebuchet.zone] == {"fatty": 2, "runner": 2, "walker": 4}
    assert {token.state for token in state.tokens_of("spawn")} == {""}


def test_each_objective_of_the_first_white_death_quest_has_a_card_for_each_survivor():
    state = set_up("white-death", "wd-0")
    zones = {token.zone for token in state.tokens_of("objective")}
    assert {len(state.tokens_of("equipment-card", zone)) for zone in zones} == {6}


def test_a_party_is_shared_evenly_between_two_start_zones():
    pack = made_up_layout(get_ruleset("white-death"), "wd-2")
    setup = SetUp(scenario="wd-2", packs=(pack,), party=("Ann", "Nelly", "Silas"), dice="table")
    game = Game.new("white-death", None, setup)
    for _ in range(2):
        assert game.moves().kind == "start-zone"
        game.do("a2")
    assert game.moves().kind == "starting-cards"
    assert [each.zone for each in state_of(game.history).survivors] == ["a2", "a2", "b2"]


@pytest.mark.parametrize(
    ("quest", "pile", "gone"),
    [
        ("bp-0", "zombies", ["necromancer"]),
        ("bp-8", "equipment", ["dragon-bile", "torch"]),
        ("bp-10", "equipment", ["dragon-bile"]),
    ],
)
def test_cards_that_a_quest_sets_aside_are_in_no_deck(quest, pile, gone):
    own, whole = (
        state_of(Game.new("black-plague", None, SetUp(scenario=each)).history).piles[pile].cards
        for each in (quest, "bp-3")
    )
    assert sorted(whole.keys() - own.keys()) == gone


def test_a_doubt_about_a_tile_names_its_cells(cli):
    said = cli("packs", "show", "green-horde", "--tile", "12V").stdout
    assert "(12V): a1, a2: The two cells" in said
    assert "(12V): c1, c2: The two cells" in said


def test_packs_show_draws_tiles_and_tells_doubts(cli):
    quest = cli("packs", "show", "green-horde", "--scenario", "gh-0").stdout
    assert all(code in quest for code in ("━20V━", "━16R━", "18R─", "17R─"))
    assert "b3, c3: The tiles show a hedge here" in quest
    assert "(16R): d2: This room may be open" in quest
    tile = cli("packs", "show", "green-horde", "--tile", "16r").stdout
    assert tile.split()[:4] == ["16R@0", "16R@90", "16R@180", "16R@270"]


@pytest.mark.parametrize(("start", "to", "is_told"), [("b3", "c3", True), ("e1", "e2", False)])
def test_a_ruling_tells_a_doubt_only_where_it_rests_on_it(cli, tmp_path, start, to, is_told):
    script = tmp_path / "hedge.script"
    script.write_text(f"game green-horde\nscenario gh-0\nposition\nplace Seli {start}\n")
    said = " ".join(cli("judge", script, f"Seli: move {to}", "--full").stdout.split())
    assert "Seli" in said
    assert ("the source of the map a ledge" in said) == is_told
