"""The kinds of zone, and of edge between zones, and what each lets through.

Here are those of every box. An edition's modules declare the others, and it offers only its own.
"""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import TypeVar

from msgspec import Struct

from deadreckon.core.games import SHIPPED
from deadreckon.core.scene import Edge, Ground
from deadreckon.core.words import Words
from deadreckon.events.zombicide import board as logged

K = TypeVar("K")

# Who is moving. A route that zombies only *plan* passes what could be opened or broken.
SURVIVOR = "survivor"
ZOMBIE = "zombie"
PLANNED = "planned"
ENGINE = "engine"


def crossing(mover: str, *edges: str) -> str:
    """A mover whom these kinds of edge do not stop."""
    return "+".join((mover, *edges))


SHUT = (SURVIVOR, ZOMBIE, ENGINE)


class Kinds(Mapping[str, K]):
    """The kinds of all the boxes, by name, since a board may borrow from another box.

    That box is loaded only when one of its kinds is asked for.
    """

    def __init__(self, names: tuple[str, ...]) -> None:
        self.declared: dict[str, K] = {}
        self._names = names

    def __getitem__(self, name: str) -> K:
        if name not in self.declared:
            for module in SHIPPED.values():
                if ".zombicide." in module:
                    import_module(module)
        return self.declared[name]

    def __contains__(self, name: object) -> bool:
        return name in self.declared or name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys((*self.declared, *self._names)))

    def __len__(self) -> int:
        return len({*self})

    def read(
        self, words: Words, offered: Iterable[str], what: str, aliases: dict[str, str] | None = None
    ) -> K:
        """Any box's kind is understood, but an error lists only those `offered`."""
        found = words.past_small_words(lambda: words.maybe([*self], aliases))
        return self[found or words.name(offered, what)]


TERRAINS: Kinds["Terrain"] = Kinds(logged.TERRAINS)
EDGE_KINDS: Kinds["EdgeKind"] = Kinds(logged.EDGE_KINDS)


class Terrain(Struct, frozen=True):
    """A kind of zone. `marks` are the characters drawn either side of its name.

    Its open borders with the kinds in `above` are edges of the kind `rim`.
    """

    name: str
    marks: str = ""
    ground: Ground = "open"
    indoors: bool = False
    searchable: bool = False
    spawns_when_opened: bool = False
    sunken: bool = False
    keeps_out: tuple[str, ...] = ()
    raised: bool = False
    rim: str = ""
    above: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        TERRAINS.declared[self.name] = self

    def written(self, zone: str) -> str:
        return f"{self.marks[:1]}{zone}{self.marks[1:]}"


class EdgeKind(Struct, frozen=True):
    """What may lie between two zones. `symbol` draws it; `stops_climbing` holds out of a hollow.

    One that stands `over` other edges says what each kind that can take it becomes. A quest that
    has an effect in `yields_to` lets the survivors make a way through it.
    """

    name: str
    symbol: str = ""
    look: Edge | None = None
    blocks_sight: bool = False
    stops: tuple[str, ...] = ()
    stops_climbing: tuple[str, ...] = ()
    opens_to: str = ""
    closes_to: str = ""
    remote: bool = False
    over: Mapping[str, str] | None = None
    yields_to: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        EDGE_KINDS.declared[self.name] = self


PLAIN_TERRAINS = (
    Terrain("street"),
    Terrain(
        "building",
        "[]",
        "indoor",
        indoors=True,
        searchable=True,
        spawns_when_opened=True,
        keeps_out=(ENGINE,),
    ),
    Terrain("vault", "{}", "indoor", indoors=True, keeps_out=(ENGINE,)),
)
PLAIN_EDGES = (
    EdgeKind("opening", " "),
    EdgeKind("wall", "|", "wall", blocks_sight=True, stops=(*SHUT, PLANNED)),
    EdgeKind("door", "D", "door", blocks_sight=True, stops=SHUT, opens_to="open-door"),
    EdgeKind("open-door", "O", "open-door", closes_to="door"),
    EdgeKind(
        "vault-door",
        look="door",
        blocks_sight=True,
        stops=SHUT,
        opens_to="open-vault-door",
        remote=True,
    ),
    EdgeKind(
        "open-vault-door", look="open-door", blocks_sight=True, closes_to="vault-door", remote=True
    ),
)

COLOURS = ("red", "blue", "green", "orange")
COLOURED_DOORS = {"B": "blue", "G": "green"}
