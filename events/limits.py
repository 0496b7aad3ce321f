"""The stated limits on input. Each is far above what a real game needs."""

LOG_BYTES = 512 * 2**20
LINE_BYTES = 4 * 2**20
DIGITS_IN_A_LOG = 7
"""Of any number outside a text. It leaves room for sums of what `NUMBER` allows."""
PACK_BYTES = 2**20
RECORDS_IN_A_PACK = 2_000
PARTS_IN_A_KEY = 20
SCRIPT_BYTES = 16 * 2**20
SCRIPT_LINES = 500_000
MOVE_CHARACTERS = 20_000
NOTE_CHARACTERS = 2_000
NAME_CHARACTERS = 60
NUMBER = 1_000_000
DICE_IN_A_ROLL = 1_000
EVENTS_IN_A_STEP = 20_000
PIECES = 2_000
"""Of any one sort that a state lists one by one, such as figures, and of an event's list."""
LOCK_SECONDS = 5
"""How long another program's lock on a game is waited for."""
ZONES_A_SIDE = 30
"""Of a board that is drawn zone by zone."""
SQUARES_A_SIDE = 100
"""Of a board that is laid from tiles, and of any scene on a grid."""
TABLE_SIDE = 1_000
"""Of an open table, in its own unit."""
