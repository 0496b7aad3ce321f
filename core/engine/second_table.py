"""The game that is played again, with the record's real dice, cards and answers at hand."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.bots import stand_in
from deadreckon.core.chance import Draw, as_typed, card_of, roll_as_typed
from deadreckon.core.engine.answers import hear
from deadreckon.core.engine.autoplay import EVERY_SEAT, play_on
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import kind_asked, said_by, said_in
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.engine.referee import move_entry
from deadreckon.core.errors import Reason, Refused, Unreadable
from deadreckon.core.lacking import VALUES
from deadreckon.core.questions import DrawQuestion, RollQuestion, Turn
from deadreckon.core.skips import SKIP, is_forgetting
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import DRAWS, CardAdded, DiceRolled, HitsRolled
from deadreckon.events.message import Msg, Text
from deadreckon.events.step import CHANCE_KINDS, CorrectionInput, MoveInput, Step

Rolled = DiceRolled | HitsRolled


class Misfit(Struct, frozen=True):
    """A step that was not played again, and why."""

    step: int
    said: str
    cause: Text = ""
    reasons: tuple[Reason, ...] = ()


class Added(Struct, frozen=True):
    """What was `said` for the players before a step, since the record has no answer to `asked`."""

    step: int
    said: str
    asked: Text

    @property
    def is_an_answer(self) -> bool:
        """Rather than the end of a turn."""
        return ": " not in self.said


class _Card(Struct, frozen=True):
    step: int
    by: str
    card: str


class SecondTable:
    """`as_drawn` and `goes_on` are those of `rebase.Replay`."""

    def __init__(
        self,
        record: History[Any],
        recorder: Recorder[Any],
        later: Sequence[Step],
        rolls: list[Rolled],
        *,
        as_drawn: bool,
        goes_on: bool,
    ) -> None:
        self._record, self._game, self._rolls = record, recorder, rolls
        self._as_drawn, self._goes_on = as_drawn, goes_on
        self.answers: list[str] = []
        self.became: dict[int, int] = {}
        """The new step for each that was played again."""
        self.left_out: list[Misfit] = []
        self.unfit: list[Misfit] = []
        self.added: list[Added] = []
        self._spares: list[Step] = []
        """Answers that were passed over, whose questions may yet come."""
        self._rolled_in = {id(event): step.step for step in later for event in step.events}
        self._cards: dict[str, list[_Card]] = defaultdict(list)
        for step, event in ((each, event) for each in later for event in each.events):
            if isinstance(event, DRAWS):
                is_new = isinstance(step.events[0], CardAdded)
                card = said_in(step).removeprefix("draw ") if is_new else card_of(event)
                self._cards[event.pile].append(_Card(step.step, event.by, card))

    @property
    def rests(self) -> bool:
        return self._game.history.steps[-1].resting

    @property
    def is_over(self) -> bool:
        return self._game.history.steps[-1].question is None

    @property
    def round(self) -> int:
        return self._game.history.round_after(self._game.history.head)

    @property
    def has_more(self) -> bool:
        """Whether cards or answers of the record are yet to be given."""
        return bool(self._spares) or any(self._cards.values())

    def now(self) -> Lookahead[Any]:
        return Lookahead.at(self._game.history, self._game.history.head)

    def owes_the_enemy(self, rounds_ahead: int) -> bool:
        """Whether a card is at hand that was drawn in this round's phase of the enemy."""
        record = self._record
        return any(
            record.round_after(record.previous(each.step)) + rounds_ahead == self.round
            and self._was_the_enemys(each)
            for cards in self._cards.values()
            for each in cards
        )

    def undrawn(self, before: int) -> list[Misfit]:
        """Set aside the cards from before a step, which nothing has called for."""
        found, cause = [], Msg("that card is no longer drawn")
        for cards in self._cards.values():
            while cards and cards[0].step < before:
                each = cards.pop(0)
                found.append(Misfit(each.step, f"draw {as_typed(each.card)}", cause))
        return sorted(found, key=lambda each: each.step)

    def passes_over(self, answer: Step, rolls: Sequence[Rolled]) -> bool:
        """Set an answer aside, if the game is not at its question."""
        now, asked = self._game.history.steps[-1], kind_asked(self._record, answer)
        is_aside = any(map(is_forgetting, answer.events[:1])) or any(
            f" {each.verb}" in said_by(answer) for each in self._record.ruleset.anytime
        )
        if is_aside or now.question is None:
            return False
        if now.question.kind in CHANCE_KINDS and not self._goes_on:
            return False
        is_passed = now.resting or asked != now.question.kind
        if is_passed and not (now.resting and asked == now.question.kind == "turn"):
            self._spares.append(answer)
            self._rolls += rolls if self._goes_on else ()
            return True
        return False

    def give_up_spares(self) -> None:
        cause = Msg("its question is no longer asked")
        self.left_out += (Misfit(each.step, said_by(each), cause) for each in self._spares)
        self._spares.clear()

    def play(self, step: Step, rolls: Sequence[Rolled]) -> Misfit | None:
        """Play one of the inputs again, or say why it does not fit."""
        said, rested = step.input, self.rests
        if isinstance(said, CorrectionInput):
            entry = Entry(replace(said, secret=None), step.by)
        else:
            assert isinstance(said, MoveInput)
            entry = move_entry(said.move, step.by, said.waiver)
        if misfit := self._submit(entry, step.step, said_by(step)):
            return misfit
        if rested:
            self.give_up_spares()
        self._rolls = [*(() if rested else self._rolls), *rolls]
        return None

    def drop(self, misfit: Misfit, rolls: Sequence[Rolled]) -> None:
        """Go on without an input. The enemy's phase that followed it may still want its rolls."""
        self.unfit.append(misfit)
        self._rolls += rolls

    def is_untimely(self, step: Step) -> bool:
        """Whether a move is now out of turn, and was not."""
        now, said = self.now(), step.input
        if not isinstance(said, MoveInput) or now.question is None:
            return False
        with suppress(Refused, Unreadable):
            heard = hear(now.ruleset, now.state, now.question, said.move, step.by)
            return heard.untimely and not said.waiver
        return False

    def end_turn(self, before: int, actor: str = "") -> bool:
        """End the turn under way, if it is `actor`'s or none is named."""
        question = self.now().question
        if not isinstance(question, Turn) or not question.actors:
            return False
        actor = actor or question.actors[0]
        return actor in question.actors and self._add(f"{actor}: end", before, question.prompt)

    def assume(self, before: int) -> bool:
        """Get past a new question. Dice and cards are never made up: the table gave none."""
        now = self.now()
        if (question := now.question) is None:
            return False
        if question.kind in CHANCE_KINDS:
            return self._add(SKIP, before, question.prompt)
        if isinstance(question, Turn) and self.end_turn(before):
            return True
        if question.kind == VALUES:
            return self._add(now.answers()[0], before, question.prompt)
        play_on(self._game, {EVERY_SEAT: stand_in(now.ruleset)}, 1)
        self.added.append(Added(before, said_in(self._game.history.steps[-1]), question.prompt))
        return True

    def settle(self, before: int | None = None, *, defaults: bool = False) -> Misfit | None:
        """Answer the rolls and draws that are awaited, from the record or that `before` a step.

        With `defaults`, what is newly asked takes one of the fix's answers, or else its default.
        """
        while (asked := self._game.history.steps[-1].question) and not self.rests:
            if asked.kind not in CHANCE_KINDS and not (defaults or self._spares):
                break
            now = self.now()
            if found := self._recorded(now, before):
                number, answer = found
                misfit = self._submit(move_entry(answer), number, answer)
                if misfit and not self._goes_on:
                    return misfit
                self.unfit += [misfit] if misfit else []
            elif not (self._spare(asked.kind) or (defaults and self._answer(now))):
                break
        return None

    def _submit(self, entry: Entry, number: int, said: str) -> Misfit | None:
        try:
            self.became[number] = self._game.submit(entry).step
        except Refused as refused:
            return Misfit(number, said, reasons=refused.reasons)
        except BadInput as error:
            return Misfit(number, said, error.message)
        return None

    def _add(self, answer: str, before: int, asked: Text) -> bool:
        with suppress(Refused, Unreadable):
            step = self._game.submit(move_entry(answer))
            self.added.append(Added(before, answer if answer == SKIP else said_by(step), asked))
            return True
        return False

    def _spare(self, kind: str) -> bool:
        for step in self._spares if self._goes_on else ():
            if kind_asked(self._record, step) == kind and not self.play(step, ()):
                self._spares.remove(step)
                return True
        return False

    def _answer(self, now: Lookahead[Any]) -> bool:
        for answer in self.answers:
            with suppress(Refused, Unreadable):
                self._game.submit(move_entry(answer))
                self.answers.remove(answer)
                return True
        default = now.question.default if now.question else ""
        return bool(default and self._game.submit(move_entry(default)))

    def _recorded(self, now: Lookahead[Any], before: int | None) -> tuple[int, str] | None:
        """The answer that the record has for a roll or draw, and the number of its step."""
        if isinstance(question := now.question, RollQuestion):
            pool = question.pool
            wanted = (pool.by, pool.purpose, pool.die.name, pool.count)
            for roll in self._rolls:
                if (roll.by, roll.purpose, roll.die, roll.count) == wanted:
                    self._rolls.remove(roll)
                    return self._rolled_in[id(roll)], f"roll {roll_as_typed(roll)}"
        elif isinstance(question, DrawQuestion) and (
            found := self._card_for(now, question.draw, before)
        ):
            self._cards[question.draw.pile].remove(found)
            return found.step, f"draw {as_typed(found.card)}"
        return None

    def _card_for(self, now: Lookahead[Any], draw: Draw, before: int | None) -> _Card | None:
        """The next one. As drawn, it is the drawer's own, or else one of the same phase."""
        cards = [each for each in self._cards[draw.pile] if before is None or each.step < before]
        if not self._as_drawn:
            return next(iter(cards), None)
        is_enemys = now.ruleset.is_enemy_phase(now.state)
        own_first = sorted(cards, key=lambda each: each.by != draw.by)
        return next((each for each in own_first if self._was_the_enemys(each) == is_enemys), None)

    def _was_the_enemys(self, card: _Card) -> bool:
        record = self._record
        return record.ruleset.is_enemy_phase(record.state_at(record.previous(card.step)))
