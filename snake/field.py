"""The grid, one byte a cell. A cell's number is y * stride + x.

Each row ends in an EDGE cell, and so does the grid in a whole row of them. A step off the left or
the top lands on those too, so that finding a neighbour is one addition.
"""

from random import randrange

# Numbered as the console numbers its buttons. Opposite directions add up to OPPOSITES.
DOWN = 0
LEFT = 1
RIGHT = 2
UP = 3
OPPOSITES = 3
STILL = 4  # no direction repeats or reverses this one
X_STEP = (0, -1, 1, 0, 0)
Y_STEP = (1, 0, 0, -1, 0)

# What a cell holds. Everything from WALL up is deadly.
EMPTY = 0
APPLE = 1
BONUS = 2
WALL = 3
EDGE = 4
EDGES = bytes((EDGE,))
SEGMENT = 8
# Of two segments that follow one another, the left or upper one has one of these added.
JOINS_RIGHT = 1
JOINS_DOWN = 2
JOINS = (JOINS_DOWN, 0, JOINS_RIGHT, 0)  # by direction

WIDTH = 80 - 4  # in pixels
HEIGHT = 64 - 4
SMALL = 2  # a cell's side, in pixels
LARGE = 4
MOST_COLS = WIDTH // SMALL
MOST_ROWS = HEIGHT // SMALL
MOST_CELLS = MOST_COLS * MOST_ROWS
MOST_STRIDE = MOST_COLS + 1
NOWHERE = -1  # an EDGE, where there is no apple or no bonus

cells = bytearray(MOST_STRIDE * (MOST_ROWS + 1))
free_in_row = bytearray(MOST_ROWS)  # finds a free cell without a pass over all 1,140
steps = (0, 0, 0, 0)  # to the next cell, by direction
size = cols = rows = stride = 0
wraps = False


def reset(cell_size: int, wrapping: bool) -> None:
    """Empty the field, and cut it into cells of this many pixels."""
    global size, cols, rows, stride, steps, wraps
    size = cell_size
    cols = WIDTH // size
    rows = HEIGHT // size
    stride = cols + 1
    steps = (stride, -1, 1, -stride)
    wraps = wrapping
    cells[-stride:] = cells[rows * stride : (rows + 1) * stride] = EDGES * stride
    empty_row = bytes(cols) + EDGES
    for y in range(MOST_ROWS):
        free_in_row[y] = 0
        if y < rows:
            cells[y * stride : (y + 1) * stride] = empty_row
            free_in_row[y] = cols


def put(cell: int, thing: int) -> None:
    if not cells[cell]:
        free_in_row[cell // stride] -= 1
    cells[cell] = thing


def clear(cell: int) -> None:
    """Take away what is there."""
    free_in_row[cell // stride] += 1
    cells[cell] = EMPTY


def put_wall(x: int, y: int) -> None:
    """At (x, y) in large cells: that is one of those, or four small ones."""
    scale = LARGE // size
    for part in range(scale * scale):
        put((y * scale + part // scale) * stride + x * scale + part % scale, WALL)


def join(cell: int, direction: int) -> None:
    """Note that the segment here is followed by its neighbour that way."""
    cells[cell] += JOINS[direction]


def part(cell: int, direction: int) -> None:
    cells[cell] -= JOINS[direction]


def neighbour(cell: int, direction: int) -> int:
    """The next cell that way: an EDGE at the border, unless the field wraps."""
    cell += steps[direction]
    if wraps and cells[cell] == EDGE:
        cell -= steps[direction] * (cols if X_STEP[direction] else rows)
    return cell


def is_high(cell: int) -> bool:
    return cell // stride < rows // 2


def drop(thing: int) -> int:
    """Put this on a free cell, each as likely as another. Returns it, or NOWHERE if none is."""
    to_skip = sum(free_in_row)
    if not to_skip:
        return NOWHERE
    to_skip = randrange(to_skip)
    cell = -1
    for in_row in free_in_row:
        if to_skip < in_row:
            break
        to_skip -= in_row
        cell += stride
    while to_skip >= 0:
        cell += 1
        if not cells[cell]:
            to_skip -= 1
    put(cell, thing)
    return cell
