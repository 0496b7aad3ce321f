"""What holds for any game of any ruleset. Each property takes a game, and raises `Violation`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any, TypeVar

import msgspec

from deadreckon.core.bots import Picker
from deadreckon.core.chance import Draw, Pool, Seeded, card_of, faces_of
from deadreckon.core.engine.answers import legal_answers, legal_asides, spoken
from deadreckon.core.engine.autoplay import EVERY_SEAT, Bots
from deadreckon.core.engine.engine import STOP, Entry, Played
from deadreckon.core.engine.history import History, read_history
from deadreckon.core.engine.lookahead import Lookahead, in_order
from deadreckon.core.engine.recorder import Recorder
from deadreckon.core.engine.referee import move_entry
from deadreckon.core.engine.rerun import Differs, Rerun, differences
from deadreckon.core.engine.views import SPECTATOR, redact, view_of
from deadreckon.core.errors import Refused, Unreadable
from deadreckon.core.questions import Turn, answer_of
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.core.scripts.write import position_script, without_identity, write_script
from deadreckon.core.values import rules_cited, values_of
from deadreckon.events.event import Event, type_of
from deadreckon.events.kernel import CHANCES, CardDrawn, EffectDrawn, Face
from deadreckon.events.step import RULED, MoveInput, Step
from deadreckon.events.store import joined

T = TypeVar("T")
_POINTS = 12
_MOVES_AT_A_POINT = 12


class Violation(AssertionError):
    """A property does not hold at `step`. `move` is the input that shows it, if there is one."""

    def __init__(self, step: int, message: str, move: str = "") -> None:
        super().__init__(step, message, move)
        self.step = step
        self.message = message
        self.move = move

    def __str__(self) -> str:
        return f"step {self.step}: {self.message}"


def _some(history: History[Any], items: Sequence[T], count: int, key: object = "") -> list[T]:
    """At most `count` of `items`: always the same ones for one game."""
    picks = Picker(f"{history.steps[-1].hash}:{key}").shuffled(range(len(items)))
    return [items[index] for index in sorted(list(picks)[:count])]


def _some_and_last(history: History[Any], items: Sequence[T], count: int, last: int = 1) -> list[T]:
    """A game that is cut after a violation must show it again, so its end is always looked at."""
    return [*_some(history, items[:-last], count - last), *items[-last:]]


def _points(history: History[Any]) -> list[int]:
    return _some_and_last(history, range(len(history.steps)), _POINTS)


def _moves(history: History[Any], at: int, moves: Sequence[str], count: int) -> list[str]:
    return list(moves) if at == history.head else _some(history, moves, count, at)


@contextmanager
def _looking_at(step: int) -> Iterator[None]:
    """Give any error its step."""
    try:
        yield
    except Violation:
        raise
    except Exception as error:
        raise Violation(step, repr(error)) from error


def _bytes(state: object) -> bytes:
    return msgspec.msgpack.encode(state)


def live_state_is_the_fold(history: History[Any]) -> None:
    """At every step, the state that the rules worked on is the one that the log's bytes fold to."""
    reread = read_history(joined(history.lines))
    folds = ((step, state) for step, state in reread.states() if isinstance(step.input, RULED))

    class Compared(Rerun[Any]):
        def played(self, state: Any, played: Played) -> None:
            step, folded = next(folds)
            if _bytes(state) != _bytes(folded):
                raise Violation(step.step, "the rules changed the state without an event")
            if _bytes(msgspec.msgpack.decode(_bytes(state), type=type(state))) != _bytes(state):
                raise Violation(step.step, "a copy of the state is not the state")
            super().played(state, played)

    try:
        Compared.of(history, -1, history.live()).run(checked=True)
    except Differs as found:
        cause = found.difference.error or "the rules do not give the recorded events"
        raise Violation(found.difference.step, str(cause)) from None


def events_equal_their_decoded_selves(history: History[Any]) -> None:
    """Else the rules, run again in another process, would never match the record."""
    reread = read_history(joined(history.lines))
    for step, decoded in zip(history.steps, reread.steps, strict=True):
        for event, again in zip(
            (step.input, *step.events), (decoded.input, *decoded.events), strict=True
        ):
            if event != again:
                raise Violation(step.step, f"{event!r:.200} differs from itself read back")


def any_step_can_be_resumed(history: History[Any]) -> None:
    """From the log alone, each input gives its recorded events again, with the game's own dice."""
    history = read_history(joined(history.lines))
    for step in history.steps[1:]:
        if isinstance(step.input, RULED):
            seed = history.identity(step.step).seed
            chance = Seeded(seed) if seed else _Recorded(step)
            entry = Entry(step.input, step.by)
            (again,) = Lookahead.at(history, step.step - 1).play(in_order([entry]), chance).steps
            if (again.events, again.question) != (step.events, step.question):
                raise Violation(step.step, "going on from the step before gives other events")


