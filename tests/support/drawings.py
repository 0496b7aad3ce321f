"""Taps on a plan, as text."""


def taps_of(text):
    """`TOOL @ PLACE, PLACE; ...`, where a place is `b2`, the side `b2 c2`, or `12/8`."""
    for part in filter(str.strip, text.split(";")):
        tool, _, places = part.partition("@")
        for place in places.split(","):
            cells = [(ord(c[0]) - 96.5, int(c[1:]) - 0.5) for c in place.split() if "/" not in c]
            if cells:
                yield (
                    tool.strip(),
                    *(0.6 * a + 0.4 * b for a, b in zip(cells[0], cells[-1], strict=True)),
                )
            else:
                yield tool.strip(), *map(float, (place.strip() or "0/0").split("/"))
