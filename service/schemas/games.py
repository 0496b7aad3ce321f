"""The bodies of requests and answers about games and their steps."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from deadreckon.core.state import Outcome
from deadreckon.events.message import Text
from deadreckon.events.step import Asked
from deadreckon.replays.amend import Amended
from deadreckon.replays.any_game import Done
from deadreckon.replays.story import Passage

At = Annotated[str, Meta(max_length=200)]
"""A point: `41`, `-1`, `round:3` or `mark:NAME`."""
Key = Annotated[str, Meta(max_length=100)]


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The body of a request."""


class PackText(Order, frozen=True, kw_only=True):
    """A pack's `text`, or else the `data` of its file, in base 64."""

    name: Annotated[str, Meta(max_length=200)] = "pack"
    text: str = ""
    data: bytes = b""


class NewGame(Order, frozen=True, kw_only=True):
    """`dice` are `sealed` unless a `seed` is given, or `seeded` or `table` is asked for.

    The service's box lies under the `packs`, unless `box` is false.
    """

    ruleset: str
    scenario: str = ""
    party: list[str] = field(default_factory=list)
    players: dict[str, list[str]] = field(default_factory=dict)
    packs: list[PackText] = field(default_factory=list)
    box: bool = True
    options: dict[str, str] = field(default_factory=dict)
    dice: str = ""
    seed: str = ""
    as_played: bool = False


class SeatOrder(Order, frozen=True, kw_only=True):
    """`contribution` is the seat's own random word for sealed dice."""

    contribution: Annotated[str, Meta(pattern="^[0-9A-Za-z]{1,64}$")]


class LinkOrder(Order, frozen=True, kw_only=True):
    """The seats, `referee` or `spectator` whose links to replace. None means all that one may."""

    roles: list[str] = field(default_factory=list)


class StepOrder(Order, frozen=True, kw_only=True):
    """A request for a step. Sent again with the same `key`, it gets its first answer.

    Only the referee may name an `author`.
    """

    key: Key = ""
    author: str = ""


class MoveOrder(StepOrder, frozen=True, kw_only=True):
    """`expect` is the last step that the sender saw. `waive` is the referee's reason to waive."""

    move: str
    expect: int
    waive: str | None = None


class UndoOrder(StepOrder, frozen=True, kw_only=True):
    expect: int
    to: At | None = None
    override: bool = False
    reason: str = ""


class AmendOrder(StepOrder, frozen=True, kw_only=True):
    """`skip` leaves out the step `at`. `placements` and `moves` come in its place, or after it.

    `answers` are for questions that are newly asked.
    `redo` is for agreeing to a seat's `redo FACES`.
    """

    expect: int
    at: At
    skip: bool = False
    moves: Annotated[list[str], Meta(max_length=100)] = field(default_factory=list)
    placements: Annotated[list[str], Meta(max_length=500)] = field(default_factory=list)
    answers: Annotated[list[str], Meta(max_length=100)] = field(default_factory=list)
    reason: str = ""
    redo: bool = False
    dry_run: bool = False


class CorrectionOrder(StepOrder, frozen=True, kw_only=True):
    expect: int
    placements: Annotated[list[str], Meta(max_length=500)]
    reason: str = ""
    abandon: bool = False


class CatchUpOrder(StepOrder, frozen=True, kw_only=True):
    """`answers` has what differs, by the keys of the questions."""

    expect: int
    answers: Annotated[dict[str, str], Meta(max_length=500)]
    reason: str = ""


class MarkOrder(StepOrder, frozen=True, kw_only=True):
    name: str
    at: At | None = None
    reason: str = ""


class BranchOrder(Order, frozen=True, kw_only=True):
    at: At | None = None
    fresh_dice: bool = False
    seed: str = ""
    label: str = ""
    options: dict[str, str] = field(default_factory=dict)


class DiffOrder(Order, frozen=True, kw_only=True):
    """From the point `at` to the point `to`, which may be in an `other` game, with its token."""

    at: At | None = None
    to: At | None = None
    other: str = ""
    other_token: str = ""


class Proposal(Struct, frozen=True):
    """The fields of an amendment that each seat must send alike."""

    at: str
    skip: bool
    moves: tuple[str, ...]
    answers: tuple[str, ...] = ()
    redo: bool = False


class UndoRequest(Struct, frozen=True):
    """An undo to step `to` that waits for consent. It lapses with any step `after` this one."""

    to: int
    after: int
    reason: str
    agreed: tuple[str, ...]
    awaited: tuple[str, ...]
    amend: Proposal | None = None


class Amending(Struct, frozen=True):
    """The amendment is `done` or previewed, or else it is a `request`."""

    done: Amended | None = None
    request: UndoRequest | None = None


class Undoing(Struct, frozen=True):
    """The undo is `done`, or else it is a `request`."""

    done: Done | None = None
    request: UndoRequest | None = None


class Summary(Struct, frozen=True, kw_only=True):
    """A game as it stands, for the `role` that asks. `sees_all` says that nothing is kept from it.

    `id` is the service's, and `game_id` the log's own. `awaited` seats owe sealed dice a word.
    With `damage`, which is among the `warnings` too, `step` is the last that is sound.
    """

    id: str
    game_id: str
    name: str
    ruleset: str
    scenario: str
    dice: str
    seats: dict[str, tuple[str, ...]]
    step: int
    receipt: str
    round: int
    question: Asked | None
    outcome: Outcome | None
    awaited: tuple[str, ...]
    undo: UndoRequest | None
    parent: str
    label: str
    role: str
    sees_all: bool
    warnings: tuple[Text, ...]
    damage: Text = ""
    title: str = ""
    put_away: bool = False
    played_at: str = ""
    campaign: str = ""


class Unreadable(Struct, frozen=True):
    id: str
    name: str
    problem: str


class ListedCampaign(Struct, frozen=True, kw_only=True):
    """`games` are the ids of those of its games that are here, in the order of play."""

    id: str
    title: str
    ruleset: str
    players: tuple[str, ...]
    games: tuple[str, ...]
    state: str
    put_away: bool
    played_at: str


class Listing(Struct, frozen=True):
    """One page of the `total` games and campaigns, the last changed first."""

    total: int
    games: tuple[Summary, ...]
    unreadable: tuple[Unreadable, ...]
    campaigns: tuple[ListedCampaign, ...] = ()


class Seating(Struct, frozen=True):
    """A game's new links, by role, and the tokens in them. They are never shown again.

    An upload that `added` steps to a hosted game has no new links.
    """

    id: str
    links: dict[str, str]
    tokens: dict[str, str]
    added: int = 0


class Entry(Struct, frozen=True):
    """One step as a role may know it: in words, and as its `record` in the log."""

    step: int
    receipt: str
    passage: Passage
    record: dict[str, Any]


class Steps(Struct, frozen=True):
    """A page of steps. There are more if the last of them is not `head`."""

    head: int
    steps: tuple[Entry, ...]


class Relative(Struct, frozen=True):
    """A game of the same tree. It left the game `parent` after step `fork`; a root has neither.

    `game_id` and `ancestors` are the logs' own ids.
    """

    id: str
    name: str
    parent: str
    fork: int | None
    label: str
    step: int
    outcome: Outcome | None
    game_id: str
    ancestors: tuple[str, ...]
    round: int
    ending: str


class Health(Struct, frozen=True):
    status: str
