"""A mistake or a refusal, as an answer to show."""

from collections.abc import Mapping

from deadreckon.core.catalogue import Rule
from deadreckon.core.errors import Refused
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes import prose
from deadreckon.replays.inquiry import Reply


def complaint(text: str) -> Reply:
    """Why there is no answer, from an error that is already in words."""
    return Reply(tuple(prose.Line(line, 0, "no") for line in text.split("\n")), ok=False)


def refusal(refused: Refused, rules: Mapping[str, Rule], voice: Voice) -> Reply:
    """With the rules that it cites, in full."""
    brief = [*prose.of_refused(refused)]
    lines = *brief, *prose.of_grounds(refused.cited(rules), ())
    return voice.all(Reply(lines, ok=False, brief=len(brief)))
