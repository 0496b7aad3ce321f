import shlex
import sys

import pytest
import tavern_bugs
from logs import POSITION
from tavern import RULESET

from deadreckon.core.engine import watchdog
from deadreckon.core.engine.autoplay import play_on
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.errors import RulesFailure
from deadreckon.core.files.packs import read_pack
from deadreckon.core.scripts.read import parse_script, read_script
from deadreckon.events.errors import BadInput
from deadreckon.replays.bugs.examine import examine
from deadreckon.replays.bugs.report import NothingWrong, failure_report
from deadreckon.replays.bugs.shrink import shrink, shrink_game


@pytest.fixture
def long_game(tmp_path):
    (tmp_path / "long.toml").write_text(tavern_bugs.LONG_GAME)
    packs = (read_pack(tmp_path / "long.toml"),)

    def play(steps=600, dice="seeded"):
        seed = "1" if dice == "seeded" else ""
        opened = opening(RULESET, SetUp(scenario="endless", packs=packs, dice=dice, seed=seed))
        recorder = Recorder.open(RULESET, opened, clock=no_clock)
        play_on(recorder, {"*": "random"}, steps)
        return recorder.history

    return play


def fault(text):
    return examine(parse_script(text)).fault


def shows_the_bug_and_no_more(shrunk, monkeypatch):
    assert shrunk.finished
    assert len(shrunk.script.splitlines()) <= 15, shrunk.script
    assert examine(parse_script(shrunk.script)).reproduces
    monkeypatch.undo()
    assert fault(shrunk.script) is None, shrunk.script


@pytest.mark.parametrize(
    ("plant", "kind", "dice"),
    [
        (tavern_bugs.crash, "crash", "seeded"),
        (tavern_bugs.crash, "crash", "table"),
        (tavern_bugs.lost_card, "invariant", "seeded"),
        (tavern_bugs.lost_card, "invariant", "table"),
        (tavern_bugs.endless_rolling, "endless", "seeded"),
    ],
)
def test_a_failure_in_play(long_game, monkeypatch, plant, kind, dice):
    monkeypatch.setattr("deadreckon.events.limits.EVENTS_IN_A_STEP", 200)
    plant(monkeypatch.setattr)
    with pytest.raises(RulesFailure) as caught:
        long_game(5000, dice)
    assert len(caught.value.steps) > 150

    shrunk = shrink(parse_script(failure_report(RULESET, caught.value)[1]))

    assert shrunk.fault.kind == kind
    shows_the_bug_and_no_more(shrunk, monkeypatch)


def test_the_crash_keeps_only_what_it_needs(long_game, monkeypatch):
    tavern_bugs.crash(monkeypatch.setattr)
    with pytest.raises(RulesFailure) as caught:
        long_game()

    lines = shrink(parse_script(failure_report(RULESET, caught.value)[1])).script.splitlines()

    seat, *rest = lines[3:]
    name = seat.split()[1]
    assert sorted(seat.split()[2:]) == ["cask", "cup", "with"]
    assert rest == ["round 60", f"{name}: play cask"]


@pytest.mark.parametrize(
    ("plant", "under"),
    [
        (tavern_bugs.listed_and_refused, "listed_moves_are_accepted"),
        (tavern_bugs.leaked_secret, "secrets_stay_secret"),
    ],
)
def test_a_log_that_lacks_a_property(long_game, monkeypatch, plant, under):
    history = long_game()
    at = history.head
    if plant is tavern_bugs.listed_and_refused:
        at = next(
            step.step
            for step, state in history.states()
            if state.round >= tavern_bugs.LATE
            and step.resting
            and "cask" in state.players[state.active].hand
            and tavern_bugs.rules.lead(state, state.active) >= 2
        )
    plant(monkeypatch.setattr)

    shrunk = shrink_game(history, at)

    assert shrunk.fault.under == under
    shows_the_bug_and_no_more(shrunk, monkeypatch)


@pytest.mark.parametrize(
    ("plant", "kind"),
    [(tavern_bugs.wrong_number, "expectation"), (tavern_bugs.wrong_refusal, "stop")],
)
def test_an_old_log_that_the_rules_no_longer_give(long_game, monkeypatch, plant, kind):
    history = long_game()
    plant(monkeypatch.setattr)

    shrunk = shrink_game(history, history.head)

    assert shrunk.fault.kind == kind
    shows_the_bug_and_no_more(shrunk, monkeypatch)


@pytest.mark.parametrize("later", [0, 1])
def test_an_unmet_expectation_keeps_the_move_that_went_wrong(long_game, monkeypatch, later):
    right = long_game()
    tavern_bugs.wrong_number(monkeypatch.setattr)
    wrong = long_game()
    at = next(a.step for a, b in zip(right.steps, wrong.steps, strict=True) if a != b)
    name = right.steps[at].by
    coins = right.state_at(at).players[name].coins
    rests = (n for n in range(at + later, at, -1) if right.state_at(n).players[name].coins == coins)

    shrunk = shrink_game(wrong, next(rests, at), expect=f"{name} coins {coins}")

    shows_the_bug_and_no_more(shrunk, monkeypatch)


