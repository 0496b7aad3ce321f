"""Zombies' activation: every attack, then every move, and again for those with more actions."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.rules.edition import traits_of
from deadreckon.core.games.zombicide.rules.lures import why_there
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.rules.routes import (
    heading_of,
    is_whole,
    mover_of,
    route,
    ways_of,
)
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground, Grounds
from deadreckon.core.skips import ACTIVATION, ATTACKS, MOVEMENT
from deadreckon.core.state import adjust
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Name

Groups = dict[str, dict[str, int]]
"""The zombies that are acting, by zone and kind."""


def activate_all(table: Table, rule: str, kinds: Iterable[str] | None = None) -> None:
    """Activate the zombies of these kinds, or of all, wherever they are on the board."""
    state = table.state
    groups = {zone: state.zombies_in(zone) for zone in state.infested()}
    if kinds is not None:
        named, records = list(kinds), state.content.zombies
        groups = _only(groups, lambda kind: kind in named or records[kind].like in named)
    for module in state.edition.modules if state.specials else ():
        if excuses := module.excuses:
            groups = {z: group for z, group in groups.items() if not excuses(table, z, group, rule)}
    activate(table, groups, rule)


def activate(table: Table, groups: Groups, rule: str, lure: Survivor | None = None) -> None:
    """With a `lure`, they pursue and attack that survivor alone."""
    state, action = table.state, 1
    homes = list(groups) if table.forgotten else []
    fights = [zone for zone in homes if state.edition.victims(state, zone)]
    while groups and not table.skipping:
        kinds = state.ranked({kind for group in groups.values() for kind in group})
        activated = ev.ZombiesActivated(rule=rule, zombies=tuple(kinds), action=action)
        table.emit(activated, partial(_quick, state, kinds) if action > 1 else None)
        with table.because(activated):
            groups = _act(table, groups, rule, lure, fights if action > 1 else homes)
        action += 1
        able = [kind for kind in kinds if state.content.zombies[kind].actions >= action]
        groups = _only(groups, able.__contains__)


def _quick(state: State, kinds: list[str]) -> Iterator[Ground]:
    for kind in kinds:
        actions = state.content.zombies[kind].actions
        yield Ground(rules.ACTIVATION, Msg("{kind:a} has {n} actions", kind=Name(kind), n=actions))


def _only(groups: Groups, keep: Callable[[str], bool]) -> Groups:
    kept = {zone: {k: n for k, n in group.items() if keep(k)} for zone, group in groups.items()}
    return {zone: group for zone, group in kept.items() if group}


def _still_there(state: State, zone: str, group: dict[str, int]) -> dict[str, int]:
    """The group, less what a correction may have taken away while a question was open."""
    here = state.zombies.get(zone, {})
    if group == here:
        return dict(group)
    return {kind: min(count, here[kind]) for kind, count in group.items() if kind in here and count}


def _act(
    table: Table, groups: Groups, rule: str, lure: Survivor | None, homes: list[str]
) -> Groups:
    """One action of each zombie. Gives where they all are afterwards.

    A skip that names a zone is for those who began there, as those in `homes` did.
    """
    state, after, movers = table.state, {}, []
    for zone, acting in groups.items():
        group = _still_there(state, zone, acting)
        if table.skipping or _is_held(table, zone, group):
            continue
        if table.forgotten:
            group = _remembered(table, ACTIVATION, zone if zone in homes else "", group)
        if not lure:
            group = _not_diverted(table, zone, group)
        if group and _attack(table, zone, group, lure):
            after[zone] = dict(group)
        elif group:
            movers.append((zone, group))
    for zone, group in movers:
        for heading, party in _parties(state, zone, _still_there(state, zone, group), rule, lure):
            if not table.skipping:
                _move(table, zone, party, heading, after, zone if zone in homes else "")
    return {zone: after[zone] for zone in state.map.zones if zone in after}


def _remembered(table: Table, what: str, zone: str, group: dict[str, int]) -> dict[str, int]:
    return {kind: count for kind, count in group.items() if not table.forgets(what, zone, kind)}


def _is_held(table: Table, zone: str, group: dict[str, int]) -> bool:
    kinds = table.state.edition.tokens
    for token in table.state.tokens:
        if token.zone == zone and kinds[token.kind].holds:
            for kind, count in group.items():
                stay(table, zone, kind, count, Heading(kinds[token.kind].rule, "held"))
            return True
    return False


def _not_diverted(table: Table, zone: str, group: dict[str, int]) -> dict[str, int]:
    for kind, count in list(group.items()):
        for trait in traits_of(table.state, kind):
            for _ in range(count):
                if trait.instead and trait.instead(table, zone, kind):
                    adjust(group, kind, -1)
    return group


def _attack(table: Table, zone: str, group: dict[str, int], lure: Survivor | None) -> bool:
    state = table.state

    def victims(state: State) -> list[str]:
        every = state.edition.victims(state, zone)
        return [name for name in every if name == lure.name] if lure else every

    if not victims(state):
        return False
    if table.forgotten and not (group := _remembered(table, ATTACKS, zone, group)):
        return True
    attacks = [
        ev.ZombiesAttacked(
            rule=rules.ATTACK_AUTO,
            cites=(rules.ATTACK_SHARE,),
            zone=zone,
            zombie=kind,
            count=count,
            wounds=count * state.content.zombies[kind].wounds,
        )
        for kind, count in group.items()
    ]
    for attack in attacks:
        table.emit(attack, partial(_within_reach, state, attack, victims))
    with table.because(*attacks), table.skippable("wounds", with_phase=("armour",)):
        state.edition.strike(table, zone, group, victims)
    return True


def _within_reach(
    state: State, attack: ev.ZombiesAttacked, victims: Callable[[State], list[str]]
) -> Iterator[Ground]:
    kind, zone, survivors = attack.zombie, attack.zone, state.names()
    text = Msg(
        "{kind:a} deals {n:# wound|# wounds}", kind=Name(kind), n=state.content.zombies[kind].wounds
    )
    values = [(name, "zone") if name in survivors else (zone, name) for name in victims(state)]
    yield Ground(state.edition.share_rule, text, values=((zone, kind), *values))


def _parties(
    state: State, zone: str, group: dict[str, int], rule: str, lure: Survivor | None
) -> Iterable[tuple[Heading, dict[str, int]]]:
    """The group, parted by where each kind is going."""
    parties: dict[Heading | None, dict[str, int]] = {}
    for kind, count in group.items():
        own = heading_of(state, zone, kind)
        if lure and not (own and own.why == "rooted"):
            own = route(state, zone, [lure.zone], rule, "lure", mover=mover_of(state, kind))
        parties.setdefault(own, {})[kind] = count
    return [(own or state.edition.heading(state, zone), party) for own, party in parties.items()]


def _move(
    table: Table, zone: str, party: dict[str, int], heading: Heading, after: Groups, home: str
) -> None:
    state = table.state
    ways = ways_of(state, zone, heading)
    is_forgettable = table.forgotten and [*ways] != [zone]
    if is_forgettable and not (party := _remembered(table, MOVEMENT, home, party)):
        return
    if len(ways) == 1:
        parts = {kind: {ways[0]: count} for kind, count in party.items()}
    else:
        parts = {}
        with table.skippable("route"):
            parts = state.edition.split(table, zone, party, ways)
    for kind, shares in parts.items():
        cites, grounds = heading.cites, partial(why_there, state, zone, kind, heading)
        if len(ways) > 1:
            cites += (rules.ZMOVE_WHOLE if is_whole(state, kind) else state.edition.split_rule,)
        for way, wanted in shares.items():
            if not (count := min(wanted, state.zombies.get(zone, {}).get(kind, 0))):
                continue
            adjust(after.setdefault(way, {}), kind, count)
            if way == zone:
                stay(table, zone, kind, count, heading, grounds)
                continue
            table.emit(
                ev.ZombiesMoved(
                    rule=heading.rule,
                    cites=cites,
                    start=zone,
                    zone=way,
                    zombie=kind,
                    count=count,
                    why=heading.why,
                    toward=heading.toward,
                ),
                grounds,
            )


def stay(
    table: Table, zone: str, kind: str, count: int, heading: Heading, grounds: Grounds | None = None
) -> None:
    stops = (table.state.map.stopped_by(heading.mover, zone, step) for step in heading.steps)
    table.emit(
        ev.ZombiesStayed(
            rule=heading.rule,
            cites=heading.cites,
            zone=zone,
            zombie=kind,
            count=count,
            why=next((stop for stop in stops if stop), heading.why),
            toward=heading.toward,
        ),
        grounds,
    )


def push(table: Table, zone: str, to: str, rule: str) -> None:
    """Move all the zombies of a zone, by no will of their own."""
    for kind, count in table.state.zombies_in(zone).items():
        table.emit(
            ev.ZombiesMoved(rule=rule, start=zone, zone=to, zombie=kind, count=count, why="pushed")
        )
