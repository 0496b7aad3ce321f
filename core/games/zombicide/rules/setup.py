"""Set-up: the decks, the quest's layout, the party, its starting cards and the first player."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.layout import Layout, layout_of
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.tokens import LYING, place_token
from deadreckon.core.games.zombicide.rules.turns import players
from deadreckon.core.games.zombicide.state import (
    EQUIPMENT_DECKS,
    OBJECTIVE_BAG,
    ZOMBIE_DECK,
    State,
    Survivor,
    Table,
)
from deadreckon.core.grounds import Ground
from deadreckon.core.questions import Choice
from deadreckon.core.state import adjust, until_changed
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import PileSet, RoundBegan
from deadreckon.events.message import Count, Listed, Msg, names

_MOST_FOR_A_PLAYER = 6


def lay_out(table: Table) -> Layout:
    """Fill the decks, and lay out the quest if there is one."""
    state, content = table.state, table.state.content
    quest = content.scenarios.get(state.scenario)
    layout = layout_of(state)
    piles = {
        deck: {name: card.count for name, card in content.equipment.items() if card.deck == deck}
        for deck in EQUIPMENT_DECKS
    }
    for name, record in content.equipment.items():
        adjust(piles["equipment"], name, record.to_find)
    piles[ZOMBIE_DECK] = {name: card.count for name, card in content.spawns.items()}
    for card in quest.without if quest else ():
        named = (card, *(name for name, each in content.spawns.items() if each.effect == card))
        piles = {
            pile: {k: n for k, n in each.items() if k not in named} for pile, each in piles.items()
        }
    for card in (token.state for token in layout.tokens if token.kind == LYING and token.state):
        adjust(piles[content.equipment[card].deck], card, -1)
    piles[OBJECTIVE_BAG] = layout.hidden
    for pile, counts in piles.items():
        full = {name: counts[name] for name in sorted(counts) if counts[name]}
        table.emit(PileSet(rule=rules.SETUP, pile=pile, cards=full))
    if quest:
        _lay_out_quest(table, layout, quest.ordered)
    return layout


def _lay_out_quest(table: Table, layout: Layout, ordered: bool) -> None:
    rule, board = table.state.edition.layout_rule, layout.board
    if board.rows:
        table.emit(
            ev.BoardLaid(
                rule=rule,
                rows=board.rows,
                terrain=board.terrain,
                edges=board.edges,
                tiles=layout.tiles,
            )
        )
    for token in layout.tokens:
        place_token(table, token, rule)
    for count, kind, zone in layout.zombies:
        table.emit(ev.ZombiesPlaced(rule=rule, zone=zone, zombie=kind, count=count))
    table.emit(
        ev.QuestSet(
            rule=rule,
            goals=layout.goals,
            ordered=ordered,
            defeats=layout.defeats,
            specials=layout.specials,
        )
    )


def set_up_position(table: Table) -> None:
    lay_out(table)
    table.emit(RoundBegan(rule=rules.ROUND_ORDER, round=1))


def set_up(table: Table, party: Iterable[str]) -> None:
    state = table.state
    rule = state.edition.party_rule
    for seat, survivors in state.seats.items():
        if len(survivors) > _MOST_FOR_A_PLAYER:
            raise BadInput(
                Msg(
                    "{seat} runs {n} survivors; {most} is the most [{rule}].",
                    seat=seat,
                    n=len(survivors),
                    most=_MOST_FOR_A_PLAYER,
                    rule=rule,
                )
            )
    table.emit(ev.PhaseBegan(rule=rules.SETUP, phase="setup"))
    starts = lay_out(table).starts
    for name, start in zip(party, cycle(starts)):
        hero = state.hero(name)
        table.emit(ev.SurvivorPlaced(rule=rule, survivor=name, zone=start))
        table.emit(ev.LevelReached(rule=rules.SETUP, survivor=name, level="blue", skills=hero.blue))
        for card in hero.starts_with:
            cards.gain(table, state.survivor(name), card, rules.SETUP, fetch=True)
    for start in starts:
        if state.map.terrain[start].spawns_when_opened:
            table.emit(
                ev.BuildingOpened(rule=rules.DOOR_SPAWN, rooms=(*state.map.building(start),))
            )
    pile = state.piles["starting"]
    if pile.cards and (short := len(_unarmed(state)) - pile.size) > 0:
        commonest = max(sorted(pile.cards), key=pile.cards.__getitem__)
        more = pile.cards | {commonest: pile.cards[commonest] + short}
        table.emit(PileSet(rule=rules.SETUP_SPARE, pile="starting", cards=more))


def share_out(table: Table) -> None:
    """The players' part of set-up, up to the first turn."""
    state = table.state
    _split_up(table, layout_of(state).starts)
    while _offers(state):
        prompt = Msg("Share out the starting cards, or `deal` the rest in turn")
        offer = table.ask(
            Choice(
                "starting-cards",
                (),
                prompt,
                _answers,
                rule=rules.SETUP,
                why_not=_why_not,
                default="deal",
            )
        )
        for _ in range(state.piles["starting"].size if offer is None else 1):
            if offers := _offers(state):
                card, name = offer or min(offers, key=lambda o: len(state.survivor(o[1]).cards))
                with table.because(partial(_spare, state, card)):
                    cards.gain(table, state.survivor(name), card, rules.SETUP, fetch=True)
    seat = table.ask(
        _FirstPlayer(
            "first-player",
            (),
            Msg("Who plays first"),
            lambda s: {each: each for each in players(s) or [""]},
            rule=rules.SETUP,
            default=next(iter(players(state)), ""),
        )
    )
    table.emit(ev.FirstPlayerChosen(rule=rules.SETUP, seat=seat))
    table.emit(RoundBegan(rule=rules.ROUND_ORDER, round=1))
    table.emit(ev.PhaseBegan(rule=rules.ROUND_ORDER, phase="players"))
    trigger(table, "start")
    trigger(table, "players-phase")


