"""One game of a fuzzing run: how it is set up, how it is played, and what it shows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.bots import Picker
from deadreckon.core.chance import TABLE
from deadreckon.core.content import records
from deadreckon.core.engine.autoplay import EVERY_SEAT, Bots, play_on
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead, in_order
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.engine.watchdog import watching
from deadreckon.core.files.packs import load_content
from deadreckon.core.questions import Turn
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scripts.write import write_script
from deadreckon.core.values import rules_cited
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.event import Event
from deadreckon.replays.bugs.examine import first_violation
from deadreckon.replays.bugs.faults import Fault
from deadreckon.replays.bugs.report import as_failure, failure_report, report
from deadreckon.replays.testing.properties import PROPERTIES
from deadreckon.replays.testing.random_games import play_unruly, try_placement

_LONGEST_GAME = 600
_STEPS_IN_A_STRETCH = 40
_MOST_VARIATIONS = 24
_MOVES_WEIGHED = 3
_STEPS_BETWEEN_REFUSALS = 10


class Task(Struct, frozen=True):
    """Game `number` of a run. All that happens in it follows from this."""

    ruleset: str
    setup: SetUp
    number: int


class Sighting(Struct, frozen=True):
    """A fault, and the report of the game that showed it."""

    fault: Fault
    report: str


class Hunted(Struct, frozen=True, kw_only=True):
    """`fired` are the rules that the game cited. `script` is the game, if nothing was wrong."""

    steps: int
    fired: tuple[str, ...]
    sightings: tuple[Sighting, ...]
    script: str = ""


def hunt(task: Task) -> Hunted:
    """Play one game, and check every property of it."""
    ruleset = get_ruleset(task.ruleset)
    key = f"{task.setup.seed}-{task.number}"
    picker = Picker(f"fuzz:{key}")
    play, varied = _STYLES[task.number % len(_STYLES)]
    setup = _set_up(ruleset, replace(task.setup, seed=key), picker)
    game_id = opening(ruleset, setup).id
    if play is _unruly and picker.below(2):
        setup = replace(setup, dice=TABLE, seed="")
    history = History(ruleset)
    try:
        with watching():
            recorder = Recorder.open(ruleset, opening(ruleset, setup, game_id), clock=no_clock)
            history = recorder.history
            _play(recorder, picker, play, varied)
            fired = sorted({*_cited(history), *_refusing(history)})
    except Exception as error:
        sighting = Sighting(*failure_report(ruleset, as_failure(error, history, history.head)))
        return Hunted(steps=len(history.steps), fired=(*_cited(history),), sightings=(sighting,))
    sightings = tuple(_violations(history))
    script = "" if sightings else write_script(ruleset, history.steps)
    return Hunted(steps=len(history.steps), fired=tuple(fired), sightings=sightings, script=script)


def _violations(history: History[Any]) -> Iterator[Sighting]:
    """Several properties fail when the state strays from the log, so that one goes alone."""
    for index, name in enumerate(PROPERTIES):
        if found := first_violation(history, [name]):
            fault = found[0]
            yield Sighting(fault, report(history.ruleset, history.steps[: fault.step + 1], fault))
            if index == 0:
                return


def _set_up(ruleset: Ruleset[Any], setup: SetUp, picker: Picker) -> SetUp:
    """Any scenario, and in every other game any reading of each option."""
    options = {}
    if picker.below(2):
        known = sorted(ruleset.catalogue.options.items())
        options = {name: picker.one(list(option.readings)) for name, option in known}
    options |= ruleset.catalogue.readings(setup.options)
    return any_scenario(ruleset, replace(setup, options=options), picker)


def any_scenario(ruleset: Ruleset[Any], setup: SetUp, picker: Picker) -> SetUp:
    """One that the party can play, unless one is named."""
    scenarios = () if setup.scenario else records(load_content(ruleset, setup.packs), "scenarios")
    for scenario in picker.shuffled(scenarios):
        with suppress(BadInput):
            opening(ruleset, replace(setup, scenario=scenario))
            return replace(setup, scenario=scenario)
    return setup


Style = Callable[[Recorder[Any], Picker, int], None]
"""Plays on for some steps."""


def _play(recorder: Recorder[Any], picker: Picker, style: Style, varied: bool) -> None:
    history = recorder.history
    while history.head < _LONGEST_GAME and history.steps[-1].question:
        if varied:
            vary(recorder, picker)
        style(recorder, picker, _STEPS_IN_A_STRETCH)


def vary(recorder: Recorder[Any], picker: Picker) -> None:
    """Play on to a resting point, and make its position an unusual one."""
    history = recorder.history
    while not history.steps[-1].resting and history.head < _LONGEST_GAME:
        _random(recorder, picker, 1)
    state = history.state_at(history.head)
    kinds = [lines for lines in history.ruleset.variations(state).values() if lines]
    if not kinds:
        return
    # Many of a few kinds, and most on one figure: it is in the mixes that rules meet each other.
    kinds = [picker.one(kinds) for _ in range(1 + picker.below(len(kinds)))]
    figure = picker.one([*history.ruleset.actors(state)] or [""])
    for _ in range(1 + picker.below(_MOST_VARIATIONS)):
        lines = picker.one(kinds)
        own = [line for line in lines if figure in line] if picker.below(3) else []
        line = picker.one(own or lines)
        if history.steps[-1].resting:
            try_placement(recorder, line)


def _random(recorder: Recorder[Any], picker: Picker, steps: int) -> None:
    play_on(recorder, {EVERY_SEAT: "random"}, steps)


def _by_any_bot(recorder: Recorder[Any], picker: Picker, steps: int) -> None:
    """A ruleset's own bots last longer than random play does, and so reach the late rules."""
    bots = list(recorder.history.ruleset.bots()) or ["random"]
    play_on(recorder, {EVERY_SEAT: picker.one(bots)}, steps)
    _random(recorder, picker, picker.below(4))


