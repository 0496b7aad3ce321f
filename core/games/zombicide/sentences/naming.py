"""What the events' ids and stored phrases are called inside a sentence."""

from deadreckon.core.games.zombicide.rules.places import is_place
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Count, Joined, Msg, Name, Text, names
from deadreckon.events.zombicide import POOLS

EXPERIENCE = Name("xp", "score")
"""Each edition has its own word for it."""

_BESIDE_THE_BOARD = (*POOLS, "aside")


def place_named(zone: str) -> Text:
    """A zone, a pool of figures beside the board, or zones that a quest names by what they hold."""
    return Name(zone) if zone in _BESIDE_THE_BOARD or is_place(zone) else zone


def within(zone: str) -> Text:
    """`in b2`, or in a pool, with its article."""
    if zone in _BESIDE_THE_BOARD:
        return Msg("in {pool:the}", pool=Name(zone))
    return Msg("in {zone}", zone=zone)


def edge_named(kind: str) -> Text:
    """A kind of edge, or of ground that bars the way."""
    return Name(kind, "edge")


def token_named(kind: str, colour: str = "", state: str = "") -> Text:
    token, shade, being = Name(kind, "token"), Name(colour), Name(state, "state")
    if colour and state:
        return Msg("{state} {colour} {token}", token=token, colour=shade, state=being)
    return (
        Msg("{mark} {token}", token=token, mark=shade if colour else being)
        if colour or state
        else token
    )


def attackers_named(by: str) -> Text:
    """Those whose hits were pooled, which a log holds as `walker and fatty`."""
    return names(by.split(" and "))


def line_in_words(line: str) -> Text:
    """What a zombie card says at a level: `2 walker`, `extra fatty`, `nothing`, or its effect."""
    first, _, kind = line.partition(" ")
    if first.isdigit():
        return Count(int(first), kind)
    if first == "extra":
        return Msg("extra activation of {kind:the-plural}", kind=Name(kind))
    return Name(line, "line")


def change_in_words(modifier: Modifier) -> Text:
    """`zombies +2`."""
    return Joined([Name(modifier.source, "source"), f"{modifier.amount:+}"])
