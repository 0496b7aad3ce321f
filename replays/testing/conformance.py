"""The suite that every ruleset passes. In a test module of your own package, write:

class TestMyGame(Conformance):
    rulesets = ("my-game",)
    scripts = Path(__file__).parent
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import msgspec
import pytest

from deadreckon.core.engine.autoplay import EVERY_SEAT, bot_game
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_by
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import load_content
from deadreckon.core.language import pseudo
from deadreckon.core.language.catalogues import PSEUDO
from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import BadInput
from deadreckon.events.event import type_of
from deadreckon.events.step import MoveInput
from deadreckon.events.store import joined
from deadreckon.replays.audit import audit
from deadreckon.replays.disputes.ruling import judge
from deadreckon.replays.testing.explanations import untrue_explanations
from deadreckon.replays.testing.interruptions import interrupted
from deadreckon.replays.testing.properties import PROPERTIES
from deadreckon.replays.testing.random_games import unruly_game
from deadreckon.replays.testing.scripts import uncovered_rules

_IN_A_NEW_PROCESS = """
import sys
from deadreckon.core.engine.history import read_history
from deadreckon.replays.testing.properties import PROPERTIES
for data in sys.stdin.buffer.read().split(b"\\0"):
    PROPERTIES[sys.argv[1]](read_history(data))
"""


@cache
def random_games(ruleset_id: str) -> list[History[Any]]:
    """A random game of each scenario, an unruly one, and an unruly one with real dice."""
    ruleset = get_ruleset(ruleset_id)
    scenarios = ruleset.playable(load_content(ruleset))
    games = [
        bot_game(ruleset, SetUp(scenario=name, seed=name, bots={EVERY_SEAT: "random"})).history
        for name in scenarios
    ]
    games.append(unruly_game(ruleset, SetUp(scenario=scenarios[-1], seed="unruly"), "1"))
    games.append(unruly_game(ruleset, SetUp(dice="table"), "2"))
    return games


class Conformance:
    """`rulesets` are ids. `scripts` is the folder whose scripts must assert every rule."""

    rulesets: ClassVar[Sequence[str]]
    scripts: ClassVar[Path]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        marked = [pytest.param(each, marks=_together(each)) for each in self.rulesets]
        metafunc.parametrize("ruleset_id", marked)

    @pytest.mark.parametrize("name", PROPERTIES)
    def test_property(self, ruleset_id: str, name: str) -> None:
        for history in random_games(ruleset_id):
            PROPERTIES[name](history)

    def test_its_content_has_no_flaw(self, ruleset_id: str) -> None:
        ruleset = get_ruleset(ruleset_id)
        assert not list(ruleset.check_content(load_content(ruleset)))

    def test_games_end(self, ruleset_id: str) -> None:
        for history in random_games(ruleset_id):
            assert history.state_at(history.head).outcome is not None

    def test_a_new_process_goes_on_from_any_step(self, ruleset_id: str) -> None:
        _in_a_new_process("any_step_can_be_resumed", random_games(ruleset_id)[-3:])

    def test_play_goes_on_after_any_placement_at_any_question(self, ruleset_id: str) -> None:
        sequels = list(interrupted(random_games(ruleset_id)[-1]))
        assert sequels
        for history in sequels:
            PROPERTIES["events_equal_their_decoded_selves"](history)
        _in_a_new_process("audit_is_clean", sequels)

    def test_its_own_bots_finish_a_game_by_the_rules(self, ruleset_id: str) -> None:
        ruleset = get_ruleset(ruleset_id)
        for name in ("random", *ruleset.bots()):
            history = bot_game(ruleset, SetUp(seed="1", bots={EVERY_SEAT: name})).history
            PROPERTIES["live_state_is_the_fold"](history)
            assert history.steps[-1].question is None

    def test_no_logic_reads_a_sentence(self, ruleset_id: str) -> None:
        """In a language with other letters, the bytes, audits and disclosures are the same."""
        plain = _played_and_ruled(ruleset_id)
        with pseudo.everywhere(voice_of(PSEUDO)):
            assert _played_and_ruled(ruleset_id) == plain
            assert all(audit(history).ok for history in random_games(ruleset_id))

    def test_every_event_type_has_a_sentence_and_only_empty_defaults(self, ruleset_id: str) -> None:
        ruleset = get_ruleset(ruleset_id)
        for kind in ruleset.reducer_of:
            assert kind in ruleset.sentence_of, f"{type_of(kind)} has no sentence"
            for field in msgspec.structs.fields(kind):
                empty = field.default is msgspec.NODEFAULT or not field.default
                assert empty, f"{type_of(kind)}.{field.name} has a default that logs would lose"

    def test_explanations_are_true(self, ruleset_id: str) -> None:
        games = random_games(ruleset_id)[-3:]
        assert not [each for n, game in enumerate(games) for each in untrue_explanations(game, n)]

    def test_every_option_names_a_rule(self, ruleset_id: str) -> None:
        ruleset = get_ruleset(ruleset_id)
        assert {option.rule for option in ruleset.catalogue.options.values()} <= set(ruleset.rules)

    def test_every_rule_is_asserted_by_a_script(self, ruleset_id: str) -> None:
        scripts = sorted(self.scripts.rglob("*.script"))
        uncovered = uncovered_rules(get_ruleset(ruleset_id), scripts)
        assert not uncovered, f"no script asserts: {', '.join(uncovered)}"


def _played_and_ruled(ruleset_id: str) -> list[object]:
    """A game of each bot, and what rulings on some of its moves disclose."""
    ruleset = get_ruleset(ruleset_id)
    found: list[object] = []
    for name in ("random", *ruleset.bots()):
        history = bot_game(ruleset, SetUp(seed="2", bots={EVERY_SEAT: name})).history
        found.append(history.lines)
        moves = [step for step in history.steps if isinstance(step.input, MoveInput)]
        for step in moves[:: len(moves) // 6 + 1]:
            for at in (step.step - 1, step.step):  # Said again, a move is often refused.
                with suppress(BadInput):
                    ruling = judge(history, at, said_by(step))
                    found += [(each.kind, each.name) for each in ruling.unprinted]
                    found += [[rule.id for rule in ruling.rules], len(ruling.assumed)]
    return found


def _in_a_new_process(name: str, games: Sequence[History[Any]]) -> None:
    logs = b"\0".join(joined(history.lines) for history in games)
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-c", _IN_A_NEW_PROCESS, name]
    done = subprocess.run(command, input=logs, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def _together(ruleset_id: str) -> Sequence[pytest.MarkDecorator]:
    """Under xdist's `--dist loadgroup`, one worker plays a ruleset's games, once."""
    return [pytest.mark.xdist_group(ruleset_id)] if "xdist" in sys.modules else []
