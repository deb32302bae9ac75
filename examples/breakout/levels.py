"""The walls, as they look. Add your own: ten bricks across, and at most seven rows."""

from gamebuino_meta import color

GAP = " "
HARD = "#"  # takes two hits
CRACKED = "+"
PRISON = "*"  # sets another ball free

COLORS = {
    GAP: color.BLACK,
    HARD: color.GRAY,
    CRACKED: color.DARKGRAY,
    PRISON: color.LIGHTBLUE,
    "r": color.RED,
    "o": color.ORANGE,
    "y": color.YELLOW,
    "g": color.LIGHTGREEN,
}

# fmt: off
LEVELS = (
    " rrrrrrrr "
    " oo*oo*oo "
    " yyyyyyyy ",

    "  g    g  "
    " gggggggg "
    "gg*gggg*gg"
    "g gggggg g"
    "  ##  ##  ",

    "    rr    "
    "   o**o   "
    "  yyyyyy  "
    " g*gggg*g "
    "####  ####",
)
# fmt: on
