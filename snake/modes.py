"""The modes, and the walls of those that are mazes."""

from snake import field
from snake.field import LARGE

CLASSIC = 0
WRAP = 1
CORNERS = 2
PINWHEEL = 3
ROOMS = 4

# A wall is its maze, then x, y, width and height. These count large cells (19 by 15), so that
# a maze looks the same at both sizes.
WALL_BYTES = 5
# fmt: off
WALLS = bytes((
    CORNERS, 3, 3, 4, 1,     CORNERS, 3, 4, 1, 2,
    CORNERS, 12, 3, 4, 1,    CORNERS, 15, 4, 1, 2,
    CORNERS, 3, 11, 4, 1,    CORNERS, 3, 9, 1, 2,
    CORNERS, 12, 11, 4, 1,   CORNERS, 15, 9, 1, 2,

    PINWHEEL, 0, 3, 10, 1,   PINWHEEL, 14, 0, 1, 8,
    PINWHEEL, 9, 11, 10, 1,  PINWHEEL, 4, 7, 1, 8,

    ROOMS, 5, 0, 1, 2,       ROOMS, 13, 0, 1, 2,
    ROOMS, 2, 4, 6, 1,       ROOMS, 11, 4, 6, 1,
    ROOMS, 0, 7, 4, 1,       ROOMS, 15, 7, 4, 1,
    ROOMS, 2, 10, 6, 1,      ROOMS, 11, 10, 6, 1,
    ROOMS, 5, 13, 1, 2,      ROOMS, 13, 13, 1, 2,
))
# fmt: on


def build_walls(mode: int) -> None:
    scale = LARGE // field.size
    for at in range(0, len(WALLS), WALL_BYTES):
        if WALLS[at] == mode:
            top = WALLS[at + 2] * scale
            for y in range(top, top + WALLS[at + 4] * scale):
                field.put_wall(WALLS[at + 1] * scale, y, WALLS[at + 3] * scale)
