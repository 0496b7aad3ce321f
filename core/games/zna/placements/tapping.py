"""What a figure's sheet offers on the page."""

from collections.abc import Iterator

from deadreckon.core.games.zna.content import HANDS, PLACES
from deadreckon.core.games.zna.content.items import (
    carried,
    fits,
    fully_loaded,
    possible_places,
    split,
    weapon_of,
)
from deadreckon.core.games.zna.sentences.wording import item_name
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Marker
from deadreckon.events.message import Msg, Name

_STATE = Msg("State")


def details(state: Zna, figure: Figure | None) -> Iterator[Detail]:
    name = figure.name if figure else ""
    if name in state.heroes:
        yield from _gear(state, state.heroes[name])
        yield from _condition(state, state.heroes[name])
    elif mutant := state.mutants.get(name):
        flipped = "inactive" if mutant.active else "active"
        yield Detail(
            _STATE, Msg("inactive") if mutant.active else Msg("active"), f"set {name} {flipped}"
        )
        for n in range(state.profile(mutant).health):
            yield Detail(_STATE, Msg("{n:# wound|# wounds}", n=n), f"set {name} wounds {n}")
        for hero in state.heroes:
            attacked = Msg("last attacked by {hero}", hero=Name(hero))
            yield Detail(_STATE, attacked, f"set {name} attacker {hero}")


def _gear(state: Zna, hero: Hero) -> Iterator[Detail]:
    """Where there is no room for an item, it takes the place of the first that is there."""
    content = state.content
    items = [*fully_loaded(content), *carried(content)]
    for place in PLACES:
        held, start = list(hero.gear[place]), f"gear {hero.name} {place}"
        for n, item in enumerate(held):
            yield Detail(
                Name(place), item_name(item), " ".join([start, *held[:n], *held[n + 1 :]]), True
            )
        for item in (each for each in items if place in possible_places(content, each)):
            rests = ([*held[n:], item] for n in range(len(held) + 1))
            kept = next((each for each in rests if fits(content, place, each)), [item])
            yield Detail(Name(place), item_name(item), " ".join([start, *kept]))


def _condition(state: Zna, hero: Hero) -> Iterator[Detail]:
    start, group = f"set {hero.name}", Name("upgrade")
    for upgrade in state.content.upgrades:
        is_held = upgrade == hero.upgrade
        yield Detail(
            group, Name(upgrade), f"{start} upgrade {'none' if is_held else upgrade}", is_held
        )
    for n in range(1, state.stat(hero, "health") + 1):
        yield Detail(_STATE, Msg("Health {n}", n=n), f"{start} health {n}")
    for n in range(state.stat(hero, "resistance") + 1):
        yield Detail(_STATE, Msg("Resistance {n}", n=n), f"{start} resistance {n}")


def aims(state: Zna, figure: Figure) -> Iterator[Aim]:
    name = figure.name
    if hero := state.heroes.get(name):
        yield Aim(Msg("Move to…"), f"{name}: move {{area}}")
        cards = [split(item).card for item in hero.gear[HANDS] if weapon_of(state.content, item)]
        for card in dict.fromkeys(cards):
            yield Aim(
                Msg("{weapon:cap} at…", weapon=Name(card)), f"{name}: attack {{figure}} {card}"
            )
        if not cards:
            yield Aim(Msg("Attack…"), f"{name}: attack {{figure}}")
    if figure.enemy:
        yield Aim(Msg("Play the mutants' turn"), "mutants-turn")
    yield Aim(Msg("See…"), f"sight {figure.area} {{area}}")


def loose(state: Zna) -> Iterator[Loose]:
    """What is printed on a tile stays where it is, so these are the items on the ground."""
    for zone, items in state.ground.items():
        for item in dict.fromkeys(items):
            left = list(items)
            left.remove(item)
            removal = " ".join(["ground", zone, *left])
            marker = Marker(split(item).card, area=zone)
            yield Loose(marker, (removal, f"place {item} {{area}}"), (removal,))
