"""Mutants: appearing, waking, choosing a target, moving and attacking."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from deadreckon.core.chance import Pool
from deadreckon.core.games.zna.board.grid import FAR
from deadreckon.core.games.zna.catalogue.board import BOARD_DISPLACE, BOARD_GRID
from deadreckon.core.games.zna.catalogue.fighting import (
    HERO_COMA_STATE,
    MUTANT_ATTACK,
    MUTANT_CHOICE,
    MUTANT_MOVE,
    MUTANT_PATH,
    MUTANT_PROFILE,
    MUTANT_TARGET,
    MUTANT_WAKE,
)
from deadreckon.core.games.zna.catalogue.supplies import HOUSE_MUTANTS
from deadreckon.core.games.zna.content import ATTACK_DIE, FROM_THE_BAG, MUTANT_BAG, if_house
from deadreckon.core.games.zna.rules import phrases
from deadreckon.core.games.zna.rules.harm import Power, die, roll_power, shown, suffer
from deadreckon.core.games.zna.rules.stock import draw
from deadreckon.core.games.zna.sentences.wording import PRIORITIES
from deadreckon.core.games.zna.state import HEROES, MUTANTS, Hero, Mutant, Zna
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.skips import ACTIVATION, ATTACKS, MOVEMENT
from deadreckon.core.table import Table
from deadreckon.events import zna
from deadreckon.events.message import Listed, Msg, Name, Text, names


def spawn(
    table: Table[Zna], zone: str, rule: str, *, active: bool = True, kind: str = FROM_THE_BAG
) -> None:
    """Put a mutant on a zone or the nearest free one: one from the bag, unless `kind` says."""
    state = table.state
    if state.grid.nearest_free(zone, state.occupied()) is None:
        return
    is_drawn = kind == FROM_THE_BAG
    if is_drawn and not (kind := draw(table, MUTANT_BAG, rule) or ""):
        return
    free = state.grid.nearest_free(zone, state.occupied()) or zone
    number = state.appeared + 1
    table.emit(
        zna.MutantAppeared(
            rule=rule,
            cites=(BOARD_DISPLACE,) if free != zone else (),
            mutant=f"{kind}-{number}",
            kind=kind,
            number=number,
            zone=free,
            active=active,
        ),
        table.last if is_drawn else None,
        Ground(BOARD_DISPLACE, Msg("{zone} is taken", zone=zone)) if free != zone else None,
    )


def activate(table: Table[Zna], mutant: Mutant, by: str, rule: str = MUTANT_WAKE) -> None:
    if not mutant.active:
        table.emit(zna.MutantActivated(rule=rule, mutant=mutant.name, by=by))


def noticed_by(state: Zna, mutant: Mutant) -> Hero | None:
    """A conscious hero who is close enough to wake the mutant."""
    grid = state.grid
    for hero in state.conscious():
        if grid.tile[hero.zone] == grid.tile[mutant.zone] or grid.adjacent(hero.zone, mutant.zone):
            return hero
    return None


def _noticing(state: Zna, mutant: Mutant, hero: Hero) -> Iterator[Ground]:
    is_beside = state.grid.adjacent(hero.zone, mutant.zone)
    text = Msg(
        "{hero} is beside it" if is_beside else "{hero} is on its tile", hero=Name(hero.name)
    )
    yield Ground(MUTANT_WAKE, text, values=((hero.name, "zone"),))


def wake_those_near(table: Table[Zna]) -> None:
    for mutant in table.state.mutants.values():
        if not mutant.active and (hero := noticed_by(table.state, mutant)):
            with table.because(partial(_noticing, table.state, mutant, hero)):
                activate(table, mutant, hero.name)


def steps_to(state: Zna, mutant: Mutant, hero: Hero) -> int:
    return state.grid.distances(hero.zone).get(mutant.zone, FAR)


def priority(state: Zna, mutant: Mutant, heroes: Sequence[Hero]) -> tuple[list[Hero], str]:
    """Those of `heroes` who come first, and by what. Several are left for a roll-off."""
    if attacker := [hero for hero in heroes if hero.name == mutant.attacker]:
        return attacker, "attacker"
    fewest = min((steps_to(state, mutant, hero) for hero in heroes), default=0)
    nearest = [hero for hero in heroes if steps_to(state, mutant, hero) == fewest]
    if len(nearest) < 2:
        return nearest, "nearest"
    least = min(hero.health for hero in nearest)
    weakest = [hero for hero in nearest if hero.health == least]
    return weakest, "weakest" if len(weakest) == 1 else "roll"


def _rivals(state: Zna, mutant: Mutant, heroes: Sequence[Hero]) -> Iterator[Ground]:
    """What `priority` weighed."""
    first, decider = priority(state, mutant, heroes)
    if decider == "attacker":
        text = Msg("{hero} attacked it last", hero=Name(mutant.attacker))
        yield Ground(MUTANT_TARGET, text, values=((mutant.name, "attacker"),))
        return
    steps = {hero.name: steps_to(state, mutant, hero) for hero in heroes}
    if decider != "nearest":
        level = {h.name: h.health for h in heroes if steps[h.name] == steps[first[0].name]}
        text = Msg("as near, with Health: {figures}", figures=_figures(level))
        yield Ground(MUTANT_TARGET, text, values=tuple((name, "health") for name in level))
    read = ((mutant.name, "attacker"), *((name, "zone") for name in steps))
    reached = {name: count for name, count in steps.items() if count != FAR}
    if reached:
        text = Msg("steps away: {figures}", figures=_figures(reached))
        yield Ground(MUTANT_TARGET, text, (MUTANT_CHOICE,), read)
    if down := [hero.name for hero in state.heroes.values() if hero.health and not hero.conscious]:
        text = Msg("it ignores the comatose: {heroes}", heroes=names(down))
        yield Ground(HERO_COMA_STATE, text, values=tuple((name, "condition") for name in down))


def _figures(numbers: Mapping[str, int]) -> Text:
    ranked = sorted(numbers, key=numbers.__getitem__)
    return Listed((Msg("{hero} {n}", hero=Name(name), n=numbers[name]) for name in ranked), "")


def choose_target(table: Table[Zna], mutant: Mutant, heroes: Sequence[Hero]) -> Hero | None:
    tied, decider = priority(table.state, mutant, heroes)
    roll_offs: list[Cause] = []
    with table.skippable("roll"):
        while len(tied) > 1:
            rolls = [_roll_off(table, hero, roll_offs) for hero in tied]
            tied = [hero for hero, roll in zip(tied, rolls, strict=True) if roll == min(rolls)]
    if len(tied) != 1 or mutant.name not in table.state.mutants:
        return None
    table.emit(
        zna.TargetChosen(
            rule=MUTANT_TARGET,
            cites=(MUTANT_CHOICE,),
            mutant=mutant.name,
            hero=tied[0].name,
            priority=decider,
        ),
        *roll_offs,
        lambda: _rivals(table.state, mutant, heroes),
    )
    return tied[0]


def _roll_off(table: Table[Zna], hero: Hero, rolls: list[Cause]) -> int:
    pool = Pool(die(table.state, ATTACK_DIE), 1, hero.name, phrases.THE_ROLL_OFF)
    total = table.roll(pool, rule=MUTANT_TARGET).total
    rolls.append(table.last)
    return total


def approach(
    state: Zna, mutant: Mutant, target: Hero, steps: int, grounds: list[Ground] | None = None
) -> tuple[str, ...]:
    """The zones that a mutant enters in so many steps towards a hero. `grounds` are added to."""
    grid, occupied = state.grid, state.occupied(but=mutant.name)
    beside = grid.neighbours[target.zone]
    if mutant.zone in beside:
        return ()
    left = grid.flood([zone for zone in beside if zone not in occupied], occupied)
    if mutant.zone not in left:
        left = grid.distances(target.zone)
        if grounds is not None:
            text = Msg("no free way leads to {hero}, so it gets closer", hero=Name(target.name))
            grounds.append(Ground(MUTANT_PATH, text))
    path: list[str] = []
    here = mutant.zone
    while len(path) < steps and here not in beside:
        free = [zone for zone in grid.neighbours[here] if zone not in occupied]
        best = grid.first(free, left)
        if best is None or left[best] >= left.get(here, FAR):
            break
        if grounds is not None and (tied := [z for z in free if left.get(z) == left[best]])[1:]:
            text = Msg("{zones} are as near: north, then west", zones=Listed(tied))
            grounds.append(Ground(BOARD_GRID, text))
        path.append(here := best)
    return tuple(path)


def _way(state: Zna, mutant: Mutant, target: Hero, steps: int, chosen: Cause) -> list[Ground]:
    grounds = []
    if isinstance(chosen, zna.TargetChosen):
        why = PRIORITIES[chosen.priority]
        text = Msg("it heads for {hero}, {priority}", hero=Name(target.name), priority=why)
        grounds.append(Ground(MUTANT_TARGET, text, values=((target.name, "zone"),)))
    approach(state, mutant, target, steps, grounds)
    return grounds


def advance(table: Table[Zna], mutant: Mutant, target: Hero, chosen: Cause) -> bool:
    """One move action, if the mutant has a step to take."""
    profile = table.state.profile(mutant)
    path = approach(table.state, mutant, target, profile.move)
    if path:
        cites = (MUTANT_PATH, *if_house(profile, HOUSE_MUTANTS))
        table.emit(
            zna.MutantMoved(rule=MUTANT_MOVE, cites=cites, mutant=mutant.name, path=path),
            chosen,
            lambda: _way(table.state, mutant, target, profile.move, chosen),
        )
    return bool(path)


def roll_attack(table: Table[Zna], mutant: Mutant, target: Hero | Mutant, rule: str) -> Power:
    """The faces of a mutant's power dice that have an effect."""
    profile = table.state.profile(mutant)
    faces, rolls = roll_power(table, profile.power, mutant.name, phrases.ITS_ATTACK, rule)
    table.emit(
        zna.MutantAttacked(
            rule=rule,
            cites=(MUTANT_PROFILE, *if_house(profile, HOUSE_MUTANTS)),
            mutant=mutant.name,
            kind=mutant.kind,
            target=target.name,
            side=HEROES if isinstance(target, Hero) else MUTANTS,
            zone=target.zone,
            hits=faces.total(),
        ),
        *rolls,
    )
    return Power(faces, (table.last, partial(shown, faces)))


def hunt(table: Table[Zna], mutant: Mutant) -> None:
    """All of a mutant's actions."""
    state = table.state
    target = victim = chosen = picked = None
    for _ in range(state.profile(mutant).actions):
        if table.skipping or table.forgets(ACTIVATION, mutant.name):
            return
        if target is None or not target.conscious:
            target, chosen = choose_target(table, mutant, state.conscious()), table.last
        if target is None or mutant.name not in state.mutants:
            return
        beside = [h for h in state.conscious() if state.grid.adjacent(mutant.zone, h.zone)]
        if target in beside:
            victim, picked = target, chosen
        elif table.forgets(MOVEMENT, mutant.name):
            return
        elif advance(table, mutant, target, chosen):
            continue
        elif victim not in beside:
            text = Msg("it cannot step towards {hero}", hero=Name(target.name))
            with table.because(chosen, Ground(MUTANT_PATH, text)):
                victim, picked = choose_target(table, mutant, beside), table.last
        if victim is None or table.forgets(ATTACKS, mutant.name):
            return
        with table.because(picked):
            power = roll_attack(table, mutant, victim, MUTANT_ATTACK)
        suffer(table, victim, power, mutant.name, MUTANT_ATTACK)
