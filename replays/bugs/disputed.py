"""Failures in which nothing breaks, and the rules just give what someone says is wrong.

Any script can be made to miss an expectation by cutting out what should have met it. Nothing but
the mended rules could tell such a cut from a fair one, so what bears on the result is not cut: the
moves that gave it, those that might have changed it since, and all that their causes name.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_by
from deadreckon.core.engine.rerun import Difference, differences
from deadreckon.core.scripts.checks import Moment, check, is_about_a_value
from deadreckon.core.scripts.read import Line, parse_script
from deadreckon.core.scripts.write import write_script
from deadreckon.core.values import read_value_name, rules_cited, shown, values_of
from deadreckon.core.words import fold
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.event import Event, type_of
from deadreckon.events.kernel import DiceRolled
from deadreckon.events.message import Msg
from deadreckon.events.step import MoveInput
from deadreckon.replays.bugs.examine import Examined, examine
from deadreckon.replays.bugs.faults import in_ids
from deadreckon.replays.disputes.causes import Place, Procedure, read
from deadreckon.replays.story import texts_in

_INCIDENTAL = ("cites", "secret", "stream", "counter", "size", "span")
_FEW_MOVES = 20


def count_suspects(examined: Examined) -> int:
    """How many moves that left a value as it was are kept, since one may be the fault.

    In a short script that is all that came near it. In a longer game it is those of this round and
    the one before, whose enemy's phase is often disputed late: unless the last move rolled for it.
    """
    playback = examined.playback
    assert playback is not None
    if not (playback.unmet and is_about_a_value(line := playback.unmet.line)):
        return 0
    history, at, since = playback.history, playback.step_before(line), 0
    moves = list(islice(_moves_back(history, at), _FEW_MOVES + 1))
    if len(moves) > _FEW_MOVES:
        since = history.round_after(history.previous(moves[0][0]))
        if not (_is_near(history, moves[0], line) and _move_and_dice(history, at)[1]):
            since = min(since, history.round_after(at) - 1)
    return len(list(_suspects(history, at, line, since)))


def circumstances(examined: Examined, suspects: int) -> object:
    """What a smaller script must keep of an unmet expectation, or of a line that is not played.

    That is: what was found; the last move, the one that last changed the value, and the suspects,
    with their dice; and all that the game knows of the figures and places that these name, at the
    end and before each suspect.
    """
    playback = examined.playback
    assert playback is not None
    history = playback.history
    if unmet := playback.unmet:
        line, found = unmet.line, in_ids(unmet.found)
        at = playback.step_before(line)
        moves = [_move_and_dice(history, n) for n in (at, *_last_change(history, at, line))]
    else:
        assert playback.error is not None
        line, found, at = playback.error.line, in_ids(playback.error.cause), history.head
        before = [each for each in playback.script.lines if each.number <= line.number]
        said = [each.text for each in before if each.kind not in ("roll", "draw")]
        moves = [(said[-1] if said else "", [])]
    earlier = []
    for steps in islice(_suspects(history, at, line), suspects):
        moves.append(suspect := _move_and_dice(history, steps[-1]))
        earlier.append(_named(history, history.previous(steps[0]), suspect[0]))
    named = _named(history, at, " ".join([line.text, *(move for move, _ in moves)]))
    return line.text.strip(), found, moves, named, earlier


def _named(history: History[Any], at: int, text: str) -> dict[str, object]:
    """The values, after a step, of the figures and places that a text names."""
    text = fold(re.sub(r"[:=,]", " ", text))
    values = values_of(history.ruleset, history.state_at(at))
    return {n: own for n, own in values.items() if n != "game" and f"-{fold(n)}-" in f"-{text}-"}


def causes(examined: Examined, suspects: int) -> object:
    """For a value that is not as expected: the events that bear on it, and what they rest on.

    They are those that name its subject or its attribute, in the moves of `circumstances`, and in
    the last that named the attribute: a zone's Walkers may never have come.
    """
    playback = examined.playback
    assert playback is not None
    line = playback.unmet.line if playback.unmet else None
    if line is None or not is_about_a_value(line):
        return None
    history, at = playback.history, playback.step_before(line)
    ruleset, state = history.ruleset, history.state_at(at)
    values = values_of(ruleset, state)
    subject, attribute = read_value_name(ruleset, state, values, line.words())
    naming = [n for n in history.back_from(at) if _naming(history, n, {attribute})]
    moved = [n for n in naming if isinstance(history.steps[n].input, MoveInput)]
    earlier = (steps[-1] for steps in islice(_suspects(history, at, line), suspects))
    ends = sorted({at, *_last_change(history, at, line), *earlier, *moved[:1]})
    found = [each for end in ends for each in _bearing(history, end, {subject, attribute})]
    holders = {name: own[attribute] for name, own in values.items() if own.get(attribute)}
    return found, holders if naming and not moved else None


def _suspects(history: History[Any], at: int, line: Line, since: int = 0) -> Iterator[list[int]]:
    """The steps of each move that came near a value and left it as it was.

    They are those before the last move, back to the value's last change or to round `since`.
    """
    found = _found(history, at, line)
    for steps in _moves_back(history, at):
        before = history.previous(steps[0])
        if history.round_after(before) < since or _found(history, before, line) != found:
            return
        if steps[-1] != at and _is_near(history, steps, line):
            yield steps


def _is_near(history: History[Any], steps: list[int], line: Line) -> bool:
    """Whether a move named a value's subject, or the zone in which that stood."""
    ruleset, state = history.ruleset, history.state_at(history.previous(steps[0]))
    values = values_of(ruleset, state)
    try:
        subject, _ = read_value_name(ruleset, state, values, line.words())
    except DeadreckonError:  # It was not yet in the game.
        return False
    names = {subject, str(values.get(subject, {}).get("zone", subject))}
    return subject == "game" or any(_naming(history, each, names) for each in steps)


