"""What an amendment changes: in the record, and on the real board."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.amendment import draft
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_in, with_speaker
from deadreckon.core.engine.rebase import Fix, Replayed
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.engine.second_table import Misfit
from deadreckon.core.engine.views import SPECTATOR, redact_step, sees_all, view_of, withholds
from deadreckon.core.values import values_of
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Text
from deadreckon.replays import diff
from deadreckon.replays.chores import chores


class Amended(Struct, frozen=True, kw_only=True):
    """`changes` are those of the game's end, and `chores` bring the real board in line with them.

    Once it is written, `step` is the last of its steps. A request that is sent again has no
    `replayed`, since the log does not keep what did not fit.
    """

    changes: tuple[Text, ...]
    chores: tuple[Text, ...]
    replayed: Replayed | None = None
    step: int = 0
    receipt: str = ""


def amend(
    recorder: Recorder[Any],
    at: int,
    fix: Fix,
    seat: str | None,
    *,
    dry_run: bool = False,
    redo: bool = False,
    agreed: bool = False,
    key: str = "",
) -> Amended:
    """Amend step `at` for a seat. Its moves may be any seat's if all have `agreed`."""
    history = recorder.history
    if seat == SPECTATOR:
        raise BadInput(Msg("A spectator makes no moves."))
    if fix.placements and not sees_all(seat):
        raise BadInput(Msg("A correction is for the referee."))
    if dry_run and withholds(history.ruleset, seat):
        raise BadInput(Msg("A preview could show a secret: it is for the referee."))
    fix = fix if sees_all(seat) or seat is None else replace(fix, author=seat)
    made = draft(history, at, fix, None if agreed else seat, redo=redo)
    told = amended(made.history, history.head + 1, made.history.head, seat, made.replayed)
    if dry_run:
        return told
    last = recorder.write_whole(made.steps, key)[-1]
    return replace(told, step=last.step, receipt=last.receipt)


def amended(
    history: History[Any], first: int, last: int, seat: str | None, replayed: Replayed | None = None
) -> Amended:
    """What the steps from `first` to `last` changed, as `seat` may know it."""
    ruleset = history.ruleset
    old, new = (view_of(ruleset, history.state_at(n), seat) for n in (first - 1, last))
    changes = diff.changes(values_of(ruleset, old), values_of(ruleset, new))
    if replayed and withholds(ruleset, seat):
        replayed = replace(
            replayed,
            left_out=tuple(_as_seen(history, each, seat) for each in replayed.left_out),
            stopped=replayed.stopped and _as_seen(history, replayed.stopped, seat),
            waiting="",
            unfit=tuple(_as_seen(history, each, seat) for each in replayed.unfit),
            added=(),
            lost=tuple(_as_seen(history, each, seat) for each in replayed.lost),
        )
    return Amended(
        changes=tuple(diff.in_words(changes)),
        chores=tuple(chores(ruleset.scene(old), ruleset.scene(new))),
        replayed=replayed,
    )


def _as_seen(history: History[Any], misfit: Misfit, seat: str | None) -> Misfit:
    """A reason may speak of a hand of cards, and says so nowhere."""
    step = redact_step(history.steps[misfit.step], seat)
    return Misfit(step.step, with_speaker(step.by, said_in(step)), Msg("it is not played again"))
