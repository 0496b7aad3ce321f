"""A game's course as a chain of links, each one choice, one roll or card, or one correction.

Node 0 is the start, and node N is the moment after link N. Link 0 only stands for the start.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from deadreckon.core.chance import Draw, Pool, card_of, faces_of
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import is_chance
from deadreckon.core.engine.lookahead import Lookahead, in_order
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.events import kernel
from deadreckon.events.event import Event
from deadreckon.events.step import CorrectionInput, MoveInput, Step

START, CHOICE, LUCK, CORRECTION = "start", "choices", "luck", "corrections"
_SLIPS = (kernel.RefusalWaived, kernel.Skipped, kernel.CardAdded, kernel.ContentDefined)


class Link(Struct, frozen=True):
    """It ends once `known` of its step's rolls and draws have fallen: with `None`, all of them.

    A roll or draw is the step's event of the index `event`. The `seat` is empty for the table's.
    """

    kind: str
    step: int
    known: int | None = None
    seat: str = ""
    event: int = -1


class Course:
    """The steps that stand at a history's end. What was undone is no part of it."""

    def __init__(self, history: History[Any]) -> None:
        self.history = history
        steps = [history.steps[number] for number in history.live()]
        first = 0
        if history.opened.position:
            moves = (n for n, step in enumerate(steps) if isinstance(step.input, MoveInput))
            first = next(moves, len(steps)) - 1
        start, end = history.state_at(steps[first].step), history.state_at(history.head)
        actors = [*history.ruleset.actors(start), *history.ruleset.actors(end)]
        self.seat_of = {actor: end.seat_of(actor) for actor in actors}
        self.seats = tuple(dict.fromkeys(end.seats or self.seat_of.values()))
        self.links = [Link(START, steps[first].step)]
        for step in steps[first + 1 :]:
            self.links += self._links_of(step)
        self.end = history.state_at(self.links[-1].step)
        """The last state before any abandonment."""
        self._nodes: dict[int, Lookahead[Any]] = {}

    def at(self, node: int) -> Lookahead[Any]:
        """The game at a node. It is shared: play on from a copy."""
        if node not in self._nodes:
            history, link = self.history, self.links[node]
            if link.known is None:
                ahead = Lookahead.at(history, link.step)
            else:
                step = history.steps[link.step]
                fallen = _Fallen([step.events[n] for n in _chances(step)[: link.known]])
                ahead = Lookahead.at(history, history.previous(link.step))
                ahead.play(in_order([Entry(step.input, step.by)]), fallen)
            self._nodes[node] = ahead
        return self._nodes[node]

    def before(self, link: int) -> Lookahead[Any]:
        """The question that a choice answered."""
        return self.at(link - 1)

    def _links_of(self, step: Step) -> Iterator[Link]:
        history = self.history
        if not isinstance(step.input, (MoveInput, CorrectionInput)):
            was, now = history.identity(step.step - 1), history.identity(step.step)
            if was.options != now.options:
                yield Link(CORRECTION, step.step)
            return
        chances = _chances(step)
        asked = history.steps[history.previous(step.step)].question
        is_slip = any(isinstance(event, _SLIPS) for event in step.events)
        if is_chance(history, step) and chances:
            if is_slip:
                yield Link(CORRECTION, step.step)
                return
        else:
            kind = CORRECTION if is_slip or isinstance(step.input, CorrectionInput) else CHOICE
            kind = LUCK if kind == CHOICE and asked and asked.kind == CONTRIBUTE else kind
            seat = step.by if step.by in self.seats and kind == CHOICE else ""
            yield Link(kind, step.step, 0 if chances else None, seat)
        for known, index in enumerate(chances, 1):
            seat = self.seat_of.get(getattr(step.events[index], "by", ""), "")
            seat = seat if seat in self.seats else ""
            yield Link(LUCK, step.step, known if known < len(chances) else None, seat, index)


def _chances(step: Step) -> list[int]:
    return [n for n, event in enumerate(step.events) if isinstance(event, kernel.CHANCES)]


class _Fallen:
    """Some recorded rolls and draws. Any other is a question."""

    def __init__(self, events: list[Any]) -> None:
        self._events: dict[tuple[str, int], Event] = {(e.stream, e.counter): e for e in events}

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[kernel.Face, ...] | None:
        return faces_of(self._events.get((stream, counter)), pool)

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None:
        event = self._events.get((stream, counter))
        card = card_of(event) if isinstance(event, kernel.DRAWS) else None
        return card if card in draw.cards else None
