"""What a role may add to a game. No step is lost, and none is made twice."""

import msgspec
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.engine import referee
from deadreckon.core.engine.amendment import draft, goes_back_to, redo_in
from deadreckon.core.engine.engine import STOP
from deadreckon.core.engine.lines import Inputs
from deadreckon.core.engine.lookahead import Lookahead, in_order
from deadreckon.core.engine.rebase import Fix
from deadreckon.core.engine.sealing import CONTRIBUTE, awaited
from deadreckon.core.engine.views import withholds
from deadreckon.core.errors import Reason, Refused, Unreadable
from deadreckon.core.sentences import agreed_by
from deadreckon.core.words import check_name, check_note, find
from deadreckon.events.errors import BadInput, Stale
from deadreckon.events.message import Msg, Name, names
from deadreckon.events.step import (
    REFEREE,
    CloseInput,
    CorrectionInput,
    MarkInput,
    MoveInput,
    Step,
    UndoInput,
    Waiver,
)
from deadreckon.replays.amend import amend as amending
from deadreckon.replays.amend import amended
from deadreckon.replays.any_game import Done
from deadreckon.replays.catch_up import CatchUp, Question
from deadreckon.replays.replies import done_of
from deadreckon.service import settings
from deadreckon.service.access import Visit
from deadreckon.service.cache import Raced
from deadreckon.service.links import holds_token
from deadreckon.service.problems import Forbidden, TooLarge
from deadreckon.service.schemas.games import (
    Amending,
    AmendOrder,
    CatchUpOrder,
    CorrectionOrder,
    LinkOrder,
    MarkOrder,
    MoveOrder,
    Proposal,
    SeatOrder,
    StepOrder,
    Summary,
    Undoing,
    UndoOrder,
    UndoRequest,
)
from deadreckon.service.seats import roles_of, seats_of


def take_seat(visit: Visit, order: SeatOrder) -> Summary:
    """Give the seat's word to sealed dice, if they still need it."""
    history = visit.history
    asked = history.steps[-1].question
    if asked and asked.kind == CONTRIBUTE and visit.role in awaited(history.state_at(history.head)):
        visit.player().do(f"{CONTRIBUTE} {order.contribution}")
    return visit.summary()


def reissue(visit: Visit, order: LinkOrder) -> dict[str, str]:
    """New tokens, which the old ones give way to. A seat may replace its own."""
    visit.no_spectator(Msg("Issuing links"))
    known = roles_of(visit.history)
    roles = [find(role, known, "role") for role in order.roles]
    if set(roles) - {visit.role}:
        visit.referee_only(Msg("Issuing another's link is for the referee."))
    seats, tokens = visit.hosted.seats.bound_to(visit.history).issue(
        roles or (known if visit.role == REFEREE else [visit.role])
    )
    if not visit.hosted.swap_seats(seats):
        raise Raced(Msg("The seats changed meanwhile. Try again."))
    return tokens


def move(visit: Visit, order: MoveOrder) -> Done:
    visit.no_spectator(Msg("A move"))
    waiver = None
    if order.waive is not None:
        visit.referee_only(Msg("A waiver is for the referee."))
        waiver = Waiver(order.author or REFEREE, order.waive)
    if redo := redo_in(visit.history, order.move):
        return _redo(visit, order, *redo)
    if first := _first(visit, order, MoveInput):
        _check_same_move(visit, first, order.move, waiver)
        return _told(visit, first)
    _check_expected(visit, order.expect)
    return visit.player().do(order.move, waiver=waiver, key=order.key)


def correct(visit: Visit, order: CorrectionOrder) -> Done:
    visit.referee_only(Msg("A correction is for the referee."))
    if first := _first(visit, order, CorrectionInput):
        return _told(visit, first)
    _check_expected(visit, order.expect)
    author, game = order.author or REFEREE, visit.player()
    return game.correct(
        order.placements, order.reason, author=author, abandon=order.abandon, key=order.key
    )


def catch_up_questions(visit: Visit) -> list[Question]:
    visit.referee_only(Msg("A correction is for the referee."))
    return visit.voice.all(list(CatchUp(visit.history).questions()))


def catch_up(visit: Visit, order: CatchUpOrder) -> Done:
    visit.referee_only(Msg("A correction is for the referee."))
    if first := _first(visit, order, CorrectionInput):
        return _told(visit, first)
    _check_expected(visit, order.expect)
    made = CatchUp(visit.history).take(order.answers)
    if not (lines := made.placements()):
        raise BadInput(Msg("Nothing differs, so nothing was written."))
    signed = {"key": order.key, "author": order.author, "reason": order.reason}
    same = CorrectionOrder(expect=order.expect, placements=lines, abandon=made.abandon, **signed)
    return correct(visit, same)


