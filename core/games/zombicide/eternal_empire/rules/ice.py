"""Ice and bridges, and the zones that corruption goes round."""

from collections.abc import Iterator

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import SHUT, EdgeKind, Terrain
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules.chi import STATUE
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.actions import Action
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.movement import Walking
from deadreckon.core.games.zombicide.skills.glossary import SkillAction
from deadreckon.core.games.zombicide.skills.mobility import Dash, Jump
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.games.zombicide.white_death.rules.corruption import Bulwark
from deadreckon.core.games.zombicide.white_death.rules.guards import (
    GUARD,
    Command,
    guarded_zones,
    guards_in,
    kill_guards,
)
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.events.message import Msg, Name

ICE = "ice"
_ALLOWED = ("move", "objective", "loot")


def is_ice(state: State, zone: str) -> bool:
    return state.map.terrain[zone].name == ICE


def _slipping(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if (
        isinstance(move, Command)
        and move.deed in ("attack", "haul", "pour")
        and is_ice(state, move.start)
    ):
        text = Msg("the guards in {zone} stand on ice", zone=move.start)
        yield Reason(rules.ICE_ACTIONS, text, True)
    if not is_ice(state, survivor.zone) or isinstance(move, (Dash, Jump)):
        return
    text = Msg("{who} stands on ice, in {zone}", who=survivor.name, zone=survivor.zone)
    price = move.price(state, survivor) if isinstance(move, Action) else None
    if isinstance(move, Strike):
        yield Reason(rules.ICE_COMBAT, text, True)
    elif (price and price.cost and price.kind not in _ALLOWED) or (
        isinstance(move, SkillAction) and rules.ICE_SKILLS.of(state) == "forbidden"
    ):
        yield Reason(rules.ICE_ACTIONS, text, True)


def _footing(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    if isinstance(move, Walking) and is_ice(state, move.path[-1]):
        text = Msg("ice can be entered, but kills whoever is on it in the end phase")
        yield Ground(rules.ICE_DEATH, text)
    elif not is_ice(state, survivor.zone) or isinstance(move, (Walking, Jump)):
        return
    elif isinstance(move, Strike):
        if skill := kit_of(state, survivor).lifted.get(rules.ICE_COMBAT):
            text = Msg("{skill} allows combat on ice", skill=Name(skill.name))
            yield Ground(skill.rule, text)
    elif isinstance(move, SkillAction):
        yield Ground(rules.ICE_ACTIONS, Msg("this skill is no action, so ice does not forbid it"))


def _on_ice(zone: str, *values: tuple[str, str]) -> Ground:
    text = Msg("{zone} is ice, and the round is ending", zone=zone)
    return Ground(rules.ICE_DEATH, text, values=values)


def _drown(table: Table) -> None:
    state = table.state
    for zone in guarded_zones(state):
        if is_ice(state, zone):
            with table.because(_on_ice(zone, (zone, GUARD))):
                kill_guards(table, zone, guards_in(state, zone), ICE, rules.ICE_DEATH)
    for survivor in state.standing():
        if is_ice(state, survivor.zone):
            with table.because(_on_ice(survivor.zone, (survivor.name, "zone"))):
                state.edition.falls(table, survivor, ICE, rules.ICE_DEATH)


def _repels(state: State, zone: str) -> str:
    if state.map.terrain[zone].name in (ICE, "bridge"):
        return rules.ICE_CORRUPTION
    return rules.STATUE_CORRUPTION if state.has_token(STATUE, zone) else ""


WATER = Bulwark(
    always=(Ability(name=ICE, rule=rules.ICE_ACTIONS, forbids=_slipping, allows=_footing),),
    terrains=(
        Terrain(ICE, "**", "ice"),
        Terrain("bridge", "==", rim="parapet", above=(ICE, "waterhole")),
    ),
    edges=(EdgeKind("parapet", "P", "ledge", stops=SHUT),),
    edge_rules={"parapet": rules.BRIDGE},
    boards={"ice": "a b *c* d e", "bridge": "a *n* b / w =x= e / c *s* d"},
    end_phase=_drown,
    repels=_repels,
)
