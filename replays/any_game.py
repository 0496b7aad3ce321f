"""What a game offers wherever it is kept: `Game` has it here, and `RemoteGame` on a service."""

import copy
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

import msgspec
from msgspec import Struct

from deadreckon.core.engine.history import History
from deadreckon.core.language.catalogues import SOURCE, check_language
from deadreckon.core.ruleset import Ruleset, Values
from deadreckon.core.scene import Scene
from deadreckon.core.state import Outcome
from deadreckon.events.errors import BadInput, Damage, DeadreckonError
from deadreckon.events.message import Msg, Text
from deadreckon.events.step import REFEREE, Step, Waiver
from deadreckon.events.store import Store
from deadreckon.events.voice import Voice
from deadreckon.replays import story
from deadreckon.replays.checklist import ToDo
from deadreckon.replays.notebook import Board, game_html
from deadreckon.replays.points import Point

if TYPE_CHECKING:
    from deadreckon.core.engine.rebase import Fix
    from deadreckon.replays.amend import Amended
    from deadreckon.replays.audit import Audit
    from deadreckon.replays.diff import Diff
    from deadreckon.replays.disputes.hypothetical import Given
    from deadreckon.replays.disputes.odds import Odds, Query
    from deadreckon.replays.disputes.ruling import Ruling
    from deadreckon.replays.disputes.why import Explanation

P = ParamSpec("P")
T = TypeVar("T")
G = TypeVar("G", bound="AnyGame")

Place = str | os.PathLike[str] | Store | None
"""Where a log is kept: a path, a store, or `None` for memory."""


class Moves(Struct, frozen=True, kw_only=True):
    """The open question. Each of `moves` and `anytime` is valid for `do`.

    Where there are `forms`, `moves` has only examples of them. Once there is an `outcome`, nothing
    is asked. Where several seats may move, `others` are those of `moves` that are not `seat`'s.
    """

    seat: str | None
    moves: tuple[str, ...] = ()
    step: int
    kind: str = ""
    prompt: Text = ""
    rule: str = ""
    forms: tuple[Text, ...] = ()
    anytime: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    outcome: Outcome | None = None
    skips: tuple[str, ...] = ()
    """What a table that forgot this question may say."""
    to_do: ToDo = ToDo()
    """With real dice: for the last line, and all of the enemy's phase that it is in or ended."""

    def apart(self) -> "Moves":
        """The same, with only what `seat` itself may say left in `moves`."""
        others = set(self.others)
        return msgspec.structs.replace(self, moves=tuple(m for m in self.moves if m not in others))


class Done(Struct, frozen=True):
    """A step that is safely stored, in words, and its receipt.

    For a line of several inputs it is the last, and `before` tells the others.
    """

    step: int
    receipt: str
    passage: story.Passage
    before: tuple[story.Passage, ...] = ()
    to_do: ToDo = ToDo()
    """With real dice: what these steps leave to do on the real board, and reminders."""


