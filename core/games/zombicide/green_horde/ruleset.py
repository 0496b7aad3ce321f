"""Green Horde as an edition: its policies, its modules and its packs."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from deadreckon.core.games.zombicide import reducers
from deadreckon.core.games.zombicide.catalogue.fight import ZMOVE_SPLIT
from deadreckon.core.games.zombicide.content import PACKS
from deadreckon.core.games.zombicide.green_horde import catalogue as rules
from deadreckon.core.games.zombicide.green_horde.rules import horde
from deadreckon.core.games.zombicide.green_horde.rules.barriers import BARRIERS
from deadreckon.core.games.zombicide.green_horde.rules.marsh import MARSH
from deadreckon.core.games.zombicide.green_horde.rules.necromancer import FLEEING_NECROMANCER
from deadreckon.core.games.zombicide.green_horde.rules.spawn_step import spawn_clockwise
from deadreckon.core.games.zombicide.green_horde.rules.trebuchet import TREBUCHET
from deadreckon.core.games.zombicide.rules import routes, spawning, wounds
from deadreckon.core.games.zombicide.rules.basics import BASICS, DOORS, DRAGON_FIRE
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.ruleset import Zombicide
from deadreckon.core.games.zombicide.skills import SKILLS
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.reducers import Reducers
from deadreckon.core.sentences import Sentences
from deadreckon.events.event import Event
from deadreckon.events.message import Count, Msg, Text
from deadreckon.events.zombicide.horde import HordeGrew

if TYPE_CHECKING:
    from deadreckon.core.bots import Bot

_TOO_MANY_TOKENS = 6


def _heading(state: State, zone: str) -> Heading:
    heading = routes.seen_then_loudest(state, zone)
    if heading.toward[1:] and heading.steps[1:]:
        return replace(heading, cites=(*heading.cites, state.edition.tie_rule))
    return heading


def _blows(state: State, kind: str) -> tuple[int, int]:
    dealt = state.content.zombies[kind].wounds
    return (dealt, 1) if rules.SHARE.of(state) == "wounds" else (1, dealt)


def _pierces(state: State, kind: str) -> str:
    traits = state.content.zombies[kind].traits
    if "abomination" not in traits and "necromancer" not in traits:
        return ""
    if (reading := rules.PIERCER.of(state)) == "both":
        return rules.NO_ARMOUR if "abomination" in traits else rules.NECROMANCER_PIERCES
    return rules.NO_ARMOUR if reading in traits else ""


def _escaped(table: Table, active: int) -> None:
    tokens = len(table.state.tokens_of("spawn"))
    if tokens < _TOO_MANY_TOKENS:
        return
    if tokens > active and rules.IDLE_TOKENS.of(table.state) == "uncounted":
        tokens = active
    if tokens >= _TOO_MANY_TOKENS:
        edition = table.state.edition
        rule = edition.overrun_rule if tokens == active == _TOO_MANY_TOKENS else edition.count_rule
        text = Msg(
            "{n} spawn tokens count, and {most} lose the game", n=tokens, most=_TOO_MANY_TOKENS
        )
        with table.because(Ground(rule, text)):
            table.end("lost", "necromancer-escaped", rule=rule)


class GreenHordeState(State):
    edition = Edition(
        modules=(
            *(BASICS, DOORS, DRAGON_FIRE, SKILLS, FLEEING_NECROMANCER),
            *(horde.HORDE, TREBUCHET, MARSH, BARRIERS),
        ),
        party_rule=rules.SETUP_PLAYERS,
        layout_rule=rules.SETUP_BOARD,
        defeat_rule=rules.LOSE,
        share_rule=rules.ATTACK_SHARE,
        split_rule=ZMOVE_SPLIT,
        shortage_rule=rules.SHORTAGE,
        tie_rule=rules.TIED_TARGETS,
        pierce_rule=rules.NO_ARMOUR,
        overrun_rule=rules.LOSE_NECROMANCER,
        count_rule=rules.LOSE_COUNT,
        heading=_heading,
        split=routes.split_evenly,
        victims=routes.visible_survivors,
        strike=wounds.strike_survivors,
        blows=_blows,
        pierces=_pierces,
        falls=wounds.die,
        spawn_step=spawn_clockwise,
        shortage=spawning.that_kind_activates,
        escaped=_escaped,
    )


class GreenHorde(Zombicide):
    id = "green-horde"
    title = "Zombicide: Green Horde"
    revision = 2
    showcase = True
    state_type = GreenHordeState
    content_type = horde.HordeContent
    packs = tuple(
        PACKS / f"{name}.toml"
        for name in ("orcs", "equipment", "survivors", "quests", "tiles", "horde-quests")
    )
    earlier_packs = tuple(
        (1, PACKS / f"{name}-1.toml") for name in ("equipment", "survivors", "quests")
    )
    catalogue = rules.CATALOGUE
    reducers = Reducers(reducers.REDUCERS, horde.REDUCERS)

    @cached_property
    def sentences(self) -> Sentences:  # type: ignore[override]
        from deadreckon.core.games.zombicide.sentences import events

        return Sentences(events.SENTENCES, horde.SENTENCES)

    def reminder(self, event: Event) -> Text:
        if isinstance(event, HordeGrew):
            return Msg("Add {zombie} to the Horde.", zombie=Count(1, event.zombie))
        return super().reminder(event)

    def bots(self) -> Mapping[str, "Bot[State]"]:
        from deadreckon.core.games.zombicide.green_horde.planning import BOTS

        return BOTS


RULESET = GreenHorde()
