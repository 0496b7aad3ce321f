"""A question in plain words, and the position that its answer opens as."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.scripts.read import CHECKS, parse_script
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Listed, Msg, Text
from deadreckon.replays.disputes.prose import Line, of_rules, of_summary
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session.replies import complaint

if TYPE_CHECKING:
    from deadreckon.replays.disputes.lookup import Entry


class Answered(Struct, frozen=True):
    """`script` is a position on which `move` shows the answer. With no move, its own lines do.

    Where it is not sure, it says so and gives the nearest rule. `choices` are then the next
    nearest, each of which can be asked by its id.
    """

    lines: tuple[Line, ...]
    brief: int
    titles: dict[str, Text]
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
    is_guess = found.certainty != "sure" and bool(found.rules)
    shown = ask_rules(ruleset, found.rules[0].id, language=language) if is_guess else found
    # What points to a command is of no use here.
    said = [each for each in shown.summary.split("\n") if "`deadreckon " not in each]
    told = of_summary("\n".join(said) or voice(Msg("I have no rule on that for this game.")))
    lines = [Line(_doubt(found.unknown), 0, "aside")] * is_guess
    lines += [replace(each, text=_linked(str(each.text), shown.rules)) for each in told]
    brief = len(lines)
    lines += of_rules(shown.rules)
    titles = {rule.id: rule.title for rule in shown.rules}
    near = tuple((rule.id, rule.title) for rule in found.rules[1:] if is_guess)
    return voice.all(Answered(tuple(lines), brief, titles, *_taken_apart(shown.position), near))


def _doubt(unknown: Sequence[str]) -> Text:
    words = Listed((Msg("{word!r}", word=word[:30]) for word in unknown[:3]), "or")
    strange = Msg("I do not know {words}.", words=words) if unknown else ""
    return Joined([strange, Msg("This is the nearest rule. Check that it fits your case.")])


def _linked(text: str, rules: "Sequence[Entry]") -> str:
    """The page shows a rule's id as a link with its title."""
    for rule in rules:
        text = text.replace(f"{rule.title} [{rule.id}]", rule.id)
    return text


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
