"""Dragon bile and dragon fire."""

from collections.abc import Iterator
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import ZoneAction
from deadreckon.core.games.zombicide.rules.hits import note_cleared, wipe_out
from deadreckon.core.games.zombicide.rules.phrases import Occasion
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.sight import in_reach, out_of_reach
from deadreckon.core.games.zombicide.rules.tokens import place_token, remove_token
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.grounds import Ground
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, names


class Throw(ZoneAction):
    """Discard a card from a hand into a zone at range 0 or 1."""

    @classmethod
    def candidates(cls, state: State, actor: str) -> list[Self]:
        sight = state.map.sight(state.survivor(actor).zone)
        return [cls(actor, zone) for zone, reach in sight.items() if reach <= 1]

    @classmethod
    def _card(cls, state: State, survivor: Survivor) -> str:
        for card in kit_of(state, survivor).ready:
            if state.content.equipment[card].throw == cls.uses:
                return card
        return ""

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not self._card(state, survivor):
            known = state.content.equipment
            wanted = [card for card in sorted(known) if known[card].throw == self.uses]
            yield Reason(
                self.rule,
                Msg("{who} has no {cards} in hand", who=self.actor, cards=names(wanted, "or")),
            )
        yield from out_of_reach(state, survivor.zone, self.zone, Msg("a throw"), (0, 1))

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        return in_reach(state, survivor.zone, self.zone, (0, 1))

    def let_go(self, table: Table, survivor: Survivor) -> None:
        card = self._card(table.state, survivor)
        cards.lose(table, survivor, card, self.rule, "hand" if card in survivor.hand else "")


class ThrowBile(Throw):
    verb = "bile"
    aliases = ("throw-bile", "jeter-bile")
    rule = rules.FIRE_BILE
    uses = "bile"

    def act(self, table: Table, survivor: Survivor) -> None:
        self.let_go(table, survivor)
        place_token(table, Token("bile", self.zone), self.rule)


class Ignite(Throw):
    verb = "ignite"
    aliases = ("light", "throw-torch", "enflammer")
    rule = rules.FIRE_TORCH
    uses = "flame"

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if not state.has_token("bile", self.zone):
            yield Reason(self.rule, Msg("there is no bile in {zone}", zone=self.zone))

    def act(self, table: Table, survivor: Survivor) -> None:
        self.let_go(table, survivor)
        for token in table.state.tokens_of("bile", self.zone):
            remove_token(table, token, self.rule)
        table.emit(ev.FireLit(rule=rules.FIRE_IGNITE, survivor=self.actor, zone=self.zone))
        crowd = table.state.crowd(self.zone)
        with table.because(table.last):
            wipe_out(table, survivor, "dragon-fire", self.zone, rules.FIRE_IGNITE)
            note_cleared(table, survivor, self.zone, crowd)
            trigger(table, "fire", self.zone, Occasion(self.actor, self.zone))
