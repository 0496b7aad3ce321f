"""How good the board would be, were one survivor's turn to end in a zone with some zombies dead."""

from typing import NamedTuple

from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.planner import weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.arms import Arms, Rates
from deadreckon.core.games.zombicide.planner.mobs import (
    Foe,
    Mob,
    Outcomes,
    cost_of,
    crowd_of,
    foe_of,
    harm,
    mob_of,
    toll_of,
)
from deadreckon.core.games.zombicide.planner.style import ANY
from deadreckon.core.games.zombicide.planner.ways import FAR, Zones
from deadreckon.core.games.zombicide.rules.tokens import active_spawns
from deadreckon.core.games.zombicide.state import THRESHOLDS, State, Survivor
from deadreckon.core.moves import Move

Mobs = tuple[Mob, ...]
"""The zombies of each zone of `Outlook.infested`."""
_SPAWNED = Foe(1, 1, "", 2, 1, 1, False).threat(2, 1)
"""About what a spawn token brings."""


class Offer(NamedTuple):
    """A move, what it gains by itself, where it ends, and what it may leave of `target`'s mob."""

    move: Move[State]
    gain: float = 0
    to: str = ""
    target: str = ""
    outcomes: Outcomes = ()


class _Friend(NamedTuple):
    """`now` and `later` are the actions in which they can kill, this round and the next."""

    zone: str
    steps: dict[str, int]
    health: int
    arms: Arms
    rates: Rates
    now: float
    later: float
    is_due: bool


class _Defence(NamedTuple):
    """What those in a zone have against its zombies, this round and the next."""

    kills: float
    heavy: float
    later_kills: float
    later_heavy: float
    bare: float
    toll: tuple[float, ...]
    stays: bool
    actions: int


def _kills(rates: Rates, actions: float, steps: float) -> tuple[float, float]:
    """In a zone so far away. Friends stand there, so shots count for little."""
    if actions <= steps:
        return 0, 0
    close, far = actions - steps, 0.4 * min(actions, actions - steps + 1)
    return (
        max(rates.melee * close, rates.shots * far),
        max(rates.heavy_melee * close, rates.heavy_shots * far),
    )


