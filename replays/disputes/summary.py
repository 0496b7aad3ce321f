"""The answer first: a ruling or an explanation in few enough words to be read aloud."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from deadreckon.core.catalogue import Rule, is_kernel
from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.errors import Reason
from deadreckon.core.grounds import Ground
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.sentences import DETAIL, value_in_words
from deadreckon.events.kernel import Assumed
from deadreckon.events.message import (
    Clause,
    Joined,
    Listed,
    Msg,
    Name,
    Text,
    Typed,
    mentioned,
)
from deadreckon.events.voice import Message, Noun, Voice
from deadreckon.replays.disputes.narration import Happening
from deadreckon.replays.story import input_in_words

if TYPE_CHECKING:
    from deadreckon.replays.disputes.provenance import Unprinted
    from deadreckon.replays.disputes.ruling import Part, Reading, Ruling
    from deadreckon.replays.disputes.why import Explanation, Otherwise

MOST_WORDS = 60
_MOST_NAMED = 2
BY_THE_REFEREE = ("refusal_waived", "corrected")

Forms = tuple[tuple[float, Text], ...]
"""Ways to say one thing, shortest first, each after how little it is needed. 0 must be said."""
Row = list[Forms]


class Summary(Message):
    """Lines that say the most needed things that fit, in whichever language they are spoken."""

    __slots__ = ("rows",)

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(map(tuple, rows))

    def noun(self, voice: Voice) -> Noun:
        offers = [
            (need, (line, place), voice(text))
            for line, row in enumerate(self.rows)
            for place, forms in enumerate(row)
            for need, text in forms
        ]
        said: dict[tuple[int, int], str] = {}
        for need, key, text in sorted(offers, key=lambda offer: offer[0]):
            others = [each for other, each in said.items() if other != key]
            fits = len(" ".join([*others, text]).split()) <= MOST_WORDS
            if not need or (fits and text not in others):
                said[key] = text
        lines = (
            " ".join(said[key] for key in sorted(said) if key[0] == line and said[key])
            for line in range(len(self.rows))
        )
        return Noun("\n".join(filter(None, lines)))


def _sentence(text: Text) -> Text:
    return Msg("{text:cap}.", text=Clause(text))


def standing(subject: str, attribute: str, value: str) -> Text:
    """`Rolf has no armour`, or `Rolf: actions 2`."""
    who, what = Name(subject), Name(attribute, "attribute")
    if value in ("", "none", "0"):
        return Msg("{subject} has no {what}", subject=who, what=what)
    return Joined([who, Joined([what, value_in_words(value)])], ": ")


def headline(happenings: Sequence[Happening]) -> list[Happening]:
    """The events that matter most, in their order."""
    most = max((each.weight for each in happenings), default=0)
    return [each for each in happenings if each.weight == most > DETAIL]


def outcome_of(part: "Part") -> list[Happening]:
    """The events that changed what a script looks at, or else the headline."""
    every = [(stage.step, each) for stage in part.stages for each in stage.happenings]
    looked_at = [each for step, each in every if (step, each.index) in part.looked_at]
    is_answered = looked_at or part.unchanged
    return looked_at if is_answered else headline([each for _, each in every])


def of_ruling(
    ruleset: Ruleset[Any], state: Any, ruling: "Ruling", taken: Sequence[Assumed]
) -> Text:
    """`taken` are the position's defaults."""
    parts = [each for each in ruling.parts if each.is_asked] or list(ruling.parts[-1:])
    is_alone = len(ruling.parts) == 1
    rows: list[Row] = [[((0, each),)] for each in ruling.problems[:1]]
    asserts = tuple(rule for part in parts for rule in part.asserts)
    rows += [
        _of_part(replace(each, asserts=each.asserts or asserts[:1]), n, is_alone)
        for n, each in enumerate(parts)
    ]
    grounds = [ground for part in parts for ground in _grounds_of(part)]
    deciding = list(asserts[:1])
    deciding += [rule for part in parts for rule in _deciding(part)]
    cited = [*deciding, *(rule for each in grounds for rule in each.rules)]
    rules = {rule.id: rule for rule in ruling.rules}
    last = _of_rules(ruleset, state, [rules[r] for r in dict.fromkeys(cited) if r in rules])
    last += _of_values(ruling.unprinted) + _of_assumed(taken, grounds)
    return Summary([*rows, last, _of_readings(ruling, parts)])


