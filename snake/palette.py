"""The colours, in RGB565."""

BACKGROUND = 0x69C0
WALL = 0xED40
OPEN_EDGE = 0x8AA1
MAZE = 0x8C53  # in the colour of the wall, a maze would look like more snake
# On the field, nothing but these three things has these three colours.
BODY = 0xFD40
HEAD = 0xFFFF
APPLE = 0x07F0
BONUS = 0xFB1F
BONUS_DIMMED = 0x9010
SCORE = 0xAC0A
PANEL = 0x30C0
TEXT = 0xFEB2
QUIET_TEXT = 0xCC68
CRASH = 0xF8A4
RECORD = 0x5EFF

# By what a cell holds: see field.py.
OF_THING = (BACKGROUND, MAZE, BODY, HEAD, APPLE, BONUS, BONUS_DIMMED)
