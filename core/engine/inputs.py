"""The input of a recorded step, as it was typed."""

from typing import Any

from deadreckon.core.engine.history import History
from deadreckon.events.step import CHANCE_KINDS, CorrectionInput, MoveInput, Step


def said_in(step: Step) -> str:
    """A step's input, as it was typed."""
    if isinstance(step.input, MoveInput):
        return step.input.move
    return "; ".join(step.input.lines) if isinstance(step.input, CorrectionInput) else ""


def with_speaker(by: str, said: str) -> str:
    """An input with its speaker, unless it names a figure already."""
    return f"{by}: {said}" if by and said and ": " not in said else said


def said_by(step: Step) -> str:
    """A step's input, with its speaker if it is a move."""
    return with_speaker(step.by if isinstance(step.input, MoveInput) else "", said_in(step))


def actor_of(step: Step) -> str:
    """The figure or seat that made a move."""
    return said_by(step).partition(": ")[0]


def kind_asked(history: History[Any], step: Step) -> str:
    """The kind of the question that was open when a step came, if one was."""
    asked = history.steps[history.previous(step.step)].question if step.step else None
    return asked.kind if asked else ""


def gives_chance(kind: str, step: Step) -> bool:
    """Whether a step answers a question of this kind with real dice or a real card."""
    said = step.input.move if isinstance(step.input, MoveInput) else ""
    return kind in CHANCE_KINDS and said.startswith(f"{kind} ")


def is_chance(history: History[Any], step: Step) -> bool:
    """Whether a step is real dice or a real card, typed in."""
    return gives_chance(kind_asked(history, step), step)
