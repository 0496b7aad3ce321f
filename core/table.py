"""What rules are given: the state, and four verbs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, Final, Generic, NoReturn, TypeVar

from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.candidates import weights
from deadreckon.core.chance import Chance, Draw, Hits, OneOf, Pool, Roll, numbered
from deadreckon.core.content import records
from deadreckon.core.errors import EndlessProcedure
from deadreckon.core.grounds import KEEPING, Cause
from deadreckon.core.lacking import Card, Lacking, Values
from deadreckon.core.questions import Answer, Choice, DrawQuestion, Question, RollQuestion
from deadreckon.core.skips import Skip
from deadreckon.core.state import Pile, S
from deadreckon.core.words import Words
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event, Secret
from deadreckon.events.kernel import (
    CardDrawn,
    DiceRolled,
    EffectDrawn,
    GameEnded,
    HitsRolled,
    PileShuffled,
    Skipped,
)
from deadreckon.events.message import Msg, Text

if TYPE_CHECKING:
    from deadreckon.core.ruleset import Ruleset

T = TypeVar("T")
_UNEXPLAINED = nullcontext()


class Ended(BaseException):
    """Unwinds the rules once the game is over."""


class _Unwound(BaseException):
    """Carries a skip out to the scope at this `depth`."""

    def __init__(self, depth: int) -> None:
        self.depth = depth


class AskAgain(Enum):
    """In place of an answer: something else came first, such as a correction."""

    ASK_AGAIN = "ask again"


ASK_AGAIN: Final = AskAgain.ASK_AGAIN


class Table(Generic[S]):
    """`emit` a fact, `roll` dice, `draw` a card, `ask` a seat.

    A procedure may be stopped at any `roll`, `draw` or `ask` and run again later from its start,
    and the state may be corrected there. So it keeps nothing outside the state, and reads the state
    afresh after each of the three.
    """

    def __init__(
        self,
        ruleset: "Ruleset[S]",
        state: S,
        chance: Chance,
        pose: Callable[[Question[S, Any]], Answer[Any] | AskAgain],
    ) -> None:
        self.ruleset = ruleset
        self.state = state
        self.events: list[Event] = []
        """The events of the open step so far. It is the engine's, not the rules', to read."""
        self._chance = chance
        self._pose = pose
        self._reducers = ruleset.reducer_of
        self._passing = ruleset.passing
        self._scopes: list[tuple[tuple[str, ...], tuple[str, ...]]] = []
        self._skipped_in: tuple[int, bool] | None = None
        self.forgotten: list[Skipped] = []
        """What `forgets` looks at, and mostly nothing."""
        self._has_forgotten = False
        self.kept = KEEPING.get()
        """The engine's too: where grounds go, if the run is to be explained."""

    @property
    def last(self) -> Event | None:
        """The latest event of the open step, such as the roll just made, to give as a cause."""
        return self.events[-1] if self.events else None

    def because(self, *causes: Cause) -> AbstractContextManager[None]:
        """Every event inside the `with` follows from `causes`."""
        return self.kept.scope(causes) if self.kept else _UNEXPLAINED

    @property
    def skipping(self) -> bool:
        """Whether the table forgot the rest of this phase. Its rolls and draws then give nothing,
        and a loop over the enemy's figures should stop."""
        return self._skipped_in is not None

    @contextmanager
    def skippable(self, *kinds: str, with_phase: tuple[str, ...] = ()) -> Iterator[None]:
        """`skip` at a question of these `kinds` leaves out the rest of the `with`.

        So does `skip phase` at a roll for one of the purposes `with_phase`. The state must be sound
        at each. Outside any scope a skipped draw gives `None` and a skipped roll no hits and no
        misses, while a choice, or a roll whose every face is read, cannot be skipped.
        """
        depth = len(self._scopes)
        self._scopes.append((kinds, with_phase))
        try:
            yield
        except _Unwound as unwound:
            if unwound.depth != depth:
                raise
        finally:
            del self._scopes[depth:]

    def forget(self, event: Skipped) -> None:
        """For `skip movement ahead`. It holds to the next rest, or a card after it took effect."""
        self.emit(event)
        self.forgotten.append(event)

    def forgets(self, what: str, who: str, kind: str = "") -> bool:
        """Whether the table forgot this one of `skips.UNASKED`, which is then on the record.

        `who` is a figure, or with `kind` the zone of some.
        """
        if not any(e.what == what and {*e.by.split()} <= {who, kind} for e in self.forgotten):
            return False
        self.emit(Skipped(rule=catalogue.SKIP, what=what, by=who, about=kind, follows=True))
        self._has_forgotten = True
        return True

    def rest(self) -> bool:
        """For the engine: no procedure is under way, so nothing more is skipped.

        Just after `forget` it is no resting point, since no state holds what is to be left out.
        """
        self._skipped_in = None
        if self.forgotten and self.last is not self.forgotten[-1]:
            self.forgotten, self._has_forgotten = [], False
        return not self.forgotten

    def _phase(self) -> tuple[int, bool]:
        return self.state.round, self.ruleset.is_enemy_phase(self.state)

    def _put(
        self, question: Question[S, Any], *, optional: bool = False, purpose: str = ""
    ) -> Answer[Any] | AskAgain | None:
        """Pose a question. `None` says that it was skipped, which only an `optional` one can be."""
        if not self.state.real_dice:
            return self._pose(question)
        depths = [n for n, (kinds, _) in enumerate(self._scopes) if question.kind in kinds]
        question.skippable = optional or bool(depths)
        skip = Skip(follows=True)
        if not (question.skippable and self.skipping):
            answer = self._pose(question)
            if answer is ASK_AGAIN or not isinstance(answer.value, Skip):
                return answer
            skip = answer.value
        self.emit(skip.event(question))
        if skip.phase:
            self._skipped_in = self._phase()
        if self.skipping:
            depths += [n for n, (_, purposes) in enumerate(self._scopes) if purpose in purposes]
        if depths:
            raise _Unwound(max(depths))
        return None

    def emit(self, event: Event, *causes: Cause) -> None:
        """Record a fact, and apply it at once. `causes` are for explanations: see `grounds`."""
        if self.kept:
            self.kept.note(event, causes)
        state, kind = self.state, type(event)
        self.events.append(event)
        self._reducers[kind](state, event)
        if memo := state.memo:
            memo.clear()
        if kind not in self._passing and (lasting := state.lasting):
            lasting.clear()
        if self._skipped_in and self._skipped_in != self._phase():
            self._skipped_in = None
        if len(self.events) > limits.EVENTS_IN_A_STEP:
            raise EndlessProcedure(
                Msg("over {most:,} events in a step", most=limits.EVENTS_IN_A_STEP)
            )

    def roll(self, pool: Pool, *, rule: str, cites: tuple[str, ...] = ()) -> Roll:
        """Roll a pool. An empty one is not rolled, and leaves no event."""
        if pool.count <= 0:
            return Roll(pool, ())
        if pool.count > limits.DICE_IN_A_ROLL:
            raise BadInput(
                Msg(
                    "{count:,} dice are past the limit of {most:,}.",
                    count=pool.count,
                    most=limits.DICE_IN_A_ROLL,
                )
            )
        stream = f"dice:{pool.by}"
        while True:
            counter = self.state.counters.get(stream, 0)
            if not self._skipped_in and (faces := self._chance.roll(pool, stream, counter)):
                break
            question = RollQuestion[S](self._actors(pool.by), pool, rule)
            answer = self._put(question, optional=not pool.tells_all_apart, purpose=pool.purpose)
            if answer is None:
                return Roll(pool, ())
            if answer is not ASK_AGAIN:
                faces = answer.value
                break
        die = pool.die
        fallen: Callable[..., Event] = (
            partial(HitsRolled, count=pool.count, hits=faces.hits)
            if isinstance(faces, Hits)
            else partial(DiceRolled, faces=faces)
        )
        self.emit(
            fallen(
                rule=rule,
                cites=cites,
                die=die.name,
                by=pool.by,
                purpose=pool.purpose,
                target=pool.target,
                success=pool.success,
                sides=() if die == numbered(len(die.sides)) else die.sides,
                modifiers=pool.modifiers,
                stream=stream,
                counter=counter,
            )
        )
        return Roll(pool, faces)

    def draw(
        self,
        pile: str,
        *,
        rule: str,
        by: str = "",
        secret: bool = False,
        reshuffle: str = "",
        among: Callable[[str], bool] | None = None,
    ) -> str | None:
        """Bring a card into play, or give `None` if none is left or the draw was skipped.

        With `secret`, only the seat of `by` sees it. `reshuffle` is the rule, if there is one, by
        which an empty pile takes back its discards. `among` limits the draw to some of the cards.
        Where the ruleset has `card_effects`, the card may be a `OneOf`.
        """
        stream, shuffled = f"pile:{pile}", None
        if self._has_forgotten:
            self.forgotten, self._has_forgotten = [], False
        while True:
            found = self.state.piles[pile]
            if reshuffle and not found.size and found.discarded:
                self.emit(shuffled := PileShuffled(rule=reshuffle, pile=pile))
            cards = found.possible()
            cards = {k: n for k, n in cards.items() if among(k)} if among else cards
            if not cards:
                return None
            counter = self.state.counters.get(stream, 0)
            read = partial(self._read_card, pile, cards)
            draw = Draw(pile, cards, by, secret, read, partial(_weights, found, cards))
            if not self._skipped_in and (card := self._chance.draw(draw, stream, counter)):
                break
            answer = self._put(DrawQuestion(self._actors(by), draw, rule, among), optional=True)
            if answer is None:
                return None
            if answer is not ASK_AGAIN:
                card = answer.value
                if isinstance(added := answer.value, Card):
                    added.play(self)
                    card = added.name
                    draw = replace(draw, cards={**cards, card: cards.get(card, 0) + 1})
                break
        assert card is not None
        self.emit(self._drawn(draw, card, rule, stream, counter), shuffled)
        if (lacking := self.ruleset.lacking.get(pile)) and lacking.at_once:
            self._fill_in(lacking, card)
        return card

    def _fill_in(self, lacking: Lacking, card: str) -> None:
        while getattr(records(self.state.content, lacking.kind).get(card), "blank", False):
            if (answer := self._pose(Values(self.ruleset, lacking, card))) is not ASK_AGAIN:
                answer.value.play(self)

    def _drawn(self, draw: Draw, card: str, rule: str, stream: str, counter: int) -> Event:
        cards = draw.cards
        size = min(sum(cards.values()), self.state.piles[draw.pile].size)
        if isinstance(card, OneOf):
            return EffectDrawn(
                rule=rule,
                pile=draw.pile,
                effect=card.effect,
                candidates=card.candidates,
                by=draw.by,
                size=size,
                stream=stream,
                counter=counter,
            )
        return CardDrawn(
            rule=rule,
            secret=self.secret(draw.by, "card", "span") if draw.secret else None,
            pile=draw.pile,
            card=card,
            by=draw.by,
            size=size,
            unnamed=sum(cards.values()) - size,
            span=(sum([n for name, n in cards.items() if name < card]), cards.get(card, 0)),
            stream=stream,
            counter=counter,
        )

    def ask(self, question: Question[S, T]) -> T:
        """A seat's answer. For a `Turn` it is the checked move, not yet played."""
        while True:
            if (answer := question.sole(self.state) or self._put(question)) is not ASK_AGAIN:
                assert answer is not None
                if memo := self.state.memo:  # The next answers may differ with no event between.
                    memo.clear()
                return answer.value

    def choose(
        self,
        kind: str,
        actors: Iterable[str],
        prompt: Text,
        names: Callable[[S], Iterable[str]],
        *,
        rule: str,
        shared: bool = False,
        default: str = "",
    ) -> str:
        """Ask for one of `names`: the commonest `Choice`."""

        def answers(state: S) -> dict[str, str]:
            return {name: name for name in names(state)}

        return self.ask(
            Choice(kind, actors, prompt, answers, rule=rule, shared=shared, default=default)
        )

    def end(self, result: str, cause: str, *, rule: str, winners: Iterable[str] = ()) -> NoReturn:
        """End the game here: nothing after this call runs. `cause` is a short id to group by."""
        self.emit(GameEnded(rule=rule, result=result, cause=cause, winners=tuple(winners)))
        raise Ended

    def secret(self, actor: str, *fields: str) -> Secret:
        """For an event whose `fields` only the seat of `actor` may see; with no actor, no seat."""
        return Secret((self.state.seat_of(actor),) if actor else (), fields)

    def _actors(self, by: str) -> tuple[str, ...]:
        return (by,) if by in self.ruleset.actors(self.state) else ()

    def _read_card(self, pile: str, cards: Mapping[str, int], words: Words) -> str:
        from deadreckon.core.typed_cards import read_card

        aliases = self.ruleset.card_aliases(self.state, pile)
        effects = self.ruleset.card_effects(self.state, pile)
        return read_card(
            self.state, pile, cards, aliases, effects, words, pile in self.ruleset.lacking
        )


def _weights(pile: Pile, cards: Mapping[str, int]) -> Mapping[str, int]:
    if not pile.unnamed:
        return cards
    return {card: n for card, n in weights(pile.cards, pile.gone).items() if card in cards}
