"""The colours, in RGB565: five bits of red, six of green, five of blue."""

from snake.checks import rgb565

BACKGROUND = rgb565(0x69C0)
WALL = rgb565(0x6B91)  # the border, and the mazes
DIM_WALL = rgb565(0x4A4B)  # a maze, while a banner lies over it
OPEN_EDGE = rgb565(0x8AA1)  # the border in WRAP
# On the field, nothing but these three things has these three colours.
BODY = rgb565(0xFD40)
HEAD = rgb565(0xFFFF)  # on large cells, its eyes
APPLE = rgb565(0x07F0)
SHADOW = rgb565(0xD3A0)  # the body's shaded side on small cells, and its scales on large ones
SECOND_BODY = rgb565(0x4D7F)
SECOND_HEAD = rgb565(0x7D3F)  # on small cells; darker than HEAD, so that they differ even in grey
SECOND_EYES = rgb565(0xE73E)  # on large cells
SECOND_SHADOW = rgb565(0x2BBB)
SHINE = rgb565(0xCFF9)  # on large food
PUPIL = rgb565(0x0000)
BONUS = rgb565(0xFDDF)
BONUS_SHADOW = rgb565(0xE1DB)  # the bonus twinkles between these two
SCORE = rgb565(0xC4CD)
PANEL = rgb565(0x30C0)
DEEP_BLUE = rgb565(0x1AD6)  # the title's cursor, and the apples that the rival has yet to eat
TEXT = rgb565(0xFEB2)
QUIET_TEXT = rgb565(0xCC68)
CRASH = rgb565(0xFA49)
STAR = rgb565(0xFFE0)
NEAR_STAR = rgb565(0xFE6D)  # the bar, on its way to a star
NO_STAR = rgb565(0x9B88)
RECORD = rgb565(0x5EFF)
