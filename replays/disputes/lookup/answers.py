"""A short answer to a question in a player's own words, with no game."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from deadreckon.core.catalogue import OURS, is_kernel
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import check_note, fold
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Listed, Msg, Text, Typed
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes.lookup import claims, guide
from deadreckon.replays.disputes.lookup.entries import Entry, entries_of, rule_named
from deadreckon.replays.disputes.lookup.examples import example_of, in_language

MOST_WORDS = 60
_CANDIDATES = 3

Certainty = Literal["sure", "unsure", "lacking"]


class Answer(Struct, frozen=True, kw_only=True):
    """`rules` has the rule and its runners-up; or, if it is unsure, three candidates.

    There is a `verdict` only where the script in `position` proves it.
    """

    ruleset: str
    question: str
    certainty: Certainty
    verdict: Literal["yes", "no", ""] = ""
    summary: str
    rules: tuple[Entry, ...] = ()
    position: str = ""
    unknown: tuple[str, ...] = ()
    """The words of the question that no rule has."""

    @property
    def ok(self) -> bool:
        """Whether it is sure, and no `no`."""
        return self.certainty == "sure" and self.verdict != "no"


def ask_rules(
    ruleset_id: str, question: str, *, language: str = SOURCE, position: bool = True
) -> Answer:
    """The question may be in any language; `language` is that of the answer."""
    from deadreckon.replays.disputes.lookup.search import search_of

    ruleset = get_ruleset(ruleset_id)
    question, voice = check_note(question, "question"), ruleset.voice(language)
    if not fold(question):
        raise BadInput(Msg("The question is missing."))
    claim, is_negated = claims.claim_in(ruleset, question)
    proved = guide.claims(ruleset, SOURCE).get(claim, guide.Asked())
    certainty: Certainty = "sure"
    unknown: tuple[str, ...] = ()
    verdict = "" if is_negated else proved.verdict
    if rule := proved.rule or rule_named(ruleset, question):
        rules = entries_of(ruleset, [rule], {})
        drafts = _sure(rules, verdict)
    else:
        found = search_of(ruleset).find(question, language)
        best = [] if found.lacking else [match.rule for match in found.matches[:_CANDIDATES]]
        rules, unknown = entries_of(ruleset, best, {}), found.unknown
        if found.is_sure:
            drafts = _sure(rules, "")
        elif rules or (found.content and not found.lacking):
            certainty, drafts = "unsure", _unsure(ruleset, rules, found.unknown, found.content)
        else:
            certainty, drafts = "lacking", _lacking(ruleset, found.lacking)
    is_shown = position and certainty == "sure"
    return Answer(
        ruleset=ruleset.id,
        question=question,
        certainty=certainty,
        verdict=verdict,
        summary=_fitting(drafts, voice),
        rules=tuple(voice.all(rules)),
        position=_position(ruleset, rules[0].id, claim, voice) if is_shown else "",
        unknown=unknown,
    )


def _fitting(drafts: Iterator[Sequence[Text]], voice: Voice) -> str:
    """The first draft that is short enough, or else the last."""
    for lines in drafts:
        said = voice(Joined(lines, "\n"))
        if len(said.replace("\xa0", "").split()) <= MOST_WORDS:
            break
    return said


def _sure(rules: Sequence[Entry], verdict: str) -> Iterator[Sequence[Text]]:
    rule, *others = rules
    word = {"yes": Msg("Yes."), "no": Msg("No.")}.get(verdict, "")
    names = Listed(Typed(option.name) for option in rule.options)
    options = Msg("Other readings: {n:option|options} {names}.", n=len(names.items), names=names)
    see = Msg("See also {rules}.", rules=Listed(each.id for each in others))
    asides = [options] * bool(names)
    for text in (rule.statement, rule.short):
        yield [Joined([word, text]), _cited(rule), *asides, *[see] * bool(others)]
        yield [Joined([word, text]), _cited(rule), *asides]
    yield [Joined([word, rule.short]), _cited(rule)]


def _cited(rule: Entry) -> Text:
    said = {"title": rule.title, "id": rule.id, "source": rule.source}
    if is_kernel(rule.id):
        return Msg("{title} [{id}]: how deadreckon keeps the record.", title=rule.title, id=rule.id)
    if rule.provenance == "printed":
        return Msg("{title} [{id}], printed: {source}.", **said)
    if rule.provenance == "secondary":
        return Msg("{title} [{id}], from a secondary source: {source}.", **said)
    if rule.source == OURS:
        return Msg("{title} [{id}], a house rule.", title=rule.title, id=rule.id)
    return Msg("{title} [{id}], a house rule: {source}.", **said)


def _unsure(
    ruleset: Ruleset[Any], rules: Sequence[Entry], unknown: Sequence[str], content: str
) -> Iterator[Sequence[Text]]:
    strange = Msg("I do not know {words}.", words=_quoted(unknown)) if unknown else ""
    listed = Msg(
        "{name} is in `deadreckon packs list {ruleset}`, and has no rule of its own.",
        name=content,
        ruleset=ruleset.id,
    )
    doubt = Msg("I am not sure. The nearest rules are:") if rules else ""
    for gists in range(len(rules), -1, -1):
        lines = (_candidate(rule, with_gist=n < gists) for n, rule in enumerate(rules))
        yield [Joined([listed if content else strange, doubt]), *lines]


def _candidate(rule: Entry, *, with_gist: bool) -> Text:
    is_house = rule.provenance == "house" and not is_kernel(rule.id)
    named = Msg(
        "{title} [{id}], house rule" if is_house else "{title} [{id}]", title=rule.title, id=rule.id
    )
    return Joined([named, rule.short if with_gist else ""], ": ")


def _lacking(ruleset: Ruleset[Any], words: Sequence[str]) -> Iterator[Sequence[Text]]:
    lack = Msg("I have nothing on {words} for this game.", words=_quoted(words))
    yield [
        lack if words else Msg("I have nothing on that for this game."),
        Msg("`deadreckon rules {ruleset}` lists what I have.", ruleset=ruleset.id),
    ]


def _quoted(words: Sequence[str]) -> Listed:
    return Listed((Msg("{word!r}", word=word[:30]) for word in words[:3]), "or")


def _position(ruleset: Ruleset[Any], rule: str, claim: str, voice: Voice) -> str:
    """The claim's own script; or else a claim's on that rule, since those are short; or a test."""
    on_rule = (name for name, each in guide.claims(ruleset, SOURCE).items() if each.rule == rule)
    if claim := claim or next(on_rule, ""):
        script = in_language(claims.script_of(ruleset, claim), voice)
        return f"# {claims.question_of(ruleset, claim, voice.language)}\n{script}"
    return in_language(example_of(ruleset, rule), voice)
