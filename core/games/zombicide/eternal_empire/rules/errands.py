"""Guards who pick something up on ice, which one reading of the rulebook allows."""

from collections.abc import Iterator

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules.chi import CommandWithoutChi
from deadreckon.core.games.zombicide.eternal_empire.rules.ice import is_ice
from deadreckon.core.games.zombicide.eternal_empire.rules.quests import (
    PickUpEither,
    TakeAny,
    takeable,
)
from deadreckon.core.games.zombicide.rules.edition import Module
from deadreckon.core.games.zombicide.rules.search import draw_vault_card
from deadreckon.core.games.zombicide.rules.tokens import remove_token
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.events.message import Msg

_ERRANDS = ("objective", "loot")


class Errand(CommandWithoutChi):
    """What the guards take goes to the survivor who commands them."""

    deeds = (*CommandWithoutChi.deeds, *_ERRANDS)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if self.deed not in _ERRANDS:
            return
        zone, rule = self.start, rules.ICE_ACTIONS
        if not is_ice(state, zone) or rules.ICE_GUARDS.of(state) == "forbidden":
            yield Reason(rule, Msg("picking things up is no guard action"), True)
        lying = (
            state.tokens_of("vault-card", zone) if self.deed == "loot" else takeable(state, zone)
        )
        if not lying or self.zone != zone:
            text = Msg("the guards in {zone} have no such thing at their feet", zone=zone)
            yield Reason(rule, text)

    def act(self, table: Table, survivor: Survivor) -> None:
        if self.deed == "objective":
            TakeAny(self.actor).take_in(table, survivor, self.start)
        elif self.deed == "loot":
            relic = table.state.tokens_of("vault-card", self.start)[0]
            remove_token(table, relic, rules.ICE_ACTIONS)
            draw_vault_card(table, survivor, PickUpEither.rule)
        else:
            super().act(table, survivor)


ERRANDS = Module(moves=(Errand,))
