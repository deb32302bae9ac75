"""The state machine: one tick() a frame.

    TITLE --A, or 10 s--> START --> READY --a direction--> PLAY --crash, win--> OVER
    READY, PLAY --MENU, HOME--> PAUSE --a direction--> RESUME --> PLAY
    OVER --A--> START           OVER, PAUSE --B--> TITLE

After those 10 s the autopilot is the player, and any button leads to TITLE.
"""

from gc import collect
from random import seed

from gamebuino_meta import buttons

from snake import (
    autopilot,
    body,
    field,
    food,
    leds,
    menu,
    modes,
    palette,
    records,
    rules,
    screens,
    turns,
    view,
)

TITLE = 0
START = 1
READY = 2
PLAY = 3
PAUSE = 4
RESUME = 5
OVER = 6

IDLE_FRAMES = 250  # ten seconds
DEAF_FRAMES = 13  # half a second, for the turn that came too late
BLINK_FRAMES = 4
BUTTONS = bytes((0, 1, 2, 3, 4, 5, 6, 7))  # half the time of a loop over range(8)

state = TITLE
frame = entered = 0  # frames since power-on: now, and when this state began
is_demo = False
hidden_row = 0  # the first row of cells under the pause banner


def tick() -> None:
    global frame
    frame += 1
    if leds.frames_left:
        leds.tick()
    pressed = buttons.pressed
    for button in BUTTONS:
        if pressed(button):
            press(button)
    if state == PLAY:
        play()
    elif state == START:
        start_round()
        enter(READY)
    elif state == READY:
        food.restock()
        view.refresh()
        if is_demo:
            enter(PLAY)
    elif state == RESUME:
        # One row a frame, because the whole banner would take two frames to wipe.
        view.restore(hidden_row + frame - entered, field.WIDTH)
        if (frame - entered + 1) * field.size == screens.PAUSE_HEIGHT:
            enter(PLAY)
    elif frame - entered >= IDLE_FRAMES:
        if is_demo:
            show_title(False)
        elif state == TITLE:
            start_demo()


def press(button: int) -> None:
    global hidden_row
    is_direction = button < buttons.A
    if is_demo:
        show_title(False)
    elif state == TITLE:
        if button == buttons.A:
            enter(START)
        else:
            menu.move(button)
            show_title(False)
    elif state == OVER:
        if frame - entered >= DEAF_FRAMES:
            if button == buttons.A:
                enter(START)
            elif button == buttons.B:
                show_title(False)
    elif state == START:
        pass
    elif is_direction:
        turns.steer(button)
        if state == READY:
            enter(PLAY)
        elif state == PAUSE:
            enter(RESUME)
    elif state == PAUSE:
        if button == buttons.B:
            show_title(count_score())
    elif button >= buttons.MENU:  # or HOME
        turns.reset(turns.heading)
        hidden_row = screens.pause()
        enter(PAUSE)


def enter(new_state: int) -> None:
    global state, entered
    state = new_state
    entered = frame


def power_on() -> None:
    """Make every buffer, once. Any made before begin() could split the block that it needs."""
    field.allocate()
    body.allocate()
    menu.allocate()
    records.load()
    show_title(False)


def show_title(new_record: bool) -> None:
    global is_demo
    is_demo = False
    screens.title(new_record)
    enter(TITLE)


def start_demo() -> None:
    global is_demo
    is_demo = True
    enter(START)


def start_round() -> None:
    seed(frame)  # the player's timing is the console's only source of chance
    if is_demo:
        rules.start(modes.CLASSIC, rules.FASTEST, field.SMALL)
    else:
        cell_size = field.SMALL << menu.chosen[menu.SIZE]
        rules.start(menu.chosen[menu.MODE], menu.chosen[menu.SPEED], cell_size)
    view.new_round("AUTO" if is_demo else "")
    collect()  # play allocates nothing, so no collection will interrupt it


def play() -> None:
    if is_demo:
        direction = autopilot.choose()
        turns.steer(direction)
    event = rules.play_frame(buttons.repeat(buttons.A, 0))
    if food.bonus != field.OUTSIDE and not frame % BLINK_FRAMES:
        field.cells[food.bonus] = field.BONUS + frame // BLINK_FRAMES % 2
        view.paint(food.bonus)
    view.refresh()
    if event == rules.ATE:
        leds.flash(palette.APPLE, 4)
    elif event:
        won = event == rules.WON
        leds.flash(palette.APPLE if won else palette.CRASH, 12)
        if not is_demo:  # the demo leaves its full field on show
            screens.game_over(won, count_score())
        enter(OVER)


def count_score() -> bool:
    """Returns whether it is a new record."""
    is_record = records.submit(menu.slot(), rules.score)
    if is_record:
        leds.flash(palette.RECORD, 50)
    return is_record
