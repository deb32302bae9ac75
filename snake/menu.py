"""What the player has chosen on the title screen."""

from snake.field import DOWN, LEFT, RIGHT, UP

MODE = 0
SPEED = 1
SIZE = 2
ROWS = 3
OPTION_COUNTS = bytes((5, 6, 2))

chosen = bytearray()  # for each row, an index into its options
row = MODE


def allocate() -> None:
    global chosen
    chosen = bytearray(ROWS)


def move(button: int) -> None:
    """Up and down pick a row; left and right change it."""
    global row
    row = (row + (button == DOWN) - (button == UP)) % ROWS
    chosen[row] = (chosen[row] + (button == RIGHT) - (button == LEFT)) % OPTION_COUNTS[row]


def slot() -> int:
    """Which record this choice plays for. Save files depend on these numbers."""
    return chosen[MODE] * 12 + chosen[SPEED] * 2 + chosen[SIZE]
