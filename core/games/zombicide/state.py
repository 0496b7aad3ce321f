"""The state of a Zombicide game, and the plain questions that can be asked of it."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from msgspec import UNSET, Struct, UnsetType, field

from deadreckon.core import state, table
from deadreckon.core.games.zombicide.board.geometry import Board, Map
from deadreckon.core.games.zombicide.content import LEVELS, Content, Hero
from deadreckon.events.zombicide import Special

if TYPE_CHECKING:
    from deadreckon.core.games.zombicide.rules.edition import Edition

SLOTS = {"hand": 2, "body": 1, "backpack": 5}
HOARD = "hoard"
THRESHOLDS = (0, 7, 19, 43)
PHASES = ("setup", "players", "zombies", "spawn", "end")

ZOMBIE_DECK = "zombies"
OBJECTIVE_BAG = "objectives"
EQUIPMENT_DECKS = ("equipment", "starting", "vault")

ASIDE = "aside"
"""Where figures stand that a position keeps out of the reserve, and off the board."""

_NOBODY_IN_PARTICULAR = Hero()


def level_of(xp: int) -> str:
    return LEVELS[bisect_right(THRESHOLDS, xp, 1) - 1]


class Survivor(Struct):
    """One with a `fate` is off the board. `level` is the last whose skill was taken.

    `empty` lists the weapons to reload, and `statuses` says until when each lasts.
    """

    name: str
    zone: str
    fate: str = ""
    wounds: int = 0
    xp: int = 0
    level: str = "blue"
    skills: list[str] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    backpack: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)
    statuses: dict[str, str] = field(default_factory=dict)
    gifts: int = 0
    carried: dict[str, int] | UnsetType = UNSET

    def slot(self, name: str) -> list[str]:
        return self.hand if name == "hand" else self.body if name == "body" else self.backpack

    def places(self, slot: str) -> int:
        """How many cards a slot takes."""
        return SLOTS[slot] + 2 * (slot == "backpack" and HOARD in self.skills)

    @property
    def cards(self) -> list[str]:
        return self.hand + self.body + self.backpack


class Arranging(Struct, frozen=True):
    """Cards move for free until the next action."""

    trade: bool = False
    partner: str = ""


class Turn(Struct):
    """`used` lists each action taken and skill used; `granted`, the skills that owe an action."""

    survivor: str
    extra: bool = False
    spent: int = 0
    used: list[str] = field(default_factory=list)
    granted: list[str] = field(default_factory=list)
    arranging: Arranging | None = None


class Token(Struct, frozen=True):
    kind: str
    zone: str
    colour: str = ""
    state: str = ""

    def __str__(self) -> str:
        return " ".join(word for word in (self.kind, self.zone, self.colour, self.state) if word)


class State(state.State[Content], kw_only=True):
    """Each edition has a subclass, which names it and may add fields.

    `zombies` counts each kind by zone, or by an edition's pool beside the board, and
    `in_use` counts the figures that have left the reserve. `turns` is a stack, since an extra
    turn can interrupt another. `killers` lists who has killed a zombie this round.
    `just_fell` is whether a survivor has fallen, and none has played since in this round.
    """

    if TYPE_CHECKING:  # msgspec would try to resolve the name, which only type checkers import.
        edition: ClassVar["Edition"]

    board: Board = field(default_factory=Board)
    opened: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    noise: dict[str, int] = field(default_factory=dict)
    survivors: list[Survivor] = field(default_factory=list)
    zombies: dict[str, dict[str, int]] = field(default_factory=dict)
    in_use: dict[str, int] = field(default_factory=dict)
    killers: list[str] = field(default_factory=list)
    just_fell: bool = False
    phase: str = "players"
    first_player: str = ""
    turns: list[Turn] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)
    ordered: bool = False
    defeats: list[str] = field(default_factory=list)
    specials: list[Special] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    tiles: tuple[str, ...] | UnsetType = UNSET

    @property
    def map(self) -> Map:
        return self.board.map

    @property
    def cells(self) -> dict[str, str]:
        """On tiles, the zone of each cell that is part of a larger one."""
        return self.map.parts if self.tiles else {}

    def survivor(self, name: str) -> Survivor:
        for survivor in self.survivors:
            if survivor.name == name:
                return survivor
        raise KeyError(name)

    def names(self) -> list[str]:
        return [survivor.name for survivor in self.survivors]

    def hero(self, name: str) -> Hero:
        """A survivor's card. One made up for a position has a blank card."""
        return self.content.survivors.get(name, _NOBODY_IN_PARTICULAR)

    def standing(self) -> list[Survivor]:
        """The survivors on the board."""
        return [survivor for survivor in self.survivors if not survivor.fate]

    def survivors_in(self, zone: str) -> list[Survivor]:
        return [each for each in self.survivors if each.zone == zone and not each.fate]

    @property
    def allies(self) -> list[str]:
        """The kinds of token that count as figures on the survivors' side."""
        allies = self.edition.allies
        return list(filter(self._lives, allies)) if allies else []

    def _lives(self, ally: str) -> bool:
        lives = self.edition.tokens[ally].lives
        return not lives or lives(self)

    def allies_in(self, zone: str) -> list[str]:
        """The kinds of allied figure in a zone."""
        allies = self.allies
        return allies and [kind for kind in allies if self.has_token(kind, zone)]

    def turn_under_way(self, name: str) -> Turn | None:
        """The survivor's turn, if they are the one acting. Only this one may be changed."""
        return self.turns[-1] if self.turns and self.turns[-1].survivor == name else None

    def turn_of(self, name: str) -> Turn:
        """For reading: the survivor's turn under way, or else the one that they would begin."""
        return self.turn_under_way(name) or Turn(name)

    def danger(self) -> str:
        """The highest level among the survivors on the board."""
        return level_of(max([each.xp for each in self.survivors if not each.fate], default=0))

    def crowd(self, zone: str) -> int:
        """How many zombies a zone holds."""
        return sum(self.zombies[zone].values()) if zone in self.zombies else 0

    def zombies_in(self, zone: str) -> dict[str, int]:
        """A copy of a zone's zombies, in targeting order."""
        here = self.zombies.get(zone, {})
        return {kind: here[kind] for kind in self.ranked(here)} if len(here) > 1 else dict(here)

    def ranked(self, kinds: Iterable[str]) -> list[str]:
        records = self.content.zombies
        return sorted(kinds, key=lambda kind: (records[kind].rank, records[kind].toughness, kind))

    def infested(self) -> list[str]:
        """The zones of the board that hold zombies."""
        return [zone for zone in self.map.zones if zone in self.zombies]

    def reserve(self, kind: str) -> int:
        return self.content.zombies[kind].figures - self.in_use.get(kind, 0)

    def has_token(self, kind: str, zone: str = "") -> bool:
        for each in self.tokens:  # noqa: SIM110 (twice as fast, and asked at every move)
            if each.kind == kind and (not zone or each.zone == zone):
                return True
        return False

    def tokens_of(self, kind: str, zone: str = "") -> list[Token]:
        return [each for each in self.tokens if each.kind == kind and zone in ("", each.zone)]


Table: TypeAlias = table.Table[State]
