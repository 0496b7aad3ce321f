"""A review as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterator
from html import escape

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Text
from deadreckon.replays.reports.page import document
from deadreckon.replays.reviews.chart import svg_of
from deadreckon.replays.reviews.model import Review
from deadreckon.replays.reviews.prose import CURVE, Part, parts_of


class Drawn(Review, frozen=True):
    """One that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        return embedded(self)


def html_page(review: Review) -> str:
    body = f"{_tag('h1', review.title)}\n{embedded(review)}"
    return document(str(review.title), body, review.language)


def embedded(review: Review) -> str:
    """All but its title, to go inside another page."""
    caption = _tag("figcaption", voice_of(review.language)(CURVE))
    lines = [
        _tag("p", review.finding, "finding"),
        *(_tag("p", each, "warning") for each in review.warnings),
        f'<figure class="wide">{caption}{svg_of(review)}</figure>',
        *(line for part in parts_of(review) for line in _part(part)),
    ]
    return "\n".join(lines)


def _tag(name: str, text: Text, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{escape(str(text))}</{name}>"


def _part(part: Part) -> Iterator[str]:
    yield f"<section>{_tag('h2', part.title)}"
    if part.rows:
        yield '<div class="rows"><table>'
        for index, (name, *figures) in enumerate(part.rows):
            cells = "".join(_tag("td" if index else "th", each, "number") for each in figures)
            yield f"<tr>{_tag('th', name)}{cells}</tr>"
        yield "</table></div>"
    for item in part.items:
        lines = [_tag("b", f"{item.mark}. {item.heading}"), *(escape(str(n)) for n in item.lines)]
        lines += [_tag("code", item.command)] if item.command else []
        yield f"<p>{'<br>'.join(lines)}</p>"
    yield from (_tag("p", note, "note") for note in part.notes)
    yield "</section>"
