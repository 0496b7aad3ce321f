"""Searching, the Fog Events that it sets off, and using the Special Resources that it finds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zna.board.grid import BODY, FEATURES, POLICE_CAR, SPECIAL_ZONES
from deadreckon.core.games.zna.board.naming import read_hero
from deadreckon.core.games.zna.catalogue.board import BOARD_ZONES, FOG_CHANGE
from deadreckon.core.games.zna.catalogue.exploring import (
    HERO_CAPACITY,
    SEARCH_ACTION,
    SEARCH_BODY,
    SEARCH_LIMIT,
    SEARCH_SPECIAL,
)
from deadreckon.core.games.zna.catalogue.fighting import HERO_DEATH
from deadreckon.core.games.zna.catalogue.options import SEARCHES
from deadreckon.core.games.zna.catalogue.supplies import HOUSE_EVENTS, HOUSE_SPECIALS
from deadreckon.core.games.zna.content import (
    CHEMISTRY_BAG,
    FOG_EVENTS,
    GROUND,
    HANDS,
    MASK,
    RESOURCES,
    SPECIALS,
    TOKENS,
    if_house,
)
from deadreckon.core.games.zna.content.items import (
    fits,
    is_ammunition,
    is_gun,
    places_for,
    room_for,
)
from deadreckon.core.games.zna.rules import mutants
from deadreckon.core.games.zna.rules.action import Action, is_down, not_equipped, out_of_reach
from deadreckon.core.games.zna.rules.deeds import count_deed
from deadreckon.core.games.zna.rules.harm import roll_power, suffer, treat
from deadreckon.core.games.zna.rules.stock import discard, draw, place_of, use_up
from deadreckon.core.games.zna.rules.tiles import change_fog, sharing_an_edge
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Arg
from deadreckon.core.questions import Choice
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Msg, Name
from deadreckon.events.zna import ActionsGained, ItemMoved, ZoneSearched

LEAVE = "leave"


def searches_made(state: Zna, zone: str) -> int:
    return state.searches.get(state.grid.site(zone), 0)


def is_well_searched(state: Zna, zone: str) -> bool:
    """Whether a body or a Special Zone was searched as often as a limit would allow."""
    numbers, is_body = state.content.standard, state.grid.feature[zone] == BODY
    allowed = numbers.body_searches if is_body else numbers.special_searches
    return searches_made(state, zone) >= allowed


def is_searched_out(state: Zna, zone: str) -> bool:
    return is_well_searched(state, zone) and SEARCHES.of(state) == "limited"


class Search(Action):
    verb = "search"

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        feature = state.grid.feature[hero.zone]
        if feature != BODY and feature not in SPECIAL_ZONES:
            text = Msg("{zone} has no mutating body, and is no Special Zone", zone=hero.zone)
            yield Reason(SEARCH_ACTION, text, waivable=True, cites=(BOARD_ZONES,))
        elif is_searched_out(state, hero.zone):
            made = searches_made(state, hero.zone)
            text = Msg(
                "{site:the} at {zone} was searched {n:once|# times}",
                site=Name(FEATURES[feature]),
                zone=hero.zone,
                n=made,
            )
            yield Reason(SEARCH_LIMIT, text, waivable=True)

    def act(self, table: Table[Zna], hero: Hero) -> None:
        state = table.state
        feature, site = state.grid.feature[hero.zone], state.grid.site(hero.zone)
        feature = feature if feature in SPECIAL_ZONES else BODY
        rule = SEARCH_BODY if feature == BODY else SEARCH_SPECIAL
        searches = searches_made(state, hero.zone) + 1
        table.emit(
            ZoneSearched(
                rule=SEARCH_ACTION,
                hero=hero.name,
                site=site,
                feature=FEATURES[feature],
                searches=searches,
            )
        )
        with table.because(table.last):
            fog_event(table, hero, rule)
            among = _choose_police_find(table, hero, rule) if feature == POLICE_CAR else None
            pile = RESOURCES if feature in (BODY, POLICE_CAR) else SPECIALS
            if card := draw(table, pile, rule, hero.name, among=among):
                with table.because(table.last):
                    _stow(table, hero, card, rule)
            count_deed(table, hero, "search")

    def doubts(self, state: Zna, hero: Hero) -> Iterator[Ground]:
        if made := searches_made(state, hero.zone):
            text = Msg("it was searched {n:once|# times}, and can be again", n=made)
            yield Ground(SEARCH_LIMIT, text, values=((state.grid.site(hero.zone), "searches"),))
        if state.mutants_on(state.grid.tile[hero.zone]):
            yield Ground(SEARCH_ACTION, Msg("mutants nearby do not stop a search"))
        site = Name(FEATURES[state.grid.feature[hero.zone]])
        yield Ground(SEARCH_ACTION, Msg("{zone} has {site:a}", zone=hero.zone, site=site))


def _choose_police_find(table: Table[Zna], hero: Hero, rule: str) -> Callable[[str], bool]:
    prompt = Msg("What does {hero} look for in the police car", hero=Name(hero.name))
    wanted = table.choose("find", hero.name, prompt, lambda _: ("weapon", "ammunition"), rule=rule)
    if wanted == "weapon":
        return lambda card: is_gun(table.state.content, card)
    return lambda card: is_ammunition(table.state.content, card)


def fog_event(table: Table[Zna], hero: Hero, rule: str) -> None:
    if card := draw(table, FOG_EVENTS, rule, hero.name):
        with table.because(table.last):
            _befall(table, hero, card, rule)


def _befall(table: Table[Zna], hero: Hero, card: str, rule: str) -> None:
    state = table.state
    event = state.content.fog_events[card]
    discard(table, FOG_EVENTS, card, next(iter(if_house(event, HOUSE_EVENTS)), rule))
    tile = state.tile_at(hero.zone)
    if event.fog_here:
        change_fog(table, tile, event.fog_here, card, FOG_CHANGE)
    for other in sharing_an_edge(state, tile) if event.fog_around else ():
        change_fog(table, other, event.fog_around, card, FOG_CHANGE)
    power = roll_power(table, event.power, hero.name, card, HOUSE_EVENTS)
    suffer(table, hero, power, card, HOUSE_EVENTS)
    for _ in range(event.mutants):
        mutants.spawn(table, hero.zone, HOUSE_EVENTS)
    for mutant in list(state.mutants.values()) if event.howl else ():
        if mutant.name in state.mutants and not mutant.controller:
            mutants.activate(table, mutant, card, HOUSE_EVENTS)
            if target := mutants.choose_target(table, mutant, state.conscious()):
                mutants.advance(table, mutant, target, table.last)


def _stow(table: Table[Zna], hero: Hero, card: str, rule: str) -> None:
    """The card lies in the zone while its finder decides, so it is never in nobody's hands."""
    zone = hero.zone
    cites = () if hero.conscious else (SEARCH_LIMIT,)
    table.emit(ItemMoved(rule=rule, cites=cites, item=card, taker=zone, target=GROUND))
    answers = partial(_stowings, hero, card, zone)
    prompt = Msg("Where does {hero} put {card:the}", hero=Name(hero.name), card=Name(card))
    default = next(iter(answers(table.state)))
    place, dropped = table.ask(
        Choice("stow", hero.name, prompt, answers, rule=HERO_CAPACITY, default=default)
    )
    moved = partial(ItemMoved, rule=HERO_CAPACITY)
    if dropped:
        table.emit(moved(item=dropped, giver=hero.name, source=place, taker=zone, target=GROUND))
    if place:
        table.emit(moved(item=card, giver=zone, source=GROUND, taker=hero.name, target=place))