def listed_moves_are_accepted(history: History[Any]) -> None:
    """Each listed move is taken as it is written, and an open question lists at least one."""
    for at in _points(history):
        with _looking_at(at):
            now = Lookahead.at(history, at)
            if now.question is None or now.state.held:
                continue
            answers = legal_answers(now.state, now.question)
            if not answers:
                raise Violation(at, f"no answer is legal: {now.question.prompt}")
            asides = legal_asides(history.ruleset, now.state)
            for move in _moves(history, at, answers, _MOVES_AT_A_POINT) + _moves(
                history, at, asides, 3
            ):
                try:
                    Lookahead.at(history, at).play(in_order([move_entry(move)]), Seeded(move))
                except (Refused, Unreadable) as error:
                    raise Violation(at, f"a listed move is not taken: {error}", move) from None


def bots_answer_by_the_rules(history: History[Any]) -> None:
    """Whatever a bot says is taken. Dice and cards are not theirs to choose."""
    for at in _points(history):
        with _looking_at(at):
            now = Lookahead.at(history, at)
            if now.question is None or now.question.kind in ("roll", "draw") or now.state.held:
                continue
            prefix = history.prefix(at)
            lucks = range(_MOVES_AT_A_POINT * 3 if at == history.head else 1)
            for name, luck in product(("random", *history.ruleset.bots()), lucks):
                said = Bots.at(prefix, {EVERY_SEAT: name}, luck=str(luck))(now.state, now.question)
                try:
                    Lookahead.at(history, at).play(in_order([] if said is STOP else [said]))
                except (Refused, Unreadable) as error:
                    raise Violation(at, f"a move of the {name} bot is not taken: {error}") from None


def refusals_change_nothing(history: History[Any]) -> None:
    """An illegal move is refused by rules of the catalogue, and leaves log and state alone."""
    for at in _points(history):
        with _looking_at(at):
            now = Lookahead.at(history, at)
            if not isinstance(now.question, Turn):
                continue
            before = _bytes(now.state)
            illegal = [
                spoken(answer_of(move), "")
                for actor in history.ruleset.actors(now.state)
                for kind in now.question.moves
                for move in kind.candidates(now.state, actor)
                if actor in now.question.actors and not move.is_legal(now.state)
            ]
            if _bytes(now.state) != before:
                raise Violation(at, "listing or checking moves changed the state")
            recorder = Recorder.scratch(history, at)
            for move in _moves(history, at, illegal, 4):
                _must_refuse(recorder, move)
                if (
                    recorder.history.head != at
                    or _bytes(Lookahead.at(recorder.history, at).state) != before
                ):
                    raise Violation(at, "a refused move changed the game", move)


def _must_refuse(recorder: Recorder[Any], move: str) -> None:
    at = recorder.history.head
    try:
        recorder.submit(move_entry(move))
    except Refused as refused:
        for reason in refused.reasons:
            for rule in set(reason.rules) - recorder.history.ruleset.rules.keys():
                raise Violation(at, f"a refusal cites {rule}, which is no rule", move) from None
    except Unreadable:
        return
    else:
        raise Violation(at, "a move that is not listed as legal was taken", move)


def rules_are_in_the_catalogue(history: History[Any]) -> None:
    """Every event and question cites rules that `rules` lists."""
    for step in history.steps:
        cited = {rule for event in step.events for rule in rules_cited(event)}
        cited |= {step.question.rule} if step.question else set()
        for rule in sorted(cited - history.ruleset.rules.keys()):
            raise Violation(step.step, f"{rule!r} is cited, and is not in the catalogue")


def audit_is_clean(history: History[Any]) -> None:
    """The rules give exactly what was recorded."""
    for difference in differences(history):
        raise Violation(difference.step, f"the audit differs on {difference.rule}")


def script_plays_back(history: History[Any]) -> None:
    """The game, exported as a script, plays back to the same events in the same steps."""
    playback = play_script(parse_script(write_script(history.ruleset, history.steps)))
    if playback.error:
        raise Violation(playback.history.head + 1, f"its script stops: {playback.error}")
    for step, again in zip(history.steps, playback.history.steps, strict=True):
        if [*map(without_identity, step.events)] != [*map(without_identity, again.events)]:
            raise Violation(step.step, "its script gives other events")


def positions_can_be_written(history: History[Any]) -> None:
    """A resting state, written as placements, gives the same values and the same legal moves."""
    ruleset = history.ruleset
    rests = [step.step for step in history.steps if step.resting and step.question]
    for at in _some_and_last(history, rests, 4):
        with _looking_at(at):
            now = Lookahead.at(history, at)
            if now.state.held:
                continue
            text = position_script(ruleset, history.opened, now.state)
            playback = play_script(parse_script(text))
            if playback.error:
                raise Violation(at, f"its position cannot be played: {playback.error}\n{text}")
            again = Lookahead.at(playback.history, playback.history.head)
            was, became = values_of(ruleset, now.state), values_of(ruleset, again.state)
            for subject in {**was, **became}:
                if (old := was.get(subject, {})) != (new := became.get(subject, {})):
                    key = next(key for key in {**old, **new} if old.get(key) != new.get(key))
                    change = f"the {key} of {subject} changes [{old.get(key)} to {new.get(key)}]"
                    raise Violation(at, f"in its position, {change}\n{text}")
            if sorted(now.answers()) != sorted(again.answers()):
                raise Violation(at, f"its position has other legal moves\n{text}")


