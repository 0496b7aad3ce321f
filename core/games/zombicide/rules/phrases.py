"""The little language of quests: a phrase is a verb and its arguments, such as `killed 3 walker`.

A form names each argument's kind in capitals, and brackets those that may be left out.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.terrain import COLOURS, EDGE_KINDS
from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.rules.places import place_names
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.words import Words, check_name, fold
from deadreckon.events.message import Msg, Typed

Arguments = list[str]
ALWAYS = "always"


class Occasion(Struct, frozen=True):
    """Who set a special rule off, and where. Either may be empty."""

    survivor: str = ""
    zone: str = ""


class Trigger(Struct, frozen=True):
    form: str


class Condition(Struct, frozen=True):
    """`aims` gives the zones that a bot should make for, while the condition is a goal.

    One that is `vacuous` holds wherever its tokens were never placed.
    """

    form: str
    holds: Callable[[State, Arguments], bool]
    aims: Callable[[State, Arguments], Iterable[str]] | None = None
    reads: Callable[[State, Arguments], Iterable[tuple[str, str]]] | None = None
    """The values that it rests on, for explanations."""
    vacuous: bool = False


class Effect(Struct, frozen=True):
    """One with nothing to `apply` is a standing rule, for the trigger `always`: see `standing`.

    `serves` tells a bot whether, with these arguments, it brings a condition's words nearer.
    """

    form: str
    apply: Callable[[Table, Arguments, Occasion], None] | None = None
    serves: Callable[[Arguments, Arguments], bool] | None = None


P = TypeVar("P", Trigger, Condition, Effect)

NAMES: dict[str, Callable[[State], Iterable[str]]] = {
    "ZONE": place_names,
    "COLOUR": lambda state: COLOURS,
    "LEVEL": lambda state: LEVELS,
    "ZOMBIE": lambda state: state.content.zombies,
    "CARD": lambda state: state.content.equipment,
    "TOKEN": lambda state: state.edition.tokens,
    "SKILL": lambda state: state.edition.skills(state.content),
}
"""What each kind of argument may be, besides `N` (a number), `NAME` (any word) and `EDGE`."""


def by_verb(*entries: P) -> dict[str, P]:
    return {entry.form.split()[0]: entry for entry in entries}


def comes_next(words: Words, keywords: Iterable[str]) -> bool:
    """Whether one of `keywords` is next, in any language. Nothing is read."""
    start, found = words.index, words.take(*keywords)
    words.index = start
    return found


def maybe_translated(words: Words, known: Collection[str]) -> str | None:
    """Where any word may stand as an id: the one of `known` whose name comes next, if one does."""
    is_id = words.peek() in known or not words.any_language
    return None if is_id else words.maybe(known, plural=False)


def read_phrase(state: State, words: Words, known: Mapping[str, P], what: str) -> str:
    """The next words as a phrase, in its proper spelling."""
    verb: str = words.name(list(known), what)
    form: str = known[verb].form
    return " ".join([verb, *read_arguments(state, words, form.split()[1:])])


def read_effect(state: State, words: Words, when: str) -> str:
    """An effect of a special rule with this trigger."""
    column, known = words.column, state.edition.effects
    effect = read_phrase(state, words, known, "effect")
    is_standing = known[effect.split()[0]].apply is None
    if when and is_standing != (when == ALWAYS):
        text = Msg(
            "`{effect}` is a standing rule: its trigger is `always`."
            if is_standing
            else "`{effect}` happens at one moment, so its trigger cannot be `always`.",
            effect=Typed(effect),
        )
        raise Unreadable(text, column)
    return effect


def read_condition(state: State, words: Words) -> str:
    negation = "not " if words.take("not") else ""
    return negation + read_phrase(state, words, state.edition.conditions, "condition")


def count_names(state: State) -> list[str]:
    """The counts that the rules keep, and those that the quest names."""
    known = [
        *state.counts,
        *(f"{deed}-{each}" for deed in ("taken", "activated") for each in COLOURS),
    ]
    known += [f"{deed}-{kind}" for deed in ("killed", "escaped") for kind in state.content.zombies]
    ruled = [phrase for each in state.specials for phrase in (*each.provided, *each.then)]
    phrases = (each.removeprefix("not ").split() for each in (*state.goals, *state.defeats, *ruled))
    return known + [arguments[0] for verb, *arguments in phrases if verb == "count"]


def read_arguments(state: State, words: Words, kinds: Collection[str]) -> Arguments:
    arguments = []
    for written in kinds:
        kind = written.strip("[]")
        cells = state.cells if kind == "ZONE" else None
        found: str | None
        if kind == "N":
            found = str(words.number("count", 0, 1000))
        elif kind == "NAME":
            found = maybe_translated(words, [*count_names(state), *state.edition.open_names])
            found = found or fold(check_name(words.word("name"), "count"))
        elif kind == "EDGE":
            found = EDGE_KINDS.read(words, state.edition.edges, "edge").name
        elif kind == "ZONE" and "EDGE" in kinds:
            found = words.name(state.map.zones, "zone", state.cells)
        elif kind == written:
            found = words.name(NAMES[kind](state), kind.lower(), cells)
        else:
            found = words.maybe(NAMES[kind](state), cells)
        if found is not None:
            arguments.append(found)
    return arguments


def holds(state: State, phrase: str) -> bool:
    """Whether a condition, in its proper spelling, is met."""
    is_denied, verb, arguments = taken_apart(phrase)
    return is_denied != bool(state.edition.conditions[verb].holds(state, arguments))


@lru_cache(maxsize=1024)
def taken_apart(phrase: str) -> tuple[bool, str, Arguments]:
    """Whether a condition starts with `not`, its verb, and its arguments, which are only read."""
    verb, *arguments = phrase.removeprefix("not ").split(" ")
    return phrase.startswith("not "), verb, arguments


def read_zombies(kinds: Mapping[str, object], line: str) -> tuple[int, str]:
    """A card's line, such as `2 walker`."""
    count, _, kind = line.partition(" ")
    if count.isascii() and count.isdigit() and len(count) < 3 and kind in kinds:
        return int(count), kind
    words = Words(line)
    number = words.maybe_number(0, 99)
    kind = words.name(kinds, "zombie")
    words.end()
    return (1 if number is None else number), kind
