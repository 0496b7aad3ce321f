"""From a review's evidence to its figures and sentences."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import takewhile
from math import sqrt
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from deadreckon.core.engine.views import redact_step
from deadreckon.core.files.shell import command_line
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.sentences import FATE, RESULT, USUAL
from deadreckon.core.state import Outcome
from deadreckon.events.event import Event
from deadreckon.events.kernel import CHANCES
from deadreckon.events.message import Clause, Joined, Msg, Name, Text, Typed
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.playouts import is_contest
from deadreckon.replays.reports.stats import Z
from deadreckon.replays.reviews import verdicts
from deadreckon.replays.reviews.chain import Estimate
from deadreckon.replays.reviews.course import CHOICE, CORRECTION, LUCK, Course
from deadreckon.replays.reviews.evidence import Decision, Evidence, Pairs, Trial
from deadreckon.replays.reviews.fit import Fit
from deadreckon.replays.reviews.jobs import ASSET, BURDEN
from deadreckon.replays.reviews.model import Mistake, Moment, Review, Share, Swing
from deadreckon.replays.reviews.page import Drawn
from deadreckon.replays.story import round_before

_FEW = 5
_LEAST_SWING = 0.02
_NEAR = 0.2
"""A chance that may have moved by more than this is not said to have stood still."""
_ROUGH = 200
"""With fewer roll-outs than this, a review is mostly its model."""


def review_of(game: AnyGame, course: Course, evidence: Evidence, fit: Fit) -> Review:
    """It is not yet in words."""
    links, history = course.links, course.history
    totals = {
        kind: fit.total(n for n, link in enumerate(links) if link.kind == kind)
        for kind in (LUCK, CHOICE, CORRECTION)
    }
    start, result = fit.chances[0], fit.chances[-1]
    intervals = {"start": _band(start), "result": _band(result)}
    intervals |= {kind: _interval(total) for kind, total in totals.items()}
    change = fit.total(range(1, len(links)))
    contest = evidence.contest or is_contest(course.end)
    begun = evidence.links.get(0, Pairs())
    can_win = begun.n < 10 or begun.both > 0.02 * begun.n
    mistakes = _mistakes(game, course, evidence)
    bot = Name(evidence.bot, "bot")
    opening = _opening(start, result, course.end.outcome, Name(evidence.side) if contest else None)
    blame = mistakes and Msg("{n:# mistake is|# mistakes are} beyond doubt.", n=len(mistakes))
    return Drawn(
        title=Msg("Was it the dice, or us?"),
        finding=Joined([opening, _verdict(totals, change, can_win), blame]),
        warnings=tuple(_warnings(evidence, begun, can_win)),
        start=start.mean,
        result=result.mean,
        luck=totals[LUCK].mean,
        choices=totals[CHOICE].mean,
        corrections=totals[CORRECTION].mean,
        intervals=intervals,
        players=tuple(_shares(course, evidence, fit)),
        swings=tuple(_swings(game, course, fit)),
        mistakes=mistakes,
        curve=tuple(
            Moment(link.step, history.round_after(link.step), chance.mean, *_band(chance))
            for link, chance in zip(links, fit.chances, strict=True)
            if link.known is None
        ),
        over=course.end.outcome is not None,
        side=evidence.side,
        contest=contest,
        bot=evidence.bot,
        bot_can_win=can_win,
        rollouts=evidence.rollouts,
        seed=evidence.seed,
        method=(
            Msg(
                "A chance is how often the bot {bot} wins when it plays every seat from there, "
                "with fresh dice. It played {n:# game|# games}, from seed {seed}. People may play "
                "better, or worse.",
                bot=bot,
                n=evidence.rollouts,
                seed=evidence.seed,
            ),
            Msg(
                "A point is one chance in a hundred. Luck is what rolls and cards did to the "
                "chance. Choices are what the moves did, against the bot's. Ranges are 95% "
                "intervals, and more time narrows them. A mistake was suspected on some games, and "
                "proven on others."
            ),
        ),
        language=game.language,
    )


def _interval(estimate: Estimate) -> tuple[float, float]:
    return estimate.mean - Z * estimate.deviation, estimate.mean + Z * estimate.deviation


def _band(chance: Estimate) -> tuple[float, float]:
    low, high = _interval(chance)
    return max(0.0, low), min(1.0, high)


def _chance(chance: Estimate) -> Text:
    """With its band, so that a rough figure does not read as a sure one."""
    low, high = _band(chance)
    return Msg("{p:.0%} ({low:.0%} to {high:.0%})", p=chance.mean, low=low, high=high)


def _opening(start: Estimate, result: Estimate, outcome: Outcome | None, side: Name | None) -> Text:
    began, now = _chance(start), _chance(result)
    if side and not outcome:
        return Msg(
            "For {side}, the chance of winning was {start} at the start, and is {now} now.",
            side=side,
            start=began,
            now=now,
        )
    if not outcome:
        return Msg(
            "The table's chance of winning was {start} at the start, and is {now} now.",
            start=began,
            now=now,
        )
    if side:
        return Msg(
            "For {side}, the chance of winning was {start}, and the game was won."
            if result.mean
            else "For {side}, the chance of winning was {start}, and the game was drawn."
            if outcome.result == "drawn"
            else "For {side}, the chance of winning was {start}, and the game was lost.",
            side=side,
            start=began,
        )
    return Msg(
        "The table's chance of winning was {start} at the start, and it won."
        if result.mean
        else "The table's chance of winning was {start} at the start, and it lost.",
        start=began,
    )


def _verdict(totals: dict[str, Estimate], moved: Estimate, can_win: bool) -> Text:
    """It names only a cause whose interval lies wholly on the side that the game went."""
    change = moved.mean
    if abs(change) < verdicts.LEAST_GAIN:
        is_sure = can_win and Z * moved.deviation < _NEAR
        return Msg("That is about what was to be expected.") if is_sure else ""
    sign = 1 if change > 0 else -1
    causes = {
        kind
        for kind, total in totals.items()
        if sign * total.mean > max(Z * total.deviation, abs(change) / 5)
    }
    said: Text = ""
    if {LUCK, CHOICE} <= causes:
        said = Msg("It was both the dice and the choices.")
    elif LUCK in causes:
        is_alone = sign * totals[CHOICE].mean + Z * totals[CHOICE].deviation < abs(change) / 2
        said = Msg("It was mostly the dice." if is_alone else "The dice had a part in it.")
    elif CHOICE in causes:
        is_alone = sign * totals[LUCK].mean + Z * totals[LUCK].deviation < abs(change) / 2
        said = Msg("It was mostly the choices." if is_alone else "The choices had a part in it.")
    mended = CORRECTION in causes and Msg("Corrections and slips moved it.")
    unsure = Msg("So far, the dice and the choices cannot be told apart.")
    return Joined([said, mended]) or unsure


def _warnings(evidence: Evidence, begun: Pairs, can_win: bool) -> Iterator[Text]:
    if not can_win:
        yield Msg(
            "The bot {bot} cannot win this game: it won {wins:,} of {n:,} from the start. So it is "
            "a poor judge of it, and may call hopeless what people would win.",
            bot=Name(evidence.bot, "bot"),
            wins=begun.both,
            n=begun.n,
        )
    if evidence.rollouts < _ROUGH:
        yield Msg("This is a rough first look: give it more time.")
    if evidence.broken:
        yield Msg(
            "The bot could not play on from {n:# moment|# moments}, so the curve there rests on "
            "its neighbours: {failure}",
            n=len(evidence.broken),
            failure=evidence.failure,
        )


def _shares(course: Course, evidence: Evidence, fit: Fit) -> Iterator[Share]:
    owned: dict[tuple[str, str], list[int]] = {}
    for n, link in enumerate(course.links):
        is_shared = evidence.decisions.get(n, Decision()).shared
        owned.setdefault(("" if is_shared else link.seat, link.kind), []).append(n)
    for seat in (*course.seats, ""):
        if seat or ("", LUCK) in owned or ("", CHOICE) in owned:
            luck, choices = (fit.total(owned.get((seat, kind), ())) for kind in (LUCK, CHOICE))
            yield Share(
                seat=seat,
                name=Name(seat) if seat else Msg("in common"),
                luck=luck.mean,
                choices=choices.mean,
                intervals={LUCK: _interval(luck), CHOICE: _interval(choices)},
            )


def _swings(game: AnyGame, course: Course, fit: Fit) -> Iterator[Swing]:
    history = course.history
    effects = {n: fit.effect(n) for n, link in enumerate(course.links) if link.event >= 0}
    for n in sorted(effects, key=lambda n: -abs(effects[n].mean))[:_FEW]:
        link, effect = course.links[n], effects[n]
        if abs(effect.mean) >= max(_LEAST_SWING, 0.6 * effect.deviation):
            low, high = _interval(effect)
            events = redact_step(history.steps[link.step], game.seat).events[link.event :]
            yield Swing(
                step=link.step,
                event=link.event,
                round=round_before(history, link.step),
                seat=link.seat,
                luck=effect.mean,
                low=max(-1.0, low),
                high=min(1.0, high),
                text=_with_sequel(history.ruleset, events),
            )


def _with_sequel(ruleset: Ruleset[Any], events: Sequence[Event]) -> Text:
    """A roll or card, and the weightiest of what followed it before the next."""
    sequel = takewhile(lambda event: not isinstance(event, CHANCES), events[1:])
    told = [event for event in sequel if ruleset.weight_of(event) >= USUAL and ruleset.tell(event)]
    most = {told.index(event) for event in (*told[:1], *nlargest(1, told, ruleset.weight_of))}
    return Joined(map(ruleset.tell, [events[0], *(told[index] for index in sorted(most))]))


def _mistakes(game: AnyGame, course: Course, evidence: Evidence) -> tuple[Mistake, ...]:
    """The costliest few, each with the best of its better moves."""
    proven = (t for rank, t in enumerate(evidence.trials) if verdicts.is_proven(t.pairs, rank))
    worst: dict[int, Trial] = {}
    for trial in sorted(proven, key=lambda each: -verdicts.interval(each.pairs)[0]):
        worst.setdefault(trial.link, trial)
    return tuple(_mistake(game, course, evidence, trial) for trial in [*worst.values()][:_FEW])


def _mistake(game: AnyGame, course: Course, evidence: Evidence, trial: Trial) -> Mistake:
    history, decision = course.history, evidence.decisions[trial.link]
    step = history.steps[course.links[trial.link].step]
    at, (low, high) = history.previous(step.step), verdicts.interval(trial.pairs)
    played, better = trial.pairs.rates
    name = "GAME" if "://" in game.name else game.name  # A link holds a token.
    branch = f"{PurePath(name).stem}-{step.step}.jsonl"
    asked = history.steps[at].question
    move: Text = Typed(decision.played)
    if asked and ": " not in decision.played:
        move = Msg("{what:cap}: {answer}", what=Name(asked.kind, "question"), answer=move)
        move = move if decision.shared else Joined([Name(step.by), move], ", ")
    return Mistake(
        step=step.step,
        at=at,
        round=round_before(history, step.step),
        seat=step.by,
        move=decision.played,
        better=trial.better,
        gain=trial.pairs.gain,
        low=low,
        high=high,
        pairs=trial.pairs.n,
        text=Msg(
            "{move!r} wins {played:.0%} of games, and {other!r} wins {better:.0%}.",
            move=move,
            played=played,
            other=Typed(trial.better),
            better=better,
        ),
        why=Joined(_what_went_wrong(trial)),
        command=command_line("deadreckon", "branch", f"{name}@{at}", branch, "--do", trial.better),
    )


class _Seen(Struct):
    """An entry of a trial's sequels, with its mean after each of the two moves."""

    what: str
    weight: int
    played: float
    better: float


