"""Games in which a placement comes at an open question, and play goes on."""

from collections.abc import Iterator
from typing import Any

import msgspec

from deadreckon.core.bots import Picker
from deadreckon.core.content import record_types, records
from deadreckon.core.engine.history import History
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.placements import toml_value
from deadreckon.core.scripts.write import placement_lines
from deadreckon.core.words import quoted
from deadreckon.replays.testing.random_games import play_unruly, try_placement

_TRIES = 4
_STEPS_AFTER = 3


def interrupted(history: History[Any]) -> Iterator[History[Any]]:
    """For each kind of question in a game, and each placement that fits there, a short sequel."""
    firsts: dict[tuple[str, bool], int] = {}
    for step in history.steps:
        if step.question:
            firsts.setdefault((step.question.kind, step.resting), step.step)
    for at in firsts.values():
        picker = Picker(f"{history.steps[at].hash}")
        for lines in _placements(history, at).values():
            for line in list(picker.shuffled(lines))[:_TRIES]:
                recorder = Recorder.scratch(history, at)
                try_placement(recorder, line)
                if recorder.history.head > at:
                    play_unruly(recorder, picker, at + 1 + _STEPS_AFTER)
                    yield recorder.history
                    break


def _placements(history: History[Any], at: int) -> dict[str, list[str]]:
    """By verb: those that would state or vary the last resting position, and definitions."""
    ruleset = history.ruleset
    rests = (number for number in history.back_from(at) if history.steps[number].resting)
    state = history.state_at(next(rests, at))
    lines = [line for each in ruleset.variations(state).values() for line in each]
    lines += placement_lines(ruleset, state) if state.round else []
    for kind in record_types(type(state.content)):
        for name, record in records(state.content, kind).items():
            lines.append(f"define {kind} {quoted(name)} {toml_value(msgspec.to_builtins(record))}")
    by_verb: dict[str, list[str]] = {}
    for line in lines:
        by_verb.setdefault(line.split()[0], []).append(line)
    return by_verb
