"""The audit's list of slips, and whether each helped."""

import pytest
from logs import EVENING, first_event, forged, scripted

from deadreckon.core.engine.setup import SetUp
from deadreckon.events.store import MemoryStore, joined
from deadreckon.replays.api import Fix, Game, Waiver


def slips(game):
    return [(each.kind, each.effect and each.effect.verdict) for each in game.audit().interventions]


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["remove walker b2"], "helped"),
        (["set Seli wounds 1"], "hurt"),
        (["relocate 1 walker b2 c2"], "helped"),
        (["relocate 1 walker b2 c2", "place Seli a2"], "unclear"),
        (["remove walker b2", "set Seli wounds 1"], "unclear"),
        (["round 5", "remove walker b2"], "unclear"),
    ],
)
def test_a_slip_helped_only_if_something_is_better_and_nothing_worse(lines, verdict):
    game = scripted(EVENING)
    game.correct(lines, "")
    assert slips(game) == [("correction", verdict)]


def test_an_amendment_is_one_entry_with_the_effect_of_what_it_mended():
    game = scripted(EVENING)
    game.at(9).amend(Fix(skip=True, moves=("roll 5",), reason="misread", author="Ann"))
    [slip] = game.audit().interventions
    assert (slip.kind, slip.author, slip.reason) == ("amendment", "Ann", "misread")
    assert slip.what == "step 9, Rolf: roll 2, became roll 5"
    assert (slip.effect.verdict, slip.effect.grounds) == (
        "hurt",
        ("experience -1", "enemies on the board +1"),
    )


def test_what_an_amendment_plays_again_is_listed_once():
    game = scripted(EVENING)
    game.correct(["set Seli xp 1"], "")
    game.do("Seli: attack d3 hammer; roll 1", waiver=Waiver("Ann", "too far"))
    game.at(11).amend(Fix(placements=("set Rolf xp 3",)))
    game.at(3).amend(Fix(placements=("set Rolf wounds 1",)))
    found = game.audit().interventions
    assert [each.kind for each in found] == ["amendment", "amendment", "correction", "waiver"]
    assert all(each.live for each in found)


def test_an_amendment_that_is_undone_no_longer_counts():
    game = scripted(EVENING)
    game.do("redo 5")
    game.at(12).undo(override=True)
    assert slips(game) == [("redo", None), ("undo", "hurt")]


def test_a_forged_count_hides_no_correction():
    game = scripted(EVENING)
    game.do("redo 5")
    game.correct(["set Seli xp 6"], "")
    for field in ("fix", "again"):
        log = forged(
            joined(game.history.lines),
            lambda steps, field=field: first_event(steps, "undone")[1]["amends"].update(
                {field: 99}
            ),
        )
        found = Game.open(MemoryStore(log.splitlines())).audit().interventions
        assert any("xp 6" in each.what for each in found)


def test_between_opponents_it_names_the_side():
    game = Game.new("project-z", None, SetUp(seed="1"))
    game.autoplay({"*": "greedy"}, 30)
    while not game.steps()[-1].resting:
        game.autoplay({"*": "greedy"}, 1)
    game.correct(["team Gang score 9"], "")
    [slip] = game.audit().interventions
    assert (slip.effect.verdict, slip.effect.side) == ("helped", "Gang")


def test_the_audit_opens_with_the_evening(cli):
    game = scripted(EVENING, "g.jsonl")
    game.do("redo 5")
    game.correct(["remove walker d3"], "")
    lines = cli("audit", "g.jsonl").stdout.splitlines()
    assert lines[1] == "  In 2 rounds, 2 slips: 1 helped the players, 1 hurt the players."


def at_a_table(*lines):
    return scripted("\n".join(["game green-horde", "dice table", "board building", *lines]))


QUIET = EVENING.partition("draw 170")[0]
HUNTED = ("place Seli a", "place walker c", "Seli: end")


@pytest.mark.parametrize(
    ("game", "verdict", "ground"),
    [
        (lambda: scripted(QUIET + "skip"), "helped", "enemies on the board -"),
        (lambda: scripted(QUIET + "skip phase"), "helped", "enemies on the board -"),
        (
            lambda: scripted(QUIET + "draw new 300\nblue 3 walker"),
            "hurt",
            "enemies on the board +3",
        ),
        (lambda: at_a_table(*HUNTED, "skip move"), "helped", "distance of the enemy +1"),
        (
            lambda: at_a_table("place Seli a", "place walker a", "Seli: end", "skip attack"),
            "helped",
            "wounds -2",
        ),
        (
            lambda: at_a_table("place Seli a with chainmail", "place walker a", "Seli: end; skip"),
            "hurt",
            "wounds +",
        ),
        (
            lambda: at_a_table("place Seli a with sword", "place walker a", "Seli: attack; skip"),
            "hurt",
            "experience -0.",
        ),
        (lambda: at_a_table("place Rolf d", "Rolf: search; skip"), "hurt", "cards held -"),
        (
            lambda: at_a_table("place Rolf d", "Rolf: search; draw new Pike"),
            "helped",
            "cards held +1",
        ),
    ],
)
def test_what_was_forgotten_or_lacking_helped_or_hurt(game, verdict, ground):
    [slip] = game().audit().interventions
    assert slip.effect.verdict == verdict
    assert slip.effect.grounds[0].startswith(ground)


def test_a_forbidden_move_helped_though_it_changed_no_measure():
    game = at_a_table("place Seli a")
    game.do("Seli: move c", waiver=Waiver("Ann", "too far"))
    assert slips(game) == [("waiver", "helped")]


def test_the_count_is_that_of_the_list_after_an_amendment(cli):
    game = scripted(EVENING.replace("roll 2", "skip"), "g.jsonl")
    game.do("Seli: attack d3 hammer; roll 1", waiver=Waiver("Ann", "too far"))
    game.at(13).amend(Fix(skip=True))
    game.at(3).amend(Fix(placements=("set Seli xp 1",)))
    found = game.audit().interventions
    assert [(each.kind, each.author, each.live) for each in found] == [
        ("amendment", "referee", True),
        ("amendment", "referee", True),
        ("skip", "Rolf", True),
    ]
    printed = cli("audit", "g.jsonl").stdout
    assert "3 slips" in printed
    assert printed.count("  Step ") == 3


def test_a_slip_stands_again_when_the_amendment_that_replayed_it_is_undone():
    game = scripted(EVENING.replace("draw 170", "skip"))
    game.at(9).amend(Fix(skip=True, moves=("roll 5",)))
    game.at(12).undo(override=True)
    found = [(each.kind, each.step) for each in game.audit().interventions if each.live]
    assert found == [("skip", 11), ("undo", game.step)]
