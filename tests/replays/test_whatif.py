"""What if: continuations of several moves with the same dice."""

from pathlib import Path

import pytest
from logs import EVENING, POSITION, scripted
from shelves import family

from deadreckon.core.chance import Luck
from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.core.engine.views import deal_afresh
from deadreckon.core.errors import Refused
from deadreckon.events.errors import BadInput
from deadreckon.replays import whatif
from deadreckon.replays.game import Game
from deadreckon.replays.whatif import what_if

# Whoever wins a coin wins the game.
MATCH_POINT = (
    "game tavern\nscenario short\nposition\n"
    "seat Ann 2 with cask cup\nseat Bob 2 with cask jug\nturn Ann\n"
)


def rows(section):
    return [dict(zip(section.columns, row, strict=True)) for row in section.rows]


def test_rolling_three_dice_for_the_game_beats_handing_them_over():
    made = what_if(scripted(MATCH_POINT), ["play cask", "rest"], games=120, seed="1")
    (play, rest), [against] = map(rows, made.sections)
    # Whoever rolls the cask wins at once with 1 - (2/3)³ = 19/27.
    assert play["high"] > 19 / 27
    assert rest["low"] < 8 / 27
    assert against["verdict"] == "worse"
    assert against["only_it_won"] - against["only_it_lost"] == rest["wins"] - play["wins"]
    assert against["low"] < against["difference"] < against["high"] < 0


def test_every_move_meets_the_same_dice_however_the_work_is_spread():
    game = scripted(MATCH_POINT)
    made = what_if(game, ["play cup", "joue gobelet"], games=20, seed="1", bot="random")
    (one, _), [against] = map(rows, made.sections)
    assert 0 < one["wins"] < 20
    assert (against["only_it_won"], against["only_it_lost"]) == (0, 0)
    assert against["verdict"] == "too close to tell"
    assert made == what_if(
        game, ["play cup", "joue gobelet"], games=20, seed="1", bot="random", jobs=2
    )


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_any_ruleset_plays_on_from_a_point(ruleset_id):
    game = Game.of(family(ruleset_id)["plain"])
    points = (game.at(step) for step in range(game.step, 0, -1))
    point = next(each for each in points if len(each.moves().moves) > 1)
    moves = point.moves().moves[:2]
    rates = rows(what_if(point, moves, games=2, seed="1").sections[0])
    assert [(row["move"], row["games"]) for row in rates] == [(move, 2) for move in moves]


def test_with_no_moves_named_it_compares_the_played_one_with_the_others():
    game = scripted(f"{MATCH_POINT}rest\n")
    made = what_if(game.at(game.step - 1), games=2, seed="1")
    moves = [row["move"] for row in rows(made.sections[0])]
    assert moves == ["Ann: rest", "Ann: play cask", "Ann: play cup"]
    named = what_if(game.at(game.step - 1).as_seat("Ann"), ["joue gobelet"], games=2, seed="1")
    assert [row["move"] for row in rows(named.sections[0])] == [moves[2], *moves[:2]]


def test_the_cards_that_the_mover_has_not_seen_make_no_difference():
    def against(card):
        position = "game tavern\nscenario short\nposition\npile deck 4 cask 4 cup\n"
        seats = f"seat Ann 2 with jug jug\nseat Bob 2\nturn Ann\nrest\ndraw {card}\ndraw {card}\n"
        return what_if(scripted(f"{position}{seats}rest\n"), games=40, seed="1").sections

    assert against("cask") == against("cup")


def test_nor_does_progress_towards_a_secret_objective():
    history = family("zna")["plain"]
    state = history.state_at(history.live()[10])
    own, other = [*state.heroes.values()][:2]
    own.objectives[0].progress = other.objectives[0].progress = 2
    deal_afresh(history.ruleset, state, state.seat_of(own.name), Luck("1"))
    assert (own.objectives[0].progress, other.objectives[0].progress) == (2, 0)


def test_moves_after_which_the_bot_never_wins_are_not_ranked():
    too_far = "goals escaped\ndefeats round 2\nplace Ann a3\n"
    game = scripted(f"game green-horde\nscenario first-light\nposition\n{too_far}")
    assert "won none of its 3 games" in what_if(game, games=3, seed="1").finding


def test_what_cannot_be_compared_is_refused():
    game = scripted(MATCH_POINT)
    with pytest.raises(Refused, match="holds no jug"):
        what_if(game, ["rest", "play jug"])
    for asked, moves, words in (
        (game, ["rest", "Bob: discard jug"], "not all one player's"),
        (game.as_seat("Bob"), [], "no two moves"),
        (scripted(POSITION), ["rest", "play cup"], "no scenario"),
    ):
        with pytest.raises(BadInput, match=words):
            what_if(asked, moves)


def test_the_command_writes_nothing(cli):
    scripted(MATCH_POINT, Path("game.jsonl"))
    before = Path("game.jsonl").read_bytes()
    shown = cli("whatif", "game.jsonl", "rest", "play cask", "--games", 5, "--jobs", 1).stdout
    assert "Against rest" in shown
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_a_point_within_a_line_of_several_moves_is_played_from(monkeypatch):
    game, starts = scripted(EVENING).at(3), set()
    assert game.history.steps[3].more

    def noting(start, *arguments, **others):
        starts.add(start.state.survivor("Seli").zone)
        return start.state

    monkeypatch.setattr(whatif, "played_out", noting)
    what_if(game, games=1)
    assert starts == {"a2"}
