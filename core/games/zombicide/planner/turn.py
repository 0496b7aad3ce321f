"""The search of one survivor's turn: walk, fight or do a deed, then walk on. Chance is averaged."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple

from deadreckon.core.games.zombicide.planner import gear, weights
from deadreckon.core.games.zombicide.planner.arms import Weapon
from deadreckon.core.games.zombicide.planner.goals import BURN
from deadreckon.core.games.zombicide.planner.mobs import NOBODY, Mob, relief
from deadreckon.core.games.zombicide.planner.outlook import Mobs, Offer, Outlook
from deadreckon.core.games.zombicide.planner.style import Task
from deadreckon.core.games.zombicide.planner.ways import FAR
from deadreckon.core.games.zombicide.planner.weights import rounded
from deadreckon.core.games.zombicide.rules.abilities import COMBAT, kit_of
from deadreckon.core.games.zombicide.rules.actions import Action, Price, actions_left, payment
from deadreckon.core.games.zombicide.rules.combat import Reload, Strike
from deadreckon.core.games.zombicide.rules.doors import sealed_rooms
from deadreckon.core.games.zombicide.rules.movement import Walk
from deadreckon.core.games.zombicide.rules.quests import OBJECTIVE_XP
from deadreckon.core.games.zombicide.rules.tokens import LYING
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.moves import Move

# What is true of a line of play so far. Each deed has a further bit of its own.
_DONE, _FOUGHT, _WITHDREW, _EMPTY, _SEARCHED, _BURNT = 1, 2, 4, 8, 16, 32
_FREE_MOVE, _FREE_FIGHT, _FREE_MELEE, _DEEDS = 64, 128, 256, 512
_FREE = _FREE_MOVE | _FREE_FIGHT | _FREE_MELEE
_DEEPEST = 4
_TARGETS = 3
_SOONER = 0.01
"""Of two orders for the same deeds, the one that leaves more actions to meet surprises."""

Choice = tuple[float, str, Any]
"""A value, a verb and what it is done to."""
_VALUE = itemgetter(0)


class _Deed(NamedTuple):
    """One that `finishes` the survivor's task leaves them free to go anywhere."""

    task: Task
    gain: float
    bit: int
    finishes: bool


