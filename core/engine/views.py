"""The one redaction: what a seat may see of a step or a state.

A seat of `None`, or the referee's, sees everything. `SPECTATOR` sees what is public.
"""

from collections.abc import Iterable, Iterator
from operator import setitem
from typing import Any, TypeVar

from msgspec import UNSET, Raw, Struct
from msgspec.structs import replace

from deadreckon.core.chance import Luck
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import Pile, S, copy_of
from deadreckon.events.event import HIDDEN
from deadreckon.events.kernel import CardDrawn, GameBranched, GameOpened
from deadreckon.events.step import REFEREE, Step

SPECTATOR = "spectator"

T = TypeVar("T", bound=Struct)


def sees_all(seat: str | None) -> bool:
    return seat is None or seat == REFEREE


def withholds(ruleset: Ruleset[Any], seat: str | None) -> bool:
    """Whether the ruleset may keep something from this seat."""
    return ruleset.has_secrets and not sees_all(seat)


def holds_secrets(ruleset: Ruleset[Any], steps: Iterable[Step]) -> bool:
    """Whether anything but the seed is kept from any seat."""
    return ruleset.has_secrets or any(map(has_secret, steps))


def has_secret(step: Step) -> bool:
    """Other than the seed."""
    return any(
        getattr(each, "secret", None) and not isinstance(each, (GameOpened, GameBranched))
        for each in (step.input, *step.events)
    )


def redact(value: T, seat: str | None) -> T:
    """An event or input with the fields that `seat` may not see blanked."""
    secret = getattr(value, "secret", None)
    if secret is None or sees_all(seat):
        return value
    if isinstance(value, CardDrawn):
        value = replace(value, unnamed=0)
    if seat in secret.seats:
        # Where a card lay among those left would tell its drawer what the others have drawn.
        return replace(value, span=()) if isinstance(value, CardDrawn) else value
    return replace(value, **{name: _blank(getattr(value, name)) for name in secret.fields})


def _blank(value: Any) -> Any:
    if isinstance(value, str):
        return HIDDEN
    if isinstance(value, Raw):
        return Raw(b"null")
    return type(value)() if isinstance(value, (int, tuple, dict)) else None


def redact_step(step: Step, seat: str | None) -> Step:
    """A step as `seat` may see it. It no longer matches its hash: a view is not a log."""
    if sees_all(seat):
        return step
    events = tuple(redact(event, seat) for event in step.events)
    return replace(step, input=redact(step.input, seat), events=events, salt="", key="")


def view_of(ruleset: Ruleset[S], state: S, seat: str | None) -> S:
    """The state as `seat` may know it. Where nothing is hidden it is `state` itself."""
    hides = ruleset.has_secrets
    for pile in state.piles.values():
        hides = hides or pile.hidden
    if not hides or sees_all(seat):
        return state
    view = copy_of(state)
    conceal(ruleset, view, seat)
    return view


def conceal(ruleset: Ruleset[S], state: S, seat: str | None) -> None:
    """Blank, in place, what `seat` may not know."""
    if seat is None or sees_all(seat):
        return
    for pile in (each for each in state.piles.values() if each.hidden):
        counts = (pile.size, pile.discarded, sum(pile.out.values()))
        pile.cards, pile.discards, pile.out = ({HIDDEN: n} if n else {} for n in counts)
        pile.unnamed = UNSET
    ruleset.conceal(state, seat)


def deal_afresh(ruleset: Ruleset[S], state: S, seat: str | None, luck: Luck) -> None:
    """In place, put the cards that `seat` has not seen back in their pile, and deal again.

    A number that is hidden with a card, such as progress towards it, stays blank.
    """
    slots = []
    for holder, key, seen in list(_hidden_slots(state, view_of(ruleset, state, seat))):
        if seen == HIDDEN:
            slots.append((holder, key))
        else:
            _put(holder, key, seen)
    for pile in (each for each in state.piles.values() if each.hidden):
        own = [slot for slot in slots if _held(*slot) in pile.out]
        for slot in own:
            pile.put_back(_held(*slot))
        unseen = [card for card, count in sorted(pile.cards.items()) for _ in range(count)]
        for (holder, key), card in zip(own, luck.shuffled(unseen), strict=False):
            pile.take(card)
            _put(holder, key, card)
        for counts in (pile.cards, pile.out):  # Their order would tell what was put back.
            counts.update({card: counts.pop(card) for card in sorted(counts)})


def _hidden_slots(whole: Any, seen: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Each place of a state that a view of it has blanked: its holder, its key and the blank."""
    keys: Iterable[Any] = ()
    if isinstance(whole, Struct) and not isinstance(whole, Pile):
        keys = whole.__struct_fields__
    elif isinstance(whole, dict):
        keys = [key for key in whole if key in seen]
    elif isinstance(whole, list):
        keys = range(min(len(whole), len(seen)))
    for key in keys:
        own, other = _held(whole, key), _held(seen, key)
        if own != other and (other == HIDDEN or isinstance(other, int)):
            yield whole, key, other
        elif own != other and type(own) is type(other):
            yield from _hidden_slots(own, other)


def _held(holder: Any, key: Any) -> Any:
    return getattr(holder, key) if isinstance(holder, Struct) else holder[key]


def _put(holder: Any, key: Any, value: Any) -> None:
    (setattr if isinstance(holder, Struct) else setitem)(holder, key, value)


def seats_in(ruleset: Ruleset[S], state: S) -> list[str]:
    """The players' seats, and one for each figure that was given to none."""
    return list(dict.fromkeys([*state.seats, *map(state.seat_of, ruleset.actors(state))]))
