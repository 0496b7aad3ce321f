"""The board as one hero's turn sees it: where they can go, and what each zone may cost them."""

from collections.abc import Iterable, Mapping
from math import fsum
from typing import NamedTuple

from deadreckon.core.games.zna.board.grid import FAR
from deadreckon.core.games.zna.bots.mission import ICON, Mission, icons
from deadreckon.core.games.zna.content import MASK
from deadreckon.core.games.zna.rules.harm import DAMAGE, EFFECTS, TAINT
from deadreckon.core.games.zna.rules.tiles import awaits_a_hero
from deadreckon.core.games.zna.state import Hero, Mutant, Zna
from deadreckon.core.state import per_content

PULL = 0.8
"""What a whole move toward the next stop is worth, while there is time."""
READY = 0.55
"""The share of the party's actions that must be left, near enough, to set off new mutants."""
LEAD = 14
"""The steps by which a hero may be ahead of the hindmost."""
SPARED = 0.5
"""How much of a mutant's threat is left by the heroes who have yet to play."""


class Bite(NamedTuple):
    """What some power dice are expected to show."""

    damage: float
    taint: float
    masks: float


def bite_of(state: Zna, dice: Mapping[str, int], counts: Iterable[str] = EFFECTS) -> Bite:
    shown = dict.fromkeys(EFFECTS, 0.0)
    for name, count in dice.items():
        faces = state.content.dice[name].faces
        for effect in shown.keys() & counts:
            shown[effect] += count * faces.count(effect) / len(faces)
    return Bite(shown[DAMAGE], shown[TAINT], shown[MASK])


@per_content
def bites(state: Zna) -> dict[str, Bite]:
    """That of an attack by each kind of mutant."""
    return {kind: bite_of(state, each.power) for kind, each in state.content.mutants.items()}


def price(left: float) -> float:
    """What one more point is worth to a track with so many left."""
    return 0.5 + 3.5 / max(left, 0.7)


def harm(hero: Hero, bite: Bite) -> float:
    masks = 3 * bite.masks * hero.masked
    return bite.damage * price(hero.health) + bite.taint * price(hero.resistance) + masks


class Threat(NamedTuple):
    """An active mutant. It goes for the hero if they are `nearer` than so many steps.

    `costs` are what it does to them from each distance, and `elsewhere` to its other target.
    """

    mutant: Mutant
    steps: dict[str, int]
    nearer: float
    costs: list[float]
    elsewhere: float

    def cost(self, zone: str) -> float:
        steps = self.steps.get(zone, FAR)
        return self.costs[steps] if steps < len(self.costs) else 0


class Way(NamedTuple):
    moves: int
    toll: int