class Outlook:
    """One survivor's view of the round. Companions who have not played yet are counted on."""

    def __init__(self, agenda: Agenda, me: Survivor) -> None:
        state, style = agenda.state, agenda.style
        self.agenda, self.state, self.me, self.ways = agenda, state, me, agenda.ways
        self.task, squad = agenda.squad_of(me)
        self.field = self.ways.to(self.task.zones)
        self.horizon = min(1, weights.SHORT + agenda.work / weights.LONG)
        self.pace = 1 + weights.RUSH * (1 - self.horizon) + weights.HASTE * state.round
        self.leisure = weights.HURRY if agenda.is_hurried() else 1
        self.must_spend = style.must_spend(state)
        self.arms = agenda.armoury.of(me)
        self.own = self._friend(me)
        friends = {each.name: self._friend(each) for each in agenda.party if each is not me}
        self.friends = list(friends.values())
        self._squad = [friends[each.name] for each in squad if each is not me]
        self.infested = {zone: index for index, zone in enumerate(sorted(state.zombies))}
        foes = {kind: foe_of(state, kind) for group in state.zombies.values() for kind in group}
        self.mobs: Mobs = tuple([mob_of(foes, state.zombies[zone]) for zone in self.infested])
        self._nearness = [self._nearness_of(zone) for zone in self.infested]
        self._blocks = [
            (self.field.get(zone, FAR), weights.BLOCK * min(4, mob.crowd))
            for zone, mob in zip(self.infested, self.mobs, strict=True)
            if self.own.steps.get(zone, FAR) <= 5 and not self.task.quarry
        ]
        self.allies: dict[str, int] = {}
        if kinds := state.allies:
            for token in state.tokens:
                if token.kind in kinds:
                    self.allies[token.zone] = self.allies.get(token.zone, 0) + 1
        self.is_frail = bool(self.allies) and style.allies_matter(state)
        self.is_fatal = self._is_fatal()
        needed = weights.SPENT if agenda.is_closing else max(weights.SPENT, self.horizon)
        self.death = weights.DEATH * (weights.FATAL if self.is_fatal else round(needed, 1))
        self._spawns = [token.zone for token in active_spawns(state)]
        self._frozen = {t.zone for t in state.tokens if state.edition.tokens[t.kind].holds}
        self._engaged = {each.zone for each in self.friends if not each.is_due} | {*self.allies}
        self._held = list(dict.fromkeys([*(each.zone for each in self.friends), *self.allies]))
        self._top = max(each.xp for each in agenda.party)
        self._sources: dict[str, tuple[int, list[int], list[int], int]] = {}
        self._defences: dict[tuple[str, bool], _Defence] = {}
        self._harms: dict[tuple[str, bool, int, int], float] = {}
        self._boards: dict[Mobs, float] = {}
        self._places: dict[str, float] = {}

    def _friend(self, who: Survivor) -> _Friend:
        state = self.state
        arms, is_due = self.agenda.armoury.of(who), who.name not in state.done
        reserve = self.agenda.style.reserve(state, who)
        later = min(reserve, arms.actions) if self.must_spend else arms.actions
        return _Friend(
            who.zone,
            state.map.distances(who.zone, SURVIVOR),
            state.hero(who.name).health - who.wounds,
            arms,
            arms.chosen if reserve > 1 or self.must_spend else arms.plain,
            later * is_due,
            later,
            is_due,
        )

    def _is_fatal(self) -> bool:
        state = self.state
        dead = sum([each.fate == "dead" for each in state.survivors])
        is_alone = len(self.agenda.party) == 1
        return (
            is_alone
            or f"deaths {dead + 1}" in state.defeats
            or (self.agenda.style.one_death_loses(state))
        )

    def _nearness_of(self, zone: str) -> float:
        """How much the zombies of a zone matter."""
        if zone not in self.state.map.terrain:
            return weights.DISTANT * self.horizon
        steps = min([each.steps.get(zone, FAR) for each in (self.own, *self.friends)])
        is_ahead = self.field.get(zone, FAR) < self.field.get(self.me.zone, 0)
        nearness = max(weights.DISTANT, 1 - 0.15 * max(0, steps - 2)) if steps < FAR else 0.15
        return max(nearness, weights.AHEAD) if is_ahead else nearness * self.horizon

    def worth(self, index: int, mob: Mob) -> float:
        """What would be gained if a mob were dead."""
        worth, quarry = mob.menace * self._nearness[index], self.agenda.quarry
        for foe, count in mob.foes:
            if foe.kind in quarry:
                worth += weights.QUARRY * count
        return worth + 2 * mob.crowd if ANY in quarry else worth

    def levelling(self, gained: int) -> float:
        """Experience is good, unless it raises the danger level for everyone."""
        before, after = self.me.xp, self.me.xp + gained
        if any(goal.startswith("level") for goal in self.agenda.goals):
            return gained * (0.5 if before == self._top else 0)
        for threshold in THRESHOLDS:
            if before < threshold <= after:
                return weights.LEVEL * self.horizon * (-1 if self._top < threshold else 1)
        return 0

    def board(self, mobs: Mobs) -> float:
        """The value of all but the survivor: the zombies left, and the harm to companions."""
        value = self._boards.get(mobs)
        if value is None:
            value, gained = 0.0, 0
            for index, mob in enumerate(mobs):
                if mob is not (before := self.mobs[index]):
                    value += self.worth(index, before) - self.worth(index, mob)
                    gained += before.xp - mob.xp
            if gained:
                value += self.levelling(gained)
            for zone in self._held:
                value -= self.harm(zone, mobs, False)
            self._boards[mobs] = value
        return value

    def rest(self, zone: str, mobs: Mobs) -> float:
        """The value of ending the turn in a zone, whatever the way that is left to the task."""
        place = self._places.get(zone)
        if place is None:
            place = self._places[zone] = self._place(zone)
        value = place + self.board(mobs) - self.harm(zone, mobs, True)
        return value + self.harm(zone, mobs, False) if zone in self._held else value

    def _place(self, zone: str) -> float:
        if self.agenda.style.deadly(self.state, zone):
            return -3 * self.death
        apart = 0.0
        for each in self._squad:
            apart += max(0, min(8, each.steps.get(zone, 8)) - (2 if each.is_due else 0))
        value = -weights.APART * self.leisure * apart / len(self._squad) if apart else 0
        steps = self.field.get(zone, 0)
        for theirs, cost in self._blocks:
            if theirs <= steps > 0:
                value -= cost
        return value

    def threats(self, zone: str, mobs: Mobs) -> tuple[int, int]:
        """What attacks a zone in this round, and what will stand in it at the next."""
        sources = self._sources.get(zone)
        if sources is None:
            at, free = self.infested, self.infested.keys() - self._engaged - self._frozen
            near, beyond = ([at[z] for z in ring if z in free] for ring in self.ways.rings(zone))
            spawned = self._spawns.count(zone) * _SPAWNED
            sources = self._sources[zone] = at.get(zone, -1), near, beyond, spawned
        own, near, beyond, later = sources
        now = mobs[own].bite if own >= 0 else 0
        later += now
        if zone in self._frozen:
            now = 0
        for index in near:
            now += mobs[index].rush
            later += mobs[index].bite
        for index in beyond:
            later += mobs[index].quick
        return now, later

    def harm(self, zone: str, mobs: Mobs, with_me: bool) -> float:
        now, later = self.threats(zone, mobs)
        if not (now or later):
            return 0
        cost = self._harms.get(key := (zone, with_me, now, later))
        if cost is None:
            ours = self._defence(zone, with_me)
            cost = harm(now, ours.kills, ours.heavy, ours.bare, ours.toll) if now else 0
            if later:
                gone = min(ours.kills, crowd_of(now))
                heavy = ours.later_heavy + min(ours.heavy, gone)
                after = harm(later, ours.later_kills + gone, heavy, ours.bare, ours.toll)
                crowd = max(1, crowd_of(later) - gone)
                flight = weights.FLIGHT * (0.5 + 0.5 * crowd) if crowd < ours.actions else 1
                cost += weights.LATER * flight * after
            if not ours.stays and crowd_of(now) < ours.actions:
                cost = min(weights.UNPLAYED * cost, weights.FLEEING * (0.3 + crowd_of(now)))
            self._harms[key] = cost
        return cost

    def _defence(self, zone: str, with_me: bool) -> _Defence:
        found = self._defences.get((zone, with_me))
        if found is not None:
            return found
        here = [each for each in self.friends if each.zone == zone]
        kills = heavy = later_kills = later_heavy = 0.0
        for each in self.friends:
            steps: float = each.steps.get(zone, FAR)
            if each.is_due:
                some, tough = _kills(each.rates, each.now, steps)
                kills, heavy, steps = kills + some, heavy + tough, max(0.4 * steps, steps - 2)
            some, tough = _kills(each.rates, each.later, steps)
            later_kills, later_heavy = later_kills + some, later_heavy + tough
        some, tough = _kills(self.own.rates, self.own.later, 0 if with_me else 1.5)
        stays = with_me or zone in self._engaged
        here += [self.own] * with_me
        allies = 0 if self.is_frail else self.allies.get(zone, 0)
        found = self._defences[zone, with_me] = _Defence(
            weights.HELP * kills,
            weights.HELP * heavy,
            weights.MIGHT * (later_kills + some),
            weights.MIGHT * (later_heavy + tough),
            1 - 0.8 * max([each.arms.save for each in here], default=0),
            toll_of(tuple(sorted([each.health for each in here])), allies, self.death),
            stays,
            min([each.arms.actions for each in here], default=0),
        )
        return found

    def stragglers(self, exits: Zones, mobs: Mobs) -> list[float]:
        """For each companion who cannot be out in this round: how barred their way is, up to 1.

        Each zombie on it takes an action, to kill or to get past.
        """
        perils = []
        for each in self.friends:
            way = (self.infested.get(zone) for zone in self.ways.path(each.zone, exits))
            foes = [group for at in way if at is not None for group in mobs[at].foes]
            crowd = sum([count for _, count in foes])
            if self.ways.to(exits).get(each.zone, 0) + crowd > each.now:
                tough = sum([count for foe, count in foes if foe.toughness > each.arms.damage])
                perils.append(min(1, (crowd / 2 + tough) / each.arms.actions))
        return perils

    def friendly_fire(self, zone: str, misses: float, damage: int) -> float:
        """What shooting into a zone costs those who stand in it."""
        if zone not in self._held:
            return 0
        toll = self._defence(zone, False).toll
        chance = min(misses, 0.9)
        return chance * cost_of(misses / chance * damage, toll) if chance else 0

    def is_held(self, zone: str) -> bool:
        return zone in self._held
