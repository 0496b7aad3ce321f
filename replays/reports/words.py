"""How a report's columns and cells are read. Its rows keep their ids, in any language."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Listed, Msg, Name, Phrase, Text, Typed
from deadreckon.events.voice import Message, Noun, Voice

EVERYONE = "(everyone)"
NAMED_IN = "named_in"
"""A key of rows that is no column: a ruleset that has names for the row's ids."""
_STAND_INS = {
    ("player", EVERYONE): Msg("(everyone)"),
    ("player", "(no player)"): Msg("(no player)"),
    ("killer", "(nobody)"): Msg("(nobody)"),
    ("bot", "people"): Msg("people"),
    ("result", "not over"): Msg("not over"),
    ("scenario", "a position"): Msg("a position"),
}
"""What the SQL gives where there is no id."""
_KINDS = {"why": "purpose", "dice": "dice", "goal": "value", "side": "value"}
_AS_WRITTEN = ("rule", "one_reason")
_TYPED = ("move", "option", "reading")
_DOERS = ("killer", "who")
_LISTS = ("party", "winners")


class Amount(Message):
    """What is possible is never shown as 0%, nor what is uncertain as 100%."""

    __slots__ = ("percent", "value")

    def __init__(self, value: float, percent: bool = False) -> None:
        self.value = value
        self.percent = percent

    def noun(self, voice: Voice) -> Noun:
        value = self.value
        if not self.percent:
            is_small = 0 < abs(value) < 0.01
            return Noun(
                voice.say(value, "," if type(value) is int else ".2g" if is_small else ",.2f")
            )
        if 0 < value < 0.0005:
            return Noun(f"<{voice.say(0.001, '.1%')}")
        return Noun(
            f">{voice.say(0.999, '.1%')}" if 0.9995 <= value < 1 else voice.say(value, ".1%")
        )


class Of(Message):
    """A message in the words of one ruleset, since a report may cover several."""

    __slots__ = ("ruleset", "text")

    def __init__(self, ruleset: str, text: Text) -> None:
        self.ruleset = ruleset
        self.text = text

    def noun(self, voice: Voice) -> Noun:
        is_plain = type(voice) is Voice
        return (voice if is_plain else voice_for(self.ruleset, voice.language)).noun_of(self.text)


@cache
def voice_for(ruleset: str, language: str) -> Voice:
    return get_ruleset(ruleset).voice(language) if ruleset in ruleset_ids() else voice_of(language)


def heading(column: str) -> Text:
    return Name(column, "column")


def cell(row: Mapping[str, Any], column: str, *, percent: bool = False) -> Text:
    value = row[column]
    if value is None or isinstance(value, Message):
        return value or ""
    if not isinstance(value, str):
        return Amount(value, percent)
    named = _STAND_INS.get((column, value)) or _named(column, value)
    ruleset = row.get("ruleset") or row.get(NAMED_IN)
    return Of(ruleset, named) if ruleset else named


def _named(column: str, value: str) -> Text:
    if column in _AS_WRITTEN:
        return value
    if column in _TYPED:
        return Typed(value)
    if column in _DOERS:  # A log may blame several kinds of figure at once.
        return Listed(Name(each, "doer") for each in re.split(", | and ", value))
    if column == "weapon" and " and " in value:  # One in each hand.
        return Listed(Name(each, column) for each in value.split(" and "))
    if column == "target" and " " in value:  # An objective may go by its scenario's title.
        return Phrase(value)
    if column in _LISTS:
        return Listed(map(Name, value.split(", ")), "")
    return Name(value, _KINDS.get(column, column))
