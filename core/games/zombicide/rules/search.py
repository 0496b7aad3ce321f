"""Searching, and taking a card from a vault."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import Action, Price
from deadreckon.core.games.zombicide.rules.phrases import read_zombies
from deadreckon.core.games.zombicide.rules.plans import Search
from deadreckon.core.games.zombicide.rules.spawning import summon
from deadreckon.core.games.zombicide.rules.tokens import LYING, remove_token
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.grounds import Ground
from deadreckon.core.questions import Choice
from deadreckon.events import zombicide as ev
from deadreckon.events.kernel import PileSet
from deadreckon.events.message import Msg, Name

_LOOT = ("vault-card", LYING)


def plan_search(state: State, survivor: Survivor) -> Search:
    search = Search()
    for each in kit_of(state, survivor).searchers:
        if each.search:
            each.search(each.source, state, survivor, search)
    return search


def draw_equipment(table: Table, survivor: Survivor, rule: str) -> str | None:
    """Draw a card and stow it. Gives `None` if the pile is empty, or the card was an ambush."""
    card = table.draw("equipment", rule=rule, by=survivor.name, reshuffle=rules.EQUIP_RESHUFFLE)
    if card is None:
        return None
    with table.because(table.last):
        return _found(table, survivor, card, rule)


def _found(table: Table, survivor: Survivor, card: str, rule: str) -> str | None:
    cards.gain(table, survivor, card, rule)
    for each in kit_of(table.state, survivor).abilities:
        if not each.found or card not in survivor.cards:
            continue
        if (kept := each.found(each.source, table, survivor, card)) != card:
            return kept
    if appears := table.state.content.equipment[card].appears:
        cards.lose(table, survivor, card, rules.EQUIP_AAAHH)
        count, kind = read_zombies(table.state.content.zombies, appears)
        summon(table, survivor.zone, kind, count, rules.EQUIP_AAAHH)
        return None
    return card


def stow_finds(table: Table, survivor: Survivor, rule: str) -> None:
    """Make room for what was found, and let the survivor rearrange for free."""
    cards.make_room(table, survivor)
    if not survivor.fate:
        table.emit(ev.ArrangingBegan(rule=rule, survivor=survivor.name))


class SearchZone(Action):
    verb = "search"
    aliases = ("fouille", "fouiller")
    rule = rules.SEARCH

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        survivor = state.survivor(actor)
        is_possible = (
            state.map.terrain[survivor.zone].searchable or kit_of(state, survivor).searchers
        )
        return [cls(actor)] if is_possible else ()

    def _is_again(self, state: State) -> bool:
        return self.verb in state.turn_of(self.actor).used

    def price(self, state: State, survivor: Survivor) -> Price:
        search = plan_search(state, survivor)
        cost = tuple(each for each in search.modifiers if each.what == "cost")
        cites = search.rules("cards")
        if self._is_again(state) and (
            skill := kit_of(state, survivor).lifted.get(rules.SEARCH_ONCE)
        ):
            return Price(self.verb, self.rule, cites=(*cites, skill.rule))
        if search.anywhere and not state.map.terrain[survivor.zone].searchable:
            cites += (search.anywhere.rule,)
        return Price(self.verb, self.rule, max(0, 1 + search.total("cost")), cost, cites=cites)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        zone, terrain = survivor.zone, state.map.terrain[survivor.zone]
        if not terrain.searchable and not plan_search(state, survivor).anywhere:
            rule = rules.VAULT if terrain.name == "vault" else rules.SEARCH_BUILDING
            rule = state.edition.edge_rules.get(terrain.name, rule)
            yield Reason(
                rule, Msg("{zone} is a {kind} zone", zone=zone, kind=Name(terrain.name)), True
            )
        if crowd := state.crowd(zone):
            yield Reason(
                rules.SEARCH_ZOMBIES,
                Msg("{zone} holds {n:# zombie|# zombies}", zone=zone, n=crowd),
                True,
            )
        if self._is_again(state) and rules.SEARCH_ONCE not in kit_of(state, survivor).lifted:
            yield Reason(
                rules.SEARCH_ONCE, Msg("{who} has searched this turn", who=self.actor), True
            )

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        zone, anywhere = survivor.zone, plan_search(state, survivor).anywhere
        if anywhere and not state.map.terrain[zone].searchable:
            yield Ground(
                anywhere.rule,
                Msg("{skill} allows it outside a building", skill=Name(anywhere.name)),
            )
        elif self._is_again(state) and (
            skill := kit_of(state, survivor).lifted.get(rules.SEARCH_ONCE)
        ):
            yield Ground(skill.rule, Msg("{skill} allows another search", skill=Name(skill.name)))
        else:
            text = Msg(
                "{zone} is a room with no zombie, and this is the turn's first search", zone=zone
            )
            yield Ground(rules.SEARCH_BUILDING, text, (rules.SEARCH_ZOMBIES, rules.SEARCH_ONCE))

    def act(self, table: Table, survivor: Survivor) -> None:
        for _ in range(1 + plan_search(table.state, survivor).total("cards")):
            if draw_equipment(table, survivor, self.rule) is None:
                break
        stow_finds(table, survivor, self.rule)


class Loot(Action):
    """Take a card that lies in the zone."""

    verb = "loot"
    aliases = ("pick-up", "ramasser", "ramasse")
    rule = rules.VAULT
    needs = _LOOT

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not _lying(state, survivor.zone):
            yield Reason(self.rule, Msg("no vault card lies in {zone}", zone=survivor.zone))

    def act(self, table: Table, survivor: Survivor) -> None:
        def answers(state: State) -> Mapping[str, Token | None]:
            return _lying(state, survivor.zone) or {"none": None}

        prompt = Msg("Which card does {who} pick up", who=self.actor)
        if not (token := table.ask(Choice("card", self.actor, prompt, answers, rule=self.rule))):
            return
        remove_token(table, token, self.rule if token.kind != LYING else rules.QUEST)
        if token.kind != LYING:
            self.draw(table, survivor, self.rule)
            return
        if token.state:
            _bring_in(table, survivor, token.state)
        else:
            draw_equipment(table, survivor, rules.QUEST)
        stow_finds(table, survivor, rules.QUEST)

    @staticmethod
    def draw(table: Table, survivor: Survivor, rule: str) -> None:
        if card := table.draw("vault", rule=rule, by=survivor.name):
            cards.gain(table, survivor, card, rule)
        stow_finds(table, survivor, rule)


def draw_vault_card(table: Table, survivor: Survivor, rule: str) -> None:
    """As the edition's own `loot` does, for a move that picks one up in another way."""
    loot = next(kind for kind in table.state.edition.moves if issubclass(kind, Loot))
    loot.draw(table, survivor, rule)


def _lying(state: State, zone: str) -> dict[str, Token]:
    """By the word that a player would pick it with."""
    here = (each for each in state.tokens if each.zone == zone)
    return {
        (each.kind == LYING and each.state) or each.kind: each
        for each in here
        if each.kind in _LOOT
    }


def _bring_in(table: Table, survivor: Survivor, card: str) -> None:
    """A card that lay on the board was in no deck, and is counted out of its own from now on."""
    deck = table.state.content.equipment[card].deck
    pile = table.state.piles[deck]
    more = dict(sorted({**pile.cards, card: pile.cards.get(card, 0) + 1}.items()))
    table.emit(PileSet(rule=rules.QUEST, pile=deck, cards=more, discards=dict(pile.discards)))
    cards.gain(table, survivor, card, rules.QUEST, fetch=True)
