"""Mending a slip in the same log: an undo, the right input, and the later inputs again."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.chance import SCRIPTED, TABLE
from deadreckon.core.engine import referee
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import is_chance
from deadreckon.core.engine.rebase import Fix, Replay, Replayed
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.errors import Reason, Refused, Unreadable
from deadreckon.core.skips import AHEAD, SKIP, UNASKED, read_unasked
from deadreckon.core.words import Words, keyword_of
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event
from deadreckon.events.kernel import ROLLS, Amendment, Skipped, Undone
from deadreckon.events.message import Msg, Typed
from deadreckon.events.step import RULED, Step

_REDO = re.compile(r"\s*(?:[^:]{1,80}:)?\s*([^\W\d]{1,20})(?!\S)(.*)", re.DOTALL)


class Draft(Struct, frozen=True):
    """An amendment that is not yet written. `history` is the game as it would be, with `steps`."""

    history: History[Any]
    steps: tuple[Step, ...]
    replayed: Replayed


def goes_back_to(history: History[Any], at: int, fix: Fix) -> int:
    """A fix that leaves out step `at` starts before it, and any other after it."""
    check_real(history)
    if not (fix.skip or fix.moves or fix.placements):
        raise BadInput(Msg("Say what to do: another input, one more, one less, or a correction."))
    if at not in history.live():
        raise BadInput(
            Msg("Step {step} was undone or amended. The story has the steps that stand.", step=at)
        )
    if fix.skip and not (at and isinstance(history.steps[at].input, RULED)):
        raise BadInput(Msg("Step {step} is no move, roll, card or correction.", step=at))
    if not fix.skip and at == history.head:
        raise BadInput(
            Msg(
                "Nothing follows step {step}. Name an earlier one, or use `do` or `correct`.",
                step=at,
            )
        )
    return history.previous(at) if fix.skip else at


def check_real(history: History[Any]) -> None:
    identity = history.identity()
    if identity.chance not in (TABLE, SCRIPTED) or identity.seed:
        raise BadInput(
            Msg(
                "Only a game with real dice is amended: with others it would show rolls to come. "
                "Use `branch --replay`."
            )
        )


def draft(
    history: History[Any], at: int, fix: Fix, seat: str | None = None, *, redo: bool = False
) -> Draft:
    """Amend step `at` in a copy of the game. A fix that is refused raises."""
    to = goes_back_to(history, at, fix)
    scratch = Recorder.scratch(history, history.head)
    undo = referee.undo(scratch, to, fix.author, fix.reason, override=True)
    again = Replay(history, to, scratch, as_drawn=True, goes_on=not redo)
    replayed = again.run(fix, seat)
    again.move_marks()
    if redo:
        _check_redo(history, at, fix, replayed)
    if fix.skip:  # That the step itself is left out is no news.
        later = replayed.later - (not is_chance(history, history.steps[at]))
        replayed = replace(replayed, later=later, left_out=replayed.left_out[1:])
    amends = Amendment(again.fixed - undo.step, scratch.history.head - again.fixed, fix.skip, redo)
    [event] = undo.events
    assert isinstance(event, Undone)
    first = replace(undo, events=(replace(event, amends=amends),))
    return Draft(scratch.history, (first, *scratch.history.steps[undo.step + 1 :]), replayed)


def redo_in(history: History[Any], typed: str) -> tuple[int, Fix] | None:
    """If a line is `redo FACES` or `skip movement`: the step that it amends, and the fix."""
    found = _REDO.fullmatch(typed)
    if found and keyword_of(found[1], (SKIP,)) and history.identity().chance == TABLE:
        return _forgotten(history, found[1] + found[2])
    if not (found and keyword_of(found[1], ("redo",))):
        return None
    check_real(history)
    if not found[2].strip():
        raise BadInput(Msg("Give the whole roll again, as in `redo 4 1`."))
    last = last_roll(history)
    if last is None or not is_chance(history, last):
        cause = Msg("the last roll was not typed in" if last else "nothing was rolled yet")
        raise Refused(f"redo{found[2]}", [Reason(catalogue.UNDO, cause)])
    return last.step, Fix(skip=True, moves=(f"roll {found[2].strip()}",))


def _forgotten(history: History[Any], typed: str) -> tuple[int, Fix] | None:
    """What the enemy last did unasked is left out, by a skip ahead of it."""
    words = Words.typed(typed)
    if not (what := read_unasked(words)) or words.cut_at(AHEAD):
        return None
    line = f"{SKIP} {what} {words.rest()}".strip()
    fix, unread = Fix(moves=(f"{line} {AHEAD}",)), []
    starts = list(_before_the_enemy(history))
    for at in starts:
        scratch = Recorder.scratch(history, at)
        try:
            Replay(history, at, scratch, as_drawn=True).run(fix)
        except Unreadable as error:  # It may name a figure that came later, or is gone by then.
            unread.append(error)
            continue
        if _omissions(scratch.history, at) - _omissions(history, at):
            return at, fix
    if starts and len(unread) == len(starts):
        raise Unreadable(unread[0].message)
    cause = Msg("the enemy did no such thing in this round or the last")
    raise Refused(line, [Reason(catalogue.SKIP, cause)])


def _omissions(history: History[Any], after: int) -> Counter[Event]:
    later = takewhile(lambda number: number > after, history.back_from(history.head))
    events = (event for number in later for event in history.steps[number].events)
    return Counter(e for e in events if isinstance(e, Skipped) and e.what in UNASKED and e.follows)


def _before_the_enemy(history: History[Any]) -> Iterator[int]:
    """Latest first: each rest after which the enemy's phase came, and each of its draws."""
    ruleset, since = history.ruleset, history.round_after(history.head) - 1
    is_reached = False
    for number in history.back_from(history.head):
        before = history.previous(number)
        if before < 0 or history.round_after(number) < since:
            return
        state, asked = history.state_at(before), history.steps[before].question
        if asked and asked.kind == "draw" and ruleset.is_enemy_phase(state):
            yield before
        for event in history.steps[number].events:
            ruleset.reducer_of[type(event)](state, event)
            is_reached = is_reached or ruleset.is_enemy_phase(state)
        if history.steps[before].resting:
            yield from [before] if is_reached else []
            is_reached = False


