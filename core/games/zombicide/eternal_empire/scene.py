"""Eternal Empire's part of the values and of the scene."""

from collections.abc import Iterator

from deadreckon.core.games.zombicide.eternal_empire.rules import knockout
from deadreckon.core.games.zombicide.eternal_empire.state import empire, progress
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.ruleset import Values
from deadreckon.core.scene import Loose, Marker


def add_values(state: State, values: Values) -> Values:
    values["game"]["campaign"] = empire(state).campaign
    for name in state.names():
        had = progress(state, name)
        values[name]["learnt"] = had.learnt
        values[name]["swapped"] = tuple(new for _, _, new in had.swaps)
    for zone in state.map.zones:
        if count := sum(zone in (each.zone, each.beyond) for each in empire(state).face_down):
            values[zone]["cards"] = count
    return values


def markers_of(state: State) -> Iterator[Marker]:
    for lying in empire(state).face_down:
        name = f"card toward {lying.beyond}" if lying.beyond else "objective card"
        yield Marker(name, "objective", colour="white", area=lying.zone)
    for survivor in knockout.knocked_out(state):
        yield Marker(f"{survivor.name} knocked out", "objective", colour="red", area=survivor.zone)


def loose_cards(state: State) -> Iterator[Loose]:
    """`card remove` takes all those of a zone, so the others there are laid again."""
    cards = empire(state).face_down
    for lying, marker in zip(cards, markers_of(state), strict=False):
        others = (e for e in cards if e is not lying and lying.zone in (e.zone, e.beyond))
        again = (" ".join(filter(None, ("card", e.card, e.zone, e.beyond))) for e in others)
        removal = (f"card remove {lying.zone}", *again)
        moved = " ".join(filter(None, ("card", lying.card, "{area}")))
        yield Loose(marker, (*removal, moved), removal)
