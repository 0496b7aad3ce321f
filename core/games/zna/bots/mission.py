"""Working back from a mission's objective to the place where the party goes next."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from operator import attrgetter
from typing import NamedTuple

from deadreckon.core.games.zna.board.grid import BLOCKED, BODY, FAR, SPECIAL_ZONES, Grid
from deadreckon.core.games.zna.bots.arms import Needs, is_sprayer, yellow_cubes
from deadreckon.core.games.zna.content import YELLOW, Goal, SpecialRule
from deadreckon.core.games.zna.content.items import proper, split
from deadreckon.core.games.zna.rules.movement import fog_rule
from deadreckon.core.games.zna.rules.search import is_searched_out
from deadreckon.core.games.zna.rules.tasks import tasks_of
from deadreckon.core.games.zna.rules.tiles import live_icons
from deadreckon.core.games.zna.state import Hero, Tile, Zna

TOLL, ICON = 5, 2
"""How many steps a way is worth longer by, to spare one Resistance, or one mutant's icon."""
_NO_GOAL = Goal()


class Stop(NamedTuple):
    """Where the party has something to do. If only some `heroes` can do it, the rest keep off."""

    zones: tuple[str, ...]
    heroes: tuple[str, ...] = ()


class Mission:
    """What the objective still lacks, and the `stop` that comes first.

    The party fetches before it does tasks, lifts fog before it goes in, and gathers last.
    """

    def __init__(self, state: Zna) -> None:
        self.state, self.grid = state, state.grid
        self.goal = goal = state.page.goal if state.page else _NO_GOAL
        self.party = state.conscious()
        self.tasks = [name for name in goal.tasks if name not in state.accomplished]
        self.prey = Counter(goal.slay) - Counter(state.slain) if goal.slay else Counter[str]()
        self.foggy = [n for n in goal.fogless if n in state.tiles and state.tiles[n].fog]
        self.unexplored = [*goal.explore, *goal.clear, *goal.fogless]
        self.sought: list[str] = []
        """The cards that only a search can give."""
        self._fetches: list[Stop] = []
        self._work_back()
        cards = [
            *goal.carry,
            *(card for name in self.tasks for card in tasks_of(state)[name].needs),
        ]
        fog = sum(state.tiles[name].fog for name in self.foggy)
        self.needs = Needs(tuple(cards), fog * state.content.standard.cubes_to_lower_fog)
        self._icons = tuple(icons(state, tile) for tile in state.tiles.values())
        self._tolls: dict[bool, tuple[int, ...]] = {}
        self._steps: dict[tuple[bool, tuple[str, ...]], dict[str, int]] = {}
        stages = [stage for stage in self._stages() if stage]
        self.stop = min(stages[0], key=self._away) if stages else Stop(())
        self.slack = self._slack([stop for stage in stages for stop in stage])
        """About how many rounds there are to spare."""

    def _work_back(self) -> None:
        """Add whatever brings the prey onto the board, or a card into the party's hands."""
        state = self.state
        for kind in self.prey:
            if all(mutant.kind != kind for mutant in state.mutants.values()):
                self._set_off(rule for rule in self._rules() if kind in rule.mutants.values())
        for card in lacking(self.goal.carry, *self.party):
            self._fetch({card})
        for name in self.tasks:  # The list grows as one task turns out to need another.
            for card in lacking(tasks_of(state)[name].needs, *self.party):
                self._fetch({card})
        if self.foggy and not self._sprayers():
            self._fetch(
                {card for card in state.content.resources if is_sprayer(state.content, card)}
            )

    def _rules(self) -> tuple[SpecialRule, ...]:
        return self.state.page.rules if self.state.page else ()

    def _set_off(self, rules: Iterator[SpecialRule]) -> bool:
        """Aim to do what makes one of some special rules apply, if one still can."""
        state = self.state
        for rule in rules:
            if rule.task and rule.task not in state.accomplished:
                self.tasks += [rule.task] * (rule.task not in self.tasks)
            elif rule.explored in state.tiles and not state.tiles[rule.explored].explored:
                self.unexplored.append(rule.explored)
            elif not (rule.every or any(n >= state.round for n in rule.rounds)):
                continue
            return True
        return False

    def _fetch(self, cards: set[str]) -> None:
        """Aim for one of some cards: where it lies, by what would put it there, or by searching."""
        state = self.state
        if lying := self._lying(cards):
            self._fetches.append(Stop(lying))
        elif not self._set_off(
            rule
            for rule in self._rules()
            for items in rule.ground.values()
            if any(split(proper(state.content, item)).card in cards for item in items)
        ):
            self.sought += sorted(cards)
            features = SPECIAL_ZONES[1:] if cards <= state.content.specials.keys() else BODY
            sites = (zone for zone, each in state.grid.feature.items() if each in features)
            zones = tuple(zone for zone in sites if not is_searched_out(state, zone))
            self._fetches.append(Stop(zones or self._unknown_ground()))

    def _lying(self, cards: set[str]) -> tuple[str, ...]:
        fallen = [(h.zone, h.items()) for h in self.state.heroes.values() if not h.conscious]
        places = (*self.state.ground.items(), *fallen)
        return tuple(zone for zone, items in places if any(split(i).card in cards for i in items))

    def _sprayers(self) -> list[Hero]:
        content = self.state.content
        return [h for h in self.party if any(is_sprayer(content, item) for item in h.items())]

    def _unknown_ground(self) -> tuple[str, ...]:
        return self._zones(*(name for name, t in self.state.tiles.items() if not t.explored))

    def _zones(self, *tiles: str) -> tuple[str, ...]:
        return _open_zones(self.grid, tiles)

    def _stages(self) -> Iterator[list[Stop]]:
        """The stops of each stage. A stage with none is done."""
        state, goal, grid = self.state, self.goal, self.grid
        unexplored = [
            n for n in self.unexplored if n in state.tiles and not state.tiles[n].explored
        ]
        first = [*self._fetches, *self._task_stops(), *self._fog_stops()]
        first += [Stop(self._zones(n)) for n in unexplored if n not in (*self.foggy, goal.gather)]
        yield [stop for stop in first if stop.zones]
        last = [Stop(self._zones(name)) for name in unexplored if name != goal.gather]
        for mutant in state.mutants.values():
            tile = grid.tile[mutant.zone]
            if (
                mutant.kind in self.prey
                or not state.page
                or (tile in goal.clear and tile != goal.gather)
            ):
                last.append(Stop(grid.neighbours[mutant.zone]))
        if self.prey and not last:
            last.append(Stop(self._unknown_ground()))
        yield [stop for stop in last if stop.zones]
        yield [Stop(self._zones(goal.gather))] if goal.gather in state.tiles else []

    def _task_stops(self) -> Iterator[Stop]:
        """Where a task is done. If its cards are in several hands, their holders meet first."""
        for task in map(tasks_of(self.state).__getitem__, self.tasks):
            if able := tuple(hero.name for hero in self.party if not lacking(task.needs, hero)):
                yield Stop((task.zone,) if task.zone in self.grid.xy else (), able)
            elif self.party and not lacking(task.needs, *self.party):
                holder = min(self.party, key=lambda hero: lacking(task.needs, hero).total())
                yield Stop(self.grid.neighbours[holder.zone])

    def _fog_stops(self) -> Iterator[Stop]:
        """Go for yellow until there is enough, and then to where the fog can be sprayed from."""
        state, content = self.state, self.state.content
        sprayers = self._sprayers() if self.foggy else []
        if not sprayers:
            return
        cubes = sum(yellow_cubes(content, hero.items()) for hero in self.party)
        lying = self._lying({YELLOW}) if cubes < self.needs.cubes else ()
        least = content.standard.cubes_to_lower_fog
        is_dry = cubes < least
        if near := tuple(zone for zone in lying if state.tile_at(zone).explored):
            yield Stop(near)
        elif is_dry and (lying or not state.mutants):
            yield Stop(lying or self._unknown_ground())
        elif not is_dry and all(yellow_cubes(content, h.items()) < least for h in sprayers):
            yield Stop(self.grid.neighbours[sprayers[0].zone])
        else:
            reach = min(
                content.resources[split(item).card].range
                for hero in sprayers
                for item in hero.items()
                if is_sprayer(content, item)
            )
            yield from (Stop(in_range_of(state.grid, name, reach)) for name in self.foggy)

    def steps(self, hero: Hero, stop: Stop | None = None) -> dict[str, int]:
        """How far each zone is from a stop for a hero, with fog and new tiles counted as steps."""
        key = (hero.masked, (stop or self.stop).zones)
        if key not in self._steps:
            self._steps[key] = _steps(self.grid, key[1], self.tolls(hero), self._icons)
        return self._steps[key]

    def tolls(self, hero: Hero) -> tuple[int, ...]:
        """The Resistance that a step costs a hero, on each tile."""
        if hero.masked not in self._tolls:
            firsts = (zones[0] for zones in self.grid.zones.values())
            self._tolls[hero.masked] = tuple(fog_rule(self.state, hero, z)[1] for z in firsts)
        return self._tolls[hero.masked]

    def _away(self, stop: Stop) -> int:
        """The steps of the whole party, as if all were masked while any is."""
        steps = self.steps(max(self.party, key=attrgetter("masked")), stop) if self.party else {}
        return sum(steps.get(hero.zone, FAR) for hero in self.party)

    def _slack(self, stops: list[Stop]) -> float:
        state = self.state
        if not (state.page and state.page.rounds and self.party):
            return 5 - state.round / 3
        far = max(map(self._away, stops), default=0) / len(self.party)
        work = (
            len(stops) / 2
            + sum(state.content.mutants[kind].health for kind in self.prey.elements()) / 6
        )
        return state.page.rounds - state.round - far / 6 - work


