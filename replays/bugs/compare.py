"""A differential run: games of our making, and the first difference as a small script."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.bots import Picker, stand_in
from deadreckon.core.engine import referee
from deadreckon.core.engine.autoplay import EVERY_SEAT, play_on
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.setup import SetUp, opening
from deadreckon.core.engine.watchdog import watching
from deadreckon.core.questions import Turn, answer_of
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scripts.checks import Moment, asked_in
from deadreckon.core.scripts.read import Script, parse_script
from deadreckon.core.scripts.write import comment, header_lines, step_lines
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Text
from deadreckon.replays.bugs.differential import Comparer, Difference, Illegal, verb_of
from deadreckon.replays.bugs.examine import Examined, examine
from deadreckon.replays.bugs.faults import in_ids
from deadreckon.replays.bugs.fuzz_game import any_scenario, vary
from deadreckon.replays.bugs.hash_order import Twins
from deadreckon.replays.bugs.minimize import Reducer, lines_of
from deadreckon.replays.testing.random_games import try_placement

_STEPS = 120
_STEPS_BETWEEN_VARIATIONS = 30
_CANDIDATES = 300


class Compared(Struct, frozen=True, kw_only=True):
    """`moves` were compared, on so many `values`. `script` shows the `difference`, if any."""

    ruleset: str
    seed: str = ""
    games: int
    moves: int
    skipped: int
    values: int
    difference: Difference | None = None
    message: Text = ""
    script: str = ""


Case = tuple[History[Any], Illegal]


def generated(ruleset: Ruleset[Any], setup: SetUp, comparer: Comparer, number: int) -> Case:
    """One game of a run. Most have their position made stranger on the way."""
    key = f"{setup.seed}-{number}"
    picker = Picker(f"compare:{key}")
    opened = opening(ruleset, any_scenario(ruleset, replace(setup, seed=key), picker))
    illegal: dict[int, list[str]] = {}
    with watching():
        recorder = Recorder.open(ruleset, opened, clock=no_clock)
        history, varied = recorder.history, -_STEPS_BETWEEN_VARIATIONS
        while history.head < _STEPS and history.steps[-1].question:
            if number % 2 and history.head - varied >= _STEPS_BETWEEN_VARIATIONS:
                vary(recorder, picker)
                varied = history.head
                continue
            if number % 3 and history.steps[-1].resting and not picker.below(6):
                _bring_company(recorder, picker)
            if history.steps[-1].resting and not picker.below(3):
                illegal[history.head] = _illegal(history, comparer, picker)
            if history.steps[-1].question:
                _play_one(recorder, comparer, picker)
    return history, illegal


def _bring_company(recorder: Recorder[Any], picker: Picker) -> None:
    """Put an enemy where one who is to act stands: games that are left alone have few fights."""
    history = recorder.history
    now, ruleset = Lookahead.at(history, history.head), history.ruleset
    figures = ruleset.scene(now.state).figures
    actors = now.question.actors if now.question else ()
    areas = [each.area for each in figures if each.name in actors and each.area]
    enemies = {each.name for each in figures if each.enemy}
    pieces = [each for each in ruleset.palette(now.state.content).pieces if each.name in enemies]
    if areas and pieces:
        line = picker.one(pieces).line.replace("{area}", picker.one(areas))
        try_placement(recorder, line)


def _play_one(recorder: Recorder[Any], comparer: Comparer, picker: Picker) -> None:
    """Each verb is as likely as another. A bot keeps the game going, and brings it to fights."""
    history = recorder.history
    wanted = []
    if history.steps[-1].resting and picker.below(3):
        wanted = list(filter(comparer.wants, Lookahead.at(history, history.head).answers()))
    if wanted:
        recorder.submit(referee.move_entry(_one_by_verb(wanted, picker)))
    else:
        play_on(recorder, {EVERY_SEAT: stand_in(history.ruleset)}, 1)


def _one_by_verb(moves: list[str], picker: Picker) -> str:
    verb = picker.one(sorted(set(map(verb_of, moves))))
    return picker.one([move for move in moves if verb_of(move) == verb])


def _illegal(history: History[Any], comparer: Comparer, picker: Picker) -> list[str]:
    """A move that breaks just one rule, which is how a program is most likely to miss it."""
    now = Moment(history, history.head)
    if not isinstance(turn := now.question, Turn):
        return []
    actor = picker.one(turn.actors)
    kinds = [kind for kind in turn.moves if comparer.wants(kind.verb)]
    for kind in islice(picker.shuffled(kinds), 3):
        for move in picker.shuffled(islice(kind.candidates(now.state, actor), _CANDIDATES)):
            if len(list(move.check(now.state))) == 1:
                with suppress(DeadreckonError):
                    if now.reasons_against(line := f"{actor}: {answer_of(move).text}"):
                        return [line]
    return []


def played(script: Script) -> Case:
    """A script's game. Its `refused` lines are moves to try too."""
    examined = examine(script)
    if examined.error:
        raise examined.error
    return _case(examined)


def _case(examined: Examined) -> Case:
    playback = examined.playback
    assert playback is not None
    illegal: dict[int, list[str]] = {}
    for each in playback.checks:
        if each.holds and each.line.kind == "refused":
            illegal.setdefault(playback.step_before(each.line), []).append(
                asked_in(each.line).strip()
            )
    return playback.history, illegal


def compare(
    ruleset: Ruleset[Any], cases: Iterable[Case], comparer: Comparer, shrink_seconds: float
) -> Compared:
    """Stop at the first difference."""
    games, found = 0, None
    for case in cases:
        games += 1
        if found := comparer.first_difference(*case):
            break
    moves, skipped, values = (comparer.counts[name] for name in ("moves", "skipped", "values"))
    compared = Compared(
        ruleset=ruleset.id, games=games, moves=moves, skipped=skipped, values=values
    )
    if found is None:
        return compared
    found, script = _shrunk(case, found, comparer, shrink_seconds)
    return replace(compared, difference=found, message=found.message(), script=script)


def _shrunk(
    case: Case, found: Difference, comparer: Comparer, seconds: float
) -> tuple[Difference, str]:
    latest = found

    def alike(other: Examined) -> bool:
        nonlocal latest
        try:
            own = (
                None
                if other.fault or not other.script.exact
                else comparer.first_difference(*_case(other))
            )
        except DeadreckonError:  # A position can be cut past what the program can read.
            return False
        if own and own.is_like(found):
            latest = own
        return own is latest

    history, illegal = case
    tried = {found.step: [found.move]} if found.move in illegal.get(found.step, ()) else {}
    for each in (tried, illegal):  # A move that the program refused may have left a trace.
        best = examine(parse_script("\n".join(_lines(history, found.step, each))))
        if alike(best):
            with Twins() as twins:
                reducer = Reducer(best, alike, twins, seconds)
                reducer.run(from_the_set_up=False)
            best = reducer.best
            alike(best)
            break
    notes = comment(in_ids(latest.message()))
    expected = (f"expect {each.subject} {each.attribute} {each.ours}" for each in latest.values)
    return latest, "\n".join([*notes, *lines_of(best.script), *expected]) + "\n"


def _lines(history: History[Any], last: int, illegal: Illegal) -> Iterator[str]:
    yield from header_lines(history.ruleset, history.opened)
    for number, lines in enumerate(step_lines(history.ruleset, history.steps[: last + 1])):
        yield from lines
        for move in illegal.get(number, ()):
            reasons = Moment(history, number).reasons_against(move)
            yield f"refused {move} because {reasons[0].rule}"
