"""The Horde: how it grows beside the board, and how it enters."""

from msgspec import field

from deadreckon.core.games.zombicide.content import Content, SpawnCard
from deadreckon.core.games.zombicide.green_horde import catalogue as rules
from deadreckon.core.games.zombicide.reducers import shift, supply
from deadreckon.core.games.zombicide.rules.edition import Drawn, Module
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Effect,
    Occasion,
    by_verb,
    read_zombies,
)
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.reducers import Reducers
from deadreckon.core.sentences import RESULT, Sentences
from deadreckon.events.message import Count, Listed, Msg, Text
from deadreckon.events.zombicide.horde import HordeEntered, HordeGrew, HordeUnchanged

POOL = "horde"
_ESCORT = ("walker", "fatty", "runner")


class HordeCard(SpawnCard, frozen=True, kw_only=True):
    """One with the `horde` symbol feeds it."""

    horde: bool = False


class HordeContent(Content, frozen=True, kw_only=True):
    spawns: dict[str, HordeCard] = field(default_factory=dict)  # type: ignore[assignment]


def _feeds(card: SpawnCard) -> bool:
    return isinstance(card, HordeCard) and card.horde


REDUCERS: Reducers[State] = Reducers()
REDUCERS.ignore(HordeUnchanged)
SENTENCES = Sentences()
SENTENCES.templates(
    {HordeGrew: "1 {zombie} joins the Horde.", HordeUnchanged: "No {zombie} joins the Horde."}
)
SENTENCES.weigh(RESULT, HordeEntered)


@REDUCERS.on(HordeGrew)
def _grew(state: State, event: HordeGrew) -> None:
    supply(state, POOL, event.zombie, 1)


@REDUCERS.on(HordeEntered)
def _entered(state: State, event: HordeEntered) -> None:
    for kind, count in event.zombies:
        shift(state, POOL, kind, -count)
        shift(state, event.zone, kind, count)


@SENTENCES.on(HordeEntered)
def _told(event: HordeEntered) -> Text:
    if not event.zombies:
        return Msg("The Horde is empty, so nothing enters {zone}.", zone=event.zone)
    zombies = Listed(Count(count, kind) for kind, count in event.zombies)
    return Msg("The Horde enters {zone}: {zombies}.", zone=event.zone, zombies=zombies)


def _cites(drawn: Drawn) -> tuple[str, ...]:
    return (rules.HORDE_POOL,) if drawn.in_step else (rules.HORDE_POOL, rules.HORDE_BUILDING)


def _feed(table: Table, drawn: Drawn) -> None:
    zombies, card = table.state.content.zombies, drawn.card
    if not _feeds(card):
        return
    if card.effect == "necromancer":
        for kind in _ESCORT:
            if kind in zombies:
                _join(table, drawn, kind, rules.HORDE_NECROMANCER)
    elif line := card.line(drawn.level):
        _, kind = read_zombies(zombies, line)
        if "abomination" in zombies[kind].traits:
            table.emit(HordeUnchanged(rule=rules.HORDE_NO_ABOMINATION, zombie=kind))
        else:
            _join(table, drawn, kind, rules.HORDE_GROW)


def _join(table: Table, drawn: Drawn, kind: str, rule: str) -> None:
    if table.state.reserve(kind) > 0:
        table.emit(HordeGrew(rule=rule, cites=_cites(drawn), zombie=kind))
    else:
        drawn.short.setdefault(kind, rules.SHORTAGE_HORDE)


def _enter(table: Table, drawn: Drawn) -> None:
    zombies = tuple(table.state.zombies_in(POOL).items())
    table.emit(
        HordeEntered(rule=rules.HORDE_ENTER, cites=_cites(drawn), zone=drawn.zone, zombies=zombies)
    )
    drawn.stops = drawn.in_step and rules.HORDE_STOP.of(table.state) == "end-step"


def _swell(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    count, kind = arguments
    for _ in range(min(int(count), table.state.reserve(kind))):
        table.emit(HordeGrew(rule=rules.HORDE_POOL, zombie=kind))


HORDE = Module(
    name="horde",
    keys=("spawns.horde",),
    pools=(POOL,),
    card_effects={"enter-the-horde": _enter},
    effects=by_verb(Effect("horde N ZOMBIE", _swell)),
    card_mark=lambda card: "horde" if _feeds(card) else "no horde",
    after_card=_feed,
)
