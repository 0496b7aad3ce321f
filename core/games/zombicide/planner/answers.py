"""How the planner answers what is no turn. Each function rates an answer: more is better."""

from collections.abc import Callable
from typing import Any

from deadreckon.core.games.zombicide.board.terrain import ZOMBIE
from deadreckon.core.games.zombicide.planner import gear, weights
from deadreckon.core.games.zombicide.planner.agenda import Agenda
from deadreckon.core.games.zombicide.planner.mobs import foe_of
from deadreckon.core.games.zombicide.planner.ways import FAR
from deadreckon.core.games.zombicide.rules.places import colour_of, zones_of
from deadreckon.core.games.zombicide.rules.shares import Shares
from deadreckon.core.games.zombicide.state import Token
from deadreckon.core.questions import Question

_SKILLS = ("damage", "free-combat", "die-combat", "roll-combat", "free-melee", "die-melee", "free")
"""Words in the names of the skills to take, the best first."""


def _wounds(agenda: Agenda, question: Any, shares: Shares) -> float:
    state, cost = agenda.state, 0.0
    for name, hits in shares.items():
        if name not in state.names():
            cost += hits * (
                3 * weights.DEATH if agenda.style.allies_matter(state) else weights.ALLY
            )
            continue
        who = state.survivor(name)
        health, arms = state.hero(name).health - who.wounds, agenda.armoury.of(who)
        worth = agenda.armoury.stock(who, who.cards)[0]
        if hits >= health:
            cost += (2 * weights.DEATH + 3 * worth) * (1 - arms.save ** (1 + hits - health))
        else:
            wounds = weights.WOUND * hits + weights.LAST_WOUND * (hits == health - 1)
            cost += (wounds + 0.1 * worth) * (1 - arms.save)
    return -cost


def _hits(agenda: Agenda, question: Any, shares: Shares) -> float:
    worth = {kind: foe_of(agenda.state, kind).menace for kind in shares}
    return sum(n * (worth[k] + weights.QUARRY * (k in agenda.quarry)) for k, n in shares.items())


def _steps_to_us(agenda: Agenda, zone: str) -> float:
    board = agenda.state.map
    return min((board.distances(s.zone, ZOMBIE).get(zone, 20) for s in agenda.party), default=0)


def _route(agenda: Agenda, question: Any, way: str | Shares) -> float:
    """Away from the survivors, and from their allies."""
    ways = {way: 1} if isinstance(way, str) else way
    allies = agenda.state.allies_in
    return sum(n * (_steps_to_us(agenda, zone) - bool(allies(zone))) for zone, n in ways.items())


def _spawn_token(agenda: Agenda, question: Any, token: Token | None) -> float:
    """One that a goal wants gone, or else the one most in the party's way."""
    if token is None:
        return -FAR
    value = -_steps_to_us(agenda, token.zone)
    for task in filter(None, (*agenda.tasks[:2], agenda.home)):
        value -= 0.5 * min(12, agenda.ways.to(task.zones).get(token.zone, 12))
    for verb, *words in map(str.split, agenda.goals):
        if verb == "gone" and words[0] == "spawn" and words[1:] in ([], [colour_of(token)]):
            value += 40
        elif verb == "gathered":
            value += -40 if token.zone in zones_of(agenda.state, words[0]) else 40
    return value


def _starting_card(agenda: Agenda, question: Any, offer: tuple[str, str] | None) -> float:
    if offer is None:
        return -FAR
    who, stock = agenda.state.survivor(offer[1]), agenda.armoury.stock
    gain = stock(who, [*who.cards, offer[0]])[0] - stock(who, who.cards)[0]
    kinds = agenda.state.content.equipment[offer[0]].attacks
    return gain * (
        1 + weights.SUITED * any(kind in skill for kind in kinds for skill in who.skills)
    )


def _discard(agenda: Agenda, question: Question[Any, Any], card: str) -> float:
    return -gear.worth_of(agenda, agenda.state.survivor(question.actors[0]), card) if card else 0


def _new_card(agenda: Agenda, question: Question[Any, Any], card: Any) -> float:
    card = card.state if isinstance(card, Token) else card
    if card not in agenda.state.content.equipment or not question.actors:
        return 0.5 if card is None else 0
    who = agenda.state.survivor(question.actors[0])
    return agenda.armoury.stock(who, [*who.cards, card])[0] + 9 * (card in agenda.kept())


def _skill(agenda: Agenda, question: Question[Any, Any], skill: str) -> float:
    who = agenda.state.survivor(question.actors[0])
    rates = agenda.armoury.of(who).plain
    unused = ("ranged", "magic") if rates.melee >= rates.shots else ("melee",)
    rank = next((n for n, word in enumerate(_SKILLS) if word in skill), len(_SKILLS))
    return -rank - 10 * any(word in skill for word in unused)


CHOICES: dict[str, Callable[[Agenda, Any, Any], float]] = {
    "wounds": _wounds,
    "friendly-fire": _wounds,
    "hits": _hits,
    "route": _route,
    "spawn-token": _spawn_token,
    "starting-cards": _starting_card,
    "room": _discard,
    "vault-card": _new_card,
    "card": _new_card,
    "skill": _skill,
    "reroll": lambda agenda, question, again: again == (question.hits < question.expected),
}
