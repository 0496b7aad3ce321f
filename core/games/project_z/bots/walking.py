"""Where the planner moves a model: it weighs places by the scenario, and the blows to come."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from deadreckon.core.games.project_z.board.geometry import (
    INCH,
    Point,
    Rect,
    along,
    contains,
    corners,
    grown,
    meets,
    middle,
    nearest_in,
)
from deadreckon.core.games.project_z.board.paths import STOP, Mover
from deadreckon.core.games.project_z.board.routes import Path
from deadreckon.core.games.project_z.bots.greedy import goal_of
from deadreckon.core.games.project_z.bots.outlook import SHOCK, Outlook, Piece, span
from deadreckon.core.games.project_z.content import units
from deadreckon.core.games.project_z.rules import measuring, scenario, scoring
from deadreckon.core.games.project_z.rules.engaging import ENGAGING
from deadreckon.core.games.project_z.rules.movement import TO, Walk
from deadreckon.core.games.project_z.state import Model

# Weights, in models. A PULL is what each move nearer to an aim is worth.
_LOOT, _LOOT_PULL, _ESCORT_PULL, _HUNT_PULL = 0.9, 0.3, 0.12, 0.3
_HOLD, _HOLD_PULL = 0.6, 0.4
_LEAVE, _LEAVE_PULL, _TOO_LATE = 1.0, 0.2, 0.8
_FIRST = 0.7
"""How much of the enemy's fire is left to a team that shoots first."""
_SPARE_FIRE = 0.35
"""How much a foe's fire counts where it has as good a target elsewhere."""
_MELEE = 0.7
"""How much of a fight is left after the shooting."""
_OTHERS_ZOMBIE, _NEXT_TURNS_ZOMBIE = 0.2, 0.03

_WAYS = [
    (x * east, y * south)
    for x, y, signs in ((1000, 0, 1), (0, 1000, 1), (866, 500, 2), (500, 866, 2))
    for east, south in ((1, 1), (-1, -1), (1, -1), (-1, 1))[: 2 * signs]
]
"""Twelve directions, in thousandths."""
_NO_LIMIT = 1000


class Aim(NamedTuple):
    """An area to go to: the `prize` for ending a move there, and the `pull` of each move nearer.

    A model that is more than `spare` moves away is too late for it.
    """

    area: Rect
    prize: float
    pull: float
    spare: int = _NO_LIMIT


def walks(outlook: Outlook, piece: Piece) -> Iterator[Walk]:
    """The moves that seem better than standing still, the best first."""
    state, model = outlook.state, piece.model
    mover = measuring.mover(state, model, piece.at, model.stats.move)
    if not mover.speed:
        return
    aim, scales = _aim(outlook, piece), _Scales(outlook, piece)
    places = _places(outlook, piece, mover, aim)
    worth = {at: scales.weigh(at) + _progress(outlook, mover, aim, at) for at in places}
    for at in sorted(worth, key=worth.__getitem__, reverse=True):
        if at == piece.at:
            return
        if not any(mover.faults(mover.route(at) or (piece.at, at))):
            yield Walk(model.name, TO, points=(at,))


