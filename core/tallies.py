"""What a ruleset's events mean in words that all games share, for odds, SQL and reports."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct, field

from deadreckon.events.event import Event
from deadreckon.events.message import Msg

Kind = Literal["attack", "kill", "wound", "death", "experience", "objective", "spawn"]
CARDS_HELD, DISTANCE = Msg("cards held"), Msg("distance of the enemy")
"""Two of a ruleset's `margins`."""


class Deed(Struct, frozen=True):
    """`actor` did something to `target`, in `place`, with `weapon`.

    `amount` is the hits of an `attack`, the figures of a `kill` (of the enemy), `death` (of a
    player's figure) or `spawn`, the wounds of a `wound`, or the points of `experience`. `side` is
    the target's, and `friendly` says that the actor is on it too.
    """

    kind: Kind
    actor: str = ""
    target: str = ""
    side: str = ""
    place: str = ""
    weapon: str = ""
    amount: int = 1
    friendly: bool = False


class Tally(Struct, frozen=True):
    """Each `event` whose fields equal `when` is a deed.

    `fields` maps the deed's fields to the event's, and `fixed` gives others one value. It is data,
    not a function, so that SQL can be made from it.
    """

    kind: Kind
    event: type[Event]
    fields: dict[str, str]
    fixed: dict[str, str | int | bool] = field(default_factory=dict)
    when: dict[str, str | int | bool] = field(default_factory=dict)


class Roster(Struct, frozen=True):
    """In each `event`, the figure in the field `figure` joins the side in the field `side`.

    Where seats play sides rather than figures, this tells SQL whose dice and deeds are whose.
    """

    event: type[Event]
    figure: str
    side: str


def deeds(tallies: Iterable[Tally], event: Event) -> Iterator[Deed]:
    """What an event counts as."""
    for tally in tallies:
        if type(event) is tally.event and all(
            getattr(event, k) == v for k, v in tally.when.items()
        ):
            values: dict[str, Any] = {k: getattr(event, v) for k, v in tally.fields.items()}
            values.update(tally.fixed)
            yield Deed(tally.kind, **values)
