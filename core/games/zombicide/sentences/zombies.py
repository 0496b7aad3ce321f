"""The events of the zombies, in words."""

from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, TERRAINS
from deadreckon.core.games.zombicide.sentences.naming import (
    edge_named,
    line_in_words,
    place_named,
    within,
)
from deadreckon.core.sentences import Sentences
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Count, Listed, Msg, Name, Text, names

SENTENCES = Sentences()
SENTENCES.templates(
    {
        ev.KillsRecalled: "",
        ev.FallRecalled: "",
        ev.SpawnSkipped: "The {colour} spawn token in {zone} is idle.",
        ev.ActivationIgnored: "At this level the card has no effect on any {zombie}.",
        ev.FiguresRanOut: "No {zombie} figure is left.",
    }
)
on = SENTENCES.on


@on(ev.AttackDeclared)
def _declared(event: ev.AttackDeclared) -> Text:
    weapon = Name(event.weapon)
    return Msg(
        "{who} attacks {zone:the} with {weapon} ({kind})."
        if event.start == event.zone
        else "{who} attacks {zone:the} from {start} with {weapon} ({kind}).",
        who=event.survivor,
        zone=place_named(event.zone),
        start=event.start,
        weapon=Msg("a pair of {weapon:plural}", weapon=weapon)
        if event.weapons > 1
        else Msg("{weapon:the}", weapon=weapon),
        kind=Name(event.kind, "action"),
    )


@on(ev.AttackScored)
def _scored(event: ev.AttackScored) -> Text:
    return Msg(
        "That is {hits:# hit|# hits} and {misses:# miss|# misses}, at damage {damage}.",
        hits=event.hits,
        misses=event.misses,
        damage=event.damage,
    )


@on(ev.HitsLost)
def _hits_lost(event: ev.HitsLost) -> Text:
    return Msg(
        "The {kind} {where} soaks up {n:# hit|# hits}: it takes damage {needed} to kill, not "
        "{damage}.",
        kind=Name(event.zombie),
        where=within(event.zone),
        n=event.count,
        needed=event.toughness,
        damage=event.damage,
    )


@on(ev.ZombiesKilled)
def _killed(event: ev.ZombiesKilled) -> Text:
    return Msg(
        "{who} kills {zombies} {where}.",
        who=Name(event.survivor),
        zombies=Count(event.count, event.zombie),
        where=within(event.zone),
    )


@on(ev.SpawnCardRead)
def _card_read(event: ev.SpawnCardRead) -> Text:
    return Msg(
        "At {level}, the card for {zone} reads: {line}.",
        level=Name(event.level),
        zone=event.zone,
        line=line_in_words(event.line),
    )


@on(ev.ZombiesSpawned)
def _spawned(event: ev.ZombiesSpawned) -> Text:
    return Msg(
        "{zombies} {zombies:appears|appear} in {zone}.",
        zombies=Count(event.count, event.zombie),
        zone=event.zone,
    )


@on(ev.ZombiesPlaced)
def _placed(event: ev.ZombiesPlaced) -> Text:
    return Msg(
        "{zone:The} gets {zombies} from the reserve.",
        zone=place_named(event.zone),
        zombies=Count(event.count, event.zombie),
    )


@on(ev.ZombiesRemoved)
def _removed(event: ev.ZombiesRemoved) -> Text:
    return Msg(
        "{zombies} {zombies:returns|return} from {zone:the} to the reserve.",
        zombies=Count(event.count, event.zombie),
        zone=place_named(event.zone),
    )


@on(ev.ZombiesActivated)
def _activated(event: ev.ZombiesActivated) -> Text:
    return Msg(
        "The {kinds:plural} activate."
        if event.action == 1
        else "The {kinds:plural} take action {n}.",
        kinds=names(event.zombies),
        n=event.action,
    )


@on(ev.ZombiesAttacked)
def _attacked(event: ev.ZombiesAttacked) -> Text:
    return Msg(
        "{zombies} {zombies:attacks|attack} in {zone}, for {n:# wound|# wounds}.",
        zombies=Count(event.count, event.zombie),
        zone=event.zone,
        n=event.wounds,
    )


@on(ev.ZombiesMoved)
def _moved(event: ev.ZombiesMoved) -> Text:
    move = Msg(
        "{zombies} {zombies:moves|move} from {start:the} to {zone:the}",
        zombies=Count(event.count, event.zombie),
        start=place_named(event.start),
        zone=place_named(event.zone),
    )
    why, zones = event.why, Listed(event.toward)
    sentences = {
        "sight": Msg("{move}, toward the survivors seen in {zones}.", move=move, zones=zones),
        "noise": Msg("{move}, toward the noise in {zones}.", move=move, zones=zones),
        "exit": Msg("{move}, toward the spawn token in {zones}.", move=move, zones=zones),
        "quest": Msg("{move}, toward {zones}, where the quest sends him.", move=move, zones=zones),
        "lure": Msg("{move}, lured toward {zones}.", move=move, zones=zones),
    }
    if event.toward and why not in sentences:
        return Msg("{move}, toward {it:the} in {zones}.", move=move, it=Name(why), zones=zones)
    return sentences.get(why) or Msg("{move} ({why}).", move=move, why=Name(why, "why"))


@on(ev.ZombiesStayed)
def _stayed(event: ev.ZombiesStayed) -> Text:
    zones = Listed(event.toward)
    reasons = {
        "arrived": Msg("already at the noisiest spot"),
        "no-route": Msg("no route leads to {zones}", zones=zones),
        "no-target": Msg("nowhere to go"),
        "rooted": Msg("it never moves"),
        "held": Msg("held fast"),
        "asleep": Msg("the quest leaves this zone out of the activation step"),
    }
    barred = Msg("{edge:a} bars the way to {zones}", edge=edge_named(event.why), zones=zones)
    other = barred if event.why in EDGE_KINDS or event.why in TERRAINS else Name(event.why, "why")
    return Msg(
        "{zombies} {zombies:stays|stay} in {zone}: {why}.",
        zombies=Count(event.count, event.zombie),
        zone=event.zone,
        why=reasons.get(event.why, other),
    )


@on(ev.NecromancerEscaped)
def _escaped(event: ev.NecromancerEscaped) -> Text:
    return Msg(
        "The {kind} escapes from {zone}, with {n:# spawn token|# spawn tokens} in play.",
        kind=Name(event.zombie),
        zone=event.zone,
        n=event.tokens,
    )
