"""A game in sentences."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Any

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_in, with_speaker
from deadreckon.core.engine.views import redact_step
from deadreckon.core.sentences import ROUTINE
from deadreckon.core.words import find, fold, unknown
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event, fields_of, type_of
from deadreckon.events.kernel import RoundBegan
from deadreckon.events.message import Joined, Msg, Name, Text, Typed
from deadreckon.events.step import CorrectionInput, MoveInput, Step


class Told(Struct, frozen=True):
    """The event at `index` of its step. `text` is empty for bookkeeping.

    A short story leaves out what is `routine`. `fields` are the event's own.
    """

    index: int
    round: int
    type: str
    rule: str
    text: Text
    routine: bool = False
    fields: dict[str, Any] = field(default_factory=dict)


class Passage(Struct, frozen=True):
    """One step: what `by` `said`, and what followed. It is not `live` if it was undone.

    `choice` is the kind of question that it answers, unless it is a move, a roll or a draw.
    """

    step: int
    round: int
    by: str
    said: str
    events: tuple[Told, ...]
    live: bool = True
    at: str = ""
    choice: str = ""

    def heading(self) -> Text:
        """Its input. A choice is headed by what was chosen: `Route: e3 (Fengbao)`."""
        by, said = self.by, self.said
        if self.choice and ": " not in said:
            chosen = Msg(
                "{what:cap}: {answer}", what=Name(self.choice, "question"), answer=Typed(said)
            )
            return Joined([chosen, by not in ("", said) and Joined(["(", Name(by), ")"], "")])
        is_anothers = by and ": " in said and not said.startswith(f"{by}: ")
        return Joined([input_in_words(by, said), is_anothers and Joined(["(", Name(by), ")"], "")])


class Filter(Struct, frozen=True, kw_only=True):
    """Which events to tell. Each field that is given must match; `*` is a wildcard in a rule.

    `everything` takes in bookkeeping and undone steps.
    """

    round: int | None = None
    figure: str = ""
    type: str = ""
    rule: str = ""
    everything: bool = False


def passage_for(
    history: History[Any], step: Step, seat: str | None, *, live: bool = True
) -> Passage:
    """One step of a history in words, with every event, as `seat` may know it."""
    worded, warnings = dict[int, Text](), list[Text]()
    if isinstance(step.input, CorrectionInput):
        from deadreckon.replays.corrections import copies_changed, untold

        worded = untold(history, step, seat)
        warnings = [Joined([each, "."], "") for each in copies_changed(history, step, seat)]
    ruleset, step = history.ruleset, redact_step(step, seat)
    told = []
    now = before = round_before(history, step.step)
    for index, event in enumerate(step.events):
        now = event.round if isinstance(event, RoundBegan) else now
        is_routine = ruleset.weight_of(event) == ROUTINE and event.rule != PLACEMENT
        text = worded.get(index) or ruleset.tell(event)
        text = Joined([text, *warnings]) if warnings and not index else text
        told.append(
            Told(index, now, type_of(event), event.rule, text, is_routine, fields_of(event))
        )
    said = said_in(step)
    return Passage(
        step.step, before, step.by, said, tuple(told), live, step.at, _choice(history, step)
    )


def _choice(history: History[Any], step: Step) -> str:
    asked = history.steps[history.previous(step.step)].question if step.step else None
    if not (asked and isinstance(step.input, MoveInput)) or asked.kind in ("turn", "roll", "draw"):
        return ""
    verbs = {move.verb for move in (*history.ruleset.moves, *history.ruleset.anytime)}
    first, *others = step.input.move.split() or [""]
    return "" if others and first in verbs else asked.kind


def input_in_words(by: str, said: str) -> Text:
    """An input with its speaker, as a player would type it."""
    return Joined(map(Typed, with_speaker(by, said).split("; ")), "; ")


def round_before(history: History[Any], step: int) -> int:
    """The round in which one step's input was given."""
    return history.round_after(history.previous(step))


def story(
    history: History[Any], at: int, seat: str | None = None, only: Filter | None = None
) -> Iterator[Passage]:
    """The steps up to `at`, as `seat` may know them."""
    only = _checked(history, only or Filter(), seat)
    narrowed = only.round is not None or only.figure or only.type or only.rule
    live = set(history.live(at))
    for step in history.steps[: at + 1]:
        if step.step in live or only.everything:
            seen = redact_step(step, seat)
            whole = passage_for(history, step, seat, live=step.step in live)
            kept = tuple(
                told for told in whole.events if _fits(only, told, seen.events[told.index])
            )
            if kept or not narrowed:
                yield replace(whole, events=kept)


def _checked(history: History[Any], only: Filter, seat: str | None) -> Filter:
    """A filter with proper names, so that a misspelt one is an error and not an empty story."""
    ruleset = history.ruleset
    types = [type_of(kind) for kind in ruleset.reducer_of]
    if only.rule and not any(_is_under(rule, only.rule) for rule in ruleset.rules):
        raise BadInput(unknown(only.rule, ruleset.rules, "rule"))
    figure = only.figure
    if figure:
        seen = (redact_step(step, seat) for step in history.steps)
        named = {name for step in seen for event in step.events for name in texts_in(event)}
        figure = find(figure, sorted(named), "figure")
    kind = find(only.type, types, "event type") if only.type else ""
    return replace(only, figure=figure, type=kind)


def _fits(only: Filter, told: Told, event: Event) -> bool:
    return (
        bool(told.text or only.everything or only.type)
        and only.round in (None, told.round)
        and only.type in ("", told.type)
        and (not only.rule or _cites(event, only.rule))
        and (not only.figure or only.figure in texts_in(event))
    )


def _cites(event: Event, pattern: str) -> bool:
    from deadreckon.core.values import rules_cited

    return any(_is_under(rule, pattern) for rule in rules_cited(event))


def _is_under(rule: str, pattern: str) -> bool:
    return fnmatchcase(rule, fold(pattern)) or rule.startswith(f"{fold(pattern)}.")


def texts_in(value: object) -> Iterable[str]:
    """Every text that an event holds."""
    if isinstance(value, str):
        return (value,)
    if isinstance(value, Struct):
        value = astuple(value)
    if isinstance(value, (tuple, list, dict)):
        return [name for each in value for name in texts_in(each)]
    return ()
