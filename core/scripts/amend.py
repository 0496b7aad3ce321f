"""A script's `amend` and `redo` lines, and its moves that amend, such as `skip movement`."""

from typing import Any

from deadreckon.core.engine import amendment
from deadreckon.core.engine.history import History
from deadreckon.core.engine.marks import marks
from deadreckon.core.engine.rebase import Fix
from deadreckon.core.scripts.read import MOVE, Line
from deadreckon.core.words import Words
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Typed


def amended_by(history: History[Any], line: Line) -> amendment.Draft | None:
    """Nobody sees a preview, so later moves are dropped only with `override`."""
    if line.kind == MOVE:
        redo = amendment.redo_in(history, line.text)
        return amendment.draft(history, *redo, redo=True) if redo else None
    if line.kind == "redo" and (redo := amendment.redo_in(history, f"redo {line.rest}")):
        return amendment.draft(history, *redo, redo=True)
    words = line.words()
    at = words.maybe_number()
    if at is None:
        named = marks(history)
        at = named[words.name(named, "mark")]
    override = words.take("override")
    made = amendment.draft(history, at, _fix_in(words))
    if (stop := next(iter(made.replayed.unfit), made.replayed.stopped)) and not override:
        raise BadInput(
            Msg(
                "Step {step}, {said}, would no longer fit: {cause}. To drop what does not, "
                "write `override` after the step.",
                step=stop.step,
                said=Typed(stop.said),
                cause=stop.cause or Joined((each.text for each in stop.reasons), "; "),
            )
        )
    return made


def _fix_in(words: Words) -> Fix:
    """`instead MOVE`, `skip`, `insert MOVE` or `correct PLACEMENT`, then `[because REASON]`."""
    how = words.name(("instead", "skip", "insert", "correct"), "word")
    start, end = words.cut_at("because") or (len(words.line), len(words.line))
    given = tuple(filter(None, [words.line[words.column : start].strip()]))
    if bool(given) == (how == "skip"):
        raise words.error(Msg("`skip` stands alone. The others take a move or a placement."))
    return Fix(
        skip=how in ("instead", "skip"),
        moves=given if how != "correct" else (),
        placements=given if how == "correct" else (),
        reason=Words.typed(words.line, end).rest(),
    )