def test_rules_that_never_return(monkeypatch):
    monkeypatch.setattr(watchdog, "STUCK_SECONDS", 0.1)
    tavern_bugs.hang(monkeypatch.setattr)

    shrunk = shrink(parse_script(POSITION + "Ann: rest\n"))

    assert shrunk.fault.label == "endless: the rules never return"
    shows_the_bug_and_no_more(shrunk, monkeypatch)


@pytest.mark.parametrize(("file", "words"), [("{script}", "play cask"), ("{log}", "play cask")])
def test_the_status_of_a_command(long_game, file, words):
    history = long_game(200)
    program = f"import sys; sys.exit(7 * ({words!r} in open(sys.argv[1]).read()))"
    command = shlex.join([sys.executable, "-SI", "-c", program, file])

    shrunk = shrink_game(history, history.head, command=command)

    assert shrunk.fault.label == "command: exit status 7"
    assert shrunk.lines <= 6
    assert words in shrunk.script
    assert fault(shrunk.script) is None


@pytest.mark.parametrize(
    ("command", "error", "words"),
    [
        ("true {log}", NothingWrong, "succeeds"),
        ("false", BadInput, "must name the game"),
        ("no-such-program {log}", BadInput, "cannot be run"),
        ("grep 'x {log}", BadInput, "cannot be read"),
    ],
)
def test_a_command_that_shows_nothing(command, error, words):
    with pytest.raises(error, match=words):
        shrink(parse_script(POSITION), command=command)


def test_a_sound_game_is_not_shrunk(long_game):
    history = long_game(30)
    with pytest.raises(NothingWrong):
        shrink_game(history, history.head)


def test_a_typed_script_with_a_pack_a_seed_and_an_undo(tmp_path, monkeypatch):
    tavern_bugs.crash(monkeypatch.setattr, late=1)
    (tmp_path / "long.toml").write_text(tavern_bugs.LONG_GAME)
    (tmp_path / "a.script").write_text(
        "game tavern\npack long.toml\nscenario endless\nposition\nseed 5\n"
        "seat Ann 0 with cup cask jug\nseat Bob 0 with cup cup\nturn Ann\n"
        "Ann: play jug\nexpect Bob coins 0\nBob: rest\nundo override\nBob: play cup\n"
        "Ann: play cask\nBob: rest\n"
    )

    shrunk = shrink(read_script(tmp_path / "a.script"))

    assert shrunk.lines == 5
    shows_the_bug_and_no_more(shrunk, monkeypatch)


def test_when_time_runs_out_the_result_still_fails(long_game, monkeypatch):
    tavern_bugs.crash(monkeypatch.setattr)
    with pytest.raises(RulesFailure) as caught:
        long_game()

    shrunk = shrink(parse_script(failure_report(RULESET, caught.value)[1]), seconds=0)

    assert not shrunk.finished
    assert examine(parse_script(shrunk.script)).reproduces


def test_a_wrong_value_keeps_what_its_causes_name():
    text = (
        "game green-horde\nboard a b c d hedge e\nplace Seli e with sword\n"
        "place Rolf a with sword\nplace 3 noise e\nplace 2 walker c\nplace spawn a idle\n"
        "Seli: noise\nSeli: end\nRolf: noise\nRolf: end\nexpect d walker 2\n"
    )

    small = shrink(parse_script(text)).script

    assert ("spawn" in small, "Seli: noise" in small) == (False, False)
    assert {"place 2 walker c", "place 4 noise e"} <= set(small.splitlines()), small
    assert fault(small.replace("hedge", "opening")) is None, small


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (
            "game black-plague\nplace Samson a with short-sword\nplace Ann c\nplace fatty a\n"
            "Samson: attack a\nroll 6\nSamson: end\nAnn: noise\nexpect Samson xp 1",
            "fatty",
            "walker",
        ),
        (
            "game green-horde\nplace Seli a with short-bow\nplace Rolf b\nplace Johannes c\n"
            "place 2 walker b\nSeli: attack b\nroll 5\nSeli: noise\nSeli: end\nJohannes: noise\n"
            "expect Rolf wounds 1",
            "roll 5",
            "roll 1",
        ),
        (
            "game black-plague\nplace Samson a with short-bow\nplace walker b\nSamson: attack b\n"
            "roll 2\nSamson: end\nSamson: noise\nexpect Samson xp 1",
            "roll 2",
            "roll 6",
        ),
    ],
    ids=["its own move", "a move into its zone", "a round ago"],
)
def test_a_value_that_never_changed_keeps_the_moves_that_might_have(text, wrong, right):
    small = shrink(parse_script(text)).script

    assert wrong in small
    assert fault(small.replace(wrong, right)) is None, small


def test_a_long_game_keeps_only_the_suspects_of_its_last_two_rounds():
    rounds = "Samson: noise\nSamson: end\nAnn: noise\nAnn: end\n" * 6
    text = (
        f"game black-plague\nboard a b c\nplace Samson a with short-sword\nplace Ann c\n{rounds}"
        "correct\nplace fatty a\nSamson: attack a\nroll 6\nSamson: end\nAnn: noise\n"
        "expect Samson xp 1"
    )

    small = shrink(parse_script(text)).script

    assert (small.count("Samson: attack"), small.count("Samson: noise")) == (1, 1)