def _is_played_out(part: "Part") -> bool:
    """Whether events answer it: it is a position that plays on, or a question that supposes one."""
    return part.verdict == "follows" or (part.verdict == "answered" and bool(outcome_of(part)))


def _grounds_of(part: "Part") -> Iterator[Reason | Ground]:
    yield from () if _is_played_out(part) else part.reasons
    for each in outcome_of(part):
        yield Ground(each.rules[0], "", each.rules[1:])
        yield from (*each.grounds, *each.behind)
    if part.verdict == "legal" and not (part.looked_at or part.unchanged):
        yield from part.grounds


def _deciding(part: "Part") -> list[str]:
    happened = [each for stage in part.stages for each in stage.happenings if each.weight]
    found = [
        *part.asserts,
        *(reason.rule for reason in part.reasons[:1] if not _is_played_out(part)),
        *(each.rules[0] for each in outcome_of(part)),
        *(ground.rule for ground in part.grounds),
        *(each.rules[0] for each in happened[::-1]),
        *([part.waiting.rule] if part.waiting else []),
    ]
    return [rule for rule in found if not is_kernel(rule) or part.verdict == "refused"][:1]


def _of_part(part: "Part", place: int, is_alone: bool) -> Row:
    """What is said of a later part of a script is needed a little less."""
    less, asked = place / 10, input_in_words("", part.question)
    outcome = outcome_of(part)
    told = _of_events(outcome, 0 if not place or len(outcome) == 1 else less)
    told += [
        ((n and 1 + less, _sentence(text)),) for n, text in enumerate(part.unchanged, len(told))
    ]
    told += _of_asserted(part, outcome, 1.1 + less)
    reasons: Row = [((2.5 + n + less, _sentence(r.text)),) for n, r in enumerate(part.reasons)]
    if part.verdict == "refused":
        if not place:
            reasons[:1] = [
                ((0 if is_alone else 0.05, _sentence(r.text)),) for r in part.reasons[:1]
            ]
        refusal = Msg("Not legal." if is_alone else "Not legal: {move}.", move=asked)
        return [((0, refusal),), *reasons]
    if _is_played_out(part):
        grounds = _of_grounds(outcome, 2.5 + less if part.is_asked else 1.35)
        return [*told, *_of_declined(part), *grounds, *_of_waiting(part, told)]
    if part.verdict == "answered":
        reasons[:2] = [((2.1 + less, _sentence(each.text)),) for each in part.reasons[:2]]
        answer = part.told if is_alone else Joined([asked, part.told], ": ")
        notes: Row = [((0, note),) for note in part.notes]
        return [((0, _sentence(answer)),), *notes, *told, *reasons, *_of_waiting(part, told)]
    legal = Msg("The move is legal." if is_alone else "Legal: {move}.", move=asked)
    is_the_question = not (part.looked_at or part.unchanged)
    allowed: Row = [((2 + 2 * n + less, _sentence(g.text)),) for n, g in enumerate(part.grounds)]
    return [
        *told,
        *_of_declined(part),
        *_of_grounds(outcome, 2.5 + less),
        *([((0, legal),), *allowed] if is_the_question else []),
        *_of_waiting(part, told),
        *(((5, note),) for note in part.notes if is_alone and part.stages),
    ]


def _of_events(events: Sequence[Happening], need: float = 0) -> Row:
    """The last of several is how things end, so it is the one that must be said."""
    times = Counter(each.text for each in events)
    return [
        (
            (
                need if text == events[-1].text else 1.5,
                text if n == 1 else Msg("{text} ({n} times).", text=Clause(text), n=n),
            ),
        )
        for text, n in times.items()
    ]


def _of_grounds(events: Sequence[Happening], need: float) -> Row:
    own = [ground for each in events[::-1] for ground in each.grounds]
    behind = [ground for each in events[::-1] for ground in each.behind if ground.text]
    return [((need + n, _sentence(each.text)),) for n, each in enumerate([*own, *behind])]


