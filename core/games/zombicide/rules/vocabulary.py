"""The triggers, conditions and effects from which every edition's quests are written."""

from collections.abc import Callable
from operator import attrgetter, countOf

from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.catalogue.fight import SPAWN_COLOURED
from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Condition,
    Effect,
    Occasion,
    Trigger,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.places import zones_of
from deadreckon.core.games.zombicide.rules.quests import count_up, gain_experience
from deadreckon.core.games.zombicide.rules.search import stow_finds
from deadreckon.core.games.zombicide.rules.spawning import draw_cards, summon
from deadreckon.core.games.zombicide.rules.tokens import (
    change_token,
    place_token,
    remove_token,
    zones_with,
)
from deadreckon.core.games.zombicide.rules.zombies import activate_all
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.events import zombicide as ev

_FATE = attrgetter("fate")

TRIGGERS = by_verb(
    Trigger("start"),
    Trigger("objective [COLOUR]"),
    Trigger("activated [COLOUR]"),
    Trigger("open [ZONE]"),
    Trigger("enter [ZONE]"),
    Trigger("kill [ZOMBIE]"),
    Trigger("level [LEVEL]"),
    Trigger("death"),
    Trigger("escape"),
    Trigger("round-end"),
)


def _objectives(state: State, arguments: Arguments) -> list[str]:
    return zones_with(state, "objective")


def _fates(state: State, fate: str) -> int:
    return countOf(map(_FATE, state.survivors), fate)


def _place(state: State, arguments: Arguments) -> list[str]:
    return zones_of(state, arguments[0])


def _has_token(state: State, arguments: Arguments) -> bool:
    zones = _place(state, arguments[1:]) if arguments[1:] else [""]
    return any(state.has_token(arguments[0], zone) for zone in zones)


def is_by_a_fall(state: State) -> bool:
    """Whether a goal for all the survivors would be met only because one of them just fell."""
    return state.just_fell and rules.STRAGGLER.of(state) == "fails"


def _escaped(state: State, arguments: Arguments) -> bool:
    for survivor in state.survivors:
        if not survivor.fate:
            return False
    return _fates(state, "escaped") > 0 and not is_by_a_fall(state)


def _all_in(state: State, arguments: Arguments) -> bool:
    zones = {survivor.zone for survivor in state.standing()}
    return bool(zones) and zones.issubset(_place(state, arguments)) and not is_by_a_fall(state)


def _quarry(state: State, arguments: Arguments) -> list[str]:
    return [zone for zone in state.infested() if arguments[1] in state.zombies[zone]]


def _to_clear(state: State, arguments: Arguments) -> list[str]:
    return (
        [z for z in _place(state, arguments) if z in state.zombies]
        if arguments
        else state.infested()
    )


def _at_least(state: State, name: str, number: str) -> bool:
    return state.counts.get(name, 0) >= int(number)


def to_search(state: State, arguments: Arguments) -> list[str]:
    if state.content.equipment[arguments[0]].deck == "vault":
        return zones_with(state, "vault-card")
    return [zone for zone, terrain in state.map.terrain.items() if terrain.searchable]


def _of_each(attribute: str) -> Callable[[State, Arguments], list[tuple[str, str]]]:
    return lambda state, _: [(name, attribute) for name in state.names()]


