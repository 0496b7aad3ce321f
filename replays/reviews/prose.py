"""A review as people read it, for the terminal, the HTML file and the page alike."""

from string import ascii_uppercase

from msgspec import Struct

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.reviews.course import CHOICE, CORRECTION, LUCK
from deadreckon.replays.reviews.model import Mistake, Review, Swing


class Item(Struct, frozen=True):
    """A roll, a card or a mistake, under the `mark` that it has on the curve.

    The move `better` can be tried at the point `at`.
    """

    mark: str
    step: int
    heading: Text
    lines: tuple[Text, ...]
    at: int = 0
    better: str = ""
    command: str = ""


class Part(Struct, frozen=True):
    """Its `rows` start with their headings."""

    title: Text
    rows: tuple[tuple[Text, ...], ...] = ()
    items: tuple[Item, ...] = ()
    notes: tuple[Text, ...] = ()


CURVE = Msg("The chance of winning, with its 95% band")


def parts_of(review: Review) -> tuple[Part, ...]:
    """What comes after the finding and the curve."""
    swings = tuple(map(_swing, ascii_uppercase, review.swings))
    mistakes = tuple(_mistake(str(n), each) for n, each in enumerate(review.mistakes, 1))
    is_sure = any(each.low > 0 or each.high < 0 for each in review.swings)
    parts = (
        _split(review),
        Part(
            Msg("The rolls and cards that mattered most"),
            items=swings,
            notes=() if is_sure else (Msg("None stands out for sure so far."),),
        ),
        Part(
            Msg("Mistakes beyond doubt"),
            items=mistakes,
            notes=() if mistakes else (Msg("None was proven. More time may find some."),),
        ),
        Part(Msg("How it was reckoned"), notes=review.method),
    )
    return voice_of(review.language).all(parts)


def _points(value: float, interval: tuple[float, float]) -> Text:
    n, low, high = (round(100 * each) for each in (value, *interval))
    if low == high:
        return _signed(n)
    return Msg("{n} ({low} to {high})", n=_signed(n), low=_signed(low), high=_signed(high))


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def _split(review: Review) -> Part:
    everyone = Msg("in all"), review.luck, review.choices, review.intervals
    rows = [everyone, *((p.name, p.luck, p.choices, p.intervals) for p in review.players)]
    notes: list[Text] = []
    if any(review.intervals[CORRECTION]):
        points = _points(review.corrections, review.intervals[CORRECTION])
        notes.append(Msg("Corrections, gaps and slips: {points}.", points=points))
    if any(not each.seat for each in review.players):
        notes.append(Msg("In common are the enemy's rolls and cards, and the table's choices."))
    if review.contest:
        side = next((each.name for each in review.players if each.seat == review.side), review.side)
        notes.append(Msg("All are points for {side}, whoever rolled or chose.", side=side))
    return Part(
        Msg("Luck and choices, in points"),
        rows=(
            (Msg("Whose"), Msg("Luck"), Msg("Choices")),
            *(
                (name, _points(luck, spans[LUCK]), _points(choices, spans[CHOICE]))
                for name, luck, choices, spans in rows
            ),
        ),
        notes=tuple(notes),
    )


def _when(each: Swing | Mistake) -> Text:
    return Msg("Round {round}, step {step}", round=each.round, step=each.step)


def _swing(mark: str, swing: Swing) -> Item:
    heading = Joined([_when(swing), _points(swing.luck, (swing.low, swing.high))], ": ")
    return Item(mark, swing.step, heading, (swing.text,))


def _mistake(mark: str, mistake: Mistake) -> Item:
    points = _points(mistake.gain, (mistake.low, mistake.high))
    heading = Msg("{when}: a better move gains {points}", when=_when(mistake), points=points)
    lines = tuple(filter(None, (mistake.text, mistake.why)))
    return Item(mark, mistake.step, heading, lines, mistake.at, mistake.better, mistake.command)
