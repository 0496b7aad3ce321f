"""What packs hold for the Zombicide editions. An edition may extend each record."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from deadreckon.core import content
from deadreckon.core.content import Part, Record, Variant
from deadreckon.core.words import fold

Count = Annotated[int, Meta(ge=0, le=200)]
Small = Annotated[int, Meta(ge=0, le=30)]
Positive = Annotated[int, Meta(ge=1, le=30)]
Face = Annotated[int, Meta(ge=0, le=6)]

PACKS = Path(__file__).with_name("packs")
LEVELS = ("blue", "yellow", "orange", "red")


def skill_id(printed: str) -> str:
    """`+1 die: Melee` is `plus-1-die-melee`, and `Hit & run` is `hit-and-run`."""
    spelt = printed.replace("+", " plus ").replace("&", " and ")
    return fold("".join(char for char in spelt if char not in ":?'’"))


class Zombie(Record, frozen=True, kw_only=True):
    """`rank` is its targeting priority, and `toughness` the damage that kills it.

    One that is `like` another kind shares that kind's extra activations.
    """

    rank: Positive = 1
    actions: Annotated[int, Meta(ge=1, le=5)] = 1
    wounds: Positive = 1
    toughness: Positive = 1
    xp: Count = 1
    figures: Count
    traits: tuple[str, ...] = ()
    like: str = ""


class Equipment(Record, frozen=True, kw_only=True):
    """A card. `skills` hold while it is in its slot, and `effects` in its own attacks.

    `door` is the roll that opens one: 1 needs no roll, and 0 opens none. `armour` in a hand is a
    shield. `xp` comes on discarding it, and the zombies in `appears` on finding it. A starting or
    vault card may have further copies that are `to_find` in the equipment deck. A `polearm` strikes
    in melee at its `range`.
    """

    count: Count = 1
    deck: Literal["equipment", "starting", "vault"] = "equipment"
    slot: Literal["hand", "body", "backpack"] = "hand"
    attacks: tuple[Literal["melee", "ranged", "magic"], ...] = ()
    range: tuple[Small, Small] = (0, 0)
    dice: Small = 0
    accuracy: Face = 0
    damage: Small = 0
    dual: bool = False
    noisy: bool = False
    door: Face = 0
    reload: bool = False
    ammunition: str = ""
    armour: Face = 0
    enchantment: str = ""
    throw: Literal["", "bile", "flame"] = ""
    xp: Count = 0
    appears: str = ""
    skills: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    to_find: Count = 0
    polearm: bool = False

    def __post_init__(self) -> None:
        for key in ("skills", "effects"):
            force_setattr(self, key, tuple(map(skill_id, getattr(self, key))))


class Hero(Record, frozen=True, kw_only=True):
    """A survivor's card. All the blue and yellow skills are gained, and one of the others."""

    health: Positive = 3
    body: str = ""
    starts_with: tuple[str, ...] = ()
    blue: tuple[str, ...] = ()
    yellow: tuple[str, ...] = ("plus-1-action",)
    orange: tuple[str, ...] = ()
    red: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for level in LEVELS:
            force_setattr(self, level, tuple(map(skill_id, self.offers(level))))

    def offers(self, level: str) -> tuple[str, ...]:
        return (self.blue, self.yellow, self.orange, self.red)[LEVELS.index(level)]


class SpawnCard(Record, frozen=True, kw_only=True):
    """A zombie card: a line such as `2 walker` for each level, or an `effect` on a `zombie`.

    `also` lists the other names, such as numbers, of its copies.
    """

    count: Count = 1
    also: tuple[str, ...] = ()
    effect: str = "zombies"
    zombie: str = ""
    blue: str = ""
    yellow: str = ""
    orange: str = ""
    red: str = ""

    def line(self, level: str) -> str:
        return (self.blue, self.yellow, self.orange, self.red)[LEVELS.index(level)]


class SpecialRule(Part, frozen=True, kw_only=True):
    """A trigger, the conditions that must hold, and the effects."""

    when: str
    provided: tuple[str, ...] = field(default=(), name="if")
    then: tuple[str, ...]
    once: bool = False