def lacking(cards: tuple[str, ...], *heroes: Hero) -> Counter[str]:
    """Those of some cards that some heroes do not hold between them."""
    held = (split(item).card for hero in heroes for item in hero.items())
    return Counter(cards) - Counter(held) if cards else Counter()


def icons(state: Zna, tile: Tile) -> int:
    """About how many mutants come with a tile's exploring."""
    if tile.explored:
        return 0
    return 3 if tile.unknown and not tile.face else len(live_icons(state, tile))


@lru_cache(maxsize=256)
def _open_zones(grid: Grid, tiles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(z for tile in tiles for z in grid.zones[tile] if grid.feature[z] != BLOCKED)


@lru_cache(maxsize=64)
def in_range_of(grid: Grid, tile: str, reach: int) -> tuple[str, ...]:
    """The zones that see some zone of a tile within a range."""
    return tuple(dict.fromkeys(z for each in grid.zones[tile] for z in sites(grid, each, reach)))


@lru_cache(maxsize=4096)
def sites(grid: Grid, zone: str, reach: int) -> tuple[str, ...]:
    """The zones from which a weapon of some range reaches a zone."""
    if not reach:
        return grid.neighbours[zone]
    near = (z for z in grid.xy if grid.range(z, zone) <= reach and grid.feature[z] != BLOCKED)
    return tuple(z for z in near if not grid.obstacles(z, zone))


@lru_cache(maxsize=1024)
def _steps(
    grid: Grid, goals: tuple[str, ...], tolls: tuple[int, ...], counts: tuple[int, ...]
) -> dict[str, int]:
    """`tolls` and `counts` of icons are for each tile."""
    by_tile = {
        t: (TOLL * toll, ICON * n) for t, toll, n in zip(grid.zones, tolls, counts, strict=True)
    }
    steps: dict[str, int] = {}
    frontier = sorted((0, zone) for zone in goals)
    while frontier:
        far, zone = heappop(frontier)
        if zone not in steps:
            steps[zone] = far
            tile = grid.tile[zone]
            toll, entry = by_tile[tile]
            for other in grid.neighbours[zone]:
                if other not in steps:
                    heappush(frontier, (far + 1 + toll + entry * (grid.tile[other] != tile), other))
    return steps