def _unruly(recorder: Recorder[Any], picker: Picker, steps: int) -> None:
    play_unruly(recorder, picker, recorder.history.head + steps)


def _seeking(recorder: Recorder[Any], picker: Picker, steps: int) -> None:
    """Try a few moves, and make the one that cites the rules which this game has cited least."""
    history = recorder.history
    counts = Counter(rule for step in history.steps for rule in _rules_of(step.events))

    def novelty(entry: Entry) -> int:
        try:
            tried = Lookahead.at(history, history.head).play(in_order([entry]), recorder.chance())
        except DeadreckonError:
            return 2**40
        rules = _rules_of(event for played in tried.steps for event in played.events)
        return max((2**20 // (1 + counts[rule]) for rule in rules), default=0)

    for _ in range(steps):
        if not (entries := list(_proposals(recorder))):
            return
        counts.update(_rules_of(recorder.submit(max(entries, key=novelty)).events))


def _proposals(recorder: Recorder[Any]) -> Iterator[Entry]:
    history = recorder.history
    now = Lookahead.at(history, history.head)
    for index, name in enumerate([*history.ruleset.bots(), *["random"] * _MOVES_WEIGHED]):
        bots = Bots.at(recorder.history, {EVERY_SEAT: name}, luck=str(index))
        if now.question and isinstance(entry := bots(now.state, now.question), Entry):
            yield entry


_STYLES: tuple[tuple[Style, bool], ...] = (
    (_random, False),
    (_seeking, True),
    (_random, True),
    (_by_any_bot, False),
    (_unruly, True),
    (_by_any_bot, True),
    (_seeking, False),
)
"""Each way of playing, and whether positions are varied on the way."""


def _rules_of(events: Iterable[Event]) -> set[str]:
    return {rule for event in events for rule in rules_cited(event)}


def _cited(history: History[Any]) -> list[str]:
    asked = {step.question.rule for step in history.steps if step.question}
    return sorted(asked | _rules_of(event for step in history.steps for event in step.events))


def _refusing(history: History[Any]) -> Iterator[str]:
    """The rules that stood in the way of a move, at some of the game's points."""
    for at in range(0, history.head, _STEPS_BETWEEN_REFUSALS):
        now = Lookahead.at(history, at)
        if isinstance(now.question, Turn):
            for actor in now.question.actors:
                for kind in now.question.moves:
                    for move in kind.candidates(now.state, actor):
                        for reason in move.check(now.state):
                            yield from reason.rules