class Quest(Record, frozen=True, kw_only=True):
    """A scenario. Its lists hold short phrases, such as `c1 blue` or `2 walker c2`.

    Its map is drawn as a `board`, or laid from `tiles`. One with neither waits for an owner's.
    """

    MAP: ClassVar[tuple[str, ...]] = (
        *("board", "tiles", "passages", "doors", "open_doors", "edges", "start", "exit", "spawns"),
        *("objectives", "tokens", "zombies", "violet_vault", "yellow_vault"),
    )

    title: str
    briefing: str = ""
    party: tuple[str, ...] = ()
    board: str = ""
    passages: tuple[str, ...] = ()
    start: str | tuple[str, ...] = ""
    exit: str = ""
    spawns: tuple[str, ...] = ()
    objectives: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    objective_xp: Count | None = None
    tokens: tuple[str, ...] = ()
    zombies: tuple[str, ...] = ()
    goals: tuple[str, ...]
    ordered: bool = False
    defeats: tuple[str, ...] = ()
    rules: tuple[SpecialRule, ...] = ()
    tiles: tuple[str, ...] = ()
    doors: tuple[str, ...] = ()
    open_doors: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    violet_vault: tuple[str, ...] = ()
    yellow_vault: tuple[str, ...] = ()
    spare_objectives: Small = 0
    without: tuple[str, ...] = ()

    @classmethod
    def outdated(cls, before: Mapping[str, Any], over: Mapping[str, Any]) -> Iterable[str]:
        """A map of the other kind keeps nothing of the old one.

        A quest that is written out whole keeps nothing of a printed one that has its name.
        """
        if not before.get("board") and all(map(over.get, ("title", "board", "start", "goals"))):
            return tuple(before)
        if over.get("board") and before.get("tiles"):
            return (*cls.MAP, "doubts")
        return cls.MAP if over.get("tiles") and before.get("board") else ()


class Tile(Record, frozen=True, kw_only=True):
    """One face, three cells by three. A `draft` is for an owner to finish, and is never laid."""

    drawing: str
    box: str = ""
    draft: bool = False

    @classmethod
    def outdated(cls, before: Mapping[str, Any], over: Mapping[str, Any]) -> Iterable[str]:
        return ("doubts", "draft") if "drawing" in over else ()


class Legend(Record, frozen=True, kw_only=True):
    """What the page of a quest whose map we lack is known to show. It has the quest's name.

    `tiles` has a text for each row, or only one where their places are unknown. Each of `pieces`
    is a token, an edge or `start`, perhaps with a count and a colour: `2 spawn`, `door blue`.
    """

    tiles: tuple[str, ...]
    pieces: tuple[str, ...] = ()


class Ammunition(Record, frozen=True, kw_only=True):
    """What a siege engine can fire."""

    dice: Positive
    accuracy: Annotated[int, Meta(ge=1, le=6)]
    damage: Positive


class Box(Variant, frozen=True, kw_only=True):
    """Another edition than ours: its base `without` some modules, and with other `policies`."""

    title: str = ""
    without: tuple[str, ...] = ()
    policies: dict[str, str] = field(default_factory=dict)


class Content(content.Content, frozen=True, kw_only=True):
    zombies: dict[str, Zombie] = field(default_factory=dict)
    equipment: dict[str, Equipment] = field(default_factory=dict)
    survivors: dict[str, Hero] = field(default_factory=dict)
    spawns: dict[str, SpawnCard] = field(default_factory=dict)
    ammunition: dict[str, Ammunition] = field(default_factory=dict)
    scenarios: dict[str, Quest] = field(default_factory=dict)
    tiles: dict[str, Tile] = field(default_factory=dict)
    legends: dict[str, Legend] = field(default_factory=dict)
    editions: dict[str, Box] = field(default_factory=dict)

    def lacks_map(self, name: str) -> bool:
        """Whether a quest waits for an owner's layout."""
        quest = self.scenarios.get(name)
        return quest is not None and name in self.legends and not (quest.board or quest.tiles)
