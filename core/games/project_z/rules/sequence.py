"""The turn: initiative, the three sub-phases side by side, upkeep and arrivals."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from deadreckon.core.games.project_z.catalogue import combat, turn
from deadreckon.core.games.project_z.content import HIT
from deadreckon.core.games.project_z.rules import cards, clash, scenario, scoring, zombies
from deadreckon.core.games.project_z.rules.acting import TeamMove
from deadreckon.core.games.project_z.rules.melee import Attack, Finish
from deadreckon.core.games.project_z.rules.movement import Walk
from deadreckon.core.games.project_z.rules.shooting import Reload, Shoot
from deadreckon.core.games.project_z.state import (
    ACTIONS,
    ANY,
    ARRIVALS,
    DEPLOYMENT,
    INITIATIVE,
    MELEE,
    MOVEMENT,
    SHOCKED,
    SHOOTING,
    UPKEEP,
    Skirmish,
)
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.moves import Move
from deadreckon.core.questions import Question, Turn
from deadreckon.core.ruleset import Procedure
from deadreckon.core.table import Table
from deadreckon.events import project_z as ev
from deadreckon.events.kernel import RoundBegan
from deadreckon.events.message import Joined, Msg, Name
from deadreckon.events.project_z import ZOMBIES


class Done(TeamMove):
    """A team's part of the sub-phase is over."""

    verb = "done"
    aliases = ("end", "fin")

    def play(self, table: Table[Skirmish]) -> None:
        hand_over(table)


Kinds = tuple[type[Move[Skirmish]], ...]
_MOVES: dict[str, Kinds] = {
    MOVEMENT: (Walk, scenario.Take, scenario.Leave),
    SHOOTING: (Shoot, Reload),
    MELEE: (Attack, Finish),
}
_ALWAYS: Kinds = (cards.PlayForGrit, Done)
_OF_ANY_PHASE: Kinds = (*(move for moves in _MOVES.values() for move in moves), *_ALWAYS)
MOVES: Kinds = (*_OF_ANY_PHASE, scenario.Deploy, cards.Reroll, cards.Pass)


def actors(state: Skirmish) -> list[str]:
    """Zombies speak only in a position that names no phase, so that one can be asked to attack."""
    models = state.models.values()
    return [*state.teams, *(m.name for m in models if state.phase == ANY or not m.zombie)]


def due(state: Skirmish) -> Procedure[Skirmish] | Question[Skirmish, Any]:
    phase, side = state.phase, state.side
    if phase == ANY:
        return Turn(
            actors(state), _OF_ANY_PHASE, rule=turn.TURN_ORDER, prompt=Msg("Any model may act")
        )
    team = [side, *(model.name for model in state.roster(side))] if side in state.teams else []
    if phase == DEPLOYMENT:
        if not scenario.reserves(state, side):
            return _next_to_deploy
        prompt = Msg("{team} to deploy", team=Name(side))
        return Turn(team, (scenario.Deploy,), rule=turn.SCENARIO_DEPLOY, prompt=prompt)
    if not state.living():
        return scoring.end_game
    if phase not in ACTIONS:
        return {INITIATIVE: _initiative, UPKEEP: _upkeep, ARRIVALS: _arrivals}[phase]
    if side == ZOMBIES:
        return _zombies_act
    if not state.on_table(side):
        return hand_over
    prompt = {
        MOVEMENT: Msg("{team} to move, or say done", team=Name(side)),
        SHOOTING: Msg("{team} to shoot, or say done", team=Name(side)),
        MELEE: Msg("{team} to fight, or say done", team=Name(side)),
    }[phase]
    return Turn(team, (*_MOVES[phase], *_ALWAYS), rule=turn.TURN_SIDES, prompt=prompt)


def _begin(table: Table[Skirmish], phase: str, side: str = "", rule: str = turn.TURN_ORDER) -> None:
    table.emit(ev.PhaseBegan(rule=rule, phase=phase, side=side))


def _next_to_deploy(table: Table[Skirmish]) -> None:
    waiting = [team for team in table.state.teams if scenario.reserves(table.state, team)]
    if waiting:
        _begin(table, DEPLOYMENT, waiting[0], turn.SCENARIO_DEPLOY)
    else:
        _begin(table, INITIATIVE)


def hand_over(table: Table[Skirmish]) -> None:
    """Go on to the next side, or to the next sub-phase."""
    state = table.state
    if state.phase == ANY:
        _begin(table, INITIATIVE)
    elif state.side != ZOMBIES:
        sides = [*state.order, ZOMBIES]
        side = sides[sides.index(state.side) + 1]
        idle = (state.phase, side) == (SHOOTING, ZOMBIES)
        _begin(table, state.phase, side, combat.SHOOT_ZOMBIES if idle else turn.TURN_SIDES)
    elif state.phase == MELEE:
        scoring.score_high_ground(table)
        _begin(table, UPKEEP)
    else:
        _begin(table, ACTIONS[ACTIONS.index(state.phase) + 1], state.order[0])


