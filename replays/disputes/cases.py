"""A ruling on a whole script: on its moves and questions, and on what its position leads to."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from deadreckon.core.catalogue import options_read
from deadreckon.core.engine.inputs import with_speaker
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.errors import Refused
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.questions import DrawQuestion, RollQuestion, Turn
from deadreckon.core.scripts.checks import Check, asked_in, is_about_a_value
from deadreckon.core.scripts.play import Playback, play_script
from deadreckon.core.scripts.read import MOVE, OF_PACKS, Line, Script
from deadreckon.core.values import read_value_name, values_of
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Msg, Text, Typed
from deadreckon.events.step import RULED, CorrectionInput, MoveInput, Step
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes import premises
from deadreckon.replays.disputes.causes import Procedure, changes, read
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.narration import Asking, Stage, asking, happenings
from deadreckon.replays.disputes.provenance import Watch
from deadreckon.replays.disputes.ruling import (
    Options,
    Part,
    Ruling,
    assemble,
    on_fact,
    on_move,
    refused_part,
    result_of,
)
from deadreckon.replays.disputes.summary import standing

MOST_LINES = 200


def judge_script(script: Script, text: str, language: str = SOURCE) -> tuple[Ruling, Voice]:
    """The ruling on a script that was read from `text`, and the voice that it is in."""
    voice = script.ruleset.voice(language)
    try:
        with options_read() as read:
            playback = _played(script)
            voice = playback.history.voice(language)
            watch = Watch(playback.history, None)
            case = _Case(playback, watch)
        return voice.all(_ruling(playback, text, case, watch, read)), voice
    except DeadreckonError as error:
        error.speak(voice)
        raise


def _played(script: Script) -> Playback:
    if len(script.lines) > MOST_LINES:
        raise BadInput(
            Msg(
                "{script} is past the limit of {most} lines for a ruling on all of it. Name "
                "a move to judge at its end, or play it with `run`.",
                script=script.name,
                most=MOST_LINES,
            )
        )
    playback = play_script(script)
    if playback.error and not isinstance(playback.error.cause, Refused):
        raise playback.error
    return playback


def _ruling(playback: Playback, text: str, case: "_Case", watch: Watch, read: set[str]) -> Ruling:
    """The script's opening comment is the title. A refusal that it expects leaves it `ok`."""
    script = playback.script
    if not case.parts:
        raise BadInput(
            Msg("{script} asks nothing. Name a move, or add one to the script.", script=script.name)
        )
    in_force = script.ruleset.catalogue.readings(script.setup.options)

    def under(options: Options) -> list[Part]:
        setup = replace(script.setup, options={**in_force, **options})
        try:
            return _Case(play_script(replace(script, setup=setup))).parts
        except DeadreckonError as error:
            return [Part(question="", verdict="follows", notes=(error.message,))]

    history = playback.history
    history.name = script.name
    comments = takewhile(lambda line: line.startswith("#"), text.lstrip("\ufeff \n").splitlines())
    options = [Typed(f"option {name}={reading}") for name, reading in in_force.items()]
    problems = tuple(_failed(each) for each in playback.checks if not each.holds)
    ruling = assemble(history, case.start, None, case.parts, watch, read, under, problems)
    placed = premises.as_placed(history, 0, history.steps[1].events) if case.start else None
    last = history.rules()
    return replace(
        ruling,
        rules=tuple(dict.fromkeys(each for rule in ruling.rules for each in (rule, last[rule.id]))),
        scene=script.ruleset.scene(placed) if placed else ruling.scene,
        ok=playback.ok,
        title=tuple(filter(None, (" ".join(line.lstrip("#").split()) for line in comments))),
        position=(*options, *ruling.position),
        script=_self_contained(playback, text),
    )


def _failed(check: Check) -> Text:
    return Msg(
        "Line {number}, `{text}`, does not hold: {found}.",
        number=check.line.number,
        text=check.line.text.strip(),
        found=check.found,
    )


