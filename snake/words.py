"""Every word on the screen, with the number of letters that its place has room for.

The screen has no accents. A maze's name stands beside its picture, in mazes.py.
"""

from snake.limits import fit

# The console's font has a sign for each of these buttons.
A = "\x15"
B = "\x16"

MODE = fit("MODE", 6)
CLASSIC = fit("CLASSIC", 8)
WRAP = fit("WRAP", 8)
SPEED = fit("SPEED", 6)
RAMP = fit("RAMP", 8)
SIZE = fit("SIZE", 6)
SMALL = fit("38x30", 8)
LARGE = fit("19x15", 8)
BEST = fit("BEST", 8)
NEW_BEST = fit("NEW BEST", 8)
NOT_SAVED = fit("NOT SAVED", 12)
PLAY = fit(A + " PLAY", 12)

AUTOPILOT = fit("AUTO", 4)
READY = fit("READY", 17)
PAUSED = fit("PAUSED     " + B + " MENU", 17)
STEER = fit("PRESS A DIRECTION", 17)

GAME_OVER = fit("GAME OVER", 17)
YOU_WIN = fit("YOU WIN", 17)
SCORE = fit("SCORE", 8)
AGAIN_OR_MENU = fit(A + " AGAIN    " + B + " MENU", 17)