class Search:
    """A line of play is a zone, the actions left, the mobs, its flags and the reserve left."""

    def __init__(self, outlook: Outlook, kinds: dict[str, type[Move[State]]]) -> None:
        state, me = outlook.state, outlook.me
        self.outlook, self.state, self.me, self.kinds = outlook, state, me, kinds
        self.board, self.home = state.map, outlook.agenda.home
        self.kit = kit = kit_of(state, me)
        self.left = actions_left(state, me, kit)
        turn = state.turn_of(me.name)
        kinds_paid = ("move", *COMBAT) if kit.payers or turn.granted else ()
        self.free = [kind for kind in kinds_paid if not self._due(Price(kind, ""))]
        self.granted = _FREE_FIGHT if turn.granted else 0
        self.flags = _FREE_MOVE * ("move" in self.free)
        self.flags |= _FREE_FIGHT * any(kind in self.free for kind in COMBAT)
        self.flags |= _EMPTY * bool(me.empty) | _SEARCHED * ("search" in turn.used)
        self.reserve = min(self.left + 1, outlook.agenda.style.reserve(state, me))
        self.is_slippery = kit.named("slippery") is not None
        self.can_shove = "shove" in kinds and "shove" not in turn.used
        self.searching = gear.search_gain(outlook)
        self.kindling = gear.kindling(state, me)
        self.reach = max([each.far for each in outlook.arms.weapons], default=-1)
        self.deeds = self._deeds()
        steps = outlook.own.steps
        near = sorted(outlook.infested, key=lambda zone: steps.get(zone, 4))
        self.targets = [zone for zone in near if zone in self.board.terrain]
        self._values: dict[tuple[str, int, Mobs, int, int], float] = {}
        self._rests: dict[tuple[str, Mobs], tuple[float, float]] = {}
        self._doors: dict[str, tuple[int, float]] = {}
        self._aims: dict[str, list[tuple[str, int, int]]] = {}
        self._weapons: dict[tuple[str, Mob, int, bool, bool], tuple[Weapon, float] | None] = {}

    def _due(self, price: Price) -> int:
        return payment(self.state, self.me, self.kit, price).ordinary

    def _deeds(self) -> dict[str, list[_Deed]]:
        outlook, deeds = self.outlook, dict[str, list[_Deed]]()
        agenda = outlook.agenda
        apart = ("", "search", "escape", "take", BURN)
        tasks = [t for t in agenda.tasks if t.verb not in apart and not t.offered]
        finds = (t.zone for t in self.state.tokens if t.kind in ("vault-card", LYING))
        spoils = [Task((zone,), "loot") for zone in dict.fromkeys(finds)]
        for index, task in enumerate(dict.fromkeys((*tasks, *spoils))):
            if task.verb not in self.kinds or not task.suits(self.me):
                continue
            gain = (
                weights.TASK if task in tasks else weights.GEAR * outlook.horizon * outlook.leisure
            )
            if task.verb == "objective":
                gain += outlook.levelling(OBJECTIVE_XP)
            for zone in task.zones:
                deed = _Deed(task, gain, _DEEDS << index, task == outlook.task)
                deeds.setdefault(zone, []).append(deed)
        return deeds

    def moves(self) -> Iterator[Move[State]]:
        """The moves that may be legal, the best first."""
        me, mobs = self.me, self.outlook.mobs
        left = min(self.left, _DEEPEST)
        choices = self._choices(me.zone, left, mobs, self.flags, self.reserve, 3)
        for verb, offer in self.outlook.agenda.style.offers.items():
            if verb in self.kinds:
                offers = offer(self.outlook, self.kinds[verb])
                choices += filter(None, (self._weighed(each, left) for each in offers))
        choices.sort(key=lambda choice: -rounded(choice[0]))
        for _, verb, what in choices:
            yield from self._spelt(verb, what)

    def _spelt(self, verb: str, what: Any) -> Iterator[Move[State]]:
        state, name = self.state, self.me.name
        if verb == "offer":
            yield what
        elif verb == "move":
            yield Walk(name, (what,))
        elif verb == "attack":
            zone, weapon = what
            if weapon.card in self.me.empty and weapon.kind != "melee":
                yield Reload(name, weapon.card)
            else:
                how = weapon.kind if state.content.equipment[weapon.card].attacks[1:] else ""
                yield Strike(name, zone, weapon.card, how, weapon.using)
        elif verb == BURN:
            yield from gear.burning(state, self.me, what)
        elif verb in self.kinds:
            for move in self.kinds[verb].candidates(state, name):
                if not what or what in (getattr(move, "zone", ""), getattr(move, "token", "")):
                    yield move

    def _weighed(self, offer: Offer, left: int) -> Choice | None:
        move, mobs, flags = offer.move, self.outlook.mobs, self.flags
        price = move.price(self.state, self.me) if isinstance(move, Action) else None
        if price:
            left -= self._due(price)
            if price.kind == "move":
                flags &= ~_FREE_MOVE
        if left < 0:
            return None
        if move.verb == "bloodlust":
            flags |= _FREE_MELEE
        zone, value = offer.to or self.me.zone, offer.gain
        if not offer.outcomes:
            return value + self._value(zone, left, mobs, flags, self.reserve), "offer", move
        at = self.outlook.infested[offer.target]
        for chance, mob in offer.outcomes:
            after = (*mobs[:at], mob, *mobs[at + 1 :])
            value += chance * self._value(zone, left, after, flags | _FOUGHT, self.reserve)
        return value, "offer", move

    def _value(self, zone: str, left: int, mobs: Mobs, flags: int, reserve: int) -> float:
        if not (left or flags & _FREE):
            return self._ending(zone, 0, mobs, flags)[0]
        value = self._values.get(key := (zone, left, mobs, flags, reserve))
        if value is None:
            choices = self._choices(zone, left, mobs, flags, reserve, 2)
            value = self._values[key] = max(map(_VALUE, choices))
        return value

    def _ending(self, zone: str, left: int, mobs: Mobs, flags: int) -> Choice:
        rest = self._rests.get(key := (zone, mobs))
        if rest is None:
            rest = self._rests[key] = self._rest(zone, mobs)
        value, way = rest
        if flags & _DONE:
            value += weights.SPARE * left
        else:
            value += weights.IDLE * left - way
        if not (self.home and zone in self.home.zones):
            return value, "end", ""
        outlook, agenda = self.outlook, self.outlook.agenda
        at = outlook.infested.get(zone)
        is_clear = at is None or not mobs[at].crowd
        if self.home.verb == "escape":
            if is_clear and (leaving := outlook.board(mobs) + self._leaving(mobs)) > value:
                return leaving, "escape", ""
        elif agenda.is_closing and agenda.is_last and (is_clear or not self.home.quarry):
            value += weights.WIN * all(each.zone == zone for each in outlook.friends)
        return value, "end", ""

    def _rest(self, zone: str, mobs: Mobs) -> tuple[float, float]:
        """The value of ending the turn in a zone, and the cost of the way that is left."""
        outlook = self.outlook
        value, at = outlook.rest(zone, mobs), outlook.infested.get(zone)
        if self.can_shove and at is not None and mobs[at].crowd:
            shoved = outlook.rest(zone, (*mobs[:at], NOBODY, *mobs[at + 1 :]))
            value = max(value, shoved - outlook.worth(at, mobs[at]) - 0.5 * mobs[at].crowd)
        return value, outlook.pace * outlook.field.get(zone, FAR)

    def _leaving(self, mobs: Mobs) -> float:
        """Somebody stays for a companion who is held up: the last on the board may not fall.

        So does the only one who can free them.
        """
        outlook, agenda = self.outlook, self.outlook.agenda
        if not (agenda.is_closing and agenda.home):
            return -weights.EARLY * (1 + 3 * outlook.horizon) if outlook.friends else -FAR * FAR
        perils = outlook.stragglers(agenda.home.zones, mobs) if outlook.infested else []
        if not perils:
            return weights.ESCAPE
        is_needed = any(task.who == (self.me.name,) for task in agenda.rescues)
        if not is_needed and (len(perils) < len(outlook.friends) or outlook.is_fatal):
            return -weights.WAIT
        return -weights.LAST_OUT - weights.STRANDED * min(perils)

    def _choices(
        self, zone: str, left: int, mobs: Mobs, flags: int, reserve: int, cases: int
    ) -> list[Choice]:
        """What can be done next. An attack's dice are told apart in so many `cases`."""
        outlook, value = self.outlook, self._value
        choices = [self._ending(zone, left, mobs, flags)]
        at = outlook.infested.get(zone)
        crowd = 0 if at is None else mobs[at].crowd
        cost = outlook.ways.leaving[zone] + (0 if self.is_slippery else crowd)
        after = left - cost + (flags & _FREE_MOVE > 0)
        if after >= 0:
            moved = flags & ~(_FREE_MOVE | _FREE_MELEE | self.granted)
            if flags & _FOUGHT:
                moved = moved & ~_FREE_FIGHT | _WITHDREW
            for other in self.board.exits(zone, self.kit.mover):
                choices.append((value(other, after, mobs, moved, reserve), "move", other))
        if (self.targets or self.kindling) and not flags & _WITHDREW:
            self._attacks(choices, zone, left, mobs, flags, reserve, cases)
        if not left:
            return choices
        way = 0 if flags & _DONE else outlook.pace * outlook.field.get(zone, FAR)
        for deed in self.deeds.get(zone, ()):
            if not flags & deed.bit and deed.task.cost <= left:
                to = deed.task.target if deed.task.goes else zone
                done, gain = flags | deed.bit, deed.gain
                if deed.finishes:
                    done, gain = done | _DONE, gain - way
                spent = deed.task.cost + (cost - 1) * (to != zone)
                rest = value(to, max(0, left - spent), mobs, done, reserve)
                choices.append((gain + rest + _SOONER * left, deed.task.verb, deed.task.target))
        is_room = self.board.terrain[zone].searchable
        if is_room and self.searching and not (crowd or flags & _SEARCHED):
            rest = value(zone, left - 1, mobs, flags | _SEARCHED, reserve)
            choices.append((self.searching + rest + _SOONER * left, "search", ""))
        if outlook.arms.door and not flags & _DONE:
            for other, door in outlook.ways.doors.get(zone, ()):
                if outlook.field.get(zone, 0) - outlook.field.get(other, FAR) > door:
                    gain = outlook.pace * door - way - self._ambush(other, left)
                    opened = gain + value(zone, left - 1, mobs, flags | _DONE, reserve)
                    shut, chance = value(zone, left - 1, mobs, flags, reserve), outlook.arms.door
                    choices.append((chance * opened + (1 - chance) * shut, "open", other))
        return choices

    def _ambush(self, room: str, left: int) -> float:
        """What it costs to open a building with few actions left to fight what comes out."""
        if room not in self._doors:
            outlook = self.outlook
            near = outlook.field.get(room, 0) + 8
            helpers = (each for each in outlook.friends if outlook.field.get(each.zone, FAR) < near)
            self._doors[room] = len(sealed_rooms(self.state, room)), sum(h.now for h in helpers)
        rooms, help_at_hand = self._doors[room]
        ready = left - 1 + help_at_hand
        return weights.AMBUSH * rooms * max(0, 1 - ready / (2 + 2 * rooms))

    def _attacks(
        self,
        choices: list[Choice],
        zone: str,
        left: int,
        mobs: Mobs,
        flags: int,
        reserve: int,
        cases: int,
    ) -> None:
        for target, at, reach in self._aim(zone):
            mob = mobs[at]
            if not mob.crowd:
                continue
            armed = self._weapon(target, mob, reach, reserve > 0, flags & _EMPTY > 0)
            if armed:
                weapon, value = armed[0], -armed[1]
                free = flags & _FREE_MELEE * (weapon.kind == "melee")
                free = free or flags & _FREE_FIGHT * (weapon.kind in self.free)
                after = left - (not free) - (weapon.reload and flags & _EMPTY > 0)
                if after >= 0:
                    fought = flags & ~(free | _FREE_MELEE) | _FOUGHT | _EMPTY * weapon.reload
                    spent = reserve - bool(weapon.using)
                    before, behind = mobs[:at], mobs[at + 1 :]
                    for chance, spared in mob.outcomes(weapon, cases):
                        killed = (*before, spared, *behind)
                        value += chance * self._value(zone, after, killed, fought, spent)
                    choices.append((value + _SOONER * left, "attack", (target, weapon)))
        if self.kindling and not flags & _BURNT and self.kindling <= left:
            for target, gain in gear.fires(self.outlook, zone):
                killed = mobs
                if (at := self.outlook.infested.get(target, -1)) >= 0:
                    killed = (*mobs[:at], NOBODY, *mobs[at + 1 :])
                rest = self._value(
                    zone, left - self.kindling, killed, flags | _BURNT | _FOUGHT, reserve
                )
                choices.append((gain + rest, BURN, target))

    def _aim(self, zone: str) -> list[tuple[str, int, int]]:
        """The few zones worth attacking from one, each with its mob's index and its range."""
        aims = self._aims.get(zone)
        if aims is None:
            outlook, sight = self.outlook, self.board.sight(zone)
            aims = [
                (z, outlook.infested[z], sight[z])
                for z in self.targets
                if sight.get(z, FAR) <= self.reach
            ]
            aims = [] if outlook.agenda.style.deadly(self.state, zone) else aims[:_TARGETS]
            self._aims[zone] = aims
        return aims

    def _weapon(
        self, target: str, mob: Mob, reach: int, can_spend: bool, is_empty: bool
    ) -> tuple[Weapon, float] | None:
        """The best against a mob, and what its use costs beyond the action."""
        key = (target, mob, reach, can_spend, is_empty)
        if key not in self._weapons:
            outlook, best, self._weapons[key] = self.outlook, -FAR, None
            for weapon in outlook.arms.weapons:
                is_allowed = can_spend if weapon.using else not outlook.must_spend
                if not (is_allowed and weapon.near <= reach <= weapon.far):
                    continue
                if (gain := relief(mob, weapon)) is not None:
                    cost = weights.RESERVE * bool(weapon.using)
                    if not weapon.spares:
                        cost += outlook.friendly_fire(
                            target, weapon.dice - weapon.hits, weapon.damage
                        )
                    gain = rounded(gain / (1 + (weapon.reload and is_empty)) - cost)
                    if gain > best:
                        best, self._weapons[key] = gain, (weapon, cost)
        return self._weapons[key]
