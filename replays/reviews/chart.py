"""A review's curve, as a picture that needs no other file, and as lines for a terminal."""

from collections.abc import Iterator
from html import escape
from string import ascii_uppercase

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Msg
from deadreckon.replays.reviews.model import Moment, Review
from deadreckon.replays.reviews.prose import CURVE

_STYLE = (
    ".review-curve{font:12px system-ui,sans-serif;background:#fcfcfa;color:#5c6066}"
    ".review-curve text{fill:currentcolor;text-anchor:middle}"
    ".review-curve .left{text-anchor:end}"
    ".review-curve .rule{stroke:currentcolor;opacity:.2}"
    ".review-curve .band{fill:#2a78d6;opacity:.22}"
    ".review-curve .chance{fill:none;stroke:#2a78d6;stroke-width:2;stroke-linejoin:round}"
    ".review-curve .swing{fill:#5c6066;stroke:#5c6066}"
    ".review-curve .mistake{fill:#c74e12;stroke:#c74e12}"
    ".review-curve .mark{fill:#fff;font-size:11px;font-weight:600}"
    "@media (prefers-color-scheme:dark){.review-curve{background:#17181a;color:#a6a9ad}}"
)
_LEVELS = "▁▂▃▄▅▆▇█"
_ROWS = 11
_COLUMNS, _SPARK_COLUMNS = 70, 32


def _marks(review: Review) -> list[tuple[int, str, str]]:
    """Each as its place on the curve, its label and its kind."""
    places = {moment.step: place for place, moment in enumerate(review.curve)}
    swings = zip(review.swings, ascii_uppercase, strict=False)
    return [
        *((places[each.step], str(n), "mistake") for n, each in enumerate(review.mistakes, 1)),
        *((places[each.step], letter, "swing") for each, letter in swings),
    ]


def _rounds(curve: tuple[Moment, ...]) -> Iterator[tuple[int, int]]:
    """The place at which each round starts, and its number."""
    for place, moment in enumerate(curve):
        if moment.round and (not place or moment.round != curve[place - 1].round):
            yield place, moment.round


def svg_of(review: Review, width: int = 760) -> str:
    voice, curve = voice_of(review.language), review.curve
    height = 200 + width // 8
    left, right, top, bottom = 46, width - 14, 34, height - 40

    def x(place: float) -> float:
        return left + (right - left) * place / max(1, len(curve) - 1)

    def y(chance: float) -> float:
        return bottom - (bottom - top) * chance

    def label_at(kind: str, across: float, down: float, words: object) -> str:
        return f'<text class="{kind}" x="{across:.1f}" y="{down:.1f}">{escape(voice(words))}</text>'

    def points(chances: list[float]) -> list[str]:
        chances = chances if chances[1:] else chances * 2
        return [f"{x(place):.1f},{y(chance):.1f}" for place, chance in enumerate(chances)]

    drawn = [label_at("", (left + right) / 2, bottom + 33, Msg("round"))]
    for chance in (0, 0.25, 0.5, 0.75, 1):
        drawn.append(f'<path class="rule" d="M{left} {y(chance):.1f}H{right}"/>')
        drawn.append(label_at("left", left - 6, y(chance) + 4, Msg("{p:.0%}", p=chance)))
    free = 0.0
    for place, number in _rounds(curve):
        if x(place) >= free:
            drawn.append(f'<path class="rule" d="M{x(place):.1f} {top}V{bottom + 4}"/>')
            drawn.append(label_at("", x(place), bottom + 17, str(number)))
            free = x(place) + 20
    band = points([each.high for each in curve]) + points([each.low for each in curve])[::-1]
    line = points([each.chance for each in curve])
    drawn.append(f'<polygon class="band" points="{" ".join(band)}"/>')
    drawn.append(f'<polyline class="chance" points="{" ".join(line)}"/>')
    marks, spots = sorted(_marks(review)), [left - 19.0]
    for n, (place, label, kind) in enumerate(marks):
        across = x(place - 0.5)
        spots.append(min(max(across, spots[-1] + 19), right - 19 * (len(marks) - n - 1)))
        down = y((curve[place - 1].chance + curve[place].chance) / 2)
        way = f"M{spots[-1]:.1f} 22L{across:.1f} {top}V{down:.1f}"
        drawn.append(f'<path class="{kind}" d="{way}" fill-opacity="0" stroke-dasharray="2 2"/>')
        drawn.append(f'<circle class="{kind}" cx="{spots[-1]:.1f}" cy="14" r="8"/>')
        drawn.append(label_at("mark", spots[-1], 18, label))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="review-curve" role="img" '
        f'viewBox="0 0 {width} {height}" aria-label="{escape(voice(CURVE))}">'
        f"<style>{_STYLE}</style>\n" + "\n".join(drawn) + "</svg>\n"
    )


def _sampled(review: Review, columns: int) -> list[Moment]:
    last = len(review.curve) - 1
    return [review.curve[round(n * last / (columns - 1))] for n in range(columns)]


def spark(review: Review) -> str:
    """The curve in one line."""
    moments = _sampled(review, _SPARK_COLUMNS)
    return "".join(_LEVELS[round(each.chance * (len(_LEVELS) - 1))] for each in moments)


def lines_of(review: Review) -> list[str]:
    voice, moments = voice_of(review.language), _sampled(review, _COLUMNS)
    last = max(1, len(review.curve) - 1)

    def cell(moment: Moment, row: int) -> str:
        low, at, high = (round(p * (_ROWS - 1)) for p in (moment.low, moment.chance, moment.high))
        return "█" if row == at else "░" if low <= row <= high else " "

    def labelled(labels: list[tuple[int, str]], *, all_of_them: bool) -> str:
        line = ""
        for place, label in labels:
            column = round(place * (_COLUMNS - 1) / last)
            if all_of_them or not line or column > len(line):
                line = line.ljust(column) + label
        return line

    rows = [("", labelled([mark[:2] for mark in sorted(_marks(review))], all_of_them=True))]
    for row in reversed(range(_ROWS)):
        label = "" if row % 5 else voice(Msg("{p:.0%}", p=row / (_ROWS - 1)))
        rows.append((f"{label} │", "".join(cell(moment, row) for moment in moments)))
    rounds = [(place, str(number)) for place, number in _rounds(review.curve)]
    rows.append((f"{voice(Msg('round'))}  ", labelled(rounds, all_of_them=False)))
    widest = max(len(label) for label, _ in rows)
    return [f"{label:>{widest}}{rest}".rstrip() for label, rest in rows if label or rest]