class _FirstPlayer(Choice[State, str]):
    def implied(self, state: State, mover: str) -> str:
        seat = state.seat_of(mover)
        return seat if seat in self.choices(state) else self.default


def _split_up(table: Table, starts: Sequence[str]) -> None:
    """With several start zones, the players share the party among them as evenly as can be."""
    party = table.state.standing() if starts[1:] and {*starts} <= {*table.state.map.zones} else []
    least, spare = divmod(len(party), len(starts) or 1)
    counts = dict.fromkeys(starts, 0)
    for survivor in party:
        room = least + (sum(count > least for count in counts.values()) < spare)
        zones = [zone for zone in starts if counts[zone] < room]
        zone = table.choose(
            "start-zone",
            survivor.name,
            Msg("Where does {who} start", who=survivor.name),
            partial(_among, zones),
            rule=rules.QUEST,
            shared=True,
            default=survivor.zone if survivor.zone in zones else zones[0],
        )
        counts[zone] += 1
        if zone != survivor.zone:
            table.emit(ev.SurvivorPlaced(rule=rules.QUEST, survivor=survivor.name, zone=zone))


def _among(zones: list[str], state: State) -> list[str]:
    return zones


def _spare(state: State, card: str) -> Iterator[Ground]:
    if state.piles["starting"].out.get(card, 0) >= (count := state.content.equipment[card].count):
        text = Msg("the box has only {cards}, so this is a further copy", cards=Count(count, card))
        yield Ground(rules.SETUP_SPARE, text)


def _unarmed(state: State) -> list[Survivor]:
    known = state.content.equipment
    return [s for s in state.standing() if all(known[card].deck != "starting" for card in s.cards)]


@until_changed
def _offers(state: State) -> list[tuple[str, str]]:
    """Each card left, and who may take it while enough remain for one each."""
    pile, unarmed = state.piles["starting"], _unarmed(state)
    takers = unarmed if pile.size <= len(unarmed) else state.standing()
    return [
        (card, each.name)
        for card in sorted(pile.cards)
        for each in takers
        if cards.can_take(state, each, card)
    ]


def _answers(state: State) -> dict[str, tuple[str, str] | None]:
    offers = _offers(state)
    if len({name for _, name in offers}) <= 1:
        return {"deal": None}
    return {"deal": None, **{f"give {card} to {name}": (card, name) for card, name in offers}}


def _why_not(state: State, typed: str) -> Iterator[Reason]:
    if Words.typed(typed).take("give"):
        left = sorted(state.piles["starting"].cards.items())
        unarmed = [each.name for each in _unarmed(state)]
        text = Msg(
            "the cards left are {cards}, and {who} must still get one: write `give CARD to "
            "SURVIVOR`"
            if unarmed
            else "the cards left are {cards}: write `give CARD to SURVIVOR`",
            cards=Listed(Count(count, card) for card, count in left),
            who=names(unarmed),
        )
        yield Reason(rules.SETUP, text)
