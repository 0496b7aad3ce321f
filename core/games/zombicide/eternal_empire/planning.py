"""What the `planner` bot makes of Chi, ice, objective cards and the quests' own moves."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.bots import RATINGS
from deadreckon.core.games.zombicide.eternal_empire.rules import cards, chi, quests, zombies
from deadreckon.core.games.zombicide.eternal_empire.rules.ice import is_ice
from deadreckon.core.games.zombicide.eternal_empire.rules.knockout import knocked_out
from deadreckon.core.games.zombicide.eternal_empire.rules.monks import red_objectives
from deadreckon.core.games.zombicide.eternal_empire.state import (
    STARTING_CHI,
    applies,
    empire,
    progress,
)
from deadreckon.core.games.zombicide.planner import bot, goals, weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.outlook import Offer, Outlook
from deadreckon.core.games.zombicide.planner.style import ANY, Task
from deadreckon.core.games.zombicide.rules.phrases import Arguments
from deadreckon.core.games.zombicide.rules.tokens import zones_with
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.games.zombicide.white_death import planning as winter
from deadreckon.core.games.zombicide.white_death.rules.corruption import BEACON, is_corrupted


def _cards(state: State, arguments: Arguments) -> list[Task]:
    """They lie face down, so one is as good as another."""
    lying = empire(state).face_down
    zones = [each.zone for each in lying if not each.beyond]
    tasks = goals.each_of([*zones, *(t.zone for t in cards.loose_objectives(state))], "objective")
    for each in lying:
        if each.beyond:
            tasks += [
                Task((each.zone,), "move", each.beyond, goes=True),
                Task((each.beyond,), "move", each.zone, goes=True),
            ]
    return tasks


def _relics(state: State, arguments: Arguments) -> list[Task]:
    lying = goals.each_of(zones_with(state, "vault-card"), "loot")
    return lying + _cards(state, arguments) or winter.defilers(state)


def _shifting(
    state: State, verb: str, start: str, zones: Iterable[str], who: tuple[str, ...] = ()
) -> list[Task]:
    """Move a token one zone nearer."""

    def barred(zone: str) -> bool:
        return is_ice(state, zone) or (verb == "escort" and is_corrupted(state, zone))

    steps = winter.steps_to(state, zones, barred)
    ways = [zone for zone in state.map.exits(start, SURVIVOR) if zone in steps]
    target = min(ways, key=steps.__getitem__, default="")
    return [Task((start,), verb, target, who, goes=verb == "escort")] if ways else []


def _escort(state: State, arguments: Arguments) -> list[Task]:
    if quests.ALLOWED + "escort" not in state.counts:
        return _cards(state, arguments)
    goal, beacons = zones_with(state, arguments[0]), zones_with(state, BEACON)
    return [task for zone in beacons for task in _shifting(state, "escort", zone, goal)]


def _leave(state: State, arguments: Arguments) -> Iterable[Task]:
    is_behind = not {*zones_with(state, BEACON)} <= {*zones_with(state, "exit")}
    if applies(state, rules.Q5_EXIT) and is_behind and quests.ALLOWED + "escort" in state.counts:
        return _escort(state, ["exit"])
    return winter.STYLE.goals["escaped"](state, arguments)


def _divert(state: State, arguments: Arguments) -> list[Task]:
    able = tuple(s.name for s in state.standing() if quests.Divert.is_allowed(state, s))
    if not able:
        return _relics(state, arguments)
    goal, tokens = quests.diversion_goal(state, arguments), quests.starting_spawn(state)
    return [task for each in tokens for task in _shifting(state, "divert", each.zone, goal, able)]


def _clear_but_spawns(state: State, arguments: Arguments) -> list[Task]:
    aims = state.edition.conditions["clear-but-spawns"].aims
    return goals.hunt(state, ANY, aims(state, arguments) if aims else ())


def _chores(state: State) -> list[Task]:
    fallen = goals.each_of((each.zone for each in knocked_out(state)), "rescue")
    return winter.chores(state) + [task._replace(urgency=9) for task in fallen]


def _meditation(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    state, me = outlook.state, outlook.me
    at_a_statue = any(each.zone == me.zone for each in chi.intact_statues(state))
    had = progress(state, me.name).chi
    gained = sum(1 / (1 + 0.4 * n) for n in range(had, STARTING_CHI * (1 + at_a_statue)))
    if gained and me.zone not in state.zombies:
        worth = weights.RESERVE * (3 if outlook.must_spend else 1.5 * outlook.horizon)
        yield Offer(kind(me.name), worth * gained)


def _bonus(outlook: Outlook, kind: Any) -> Iterator[Offer]:
    if outlook.harm(outlook.me.zone, outlook.mobs, True) > weights.LAST_WOUND:
        yield from (Offer(move, 1) for move in kind.legal(outlook.state, outlook.me.name))


def _deck(agenda: Agenda, question: Any, deck: str) -> float:
    """One treasure is enough."""
    has_one = any(quests.Divert.is_allowed(agenda.state, each) for each in agenda.party)
    return (deck == "treasures") != has_one


STYLE = replace(
    winter.STYLE,
    goals={
        **winter.STYLE.goals,
        **dict.fromkeys(("all-cards", "found", "guards-found"), _cards),
        "all-relics": _relics,
        "monks-awake": lambda s, _: goals.each_of((t.zone for t in red_objectives(s)), "objective"),
        "beacon-at": _escort,
        "escaped": _leave,
        "diverted": _divert,
        "clear-but-spawns": _clear_but_spawns,
        quests.IMPRISONED: lambda state, _: winter.defilers(state),
    },
    triggers={**winter.STYLE.triggers, "card": _cards},
    offers={**winter.STYLE.offers, "meditate": _meditation, "bonus": _bonus},
    choices={
        **winter.STYLE.choices,
        "chi-armour": lambda agenda, question, card: bool(card),
        "victim": lambda agenda, question, victim: victim == chi.STATUE,
        "relic-deck": _deck,
    },
    last_goals=("clear-but-spawns",),
    chores=_chores,
    deadly=is_ice,
    one_death_loses=lambda state: not empire(state).campaign,
    allies_matter=lambda state: winter.STYLE.allies_matter(state) or applies(state, rules.Q2_DEATH),
    reserve=lambda state, survivor: progress(state, survivor.name).chi,
    must_spend=lambda state: bool(zombies.ward(state)),
)
BOTS = bot.bots_of(RATINGS, STYLE)
