"""The Necromancer who flees: his card, his token, his route, his escape and his death."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.terrain import PLANNED, ZOMBIE
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.green_horde.catalogue import (
    AT_HIS_EXIT,
    CABAL,
    FLIGHT_CLEARS,
    IDLE_TOKENS,
    SEVERAL,
)
from deadreckon.core.games.zombicide.rules.edition import Drawn, Module, Trait
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Effect,
    Occasion,
    Trigger,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.places import zones_of
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.routes import route
from deadreckon.core.games.zombicide.rules.spawning import draw_cards, spawn
from deadreckon.core.games.zombicide.rules.standing import bears_on, in_force
from deadreckon.core.games.zombicide.rules.tokens import (
    HIS,
    active_spawns,
    change_token,
    place_token,
    remove_token,
)
from deadreckon.core.games.zombicide.rules.vocabulary import CONDITIONS
from deadreckon.core.games.zombicide.rules.zombies import activate, activate_all
from deadreckon.core.games.zombicide.state import State, Table, Token
from deadreckon.core.grounds import Ground
from deadreckon.core.questions import Choice
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg


def _mark(state: State, kind: str) -> str:
    """The state of the spawn token that a kind of Necromancer brings."""
    return kind if kind != HIS and SEVERAL.applies(state) else HIS


def _cabal(state: State) -> list[str]:
    """The kinds of Necromancer, where the box has more than one figure."""
    zombies = state.content.zombies
    kinds = [kind for kind in sorted(zombies) if "necromancer" in zombies[kind].traits]
    is_several = sum(zombies[kind].figures for kind in kinds) > 1
    return kinds if is_several and SEVERAL.applies(state) else []


def _arrive(table: Table, drawn: Drawn) -> None:
    """With no figure of the card's kind left, one that is `like` it comes."""
    state, kind, cabal = table.state, drawn.card.zombie, _cabal(table.state)
    spares = [each for each in cabal if state.content.zombies[each].like == kind]
    kind = next((each for each in (kind, *spares) if state.reserve(each) > 0), kind)
    here = ((zone, state.zombies[zone]) for zone in state.infested())
    others = {zone: own for zone, all_ in here if (own := {k: all_[k] for k in cabal if k in all_})}
    if not spawn(table, drawn.zone, kind, 1, rules.NECRO_ARRIVE):
        rule, kinds = (CABAL, cabal) if cabal else (rules.NECRO_ARRIVE, [kind])
        drawn.then.append(lambda: activate_all(table, rule, kinds))
        return
    place_token(table, Token("spawn", drawn.zone, state=_mark(state, kind)), rules.NECRO_ARRIVE)

    def first_card() -> None:
        drawn.stops = draw_cards(table, [drawn.zone], rules.NECRO_ARRIVE, in_step=drawn.in_step)

    drawn.then += [lambda: activate(table, others, CABAL), first_card]


def exits(state: State, kind: str) -> list[str]:
    """The spawn zones other than the one by which he came, unless the quest gives him a goal."""
    if goals := [
        z for (place,) in in_force(state, "necromancer-goal") for z in zones_of(state, place)
    ]:
        return [zone for zone in goals if zone in state.map.terrain]
    tokens = active_spawns(state)
    entries = [token.zone for token in tokens if token.state == _mark(state, kind)]
    return sorted({token.zone for token in tokens if token.zone not in entries})


def _heading(state: State, zone: str, kind: str) -> Heading:
    zones = exits(state, kind)
    for mover in (ZOMBIE, PLANNED):
        steps = {z: n for z in zones if (n := state.map.distances(z, mover).get(zone)) is not None}
        if steps:
            nearest = [each for each, count in steps.items() if count == min(steps.values())]
            is_sent = bool(in_force(state, "necromancer-goal"))
            rule, why = (QUEST, "quest") if is_sent else (rules.NECRO_MOVE, "exit")
            heading = route(state, zone, nearest, rule, why)
            cites = (*heading.cites, CABAL) if _cabal(state) else heading.cites
            return replace(heading, rivals=tuple(steps), cites=cites)
    return Heading(rules.NECRO_MOVE, "no-route" if zones else "no-target", tuple(zones))


