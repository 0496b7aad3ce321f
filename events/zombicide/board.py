"""The board, its tokens, and the quest played on it."""

from deadreckon.events import limits
from deadreckon.events.event import Event, Value

POOLS = ("horde",)
"""The editions' places beside the board, which an event may name where it names a zone."""
TERRAINS = (
    "street",
    "building",
    "vault",
    "waterhole",
    "ruin",
    "walkway",
    "breach",
    "ice",
    "bridge",
)
EDGE_KINDS = (
    *("opening", "wall", "door", "open-door", "vault-door", "open-vault-door", "hedge", "ledge"),
    *("barrier", "barred-hedge", "barred-ledge", "barred-doorway", "rampart", "stairs", "ladder"),
    "parapet",
)
"""The kinds of zone and of edge that a log may hold, whichever edition it is of."""


class Edge(Value, frozen=True):
    """What lies between zones `a` and `b`, which are in name order. A coloured door is locked.

    Along a border of several cells, `walled` lists those that are wall instead, each as the row
    and column of the cells either side.
    """

    a: str
    b: str
    kind: str
    colour: str = ""
    walled: tuple[tuple[int, ...], ...] = ()


class BoardLaid(Event, frozen=True, kw_only=True):
    """`rows` names each cell's zone. A zone not in `terrain` is a street.

    One that is laid from `tiles` has a text for each row of them: `20V@180 16R@90`.
    """

    rows: tuple[tuple[str, ...], ...]
    terrain: tuple[tuple[str, str], ...] = ()
    edges: tuple[Edge, ...] = ()
    tiles: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if max([len(self.rows), *map(len, self.rows)]) > limits.ZONES_A_SIDE:
            raise ValueError(f"its board is past the limit of {limits.ZONES_A_SIDE} zones a side")


class EdgeChanged(Event, frozen=True, kw_only=True):
    a: str
    b: str
    kind: str
    colour: str = ""


class TerrainChanged(Event, frozen=True, kw_only=True):
    zone: str
    kind: str


class DoorOpened(Event, frozen=True, kw_only=True):
    """The edge between `zone` and `beyond` is now of this `kind`."""

    survivor: str
    zone: str
    beyond: str
    kind: str
    weapon: str = ""


class DoorResisted(Event, frozen=True, kw_only=True):
    survivor: str
    zone: str
    beyond: str


class BuildingOpened(Event, frozen=True, kw_only=True):
    """These rooms will never draw zombie cards for being opened again."""

    rooms: tuple[str, ...]


class TokenPlaced(Event, frozen=True, kw_only=True):
    """`state` is `idle` or `necromancer` for a spawn token, `hidden` for an objective."""

    token: str
    zone: str
    colour: str = ""
    state: str = ""


class TokenRemoved(Event, frozen=True, kw_only=True):
    token: str
    zone: str
    colour: str = ""
    state: str = ""


class TokenChanged(Event, frozen=True, kw_only=True):
    """A token went to another zone or state, and kept its place in the order of tokens."""

    token: str
    zone: str
    colour: str = ""
    state: str = ""
    to_zone: str
    to_state: str = ""


class NoiseMade(Event, frozen=True, kw_only=True):
    """The zone now holds this many noise `tokens`."""

    survivor: str = ""
    zone: str
    tokens: int


class Special(Value, frozen=True):
    """A quest's special rule, in its phrases."""

    when: str
    then: tuple[str, ...]
    provided: tuple[str, ...] = ()
    once: bool = False


class QuestSet(Event, frozen=True, kw_only=True):
    """What is left to achieve, what loses the game, and the special rules in force."""

    goals: tuple[str, ...] = ()
    ordered: bool = False
    defeats: tuple[str, ...] = ()
    specials: tuple[Special, ...] = ()


class GoalMet(Event, frozen=True, kw_only=True):
    """The first of the goals that are met in order is done for good."""

    goal: str


class SpecialFired(Event, frozen=True, kw_only=True):
    """Its effects follow. One that applies `once` is no longer in force."""

    special: Special


class ObjectiveTaken(Event, frozen=True, kw_only=True):
    survivor: str
    zone: str
    colour: str


class Counted(Event, frozen=True, kw_only=True):
    """One of the quest's counts, such as `killed-walker`, now has this value."""

    name: str
    value: int
