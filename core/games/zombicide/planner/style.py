"""What the planner is told of an edition, and the records in which it is told."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from deadreckon.core.games.zombicide.planner.ways import Tolls, Zones
from deadreckon.core.games.zombicide.state import State, Survivor


class Task(NamedTuple):
    """Stand in one of `zones`, and make the move `verb` there, at `target` if it takes one.

    With no verb, it is enough to be there. Only those in `who` can do it, if any are named. It may
    ask for a kind of zombie to die (`quarry`), or for a `card` to be found and kept. `cost` is in
    actions, and `urgency` in the steps that it is worth going further for.

    A move that `goes` ends in its target. One that is `offered` is weighed by the style's offer for
    its verb, and a second survivor is then of as much use as the first.
    """

    zones: Zones
    verb: str = ""
    target: str = ""
    who: tuple[str, ...] = ()
    quarry: str = ""
    card: str = ""
    urgency: float = 0
    cost: int = 1
    goes: bool = False
    offered: bool = False

    def suits(self, survivor: Survivor) -> bool:
        return not self.who or survivor.name in self.who


ANY = "*"
"""As a quarry: every kind."""
Resolver = Callable[[State, list[str]], Iterable[Task]]


class Style(Struct, frozen=True, kw_only=True):
    """An edition's phrases, moves and questions. Each table is by verb, or by kind of question."""

    goals: Mapping[str, Resolver]
    """What meets a condition directly. One that is not listed is made for by its `aims`."""
    triggers: Mapping[str, Resolver]
    """What sets a special rule off."""
    offers: Mapping[str, Callable[[Any, Any], Iterable[Any]]]
    """Given the outlook and a kind of move: the `Offer`s that the search does not find itself."""
    choices: Mapping[str, Callable[[Any, Any, Any], float]]
    """Given the agenda, the question and an answer's value: how good it is."""
    last_goals: tuple[str, ...] = ()
    """Its own goals that hold only for a moment, and so wait for all the others."""
    chores: Callable[[State], Iterable[Task]] = lambda state: ()
    """What must be done so as not to lose, whatever the goals."""
    is_hurried: bool = False
    """Whether the game has a clock, so that the party splits into squads, and searches less."""
    sticky: Callable[[State], Zones] = lambda state: ()
    tolls: Tolls = ()
    deadly: Callable[[State, str], bool] = lambda state, zone: False
    """Whether a zone allows no fighting, and kills whoever stays."""
    opens_doors: Callable[[State], bool] = lambda state: True
    one_death_loses: Callable[[State], bool] = lambda state: False
    allies_matter: Callable[[State], bool] = lambda state: False
    """Whether the death of an ally may lose the game."""
    reserve: Callable[[State, Survivor], int] = lambda state, survivor: 9
    """How many attacks a survivor can still make `with` something."""
    must_spend: Callable[[State], bool] = lambda state: False
    """Whether only such attacks kill."""
