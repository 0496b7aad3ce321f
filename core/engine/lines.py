"""One typed line as the inputs that it stands for: `Asim e2; open f2 5`, `draw 174 169`.

A line that reads as one input is just that.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from deadreckon.core.chance import SCRIPTED, TABLE, Chance
from deadreckon.core.engine.answers import Heard, hear, uncalled_for
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.engine.referee import move_entry
from deadreckon.core.errors import Refused, Unreadable
from deadreckon.core.lacking import VALUES, takes_new_cards
from deadreckon.core.questions import DrawQuestion, Question, RollQuestion, Turn, french_names
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import Words
from deadreckon.events import limits
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Joined, Msg, Text, Typed
from deadreckon.events.step import AS_PLAYED, CHANCE_KINDS, Step, Waiver

MOST_PARTS = 100
_MOST_WORDS = 40
"""Of a part that holds several inputs."""
_PART = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^;])+')
_WALK = "move"


class UnknownCard(Unreadable):
    """A name that no card has. `confirmed` is the same line, with that card taken as a new one."""

    def __init__(self, error: Unreadable, line: str, name: str) -> None:
        start, _, end = line.rpartition(name)
        self.confirmed = f"{start}new {name}{end}"
        remedy = Msg(
            "If {name!r} is a card that we lack, confirm it with `{line}`.",
            name=name,
            line=Joined([Typed("draw new"), name]),
        )
        super().__init__(Joined([error.message, remedy], "\n"), error.column)


class Inputs:
    """Those of a line, as a source. `part` is the one that it gave last, as it was typed.

    With `defaults`, a choice that goes without saying is made when a part is no answer to it.
    Only where the dice are real can a move have its dice after it.
    """

    def __init__(
        self,
        ruleset: Ruleset[Any],
        text: str,
        seat: str | None = None,
        waiver: Waiver | None = None,
        *,
        defaults: bool = False,
        is_real: bool = True,
    ) -> None:
        self._ruleset, self._seat, self._waiver, self._defaults = ruleset, seat, waiver, defaults
        self._text, self._is_real = text, is_real
        self._parts = deque(
            filter(None, map(str.strip, _PART.findall(text[: limits.MOVE_CHARACTERS + 1])))
        )
        self._actor = ""
        self._way: list[str] = []
        self._dice = ""
        """What was left of a part after its move: dice or cards."""
        self._given = 0
        self.part = ""
        self.new_card = ""
        """What the part would name, if it is meant for a card that the game lacks."""
        self.is_plain = True
        """Whether it has been a single input so far."""

    @property
    def rest(self) -> str:
        return self._dice or " ".join(self._way) or "; ".join(self._parts)

    def __call__(self, state: Any, question: Question[Any, Any]) -> Entry | Stop:
        if self._given and not self.rest:
            return STOP
        question.skippable &= self._is_real  # A branch may have left its real dice for a seed.
        if takes_new_cards(self._ruleset, state, question) and not (self._dice and self.new_card):
            self.new_card = _card_in(self._dice or next(iter(self._parts), ""))
        elif not self._dice:
            self.new_card = ""
        return move_entry(self.first(state, question), self._seat, self._waiver)

    def first(self, state: Any, question: Question[Any, Any]) -> str:
        """Take the first input of what is left."""
        self._state, self._question = state, question
        self._given += 1
        is_alone = (
            ";" not in self._text or not self._parts or len(self._text) > limits.MOVE_CHARACTERS
        )
        if self._given == 1 and (self._is_meant(self._text) or (is_alone and not self._is_short())):
            self._parts.clear()
            return self._text
        self.is_plain = is_alone and self._given == 1 and not self._default()
        if self._given > 4 * MOST_PARTS or len(self._parts) > MOST_PARTS:
            raise Unreadable(Msg("A line holds at most {most} inputs.", most=MOST_PARTS))
        return self._next()

    def _next(self) -> str:
        question = self._question
        is_chance = isinstance(question, (RollQuestion, DrawQuestion))
        if self._way and isinstance(question, Turn):
            return self._stride()
        if self._dice or self._way:
            if self._dice and is_chance:
                typed, self._dice = self._dice, ""
                return next(self._split(typed), typed)
            return self._default() or self._unwanted()
        for count in range(min(len(self._parts), 12), 1, -1):
            if self._is_meant(whole := self._spoken("; ".join([*self._parts][:count]))):
                self.part = "; ".join(self._parts.popleft() for _ in range(count))
                return whole
        self.part = self._parts[0]
        found = next(self._short_forms(self.part), None)
        if found is None and (default := self._default()):
            return default
        self._parts.popleft()
        return found or self._spoken(self.part)

    def _is_short(self) -> bool:
        """Whether a line of one part has a short form, or a default may be taken before it."""
        trial = Inputs(
            self._ruleset, "", self._seat, defaults=self._defaults, is_real=self._is_real
        )
        trial._state, trial._question = self._state, self._question
        if not self._parts or len(self._text) > limits.MOVE_CHARACTERS:
            return False
        part = self._parts[0]
        is_named = ":" not in part and trial._spoken(part) != part
        return bool(is_named or next(trial._short_forms(part), "") or self._default())

    def _short_forms(self, typed: str) -> Iterator[str]:
        text = self._spoken(typed)
        if self._is_meant(text):
            yield text
        if isinstance(self._question, Turn):
            yield from self._bare_place(text)
        yield from self._split(text) if self._is_real else ()

    def _spoken(self, typed: str) -> str:
        """With its speaker: the name that it starts with, or for a move the last one named."""
        state, words = self._state, Words.typed(typed.replace(":", " ", 1))
        named = words.maybe(self._ruleset.actors(state), french_names(state), plural=False)
        if named and not words.done and not self._is_answer(typed):
            self._actor = named
            return f"{named}: {typed[words.column :]}"
        is_move = isinstance(self._question, Turn) and self._actor and ":" not in typed
        return f"{self._actor}: {typed}" if is_move else typed

    def _is_answer(self, typed: str) -> bool:
        return ":" not in typed and not isinstance(self._question, Turn) and self._is_meant(typed)

    def _bare_place(self, text: str) -> Iterator[str]:
        actor, _, place = text.rpartition(": ")
        heard = self._heard(f"{actor}: {_WALK} {place}" if actor else f"{_WALK} {place}")
        if not isinstance(heard, Heard):
            return
        self._actor, words = heard.answer.actor, Words.typed(place)
        ways = self._ruleset.ways(self._state, self._actor, words)
        if not ways or not words.done:
            yield f"{self._actor}: {_WALK} {place}"
        elif ways[1:]:
            shown = [Joined(way, " ") for way in ways[:2]]
            raise Unreadable(
                Msg(
                    "More than one way to {place} is shortest: {one}, or {other}. Name a zone on "
                    "the way, then `;`.",
                    place=place,
                    one=shown[0],
                    other=shown[1],
                )
            )
        else:
            self._way = list(ways[0])
            yield self._stride()

    def _stride(self) -> str:
        """As far along the way as one move goes."""
        moves = [f"{self._actor}: {_WALK} {place}" for place in self._way]
        legal = (n for n in range(len(moves) - 1, 0, -1) if self._is_legal(moves[n]))
        del self._way[: (count := next(legal, 0)) + 1]
        return moves[count]

    def _split(self, text: str) -> Iterator[str]:
        """The longest start of a part that is an input, if dice or cards could follow it."""
        cuts = [found.start() for found in re.finditer(r"[\s,]+", text)]
        starts = [text, *(text[:cut] for cut in cuts[:_MOST_WORDS][::-1])]
        is_draw = isinstance(self._question, DrawQuestion)
        for start in starts:
            rest = text[len(start) :].strip(" ,")
            is_roll = isinstance(self._question, RollQuestion) and rest[:1].isdigit()
            could_follow = is_draw or not rest or (not is_roll and _starts_dice(rest))
            if could_follow and self._is_meant(start):
                self._dice = rest
                yield start

    def _default(self) -> str:
        question = self._question
        coming = "" if self._dice or self._way else next(iter(self._parts), "")
        default = implied_by(self._ruleset, self._state, question, coming)
        if isinstance(question, Turn):
            is_cards = question.closing and self._parts and Words.typed(self._parts[0]).take("draw")
            default = question.closing if is_cards else ""
        return default if self._defaults and default and self._is_legal(default) else ""

    def _unwanted(self) -> str:
        raise Unreadable(uncalled_for(self.rest, self._question))

    def _heard(self, text: str) -> Heard | Refused | None:
        try:
            return hear(self._ruleset, self._state, self._question, text, self._seat)
        except Refused as refused:
            return refused
        except Unreadable:
            return None

    def _is_meant(self, text: str) -> bool:
        """Whether it reads as an input for this question, legal or not."""
        heard = self._heard(text)
        if isinstance(heard, Heard):
            return not (heard.untimely and self._default())
        return heard is not None

    def _is_legal(self, text: str) -> bool:
        heard = self._heard(text)
        return isinstance(heard, Heard) and not heard.reasons


def implied_by(ruleset: Ruleset[Any], state: Any, question: Question[Any, Any], move: str) -> str:
    """The answer that goes without saying, where `move` is typed in its place."""
    words = Words.typed(move.replace(":", " ", 1))
    mover = question.default and words.maybe(ruleset.actors(state), french_names(state))
    return question.implied(state, mover) if mover and not words.done else question.default


def _card_in(part: str) -> str:
    words = Words.typed(part.rpartition(":")[2])
    words.take("draw")
    is_name = not words.take("new", "roll", VALUES) and not re.search(r"(^|\s)\d+\s", words.line)
    return words.rest()[: limits.NAME_CHARACTERS] if is_name else ""


def _starts_dice(rest: str) -> bool:
    return rest[:1].isdigit() or Words.typed(rest).take(*CHANCE_KINDS)


def record_line(
    recorder: Recorder[Any],
    text: str,
    seat: str | None = None,
    waiver: Waiver | None = None,
    *,
    key: str = "",
    chance: Chance | None = None,
    defaults: bool | None = None,
) -> list[Step]:
    """Record all of a line, or raise.

    With real dice nothing is then written. With any others, a refusal must not take back a roll
    that was seen: the line stands through its last roll or draw.
    """
    history = recorder.history
    waiver = waiver or (AS_PLAYED if history.opened.as_played else None)
    is_real = history.identity().chance in (TABLE, SCRIPTED)
    line = Inputs(
        history.ruleset,
        text,
        seat,
        waiver,
        defaults=is_real if defaults is None else defaults,
        is_real=is_real,
    )
    first = history.head + 1

    def kept(played: Sequence[Played]) -> Sequence[Played]:
        seen = [n for n, each in enumerate(played, 1) if any(e.reveals for e in each.events)]
        return () if is_real else played[: max(seen, default=0)]

    try:
        steps = recorder.play(line, chance, key=key, kept=kept)
    except (Refused, Unreadable) as error:
        told = error if line.is_plain else _naming(error, line.part, history.head + 1 - first)
        if isinstance(told, Unreadable) and line.new_card:
            told = UnknownCard(told, text, line.new_card)
        raise told from None
    if not steps:
        raise recorder.over(text)
    return steps


def _naming(error: Refused | Unreadable, part: str, recorded: int) -> DeadreckonError:
    left: Text = Msg(
        "The line stands through its last roll or draw: {n:# step was|# steps were} recorded."
        if recorded
        else "Nothing of the line was recorded.",
        n=recorded,
    )
    if isinstance(error, Refused):
        error.note = left
        return error
    return Unreadable(Joined([Msg("In {part!r}:", part=part[:80]), error.message, left]))
