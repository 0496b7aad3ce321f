"""A mistake or a refusal, as an answer to show."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from deadreckon.core.catalogue import Rule
from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.errors import Refused
from deadreckon.core.ruleset import Ruleset
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes import prose
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.timeline import RULE_ID


def complaint(text: str) -> Reply:
    """Why there is no answer, from an error that is already in words."""
    return Reply(tuple(prose.Line(line, 0, "no") for line in text.split("\n")), ok=False)


def refusal(refused: Refused, rules: Mapping[str, Rule], voice: Voice) -> Reply:
    """With the rules that it cites, in full."""
    brief = [*prose.of_refused(refused)]
    lines = *brief, *prose.of_grounds(refused.cited(rules), ())
    return voice.all(Reply(lines, ok=False, brief=len(brief)))


def titled(reply: Reply, ruleset: Ruleset[Any], rules: Mapping[str, Rule], voice: Voice) -> Reply:
    """With the title of each rule that it cites or names, and after the rest its statement."""
    texts = [str(line.text) for line in reply.lines]
    cited = [rule for line in reply.lines for rule in line.rules]
    ids = [
        each for each in dict.fromkeys([*cited, *RULE_ID.findall(" ".join(texts))]) if each in rules
    ]
    stated = {text.partition(":")[0].strip() for text in texts}
    more = tuple(prose.of_rules(rules[each] for each in ids if each not in stated))
    return replace(
        reply,
        lines=(*reply.lines, *voice.all(more)),
        brief=reply.brief or len(reply.lines) * bool(more),
        titles={each: voice(brief_of(ruleset, each).title) for each in ids},
    )
