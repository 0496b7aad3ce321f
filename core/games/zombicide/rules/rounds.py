"""The round: what is due at each resting point."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.catalogue.fight import ACTIVATION, RELOAD
from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.rules import ultrared
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import (
    end_turn,
    expire,
)
from deadreckon.core.games.zombicide.rules.phrases import Occasion
from deadreckon.core.games.zombicide.rules.quests import is_settled, settle, trigger
from deadreckon.core.games.zombicide.rules.tokens import remove_token
from deadreckon.core.games.zombicide.rules.turns import SurvivorsTurn, next_up, players
from deadreckon.core.games.zombicide.rules.zombies import activate_all
from deadreckon.core.games.zombicide.state import THRESHOLDS, State, Survivor, Table, level_of
from deadreckon.core.grounds import Ground
from deadreckon.core.questions import Question
from deadreckon.core.ruleset import Procedure
from deadreckon.events import zombicide as ev
from deadreckon.events.kernel import RoundBegan
from deadreckon.events.message import Msg, Name

_OUTGROWN_AT = dict(zip(LEVELS, (*THRESHOLDS[1:], inf), strict=True))


def due(state: State) -> Procedure[State] | Question[State, Any]:
    if state.phase == "setup":
        from deadreckon.core.games.zombicide.rules.setup import share_out

        return share_out
    if procedure := _urgent(state):
        return procedure
    if state.turns:
        return SurvivorsTurn(state, [state.survivor(state.turns[-1].survivor)])
    if state.phase != "players":
        return _PHASES[state.phase]
    able = next_up(state)
    if able or not state.standing():
        return SurvivorsTurn(state, able)
    return partial(_begin, phase="zombies")


def _urgent(state: State) -> Procedure[State] | None:
    """What an action leaves to be done before anything else."""
    if is_settled(state):
        return settle
    for survivor in state.survivors:
        if survivor.xp >= _OUTGROWN_AT[level := survivor.level] and not survivor.fate:
            return partial(_level_up, survivor=survivor)
        if level == "red" and ultrared.is_due(state, survivor):
            return partial(ultrared.advance, survivor=survivor)
    if state.turns and (survivor := state.survivor(state.turns[-1].survivor)).fate:
        return partial(end_turn, survivor=survivor, rule=rules.ROUND_PLAYERS)
    return None


def extra_turn(table: Table, survivor: Survivor, rule: str) -> None:
    """A whole turn, in the middle of whatever is under way."""
    state, depth = table.state, len(table.state.turns)
    table.emit(ev.TurnBegan(rule=rule, survivor=survivor.name, extra=True))

    def is_on(state: State) -> bool:
        return len(state.turns) > depth and state.turns[-1].extra

    while is_on(state):
        if procedure := _urgent(state):
            procedure(table)
        else:
            table.ask(SurvivorsTurn(state, [survivor])).play(table)


def _level_up(table: Table, survivor: Survivor) -> None:
    state = table.state
    level = LEVELS[LEVELS.index(survivor.level) + 1]
    skills, rule = state.hero(survivor.name).offers(level), rules.XP_LEVELS
    if skills and level != "yellow":
        prompt = Msg(
            "{who} reaches {level}, and chooses a skill", who=survivor.name, level=Name(level)
        )
        offered, rule = skills, rules.XP_SKILLS
        skills = (table.choose("skill", survivor.name, prompt, lambda _: offered, rule=rule),)
    if survivor.level != level and LEVELS.index(level_of(survivor.xp)) >= LEVELS.index(level):
        table.emit(
            ev.LevelReached(
                rule=rule,
                cites=(rules.XP_IMMEDIATE,),
                survivor=survivor.name,
                level=level,
                skills=skills,
            ),
            partial(_threshold, survivor, level),
        )
        with table.because(table.last):
            for each in kit_of(state, survivor).abilities:
                if each.levelled:
                    each.levelled(each.source, table, survivor)
            trigger(table, "level", level, Occasion(survivor.name, survivor.zone))


def _threshold(survivor: Survivor, level: str) -> Iterator[Ground]:
    text = Msg(
        "{level} starts at {n}, and {who} has {xp}",
        level=Name(level),
        n=THRESHOLDS[LEVELS.index(level)],
        who=survivor.name,
        xp=survivor.xp,
    )
    yield Ground(rules.XP_LEVELS, text, values=((survivor.name, "xp"),))


def _begin(table: Table, phase: str) -> None:
    table.emit(ev.PhaseBegan(rule=rules.ROUND_ORDER, phase=phase))


def _activation(table: Table) -> None:
    trigger(table, "zombie-phase")
    activate_all(table, ACTIVATION)
    _begin(table, "spawn")


def _spawn(table: Table) -> None:
    table.state.edition.spawn_step(table)
    _begin(table, "end")


def _end_phase(table: Table) -> None:
    state = table.state
    for module in state.edition.modules:
        if module.end_phase:
            module.end_phase(table)
    for survivor in state.standing():
        _rest(table, survivor)
    for token in list(state.tokens):
        if state.edition.tokens[token.kind].fleeting:
            remove_token(table, token, rules.ROUND_END)
    table.emit(ev.RoundCleared(rule=rules.ROUND_END, noise=sum(state.noise.values())))
    trigger(table, "round-end")
    seats = list(players(state).items())
    for seat, survivors in seats[1:]:
        if any(not survivor.fate for survivor in survivors):
            table.emit(ev.FirstPlayerChosen(rule=rules.ROUND_END, seat=seat))
            break
    table.emit(RoundBegan(rule=rules.ROUND_ORDER, round=state.round + 1))
    _begin(table, "players")
    trigger(table, "players-phase")


def _rest(table: Table, survivor: Survivor) -> None:
    for each in kit_of(table.state, survivor).abilities:
        if each.round_ended:
            each.round_ended(each.source, table, survivor)
    expire(table, survivor, "round", rules.ROUND_END)
    for weapon in dict.fromkeys(survivor.empty):
        table.emit(ev.WeaponReloaded(rule=RELOAD, survivor=survivor.name, weapon=weapon))


_PHASES: dict[str, Procedure[State]] = {"zombies": _activation, "spawn": _spawn, "end": _end_phase}