CONDITIONS = by_verb(
    Condition(
        "all-objectives",
        lambda s, a: not s.has_token("objective"),
        _objectives,
        lambda s, a: [(zone, "objective") for zone in s.map.zones],
        vacuous=True,
    ),
    Condition(
        "taken COLOUR",
        lambda s, a: _at_least(s, f"taken-{a[0]}", "1"),
        _objectives,
        lambda s, a: [("game", f"taken-{a[0]}")],
    ),
    Condition(
        "killed N ZOMBIE",
        lambda s, a: _at_least(s, f"killed-{a[1]}", a[0]),
        _quarry,
        lambda s, a: [("game", f"killed-{a[1]}")],
    ),
    Condition(
        "escaped",
        _escaped,
        lambda s, a: zones_with(s, "exit"),
        _of_each("fate"),
    ),
    Condition("all-in ZONE", _all_in, _place, _of_each("zone")),
    Condition(
        "anyone-in ZONE",
        lambda s, a: any(map(s.survivors_in, _place(s, a))),
        _place,
        _of_each("zone"),
    ),
    Condition("clear [ZONE]", lambda s, a: not _to_clear(s, a), _to_clear),
    Condition(
        "holding CARD",
        lambda s, a: any(a[0] in survivor.cards for survivor in s.survivors),
        to_search,
    ),
    Condition("token TOKEN [ZONE]", _has_token),
    Condition("level LEVEL", lambda s, a: LEVELS.index(s.danger()) >= LEVELS.index(a[0])),
    Condition("round N", lambda s, a: s.round >= int(a[0])),
    Condition("deaths N", lambda s, a: _fates(s, "dead") >= int(a[0]), reads=_of_each("fate")),
    Condition("count NAME N", lambda s, a: _at_least(s, *a), reads=lambda s, a: [("game", a[0])]),
)


def doer(table: Table, occasion: Occasion) -> list[Survivor]:
    """The survivor who set the rule off, if there is one and they are still on the board."""
    return [each for each in table.state.standing() if each.name == occasion.survivor]


def where(table: Table, named: Arguments, occasion: Occasion) -> list[str]:
    """The zone that the effect names, or else that of the trigger."""
    zones = _place(table.state, named) if named else [occasion.zone]
    return [zone for zone in zones if zone in table.state.map.terrain]


def _wake(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for token in table.state.tokens_of("spawn"):
        if token.colour == arguments[0] and token.state == "idle":
            change_token(table, token, SPAWN_COLOURED, zone=token.zone)


def _unlock(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for edge in table.state.board.edges:
        if edge.colour == arguments[0]:
            table.emit(ev.EdgeChanged(rule=rules.DOOR_COLOURED, a=edge.a, b=edge.b, kind=edge.kind))


def _edge(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    a, b, kind = arguments
    if a != b and table.state.map.between(a, b).name != kind:
        table.emit(ev.EdgeChanged(rule=rules.QUEST, a=a, b=b, kind=kind))


def _spawn(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    draw_cards(table, where(table, arguments, occasion), rules.QUEST)


def _zombies(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for zone in where(table, arguments[2:], occasion):
        summon(table, zone, arguments[1], int(arguments[0]), rules.QUEST)


def _give(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        cards.gain(table, survivor, arguments[0], rules.QUEST, fetch=True)
        stow_finds(table, survivor, rules.QUEST)


def _vault_card(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        if card := table.draw("vault", rule=rules.QUEST, by=survivor.name):
            cards.gain(table, survivor, card, rules.QUEST)
            stow_finds(table, survivor, rules.QUEST)


def _xp(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        gain_experience(table, survivor, int(arguments[0]), rules.QUEST)


def _put(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for zone in where(table, arguments[1:], occasion):
        place_token(table, Token(arguments[0], zone), rules.QUEST)


def _remove(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for zone in where(table, arguments[1:], occasion):
        for token in table.state.tokens_of(arguments[0], zone):
            remove_token(table, token, rules.QUEST)


def _finish(table: Table, result: str) -> None:
    table.state.edition.finish(table, result, "special-rule", rules.QUEST)


EFFECTS = by_verb(
    Effect("wake COLOUR", _wake),
    Effect("unlock COLOUR", _unlock),
    Effect("edge ZONE ZONE EDGE", _edge),
    Effect("spawn [ZONE]", _spawn),
    Effect("zombies N ZOMBIE [ZONE]", _zombies),
    Effect("activate [ZOMBIE]", lambda table, a, _: activate_all(table, rules.QUEST, a or None)),
    Effect("give CARD", _give),
    Effect("vault-card", _vault_card),
    Effect("xp N", _xp),
    Effect("put TOKEN [ZONE]", _put),
    Effect("remove TOKEN [ZONE]", _remove),
    Effect("count NAME", lambda table, a, _: count_up(table, a[0], rules.QUEST)),
    Effect("win", lambda table, *_: _finish(table, "won")),
    Effect("lose", lambda table, *_: _finish(table, "lost")),
)
