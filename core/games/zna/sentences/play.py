"""The events of play in words."""

from collections.abc import Iterable

from deadreckon.core.games.zna.catalogue.board import FOG_EXTREME, FOG_LOSS, FOG_SAFE
from deadreckon.core.games.zna.catalogue.exploring import HERO_MASK
from deadreckon.core.games.zna.catalogue.fighting import CHEM_FILL, COMBAT_LOAD
from deadreckon.core.games.zna.content import BELT, GROUND, HANDS, TOKENS
from deadreckon.core.games.zna.content.items import split
from deadreckon.core.games.zna.rules import phrases
from deadreckon.core.games.zna.sentences.wording import (
    PRIORITIES,
    fog_name,
    item_name,
    objective_name,
)
from deadreckon.core.games.zna.state import HEROES
from deadreckon.core.sentences import Sentences, ids_in
from deadreckon.events import zna
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Joined, Listed, Msg, Name, Phrase, Text, names

SENTENCES = Sentences()
SENTENCES.templates(
    {
        zna.HeroReadied: "",
        zna.TurnBegan: "{hero}'s turn begins.",
        zna.ActionSpent: "",
        zna.AbilityUsed: "{hero} uses the ability {ability}.",
        zna.FigureDisplaced: "{figure} has no room there, and goes to {zone}.",
        zna.HeroCollapsed: "{hero} falls into a coma.",
        zna.HeroWoke: "{hero} wakes and stands up.",
        zna.HeroDied: "{hero} dies on {zone}.",
        zna.ZoneSearched: "{hero} searches {feature:the} at {site}.",
        zna.TileRevealed: "{tile} is turned over: it is {face:the}.",
        zna.UnknownTileEntered: "{hero} is the first to set foot on the {face} tile.",
        zna.TileAlerted: "The screams reach {tile}, whose mutants take a turn at once.",
        zna.MutantFinished: "",
        zna.MutantControlled: "{hero} takes control of {mutant} for the next mutants' turn.",
        zna.DieRerolled: "{hero}'s {was} becomes a {face}.",
        zna.MutantKilled: "{mutant} is killed.",
        zna.ObjectiveShown: "{hero} shows the Objective {card}.",
        zna.ObjectiveTaken: "",
        zna.DeedCounted: "",
        zna.TaskAccomplished: "{hero} accomplishes the task {task}.",
        zna.UpgradeBought: "{hero} buys {upgrade:the} for {price:# Credit|# Credits}, and has "
        "{credits} left.",
        zna.ActionsGained: "{hero} gains {gained:# action|# actions} and has {left}.",
        zna.MutantAttacked: "{mutant} attacks {target}: {hits:# hit|# hits}.",
        zna.MutantWounded: "{mutant} has {wounds:# wound|# wounds} for a Health of {health}.",
        zna.ObjectiveAchieved: "{hero} achieves {card}, earns {earned:# Credit|# Credits} and "
        "has {credits}.",
    }
)


def _cause(by: str) -> Text:
    """A figure, a card, a hazard, or one of the phrases for what else can act."""
    is_phrase = by in (phrases.THE_FOG, phrases.THE_DRONE, phrases.THE_SCREAMS)
    return Name(by if is_phrase else phrases.face_in(by))


def _sum(modifiers: Iterable[Modifier], what: str) -> Text:
    """`1 (Revolver) + 2 (Light Ammo)`."""
    terms = (
        Msg("{n} ({source})", n=each.amount, source=Name(each.source, "source"))
        for each in modifiers
        if each.what == what
    )
    return Joined(terms, " + ")


def _route(path: tuple[str, ...]) -> Text:
    return Msg(
        "to {zone} by {way}" if path[1:] else "to {zone}", zone=path[-1], way=Listed(path[:-1])
    )


def _tracks(event: zna.HeroHurt | zna.HeroTreated, health: int, resistance: int) -> Text:
    changes = (
        health and Msg("{n} Health (now {now})", n=health, now=event.health),
        resistance and Msg("{n} Resistance (now {now})", n=resistance, now=event.resistance),
    )
    return Listed(filter(None, changes))


