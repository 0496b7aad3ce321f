"""A move: its words, whether it is legal, and, apart from that, its effect."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from msgspec import Struct, structs

from deadreckon.core.errors import Reason
from deadreckon.core.grounds import Ground
from deadreckon.core.state import S
from deadreckon.core.words import Words, index_of
from deadreckon.events.message import Text, Typed

if TYPE_CHECKING:
    from deadreckon.core.table import Table


class Arg(Struct, frozen=True):
    """How a move's field is typed: `Zone = Annotated[str, Arg("ZONE", read_zone)]`.

    `read` takes the state, the actor and the words. The keyword `after` is written before the
    value, and may be left out. A field with a default is optional.
    """

    label: str
    read: Callable[[Any, str, Words], Any]
    after: str = ""


class Move(Struct, Generic[S]):
    """One verb of a ruleset. A subclass adds a field for each argument.

    `actor` is the figure or side that makes it. `parse`, `text` and `usage` follow from the fields
    that have an `Arg`, so only a move with a grammar of its own writes them.
    """

    verb: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    """Other words for the verb, the French ones among them."""
    form: ClassVar[Text] = ""
    """How it is typed, where its fields do not say: `attack ZONE [WEAPON]`."""
    listed: ClassVar[bool] = True
    """False where the moves are too many to list, and `candidates` gives only examples."""
    minor: ClassVar[bool] = False
    """Whether it is housekeeping, such as moving a card to the backpack, and so listed last."""
    secret: ClassVar[bool] = False
    """Whether other seats may not read the move."""

    actor: str

    @classmethod
    def parse(cls, state: S, actor: str, words: Words) -> Self:
        """Read the words after the verb.

        Accept every name that means something, even where the rules forbid it, so that `check` can
        say why.
        """
        given = {}
        for name, arg, is_needed in _arguments(cls):
            if is_needed or not words.done:
                if arg.after:
                    words.take(arg.after)
                given[name] = arg.read(state, actor, words)
        return cls(actor, **given)

    @classmethod
    def usage(cls) -> Text:
        """How it is typed."""
        if cls.form:
            return Typed(cls.form) if isinstance(cls.form, str) else cls.form
        said = [(f"{arg.after} {arg.label}".strip(), needed) for _, arg, needed in _arguments(cls)]
        return Typed(
            " ".join([cls.verb, *(each if needed else f"[{each}]" for each, needed in said)])
        )

    @classmethod
    def candidates(cls, state: S, actor: str) -> Iterable[Self]:
        """At least every legal move of this verb, in a fixed order. `check` sifts them."""
        return (cls(actor),)

    def check(self, state: S) -> Iterable[Reason]:
        """Every reason why the move is refused. As a generator, it costs least when listing."""
        return ()

    def means_something_out_of_turn(self, state: S) -> bool:
        """Whether `play` copes when another is to act, or with another verb: it can be waived."""
        return False

    def grounds(self, state: S) -> Iterable[Ground]:
        """For a legal move: what might have stopped it here, and why it does not. Doubts first."""
        return ()

    @abstractmethod
    def play(self, table: "Table[S]") -> None:
        """Do it. It was checked, though a waivable reason may have been waived."""

    def text(self) -> str:
        """The words that `parse` reads back as this move, verb included."""
        text = self.verb
        for name, arg, is_needed in _arguments(type(self)):
            if (value := getattr(self, name)) or is_needed:
                text = f"{text} {arg.after} {value}" if arg.after else f"{text} {value}"
        return text

    def is_legal(self, state: S) -> bool:
        for _ in self.check(state):
            return False
        if (memo := state.memo) is not None:
            memo[id(self)] = self
        return True

    def reasons(self, state: S) -> tuple[Reason, ...]:
        """What `check` gives. A move that has just passed it is not checked again."""
        return () if state.memo and id(self) in state.memo else tuple(self.check(state))

    @classmethod
    def legal(cls, state: S, actor: str) -> Iterator[Self]:
        """The candidates that pass the check."""
        return (move for move in cls.candidates(state, actor) if move.is_legal(state))


@cache
def _arguments(kind: Any) -> list[tuple[str, Arg, bool]]:
    """Each field that is typed, its `Arg`, and whether it must be given."""
    return [
        (each.name, arg, each.required)
        for each in structs.fields(kind)
        for arg in getattr(each.type, "__metadata__", ())[-1:]
        if isinstance(arg, Arg)
    ]


def read_verb(words: Words, moves: Iterable[type[Move[S]]]) -> type[Move[S]] | None:
    """The kind of move whose verb comes next, if one does."""
    by_verb, index = _verbs(tuple(moves))
    verb = words.indexed(by_verb, index, plural=False)
    return None if verb is None else by_verb[verb]


@lru_cache(maxsize=256)
def _verbs(moves: tuple[type[Move[S]], ...]) -> tuple[dict[str, type[Move[S]]], dict[str, str]]:
    by_verb = {move.verb: move for move in moves}
    aliases = {alias: verb for verb, move in by_verb.items() for alias in move.aliases}
    return by_verb, index_of(by_verb, aliases)