def _stowings(hero: Hero, card: str, zone: str, state: Zna) -> dict[str, tuple[str, str]]:
    """Each answer, with the place that takes the card and what is dropped to make room."""
    if not hero.conscious or card not in state.held_by(zone, GROUND):
        return {LEAVE: ("", "")}
    room = room_for(state.content, hero.gear, card)
    answers = {place: (place, "") for place in room} | {LEAVE: ("", "")}
    for place in places_for(state.content, card):
        held = hero.gear[place]
        for index, item in enumerate(held if place not in room else ()):
            if fits(state.content, place, [*held[:index], *held[index + 1 :], card]):
                answers.setdefault(f"replace {item}", (place, item))
    if HANDS in state.places_for(card) and fits(state.content, HANDS, [*hero.gear[HANDS], card]):
        answers.setdefault(HANDS, (HANDS, ""))
    return answers


def _read_special(state: Zna, actor: str, words: Words) -> str:
    return words.name(state.content.specials, "Special Resource")


def _read_other(state: Zna, actor: str, words: Words) -> str:
    hero = actor if words.done else read_hero(state, words)
    return "" if hero == actor else hero


class Use(Action):
    """With no `target`, on its holder."""

    verb = "use"

    card: Annotated[str, Arg("SPECIAL", _read_special)]
    target: Annotated[str, Arg("HERO", _read_other, after="on")] = ""

    @classmethod
    def candidates(cls, state: Zna, actor: str) -> Iterator[Self]:
        for card in dict.fromkeys(state.heroes[actor].equipped()):
            if card in state.content.specials:
                yield from (cls(actor, card, "" if h == actor else h) for h in state.heroes)

    def cost(self, state: Zna, hero: Hero) -> int:
        return 0

    def objections(self, state: Zna, hero: Hero) -> Iterator[Reason]:
        special, target = state.content.specials[self.card], state.heroes[self.target or self.actor]
        if self.card not in hero.equipped():
            yield not_equipped(hero, self.card)
        if target is not hero and not (special.health or special.resistance):
            yield Reason(
                HOUSE_SPECIALS, Msg("{card:the} works only on its holder", card=Name(self.card))
            )
        elif not target.health:
            yield Reason(HERO_DEATH, is_down(target))
        else:
            yield from out_of_reach(
                state, hero, target.name, target.zone, self.card, 0, HOUSE_SPECIALS
            )

    def act(self, table: Table[Zna], hero: Hero) -> None:
        state = table.state
        special, target = state.content.specials[self.card], state.heroes[self.target or self.actor]
        use_up(table, hero, place_of(hero, self.card), self.card, HOUSE_SPECIALS)
        for track in ("health", "resistance"):
            if points := getattr(special, track):
                dose = [Modifier(HOUSE_SPECIALS, self.card, "points", points)]
                treat(table, target, hero, track, dose, HOUSE_SPECIALS)
        if target is not hero:
            count_deed(table, hero, "treat")
        if special.actions:
            left = hero.actions + special.actions
            table.emit(
                ActionsGained(
                    rule=HOUSE_SPECIALS, hero=hero.name, gained=special.actions, left=left
                )
            )
        for _ in range(special.masks):
            table.emit(ItemMoved(rule=HOUSE_SPECIALS, item=MASK, taker=hero.name, target=TOKENS))
        for _ in range(special.tokens):
            if token := draw(table, CHEMISTRY_BAG, HOUSE_SPECIALS, hero.name):
                table.emit(
                    ItemMoved(rule=HOUSE_SPECIALS, item=token, taker=hero.name, target=TOKENS)
                )
