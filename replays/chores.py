"""What to do on the real board to go from one position to another."""

from collections import Counter
from collections.abc import Iterator

from deadreckon.core.scene import Figure, Marker, Scene, Wall
from deadreckon.events.message import Count, Joined, Listed, Msg, Name, Text
from deadreckon.replays.drawing.glyphs import measure
from deadreckon.replays.drawing.lettering import coloured, name_of_wall

Thing = tuple[str, str, bool]
"""A name, a colour, and whether several pieces may have it."""


def chores(before: Scene, after: Scene) -> Iterator[Text]:
    """Pieces to move, take off and put down, then doors, then what is written on sheets."""
    yield from on_the_board(before, after)
    yield from _notes(before, after)
    yield from _sheets(before, after)


def on_the_board(before: Scene, after: Scene) -> Iterator[Text]:
    was, now = _pieces(before), _pieces(after)
    gone, come = was - now, now - was
    for (thing, start), left in gone.items():
        for end in [place for other, place in come if other == thing]:
            if count := min(left, come[thing, end]):
                yield Msg(
                    "Move {piece} from {start} to {end}.",
                    piece=told(thing, count),
                    start=start,
                    end=end,
                )
                left, come[thing, end] = left - count, come[thing, end] - count
        if left:
            yield Msg("Take {piece} off {place}.", piece=told(thing, left), place=start)
    for (thing, place), count in (+come).items():
        yield Msg("Put {piece} on {place}.", piece=told(thing, count), place=place)
    yield from (edge(after, wall) for wall in after.walls if wall not in before.walls)


def by_place(scene: Scene) -> Iterator[Text]:
    """What stands in each zone, or at each point of an open table."""
    places: dict[Text, list[Text]] = {Name(area.id): [] for area in scene.areas}
    for (thing, place), count in _pieces(scene).items():
        places.setdefault(place, []).append(told(thing, count))
    for place, things in places.items():
        yield from [Joined([place, Listed(things, "")], ": ")] if things else []


def told(thing: Thing, count: int) -> Text:
    name, colour, is_one_of_many = thing
    if not is_one_of_many:
        return Msg("{figure:the}", figure=Name(name))
    return Joined([f"{count} ×", coloured(colour, Name(name))]) if colour else Count(count, name)


def edge(scene: Scene, wall: Wall) -> Text:
    """A door or the like, by the zones on its two sides."""
    x, y = (wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2
    sides = dict.fromkeys(
        each.id
        for each in scene.areas
        if each.x <= x <= each.x + each.width and each.y <= y <= each.y + each.height
    )
    what = coloured(wall.colour, name_of_wall(wall))
    return Msg("Between {zones}: {what}.", zones=Listed(map(Name, sides)), what=what)


def _pieces(scene: Scene) -> Counter[tuple[Thing, Text]]:
    found: Counter[tuple[Thing, Text]] = Counter()
    pieces: list[Figure | Marker] = [*scene.figures, *scene.markers]
    for piece in pieces:
        if isinstance(piece, Figure):
            thing = piece.name, "", piece.name == piece.kind
        else:
            thing = piece.name, piece.colour, not piece.name[-1:].isdigit()
        x, y = (float(measure(scene, each)) for each in (piece.x, piece.y))
        spot = Msg("{x:g},{y:g}", x=x, y=y)
        found[thing, Name(piece.area) if piece.area else spot] += piece.count
    return found


def _notes(before: Scene, after: Scene) -> Iterator[Text]:
    """Of figures that have no sheet to say it."""
    sheets = {each.title for each in after.sheets}
    were = {each.name: each.notes for each in before.figures}
    for each in after.figures:
        if each.notes != were.get(each.name, ()) and not sheets & {each.name, Name(each.name)}:
            yield Joined([Name(each.name), Listed(each.notes, "") or Msg("no marker")], ": ")


def _sheets(before: Scene, after: Scene) -> Iterator[Text]:
    """But for where a figure stands, which was said."""
    were = {sheet.title: dict(sheet.rows) for sheet in before.sheets}
    places = {name for area in after.areas for name in (area.id, Name(area.id))}
    for sheet in after.sheets:
        old, new = were.get(sheet.title, {}), dict(sheet.rows)
        rows = [
            Joined([label, old.get(label) or "–", "→", new.get(label) or "–"])
            for label in old | new
            if old.get(label) != new.get(label) and new.get(label) not in places
        ]
        yield from [Joined([sheet.title, Joined(rows, "; ")], ": ")] if rows else []
