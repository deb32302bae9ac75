"""Three stars to earn, by score, for each choice that has a record. In a DUEL, the first wins.

`make difficulty` shows how often a scripted player earns them.
"""

from snake.checks import SLOTS_A_MODE, star_table

MOST = 3
# Rows of the table. CLASSIC and WRAP have those of their own numbers, 0 and 1.
MAZES = 2  # and any mode of your own
DUEL = 3

# The first star takes this many points, the second twice as many, and the third three times.
# Each pair is for the small cells and then the large. Keep those of a DUEL above 10, which
# two crashes of the rival can give a player who only stalls.
# fmt: off
POINTS = star_table((
    # RAMP    speed 1   speed 2   speed 3   speed 4   speed 5
    (22, 15,  28, 19,   27, 16,   26, 15,   22, 14,   15,  9),  # CLASSIC
    (50, 40,  70, 58,   68, 54,   66, 50,   55, 36,   33, 25),  # WRAP
    (26, 14,  38, 23,   31, 20,   27, 18,   22, 10,    7,  3),  # the mazes
    (15, 15,  18, 16,   16, 14,   14, 11,   11, 11,   11, 11),  # DUEL, in every mode
))
# fmt: on

points = 1  # how many points each star takes, with what is chosen on the title


def select(row: int, column: int) -> None:
    global points
    points = POINTS[row * SLOTS_A_MODE + column]


def earned_by(score: int) -> int:
    """How many stars this score earns."""
    return min(score // points, MOST)
