"""The mode that is being played, and the walls of its maze."""

from snake.bitmaps import HEADER_BYTES, LEFTMOST_BIT
from snake.world import field

# A mode's number, from 0 to 7, finds its records in the save file. The mazes have theirs too.
CLASSIC = 0
WRAP = 1

ROW_BYTES = 3  # a row of a maze has 19 bits

mode = CLASSIC
# A bitmap, with one bit for each large cell. An empty one to start with would cost 32 bytes.
walls = None  # type: memoryview  # type: ignore[assignment]


def select(new_mode: int) -> None:
    global mode
    mode = new_mode


def use_walls(bitmap: memoryview) -> None:
    global walls
    walls = bitmap


def build_walls() -> None:
    """Put a wall on the field for each bit that is set in the maze's bitmap."""
    at = -HEADER_BYTES
    for bits in walls:
        if bits and at >= 0:
            x = at % ROW_BYTES * 8
            while bits:
                if bits >= LEFTMOST_BIT:
                    field.build_maze_wall(x, at // ROW_BYTES)
                    bits -= LEFTMOST_BIT
                bits *= 2  # moves the next bit to the left end
                x += 1
        at += 1
