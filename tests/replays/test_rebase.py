import json

import pytest
from logs import POSITION, scripted

from deadreckon.core.engine.rebase import Fix
from deadreckon.core.engine.setup import SetUp
from deadreckon.replays.game import Game
from deadreckon.replays.rebase import replay

MOVES = """\
Ann: play jug
roll 6 2
answer keep
Bob: rest
draw cask
Ann: play cask
roll 5 1 1
answer keep
"""
REAL = POSITION.replace("tavern\n", "tavern\ndice table\n") + MOVES


def replayed(game, at, fix=None, **branching):
    branch = game.at(at).branch(**branching)
    return branch, replay(game.at(at), branch, fix)


@pytest.mark.parametrize("text", [REAL, POSITION + MOVES], ids=["real", "scripted"])
def test_with_no_fix_a_replay_from_any_step_ends_where_the_game_did(text):
    game = scripted(text)
    for at in range(game.step + 1):
        branch, done = replayed(game, at)
        assert (done.stopped, done.played) == (None, done.later)
        assert not game.diff(branch).changes
        assert branch.audit().ok


def test_a_step_between_two_real_cards_stays_between_them():
    position = "game tavern\ndice table\nseat Ann 0 with cup\nseat Bob 0\nturn Ann\n"
    game = scripted(position + "Ann: rest\ndraw jug\nBob: discard jug\ndraw cup\ndraw cask\n")
    branch, _ = replayed(game, 1)
    assert [step.input for step in branch.steps()[3:]] == [step.input for step in game.steps()[2:]]


def test_a_seeded_game_meets_the_same_dice():
    game = Game.new("tavern", None, SetUp(seed="1"))
    game.autoplay({"*": "random"})
    branch, done = replayed(game, 0)
    assert (done.played, game.diff(branch).patch) == (game.step, ())


def test_real_dice_stay_with_their_move_when_another_is_left_out():
    game = scripted(REAL)
    branch, done = replayed(game, 1, Fix(skip=True, moves=("discard cup", "rest")))
    assert [each.said for each in done.left_out] == ["Ann: play jug", "Ann: keep"]
    assert (done.stopped, done.played) == (None, 3)
    assert game.diff(branch).lines() == ["Ann: coins 2 → 1, hand cup → jug"]


def test_the_replay_stops_at_the_first_move_that_no_longer_fits():
    branch, done = replayed(scripted(REAL), 1, Fix(placements=("seat Ann 1",), author="Cy"))
    assert (done.played, done.stopped.said) == (3, "Ann: play cask")
    assert [reason.rule for reason in done.stopped.reasons] == ["tavern.leader"]
    assert [each.author for each in branch.audit().interventions] == ["Cy"]


def test_an_answer_that_is_no_longer_asked_for_is_left_out():
    _, done = replayed(scripted(REAL), 2, Fix(moves=("roll 6 6",)))
    assert [str(each.cause) for each in done.left_out] == ["its question is no longer asked"]


def test_a_refused_fix_writes_nothing(cli, tmp_path):
    scripted(REAL, tmp_path / "g.jsonl")
    cli("branch", "g.jsonl@1", "b.jsonl", "--instead", "play cask", status=1)
    assert not (tmp_path / "b.jsonl").exists()
    printed = cli("branch", "g.jsonl@1", "b.jsonl", "--replay", "--correct", "seat Ann 1").stdout
    assert "Step 7, Ann: play Cask, no longer fits:" in printed
    assert "deadreckon diff g.jsonl@6 b.jsonl" in printed
    assert cli("diff", "g.jsonl@6", "b.jsonl").stdout == "Ann: coins 1 → 2\n"


def test_branches_are_listed_as_a_tree(cli, tmp_path):
    scripted(REAL, tmp_path / "g.jsonl")
    scripted(POSITION, tmp_path / "stranger.jsonl")
    cli("branch", "g.jsonl@4", "late.jsonl")
    cli("branch", "g.jsonl@1", "early.jsonl", "--label", "hold fire")
    cli("branch", "early.jsonl", "twig.jsonl")
    assert cli("tree", "twig.jsonl").stdout.splitlines() == [
        "g.jsonl: steps 0 to 9, round 2.",
        '├─ early.jsonl "hold fire", from step 1: steps 0 to 2, round 1.',
        "│  └─ twig.jsonl, from step 2: steps 0 to 3, round 1.",
        "└─ late.jsonl, from step 4: steps 0 to 5, round 1.",
    ]
    (tmp_path / "early.jsonl").unlink()
    game, stranger = json.loads(cli("tree", ".", "--json").stdout)
    assert [each["name"] for each in game["children"]] == ["late.jsonl", "twig.jsonl"]
    assert stranger["children"] == []
    assert "which is not here" in cli("tree", "g.jsonl").stdout
