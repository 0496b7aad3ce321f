"""What a scenario scores, when it escalates, and the end of the game."""

from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

from deadreckon.core.games.project_z.catalogue import ground, turn
from deadreckon.core.games.project_z.rules import measuring
from deadreckon.core.games.project_z.state import LEFT, Skirmish
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.table import Table
from deadreckon.events import project_z as ev
from deadreckon.events.message import Joined, Listed, Msg, Name, names


def escalate(table: Table[Skirmish], why: Ground, *causes: Cause) -> None:
    if not all(entry.escalated for entry in table.state.board.entries):
        table.emit(ev.EntriesEscalated(rule=turn.SPAWN_ENTRY, cites=(why.rule,)), why, *causes)


def score(
    table: Table[Skirmish], team: str, points: int, cause: str, rule: str, why: Cause
) -> None:
    total = table.state.teams[team].score + points
    table.emit(ev.Scored(rule=rule, team=team, points=points, score=total, cause=cause), why)


def score_high_ground(table: Table[Skirmish]) -> None:
    state = table.state
    if 0 < state.mission.hold_from_turn <= state.round:
        up = (m.team for m in state.living() if m.standing and measuring.is_high(state, m))
        ranked = Counter(up).most_common(2)
        if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]):
            rule = turn.SCENARIO_HIGH_GROUND
            counts = Listed((Joined([Name(team), str(n)]) for team, n in ranked), "")
            why = Ground(
                rule, Msg("standing on high ground: {counts}", counts=counts), (ground.GEO_TOUCH,)
            )
            score(table, ranked[0][0], 1, "high-ground", rule, why)


def loot_held(state: Skirmish, team: str) -> int:
    return sum(state.team_of(loot.holder) == team for loot in state.loot.values() if loot.holder)


def standing_of(state: Skirmish, team: str) -> tuple[int, int]:
    """What ranks a team if the game ends now: its points with its loot, then its survivors."""
    return state.teams[team].score + loot_held(state, team), state.survivors(team)


def standings(state: Skirmish) -> Iterator[Ground]:
    """What ranks each team, or decides for a lone one."""
    for team in state.teams:
        if len(state.teams) == 1 and state.mission.leave_from_turn:
            text = Msg(
                "{n} of {total} got out", n=_got_out(state, team), total=len(state.roster(team))
            )
            yield Ground(turn.SCENARIO_BREAKOUT, text, values=((team, "score"),))
        else:
            points, survivors = standing_of(state, team)
            text = Msg(
                "{team}: {points:# point|# points}, {n:# survivor|# survivors}",
                team=Name(team),
                points=points,
                n=survivors,
            )
            yield Ground(turn.SCENARIO_END, text, values=((team, "score"), (team, "survivors")))


def _got_out(state: Skirmish, team: str) -> int:
    return sum(model.status == LEFT for model in state.roster(team))


def end_game(table: Table[Skirmish]) -> NoReturn:
    state, rule = table.state, turn.SCENARIO_PUBLISHED
    ranks = {team: standing_of(state, team) for team in state.teams}
    grounds = list(standings(state))
    for team in state.teams:
        if points := loot_held(state, team):
            holders = [model.name for model in state.roster(team) if state.loot_of(model.name)]
            text = Msg("loot is held by {models}", models=names(holders))
            why = Ground(rule, text, values=tuple((name, "loot") for name in holders))
            score(table, team, points, "loot", rule, why)
    with table.because(*grounds):
        _decide(table, ranks)


def _decide(table: Table[Skirmish], ranks: dict[str, tuple[int, int]]) -> NoReturn:
    rule = turn.SCENARIO_END
    if len(ranks) == 1:
        won, cause, rule = result_alone(table.state, next(iter(ranks)))
        table.end("won" if won else "lost", cause, rule=rule, winners=list(ranks) * won)
    best = max(ranks.values(), default=(0, 0))
    leaders = [team for team, rank in ranks.items() if rank == best]
    if len(leaders) != 1:
        table.end("drawn", "equal-score-and-survivors", rule=rule)
    tied = sum(points == best[0] for points, _ in ranks.values()) > 1
    table.end("decided", "most-survivors" if tied else "top-score", rule=rule, winners=leaders)


def result_alone(state: Skirmish, team: str) -> tuple[bool, str, str]:
    """Whether a lone team wins if the game ends now, the cause, and the rule."""
    rule = turn.SCENARIO_END
    won, cause = (True, "survived") if state.survivors(team) else (False, "wiped-out")
    if state.mission.leave_from_turn:
        roster, rule = state.roster(team), turn.SCENARIO_BREAKOUT
        won = 2 * _got_out(state, team) >= len(roster)
        cause = "half-got-out" if won else "too-few-got-out"
    return won, cause, rule
