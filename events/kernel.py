"""The events that every ruleset shares."""

from typing import Any

from msgspec import Raw

from deadreckon.events.event import Event, Value

FORMAT = 1

Face = int | str


class GameOpened(Event, frozen=True, kw_only=True):
    """The first event of a log. It holds all that is needed to read the rest."""

    format: int
    id: str
    ruleset: str
    revision: int
    scenario: str
    party: tuple[str, ...]
    seats: dict[str, tuple[str, ...]]
    options: dict[str, str]
    chance: str
    seed: str = ""
    commitment: str = ""
    position: bool = False
    bots: dict[str, str] = {}  # noqa: RUF012
    content: Raw
    as_played: bool = False
    packs: tuple[str, ...] = ()


class GameBranched(Event, frozen=True, kw_only=True):
    """From here on, the file is a game of its own."""

    id: str
    parent: str
    label: str = ""
    options: dict[str, str]
    chance: str
    seed: str = ""


class GameEnded(Event, frozen=True, kw_only=True):
    """`result` is `won` or `lost` for players on one side, `decided` or `drawn` for opponents.

    A game that the referee closed before its end is `abandoned`.
    """

    result: str
    cause: str
    winners: tuple[str, ...] = ()


class Contributed(Event, frozen=True, kw_only=True):
    """A seat's own part of the seed of sealed dice."""

    seat: str
    word: str


class SealOpened(Event, frozen=True, kw_only=True):
    """The secret of the sealed dice, whose SHA-256 is step 0's `commitment`."""

    preimage: str


class RoundBegan(Event, frozen=True, kw_only=True):
    """The only event that changes the round."""

    round: int


class Modifier(Value, frozen=True):
    """`source` changed `what` (`dice`, `target`, `total`, ...) by `amount`, under `rule`."""

    rule: str
    source: str
    what: str
    amount: int


class DiceRolled(Event, frozen=True, kw_only=True):
    """Faces as the dice showed them. `sides` is left out for a die numbered from 1, as `d6` is.

    A die succeeds at `target` or more, or on a face in `success`. With neither, it is just read.
    """

    reveals = True

    die: str
    faces: tuple[Face, ...]
    by: str
    purpose: str
    target: int = 0
    success: tuple[Face, ...] = ()
    sides: tuple[Face, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    stream: str
    counter: int

    @property
    def count(self) -> int:
        return len(self.faces)

    def succeeds(self, face: Face) -> bool | None:
        """`None` if the dice are just read."""
        if self.target:
            return isinstance(face, int) and face >= self.target
        return face in self.success if self.success else None


class HitsRolled(Event, frozen=True, kw_only=True):
    """Real dice were given by their result: so many `hits` of `count`. Their faces are unknown."""

    reveals = True

    die: str
    count: int
    hits: int
    by: str
    purpose: str
    target: int = 0
    success: tuple[Face, ...] = ()
    sides: tuple[Face, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    stream: str
    counter: int


class CardDrawn(Event, frozen=True, kw_only=True):
    """A card or token left a pile of `size`.

    With the pile sorted by name, the copies of `card` are the `span[1]` from index `span[0]` on.
    With none, a real card was named that the record did not have left in a hidden pile.
    Cards that left `unnamed` are no part of `size`, and are still counted in `span`.
    """

    reveals = True

    pile: str
    card: str
    by: str = ""
    size: int
    span: tuple[int, ...]
    stream: str
    counter: int
    unnamed: int = 0

    @property
    def was_not_left(self) -> bool:
        return self.span[1:] == (0,)


class EffectDrawn(Event, frozen=True, kw_only=True):
    """A real card was given by its `effect`, and discarded. It was one of `candidates`."""

    reveals = True

    pile: str
    effect: str
    candidates: tuple[str, ...]
    by: str = ""
    size: int
    stream: str
    counter: int


class Skipped(Event, frozen=True, kw_only=True):
    """The table forgot `what` was asked: a `roll`, a `draw`, or a kind of choice.

    `about` is the roll's purpose or the pile. With `phase` the rest of the phase was forgotten too,
    and each later question of it is one that `follows`.
    """

    what: str
    by: str = ""
    about: str = ""
    phase: bool = False
    follows: bool = False


class CardAdded(Event, frozen=True, kw_only=True):
    """The real `pile` has a card, or one more copy, that the game's content lacked."""

    pile: str
    card: str


class UnnamedCard(Value, frozen=True):
    """One of `candidates` left a pile: for its discards, or else for play."""

    candidates: tuple[str, ...]
    discarded: bool = False


class UnnamedSet(Event, frozen=True, kw_only=True):
    """Of the cards that a pile lists, exactly these have left it unnamed."""

    pile: str
    cards: tuple[UnnamedCard, ...]


class PileSet(Event, frozen=True, kw_only=True):
    """A deck or bag holds exactly these cards and discards."""

    pile: str
    cards: dict[str, int]
    discards: dict[str, int] = {}  # noqa: RUF012


class PileShuffled(Event, frozen=True, kw_only=True):
    """The discards went back into their pile."""

    pile: str


class CardDiscarded(Event, frozen=True, kw_only=True):
    """A card that was in play went to its pile's discards."""

    pile: str
    card: str
    by: str = ""


class ContentDefined(Event, frozen=True, kw_only=True):
    """A record was added to the game's content, or replaced, during play."""

    kind: str
    name: str
    record: dict[str, Any]


class Assumed(Event, frozen=True, kw_only=True):
    """A placement left something unsaid, and this default was taken."""

    subject: str
    attribute: str
    value: str


class Corrected(Event, frozen=True, kw_only=True):
    """The referee's placements follow. `abandon` drops the procedure that was under way."""

    author: str
    reason: str
    abandon: bool = False


class RefusalWaived(Event, frozen=True, kw_only=True):
    """The move breaks the rules in `cites`, and stands all the same."""

    author: str
    reason: str


class Amendment(Value, frozen=True):
    """So many steps after the undo are the `fix`, and so many more are earlier inputs `again`.

    With `instead`, the input that followed the undo's step is left out. A `redo` had no preview:
    it replaces a roll, or else skips what the enemy did unasked.
    """

    fix: int = 0
    again: int = 0
    instead: bool = False
    redo: bool = False


class Undone(Event, frozen=True, kw_only=True):
    """The state is again that of step `to`, under the options in force when it was undone."""

    to: int
    author: str
    reason: str = ""
    override: bool = False
    options: dict[str, str]
    amends: Amendment | None = None


class Marked(Event, frozen=True, kw_only=True):
    """Step `step` has a name."""

    name: str
    step: int
    author: str
    reason: str = ""


DRAWS = (CardDrawn, EffectDrawn)
ROLLS = (DiceRolled, HitsRolled)
CHANCES = (*ROLLS, *DRAWS)