def escapes(state: State, zone: str, kind: str) -> bool:
    """On a board with no spawn token at all, as in a bare position, he has nowhere to go."""
    zones = exits(state, kind)
    if not (zone in zones if zones else active_spawns(state)):
        return False
    return not state.edition.victims(state, zone) or AT_HIS_EXIT.of(state) == "escapes"


def _escape(table: Table, zone: str, kind: str) -> bool:
    state = table.state
    if not escapes(state, zone, kind):
        return _opens_a_door(table, zone, kind)
    tokens = len(active_spawns(state))
    text = Msg(
        "he escapes instead of attacking"
        if state.edition.victims(state, zone)
        else "he activates where the quest sends him"
        if in_force(state, "necromancer-goal")
        else "he activates in another spawn zone than his own"
        if exits(state, kind)
        else "there is no other spawn zone"
    )
    escaped = ev.NecromancerEscaped(rule=rules.NECRO_ESCAPE, zombie=kind, zone=zone, tokens=tokens)
    table.emit(
        escaped, Ground(rules.NECRO_ESCAPE, text, values=((zone, kind),)), partial(_idle, state)
    )
    with table.because(escaped):
        _make_ordinary(table, kind, rules.NECRO_ESCAPE)
        if state.edition.escaped:
            state.edition.escaped(table, tokens)
        trigger(table, "necromancer-escapes", "", Occasion("", zone))
    return True


def _opens_a_door(table: Table, zone: str, who: str) -> bool:
    """Where a quest lets him, he opens a door in his way, locked or not, and does not move."""
    state = table.state
    if not in_force(state, "necromancer-opens") or state.edition.victims(state, zone):
        return False
    steps = _heading(state, zone, who).steps
    if not steps or not all(state.map.between(zone, step).opens_to for step in steps):
        return False
    kind = state.map.between(zone, steps[0]).opens_to
    table.emit(ev.EdgeChanged(rule=QUEST, a=zone, b=steps[0], kind=kind))
    return True


def _idle(state: State) -> Iterator[Ground]:
    if idle := len(state.tokens_of("spawn")) - len(active_spawns(state)):
        text = Msg(
            "{n:# idle token counts|# idle tokens count} too"
            if IDLE_TOKENS.of(state) == "counted"
            else "{n:# idle token is|# idle tokens are} not counted",
            n=idle,
        )
        yield Ground(state.edition.count_rule, text)


def _is_cleared(state: State, arguments: Arguments) -> bool:
    """Once he has escaped, an empty board counts only when a survivor's kill leaves it so."""
    if not CONDITIONS["clear"].holds(state, arguments):
        return False
    has_fled = any(name.startswith("escaped-") for name in state.counts)
    if arguments or not has_fled or (state.phase == "players" and state.killers):
        return True
    return not FLIGHT_CLEARS.applies(state)


def _make_ordinary(table: Table, kind: str, rule: str) -> None:
    mark = _mark(table.state, kind)
    for token in [each for each in active_spawns(table.state) if each.state == mark][:1]:
        change_token(table, token, rule, zone=token.zone)


def _killed(table: Table, zone: str, kind: str) -> None:
    def answers(state: State) -> dict[str, Token | None]:
        tokens = [t for t in active_spawns(state) if not bears_on(state, "lasting-spawn", t)]
        return {str(token).removeprefix("spawn "): token for token in tokens} or {"none": None}

    prompt = Msg("Which spawn token is removed")
    token = table.ask(Choice("spawn-token", (), prompt, answers, rule=rules.NECRO_KILL))
    if token:
        remove_token(table, token, rules.NECRO_KILL)
        if token.state != _mark(table.state, kind):
            _make_ordinary(table, kind, rules.NECRO_KILL)


FLEEING_NECROMANCER = Module(
    name="necromancer",
    traits={
        "necromancer": Trait(
            whole=True,
            summons=True,
            heading=_heading,
            leaves=lambda state, zone, kind: (
                rules.NECRO_ESCAPE if escapes(state, zone, kind) else ""
            ),
            instead=_escape,
            killed=_killed,
        )
    },
    card_effects={"necromancer": _arrive},
    naming_cards=("necromancer",),
    conditions={"clear": replace(CONDITIONS["clear"], holds=_is_cleared)},
    triggers=by_verb(Trigger("necromancer-escapes")),
    effects=by_verb(
        Effect("necromancer-goal ZONE"), Effect("necromancer-opens"), Effect("lasting-spawn COLOUR")
    ),
)
