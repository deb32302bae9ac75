"""What the player has chosen on the title screen."""

from snake import modes, words
from snake.field import UP, X_STEP, Y_STEP

MODE = 0
SPEED = 1
SIZE = 2
# Each row: its label, then its options.
ROWS = (
    (words.MODE,) + modes.NAMES,
    (words.SPEED, words.RAMP, 1, 2, 3, 4, 5),
    (words.SIZE, words.SMALL, words.LARGE),
)  # type: tuple[tuple[int | str, ...], ...]
ROW_COUNT = len(ROWS)
MODE_COUNT = len(modes.NAMES)
SIZES = 2
SLOTS_A_MODE = 6 * SIZES

chosen = bytearray(ROW_COUNT)  # for each row, an index into its options
row = MODE
slot = 0  # which record the choice plays for; save files depend on these numbers


def restore(last_slot: int) -> None:
    global slot
    slot = last_slot % (MODE_COUNT * SLOTS_A_MODE)  # its maze may have been taken out since
    chosen[MODE] = slot // SLOTS_A_MODE
    chosen[SPEED] = slot % SLOTS_A_MODE // SIZES
    chosen[SIZE] = slot % SIZES


def move(button: int) -> None:
    """Up and down pick a row; left and right change it."""
    global row, slot
    if button <= UP:
        row = (row + Y_STEP[button]) % ROW_COUNT
        chosen[row] = (chosen[row] + X_STEP[button]) % (len(ROWS[row]) - 1)
        slot = chosen[MODE] * SLOTS_A_MODE + chosen[SPEED] * SIZES + chosen[SIZE]
