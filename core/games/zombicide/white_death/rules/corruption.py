"""Corruption: its way to the Beacon, and what it does to a zone."""

from collections.abc import Callable, Iterable, Iterator

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.geometry import steps_from
from deadreckon.core.games.zombicide.board.terrain import Terrain
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.edition import Drawn, Module, TokenKind
from deadreckon.core.games.zombicide.rules.movement import Walking
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Condition,
    Effect,
    Occasion,
    Trigger,
    by_verb,
    holds,
)
from deadreckon.core.games.zombicide.rules.plans import Source, Stride
from deadreckon.core.games.zombicide.rules.quests import count_up, settle, trigger
from deadreckon.core.games.zombicide.rules.search import SearchZone
from deadreckon.core.games.zombicide.rules.spawning import spawn
from deadreckon.core.games.zombicide.rules.tokens import remove_token, zones_with
from deadreckon.core.games.zombicide.rules.vocabulary import where
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Listed, Msg
from deadreckon.events.zombicide.siege import ZoneCorrupted

CORRUPTION = "corruption"
BEACON = "beacon"
DESTROYED = "objectives-destroyed"
_DEFEAT = "objective-destroyed"


class Bulwark(Module, frozen=True, kw_only=True):
    """A module with a say in corruption.

    `repels` gives the rule, if any, that keeps it out of a zone, and `spares` the objectives that
    it leaves alone. `corrupted` is told of each zone that it enters. Each of `goals` asks
    for every objective to be taken.
    """

    repels: Callable[[State, str], str] = lambda state, zone: ""
    spares: Callable[[State, Token], bool] = lambda state, token: False
    corrupted: Callable[[Table, str], None] = lambda table, zone: None
    goals: tuple[str, ...] = ()


def _bulwarks(state: State) -> list[Bulwark]:
    return [module for module in state.edition.modules if isinstance(module, Bulwark)]


def repelled(state: State, zone: str) -> str:
    return next(filter(None, (each.repels(state, zone) for each in _bulwarks(state))), "")


def is_corrupted(state: State, zone: str) -> bool:
    return Token(CORRUPTION, zone) in state.tokens


def corrupted(zone: str, rule: str) -> Reason:
    return Reason(rule, Msg("{zone} is corrupted", zone=zone), True)


def steps_to_beacon(state: State) -> dict[str, int]:
    """From each zone that corruption may enter, and from which it has a route."""
    board, bulwarks = state.map, _bulwarks(state)
    barred = {zone for each in bulwarks for zone in board.zones if each.repels(state, zone)}

    def admitting(zones: Iterable[str]) -> list[str]:
        return [zone for zone in zones if zone not in barred]

    beacons = admitting(zones_with(state, BEACON))
    return steps_from(beacons, lambda zone: admitting(board.touching[zone]))


def next_zones(state: State, zone: str) -> list[str]:
    """The first zone of each shortest route to the Beacon."""
    steps = steps_to_beacon(state)
    if steps.get(zone) == 0:
        return [zone]
    around = {other: steps[other] for other in state.map.touching[zone] if other in steps}
    return sorted(other for other, count in around.items() if count == min(around.values()))


def detours(state: State, zone: str) -> dict[str, str]:
    """The neighbours that corruption may not enter, each with its rule.

    With no route to the Beacon, all the zones that hem it in.
    """
    is_cut_off = state.has_token(BEACON) and not next_zones(state, zone)
    reached, barred = [zone], {}
    for each in reached:
        for other in state.map.touching[each]:
            if rule := repelled(state, other):
                barred[other] = rule
            elif is_cut_off and other not in reached:
                reached.append(other)
    return barred


def why_that_way(state: State, start: str) -> Iterator[Ground]:
    """How far the Beacon is from each neighbour, and what corruption must go round."""
    steps = steps_to_beacon(state)
    around = sorted((steps[zone], zone) for zone in state.map.touching[start] if zone in steps)
    if around and steps.get(start) != 0:
        each = Listed((Msg("{n} from {zone}", n=n, zone=zone) for n, zone in around[:3]), "")
        yield Ground(rules.CORRUPTION_ROUTE, Msg("steps to the Beacon: {each}", each=each))
    for zone, rule in detours(state, start).items():
        yield Ground(rule, Msg("corruption may not enter {zone}", zone=zone))


def breaches(state: State, rule: str) -> Iterator[Event]:
    """What turns each corrupted walkway into a breach."""
    for token in state.tokens_of(CORRUPTION):
        if state.map.terrain[token.zone].raised:
            yield ev.TerrainChanged(rule=rule, zone=token.zone, kind="breach")
            for other in state.map.touching[token.zone]:
                if state.map.between(token.zone, other).name in ("rampart", "ladder"):
                    yield ev.EdgeChanged(rule=rule, a=token.zone, b=other, kind="opening")


