"""Playing a game's later moves again, after a fix, for as long as they fit."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine import referee
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import actor_of, is_chance, kind_asked, said_by, said_in
from deadreckon.core.engine.lines import record_line
from deadreckon.core.engine.marks import marked
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.engine.second_table import Added, Misfit, Rolled, SecondTable
from deadreckon.core.skips import SKIP
from deadreckon.core.words import Words, keyword_of
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import ROLLS, RoundBegan
from deadreckon.events.message import Msg, Text, Typed
from deadreckon.events.step import (
    CHANCE_KINDS,
    REFEREE,
    RULED,
    CorrectionInput,
    MarkInput,
    MoveInput,
    Step,
)


class Fix(Struct, frozen=True, kw_only=True):
    """What is done at the point, in this order: the next input is left out if `skip`, the
    `placements` are made, and the `moves` are played. Each of `answers` is given, once, to the
    first later question that the record has no answer for and that takes it."""

    skip: bool = False
    placements: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    reason: str = ""
    author: str = REFEREE


class Replayed(Struct, frozen=True, kw_only=True):
    """Of the `later` inputs, not counting real dice and cards, so many were `played`.

    Those `left_out` are no longer asked for. An amendment also leaves out the `unfit` and goes on,
    with the inputs that it `added` to do so. Play `stopped` at one that it could not get past, and
    those after it are `lost`. `waiting` is the question that was then open, if the record has no
    answer for it.
    """

    later: int
    played: int
    left_out: tuple[Misfit, ...]
    stopped: Misfit | None
    lost: tuple[Misfit, ...] = ()
    waiting: Text = ""
    unfit: tuple[Misfit, ...] = ()
    added: tuple[Added, ...] = ()


_MOST_ADDED = 60
Input = tuple[Step, list[Rolled]]
"""A step that is more than real dice or cards, with the rolls that followed it."""


class Replay:
    """Plays what came after step `at` of a history, on a `recorder` that is back at that step.

    Real dice stay with the move that they were rolled for. Real cards come in the order in which
    they were drawn, or with `as_drawn` stay with their move too. With `goes_on`, every input that
    still fits its round is kept.
    """

    def __init__(
        self,
        history: History[Any],
        at: int,
        recorder: Recorder[Any],
        *,
        as_drawn: bool = False,
        goes_on: bool = False,
    ) -> None:
        if history.damage:
            raise history.damage
        if at not in (live := history.live()):
            raise BadInput(
                Msg("Step {step} was undone, so no later moves stand to be replayed.", step=at)
            )
        later = (history.steps[number] for number in live if number > at)
        self._history, self._at, self._recorder = history, at, recorder
        self._as_drawn, self._goes_on = as_drawn, goes_on
        self._later = [step for step in later if isinstance(step.input, RULED)]
        self._rounds_ahead = 0
        """Of the record, by the fix or a correction."""
        self.fixed = recorder.history.head
        """The last step that the fix made."""

    def run(self, fix: Fix, seat: str | None = None) -> Replayed:
        """A fix that is refused raises. Its moves are `seat`'s."""
        history, later = self._history, self._later
        skipped = [_replaced(history, later, fix)] if fix.skip else []
        if skipped and is_chance(history, skipped[0]):
            later = later[1:]
        awaited, inputs = _inputs(history, later)
        count = len(inputs)
        if skipped and inputs and inputs[0][0] is skipped[0]:
            awaited += inputs.pop(0)[1]
        table = self._table = SecondTable(
            history, self._recorder, later, awaited, as_drawn=self._as_drawn, goes_on=self._goes_on
        )
        ends = self._ends(inputs)
        self._mend(fix, skipped, seat, ends[0])
        stopped = None
        for (step, rolls), end in zip(inputs, ends, strict=False):
            if stopped := self._play(step, rolls, end):
                break
        stopped = stopped or self._finish()
        table.give_up_spares()
        if table.answers and not stopped:
            raise BadInput(
                Msg("No new question takes the answer {answer!r}.", answer=table.answers[0][:80])
            )
        question = table.now().question if stopped and not table.rests else None
        lost = (Misfit(s.step, said_by(s)) for s, _ in inputs if stopped and s.step > stopped.step)
        by_the_fix = (Misfit(s.step, said_by(s), Msg("the fix leaves it out")) for s in skipped)
        return Replayed(
            later=count,
            played=sum(step.step in table.became for step, _ in inputs),
            left_out=(*by_the_fix, *sorted(table.left_out, key=lambda each: each.step)),
            stopped=stopped,
            lost=tuple(lost),
            waiting=question.prompt if question else "",
            unfit=tuple(table.unfit),
            added=tuple(table.added),
        )

    def carry_marks(self) -> None:
        """For a branch: name again each later mark whose step has a place in it."""
        for event in marked(self._history, after=self._at):
            at = event.step if event.step <= self._at else self._table.became.get(event.step)
            if at is not None:
                referee.mark(self._recorder, event.name, at, event.author, event.reason)

    def move_marks(self) -> None:
        """For an amendment: each mark on a later step goes where that step is now, or would be."""
        history, became = self._history, self._table.became
        live = set(history.live())
        for event in marked(history):
            if event.step > self._at and event.step in live:
                before = takewhile(lambda n: n > self._at, history.back_from(event.step))
                at = next((became[n] for n in before if n in became), self.fixed)
                moved = replace(event, step=at)
                self._recorder.note(event.author, MarkInput(), [moved])

    def _mend(
        self, fix: Fix, replaced: Sequence[Step], seat: str | None, before: int | None
    ) -> None:
        game, table = self._recorder, self._table
        if fix.placements:
            game.submit(referee.correction_entry(fix.placements, fix.author, fix.reason, False))
        for move in fix.moves:
            if not (_is_chance(move) or _is_skip(move)):
                table.settle(before)
            record_line(game, move, seat)
        self.fixed, table.answers = game.history.head, list(fix.answers)
        table.became |= {step.step: self.fixed for step in replaced}
        last = replaced[0] if replaced else self._history.steps[self._at]
        gap = table.round - self._history.round_after(last.step)
        is_corrected = fix.placements or isinstance(last.input, CorrectionInput)
        adds_rounds = not replaced and any(isinstance(e, RoundBegan) for e in last.events)
        self._rounds_ahead = gap if is_corrected or adds_rounds else 0

    def _play(self, step: Step, rolls: Sequence[Rolled], end: int | None) -> Misfit | None:
        """Play one input again, or give the one at which all stops."""
        history, table = self._history, self._table
        is_fresh, is_move = _is_from_rest(history, step), isinstance(step.input, MoveInput)
        if stopped := table.settle(_interrupts(history, step) or end, defaults=is_fresh):
            return stopped
        is_passed = self._goes_on and self._lead(step) > 0
        if self._goes_on and is_fresh and not is_passed:
            self._make_way(step)
        if self._as_drawn and is_fresh and table.rests:
            table.left_out += table.undrawn(step.step)
        if is_move and not is_fresh and table.passes_over(step, rolls):
            return None
        if is_passed and is_move and table.rests and not table.is_over:
            misfit: Misfit | None = Misfit(step.step, said_by(step), Msg("its round is over"))
        else:
            misfit = table.play(step, rolls)
        if misfit is None and not is_move:
            self._rounds_ahead = table.round - history.round_after(step.step)
        is_stuck = table.is_over or (is_fresh and not (table.rests or self._lead(step) > 0))
        if misfit and self._goes_on and not is_stuck:
            table.drop(misfit, rolls)
            return None
        return misfit

    def _lead(self, step: Step) -> int:
        """How far the game is past the moment of a step, in half rounds: less than 0 if before."""
        history, table = self._history, self._table
        before = history.previous(step.step)
        lead = 2 * (table.round - history.round_after(before) - self._rounds_ahead)
        if not table.rests:
            lead += history.ruleset.is_enemy_phase(table.now().state)
        if not history.steps[before].resting:
            lead -= history.ruleset.is_enemy_phase(history.state_at(before))
        return lead

    def _make_way(self, step: Step) -> None:
        """Answer what is newly asked, and end the turns that were over by a step's time."""
        history, table = self._history, self._table
        moves = (history.steps[n] for n in history.back_from(history.previous(step.step)))
        last = next((each for each in moves if _is_turn(history, each)), None)
        hanging = actor_of(last) if last and actor_of(last) != actor_of(step) else ""
        for _ in range(_MOST_ADDED):
            lead = self._lead(step)
            if table.is_over or lead > 0:
                return
            if not table.rests:
                is_made = table.assume(step.step)
            elif lead < 0:
                is_made = table.end_turn(step.step)
            else:
                is_made = bool(hanging) and table.is_untimely(step)
                is_made, hanging = is_made and table.end_turn(step.step, hanging), ""
            if not is_made:
                return
            table.settle(step.step, defaults=True)

    def _finish(self) -> Misfit | None:
        """Give the dice, cards and answers that followed the last input."""
        history, table = self._history, self._table
        end, rested = history.head + 1, history.steps[-1].resting
        if stopped := table.settle(defaults=rested):
            return stopped
        for _ in range(_MOST_ADDED if self._goes_on else 0):
            if table.is_over or not table.has_more:
                break
            is_behind = table.owes_the_enemy(self._rounds_ahead)
            if not (is_behind and table.end_turn(end) if table.rests else table.assume(end)):
                break
            table.settle(defaults=rested)
        undrawn = table.undrawn(end) if self._as_drawn else []
        if undrawn and not table.rests:
            return replace(undrawn[0], cause=Msg("another question comes first"))
        table.left_out += undrawn
        return None

    def _ends(self, inputs: Sequence[Input]) -> list[int | None]:
        """For each input and the end, the step before which the cards then at hand were drawn."""
        ends: list[int | None] = [None]
        for step, _ in reversed(inputs):
            is_bound = self._as_drawn and _is_from_rest(self._history, step)
            ends.append(step.step if is_bound else ends[-1])
        return ends[::-1]


