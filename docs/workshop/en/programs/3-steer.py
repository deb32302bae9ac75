from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # wake the console up

CELL = 4  # pixels across one cell
COLS = 80 // CELL
ROWS = 64 // CELL
DELAY = 5  # frames between two steps

GROUND = color.DARKBLUE
SNAKE = color.LIGHTGREEN


def paint(x, y, ink):
    display.setColor(ink)
    display.fillRect(x * CELL, y * CELL, CELL, CELL)


display.clear(GROUND)
frame = 0
x, y = COLS // 2, ROWS // 2
dx, dy = 1, 0  # the way we are going
next_dx, next_dy = 1, 0  # the way of the next step

while True:
    waitForUpdate()
    frame += 1

    # A turn is allowed only across the way we are going.
    if buttons.pressed(buttons.LEFT) and dx == 0:
        next_dx, next_dy = -1, 0
    if buttons.pressed(buttons.RIGHT) and dx == 0:
        next_dx, next_dy = 1, 0
    if buttons.pressed(buttons.UP) and dy == 0:
        next_dx, next_dy = 0, -1
    if buttons.pressed(buttons.DOWN) and dy == 0:
        next_dx, next_dy = 0, 1

    if frame % DELAY == 0:
        paint(x, y, GROUND)  # rub out the old cell
        dx, dy = next_dx, next_dy
        x = (x + dx) % COLS
        y = (y + dy) % ROWS
        paint(x, y, SNAKE)
