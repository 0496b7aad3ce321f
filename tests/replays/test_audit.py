from collections import Counter

import pytest
from logs import EVENING, POSITION, bot_log, first_event, forged, scripted
from msgspec.structs import replace
from tavern import rules

from deadreckon.core.engine.history import History, read_history
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.events.errors import BadInput
from deadreckon.events.store import joined
from deadreckon.replays.audit import audit, audit_files, by_rule
from deadreckon.replays.game import Game

FAILED_PUSH = POSITION + "Ann: play jug\nroll 6 2\nanswer push\nroll 4\n"
KEPT = POSITION + "Ann: play jug\nroll 6 2\nanswer keep\n"


def audited(text, change):
    history = read_history(forged(joined(scripted(text).history.lines), change))
    return history.voice().all(audit(history))


def test_an_honest_game_is_clean():
    found = audit(read_history(bot_log()))
    assert (found.ok, found.differences, found.interventions, found.notes) == (True, (), (), ())


def test_a_falsified_event_is_shown_in_both_versions_without_its_echoes():
    def more_coins(steps):
        first_event(steps, "coins_won")[1].update(won=2, coins=2)

    later = "Bob: rest\ndraw cup\nAnn: play cup\nroll 6\n"
    found = audited(KEPT + later, more_coins)
    first, second = found.differences
    assert (first.step, first.said, first.rule) == (3, "keep", "tavern.roll")
    assert (first.recorded, first.ruled) == (("Ann wins 2 and has 2.",), ("Ann wins 1 and has 1.",))
    # The forger forgot the later total, which the rules now build on the forged one.
    assert (second.step, second.ruled) == (5, ("Ann wins 1 and has 3.",))
    assert (found.ok, found.status) == (False, 1)


def test_a_change_that_no_sentence_shows_is_shown_by_its_field():
    found = audited(
        KEPT, lambda steps: first_event(steps, "coins_won")[1].update(rule="tavern.win")
    )
    assert found.differences[0].recorded == ('coins_won with rule="tavern.win"',)
    assert found.differences[0].ruled == ('coins_won with rule="tavern.roll"',)


def test_an_illegal_move_in_the_record_is_refused_with_its_reason():
    found = audited(KEPT, lambda steps: steps[2]["input"].update(move="play cask"))
    (difference,) = found.differences
    assert [(each.rule, each.text) for each in difference.reasons] == [
        ("tavern.hand", "Ann holds no cask")
    ]


@pytest.mark.parametrize("line", ["mark here", "undo", "branch"])
def test_an_event_smuggled_into_a_step_that_no_rule_makes_is_caught(line):
    coins = {"type": "coins_won", "rule": "tavern.roll", "player": "Ann", "won": 9, "coins": 9}
    found = audited(
        f"{POSITION}Ann: rest\n{line}\n", lambda steps: steps[3]["events"].append(coins)
    )
    assert [each.step for each in found.differences] == [3]
    assert "Ann wins 9 and has 9." in found.differences[0].recorded


def test_an_undo_over_a_roll_cannot_hide_its_override():
    text = KEPT + "undo to 1 override\n"
    found = audited(text, lambda steps: steps[4]["events"][0].pop("override"))
    assert [(each.step, each.rule) for each in found.differences] == [(4, "kernel.undo.override")]


def test_an_undo_cannot_change_the_options():
    text = POSITION + "Ann: rest\nundo\n"
    found = audited(text, lambda s: s[3]["events"][0].update(options={"pushing": "nothing"}))
    assert [each.step for each in found.differences] == [3]


def test_the_referees_steps_are_listed_with_their_authors_and_are_no_difference():
    game = scripted(
        POSITION + "Ann: rest\nundo\ncorrect by Cy because we miscounted\nseat Bob 5\nturn Bob\n"
        "waive by Di because nobody noticed\nBob: play cask\nroll 5 5 5\n"
        "undo override by Ed because cocked die\nbranch option pushing=nothing by Flo\n"
    )
    found = game.audit()
    assert found.ok
    assert [(e.step, e.kind, e.author, e.reason, e.live) for e in found.interventions] == [
        (4, "correction", "Cy", "we miscounted", True),
        (5, "waiver", "Di", "nobody noticed", False),
        (6, "undo", "Ed", "cocked die", True),
        (7, "options", "Flo", "", True),
    ]
    assert found.interventions[1].rules == ("tavern.leader",)


def test_an_option_changes_only_the_games_that_turn_on_it(tmp_path):
    for name, text in (("kept", KEPT), ("pushed", FAILED_PUSH)):
        scripted(text, tmp_path / f"{name}.jsonl")
    audits = list(audit_files(sorted(tmp_path.iterdir()), {"Pushing": "nothing"}, jobs=2))
    (changed,) = by_rule(audits)
    assert (changed.rule.id, changed.games) == (
        "tavern.push",
        {str(tmp_path / "pushed.jsonl"): [3]},
    )


