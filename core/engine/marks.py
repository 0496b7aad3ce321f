"""The points of a game that were given a name."""

from typing import Any

from deadreckon.core.engine.history import History
from deadreckon.events.kernel import Marked
from deadreckon.events.step import MarkInput


def marked(history: History[Any], after: int = 0) -> list[Marked]:
    """The marks that were made `after` a step. One that an amendment moved is where it is now."""
    live: set[int] = set()
    found: dict[str, Marked] = {}
    for step in history.steps[after + 1 :]:
        for event in step.events if isinstance(step.input, MarkInput) else ():
            if isinstance(event, Marked):
                if event.name in found:
                    live = live or set(history.live())
                if event.name not in found or event.step in live:
                    found[event.name] = event
    return list(found.values())


def marks(history: History[Any]) -> dict[str, int]:
    """The step that each mark names."""
    return {event.name: event.step for event in marked(history)}
