"""Draws the field. The screen keeps its pixels, so a frame paints only a few cells."""

from gamebuino_meta import display

from snake import body, field, food, palette, rules
from snake.field import LARGE, OUTSIDE, WALL
from snake.modes import WALL_BYTES, WALLS

MARGIN = 2
SCORE_AT = MARGIN + 1
SCORE_WIDTH = 16  # four digits
SCORE_HEIGHT = 5
CAPTION_X = 62

caption = ""
below_text = 0  # the first cell that no text can touch
solid_side = 0  # how much of a cell is painted, in pixels

# Where the things that move were last drawn.
drawn_head = drawn_tail = drawn_apple = drawn_bonus = OUTSIDE
drawn_score = 0


def border(color: int) -> None:
    display.setColor(color)
    display.drawRect(0, 0, 80, 64)


def paint(cell: int) -> None:
    thing = field.cells[cell]
    side = field.size if thing == WALL else solid_side
    display.setColor(palette.OF_THING[thing])
    display.fillRect(
        cell % field.cols * field.size + MARGIN,
        cell // field.cols * field.size + MARGIN,
        side,
        side,
    )


def restore(row: int, width: int) -> None:
    """Draw afresh the first `width` pixels of a row of cells, wiping any text there."""
    x = MARGIN
    y = row * field.size + MARGIN
    display.setColor(palette.BACKGROUND)
    display.fillRect(x, y, width, field.size)
    row *= field.cols
    for cell in range(row, row + width // field.size):
        thing = field.cells[cell]
        if thing:  # by calls to paint(), a row full of snake would take over 24 ms
            side = field.size if thing == WALL else solid_side
            display.setColor(palette.OF_THING[thing])
            display.fillRect(x, y, side, side)
        x += field.size


def new_round(new_caption: str) -> None:
    """Draw the border and the maze."""
    global caption, below_text, solid_side, drawn_head, drawn_tail, drawn_apple, drawn_bonus
    caption = new_caption
    below_text = (SCORE_HEIGHT // field.size + 1) * field.cols
    solid_side = field.size - field.size // LARGE  # large cells show a gap
    drawn_head = drawn_tail = body.head
    drawn_apple = drawn_bonus = OUTSIDE
    display.clear(palette.BACKGROUND)
    border(palette.OPEN_EDGE if field.wraps else palette.WALL)
    display.setColor(palette.MAZE)
    for at in range(0, len(WALLS), WALL_BYTES):
        if WALLS[at] == rules.mode:
            display.fillRect(
                WALLS[at + 1] * LARGE + MARGIN,
                WALLS[at + 2] * LARGE + MARGIN,
                WALLS[at + 3] * LARGE,
                WALLS[at + 4] * LARGE,
            )


def refresh() -> None:
    """Catch up with one frame of the rules."""
    global drawn_head, drawn_tail, drawn_apple, drawn_bonus, drawn_score
    paint(drawn_tail)
    paint(drawn_head)
    drawn_head = body.head
    drawn_tail = body.tail
    if drawn_bonus != food.bonus:
        if drawn_bonus != OUTSIDE:
            paint(drawn_bonus)
        drawn_bonus = food.bonus
        if drawn_bonus != OUTSIDE:
            paint(drawn_bonus)
    if drawn_score != rules.score:
        drawn_score = rules.score
        for row in range(below_text // field.cols):
            restore(row, SCORE_WIDTH)

    # The text floats over the body, and under all that the player must see.
    display.setColor(palette.SCORE)
    display.print(SCORE_AT, SCORE_AT, drawn_score)
    if caption:
        display.print(CAPTION_X, SCORE_AT, caption)
    paint(drawn_head)
    if drawn_apple != food.apple or drawn_apple < below_text:
        drawn_apple = food.apple
        if drawn_apple != OUTSIDE:
            paint(drawn_apple)
    if drawn_bonus < below_text:
        paint(drawn_bonus)
