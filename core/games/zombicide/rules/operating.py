"""The action that a quest attaches to a token: building something, fetching a card."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.rules.actions import Action, Price
from deadreckon.core.games.zombicide.rules.errands import use_of
from deadreckon.core.games.zombicide.rules.phrases import Occasion, holds
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.sentences.naming import token_named
from deadreckon.core.games.zombicide.sentences.quests import condition_in_words
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.moves import Arg
from deadreckon.events.message import Msg
from deadreckon.events.zombicide import Special


def _uses(state: State) -> dict[str, Special]:
    """By token, its rule of the trigger `operate`: one whose conditions hold, if any does."""
    found: dict[str, Special] = {}
    for special in state.specials:
        if special.when.startswith("operate "):
            token = special.when.split()[1]
            if token not in found or _unmet(state, found[token]):
                found[token] = special
    return found


def _unmet(state: State, special: Special) -> list[str]:
    return [condition for condition in special.provided if not holds(state, condition)]


class Operate(Action):
    verb = "operate"
    rule = QUEST

    token: Annotated[str, Arg("TOKEN", lambda s, _, words: words.name(s.edition.tokens, "token"))]

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, token) for token in _uses(state)]

    def price(self, state: State, survivor: Survivor) -> Price:
        special = _uses(state).get(self.token)
        cost = int(special.when.split()[2]) if special else 1
        return Price(self.verb, self.rule, cost, once=use_of(self.token))

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        special, token = _uses(state).get(self.token), token_named(self.token)
        if special is None:
            yield Reason(
                self.rule, Msg("no rule of this quest gives {token:the} a use", token=token)
            )
        elif not state.has_token(self.token, survivor.zone):
            yield Reason(
                self.rule, Msg("there is no {token} in {zone}", token=token, zone=survivor.zone)
            )
        for condition in _unmet(state, special) if special else ():
            text = Msg("the quest allows this only if {it}", it=condition_in_words(condition))
            yield Reason(self.rule, text, True)

    def act(self, table: Table, survivor: Survivor) -> None:
        if special := _uses(table.state).get(self.token):
            argument = special.when.removeprefix("operate ")
            trigger(table, self.verb, argument, Occasion(self.actor, survivor.zone))
