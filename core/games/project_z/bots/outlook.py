"""The table as the planner weighs it: what each model is worth, and what it can do to another."""

from math import sqrt

from deadreckon.core.games.project_z.board.geometry import (
    CONTACT,
    Point,
    Rect,
    contains,
    grown,
    meets,
)
from deadreckon.core.games.project_z.bots.odds import Gun, Harm, Kit, odds_of
from deadreckon.core.games.project_z.rules import measuring
from deadreckon.core.games.project_z.rules.engaging import ENGAGING
from deadreckon.core.games.project_z.state import Model, Skirmish

LOOT = 0.6
"""What a model is worth more for each marker that it holds. A living model is worth about 1."""
ARMS = 0.04
"""The same, for each die of its best weapon."""
SHOCK = 0.3
"""The share of its worth that a model loses by a Shock, unless an enemy is near to finish it."""
FINISHED = 0.85
ZOMBIE = 0.03
"""What a zombie's death is worth while it threatens nobody."""
SOON = 0.09
"""What it is worth more if it can attack next turn."""


def span(a: Point, b: Point) -> float:
    x, y = a[0] - b[0], a[1] - b[1]
    return sqrt(x * x + y * y)


class Piece:
    """A model that is on the table, at the place where it is or is expected."""

    __slots__ = ("at", "kit", "model", "radius", "ready", "worth")

    def __init__(self, model: Model, at: Point, kit: Kit, worth: float, ready: bool) -> None:
        self.model = model
        self.at = at
        self.radius = model.stats.radius
        self.kit = kit
        self.worth = worth
        self.ready = ready


class Outlook:
    """The models that have coordinates, as `friends`, living `foes` and `zombies` of one team."""

    def __init__(self, state: Skirmish, team: str) -> None:
        self.state = state
        self.team = team
        self.odds = odds_of(state)
        self.walls, self.obstacles, self.heights = (
            [rect for _, rect in measuring.shapes(state, kind)]
            for kind in (measuring.WALL, measuring.OBSTACLE, measuring.HEIGHT)
        )
        self.friends: list[Piece] = []
        self.foes: list[Piece] = []
        self.zombies: list[Piece] = []
        self.pieces: dict[str, Piece] = {}
        holders = [loot.holder for loot in state.loot.values()]
        for name, model in state.models.items():
            if model.at is None:
                continue
            kit = self.odds.kit(state, model)
            if model.zombie:
                side, piece = self.zombies, Piece(model, model.at, kit, ZOMBIE, ready=False)
            else:
                dice = max([kit.melee, *(gun.dice for gun in kit.guns)])
                worth = 0.8 + ARMS * dice + LOOT * holders.count(name)
                ready = model.standing and (not model.markers or state.teams[model.team].grit > 0)
                side = self.friends if model.team == team else self.foes
                piece = Piece(model, model.at, kit, worth, ready)
            side.append(piece)
            self.pieces[name] = piece

    def hindrances(self, a: Point, b: Point) -> int | None:
        """How many obstacles a line of fire crosses; None if a wall cuts it."""
        for rect in self.walls:
            if meets(a, b, rect):
                return None
        count = 0
        for rect in self.obstacles:
            count += meets(a, b, rect)
        return count

    def shelters(self, radius: int) -> list[Rect]:
        """Where a base has cover from terrain."""
        return [grown(rect, radius + CONTACT) for rect in (*self.walls, *self.obstacles)]

    def is_high(self, at: Point) -> bool:
        return any(contains(rect, at) for rect in self.heights)

    def shot(self, gun: Gun, gap: float, hindrances: int, target: Piece, cover: bool) -> Harm:
        attack = gun.dice - hindrances - (gap > gun.reach)
        defence = target.kit.resilience - gun.pierces + (cover and not gun.denies_cover)
        return self.odds.shot(attack, defence, not target.model.standing)

    def volley(
        self, shooter: Piece, gap: float, hindrances: int, target: Piece, cover: bool, moved: bool
    ) -> float:
        """The share of a target that a model's best gun takes."""
        best = 0.0
        for gun in shooter.kit.guns if shooter.ready else ():
            if gap <= gun.longest and not (moved and gun.stationary):
                kill, shock = self.shot(gun, gap, hindrances, target, cover)
                best = max(best, kill + shock * (FINISHED if gap < ENGAGING else SHOCK))
        return best

    def bite(self, zombie: Piece, prey: Piece) -> float:
        """The share of a model that a zombie's attack takes."""
        if not prey.model.standing:
            return 1.0
        kill, shock = self.odds.fight(zombie.kit, prey.kit)[0]
        return kill + SHOCK * shock

    def price_zombies(self) -> None:
        """Once they have moved, a zombie is worth the harm that it is about to do to the team."""
        living = self.friends + self.foes
        for zombie in self.zombies if living else ():
            prey = min(living, key=lambda each: span(each.at, zombie.at))
            gap = span(prey.at, zombie.at) - prey.radius - zombie.radius
            if gap < ENGAGING and zombie.model.standing:
                threat = self.bite(zombie, prey) * prey.worth
            else:
                threat = SOON if gap < ENGAGING + zombie.model.stats.move else SOON / 6
            zombie.worth = ZOMBIE + (threat if prey.model.team == self.team else -threat)

    def loss(self, piece: Piece, harm: Harm) -> float:
        """What a model's side loses by some harm."""
        if piece.model.zombie:
            return piece.worth * (harm.kill + 0.8 * harm.shock)
        reach = ENGAGING + 2 * piece.radius
        finished = any(
            span(each.at, piece.at) < reach and each.model.standing
            for each in self.pieces.values()
            if each.model.team != piece.model.team
        )
        return piece.worth * (harm.kill + harm.shock * (FINISHED if finished else SHOCK))