@SENTENCES.on(zna.PhaseBegan)
def _phase_began(event: zna.PhaseBegan) -> Text:
    return Msg("It is the heroes' turn." if event.phase == HEROES else "It is the mutants' turn.")


@SENTENCES.on(zna.NothingFound)
def _nothing_found(event: zna.NothingFound) -> Text:
    return Msg("Nothing that fits is left in {pile:the}.", pile=Name(event.pile, "pile"))


@SENTENCES.on(zna.MutantActivated)
def _mutant_activated(event: zna.MutantActivated) -> Text:
    return Msg(
        "{mutant} becomes active, roused by {by:the}.",
        mutant=Name(event.mutant),
        by=_cause(event.by),
    )


@SENTENCES.on(zna.GoalMet)
def _goal_met(event: zna.GoalMet) -> Text:
    return Msg("The objective of {title} is met.", title=Phrase(event.title))


@SENTENCES.on(zna.TurnEnded)
def _turn_ended(event: zna.TurnEnded) -> Text:
    said = Msg("{hero} gives up {n:# action|# actions}.", hero=Name(event.hero), n=event.unused)
    return said if event.unused else ""


@SENTENCES.on(zna.HeroMoved)
def _hero_moved(event: zna.HeroMoved) -> Text:
    return Msg(
        "{hero} moves {route}, safe in a gas mask."
        if FOG_SAFE in event.cites or FOG_EXTREME in event.cites
        else "{hero} moves {route}.",
        hero=Name(event.hero),
        route=_route(event.path),
    )


@SENTENCES.on(zna.MutantMoved)
def _mutant_moved(event: zna.MutantMoved) -> Text:
    return Msg("{mutant} moves {route}.", mutant=Name(event.mutant), route=_route(event.path))


@SENTENCES.on(zna.HeroHurt)
def _hero_hurt(event: zna.HeroHurt) -> Text:
    return Msg(
        "{hero} loses {points} to the fog, for want of a gas mask."
        if event.rule == FOG_LOSS
        else "{hero} loses {points} to the fog, which is extreme, despite a gas mask."
        if event.rule == FOG_EXTREME
        else "{hero} loses {points} to {by:the}.",
        hero=Name(event.hero),
        points=_tracks(event, event.damage, event.taint),
        by=_cause(event.by),
    )


@SENTENCES.on(zna.HeroTreated)
def _hero_treated(event: zna.HeroTreated) -> Text:
    return Msg(
        "{hero} takes a dose of {dose}, and regains {points}."
        if event.by == event.hero
        else "{by} gives a dose of {dose} to {hero}, who regains {points}.",
        by=Name(event.by),
        hero=Name(event.hero),
        dose=_sum(event.modifiers, "points"),
        points=_tracks(event, event.healed, event.cleansed) or Msg("no point"),
    )


@SENTENCES.on(zna.ItemMoved)
def _item_moved(event: zna.ItemMoved) -> Text:
    parts = {  # The item is first, so that a sentence round one of these agrees with it.
        "item": item_name(event.item),
        "giver": Name(event.giver),
        "taker": Name(event.taker),
        "source": Name(event.source),
        "target": Name(event.target),
    }
    if not event.taker:
        return Msg(
            "{giver} loads {item:a}."
            if event.rule == COMBAT_LOAD
            else "{giver} discards {item:a}."
            if event.rule == CHEM_FILL
            else "{giver} uses {item:a}.",
            **parts,
        )
    if event.rule == HERO_MASK:
        return Msg("{giver} loses their Gas Mask, which falls on {taker}.", **parts)
    if event.target == GROUND:
        return Msg(
            "{giver} lets {item:a} fall on {taker}."
            if event.giver
            else "On {taker} there now lies {item:a}.",
            **parts,
        )
    if event.giver == event.taker:
        return Msg("{taker} moves {item:the} from {source:the} to {target:the}.", **parts)
    takes = Msg(
        "{taker} picks up {item:a}"
        if event.source == GROUND
        else "{taker} takes {item:a} from {giver}"
        if event.giver
        else "{taker} takes {item:a}",
        **parts,
    )
    return Msg(
        "{takes}."
        if event.target == TOKENS
        else "{takes}, and has it in hand."
        if event.target == HANDS
        else "{takes}, and puts it on the belt."
        if event.target == BELT
        else "{takes}, and puts it in the backpack.",
        takes=takes,
    )