def everything_can_be_shown(history: History[Any]) -> None:
    """Each event has a sentence, and each state a scene and values, for every kind of viewer."""
    ruleset, voice = history.ruleset, history.voice()
    for step in history.steps:
        for event in step.events:
            if type(event) not in ruleset.sentence_of:
                raise Violation(step.step, f"{type_of(event)} has no sentence")
            for seat in (None, SPECTATOR):
                with _looking_at(step.step):
                    voice(ruleset.tell(redact(event, seat)))
    for at in _points(history):
        with _looking_at(at):
            for seat in (None, SPECTATOR, *history.opened.seats):
                view = view_of(ruleset, history.state_at(at), seat)
                values_of(ruleset, view)
                scene = voice.all(ruleset.scene(view))
                areas = {"", *(area.id for area in scene.areas)}
                for piece in (*scene.figures, *scene.markers):
                    if getattr(piece, "area") not in areas:  # noqa: B009
                        raise Violation(at, f"the scene has no area for {piece}")


def secrets_stay_secret(history: History[Any]) -> None:
    """Had a secret draw given another card, the other seats would have seen just the same."""
    draws = [
        (step, event)
        for step in history.steps
        for event in step.events
        if isinstance(event, CardDrawn) and event.secret and not _is_typed(step, event)
    ]
    for step, drawn in _some_and_last(history, draws, 8, last=4):
        with _looking_at(step.step):
            assert drawn.secret is not None
            real, other = (_again(history, step, _Recorded(step, each)) for each in (None, drawn))
            for seat in (SPECTATOR, *history.opened.seats):
                if seat not in drawn.secret.seats:
                    pairs = zip(
                        _seen(history, real, seat), _seen(history, other, seat), strict=True
                    )
                    for (what, one), (_, two) in pairs:
                        if one != two:
                            raise Violation(step.step, f"{seat} can tell a secret card from {what}")


def _again(history: History[Any], step: Step, chance: "_Recorded") -> Lookahead[Any]:
    """One step, with other dice or cards."""
    if step.step:
        return Lookahead.at(history, step.step - 1).play(
            in_order([Entry(step.input, step.by)]), chance
        )
    return Lookahead.opening(history.ruleset, history.opened).play(in_order(()), chance)


def _is_typed(step: Step, event: CardDrawn) -> bool:
    return isinstance(step.input, MoveInput) and step.input.move.endswith(f"draw {event.card}")


def _seen(history: History[Any], now: Lookahead[Any], seat: str) -> Iterator[tuple[str, object]]:
    ruleset, (played,) = history.ruleset, now.steps
    view = view_of(ruleset, now.state, seat)
    yield "the events", [redact(event, seat) for event in played.events]
    yield "the question", (played.question, now.question and now.question.prompt)
    yield "the state", _bytes(view)
    yield "the legal moves", (now.answers(seat), legal_asides(ruleset, now.state, seat))


class _Recorded:
    """The dice and cards of one step, with one draw `swapped` for a card that no other gave."""

    def __init__(self, step: Step, swapped: CardDrawn | None = None) -> None:
        chance = [event for event in step.events if isinstance(event, CHANCES)]
        self._events: dict[tuple[str, int], Event] = {(e.stream, e.counter): e for e in chance}
        self._drawn = [event.card for event in chance if isinstance(event, CardDrawn)]
        self._swapped = swapped

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...] | None:
        return faces_of(self._events.get((stream, counter)), pool)

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None:
        event = self._events.get((stream, counter))
        if not isinstance(event, CardDrawn):
            return card_of(event) if isinstance(event, EffectDrawn) else None
        if event is not self._swapped:
            return event.card
        spare = (c for c, n in draw.cards.items() if c != event.card and n > self._drawn.count(c))
        return next(spare, event.card)


PROPERTIES: dict[str, Callable[[History[Any]], None]] = {
    each.__name__: each
    for each in (
        live_state_is_the_fold,
        events_equal_their_decoded_selves,
        any_step_can_be_resumed,
        listed_moves_are_accepted,
        bots_answer_by_the_rules,
        refusals_change_nothing,
        rules_are_in_the_catalogue,
        audit_is_clean,
        script_plays_back,
        positions_can_be_written,
        everything_can_be_shown,
        secrets_stay_secret,
    )
}
