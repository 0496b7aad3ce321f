"""Where zombies go: their targets, their routes, and how a group splits."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.geometry import Map
from deadreckon.core.games.zombicide.board.terrain import PLANNED, ZOMBIE, crossing
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.catalogue.play import NOISE_TOTAL
from deadreckon.core.games.zombicide.rules.actions import HIDDEN
from deadreckon.core.games.zombicide.rules.edition import traits_of
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.rules.shares import Share, Shares
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.grounds import Ground
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Count, Listed, Msg

TOKENS = "noise"
SURVIVORS = "survivor"
LOUD = "loud"
LOUD_IN = "loud-in-"
"""With a zone's name: the status of a survivor who made it the noisiest, and may have left it."""
DEAFENING = 1_000_000


def visible_survivors(state: State, zone: str) -> list[str]:
    """The `victims` policy: the survivors in a zone whom zombies do not ignore, and allies."""
    seen = [each.name for each in state.survivors_in(zone) if HIDDEN not in each.statuses]
    return seen + state.allies_in(zone)


def noises(state: State) -> list[tuple[str, str, int]]:
    """Each zone, what makes noise in it, and how much: tokens, a survivor, Loud, a kind of ally."""
    found = [(zone, TOKENS, tokens) for zone, tokens in state.noise.items()]
    for each in state.standing():
        if HIDDEN not in each.statuses:
            found.append((each.zone, SURVIVORS, 1))
        for status in each.statuses:
            zone = status.removeprefix(LOUD_IN)
            if zone != status and zone in state.map.terrain:
                found.append((zone, LOUD, DEAFENING))
    for kind in state.allies:
        found += [(token.zone, kind, 1) for token in state.tokens_of(kind)]
    return found


def noise_levels(state: State) -> tuple[dict[str, int], list[str]]:
    """The noise of each zone that has any, and the zones where zombies could see a survivor."""
    noise: dict[str, int] = {}
    occupied = []
    for zone, source, amount in noises(state):
        noise[zone] = noise.get(zone, 0) + amount
        if source not in (TOKENS, LOUD):
            occupied.append(zone)
    return noise, occupied


def seen_then_loudest(state: State, zone: str) -> Heading:
    """The `heading` policy by which zombies make for those whom they see, or else for noise."""
    return noisiest(state, zone, *noise_levels(state), rules.UNREACHABLE.of(state) == "ignore")


def noisiest(
    state: State,
    zone: str,
    noise: dict[str, int],
    occupied: list[str],
    reachable_first: bool,
    mover: str = ZOMBIE,
) -> Heading:
    """Head for the noisiest occupied zone in sight, or else the noisiest of all."""
    board, rule = state.map, state.edition.target_rule
    sight = board.sight(zone)
    seen = [each for each in dict.fromkeys(occupied) if each in sight]
    for is_picky in (True, False) if reachable_first else (False,):
        for why, every in (("sight", seen), ("noise", noise)):
            zones = [z for z in every if not is_picky or zone in board.distances(z, mover)]
            if not zones:
                continue
            loudest = max(map(noise.__getitem__, zones))
            toward = sorted([each for each in zones if noise[each] == loudest])
            shut = [each for each in every if each not in zones and noise[each] >= loudest]
            shut += seen if why == "noise" else ()
            heading = route(state, zone, toward, rule, why, (NOISE_TOTAL,), mover)
            return replace(heading, rivals=tuple(zones), shut=tuple(dict.fromkeys(shut)))
    return Heading(rule, "no-target")


def route(
    state: State,
    zone: str,
    toward: Iterable[str],
    rule: str,
    why: str,
    cites: tuple[str, ...] = (),
    mover: str = ZOMBIE,
) -> Heading:
    """The first steps of the shortest open routes, or else of those through closed doors."""
    return _route(type(state), state.map, zone, tuple(toward), rule, why, cites, mover)


