"""The lines that check a game and change nothing: `expect`, `refused`, `allowed` and `fact`."""

import operator
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.engine.answers import hear
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.rerun import stretch_to
from deadreckon.core.errors import Reason, Refused, Unreadable
from deadreckon.core.language.catalogues import SOURCE, languages
from deadreckon.core.questions import Choice, Question, french_names
from deadreckon.core.scripts.read import Line
from deadreckon.core.state import S
from deadreckon.core.values import (
    Value,
    read_value_name,
    rules_cited,
    shown,
    told,
    value_name,
    values_of,
)
from deadreckon.core.verbs import Finding, answer_in_words
from deadreckon.core.words import Words, fold
from deadreckon.events.event import Event, type_of
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, Typed
from deadreckon.events.step import RULED
from deadreckon.events.voice import Voice

_ORDERS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
_EMPTY = ("none", "nothing", "empty", "no", "false", "0")


class Check(Struct, frozen=True):
    """Whether a line holds. `found` says how things are, and `reasons` why, for a move or fact.

    A `fact` with no `is` only asks: it holds, and expects nothing.
    """

    line: Line
    holds: bool
    found: Text
    reasons: tuple[Reason, ...] = ()
    expects: bool = True
    asserts: tuple[str, ...] = ()
    """The rules that it names as applying."""
    events: tuple[Event, ...] = ()
    """Those that `expect says` or `expect event` found."""


class Moment(Generic[S]):
    """A game after one of its steps, as checks look at it."""

    def __init__(
        self, history: History[S], at: int, state: S | None = None, language: str = ""
    ) -> None:
        self.history = history
        self.ruleset = history.ruleset
        self.at = at
        self.language = language or SOURCE
        self.state = history.state_at(at) if state is None else state

    @cached_property
    def question(self) -> Question[S, Any] | None:
        return Lookahead.at(self.history, self.at).question

    @cached_property
    def events(self) -> list[Event]:
        """What followed the last move, through the answers and dice that it led to."""
        history = self.history
        last = next(
            n for n in history.back_from(self.at) if isinstance(history.steps[n].input, RULED)
        )
        numbers = [*stretch_to(history, history.previous(last))[1], last]
        return [event for number in numbers for event in history.steps[number].events]

    def reasons_against(self, move: str) -> tuple[Reason, ...]:
        """Every reason why a move would be refused."""
        if self.question is None:
            return (Reason(catalogue.OVER, Msg("the game is over")),)
        try:
            return hear(self.ruleset, self.state, self.question, move).reasons
        except Refused as refused:
            return refused.reasons

    def fact(self, words: Words) -> Finding:
        """The answer to a question that is no move."""
        finding = self.ruleset.facts.read(self.state, words, "fact")
        words.end()
        return finding


def check(moment: Moment[Any], line: Line) -> Check:
    """Raises `Unreadable`, with a column of the line, if it makes no sense."""
    if line.kind == "expect":
        words = line.words()
        holds, found = _expect(moment, words)
        words.end()
        named = line.words()
        rules = _read_rules(moment, named) if named.take("rule") else []
        is_told = holds and line.words().take("says", "event")
        events = tuple(_found_alone(moment, line)) if is_told else ()
        return Check(line, holds, found, asserts=tuple(rules), events=events)
    cut = line.words().cut_at("because")
    rules = _read_rules(moment, Words.typed(line.text, cut[1])) if cut else []
    if line.kind == "fact":
        return _fact(moment, line, line.text[: cut[0]] if cut else line.text, rules)
    reasons = moment.reasons_against(" " * line.start + asked_in(line))
    found = (
        Msg("it is refused: {why}", why=_explained(reasons)) if reasons else Msg("it is allowed")
    )
    holds = bool(reasons) == (line.kind == "refused") and _cites(reasons, rules)
    return Check(line, holds, found, reasons, asserts=tuple(rules))


def _found_alone(moment: Moment[Any], line: Line) -> Iterator[Event]:
    """The events of which each is enough for an expectation to hold."""
    alone = copy(moment)
    for event in moment.events:
        alone.events = [event]
        if _expect(alone, line.words())[0]:
            yield event


