from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display
from random import randrange, seed

begin()  # wake the console up

CELL = 4  # pixels across one cell
COLS = 80 // CELL
ROWS = 64 // CELL
DELAY = 5  # frames between two steps

GROUND = color.DARKBLUE
SNAKE = color.LIGHTGREEN
WALL = color.BROWN
APPLE = color.RED

START, READY, PLAY = 0, 1, 2

# The ring: every cell of the snake, from tail to head.
SLOTS = COLS * ROWS
ring_x = bytearray(SLOTS)
ring_y = bytearray(SLOTS)

# The board: the colour of every cell, row after row.
board = [GROUND] * (COLS * ROWS)


def paint(x, y, ink):
    board[y * COLS + x] = ink
    display.setColor(ink)
    display.fillRect(x * CELL, y * CELL, CELL, CELL)


def look(x, y):
    return board[y * COLS + x]


def paint_field():
    for y in range(ROWS):
        for x in range(COLS):
            if 0 < x < COLS - 1 and 1 < y < ROWS - 1:
                paint(x, y, GROUND)
            else:
                paint(x, y, WALL)


def show(text):
    display.setColor(WALL)  # rub out the old text
    display.fillRect(0, 0, 80, 8)
    display.setColor(color.WHITE)
    display.print(4, 2, text)


frame = 0
state = START

while True:
    waitForUpdate()
    frame += 1

    if state == START:  # set up a new round
        paint_field()
        x, y = COLS // 2, ROWS // 2
        paint(x, y, SNAKE)
        dx, dy = 0, 0  # the way we are going
        next_dx, next_dy = 0, 0  # the way of the next step
        head = tail = 0  # two slots of the ring
        ring_x[head], ring_y[head] = x, y
        to_grow = 4
        has_apple = False
        score = 0
        show("SCORE " + str(score))
        state = READY

    # A turn is allowed only across the way we are going.
    if buttons.pressed(buttons.LEFT) and dx == 0:
        next_dx, next_dy = -1, 0
    if buttons.pressed(buttons.RIGHT) and dx == 0:
        next_dx, next_dy = 1, 0
    if buttons.pressed(buttons.UP) and dy == 0:
        next_dx, next_dy = 0, -1
    if buttons.pressed(buttons.DOWN) and dy == 0:
        next_dx, next_dy = 0, 1

    if state == READY and (next_dx != 0 or next_dy != 0):
        seed(frame)  # your timing shuffles the apples
        state = PLAY

    if state == PLAY and not has_apple:  # one try in each frame
        apple_x, apple_y = randrange(COLS), randrange(ROWS)
        if look(apple_x, apple_y) == GROUND:
            paint(apple_x, apple_y, APPLE)
            has_apple = True

    if state == PLAY and frame % DELAY == 0:
        if to_grow > 0:  # the tail waits, so the snake grows
            to_grow -= 1
        else:
            paint(ring_x[tail], ring_y[tail], GROUND)
            tail = (tail + 1) % SLOTS

        dx, dy = next_dx, next_dy
        x += dx
        y += dy
        if look(x, y) == APPLE:
            has_apple = False
            to_grow += 1
            score += 1
            show("SCORE " + str(score))

        if look(x, y) == WALL or look(x, y) == SNAKE:
            state = START
        else:
            head = (head + 1) % SLOTS
            ring_x[head], ring_y[head] = x, y
            paint(x, y, SNAKE)
