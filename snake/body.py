"""The snake: its two ends, and a ring buffer of the moves that lead from tail to head.

A move takes two bits, so a snake that fills the field fits in 285 bytes.
"""

from snake import field
from snake.field import JOINS, MOST_CELLS, OPPOSITES, SEGMENT

START_LENGTH = 4
MOVES_A_BYTE = 4
MOVE_BITS = 2
MOVE_MASK = 0b11

ring = bytearray(MOST_CELLS // MOVES_A_BYTE)
head = tail = 0  # cells
head_slot = tail_slot = 0  # where in the ring each end makes its next move
coiled = 0  # segments that wait under the tail; it stays put until they have left


def reset() -> None:
    """Coil a new snake on the middle cell."""
    global head, tail, tail_slot, coiled
    head = tail = field.rows // 2 * field.stride + field.cols // 2
    tail_slot = head_slot
    coiled = START_LENGTH - 1
    field.put(head, SEGMENT)


def grow() -> None:
    global coiled
    coiled += 1


def advance(direction: int, target: int) -> None:
    """Move the head that way, onto `target`, and let the tail follow."""
    global head, tail, coiled
    write_move(direction)
    field.join(head, direction)
    if coiled:
        coiled -= 1
    else:
        move = read_move()
        field.clear(tail)
        tail = field.neighbour(tail, move)
        field.part(tail, OPPOSITES - move)
    head = target
    field.put(target, SEGMENT + JOINS[OPPOSITES - direction])


def write_move(direction: int) -> None:
    global head_slot
    at = head_slot // MOVES_A_BYTE
    shift = head_slot % MOVES_A_BYTE * MOVE_BITS
    ring[at] = ring[at] & ~(MOVE_MASK << shift) | direction << shift
    head_slot = (head_slot + 1) % MOST_CELLS


def read_move() -> int:
    global tail_slot
    move = ring[tail_slot // MOVES_A_BYTE] >> tail_slot % MOVES_A_BYTE * MOVE_BITS & MOVE_MASK
    tail_slot = (tail_slot + 1) % MOST_CELLS
    return move