def _zombies_act(table: Table[Skirmish]) -> None:
    if table.state.phase == MOVEMENT:
        zombies.move_zombies(table)
    elif (
        table.state.phase == MELEE and not table.skipping and (attack := zombies.next_attack(table))
    ):
        attack.act(table)
        return
    hand_over(table)


def _initiative(table: Table[Skirmish]) -> None:
    state = table.state
    mission = state.mission
    if 0 < mission.escalate_at_turn <= state.round:
        rule = turn.SCENARIO_BREAKOUT if mission.leave_from_turn else turn.SCENARIO_HIGH_GROUND
        text = Msg("the scenario escalates from turn {n}", n=mission.escalate_at_turn)
        scoring.escalate(table, Ground(rule, text))
    order, rolls = list(state.order), list[Cause]()
    with table.skippable("roll"):
        order, rolls = _ranked(table, list(state.teams))
    order += [team for team in state.teams if team not in order]
    rules = () if len(order) == 2 else (turn.INIT_THREE,)
    table.emit(ev.InitiativeDecided(rule=turn.INIT_ROLL, cites=rules, order=tuple(order)), *rolls)
    _begin(table, MOVEMENT, order[0])


def _ranked(table: Table[Skirmish], teams: Sequence[str]) -> tuple[list[str], list[Cause]]:
    """Teams by their Hits, and the rolls that rank them. Those that tie roll again."""
    dice, rules = table.state.content.game.initiative_dice, (turn.INIT_ROLL, turn.INIT_HITS)
    ranked: list[str] = []
    causes: list[Cause] = []
    groups = [list(teams)]
    while groups:
        group = groups.pop()
        if len(group) == 1:
            ranked += group
            continue
        hits, rolls = {}, list[Cause]()
        for team in group:
            hits[team] = clash.roll_for(table, team, "initiative", dice, HIT, *rules)
            rolls.append(table.last)
        causes += *rolls, partial(_tally, hits)
        for score in sorted(set(hits.values())):
            groups.append([team for team in group if hits[team] == score])
            if len(groups[-1]) > 1:
                tied = tuple(groups[-1])
                table.emit(ev.InitiativeTied(rule=turn.INIT_TIE, teams=tied, hits=score), *rolls)
    return ranked, causes


def _tally(hits: dict[str, int]) -> list[Ground]:
    each = (Msg("{team}: {n:# Hit|# Hits}", team=Name(team), n=n) for team, n in hits.items())
    return [Ground(turn.INIT_HITS, Joined(each, "; "))]


def _upkeep(table: Table[Skirmish]) -> None:
    state = table.state
    names = [model.name for side in (*state.order, ZOMBIES) for model in state.on_table(side)]
    for name in names:
        _recover(table, name)
    for name in names:
        _shed_markers(table, name)
    if 0 < state.mission.turns <= state.round:
        scoring.end_game(table)
    for team in list(state.order):
        cards.fill_hand(table, team, turn.UPKEEP_DRAW)
    _begin(table, ARRIVALS)


def _recover(table: Table[Skirmish], name: str) -> None:
    state, rule = table.state, turn.UPKEEP_RECOVER
    if state.models[name].status != SHOCKED:
        return
    rolls = state.models[name].zombie and turn.ZOMBIE_RECOVERY_READING.of(state) == "roll"
    rises = not rolls or clash.roll_for(table, name, "recovery", 1, HIT, rule)
    if rises and state.models[name].status == SHOCKED:
        why = Ground(rule, Msg("the Shocked stand up in Upkeep"), values=((name, "status"),))
        table.emit(ev.ModelRecovered(rule=rule, model=name), table.last if rolls else None, why)


def _shed_markers(table: Table[Skirmish], name: str) -> None:
    state, rules = table.state, (turn.UPKEEP_RELOAD, turn.UPKEEP_RELOAD_FACE)
    face = turn.RELOAD_FACE_READING.of(state)
    rolled = clash.roll_for(table, name, "reloading", state.models[name].markers, face, *rules)
    held = state.models[name].markers
    if shed := min(rolled, held):
        text = Msg("each {face} sheds one marker", face=Name(face, "face"))
        table.emit(
            ev.MarkersChanged(rule=rules[0], model=name, change=-shed, markers=held - shed),
            table.last,
            Ground(turn.UPKEEP_RELOAD_FACE, text, values=((name, "markers"),)),
        )


def _arrivals(table: Table[Skirmish]) -> None:
    zombies.roll_arrivals(table)
    table.emit(RoundBegan(rule=turn.TURN_ORDER, round=table.state.round + 1))
    _begin(table, INITIATIVE)
