"""What Eternal Empire's packs hold besides: Chi values, objective cards, sheets and campaigns."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from deadreckon.core.campaigns import Campaign
from deadreckon.core.content import Part, Record
from deadreckon.core.games.zombicide.content import (
    Count,
    Equipment,
    Face,
    Quest,
    Small,
    skill_id,
)
from deadreckon.core.games.zombicide.white_death.rules.zombies import WinterContent


class Boost(Part, frozen=True, kw_only=True):
    """What a card's values become with Chi. One that is left out stays as it is."""

    dice: Small = 0
    accuracy: Face = 0
    damage: Small = 0
    max_range: Small = 0
    effects: tuple[str, ...] = ()
    armour: Face = 0
    reroll: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "effects", tuple(map(skill_id, self.effects)))

    @property
    def arms(self) -> bool:
        return bool(self.dice or self.accuracy or self.damage or self.max_range or self.effects)


class AdvancedEquipment(Equipment, frozen=True, kw_only=True):
    """`keep` is the number of dice rolled to keep it. A `treasure` belongs to the epilogue."""

    chi: Boost = Boost()
    keep: Small = 0
    treasure: bool = False


class ChiCard(Record, frozen=True, kw_only=True):
    """Its `deck` names the levels at which one of its `skills` may be swapped in."""

    count: Count = 1
    deck: Literal["blue-orange", "orange-red"]
    skills: Annotated[tuple[str, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        force_setattr(self, "skills", tuple(map(skill_id, self.skills)))


class ObjectiveCard(Record, frozen=True, kw_only=True):
    """`then` are its effects, after which the group takes one of its `choices`.

    `destroyed` are its effects where a quest reveals a card that corruption destroys, and a
    `fatal` Note loses the game if a monk's death turns it. One that `stays` is left face up.
    """

    quest: str = ""
    note: bool = False
    text: str = ""
    then: tuple[str, ...] = ()
    choices: dict[str, tuple[str, ...]] = field(default_factory=dict)
    destroyed: tuple[str, ...] = ()
    fatal: bool = False
    stays: bool = False


class EmpireQuest(Quest, frozen=True, kw_only=True):
    """`applies` lists the printed quest rules in force, and `cards` where objective cards lie.

    An epilogue `replays` another quest, of which it takes everything but the title, and puts the
    green objective in that quest's zone `green`.
    """

    MAP: ClassVar[tuple[str, ...]] = (*Quest.MAP, "cards", "green")

    goals: tuple[str, ...] = ()
    applies: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    green: str = ""
    replays: str = ""


class Sheet(Record, frozen=True, kw_only=True):
    """A survivor's campaign sheet between two quests. The dead are `replaced` once."""

    cxp: Annotated[int, Meta(ge=0, le=999)] = 0
    skills: tuple[str, ...] = ()
    bonus: Small = 0
    kept: Annotated[tuple[str, ...], Meta(max_length=8)] = ()
    dead: bool = False
    replaced: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "skills", tuple(map(skill_id, self.skills)))


class EmpireContent(WinterContent, frozen=True, kw_only=True):
    equipment: dict[str, AdvancedEquipment] = field(default_factory=dict)  # type: ignore[assignment]
    scenarios: dict[str, EmpireQuest] = field(default_factory=dict)  # type: ignore[assignment]
    chi_cards: dict[str, ChiCard] = field(default_factory=dict, name="chi-cards")
    cards: dict[str, ObjectiveCard] = field(default_factory=dict)
    campaigns: dict[str, Campaign] = field(default_factory=dict)
    sheets: dict[str, Sheet] = field(default_factory=dict)
