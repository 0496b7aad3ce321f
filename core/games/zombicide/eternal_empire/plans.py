"""A map that is laid by tapping has objective cards too."""

from collections.abc import Iterator

from msgspec.structs import replace

from deadreckon.core.games.zombicide.plans import TilesPlan
from deadreckon.core.games.zombicide.plans.quest import TOGGLES, Kind
from deadreckon.core.scene import Marker, Scene
from deadreckon.events.message import Msg, Name

_MARKED = {"cards": "objective card", "green": "epilogue's objective"}


class EmpirePlan(TilesPlan):
    def kinds(self) -> Iterator[Kind]:
        yield from super().kinds()
        yield Kind("cards", "{}", Name(_MARKED["cards"]), Msg("Objectives"))
        if getattr(self.quest, "green", ""):
            yield Kind("green", "{}", Name(_MARKED["green"]), Msg("Objectives"), TOGGLES)

    def scene(self) -> Scene:
        scene = super().scene()
        lying = (
            Marker(_MARKED[key], "objective", colour="white", area=zone)
            for key, _, place in self.pieces
            if key in _MARKED and (zone := self.zone(place))
        )
        return replace(scene, markers=(*scene.markers, *lying))