def speaks(work: Callable[Concatenate[G, P], T]) -> Callable[Concatenate[G, P], T]:
    """The edge: what is given back, or raised, is in the game's language."""

    @wraps(work)
    def spoken(self: G, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            result = work(self, *args, **kwargs)
        except DeadreckonError as error:
            if isinstance(error, Damage):  # A history keeps it, for readers in any language.
                raise copy.copy(error).speak(self.voice) from None
            error.speak(self.voice)
            raise
        return self.voice.all(result)

    return spoken


class AnyGame(ABC):
    """One game, seen at a point, from a seat and in a language."""

    def __init__(self) -> None:
        self.point: int | None = None
        self.seat: str | None = None
        self.language = SOURCE

    def in_language(self, language: str) -> Self:
        """The same game, with all that it says in another language, such as `fr`."""
        other = copy.copy(self)
        other.language = check_language(language)
        return other

    def _repr_html_(self) -> str:
        """For a notebook: the board, what has just happened, and what is asked."""
        told = [each.text for passage in self.story()[-3:] for each in passage.events if each.text]
        heading = self.voice(Msg("Step {step}", step=self.step))
        board, prompt = Board.of(self.scene(), self.voice), self.voice(self.moves().prompt)
        return game_html(board, heading, [*map(self.voice, told[-8:])], prompt)

    @speaks
    def diff(self, other: "AnyGame") -> "Diff":
        """What is different at the other's point."""
        from deadreckon.replays import diff

        diff.check_comparable(self.ruleset.id, other.ruleset.id)
        return diff.Diff(
            tuple(diff.changes(self.values(), other.values())),
            tuple(diff.patch(self.state(), other.state())),
        )

    @abstractmethod
    def reload(self) -> None:
        """Take in what others have written."""

    @abstractmethod
    def at(self, point: Point | None) -> Self:
        """The same game at another point; `None` is its end."""

    @abstractmethod
    def as_seat(self, seat: str | None) -> Self:
        """The same game as a seat sees and plays it. A figure's name stands for its seat."""

    @property
    @abstractmethod
    def voice(self) -> Voice:
        """What puts a message about this game into words."""

    @property
    @abstractmethod
    def history(self) -> History[Any]:
        """The whole record, secrets and all."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def id(self) -> str: ...

    @property
    @abstractmethod
    def ruleset(self) -> Ruleset[Any]: ...

    @property
    @abstractmethod
    def step(self) -> int:
        """The number of the step at the point. A damaged log has points, but no end."""

    @property
    @abstractmethod
    def receipt(self) -> str: ...

    @abstractmethod
    def warnings(self) -> list[Text]:
        """What a reader should be told about the log."""

    @abstractmethod
    def steps(self) -> list[Step]:
        """Every step up to the point, undone ones too."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """The state as JSON values."""

    @abstractmethod
    def values(self) -> Values:
        """The state in the game's words."""

    @abstractmethod
    def scene(self, event: int | None = None) -> Scene:
        """What to draw: after the point's whole step, or after its event of that index."""

    @abstractmethod
    def story(self, only: story.Filter | None = None) -> list[story.Passage]: ...

    @abstractmethod
    def moves(self) -> Moves: ...

    @abstractmethod
    def script(self) -> str:
        """The game up to the point, as a script that plays back to the same events."""

    @abstractmethod
    def audit(self, options: Mapping[str, str] | None = None) -> "Audit":
        """Where the record up to the point differs from today's rules, or other readings."""

    @abstractmethod
    def judge(self, move: str, given: "Given | None" = None) -> "Ruling":
        """Whether a move is legal at the point, and what follows with the dice that are given."""

    @abstractmethod
    def ask(self, question: str, given: "Given | None" = None) -> "Ruling":
        """The answer to one of the ruleset's questions that are no moves."""

    @abstractmethod
    def why(self, what: str = "") -> "Explanation":
        """The causes of the step at the point, of its event with an index, or of a value."""

    @abstractmethod
    def odds(self, move: str, query: "Query | None" = None) -> "Odds":
        """The chances of a move's outcomes."""

    @abstractmethod
    def do(self, move: str, *, waiver: Waiver | None = None, key: str = "") -> Done:
        """Make a move, or raise `Refused` or `Unreadable` and change nothing.

        With real dice, `redo FACES` replaces the last roll.
        """

    @abstractmethod
    def correct(
        self,
        placements: Iterable[str],
        reason: str,
        *,
        author: str = REFEREE,
        abandon: bool = False,
        key: str = "",
    ) -> Done:
        """State how things stand, in a script's placement lines."""

    @abstractmethod
    def undo(
        self, reason: str = "", *, author: str = "", override: bool = False, key: str = ""
    ) -> Done:
        """Go back to the point, or from the end, take back the last move."""

    @abstractmethod
    def amend(self, fix: "Fix", *, dry_run: bool = False, key: str = "") -> "Amended":
        """With real dice: mend the step at the point, and play the later inputs again.

        `fix.skip` leaves that step out. Its placements and moves come in its place, or after it.
        It is written whole or not at all, and with `dry_run` not at all.
        """

    @abstractmethod
    def mark(self, name: str, reason: str = "", *, author: str = "", key: str = "") -> Done:
        """Name the point, for `@mark:NAME`."""

    @abstractmethod
    def abandon(self, *, author: str = "", key: str = "") -> Done:
        """Close a game that will not be finished. Sealed dice are revealed, for good."""

    @abstractmethod
    def autoplay(self, bots: Mapping[str, str], steps: int | None = None) -> list[Done]:
        """Let bots play their seats (`*` is every seat) for as long as it is their turn."""

    @abstractmethod
    def branch(
        self,
        place: Place = None,
        *,
        fresh_dice: bool = False,
        seed: str = "",
        label: str = "",
        options: Mapping[str, str] | None = None,
        author: str = REFEREE,
    ) -> "AnyGame":
        """A new game that is this one up to the point.

        A `seed` implies fresh dice, and so do sealed ones.
        """

    @abstractmethod
    def _head(self) -> int: ...

    def _end(self) -> int:
        if self.step != self._head():
            raise BadInput(
                Msg(
                    "Step {step} is not the end of {name}. To play on from there, branch, or "
                    "undo to it.",
                    step=self.step,
                    name=self.name,
                )
            )
        return self.step
