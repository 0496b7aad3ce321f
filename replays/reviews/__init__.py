"""Was it the dice, or us? A game's chance of winning, what moved it, and its mistakes."""

from collections.abc import Callable
from math import inf

from deadreckon.replays.any_game import AnyGame, speaks
from deadreckon.replays.reviews.model import Review
from deadreckon.replays.reviews.reviewer import Reviewer

__all__ = ["SECONDS", "Review", "Reviewer", "review"]

SECONDS = 60


@speaks
def review(
    game: AnyGame,
    *,
    seconds: float | None = None,
    rollouts: int | None = None,
    bot: str = "",
    side: str = "",
    seed: str = "",
    jobs: int = 1,
    scheduler: str = "",
    progress: Callable[[Reviewer], object] | None = None,
) -> Review:
    """Review a game up to its point, within `seconds` and `rollouts`: by default, a minute.

    With `rollouts` and a `seed` and no `seconds`, it is the same each time. `progress` is called
    often, and may ask for the review so far. Nothing is written.
    """
    reviewer = Reviewer(game, bot=bot, side=side, seed=seed)
    seconds = (SECONDS if rollouts is None else inf) if seconds is None else seconds
    most = inf if rollouts is None else rollouts
    for _ in reviewer.refine(seconds=seconds, rollouts=most, jobs=jobs, scheduler=scheduler):
        if progress:
            progress(reviewer)
    return reviewer.review()
