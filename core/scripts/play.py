"""Playing a script into a game."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from deadreckon.core import catalogue
from deadreckon.core.chance import SCRIPTED, TABLE, RealDice, Seeded
from deadreckon.core.engine import referee
from deadreckon.core.engine.answers import hear
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lines import Inputs, implied_by, record_line
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.recorder import Recorder, no_clock
from deadreckon.core.engine.setup import derived_id, opening, read_pairs
from deadreckon.core.errors import Refused, Unreadable
from deadreckon.core.language.catalogues import lexicon
from deadreckon.core.scripts.checks import Check, Moment, asked_in, check, kind_expected
from deadreckon.core.scripts.dice import ScriptedDice
from deadreckon.core.scripts.read import (
    CHECKS,
    HEADER,
    KEYWORDS,
    MOVE,
    PLACEMENT,
    Line,
    Script,
    ScriptError,
    blaming,
)
from deadreckon.core.values import rules_cited
from deadreckon.core.words import Words, fold, keyword_of, nearest, unknown
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import Amendment
from deadreckon.events.message import Joined, Msg, Name, Text
from deadreckon.events.step import AS_PLAYED, CHANCE_KINDS, REFEREE, Step, Waiver


class Playback:
    """A script as it plays: the game so far, the `checks` made, and the `error` that stopped it.

    A check that fails does not stop it. `source_lines` gives the line that made each step. With
    `as_played`, every refusal that can be waived is.
    """

    def __init__(self, script: Script, *, as_played: bool = False) -> None:
        self.script = script
        self.checks: list[Check] = []
        self.error: ScriptError | None = None
        self.source_lines: dict[int, Line] = {}
        self._always = AS_PLAYED if as_played else None
        self._waiver: Waiver | None = None
        self._lines = deque(script.lines)
        self._dice = ScriptedDice(script.name, Seeded(script.seed) if script.seed else RealDice())
        self._looks_ahead = script.setup.dice != TABLE
        self.recorder = self._open()

    @property
    def history(self) -> History[Any]:
        return self.recorder.history

    @property
    def ok(self) -> bool:
        return self.error is None and self.unmet is None

    @property
    def unmet(self) -> Check | None:
        """The first check that failed."""
        return next((each for each in self.checks if not each.holds), None)

    def problems(self) -> Iterator[Text]:
        """Each check that failed, and what stopped the script."""
        for each in self.checks:
            if not each.holds:
                fails = Msg(
                    "`{line}` fails: {found}", line=each.line.text.strip(), found=each.found
                )
                yield Joined([f"{self.script.name}:{each.line.number}:", fails])
        if self.error:
            yield self.error.message

    def step_before(self, check: Line) -> int:
        """The step after which a check was made."""
        return max([0, *(n for n, by in self.source_lines.items() if by.number <= check.number)])

    def cited(self) -> set[str]:
        """The rules that its events, questions, refusals and explanations cited."""
        steps = self.history.steps
        reasons = [reason for each in self.checks for reason in each.reasons]
        return {
            *(rule for step in steps for event in step.events for rule in rules_cited(event)),
            *(step.question.rule for step in steps if step.question),
            *(rule for reason in reasons for rule in reason.rules),
        }

    def run(self) -> "Playback":
        """Play every line, up to the first that cannot be played."""
        line = self.script.header[-1]
        try:
            self._spend_dice(line)
            while self._lines:
                line = self._lines.popleft()
                with blaming(self.script.name, line):
                    self._play(line)
            with blaming(self.script.name, line):
                self._take_defaults(line)
        except ScriptError as error:
            self.error = error
        return self

    def _open(self) -> Recorder[Any]:
        script = self.script
        game_id = derived_id([line.text for line in (*script.header, *script.lines)])
        self._gather_dice()
        blamed = [line for line in script.header if line.kind in ("scenario", "party", "player")]
        with blaming(script.name, (blamed or script.header)[0]):
            opened = opening(script.ruleset, script.setup, game_id)
            return Recorder.open(script.ruleset, opened, clock=no_clock, chance=self._dice)

    def _play(self, line: Line) -> None:
        if line.kind in CHECKS:
            self._check(line)
        elif line.kind in (PLACEMENT, "correct"):
            self._take_defaults(line)
            self._correct(line)
        elif line.kind in (MOVE, "answer", *CHANCE_KINDS):
            self._move(line)
        elif line.kind in ("abandon", "unseal"):
            self._close(line)
        elif line.kind in ("amend", "redo"):
            self._amend(line)
        else:
            steps = {"waive": self._waive, "undo": self._undo, "mark": self._mark}
            steps.get(line.kind, self._branch)(line.words())
            self.source_lines.setdefault(self.history.head, line)

    def _check(self, line: Line) -> None:
        if line.kind in ("refused", "allowed"):
            self._take_defaults(line, asked_in(line))
        elif line.kind != "expect" or kind_expected(line) not in ("question", "answers"):
            coming = next((each for each in self._lines if each.kind not in CHECKS), None)
            self._take_defaults(line, _said(coming) if coming else "")
        moment = Moment(self.history, self.history.head, language=self.script.language)
        made = check(moment, line)
        if not made.holds and not self.history.steps[-1].resting and moment.question:
            found = Msg(
                "{found} (the game waits: {prompt})",
                found=made.found,
                prompt=moment.question.prompt,
            )
            made = Check(line, False, found, made.reasons)
        self.checks.append(made)

    def _move(self, line: Line) -> None:
        text = _said(line)
        if line.kind == MOVE and self._amend(line):
            return
        if line.kind in CHANCE_KINDS and self._looks_ahead and not self._waits_for_dice():
            self._dice.add(line)
            self._gather_dice()
            self._spend_dice(line)
            return
        self._take_defaults(line, text, is_made=True)
        waiver, self._waiver = self._waiver or self._always, None
        try:
            defaults = not self.script.exact
            said = partial(record_line, self.recorder, text, None, waiver, defaults=defaults)
            self._submit(lambda: said(chance=self._dice), line)
        except Unreadable as error:
            raise self._misspelt(line, error) from None

    def _misspelt(self, line: Line, error: Unreadable) -> Unreadable:
        """A line that is no move may be a keyword or placement, mistyped or out of place."""
        first = line.text.split()[0]
        if line.kind in CHANCE_KINDS and not self._waits_for_dice():
            return Unreadable(self._uncalled(line))
        if line.kind != MOVE or ":" in line.text or error.column > line.text.index(first):
            return error
        if keyword_of(first, HEADER):
            return Unreadable(
                Msg("`{first}` belongs at the top of the script.", first=first), error.column
            )
        ruleset = self.script.ruleset
        verbs = [move.verb for move in ruleset.moves]
        known = [*KEYWORDS, *HEADER, *ruleset.all_placements.spellings(), *verbs]
        spelt = [each for each, ids in lexicon().means.items() if set(ids) & set(known)]
        close = nearest(first, [*known, *spelt], cutoff=0.7)
        if close and fold(close[0]) != fold(first):
            return Unreadable(unknown(first, known, "word"), error.column)
        return error

    def _correct(self, first: Line) -> None:
        placements = [first] if first.kind == PLACEMENT else []
        while self._lines and self._lines[0].kind == PLACEMENT:
            placements.append(self._lines.popleft())
        words = first.words() if first.kind == "correct" else Words("")
        abandon = words.take("abandon")
        author, reason = _signature(words)
        lines = [each.text for each in placements]
        is_exported = self.script.revision is not None and not self.script.language
        entry = referee.correction_entry(lines, author, reason, abandon, just_typed=not is_exported)
        try:
            self._submit(lambda: [self.recorder.submit(entry, self._dice)], first)
        except Unreadable as error:
            line = placements[error.line]
            column = error.column + len(line.text) - len(line.text.lstrip())
            raise ScriptError(self.script.name, line, error, column) from error

    def _submit(self, record: Callable[[], Sequence[Step]], line: Line) -> None:
        self._gather_dice()
        self.source_lines |= dict.fromkeys((step.step for step in record()), line)
        self._spend_dice(line)

    def _gather_dice(self) -> None:
        while self._looks_ahead and self._lines and self._lines[0].kind in CHANCE_KINDS:
            self._dice.add(self._lines.popleft())

    def _spend_dice(self, line: Line) -> None:
        """Dice that are left over belong to what follows the answers that go without saying."""
        while unused := self._dice.unused():
            with blaming(self.script.name, unused):
                if not self._take_default(line):
                    raise BadInput(self._uncalled(unused))

    def _uncalled(self, line: Line) -> Text:
        question = Lookahead.at(self.history, self.history.head).question
        now = (
            Msg("the game waits: {prompt}", prompt=question.prompt)
            if question
            else Msg("the game is over")
        )
        return Msg("Nothing calls for this {kind}; {now}.", kind=Name(line.kind, "chance"), now=now)

    def _waits_for_dice(self) -> bool:
        asked = self.history.steps[-1].question
        return asked is not None and asked.kind in CHANCE_KINDS

    def _take_defaults(self, line: Line, coming: str = "", *, is_made: bool = False) -> None:
        while self._take_default(line, coming, is_made=is_made):
            pass

    def _take_default(self, line: Line, coming: str = "", *, is_made: bool = False) -> bool:
        """Give the open question its default answer, unless `coming` is meant for it.

        A move that `is_made`, and not only checked, may imply another answer.
        """
        if self.script.exact:
            return False
        now = Lookahead.at(self.history, self.history.head)
        question = now.question
        if question is None or not question.default or (coming and self._answers(now, coming)):
            return False
        answer = implied_by(self.script.ruleset, now.state, question, coming if is_made else "")
        step = self.recorder.submit(referee.move_entry(answer), self._dice)
        self.source_lines[step.step] = line
        return True

    def _answers(self, now: Lookahead[Any], text: str) -> bool:
        assert now.question is not None
        try:
            text = Inputs(self.script.ruleset, text).first(now.state, now.question)
            return not hear(self.script.ruleset, now.state, now.question, text).untimely
        except Refused as refused:
            return refused.reasons[0].rule != catalogue.SEAT
        except Unreadable:
            return False

    def _waive(self, words: Words) -> None:
        self._waiver = Waiver(*_signature(words))

    def _undo(self, words: Words) -> None:
        to = words.number("step") if words.take("to") else None
        override = words.take("override")
        amends = None
        if kind := words.maybe(("amend", "redo"), plural=False):
            instead = words.take("instead")
            amends = Amendment(words.number("step"), words.number("step"), instead, kind == "redo")
        referee.undo(self.recorder, to, *_signature(words), override=override, amends=amends)

    def _amend(self, line: Line) -> bool:
        """Make the amendment that a line is, if it is one."""
        from deadreckon.core.scripts.amend import amended_by  # A bare position does without.

        if made := amended_by(self.history, line):
            steps = self.recorder.write_whole(made.steps)
            self.source_lines |= dict.fromkeys((step.step for step in steps), line)
        return made is not None

    def _mark(self, words: Words) -> None:
        name = words.text("name of the mark")
        at = words.number("step") if words.take("at") else None
        referee.mark(self.recorder, name, at, *_signature(words))

    def _close(self, line: Line) -> None:
        """`abandon [by AUTHOR]`, or for sealed dice `unseal SECRET [by AUTHOR]`."""
        words = line.words()
        secret = words.word("secret") if line.kind == "unseal" else ""
        self.source_lines[referee.close(self.recorder, _signature(words)[0], secret).step] = line

    def _branch(self, words: Words) -> None:
        identity = self.history.identity()
        chance, seed = identity.chance, identity.seed
        if words.take("dice"):
            chance, seed = words.name((SCRIPTED, TABLE), "source of dice"), ""
        typed = []
        while words.take("option"):
            typed.append(words.word("option"))
        author, label = _signature(words)
        referee.branch(
            self.recorder,
            derived_id(self.history.steps[-1].hash),
            author,
            chance=chance,
            seed=seed,
            label=label,
            options=read_pairs(typed, "`option NAME=READING`"),
        )
        self._looks_ahead = chance != TABLE


def _said(line: Line) -> str:
    """A line as a move, with its columns unchanged; nothing if it is no input."""
    if line.kind == "answer":
        return " " * line.start + line.rest
    return line.text if line.kind in (MOVE, *CHANCE_KINDS) else ""


def _signature(words: Words) -> tuple[str, str]:
    """`[by AUTHOR] [because REASON]`, to the end of the line."""
    author = words.text("author") if words.take("by") else REFEREE
    reason = words.rest() if words.take("because") else ""
    words.end()
    return author, reason


def play_script(script: Script, *, as_played: bool = False) -> Playback:
    """Play a script in memory. Only a set-up that cannot be opened raises."""
    return Playback(script, as_played=as_played).run()
