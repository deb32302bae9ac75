"""Draws the title, and the end of a round."""

from gamebuino_meta import display

from snake import body, field, menu, modes, palette, pen, records, rules, words
from snake.pen import LEFT, MARGIN, box, write

# fmt: off
LOGO = bytes((
    32, 5,
    0b00011110, 0b10010011, 0b00100101, 0b11100000,
    0b00010000, 0b11010100, 0b10101001, 0b00000000,
    0b00011110, 0b10110111, 0b10110001, 0b11000000,
    0b00000010, 0b10010100, 0b10101001, 0b00000000,
    0b11111110, 0b10010100, 0b10100101, 0b11111000,
))
# fmt: on
VALUES = 40  # where the second column starts
CURSOR = "\x11         \x10"  # a left and a right arrow, either side of a value
PREVIEW_X = 57
PREVIEW_Y = 45
PANEL_HEIGHT = 28


def best(y: int) -> None:
    color = palette.RECORD if records.is_new else palette.QUIET_TEXT
    write(LEFT, y, words.NEW_BEST if records.is_new else words.BEST, color)
    write(VALUES, y, records.best(menu.slot), color)


def title() -> None:
    display.clear(palette.BACKGROUND)
    pen.border(palette.WALL)
    display.setColor(palette.BODY)
    display.drawBitmap(7, 4, LOGO, 2)
    box(65, 12, 2, 2, palette.HEAD)
    box(71, 12, 2, 2, palette.APPLE)
    for row in range(menu.ROW_COUNT):
        y = 18 + 8 * row
        if row == menu.row:
            box(MARGIN, y - 1, field.WIDTH, 7, palette.PANEL)
            write(VALUES - 7, y, CURSOR, palette.BODY)
        write(LEFT, y, menu.ROWS[row][0], palette.QUIET_TEXT)
        write(VALUES, y, menu.ROWS[row][1 + menu.chosen[row]], palette.TEXT)
    best(42)
    if not records.are_kept:
        write(LEFT, 48, words.NOT_SAVED, palette.CRASH)
    write(LEFT, 55, words.PLAY, palette.TEXT)
    if menu.chosen[menu.MODE] != modes.WRAP:
        box(PREVIEW_X - 1, PREVIEW_Y - 1, modes.COLS + 2, modes.ROWS + 2, palette.WALL)
    box(PREVIEW_X, PREVIEW_Y, modes.COLS, modes.ROWS, palette.PANEL)
    pen.walls(PREVIEW_X, PREVIEW_Y, 1)


def flash(is_lit: bool) -> None:
    """The border, and what the snake has hit. If that is the border, its head."""
    color = palette.RECORD if rules.has_won() else palette.CRASH
    pen.border(color if is_lit else palette.TEXT)
    cell = body.head if field.cells[rules.target] == field.EDGE else rules.target
    x = cell % field.stride * field.size + MARGIN
    y = cell // field.stride * field.size + MARGIN
    display.fillRect(x, y, field.size, field.size)


def game_over() -> None:
    """In the other half of the field, so that the player sees what happened."""
    top = 34 if field.is_high(body.head) else MARGIN
    box(MARGIN, top, field.WIDTH, PANEL_HEIGHT, palette.PANEL)
    heading = words.YOU_WIN if rules.has_won() else words.GAME_OVER
    write(40 - 2 * len(heading), top + 1, heading, palette.BODY)
    write(LEFT, top + 8, words.SCORE, palette.TEXT)
    write(VALUES, top + 8, rules.score, palette.TEXT)
    best(top + 14)
    write(LEFT, top + 21, words.AGAIN_OR_MENU, palette.TEXT)
