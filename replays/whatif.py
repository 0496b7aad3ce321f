"""What if: bots play on from a point after each of several moves, with the same dice for each."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import read_history
from deadreckon.core.engine.lookahead import Lookahead, in_order
from deadreckon.core.engine.setup import new_seed
from deadreckon.core.engine.views import sees_all
from deadreckon.core.errors import Reason, Refused
from deadreckon.core.questions import DrawQuestion, RollQuestion
from deadreckon.core.words import check_note
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import RefusalWaived, Skipped
from deadreckon.events.message import Joined, Msg, Name, Text, Typed
from deadreckon.events.step import MoveInput, Step
from deadreckon.events.store import joined
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.playouts import (
    bot_for,
    bots_move,
    candidates,
    has_won,
    in_full,
    is_contest,
    move_in,
    played_out,
)
from deadreckon.replays.reports import stats
from deadreckon.replays.reports.model import Finding, Method, Part, Report, Section, section
from deadreckon.replays.reports.page import assembled
from deadreckon.replays.reports.rates import INTERVAL, rate_bars, rated
from deadreckon.replays.sql.loading import Progress, quietly
from deadreckon.replays.workers import spread

MOST_MOVES = 8
"""How many are compared where none are named."""
_GAMES_A_TASK = 5
_PAIRED = Method(
    Msg(
        "Games with the same dice are compared in pairs. The verdict is an exact "
        "sign test at {level:.0%}, with Holm's allowance for the number of moves.",
        level=stats.LEVEL,
    )
)


class _Task(Struct, frozen=True):
    log: bytes
    step: int
    moves: tuple[str, ...]
    seat: str
    bot: str
    seeds: tuple[str, ...]


def what_if(
    game: AnyGame,
    moves: Sequence[str] = (),
    *,
    games: int = 100,
    bot: str = "",
    seed: str = "",
    jobs: int = 1,
    scheduler: str = "",
    progress: Progress = quietly,
) -> Report:
    """Compare the win rates of moves at the game's point, for the seat that makes them.

    With fewer than two, others are added: the one that was played, the bot's, and more that are
    legal. Continuation N of every move has the seed `SEED-N`. The game's own dice play no part, so
    this tells nothing of the rolls to come. Nothing is written.
    """
    if games < 1:
        raise BadInput(Msg("Ask for one game or more."))
    history = game.history.prefix(game.step)
    bot = bot_for(history, bot)
    seed = check_note(seed, "seed") or new_seed()
    start = Lookahead.at(history, history.head)
    if start.question is None:
        if moves:
            raise Refused(moves[0], [Reason(catalogue.OVER, Msg("the game is over"))])
        raise BadInput(Msg("The game is over. Name an earlier point, as in GAME@round:2."))
    own = None if sees_all(game.seat) else game.seat
    entries = (Entry(MoveInput(move), own) for move in moves)
    seats = [start.copy().play(in_order([entry])).steps[0].by for entry in entries]
    if len(set(seats)) > 1 and is_contest(played_out(start, bot, seed)):
        raise BadInput(Msg("These moves are not all one player's, so they share no win rate."))
    found: list[Text] = []
    if len(moves) < 2:
        seat, moves, found = _with_others(game, start, moves, seats, bot, seed)
    else:
        seat = seats[0]
    log = joined(game.history.lines)  # Whole, since the point may be within steps written together.
    seeds = [f"{seed}-{number}" for number in range(1, games + 1)]
    tasks = [
        _Task(log, game.step, tuple(moves), seat, bot, tuple(seeds[n : n + _GAMES_A_TASK]))
        for n in range(0, games, _GAMES_A_TASK)
    ]
    played = spread(_play, tasks, min(jobs, len(tasks)), scheduler)
    wins = [
        trial
        for some in progress(played, len(tasks), Msg("Seed {seed}", seed=seed))
        for trial in some
    ]
    notes: list[Text] = [
        *found,
        Msg(
            "After each move, the bot {bot} played {games:# game|# games} to the end, from "
            "seed {seed}. Wins are those of {seat}'s side. People may play better, or worse.",
            bot=Name(bot, "bot"),
            games=games,
            seed=seed,
            seat=Name(seat),
        ),
        Msg("The cards that {seat} has not seen were dealt afresh for each game.", seat=Name(seat))
        if game.ruleset.has_secrets
        else "",
        INTERVAL,
    ]
    against = _differences(moves, wins)
    parts: list[Part] = [
        _finding(moves[0], against) if any(map(any, wins)) else _never_won(bot, games),
        _rates(moves, wins),
        against,
        *map(Method, notes),
        _PAIRED,
    ]
    title = Msg("What if, at step {step}", step=game.step)
    return assembled("whatif", title, games * len(moves), parts, game.voice)


def _with_others(
    game: AnyGame,
    start: Lookahead[Any],
    named: Sequence[str],
    seats: Sequence[str],
    bot: str,
    seed: str,
) -> tuple[str, list[str], list[Text]]:
    """Whose moves are compared, which, and what is to be said of them."""
    assert start.question is not None
    if isinstance(start.question, (RollQuestion, DrawQuestion)):
        raise BadInput(Msg("The game waits for dice or a card here, so there is no choice."))
    history, asked = game.history, start.question.seat(start.state)
    after = (history.steps[n] for n in history.live() if n and history.previous(n) == game.step)
    step = next((each for each in after if _is_plain_move(each)), None)
    own = () if sees_all(game.seat) else (game.seat or "",)
    seat = next(iter((*seats, *own)), step.by if step else asked)
    played = [move_in(start, step)] if step and step.by == seat else []
    bots = [bots_move(start, bot, seed)] if seat == asked else []
    legal = candidates(start, seat) if start.answers(seat) else ()
    every = list(dict.fromkeys([*(in_full(start, m, seat) for m in named), *played, *bots, *legal]))
    if len(every) < 2:
        raise BadInput(Msg("{seat:cap} has no two moves to choose from here.", seat=Name(seat)))
    left = len(every) - MOST_MOVES
    notes: list[Text] = [
        *(Msg("The move that was played is {move}.", move=Typed(move)) for move in played),
        *(Msg("The bot would play {move}.", move=Typed(move)) for move in bots),
        Msg("{n:# more legal move was|# more legal moves were} not tried.", n=left)
        if left > 0
        else "",
    ]
    return seat, every[:MOST_MOVES], [Joined(notes)]


def _is_plain_move(step: Step) -> bool:
    slips = any(isinstance(event, (RefusalWaived, Skipped)) for event in step.events)
    return isinstance(step.input, MoveInput) and not slips


def _play(task: _Task) -> list[tuple[bool, ...]]:
    """For each seed, whether each move won."""
    start = Lookahead.at(read_history(task.log), task.step)

    def wins(seed: str) -> Iterator[bool]:
        for move in task.moves:
            yield has_won(played_out(start, task.bot, seed, seat=task.seat, first=move), task.seat)

    return [tuple(wins(seed)) for seed in task.seeds]


def _rates(moves: Sequence[str], wins: list[tuple[bool, ...]]) -> Section:
    counts = (
        {"move": move, "games": len(wins), "wins": sum(trial[index] for trial in wins)}
        for index, move in enumerate(moves)
    )
    rows = rated(counts, "win_rate", "wins", "games")
    chart = rate_bars(Msg("Win rate"), rows, "win_rate", "move")
    return section(
        Msg("The moves compared"), rows, percent=["win_rate", "low", "high"], charts=[chart]
    )


def _differences(moves: Sequence[str], wins: list[tuple[bool, ...]]) -> Section:
    pairs = [
        (sum(trial[n] > trial[0] for trial in wins), sum(trial[n] < trial[0] for trial in wins))
        for n in range(1, len(moves))
    ]
    p_values = stats.holm([stats.sign_test(*pair) for pair in pairs])
    rows: list[dict[str, Any]] = []
    for move, (better, worse), p in zip(moves[1:], pairs, p_values, strict=True):
        low, high = stats.paired_interval(better, worse, len(wins))
        verdict = Msg(
            "too close to tell" if p > stats.LEVEL else "better" if better > worse else "worse"
        )
        rows.append(
            {"move": move, "only_it_won": better, "only_it_lost": worse}
            | {"difference": (better - worse) / len(wins), "low": low, "high": high}
            | {"p": p, "verdict": verdict}
        )
    return section(
        Msg("Against {move}", move=Typed(moves[0])),
        rows,
        percent=["difference", "low", "high"],
    )


def _finding(first: str, against: Section) -> Finding:
    """Of the move that is furthest ahead of the first, or else least far behind it."""
    rows: list[dict[str, Any]] = [
        dict(zip(against.columns, row, strict=True)) for row in against.rows
    ]
    best = max(rows, key=lambda row: row["difference"])
    return Finding(
        Msg(
            "No move is clearly better than {first}: the best other is {move} ({gap:+.0%})."
            if best["p"] > stats.LEVEL
            else "{move} is better than {first} ({gap:+.0%})."
            if best["difference"] > 0
            else "{first} is better than {move} ({gap:+.0%}), the best of the others.",
            first=Typed(first),
            move=Typed(best["move"]),
            gap=best["difference"],
        )
    )


def _never_won(bot: str, games: int) -> Finding:
    return Finding(
        Msg(
            "The bot {bot} won none of its {games:# game|# games} after any move, so it cannot "
            "tell them apart. People may still win.",
            bot=Name(bot, "bot"),
            games=games,
        )
    )
