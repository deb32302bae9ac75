"""The band across the field that says how to go on, in READY and in a pause.

Two snakes wait until it has gone, so replays depend on its place and on how fast it is wiped.
"""

from snake import features, palette, slow_jobs, stars, words
from snake.draw import pen
from snake.draw.pen import LEFT, MARGIN, box, write
from snake.world import duel, field, food, rules
from snake.world.field import EDGE, STRIDE
from snake.world.snake import first

HEIGHT = 16
HIGH = 8  # its two places: how many pixels below the top of the field it starts
LOW = 36
FIRST_LINE = MARGIN + 2
SECOND_LINE = MARGIN + 9
FIRST_HEAD_X = 27
NEW_LINE = "\n "  # a new line starts at the screen's edge, and the space brings it to LEFT
DUEL_GOALS = (
    words.YOU_NEED.replace("#", " ")
    + NEW_LINE
    + words.RIVAL_NEEDS.replace("#", str(duel.RIVAL_APPLES))
)
POINTS_X = LEFT + 4 * words.YOU_NEED.find("#")
SECOND_PLAYER = words.SECOND_BUTTONS + NEW_LINE + words.THIS_IS_SECOND

# How many cells a frame may look at while it brings back what the banner hid: about 8 and 15 ms.
LOOKS_IN_PLAY = 40
LOOKS_AT_REST = 75
LOOKS_A_PAINT = 8  # painting a cell takes as long as looking at this many

# What the game wants of the banner.
UNWANTED = 0
READY = 1
PAUSED = 2
SHOWN = 3  # it is on the screen, and is to stay there

wish = UNWANTED
top = 0  # HIGH or LOW, or 0 when it is not on the screen
has_footer = False  # whether there is a second band, at LOW
has_own_things = False  # whether the round began with more on the field than two heads and a maze
next_cell = end = 0  # the cells from the one up to the other were hidden, and are yet to be painted


def new_round() -> None:
    global wish, top, end, has_own_things
    wish = UNWANTED
    top = end = 0
    has_own_things = field.changes > 2


def ask_for(kind: int) -> None:
    """Have a banner shown, as soon as what an earlier one hid is back."""
    global wish
    if wish != SHOWN:
        wish = kind


def dismiss() -> None:
    global wish
    wish = UNWANTED


def is_gone() -> bool:
    """Whether all that it hid is back on the screen."""
    return next_cell >= end


def show_if_wanted() -> None:
    """Draw it away from the head in a pause, and away from the apple before the round."""
    global wish, top, next_cell, end, has_footer
    if wish and is_gone():
        slow_jobs.use_up_time()
        has_footer = features.DUEL and wish == READY and rules.opponent != rules.NOBODY
        top = LOW if field.is_high(first.head if wish == PAUSED else food.apple) else HIGH
        next_cell = top // field.size * STRIDE
        # Under a footer, only your own things need painting again. The round waits for that.
        bottom = (LOW if has_footer and has_own_things else top) + HEIGHT
        end = bottom // field.size * STRIDE
        cover(palette.PANEL, palette.DIM_WALL)
        if features.DUEL and has_footer:
            introduce_snakes()
        else:
            title = words.PAUSED if wish == PAUSED else words.READY
            write(LEFT, top + FIRST_LINE, title, palette.QUIET_TEXT)
        write(LEFT, (LOW if has_footer else top) + SECOND_LINE, words.STEER, palette.TEXT)
        wish = SHOWN


def cover(color: int, wall_color: int) -> None:
    """Fill its place with a colour. The maze shows through, so that nobody sets off blind."""
    box(MARGIN, MARGIN + top, field.WIDTH, HEIGHT, color)
    if features.DUEL and has_footer:
        box(MARGIN, MARGIN + LOW, field.WIDTH, HEIGHT, color)
    pen.walls(MARGIN, MARGIN, field.LARGE, wall_color)


def introduce_snakes() -> None:
    """Say what wins a duel, or which buttons are player 2's. An arrow points at your own snake."""
    text, color, you = SECOND_PLAYER, palette.SECOND_BODY, words.THIS_IS_FIRST
    if rules.opponent == rules.RIVAL:
        text, color, you = DUEL_GOALS, palette.TEXT, words.THIS_IS_YOU
        write(POINTS_X, HIGH + FIRST_LINE, stars.points, palette.STAR)
    write(LEFT, HIGH + FIRST_LINE, text, color)
    write(FIRST_HEAD_X, LOW + FIRST_LINE, you, palette.BODY)


def wipe(is_playing: bool) -> None:
    """Once it is dismissed, take it away. Then bring back what it hid, a little in each frame."""
    global top
    if wish != SHOWN and not is_gone():
        slow_jobs.use_up_time()
        if top:
            cover(palette.BACKGROUND, palette.WALL)
            top = 0
            field.touch(food.apple)
        else:
            bring_back(LOOKS_IN_PLAY if is_playing else LOOKS_AT_REST)


def bring_back(looks: int) -> None:
    """Have some of the hidden cells painted. All of a long snake would take many frames' time."""
    global next_cell
    stop = min(next_cell + looks, end)
    while next_cell < stop:
        if field.cells[next_cell] > EDGE:  # the maze is back already
            field.touch(next_cell)
            stop -= LOOKS_A_PAINT
        next_cell += 1
