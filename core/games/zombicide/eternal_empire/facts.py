"""The questions that Eternal Empire adds or changes."""

from collections.abc import Callable

from msgspec.structs import replace

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue.play import BUDGET
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules import (
    chi,
    zombies,
)
from deadreckon.core.games.zombicide.eternal_empire.state import box, progress
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.inventory import read_survivor
from deadreckon.core.games.zombicide.rules.tokens import zones_with
from deadreckon.core.games.zombicide.rules.wounds import plan_defence
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.games.zombicide.white_death import facts
from deadreckon.core.games.zombicide.white_death.rules.corruption import CORRUPTION, repelled
from deadreckon.core.games.zombicide.white_death.rules.ground import FREEZE
from deadreckon.core.verbs import Facts, Finding
from deadreckon.core.words import Words
from deadreckon.events.message import Msg, Name, names

FACTS: Facts[State] = Facts(facts.FACTS)
_CORRUPTION = facts.FACTS.by_name()["corruption"]
_TARGETS, _DICE, _ARMOUR, _ROUTE = (
    facts.FACTS.by_name()[name] for name in ("targets", "dice", "armour", "route")
)


def _if_allowed(read: Callable[[State, Words], Finding], state: State, words: Words) -> Finding:
    """A question about an attack, which Chi, a Praetorian or ice may rule out."""
    start = words.index
    survivor = state.survivor(read_survivor(state, words))
    move = Strike.parse(state, survivor.name, words)
    if refused := tuple(each for each in move.check(state) if each.rule != BUDGET):
        return Finding("impossible", refused, areas=(move.zone,))
    words.index = start
    return read(state, words)


@FACTS.on(_TARGETS.form, *_TARGETS.aliases)
def _targets(state: State, words: Words) -> Finding:
    """Who takes an attack's hits, in order, and who takes its misses."""
    return _if_allowed(_TARGETS.read, state, words)


@FACTS.on(_DICE.form, *_DICE.aliases)
def _dice(state: State, words: Words) -> Finding:
    """How many dice an attack rolls, and where each comes from."""
    return _if_allowed(_DICE.read, state, words)


@FACTS.on(_ARMOUR.form, *_ARMOUR.aliases)
def _armour(state: State, words: Words) -> Finding:
    """What a survivor needs to roll against a hit, with which re-rolls, and what Chi adds."""
    start = words.index
    survivor = state.survivor(read_survivor(state, words))
    words.index = start
    finding = _ARMOUR.read(state, words)
    if finding.answer in ("none", "immune") or not progress(state, survivor.name).chi:
        return finding
    reasons = list(finding.reasons)
    for card in chi.improvable(state, plan_defence(state, survivor, "", False)):
        boosted = box(state).equipment[card].chi
        text = Msg(
            "for 1 Chi, {card:the} gives one more re-roll"
            if boosted.reroll
            else "for 1 Chi, {card:the} saves on {n}+",
            card=Name(card),
            n=boosted.armour,
        )
        reasons.append(Reason(rules.ARMOUR, text))
    return replace(finding, reasons=tuple(reasons))


@FACTS.on(_ROUTE.form, *_ROUTE.aliases)
def _route(state: State, words: Words) -> Finding:
    """Where the zombies of a zone go with their next action, and why there."""
    finding = _ROUTE.read(state, words)
    zone, records = finding.areas[0], state.content.zombies
    eaters = [kind for kind in state.zombies_in(zone) if "god-eater" in records[kind].traits]
    at_a_statue = any(token.zone == zone for token in chi.intact_statues(state))
    if not (eaters and at_a_statue) or state.has_token(FREEZE, zone):
        return finding
    text = Msg(
        "{zombie:the} destroys the statue in {zone}, if the players so choose"
        if state.edition.victims(state, zone)
        else "{zombie:the} destroys the statue in {zone}",
        zombie=Name(eaters[0]),
        zone=zone,
    )
    return replace(finding, reasons=(*finding.reasons, Reason(rules.EATER_STATUE, text)))


@FACTS.on(_CORRUPTION.form, *_CORRUPTION.aliases)
def _corruption(state: State, words: Words) -> Finding:
    """Where corruption spreads next, what it goes round, and where no game could have put it."""
    finding = _CORRUPTION.read(state, words)
    misplaced = (
        Reason(
            rule,
            Msg("this position has corruption in {zone}, which it never enters in play", zone=zone),
        )
        for zone in dict.fromkeys(zones_with(state, CORRUPTION))
        if (rule := repelled(state, zone))
    )
    return replace(finding, reasons=(*finding.reasons, *misplaced))


@FACTS.on("chi SURVIVOR")
def _chi(state: State, words: Words) -> Finding:
    """How much Chi a survivor has, what it can go to in an attack, and whether it must."""
    survivor = state.survivor(read_survivor(state, words))
    name, reserve = survivor.name, progress(state, survivor.name).chi
    reasons = [Reason(rules.POOL, Msg("{who} has {n} Chi", who=name, n=reserve))]
    weapons = [c for c in kit_of(state, survivor).ready if state.content.equipment[c].attacks]
    for weapon in dict.fromkeys(weapons) if reserve else ():
        if ways := zombies.ways_to_spend(state, survivor, weapon):
            text = Msg("{card:the} attacks with {ways}", card=Name(weapon), ways=names(ways, "or"))
            reasons.append(Reason(rules.SPEND, text))
    if reserve:
        spent = [chi.Use(kind, "", rules.SPEND) for kind in (chi.BOOST, chi.SKILL, chi.RECAST)]
        reasons += [reason for use in spent for reason in chi.cannot_spend(state, name, [use])]
    if why := zombies.ward(state):
        text = Msg("{ward}, so each attack needs Chi", ward=Name(why))
        reasons.append(Reason(rules.MUST_SPEND, text))
    return Finding(str(reserve), tuple(reasons))


@FACTS.on("ward", "praetorians", "prétoriens")
def _ward(state: State, words: Words) -> Finding:
    """Whether a Praetorian protects the zombies, and what can kill them then."""
    if not (why := zombies.ward(state)):
        return Finding("no", (Reason(rules.WARD, Msg("no Praetorian is on the board")),))
    kills = Msg("{ward}: only Chi attacks, cauldrons and dragon fire kill", ward=Name(why))
    guards = Msg("guards kill only for a survivor with Praetorian Slayers")
    return Finding("yes", (Reason(rules.WARD, kills), Reason(rules.WARD_GUARDS, guards)))
