"""Dice, and the sources that decide how they fall."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from hashlib import blake2b, sha256
from itertools import accumulate
from typing import Protocol, Self, TypeVar

from msgspec import Struct

from deadreckon.core.words import Words
from deadreckon.events.event import Event
from deadreckon.events.kernel import CardDrawn, DiceRolled, EffectDrawn, Face, HitsRolled, Modifier

T = TypeVar("T")

SEEDED = "seeded"
SEALED = "sealed"
TABLE = "table"
SCRIPTED = "scripted"
_LOW = 2**96


class Die(Struct, frozen=True):
    """A die and what each of its sides shows. `dN` is kept for one numbered from 1 to N.

    `spellings` are other ways to type a face, such as the number on a die that stands in for it.
    """

    name: str
    sides: tuple[Face, ...]
    spellings: tuple[tuple[str, Face], ...] = ()


@cache
def numbered(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


D6 = numbered(6)


class Pool(Struct, frozen=True):
    """`count` dice that `by` rolls for a `purpose`, such as `attack` or `armour`.

    A die hits at `target` or more, or on a face in `success`; `also` lists single faces that the
    rule tells apart as well. With none of the three, every face is told apart. `count` and `target`
    are final: `modifiers` say how they came about.
    """

    die: Die
    count: int
    by: str
    purpose: str
    target: int = 0
    success: tuple[Face, ...] = ()
    also: tuple[Face, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def tells_all_apart(self) -> bool:
        return not (self.target or self.success or self.also)

    @property
    def is_counted(self) -> bool:
        """Whether the rules read only how many dice hit."""
        return not (self.tells_all_apart or self.also)

    def possible_hits(self) -> range:
        hit = [*map(self.is_hit, self.die.sides)]
        return range(self.count * all(hit), self.count * any(hit) + 1)

    def is_hit(self, face: Face) -> bool:
        if self.target:
            return isinstance(face, int) and face >= self.target
        return face in self.success

    def classes(self) -> list[tuple[Face, ...]]:
        """The sides, in groups within which the rules see no difference. Exact odds rest on it."""
        groups: dict[tuple[bool, Face | None], list[Face]] = {}
        for face in self.die.sides:
            apart = self.tells_all_apart or face in self.also
            groups.setdefault((self.is_hit(face), face if apart else None), []).append(face)
        return [tuple(group) for group in groups.values()]


class Roll:
    """How a pool fell. A rule can read only what its pool tells apart."""

    __slots__ = ("_faces", "hits", "misses", "pool")

    def __init__(self, pool: Pool, faces: tuple[Face, ...]) -> None:
        self.pool = pool
        self._faces = faces
        self.hits = sum(map(pool.is_hit, faces))
        self.misses = len(faces) - self.hits

    def count(self, *faces: Face) -> int:
        """How many dice show one of `faces`."""
        if not (self.pool.tells_all_apart or all(face in self.pool.also for face in faces)):
            raise ValueError(f"the pool does not tell {faces} apart: list them in `also`")
        return sum(face in faces for face in self._faces)

    @property
    def faces(self) -> tuple[Face, ...]:
        """Every face, in the die's order: which die showed which makes no difference to a rule."""
        if not self.pool.tells_all_apart:
            raise ValueError("the pool does not tell every face apart: read hits or count()")
        return tuple(sorted(self._faces, key=self.pool.die.sides.index))

    @property
    def numbers(self) -> tuple[int, ...]:
        """The faces that are numbers, lowest first."""
        return tuple(sorted(face for face in self.faces if isinstance(face, int)))

    @property
    def total(self) -> int:
        return sum(self.numbers)


class Hits(tuple[Face, ...]):
    """Real dice that were given by their result. As faces, they are some that would give it."""

    hits: int

    @classmethod
    def of(cls, pool: Pool, hits: int) -> Self:
        sides = sorted(pool.die.sides, key=pool.is_hit)
        faces = cls((sides[-1],) * hits + (sides[0],) * (pool.count - hits))
        faces.hits = hits
        return faces


def roll_as_typed(roll: tuple[Face, ...] | DiceRolled | HitsRolled) -> str:
    """What follows `roll` for some dice."""
    if isinstance(roll, (Hits, HitsRolled)):
        return f"{roll.hits} hits"
    return " ".join(map(str, roll.faces if isinstance(roll, DiceRolled) else roll))


