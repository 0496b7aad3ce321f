"""Bots: what they are given, and the one that every ruleset has."""

from collections.abc import Callable
from typing import Any

from deadreckon.core.chance import Luck
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.moves import Move
from deadreckon.core.questions import Question, Turn
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.state import S
from deadreckon.core.words import find


class Picker(Luck):
    """What a bot is lent for one step: its own luck, and a way to look ahead."""

    __slots__ = ("_ahead",)

    def __init__(self, key: str, ahead: Callable[[str], Lookahead[Any]] | None = None) -> None:
        super().__init__(key)
        self._ahead = ahead

    def lookahead(self) -> Lookahead[Any]:
        """The game at this question, with the cards that the bot has not seen dealt afresh."""
        if self._ahead is None:
            raise LookupError("this bot is asked outside a game, so it cannot look ahead")
        return self._ahead(str(self.below(2**64)))


Bot = Callable[[S, Question[S, Any], Picker], Move[S] | str]
"""From what its seat may see, which it must not change, a bot gives a move or an answer's text."""


def random_bot(state: S, question: Question[S, Any], picker: Picker) -> Move[S] | str:
    """A random verb and then a random move of it, so that a verb with many forms gets no more."""
    if not isinstance(question, Turn):
        return picker.one(list(question.answers(state))).text
    actors = [*question.actors]
    while actors:
        kinds = [*question.verbs(state, actor := picker.take(actors))]
        while kinds:
            moves = [*picker.take(kinds).candidates(state, actor)]
            while moves:
                if (move := picker.take(moves)).is_legal(state):
                    return move
    raise LookupError(f"no move is legal: {question.prompt}")


def get_bot(ruleset: Ruleset[S], name: str) -> tuple[str, Bot[S]]:
    """A bot and its proper name."""
    bots: dict[str, Bot[S]] = {"random": random_bot, **ruleset.bots()}
    name = find(name, bots, "bot")
    return name, bots[name]


def stand_in(ruleset: Ruleset[S]) -> str:
    """The name of a quick bot, for the choices that a record leaves unmade."""
    return "greedy" if "greedy" in ruleset.bots() else "random"
