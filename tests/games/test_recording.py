"""Recording at a table with real dice: few inputs, every slip, and something in return."""

import json
from pathlib import Path

import pytest
from evenings import game, told, tutorial

from deadreckon.core.scripts.play import play_script
from deadreckon.replays.api import (
    BadInput,
    Fix,
    Game,
    Refused,
    SetUp,
    game_of,
    parse_script,
    read_script,
)
from deadreckon.replays.session.play import play_of
from deadreckon.replays.testing.properties import PROPERTIES

GAMES = Path(__file__).parent
TABLE = GAMES / "zombicide" / "table"
EVERY_GAME = sorted(GAMES.glob("*/table/slips.script"))


def texts(chores):
    return [each.text for each in chores]


def slips(played):
    audit = played.audit()
    assert audit.ok
    return [each.kind for each in audit.interventions]


def sound(played):
    for holds in PROPERTIES.values():
        holds(played.history)


ALL_END = "Asim: end; Berin: end; Johannes: end; Megan: end; Rolf: end; Seli: end"
SEARCHING = ("place Rolf d", "Rolf: search")


def test_two_quiet_rounds_take_at_most_25_inputs():
    script = read_script(TABLE / "two-quiet-rounds.script")
    inputs = [line.text for line in script.lines if line.kind != "expect"]
    played = tutorial(*inputs[1:])
    assert len(inputs) == 17
    assert (played.values()["game"]["round"], slips(played)) == (3, [])


def test_a_french_evening_with_every_slip_verifies_and_audits_with_just_those(cli):
    cli("new", "green-horde", "g.jsonl", "--dice", "table", "--scenario", "gh-0", "--as-played")
    typed = (TABLE / "soiree.txt").read_text("utf-8")
    printed = cli("--lang", "fr", "play", "g.jsonl", input=typed).output
    assert "[ ] Piochez dans le paquet Zombie pour b1, f5 et b6." in printed
    assert "la carte hache nordique n'a pas encore de valeurs" in printed
    assert "hache-nordique" not in printed
    cli("verify", "g.jsonl")
    [audit] = json.loads(cli("audit", "g.jsonl", "--json").stdout)["games"]
    assert audit["differences"] == []
    assert [(each["kind"], each["rules"]) for each in audit["interventions"]] == [
        ("redo", []),
        ("waiver", ["core.round.players"]),
        ("new-card", []),
        ("skip", ["core.spawn.draw"]),
        ("correction", []),
        ("correction", []),
        ("amendment", []),
        ("correction", []),
    ]
    played = Game.open("g.jsonl")
    assert played.in_language("fr").script().count("piocher nouveau") == 1
    sound(played)


@pytest.mark.parametrize("path", EVERY_GAME, ids=lambda path: path.parent.parent.name)
def test_a_round_of_each_game_verifies_and_audits_with_its_slips(cli, path):
    cli("run", path, "--out", "g.jsonl")
    cli("verify", "g.jsonl")
    played = Game.open("g.jsonl")
    found = [kind for kind in slips(played) if kind != "correction"]
    skips = path.read_text("utf-8").count("skip")
    assert sorted(found) == ["new-card", *["skip"] * skips, "waiver"]
    sound(played)


def test_every_game_has_such_a_round():
    assert len(EVERY_GAME) == 6


def test_a_skipped_spawn_uses_up_no_card():
    played = tutorial(ALL_END)
    before = played.state()
    assert played.moves().skips == ("skip", "skip phase")
    assert "f5 draws no card" in told(played.do("skip; skip"))
    assert [played.state()[key] for key in ("piles", "counters")] == [
        before[key] for key in ("piles", "counters")
    ]
    assert "b6" in played.moves().prompt


def test_a_skipped_roll_neither_hits_nor_wounds_a_friend():
    played = game("place Seli a with short-bow", "place Rolf b", "place walker b")
    played.do("Seli: attack b; skip")
    values = played.values()
    assert (values["Rolf"]["wounds"], values["b"]["walker"]) == (0, 1)
    assert played.state()["counters"] == {}


