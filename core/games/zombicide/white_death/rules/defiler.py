"""The Defiler, who stays where he appears while his token makes for the Beacon; the spawn step."""

from collections.abc import Mapping
from functools import partial

from deadreckon.core.games.zombicide.catalogue.fight import SPAWN_COLOURED
from deadreckon.core.games.zombicide.rules.edition import Drawn, Module, Trait
from deadreckon.core.games.zombicide.rules.phrases import Occasion, Trigger, by_verb
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.spawning import draw_cards, spawn
from deadreckon.core.games.zombicide.rules.tokens import (
    HIS,
    active_spawns,
    change_token,
    place_token,
    remove_token,
)
from deadreckon.core.games.zombicide.rules.zombies import activate_all
from deadreckon.core.games.zombicide.state import State, Table, Token
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.rules import corruption
from deadreckon.core.games.zombicide.white_death.rules.relics import drop_relic
from deadreckon.core.games.zombicide.white_death.rules.zombies import already_there, on_the_board
from deadreckon.core.grounds import Ground
from deadreckon.events import zombicide as ev
from deadreckon.events.kernel import Assumed
from deadreckon.events.message import Msg
from deadreckon.events.zombicide.siege import CorruptionStalled

NO_TOKEN = "none, so corruption does not spread (`place spawn ZONE necromancer`)"
"""Logs hold it, so it is an id."""
_TURNS = {"": 0, "red": 0, "orange": 2}


def his_tokens(state: State) -> list[Token]:
    return [token for token in state.tokens_of("spawn") if token.state == HIS]


def numbered_spawns(state: State) -> list[Token]:
    """The other spawn tokens, from number 1 upward: plain, then coloured, and orange last."""
    tokens = [token for token in state.tokens_of("spawn") if token.state != HIS]
    return sorted(tokens, key=lambda token: _TURNS.get(token.colour, 1))


def spawn_in_order(table: Table, coloured: Mapping[str, str] | None = None) -> None:
    """The `spawn_step` policy. `coloured` gives the rule of each colour that has its own."""
    state = table.state
    tokens = numbered_spawns(state)
    for token in tokens:
        if token.state == "idle":
            rule = (coloured or {}).get(token.colour, SPAWN_COLOURED)
            table.emit(ev.SpawnSkipped(rule=rule, zone=token.zone, colour=token.colour))
    zones = [token.zone for token in tokens if token.state != "idle"]
    draw_cards(table, zones, rules.SPAWN_ORDER, in_step=True)
    if rules.DEFILER.of(state) == "spawn-step":
        advance(table)
    draw_cards(table, [token.zone for token in his_tokens(state)], rules.SPAWN_ORDER, in_step=True)


def front_of(state: State, token: Token) -> str:
    """Where corruption goes on from: the token, or the end of the trail if the token stays."""
    if rules.DEFILER.of(state) != "trail-only":
        return token.zone
    trail, steps = [token.zone], corruption.steps_to_beacon(state)
    for zone in trail:
        around = state.map.touching[zone]
        trail += [z for z in around if z not in trail and corruption.is_corrupted(state, z)]
    return min(trail, key=lambda zone: steps.get(zone, len(steps)))


def advance(table: Table) -> None:
    """Corruption spreads one zone from each of the Defilers' tokens."""
    state = table.state
    if state.has_token(corruption.BEACON) and _lacks_his_token(state):
        table.emit(
            Assumed(rule=rules.DEFILER_TOKEN, subject="defiler", attribute="token", value=NO_TOKEN)
        )
    for token in his_tokens(state):
        start = front_of(state, token)
        cites = (rules.CORRUPTION_ROUTE, *dict.fromkeys(corruption.detours(state, start).values()))
        with table.because(partial(corruption.why_that_way, state, start)):
            _spread(table, token, start, cites)


def _spread(table: Table, token: Token, start: str, cites: tuple[str, ...]) -> None:
    state = table.state
    if not (zones := corruption.next_zones(state, start)):
        table.emit(CorruptionStalled(rule=rules.ADVANCE, cites=cites, zone=start))
        return
    zone = _choose(table, start, zones)
    if rules.DEFILER.of(state) != "trail-only" and token in state.tokens and zone != start:
        change_token(table, token, rules.ADVANCE, zone=zone, state=HIS)
    corruption.corrupt(table, zone, rules.ADVANCE, cites)


def _lacks_his_token(state: State) -> bool:
    """As in a position that placed only the figure."""
    kinds = (kind for kind, each in state.content.zombies.items() if "defiler" in each.traits)
    return not his_tokens(state) and any(on_the_board(state, kind) for kind in kinds)


def _choose(table: Table, start: str, zones: list[str]) -> str:
    prompt = Msg("Where does corruption spread from {zone}", zone=start)
    return table.choose("corruption", (), prompt, lambda _: zones, rule=rules.CORRUPTION_ROUTE)


def _is_frozen(state: State, kind: str) -> bool:
    holding = (token for token in state.tokens if state.edition.tokens[token.kind].holds)
    return any(kind in state.zombies.get(token.zone, ()) for token in holding)


def _card(table: Table, drawn: Drawn) -> None:
    state, kind = table.state, drawn.card.zombie
    if on_the_board(state, kind) or state.reserve(kind) <= 0:
        with table.because(already_there([kind], rules.BOSS)):
            activate_all(table, rules.BOSS, [kind])
        if rules.DEFILER.of(state) == "spawn-step" and not _is_frozen(state, kind):
            advance(table)
        return
    active = active_spawns(state)
    zone = next((token.zone for token in numbered_spawns(state) if token in active), drawn.zone)
    text = Msg("he comes to spawn zone 1, {zone}, whichever zone drew him", zone=zone)
    with table.because(Ground(rules.DEFILER_TOKEN, text)):
        spawn(table, zone, kind, 1, rules.BOSS)
    with table.because(table.last):
        place_token(table, Token("spawn", zone, state=HIS), rules.DEFILER_TOKEN)
        trigger(table, "defiler", "", Occasion("", zone))


def _spreads_instead(table: Table, zone: str, kind: str) -> bool:
    state = table.state
    if rules.DEFILER.of(state) == "spawn-step" or state.edition.victims(state, zone):
        return False
    advance(table)
    return True


def _killed(table: Table, zone: str, kind: str) -> None:
    for token in his_tokens(table.state)[:1]:
        remove_token(table, token, rules.DEFILER_KILL)
    drop_relic(table, zone, rules.DEFILER_KILL)


DEFILER = Module(
    name="defiler",
    traits={
        "defiler": Trait(
            whole=True,
            summons=True,
            rooted=rules.DEFILER_STILL,
            instead=_spreads_instead,
            killed=_killed,
        )
    },
    card_effects={"necromancer": _card},
    naming_cards=("necromancer",),
    triggers=by_verb(Trigger("defiler")),
)
