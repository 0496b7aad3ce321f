"""A bot that weighs every place, shot, fight and card by the models and points at stake."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from math import fsum
from operator import itemgetter
from typing import Any

from deadreckon.core.bots import Picker
from deadreckon.core.games.project_z.board.geometry import CONTACT, contains
from deadreckon.core.games.project_z.bots.greedy import greedy
from deadreckon.core.games.project_z.bots.odds import Gun, damage, rolled
from deadreckon.core.games.project_z.bots.outlook import Outlook, Piece, span
from deadreckon.core.games.project_z.bots.walking import deployments, expect_foes, walks
from deadreckon.core.games.project_z.content import units
from deadreckon.core.games.project_z.rules import cards, measuring, melee, scenario
from deadreckon.core.games.project_z.rules.engaging import ENGAGING
from deadreckon.core.games.project_z.rules.sequence import Done
from deadreckon.core.games.project_z.rules.shooting import Reload, Shoot
from deadreckon.core.games.project_z.state import DEPLOYMENT, MOVEMENT, SHOOTING, Skirmish
from deadreckon.core.moves import Move
from deadreckon.core.questions import Question, Turn
from deadreckon.events.project_z import Window

# Prices, in models.
_GRIT, _CARD, _JAM = 0.15, 0.05, 0.1
_TARGETS_WEIGHED = 4


def planner(
    state: Skirmish, question: Question[Skirmish, Any], picker: Picker
) -> Move[Skirmish] | str:
    """It plans from coordinates. Where the table is measured by tape, it plays as `greedy` does."""
    team = state.team_of(question.actors[0]) if question.actors else ""
    taped = state.measures or any(model.at is None for model in state.on_table())
    if taped or not isinstance(question, Turn) or team not in state.teams:
        return greedy(state, question, picker)
    hand = _hand(state, team, picker)
    if state.window and question.default:
        kind = cards.Reroll if cards.Reroll in question.moves else cards.PlayResult
        offers = [move for move in kind.candidates(state, team) if move.card in hand]
        wishes = _on_a_roll(state, team, state.window, offers)
    elif state.phase == DEPLOYMENT:
        wishes = _deployment(state, team)
    else:
        wishes = _in_turn(state, team, hand)
    return next(move for move in wishes if move.is_legal(state))


def _hand(state: Skirmish, name: str, picker: Picker) -> set[str]:
    """What a team can pay with: Grit, which is no card, and its cards. Real ones are guessed."""
    team, hand = state.teams[name], {"", *state.teams[name].hand}
    if team.unseen:
        deck = [key for key, card in state.content.cards.items() for _ in range(card.copies)]
        hand.update(islice(picker.shuffled(deck), team.unseen))
    return hand


def _deployment(state: Skirmish, team: str) -> Iterator[Move[Skirmish]]:
    for model in scenario.reserves(state, team)[:1]:
        yield from deployments(Outlook(state, team), model)
    yield scenario.Deploy(team)


def _in_turn(state: Skirmish, team: str, hand: set[str]) -> Iterator[Move[Skirmish]]:
    if not state.acted:
        yield from (e for e in cards.PlayForGrit.candidates(state, team) if e.card in hand)
    outlook = Outlook(state, team)
    standing = [piece for piece in outlook.friends if piece.model.standing]
    fresh = [piece for piece in standing if piece.model.name not in state.acted]
    latest = state.models[state.acted[-1]].number if state.acted else 0
    fresh.sort(key=lambda piece: piece.model.number < latest)  # Those that declined come last.
    last = [piece for piece in standing if state.acted[-1:] == [piece.model.name]]
    if state.phase == MOVEMENT:
        yield from _movement(outlook, last, fresh)
    else:
        outlook.price_zombies()
        if state.phase == SHOOTING:
            yield from _shooting(outlook, fresh, hand)
        else:
            yield from _melee(outlook, last + fresh)
    yield Done(team)


def _movement(outlook: Outlook, last: list[Piece], fresh: list[Piece]) -> Iterator[Move[Skirmish]]:
    state = outlook.state
    expect_foes(outlook)
    for piece in last + fresh:
        model = piece.model
        if 0 < state.mission.leave_from_turn <= state.round:
            yield scenario.Leave(model.name)
        for loot in state.loose_loot():
            if measuring.within(state, model, loot, units(state.content.game.loot_reach)):
                yield scenario.Take(model.name, loot.name)
        if piece in fresh:
            yield from walks(outlook, piece)


def _shooting(outlook: Outlook, fresh: list[Piece], hand: set[str]) -> Iterator[Move[Skirmish]]:
    state = outlook.state
    for piece in fresh:
        shots = [(gain, shot) for gain, shot in _shots(outlook, piece) if gain > 0]
        if not piece.model.markers:
            yield from (shot for _, shot in shots)
        elif shots:
            for move in reversed(list(Reload.examples(state, piece.model))):
                if move.card in hand and (move.card or shots[0][0] > _GRIT * _thrift(state)):
                    yield move


def _thrift(state: Skirmish) -> float:
    """How much of its price Grit still has, as the game runs out."""
    left = state.mission.turns - state.round if state.mission.turns else 3
    return min(1, (left + 0.5) / 3)


def _shots(outlook: Outlook, piece: Piece) -> list[tuple[float, Shoot]]:
    """A model's shots with what each gains, the best first."""
    state, name = outlook.state, piece.model.name
    guns = [gun for gun in piece.kit.guns if not (gun.stationary and piece.model.moved)]
    shelters, found = outlook.shelters(piece.radius), []
    reach = max((gun.longest for gun in guns), default=-1)
    lines = {}
    for target in outlook.foes + outlook.zombies:
        gap = span(piece.at, target.at) - piece.radius - target.radius
        if gap <= reach and target.worth > 0:
            hindrances = outlook.hindrances(piece.at, target.at)
            if hindrances is not None:
                lines[target] = gap, hindrances, any(contains(r, target.at) for r in shelters)

    def gain(gun: Gun, target: Piece) -> float:
        gap, hindrances, cover = lines[target]
        return outlook.loss(target, outlook.shot(gun, gap, hindrances, target, cover))

    for gun in guns:
        price = _JAM * gun.jams * _thrift(state)
        gains = [
            (gain(gun, t) + _splash(outlook, gun, t), t)
            for t in lines
            if lines[t][0] <= gun.longest
        ]
        gains.sort(key=itemgetter(0), reverse=True)
        for each, target in gains[:_TARGETS_WEIGHED]:
            found.append((each - price, Shoot(name, (target.model.name,), gun.name, gun.fitted)))
        if gun.spread and gun.dice > 3 and not gun.blast:
            for (_, one), (_, other) in combinations(gains[:_TARGETS_WEIGHED], 2):
                if span(one.at, other.at) - one.radius - other.radius <= gun.spread:
                    for share in range(2, gun.dice - 1):
                        shares = (share, gun.dice - share)
                        both = gain(gun._replace(dice=share), one)
                        both += gain(gun._replace(dice=shares[1]), other)
                        targets = (one.model.name, other.model.name)
                        found.append(
                            (both - price, Shoot(name, targets, gun.name, gun.fitted, shares))
                        )
    return sorted(found, key=itemgetter(0), reverse=True)


