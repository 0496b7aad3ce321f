"""How good the board would be, were one survivor's turn to end in a zone with some zombies dead."""

from functools import cache, lru_cache
from typing import NamedTuple

from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.planner import weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.arms import Arms, Rates, arms_of_party
from deadreckon.core.games.zombicide.planner.mobs import (
    Defence,
    Foe,
    Mob,
    Outcomes,
    bestiary_of,
    cost_of,
    harm_of,
    toll_of,
)
from deadreckon.core.games.zombicide.planner.style import ANY
from deadreckon.core.games.zombicide.planner.ways import FAR, Zones
from deadreckon.core.games.zombicide.rules.tokens import active_spawns
from deadreckon.core.games.zombicide.state import THRESHOLDS, State, Survivor
from deadreckon.core.moves import Move

Mobs = tuple[Mob, ...]
"""The zombies of each zone of `Outlook.infested`."""
_Kills = tuple[float, float]
"""Of any zombie, and of a tough one."""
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


def _kills(rates: Rates, actions: float, steps: float) -> _Kills:
    """In a zone so far away. Friends stand there, so shots count for little."""
    if actions <= steps:
        return 0, 0
    close, far = actions - steps, 0.4 * min(actions, actions - steps + 1)
    return (
        max(rates.melee * close, rates.shots * far),
        max(rates.heavy_melee * close, rates.heavy_shots * far),
    )


@lru_cache(maxsize=4096)
def _help(rates: Rates, actions: float, is_due: bool, steps: float) -> tuple[_Kills, _Kills]:
    """What a companion could kill so far away, in this round and in the next."""
    if not is_due:
        return (0, 0), _kills(rates, actions, steps)
    return _kills(rates, actions, steps), _kills(rates, actions, max(0.4 * steps, steps - 2))


@cache
def _apart(steps: int, is_due: bool) -> int:
    """One who has yet to play can make up two steps."""
    return max(0, min(8, steps) - 2 * is_due)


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
        self.own = self._friend(me)
        self.arms = self.own.arms
        friends = {each.name: self._friend(each) for each in agenda.party if each is not me}
        self.friends = list(friends.values())
        self._squad = [friends[each.name] for each in squad if each is not me]
        self.infested = {zone: index for index, zone in enumerate(sorted(state.zombies))}
        mob_of = bestiary_of(state).mob_of
        self.mobs: Mobs = tuple([mob_of(state.zombies[zone]) for zone in self.infested])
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
        bound = self._engaged | self._frozen
        self._free = {zone: at for zone, at in self.infested.items() if zone not in bound}
        self._held = list(dict.fromkeys([*(each.zone for each in self.friends), *self.allies]))
        self._top = max(each.xp for each in agenda.party)
        self._is_xp_a_goal = any(goal.startswith("level") for goal in agenda.goals)
        self._sources: dict[str, tuple[int, list[int], list[int], int]] = {}
        self._defences: dict[tuple[str, bool], Defence] = {}
        self._boards: dict[Mobs, float] = {}
        self._places: dict[str, float] = {}
        self._nearness: dict[int, float] = {}

    def _friend(self, who: Survivor) -> _Friend:
        state = self.state
        arms, is_due = arms_of_party(state)[who.name], who.name not in state.done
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
        nearness = self._nearness.get(index)
        if nearness is None:
            nearness = self._nearness[index] = self._nearness_of([*self.infested][index])
        worth, quarry = mob.menace * nearness, self.agenda.quarry
        for foe, count in mob.foes:
            if foe.kind in quarry:
                worth += weights.QUARRY * count
        return worth + 2 * mob.crowd if ANY in quarry else worth

    def levelling(self, gained: int) -> float:
        """Experience is good, unless it raises the danger level for everyone."""
        before, after = self.me.xp, self.me.xp + gained
        if self._is_xp_a_goal:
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
        value, (now, later) = place + self.board(mobs), self.threats(zone, mobs)
        if not (now or later):
            return value
        value -= harm_of(now, later, self._defence(zone, True))
        return (
            value + harm_of(now, later, self._defence(zone, False)) if zone in self._held else value
        )

    def _place(self, zone: str) -> float:
        if self.agenda.style.deadly(self.state, zone):
            return -3 * self.death
        apart = 0.0
        for each in self._squad:
            apart += _apart(each.steps.get(zone, 8), each.is_due)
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
            free, (one, two) = self._free, self.ways.rings(zone)
            sources = self._sources[zone] = (
                self.infested.get(zone, -1),
                [free[each] for each in one if each in free],
                [free[each] for each in two if each in free],
                self._spawns.count(zone) * _SPAWNED,
            )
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
        return harm_of(now, later, self._defence(zone, with_me)) if now or later else 0

    def _defence(self, zone: str, with_me: bool) -> Defence:
        ours = self._defences.get((zone, with_me))
        if ours is None:
            ours = self._defences[zone, with_me] = self._muster(zone, with_me)
        return ours

    def _muster(self, zone: str, with_me: bool) -> Defence:
        here = [self.own] * with_me
        kills = heavy = later_kills = later_heavy = 0.0
        for each in self.friends:
            if each.zone == zone:
                here.append(each)
            now, then = _help(each.rates, each.later, each.is_due, each.steps.get(zone, FAR))
            kills, heavy = kills + now[0], heavy + now[1]
            later_kills, later_heavy = later_kills + then[0], later_heavy + then[1]
        some, tough = _kills(self.own.rates, self.own.later, 0 if with_me else 1.5)
        stays = with_me or zone in self._engaged
        allies = 0 if self.is_frail else self.allies.get(zone, 0)
        return Defence(
            weights.HELP * kills,
            weights.HELP * heavy,
            weights.MIGHT * (later_kills + some),
            weights.MIGHT * (later_heavy + tough),
            1 - 0.8 * max([each.arms.save for each in here], default=0),
            toll_of(tuple(sorted([each.health for each in here])), allies, self.death),
            stays,
            min([each.arms.actions for each in here], default=0),
        )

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
