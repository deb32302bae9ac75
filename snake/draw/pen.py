"""Small helpers that set the colour and draw, in one call."""

from gamebuino_meta import display

from snake import palette
from snake.bitmaps import bitmap
from snake.stars import MOST
from snake.world import modes

MARGIN = 2  # between the screen's edge and the field
LEFT = 4  # where text starts
STAR_PITCH = 6
STAR = bitmap("""
    ..#..
    ..#..
    #####
    .###.
    .#.#.
""")


def centred(text: str) -> int:
    """Return the x at which this text stands in the middle of the screen."""
    return 41 - 2 * len(text)


def box(x: int, y: int, width: int, height: int, color: int) -> None:
    display.setColor(color)
    display.fillRect(x, y, width, height)


def write(x: int, y: int, text: "int | str", color: int) -> None:
    display.setColor(color)
    display.print(x, y, text)


def end_line(text: "int | str") -> None:
    """Write the rest of the line, right after the last text and in its colour."""
    display.println(text)


def border(color: int) -> None:
    display.setColor(color)
    display.drawRect(0, 0, 80, 64)


def walls(x: int, y: int, scale: int, color: int) -> None:
    """Draw the maze, with `scale` pixels for each large cell."""
    display.setColor(color)
    display.drawBitmap(x, y, modes.walls, scale)


def star_row(x: int, y: int, earned: int) -> None:
    """Draw three stars, and light those that are earned."""
    for star in range(MOST):
        display.setColor(palette.STAR if star < earned else palette.NO_STAR)
        display.drawBitmap(x + star * STAR_PITCH, y, STAR)