def _what_went_wrong(trial: Trial) -> Iterator[Text]:
    """What most sets the games after the move apart: soon after it, and at their end."""
    n = trial.pairs.n
    seen = [
        _Seen(what, weight, one / n, two / n) for what, (weight, one, two) in trial.seen.items()
    ]

    def most(least: float, size: Callable[[_Seen], float], *weights: int) -> list[dict[str, Any]]:
        found = nlargest(1, (s for s in seen if s.weight in weights and size(s) > least), size)
        return [{"what": Clause(s.what), "played": s.played, "better": s.better} for s in found]

    def excess(each: _Seen) -> float:
        return each.played - each.better

    def harm(each: _Seen) -> float:
        sign = 1 if each.weight == BURDEN else -1
        return sign * excess(each) / sqrt(1 + abs(each.played + each.better))

    for each in most(0.1, excess, FATE) or most(0.25, excess, RESULT):
        yield Msg(
            "It soon leads to {what!r} in {played:.0%} of games, against {better:.0%}.", **each
        )
    for each in most(0.2, harm, ASSET, BURDEN):
        yield Msg("A round later, on average: {what} {played:.1f}, against {better:.1f}.", **each)
    for each in most(0, excess, FATE + 1):
        yield Msg("In the end, {what!r} in {played:.0%} of games, against {better:.0%}.", **each)