def last_roll(history: History[Any]) -> Step | None:
    steps = (history.steps[number] for number in history.back_from(history.head))
    return next((s for s in steps if any(isinstance(e, ROLLS) for e in s.events)), None)


def _check_redo(history: History[Any], at: int, fix: Fix, replayed: Replayed) -> None:
    """It is not previewed, so it drops only what the roll or the enemy's move itself led to."""
    is_roll = fix.skip and at == getattr(last_roll(history), "step", None)
    if len(fix.moves) != 1 or not (is_roll or read_unasked(Words.typed(fix.moves[0]))):
        raise BadInput(Msg("A redo replaces the last roll with one other."))
    gone = [replayed.stopped, *replayed.lost] if replayed.stopped else []
    later = (n for n in history.live() if n >= at + (not is_roll))
    rest = next((n for n in later if history.steps[n].resting), history.head)
    moves = [each for each in gone if each.step > rest]
    if moves and is_roll:
        cause = Msg(
            "step {later} would no longer fit; amending step {step} shows what would change",
            later=moves[0].step,
            step=at,
        )
        raise Refused(fix.moves[0].replace("roll", "redo", 1), [Reason(catalogue.UNDO, cause)])
    if moves:
        cause = Msg(
            'step {later} would no longer fit; `amend` at step {step} with `--insert "{line}"` '
            "shows what would change",
            later=moves[0].step,
            step=at,
            line=Typed(" ".join(fix.moves[0].split())),
        )
        raise Refused(fix.moves[0].removesuffix(AHEAD).strip(), [Reason(catalogue.SKIP, cause)])
