"""What an amendment would do, before it is written."""

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.events.message import Clause, Msg
from deadreckon.events.voice import Voice
from deadreckon.replays.amend import Amended
from deadreckon.replays.disputes.prose import Line
from deadreckon.replays.rebase import ANOTHER_ANSWER, of_changes


class Preview(Struct, frozen=True):
    """If it `asks`, the amended game has a question that the record does not answer."""

    lines: tuple[Line, ...]
    asks: bool
    ok: bool = True


def preview_of(made: Amended, voice: Voice) -> Preview:
    replayed = made.replayed
    waiting = replayed.waiting if replayed else ""
    lines = [*of_changes(replace(made, replayed=replayed and replace(replayed, waiting="")))]
    is_assumed = ANOTHER_ANSWER in lines
    lines = [each for each in lines if each is not ANOTHER_ANSWER]
    if waiting:
        asked = Msg("The game would then ask: {prompt}.", prompt=Clause(waiting))
        lines.append(Line(asked, 0, "strong"))
    return voice.all(Preview(tuple(lines), bool(waiting) or is_assumed))