@SENTENCES.on(zna.LoadChanged)
def _load_changed(event: zna.LoadChanged) -> Text:
    hero, item, made = Name(event.hero), item_name(event.becomes), _sum(event.modifiers, "cubes")
    if not split(event.becomes).left:
        return Msg("{hero}'s {item} is empty.", hero=hero, item=item)
    return Msg(
        "{hero} now has {item:a}. Cubes made: {cubes}." if made else "{hero} now has {item:a}.",
        hero=hero,
        item=item,
        cubes=made,
    )


@SENTENCES.on(zna.TileExplored)
def _tile_explored(event: zna.TileExplored) -> Text:
    return Msg(
        "{tile} is explored by {by:the}: mutants are due on {zones}."
        if event.icons
        else "{tile} is explored by {by:the}: no icon counts.",
        tile=Name(event.tile),
        by=_cause(event.by),
        zones=Listed(event.icons),
    )


@SENTENCES.on(zna.FogChanged)
def _fog_changed(event: zna.FogChanged) -> Text:
    return Msg(
        "{tile} stays as it is, with {fog}."
        if event.was == event.fog
        else "{tile} goes from {was} to {fog} ({by}).",
        tile=Name(event.tile),
        was=fog_name(event.was),
        fog=fog_name(event.fog),
        by=_cause(event.by),
    )


@SENTENCES.on(zna.MutantAppeared)
def _mutant_appeared(event: zna.MutantAppeared) -> Text:
    return Msg(
        "{mutant} appears on {zone}." if event.active else "{mutant} appears on {zone}, inactive.",
        mutant=Name(event.mutant),
        zone=event.zone,
    )


@SENTENCES.on(zna.TargetChosen)
def _target_chosen(event: zna.TargetChosen) -> Text:
    return Msg(
        "{mutant} goes for {hero}, {priority}.",
        mutant=Name(event.mutant),
        hero=Name(event.hero),
        priority=PRIORITIES[event.priority],
    )


@SENTENCES.on(zna.BlowStruck)
def _blow_struck(event: zna.BlowStruck) -> Text:
    strikes = Msg(
        "{hero} strikes {mutant} with bare hands"
        if event.weapon == phrases.BARE_HANDS
        else "{hero} strikes {mutant} with {weapons:the}",
        hero=Name(event.hero),
        mutant=Name(event.mutant),
        weapons=names(ids_in(event.weapon)),
    )
    rolled = Msg("{n} rolled", n=event.rolled)
    fog = sum(each.amount for each in event.modifiers if each.what == "toughness")
    effect = Msg(
        "{sum} = {damage} damage against Toughness {toughness} ({fog} of it from the fog) makes "
        "{n:# wound|# wounds}."
        if fog
        else "{sum} = {damage} damage against Toughness {toughness} makes {n:# wound|# wounds}.",
        sum=Joined([rolled, _sum(event.modifiers, "damage")], " + "),
        damage=event.damage,
        toughness=event.toughness,
        fog=fog,
        n=event.wounds,
    )
    return Joined([strikes, effect], ": ")


@SENTENCES.on(zna.ObjectiveGivenUp)
def _objective_given_up(event: zna.ObjectiveGivenUp) -> Text:
    return Msg(
        "{hero} puts back {objective}." if event.returned else "{hero} discards {objective}.",
        hero=Name(event.hero),
        objective=objective_name(event.card),
    )


@SENTENCES.on(zna.DroneHacked)
def _drone_hacked(event: zna.DroneHacked) -> Text:
    return Msg(
        "{hero} sends the Drone to {tile}. It scans it and comes back."
        if event.scanned
        else "{hero} sends the Drone to {tile}. It is damaged and comes back with no scan.",
        hero=Name(event.hero),
        tile=Name(event.tile),
    )