def mark(visit: Visit, order: MarkOrder) -> Done:
    visit.no_spectator(Msg("A mark"))
    if first := _first(visit, order, MarkInput):
        return _told(visit, first)
    game = visit.player(order.at)
    return game.mark(order.name, order.reason, author=order.author, key=order.key)


def abandon(visit: Visit, order: StepOrder) -> Done:
    visit.referee_only(Msg("Abandoning a game is for the referee."))
    if first := _first(visit, order, CloseInput):
        return _told(visit, first)
    return visit.player().abandon(author=order.author, key=order.key)


def undo(visit: Visit, order: UndoOrder) -> Undoing:
    """A seat takes back its own moves if they showed nothing new. For more, all must agree."""
    visit.no_spectator(Msg("An undo"))
    if first := _first(visit, order, UndoInput):
        return Undoing(_told(visit, first))
    _check_expected(visit, order.expect)
    history = visit.history
    to = referee.undo_target(history) if order.to is None else visit.player(order.to).step
    reason = order.reason
    if visit.role != REFEREE and to < history.head and _needs_consent(visit, to, order.override):
        request = _consent(visit, to, check_note(reason, "reason"))
        if request.awaited:
            return Undoing(request=request)
        reason = agreed_by(request.agreed, request.reason[:1500])
    game = visit.player(to)
    return Undoing(game.undo(reason, author=order.author, override=order.override, key=order.key))


def amend(visit: Visit, order: AmendOrder) -> Amending:
    """It takes back what an undo would, so it needs the same consent."""
    visit.no_spectator(Msg("An amendment"))
    if order.placements:
        visit.referee_only(Msg("A correction is for the referee."))
    history, role, redo = visit.history, visit.role, order.redo
    if first := _amendment_made(visit, order):
        last = history.steps[first.step + first.more]
        told = amended(history, first.step, last.step, role)
        return Amending(visit.voice.all(replace(told, step=last.step, receipt=last.receipt)))
    _check_expected(visit, order.expect)
    at, moves = visit.player(order.at).step, tuple(check_note(m, "move") for m in order.moves)
    fix = Fix(
        skip=order.skip,
        placements=tuple(order.placements),
        moves=moves,
        answers=tuple(check_note(each, "answer") for each in order.answers),
        reason=check_note(order.reason, "reason"),
        author=order.author or role,
    )
    to = goes_back_to(history, at, fix)
    is_shared = role != REFEREE and _needs_consent(visit, to, override=True)
    if is_shared and not order.dry_run:
        if not withholds(history.ruleset, role):
            draft(history, at, fix, redo=redo)  # Nobody is asked to agree to what is refused.
        request = _consent(
            visit, to, fix.reason, Proposal(str(at), fix.skip, moves, fix.answers, redo)
        )
        if request.awaited:
            return Amending(request=request)
        fix = replace(fix, reason=agreed_by(request.agreed, request.reason[:1500]))
    how = {"dry_run": order.dry_run, "redo": redo, "agreed": is_shared}
    made = amending(visit.hosted.recorder, at, fix, role, key=order.key, **how)
    return Amending(visit.voice.all(made))


def _amendment_made(visit: Visit, order: StepOrder) -> Step | None:
    first = _first(visit, order, UndoInput)
    if first and not getattr(first.events[0], "amends", None):
        raise _reused(first)
    return first


def _redo(visit: Visit, order: MoveOrder, at: int, fix: Fix) -> Done:
    if first := _amendment_made(visit, order):
        return _told(visit, first)
    same = AmendOrder(
        expect=order.expect,
        at=str(at),
        skip=fix.skip,
        redo=True,
        moves=[*fix.moves],
        key=order.key,
        author=order.author,
    )
    if request := amend(visit, same).request:
        cause = Msg(
            "it waits for {seats} to ask the same, or for the referee", seats=names(request.awaited)
        )
        raise Refused(order.move, [Reason(catalogue.OVERRIDE, cause)])
    return _told(visit, visit.history.steps[order.expect + 1])


def _needs_consent(visit: Visit, to: int, override: bool) -> bool:
    history = visit.history
    if history.steps[-1].question is None:
        visit.referee_only(
            Msg("An undo once the game is over, and its secrets are out, is for the referee.")
        )
    referee.check_seal(history, to)
    kept, live = set(history.live(to)), history.live()
    dropped = [history.steps[number] for number in live if number not in kept]
    if any(isinstance(step.input, CorrectionInput) for step in dropped):
        visit.referee_only(Msg("Taking back a correction is for the referee."))
    if referee.revealing(history, to):
        return override  # Without it, the undo itself is refused, with its rule.
    others = (step.by != visit.role for step in dropped if not isinstance(step.input, MarkInput))
    return any(others) or to not in live


