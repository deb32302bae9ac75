"""A snake, and the ring buffer that remembers its body.

The ring holds the moves that lead from the tail to the head. A step writes one move at the head's
slot and reads one at the tail's, so a long snake is as quick as a short one. After the last slot
comes the first.

    slots:  .  .  RIGHT  RIGHT  DOWN  .  .        t - o - o
                  ^ tail_slot         ^ head_slot         |
                                                          H

A move takes two bits, so a snake that fills the field fits in 285 bytes. Two snakes share the
ring: the first has its even slots, and the second its odd ones.
"""

from snake import digits, features, slow_jobs
from snake.world import field, food
from snake.world.field import (
    DOWN,
    IS_HEAD,
    IS_TAIL,
    LARGE,
    LEFT,
    MOST_CELLS,
    OPPOSITES,
    RIGHT,
    UP,
)

START_LENGTH = 4
GRACE_FRAMES = 2  # a deadly step waits this long for a late turn
TO_THE_LEFT = digits.pack((RIGHT, DOWN, UP, LEFT))  # by direction, as the snake sees it

SLOTS = MOST_CELLS
MOVES_A_BYTE = 4
MOVE_BITS = 2
MOVE_MASK = 0b11

ring = bytearray(SLOTS // MOVES_A_BYTE)
sharers = 1  # how many snakes use the ring; so also how far apart one snake's slots are


def share_ring(snakes: int) -> None:
    global sharers
    sharers = snakes


def is_rushed() -> bool:
    """Whether this frame has no time to paint the tips of the tails, which stay blunt for a step.

    Two large steps nearly fill a frame, and a new apple or mashed buttons would make it late."""
    return sharers > 1 and (food.apple == field.NOWHERE or slow_jobs.is_mashed())


class Snake:
    """A snake knows its two ends, its place in the ring, and the turns that it is yet to make.

    The class costs the console nothing: see flat-classes in docs/reference/build.md.
    """

    def __init__(self) -> None:
        self.head = 0  # the number of a cell
        self.tail = 0
        self.target = 0  # the cell that the head is moving to, or has just reached
        self.head_slot = 0  # where in the ring each end makes its next move
        self.tail_slot = 0
        self.coiled = 0  # segments that wait under the tail; it stays put until they have left
        self.heading = 0
        self.next_turn = 0  # the direction of its next step
        self.last_turn = 0  # and of the one after; with no turn waiting, both are the heading
        self.apples = 0  # how many it has eaten in this life
        self.wait_ms = 0  # the time until its next step
        self.grace = 0  # frames that a deadly step may yet wait; below 0, it has crashed

    def hatch(self, cell: int, heading: int, number: int) -> None:
        """Begin a life, coiled up on this one cell. The first snake is number 0, the second 1."""
        self.head = self.tail = self.target = cell
        self.head_slot = self.tail_slot = number
        self.coiled = START_LENGTH - 1
        self.apples = self.wait_ms = 0
        self.grace = GRACE_FRAMES
        self.face(heading)
        field.put(cell, IS_HEAD + IS_TAIL + number)

    def number(self) -> int:
        """Return the number that it hatched with. Its slots in the ring remember that."""
        return self.head_slot % sharers

    def has_crashed(self) -> bool:
        return self.grace < 0

    # -- Steering

    def face(self, direction: int) -> None:
        """Head this way, with no turn waiting."""
        self.heading = self.next_turn = self.last_turn = direction

    def steer(self, direction: int) -> None:
        """Queue a turn, unless the queue is full or it reverses the one before it."""
        last = self.last_turn
        if last == self.next_turn and direction + last != OPPOSITES:
            self.last_turn = direction
            if last == self.heading:
                self.next_turn = direction

    def to_the_side(self, is_left: bool) -> int:
        """Return the direction to its own left or right, after the turns that are waiting."""
        left = digits.pick(TO_THE_LEFT, self.last_turn)
        return left if is_left else OPPOSITES - left

    def cell_ahead(self) -> int:
        """Return the cell that its next step will lead to."""
        return field.neighbour(self.head, self.next_turn)

    def aim(self) -> None:
        """Make the next turn, if one is waiting, and take the cell ahead as the target."""
        self.heading = heading = self.next_turn
        self.next_turn = self.last_turn
        self.target = field.neighbour(self.head, heading)

    # -- Moving

    def grow(self) -> None:
        """Count an apple, and add a segment for it unless its share of the ring is full."""
        self.apples += 1
        if START_LENGTH + self.apples <= SLOTS // sharers:
            self.coiled += 1

    def push_head(self) -> None:
        """Move the head onto the target."""
        move = self.heading
        self.write_move(move)
        field.make_neck(self.head, field.join_towards(move))
        self.head = head = self.target
        field.occupy(head, IS_HEAD + self.number() + field.join_back_from(move))

    def pull_tail(self) -> None:
        """Let the tail follow by one cell, or else uncoil a segment."""
        if self.coiled:
            self.coiled -= 1
        else:
            move = self.read_move()
            tail = self.tail
            field.vacate(tail)
            self.tail = tail = field.neighbour(tail, move)
            if field.size == LARGE:  # a small tail does not taper, and so needs no painting
                field.make_tail(tail, field.join_back_from(move))
                if not is_rushed():
                    field.note_change(tail)

    # -- The ring

    def write_move(self, move: int) -> None:
        """Store a move in the head's slot, and go on to the next slot."""
        slot = self.head_slot
        self.head_slot = (slot + sharers) % SLOTS
        at = slot // MOVES_A_BYTE
        shift = slot % MOVES_A_BYTE * MOVE_BITS
        ring[at] = ring[at] & ~(MOVE_MASK << shift) | move << shift

    def read_move(self) -> int:
        """Return the move in the tail's slot, and go on to the next slot."""
        slot = self.tail_slot
        self.tail_slot = (slot + sharers) % SLOTS
        return ring[slot // MOVES_A_BYTE] >> slot % MOVES_A_BYTE * MOVE_BITS & MOVE_MASK


first = Snake()  # steered with the arrows
second = Snake() if features.DUEL else first  # the rival, or the second player
