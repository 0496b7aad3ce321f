"""Ramparts, walkways, ruins and doors, and the cards that are White Death's own."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import ENGINE, SHUT, ZOMBIE, EdgeKind, Terrain
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.doors import OpenDoor
from deadreckon.core.games.zombicide.rules.edition import Enchantment, Module, TokenKind
from deadreckon.core.games.zombicide.rules.enchantments import Target
from deadreckon.core.games.zombicide.rules.movement import Walking, enter
from deadreckon.core.games.zombicide.rules.plans import Attack, Score, Source, Stride
from deadreckon.core.games.zombicide.rules.sight import out_of_reach
from deadreckon.core.games.zombicide.rules.tokens import place_token, remove_token
from deadreckon.core.games.zombicide.sentences.naming import edge_named
from deadreckon.core.games.zombicide.skills.fighting import off_hand, only_for
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.events.message import Msg

FREEZE = "freeze"
_WAYS_UP = {"stairs": rules.STAIRS, "ladder": rules.LADDER}


def ways_up(state: State, start: str, path: tuple[str, ...]) -> list[str]:
    """The rules of the stairs and ladders on a path."""
    edges = (state.map.between(a, b).name for a, b in pairwise((start, *path)))
    return [_WAYS_UP[edge] for edge in edges if edge in _WAYS_UP]


def why_it_climbs(state: State, start: str, path: tuple[str, ...]) -> Iterator[Ground]:
    for a, b in pairwise((start, *path)):
        if (edge := state.map.between(a, b).name) in _WAYS_UP:
            text = Msg("the way from {a} to {b} is by {edge:the}", a=a, b=b, edge=edge_named(edge))
            yield Ground(_WAYS_UP[edge], text)


def why_it_is_seen(state: State, start: str, zone: str) -> Iterator[Ground]:
    if state.map.terrain[start].raised != state.map.terrain[zone].raised:
        yield Ground(rules.RAMPART_SIGHT, Msg("a walkway and the ground see each other"))


def _no_rampart_stops_it(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    if isinstance(move, Walking):
        yield from why_it_climbs(state, survivor.zone, move.path)
    elif isinstance(move, Strike):
        yield from why_it_is_seen(state, survivor.zone, move.zone)


def _climb(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    stride.cites += ways_up(state, stride.start, stride.path)


def _from_above(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    terrain = state.map.terrain
    if terrain[survivor.zone].raised != terrain[attack.zone].raised:
        attack.cites.append(rules.RAMPART_SIGHT)


def _no_doors(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if isinstance(move, OpenDoor) and rules.DOORS.of(state) == "none":
        yield Reason(rules.ACTIONS, Msg("this edition has no action to open a door"), True)


def freeze(source: Source, table: Table, survivor: Survivor, attack: Attack, score: Score) -> None:
    if not table.state.has_token(FREEZE, attack.zone):
        place_token(table, Token(FREEZE, attack.zone), source.rule)


def _thaw(table: Table) -> None:
    for token in table.state.tokens_of(FREEZE):
        remove_token(table, token, rules.ROUND_END)


def _leaps(state: State, caster: Survivor) -> list[Target]:
    return [
        (each.name, zone)
        for each in state.standing()
        for zone, reach in state.map.sight(each.zone).items()
        if reach == 2
    ]


def _bad_leap(state: State, caster: Survivor, target: Target) -> Iterable[Reason]:
    return out_of_reach(state, state.survivor(target[0]).zone, target[1], Msg("a jump"), (2, 2))


def _leap(table: Table, caster: Survivor, target: Target) -> None:
    enter(table, table.state.survivor(target[0]), target[1], rules.LEAP)


def _crossings(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    steps = pairwise((stride.start, *stride.path))
    edges = [state.map.between(a, b).name for a, b in steps]
    for each in kit_of(state, survivor).abilities:
        if each.crosses and any(edge in each.crosses for edge in edges):
            stride.cites.append(each.rule)


GROUND = Module(
    always=(
        Ability(
            name="ramparts",
            rule=rules.RAMPART,
            stride=_climb,
            attack=_from_above,
            allows=_no_rampart_stops_it,
        ),
        Ability(name="crossings", rule=rules.RAMPART, stride=_crossings),
        Ability(name="doors", rule=rules.ACTIONS, forbids=_no_doors),
    ),
    skills=(
        Ability(name="freezing", rule=rules.FREEZE, after_roll=freeze),
        Ability(name="off-hand-spell", rule=rules.SPELL_DIE, attack=only_for(("magic",), off_hand)),
    ),
    tokens={FREEZE: TokenKind(look="hazard", rule=rules.FREEZE, holds=True)},
    enchantments={
        "jump": Enchantment(
            rule=rules.LEAP, form="SURVIVOR ZONE", targets=_leaps, check=_bad_leap, apply=_leap
        )
    },
    terrains=(
        Terrain("ruin", "()", "rough", indoors=True, keeps_out=(ENGINE,)),
        Terrain(
            "walkway",
            "^^",
            "raised",
            raised=True,
            rim="rampart",
            above=("street", "building", "ruin", "waterhole", "ice", "bridge"),
        ),
    ),
    edges=(
        EdgeKind("rampart", "R", "barrier", stops=SHUT, yields_to=("carry ladder",)),
        EdgeKind("stairs", "S", "stairs"),
        EdgeKind("ladder", "E", "ladder", stops=(ZOMBIE, ENGINE)),
    ),
    edge_rules={"rampart": rules.RAMPART, "ladder": rules.LADDER, "ruin": rules.RUINS},
    sight_rules={"rampart": rules.RAMPART_SIGHT},
    boards={
        "rampart": "a b ^w^ c d / e f ^x^ g h ; edge b w stairs",
        "rope-ladder": "a b ^w^ c d / e f ^x^ g h ; edge b w stairs ; edge x g ladder",
        "ruins": "a b c / (d) (e) . ; edge a d opening",
    },
    end_phase=_thaw,
)
