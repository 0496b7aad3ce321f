"""The tour that `demo` gives: a game played by bots, and the commands to try on it."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from deadreckon.core.bots import stand_in
from deadreckon.core.engine.autoplay import EVERY_SEAT, bot_game
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.tallies import deeds
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import DiceRolled
from deadreckon.events.message import Msg, Phrase, Text, Typed
from deadreckon.events.step import MoveInput, Step
from deadreckon.replays.game import Game
from deadreckon.replays.story import round_before

GAME, BRANCH = "demo.jsonl", "what-if.jsonl"

_QUERY = "SELECT die, face, count(*) AS times FROM rolls GROUP BY ALL ORDER BY ALL"


class Stage(Struct, frozen=True):
    """A sentence, and the commands that show it, each as its arguments."""

    caption: Text
    commands: tuple[tuple[Text, ...], ...]


def showcase() -> Ruleset[Any]:
    """The first ruleset that offers itself, or else the first."""
    return min(map(get_ruleset, ruleset_ids()), key=lambda ruleset: not ruleset.showcase)


def tour(ruleset: Ruleset[Any], folder: Path, seed: str) -> list[Stage]:
    """Play a game into `folder`. The commands are to be run there, in order."""
    if taken := [name for name in (GAME, BRANCH) if (folder / name).exists()]:
        raise BadInput(
            Msg("{file} exists, and a log is never overwritten.", file=folder / taken[0])
        )
    history = bot_game(ruleset, SetUp(seed=seed, bots={EVERY_SEAT: stand_in(ruleset)})).history
    game = Game.of(history, folder / GAME)
    moves = [step for step in game.steps() if isinstance(step.input, MoveInput)]
    step = max(moves, key=lambda each: _interest(game, each))
    assert isinstance(step.input, MoveInput)
    move, before, after = step.input.move, f"{GAME}@{step.step - 1}", f"{GAME}@{step.step}"
    rolls = [each for each in step.events if isinstance(each, DiceRolled)]
    given = [word for roll in rolls for word in ("--roll", " ".join(map(str, roll.faces)))]
    only = ["--round", str(round_before(history, step.step))]
    only += ["--figure", rolls[0].by] if rolls and rolls[0].by else []
    other = next((each for each in game.at(step.step - 1).moves().moves if each != move), move)
    played = Msg(
        "Bots played {game}: {n:# step|# steps}, in {file}. Any moment of it can be rebuilt.",
        game=Phrase(ruleset.title),
        n=game.step + 1,
        file=GAME,
    )
    return [
        Stage(played, (("show", before, "--no-sheets"),)),
        Stage(
            Msg("A step is a move and all that followed, each with its rule."),
            (("log", after, *only),),
        ),
        Stage(
            Msg("A ruling on any move, at any point, and its exact odds."),
            (("judge", before, Typed(move), *given), ("odds", before, Typed(move))),
        ),
        Stage(
            Msg("A branch plays it another way."),
            (("branch", before, BRANCH), ("do", BRANCH, Typed(other))),
        ),
        Stage(Msg("A diff says what that changed."), (("diff", after, BRANCH),)),
        Stage(Msg("The record is checked against the rules."), (("audit", GAME),)),
        Stage(Msg("And SQL asks anything of any number of games."), (("query", _QUERY, GAME),)),
    ]


def _interest(game: Game, step: Step) -> tuple[bool, bool, bool, int]:
    """Best is a short step of its own in which dice were rolled and something came of it."""
    rolled = any(isinstance(event, DiceRolled) for event in step.events)
    kinds = {deed.kind for event in step.events for deed in deeds(game.ruleset.tallies, event)}
    whole = game.history.steps[step.step - 1].resting and step.resting
    return rolled, whole, "kill" in kinds, -len(step.events)
