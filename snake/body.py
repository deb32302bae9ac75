"""The snake: its two ends, and a ring buffer of the moves that lead from tail to head.

A move takes two bits, so a snake that fills the field fits in 285 bytes.
"""

from snake import field
from snake.field import BODY, EMPTY, HEAD, MOST_CELLS

START_LENGTH = 4

ring = bytearray()
head = tail = 0  # cells
head_slot = tail_slot = 0  # where in the ring each end makes its next move
coiled = 0  # segments that wait under the tail; it stays put until they have left


def allocate() -> None:
    global ring
    ring = bytearray(MOST_CELLS // 4)


def reset() -> None:
    """Coil a new snake on the middle cell."""
    global head, tail, tail_slot, coiled
    head = tail = field.rows // 2 * field.cols + field.cols // 2
    tail_slot = head_slot
    coiled = START_LENGTH - 1
    field.put(head, HEAD)


def advance(direction: int, target: int) -> None:
    """Move the head that way, onto `target`, and let the tail follow."""
    global head, tail, head_slot, tail_slot, coiled
    shift = head_slot % 4 * 2
    ring[head_slot // 4] = ring[head_slot // 4] & ~(3 << shift) | direction << shift
    head_slot = (head_slot + 1) % MOST_CELLS
    field.cells[head] = BODY
    if coiled:
        coiled -= 1
    else:
        field.put(tail, EMPTY)
        tail = field.neighbour(tail, ring[tail_slot // 4] >> tail_slot % 4 * 2 & 3)
        tail_slot = (tail_slot + 1) % MOST_CELLS
    head = target
    field.put(head, HEAD)
