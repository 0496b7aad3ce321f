"""The events that set a scenario or a position up, in words."""

from deadreckon.core.games.zna.content import PLACES
from deadreckon.core.games.zna.sentences.wording import fog_name, item_name, objective_name
from deadreckon.core.games.zna.state import MET
from deadreckon.core.sentences import Sentences
from deadreckon.events import zna
from deadreckon.events.message import Joined, Listed, Msg, Name, Phrase, Text, names

SENTENCES = Sentences()
SENTENCES.templates(
    {
        zna.MutantRemoved: "{mutant} is taken off the board.",
        zna.MutantsCounted: "",
        zna.SearchesSet: "Searches made at {site}: {searches}.",
    }
)


@SENTENCES.on(zna.BoardLaid)
def _board_laid(event: zna.BoardLaid) -> Text:
    tiles = (Msg("{tile} ({fog})", tile=Name(t.tile), fog=fog_name(t.fog)) for t in event.tiles)
    return Msg("The board is {tiles}.", tiles=Listed(tiles))


@SENTENCES.on(zna.ScenarioBriefed)
def _scenario_briefed(event: zna.ScenarioBriefed) -> Text:
    mode = Msg(
        "{title}, in a Campaign." if event.campaign else "{title}, as a Mission.",
        title=Phrase(event.title),
    )
    limit = Msg("There {n:is # round|are # rounds}.", n=event.rounds)
    return Joined([mode, event.brief and Phrase(event.brief), event.rounds and limit])


@SENTENCES.on(zna.SpecialRuleRead)
def _special_rule_read(event: zna.SpecialRuleRead) -> Text:
    return Msg(
        "A special rule applies: {text}" if event.applies else "Special rule: {text}",
        text=Phrase(event.text),
    )


@SENTENCES.on(zna.TasksSet)
def _tasks_set(event: zna.TasksSet) -> Text:
    return Msg(
        "Tasks accomplished: {tasks}." if event.tasks else "No task is accomplished.",
        tasks=names(event.tasks),
    )


@SENTENCES.on(zna.GoalRuled)
def _goal_ruled(event: zna.GoalRuled) -> Text:
    return Msg(
        "The scenario's objective is ruled open."
        if not event.verdict
        else "The scenario's objective is ruled met."
        if event.verdict == MET
        else "The scenario's objective is ruled failed."
    )


@SENTENCES.on(zna.HeroSet)
def _hero_set(event: zna.HeroSet) -> Text:
    has = (
        Msg("{n} Health", n=event.health),
        Msg("{n} Resistance", n=event.resistance),
        Msg("no turn left this round" if event.done else "{n:# action|# actions}", n=event.actions),
        event.credits and Msg("{n:# Credit|# Credits}", n=event.credits),
        event.upgrade and Msg("the Upgrade {upgrade}", upgrade=Name(event.upgrade)),
    )
    return Msg(
        "{hero} is on {zone} with {all}.",
        hero=Name(event.hero),
        zone=event.zone,
        all=Listed(filter(None, has)),
    )


@SENTENCES.on(zna.GearSet)
def _gear_set(event: zna.GearSet) -> Text:
    hands, belt, backpack, tokens = (Listed(map(item_name, getattr(event, p))) for p in PLACES)
    places = (
        hands and Msg("{items:a} in hand", items=hands),
        belt and Msg("{items:a} on the belt", items=belt),
        backpack and Msg("{items:a} in the backpack", items=backpack),
        tokens and Msg("{items:a}", items=tokens),
    )
    gear = Joined(places, "; ")
    return Msg(
        "{hero} has {gear}." if gear else "{hero} has nothing.", hero=Name(event.hero), gear=gear
    )


@SENTENCES.on(zna.MutantSet)
def _mutant_set(event: zna.MutantSet) -> Text:
    notes = (
        Msg("active" if event.active else "inactive"),
        event.wounds and Msg("with {n:# wound|# wounds}", n=event.wounds),
        event.attacker and Msg("last attacked by {hero}", hero=Name(event.attacker)),
        event.controller and Msg("controlled by {hero}", hero=Name(event.controller)),
    )
    return Msg(
        "{mutant} is on {zone}, {notes}.",
        mutant=Name(event.mutant),
        zone=event.zone,
        notes=Joined(notes, ", "),
    )


@SENTENCES.on(zna.TileSet)
def _tile_set(event: zna.TileSet) -> Text:
    return Msg(
        "{tile} is explored, with {fog}."
        if event.explored
        else "{tile} is unexplored, with {fog}.",
        tile=Name(event.tile),
        fog=fog_name(event.fog),
    )


@SENTENCES.on(zna.GroundSet)
def _ground_set(event: zna.GroundSet) -> Text:
    return Msg(
        "On the ground at {zone}: {items:a}."
        if event.items
        else "Nothing lies on the ground at {zone}.",
        zone=event.zone,
        items=Listed(map(item_name, event.items)),
    )


@SENTENCES.on(zna.DroneSet)
def _drone_set(event: zna.DroneSet) -> Text:
    return Msg(
        "The Drone is on {zone}." if event.zone else "The Drone is left out.", zone=event.zone
    )


@SENTENCES.on(zna.ObjectivePlaced)
def _objective_placed(event: zna.ObjectivePlaced) -> Text:
    return Msg(
        "{hero} holds {objective}.", hero=Name(event.hero), objective=objective_name(event.card)
    )
