"""The phrases that events hold. They read as English, but they are ids, and never change.

What a player is shown for each is in `locales/`, where it can be reworded freely.
"""

# What a roll is for.
FOR_DAMAGE = "damage"
ITS_ATTACK = "its attack"
THE_HACK = "the hack"
THE_ROLL_OFF = "the roll-off"
A_RANDOM = {"direction": "a random direction", "tile": "a random tile"}

# Who or what did it.
THE_FOG = "the fog"
THE_DRONE = "the Drone"
THE_SCREAMS = "the screams"
A_SPECIAL_RULE = "a special rule"

# What a blow is struck with, and what a modifier comes from.
BARE_HANDS = "bare hands"
FROM_FOG = "fog"
FROM_STAT = {"strength": "Strength", "dexterity": "Dexterity"}

# What a placement assumes of a hero's gear.
AS_AT_THE_START = "as at the start"

_THE = "the "


def hazard_of(face: str) -> str:
    """`the marsh`."""
    return _THE + face


def face_in(hazard: str) -> str:
    return hazard.removeprefix(_THE)


def tokens(count: int) -> str:
    return f"{count} token{'s' * (count != 1)}"


def cubes(count: int, colour: str) -> str:
    return f"{count} {colour} cube{'s' * (count != 1)}"
