"""Reviews, where the truth is known. `benchmarks/review_accuracy.py` has the long versions."""

import json
import shlex
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev

import msgspec
import pytest
import solved
from logs import EVENING, POSITION, scripted
from shelves import family
from solved import MATCH_POINT, THROWN_AWAY

from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.events.errors import BadInput
from deadreckon.events.step import Waiver
from deadreckon.events.store import joined
from deadreckon.replays.api import Game, Reviewer, review
from deadreckon.replays.playouts import bots_move
from deadreckon.replays.reviews import jobs
from deadreckon.replays.reviews.course import CHOICE, Course
from deadreckon.replays.reviews.evidence import Evidence
from deadreckon.replays.reviews.page import html_page


def closes(made):
    change = made.luck + made.choices + made.corrections
    assert made.start + change == pytest.approx(made.result, abs=1e-9)
    assert sum(each.luck for each in made.players) == pytest.approx(made.luck, abs=1e-9)
    assert sum(each.choices for each in made.players) == pytest.approx(made.choices, abs=1e-9)
    assert (made.curve[0].chance, made.curve[-1].chance) == (made.start, made.result)
    assert all(0 <= each.low <= each.chance <= each.high <= 1 for each in made.curve)
    return made


def holds(made, name, truth):
    low, high = made.intervals[name]
    return low <= truth <= high and high - low < 0.2


def test_a_game_thrown_away_is_split_as_it_was():
    made = closes(review(scripted(THROWN_AWAY), rollouts=1200, seed="1"))
    assert holds(made, "start", 27 / 35)
    assert holds(made, "choices", -19 / 35)
    assert holds(made, "luck", -8 / 35)
    assert (made.result, made.corrections, made.contest, made.side) == (0, 0, True, "Ann")
    assert "mostly the choices" in made.finding or "both" in made.finding
    [mistake] = made.mistakes
    assert (mistake.step, mistake.move, mistake.better) == (2, "Ann: rest", "Ann: play cask")
    assert mistake.low < 19 / 35 < mistake.high
    assert "won by Bob" in mistake.why
    assert "Bob rolls 6 6 6" in made.swings[0].text
    ann, bob = made.players
    assert (ann.luck, bob.choices) == (0, 0)


def test_the_other_side_has_the_other_chances_and_the_same_mistake():
    made = review(scripted(THROWN_AWAY), rollouts=600, seed="1", side="bob")
    assert (made.result, made.choices > 0.3) == (1, True)
    assert [(each.seat, each.gain > 0.3) for each in made.mistakes] == [("Ann", True)]


def test_the_intervals_cover_the_truth_and_luck_has_no_bias():
    covered, errors, regrets = [], [], []
    for seed in range(12):
        game, chances, choices, regret = solved.played(seed, erring=0.25)
        made = closes(review(game, rollouts=150, seed=str(seed)))
        covered += [each.low <= chances[each.step] <= each.high for each in made.curve[:-1]]
        errors.append(made.luck - (made.result - chances[1] - choices))
        regrets += [regret[each.step] for each in made.mistakes]
    assert fmean(covered) > 0.9
    assert abs(fmean(errors)) < 3 * stdev(errors) / len(errors) ** 0.5
    assert all(each > 0 for each in regrets)


def test_a_blunder_of_thirty_points_is_found():
    game, _, _, regrets = solved.played(2, blunder=(0.27, 0.33))
    [planted] = [step for step, regret in regrets.items() if 0.27 <= regret <= 0.33]
    assert planted in [each.step for each in review(game, rollouts=600, seed="1").mistakes]


def test_a_mistake_that_the_bot_would_make_too_is_found():
    game = scripted(f"{MATCH_POINT}play cask\nroll 1 1 1\nkeep\nplay cask\nroll 6 6 6\n")
    made = review(game, rollouts=1200, seed="1")
    assert made.choices == 0
    assert [(each.move, each.better) for each in made.mistakes] == [("keep", "push")]


def test_what_went_wrong_is_never_a_gain():
    """Ann gains experience with an action that she needed, to leave in time."""
    game = scripted(
        "game green-horde\nscenario first-light\nposition\ngoals escaped\ndefeats round 2\n"
        "clear zombies\nplace Ann c2\nplace objective c2\nturn Ann spent 2\nAnn: objective\n"
    )
    [mistake] = review(game, rollouts=150, seed="1").mistakes
    assert mistake.better == "Ann: move c1"
    assert "The game is lost" in mistake.why
    assert "experience" not in mistake.why


def test_an_opponents_score_is_a_burden():
    history = family("project-z")["plain"]
    course = Course(history)
    link = next(n for n, each in enumerate(course.links) if each.kind == CHOICE and each.seat)
    mover = course.links[link].seat
    job = jobs.Job(jobs.TRY, link, "1", bots_move(course.before(link), "greedy", "1"))
    task = jobs.Task(joined(history.lines), history.head, "greedy", mover, None, "en", (job,))
    [done], _ = jobs.work(task)
    kinds = {seat: done.seen[0][f"{seat}'s score"][0] for seat in course.seats}
    assert kinds == {seat: jobs.ASSET if seat == mover else jobs.BURDEN for seat in course.seats}


def test_a_side_has_its_name_in_the_reviews_language():
    game = Game.of(family("project-z")["plain"]).in_language("fr")
    made = review(game.at(20), rollouts=4, seed="1", bot="greedy")
    assert "comptés pour Survivants" in html_page(made)


def test_a_forced_move_is_never_blamed():
    seats = "pile deck\nseat Ann 2\nseat Bob 2 with cup cup\nturn Ann\n"
    game = scripted(f"game tavern\nscenario short\nposition\n{seats}rest\nplay cup\nroll 6\n")
    made = closes(review(game, rollouts=200, seed="1"))
    assert made.start > 0.1
    assert (made.mistakes, made.choices, made.intervals["choices"]) == ((), 0, (0, 0))