class Outlook:
    """`ways` has each zone that the hero can reach this turn without falling in the fog."""

    def __init__(self, state: Zna, hero: Hero, mission: Mission) -> None:
        self.state, self.hero, self.mission = state, hero, mission
        self.grid = state.grid
        self.move = state.stat(hero, "move")
        self.mates = [each for each in mission.party if each is not hero]
        self.to_come = [each for each in self.mates if not each.done and each.actions]
        self.steps = mission.steps(hero)
        self.threats = [
            self.threat(mutant)
            for mutant in state.mutants.values()
            if mutant.active and not mutant.controller
        ]
        self.unexplored = {n: icons(state, t) for n, t in state.tiles.items() if awaits_a_hero(t)}
        self.is_ready = self._is_ready()
        self.pull = PULL * (1 + min(3, max(0, 1 - mission.slack))) / self.move
        self.left_over = SPARED if self.to_come else 1
        self._hazards = {
            name: harm(hero, bite_of(state, record.power, record.counts))
            for name, tile in state.tiles.items()
            if (record := state.content.unknown_tiles.get(tile.face)) and record.power
        }
        self._dangers: dict[str, float] = {}
        rear = max((self.steps.get(mate.zone, 0) for mate in self.mates), default=0)
        self._foremost = rear - LEAD if mission.slack > 0 else 0
        self._escorts = bool(mission.stop.heroes) and hero.name not in mission.stop.heroes
        self._tolls = dict(zip(self.grid.zones, mission.tolls(hero), strict=True))
        self.ways = self.reach(self.move * hero.actions)

    def threat(self, mutant: Mutant) -> Threat:
        state, hero = self.state, self.hero
        profile, bite = state.profile(mutant), bites(state)[mutant.kind]
        steps = self.grid.distances(mutant.zone)
        attacks = [profile.actions] * 2
        attacks += [n for n in range(profile.actions - 1, 0, -1) for _ in range(profile.move)]
        rival = min(
            self.mates,
            key=lambda mate: (mate.name != mutant.attacker, steps.get(mate.zone, FAR), mate.health),
            default=None,
        )
        nearer, elsewhere = float(FAR), 0.0
        if rival:
            far = steps.get(rival.zone, FAR)
            elsewhere = attacks[far] * harm(rival, bite) if far < len(attacks) else 0
            if mutant.attacker != hero.name:
                nearer = 0 if mutant.attacker == rival.name else far + (hero.health <= rival.health)
        each = harm(hero, bite)
        return Threat(mutant, steps, nearer, [count * each for count in attacks], elsewhere)

    def _is_ready(self) -> bool:
        """Whether enough of the round's actions are left, near enough, to meet more mutants."""
        state, hero = self.state, self.hero
        if self.mission.slack < -0.5:
            return True
        distances, spare = self.grid.distances(hero.zone), hero.actions - 1.0
        for mate in self.to_come:
            far = distances.get(mate.zone, FAR)
            spare += max(0, mate.actions - max(0, far - 1) / state.stat(mate, "move"))
        for threat in self.threats:
            if threat.steps.get(hero.zone, FAR) < len(threat.costs) + 2:
                spare -= state.profile(threat.mutant).health - threat.mutant.wounds
        return spare >= READY * fsum(
            state.stat(each, "actions") - 0.7 for each in self.mission.party
        )

    def reach(self, steps: int) -> dict[str, Way]:
        """The ways of so many steps. One onto a new tile ends there, and waits for the party."""
        state, hero, grid = self.state, self.hero, self.grid
        tile_of, neighbours, tolls = grid.tile, grid.neighbours, self._tolls
        new = self.unexplored
        closed = () if self.is_ready else {name for name, count in new.items() if count}
        seen = {hero.zone, *state.occupied()}
        ways, edge = {hero.zone: Way(0, 0)}, {hero.zone: 0}
        for step in range(steps):
            found: dict[str, int] = {}
            for zone, toll in edge.items():
                for other in neighbours[zone]:
                    if other not in seen and toll < found.get(other, FAR):
                        found[other] = toll
            seen.update(found)
            edge, moves = {}, step // self.move + 1
            for zone, toll in found.items():
                tile = tile_of[zone]
                toll += tolls[tile]
                if toll < hero.resistance and tile not in closed:
                    if tile not in new:
                        edge[zone] = toll
                    if tile not in new or moves == 1:
                        ways[zone] = Way(moves, toll)
        return ways

    def danger(self, zone: str) -> float:
        """What the party stands to lose more if the hero ends their turn on a zone."""
        found = self._dangers.get(zone)
        if found is None:
            own = spared = 0.0
            for _, steps, nearer, costs, elsewhere in self.threats:
                far = steps.get(zone, FAR)
                if far < nearer:
                    own += costs[far] if far < len(costs) else 0
                    spared += elsewhere
            own *= self.left_over
            own *= 1 + own / (2 * self.hero.health + 6)
            found = own - spared * self.left_over + self._hazards.get(self.grid.tile[zone], 0)
            self._dangers[zone] = found
        return found

    def progress(self, zone: str) -> float:
        """What it is worth to be on a zone, for the mission. An escort leaves room."""
        far = self.steps.get(zone, FAR)
        if self._escorts and far < 3:
            far = 6 - far
        return -self.pull * max(far + 2 * (far > 0), self._foremost)

    def toll(self, zone: str) -> float:
        """What the way to a zone costs: its fog, and any mutants that it sets off for nothing."""
        lost, count = self.ways[zone].toll, self.unexplored.get(self.grid.tile[zone])
        toll = lost and lost * price(self.hero.resistance - lost / 2)
        if count and self.steps.get(zone, FAR) > self.steps.get(self.hero.zone, FAR) - ICON * count:
            return toll + 4 * count
        return toll
