"""The snake's heading, and a queue of up to two turns."""

from snake.field import OPPOSITES, STILL

heading = STILL
first = last = STILL  # the ends of the queue; with none waiting, both are the heading
waiting = 0


def reset(direction: int) -> None:
    """Head this way, with no turn waiting."""
    global heading, first, last, waiting
    heading = first = last = direction
    waiting = 0


def steer(direction: int) -> None:
    """Queue a turn, unless it repeats or reverses the one before it."""
    global first, last, waiting
    if waiting < 2 and direction != last and direction + last != OPPOSITES:
        last = direction
        if not waiting:
            first = direction
        waiting += 1


def take() -> None:
    """Make the first waiting turn, if there is one."""
    global heading, first, waiting
    if waiting:
        heading = first
        first = last
        waiting -= 1
