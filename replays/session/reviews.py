"""A review for the page, a slice at a time. The page keeps the evidence between two slices."""

import base64
import zlib

import msgspec
from msgspec import Struct

from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Text
from deadreckon.replays.game import Game
from deadreckon.replays.reviews import Reviewer, chart, page
from deadreckon.replays.reviews.evidence import Evidence
from deadreckon.replays.reviews.prose import CURVE, Part, parts_of

_SECONDS_A_SLICE = 1.5
_MOST_BYTES = 4 * 2**20


class Reviewed(Struct, frozen=True, kw_only=True):
    """`curve` is a title and a URL, and `html` the whole as a file to save.

    `sides` are the seats and their names, if they are opposed. Give `evidence` back to go on.
    """

    finding: Text
    warnings: tuple[Text, ...]
    curve: tuple[Text, str]
    parts: tuple[Part, ...]
    side: str
    sides: tuple[tuple[str, Text], ...]
    rollouts: int
    html: str
    evidence: str
    is_done: bool


def review_of(game: Game, side: str, evidence: str, width: int) -> Reviewed:
    reviewer = Reviewer(game, side=side, evidence=_unpacked(evidence) if evidence else None)
    for _ in reviewer.refine(seconds=_SECONDS_A_SLICE, strict=False):
        pass
    made = reviewer.review()
    picture = base64.b64encode(chart.svg_of(made, width).encode()).decode()
    return Reviewed(
        finding=made.finding,
        warnings=made.warnings,
        curve=(game.voice(CURVE), f"data:image/svg+xml;base64,{picture}"),
        parts=parts_of(made),
        side=made.side,
        sides=tuple((each.seat, each.name) for each in made.players if made.contest and each.seat),
        rollouts=made.rollouts,
        html=page.html_page(made),
        evidence=base64.b64encode(zlib.compress(msgspec.json.encode(reviewer.evidence))).decode(),
        is_done=reviewer.is_done,
    )


def _unpacked(evidence: str) -> Evidence:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(evidence), _MOST_BYTES)
        return msgspec.json.decode(data, type=Evidence)
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise BadInput(Msg("The request cannot be read: {flaws}", flaws=str(error))) from None
