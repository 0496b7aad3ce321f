"""What the page changes in a game, on a service and in the app."""

from msgspec.structs import replace

from deadreckon.core.errors import Refused
from deadreckon.core.words import check_note
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays import session
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session.previews import Preview
from deadreckon.service.access import Visit
from deadreckon.service.cache import Raced
from deadreckon.service.schemas.games import AmendOrder, MoveOrder
from deadreckon.service.schemas.page import Label
from deadreckon.service.seats import Seats
from deadreckon.service.writes import amend, check_no_token, move


def make_move(visit: Visit, order: MoveOrder) -> Reply:
    """A move that crossed others with which it does not conflict is recorded after them."""
    if session.lands_after(visit.player(), order.move, order.expect):
        order = replace(order, expect=visit.history.head)
    return session.attempt(visit.player(), lambda: move(visit, order))


def preview(visit: Visit, order: AmendOrder) -> Preview | Reply:
    try:
        made = amend(visit, replace(order, dry_run=True)).done
    except (BadInput, Refused) as error:
        return session.complaint(visit.voice(error.message))
    assert made
    return session.preview_of(made, visit.voice)


def label(visit: Visit, order: Label) -> None:
    visit.referee_only(Msg("Naming a game is for the referee."))
    check_no_token(order)
    seats = visit.hosted.seats.bound_to(visit.history)
    _swap(visit, replace(seats, title=check_note(order.title, "name"), put_away=order.put_away))


def drop_request(visit: Visit) -> None:
    """Any seat may decline a request to undo or amend, and those who asked may withdraw it."""
    visit.no_spectator(Msg("An undo"))
    if visit.undo_request():
        _swap(visit, replace(visit.hosted.seats, undo=None))


def _swap(visit: Visit, seats: Seats) -> None:
    if not visit.hosted.swap_seats(seats):
        raise Raced(Msg("The seats changed meanwhile. Try again."))
