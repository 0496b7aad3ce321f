"""Mending a slip in the same log."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from disks import FailingDisk, PowerCut
from logs import EVENING, POSITION, scripted

from deadreckon.core.bots import Picker
from deadreckon.core.engine.inputs import said_in
from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.errors import Refused
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.core.scripts.write import without_identity
from deadreckon.events import disk, files
from deadreckon.events.errors import BadInput, Stale, StoreFailure
from deadreckon.events.store import MemoryStore, joined
from deadreckon.replays.api import Fix, Game, verify
from deadreckon.replays.timeline import reel_of

HIT = Fix(skip=True, moves=("roll 5",))
DRAWS = """\
game tavern
dice table
seat Ann 0 with cup
seat Bob 0 with cup
turn Ann
Ann: rest
draw cask
Bob: rest
draw jug
"""
ALONE = "game black-plague\ndice table\nboard building\nplace Ann a\n"
TAVERN = POSITION.replace("tavern\n", "tavern\ndice table\n")


def standing(game):
    return [said for passage in game.story() if (said := passage.said)]


def events_of(game):
    return [[*map(without_identity, step.events)] for step in game.steps()]


def test_the_log_only_grows_and_ends_as_if_the_slip_had_not_been_made():
    game = scripted(EVENING)
    before = list(game.history.lines)
    made = game.at(9).amend(HIT)
    assert game.history.lines[: len(before)] == before
    assert game.state() == scripted(EVENING.replace("roll 2", "roll 5")).state()
    assert (made.step, made.receipt, made.replayed.stopped) == (game.step, game.receipt, None)
    assert made.chores == ("Take 1 Walker off b2.", "Rolf: experience 0 (blue) → 1 (blue)")


def test_a_preview_writes_nothing_and_says_the_same():
    game = scripted(EVENING)
    shown, last = game.at(9).amend(HIT, dry_run=True), game.step
    assert game.step == last
    assert shown.changes == game.at(9).amend(HIT).changes != ()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_amended_game_plays_back_as_a_script_verifies_and_audits(language):
    game = scripted(EVENING)
    game.do("redo 6")
    game.at(4).amend(Fix(placements=("set Seli xp 2",), reason="from last week"))
    script = game.in_language(language).script()
    again = scripted(script)
    assert ("rectifier" in script) == (language == "fr")
    assert events_of(again) == events_of(game)
    for each in (game, again):
        assert verify(joined(each.history.lines), "g").ok
        found = each.audit()
        assert found.ok
        assert [(one.kind, one.live) for one in found.interventions] == [
            ("redo", True),
            ("amendment", True),
        ]


def test_a_card_stays_with_its_draw_when_an_earlier_draw_is_left_out():
    position = "game green-horde\ndice table\nscenario first-light\nposition\n"
    moves = "Seli: search; draw axe\nSeli: end\nRolf: search; draw dagger\n"
    game = scripted(f"{position}place Seli d2\nplace Rolf d2\n{moves}")
    made = game.at(2).amend(Fix(skip=True))
    assert [game.values()[name]["hand"] for name in ("Seli", "Rolf")] == [(), ("dagger",)]
    assert [(each.step, each.said) for each in made.replayed.left_out] == [(3, "draw axe")]


def test_a_move_that_no_longer_fits_is_named_and_the_later_ones_are_kept():
    game = scripted(EVENING + "Seli: move a2; end\n")
    made = game.at(7).amend(Fix(moves=("Rolf: noise",))).replayed
    assert [each.step for each in made.unfit] == [8]
    assert (made.stopped, made.lost) == (None, ())
    assert standing(game)[-4:] == ["draw 170", "end", "move a2", "end"]
    assert game.audit().ok


def test_a_turn_that_now_has_an_action_left_is_ended():
    game = scripted(EVENING.replace("Seli: move a2; move b2; end", "Seli: noise; a2; b2"))
    made = game.at(3).amend(Fix(skip=True)).replayed
    assert ([each.said for each in made.added], made.unfit) == (["Seli: end"], ())
    assert game.values() == scripted(EVENING).values()


def test_the_last_turn_of_the_record_is_ended_for_the_cards_that_followed():
    game = scripted(ALONE + "place spawn c\nAnn: noise; end\ndraw 1 walker\n")
    made = game.at(3).amend(Fix(skip=True, moves=("Ann: noise",))).replayed
    assert ([each.said for each in made.added], made.left_out) == (["Ann: end"], ())
    assert game.values()["c"]["walker"] == 1


def test_a_move_is_never_carried_into_another_round():
    game = scripted(ALONE + "Ann: noise; noise; end\nAnn: move b\n")
    made = game.at(3).amend(Fix(skip=True, moves=("Ann: end",))).replayed
    assert [(each.step, each.cause) for each in made.unfit] == [(4, "its round is over")]
    assert (game.values()["game"]["round"], game.values()["Ann"]["zone"]) == (2, "b")


def test_a_roll_that_the_table_never_made_is_skipped_unless_it_is_given():
    lines = "game green-horde\ndice table\nboard street\nplace Seli a with chainmail\n"
    text, walker = lines + "Seli: end\nSeli: noise\n", ("place walker a",)
    made = (game := scripted(text)).at(1).amend(Fix(placements=walker)).replayed
    assert ([each.said for each in made.added], game.values()["Seli"]["wounds"]) == (["skip"], 2)
    [slip] = game.audit().interventions
    assert slip.what.endswith("1 roll or card was skipped for it")
    made = (game := scripted(text)).at(1).amend(Fix(placements=walker, answers=("6 6",))).replayed
    assert (made.added, game.values()["Seli"]["wounds"]) == ((), 0)


def test_a_buildings_cards_are_not_taken_for_the_spawn_step():
    door = "place Ann b with short-sword\nplace spawn c\nedge b e door\n"
    game = scripted(ALONE + door + "Ann: open e; roll 6\n")
    while game.moves().kind != "turn":
        game.do("draw 1 fatty")
    game.do("end; draw 2 walker")
    assert game.values()["game"]["round"] == 2
    game.do("redo 1")
    assert standing(game)[-2:] == ["end", "draw 2 walker"]


def test_a_mark_follows_its_step_through_an_amendment_and_back():
    game = scripted(EVENING + "mark early at 3\nmark card at 11\n")
    game.at(9).amend(HIT)
    for each in (game, scripted(game.script())):
        moved = each.at("mark:card").step
        assert moved in each.history.live()
        assert (said_in(each.steps()[moved]), each.at("mark:early").step) == ("draw 170", 3)
        assert [mark.step for mark in reel_of(each).landmarks if mark.kind == "mark"] == [3, moved]
    with pytest.raises(BadInput, match="already has a mark"):
        game.mark("card")
    game.at(14).undo(override=True)
    assert game.at("mark:card").step == 11


def test_a_new_question_is_answered_for_the_players_unless_they_answer_it():
    game, fatty = scripted(EVENING), ("place 1 walker b2",)
    shown = game.at(5).amend(Fix(placements=fatty), dry_run=True).replayed
    assert (shown.stopped, shown.played) == (None, shown.later)
    assert ["wound" in each.asked for each in shown.added] == [True]
    made = game.at(5).amend(Fix(placements=fatty, answers=("Seli",))).replayed
    assert (made.added, game.values()["Seli"]["wounds"]) == ((), 2)
    with pytest.raises(BadInput, match="No new question"):
        scripted(EVENING).at(9).amend(Fix(skip=True, moves=("roll 5",), answers=("Seli",)))


@pytest.mark.parametrize(
    ("at", "fix", "error"),
    [
        (9, Fix(), BadInput),
        (0, HIT, BadInput),
        (8, HIT, BadInput),
        (9, Fix(skip=True), BadInput),
        (9, Fix(skip=True, moves=("roll 5 5",)), BadInput),
        (12, Fix(moves=("Seli: end",)), BadInput),
        (3, Fix(skip=True, moves=("Seli: move d1",)), Refused),
    ],
)
def test_what_is_refused_writes_nothing(at, fix, error):
    game = scripted(EVENING)
    with pytest.raises(error):
        game.at(at).amend(fix)
    assert game.step == 12


@pytest.mark.parametrize("dice", ["seeded", "sealed"])
def test_only_real_dice_are_amended_or_given_again(dice):
    game = Game.new("tavern", None, SetUp(dice=dice))
    game.do(game.moves().moves[0])
    for attempt in (lambda: game.at(1).amend(Fix(skip=True)), lambda: game.do("redo 4")):
        with pytest.raises(BadInput, match="real dice"):
            attempt()


def test_a_seat_gets_no_preview_of_a_game_with_secrets_and_makes_no_correction():
    seat = scripted(DRAWS).as_seat("Ann")
    with pytest.raises(BadInput, match="secret"):
        seat.at(2).amend(Fix(skip=True), dry_run=True)
    with pytest.raises(BadInput, match="referee"):
        seat.at(2).amend(Fix(placements=("seat Ann 9",)))
    assert "cask" not in repr(seat.at(2).amend(Fix(skip=True))).lower()


def test_an_amendment_from_an_old_view_of_the_log_is_stale(tmp_path):
    game = scripted(EVENING, tmp_path / "g.jsonl")
    Game.open(tmp_path / "g.jsonl").do("Seli: move a2")
    with pytest.raises(Stale):
        game.at(9).amend(HIT)


@pytest.mark.parametrize("typed", ["redo 5", "refaire 5", "Rolf: redo 5", "REFAIS 5"])
def test_redo_replaces_the_last_roll_in_one_input(typed):
    game = scripted(EVENING)
    game.do(typed)
    assert game.state() == scripted(EVENING.replace("roll 2", "roll 5")).state()


def test_a_rules_own_reroll_is_no_redo():
    game = scripted(EVENING)
    with pytest.raises((BadInput, Refused)):
        game.do("relancer 5")
    assert game.step == 12


def test_redo_drops_only_what_the_roll_itself_led_to():
    game = scripted(TAVERN + "Ann: play jug\nroll 6 2\nanswer keep\n")
    game.do("redo 6 6")
    assert standing(game)[-2:] == ["play jug", "roll 6 6"]
    door = EVENING.partition("Seli: move")[0] + "set Seli hand short-sword\nplace Seli b2\n"
    game = scripted(door + "Seli: open b1; roll 6\ndraw 1 walker\ndraw 1 walker\nSeli: move a2\n")
    game.do("Seli: end")
    assert game.do("redo 1").passage.said == "end"
    game = scripted(
        EVENING.replace("roll 2; end", "roll 5; end").replace("Rolf: end", "Rolf c2; d2; c2")
    )
    with pytest.raises(Refused, match="amend"):
        game.do("redo 1")


@pytest.mark.parametrize(
    "line",
    ["refaire 5", "amend 9 instead roll 5", "rectifier tir plutôt jet 5 parce que dé cassé # vu"],
)
def test_a_script_mends_a_slip(line):
    game = scripted(f"{EVENING}mark tir at 9\n{line}\nexpect Rolf xp 1\n")
    assert len(game.audit().interventions) == 1


def test_a_script_drops_later_moves_only_with_an_override():
    text = EVENING + "amend 7 insert Rolf: move c2\n"
    assert "no longer fit" in str(play_script(parse_script(text)).error)
    kept = standing(scripted(text.replace("7 insert", "7 override insert")))
    assert "move c2" in kept
    assert not any(each.startswith("attack") for each in kept)


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_amending_any_step_with_itself_changes_nothing(ruleset):
    game, picker = Game.new(ruleset, None, SetUp(dice="table")), Picker("amend")
    while game.step < 70 and (moves := game.moves().moves):
        game.do(picker.one(moves))
    for step in game.steps()[1::6]:
        copy = Game.of(game.history)
        same = f"{step.by}: {said_in(step)}" if ": " not in said_in(step) else said_in(step)
        made = copy.at(step.step).amend(Fix(skip=True, moves=(same,)))
        assert (made.replayed.stopped, made.replayed.left_out, made.chores) == (None, (), ())
        assert copy.state() == game.state()
        assert copy.audit().ok


def test_a_log_that_is_cut_anywhere_in_an_amendment_is_the_old_game():
    game = scripted(EVENING)
    old, state = joined(game.history.lines), game.state()
    game.at(9).amend(HIT)
    new = joined(game.history.lines)
    ends = [n + d for n in range(len(old), len(new)) if new[n] == ord("\n") for d in (-1, 0, 1)]
    for end in {*range(len(old), len(new) - 1, 37), *ends} - {len(new) - 1, len(new)}:
        store = MemoryStore()
        store.read = lambda end=end: new[:end]
        assert Game.open(store).state() == state, end


def test_a_power_cut_at_any_point_leaves_the_old_game_or_the_new(tmp_path, monkeypatch):
    old, new = scripted(EVENING), scripted(EVENING)
    new.at(9).amend(HIT)
    seen = Counter()
    for seed in range(150):
        (folder := tmp_path / str(seed)).mkdir()
        game = Game.of(old.history, folder / "g.jsonl")
        failing = FailingDisk(folder, Random(seed), seen)
        failing.image = {"g.jsonl": joined(old.history.lines)}
        failing.restart()
        with monkeypatch.context() as patch:
            patch.setattr(disk, "os", failing)
            patch.setattr(files, "os", failing)
            try:
                game.at(9).amend(HIT)
                allowed = [new]
            except PowerCut:
                failing.restart()
                allowed = [old, new]
            except StoreFailure:
                allowed = [old]
        for file in failing.kept_open:
            file.close()
        after = Game.open(folder / "g.jsonl")
        assert (after.step, after.state()) in [(each.step, each.state()) for each in allowed], seed
        seen["torn"] += bool(after.history.torn)
        after.do("Seli: end")
        assert verify((folder / "g.jsonl").read_bytes(), "g").ok, seed
    assert min(seen[each] for each in ("power cut", "full disk", "torn")) > 0


def test_the_command_shows_first_and_writes_only_when_told(cli):
    scripted(EVENING, "g.jsonl")
    before, command = Path("g.jsonl").read_bytes(), ("amend", "g.jsonl@9", "--instead", "roll 5")
    assert "b2: Walker 1 → 0" in cli(*command, "--dry-run").stdout
    assert "add --yes" in cli(*command, status=2, input="yes\n").stderr
    assert json.loads(cli(*command, "--dry-run", "--json").stdout)["chores"]
    assert Path("g.jsonl").read_bytes() == before
    assert "Retirez 1 Walker de b2." in cli(*command, "--yes", "--lang", "fr").stdout


@pytest.mark.parametrize(("answer", "xp"), [("oui", 1), ("y", 1), ("non", 0), ("", 0)])
def test_the_prompt_asks_before_it_amends(cli, answer, xp):
    scripted(EVENING, "g.jsonl")
    cli("play", "g.jsonl", input=f"/rectifier 9 jet 5\n{answer}\nSeli: move a2\n")
    values = Game.open("g.jsonl").values()
    assert (values["Rolf"]["xp"], values["Seli"]["zone"]) == (xp, "a2")
