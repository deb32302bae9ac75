"""Draws the title, and the panels that lie over the field."""

from gamebuino_meta import display

from snake import body, field, menu, palette, records, rules, view
from snake.view import MARGIN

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
# Each row of the menu: its label, then its options.
WORDS = (
    "MODE",
    "CLASSIC",
    "WRAP",
    "MAZE 1",
    "MAZE 2",
    "MAZE 3",
    "SPEED",
    "RAMP",
    1,
    2,
    3,
    4,
    5,
    "SIZE",
    "38x30",
    "19x15",
)  # type: tuple[int | str, ...]  # fmt: skip
LEFT = 6  # where text starts
VALUES = 42
PAUSE_HEIGHT = 8


def write(x: int, y: int, text: "int | str", color: int) -> None:
    display.setColor(color)
    display.print(x, y, text)


def box(x: int, y: int, width: int, height: int, color: int) -> None:
    display.setColor(color)
    display.fillRect(x, y, width, height)


def best(y: int, is_new: bool) -> None:
    color = palette.RECORD if is_new else palette.QUIET_TEXT
    write(LEFT, y, "NEW BEST" if is_new else "BEST", color)
    write(VALUES, y, records.best(menu.slot()), color)


def title(new_record: bool) -> None:
    display.clear(palette.BACKGROUND)
    view.border(palette.WALL)
    display.setColor(palette.BODY)
    display.drawBitmap(7, 5, LOGO, 2)
    box(65, 13, 2, 2, palette.HEAD)
    box(71, 13, 2, 2, palette.APPLE)
    label = 0
    for row in range(menu.ROWS):
        y = 20 + 8 * row
        if row == menu.row:
            box(MARGIN, y - 1, field.WIDTH, 7, palette.PANEL)
            write(VALUES - 6, y, "\x11        \x10", palette.BODY)  # a left and a right arrow
        write(LEFT, y, WORDS[label], palette.QUIET_TEXT)
        write(VALUES, y, WORDS[label + 1 + menu.chosen[row]], palette.TEXT)
        label += 1 + menu.OPTION_COUNTS[row]
    best(44, new_record)
    write(28, 54, "\x15 PLAY", palette.TEXT)


def head_is_high() -> bool:
    """Panels go in the other half of the field, so that the player sees where the head is."""
    return body.head < field.rows // 2 * field.cols


def pause() -> int:
    """Returns the first row of cells that the banner hides."""
    top = 40 if head_is_high() else 12
    box(MARGIN, top + MARGIN, field.WIDTH, PAUSE_HEIGHT, palette.PANEL)
    write(LEFT, top + MARGIN + 1, "PAUSED     \x16 QUIT", palette.TEXT)
    return top // field.size


def game_over(won: bool, new_record: bool) -> None:
    top = 34 if head_is_high() else MARGIN
    color = palette.RECORD if won else palette.CRASH
    view.border(color)
    box(MARGIN, top, field.WIDTH, 28, palette.PANEL)
    write(22, top + 1, " YOU WIN" if won else "GAME OVER", color)
    write(LEFT, top + 8, "SCORE", palette.TEXT)
    write(VALUES, top + 8, rules.score, palette.TEXT)
    best(top + 14, new_record)
    write(LEFT, top + 21, "\x15 AGAIN    \x16 MENU", palette.TEXT)
