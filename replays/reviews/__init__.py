"""Was it the dice, or us? A game's chance of winning, what moved it, and its mistakes."""

from collections.abc import Callable
from math import inf

from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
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
    if not all(limit is None or limit > 0 for limit in (seconds, rollouts)):
        raise BadInput(Msg("A review needs more than 0 seconds, and more than 0 roll-outs."))
    reviewer = Reviewer(game, bot=bot, side=side, seed=seed)
    seconds = seconds or (inf if rollouts else SECONDS)
    for _ in reviewer.refine(
        seconds=seconds, rollouts=rollouts or inf, jobs=jobs, scheduler=scheduler
    ):
        if progress:
            progress(reviewer)
    return reviewer.review()
