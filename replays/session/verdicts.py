"""Whether a log is sound, and has a receipt that someone kept."""

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Msg
from deadreckon.replays.disputes.prose import Line
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.verdicts import MEANING, account_of
from deadreckon.replays.verify import examined


def verdict_on(log: bytes, receipt: str, language: str) -> Reply:
    voice = voice_of(language)
    verdict = examined(log, voice(Msg("The log")), receipt.split())
    lines = [Line(each, 0, "no") for each in verdict.problems] or [
        *(Line(text, depth, "plain" if depth else "yes") for depth, text in account_of(verdict)),
        Line(MEANING, 0, "aside"),
    ]
    return voice.all(Reply(tuple(lines), ok=verdict.ok))