def test_an_altered_rule_names_exactly_the_steps_that_it_changes(cli, tmp_path, monkeypatch):
    cli("simulate", "tavern", "--out", "games", "--games", 12, "--seed", 1, "--jobs", 1)
    logs = [path.relative_to(tmp_path) for path in sorted(tmp_path.glob("games/*.jsonl"))]
    before = [cli(command, log).stdout for log in logs for command in ("show", "log")]
    # From now on the underdog's die is lost, so exactly the steps that rolled one change.
    expected = {
        str(log): steps
        for log in logs
        if (
            steps := [
                step.step
                for step in Game.open(log).steps()
                if any(getattr(event, "modifiers", ()) for event in step.events)
            ]
        )
    }
    pool = rules.Pool

    def no_bonus(*args, **named):
        made = pool(*args, **named)
        return replace(made, count=made.count - len(made.modifiers), modifiers=())

    monkeypatch.setattr(rules, "Pool", no_bonus)
    (changed,) = by_rule(audit_files(logs))
    assert changed.games == expected
    assert 0 < len(expected) < len(logs)
    assert [cli(command, log).stdout for log in logs for command in ("show", "log")] == before
    printed = cli("audit", "games", "--jobs", 1, status=1).stdout
    assert f"{changed.rule.id} changes {len(expected)} games" in printed
    assert f"{len(logs) - len(expected)} of 12 games agree with the rules." in printed


def test_a_seat_learns_no_secret_from_an_audit():
    text = POSITION + "Ann: rest\ncorrect\nseat Bob with jug\n"
    assert "jug" not in repr(scripted(text).as_seat("Ann").audit())
    with pytest.raises(BadInput, match="for the referee"):
        scripted(text).as_seat("Ann").audit({"pushing": "nothing"})


def test_a_bad_log_among_good_ones_stops_nothing(cli, tmp_path):
    good = bot_log()
    (tmp_path / "a.jsonl").write_bytes(b"hello\n")
    (tmp_path / "b.jsonl").write_bytes(good.replace(b'"step":3', b'"step":4'))
    (tmp_path / "c.jsonl").write_bytes(good)
    result = cli("audit", ".", status=2)
    assert "line 4 (step 3) is damaged" in result.stdout
    assert "a.jsonl" in result.stderr
    assert "1 of 3 games agree" in result.stdout
    cli("audit", "b.jsonl", status=1)
    assert (
        "Did you mean 'pushing'"
        in cli("audit", "c.jsonl", "--option", "pushin=all", status=2).stderr
    )


TRANSCRIPT = POSITION + "seat Ann 3 with cask\nAnn: play cask\nroll 5 5 5\n"


def test_a_transcript_stops_at_its_first_illegal_move_with_a_ruling(cli, tmp_path):
    (tmp_path / "t.script").write_text(TRANSCRIPT)
    result = cli("run", "t.script", "--out", "t.jsonl", status=1)
    assert "t.script:6:1: Refused: Ann: play Cask" in result.output
    assert "A player two coins ahead of all others plays no cask." in result.output
    assert "--as-played" in result.output
    assert not (tmp_path / "t.jsonl").exists()


def test_as_played_waives_records_and_lists(cli, tmp_path):
    (tmp_path / "t.script").write_text(TRANSCRIPT)
    listed = "waiver by referee (as played at the table)\n    Ann: play Cask  [tavern.leader]"
    assert listed in cli("run", "t.script", "--as-played", "--out", "t.jsonl").stdout
    assert listed in cli("audit", "t.jsonl").stdout


def test_as_played_does_not_waive_a_move_with_no_meaning():
    script = parse_script(TRANSCRIPT.replace(" with cask\nAnn", "\nAnn"))
    assert "Ann holds no cask" in str(play_script(script, as_played=True).error)


def test_a_campaigns_log_among_games_is_passed_over(cli, tmp_path):
    cli("campaign", "start", "zna", "winter.jsonl")
    assert "is the log of a campaign" in cli("audit", ".", status=2).stderr
    (tmp_path / "g.jsonl").write_bytes(bot_log())
    assert "no difference" in cli("audit", ".").stdout
    assert cli("tree", ".").stdout.startswith("g.jsonl: ")


@pytest.mark.parametrize(
    "lines", ["draw 170\nundo override\n", "mark m{n}\n", "skip\nmark m{n}\nundo\n"], ids=range(3)
)
def test_undos_and_marks_cost_no_more_for_being_many(monkeypatch, lines):
    looked = Counter()

    class Counted(list):
        def __getitem__(self, index):
            found = super().__getitem__(index)
            looked[size] += len(found) if isinstance(index, slice) else 1
            return found

    def counted(self, *given):
        plain(self, *given)
        self.steps = Counted()

    plain = History.__init__
    monkeypatch.setattr(History, "__init__", counted)
    monkeypatch.setattr("deadreckon.core.engine.history._EVENTS_BETWEEN_SNAPSHOTS", 10)
    start = EVENING.partition("draw 170")[0]
    for size in (30, 120):
        assert scripted(start + "".join(lines.format(n=n) for n in range(size))).audit().ok
    assert looked[120] < 4.4 * looked[30]
