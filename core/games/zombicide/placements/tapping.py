"""What the page offers to tap: the pieces of a position, and each figure's sheet."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.terrain import COLOURS
from deadreckon.core.games.zombicide.board.tiles import faces_of, faces_offered
from deadreckon.core.games.zombicide.content import LEVELS, Content
from deadreckon.core.games.zombicide.placements.writing import written
from deadreckon.core.games.zombicide.rules.cards import has_room
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.scene import marker_of
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Marker, Palette, Piece
from deadreckon.events.message import Msg, Name

_CARDS, _SKILLS = Msg("Cards"), Msg("Skills")


def palette_of(edition: Edition, content: Content) -> Palette:
    def pieces(group: str, names: Iterable[str], **more: Any) -> Iterator[Piece]:
        return (Piece(name, f"place {written(name)} {{area}}", group, **more) for name in names)

    starting = {name: card for name, card in content.equipment.items() if card.deck == "starting"}
    arms = (
        next((written(name) for name, card in starting.items() if kind in card.attacks), "")
        for kind in ("melee", "ranged")
    )
    gear = " ".join(dict.fromkeys(filter(None, arms)))
    coloured = (
        Piece(f"{colour}-{kind}", f"place {kind} {{area}} {colour}", "coloured-tokens")
        for kind in ("objective", "spawn")
        for colour in COLOURS
    )
    return Palette(
        boards=tuple((name, f"board {name}") for name in edition.boards),
        pieces=(
            *pieces("survivors", content.survivors, unique=True, gear=gear and f"with {gear}"),
            *pieces("zombies", content.zombies),
            *pieces("tokens", (*edition.tokens, "noise")),
            *coloured,
            *(Piece(kind, f"terrain {{area}} {kind}", "ground") for kind in edition.terrains),
            *(
                Piece(kind, f"edge {{start}} {{area}} {kind}", "ground")
                for kind, edge in edition.edges.items()
                if edge.remote
            ),
        ),
        removal="remove {name} {here}",
        relocation="relocate {name} {here} {area}",
        edges=(
            *((kind, f"edge {{a}} {{b}} {kind}") for kind in edition.drawn_edges),
            *((f"{each}-door", f"edge {{a}} {{b}} door {each}") for each in COLOURS),
        ),
        party=tuple(content.survivors),
        rolled=tuple(verb for module in edition.modules for verb in module.rolled),
        tiling="tiles",
        tiles=tuple(faces_offered(edition, faces_of(content))),
    )


def details(state: State, figure: Figure | None) -> Iterator[Detail]:
    if figure is None:
        for kind in state.content.zombies:
            for n in (0, 1):
                left = Msg("{kind}: {n} left", kind=Name(kind), n=n)
                yield Detail(Msg("Reserve"), left, f"reserve {n} {written(kind)}")
    elif figure.name in state.names():
        yield from _of_survivor(state, state.survivor(figure.name))


def _of_survivor(state: State, survivor: Survivor) -> Iterator[Detail]:
    start, known = f"set {written(survivor.name)}", state.content.equipment
    for group, held in ((_CARDS, survivor.cards), (_SKILLS, survivor.skills)):
        yield from (Detail(group, Name(it), f"{start} without {written(it)}", True) for it in held)
    yield from (Detail(_CARDS, Name(it), f"{start} {_worn(state, survivor, it)}") for it in known)
    for skill, ability in state.edition.skills(state.content).items():
        if skill not in survivor.skills and not ability.shares:
            yield Detail(_SKILLS, Name(skill), f"{start} with {skill}")
    for card in (name for name, each in known.items() if each.slot != "backpack"):
        packed = " ".join(map(written, (*survivor.backpack, card)))
        yield Detail(Msg("In the backpack"), Name(card), f"{start} backpack {packed}")
    for n in range(state.hero(survivor.name).health):
        yield Detail(Msg("Wounds"), Msg("{n:# wound|# wounds}", n=n), f"{start} wounds {n}")
    yield from (Detail(Msg("Danger level"), Name(it), f"{start} level {it}") for it in LEVELS)


def _worn(state: State, survivor: Survivor, card: str) -> str:
    """A card goes where it can be used. There, it takes the place of another, a like one first."""
    known = state.content.equipment
    slot = known[card].slot
    if slot == "backpack" or has_room(survivor, slot):
        return f"with {written(card)}"

    def is_unlike(other: str) -> tuple[bool, bool]:
        return other == card, not {*known[other].attacks} & {*known[card].attacks}

    kept = sorted(survivor.slot(slot), key=is_unlike)[1:]
    return " ".join((slot, *map(written, (*kept, card))))


def aims(state: State, figure: Figure) -> Iterator[Aim]:
    if figure.name not in state.names():
        yield Aim(Msg("See…"), f"sight {figure.area} {{area}}")
        yield Aim(Msg("Play the zombies' phase"), "enemy-phase")
        return
    who = written(figure.name)
    yield Aim(Msg("Move to…"), f"{who}: move {{area}}")
    for card in dict.fromkeys(state.survivor(figure.name).hand):
        if state.content.equipment[card].attacks:
            yield Aim(
                Msg("{weapon:cap} at…", weapon=Name(card)),
                f"{who}: attack {{area}} {written(card)}",
            )
    yield Aim(Msg("See…"), f"sight {who} {{area}}")


def loose(state: State) -> Iterator[Loose]:
    for token in dict.fromkeys(state.tokens):
        woken = " active" if token.kind == "spawn" and token.colour and not token.state else ""
        removal, moved = f"remove {token}{woken}", replace(token, zone="{area}")
        yield Loose(marker_of(state, token), (removal, f"place {moved}{woken}"), (removal,))
    for zone in state.noise:
        removal = f"remove noise {zone}"
        yield Loose(Marker("noise", area=zone), (removal, "place noise {area}"), (removal,))
