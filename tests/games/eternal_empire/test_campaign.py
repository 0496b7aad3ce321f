import pytest

from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import Pack
from deadreckon.events.errors import BadInput
from deadreckon.replays.campaign import CampaignLog, verify_campaign
from deadreckon.replays.game import Game

WHEEL = "imperial-prayer-wheel"

# For each quest: how the referee says that things stand near its end, and the moves that win it.
ENDINGS = {
    "quest-1": (["pile vault blizzard", "place Fengbao a1"], ["objective", "draw blizzard"]),
    "quest-2": (
        ["remove objective c3", "remove objective f5", "place Fengbao a1"],
        ["objective", "draw q2-note-1"],
    ),
    "quest-3": (
        ["remove beacon e1", "place beacon f2", "place exit e2", "place Fengbao f1"],
        ["objective", "move f2", "escort e2"],
    ),
    "quest-4": (
        ["card remove b3", "card remove f3", "place flag b2", "place Fengbao b1"],
        ["objective", "guards b1 move b2"],
    ),
    "quest-5": (
        [
            *(f"set {name} fate escaped" for name in ("Jianrui", "Shao", "Yinying")),
            *("set Zhi Shen fate escaped", "set Zhi Yang fate escaped", "card none"),
            *("remove beacon a4", "place beacon a1", "place Fengbao a1"),
        ],
        ["escape"],
    ),
    "quest-6": (
        ["card none", "card q6-a b2", "count killed-praetorian 4"],
        ["move b2", "objective"],
    ),
    "quest-7": (
        ["card none", "place Fengbao h1 hand sword"],
        ["attack h1 sword", "roll 4 1"],
    ),
    "quest-8": (
        ["clear tokens", "place spawn b4", "place flag c4", "place Fengbao b3"],
        ["objective", "move b4", "divert c4"],
    ),
    "quest-9": (
        ["remove 2 guard e1", "remove 2 guard e5", "remove 2 guard f3", "place 6 guard b2"],
        ["guards b2 move a2"],
    ),
    "quest-10": (
        [
            *("clear tokens", "place objective f4 green", "place spawn g4", "place Fengbao g4"),
            *("card q10-a g4", "card q10-b g4", "done Jianrui Shao Yinying Zhi Shen Zhi Yang"),
        ],
        ["objective", "objective", "divert f4", "end", "draw necromancer"],
    ),
    "epilogue-9": (
        [
            *("clear tokens", "place flag guard a2", "place objective d1 green"),
            *("place spawn vault-card d2", "place Fengbao d2"),
            "done Jianrui Shao Yinying Zhi Shen Zhi Yang",
        ],
        ["loot", "treasures", f"draw {WHEEL}", "divert d1", "end", "draw necromancer"],
    ),
}


def asked(game):
    return game.history.steps[-1].question


def go_on(game):
    """Answer what needs no thought. Every die is a 6, so every card with a Keep value is kept."""
    usual = {"starting-cards": "deal", "card": "as-listed", "reward": "bonus-action"}
    while (question := asked(game)) is not None:
        answers = game.moves().moves
        if question.kind in usual:
            game.do(usual[question.kind])
        elif question.kind == "first-player":
            game.do(answers[0])
        elif question.kind == "roll" and "keeping" in game.moves().prompt:
            game.do(answers[-1])
        else:
            return


def play(log, scenario, placements, moves, party=()):
    game = log.begin(setup=SetUp(scenario=scenario, dice="table", party=party))
    go_on(game)
    game.correct(placements, reason="played on paper")
    for move in moves:
        go_on(game)
        game.do(move)
    go_on(game)
    log.take()
    return game


def joined(tmp_path, scenario, sheets=""):
    setup = SetUp(scenario=scenario, packs=(Pack("ours.toml", sheets),))
    return CampaignLog.start("eternal-empire", tmp_path / "ours.jsonl", setup)


def test_a_campaign_runs_from_the_first_quest_to_the_epilogue(tmp_path):
    log = joined(tmp_path, "quest-1")
    for scenario, ending in ENDINGS.items():
        if scenario == "epilogue-9":
            assert log.overview().next == tuple(f"epilogue-{n}" for n in (2, 3, 7, 9))
        game = play(log, scenario, *ending)
        assert game.values()["game"]["result"] == "won", scenario
        assert not game.audit().differences
    end = log.overview()
    assert (end.next, end.result, end.notes) == ((), "final victory", (WHEEL,))
    # Eleven wins with no guard or statue lost, at 3 each, pass the thresholds up to 28.
    assert end.sheets["Shao"] == {"cxp": 33, "bonus": 6}
    verdict = verify_campaign(log.store.path)
    assert (verdict.ok, verdict.games) == (True, 11)


def test_a_kept_card_is_carried_into_the_next_quest(tmp_path):
    log = joined(tmp_path, "quest-1")
    play(log, "quest-1", *ENDINGS["quest-1"])
    assert log.overview().sheets["Fengbao"] == {"cxp": 3, "kept": ["blizzard"]}
    values = log.begin().values()
    assert (values["Fengbao"]["hand"], values["vault"]["left"]) == (("blizzard",), 7)


