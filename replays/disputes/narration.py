"""Steps told in full: each die, each modifier and its source, each choice and each rule."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from deadreckon.core.engine.views import redact, withholds
from deadreckon.core.errors import Reason
from deadreckon.core.grounds import Ground, Kept
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.sentences import USUAL
from deadreckon.core.values import rules_cited
from deadreckon.events.event import Event, fields_of, type_of
from deadreckon.events.kernel import DiceRolled, Modifier
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, names

_ANSWERS_SHOWN = 12


class Happening(Struct, frozen=True, kw_only=True):
    """The event at `index` of its step. `names` are the texts that it holds: figures, cards.

    `behind` are the grounds of its causes, and of theirs, with each cause's own rule.
    """

    index: int
    type: str
    text: Text
    rules: tuple[str, ...]
    modifiers: tuple[Reason, ...] = ()
    dice: tuple[Text, ...] = ()
    names: tuple[str, ...] = ()
    weight: int = USUAL
    grounds: tuple[Ground, ...] = ()
    behind: tuple[Ground, ...] = ()
    fields: dict[str, Any] = field(default_factory=dict)

    def cited(self) -> list[str]:
        """Its own rules, then those of its grounds and modifiers."""
        grounds = (rule for each in self.grounds for rule in each.rules)
        return [*self.rules, *grounds, *(each.rule for each in self.modifiers)]


class Asking(Struct, frozen=True, kw_only=True):
    """Who must choose what. `answers` has the first few, and `more` says that there are others."""

    kind: str
    who: Text
    prompt: Text
    rule: str
    answers: tuple[str, ...] = ()
    more: bool = False
    default: str = ""
    dice: int = 0
    faces: tuple[str, ...] = ()
    """For a roll: how many dice, and what each can show."""


class Stage(Struct, frozen=True, kw_only=True):
    """One input and what followed. An input that answers a question inside a move has `asked`.

    `grounds` say what might have stopped a move, and why it did not.
    """

    step: int
    by: str
    said: str
    happenings: tuple[Happening, ...]
    asked: Asking | None = None
    grounds: tuple[Ground, ...] = ()


def happenings(
    ruleset: Ruleset[Any],
    events: Iterable[Event],
    seat: str | None,
    start: int = 0,
    kept: Kept | None = None,
) -> tuple[Happening, ...]:
    """The events that have a sentence, as `seat` may know them. `start` is the first's index."""
    found: list[Happening] = []
    for index, event in enumerate(events, start):
        told = happening(ruleset, redact(event, seat), index)
        if kept:
            chain = kept.chain(event)[1:]
            behind = (g for each in chain for g in (*_own(each), *kept.of(each).grounds))
            told = replace(told, grounds=kept.of(event).grounds, behind=(*dict.fromkeys(behind),))
        found += [told] if told.text else []
    return tuple(found)


def _own(event: Event) -> Iterator[Ground]:
    rule, *others = rules_cited(event)
    yield Ground(rule, "", tuple(others))


def happening(ruleset: Ruleset[Any], event: Event, index: int) -> Happening:
    held = list(_leaves(astuple(event)))
    return Happening(
        index=index,
        type=type_of(event),
        text=ruleset.tell(event),
        rules=tuple(dict.fromkeys((event.rule, *event.cites))),
        modifiers=tuple(_modifier(each) for each in held if isinstance(each, Modifier)),
        dice=tuple(_dice(event)) if isinstance(event, DiceRolled) else (),
        names=tuple(dict.fromkeys(_names(event, held))),
        weight=ruleset.weight_of(event),
        fields=fields_of(event),
    )


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, Struct) and not isinstance(value, Modifier):
        value = astuple(value)
    if isinstance(value, (tuple, list, dict)):
        yield from (leaf for each in value for leaf in _leaves(each))
    else:
        yield value


def _names(event: Event, held: Iterable[object]) -> Iterator[str]:
    for each in held:
        name = each.source if isinstance(each, Modifier) else each
        if isinstance(name, str) and name and name != event.rule and name not in event.cites:
            yield name


def _modifier(modifier: Modifier) -> Reason:
    amount, what = modifier.amount, Name(modifier.what, "modifier")
    change: Text = Joined([f"{amount:+}", what]) if amount else what
    if amount and modifier.what == "dice":
        change = Msg("{n:+} {n:die|dice}", n=amount)
    elif amount and modifier.what == "target":
        change = Msg("{n:+} to the number needed", n=amount)
    return Reason(modifier.rule, Joined([Name(modifier.source, "source"), change], ": "))


def _dice(roll: DiceRolled) -> Iterator[Text]:
    """How each die fared. Dice that are just read have no more to say than their faces."""
    if not (roll.target or roll.success):
        return
    faces = (Name(str(face), "face") for face in dict.fromkeys(roll.success))
    needed = f"{roll.target}+" if roll.target else Listed(faces, "or")
    for number, face in enumerate(roll.faces, 1):
        yield Msg(
            "die {number} shows {face}: a success"
            if roll.succeeds(face)
            else "die {number} shows {face}: it fails, needing {needed}",
            number=number,
            face=Name(str(face), "face"),
            needed=needed,
        )


def asking(
    ruleset: Ruleset[Any], state: Any, question: Question[Any, Any], seat: str | None = None
) -> Asking:
    """An open question. Where there are secrets, its answers are only for those who are asked."""
    is_open = not withholds(ruleset, seat) or is_asked(state, question, seat)
    is_listed = is_open and not isinstance(question, (RollQuestion, DrawQuestion))
    answers = list(islice(question.answers(state), _ANSWERS_SHOWN + 1)) if is_listed else []
    pool = question.pool if isinstance(question, RollQuestion) else None
    return Asking(
        kind=question.kind,
        who=Msg("the players") if question.shared else names(question.actors, "or"),
        prompt=question.prompt,
        rule=question.rule,
        answers=tuple(answer.text for answer in answers[:_ANSWERS_SHOWN]),
        more=len(answers) > _ANSWERS_SHOWN or bool(answers and question.forms()),
        default=question.default,
        dice=pool.count if pool else 0,
        faces=tuple(dict.fromkeys(map(str, pool.die.sides))) if pool else (),
    )


def is_asked(state: Any, question: Question[Any, Any], seat: str | None) -> bool:
    return seat in map(state.seat_of, question.actors) or (question.shared and seat in state.seats)
