"""The grid, one byte a cell. A cell's number is y * STRIDE + x.

EDGE cells lie to the right of the field and below it. A step off the left lands on one at the end
of the row before, and a step off the top on the grid's last row. So a neighbour is one addition.
"""

from random import randrange
from struct import pack_into

# Numbered as the console numbers its buttons. Opposite directions add up to OPPOSITES.
DOWN = 0
LEFT = 1
RIGHT = 2
UP = 3
OPPOSITES = 3
STILL = 4  # no direction reverses this one

# What a cell holds. Everything from DEADLY up kills.
EMPTY = 0
APPLE = 1
BONUS = 2
DEADLY = 3
MAZE = 3  # a wall of the maze, which is drawn all at once
EDGE = 4
WALL = 5  # a wall that is put during a round; 6 and 7 are free for things of your own
SEGMENT = 8  # everything from here up is a piece of a snake
# A piece's number is the sum of whichever of these are true, so its cell says how to draw it.
# Every piece is a head or joins another piece, so that sum is never below SEGMENT.
OF_SECOND = 1  # which is the second snake's number
IS_TAIL = 2
IS_WRECK = 4  # the head of a rival that has crashed
IS_HEAD = 8
JOINS_DOWN = 16  # the snake goes on in the cell below
JOINS_LEFT = 32
JOINS_RIGHT = 64
JOINS_UP = 128

WIDTH = 80 - 4  # in pixels
HEIGHT = 64 - 4
SMALL = 2  # a cell's side, in pixels
LARGE = 4
MOST_COLS = WIDTH // SMALL
MOST_ROWS = HEIGHT // SMALL
MOST_CELLS = MOST_COLS * MOST_ROWS
STRIDE = MOST_COLS + 1
ALL_CELLS = str(STRIDE * MOST_ROWS) + "s"  # as struct names that many bytes
STEPS = (STRIDE, -1, 1, -STRIDE)  # to the next cell, by direction
NOWHERE = -1  # an EDGE, where there is no apple or no bonus
CHANGES_BY_STEPS = 8  # the most cells that two snakes change in one frame
USUAL_CHANGES = 20  # with room for this many, play never has to ask for more memory

cells = bytearray(STRIDE * (MOST_ROWS + 1))
free_in_row = bytearray(MOST_ROWS + 1)  # how many cells of each row are EMPTY, for drop()
size = cols = rows = middle = 0
wrap_cols = 0  # the same as cols if the field wraps round, and 0 if it has a wall
changed = [0] * USUAL_CHANGES  # the cells that draw/ has yet to paint
changes = 0  # how many of that list's places are in use


def reset(cell_size: int, wraps: bool) -> None:
    """Empty the field, and cut it into cells of this many pixels."""
    global size, cols, rows, middle, wrap_cols
    size = cell_size
    cols = WIDTH // size
    rows = HEIGHT // size
    middle = rows // 2 * STRIDE + cols // 2
    wrap_cols = cols if wraps else 0
    pack_into(ALL_CELLS, cells, 0, bytes())  # fills them with zeros, at once and with no copy
    for y in range(MOST_ROWS + 1):
        free_in_row[y] = cols if y < rows else 0
        cells[y * STRIDE + cols] = cells[y * STRIDE - 1] = EDGE
    for x in range(cols):
        cells[x - STRIDE] = cells[rows * STRIDE + x] = EDGE


def build_maze_wall(x: int, y: int) -> None:
    """Put a wall on the large cell (x, y), or on the four small cells that lie there."""
    cell = y * STRIDE + x
    if size == SMALL:
        cell *= 2
        y *= 2
        cells[cell + 1] = cells[cell + STRIDE] = cells[cell + (STRIDE + 1)] = MAZE
        free_in_row[y + 1] -= 2
    cells[cell] = MAZE
    free_in_row[y] -= LARGE // size


def put(cell: int, thing: int) -> None:
    """Put this on a cell, in place of what is there, and have it painted. EMPTY clears the cell."""
    free_in_row[cell // STRIDE] += (thing == EMPTY) - (cells[cell] == EMPTY)  # True counts as 1
    cells[cell] = thing
    while changes + CHANGES_BY_STEPS >= len(changed):
        changed.append(0)
    note_change(cell)


def touch(cell: int) -> None:
    """Have the cell painted again."""
    put(cell, cells[cell])


# A step uses the next five, which are quicker than put(). They count on the room that put() keeps
# for them in the list of changes, so use put() and touch() for your own things.


def occupy(cell: int, segment: int) -> None:
    """Put a head on a cell that is empty or has food."""
    if not cells[cell]:
        free_in_row[cell // STRIDE] -= 1
    cells[cell] = segment
    note_change(cell)


def vacate(cell: int) -> None:
    """Empty the cell that a tail has left."""
    free_in_row[cell // STRIDE] += 1
    cells[cell] = EMPTY
    note_change(cell)


def make_neck(cell: int, new_join: int) -> None:
    """Turn the old head into a plain segment that joins the new head."""
    cells[cell] += new_join - IS_HEAD
    note_change(cell)


def make_tail(cell: int, lost_join: int) -> None:
    """Turn a segment into the tail, which no longer joins the cell behind it. Paints nothing."""
    cells[cell] += IS_TAIL - lost_join


def note_change(cell: int) -> None:
    global changes
    changed[changes] = cell
    changes += 1


def forget_changes() -> None:
    global changes
    changes = 0


def neighbour(cell: int, direction: int) -> int:
    """Return the next cell that way. At the border it is an EDGE, unless the field wraps.

    Every head and every tail moves by this, and the rival looks by it.
    """
    cell += STEPS[direction]
    if wrap_cols and cells[cell] == EDGE:
        cell -= STEPS[direction] * (wrap_cols if is_sideways(direction) else wrap_rows())
    return cell


def wrap_rows() -> int:
    """Work out the rows of a field that wraps. Using `rows` here would cost 48 bytes."""
    return wrap_cols * MOST_ROWS // MOST_COLS


def join_towards(direction: int) -> int:
    """Return JOINS_DOWN for DOWN, JOINS_LEFT for LEFT, and so on."""
    return JOINS_DOWN << direction


def join_back_from(direction: int) -> int:
    """Return JOINS_UP for DOWN, JOINS_RIGHT for LEFT, and so on."""
    return JOINS_UP >> direction


def is_sideways(direction: int) -> bool:
    return LEFT <= direction <= RIGHT


def shifted(cell: int, across: int, down: int) -> int:
    """Return the cell that far away. What leaves the field at one edge enters at the other."""
    return (cell // STRIDE + down) % rows * STRIDE + (cell % STRIDE + across) % cols


def is_high(cell: int) -> bool:
    """Whether the cell is in the upper half of the field."""
    return cell // STRIDE < rows // 2


def drop(thing: int) -> int:
    """Put the thing on a random free cell. Return that cell, or NOWHERE if the field is full."""
    cell = NOWHERE
    free = sum(free_in_row)
    if free:
        to_skip = randrange(free)
        # Skip whole rows first: looking at all 1,140 cells would take several frames.
        for in_row in free_in_row:
            if to_skip < in_row:
                break
            to_skip -= in_row
            cell += STRIDE
        while to_skip >= 0:
            cell += 1
            if not cells[cell]:
                to_skip -= 1
        put(cell, thing)
    return cell
