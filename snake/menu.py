"""What the title screen offers, and what the player has chosen there."""

from snake import checks, digits, features, records, stars, words
from snake.bitmaps import HEADER_BYTES, bitmap
from snake.checks import SIZES, SLOTS_A_MODE, SPEEDS
from snake.mazes import MAZES
from snake.records import SOLO_SLOTS
from snake.world import duel, field, modes, referee, rules
from snake.world.field import is_sideways

OPEN_FIELDS = (
    (modes.CLASSIC, words.CLASSIC),
    (modes.WRAP, words.WRAP),
)
MODES = OPEN_FIELDS + tuple((number, name) for number, name, _ in MAZES)  # in the title's order
MODE_NUMBERS = digits.pack(checks.mode_numbers(MODES))
MODE_NAMES = tuple(checks.fit(name, 8) for _, name in MODES)
MODE_COUNT = len(MODES)
PLACE_OF_CLASSIC = [number for number, _ in MODES].index(modes.CLASSIC)

# The bitmaps of all the mazes lie end to end, which saves memory. An empty one comes last.
MAZE_BITMAPS = b"".join(
    [bitmap(checks.playable_maze(name, picture)) for _, name, picture in MAZES]
    + [bytes(HEADER_BYTES)]
)
MAZE_BYTES = HEADER_BYTES + checks.MAZE_ROWS * modes.ROW_BYTES
MAZE_COUNT = len(MAZES)
FIRST_MAZE = len(OPEN_FIELDS)

MODE_ROW = 0
SPEED_ROW = 1
SIZE_ROW = 2
ROW_COUNT = 3
OPPONENT_COUNT = 3

row = MODE_ROW  # where the cursor is
mode_place = 0  # in MODES
speed = rules.RAMP
size = field.SMALL
opponent = rules.NOBODY


def move(arrow: int) -> None:
    """Pick a row with up and down, or change its value with left and right."""
    global row, mode_place, speed, size
    change = -1 if arrow % 2 else 1  # LEFT and UP have the odd numbers
    if not is_sideways(arrow):
        row = (row + change) % ROW_COUNT
    elif row == MODE_ROW:
        mode_place = (mode_place + change) % MODE_COUNT
    elif row == SPEED_ROW:
        speed = (speed + change) % SPEEDS
    else:
        size = field.SMALL + field.LARGE - size  # the other one


def next_opponent() -> int:
    return (opponent + 1) % OPPONENT_COUNT


def change_opponent() -> None:
    global opponent
    if features.DUEL:
        opponent = next_opponent()
        duel.forget_wins()


def select(is_demo: bool) -> None:
    """Find the walls, the record and the stars of what is chosen."""
    select_mode(PLACE_OF_CLASSIC if is_demo else mode_place)
    column = speed * SIZES + size // field.LARGE
    records.select(opponent * SOLO_SLOTS + modes.mode * SLOTS_A_MODE + column)
    stars.select(stars.DUEL if opponent else min(modes.mode, stars.MAZES), column)


def select_mode(place: int) -> None:
    """Select the mode that has this place in MODES."""
    start = (place - FIRST_MAZE if place >= FIRST_MAZE else MAZE_COUNT) * MAZE_BYTES
    modes.select(digits.pick(MODE_NUMBERS, place))
    modes.use_walls(memoryview(MAZE_BITMAPS)[start : start + MAZE_BYTES])  # a part, not a copy


def restore(choice: int) -> None:
    """Set the menu to a choice from the save file, where select() made one number of it."""
    global opponent, mode_place, speed, size
    if features.DUEL:
        opponent = choice // SOLO_SLOTS % OPPONENT_COUNT
    for place in range(MODE_COUNT):  # a mode that has been taken out since is not found
        if digits.pick(MODE_NUMBERS, place) == choice % SOLO_SLOTS // SLOTS_A_MODE:
            mode_place = place
    speed = choice % SLOTS_A_MODE // SIZES
    size = field.LARGE if choice % SIZES else field.SMALL


def start_round(is_demo: bool) -> None:
    """Set up what is chosen, or else the one game that the autopilot can play."""
    its_speed, its_size, its_opponent = speed, size, opponent
    if is_demo:
        its_speed, its_size, its_opponent = rules.FASTEST, field.SMALL, rules.NOBODY
    referee.start(its_speed, its_size, its_opponent)
