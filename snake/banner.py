"""The band across the field in READY and in a pause."""

from snake import body, field, palette, pen, tiles, words
from snake.field import SEGMENT
from snake.pen import MARGIN, box, write

HEIGHT = 16
HIGH = 8  # its top, in pixels from the field's
LOW = 36
LOOKS_A_PAINT = 8  # painting a cell takes as long as looking at this many

top = 0  # 0 when it is not on show
next_cell = end = 0  # those that it hid, and that have not been painted again


def show(title: str, clear_of: int) -> None:
    """In the other half of the field from the cell `clear_of`."""
    global top, next_cell, end
    top = LOW if field.is_high(clear_of) else HIGH
    next_cell = top // field.size * field.stride
    end = next_cell + HEIGHT // field.size * field.stride
    box(MARGIN, MARGIN + top, field.WIDTH, HEIGHT, palette.PANEL)
    write(pen.LEFT, MARGIN + top + 2, title, palette.QUIET_TEXT)
    write(pen.LEFT, MARGIN + top + 9, words.STEER, palette.TEXT)


def forget() -> None:
    """The screen has been cleared."""
    global top, end
    top = end = 0


def is_gone() -> bool:
    return next_cell >= end


def erase() -> None:
    global top
    box(MARGIN, MARGIN + top, field.WIDTH, HEIGHT, palette.BACKGROUND)
    pen.walls(MARGIN, MARGIN, field.LARGE)
    top = 0


def mend(looks: int) -> None:
    """Paint some of the snake that it hid. All of a long one would take many frames' time."""
    global next_cell
    stop = min(next_cell + looks, end)
    while next_cell < stop:
        if field.cells[next_cell] >= SEGMENT and next_cell != body.head:
            tiles.paint(next_cell)
            stop -= LOOKS_A_PAINT
        next_cell += 1
