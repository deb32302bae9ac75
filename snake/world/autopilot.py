"""Plays CLASSIC on the small cells, and never dies.

It follows one tour through every cell: row by row like a plough, then home up column 0.
A shortcut may skip ahead on the tour, but never past the tail, so the body always lies
in tour order. The tour's next cell is then either free or the one that the tail is leaving.
"""

from snake.world import field, food
from snake.world.field import DEADLY, MOST_CELLS, MOST_COLS, NOWHERE, STEPS, STRIDE
from snake.world.snake import first

# After this many apples, the gaps that shortcuts leave in the body cost more moves than they save.
LAST_SHORTCUT_APPLE = MOST_CELLS // 2


def place_on_tour(cell: int) -> int:
    """How many steps after the top left corner the tour comes to this cell."""
    x = cell % STRIDE
    y = cell // STRIDE
    if not x:
        return MOST_CELLS - y
    return y * (MOST_COLS - 1) + (MOST_COLS - x if y % 2 else x)


def choose() -> int:
    """Return the direction that gets furthest on the tour, but not past the apple or the tail."""
    here = place_on_tour(first.head)
    reach = 1
    if food.apple != NOWHERE and first.apples < LAST_SHORTCUT_APPLE:
        reach = min(
            (place_on_tour(food.apple) - here) % MOST_CELLS,
            (place_on_tour(first.tail) - here) % MOST_CELLS or 1,
        )
    best = furthest = 0
    for direction in range(4):
        cell = first.head + STEPS[direction]
        if field.cells[cell] < DEADLY or cell == first.tail:
            ahead = (place_on_tour(cell) - here) % MOST_CELLS
            if furthest < ahead <= reach:
                best = direction
                furthest = ahead
    return best