def _inputs(history: History[Any], later: Sequence[Step]) -> tuple[list[Rolled], list[Input]]:
    """The rolls that were awaited at the point, and the inputs after them."""
    awaited: list[Rolled] = []
    inputs: list[Input] = []
    for step in later:
        if not is_chance(history, step):
            inputs.append((step, []))
        rolls = inputs[-1][1] if inputs else awaited
        rolls.extend(event for event in step.events if isinstance(event, ROLLS))
    return awaited, inputs


def _interrupts(history: History[Any], step: Step) -> int | None:
    """The number of a step that came while real dice or cards were awaited."""
    return step.step if kind_asked(history, step) in CHANCE_KINDS else None


def _is_from_rest(history: History[Any], step: Step) -> bool:
    return history.steps[history.previous(step.step)].resting


def _is_turn(history: History[Any], step: Step) -> bool:
    return isinstance(step.input, MoveInput) and kind_asked(history, step) == "turn"


def _replaced(history: History[Any], later: Sequence[Step], fix: Fix) -> Step:
    """The input that a fix leaves out. A roll or a card gives way only to another, or a skip."""
    if not later:
        raise BadInput(Msg("No move follows the point, so there is none to leave out."))
    step = later[0]
    is_answered = any(_is_chance(move) or _is_skip(move) for move in fix.moves)
    if is_chance(history, step) and not is_answered:
        raise BadInput(
            Msg(
                "Step {step} is `{step2}`, which the game waits for. Give another in its "
                "place, or start from the move that it belongs to.",
                step=step.step,
                step2=Typed(said_in(step)),
            )
        )
    is_awaited = is_chance(history, step) or (
        _interrupts(history, step) and _is_skip(said_in(step))
    )
    if not is_awaited and fix.moves and _names_chance(fix.moves[0]):
        raise BadInput(
            Msg(
                "Step {step} is `{step2}`, not a roll or a card. Branch at the step that "
                "waits for one, or give that move and then its dice.",
                step=step.step,
                step2=Typed(said_by(step)),
            )
        )
    return step


def _names_chance(move: str) -> bool:
    """Whether a move is a roll or a draw by its verb, in any language."""
    verb, *rest = move.split(":", 1)[-1].split() or [""]
    return bool(rest and keyword_of(verb, CHANCE_KINDS))


def _is_chance(move: str) -> bool:
    return _names_chance(move) or move.strip()[:1].isdigit()


def _is_skip(move: str) -> bool:
    return Words.typed(move.split(":", 1)[-1]).take(SKIP)