def _of_asserted(part: "Part", outcome: Sequence[Happening], need: float) -> Row:
    """The grounds that the rules which a script names gave, since they answer its question."""
    grounds = [ground for each in outcome for ground in (*each.grounds, *each.behind)]
    named = (each for each in (*part.grounds, *grounds) if each.rule in part.asserts and each.text)
    return [
        ((need + n, _sentence(each.text)),) for n, each in enumerate([*dict.fromkeys(named)][:2])
    ]


def _of_declined(part: "Part") -> Row:
    """A second chance at a roll, which nobody was said to take. It could undo the outcome."""
    declined = [
        Msg("{prompt}: taken as {answer}.", prompt=Clause(s.asked.prompt), answer=Typed(s.said))
        for before, s in pairwise(part.stages)
        if s.asked and s.said == s.asked.default and any(e.dice for e in before.happenings[-1:])
    ]
    return [] if part.is_asked else [((1.3, each),) for each in declined[-1:]]


def _of_waiting(part: "Part", told: Row) -> Row:
    if not part.waiting or part.looked_at:
        return [] if told or part.verdict != "follows" else [((0, Msg("Nothing follows.")),)]
    need = 3 if told or part.verdict != "follows" else 0
    return [((need, Msg("Next: {prompt}.", prompt=Clause(part.waiting.prompt))),)]


def _of_rules(ruleset: Ruleset[Any], state: Any, rules: Sequence[Rule]) -> Row:
    """The first decides. Of the others, those that no rulebook prints are named."""
    if not rules:
        return []
    first, *others = rules
    brief = brief_of(ruleset, first.id, state)
    said = {"title": brief.title, "source": first.source}
    cited: Forms = ((0, Msg("{title}, in {source}.", **said)),)
    if first.provenance == "secondary":
        short = Msg("{title} (secondary source).", **said)
        cited = ((0, short), (3.2, Msg("{title} (secondary source: {source}).", **said)))
    elif first.provenance == "house":
        cited = ((0, Msg("{title} (house rule).", **said)),)
    row: Row = [] if is_kernel(first.id) else [cited, ((2.2, brief.short),)]

    def titles(provenance: str) -> list[Text]:
        own = (each for each in others if each.provenance == provenance and not is_kernel(each.id))
        return [brief_of(ruleset, each.id).title for each in own]

    if house := titles("house"):
        named = _some(
            house,
            1,
            lambda few: Msg("{n:House rule|House rules}: {titles}.", n=len(house), titles=few),
        )
        row.append(((0, Msg("House rules apply.")), *named))
    if secondary := titles("secondary"):
        is_said = first.provenance == "secondary"
        named = _some(
            secondary,
            6 if is_said else 3,
            lambda few: Msg("Secondary sources: {titles}.", titles=few),
        )
        row.append(named if is_said else ((0, Msg("Partly secondary.")), *named))
    return row


def _some(items: Sequence[Text], need: float, say: Callable[[Text], Text]) -> Forms:
    """A long list must not crowd out the reason: its first few are named, and the rest counted."""
    if len(items) <= _MOST_NAMED:
        return ((need, say(Listed(items, ""))),)
    one, few = (
        say(Msg("{first} and {n} more", first=Listed(items[:n], ""), n=len(items) - n))
        for n in (1, _MOST_NAMED)
    )
    whole = say(Listed(items, "")) if len(items) == _MOST_NAMED + 1 else few
    return ((max(need, 2.3), one), (need + 4, whole))


def _of_values(values: "Sequence[Unprinted]") -> Row:
    def named(provenance: str) -> list[Text]:
        own = (each.name for each in values if each.decisive and each.provenance == provenance)
        return [*map(Name, dict.fromkeys(own))]

    row: Row = []
    if house := named("house"):
        forms = _some(house, 1.2, lambda few: Msg("House values: {names}.", names=few))
        row.append(((0, Msg("House values apply.")), *forms))
    if secondary := named("secondary"):
        forms = _some(secondary, 1.2, lambda few: Msg("Secondary values: {names}.", names=few))
        row.append(((0, Msg("Secondary values apply.")), *forms))
    if doubts := [doubt for each in values if each.decisive for doubt in each.doubts]:
        told = Msg("To check: {doubts}", doubts=Joined(doubts))
        row.append(((0, Msg("A doubt bears on this.")), (0.9, told)))
    return row


