"""A game's later moves played again on a branch, and how that is told."""

from collections.abc import Iterator

from deadreckon.core.engine.rebase import Fix, Replay, Replayed
from deadreckon.events.message import Clause, Joined, Msg, Typed
from deadreckon.replays.amend import Amended
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.disputes.prose import Line, of_reasons
from deadreckon.replays.game import Game

_LOST_SHOWN = 12
ANOTHER_ANSWER = Line(Msg("--answer gives another answer, a roll or a card."), 1, "aside")


def replay(parent: AnyGame, branch: Game, fix: Fix | None = None) -> Replayed:
    """Play on `branch`, which was just made from `parent` at its point, what came after that."""
    again = Replay(parent.history, parent.step, branch.recorder)
    replayed = again.run(fix or Fix())
    again.carry_marks()
    return replayed


def of_replay(replayed: Replayed) -> Iterator[Line]:
    """What was played again, and what was not."""
    played, later = replayed.played, replayed.later
    yield Line(
        Msg("Played again: {played} of {n:# later move|# later moves}.", played=played, n=later)
    )
    for each in replayed.left_out:
        said = Typed(each.said)
        yield Line(
            Msg("Step {step}, {said}: {cause}.", step=each.step, said=said, cause=each.cause), 1
        )
    for added in replayed.added:
        told = Msg(
            "Added, since the record does not say ({prompt}): {said}.",
            prompt=Clause(added.asked),
            said=Typed(added.said),
        )
        yield Line(told, 1)
    yield from [ANOTHER_ANSWER] if any(each.is_an_answer for each in replayed.added) else []
    for stop in filter(None, (*replayed.unfit, replayed.stopped)):
        yield Line(
            Msg("Step {step}, {said}, no longer fits:", step=stop.step, said=Typed(stop.said)),
            1,
            "no",
        )
        yield from of_reasons(stop.reasons, 2) if stop.reasons else [Line(stop.cause, 2)]
    if lost := replayed.lost:
        moves = [*(Typed(each.said) for each in lost[:_LOST_SHOWN]), "…" * bool(lost[_LOST_SHOWN:])]
        told = Msg(
            "{n:# later move goes|# later moves go} with it: {moves}",
            n=len(lost),
            moves=Joined(moves, "; "),
        )
        yield Line(told, 1)
    if replayed.waiting:
        yield Line(
            Msg("A new question: {prompt}. --answer answers it.", prompt=Clause(replayed.waiting)),
            1,
        )


def of_changes(made: Amended) -> Iterator[Line]:
    """What an amendment does to the later moves, and to the game's end."""
    yield from of_replay(made.replayed) if made.replayed else ()
    yield Line(Msg("At the end of the record:" if made.changes else "The record ends as it did."))
    yield from (Line(each, 1) for each in made.changes)