@lru_cache(maxsize=2048)
def _route(
    kind: type[State],
    board: Map,
    zone: str,
    targets: tuple[str, ...],
    rule: str,
    why: str,
    cites: tuple[str, ...],
    mover: str,
) -> Heading:
    if zone in targets:
        return Heading(rules.ZMOVE_STAY, "arrived", (zone,), cites=(rule,))
    steps = [
        step
        for target in targets
        for step in board.first_steps(zone, target, mover)
        or board.first_steps(zone, target, PLANNED)
    ]
    edge_rules = kind.edition.edge_rules
    detours = [
        edge_rules[stop]
        for other in board.neighbours[zone]
        if (stop := board.stopped_by(mover, zone, other)) in edge_rules
    ]
    cites = tuple(dict.fromkeys((*cites, rules.ZMOVE_PATH, *detours)))
    why = why if steps else "no-route"
    return Heading(rule, why, targets, tuple(dict.fromkeys(steps)), cites, mover)


def heading_of(state: State, zone: str, kind: str) -> Heading | None:
    """Where a kind goes, if it has a mind of its own."""
    for trait in traits_of(state, kind):
        if trait.rooted:
            return Heading(trait.rooted, "rooted")
        if trait.heading and (heading := trait.heading(state, zone, kind)):
            return heading
    return None


def mover_of(state: State, kind: str) -> str:
    return crossing(ZOMBIE, *(edge for trait in traits_of(state, kind) for edge in trait.crosses))


def ways_of(state: State, zone: str, heading: Heading) -> list[str]:
    """Where each first step ends: in the zone itself, if something shut is in the way."""
    exits = state.map.exits(zone, heading.mover)
    return list(dict.fromkeys(step if step in exits else zone for step in heading.steps)) or [zone]


def is_whole(state: State, kind: str) -> bool:
    return any(trait.whole for trait in traits_of(state, kind))


def split_evenly(
    table: Table, zone: str, group: dict[str, int], ways: list[str]
) -> dict[str, Shares]:
    """The `split` policy by which each way takes as many."""
    state, parts = table.state, {}
    for kind, count in group.items():
        each = -(-count // len(ways))
        missing = each * len(ways) - count
        if is_whole(state, kind):
            parts[kind] = _players_split(table, zone, kind, count, ways, rules.ZMOVE_WHOLE)
        elif missing > state.reserve(kind) or rules.SPLIT.of(state) == "players-choose":
            parts[kind] = _players_split(table, zone, kind, count, ways, rules.ZMOVE_SPLIT)
        else:
            if missing:
                table.emit(
                    ev.ZombiesPlaced(rule=rules.ZMOVE_SPLIT, zone=zone, zombie=kind, count=missing),
                    partial(_uneven, kind, count, ways),
                )
            parts[kind] = dict.fromkeys(ways, each)
    return parts


def players_choose(
    table: Table, zone: str, group: dict[str, int], ways: list[str]
) -> dict[str, Shares]:
    """The `split` policy by which the whole group goes one way."""
    who = Listed(Count(count, kind) for kind, count in group.items())
    prompt = Msg("Send {who} from {zone} to {ways}", who=who, zone=zone, ways=Listed(ways, "or"))
    way = table.choose("route", (), prompt, lambda _: ways, rule=table.state.edition.split_rule)
    return {kind: {way: count} for kind, count in group.items()}


def _uneven(kind: str, count: int, ways: list[str]) -> Iterator[Ground]:
    text = Msg(
        "{zombies} cannot go evenly to {ways}", zombies=Count(count, kind), ways=Listed(ways)
    )
    yield Ground(rules.ZMOVE_SPLIT, text)


def _players_split(
    table: Table, zone: str, kind: str, count: int, ways: list[str], rule: str
) -> Shares:
    prompt = Msg(
        "Send {zombies} from {zone} to {ways}",
        zombies=Count(count, kind),
        zone=zone,
        ways=Listed(ways, "or"),
    )
    caps = dict.fromkeys(ways, count)
    return table.ask(Share("route", (), prompt, lambda _: (count, caps), rule=rule))