def test_nor_is_a_hopeless_position_and_the_review_says_that_the_bot_cannot_win():
    game = solved.opened(1, "long", coins=(0, 7))
    game.do("rest")
    made = closes(review(game, rollouts=300, seed="1"))
    assert not made.mistakes
    assert not made.bot_can_win
    assert "greedy cannot win" in made.warnings[0]


def test_less_work_gives_wider_intervals_and_no_claims():
    game = scripted(THROWN_AWAY)
    made = [review(game, rollouts=n, seed="1") for n in (2, 40, 600)]
    for name in ("start", "luck", "choices"):
        widths = [each.intervals[name][1] - each.intervals[name][0] for each in made]
        assert all(wider > narrower for wider, narrower in pairwise(widths))
    assert "cannot be told apart" in made[0].finding
    assert not made[0].mistakes
    low, high = made[0].intervals["start"]
    assert f"({low:.0%} to {high:.0%}), and the game was lost." in made[0].finding
    unfinished = review(game.at(2), seconds=1e-9)
    assert "to be expected" not in unfinished.finding
    closes(review(game, seconds=1e-9))


def test_a_correction_and_a_waiver_are_neither_luck_nor_choice():
    game = scripted(MATCH_POINT)
    game.do("rest")
    game.correct(["seat Bob 0"], "miscounted")
    made = closes(review(game, rollouts=500, seed="1"))
    assert made.corrections > 0.3
    assert (made.over, made.luck) == (False, 0)
    game.do("rest")
    game.do("play cask", waiver=Waiver("referee", "let be"))
    waived = review(game, rollouts=300, seed="1")
    assert game.step not in [each.step for each in closes(waived).mistakes]


def test_a_real_tables_log_is_reviewed_at_any_point():
    game = scripted(EVENING)
    game.correct(["zombies c2 2 walker"], "a gap")
    game.abandon()
    for point in (8, 9, 10, None):
        made = closes(review(game.at(point), rollouts=6, seed="1", bot="greedy"))
        assert not any("could not" in each for each in made.warnings)
    assert made.intervals["corrections"] != (0, 0)
    assert not made.over


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_the_sum_closes_on_a_log_with_undos_corrections_and_waivers(ruleset_id):
    game = Game.of(family(ruleset_id)["parent"])
    game = game.at(min(game.step, 30))
    made = closes(review(game, rollouts=3, seed="1", bot="random"))
    assert not any("could not" in each for each in made.warnings)
    assert {each.step for each in made.curve} <= set(game.history.live(game.step))


def test_it_is_the_same_however_it_is_spread_and_can_be_resumed():
    game = scripted(THROWN_AWAY)
    assert review(game, rollouts=150, seed="1") == review(game, rollouts=150, seed="1", jobs=2)
    first = Reviewer(game, seed="1")
    list(first.refine(rollouts=50))
    kept = msgspec.json.decode(msgspec.json.encode(first.evidence), type=Evidence)
    second = Reviewer(game, evidence=kept)
    assert second.review() == first.review()
    list(second.refine(rollouts=50))
    assert second.review().rollouts > 90
    with pytest.raises(BadInput, match="another point"):
        Reviewer(game.at(2), evidence=kept)


def test_a_seats_review_does_not_depend_on_the_others_hand():
    def of(hand, deck):
        position = f"game tavern\nscenario short\nposition\npile deck {deck}\n"
        seats = f"seat Ann 2 with jug jug\nseat Bob 2\nturn Ann\nrest\ndraw {hand}\ndraw {hand}\n"
        made = review(scripted(f"{position}{seats}rest\n").as_seat("Ann"), rollouts=60, seed="1")
        return made.curve, made.swings, made.mistakes

    assert of("cask", "4 cask 4 cup") == of("cup", "4 cask 4 cup")


def test_what_cannot_be_reviewed_is_refused():
    game = scripted(THROWN_AWAY)
    for asked, how, words in (
        (scripted(POSITION), {}, "no scenario"),
        (game, {"bot": "oracle"}, "oracle"),
        (game, {"side": "Cid"}, "Cid"),
        (game, {"seconds": 0}, "more than 0"),
        (game.as_seat("spectator"), {}, "for its players"),
    ):
        with pytest.raises(BadInput, match=words):
            review(asked, **how)


def test_names_stay_text_in_the_file():
    made = review(scripted(THROWN_AWAY), rollouts=10)
    page = html_page(msgspec.structs.replace(made, finding="<b>&", title="<i>"))
    assert "&lt;b&gt;&amp;" in page
    assert "<i>" not in page
    assert "<svg" in made._repr_html_()
    assert "<h1>Was it the dice" in made._repr_html_()
    assert 'viewBox="0 0 340 ' in page, "A phone shows the whole curve."


def test_the_command_gives_each_form_and_its_branch_tries_the_better_move(cli):
    scripted(THROWN_AWAY, Path("our game.jsonl"))
    quick = "review", "our game.jsonl", "--rollouts", 200, "--seed", 1, "--jobs", 1
    made = json.loads(cli(*quick, "--json").stdout)
    assert {"start", "result", "luck", "choices", "corrections", "curve"} <= made.keys()
    [mistake] = made["mistakes"]
    assert mistake["command"] in cli(*quick).stdout
    cli(*shlex.split(mistake["command"])[1:])
    branch = Game.open("our game-2.jsonl")
    assert branch.history.steps[mistake["at"] + 2].input.move == "play cask"
    cli(*quick, "--out", "review.html")
    cli(*quick, "--out", "curve.svg")
    assert Path("curve.svg").read_text("utf-8") in Path("review.html").read_text("utf-8")
