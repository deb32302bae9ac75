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

while True:
    waitForUpdate()
    frame += 1

    if frame % DELAY == 0:
        paint(x, y, GROUND)  # rub out the old cell
        x = (x + 1) % COLS
        paint(x, y, SNAKE)
