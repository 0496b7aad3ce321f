"""About how likely a shot or a fight is to kill or to Shock."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from deadreckon.core.estimates import totals
from deadreckon.core.games.project_z.catalogue import combat
from deadreckon.core.games.project_z.content import DEFENCE, HIT, SURGE, units
from deadreckon.core.games.project_z.rules import aiming, melee
from deadreckon.core.games.project_z.rules.armoury import (
    Armed,
    arm,
    fittings,
    guard,
    guns,
    is_used_up,
    total,
)
from deadreckon.core.games.project_z.state import Model, Skirmish
from deadreckon.core.state import per_content

_MOST_DICE = 24
"""More dice than these are taken to do no better."""


class Harm(NamedTuple):
    kill: float
    shock: float


class Dice(NamedTuple):
    """The Combat Die, as a 1 for each face that counts toward something."""

    hits: tuple[int, ...]
    defences: tuple[int, ...]
    surges: tuple[int, ...]
    kills: tuple[int, ...]
    shocks: tuple[int, ...]
    shocks_stack: bool


class Gun(NamedTuple):
    """`longest` is the farthest that it fires, and `jams` the chance of an Ammo marker."""

    name: str
    fitted: tuple[str, ...]
    dice: int
    reach: int
    longest: int
    stationary: bool
    pierces: int
    denies_cover: bool
    spread: int
    blast: int
    jams: float


class Kit(NamedTuple):
    """A model's dice. It `parries` so many of an opponent's, and adds `impact` to its damage."""

    guns: tuple[Gun, ...]
    resilience: int
    melee: int
    parries: int
    impact: int


class Odds:
    """The estimates for one content."""

    def __init__(self, state: Skirmish) -> None:
        faces = state.content.dice["combat"].faces
        table = state.content.damage[combat.DAMAGE_TABLE_READING.of(state)]
        hits, defences, surges = (tuple(int(f == e) for f in faces) for e in (HIT, DEFENCE, SURGE))
        kills, shocks = (
            tuple(int(getattr(table, face) == harm) for face in faces)
            for harm in ("killed", "shocked")
        )
        stack = combat.DOUBLE_SHOCK_READING.of(state) == "kills"
        self.dice = Dice(hits, defences, surges, kills, shocks, stack)
        self._kits: dict[tuple[object, ...], Kit] = {}
        self._shots: dict[tuple[int, int, bool], Harm] = {}
        self._fights: dict[tuple[int, ...], tuple[Harm, Harm]] = {}

    def kit(self, state: Skirmish, model: Model) -> Kit:
        key = (model.stats, model.carries, model.used, bool(model.markers), model.moved)
        if key not in self._kits:
            self._kits[key] = self._assemble(state, model)
        return self._kits[key]

    def _assemble(self, state: Skirmish, model: Model) -> Kit:
        rows = [
            arm(state, model, name, fitted)
            for name in guns(state, model)
            for fitted in dict.fromkeys([(), fittings(state, model, name)])
        ]
        rows = [e for e in rows if not any(is_used_up(model, e, held) for held in e.traits)]
        held = melee.weapon_in_hand(state, model)
        traits = [each.does for each in held.traits]
        extra = total(guard(state, model, melee=True)) + sum(each.melee_dice for each in traits)
        return Kit(
            tuple(self._gun(state, model, each) for each in rows),
            model.stats.resilience + total(guard(state, model, melee=False)),
            held.dice + model.stats.melee + extra,
            -sum(each.opponent_dice for each in traits),
            sum(each.damage_dice for each in traits),
        )

    def _gun(self, state: Skirmish, model: Model, armed: Armed) -> Gun:
        traits, dice = [held.does for held in armed.traits], total(aiming.firepower(model, armed))
        longest = 2 * armed.reach if combat.LONG_RANGE_READING.of(state) == "double" else 10**6
        enough = state.content.game.marker_surges
        enough = 1 if any(each.markers_per_surge for each in traits) else enough
        return Gun(
            armed.name,
            armed.fitted,
            dice,
            armed.reach,
            armed.reach if any(each.no_long_range for each in traits) else longest,
            any(each.stationary_only for each in traits),
            -sum(each.target_resilience for each in traits),
            any(each.denies_cover for each in traits),
            max((units(each.spread) for each in traits), default=0),
            max((units(each.blast) for each in traits), default=0),
            fsum(rolled(self.dice.surges, dice)[enough:]),
        )

    def shot(self, attack: int, defence: int, shocked: bool) -> Harm:
        """What so many dice do against so many."""
        key = (attack, defence, shocked)
        found = self._shots.get(key)
        if found is None:
            margins = _margins(rolled(self.dice.hits, attack), rolled(self.dice.defences, defence))
            found = self._shots[key] = self._mean(margins, 0, shocked)
        return found

    def fight(self, own: Kit, other: Kit, dice: int = 1) -> tuple[Harm, Harm]:
        """What a model that attacks with so many `dice` more does to another, and what it takes."""
        ours, theirs = own.melee + dice - other.parries, other.melee - own.parries
        key = (ours, theirs, own.impact, other.impact)
        if key not in self._fights:
            margins = _margins(rolled(self.dice.hits, ours), rolled(self.dice.hits, theirs))
            self._fights[key] = (
                self._mean(margins, own.impact),
                self._mean([(-margin, p) for margin, p in margins], other.impact),
            )
        return self._fights[key]

    def _mean(self, margins: list[tuple[int, float]], impact: int, shocked: bool = False) -> Harm:
        each = [(damage(self.dice, m + impact, shocked), p) for m, p in margins if m > 0]
        return Harm(fsum(h.kill * p for h, p in each), fsum(h.shock * p for h, p in each))


odds_of = per_content(Odds)


def rolled(faces: tuple[int, ...], count: int) -> tuple[float, ...]:
    return totals(faces, min(count, _MOST_DICE))


def _margins(own: tuple[float, ...], other: tuple[float, ...]) -> list[tuple[int, float]]:
    return [(a - b, p * q) for a, p in enumerate(own) for b, q in enumerate(other)]


@lru_cache(maxsize=1024)
def damage(dice: Dice, count: int, shocked: bool = False) -> Harm:
    """What so many dice on the Damage Table do."""
    kills, shocks = sum(dice.kills) / len(dice.kills), sum(dice.shocks) / len(dice.shocks)
    whole, down = (0.0, 1.0) if shocked else (1.0, 0.0)
    for _ in range(min(count, _MOST_DICE)):
        down = down * (1 - kills - shocks * dice.shocks_stack) + whole * shocks
        whole *= 1 - kills - shocks
    return Harm(1 - whole - down, 0.0 if shocked else down)
