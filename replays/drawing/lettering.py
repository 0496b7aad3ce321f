"""A scene as it is read: each id by its name, and each message as text, in one language."""

from msgspec.structs import replace

from deadreckon.core.scene import Area, Figure, Marker, Scene, Sheet, Wall
from deadreckon.events.message import Msg, Name, Text
from deadreckon.events.voice import Voice


class Lettering:
    """`scene` has names where the one that was given has ids, and every area and wall a `kind`."""

    def __init__(self, scene: Scene, voice: Voice) -> None:
        self.voice = voice
        self._names: dict[str, Name] = {}
        self._pieces = {each for figure in scene.figures for each in (figure.name, figure.side)}
        self._symbols = self._initials(scene.figures)
        self._short = self._two_letters(scene.figures)
        self.scene = replace(
            scene,
            title=voice(scene.title),
            status=tuple(map(voice, scene.status)),
            unit=self._name(scene.unit, "unit"),
            areas=tuple(map(self._area, scene.areas)),
            walls=tuple(map(self._wall, scene.walls)),
            figures=tuple(map(self._figure, scene.figures)),
            markers=tuple(map(self._marker, scene.markers)),
            sheets=tuple(map(self._sheet, scene.sheets)),
        )

    def id_of(self, name: str) -> str:
        return self._names[name].id if name else ""

    def coloured(self, colour: str, name: str) -> str:
        thing = self._names.get(name)
        return self.voice(coloured(colour, thing)) if thing else name

    def _name(self, key: str, kind: str = "") -> str:
        if not key:
            return ""
        text = self.voice.named(key, kind).text
        if text not in self._names:
            self._names[text] = Name(key, kind)
        return text

    def _initials(self, figures: tuple[Figure, ...]) -> dict[str, str]:
        """Where a kind's symbol is its initial, that of its name, unless another kind has it."""
        symbols = {each.kind: each.symbol for each in figures if each.enemy and each.kind}
        wanted = {
            kind: self._name(kind)[:1].upper() if symbol == kind[0].upper() else symbol
            for kind, symbol in symbols.items()
        }
        return {
            kind: self._name(kind)[:2].capitalize() if [*wanted.values()].count(new) > 1 else new
            for kind, new in wanted.items()
            if new != symbols[kind]
        }

    def _two_letters(self, figures: tuple[Figure, ...]) -> dict[str, str]:
        """Where a symbol is the start of an id, letters of the name that no other figure has."""
        taken, found = {each.symbol for each in figures}, {}
        for each in figures:
            name = self._name(each.name).title()
            if each.symbol == each.name[:2].title() != name[:2]:
                free = (name[0] + c for c in name[1:] if c.isalpha() and name[0] + c not in taken)
                found[each.name] = next(free, each.symbol)
                taken.add(found[each.name])
        return found

    def _area(self, area: Area) -> Area:
        is_plain = area.kind in ("", area.ground)
        return replace(
            area,
            id=self._name(area.id),
            kind=self._name(area.ground, "ground") if is_plain else self._name(area.kind),
            notes=tuple(map(self.voice, area.notes)),
        )

    def _wall(self, wall: Wall) -> Wall:
        name = name_of_wall(wall)
        return replace(wall, kind=self._name(name.id, name.kind))

    def _figure(self, figure: Figure) -> Figure:
        is_initial = figure.enemy and figure.symbol == figure.kind[:1].upper()
        own = self._short.get(figure.name, figure.symbol)
        return replace(
            figure,
            name=self._name(figure.name),
            side=self._name(figure.side) if not figure.enemy else figure.side,
            symbol=self._symbols.get(figure.kind, figure.symbol) if is_initial else own,
            kind=self._name(figure.kind) if figure.enemy else figure.kind,
            area=self._name(figure.area),
            notes=tuple(map(self.voice, figure.notes)),
        )

    def _marker(self, marker: Marker) -> Marker:
        return replace(marker, name=self._name(marker.name), area=self._name(marker.area))

    def _sheet(self, sheet: Sheet) -> Sheet:
        title = Name(str(sheet.title)) if sheet.title in self._pieces else sheet.title
        return Sheet(self.voice(title), self.voice.all(sheet.rows), sheet.down)


def name_of_wall(wall: Wall) -> Name:
    is_plain = wall.kind in ("", wall.edge) or wall.edge == "open-door"
    return Name(wall.edge, "edge") if is_plain else Name(wall.kind)


def coloured(colour: str, thing: Name) -> Text:
    """`blue door`, unless it is named after its colour. Each colour may have to agree with it."""
    if colour in thing.id:
        return thing
    return {
        "red": Msg("red {thing}", thing=thing),
        "orange": Msg("orange {thing}", thing=thing),
        "yellow": Msg("yellow {thing}", thing=thing),
        "green": Msg("green {thing}", thing=thing),
        "blue": Msg("blue {thing}", thing=thing),
        "purple": Msg("purple {thing}", thing=thing),
        "white": Msg("white {thing}", thing=thing),
        "black": Msg("black {thing}", thing=thing),
    }.get(colour, thing)
