"""White Death's events in words."""

from deadreckon.core.games.zombicide.sentences import events
from deadreckon.core.games.zombicide.white_death.rules.defiler import NO_TOKEN
from deadreckon.core.games.zombicide.white_death.rules.guards import GUARD
from deadreckon.core.sentences import DETAIL, KERNEL, RESULT, Sentences
from deadreckon.events import zombicide as ev
from deadreckon.events.kernel import Assumed
from deadreckon.events.message import Joined, Msg, Name, Text, Typed
from deadreckon.events.zombicide import siege

SENTENCES = Sentences(events.SENTENCES)
SENTENCES.templates(
    {
        siege.ZoneCorrupted: "Corruption spreads to {zone}.",
        siege.CorruptionStalled: "Corruption stalls in {zone}: it has no route to the Beacon.",
    }
)
SENTENCES.weigh(DETAIL, siege.GuardsAttacked, siege.CauldronPoured)
SENTENCES.weigh(RESULT, siege.GuardsMoved, siege.GuardsKilled)
SENTENCES.weigh(RESULT, siege.ZoneCorrupted, siege.CorruptionStalled)
tell = SENTENCES.on
_AS_USUAL = Sentences(KERNEL, events.SENTENCES).by_type()


@tell(Assumed)
def _assumed(event: Assumed) -> Text:
    if event.value != NO_TOKEN:
        return _AS_USUAL[Assumed](event)
    return Msg(
        "Assumed: the Defiler has no token, so corruption does not spread (`{line}`).",
        line=Typed("place spawn ZONE necromancer"),
    )


@tell(ev.TokenPlaced)
def _placed(event: ev.TokenPlaced) -> Text:
    if event.token == GUARD:
        return Msg("A guard stands in {zone}.", zone=event.zone)
    if event.token == "vault-card":
        return Msg("A relic lies face down in {zone}.", zone=event.zone)
    return _AS_USUAL[ev.TokenPlaced](event)


@tell(ev.TokenRemoved)
def _removed(event: ev.TokenRemoved) -> Text:
    if event.token == GUARD:
        return Msg("A guard is taken from {zone}.", zone=event.zone)
    if event.token == "vault-card":
        return Msg("The relic is taken from {zone}.", zone=event.zone)
    return _AS_USUAL[ev.TokenRemoved](event)


@tell(siege.GuardsMoved)
def _moved(event: siege.GuardsMoved) -> Text:
    return Msg(
        "{who} moves {n:# guard|# guards} from {start} to {zone}.",
        who=event.survivor,
        n=event.count,
        start=event.start,
        zone=event.zone,
    )


@tell(siege.GuardsAttacked)
def _attacked(event: siege.GuardsAttacked) -> Text:
    said = Msg(
        "{who} has {n:# guard|# guards} attack {zone} in melee."
        if event.start == event.zone
        else "{who} has {n:# guard|# guards} attack {zone} from {start}.",
        who=event.survivor,
        n=event.count,
        start=event.start,
        zone=event.zone,
    )
    ward = Msg("They can kill nothing: {why}.", why=Name(event.warded))
    return Joined([said, ward]) if event.warded else said


@tell(siege.GuardsKilled)
def _killed(event: siege.GuardsKilled) -> Text:
    return Msg(
        "{n:# guard dies|# guards die} in {zone} ({by}).",
        n=event.count,
        zone=event.zone,
        by=Name(event.by),
    )


@tell(siege.CauldronPoured)
def _poured(event: siege.CauldronPoured) -> Text:
    return Msg(
        "{who} has {n:# guard|# guards} pour the cauldron from {start} into {zone}."
        if event.guards
        else "{who} pours the cauldron from {start} into {zone}.",
        who=event.survivor,
        n=event.guards,
        start=event.start,
        zone=event.zone,
    )