def _moves_back(history: History[Any], at: int) -> Iterator[list[int]]:
    """The steps of each move, with its answers and dice. The last move comes first."""
    steps: list[int] = []
    for number in history.back_from(at):
        steps.insert(0, number)
        if number and history.steps[history.previous(number)].resting:
            if isinstance(history.steps[number].input, MoveInput):
                yield steps
            steps = []


def _naming(history: History[Any], at: int, names: set[str]) -> list[Place]:
    events = enumerate(history.steps[at].events)
    return [(at, index) for index, event in events if not names.isdisjoint(texts_in(event))]


def _bearing(history: History[Any], at: int, names: set[str]) -> Iterator[object]:
    """A move's events with these names, their causes, and the values that their grounds read."""
    if not isinstance(history.steps[at].input, MoveInput):
        return
    procedure = Procedure(history, at, None)
    places = {each for n in procedure.numbers for each in _naming(history, n, names)}
    if history.ruleset.gives_causes:
        places = {cause for each in places for cause in procedure.chain(each)}
    for number, index in sorted(places):
        grounds = procedure.grounds_at((number, index))
        read_by_them = [value for ground in grounds for value in ground.values]
        before = (
            history.state_within(number, index - 1)
            if index
            else history.state_at(history.previous(number))
        )
        event = history.steps[number].events[index]
        yield (
            _described(event),
            [*rules_cited(event), *(rule for ground in grounds for rule in ground.rules)],
            dict(zip(read_by_them, read(history, before, read_by_them, None), strict=True)),
        )


def _last_change(history: History[Any], at: int, line: Line) -> Iterator[int]:
    """The step that gave the value that `line` is about, if a move did."""
    if not is_about_a_value(line):
        return
    found = _found(history, at, line)
    for step in history.back_from(at):
        if step and _found(history, history.previous(step), line) != found:
            if isinstance(history.steps[step].input, MoveInput):
                yield step
            return


def _found(history: History[Any], at: int, line: Line) -> str:
    try:
        return in_ids(check(Moment(history, at), line).found)
    except DeadreckonError:
        return ""


def _move_and_dice(history: History[Any], at: int) -> tuple[str, list[object]]:
    """The move that led to step `at`, with its answers and the dice that followed."""
    said: list[str] = []
    for number in history.back_from(at):
        step = history.steps[number]
        if isinstance(step.input, MoveInput) and not step.input.move.startswith(("roll ", "draw ")):
            said.append(said_by(step))
        if number and history.steps[history.previous(number)].resting:
            break
    events = Moment(history, at).events if said else []
    return " ".join(said[::-1]), [e.faces for e in events if isinstance(e, DiceRolled)]


def audit_script(history: History[Any]) -> str | None:
    """The game up to its first difference from the rules, expecting what was recorded there."""
    difference = next(differences(history), None)
    if difference is None:
        return None
    text = write_script(history.ruleset, history.steps[: difference.step + 1])
    for ending in ("", *(f"{line}\n" for line in _expectations(difference))):
        examined = examine(parse_script(text + ending))
        if examined.fault and not (ending and examined.error):
            return text + ending
    raise DeadreckonError(
        Msg(
            "Step {step} differs from the rules in a way that no expectation can state. "
            "Use --command, with a command that audits {{log}}.",
            step=difference.step,
        )
    )


def _expectations(difference: Difference) -> Iterator[str]:
    """Lines that hold of the record, those nearest to the difference first."""
    for event in difference.recorded:
        if event not in difference.ruled:
            yield f"expect event {_described(event)}"
    for event in difference.ruled:
        if all(_described(event) != _described(each) for each in difference.recorded):
            yield f"expect no event {_described(event)}"
    yield f"expect question {difference.asked.kind}" if difference.asked else "expect no question"


def _described(event: Event) -> str:
    values = {key: getattr(event, key) for key in event.__struct_fields__ if key not in _INCIDENTAL}
    plain = {key: shown(value) for key, value in values.items() if isinstance(value, (int, str))}
    pairs = (f"{key}={text}" for key, text in plain.items() if re.fullmatch(r"[\w.+-]+", text))
    return " ".join([type_of(event), *pairs])