def asked_in(line: Line) -> str:
    """The move or question of a check, without what is expected of it."""
    words = line.words()
    cuts = [words.cut_at("because"), words.cut_at("is") if line.kind == "fact" else None]
    return line.text[line.start : min((cut[0] for cut in cuts if cut), default=None)].rstrip()


def kind_expected(line: Line) -> str:
    """What an `expect` is about, such as `event`; nothing for a value."""
    words = line.words()
    words.take("no")
    return words.maybe(_KINDS, plural=False) or ""


def is_about_a_value(line: Line) -> bool:
    """Whether a line expects a value, and not an event, a question or a ruling."""
    return line.kind == "expect" and not kind_expected(line)


def _read_rules(moment: Moment[Any], words: Words) -> list[str]:
    rules = [words.name(moment.ruleset.rules, "rule")]
    while not words.done:
        words.take("and")
        rules.append(words.name(moment.ruleset.rules, "rule"))
    return rules


def _explained(reasons: Sequence[Reason]) -> Text:
    return Joined((Joined([reason.text, f"[{reason.rule}]"]) for reason in reasons), "; ")


def _cites(reasons: Sequence[Reason], rules: Sequence[str]) -> bool:
    return set(rules) <= {rule for reason in reasons for rule in reason.rules}


def _fact(moment: Moment[Any], line: Line, body: str, rules: Sequence[str]) -> Check:
    cut = Words.typed(body, line.start).cut_at("is")
    finding = moment.fact(Words.typed(body[: cut[0]] if cut else body, line.start))
    agrees = not cut or _is(finding, Words.typed(body, cut[1]), moment)
    found = Joined(
        [
            Msg("the answer is {answer!r}", answer=answer_in_words(finding)),
            _explained(finding.reasons),
        ],
        ": ",
    )
    holds = agrees and _cites(finding.reasons, rules)
    return Check(line, holds, found, finding.reasons, bool(cut or rules), tuple(rules))


def _is(finding: Finding, words: Words, moment: Moment[Any]) -> bool:
    """Whether the rest of a line is the answer, in ids or as any language shows it."""
    start, typed = words.index, _tokens(words.rest())
    if typed == _tokens(finding.answer) or _is_shown(answer_in_words(finding), typed, moment):
        return True
    words.index = start
    return bool(words.phrase([finding.answer], french_names(moment.state))) and words.done


def _is_shown(text: Text, typed: str, moment: Moment[Any]) -> bool:
    return any(typed == _tokens(moment.history.voice(each)(text)) for each in languages())


def _tokens(text: str) -> str:
    return fold(text.replace(",", " "))


