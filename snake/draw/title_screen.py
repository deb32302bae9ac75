"""Draws the title: the choices on the left, a preview on the right, and two buttons below."""

from gamebuino_meta import display

from snake import features, menu, palette, records, stars, words
from snake.bitmaps import bitmap
from snake.draw import pen
from snake.draw.pen import LEFT, box, write
from snake.world import field, modes
from snake.world.rules import FRIEND

LOGO = bitmap("""
    ...####.#..#..##..#..#.####..
    ...#....##.#.#..#.#.#..#.....
    ...####.#.##.####.##...###...
    ......#.#..#.#..#.#.#..#.....
    #######.#..#.#..#.#..#.######
""")
CURSOR = "\x11        \x10"  # a left and a right arrow, either side of a choice
ROWS_Y = 15
ROW_HEIGHT = 7
PREVIEW_X = 41
PREVIEW_Y = 15
PREVIEW_WIDTH = field.WIDTH // 2
PREVIEW_HEIGHT = field.HEIGHT // 2
# One text with four letters for each name, since that takes less memory than three texts.
OPPONENTS = "".join([(name + "    ")[:4] for name in words.OPPONENTS]).rstrip()


def draw() -> None:
    display.clear(palette.PANEL)
    logo()
    choices()
    preview()
    if menu.opponent != FRIEND:
        record()
    button_hints()


def logo() -> None:
    display.setColor(palette.BODY)
    display.drawBitmap(10, 2, LOGO, 2)
    box(68, 10, 2, 2, palette.HEAD)


def choices() -> None:
    y = ROWS_Y + ROW_HEIGHT * menu.row
    box(0, y - 1, PREVIEW_X - 2, ROW_HEIGHT, palette.DEEP_BLUE)
    write(0, y, CURSOR, palette.BODY)
    write_row(menu.MODE_ROW, menu.MODE_NAMES[menu.mode_place])
    write_row(menu.SPEED_ROW, words.SPEED if menu.speed else words.RAMP)
    pen.end_line(menu.speed or "")
    write_row(menu.SIZE_ROW, words.SMALL if menu.size == field.SMALL else words.LARGE)


def write_row(row: int, text: str) -> None:
    write(LEFT, ROWS_Y + ROW_HEIGHT * row, text, palette.TEXT)


def preview() -> None:
    """Draw the field at half its size, with a snake and an apple as large as their cells."""
    display.setColor(palette.OPEN_EDGE if modes.mode == modes.WRAP else palette.WALL)
    display.drawRect(PREVIEW_X - 1, PREVIEW_Y - 1, PREVIEW_WIDTH + 2, PREVIEW_HEIGHT + 2)
    box(PREVIEW_X, PREVIEW_Y, PREVIEW_WIDTH, PREVIEW_HEIGHT, palette.BACKGROUND)
    pen.walls(PREVIEW_X, PREVIEW_Y, 2, palette.WALL)
    box(51, 29, 2, 1, palette.BODY)  # the tip of the tail
    box(53, 28, 10, menu.size, palette.BODY)
    box(61, 28, 2, 2, palette.HEAD)
    box(65, 28, menu.size, menu.size, palette.APPLE)


def record() -> None:
    label, color = words.BEST, palette.QUIET_TEXT
    if records.is_new:
        label, color = words.SHORT_NEW_BEST, palette.RECORD
    if not records.are_kept:
        label, color = words.NOT_SAVED, palette.CRASH
    write(LEFT, 37, label, color)
    write(23, 43, records.best(), color)
    pen.star_row(LEFT, 43, stars.earned_by(records.best()))


def button_hints() -> None:
    """Say which game A starts, and which one MENU changes to."""
    box(0, 49, 80, 15, palette.BACKGROUND)
    write(LEFT, 50, words.PLAY, palette.TEXT)
    pen.end_line(name_of(menu.opponent))
    if features.DUEL:
        write(LEFT, 57, words.MENU_FOR, palette.QUIET_TEXT)
        pen.end_line(name_of(menu.next_opponent()))


def name_of(opponent: int) -> str:
    return OPPONENTS[4 * opponent : 4 * opponent + 4]
