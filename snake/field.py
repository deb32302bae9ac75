"""The grid, one byte a cell. A cell's number is y * cols + x."""

from random import randrange

# Numbered as the console numbers its buttons. Opposite directions add up to OPPOSITES.
DOWN = 0
LEFT = 1
RIGHT = 2
UP = 3
OPPOSITES = 3
X_STEP = (0, -1, 1, 0)
Y_STEP = (1, 0, 0, -1)

# What a cell holds. Everything from APPLE up can be eaten.
EMPTY = 0
WALL = 1
BODY = 2
HEAD = 3
APPLE = 4
BONUS = 5
BONUS_DIMMED = 6

WIDTH = 80 - 4  # in pixels
HEIGHT = 64 - 4
SMALL = 2  # a cell's side, in pixels
LARGE = 4
MOST_COLS = WIDTH // SMALL
MOST_ROWS = HEIGHT // SMALL
MOST_CELLS = MOST_COLS * MOST_ROWS
OUTSIDE = MOST_CELLS  # one spare WALL cell stands for the whole border

cells = bytearray()
free_in_row = bytearray()  # finds a free cell without a pass over all 1,140
size = cols = rows = 0
wraps = False


def allocate() -> None:
    global cells, free_in_row
    cells = bytearray(MOST_CELLS + 1)
    cells[OUTSIDE] = WALL
    free_in_row = bytearray(MOST_ROWS)


def reset(cell_size: int, wrapping: bool) -> None:
    """Empty the field, and cut it into cells of this many pixels."""
    global size, cols, rows, wraps
    size = cell_size
    cols = WIDTH // size
    rows = HEIGHT // size
    wraps = wrapping
    # Double the empty part each time: a loop over the cells is slow, and blanks to copy need heap.
    cells[0] = EMPTY
    done = 1
    while done < MOST_CELLS:
        more = min(done, MOST_CELLS - done)
        cells[done : done + more] = memoryview(cells)[:more]
        done += more
    for y in range(MOST_ROWS):
        free_in_row[y] = cols if y < rows else 0


def put(cell: int, thing: int) -> None:
    free_in_row[cell // cols] += (not thing) - (not cells[cell])
    cells[cell] = thing


def put_wall(x: int, y: int, length: int) -> None:
    """Wall up empty cells from (x, y) to the right."""
    free_in_row[y] -= length
    cell = y * cols + x
    cells[cell : cell + length] = bytes((WALL,)) * length


def neighbour(cell: int, direction: int) -> int:
    """The next cell that way: OUTSIDE past an edge, unless the field wraps."""
    x = cell % cols + X_STEP[direction]
    y = cell // cols + Y_STEP[direction]
    if wraps:
        return y % rows * cols + x % cols
    if 0 <= x < cols and 0 <= y < rows:
        return y * cols + x
    return OUTSIDE


def drop(thing: int) -> int:
    """Put this on a free cell, each as likely as another. Returns it, or OUTSIDE if none is."""
    free = sum(free_in_row)
    if not free:
        return OUTSIDE
    to_skip = randrange(free)
    cell = 0
    for in_row in free_in_row:
        if to_skip < in_row:
            break
        to_skip -= in_row
        cell += cols
    cell -= 1
    while to_skip >= 0:
        cell += 1
        to_skip -= not cells[cell]
    put(cell, thing)
    return cell