def _expect(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    wanted = not words.take("no")
    kind = words.maybe(_KINDS, plural=False)
    if kind is None and not wanted:
        raise words.error(Msg("After `no`, write {kinds}.", kinds=Listed(map(Typed, _KINDS), "or")))
    holds, found = _KINDS[kind](moment, words) if kind else _value(moment, words)
    return holds == wanted, found


def _rule(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    """A rule applies if an event cites it, or if it has the move wait on a choice."""
    asked = [moment.question.rule] if isinstance(moment.question, Choice) else []
    given = (rule for event in moment.events for rule in rules_cited(event))
    cited = list(dict.fromkeys([*given, *asked]))
    rules = _read_rules(moment, words)
    return set(rules) <= set(cited), Msg(
        "the last move cited {rules}" if cited else "the last move cited no rule",
        rules=Listed(cited),
    )


def _event(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    types = {type_of(kind): kind for kind in moment.ruleset.reducer_of}
    kind = types[words.name(list(types), "event type")]
    wanted = {}
    while not words.done:
        pair = words.peek()
        key, equals, value = pair.partition("=")
        if not equals or key not in kind.__struct_fields__:
            raise words.error(
                Msg(
                    "Write FIELD=VALUE, with one of {struct_fields}.",
                    struct_fields=Listed(kind.__struct_fields__),
                )
            )
        wanted[key] = _tokens(value)
        words.index += 1
    seen = [
        {key: _field(event, key) for key in wanted}
        for event in moment.events
        if type(event) is kind
    ]
    holds = any({key: _tokens(value) for key, value in each.items()} == wanted for each in seen)
    if seen:
        return holds, Msg(
            "the last move gave {kind} {value}",
            kind=type_of(kind),
            value=Listed(each or "" for each in seen),
        )
    return False, Msg(
        "the last move gave {dict}", dict=Listed(dict.fromkeys(map(type_of, moment.events)))
    )


def _field(event: Event, key: str) -> str:
    value = getattr(event, key)
    return shown(tuple(map(str, value)) if isinstance(value, tuple) else value)


def _says(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    """In English, by names or by ids, unless the script names a language."""
    if words.done:
        raise words.error(Msg("The words to look for are missing."))
    story, wanted = Joined(map(moment.ruleset.tell, moment.events)), fold(words.rest())
    voices = [moment.history.voice(moment.language), *[Voice()] * (moment.language == SOURCE)]
    holds = any(wanted in fold(voice(story)) for voice in voices)
    return holds, Msg("the story is: {story}", story=voices[0](story))


def _question(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    question = moment.question
    known = words.maybe([question.kind]) if question else None
    kind = known or ("" if words.done else words.word("kind of question"))
    whom = words.rest()
    if question is None:
        return False, Msg("the game is over")
    asked = (question.seat(moment.state), *question.actors)
    holds = fold(kind) in ("", fold(question.kind)) and fold(whom) in ("", *map(fold, asked))
    return holds, Msg(
        "the question is {kind}, for {seat}: {prompt}",
        kind=Typed(question.kind),
        seat=Name(asked[0]),
        prompt=question.prompt,
    )


def _answers(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    question = moment.question
    legal = [answer.text for answer in question.answers(moment.state)] if question else []
    holds = sorted(_read_names(moment, words, legal)) == sorted(legal)
    return holds, Msg("the answers are {legal}", legal=Listed(map(Typed, legal), "") or told(""))


_KINDS = {
    "rule": _rule,
    "event": _event,
    "says": _says,
    "question": _question,
    "answers": _answers,
}


def _value(moment: Moment[Any], words: Words) -> tuple[bool, Text]:
    values = values_of(moment.ruleset, moment.state)
    subject, attribute = read_value_name(moment.ruleset, moment.state, values, words)
    actual = values[subject].get(attribute, 0)
    negated = words.take("not")
    found = Msg("{what} is {value}", what=value_name(subject, attribute), value=told(actual))
    if words.done:
        raise words.error(Msg("The value is missing: {found}.", found=found))
    return _compare(moment, actual, words) != negated, found


def _compare(moment: Moment[Any], actual: Value, words: Words) -> bool:
    if order := _ORDERS.get(words.peek()):
        words.index += 1
        if isinstance(actual, str):
            raise Unreadable(Msg("{actual} is no number.", actual=shown(actual)), words.column)
        size = len(actual) if isinstance(actual, tuple) else actual
        return order(size, words.number("value", low=-(10**6)))
    if words.take("has"):
        have = list(actual) if isinstance(actual, tuple) else [shown(actual)]
        wanted = _read_names(moment, words, have)
        return bool(wanted) and all(wanted.count(name) <= have.count(name) for name in wanted)
    start = words.index
    spelt = words.maybe((*_EMPTY, "yes"), plural=False)
    words.index, spelt = start, spelt if words.done else None
    typed = words.rest()
    if not actual:
        return spelt in _EMPTY or fold(typed) in _EMPTY
    if isinstance(actual, int):
        return (spelt or typed.lower().removeprefix("+")) in (shown(actual), str(int(actual)))
    said = _tokens(typed)
    if isinstance(actual, str) and (
        said == _tokens(actual) or _is_shown(told(actual), said, moment)
    ):
        return typed.startswith("-") == actual.startswith("-")
    words.index = start
    have = list(actual) if isinstance(actual, tuple) else [actual]
    return sorted(_read_names(moment, words, have)) == sorted(have)


def _read_names(moment: Moment[Any], words: Words, known: Sequence[str]) -> list[str]:
    """The rest of the line as names: those of `known` where they match, else as typed."""
    french = french_names(moment.state)
    names = []
    while not words.done:
        names.append(
            words.maybe(list(known), french) or words.phrase(known, french) or words.text("name")
        )
    return names
