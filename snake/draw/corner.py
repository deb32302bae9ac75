"""The score, in the top left corner of the field. It goes while anything else is there."""

from snake import palette, slow_jobs
from snake.draw.pen import MARGIN, box, write
from snake.world import field
from snake.world.field import STRIDE

HEIGHT = 6  # in pixels
TWO_DIGITS = 8
FOUR_DIGITS = 16

width = 0  # of what is on show, in pixels
end = 0  # the first cell of the row below it; 0 when nothing is on show
in_the_way = 0  # a cell of the corner; while it is taken, the rest need no look


def forget() -> None:
    """Note that the screen has been cleared."""
    global end, in_the_way
    end = in_the_way = 0


def make_way(cell: int) -> None:
    """Take the score away if it covers this cell, which is about to be painted."""
    global end
    if cell < end and cell % STRIDE * field.size < width:
        box(MARGIN, MARGIN, width, HEIGHT, palette.BACKGROUND)
        end = 0


def hide() -> None:
    """Have the score taken away, so that it is drawn afresh."""
    field.touch(0)


def show(text: "int | str", text_width: int) -> None:
    """Draw the score in the corner, unless a snake or food is there."""
    global width, end, in_the_way
    if field.cells[in_the_way]:
        return
    slow_jobs.use_up_time()
    width = text_width
    row = 0  # its first cell
    for _ in range((HEIGHT - 1) // field.size + 1):
        for cell in range(row, row + width // field.size):
            if field.cells[cell]:
                in_the_way = cell
        row += STRIDE
    if not field.cells[in_the_way]:
        write(MARGIN + 1, MARGIN + 1, text, palette.SCORE)
        end = row
