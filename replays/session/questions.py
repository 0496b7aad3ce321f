"""A question in plain words, and the position that its answer opens as."""

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.scripts.read import CHECKS, parse_script
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.disputes.prose import Line, of_summary
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session.replies import complaint


class Answered(Struct, frozen=True):
    """`script` is a position on which `move` shows the answer. With no move, its own lines do.

    Where it is not sure, `choices` are the nearest rules, each of which can be asked by its id.
    """

    lines: tuple[Line, ...]
    brief: int
    script: str = ""
    move: str = ""
    rolls: str = ""
    choices: tuple[tuple[str, Text], ...] = ()


def answer(ruleset: str, question: str, language: str) -> Answered | Reply:
    from deadreckon.replays.disputes.lookup import ask_rules

    voice = get_ruleset(ruleset).voice(language)
    try:
        found = ask_rules(ruleset, question, language=language)
    except BadInput as error:
        return complaint(voice(error.message))
    # What points to a command is of no use here.
    said = [each for each in found.summary.split("\n") if "`deadreckon " not in each]
    lines = [*of_summary("\n".join(said) or voice(Msg("I have no rule on that for this game.")))]
    ids = [rule.id for rule in found.rules]
    lines = [line for each in lines if (line := _with_links(each, ids))]
    brief = len(lines)
    lines += [Line(Joined([rule.id, rule.statement], ": "), 1) for rule in found.rules]
    near = tuple((rule.id, rule.title) for rule in found.rules if found.certainty != "sure")
    return voice.all(Answered(tuple(lines), brief, *_taken_apart(found.position), near))


def _with_links(line: Line, ids: list[str]) -> Line | None:
    """Each rule that it names becomes a link. A line that only lists others is left to the rest."""
    text = str(line.text)
    cited = tuple(rule for rule in ids if f" [{rule}]" in text)
    for rule in cited:
        text = text.replace(f" [{rule}]", "")
    return None if any(rule in text for rule in ids) else replace(line, text=text, rules=cited)


def _taken_apart(text: str) -> tuple[str, str, str]:
    """The position, the one move that is made or tried in it, and its rolls; if it has no more."""
    if not text:
        return "", "", ""
    lines = parse_script(text).lines
    played = [line for line in lines if line.kind != "placement"]
    if not played or any(line.kind == "placement" for line in lines[lines.index(played[0]) :]):
        return text, "", ""
    first, *later = played
    is_move = first.kind in ("move", "refused", "allowed")
    if not is_move or any(line.kind not in ("roll", "expect") for line in later):
        return text, "", ""
    words = first.words()
    because = words.cut_at("because") if first.kind in CHECKS else None
    move = first.text[first.start : because[0] if because else None].strip()
    position = "".join(f"{line}\n" for line in text.split("\n")[: first.number - 1])
    return position, move, "; ".join(line.rest.strip() for line in later if line.kind == "roll")
