"""The kinds of zone, and of edge between zones, and what each lets through."""

from msgspec import Struct

from deadreckon.core.scene import Edge, Ground

# Who is moving. A route that zombies only *plan* passes what could be opened or broken.
SURVIVOR = "survivor"
ZOMBIE = "zombie"
PLANNED = "planned"
ENGINE = "engine"


def crossing(mover: str, *edges: str) -> str:
    """A mover whom these kinds of edge do not stop."""
    return "+".join((mover, *edges))


_ALL = (SURVIVOR, ZOMBIE, PLANNED, ENGINE)
_SHUT = (SURVIVOR, ZOMBIE, ENGINE)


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

    def written(self, zone: str) -> str:
        return f"{self.marks[:1]}{zone}{self.marks[1:]}"


class EdgeKind(Struct, frozen=True):
    """What may lie between two zones. `symbol` draws it; `stops_climbing` holds out of a hollow."""

    name: str
    symbol: str = ""
    look: Edge | None = None
    blocks_sight: bool = False
    stops: tuple[str, ...] = ()
    stops_climbing: tuple[str, ...] = ()
    opens_to: str = ""
    closes_to: str = ""
    remote: bool = False


TERRAINS = {
    terrain.name: terrain
    for terrain in (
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
        Terrain("waterhole", "~~", "water", sunken=True),
        Terrain("ruin", "()", "rough", indoors=True, keeps_out=(ENGINE,)),
        Terrain(
            "walkway",
            "^^",
            "raised",
            raised=True,
            rim="rampart",
            above=("street", "building", "ruin", "waterhole", "ice", "bridge"),
        ),
        Terrain("breach", "%%", "rough"),
        Terrain("ice", "**", "ice"),
        Terrain("bridge", "==", rim="parapet", above=("ice", "waterhole")),
    )
}

EDGE_KINDS = {
    kind.name: kind
    for kind in (
        EdgeKind("opening", " "),
        EdgeKind("wall", "|", "wall", blocks_sight=True, stops=_ALL),
        EdgeKind("door", "D", "door", blocks_sight=True, stops=_SHUT, opens_to="open-door"),
        EdgeKind("open-door", "O", "open-door", closes_to="door"),
        EdgeKind(
            "vault-door",
            look="door",
            blocks_sight=True,
            stops=_SHUT,
            opens_to="open-vault-door",
            remote=True,
        ),
        EdgeKind(
            "open-vault-door",
            look="open-door",
            blocks_sight=True,
            closes_to="vault-door",
            remote=True,
        ),
        EdgeKind("hedge", "H", "hedge", blocks_sight=True, stops=(ENGINE,)),
        EdgeKind("ledge", "L", "ledge", stops=(ENGINE,), stops_climbing=(ZOMBIE, PLANNED)),
        EdgeKind("barrier", "X", "barrier", stops=_SHUT),
        EdgeKind("barred-hedge", look="barrier", blocks_sight=True, stops=_SHUT),
        EdgeKind("barred-ledge", look="barrier", stops=_SHUT),
        EdgeKind("barred-doorway", look="barrier", stops=_SHUT),
        EdgeKind("rampart", "R", "barrier", stops=_SHUT),
        EdgeKind("stairs", "S", "stairs"),
        EdgeKind("ladder", "E", "ladder", stops=(ZOMBIE, ENGINE)),
        EdgeKind("parapet", "P", "ledge", stops=_SHUT),
    )
}

BARRED = {
    "opening": "barrier",
    "hedge": "barred-hedge",
    "ledge": "barred-ledge",
    "open-door": "barred-doorway",
}
"""What each kind of edge that can take a barrier becomes under one."""

COLOURS = ("red", "blue", "green", "orange")
COLOURED_DOORS = {"B": "blue", "G": "green"}
