"""The rules as one game has them: with its own values, and its own readings."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from deadreckon.core.catalogue import OURS, Catalogue, Rule
from deadreckon.core.state import State
from deadreckon.events.message import Joined, Msg, Phrase, Text, Typed

Shipped = Callable[[], State[Any]]


class Statements(Mapping[str, Rule]):
    """Each is worked out when it is asked for. With no `state`, it has the shipped values."""

    def __init__(
        self,
        rules: Mapping[str, Rule],
        catalogue: Catalogue,
        shipped: Shipped,
        state: State[Any] | None,
    ) -> None:
        self._rules = rules
        self._catalogue = catalogue
        self._quotes = catalogue.quotes
        self._shipped = shipped
        self._state = state

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __contains__(self, rule_id: object) -> bool:
        return rule_id in self._rules

    def __getitem__(self, rule_id: str) -> Rule:
        rule = self._rules[rule_id]
        rule = self._quoting(rule) if rule_id in self._quotes else _worded(rule)
        notes = list(self._readings(rule_id))
        return replace(rule, statement=Joined([rule.statement, *notes])) if notes else rule

    def _quoting(self, rule: Rule) -> Rule:
        quotes = self._quotes[rule.id]
        usual = dict(quotes(self._shipped()))
        usual.pop("provenance", None)
        own = usual | dict(quotes(self._state) if self._state is not None else {})
        provenance: Any = own.pop("provenance", "house")
        stated = replace(_worded(rule), statement=Msg(str(rule.statement), **own))
        if own == usual:
            return stated
        return replace(stated, provenance=provenance, source=Msg("this game's own content"))

    def _readings(self, rule_id: str) -> Iterator[Text]:
        if self._state is None:
            return
        for name, option in self._catalogue.options.items():
            reading = option.of(self._state)
            if option.rule == rule_id and reading != option.default and reading in option.readings:
                yield Msg(
                    "This game reads it as {option}={reading}: {meaning}.",
                    option=Typed(name),
                    reading=Typed(reading),
                    meaning=option.worded().readings[reading],
                )


def _worded(rule: Rule) -> Rule:
    return replace(
        rule,
        statement=_phrase(rule.statement),
        source=OURS if rule.source == OURS else _phrase(rule.source),
    )


def _phrase(text: Text) -> Text:
    return Phrase(text) if isinstance(text, str) else text
