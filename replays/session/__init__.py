"""All that the page asks, with no transport. A back end finds the game, calls these, and encodes.

What they give is in words: those of the game's view, or of the `language` that is named. A refusal
or a typing mistake is an answer that the page shows, so it comes as a `Reply`.
"""

from deadreckon.replays.session.codes import code_of
from deadreckon.replays.session.crossing import lands_after
from deadreckon.replays.session.games import attempt, compare, inquire, opened, side_of
from deadreckon.replays.session.play import play_of
from deadreckon.replays.session.positions import inquire_of_script, position_of
from deadreckon.replays.session.previews import preview_of
from deadreckon.replays.session.questions import answer
from deadreckon.replays.session.replies import complaint
from deadreckon.replays.session.reports import report_of
from deadreckon.replays.session.rulesets import kit_of, summaries
from deadreckon.replays.session.verdicts import verdict_on
from deadreckon.replays.timeline import frame_at

__all__ = [
    "answer",
    "attempt",
    "code_of",
    "compare",
    "complaint",
    "frame_at",
    "inquire",
    "inquire_of_script",
    "kit_of",
    "lands_after",
    "opened",
    "play_of",
    "position_of",
    "preview_of",
    "report_of",
    "side_of",
    "summaries",
    "verdict_on",
]
