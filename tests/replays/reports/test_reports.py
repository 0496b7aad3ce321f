"""Reports on games whose dice are scripted, so that every figure can be worked out by hand."""

import json
import re
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import pytest
from logs import POSITION, bot_log, forged, scripted
from pytest import approx
from shelves import family, live_steps, shelve

from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.tallies import deeds
from deadreckon.events.errors import BadInput
from deadreckon.events.step import Waiver
from deadreckon.events.store import MemoryStore
from deadreckon.replays.game import Game
from deadreckon.replays.reports import REPORTS, report
from deadreckon.replays.simulate import simulate


def table(made, title):
    [section] = [each for each in made.sections if each.title.startswith(title)]
    return [dict(zip(section.columns, row, strict=True)) for row in section.rows]


def store(game):
    return MemoryStore(game.history.lines)


def test_luck_is_the_exact_chance_of_doing_as_badly():
    # Ann misses twice, and twice again; Bob's three dice all hit. A die hits on 5 or 6.
    script = "Ann: play jug\nroll 1 2\nAnn: push\nroll 3 4\nBob: play cask\nroll 5 6 6\n"
    ann, bob = table(report("luck", store(scripted(POSITION + script))), "By player")
    assert list(ann.values()) == ["Ann", 4, 0, approx(4 / 3), approx(-4 / 3), approx(16 / 81)]
    assert list(bob.values()) == ["Bob", 3, 3, approx(1), approx(2), approx(1)]


def test_a_summary_names_the_turning_points():
    # Three dice all hit with a chance of 1 in 27, and that ends the game.
    header = POSITION.replace("tavern\n", "tavern\nscenario short\nposition\n")
    game = scripted(header + "Ann: rest\nBob: play cask\nroll 5 6 6\n")
    made = report("summary", store(game))
    assert table(made, "Round by round") == [{"round": 1, "experience": 3}]
    assert [(row["step"], row["what"]) for row in table(made, "Turning points")] == [
        (game.step, "The best roll: Bob has 3 of 3 for coins; 3.7% go so well."),
        (game.step, "The game is decided: coins."),
    ]


def typed_in(faces):
    """A game with real dice and cards in which Ann rolls these faces, and Bob only rests."""
    game = Game.new("tavern", setup=SetUp(dice="table", scenario="long"))
    left = list(faces)
    while left:
        asked = game.moves()
        if asked.kind == "roll":
            count = int(re.search(r"\d+", asked.prompt)[0])
            game.do(f"roll {' '.join(islice(cycle(left), count))}")
            del left[:count]
        elif asked.kind == "turn" and asked.seat == "Ann":
            game.correct(["seat Ann 0", "seat Bob 0"], "play on for ever")
            game.do(next(move for move in game.moves().moves if move.startswith("play")))
        else:
            game.do({"turn": "rest", "push": "keep"}.get(asked.kind, asked.moves[0]))
    return store(game)


def test_dice_flags_a_real_die_with_a_quarter_sixes_and_not_an_even_one():
    loaded = table(report("dice", typed_in(("12345" * 3 + "66666") * 100)), "Fairness")
    assert [(row["player"], row["dice"]) for row in loaded] == [
        ("(everyone)", "table"),
        ("Ann", "table"),
    ]
    assert loaded[1]["rolls"] in (2000, 2001, 2002)
    # (500 - 333.3)² / 333.3 + 5 * (300 - 333.3)² / 333.3
    assert loaded[1]["chi_square"] == approx(100, abs=2)
    assert re.fullmatch(r"suspect: 6 in 25\..% of rolls, not 16.7%", loaded[1]["verdict"])
    even = table(report("dice", typed_in("123456" * 10)), "Fairness")
    assert {row["verdict"] for row in even} == {"no sign of bias"}


def test_the_same_dice_met_again_in_a_branch_are_no_new_evidence():
    game = Game.open(MemoryStore(bot_log(scenario="long").splitlines()))
    again = game.at(0).branch()
    again.autoplay({"*": "greedy"})
    alone, both = report("dice", store(game)), report("dice", [store(game), store(again)])
    assert table(both, "Fairness") == table(alone, "Fairness")
    assert "Not counted" in both.sections[0].notes[-1]
    for name, title in (("balance", "By scenario"), ("standings", "Standings")):
        assert {row["games"] for row in table(report(name, map(store, (game, again))), title)} == {
            1
        }


def test_balance_and_standings_count_the_games_that_were_played(tmp_path):
    wins = {}
    for reading in ("all", "nothing"):
        setup = SetUp(seed=reading, options={"pushing": reading})
        wins[reading] = Counter(game.winners for game in simulate("tavern", tmp_path, setup, 8))
    Game.new("tavern", tmp_path / "unfinished.jsonl")
    made = report("balance", tmp_path)
    options = table(made, "By option")
    assert {(r["reading"], r["seat"]): (r["wins"], r["games"]) for r in options} == {
        (reading, seat): (won[seat,], 8) for reading, won in wins.items() for seat in ("Ann", "Bob")
    }
    assert all(r["low"] <= r["win_rate"] == r["wins"] / 8 <= r["high"] for r in options)
    assert {(r["bot"], r["content"]) for r in table(made, "By scenario")} == {("random", "shipped")}
    assert "Not counted: 1 game" in made.sections[0].notes[-1]
    total = wins["all"] + wins["nothing"]
    standings = table(report("standings", tmp_path), "Standings")
    assert {r["player"]: (r["won"], r["lost"]) for r in standings} == {
        seat: (total[seat,], 16 - total[seat,]) for seat in ("Ann", "Bob")
    }