def deployments(outlook: Outlook, model: Model) -> Iterator[scenario.Deploy]:
    """The places round the edge of a model's area, from the nearest to what it is to go for."""
    state = outlook.state
    area = scenario.area_of(state, model.team)
    if area is None or not model.stats.move:
        return
    piece = Piece(model, middle(area), outlook.odds.kit(state, model), 1, ready=True)
    outlook.friends.append(piece)
    aim, mover = _aim(outlook, piece), measuring.mover(state, model, piece.at, 0)
    west, north, east, south = area
    places = [(west + (east - west) * n // 11, y) for n in range(12) for y in (north, south)]
    places += [(x, north + (south - north) * n // 5) for n in range(1, 5) for x in (west, east)]
    places.sort(key=lambda at: _progress(outlook, mover, aim, at), reverse=True)
    yield from (scenario.Deploy(model.name, at) for at in places if aim)


def expect_foes(outlook: Outlook) -> None:
    """Foes that have yet to move are expected to head for the scenario's points."""
    state = outlook.state
    later = (
        state.order[state.order.index(outlook.team) + 1 :] if outlook.team in state.order else []
    )
    for foe in outlook.foes:
        if foe.model.team in later and foe.model.standing and (goal := goal_of(state, foe.model)):
            speed = foe.model.stats.move
            far = min(speed, int(span(foe.at, goal)))
            if _is_slowed(outlook, foe.at, along(foe.at, goal, far)):
                far = min(far, speed * 2 // 3)
            foe.at = along(foe.at, goal, far)


def _is_slowed(outlook: Outlook, a: Point, b: Point) -> bool:
    return any(meets(a, b, rect) for rect in outlook.obstacles) or any(
        meets(a, b, rect) and not (contains(rect, a) and contains(rect, b))
        for rect in outlook.heights
    )


def _aim(outlook: Outlook, piece: Piece) -> Aim | None:
    state, mission = outlook.state, outlook.state.mission
    spare = mission.turns - state.round if mission.turns else _NO_LIMIT
    if mission.leave_from_turn and (area := scenario.area_of(state, outlook.team, opposite=True)):
        prize = _LEAVE if state.round >= mission.leave_from_turn else 0
        return Aim(area, prize, _LEAVE_PULL, spare)
    if mission.hold_from_turn and outlook.heights:
        area = min(outlook.heights, key=lambda rect: span(piece.at, nearest_in(rect, piece.at)))
        return Aim(area, _HOLD if state.round >= mission.hold_from_turn else 0, _HOLD_PULL)
    return _for_loot(outlook, piece)


def _for_loot(outlook: Outlook, piece: Piece) -> Aim | None:
    """Each marker goes to the nearest model with room. The rest follow, or hunt the holders."""
    state, game = outlook.state, outlook.state.content.game
    loose = [loot.at for loot in state.loose_loot() if loot.at]
    free = [f for f in outlook.friends if len(state.loot_of(f.model.name)) < game.most_loot]
    pairs = sorted(
        (span(each.at, at) + each.model.stats.move * (each.model.name in state.acted), n, at)
        for n, each in enumerate(free)
        for at in loose
    )
    reach = (units(game.loot_reach) + piece.radius) * 7 // 10
    sent: dict[int, Point] = {}
    for _, n, at in pairs:
        if n not in sent and at not in sent.values():
            sent[n] = at
            if free[n] is piece:
                return Aim(grown((*at, *at), reach), _LOOT, _LOOT_PULL)
    own = scoring.standing_of(state, outlook.team)
    best = max((scoring.standing_of(state, f.model.team) for f in outlook.foes), default=(0, 0))
    if own[0] > best[0] + len(loose):
        return None
    holders = [foe.at for foe in outlook.foes if state.loot_of(foe.model.name)]
    if near := min(loose or holders, key=lambda at: span(at, piece.at), default=None):
        pull = _ESCORT_PULL if loose or own > best else _HUNT_PULL
        return Aim(grown((*near, *near), 3 * INCH), 0, pull)
    return None


def _progress(outlook: Outlook, mover: Mover, aim: Aim | None, at: Point) -> float:
    if aim is None:
        return 0
    goal = nearest_in(aim.area, at)
    if goal == at:
        return aim.prize
    route: Path = (at, goal)
    if any(meets(at, goal, rect) for rect in outlook.walls):
        route = replace(mover, at=at).route(goal) or route
    moves = _moves(outlook, mover, route)
    late = min(1, max(0, moves + 0.3 - aim.spare))
    return -aim.pull * (ceil(moves) + moves) / 2 - _TOO_LATE * late


def _moves(outlook: Outlook, mover: Mover, route: Path) -> float:
    """About how many moves a route takes. Each stops short of slow ground, or is halved on it."""
    slow, far = list[tuple[float, float]](), 0.0
    for a, b in pairwise(route):
        leg = span(a, b)
        for rect in outlook.obstacles + outlook.heights:
            if meets(a, b, rect):
                start, end = (far + leg * share for share in _within(a, b, rect))
                slow.append((start, end if rect in outlook.obstacles else start))
        far += leg
    done, moves, speed, half = 0.0, 0, mover.speed, max(1, mover.allowance(1))
    while True:
        free = min((start - done - 1 for start, end in slow if end >= done), default=far)
        step = speed if free >= min(speed, far - done) else half
        if done + step >= far:
            return moves + (far - done) / step
        done, moves = done + max(step, min(free, speed)), moves + 1


def _within(a: Point, b: Point, rect: Rect) -> tuple[float, float]:
    """The shares of a leg at which it comes into a rectangle that it meets, and leaves it."""
    start, end = 0.0, 1.0
    for axis in (0, 1):
        if run := b[axis] - a[axis]:
            one, other = (rect[axis] - a[axis]) / run, (rect[axis + 2] - a[axis]) / run
            start, end = max(start, min(one, other)), min(end, max(one, other))
    return start, end


def _places(outlook: Outlook, piece: Piece, mover: Mover, aim: Aim | None) -> list[Point]:
    """Where it stands, a ring at full speed and one at half, and the places that matter."""
    (x, y), speed = piece.at, mover.speed - 1
    places = [piece.at]
    places += [(x + east * speed // 1001, y + south * speed // 1001) for east, south in _WAYS]
    places += [(x + east * speed // 2004, y + south * speed // 2004) for east, south in _WAYS[::2]]
    if aim:
        west, north, east, south = aim.area
        inside = grown(aim.area, -min(INCH // 2, (east - west) // 2, (south - north) // 2))
        goals = [nearest_in(aim.area, piece.at), *corners(inside), middle(aim.area)]
        places += [at for at in goals if span(at, piece.at) <= speed]
        route = mover.route(goals[0])
        if path := route and mover.advance(route, speed):
            places.append(path[-1])
    for foe in sorted(outlook.foes, key=lambda each: span(each.at, piece.at))[:2]:
        far = int(span(foe.at, piece.at)) - foe.radius - piece.radius - STOP - INCH // 4
        if 0 < far <= speed:
            places.append(along(piece.at, foe.at, far))
    for rect in outlook.shelters(piece.radius - 1):
        if span(at := nearest_in(rect, piece.at), piece.at) <= speed:
            places.append(at)
    room, half = grown(mover.table, -piece.radius), mover.allowance(1)
    return [
        at
        for at in dict.fromkeys(places)
        if contains(room, at)
        if span(at, piece.at) <= half or not _is_slowed(outlook, piece.at, at)
    ]


class _Scales:
    """What one model stands to deal and to take this turn, wherever it goes."""

    def __init__(self, outlook: Outlook, piece: Piece) -> None:
        self.outlook, self.piece = outlook, piece
        state, speed = outlook.state, piece.model.stats.move
        self.shelters = outlook.shelters(piece.radius)
        self.first = state.order[:1] == [outlook.team]
        others = [each for each in outlook.friends if each is not piece]
        self.foes = [
            (
                foe,
                any(contains(rect, foe.at) for rect in self.shelters),
                max((self._at_stake(foe, each) for each in others), default=0.0),
                *self._fights(foe),
            )
            for foe in outlook.foes
        ]
        self.zombies = []
        for zombie in outlook.zombies:
            reach = zombie.model.stats.move + ENGAGING + zombie.radius + piece.radius
            if span(zombie.at, piece.at) < speed + reach + 3 * INCH:
                rival = min((span(e.at, zombie.at) for e in others + outlook.foes), default=1e9)
                bite = outlook.bite(zombie, piece)
                self.zombies.append((zombie.at, reach, rival, bite))
        prey = outlook.zombies[:1]
        self.kills_zombie = max(
            (outlook.volley(piece, INCH, 0, z, False, True) for z in prey), default=0
        )

    def _at_stake(self, foe: Piece, friend: Piece) -> float:
        gap = span(foe.at, friend.at) - foe.radius - friend.radius
        return self.outlook.volley(foe, gap, 0, friend, False, False) * friend.worth

    def _fights(self, foe: Piece) -> tuple[float, float]:
        """What the model gains by attacking a foe, and the share of it that the foe's takes."""
        if not foe.model.standing:
            return foe.worth, 0
        odds, piece = self.outlook.odds, self.piece
        dealt, taken = (h.kill + SHOCK * h.shock for h in odds.fight(piece.kit, foe.kit))
        suffered, repaid = (h.kill + SHOCK * h.shock for h in odds.fight(foe.kit, piece.kit))
        return max(0, dealt * foe.worth - taken * piece.worth), max(0, suffered - repaid)

    def weigh(self, at: Point) -> float:
        """Its best shot and blow from a place, less the chance of losing it there."""
        outlook, piece = self.outlook, self.piece
        moved, cover = at != piece.at, any(contains(rect, at) for rect in self.shelters)
        shot = blow = 0.0
        safe, fire = 1.0, _FIRST if self.first else 1.0
        for foe, covered, elsewhere, gain, hurt in self.foes:
            gap = span(at, foe.at) - foe.radius - piece.radius
            hindrances = outlook.hindrances(at, foe.at)
            if hindrances is None:
                continue
            shot = max(
                shot, outlook.volley(piece, gap, hindrances, foe, covered, moved) * foe.worth
            )
            risk = outlook.volley(foe, gap, hindrances, piece, cover, False)
            risk = _SPARE_FIRE * risk + (1 - _SPARE_FIRE) * max(0, risk - elsewhere / piece.worth)
            safe *= 1 - fire * risk
            if gap < ENGAGING:
                blow = max(blow, gain)
                safe *= 1 - _MELEE * hurt
        able = 1.15 if self.first else 0.45 * (1 + safe)
        worst = 0.0
        for there, reach, rival, bite in self.zombies:
            far = span(at, there)
            if far < reach:
                risk = bite if far < rival else bite * _OTHERS_ZOMBIE
                worst = max(worst, risk)
                safe *= 1 - min(1, risk)
            elif far < reach + 3 * INCH:
                safe *= 1 - _NEXT_TURNS_ZOMBIE * bite
        shot = max(shot, 0.5 * worst * self.kills_zombie * piece.worth)
        return able * (shot + _MELEE * blow) - (1 - safe) * piece.worth