def test_the_dead_are_replaced_and_never_come_back(tmp_path):
    sheets = "".join(f"[sheets.{name}]\ncxp = 5\n" for name in ("Fengbao", "Shao"))
    log = joined(tmp_path, "quest-9", sheets)
    placements, moves = ENDINGS["quest-9"]
    play(log, "quest-9", [*placements, "set Shao fate dead"], moves)
    with pytest.raises(BadInput, match="the dead are not played again"):
        log.begin(setup=SetUp(party=("Fengbao", "Shao")))
    with pytest.raises(BadInput, match="lacks Fengbao"):
        log.begin(setup=SetUp(party=("Yinying",)))
    values = log.begin().values()
    assert (values["Fengbao"]["cxp"], values["Jianrui"]["cxp"]) == (8, 0)
    assert "Shao" not in values


def test_the_dead_are_replaced_only_once(tmp_path):
    log = joined(tmp_path, "quest-9", "[sheets.Fengbao]\n[sheets.Shao]\ndead = true\n")
    play(log, "quest-9", *ENDINGS["quest-9"])
    assert log.begin().history.opened.party == ("Fengbao", "Jianrui")


def test_a_lost_quest_is_played_again(tmp_path):
    log = joined(tmp_path, "quest-9")
    play(log, "quest-9", ["place walker e1", "phase zombies"], [])
    assert (log.overview().games[0].cause, log.overview().next) == ("guard-lost", ("quest-9",))


def test_the_campaign_is_lost_when_everyone_is_down(tmp_path):
    log = joined(tmp_path, "quest-1", "[sheets.Shao]\n")
    play(log, "quest-1", ["place Shao a1 wounds 2", "place walker a1", "phase zombies"], [])
    assert (log.overview().next, log.overview().result) == ((), "defeat")


def test_with_no_treasure_there_is_no_epilogue(tmp_path):
    log = joined(tmp_path, "quest-10")
    placements, moves = ENDINGS["quest-10"]
    play(log, "quest-10", [line for line in placements if "q10-b" not in line], moves[1:])
    assert (log.overview().next, log.overview().result) == ((), "victory")


def test_a_group_joins_at_the_epilogue_only_with_a_treasure(tmp_path):
    with pytest.raises(BadInput, match="needs a treasure"):
        joined(tmp_path, "epilogue-2")
    notes = '[campaigns.eternal-empire]\nnotes = ["Tablette de jade gravée"]'
    assert joined(tmp_path, "epilogue-2", notes).begin().values()["vault"]["left"] == 9


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ('[sheets.Shao]\nskills = ["ice-warior"]', "Did you mean 'ice-warrior'"),
        ('[sheets.Shao]\nkept = ["dragon-bile"]', "no Keep value"),
        ("[sheets.Shoa]\n", "Did you mean 'Shao'"),
    ],
)
def test_a_faulty_sheet_is_refused(sheet, message):
    with pytest.raises(BadInput, match=message):
        Game.new("eternal-empire", None, SetUp(packs=(Pack("ours.toml", sheet),)))


@pytest.mark.parametrize("name", ['"zhi yang"', "Zhi-Yang"])
def test_a_sheet_is_found_however_its_name_is_typed(name):
    pack = Pack("ours.toml", f"[sheets.{name}]\ncxp = 7\n")
    assert Game.new("eternal-empire", None, SetUp(packs=(pack,))).values()["Zhi Yang"]["cxp"] == 7


def test_a_sheet_is_read_as_the_printed_one_is_worded(tmp_path):
    sheet = """[sheets.Shao]
skills = ["Guerrier des glaces", "Gardes : Dégâts 2 : Mêlée", "Guards: Praetorian Slayers"]
kept = ["Hallebarde", "No-Dachi", "Fire Bolt"]
"""
    assert joined(tmp_path, "quest-6", sheet).overview().sheets["Shao"] == {
        "skills": ["ice-warrior", "guards-damage-2-melee", "guards-praetorian-slayers"],
        "kept": ["halberd", "no-dachi", "fire-bolt"],
    }


def test_each_newcomer_goes_to_the_player_who_has_just_lost_a_survivor(tmp_path):
    sheets = Pack("ours.toml", "[sheets.Fengbao]\n[sheets.Shao]\n[sheets.Yinying]\ndead = true\n")
    players = {"Ana": ("Fengbao", "Jianrui"), "Ben": ("Shao",)}
    setup = SetUp(scenario="quest-9", packs=(sheets,), players=players)
    log = CampaignLog.start("eternal-empire", tmp_path / "ours.jsonl", setup)
    play(log, "quest-9", ["set Shao fate dead", "goals round 1"], [])
    play(log, "quest-10", ["set Jianrui fate dead", "goals round 1"], [])
    log.correct(scenario="quest-1", reason="once more")
    log.begin()
    assert log.overview().players == {"Ana": ("Fengbao", "Zhi Yang"), "Ben": ("Zhi Shen",)}
