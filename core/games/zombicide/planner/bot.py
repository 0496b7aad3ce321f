"""The `planner` bot: the quest gives an agenda, the agenda a task, and a search the next move."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from deadreckon.core.bots import Bot, Picker
from deadreckon.core.games.zombicide.bots import RATINGS, Rating, play_by
from deadreckon.core.games.zombicide.planner import gear
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.answers import CHOICES
from deadreckon.core.games.zombicide.planner.goals import GOALS, TRIGGERS
from deadreckon.core.games.zombicide.planner.offers import OFFERS, shove
from deadreckon.core.games.zombicide.planner.outlook import Outlook
from deadreckon.core.games.zombicide.planner.style import Style
from deadreckon.core.games.zombicide.planner.turn import Search
from deadreckon.core.games.zombicide.planner.weights import rounded
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import EndTurn, actions_left
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.moves import Move
from deadreckon.core.questions import Question, Turn

STYLE = Style(goals=GOALS, triggers=TRIGGERS, offers=OFFERS, choices=CHOICES)


def bots_of(ratings: dict[str, Rating], style: Style) -> Mapping[str, Bot[State]]:
    """An edition's two bots."""
    return {"greedy": partial(play_by, ratings), "planner": partial(_plan, style)}


def _plan(
    style: Style, state: State, question: Question[State, Any], picker: Picker
) -> Move[State] | str:
    if isinstance(question, Turn):
        me = state.survivor(question.actors[0])
        moves = (m for m in _moves(style, state, question, me) if type(m) in question.moves)
        return next((move for move in moves if move.is_legal(state)), EndTurn(me.name))
    answers = list(question.answers(state))
    if rate := style.choices.get(question.kind):
        agenda = Agenda(state, style)
        return max(answers, key=lambda answer: rounded(rate(agenda, question, answer.value))).text
    return question.default or picker.one(answers).text


def _moves(style: Style, state: State, turn: Turn[State], me: Survivor) -> Iterator[Move[State]]:
    """What the survivor would like to do, the best first. The engine says which is legal."""
    arranging = state.turn_of(me.name).arranging
    if not arranging and _is_spent(state, me):
        return
    outlook = Outlook(Agenda(state, style), me)
    if arranging:
        yield from _rearranging(outlook, arranging.trade, arranging.partner)
    kinds = {kind.verb: kind for kind in turn.moves}
    for move in Search(outlook, kinds).moves():
        is_over = isinstance(move, EndTurn)
        if is_over and "shove" in kinds and (last := shove(outlook, kinds["shove"])):
            yield last
        yield move


def _is_spent(state: State, me: Survivor) -> bool:
    """Whether nothing is left that is worth a search."""
    kit, turn = kit_of(state, me), state.turn_of(me.name)
    if actions_left(state, me, kit) or turn.granted or me.zone in state.zombies:
        return False
    free = (kind for each in kit.payers if each.name not in turn.used for kind in each.free)
    if any(kind not in state.allies or state.has_token(kind) for kind in free):
        return False
    has_a_leap = any(move.verb in ("charge", "lifesaver") for move in kit.moves)
    return not (has_a_leap or state.has_token("exit", me.zone))


def _rearranging(outlook: Outlook, is_trade: bool, partner: str) -> Iterator[Move[State]]:
    """What is free just now. Each of these moves gains something, so that none undoes another."""
    state, me, agenda = outlook.state, outlook.me, outlook.agenda
    if 0 < gear.kindling(state, me) <= actions_left(state, me):
        for zone, _ in gear.fires(outlook, me.zone):
            yield from gear.burning(state, me, zone)
    if is_trade and (trade := gear.trades(agenda, me, partner)):
        yield trade[1]
    for owner in (me, state.survivor(partner)) if partner else (me,):
        if tidy := gear.tidying(agenda.armoury, state, me.name, owner):
            yield tidy[1]


BOTS = bots_of(RATINGS, STYLE)
