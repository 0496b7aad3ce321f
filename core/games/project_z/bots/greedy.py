"""A bot that goes for the scenario's points, and takes the best shot or fight at hand."""

from collections.abc import Iterator
from typing import Any

from deadreckon.core.bots import Picker, random_bot
from deadreckon.core.games.project_z.board.geometry import INCH, Point, middle, nearest_in
from deadreckon.core.games.project_z.rules import aiming, cards, measuring, melee, scenario
from deadreckon.core.games.project_z.rules.armoury import total
from deadreckon.core.games.project_z.rules.movement import AWAY, TOWARD, Walk
from deadreckon.core.games.project_z.rules.sequence import Done
from deadreckon.core.games.project_z.rules.shooting import Reload, Shoot
from deadreckon.core.games.project_z.state import DEPLOYMENT, MOVEMENT, SHOOTING, Model, Skirmish
from deadreckon.core.moves import Move
from deadreckon.core.questions import Question, Turn
from deadreckon.events.project_z import ZOMBIES, Window

_DANGER = 6 * INCH
"""A zombie nearer than this can reach a model and engage it in one turn."""
_TARGETS_WEIGHED = 6


def greedy(
    state: Skirmish, question: Question[Skirmish, Any], picker: Picker
) -> Move[Skirmish] | str:
    team = state.team_of(question.actors[0]) if question.actors else ""
    if not isinstance(question, Turn) or team not in state.teams:
        return question.default or random_bot(state, question, picker)
    if state.window and question.default:
        wishes = _on_a_roll(state, team, state.window, reroll=cards.Reroll in question.moves)
    elif state.phase == DEPLOYMENT:
        return scenario.Deploy(team)
    else:
        wishes = _in_turn(state, team)
    return next(move for move in wishes if move.is_legal(state))


def _on_a_roll(
    state: Skirmish, team: str, window: Window, *, reroll: bool
) -> Iterator[Move[Skirmish]]:
    behind = window.against - window.score
    attacking = window.purpose == cards.SHOT
    if reroll and behind >= (0 if attacking else 1):
        for move in reversed(list(cards.Reroll.candidates(state, team))):
            if move.card or not attacking or len(move.faces) > 2:
                yield move
    elif not reroll and (behind in (0, -1) if attacking else behind >= (window.purpose != "fight")):
        yield from cards.PlayResult.candidates(state, team)
    yield cards.Pass(team)


def _in_turn(state: Skirmish, team: str) -> Iterator[Move[Skirmish]]:
    if not state.acted:
        yield from cards.PlayForGrit.candidates(state, team)
    for model in state.on_table(team):
        fresh = model.name not in state.acted
        if not model.standing or not (fresh or state.acted[-1] == model.name):
            continue
        if state.phase == MOVEMENT:
            yield scenario.Leave(model.name)
            yield from scenario.Take.examples(state, model)
            yield from _walks(state, model) if fresh else ()
        elif state.phase == SHOOTING:
            yield from _shots(state, model) if fresh else ()
        else:
            yield from _attacks(state, model)
    yield Done(team)


def _walks(state: Skirmish, model: Model) -> Iterator[Walk]:
    goal = goal_of(state, model)
    if goal is not None:
        for east, south in ((0, 0), (2 * INCH, 0), (-2 * INCH, 0)):
            yield Walk(model.name, TOWARD, points=((goal[0] + east, goal[1] + south),))
    elif not (state.mission.hold_from_turn or state.mission.leave_from_turn):
        for zombie, between in measuring.by_distance(state, model, state.on_table(ZOMBIES))[:1]:
            if between.within(_DANGER):
                yield Walk(model.name, AWAY, zombie.name)


def goal_of(state: Skirmish, model: Model) -> Point | None:
    """Where the scenario's points are, unless the model is there already."""
    mission = state.mission
    if model.at is None:
        return None
    area = scenario.area_of(state, model.team, opposite=True)
    if mission.leave_from_turn and area:
        return None if nearest_in(area, model.at) == model.at else middle(area)
    heights = measuring.shapes(state, measuring.HEIGHT)
    if mission.hold_from_turn and heights:
        return None if measuring.is_high(state, model) else middle(heights[0].rect)
    if len(state.loot_of(model.name)) < state.content.game.most_loot:
        for loot, _ in measuring.by_distance(state, model, state.loose_loot()):
            return loot.at
    return None


def _shots(state: Skirmish, model: Model) -> Iterator[Move[Skirmish]]:
    def promise(shot: Shoot) -> int:
        armed, target = shot.armed(state), state.models[shot.targets[0]]
        threat = measuring.within(state, model, target, _DANGER)
        odds = 3 * total(shot.attack(state, armed))
        odds -= 2 * total(aiming.resilience(state, model, target, armed))
        return odds + 4 * threat + 2 * (not target.zombie)

    def endangers(shot: Shoot) -> bool:
        caught = aiming.caught_in_blast(state, state.models[shot.targets[0]], shot.armed(state))
        return any(other.team == model.team for other, _, _ in caught)

    if model.markers:
        yield from reversed(list(Reload.examples(state, model)))
        return
    nearest = measuring.by_distance(state, model, state.enemies_of(model.team))
    near = {enemy.name for enemy, _ in nearest[:_TARGETS_WEIGHED]}
    shots = (e for e in Shoot.examples(state, model) if e.targets[0] in near or not near)
    yield from sorted((e for e in shots if not endangers(e)), key=promise, reverse=True)


def _attacks(state: Skirmish, model: Model) -> Iterator[melee.Attack]:
    """Finishing blows, then fights that are no worse than even."""
    attacks = [each for each in melee.Attack.examples(state, model) if not each.weapon]
    own = melee.weapon_in_hand(state, model)
    for attack in sorted(attacks, key=lambda each: state.models[each.target].standing):
        target = state.models[attack.target]
        other = melee.weapon_in_hand(state, target)
        ours, _ = melee.fight_dice(state, model, own, other, engaging=True)
        theirs, _ = melee.fight_dice(state, target, other, own, engaging=False)
        if not target.standing or total(ours) >= total(theirs):
            yield attack
