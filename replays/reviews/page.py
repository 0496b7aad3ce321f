"""A review as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterator
from html import escape

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Text
from deadreckon.replays.reports.page import document, in_notebook
from deadreckon.replays.reviews.chart import svg_of
from deadreckon.replays.reviews.model import Review
from deadreckon.replays.reviews.prose import CURVE, Part, parts_of

_PHONE = 340
"""The width of the curve that a narrow screen shows whole, in place of the usual one."""


class Drawn(Review, frozen=True):
    """One that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        return in_notebook(_body(self))


def html_page(review: Review) -> str:
    return document(str(review.title), _body(review), review.language)


def _body(review: Review) -> str:
    caption = _tag("figcaption", voice_of(review.language)(CURVE))
    curves = f'<div class="roomy">{svg_of(review)}</div>'
    curves += f'<div class="narrow">{svg_of(review, _PHONE)}</div>'
    lines = [
        _tag("h1", review.title),
        _tag("p", review.finding, "finding"),
        *(_tag("p", each, "warning") for each in review.warnings),
        f'<figure class="curve">{caption}{curves}</figure>',
        *(line for part in parts_of(review) for line in _part(part)),
    ]
    return "\n".join(lines)


def _tag(name: str, text: Text, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{name}{attribute}>{escape(str(text))}</{name}>"


def _cell(points: Text) -> str:
    """On a narrow screen, the interval goes under its figure."""
    figure, _, interval = str(points).partition(" ")
    return f'<td class="number folding">{escape(figure)} {_tag("span", interval)}</td>'


def _part(part: Part) -> Iterator[str]:
    yield f"<section>{_tag('h2', part.title)}"
    if part.rows:
        yield '<div class="rows"><table>'
        for index, (name, *figures) in enumerate(part.rows):
            cells = "".join(
                _cell(each) if index else _tag("th", each, "number") for each in figures
            )
            yield f"<tr>{_tag('th', name)}{cells}</tr>"
        yield "</table></div>"
    for item in part.items:
        lines = [_tag("b", f"{item.mark}. {item.heading}"), *(escape(str(n)) for n in item.lines)]
        lines += [_tag("code", item.command)] if item.command else []
        yield f"<p>{'<br>'.join(lines)}</p>"
    yield from (_tag("p", note, "note") for note in part.notes)
    yield "</section>"