def _of_assumed(taken: Sequence[Assumed], grounds: Sequence[Reason | Ground]) -> Row:
    read = {value for each in grounds if isinstance(each, Ground) for value in each.values}
    said = [set(mentioned(each.text)) for each in grounds]
    facts = [
        standing(e.subject, e.attribute, e.value)
        for e in taken
        if (e.subject, e.attribute) in read
        or any(e.subject in each and each & set(e.value.split(", ")) for each in said)
    ]
    return [((1.3, Msg("Assumed: {facts}.", facts=Joined(facts, "; "))),)] if facts else []


def _of_readings(ruling: "Ruling", parts: "Sequence[Part]") -> Row:
    """Those under which the outcome is another, and not just the way to it."""
    row: dict[str, Forms] = {}
    for each in ruling.readings:
        for place, other in zip(each.places, each.parts, strict=True):
            own = ruling.parts[place] if place < len(ruling.parts) else None
            if own in parts and own and _outcome(own) != _outcome(other):
                forms = _of_reading(each, each.question, _instead(own, other))
                row.setdefault(each.option, forms)
    return list(row.values())


def _of_reading(other: "Reading | Otherwise", question: Text, instead: Text = "") -> Forms:
    """What happens `instead`, or else its meaning, which is an answer and needs its `question`."""
    reading = Typed(f"{other.option}={other.reading}")
    said = Msg("With {reading}: {what}.", reading=reading, what=Clause(instead or other.meaning))
    return (
        (0, Msg("It turns on {option}.", option=Typed(other.option))),
        (1.4, said) if instead else (2.4, Joined([question, said])),
    )


def _outcome(part: "Part") -> object:
    told = [each.text for each in outcome_of(part)]
    return part.verdict, part.answer, told, part.unchanged, part.waiting and part.waiting.prompt


def _instead(own: "Part", other: "Part") -> Text:
    if other.verdict != own.verdict and other.verdict in ("legal", "refused"):
        return Msg("legal" if other.verdict == "legal" else "not legal")
    if other.answer != own.answer:
        return other.told
    told = [each.text for each in outcome_of(own)]
    choice = other.waiting if other.waiting and other.waiting.answers else None
    waits = choice.prompt if choice and choice != own.waiting else ""
    return next((each.text for each in outcome_of(other)[::-1] if each.text not in told), waits)


def of_explanation(ruleset: Ruleset[Any], state: Any, found: "Explanation", kind: str) -> Text:
    """`kind` is what was asked about: a `step`, an `event` or a `value`."""
    row: Row = [((0, _sentence(found.what)),)] if kind == "value" else []
    if not found.causes:
        return Summary([[*row, ((0, Msg("Nothing has changed it since the game began.")),)]])
    *before, cause = found.causes
    happened = cause.happenings()
    outcome = (headline(happened) if kind == "step" else []) or happened[-1:]
    row += _of_events(outcome) or [((0, Msg("Nothing follows.")),)]
    if not cause.is_as_ruled:
        row.append(((0, Msg("Today's rules give something else here: see the audit.")),))
    row += [
        ((1, each.text),)
        for each in happened
        if each.type in BY_THE_REFEREE and each not in outcome
    ]
    row += _of_grounds(outcome, 1.1)
    chain = [each for each in happened[::-1] if each.weight and each not in outcome]
    earlier = [(cause.step, each) for each in chain] if kind != "step" else []
    earlier += [(c.step, each) for c in before[::-1] for each in c.happenings()[-1:]]
    earlier += [(each.step, each.happening) for each in cause.earlier[::-1]]
    told: Row = [
        (
            (
                3 + n / 2,
                Msg("Step {step}: {text}", step=step, text=each.text)
                if step != cause.step
                else each.text,
            ),
        )
        for n, (step, each) in enumerate(earlier)
    ]
    last = _of_rules(ruleset, state, found.rules) + _of_values(found.unprinted)
    others = {
        each.option: _of_reading(each, ruleset.catalogue.options[each.option].worded().question)
        for each in found.readings
    }
    return Summary([row, last, list(others.values()), told[::-1]])
