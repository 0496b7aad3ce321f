"""The referee's steps: correction, undo, mark, branch and closing."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from deadreckon.core import catalogue
from deadreckon.core.chance import SEALED, SEEDED
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import History
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.engine.sealing import CONTRIBUTE
from deadreckon.core.engine.setup import SECRET_SEED
from deadreckon.core.errors import Reason, Refused
from deadreckon.core.words import check_name, check_note, fold
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event
from deadreckon.events.kernel import Amendment, GameBranched, GameEnded, Marked, SealOpened, Undone
from deadreckon.events.message import Msg
from deadreckon.events.step import (
    CHANCE_KINDS,
    RULED,
    BranchInput,
    CloseInput,
    CorrectionInput,
    MarkInput,
    MoveInput,
    Step,
    UndoInput,
    Waiver,
)

_SPACE = re.compile("[\t\xa0\xad\u1680\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]")
"""What keyboards and word processors put between words, seen or not."""


def move_entry(text: str, seat: str | None = None, waiver: Waiver | None = None) -> Entry:
    """A move as typed. A `waiver` is recorded only if the move needs it."""
    if waiver:
        waiver = Waiver(check_name(waiver.author, "author"), check_note(waiver.reason, "reason"))
    return Entry(MoveInput(text, waiver), seat)


def correction_entry(
    lines: Iterable[str], author: str, reason: str, abandon: bool, *, just_typed: bool = True
) -> Entry:
    """Placements, with their author and reason."""
    placements = tuple(line.encode(errors="replace").decode().strip() for line in lines)
    if not (placements or abandon):
        raise BadInput(Msg("A correction needs at least one placement."))
    if not all(_SPACE.sub(" ", line).isprintable() for line in placements):
        raise BadInput(Msg("A placement is one line, with no control characters."))
    said = CorrectionInput(placements, check_note(reason, "reason"), abandon)
    return Entry(said, check_name(author, "author"), just_typed=just_typed)


def undo_target(history: History[Any]) -> int:
    """The step before the last move or correction that still stands."""
    number = history.head
    while (number := history.beneath(number)[0]) > 0:
        if isinstance(history.steps[number].input, RULED):
            return history.previous(number)
        number = history.previous(number)
    raise Refused("undo", [Reason(catalogue.UNDO, Msg("there is no move to take back"))])


def revealing(history: History[Any], to: int, at: int | None = None) -> list[int]:
    """The steps with a roll, a draw or a revealed secret that an undo to `to` would take back.

    It is made after step `at`, or the last.
    """
    number, kept, found = history.head if at is None else at, to, []
    while (number := history.beneath(number)[0]) != (kept := history.beneath(kept)[0]):
        if number < kept:
            kept = history.previous(kept)
            continue
        if any(event.reveals for event in history.steps[number].events):
            found.append(number)
        number = history.previous(number)
    return found[::-1]


def check_seal(history: History[Any], to: int) -> None:
    """Refuse an undo that would change sealed dice, or let play follow their reveal."""
    if history.identity().chance != SEALED:
        return
    asked = history.steps[to].question
    if history.revealed:
        text = Msg("the dice are revealed, so no play follows; branch to play on")
    elif asked and asked.kind == CONTRIBUTE:
        text = Msg("a contribution to the dice is never taken back")
    else:
        return
    raise Refused(Msg("undo to step {to}", to=to), [Reason(catalogue.SEAL, text)])


def undo(
    recorder: Recorder[Any],
    to: int | None,
    author: str,
    reason: str = "",
    *,
    override: bool = False,
    key: str = "",
    amends: Amendment | None = None,
) -> Step:
    """Go back to the state after step `to`; by default, take back the last move."""
    history = recorder.history
    to = undo_target(history) if to is None else to
    if not 0 <= to < history.head:
        raise BadInput(
            Msg("An undo goes back to a step before the last, which is {head}.", head=history.head)
        )
    check_seal(history, to)
    seen = revealing(history, to)
    if seen and not override:
        text = Msg(
            "step {seen} rolled, drew or revealed something, so this needs an override",
            seen=seen[-1],
        )
        raise Refused(Msg("undo to step {to}", to=to), [Reason(catalogue.OVERRIDE, text)])
    event = Undone(
        rule=catalogue.OVERRIDE if seen else catalogue.UNDO,
        to=to,
        author=check_name(author, "author"),
        reason=check_note(reason, "reason"),
        override=bool(seen),
        options=history.identity().options,
        amends=amends,
    )
    return recorder.note(event.author, UndoInput(to), [event], key)


def close(recorder: Recorder[Any], author: str, secret: str = "", key: str = "") -> Step:
    """Abandon the game unless it has ended, and reveal its sealed dice. A script gives `secret`."""
    history = recorder.history
    if history.identity().chance == SEALED and not history.revealed:
        secret = recorder.secret()
    events: list[Event] = [SealOpened(rule=catalogue.SEAL, preimage=secret)] if secret else []
    if history.steps[-1].question:
        ended = GameEnded(rule=catalogue.ABANDON, result="abandoned", cause="closed-unfinished")
        events.insert(0, ended)
    if not events:
        raise Refused("abandon", [Reason(catalogue.OVER, Msg("the game is already over"))])
    return recorder.note(check_name(author, "author"), CloseInput(), events, key)


def _is_amending(history: History[Any]) -> bool:
    """Whether the next step is one of an amendment's, as an exported script gives them."""
    undo = history.steps[history.last_undo]
    amends = getattr(undo.events[0], "amends", None)
    return bool(amends and history.head < undo.step + amends.fix + amends.again)


def mark(
    recorder: Recorder[Any], name: str, at: int | None, author: str, reason: str = "", key: str = ""
) -> Step:
    """Name step `at`, or the last one."""
    history = recorder.history
    name = check_name(name, "mark")
    if fold(name) in history.mark_names and not _is_amending(history):
        raise BadInput(Msg("The game already has a mark {name!r}. Choose another name.", name=name))
    if at is not None and not 0 <= at <= history.head:
        raise BadInput(
            Msg("There is no step {at} to mark: the last is {head}.", at=at, head=history.head)
        )
    event = Marked(
        rule=catalogue.MARK,
        name=name,
        step=history.head if at is None else at,
        author=check_name(author, "author"),
        reason=check_note(reason, "reason"),
    )
    return recorder.note(event.author, MarkInput(), [event], key)


def branch(
    recorder: Recorder[Any],
    game_id: str,
    author: str,
    *,
    chance: str,
    seed: str = "",
    label: str = "",
    options: Mapping[str, str] | None = None,
) -> Step:
    """Make the recorder's game, which is a copy, a game of its own from here on."""
    history = recorder.history
    parent = history.identity()
    last = history.steps[-1]
    readings = parent.options | history.ruleset.catalogue.readings(options or {})
    if chance == SEEDED and last.question and last.question.kind in CHANCE_KINDS:
        raise BadInput(Msg("The game waits for real dice or cards here. Branch before the move."))
    event = GameBranched(
        rule=catalogue.BRANCH,
        secret=SECRET_SEED if seed else None,
        id=game_id,
        parent=parent.id,
        label=check_note(label, "label"),
        options=readings,
        chance=chance,
        seed=seed,
    )
    return recorder.note(check_name(author, "author"), BranchInput(), [event])