def _splash(outlook: Outlook, gun: Gun, target: Piece) -> float:
    """What a blast does to those beside its target."""
    return fsum(
        outlook.loss(each, outlook.shot(gun, 0, 0, each, False))
        * (-1 if each.model.team == outlook.team else 1)
        for each in (outlook.pieces.values() if gun.blast else ())
        if each is not target
        and span(each.at, target.at) - each.radius - target.radius <= gun.blast
    )


def _melee(outlook: Outlook, able: list[Piece]) -> Iterator[melee.Attack]:
    """The attacks that gain more than they risk, the best first."""
    found = []
    for piece in able:
        for target in outlook.foes + outlook.zombies:
            gap = span(piece.at, target.at) - piece.radius - target.radius
            if gap > ENGAGING:
                continue
            gain = target.worth
            if target.model.standing:
                dealt, taken = outlook.odds.fight(piece.kit, target.kit, int(gap > CONTACT))
                gain = outlook.loss(target, dealt) - outlook.loss(piece, taken)
            if gain > 0:
                found.append((gain, melee.Attack(piece.model.name, target.model.name)))
    return (attack for _, attack in sorted(found, key=itemgetter(0), reverse=True))


def _on_a_roll(
    state: Skirmish, team: str, window: Window, offers: Sequence[cards.Reroll | cards.PlayResult]
) -> Iterator[Move[Skirmish]]:
    """A re-roll or a card, where it is worth its price."""
    moves = [move for move in offers if move.is_legal(state)]
    lead = window.score - window.against
    is_safe = window.purpose == cards.DEFENDING and lead > 0
    if moves and not is_safe and state.models[window.model].on_table:
        outlook = Outlook(state, team)
        result = _result(outlook, window)
        found = []
        dice = outlook.odds.dice
        faces = dice.defences if window.purpose == cards.DEFENDING else dice.hits
        for move in moves:
            if isinstance(move, cards.Reroll):
                chances = enumerate(rolled(faces, len(move.faces)))
                after = fsum(chance * result(lead + more) for more, chance in chances)
                price = _CARD if move.card else _GRIT * _thrift(state)
            else:
                added = sum(cards.worth(state.content.cards[move.card], window.purpose))
                after, price = result(lead + added), _CARD * (1 + added) / 2
            found.append((after - result(lead) - price, move))
        gain, best = max(found, key=itemgetter(0))
        if gain > 0:
            yield best
    yield cards.Pass(team)


def _result(outlook: Outlook, window: Window) -> Callable[[int], float]:
    """What it is worth to end a roll ahead by so many. The state does not say against whom."""
    outlook.price_zombies()
    own, dice = outlook.pieces[window.model], outlook.odds.dice
    enemies = outlook.foes + outlook.zombies
    other = min(enemies, key=lambda each: span(each.at, own.at), default=own)
    if window.purpose == cards.SHOT:
        aimed = (outlook.pieces[shot.targets[0]] for _, shot in _shots(outlook, own))
        other = next(aimed, other)

    def result(lead: int) -> float:
        if lead > 0 and window.purpose != cards.DEFENDING:
            return outlook.loss(other, damage(dice, lead, not other.model.standing))
        if lead < 0 and window.purpose != cards.SHOT:
            return -outlook.loss(own, damage(dice, -lead, not own.model.standing))
        return 0

    return result
