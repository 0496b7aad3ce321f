"""What a pack's edition may change in its base: the modules that it leaves out, and policies."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.catalogue import OURS, Rule
from deadreckon.core.games.zombicide.content import Box, Content
from deadreckon.core.games.zombicide.rules import routes, spawning, wounds
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.words import find
from deadreckon.events.message import Msg, Text

if TYPE_CHECKING:
    from deadreckon.core.checks import Faults


class _Reading(Struct, frozen=True):
    """One way to have a policy, and what the rule that it cites then says."""

    policy: Any
    statement: Text


def _abominations(state: State, kind: str) -> str:
    return state.edition.pierce_rule if "abomination" in state.content.zombies[kind].traits else ""


_READINGS = {
    "blows": {
        "wounds": _Reading(
            lambda state, kind: (state.content.zombies[kind].wounds, 1),
            Msg("The players share the zombies' wounds out one by one."),
        ),
        "attacks": _Reading(
            lambda state, kind: (1, state.content.zombies[kind].wounds),
            Msg(
                "The players share the attacks out, and all of an attack's wounds go to one target."
            ),
        ),
    },
    "pierces": {
        "abominations": _Reading(_abominations, Msg("Only an Abomination allows no armour roll.")),
        "nobody": _Reading(lambda state, kind: "", Msg("Every zombie allows an armour roll.")),
    },
    "split": {
        "together": _Reading(
            routes.players_choose,
            Msg("Among equal routes, a group of zombies takes the one that the players choose."),
        ),
    },
    "shortage": {
        "activates": _Reading(
            spawning.that_kind_activates,
            Msg("When a figure is needed and none is left, all zombies of that type activate."),
        ),
        "nothing": _Reading(
            lambda table, kind, zone: None,
            Msg("When a figure is needed and none is left, nothing more happens."),
        ),
    },
    "falls": {
        "play-on": _Reading(
            wounds.die,
            Msg("The game is lost when every survivor is dead, or as the quest says."),
        ),
        "lose": _Reading(
            wounds.one_death_loses,
            Msg("The game is lost when one survivor is dead, or as the quest says."),
        ),
    },
    "escaped": {"harmless": _Reading(None, Msg("A Necromancer's escape never loses the game."))},
}
_RULE_KEYS = {
    "blows": "share_rule",
    "pierces": "pierce_rule",
    "split": "split_rule",
    "shortage": "shortage_rule",
    "falls": "defeat_rule",
    "escaped": "overrun_rule",
}


def box_of(content: Content) -> Box | None:
    return next(iter(content.editions.values()), None)


def _readings(policies: Mapping[str, str]) -> Iterator[tuple[str, _Reading]]:
    for typed, reading in policies.items():
        known = _READINGS[policy := find(typed, _READINGS, "policy")]
        yield policy, known[find(reading, known, "reading")]


def _left_out(base: Edition, box: Box) -> set[str]:
    optional = [module.name for module in base.modules if module.name]
    return {find(name, optional, "module") for name in box.without}


def edition_of(base: Edition, box: Box) -> Edition:
    gone = _left_out(base, box)
    changes: dict[str, Any] = {name: each.policy for name, each in _readings(box.policies)}
    if "falls" in changes:
        changes["death_rule"] = base.defeat_rule
    return replace(base, modules=[m for m in base.modules if m.name not in gone], **changes)


def with_edition(base: type[State], edition: Edition) -> type[State]:
    namespace = {"edition": edition}
    kind: Any = msgspec.defstruct(base.__name__, (), bases=(base,), namespace=namespace)
    return kind  # type: ignore[no-any-return]


def state_type_for(base: type[State], content: Content) -> type[State]:
    box = box_of(content)
    return _state_type(base, box.without, tuple(box.policies.items())) if box else base


@lru_cache(maxsize=64)
def _state_type(
    base: type[State], without: tuple[str, ...], policies: tuple[tuple[str, str], ...]
) -> type[State]:
    box = Box(base="", without=without, policies=dict(policies))
    return with_edition(base, edition_of(base.edition, box))


def restated(state: State) -> Iterator[Rule]:
    """The rules that the policies of a pack's edition cite, as they then stand."""
    if box := box_of(state.content):
        for policy, reading in _readings(box.policies):
            if rule := getattr(state.edition, _RULE_KEYS[policy]):
                provenance = box.provenance_of("policies")
                yield Rule(rule, reading.statement, box.source or OURS, provenance)


def faults_of(base: Edition, content: Content, name: str, box: Box) -> "Faults":
    from deadreckon.core.checks import readable

    if (first := next(iter(content.editions))) != name:
        yield "", Msg("A game has one edition, and these packs have {first} already.", first=first)
    yield from readable("without", lambda: _left_out(base, box))
    yield from readable("policies", lambda: list(_readings(box.policies)))
