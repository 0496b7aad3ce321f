"""A game out of the tables again, for the reports that need its rules. An export has no logs."""

from typing import Any

import msgspec

from deadreckon.core.engine.history import History
from deadreckon.core.engine.registry import get_ruleset, is_installed
from deadreckon.events.step import CorrectionInput, Input, MoveInput, OpenInput, Step
from deadreckon.replays.sql import Tables

_STEPS = """
    SELECT g.game, hash, seat, move, resting,
        list(data::VARCHAR ORDER BY event) FILTER (data NOT NULL)
    FROM game_steps AS g JOIN steps USING (hash) LEFT JOIN events USING (hash)
    WHERE live AND list_contains($games, g.game) AND g.step <= $last
    GROUP BY g.game, g.step, hash, seat, move, resting ORDER BY g.game, g.step
"""


def rebuilt(
    tables: Tables, ruleset: str, games: list[str], last: int = 2**31 - 1
) -> dict[str, History[Any]]:
    """The live steps of some games, numbered anew, with their hashes. It is only to be folded.

    A game is left out if no installed ruleset reads it.
    """
    if not is_installed(ruleset):
        return {}
    rules, found, unread = get_ruleset(ruleset), dict[str, History[Any]](), set()
    for game, hashed, seat, move, resting, events in tables.run(
        _STEPS, {"games": games, "last": last}
    ).rows:
        history = found.get(game) or found.setdefault(game, History(rules, game))
        said: Input = MoveInput(move) if move else CorrectionInput((), "")
        said = said if history.steps else OpenInput()
        step = Step(step=len(history.steps), by=seat or "", input=said, events=(), resting=resting)
        line = msgspec.json.encode(
            {
                **msgspec.to_builtins(step),
                "events": [*map(msgspec.Raw, events or ())],
                "hash": hashed,
            }
        )
        try:
            history.extend([rules.codec.decoder.decode(line)], [b""])
        except msgspec.DecodeError:
            unread.add(game)
    return {game: each for game, each in found.items() if game not in unread and not each.damage}