def corrupt(table: Table, zone: str, rule: str, cites: tuple[str, ...] = ()) -> None:
    """A zone that is corrupted already loses nothing more."""
    state, spread = table.state, None
    lost_before, is_wanted = state.counts.get(DESTROYED, 0), _is_wanted(state, zone)
    if not is_corrupted(state, zone):
        table.emit(spread := ZoneCorrupted(rule=rule, cites=cites, zone=zone))
        with table.because(spread):
            _ruin(table, zone)
    with table.because(spread):
        if state.has_token(BEACON, zone):
            text = Msg("the Beacon is in {zone}", zone=zone)
            with table.because(Ground(rules.LOSE_BEACON, text, values=((zone, BEACON),))):
                state.edition.finish(table, "lost", "beacon-corrupted", rules.LOSE_BEACON)
        if state.counts.get(DESTROYED, 0) > lost_before:
            _lose_by_an_objective(table, is_wanted)
        settle(table)


def _ruin(table: Table, zone: str) -> None:
    state = table.state
    for event in breaches(state, rules.CORRUPTION_CANCEL):
        table.emit(event)
    for token in state.tokens_of("objective", zone):
        if not any(each.spares(state, token) for each in _bulwarks(state)):
            remove_token(table, token, rules.CORRUPTION_OBJECTIVE)
            count_up(table, DESTROYED, rules.CORRUPTION_OBJECTIVE)
    for each in _bulwarks(state):
        each.corrupted(table, zone)
    trigger(table, CORRUPTION, zone, Occasion("", zone))


def _is_wanted(state: State, zone: str) -> bool:
    """Whether a goal asks for every objective, and one of those is in the zone."""
    of_them_all = ("all-objectives", *(goal for each in _bulwarks(state) for goal in each.goals))
    aims = (state.edition.conditions[goal].aims for goal in of_them_all if goal in state.goals)
    return any(zone in each(state, []) for each in aims if each)


def _lose_by_an_objective(table: Table, was_wanted: bool) -> None:
    """A setback never wins. A quest that names this defeat itself is left to do so."""
    state, rule = table.state, rules.CORRUPTION_OBJECTIVE
    would_win = state.goals and all(holds(state, goal) for goal in state.goals)
    if not (was_wanted or would_win) or _DEFEAT in state.defeats:
        return
    if rules.LOST_OBJECTIVE.of(state) == "loses":
        text = Msg("what is destroyed can no longer be taken")
        with table.because(Ground(rule, text, values=(("game", DESTROYED),))):
            state.edition.finish(table, "lost", _DEFEAT, rule)


def _siege(table: Table, drawn: Drawn) -> None:
    state, kind = table.state, drawn.card.zombie
    for zone in state.map.zones:
        if is_corrupted(state, zone):
            text = corrupted(zone, rules.SIEGE).text
            with table.because(Ground(rules.SIEGE, text, values=((zone, CORRUPTION),))):
                if not spawn(table, zone, kind, 1, rules.SIEGE):
                    drawn.short[kind] = rules.SHORTAGE


def _cling(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    crossed = sum(is_corrupted(state, zone) for zone in (stride.start, *stride.path[:-1]))
    skill = kit_of(state, survivor).lifted.get(source.rule) if crossed else None
    if skill and not rules.AS_LISTED.applies(state):
        stride.cites.append(skill.rule)
    else:
        stride.add(source, "cost", crossed)


def _barren(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if isinstance(move, SearchZone) and is_corrupted(state, survivor.zone):
        yield corrupted(survivor.zone, rules.CORRUPTION_SEARCH)


def _harmless(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    if isinstance(move, Walking) and is_corrupted(state, move.path[-1]):
        text = Msg("corruption does not wound, and costs an action only to leave")
        yield Ground(rules.CORRUPTION_COST, text)


def _corrupt(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for zone in where(table, arguments, occasion):
        if not repelled(table.state, zone):
            corrupt(table, zone, rules.CORRUPTION_ROUTE)


SPREADING = Module(
    name="corruption",
    always=(
        Ability(
            name=CORRUPTION,
            rule=rules.CORRUPTION_COST,
            stride=_cling,
            forbids=_barren,
            allows=_harmless,
        ),
    ),
    tokens={CORRUPTION: TokenKind(look="hazard"), BEACON: TokenKind(look="other")},
    terrains=(Terrain("breach", "%%", "rough"),),
    card_effects={"siege": _siege},
    naming_cards=("siege",),
    open_names=(DESTROYED,),
    triggers=by_verb(Trigger("corruption [ZONE]")),
    conditions=by_verb(
        Condition(
            _DEFEAT, lambda s, a: DESTROYED in s.counts, reads=lambda s, a: [("game", DESTROYED)]
        ),
        Condition("breached", lambda s, a: any(kind == "breach" for _, kind in s.board.terrain)),
    ),
    effects=by_verb(Effect("corrupt [ZONE]", _corrupt)),
)
