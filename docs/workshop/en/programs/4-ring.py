from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # wake the console up

CELL = 4  # pixels across one cell
COLS = 80 // CELL
ROWS = 64 // CELL
DELAY = 5  # frames between two steps

GROUND = color.DARKBLUE
SNAKE = color.LIGHTGREEN

# The ring: every cell of the snake, from tail to head.
SLOTS = COLS * ROWS
ring_x = bytearray(SLOTS)
ring_y = bytearray(SLOTS)


def paint(x, y, ink):
    display.setColor(ink)
    display.fillRect(x * CELL, y * CELL, CELL, CELL)


display.clear(GROUND)
frame = 0
x, y = COLS // 2, ROWS // 2
dx, dy = 1, 0  # the way we are going
next_dx, next_dy = 1, 0  # the way of the next step
head = tail = 0  # two slots of the ring
ring_x[head], ring_y[head] = x, y
to_grow = 4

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
        if to_grow > 0:  # the tail waits, so the snake grows
            to_grow -= 1
        else:
            paint(ring_x[tail], ring_y[tail], GROUND)
            tail = (tail + 1) % SLOTS

        dx, dy = next_dx, next_dy
        x = (x + dx) % COLS
        y = (y + dy) % ROWS
        head = (head + 1) % SLOTS
        ring_x[head], ring_y[head] = x, y
        paint(x, y, SNAKE)