@pytest.mark.parametrize(("typed", "wounds", "moved"), [("skip", 2, 1), ("skip phase", 0, 0)])
def test_an_armour_roll_or_the_whole_phase_is_forgotten(typed, wounds, moved):
    played = game("place Seli a with chainmail", "place walker a", "place fatty c")
    played.do(f"Seli: end; {typed}")
    values = played.values()
    assert (values["Seli"]["wounds"], values["b"].get("fatty", 0)) == (wounds, moved)
    assert (values["game"]["round"], slips(played)) == (2, ["skip"])


def test_skipping_a_phase_stops_at_its_end():
    played = tutorial(ALL_END, "skip phase")
    played.do("Berin: end; Johannes: end; Megan: end; Rolf: end; Seli: end; Asim: end")
    assert played.moves().kind == "draw"


def test_a_turn_is_not_skipped_and_nor_is_anything_with_seeded_dice():
    with pytest.raises(Refused, match="cannot go on without this answer"):
        tutorial("Asim e2").do("skip")
    with pytest.raises(Refused, match="only a game with real dice"):
        Game.new("green-horde", None, SetUp(seed="1")).do("skip")


def test_a_card_that_we_lack_is_confirmed_and_asks_for_its_values_when_used(cli):
    played = game(*SEARCHING)
    with pytest.raises(BadInput, match="confirm it with `draw new axe of doom`"):
        played.do("draw axe of doom")
    played.do("draw new Axe of Doom")
    played.correct(["place walker d"], "")
    with pytest.raises(Refused, match="Axe of Doom has no values yet"):
        played.do("Rolf: attack d axe of doom")
    played.do("values axe of doom melee dice 2 accuracy 4+ damage 1; Rolf: attack d; 1 hit")
    assert played.values()["Rolf"]["xp"] == 1
    Game.of(played.history, "g.jsonl")
    cli("packs", "save", "g.jsonl", "--out", "ours.toml")
    cli("new", "green-horde", "next.jsonl", "--pack", "ours.toml")
    assert Game.open("next.jsonl").state()["piles"]["equipment"]["cards"]["axe-of-doom"] == 1


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("values doom", "Unknown key"),
        ("values doom dice many", "takes a number"),
        ("values doom melee dice 2", "A weapon needs its accuracy"),
        ("values doom melee dice 99 accuracy 4 damage 1", "30"),
        ("values doom range 1", "takes 2 numbers"),
        ("values doom dice = ", "Write keys as in a pack"),
        ("values axe dice 9", "no values yet"),
        ("values new axe dice 9", "Axe has its values"),
        ("values new walker dice 9", "is taken"),
    ],
)
def test_values_that_make_no_sense_are_refused(typed, said):
    played = game(*SEARCHING, "draw new doom")
    with pytest.raises(BadInput, match=said):
        played.do(typed)


def test_a_zombie_card_that_we_lack_is_asked_at_once_and_survives_an_amendment():
    played = tutorial("Asim e2; open f2 5; draw new 231").in_language("fr")
    assert played.moves().kind == "values"
    played.do("bleu 2 walkers jaune 1 fatty; oubli phase")
    assert played.values()["f1"]["walker"] == 2
    played.at(5).amend(Fix(skip=True, moves=("roll 6",)))
    assert played.at(None).values()["f1"]["walker"] == 2
    assert sorted(slips(played)) == ["amendment", "new-card", "skip"]


def test_out_of_turn_is_refused_unless_the_game_is_as_played():
    with pytest.raises(Refused, match="not Megan's turn"):
        tutorial("Asim: end").do("Megan e2")
    played = tutorial("Asim: end", as_played=True).as_seat("Megan")
    assert "core.round.players" in told(played.do("move e2"))
    played.do("end")
    assert played.moves().seat == "Berin"


