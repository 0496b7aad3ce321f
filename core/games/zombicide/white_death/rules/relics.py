"""Relics: the vault cards, which Abominations and Defilers drop."""

from collections.abc import Callable

from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.phrases import Arguments, Occasion
from deadreckon.core.games.zombicide.rules.search import Loot, stow_finds
from deadreckon.core.games.zombicide.rules.tokens import place_token
from deadreckon.core.games.zombicide.rules.vocabulary import doer
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death import catalogue as rules

RESERVED = "reserved-relics"
"""The count of the relics that a quest sets aside for its objectives."""


def relics_left(state: State) -> int:
    """Those that neither lie on the board nor are set aside. None is known until it is taken."""
    spoken_for = len(state.tokens_of("vault-card")) + state.counts.get(RESERVED, 0)
    return max(0, state.piles["vault"].size - spoken_for)


def drop_relic(table: Table, zone: str, rule: str) -> None:
    if relics_left(table.state):
        place_token(table, Token("vault-card", zone), rule)


def take_relic(
    table: Table, survivor: Survivor, rule: str, among: Callable[[str], bool] | None = None
) -> None:
    if card := table.draw("vault", rule=rule, by=survivor.name, among=among):
        with table.because(table.last):
            cards.gain(table, survivor, card, rule)
    stow_finds(table, survivor, rule)


def give_relic(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    """The effect `vault-card`, which leaves alone a relic that lies on the board."""
    for survivor in doer(table, occasion) if relics_left(table.state) else ():
        take_relic(table, survivor, QUEST)


class PickUp(Loot):
    rule = rules.RELIC

    @staticmethod
    def draw(table: Table, survivor: Survivor, rule: str) -> None:
        take_relic(table, survivor, rule)
