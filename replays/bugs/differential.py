"""Playing a game to another program, move by move, until its values differ from ours."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from deadreckon.core.chance import card_of
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import is_chance, said_by
from deadreckon.core.files.pack_errors import explain
from deadreckon.core.scripts.write import position_script
from deadreckon.core.values import Value, shown, values_of
from deadreckon.core.words import unknown
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import DRAWS, DiceRolled
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.events.step import CorrectionInput, MoveInput, OpenInput, Step
from deadreckon.replays.bugs.program import Program, Silence

Theirs = bool | int | float | str | tuple[str, ...] | None
Illegal = Mapping[int, Sequence[str]]
"""Moves that we refuse, by the step after which they are tried."""


class _Reply(Struct, frozen=True, forbid_unknown_fields=True):
    values: dict[str, dict[str, Theirs]] = field(default_factory=dict)
    refused: bool = False
    skip: bool = False


class Mismatch(Struct, frozen=True):
    """Two values, as a script writes them."""

    subject: str
    attribute: str
    ours: str
    theirs: str


class Difference(Struct, frozen=True, kw_only=True):
    """How the program parts from us on a `move`, or with none on a position.

    Its `kind` is `values`, `refused` (by it alone), `allowed` (by it alone) or `silent`. Our game
    shows it up to `step`.
    """

    kind: str
    step: int
    move: str = ""
    values: tuple[Mismatch, ...] = ()
    detail: Text = ""

    def is_like(self, other: "Difference") -> bool:
        return self._marks() == other._marks()

    def _marks(self) -> object:
        return self.kind, verb_of(self.move), {each.attribute for each in self.values}

    def message(self) -> Text:
        if self.kind == "refused":
            return Msg("Your program refuses `{move}`, which is legal.", move=self.move)
        if self.kind == "allowed":
            return Msg("Your program allows `{move}`, which is not legal.", move=self.move)
        head = Msg("After `{move}`:", move=self.move) if self.move else Msg("In this position:")
        lines = (
            Msg(
                "  {subject} {attribute} is {ours}, and your program has {theirs}.",
                **msgspec.structs.asdict(each),
            )
            for each in self.values
        )
        return Joined([head, *lines, self.detail], "\n")


def verb_of(move: str) -> str:
    return (move.partition(": ")[2] or move).partition(" ")[0]


class Comparer:
    """Only moves with one of `verbs` are sent, if any are given. `counts` tells how it went."""

    def __init__(self, program: Program, verbs: Collection[str] = ()) -> None:
        self._program, self._verbs = program, verbs
        self._has_answered = False
        self.counts: Counter[str] = Counter()

    def wants(self, move: str) -> bool:
        return not self._verbs or verb_of(move) in self._verbs

    def first_difference(self, history: History[Any], illegal: Illegal) -> Difference | None:
        """The program is given the position afresh after all that it did not play."""
        in_step = False
        for rest, steps in _stretches(history):
            moves: list[tuple[str, Sequence[Step]]] = [(each, ()) for each in illegal.get(rest, ())]
            is_move = bool(steps) and all(isinstance(each.input, MoveInput) for each in steps)
            moves += [(said_by(steps[0]), steps)] if is_move else []
            for move, own in moves:
                found: Difference | bool = False
                if self.wants(move):
                    found = in_step or self._position(history, rest)
                if found is True:
                    found = self._move(history, rest, move, own)
                if isinstance(found, Difference):
                    return found
                in_step = found
            in_step = in_step and is_move
        return None

    def _position(self, history: History[Any], at: int) -> Difference | bool:
        ruleset, state = history.ruleset, history.state_at(at)
        request = {
            "op": "position",
            "game": ruleset.id,
            "scenario": state.scenario,
            "script": position_script(ruleset, history.opened, state),
            "values": values_of(ruleset, state),
            "state": state,
        }
        if (content := msgspec.json.encode(state.content)) != self._program.knows:
            request["content"], self._program.knows = Raw(content), content
        reply = self._ask(request, at, "")
        if isinstance(reply, Difference):
            return reply
        self.counts["skipped"] += reply.skip or reply.refused
        return not (reply.skip or reply.refused) and (
            self._compared(history, at, "", reply) or True
        )

    def _move(
        self, history: History[Any], rest: int, move: str, steps: Sequence[Step]
    ) -> Difference | bool:
        """With no `steps` it is one that we refuse. Says whether the program is still with us."""
        actor, _, said = move.partition(": ") if ": " in move else ("", "", move)
        events = [event for step in steps for event in step.events]
        request = {
            "op": "move",
            "by": actor,
            "move": said,
            "rolls": [event.faces for event in events if isinstance(event, DiceRolled)],
            "draws": [card_of(event) for event in events if isinstance(event, DRAWS)],
            "answers": [said_by(each) for each in steps[1:] if not is_chance(history, each)],
        }
        at = steps[-1].step if steps else rest
        reply = self._ask(request, at, move)
        if isinstance(reply, Difference):
            return reply
        self.counts["skipped" if reply.skip else "moves"] += 1
        if reply.skip:
            return False
        if reply.refused == bool(steps):
            return Difference(kind="refused" if steps else "allowed", step=at, move=move)
        self.counts["refusals"] += reply.refused
        return (not reply.refused and self._compared(history, at, move, reply)) or True

    def _ask(self, request: object, at: int, move: str) -> _Reply | Difference:
        """Silence is a finding, unless the program has never said a word."""
        try:
            fields = self._program.ask(request)
        except Silence as silence:
            if not self._has_answered:
                raise
            return Difference(kind="silent", step=at, move=move, detail=silence.message)
        self._has_answered = True
        try:
            return msgspec.convert(fields, _Reply)
        except msgspec.ValidationError as error:
            key, message = explain(error, _Reply)
            raise _misread(Joined([key, message], ": ")) from None

    def _compared(
        self, history: History[Any], at: int, move: str, reply: _Reply
    ) -> Difference | None:
        ruleset, state = history.ruleset, history.state_at(at)
        values, found = values_of(ruleset, state), []
        for subject, row in reply.values.items():
            if subject not in values:
                raise _misread(unknown(subject, values, "subject"))
            known = {*values[subject], *ruleset.attributes(state, subject)}
            for attribute, theirs in row.items():
                ours = values[subject].get(attribute, 0)
                if attribute not in known and theirs:
                    raise _misread(unknown(attribute, sorted(known), f"value of {subject}"))
                # JavaScript writes NaN as null.
                is_no_number = theirs is None and type(values[subject].get(attribute)) is int
                if is_no_number or not _agree(ours, theirs):
                    found.append(Mismatch(subject, attribute, shown(ours), _shown(theirs)))
            self.counts["values"] += len(row)
        return Difference(kind="values", step=at, move=move, values=(*found,)) if found else None


def _misread(why: Text) -> BadInput:
    return BadInput(Joined([Msg("Your program's reply cannot be used."), why]))


def _stretches(history: History[Any]) -> Iterator[tuple[int, list[Step]]]:
    """Each resting point, and the steps from there to the next. The last one has none."""
    rest: int | None = None
    steps: list[Step] = []
    for step in (history.steps[number] for number in history.live()):
        if isinstance(step.input, (OpenInput, MoveInput, CorrectionInput)):
            steps.append(step)
            if step.resting:
                yield from [(rest, steps)] if rest is not None else []
                rest, steps = step.step, []
    if rest is not None:
        yield rest, []


def _shown(value: Theirs) -> str:
    if value is None:
        return "null"
    return f"{value:g}" if isinstance(value, float) else shown(value)


def _agree(ours: Value, theirs: Theirs) -> bool:
    """A list may be in any order, and nothing is nothing however it is written."""
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return sorted(ours) == sorted(theirs)
    return ours == theirs or not (ours or theirs) or shown(ours) == _shown(theirs)
