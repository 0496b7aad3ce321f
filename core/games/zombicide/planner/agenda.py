"""What the party has to do just now, and who does what."""

from collections.abc import Iterator
from itertools import islice

from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, SURVIVOR
from deadreckon.core.games.zombicide.planner import weights
from deadreckon.core.games.zombicide.planner.arms import armoury_of, arms_of_party
from deadreckon.core.games.zombicide.planner.goals import (
    engines,
    hunt,
    rooms,
    setting_off,
    tasks_for,
)
from deadreckon.core.games.zombicide.planner.style import Style, Task
from deadreckon.core.games.zombicide.planner.ways import FAR, ways_of
from deadreckon.core.games.zombicide.planner.weights import rounded
from deadreckon.core.games.zombicide.rules.phrases import holds
from deadreckon.core.games.zombicide.state import State, Survivor

_LAST = ("escaped", "all-in", "together", "anyone-in", "secured", "clear")
"""Goals that hold only for a moment, and so wait for all the others."""
_LASTING = ("gone", "taken", "collected", "all-objectives", "killed", "holding", "carrying")
"""Goals that may be worked on before their turn."""
_EVERYONE = ("", "search", "escape", "take")
"""Tasks at which a second survivor is of as much use as the first."""


class Agenda:
    """`tasks` are those that can be reached, in the order in which to do them.

    `is_closing` says that they end the quest, and `work` is about how many steps are left.
    `rescues` come before them for whoever is able and near.
    """

    def __init__(self, state: State, style: Style) -> None:
        self.state, self.style, self.armoury = state, style, armoury_of(state)
        self.party = state.standing()
        self.ways = ways_of(
            state.map, style.sticky(state), (*state.opened,), style.opens_doors(state), style.tolls
        )
        self.goals = [goal for goal in state.goals if self.party and not holds(state, goal)]
        early, last, is_due = self._wanted()
        self.is_closing = is_due and bool(last)
        if last and not any(map(self._is_open, last)):
            early += self._keys()
            self.is_closing = False
        elif not all(map(self._is_open, early)):
            early += self._keys()
        self.home = next(filter(self._is_open, last), None)
        wanted = [*(last if self.is_closing else early), *self._precautions(), *style.chores(state)]
        self.quarry = {task.quarry for task in wanted}
        self.tasks = sorted(filter(self._is_open, dict.fromkeys(wanted)), key=self._when)
        self.is_last = len(self.goals) == len(self.tasks) == len(wanted) == 1
        self.work = self._work()
        self.rescues = [*self._traps(self.home)] if self.is_closing and self.home else []

    def _wanted(self) -> tuple[list[Task], list[Task], bool]:
        """The tasks that come first, those that end the quest, and whether these are due."""
        state, style = self.state, self.style
        early, last, is_due = list[Task](), list[Task](), True
        for index, goal in enumerate(self.goals):
            verb = goal.partition(" ")[0]
            is_a_stage = state.ordered and index + 1 < len(self.goals) and verb != "escaped"
            if verb in (*_LAST, *style.last_goals) and not is_a_stage:
                last += tasks_for(state, style, goal)
            elif not (state.ordered and index) or verb in _LASTING:
                tasks = tasks_for(state, style, goal)
                if not any(task.verb == "escape" for task in tasks):
                    early, is_due = early + tasks, False
        for special in state.specials:
            if "win" in special.then:
                early += setting_off(state, style, special)
        return early, last, is_due

    def _precautions(self) -> list[Task]:
        """What no weapon kills is shot with a siege engine, where there is one."""
        state = self.state
        if self.is_closing or not engines(state):
            return []
        kinds = [kind for kind in sorted(state.in_use) if state.content.zombies[kind].toughness > 2]
        return [task for kind in kinds for task in hunt(state, kind)]

    def _keys(self) -> list[Task]:
        """Whatever would unlock a door, make a way, or give a thing to carry."""
        state, tasks = self.state, []
        locks = {edge.colour for edge in state.board.edges}
        for special in state.specials:
            for verb, *words in map(str.split, special.then):
                is_key = verb == "carry" or (verb == "unlock" and words[0] in locks)
                if verb == "edge":
                    old, new = state.map.between(*words[:2]), EDGE_KINDS[words[2]]
                    is_key = old != new and (bool(new.opens_to) or SURVIVOR not in new.stops)
                if is_key:
                    tasks += setting_off(state, self.style, special)
        return tasks

    def _is_open(self, task: Task) -> bool:
        field = self.ways.to(task.zones)
        return any(each.zone in field for each in self.party)

    def _when(self, task: Task) -> float:
        field = self.ways.to(task.zones)
        steps = sum([field.get(each.zone, FAR) for each in self.party]) / len(self.party)
        onward = self.ways.to(self.home.zones).get(task.zones[0], 0) if self.home else 0
        return rounded(steps - weights.HOMEWARD * onward - task.urgency)

    def _work(self) -> float:
        if not self.tasks:
            return FAR
        field = self.ways.to(self.tasks[0].zones)
        steps = max(field.get(each.zone, 0) for each in self.party)
        return steps + 5 * (len(self.tasks) + len(self.goals) - 2) + 10 * bool(self.quarry - {""})

    def _traps(self, home: Task) -> Iterator[Task]:
        """Zombies that bar a survivor's next step to the quest's end, and only others can hurt.

        A single one in the survivor's own zone is walked away from.
        """
        kinds, zombies = self.state.content.zombies, self.state.zombies
        damages = {name: arms.damage for name, arms in arms_of_party(self.state).items()}
        for who in self.party:
            for zone in islice(self.ways.path(who.zone, home.zones), 2):
                group = zombies.get(zone, {})
                tough = [
                    kind for kind in sorted(group) if kinds[kind].toughness > damages[who.name]
                ]
                if sum([group[kind] for kind in tough]) > (zone == who.zone):
                    kind = min(tough, key=lambda kind: kinds[kind].toughness)
                    if able := [
                        n for n, damage in damages.items() if damage >= kinds[kind].toughness
                    ]:
                        yield Task((zone,), who=(*able,), quarry=kind)
                    break

    def squad_of(self, who: Survivor) -> tuple[Task, list[Survivor]]:
        """A survivor's task, and all who go there."""
        for task in self.rescues:
            if task.suits(who) and self.ways.to(task.zones).get(who.zone, FAR) <= weights.RESCUE:
                return task, [who]
        left = self.party
        for index, task in enumerate(self.tasks):
            field, is_final = self.ways.to(task.zones), index + 1 == len(self.tasks)
            left = sorted(left, key=lambda s: (not task.suits(s), field.get(s.zone, FAR)))
            is_alone = self._is_errand(task, left[0]) and (self.home or not is_final)
            parts = self.style.is_hurried and not is_final and len(left) >= 2 * weights.SQUAD
            size = 1 if is_alone else weights.SQUAD if parts else len(left)
            if any(each is who for each in left[:size]):
                return task, left[:size]
            left = left[size:]
        if self.home and self.tasks:
            return Task(self.home.zones), left
        return Task(rooms(self.state), "search"), left

    def _is_errand(self, task: Task, nearest: Survivor) -> bool:
        """Whether one survivor can be left to do it."""
        field, zombies = self.ways.to(task.zones), self.state.zombies
        steps = field.get(nearest.zone, FAR)
        if task.verb in _EVERYONE or task.offered or steps > weights.ERRAND:
            return False
        is_shut = nearest.zone not in self.state.map.distances(task.zones[0], SURVIVOR)
        return not is_shut and not any(field.get(zone, FAR) <= max(1, steps) for zone in zombies)

    def is_hurried(self) -> bool:
        """Whether a clock runs: the edition's own, or a last round that is not far off."""
        state = self.state
        limits = (int(each.split()[1]) for each in state.defeats if each.startswith("round "))
        return self.style.is_hurried or any(last - state.round < weights.SOON for last in limits)

    def kept(self) -> set[str]:
        """The cards that a goal asks for."""
        phrases = (goal.split() for goal in self.state.goals)
        named = {words[-1] for words in phrases if words[0] in ("holding", "carrying")}
        return named | {task.card for task in self.tasks}
