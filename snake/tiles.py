"""What one cell looks like."""

from gamebuino_meta import display

from snake import corner, field, palette, turns
from snake.field import (
    BONUS,
    JOINS_DOWN,
    JOINS_RIGHT,
    LARGE,
    NOWHERE,
    SEGMENT,
    SMALL,
    X_STEP,
    Y_STEP,
)
from snake.pen import MARGIN, box

thickness = 0  # of the body, in pixels: it leaves a gap to the right and below, or runs through it
gap_color = 0
slant = 0  # the bonus twinkles: its stroke starts this far to the right


def reset() -> None:
    global thickness, gap_color
    thickness = field.size - 1
    gap_color = palette.BACKGROUND if field.size == LARGE else palette.SHADOW


def twinkle() -> None:
    global slant
    slant = 0 if slant else field.size // 2


def paint(cell: int) -> None:
    """The ground, and the body if it is there. Calls of box() would slow a step by a tenth."""
    x = cell % field.stride * field.size + MARGIN
    y = cell // field.stride * field.size + MARGIN
    thing = field.cells[cell]
    if thing < SEGMENT:
        display.setColor(palette.BACKGROUND)
        display.fillRect(x, y, field.size, field.size)
        return
    display.setColor(gap_color)
    display.fillRect(x, y, field.size, field.size)
    display.setColor(palette.BODY)
    display.fillRect(x, y, field.size if thing & JOINS_RIGHT else thickness, thickness)
    if thing & JOINS_DOWN:
        display.fillRect(x, y, thickness, field.size)


def paint_head(cell: int) -> None:
    x = cell % field.stride * field.size + MARGIN
    y = cell // field.stride * field.size + MARGIN
    if y < corner.BOTTOM:  # which spares most steps the call
        corner.make_way(x, y)
    if field.size == LARGE:
        paint(cell)
        box(x, y, thickness, thickness, palette.HEAD)
        # An eye on each of the two corners in front.
        across = X_STEP[turns.heading]
        down = Y_STEP[turns.heading]
        display.drawPixel(x + 1 + across + down, y + 1 + down + across, palette.EYE)
        display.drawPixel(x + 1 + across - down, y + 1 + down - across, palette.EYE)
    else:
        display.setColor(palette.HEAD)
        display.fillRect(x, y, SMALL, SMALL)


def paint_food(cell: int) -> None:
    if cell == NOWHERE:
        return
    x = cell % field.stride * field.size + MARGIN
    y = cell // field.stride * field.size + MARGIN
    corner.make_way(x, y)
    paint(cell)
    last = field.size // 2  # its last pixel, across and down
    if field.cells[cell] == BONUS:
        box(x, y, last + 1, last + 1, palette.BONUS_SHADOW)
        display.setColor(palette.BONUS)
        display.drawLine(x + slant, y, x + last - slant, y + last)
    else:
        display.setColor(palette.APPLE)
        display.fillRoundRect(x, y, last + 1, last + 1, last - 1)
