"""A review under way. It can be looked at, stopped and taken up again at any time."""

import time
from collections.abc import Iterator
from contextlib import closing
from math import inf

from msgspec.structs import replace

from deadreckon.core.engine.setup import new_seed
from deadreckon.core.engine.views import SPECTATOR, withholds
from deadreckon.core.words import check_note, find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.events.store import joined
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.playouts import BotsFailed, bot_for
from deadreckon.replays.reviews.course import CHOICE, Course
from deadreckon.replays.reviews.evidence import Decision, Evidence, Pairs
from deadreckon.replays.reviews.findings import review_of
from deadreckon.replays.reviews.fit import Fit
from deadreckon.replays.reviews.jobs import ASK, SCOUT, SURVEY, Done, Job, Task, work
from deadreckon.replays.reviews.model import Review
from deadreckon.replays.reviews.plan import Planner
from deadreckon.replays.workers import spread

_SECONDS_A_TASK = 0.15


class Reviewer:
    """It reviews a game up to its point, for the side of `side`, or else of the game's seat.

    A game that is seen from a seat is reviewed with no more than that seat knows. `evidence` is
    that of an earlier reviewer of the same game, to go on from.
    """

    def __init__(
        self,
        game: AnyGame,
        *,
        bot: str = "",
        side: str = "",
        seed: str = "",
        evidence: Evidence | None = None,
    ) -> None:
        history = game.history.prefix(game.step)
        self._game, self._course = game, Course(history)
        self._viewer = game.seat if withholds(game.ruleset, game.seat) else None
        if self._viewer == SPECTATOR:
            raise BadInput(Msg("This game has hidden cards, so its review is for its players."))
        seats = self._course.seats or ("",)
        own = game.seat if game.seat and game.seat in seats else seats[0]
        self.evidence = evidence or Evidence(
            receipt=game.receipt,
            bot=bot_for(history, bot),
            side=find(side, seats, "seat") if side else own,
            seed=check_note(seed, "seed") or new_seed(),
        )
        if evidence and not self._fits(evidence):
            raise BadInput(Msg("This review was begun on another game, or at another point."))
        self.is_done = False
        """Whether more roll-outs would add nothing worth having."""
        self._fit: Fit | None = None
        self._seconds: dict[bool, float] = {}
        """How long a job takes, by whether it has roll-outs."""

    def review(self) -> Review:
        """As it stands."""
        made = review_of(self._game, self._course, self.evidence, self._fitted())
        return self._game.voice.all(made)

    def refine(
        self,
        *,
        seconds: float = inf,
        rollouts: float = inf,
        jobs: int = 1,
        scheduler: str = "",
        strict: bool = True,
    ) -> Iterator[None]:
        """Go on for so many more seconds or roll-outs, with a pause after each piece of work.

        With `rollouts` alone, the result follows from the seed, however the work is spread. Unless
        it is `strict`, a roll-out that is under way is finished, so that any call gets somewhere.
        """
        if not (seconds > 0 and rollouts > 0):
            raise BadInput(Msg("A review needs more than 0 seconds, and more than 0 roll-outs."))
        evidence, until = self.evidence, time.monotonic() + seconds
        game = self._game
        log = joined(game.history.lines)  # Whole: the point may be within steps written together.
        base = Task(log, game.step, evidence.bot, evidence.side, self._viewer, game.language)
        base = replace(base, until=until) if strict and not scheduler else base
        last, awaited = evidence.rollouts + rollouts, 0

        def tasks() -> Iterator[Task]:
            nonlocal awaited
            while batch := self._batch(last - evidence.rollouts):
                while batch:
                    size = self._jobs_a_task(batch, jobs)
                    awaited += 1
                    yield replace(base, jobs=tuple(batch[:size]))
                    del batch[:size]
                # Tasks are taken ahead of their results, which the next batch needs.
                while awaited:
                    yield replace(base, log=b"")

        results = (each for each in spread(work, tasks(), jobs, scheduler))
        with closing(results):
            for done, took in filter(None, results):
                awaited -= 1
                for each in done:
                    self._take(each)
                if done:
                    self._seconds[done[0].job.kind != ASK] = took / len(done)
                    yield
                if time.monotonic() >= until:
                    break
        if evidence.broken and not evidence.links:
            raise BotsFailed(evidence.failure)

    def _fits(self, evidence: Evidence) -> bool:
        links = self._course.links
        choices = {n for n, link in enumerate(links) if link.kind == CHOICE}
        return (
            evidence.receipt == self._game.receipt
            and evidence.bot == bot_for(self._course.history, evidence.bot)
            and {*evidence.links, *evidence.broken} <= {*range(len(links))}
            and {trial.link for trial in evidence.trials} <= evidence.decisions.keys() <= choices
        )

    def _fitted(self) -> Fit:
        self._fit = self._fit or Fit(self._course, self.evidence)
        return self._fit

    def _batch(self, rollouts: float) -> list[Job]:
        if rollouts < 2:
            return []
        batch = Planner(self._course, self.evidence, self._fitted(), self._viewer).batch()
        self.is_done = not batch
        return [job for job in batch if (rollouts := rollouts - job.rollouts) >= 0]

    def _jobs_a_task(self, batch: list[Job], workers: int) -> int:
        """Short, so that the clock is kept and no worker is left alone with the last."""
        plays = batch[0].kind != ASK
        seconds = self._seconds.get(plays, _SECONDS_A_TASK / (1 if plays else 8))
        size = max(1, min(int(_SECONDS_A_TASK / (seconds + 1e-6)), len(batch) // workers))
        return next((n for n, job in enumerate(batch[:size]) if (job.kind != ASK) != plays), size)

    def _take(self, done: Done) -> None:
        evidence, job, self._fit = self.evidence, done.job, None
        evidence.spent[job.kind] = evidence.spent.get(job.kind, 0) + job.rollouts
        evidence.contest |= done.contest
        if done.failure:
            evidence.broken[job.link] = evidence.broken.get(job.link, 0) + 1
            evidence.failure = evidence.failure or done.failure
        elif job.kind == ASK:
            played, pick, *legal = done.moves
            decision = evidence.decisions.setdefault(job.link, Decision(played, shared=done.shared))
            decision.picks[pick] = decision.picks.get(pick, 0) + 1
            decision.listed |= job.lists
            for move in (pick, *legal):
                if move != played:
                    decision.others.setdefault(move, Pairs())
        elif job.kind == SURVEY:
            evidence.links.setdefault(job.link, Pairs()).add(*done.won)
        elif job.kind == SCOUT:
            evidence.decisions[job.link].others[job.move].add(*done.won)
        else:
            self._take_trial(done)

    def _take_trial(self, done: Done) -> None:
        evidence, job = self.evidence, done.job
        trial = next(t for t in evidence.trials if (t.link, t.better) == (job.link, job.move))
        trial.pairs.add(*done.won)
        for what, (weight, _) in (done.seen[0] | done.seen[1]).items():
            _, played, better = trial.seen.get(what, (weight, 0, 0))
            one, other = (sequel.get(what, (weight, 0))[1] for sequel in done.seen)
            trial.seen[what] = weight, played + one, better + other
        # Against the bot's own move, it is a pair from before and after the choice as well.
        mover = self._course.history.steps[self._course.links[job.link].step].by
        is_known = not self._game.ruleset.has_secrets or mover == self._viewer
        is_ours = mover == evidence.side or not evidence.contest
        if is_known and is_ours and [*evidence.decisions[job.link].picks] == [job.move]:
            evidence.links.setdefault(job.link, Pairs()).add(done.won[1], done.won[0])
