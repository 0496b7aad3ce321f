"""How survivors move."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import Action, Price
from deadreckon.core.games.zombicide.rules.phrases import Occasion
from deadreckon.core.games.zombicide.rules.plans import Source, Stride
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.sight import barred, read_zone
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Arg
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg

Path = tuple[str, ...]
ZOMBIES = Source("zombies", rules.MOVE_COST)


def plan_stride(
    state: State, survivor: Survivor, path: Path, *, skills: bool = True, plain: bool = True
) -> Stride:
    stride = Stride(start=survivor.zone, path=path, skills=skills, plain=plain)
    if survivor.zone in state.zombies:
        stride.add(ZOMBIES, "cost", state.crowd(survivor.zone))
    for each in kit_of(state, survivor).striders:
        if each.stride:
            each.stride(each.source, state, survivor, stride)
    return stride


def stride_price(stride: Stride, kind: str, rule: str, base: int = 1, once: str = "") -> Price:
    if not stride.modifiers:
        return Price(kind, rule, base, (), once, tuple(stride.cites))
    modifiers = tuple([each for each in stride.modifiers if each.what == "cost"])
    cost = max(0, base + sum([each.amount for each in modifiers]))
    return Price(kind, rule, cost, modifiers, once, tuple(stride.cites))


def paths(state: State, who: Survivor, zones: int) -> list[Path]:
    """A shortest path to each zone within a move's reach, going round zombies."""
    found: dict[str, Path] = {who.zone: ()}
    edge, mover, board = [who.zone], kit_of(state, who).mover, state.map
    for _ in range(zones):
        behind, edge = edge, []
        for zone in behind:
            for other in board.exits(zone, mover):
                if other not in found:
                    found[other] = (*found[zone], other)
                    if other not in state.zombies:
                        edge.append(other)
    return list(found.values())[1:]


def read_path(state: State, who: Survivor, words: Words) -> Path:
    """The zones of a path. One far zone stands for the shortest way to it."""
    path = [read_zone(state, words)]
    while not words.done:
        path.append(read_zone(state, words))
    start, goal, mover = who.zone, path[0], kit_of(state, who).mover
    if len(path) > 1 or goal == start or goal in state.map.neighbours[start]:
        return tuple(path)
    steps = state.map.distances(goal, mover).get(start, 0)
    for way in paths(state, who, steps):
        if way[-1] == goal:
            return way
    path = [start]
    for _ in range(steps):
        path.append(state.map.first_steps(path[-1], goal, mover)[0])
    return tuple(path[1:]) or (goal,)


def shortest_ways(state: State, who: Survivor, goal: str) -> list[Path]:
    """At most two of them."""
    mover = kit_of(state, who).mover
    found: list[Path] = [(who.zone,)]
    while found and found[0][-1] != goal:
        onward = ((*w, zone) for w in found for zone in state.map.first_steps(w[-1], goal, mover))
        found = list(onward)[:2]
    return [way[1:] for way in found if way[1:]]


def path_reasons(
    state: State, who: Survivor, path: Path, zones: int, rule: str
) -> Iterator[Reason]:
    """Why a survivor cannot walk a path in one move of at most `zones` zones."""
    mover = kit_of(state, who).mover
    for zone, following in pairwise((who.zone, *path)):
        if following not in state.map.exits(zone, mover):
            yield from barred(state, mover, zone, following)
    if len(path) > zones:
        text = Msg(
            "the way to {zone} is {n:# zone|# zones}; this move covers {most}",
            zone=path[-1],
            n=len(path),
            most=zones,
        )
        yield Reason(rule, text, True)
    for zone in path[:-1]:
        if zone in state.zombies:
            yield Reason(
                rules.MOVE_STOP, Msg("the zombies in {zone} end the move there", zone=zone), True
            )


def walk(table: Table, survivor: Survivor, path: Path, rule: str) -> None:
    """Follow a path, which zombies that appear on the way cut short."""
    for zone in path:
        was_clear = zone not in table.state.zombies
        enter(table, survivor, zone, rule)
        if survivor.fate or survivor.zone != zone or (was_clear and zone in table.state.zombies):
            return


def enter(table: Table, survivor: Survivor, zone: str, rule: str) -> None:
    start = survivor.zone
    table.emit(ev.SurvivorMoved(rule=rule, survivor=survivor.name, start=start, zone=zone))
    with table.because(table.last):
        for each in kit_of(table.state, survivor).abilities:
            if each.entered:
                each.entered(each.source, table, survivor, start)
        trigger(table, "enter", zone, Occasion(survivor.name, zone))


class Walking(Action):
    """A move whose argument is a path."""

    path: Annotated[
        Path, Arg("ZONE...", lambda state, who, words: read_path(state, state.survivor(who), words))
    ]

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if (goal := self.path[-1]) not in state.map.sight(survivor.zone):
            yield Ground(self.rule, Msg("a move needs no sight of {zone}", zone=goal))
        if goal in state.zombies:
            yield Ground(
                rules.MOVE_STOP, Msg("the zombies in {zone} end the move there", zone=goal)
            )

    def text(self) -> str:
        return f"{self.verb} {' '.join(self.path)}"


class Walk(Walking):
    verb = "move"
    aliases = ("go", "walk", "déplacement", "déplacer")
    rule = rules.MOVE_COST
    costs = (verb,)

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        survivor = state.survivor(actor)
        zones = 1 + plan_stride(state, survivor, ()).total("zones")
        return [cls(actor, path) for path in paths(state, survivor, zones)]

    def price(self, state: State, survivor: Survivor) -> Price:
        stride = plan_stride(state, survivor, self.path)
        stride.cites += stride.rules("zones") if len(self.path) > 1 else ()
        return stride_price(stride, "move", self.rule)

    def objections(self, state: State, survivor: Survivor) -> Iterable[Reason]:
        more = plan_stride(state, survivor, self.path).total("zones") if self.path[1:] else 0
        return path_reasons(state, survivor, self.path, 1 + more, self.rule)

    def act(self, table: Table, survivor: Survivor) -> None:
        walk(table, survivor, self.path, self.rule)