def faces_of(event: Event | None, pool: Pool) -> tuple[Face, ...] | None:
    """What a recorded roll gives a pool, if it fits it."""
    if isinstance(event, HitsRolled):
        fits = pool.is_counted and (event.count, event.target) == (pool.count, pool.target)
        return Hits.of(pool, event.hits) if fits and event.hits in pool.possible_hits() else None
    if not isinstance(event, DiceRolled) or len(event.faces) < pool.count:
        return None
    faces = event.faces[: pool.count]
    return faces if all(face in pool.die.sides for face in faces) else None


class OneOf(str):
    """A real card that was given by its `effect`.

    As a name, it is one of its `candidates`, which the rules cannot tell apart just now. It is
    discarded as it is drawn, and no event may hold that name.
    """

    effect: str
    candidates: tuple[str, ...]

    @classmethod
    def of(cls, effect: str, candidates: Sequence[str]) -> Self:
        card = cls(candidates[0])
        card.effect, card.candidates = effect, tuple(candidates)
        return card


def as_typed(card: str) -> str:
    """What follows `draw` for a card."""
    return card.effect if isinstance(card, OneOf) else card


def card_of(event: CardDrawn | EffectDrawn) -> str:
    """What a draw gave the rules."""
    return event.card if isinstance(event, CardDrawn) else OneOf.of(event.effect, event.candidates)


class Draw(Struct, frozen=True):
    """`by` is about to draw one of `cards` from `pile`. `read` takes a typed name for one.

    `weights` gives numbers in proportion to their chances.
    """

    pile: str
    cards: Mapping[str, int]
    by: str
    secret: bool
    read: Callable[[Words], str]
    weights: Callable[[], Mapping[str, int]]


class Chance(Protocol):
    """Where faces and cards come from. `None` makes the roll or draw a question to the players."""

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...] | None: ...

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None: ...


class RealDice:
    """The `table` source: the players are asked every time."""

    def roll(self, pool: Pool, stream: str, counter: int) -> None:
        return None

    def draw(self, draw: Draw, stream: str, counter: int) -> None:
        return None


class Seeded:
    """The `seeded` source. The log format's page defines it, and it never changes in a format."""

    def __init__(self, seed: str) -> None:
        self._keyed = blake2b(key=sha256(seed.encode()).digest(), digest_size=8, person=b"seeded-1")

    def pick(self, stream: str, counter: int, size: int) -> int:
        """An index below `size`. Values that would favour low indexes are thrown away."""
        fair = 2**64 - 2**64 % size
        attempt = 0
        while (value := self._value(f"{stream}:{counter}:{attempt}")) >= fair:
            attempt += 1
        return value % size

    def salt(self, step: int) -> str:
        """What keeps the hash of a line with a secret from giving the secret away."""
        return f"{self._value(f'salt:{step}:a'):016x}{self._value(f'salt:{step}:b'):016x}"

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...]:
        sides = pool.die.sides
        return tuple([sides[self.pick(stream, counter + n, len(sides))] for n in range(pool.count)])

    def draw(self, draw: Draw, stream: str, counter: int) -> str:
        names = sorted(draw.cards)
        ends = list(accumulate(map(draw.cards.__getitem__, names)))
        return names[bisect_right(ends, self.pick(stream, counter, ends[-1]))]

    def _value(self, message: str) -> int:
        keyed = self._keyed.copy()
        keyed.update(message.encode())
        return int.from_bytes(keyed.digest())


class Luck:
    """Picks that follow from a key, and tell nothing of the dice."""

    __slots__ = ("_key", "_pool")

    def __init__(self, key: str) -> None:
        self._key = key.encode()
        self._pool = 0

    def below(self, size: int) -> int:
        if size == 1:
            return 0
        if self._pool < _LOW:
            self._key = blake2b(self._key, person=b"bot").digest()
            self._pool = int.from_bytes(self._key)
        self._pool, index = divmod(self._pool, size)
        return index

    def one(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def take(self, items: list[T]) -> T:
        """One of the items, which leaves the list."""
        return items.pop(self.below(len(items)) if len(items) > 1 else 0)

    def shuffled(self, items: Iterable[T]) -> Iterator[T]:
        """The items in a random order, picked only as they are needed."""
        left = list(items)
        while left:
            yield self.take(left)