def test_a_scenario_of_ones_own_stands_beside_the_shipped_ones(cli):
    Path("mine.toml").write_text('[scenarios.mine]\ntitle = "Mine"\ncoins = 2\n')
    own = ["--pack", "mine.toml", "--scenario", "mine", "--bot", "greedy", "--jobs", 1]
    cli("simulate", "tavern", "--out", "games", "--games", 3, *own)

    def games(*more):
        made = json.loads(cli("report", "balance", "games", "--json", *more).stdout)
        columns, rows = (made["sections"][0][key] for key in ("columns", "rows"))
        rows = [dict(zip(columns, row, strict=True)) for row in rows]
        return {(r["scenario"], r["content"][:5], r["bot"], r["games"]) for r in rows}

    mine = ("mine", "mine", "greedy", 3)
    assert games() == {mine, ("short", "shipp", "greedy", 20), ("long", "shipp", "greedy", 20)}
    assert games("--beside", 0) == {mine}
    assert len(list(Path("games").iterdir())) == 3


def test_balance_names_a_goal_that_was_never_reached(monkeypatch):
    def open_goals(self, state):
        richest = max((player.coins for player in state.players.values()), default=0)
        return [f"{coins} coins" for coins in (1, 99) if richest < coins]

    monkeypatch.setattr(type(get_ruleset("tavern")), "open_goals", open_goals)
    made = report("balance", [MemoryStore(bot_log(f"goals{n}").splitlines()) for n in range(2)])
    assert {r["goal"]: r["reached"] for r in table(made, "Goals")} == {"1 coins": 2, "99 coins": 0}
    [note] = made.sections[-1].notes
    assert note.startswith("Never reached in First to three coins (greedy, 2 games): 99 coins.")


def test_rules_that_fired_were_waived_or_were_corrected():
    game = scripted("game tavern\nseat Ann 2 with cask cup\nseat Bob 0 with jug cup\nturn Ann\n")
    game.do("play cask", waiver=Waiver("Cat", "we had played on"))
    game.do("roll 5 5 5")
    game.correct(["seat Ann 4"], "miscounted")
    made = report("rules", store(game))
    [waived] = table(made, "Waived")
    assert list(waived.values()) == ["tavern.leader", "tavern", 1, "we had played on", "house"]
    assert {r["rule"]: r["corrections"] for r in table(made, "Corrected")} == {
        "tavern.roll": 1,
        "tavern.turn": 1,
    }
    # The roll, and the coins that it won.
    assert {r["rule"]: r["events"] for r in table(made, "Fired")}["tavern.roll"] == 2


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_reports_of_one_game_add_up_to_its_deeds(ruleset_id):
    history = family(ruleset_id)["plain"]
    events = [event for step in live_steps(history) for event in step.events]
    done = [deed for event in events for deed in deeds(history.ruleset.tallies, event)]

    def amount(kind, only=lambda deed: True):
        return sum(deed.amount for deed in done if deed.kind == kind and only(deed))

    def total(name, title, column):
        return sum(row.get(column, 0) for row in table(report(name, log), title))

    log = MemoryStore(history.lines)
    assert total("summary", "Round by round", "kills") == amount("kill")
    assert total("summary", "Round by round", "experience") == amount("experience")
    assert total("weapons", "Weapons", "kills") == amount("kill", lambda deed: deed.weapon)
    assert total("deaths", "Killers", "deaths") == amount("death")
    assert total("survivors", "Figures", "deaths") == amount("death")
    maps = {chart.title: chart for chart in report("heat", log).sections[0].charts}
    assert any(patch.value for patch in maps["Where players' figures ended a round"].patches)
    if placed := amount("kill", lambda deed: deed.place):
        assert sum(patch.value for patch in maps["Kills"].patches if patch.label) == placed


def test_a_summary_is_of_one_game_and_a_name_is_checked(tmp_path):
    with pytest.raises(BadInput, match="these are 4"):
        report("summary", shelve(tmp_path, family("tavern")))
    with pytest.raises(BadInput, match="Did you mean 'luck'"):
        report("luk", tmp_path)


@pytest.mark.parametrize("name", REPORTS)
def test_text_from_a_log_stays_text_in_the_page_and_the_terminal(cli, name):
    def rename(steps):
        text = json.dumps(steps).replace("Ann", "<img src=x>\\u001b[2J'\\\"")
        steps[:] = json.loads(text.replace("tavern.roll", "<img>").replace("short", "<img>"))

    Path("game.jsonl").write_bytes(forged(bot_log(), rename))
    beside = ["--beside", 0] * (name == "balance")
    assert "\x1b" not in cli("report", name, "game.jsonl", *beside).stdout
    cli("report", name, "game.jsonl", "--html", "--out", "page.html", *beside)
    page = Path("page.html").read_text("utf-8")
    assert not re.search(r"<img|<script|<link|https?:|url\(", page)
    assert ("&lt;img" in page) == ("<svg" in page) == (name not in ("weapons", "deaths"))


@pytest.mark.parametrize("name", REPORTS)
def test_a_game_that_has_hardly_begun_has_every_report(cli, name):
    scripted("game tavern\n", Path("empty.jsonl"))
    assert str(REPORTS[name]) in cli("report", name, "empty.jsonl").stdout
    assert "</html>" in cli("report", name, "empty.jsonl", "--html").stdout


@pytest.mark.parametrize("name", REPORTS)
def test_a_reports_sql_runs_as_a_query(cli, name):
    Path("game.jsonl").write_bytes(bot_log())
    cli("report", name, "--sql", "--out", "report.sql")
    assert isinstance(json.loads(cli("query", "report.sql", "game.jsonl", "--json").stdout), list)