def _self_contained(playback: Playback, text: str) -> str:
    """The script, with the content itself in place of the packs that it names."""
    header = playback.script.header
    names_one = any(line.kind == "pack" for line in header)
    packs = [line.number for line in header if names_one and line.kind in OF_PACKS]
    lines = dict(enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff").rstrip()), 1))
    lines |= dict.fromkeys(packs, "")
    lines |= dict.fromkeys(packs[:1], f"content {bytes(playback.history.opened.content).decode()}")
    return "\n".join(lines.values()) + "\n"


class _Case:
    """The `parts` of a script that was played, in order. Its position is set by step `start`.

    It has a `watch` unless it is played under other readings.
    """

    def __init__(self, playback: Playback, watch: Watch | None = None) -> None:
        self._watch = watch
        self._playback = playback
        self._history = history = playback.history
        self._ruleset = history.ruleset
        self._before: Any = None
        """The values before the last part, while further steps belong to it."""
        self.parts: list[Part] = []
        first = history.steps[1:2]
        self.start = int(bool(first) and isinstance(first[0].input, CorrectionInput))
        checks = list(playback.checks)
        for step in history.steps[1:]:
            line = playback.source_lines[step.step]
            while checks and checks[0].line.number < line.number:
                self._check(checks.pop(0), step.step - 1)
            self._step(step)
        for check in checks:
            self._check(check, history.head)
        self.parts += (replace(each, is_asked=True) for each in self._stop())

    def _step(self, step: Step) -> None:
        history, said = self._history, step.input
        before = history.previous(step.step)
        if not isinstance(said, RULED):
            self._before = None
        elif isinstance(said, CorrectionInput):
            self._correction(step, said)
        elif isinstance(said, MoveInput):
            now = Lookahead.at(history, before)
            assert now.question is not None
            is_turn = history.steps[before].resting and isinstance(now.question, Turn)
            if self._before is None or (is_turn and said.move != now.question.default):
                self._before = values_of(self._ruleset, now.state)
                self.parts.append(self._opened(step, said))
            is_told = is_turn or isinstance(now.question, (RollQuestion, DrawQuestion))
            asked = None if is_told else asking(self._ruleset, now.state, now.question)
            self._follow(step, said.move, asked)

    def _opened(self, step: Step, said: MoveInput) -> Part:
        if not said.waiver:
            return Part(question=with_speaker(step.by, said.move), verdict="legal")
        return on_move(
            self._history,
            step.step - 1,
            with_speaker(step.by, said.move),
            Given(),
            watch=self._watch,
        )[0]

    def _correction(self, step: Step, said: CorrectionInput) -> None:
        count = premises.placed(step.events)
        follows = happenings(self._ruleset, step.events[count:], None) or not step.resting
        state = premises.as_placed(self._history, step.step - 1, step.events)
        self._before = None
        if follows or step.step > self.start:
            question = "" if step.step == self.start else "; ".join(said.lines)
            self.parts.append(Part(question=question, verdict="follows"))
            self._before = values_of(self._ruleset, state)
            self._follow(step, "", None, count)

    def _follow(self, step: Step, said: str, asked: Asking | None, skipped: int = 0) -> None:
        if self._watch:
            self._watch.steps(step.step - 1, [step])
        procedure = Procedure(self._history, step.step, None)
        told = procedure.happenings(step.step, skipped)
        stage = Stage(step=step.step, by=step.by, said=said, happenings=told, asked=asked)
        now = Lookahead.at(self._history, step.step)
        waits = None if step.resting and isinstance(now.question, Turn) else now.question
        self.parts[-1] = replace(
            self.parts[-1],
            stages=(*self.parts[-1].stages, stage),
            grounds=self.parts[-1].grounds
            if self.parts[-1].stages
            else procedure.grounds_of_move(step.step),
            result=result_of(self._before, values_of(self._ruleset, now.state)),
            waiting=waits and asking(self._ruleset, now.state, waits),
        )

    def _check(self, check: Check, at: int) -> None:
        line, history = check.line, self._history
        if line.kind == "fact":
            asked = asked_in(line)
            first, *others = on_fact(history, at, asked, Given(), watch=self._watch)
            self.parts += [replace(first, is_asked=True, asserts=check.asserts), *others]
        elif line.kind != "expect":
            tried = on_move(history, at, asked_in(line), Given(), watch=self._watch)[0]
            notes = (Msg("It is only asked about, not played."),) * (tried.verdict == "legal")
            tried = replace(tried, is_asked=True, asserts=check.asserts, notes=notes)
            self.parts.append(replace(tried, stages=(), result=(), waiting=None))
        elif self.parts:
            last = self.parts[-1]
            last = replace(last, is_asked=True, asserts=(*last.asserts, *check.asserts))
            if is_about_a_value(line) and (check.holds or not last.waiting):
                last = self._looked_at(replace(last, holds=(*last.holds, check.found)), check, at)
            found = (
                (stage.step, each.index)
                for stage in last.stages
                for each in stage.happenings
                if history.steps[stage.step].events[each.index] in check.events
            )
            self.parts[-1] = replace(last, looked_at=(*last.looked_at, *found))
        if line.kind != "expect":
            self._before = None

    def _looked_at(self, part: Part, check: Check, at: int) -> Part:
        """With the last of its events that changed a value which is checked, if one did."""
        state = self._history.state_at(at)
        name = read_value_name(
            self._ruleset, state, values_of(self._ruleset, state), check.line.words()
        )
        told = {
            (stage.step, each.index)
            for stage in part.stages
            for each in stage.happenings
            if each.weight
        }
        places = [each.place for each in changes(self._history, at, [name], None)]
        if places and places[-1] in told:
            return replace(part, looked_at=(*part.looked_at, places[-1]))
        return replace(
            part,
            unchanged=(*part.unchanged, standing(*name, *read(self._history, state, [name], None))),
        )

    def _stop(self) -> Iterator[Part]:
        """The move that the script stopped at, if it did, as far as it can be followed.

        An answer written for the readings in force need not fit others, and is not judged there.
        """
        error = self._playback.error
        if error is None:
            return
        move = self._unplayed(error.line)
        try:
            yield from (
                on_move(self._history, self._history.head, move.text, Given(), watch=self._watch)
                if move
                else ()
            )
        except BadInput:
            move = None
        if isinstance(error.cause, Refused) and move is not error.line and self._watch:
            yield refused_part(error.cause)

    def _unplayed(self, stop: Line) -> Line | None:
        """The last move up to a line, unless it made a step of its own."""
        lines = self._playback.script.lines
        moves = [line for line in lines if line.kind == MOVE and line.number <= stop.number]
        is_played = (
            moves and moves[-1] is not stop and moves[-1] in self._playback.source_lines.values()
        )
        return None if is_played or not moves else moves[-1]
