"""When a game cannot be read out, whether the log is to blame or we are.

Anyone can recompute a chain, so a log that verifies may still hold a card or a zone that does not
exist. Checking for that on every read would cost an audit, so it is checked once a read has failed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from deadreckon.core.engine.history import History
from deadreckon.core.engine.rerun import differences
from deadreckon.core.errors import RulesFailure
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Joined, Msg, Text

_NONSENSE = (LookupError, ValueError, TypeError, ArithmeticError, DeadreckonError)
"""What a ruleset raises on a position or a content that cannot be."""


class Senseless(DeadreckonError):
    """A log's chain is sound, and what it holds cannot have happened."""

    exit_status = 1


@contextmanager
def blaming(history: History[Any]) -> Iterator[None]:
    """Rules that fail on a position which they never gave have no bug to report."""
    try:
        yield
    except RulesFailure as failure:
        if _is_impossible(history) and (found := senseless(history, history.head)):
            raise found from failure
        raise


def _is_impossible(history: History[Any]) -> bool:
    """Whether the last resting point is a position that no rules could be asked to go on from."""
    rests = (n for n in history.back_from(history.head) if history.steps[n].resting)
    try:
        state = history.state_at(next(rests, -1))
        history.ruleset.scene(state)
        return not state.held and any(history.ruleset.invariants(state))
    except _NONSENSE:
        return True


def senseless(history: History[Any], at: int) -> Senseless | None:
    """Why the game up to a step makes no sense, unless it follows from the rules."""
    try:
        # A log holds only its own scenario, so a campaign's others are rightly missing.
        flaws = history.ruleset.check_content(history.state_at(-1).content)
        flaw = next((each for each in flaws if each.kind != "campaigns"), None)
        cause: Text = (
            Joined([f"[{flaw.kind}.{flaw.name}] {flaw.key}", flaw.message], ": ") if flaw else ""
        )
    except _NONSENSE:
        cause = Msg("no pack gives it.")
    if cause:
        return Senseless(
            Msg(
                "{name}: line 1 holds content that cannot be played: {cause}",
                name=history.name,
                cause=cause,
            )
        )
    if first := next(differences(history.prefix(at)), None):
        return Senseless(
            Msg(
                "{name} cannot be read at step {at}: line {step} holds what today's rules "
                "do not give. `deadreckon audit` shows how they differ.",
                name=history.name,
                at=at,
                step=first.step + 1,
            )
        )
    return None
