"""The console's snake in a DUEL.

After each step it chooses the cell for its next one, and then cannot change its mind. So to cut it
off, cross just in front of it.
"""

from random import randrange

from snake.world import field, food, rules
from snake.world.field import DEADLY, EMPTY, IS_WRECK, LEFT, NOWHERE, STRIDE
from snake.world.rules import SHRINK, STAY, STEP
from snake.world.snake import first, second

LAG = 4  # its step takes longer than yours, by one part in this many
SHRINK_MS = 250  # how long a wreck takes to lose each segment

# It gives each direction a cost, and takes the cheapest. Each of these outweighs those below it.
NO_WAY = 999
A_CELL_TO_GO = 2  # two directions differ by two cells, or by none
A_TURN = 2
WHIM = 2  # a random number below this is added, to settle a tie

goal = 0  # the cell that it is making for: the apple, or a detour
patience = 0  # how many more steps it tries before it gives up on that goal


def head_for(cell: int) -> None:
    global goal, patience
    goal = cell
    patience = 2 * field.rows


def decide(is_due: bool) -> int:
    """Return what the rival does in this frame: STEP, SHRINK or STAY."""
    move = STAY
    if field.cells[second.head] & IS_WRECK:
        if is_due:
            move = recover()
    elif second.target == second.head:
        rethink()
        choose_target()
    # You win a tie for a cell: it holds back while you are making for the same one.
    elif is_due and second.target != first.cell_ahead():
        second.grace = 0
        second.wait_ms += rules.step_ms // LAG
        move = STEP
    return move


def rethink() -> None:
    """Swap between the apple and a random detour, so that no maze keeps it going in circles."""
    global patience
    patience -= 1
    if not patience or second.head == goal:
        anywhere = randrange(field.rows) * STRIDE + randrange(field.cols)
        head_for(anywhere if goal == food.apple else food.apple)


def choose_target() -> None:
    """Choose the cell for the next step: the free one that is nearest to the goal."""
    least = NO_WAY
    heading = second.heading
    second.target = NOWHERE
    for direction in range(4):
        cell = field.neighbour(second.head, direction)
        # If your head is straight in front, it is too late to swerve.
        if field.cells[cell] < DEADLY or (direction == heading and cell == first.head):
            cost = cells_to_go(cell) * A_CELL_TO_GO + randrange(WHIM)
            if direction != heading:
                cost += A_TURN
            if cost < least:
                least = cost
                second.target = cell
                second.face(direction)


def cells_to_go(cell: int) -> int:
    """Count the steps from this cell to the goal, as if nothing were in the way."""
    across = abs(cell % STRIDE - goal % STRIDE)
    down = abs(cell // STRIDE - goal // STRIDE)
    if field.wrap_cols:
        across = min(across, field.cols - across)
        down = min(down, field.rows - down)
    return across + down


def wreck() -> None:
    """Mark the rival as crashed, and take its apples away."""
    field.put(second.head, field.cells[second.head] + IS_WRECK)
    second.apples = second.grace = 0


def recover() -> int:
    """Shrink the wreck to one cell. Then hatch half the field from your head, once that is free."""
    if second.tail != second.head:
        second.wait_ms = SHRINK_MS
        return SHRINK
    cell = field.shifted(first.head, field.cols // 2, field.rows // 2)
    if not field.cells[cell]:
        field.put(second.head, EMPTY)
        second.hatch(cell, LEFT, 1)
    return STAY
