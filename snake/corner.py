"""The score, in the top left corner of the field. It goes while anything else is there."""

from snake import field, palette
from snake.pen import MARGIN, box, write

HEIGHT = 6
BOTTOM = MARGIN + HEIGHT
TWO_DIGITS = 8  # in pixels
FOUR_DIGITS = 16

right = 0  # the edge of what is on show; 0 when nothing is
in_the_way = 0  # a cell of the corner; while it is taken, the rest need no look


def forget() -> None:
    """The screen has been cleared."""
    global right, in_the_way
    right = in_the_way = 0


def make_way(x: int, y: int) -> None:
    """For something that is about to be painted here."""
    global right
    if x < right and y < BOTTOM:
        box(MARGIN, MARGIN, right - MARGIN, HEIGHT, palette.BACKGROUND)
        right = 0


def hide() -> None:
    make_way(MARGIN, MARGIN)


def show(text: "int | str", width: int) -> None:
    """If there is room."""
    global right, in_the_way
    if field.cells[in_the_way]:
        return
    for row in range((HEIGHT - 1) // field.size + 1):
        first = row * field.stride
        for cell in range(first, first + width // field.size):
            if field.cells[cell]:
                in_the_way = cell
    if not field.cells[in_the_way]:
        write(MARGIN + 1, MARGIN + 1, text, palette.SCORE)
        right = MARGIN + width
