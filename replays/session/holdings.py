"""What each figure's cards and skills do."""

from collections.abc import Iterator, Mapping
from typing import Any

from deadreckon.core.content import record_types, records
from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.engine.views import view_of
from deadreckon.events.message import Joined, Listed, Name, Phrase, Text
from deadreckon.replays.game import Game

Holdings = dict[str, list[tuple[str, str]]]
"""By the id of a figure: the name of each thing that it has, and what that does."""

_NUMBERS = (
    *("range", "dice", "accuracy", "damage", "armour", "hits", "defences", "grit", "door", "xp"),
    *("cubes", "bullets", "health", "resistance", "actions", "masks", "tokens"),
)
_ROLLS = ("accuracy", "armour", "door")


def holdings_of(game: Game) -> Holdings:
    """As the game's seat may know them. A figure has what its side holds too."""
    ruleset, voice, values = game.ruleset, game.voice, game.values()
    state = view_of(ruleset, game.history.state_at(game.step), game.seat)
    kinds = record_types(type(state.content))
    known = {name: each for kind in kinds for name, each in records(state.content, kind).items()}

    def meaning(name: str) -> str:
        numbers = Listed(_said_of(known.get(name)), "")
        more = [
            brief_of(ruleset, each, state).short if isinstance(each, str) else each
            for each in ruleset.about(state, name)
        ]
        return voice(Joined([numbers, Joined(more)], ". "))

    found: Holdings = {}
    for figure in game.scene().figures:
        held = (*held_in(values.get(figure.name, {})), *held_in(values.get(figure.side, {})))
        told = ((voice(Name(name)), meaning(name)) for name in dict.fromkeys(held))
        found[figure.name] = [each for each in told if each[1]]
    return found


def held_in(values: Mapping[str, object]) -> list[str]:
    """The ids in a figure's lists of cards and skills."""
    lists = (each for each in values.values() if type(each) is tuple)
    return list(dict.fromkeys(str(item).partition("/")[0] for each in lists for item in each))


def _said_of(record: Any) -> Iterator[Text]:
    for key in _NUMBERS:
        value = getattr(record, key, None)
        numbers = value if isinstance(value, tuple) else (value,)
        if any(numbers) and not any(isinstance(each, str) for each in numbers):
            said = "–".join(map(str, dict.fromkeys(numbers))) + "+" * (key in _ROLLS)
            yield Joined([Name(key, "statistic"), said])
    if text := getattr(record, "text", ""):
        yield Phrase(text)
