"""The colours, in RGB565: five bits of red, six of green, five of blue."""

from snake.checks import rgb565

BACKGROUND = rgb565(0x69C0)
WALL = rgb565(0x6B91)  # the border, and the mazes
OPEN_EDGE = rgb565(0x8AA1)
# On the field, nothing but these three things has these three colours.
BODY = rgb565(0xFD40)
HEAD = rgb565(0xFFFF)  # on large cells, its eyes
APPLE = rgb565(0x07F0)
SHADOW = rgb565(0x9AA0)  # beside the thin body on small cells, and the scales on large ones
SECOND_BODY = rgb565(0x4D7F)
SECOND_HEAD = rgb565(0x7D3F)  # on small cells; darker than HEAD, so that they differ even in grey
SECOND_EYES = rgb565(0xE73E)  # on large cells
SECOND_SHADOW = rgb565(0x1AD6)
SHINE = rgb565(0xCFF9)  # on the large apple
PUPIL = rgb565(0x0000)
BONUS = rgb565(0xFDDF)
BONUS_SHADOW = rgb565(0xB014)
SCORE = rgb565(0xC4CD)
PANEL = rgb565(0x30C0)
TEXT = rgb565(0xFEB2)
QUIET_TEXT = rgb565(0xCC68)
CRASH = rgb565(0xFA49)
STAR = rgb565(0xFFE0)
NO_STAR = rgb565(0x9B88)
RECORD = rgb565(0x5EFF)
