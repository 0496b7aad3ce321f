"""The causes of every event of a game, with one run of each procedure.

`why` also tries other values and readings, and looks back through the game. For thousands of events
that would take minutes, so here an event has its chain, its grounds and its rules, and the
secondary and house values of the records that they name.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from deadreckon.core.catalogue import Rule, is_kernel
from deadreckon.core.content import record_types, records
from deadreckon.core.engine.briefs import brief_of
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_in
from deadreckon.core.engine.views import redact_step, view_of
from deadreckon.core.words import fold
from deadreckon.events.kernel import ContentDefined
from deadreckon.events.message import Msg
from deadreckon.events.step import RULED, MoveInput
from deadreckon.replays.disputes import prose
from deadreckon.replays.disputes.causes import Place, Procedure
from deadreckon.replays.disputes.narration import Happening, Stage
from deadreckon.replays.disputes.prose import Line
from deadreckon.replays.disputes.provenance import Unprinted, Watch
from deadreckon.replays.disputes.summary import BY_THE_REFEREE, headline
from deadreckon.replays.story import input_in_words

Account = tuple[list[int], list[int]]
"""The lines of the short answer, and those of the whole."""

_BRIEF_GROUNDS = 2
_BRIEF_EVENTS = 4


class Accounts:
    """A line is spoken and stored once, by `keep`, and goes by the number that this gives it."""

    def __init__(self, history: History[Any], seat: str | None, keep: Callable[[Line], int]):
        self._history, self._seat, self._keep = history, seat, keep
        self._last = -1
        self._procedure: Procedure
        self._happenings: dict[Place, tuple[Happening, list[int], list[int]]] = {}
        self._inputs: dict[int, list[int]] = {}
        self._book: _Book

    def of_step(self, at: int, through: int) -> Iterator[tuple[int | None, Account]]:
        """That of each event with a sentence, and of the step. Ask in order, up to `through`."""
        if at > self._last:
            self._run(at, through)
        procedure = self._procedure
        known = [place for place in self._happenings if place[0] <= at]
        own = [place for place in known if place[0] == at]
        noted = [p for p in known if self._happenings[p][0].type in BY_THE_REFEREE]
        for place in own:
            chain = {*procedure.chain(place), *(each for each in noted if each < place)}
            told = sorted(chain & self._happenings.keys())
            yield place[1], self._account(at, [place], told, procedure.explains(place))
        first = {each.index for each in headline([self._happenings[p][0] for p in own])}
        outcome = [place for place in own if place[1] in first] or own[-1:]
        yield None, self._account(at, outcome, known, not procedure.difference)

    def _run(self, at: int, through: int) -> None:
        history, steps = self._history, self._history.steps
        self._last = at
        while self._last < through and not steps[self._last].resting:
            if not all(isinstance(steps[n].input, RULED) for n in (self._last, self._last + 1)):
                break
            self._last += 1
        procedure = self._procedure = Procedure(history, self._last, self._seat)
        own = steps[at : self._last + 1]
        defines = any(isinstance(e, ContentDefined) for each in own for e in each.events[:2])
        if defines or not isinstance(steps[at].input, MoveInput):
            self._book = _Book(history, self._last, self._seat, self._keep)
        self._happenings, self._inputs = {}, {}
        for number in procedure.numbers:
            step = redact_step(steps[number], self._seat)
            move = input_in_words(step.by, said_in(step))
            told = Msg("{move} (step {step})", move=move, step=number)
            self._inputs[number] = [self._keep(Line(told, 1, "strong"))] if move else []
            for each in procedure.happenings(number):
                stage = Stage(step=number, by="", said="", happenings=(each,))
                lines = [*map(self._keep, prose.of_stage(stage, 2))]
                grounds = [ground for ground in each.grounds if ground.text][:_BRIEF_GROUNDS]
                brief = [Line(each.text, 0, "strong", each.rules), *prose.of_reasons(grounds)]
                self._happenings[number, each.index] = each, lines, [*map(self._keep, brief)]

    def _account(self, at: int, outcome: list[Place], told: list[Place], is_ruled: bool) -> Account:
        happenings, book = self._happenings, self._book
        brief = [line for place in outcome[:_BRIEF_EVENTS] for line in happenings[place][2]]
        whole: list[int] = []
        for number in dict.fromkeys([self._procedure.numbers[0], *(n for n, _ in told), at]):
            whole += self._inputs[number]
            whole += (line for place in told if place[0] == number for line in happenings[place][1])
        if not is_ruled:
            text = Msg("Today's rules give something else here: see the audit.")
            brief.append(self._keep(Line(text, 0, "no")))
        latest = [happenings[place][0] for place in (*outcome, *reversed(told))]
        rules = tuple(dict.fromkeys(rule for each in latest for rule in each.cited()))
        short, grounds = book.lines(rules, book.among(n for each in latest for n in each.names))
        return [*(brief or [self._keep(Line(Msg("Nothing follows.")))]), *short], whole + grounds


class _Book:
    """The rules and records as they stand after a step, as lines."""

    def __init__(
        self, history: History[Any], at: int, seat: str | None, keep: Callable[[Line], int]
    ) -> None:
        self._history, self._at, self._seat, self._keep = history, at, seat, keep
        self._lines: dict[object, Account] = {}
        self._known: dict[str, Rule] = {}
        self._warnings: dict[object, list[int]] = {}
        self._of_rule: dict[str, Account] = {}
        self._values: dict[str, tuple[Unprinted, ...]] = {}

    @cached_property
    def _state(self) -> Any:
        return view_of(self._history.ruleset, self._history.state_at(self._at), self._seat)

    @cached_property
    def _rules(self) -> Mapping[str, Rule]:
        return self._history.rules(self._at)

    @cached_property
    def _records(self) -> set[str]:
        content = self._state.content
        return {name for kind in record_types(type(content)) for name in records(content, kind)}

    def among(self, names: Iterable[str]) -> tuple[str, ...]:
        """Those that are of records."""
        return tuple(sorted(self._records.intersection(names)))

    def lines(self, ids: tuple[str, ...], names: tuple[str, ...]) -> Account:
        """The first rule in short, and all in full with what of them is not printed."""
        if (ids, names) not in self._lines:
            known = [each for each in ids if each in self._known or self._is_told(each)]
            stated = [self._stated(each) for each in known]
            whole = [self._keep(Line(Msg("Rules"), 0, "heading"))] if stated else []
            whole += (line for _, lines in stated for line in lines)
            own = tuple(each for each in known if self._known[each].provenance != "printed")
            whole += self._not_printed(own, tuple(filter(self._unprinted, names)))
            self._lines[ids, names] = stated[0][0] if stated else [], whole
        return self._lines[ids, names]

    def _not_printed(self, ids: tuple[str, ...], names: tuple[str, ...]) -> list[int]:
        if (ids, names) not in self._warnings:
            values = [each for name in names for each in self._unprinted(name)]
            lines = prose.of_unprinted([self._known[each] for each in ids], values)
            self._warnings[ids, names] = [*map(self._keep, lines)]
        return self._warnings[ids, names]

    def _is_told(self, rule: str) -> bool:
        return not is_kernel(rule) and rule in self._rules

    def _stated(self, rule: str) -> Account:
        if rule not in self._of_rule:
            short = Line(brief_of(self._history.ruleset, rule, self._state).short, rules=(rule,))
            whole = prose.of_rules([self._known.setdefault(rule, self._rules[rule])])
            self._of_rule[rule] = [self._keep(short)], [*map(self._keep, whole)]
        return self._of_rule[rule]

    def _unprinted(self, name: str) -> tuple[Unprinted, ...]:
        if name not in self._values:
            found = Watch(self._history, self._seat, is_blind=True).unprinted(
                self._at, {fold(name)}
            )
            self._values[name] = tuple(each for each in found if each.name == name)
        return self._values[name]
