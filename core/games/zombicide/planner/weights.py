"""What things are worth to the planner. The unit is one step toward a survivor's task."""

STEP = 1.0
RUSH = 1.0
WAIT = 3.0
LAST_OUT = 8.0
EARLY = 10.0
SPENT = 0.3
SUITED = 0.1
BLOCK = 1.0
BEHIND = 0.15
LONG = 20.0
AHEAD = 0.8
TASK = 6.0
WIN = 60.0
ESCAPE = 6.0
SPARE = 0.8
"""An action that is left once a task is done, when the next task is not yet known."""
IDLE = 0.02
HASTE = 0.02
"""What each round adds to a step, so that no stand-off lasts."""

WOUND = 4.0
LAST_WOUND = 7.0
"""The one that leaves a survivor a wound from death."""
DEATH = 32.0
FATAL = 1.6
"""How much worse a death is that loses the game."""
ALLY = 2.0

HELP = 0.7
"""How much of what companions could still kill this round is counted on."""
UNPLAYED = 0.5
"""How much of the harm counts that threatens those who can still walk away."""
FLEEING = 2.5
"""The most that each zombie costs them."""
LATER = 0.5
"""Next round's harm, against this round's."""
FLIGHT = 0.3
"""How much of that counts where the zombies are few enough to walk away from."""
MIGHT = 0.9
APART = 0.4
"""Each zone between a survivor and their squad."""

KILL = 1.2
BITE = 0.6
TOUGH = 1.0
SUMMONER = 7.0
QUARRY = 14.0
DISTANT = 0.5
LEVEL = 3.0
FIRE = 9.0
"""The least that dragon fire is spent on."""
RESERVE = 0.6

GEAR = 6.0
SEARCH = 2.2
DOOR = 2.0
ROOM = 0.7
AMBUSH = 1.5
"""Each room that is opened with nobody left to fight what comes out."""

SQUAD = 3
ERRAND = 3.0
"""How near a safe task must be for one survivor to do it alone."""
HOMEWARD = 0.5
"""How much sooner a task is done for each step that it lies from where the quest ends."""


def rounded(value: float) -> float:
    """For comparing. Pythons differ in a sum's last bits, and must all play the same game."""
    return round(value, 7)
