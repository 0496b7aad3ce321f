"""The part of the state that every game has."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, wraps
from operator import itemgetter
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import astuple

from deadreckon.core.candidates import Candidates, still_possible
from deadreckon.core.content import Content
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import UnnamedCard
from deadreckon.events.message import Count, Msg, Text

C = TypeVar("C", bound=Content)
P = ParamSpec("P")
T = TypeVar("T")
_CONTENTS_KEPT = 32


def adjust(counts: dict[str, int], name: str, change: int) -> None:
    """Change a count, and drop a name whose count is no longer above zero."""
    count = counts.get(name, 0) + change
    if count > 0:
        counts[name] = count
    else:
        counts.pop(name, None)


class Pile(Struct):
    """A deck or bag. It has no order: a card is picked from what is left when it is first seen.

    `out` counts the cards in play. `hidden` says that one left in secret, after which a seat sees
    only how many cards there are. A card that left `unnamed` is still listed in `cards`, with its
    fellow candidates. Only reducers call the methods that change a pile.
    """

    cards: dict[str, int] = field(default_factory=dict)
    discards: dict[str, int] = field(default_factory=dict)
    out: dict[str, int] = field(default_factory=dict)
    hidden: bool = False
    unnamed: tuple[UnnamedCard, ...] | UnsetType = UNSET

    @property
    def size(self) -> int:
        return max(0, sum(self.cards.values()) - len(self.unnamed or ()))

    @property
    def discarded(self) -> int:
        return sum(self.discards.values()) + sum(each.discarded for each in self.unnamed or ())

    @property
    def gone(self) -> list[Candidates]:
        return [each.candidates for each in self.unnamed or ()]

    def copies(self) -> Counter[str]:
        """How many of each card there are, wherever they lie."""
        return Counter(self.cards) + Counter(self.discards) + Counter(self.out)

    def possible(self) -> dict[str, int]:
        """The cards that a draw could give."""
        return still_possible(self.cards, self.gone) if self.unnamed else self.cards

    def lose(self, card: UnnamedCard) -> None:
        """Count one card out, without knowing which."""
        self.unnamed = (*(self.unnamed or ()), card)

    def take(self, card: str) -> None:
        """Bring a card into play: from the pile, else from the discards, else as an extra copy."""
        adjust(self.cards if card in self.cards else self.discards, card, -1)
        adjust(self.out, card, 1)

    def discard(self, card: str) -> None:
        """Move a card from play to the discards."""
        adjust(self.out, card, -1)
        adjust(self.discards, card, 1)

    def put_back(self, card: str) -> None:
        """Move a card from play into the pile."""
        adjust(self.out, card, -1)
        adjust(self.cards, card, 1)

    def remove(self, card: str) -> None:
        """Move a card from play out of the game."""
        adjust(self.out, card, -1)

    def astray(self, held: Iterable[str]) -> Iterator[Text]:
        """For invariants: how the cards that are `held` differ from those that left the pile."""
        counts = Counter(held)
        if counts != self.out:
            for card in sorted({*counts, *self.out}):
                if counts[card] != self.out.get(card, 0):
                    out = Count(self.out.get(card, 0), card)
                    yield Msg("{cards} left the pile, and {n} held", cards=out, n=counts[card])


class Outcome(Struct, frozen=True):
    """How a game ended, as its `game_ended` event says."""

    result: str
    cause: str
    winners: tuple[str, ...] = ()


class State(Struct, Generic[C], kw_only=True, dict=True):
    """A ruleset's state extends this. Reducers change it in place, and nothing else does.

    A `cached_property` is no part of the state: it is neither copied nor shown.
    """

    scenario: str = ""
    round: int = 0
    outcome: Outcome | None = None
    seats: dict[str, tuple[str, ...]] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    piles: dict[str, Pile] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    defined: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    contributions: dict[str, str] = field(default_factory=dict)
    """With sealed dice, each seat's word. It is empty until it is given."""
    real_dice: bool = False
    """The game was opened with real dice and cards."""
    held: bool = False
    """A position waits for its first placements."""

    @cached_property
    def content(self) -> C:
        """The figures, cards and scenario of this game. The kernel sets it before any reducer."""
        raise AttributeError("this state belongs to no game, so it has no content")

    @cached_property
    def memo(self) -> dict[object, Any] | None:
        """What was worked out since the last event. Only a state that the engine runs has one."""
        return None

    @cached_property
    def lasting(self) -> dict[object, Any] | None:
        """As `memo`, but it outlives the events that the ruleset lists as `passing`."""
        return None

    def remember(self, *, afresh: bool) -> None:
        """For the engine: forget what was worked out. Unless `afresh`, nothing more is kept."""
        self.memo, self.lasting = ({}, {}) if afresh else (None, None)

    def seat_of(self, actor: str) -> str:
        """Who speaks for a figure or side. One that no seat was given is a seat of its own."""
        if actor in self.seats.get(actor, ()):
            return actor
        for seat, actors in self.seats.items():
            if actor in actors:
                return seat
        return actor


S = TypeVar("S", bound=State[Any])


def until_changed(work: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Keep what a function of the state gives until the next event. The result is only read."""

    @wraps(work)
    def remembered(state: S, /, *arguments: P.args, **named: P.kwargs) -> T:
        if (memo := state.memo) is None or named:
            return work(state, *arguments, **named)
        if (key := (work, arguments)) not in memo:
            memo[key] = work(state, *arguments, **named)
        found: T = memo[key]
        return found

    return remembered


def per_content(make: Callable[[S], T], *, reads_options: bool = True) -> Callable[[S], T]:
    """Keep what is made from nothing but a game's content and options, for all such games."""
    kept: dict[tuple[object, ...], tuple[object, T]] = {}

    def get(state: S) -> T:
        key = (type(state), id(state.content), *(state.options.items() if reads_options else ()))
        found = kept.get(key)
        if found is None:
            if len(kept) >= _CONTENTS_KEPT:
                kept.clear()
            # The content is kept too, so that no other can take its id meanwhile.
            found = kept[key] = (state.content, make(state))
        return found[1]

    return get


def check_size(state: State[Any]) -> None:
    """Rules compare pieces pair by pair, so a state with too many is neither written nor read."""
    names, getter = _collections(type(state))
    if sum(map(len, getter(astuple(state)))) <= limits.PIECES:
        return
    size, name = max(zip(map(len, getter(astuple(state))), names, strict=True))
    if size > limits.PIECES:
        raise BadInput(
            Msg(
                "The game's {things} are past the limit of {most:,}.",
                things=name,
                most=limits.PIECES,
            )
        )


@cache
def _collections(kind: Any) -> tuple[list[str], Callable[[Any], tuple[Any, ...]]]:
    names = [
        each.name for each in msgspec.structs.fields(kind) if each.default_factory in (dict, list)
    ]
    return names, itemgetter(*map(kind.__struct_fields__.index, names))


_pack = msgspec.msgpack.Encoder().encode


@cache
def _unpacker(kind: type[S]) -> msgspec.msgpack.Decoder[S]:
    return msgspec.msgpack.Decoder(kind)


class Snapshot(Generic[S]):
    """A state frozen as bytes, to be thawed any number of times."""

    def __init__(self, state: S) -> None:
        self._kind = type(state)
        self._data = _pack(state)
        self._content = state.content

    def thaw(self) -> S:
        state: S = _unpacker(self._kind).decode(self._data)
        state.content = self._content
        return state


def copy_of(state: S) -> S:
    """A state that shares nothing with `state` but its frozen content."""
    return Snapshot(state).thaw()
