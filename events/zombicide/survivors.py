"""Rounds, turns, survivors and their cards."""

from deadreckon.events.event import Event
from deadreckon.events.kernel import Modifier


class PhaseBegan(Event, frozen=True, kw_only=True):
    """`setup`, `players`, `zombies`, `spawn` or `end`. No turn is under way, and none was taken."""

    phase: str


class FirstPlayerChosen(Event, frozen=True, kw_only=True):
    seat: str


class RoundCleared(Event, frozen=True, kw_only=True):
    """The `noise` tokens leave the board, and this round's kills are forgotten."""

    noise: int


class TurnBegan(Event, frozen=True, kw_only=True):
    """An `extra` turn interrupts whatever is under way, and is not the survivor's own."""

    survivor: str
    extra: bool = False


class TurnEnded(Event, frozen=True, kw_only=True):
    survivor: str
    unused: int = 0


class ActionSpent(Event, frozen=True, kw_only=True):
    """The skills in `free` paid part of the `cost`. The turn has now `spent` ordinary actions.

    The `action`, those skills and `once` count as used this turn. Only the immediate actions in
    `granted` remain, and any free rearranging is over.
    """

    survivor: str
    action: str
    cost: int
    spent: int
    left: int
    free: tuple[str, ...] = ()
    once: str = ""
    granted: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


class ActionGranted(Event, frozen=True, kw_only=True):
    """A skill gives a free `action`, to be taken at once or lost."""

    survivor: str
    skill: str
    action: str


class ActionGiven(Event, frozen=True, kw_only=True):
    """The survivor now has `gifts` more actions in their next turn."""

    survivor: str
    by: str = ""
    gifts: int


class ArrangingBegan(Event, frozen=True, kw_only=True):
    """Until the next action, cards move for free; with `trade`, also to and from one `partner`."""

    survivor: str
    trade: bool = False
    partner: str = ""


class TurnSet(Event, frozen=True, kw_only=True):
    """This survivor's turn is under way, and no other; with no survivor, nobody's is."""

    survivor: str
    spent: int = 0
    used: tuple[str, ...] = ()
    granted: tuple[str, ...] = ()


class TurnsTaken(Event, frozen=True, kw_only=True):
    """Exactly these survivors have had their turn this round."""

    survivors: tuple[str, ...]


class SurvivorPlaced(Event, frozen=True, kw_only=True):
    """The survivor is in play in this zone. One not seen before has a blank sheet."""

    survivor: str
    zone: str


class SheetSet(Event, frozen=True, kw_only=True):
    """`level` is the last one whose skill the survivor has taken."""

    survivor: str
    wounds: int
    xp: int
    level: str
    skills: tuple[str, ...]


class TokensCarried(Event, frozen=True, kw_only=True):
    """The survivor now carries this many of a token that takes no slot."""

    survivor: str
    token: str
    count: int


class SurvivorMoved(Event, frozen=True, kw_only=True):
    survivor: str
    start: str
    zone: str


class SurvivorLeft(Event, frozen=True, kw_only=True):
    """The survivor is off the board, with a `fate` such as `escaped`."""

    survivor: str
    zone: str
    fate: str


class SurvivorWounded(Event, frozen=True, kw_only=True):
    """`amount` wounds from `by` make `wounds` in all."""

    survivor: str
    zone: str
    by: str
    weapon: str = ""
    friendly: bool = False
    amount: int
    wounds: int


class WoundsAvoided(Event, frozen=True, kw_only=True):
    """`by` is the armour, skill or card that stopped them."""

    survivor: str
    by: str
    amount: int


class SurvivorSpared(Event, frozen=True, kw_only=True):
    """The skill `by` keeps an attack's misses from the survivor."""

    survivor: str
    by: str


class SurvivorHealed(Event, frozen=True, kw_only=True):
    survivor: str
    wounds: int


class FallRecalled(Event, frozen=True, kw_only=True):
    """A survivor has just fallen, and none has played since."""


class SurvivorDied(Event, frozen=True, kw_only=True):
    survivor: str
    zone: str
    by: str


class ExperienceGained(Event, frozen=True, kw_only=True):
    survivor: str
    amount: int
    xp: int


class LevelReached(Event, frozen=True, kw_only=True):
    """The survivor has this level's `skills` from now on."""

    survivor: str
    level: str
    skills: tuple[str, ...] = ()


class SkillUsed(Event, frozen=True, kw_only=True):
    """In the survivor's own turn, it counts as used once more."""

    survivor: str
    skill: str


class StatusGained(Event, frozen=True, kw_only=True):
    """It lasts `until` the end of the `round`, the survivor's next `turn`, or it is lost."""

    survivor: str
    status: str
    until: str = ""


class StatusLost(Event, frozen=True, kw_only=True):
    survivor: str
    status: str


class CardGained(Event, frozen=True, kw_only=True):
    """A card that was not just drawn is fetched from the pile `out_of`."""

    survivor: str
    card: str
    slot: str
    out_of: str = ""


class CardLost(Event, frozen=True, kw_only=True):
    """A card went from a survivor to the discards of `pile`."""

    survivor: str
    card: str
    slot: str
    pile: str


class CardMoved(Event, frozen=True, kw_only=True):
    survivor: str
    card: str
    slot: str
    to: str
    to_slot: str


class WeaponEmptied(Event, frozen=True, kw_only=True):
    survivor: str
    weapon: str
    count: int


class WeaponReloaded(Event, frozen=True, kw_only=True):
    survivor: str
    weapon: str


class EnchantmentCast(Event, frozen=True, kw_only=True):
    survivor: str
    card: str
    target: str


class FireLit(Event, frozen=True, kw_only=True):
    survivor: str
    zone: str