def test_as_played_takes_no_move_without_a_meaning():
    with pytest.raises(Refused, match="waits for an answer"):
        tutorial(ALL_END, as_played=True).do("Asim: move e2")


@pytest.mark.parametrize(
    "lines",
    [
        ["return crossbow from Rolf"],
        ["remettre arbalète de Rolf"],
        ["set Rolf without crossbow", "return crossbow"],
        ["set Rolf without crossbow", "pile equipment add crossbow"],
    ],
)
def test_a_card_goes_back_in_the_deck(lines):
    played = game(*SEARCHING, "draw crossbow")
    assert "copies" not in told(played.correct(lines, "no search"))
    pile = played.state()["piles"]["equipment"]
    assert (pile["cards"]["crossbow"], pile["discards"], pile["out"]) == (2, {}, {})
    sound(played)


def test_a_heros_loaded_gun_goes_back_in_the_deck():
    played = Game.new("zna", None, SetUp(seed="1"))
    before = played.state()["piles"]["resources"]["cards"].get("revolver", 0)
    played.correct(["return revolver from guard"], "")
    assert played.state()["piles"]["resources"]["cards"]["revolver"] == before + 1
    assert not any("revolver" in item for item in played.values()["guard"]["hands"])


def test_a_card_that_is_not_there_is_not_put_back():
    played = game(*SEARCHING, "draw crossbow")
    with pytest.raises(BadInput, match="No Crossbow is in the discards"):
        played.correct(["return crossbow"], "")
    with pytest.raises(BadInput, match="Rolf holds no Axe"):
        played.correct(["return axe from Rolf"], "")


def test_an_exported_third_copy_plays_as_it_did_and_is_told():
    lines = ["game green-horde", "revision 1", "dice table", "board building", *SEARCHING]
    lines += ["draw crossbow", "set Rolf without crossbow", "pile equipment add crossbow"]
    played = Game.of(play_script(parse_script("\n".join(lines))).history)
    assert played.state()["piles"]["equipment"]["discards"] == {"crossbow": 1}
    warning = "now has 3 copies of Crossbow, where it had 2"
    assert warning in played.story()[-1].events[0].text
    assert warning in played.audit().interventions[0].what


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("place Rolf a", "Rolf goes from d to a."),
        ("set Rolf wounds 2", "Rolf: wounds 0 → 2."),
        ("relocate walker b c", "1 Walker moves from b to c"),
        ("pile equipment remove axe", "Taken out of the equipment deck: Axe."),
    ],
)
def test_a_correction_is_told_in_words(line, said):
    assert said in told(game("place Rolf d", "place walker b").correct([line], ""))


def test_a_correction_tells_no_other_seat_a_hand():
    played = Game.new("project-z", None, SetUp(seed="1"))
    played.correct(["hand Gang dive, dive", "pile combat add duck"], "")
    words = " ".join(each.text for each in played.as_seat("Survivors").story()[-1].events)
    assert "Dive" not in words
    assert "Duck" not in words


def test_the_zombies_phase_gives_a_checklist():
    played = tutorial("Asim: noise")
    played.correct(["place 2 walker e3", "place runner e2"], "")
    done = played.do(ALL_END)
    assert "Move 2 Walkers from e3 to e2." in texts(done.to_do.checklist)
    shared = played.do("Asim 1").to_do
    assert texts(shared.checklist) == [
        "Asim takes 1 wound from Runner, and has 1.",
        "Draw from the zombie deck for b1, f5 and b6.",
    ]
    last = played.do("draw 167 168 173").to_do
    assert texts(last.checklist) == ["Put 2 Walkers on b6."]
    assert texts(last.reminders) == [
        "Add 1 Walker to the Horde.",
        "Take the noise token off the board.",
    ]
    whole = texts(play_of(played).to_do.checklist)
    assert whole[0] == done.to_do.checklist[0].text
    assert whole[-1] == "Put 2 Walkers on b6."
    assert played.do("Berin e2").to_do.checklist == ()


