"""The phrases of quests in words: `killed 3 walker` is `3 Walkers have been killed`.

An edition names its own by words and patterns of the kinds `goal`, `trigger` and `effect`.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from deadreckon.core.games.zombicide.sentences.naming import (
    EXPERIENCE,
    edge_named,
    place_named,
    token_named,
)
from deadreckon.events.message import Count, Joined, Listed, Msg, Name, Text
from deadreckon.events.zombicide import POOLS, Special


def goals_in_words(goals: Sequence[str], ordered: bool) -> Text:
    said = list(map(condition_in_words, goals))
    if not (ordered and said):
        return Listed(said)
    return reduce(
        lambda first, second: Msg("{first}, then {second}", first=first, second=second), said
    )


def defeats_in_words(defeats: Iterable[str]) -> Text:
    return Listed(map(condition_in_words, defeats), "or")


def condition_in_words(phrase: str) -> Text:
    said: Text
    match phrase.split(" "):
        case ["not", "token", kind]:
            said = Msg("no {token} is left on the board", token=token_named(kind))
        case ["not", *rest]:
            said = Msg("it is not so that {it}", it=condition_in_words(" ".join(rest)))
        case ["all-objectives"]:
            said = Msg("every objective is taken")
        case ["taken", colour]:
            said = Msg("the {colour} objective is taken", colour=Name(colour))
        case ["killed", count, kind]:
            said = Msg("{zombies} {zombies:is|are} killed", zombies=Count(int(count), kind))
        case ["escaped"]:
            said = Msg("the living have left by the exit")
        case ["all-in", zone]:
            said = Msg("every survivor is in {zone}", zone=place_named(zone))
        case ["anyone-in", zone]:
            said = Msg("a survivor is in {zone}", zone=place_named(zone))
        case ["clear"]:
            said = Msg("no zombie is on the board")
        case ["clear", pool] if pool in POOLS:
            said = Msg("{pool:the} is empty", pool=Name(pool))
        case ["clear", zone]:
            said = Msg("there is no zombie in {zone}", zone=place_named(zone))
        case ["holding", card]:
            said = Msg("a survivor has {card:the}", card=Name(card))
        case ["token", kind]:
            said = Msg("{token:a} is on the board", token=token_named(kind))
        case ["token", kind, zone]:
            said = Msg("{token:a} is in {zone}", token=token_named(kind), zone=place_named(zone))
        case ["level", level]:
            said = Msg("the danger level reaches {level}", level=Name(level))
        case ["round", count]:
            said = Msg("round {n} begins", n=int(count))
        case ["deaths", count]:
            said = Msg("{n:# survivor is|# survivors are} dead", n=int(count))
        case ["count", name, count]:
            said = Msg("the count {name} reaches {n}", name=Name(name, "value"), n=int(count))
        case _:
            said = Name(phrase, "goal")
    return said


def trigger_in_words(phrase: str) -> Text:
    """What set a special rule off, and then the colour, zone or kind that it waited for."""
    verb, *arguments = phrase.split(" ")
    return Joined([Name(verb, "trigger"), *map(Name, arguments[:1])], ": ")


def effect_in_words(phrase: str) -> Text:
    said: Text
    match phrase.split(" "):
        case ["wake", colour]:
            said = Msg("the {colour} spawn tokens wake", colour=Name(colour))
        case ["unlock", colour]:
            said = Msg("the {colour} doors unlock", colour=Name(colour, "doors"))
        case ["edge", a, b, kind]:
            said = Msg("{edge:a} now lies between {a} and {b}", edge=edge_named(kind), a=a, b=b)
        case ["spawn", *zone]:
            said = _in_zone(Msg("a zombie card is drawn"), zone)
        case ["zombies", count, kind, *zone]:
            zombies = Count(int(count), kind)
            said = _in_zone(Msg("{zombies} {zombies:appears|appear}", zombies=zombies), zone)
        case [pool, count, kind] if pool in POOLS:
            zombies = Count(int(count), kind)
            said = Msg(
                "{zombies} {zombies:joins|join} {pool:the}", zombies=zombies, pool=Name(pool)
            )
        case ["activate"]:
            said = Msg("all the zombies activate")
        case ["activate", kind]:
            said = Msg("{kind:the-plural} activate", kind=Name(kind))
        case ["give", card]:
            said = Msg("the survivor gains {card:the}", card=Name(card))
        case ["xp", count]:
            said = Msg("the survivor gains {n} {points}", n=int(count), points=EXPERIENCE)
        case ["put", kind, *zone]:
            said = _in_zone(Msg("{token:a} is placed", token=token_named(kind)), zone)
        case ["remove", kind, *zone]:
            said = _in_zone(Msg("{token:the} is removed", token=token_named(kind)), zone)
        case ["count", name]:
            said = Msg("the count {name} goes up by 1", name=Name(name, "value"))
        case _:
            said = Name(phrase, "effect")
    return said


def rule_in_words(special: Special) -> Text:
    """A standing rule, with its conditions."""
    effects = Joined(map(effect_in_words, special.then), "; ")
    if not special.provided:
        return effects
    return Msg("if {it}: {effects}", it=goals_in_words(special.provided, False), effects=effects)


def _in_zone(effect: Text, zone: Sequence[str]) -> Text:
    """An effect that names no zone happens where it was set off."""
    return Msg("{effect} in {zone}", effect=effect, zone=place_named(zone[0])) if zone else effect