def _consent(visit: Visit, to: int, reason: str, amend: Proposal | None = None) -> UndoRequest:
    standing = visit.undo_request()
    if standing is None or (standing.to, standing.amend) != (to, amend):
        standing = UndoRequest(to, visit.history.head, reason, (), (), amend)
    agreed = tuple(dict.fromkeys([*standing.agreed, visit.role]))
    missing = tuple(seat for seat in seats_of(visit.history) if seat not in agreed)
    request = replace(standing, agreed=agreed, awaited=missing)
    if missing and not visit.hosted.swap_seats(replace(visit.hosted.seats, undo=request)):
        raise Raced(Msg("Another seat spoke meanwhile. Try again."))
    return request


def check_no_token(order: msgspec.Struct) -> None:
    """A link pasted into a reason or a name would be in the log for good."""
    if holds_token(msgspec.json.encode(order).decode()):
        raise BadInput(Msg("This holds a link's token, which would be in the log for all to read."))


def _first(visit: Visit, order: StepOrder, kind: type) -> Step | None:
    """The step that this request already made, if it is a retry. Else it may make one."""
    if order.author and visit.role != REFEREE:
        raise Forbidden(Msg("A seat signs with its own name."))
    check_no_token(order)
    signed = order.author and kind is not MoveInput
    step = visit.hosted.keyed(
        order.key, check_name(order.author, "author") if signed else visit.role
    )
    if step and not isinstance(step.input, kind):
        raise _reused(step)
    if step is None and kind is not CloseInput:
        _check_room(visit, is_note=kind in (MarkInput, UndoInput))
    return step


def _check_room(visit: Visit, *, is_note: bool) -> None:
    """Each seat has a share of the log, so that none can use up the others' or the referee's."""
    hosted, role = visit.hosted, visit.role
    if hosted.size > settings.LOG_BYTES:
        raise TooLarge(
            Msg("The log is past the service's limit of {most:,} bytes.", most=settings.LOG_BYTES)
        )
    if role == REFEREE:
        return
    if is_note and hosted.noted[role] > settings.NOTE_BYTES:
        raise TooLarge(
            Msg(
                "{seat}'s marks and undos are past the limit of {most:,} bytes. Ask the referee.",
                seat=Name(role),
                most=settings.NOTE_BYTES,
            )
        )
    share = settings.LOG_BYTES // (1 + max(len(hosted.written), len(visit.history.opened.seats)))
    if hosted.written[role] > share:
        raise TooLarge(
            Msg(
                "{seat} is past a seat's share of the log, {most:,} bytes. Ask the referee.",
                seat=Name(role),
                most=share,
            )
        )


def _check_same_move(visit: Visit, step: Step, text: str, waiver: Waiver | None) -> None:
    """The log holds a move in its proper words, so other words are heard again to compare.

    Of a line that was refused part way, only the steps through its last roll or draw are there.
    """
    assert isinstance(step.input, MoveInput)
    if text == step.input.move:
        return
    history, last = visit.history, step.step + step.more
    source = Inputs(history.ruleset, text, visit.role, waiver, defaults=True)
    try:
        ahead = Lookahead.at(history, step.step - 1)
        entry = source(ahead.state, ahead.question) if ahead.question else STOP
        said = ahead.play(in_order([] if entry is STOP else [entry])).steps[0].input
        for later in (Lookahead.at(history, number) for number in range(step.step, last)):
            if later.question:
                source(later.state, later.question)
    except (Refused, Unreadable):
        raise _reused(step) from None
    if not isinstance(said, MoveInput) or said.move != step.input.move:
        raise _reused(step)
    if source.rest and history.steps[last].question:
        raise BadInput(
            Msg(
                "This line was recorded only up to step {step}, without {rest!r}. Send the rest "
                "with a new key.",
                step=last,
                rest=source.rest[:200],
            )
        )


def _reused(step: Step) -> BadInput:
    return BadInput(
        Msg("Step {step} has this key, and was another request. Choose a new key.", step=step.step)
    )


def _check_expected(visit: Visit, expect: int) -> None:
    if expect != visit.history.head:
        raise Stale(
            Msg(
                "The game is at step {head}, not {expect}; nothing was written. "
                "Look and try again.",
                head=visit.history.head,
                expect=expect,
            )
        )


def _told(visit: Visit, step: Step) -> Done:
    """With the steps that were written together with it."""
    steps = visit.history.steps[step.step : step.step + step.more + 1]
    return visit.voice.all(done_of(visit.history, steps, visit.role))
