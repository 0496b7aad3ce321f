"""An amendment on the terminal: what would change, and then what to do about it."""

from deadreckon.cli.terminal.output import plain, recorded
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.core.engine.inputs import said_in
from deadreckon.core.engine.rebase import Fix
from deadreckon.core.words import fold, keyword_of
from deadreckon.events.message import Joined, Msg, Typed
from deadreckon.replays.any_game import AnyGame
from deadreckon.replays.disputes.prose import Line
from deadreckon.replays.rebase import of_changes
from deadreckon.replays.story import input_in_words

QUESTION = Msg("Amend the game? (yes or no)")


def is_yes(typed: str) -> bool:
    return bool(keyword_of(typed, ("yes",))) or fold(typed) in ("y", plain(Typed("yes"))[:1])


def preview(game: AnyGame, fix: Fix) -> None:
    made = game.amend(fix, dry_run=True)
    print_lines([_heading(game, fix), *of_changes(made)])


def carry_out(game: AnyGame, fix: Fix, *, is_previewed: bool) -> None:
    heading = _heading(game, fix)
    made = game.amend(fix)
    recorded(Msg("Step {step} was recorded", step=made.step))
    print_lines([] if is_previewed else [heading, *of_changes(made)])
    done = Msg(
        "Amended. On the real board:"
        if made.chores
        else "Amended. Nothing moves on the real board."
    )
    print_lines([Line(done, 0, "strong"), *(Line(each, 1) for each in made.chores)])


def _heading(game: AnyGame, fix: Fix) -> Line:
    step = game.steps()[-1]
    heading = Msg(
        "After step {step}, {old}, comes {new}."
        if not fix.skip
        else "Step {step}, {old}, becomes {new}."
        if fix.moves or fix.placements
        else "Step {step}, {old}, is left out.",
        step=step.step,
        old=input_in_words(step.by, said_in(step)) or "–",
        new=Joined(map(Typed, (*fix.placements, *fix.moves)), "; "),
    )
    return Line(heading, 0, "strong")
