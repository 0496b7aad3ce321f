"""What things are worth to the planner. The unit is one step toward a survivor's task."""

# The quest.
TASK = 6.0
WIN = 60.0
SPARE = 0.8  # An action that is left once a task is done, when the next is not yet known.
IDLE = 0.02  # Any other action that is left.
HASTE = 0.02  # What each round adds to a step, so that no stand-off lasts.
RUSH = 1.0  # What the end of the quest adds to it.
LONG = 20.0  # From so many steps of work, what pays off later has its whole worth.
SHORT = 0.15  # The least of that worth that it keeps.
ERRAND = 3.0  # How near a safe task must be for one survivor to do it alone.
SQUAD = 3  # How many go to any other task, against a clock.
HURRY = 0.55  # How much cards and company count, against a clock.
SOON = 16  # A quest's last round is such a clock when it is so near.
HOMEWARD = 0.5  # How much sooner a task is done for each step that it lies from the quest's end.
APART = 0.7  # Each zone between a survivor and those with the same task.
DOOR = 2.0
ROOM = 0.6  # Each room that a door sets spawning.
AMBUSH = 1.5  # Each of those, when nobody has an action left to fight what comes out.

# The exit.
ESCAPE = 6.0
WAIT = 3.0  # Leaving while a companion is still far from it,
LAST_OUT = 8.0  # and being the last to do so.
STRANDED = 30.0  # The most that zombies in that companion's way add to this.
RESCUE = 5.0  # From how far one goes back for a companion who is trapped.
EARLY = 10.0  # Leaving while there is still work.

# Harm.
WOUND = 4.0
LAST_WOUND = 7.0  # The one that leaves a survivor a wound from death.
DEATH = 32.0
FATAL = 1.6  # How much worse a death is that loses the game.
SPENT = 0.3  # How much of a death counts when the others need no more help.
ALLY = 2.0
HELP = 0.7  # How much is counted on of what companions could still kill in this round,
MIGHT = 0.9  # and of what everyone could kill in the next.
UNPLAYED = 0.5  # How much of the harm counts that threatens those who can still walk away.
FLEEING = 1.2  # The most that each zombie costs them.
LATER = 0.5  # The next round's harm, against this round's.
FLIGHT = 0.3  # How much of that counts where the zombies are few enough to walk away from.

# Zombies.
KILL = 1.2
BITE = 0.6  # More for each wound that one deals,
TOUGH = 1.0  # for its toughness,
SUMMONER = 7.0  # for a spawn token that goes with it,
QUARRY = 14.0  # and for a goal that names it.
DISTANT = 0.5  # How much of all that counts for one that is far off,
AHEAD = 0.7  # and for one that is nearer to the task than the survivor.
BLOCK = 1.0  # Each one that has still to be passed.
LEVEL = 4.0  # Raising the danger level.

# Cards.
GEAR = 10.0  # For each unit of a card's own worth: see `arms`.
SEARCH = 7.0  # For a survivor with no weapon at all.
SUITED = 0.1  # How much a skill for its kind of attack adds to a starting card.
FIRE = 7.0  # The least that dragon fire is spent on.
RESERVE = 0.6  # A point of what an edition lets a survivor spend on an attack.


def rounded(value: float) -> float:
    """For comparing. Pythons differ in a sum's last bits, and must all play the same game."""
    return round(value, 7)
