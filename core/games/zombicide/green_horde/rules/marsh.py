"""Hedges, waterholes, ledges and barriers."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from deadreckon.core.chance import D6, Pool
from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import (
    ENGINE,
    PLANNED,
    SHUT,
    ZOMBIE,
    EdgeKind,
    Terrain,
)
from deadreckon.core.games.zombicide.green_horde import catalogue as rules
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.edition import Module
from deadreckon.core.games.zombicide.rules.fire import Throw
from deadreckon.core.games.zombicide.rules.movement import Walking
from deadreckon.core.games.zombicide.rules.plans import Source, Stride
from deadreckon.core.games.zombicide.rules.spawning import summon
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.events.message import Msg

BARRED = {
    "opening": "barrier",
    "hedge": "barred-hedge",
    "ledge": "barred-ledge",
    "open-door": "barred-doorway",
}
"""What each kind of edge that can take a barrier becomes under one."""
_barred = partial(
    EdgeKind, look="barrier", stops=SHUT, yields_to=("portable-barriers", "fragile-barriers")
)
PLAIN_BARRIERS = (_barred("barrier", "X", over=BARRED), _barred("barred-doorway"))

_LEDGE = Source("ledge", rules.LEDGE_CLIMB)
_FENCES = ("hedge", "barrier", "barred-hedge", "barred-ledge")
_LURKER = "walker"


def _ambush(source: Source, table: Table, survivor: Survivor, start: str) -> None:
    state, zone = table.state, survivor.zone
    if state.map.between(start, zone).name != "hedge" or _LURKER not in state.content.zombies:
        return
    if any(zone in state.map.sight(each.zone) for each in state.standing() if each is not survivor):
        return
    if table.roll(Pool(D6, 1, survivor.name, "hedge", 2), rule=source.rule).misses:
        text = Msg("no other survivor sees {zone}, behind the hedge", zone=zone)
        with table.because(table.last, Ground(source.rule, text)):
            summon(table, zone, _LURKER, 1, source.rule)


def _wade(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    board = state.map
    for zone, following in pairwise((stride.start, *stride.path)):
        if board.terrain[zone].sunken:
            by_ledge = (
                board.climbs(zone, following) and board.between(zone, following).stops_climbing
            )
            stride.add(_LEDGE if by_ledge else source, "cost", 1)


def _too_wet(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    wet = isinstance(move, Throw) and state.map.terrain[move.zone].sunken
    if wet and rules.WET_FIRE.of(state) == "fails":
        yield Reason(rules.FIRE_WATER, Msg("bile does not burn in a waterhole"), True)


def _through_hedges(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    path = (survivor.zone, *move.path) if isinstance(move, Walking) else ()
    if any(state.map.between(*step).name == "hedge" for step in pairwise(path)):
        yield Ground(rules.HEDGE_SIGHT, Msg("a hedge blocks sight, but not movement"))


def _burns_anyway(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    if isinstance(move, Throw) and state.map.terrain[move.zone].sunken:
        yield Ground(rules.FIRE_WATER, Msg("bile burns in a waterhole too"))


def _over_barriers(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    if isinstance(move, (Strike, Throw)):
        line = (survivor.zone, *state.map.zones_between(survivor.zone, move.zone), move.zone)
        if any(state.map.between(*step).name == "barrier" for step in pairwise(line)):
            yield Ground(rules.BARRIER, Msg("a barrier stops movement, but not sight"))


def _across(edges: tuple[str, ...], state: State, start: str, end: str) -> str:
    edge = state.map.between(start, end)
    is_in_the_way = edge.name in edges and (edge.name != "ledge" or state.map.climbs(start, end))
    return rules.OVER_HEDGES if is_in_the_way and rules.MARSH_SKILLS.applies(state) else ""


MARSH = Module(
    name="marsh",
    always=(
        Ability(name="hedge", rule=rules.HEDGE_AMBUSH, entered=_ambush, allows=_through_hedges),
        Ability(name="barrier", rule=rules.BARRIER, allows=_over_barriers),
        Ability(
            name="waterhole", rule=rules.WATER, stride=_wade, forbids=_too_wet, allows=_burns_anyway
        ),
    ),
    ways={"shove": partial(_across, (*_FENCES, "ledge")), "lifesaver": partial(_across, _FENCES)},
    terrains=(Terrain("waterhole", "~~", "water", sunken=True),),
    edges=(
        EdgeKind("hedge", "H", "hedge", blocks_sight=True, stops=(ENGINE,)),
        EdgeKind("ledge", "L", "ledge", stops=(ENGINE,), stops_climbing=(ZOMBIE, PLANNED)),
        *PLAIN_BARRIERS,
        _barred("barred-hedge", blocks_sight=True),
        _barred("barred-ledge"),
    ),
    edge_rules={"ledge": rules.LEDGE_ZOMBIES, "barrier": rules.BARRIER},
    sight_rules={"hedge": rules.HEDGE_SIGHT},
    boards={"hedges": "a hedge b c barrier d", "waterhole": "a ~b~ ~c~ ledge d"},
)