def test_a_level_a_free_action_and_a_reroll_are_recalled():
    played = game("place Rolf a xp 6 with sword, lucky, +1 free move action", "place 2 walker a")
    assert "may re-roll" in texts(played.do("Rolf: attack a sword; 1 hit").to_do.reminders)[0]
    level, free = texts(played.do("keep").to_do.reminders)
    assert level.startswith("Rolf has reached yellow")
    assert free.startswith("Rolf still has a free action")


def test_seeded_dice_get_no_checklist():
    played = Game.new("green-horde", None, SetUp(seed="1"))
    assert not any(done.to_do.checklist for done in played.autoplay({"*": "greedy"}, 40))


def test_a_branch_with_seeded_dice_skips_nothing():
    played = game("place Seli a", "place Rolf a", "place walker a", "Seli: end", "Rolf: end")
    assert played.moves().skips
    branch = played.branch(seed="1")
    assert not branch.moves().skips
    with pytest.raises(Refused):
        branch.do("skip")


def test_a_card_whose_effect_is_used_up_says_so():
    played = game("place Seli a", "place spawn c", "pile zombies 170", "Seli: end")
    with pytest.raises(Refused, match="no card that reads `nothing` is left"):
        played.do("draw nothing")


HORDE = """game black-plague
dice table
board building
place Ann a
place runner b
place 2 walker c
place fatty a
place spawn c
Ann: end; draw nothing
Ann: noise
"""


@pytest.mark.parametrize(
    ("typed", "wounds", "runner", "walkers"),
    [
        ("skip move", 1, "b", "c"),
        ("oubli déplacement c", 2, "a", "c"),
        ("skip movement runner", 1, "b", "b"),
        ("oubli attaque", 0, "a", "b"),
        ("skip attacks fatty a", 1, "a", "b"),
        ("skip activation", 0, "b", "c"),
    ],
)
def test_what_zombies_did_unasked_is_skipped_afterwards(typed, wounds, runner, walkers):
    played = game_of(parse_script(HORDE))
    played.do(typed)
    values = played.values()
    assert (values["Ann"]["wounds"], values[runner]["runner"]) == (wounds, 1)
    assert (values[walkers]["walker"], values["a"]["noise"], slips(played)) == (2, 1, ["skip"])
    again = game_of(parse_script(played.in_language("fr").script()))
    assert (again.state(), slips(again)) == (played.state(), ["skip"])
    sound(played)


def test_a_skipped_move_is_of_one_activation_only():
    played = game("place Seli a", "place walker c", "Seli: end", "skip move", "Seli: end")
    assert played.values()["b"]["walker"] == 1


def test_no_move_is_skipped_that_was_not_made():
    played = game("place Seli a", "place walker a", "Seli: end")
    with pytest.raises(Refused, match="did no such thing"):
        played.do("skip move")
    with pytest.raises(BadInput, match="Unknown enemy or zone 'z9'"):
        played.do("skip move z9")
    with pytest.raises(BadInput, match="line of its own"):
        played.do("Seli: noise; skip move")


@pytest.mark.parametrize(
    ("lines", "enemy"),
    [
        ("game zna\ndice table\nplace Guard a1\nplace drifter e5\nGuard: pass", "drifter-1"),
        (
            "game project-z\ndice table\nplace A of Survivors at 5,5\nplace B of Gang at 30,30\n"
            "place z1 zombie at 5,15\nphase movement Survivors\nSurvivors: done; Gang: done",
            "z1",
        ),
    ],
    ids=["zna", "project-z"],
)
def test_an_enemys_move_is_skipped_in_the_other_games(lines, enemy):
    def place(each):
        return next((f.area, f.x, f.y) for f in each.scene().figures if f.name == enemy)

    played = game_of(parse_script(lines))
    start = place(played.at(1))
    assert place(played) != start
    played.do(f"skip move {enemy}")
    [slip] = played.audit().interventions
    assert (place(played), slip.kind, slip.effect.verdict) == (start, "skip", "helped")
    sound(played)
