"""The questions that White Death adds."""

from msgspec.structs import replace

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide import facts
from deadreckon.core.games.zombicide.rules.inventory import read_survivor
from deadreckon.core.games.zombicide.rules.sight import read_zone
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.rules import corruption, defiler
from deadreckon.core.games.zombicide.white_death.rules.guards import Command
from deadreckon.core.verbs import Facts, Finding
from deadreckon.core.words import Words
from deadreckon.events.message import Listed, Msg, Typed

FACTS: Facts[State] = Facts(facts.FACTS)
_SIGHT = facts.FACTS.by_name()["sight"]


@FACTS.on(_SIGHT.form, *_SIGHT.aliases)
def _sight(state: State, words: Words) -> Finding:
    """Whether a figure or zone sees another, and what blocks it; or all that it sees."""
    finding = _SIGHT.read(state, words)
    levels = {state.map.terrain[zone].raised for zone in finding.areas}
    if finding.answer == "no" or len(levels) < 2:
        return finding
    text = Msg("a walkway and the ground see each other")
    return replace(finding, reasons=(*finding.reasons, Reason(rules.RAMPART_SIGHT, text)))


@FACTS.on("corruption [ZONE]")
def _corruption(state: State, words: Words) -> Finding:
    """Where corruption spreads next, from the Defiler's token or from a zone."""
    starts = [defiler.front_of(state, token) for token in defiler.his_tokens(state)]
    if not (starts := starts if words.done else [read_zone(state, words)]):
        return Finding("none", (Reason(rules.ADVANCE, Msg("no Defiler's token is on the board")),))
    if not state.has_token(corruption.BEACON):
        text = Msg("no Beacon is on the board: `{line}`", line=Typed("place beacon ZONE"))
        return Finding("none", (Reason(rules.ADVANCE, text),))
    start = starts[0]
    zones = corruption.next_zones(state, start)
    text = Msg(
        "a shortest route from {start} to the Beacon starts with {zones}"
        if zones
        else "no route leads from {start} to the Beacon",
        start=start,
        zones=Listed(zones, "or"),
    )
    reasons = [Reason(rules.ADVANCE, text, cites=(rules.CORRUPTION_ROUTE,))]
    for zone, rule in corruption.detours(state, start).items():
        reasons.append(Reason(rule, Msg("corruption may not enter {zone}", zone=zone)))
    if any(state.has_token(corruption.BEACON, zone) for zone in zones):
        reasons.append(Reason(rules.LOSE_BEACON, Msg("that is the Beacon's zone")))
    return Finding(" ".join(zones) or "none", tuple(reasons), areas=(start, *zones))


@FACTS.on("guard-targets SURVIVOR ZONE ZONE", "cibles-des-gardes")
def _guard_targets(state: State, words: Words) -> Finding:
    """Who takes the hits and misses if a survivor has one zone's guards attack another."""
    survivor = state.survivor(read_survivor(state, words))
    start, zone = read_zone(state, words), read_zone(state, words)
    move = Command.parse(state, survivor.name, Words(f"{start} attack {zone}"))
    if refused := tuple(move.check(state)):
        return Finding("impossible", refused, areas=(start, zone))
    return facts.targets_of(state, move.plans(state, survivor)[0])
