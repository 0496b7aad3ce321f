"""What a table with real dice gets in return: what to do on its board, and what it may forget."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.chance import TABLE
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.views import redact, view_of
from deadreckon.core.lacking import blank_cards, values_wanted
from deadreckon.core.questions import DrawQuestion
from deadreckon.core.skips import SKIP_PHASE
from deadreckon.core.tallies import deeds
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.kernel import CardAdded, Skipped
from deadreckon.events.message import Joined, Listed, Msg, Name, Text
from deadreckon.events.step import RULED, UndoInput

_MOST_STEPS = 200


class Chore(Struct, frozen=True):
    """One thing to do or to bear in mind, which arose at `step`."""

    step: int
    text: Text


class ToDo(Struct, frozen=True):
    """The `checklist` of the enemy's phase, in order, and `reminders`."""

    checklist: tuple[Chore, ...] = ()
    reminders: tuple[Chore, ...] = ()

    def since(self, step: int) -> "ToDo":
        """Without what was there before a step."""
        checklist, reminders = (
            tuple(each for each in chores if each.step >= step)
            for chores in (self.checklist, self.reminders)
        )
        return ToDo(checklist, reminders)


def to_do(history: History[Any], at: int, seat: str | None, now: Lookahead[Any]) -> ToDo:
    """For the line that ended at a step, and all of the enemy's phase that it is in or ended."""
    if history.identity(at).chance != TABLE:
        return ToDo()
    from deadreckon.replays.chores import on_the_board

    ruleset, checklist, reminders = history.ruleset, list[Chore](), list[Chore]()
    numbers = _steps_to(history, at)
    state, scene = history.state_at(numbers[0] - 1) if numbers else None, None
    blanks = blank_cards(ruleset, now.state)
    for number, event in ((n, event) for n in numbers for event in history.steps[n].events):
        seen = redact(event, seat)
        reminder = ruleset.reminder(seen)
        if isinstance(event, CardAdded) and event.card in blanks and not blanks[event.card].at_once:
            reminder = Joined([values_wanted(event.card, blanks[event.card]), "."], "")
        reminders += [Chore(number, reminder)] if reminder else []
        is_chore = ruleset.is_enemy_phase(state) and event.rule != PLACEMENT and not reminder
        before = (scene or ruleset.scene(view_of(ruleset, state, seat))) if is_chore else None
        ruleset.reducer_of[type(event)](state, event)
        scene = before and ruleset.scene(view_of(ruleset, state, seat))
        if before and scene:
            if any(deed.kind in ("wound", "death") for deed in deeds(ruleset.tallies, seen)):
                checklist.append(Chore(number, ruleset.tell(seen)))
            checklist += (Chore(number, each) for each in on_the_board(before, scene))
    if now.question:
        checklist += (Chore(at, each) for each in _draws(now))
        view = view_of(ruleset, now.state, seat)
        reminders += (Chore(at, each) for each in ruleset.reminders(view, now.question))
    return ToDo(tuple(checklist), tuple(reminders))


def _steps_to(history: History[Any], at: int) -> list[int]:
    """None, after an undo or an amendment: that says for itself what to move."""
    steps, first = history.steps, at
    while first and steps[first - 1].more:
        first -= 1
    if not first or not isinstance(steps[first].input, RULED):
        return []
    while max(1, at - _MOST_STEPS) < first and not isinstance(steps[first - 1].input, UndoInput):
        if not history.ruleset.is_enemy_phase(history.state_at(first - 1)):
            break
        first -= 1
    return list(range(first, at + 1))


def _draws(now: Lookahead[Any]) -> Iterator[Text]:
    """The cards that the phase still calls for are those that skipping it would leave out."""
    if not (isinstance(now.question, DrawQuestion) and now.ruleset.is_enemy_phase(now.state)):
        return
    try:
        events = now.copy().apply(SKIP_PHASE).steps[-1].events
    except DeadreckonError:
        return
    places: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, Skipped) and event.what == "draw":
            places.setdefault(event.about, []).append(event.by)
    for pile, each in places.items():
        yield Msg(
            "Draw from {pile} for {places}."
            if all(each)
            else "Draw {n:# card|# cards} from {pile}.",
            pile=Name(pile, "pile"),
            places=Listed(map(Name, each)),
            n=len(each),
        )
