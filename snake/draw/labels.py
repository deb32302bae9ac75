"""The labels along the top of the field. Each steps aside while a snake or food is under it."""

from snake import palette, slow_jobs
from snake.draw.pen import MARGIN, box
from snake.world import field, rules
from snake.world.field import STRIDE

HEIGHT = 6  # in pixels
TEXT_Y = MARGIN + 1
NEWS_LEFT = MARGIN + 24


class Label:
    """A place for a few letters. Its left and right edges are those of large cells, in pixels."""

    def __init__(self, left: int, right: int) -> None:
        self.left = left
        self.right = right
        self.free_to = 0  # from its left edge up to here, the cells under it are empty
        self.needs_drawing = False

    def has_room(self) -> bool:
        return self.free_to == self.right

    def look_for_room(self) -> None:
        """Look at the cells under it, column by column, until something is in the way."""
        cells = field.cells
        while not self.has_room():
            top = (self.free_to - MARGIN) // field.size
            if cells[top] or cells[top + STRIDE] or cells[top + last_row() * STRIDE]:
                break
            self.free_to += field.size
            slow_jobs.use_up_time()

    def wipe(self) -> None:
        box(self.left, MARGIN, self.right - self.left, HEIGHT, palette.BACKGROUND)

    def lose_room(self) -> None:
        """Note that it is not on show, and that anything may be under it."""
        self.free_to = self.left
        self.renew()

    def renew(self) -> None:
        """Have it drawn again, as soon as there is room and time."""
        self.needs_drawing = True

    def mark_drawn(self) -> None:
        self.needs_drawing = False


score = Label(MARGIN, MARGIN + 16)
news = Label(NEWS_LEFT, NEWS_LEFT + 28)  # the stars, or a word
ALL = (score, news)


def last_row() -> int:
    """Return the lowest row that a label covers: row 2 of the small cells, or 1 of the large."""
    return (HEIGHT - 1) // field.size


def make_way(x: int, y: int) -> None:
    """Take a label away if it covers the cell at this pixel, which is about to be painted."""
    if y < MARGIN + HEIGHT and rules.opponent != rules.FRIEND:
        slow_jobs.expect_some()  # a label may be losing its room, or getting it back
        label = score if x < NEWS_LEFT else news
        if x < label.free_to:
            if label.has_room():
                label.wipe()
            label.lose_room()
