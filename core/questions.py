"""What a game can wait for: a turn, a choice, real dice, real cards, or its first placements."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from deadreckon.core import catalogue
from deadreckon.core.chance import Draw, Hits, Pool, as_typed, numbered, roll_as_typed
from deadreckon.core.content import record_types, records
from deadreckon.core.errors import Reason, Refused
from deadreckon.core.moves import Move, read_verb
from deadreckon.core.sentences import drawer
from deadreckon.core.state import Pile, S, State, until_changed
from deadreckon.core.words import Words, spellings_of, unknown
from deadreckon.events.kernel import Face
from deadreckon.events.message import Clause, Count, Joined, Msg, Name, Text, Typed, names
from deadreckon.events.step import REFEREE

if TYPE_CHECKING:
    from deadreckon.core.table import Table

T = TypeVar("T")
_HITS = ("hits", "hit", "saves", "save", "successes", "success")


class Answer(Struct, Generic[T]):
    """An answer in its proper words, and what the rules get for it. A move has an `actor`."""

    text: str
    value: T
    actor: str = ""
    secret: bool = False


def answer_of(move: Move[S]) -> Answer[Move[S]]:
    return Answer(move.text(), move, move.actor, move.secret)


class Question(Generic[S, T]):
    """`actors` may answer. With `shared`, or with no actors, so may any seat.

    Its answers are a function of the state, since a correction may come while it is open.
    `default` is the answer that goes without saying, such as `pass`: a script takes it when its
    next line is no answer. Players are still asked.
    """

    skippable = False
    """Whether `skip` answers it. The table says so as it asks."""

    def __init__(
        self,
        kind: str,
        actors: Iterable[str],
        prompt: Text,
        rule: str,
        *,
        shared: bool = False,
        default: str = "",
    ) -> None:
        self.default = default
        self.kind = kind
        self.actors = (actors,) if isinstance(actors, str) else tuple(actors)
        self.prompt = prompt
        self.rule = rule
        self.shared = shared or not self.actors

    def seat(self, state: S) -> str:
        """The seat that is asked first."""
        return state.seat_of(self.actors[0]) if self.actors else next(iter(state.seats), REFEREE)

    @abstractmethod
    def answers(self, state: S) -> Iterator[Answer[T]]:
        """The legal answers: all of them, or examples where there are `forms`."""

    def offers(self, state: S) -> Iterator[Answer[T]]:
        """What a seat is offered: the answers, and any that only a secret rules out."""
        return self.answers(state)

    @abstractmethod
    def read(self, state: S, actor: str, words: Words) -> Answer[T]:
        """The answer that `words` mean. Raises `Unreadable`, or `Refused` with reasons."""

    def implied(self, state: S, mover: str) -> str:
        """The answer that goes without saying when a move by `mover` is typed in its place."""
        return self.default

    def forms(self) -> tuple[Text, ...]:
        """How to type the answers that are too many to list."""
        return ()

    def sole(self, state: S) -> Answer[T] | None:
        """The answer to take without asking, if there is one."""
        return None

    def resolve(self, table: "Table[S]", value: T) -> None:
        """What the answer does, where the game rests on this question."""
        raise TypeError(f"the game cannot rest on the question {self.kind!r}: it has no effect")


class Turn(Question[S, Move[S]]):
    """One of `actors` makes a move. `rule` is also the reason why nobody else may.

    Where all that is left is to pass, real tables just go on. So `closing` is the move that ends
    the turn when the enemy's cards are typed.
    """

    def __init__(
        self,
        actors: Iterable[str],
        moves: Iterable[type[Move[S]]],
        *,
        rule: str,
        prompt: Text = "",
        kind: str = "turn",
        shared: bool = False,
        default: str = "",
        closing: str = "",
    ) -> None:
        super().__init__(kind, actors, prompt, rule, shared=shared, default=default)
        self.moves = tuple(moves)
        self.closing = closing
        self.prompt = prompt or _to_act(self.actors)

    def followers(self, state: S) -> Iterable[str]:
        """Those who are not asked, but whose moves are taken all the same, as after `closing`."""
        return ()

    def verbs(self, state: S, actor: str) -> Sequence[type[Move[S]]]:
        """The `moves` that are worth listing. A game may leave out those that are plainly shut."""
        return self.moves

    def legal(self, state: S) -> Iterator[Move[S]]:
        for actor in self.actors:
            for kind in self.verbs(state, actor):
                yield from kind.legal(state, actor)

    def answers(self, state: S) -> Iterator[Answer[Move[S]]]:
        return map(answer_of, self.legal(state))

    def read(self, state: S, actor: str, words: Words) -> Answer[Move[S]]:
        kind = read_verb(words, self.moves)
        if kind is None:
            raise words.error(unknown(words.peek(), [move.verb for move in self.moves], "move"))
        return answer_of(kind.parse(state, actor, words))

    def forms(self) -> tuple[Text, ...]:
        return tuple(move.usage() for move in self.moves if not move.listed)

    def resolve(self, table: "Table[S]", value: Move[S]) -> None:
        value.play(table)


def _to_act(actors: Sequence[str]) -> Text:
    return Msg("{who} to act", who=names(actors, "or")) if actors else Msg("Nobody to act")


class Choice(Question[S, T]):
    """One of a few named answers. With only one, it is not asked, unless they depend on a `secret`.

    `secret_answer` keeps the answer from other seats. `why_not` gives the reasons against words
    that are no answer. `then` is the effect, for a choice that `next` gives.
    """

    def __init__(
        self,
        kind: str,
        actors: Iterable[str],
        prompt: Text,
        answers: Callable[[S], Mapping[str, T]],
        *,
        rule: str,
        shared: bool = False,
        default: str = "",
        secret: bool = False,
        secret_answer: bool = False,
        why_not: Callable[[S, str], Iterable[Reason]] | None = None,
        then: "Callable[[Table[S], T], None] | None" = None,
    ) -> None:
        super().__init__(kind, actors, prompt, rule, shared=shared, default=default)
        self._answers = answers
        self.secret = secret
        self._secret_answer = secret_answer
        self._why_not = why_not
        self._then = then

    def choices(self, state: S) -> Mapping[str, T]:
        return _choices(state, self._answers)

    def answers(self, state: S) -> Iterator[Answer[T]]:
        for text, value in self.choices(state).items():
            yield Answer(text, value, secret=self._secret_answer)

    def sole(self, state: S) -> Answer[T] | None:
        choices = self.choices(state)
        if not choices:
            raise LookupError(f"the question {self.kind!r} has no answer")
        if len(choices) > 1 or self.secret:
            return None
        return Answer(*next(iter(choices.items())))

    def read(self, state: S, actor: str, words: Words) -> Answer[T]:
        choices = self.choices(state)
        start, typed = words.index, words.rest()
        text = typed if typed in choices else None
        if text is None:
            words.index = start
            text = _chosen(list(choices), french_names(state), words)
        if text is not None and words.done:
            return Answer(text, choices[text], secret=self._secret_answer)
        words.index = start
        if self._why_not and (reasons := tuple(self._why_not(state, typed))):
            raise Refused(typed, reasons, list(choices)[:3])
        raise words.error(
            Joined(
                [
                    Msg("{question}?", question=Clause(self.prompt)),
                    unknown(typed, choices, "answer"),
                ]
            )
        )

    def resolve(self, table: "Table[S]", value: T) -> None:
        (self._then or super().resolve)(table, value)


@until_changed
def _choices(state: S, answers: Callable[[S], Mapping[str, T]]) -> Mapping[str, T]:
    return answers(state)


def _chosen(choices: Sequence[str], aliases: Mapping[str, str], words: Words) -> str | None:
    """The choice that the rest of a line is: as one name, or else word by word."""
    start = words.index
    whole = words.maybe(choices, aliases)
    if words.done or not words.any_language:
        return whole
    words.index = start
    return words.phrase(choices, aliases)


def french_names(state: State[Any]) -> dict[str, str]:
    """Each name that the game's packs give a record, in either language, and that record's id."""
    return {
        spelling: name
        for kind in record_types(type(state.content))
        for name, record in records(state.content, kind).items()
        if record.french or record.english
        for spelling in spellings_of(record)
    }


class RollQuestion(Question[S, tuple[Face, ...]]):
    """The faces of real dice: `roll 4 1 6`."""

    def __init__(self, actors: Iterable[str], pool: Pool, rule: str) -> None:
        prompt = Msg(
            "{who:cap} rolls {dice} for {purpose} ({target}+)"
            if pool.target
            else "{who:cap} rolls {dice} for {purpose}",
            who=Name(pool.by),
            dice=_dice(pool),
            purpose=Name(pool.purpose, "purpose"),
            target=pool.target,
        )
        super().__init__("roll", actors, prompt, rule)
        self.pool = pool

    def answers(self, state: S) -> Iterator[Answer[tuple[Face, ...]]]:
        for face in dict.fromkeys(self.pool.die.sides):
            yield _rolled((face,) * self.pool.count)

    def read(self, state: S, actor: str, words: Words) -> Answer[tuple[Face, ...]]:
        words.take("roll", "jet")
        return _rolled(read_faces(self.pool, words))

    def forms(self) -> tuple[Text, ...]:
        form = Typed(f"roll {' '.join(['FACE'] * self.pool.count)}")
        faces = Msg("{form} (each one of {sides})", form=form, sides=_sides(self.pool.die.sides))
        return (faces, Typed("N hits")) if self.pool.is_counted else (faces,)


def _dice(pool: Pool) -> Text:
    die = pool.die
    if die.sides == numbered(len(die.sides)).sides and die.name[1:].isdigit():
        return f"{pool.count} {die.name}"
    return Count(pool.count, Name(die.name, "die"))


def _sides(sides: Iterable[Face], between: str = " ") -> Text:
    return Joined((Name(str(each), "face") for each in dict.fromkeys(sides)), between)


def _rolled(faces: tuple[Face, ...]) -> Answer[tuple[Face, ...]]:
    return Answer(f"roll {roll_as_typed(faces)}", faces)


def _read_hits(pool: Pool, words: Words) -> Hits | None:
    """`1 hit` is a face, where the die has one of that name and that would be all of the roll."""
    start = words.index
    hits = int(words.word("value")) if re.fullmatch("[0-9]{1,4}", words.peek()) else None
    is_a_face = "hit" in pool.die.sides and pool.count == 2 and words.peek() == "hit"
    is_result = hits is not None and not is_a_face and words.take(*_HITS) and words.done
    if hits is None or not is_result:
        words.index = start
        return None
    if pool.is_counted and hits in pool.possible_hits():
        return Hits.of(pool, hits)
    words.index = start
    if pool.is_counted:
        raise words.error(
            Msg("{n:# die|# dice} cannot give {hits:# hit|# hits} here.", n=pool.count, hits=hits)
        )
    raise words.error(Msg("A rule reads the faces of this roll: give each of them."))


def read_faces(pool: Pool, words: Words) -> tuple[Face, ...]:
    """The rest of a line as the faces of `pool`, or as its result: `2 hits`."""
    if (hits := _read_hits(pool, words)) is not None:
        return hits
    sides = {str(face): face for face in pool.die.sides} | dict(pool.die.spellings)
    start = words.index
    faces: list[Face] = []
    die = Name(pool.die.name, "die")
    while not words.done:
        if re.fullmatch(r"\d+(,\d+)*", words.peek()):
            typed = words.peek().split(",")
            if wrong := [face for face in typed if face not in sides]:
                raise words.error(
                    Msg(
                        "A {die} shows {sides}, not {face}.",
                        die=die,
                        sides=_sides(sides, ", "),
                        face=wrong[0],
                    )
                )
            faces += [sides[face] for face in typed]
            words.index += 1
        else:
            faces.append(
                sides[words.name(sides, Msg("{face} of a {die}", face=Name("face"), die=die))]
            )
    if len(faces) != pool.count:
        words.index = start
        raise words.error(
            Msg(
                "{who:cap} rolls {n:# die|# dice} for {purpose}, not {given}.",
                who=Name(pool.by),
                n=pool.count,
                purpose=Name(pool.purpose, "purpose"),
                given=len(faces),
            )
        )
    return tuple(faces)


class DrawQuestion(Question[S, str]):
    """The card that came off a real deck: `draw short-bow`."""

    def __init__(
        self, actors: Iterable[str], draw: Draw, rule: str, among: Callable[[str], bool] | None
    ) -> None:
        prompt = Msg("{who} draws from {pile}", who=drawer(draw.by), pile=Name(draw.pile, "pile"))
        super().__init__("draw", actors, prompt, rule)
        self.draw = draw
        self._among = among

    def answers(self, state: S) -> Iterator[Answer[str]]:
        return map(self._drawn, sorted(self.draw.cards))

    def offers(self, state: S) -> Iterator[Answer[str]]:
        """Which cards are left in a hidden pile would tell what the other seats hold."""
        pile = state.piles[self.draw.pile]
        return map(self._drawn, self._whole(pile)) if pile.hidden else self.answers(state)

    def read(self, state: S, actor: str, words: Words) -> Answer[str]:
        words.take("draw", "pioche")
        try:
            return self._drawn(self.draw.read(words))
        except NotLeft as refused:
            words.end()
            pile = state.piles[self.draw.pile]
            if not (pile.hidden and refused.card in self._whole(pile)):
                raise
            # A refusal would tell who holds it. The draw stands, and the referee is told.
            return self._drawn(refused.card)

    def _whole(self, pile: Pile) -> list[str]:
        return sorted(filter(self._among, pile.copies()))

    def _drawn(self, card: str) -> Answer[str]:
        return Answer(f"draw {as_typed(card)}", card, secret=self.draw.secret)


class NotLeft(Refused):
    """The draw cannot give this `card`."""

    card: str


class FirstPlacements(Question[S, None]):
    """A position that is still empty."""

    def __init__(self) -> None:
        super().__init__(
            "position", (REFEREE,), Msg("The referee places the figures"), catalogue.OPEN
        )

    def answers(self, state: S) -> Iterator[Answer[None]]:
        return iter(())

    def read(self, state: S, actor: str, words: Words) -> Answer[None]:
        raise words.error(Msg("The position is empty: place its figures first."))
