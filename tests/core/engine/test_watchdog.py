"""Rules that hang are stopped wherever they run, and slow ones are not taken for them."""

import gc
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
import tavern_bugs
from logs import POSITION, scripted
from servers import Server, wait_until
from tavern import rules

from deadreckon.core.engine import watchdog
from deadreckon.core.errors import RulesFailure
from deadreckon.core.scripts.read import parse_script
from deadreckon.replays.bugs.examine import examine

SOON = 0.1


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "STUCK_SECONDS", SOON)


def for_a_while():
    """Numbers, for three times as long as it takes to stop a loop."""
    end = time.thread_time() + 3 * SOON
    for number in count():
        if number % 100 == 0 and time.thread_time() > end:
            return
        yield number


def resting_after(monkeypatch, work):
    rest = rules.Rest.play
    monkeypatch.setattr(
        rules.Rest, "play", lambda self, table: (work(table.state), rest(self, table))
    )
    return examine(parse_script(POSITION + "Ann: rest\n")).fault


def searching(state):
    seen = set()
    for number in for_a_while():
        seen.add(number % 1000)


def choosing(state):
    min(for_a_while(), key=lambda number: sum(range(2000)))


def waiting(state):
    end = time.thread_time() + 3 * SOON
    while time.thread_time() < end:
        pass


def circling(state):
    seat = "Ann"
    while seat in state.players:
        seat = next(name for name in state.players if name != seat)


def counting(state):
    tries = 0
    while state.players:
        tries += 1


@pytest.mark.parametrize("work", [searching, choosing, waiting])
def test_slow_rules_are_left_to_finish(monkeypatch, work):
    assert resting_after(monkeypatch, work) is None


def test_rules_that_go_round_are_endless(monkeypatch):
    assert resting_after(monkeypatch, circling).label == "endless: the rules never return"


def test_rules_that_might_yet_end_are_stopped_later_and_called_slow(monkeypatch):
    monkeypatch.setenv("DEADRECKON_PATIENCE", str(3 * SOON))
    fault = resting_after(monkeypatch, counting)
    assert (fault.kind, "DEADRECKON_PATIENCE" in str(fault.message)) == ("slow", True)


def test_a_hang_in_do_and_in_play_is_reported_and_the_game_goes_on(cli, monkeypatch):
    scripted(POSITION, "g.jsonl")
    before = Path("g.jsonl").read_bytes()
    tavern_bugs.hang(monkeypatch.setattr)

    report = json.loads(cli("do", "g.jsonl", "rest", "--json", status=3).stdout)["report"]

    assert Path("g.jsonl").read_bytes() == before
    assert "The bug reproduces." in cli("run", report, status=3).stdout
    said = cli("play", "g.jsonl", input="rest\nplay cup\n").output
    assert ("never return" in said, "2  Ann: play" in said) == (True, True)


def test_a_hang_in_listing_the_moves_is_caught_in_any_thread(monkeypatch):
    game = scripted()
    monkeypatch.setattr(rules.Play, "candidates", lambda state, actor: circling(state))
    with ThreadPoolExecutor(1) as pool, pytest.raises(RulesFailure, match="never return"):
        pool.submit(game.moves).result()


def test_a_hang_in_the_service_frees_its_game(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import tavern_bugs\nfrom deadreckon.core.engine import watchdog\n"
        f"tavern_bugs.hang(setattr)\nwatchdog.STUCK_SECONDS = {SOON}\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with Server(tmp_path / "games") as server:
        game = server.upload(b"\n".join([*scripted().history.lines, b""]))
        assert "bug in the rules" in game.do("Ann", "rest", 500)["detail"]
        game.do("Ann", "play cup")
    assert len(list((tmp_path / "games").glob("bug-*.script"))) == 1


def test_no_garbage_is_collected_while_it_takes_the_threads_frames(monkeypatch):
    """Python 3.11 holds a lock there that a finalizer, or a thread that it lets run, may need."""
    collects, frames = [], sys._current_frames
    monkeypatch.setattr(sys, "_current_frames", lambda: collects.append(gc.isenabled()) or frames())
    with watchdog.watching():
        wait_until(lambda: collects, "it has looked")
    assert (set(collects), gc.isenabled()) == ({False}, True)
