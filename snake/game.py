"""The state machine: one tick() a frame, and one function for each state.

    TITLE --A, or 10 s--> START --> READY --a direction--> PLAY --crash, win--> OVER
    READY, PLAY --MENU, HOME--> PAUSE --a direction--> RESUME --> PLAY
    OVER --A--> START           OVER, PAUSE --B--> TITLE

After those 10 s the autopilot is the player, and any button leads to TITLE.
Replays depend on how many frames each state lasts.
"""

from gc import collect
from random import seed

from gamebuino_meta import buttons

from snake import (
    autopilot,
    banner,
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
    words,
)

TITLE = 0
START = 1
READY = 2
PLAY = 3
PAUSE = 4
RESUME = 5
OVER = 6

IDLE_FRAMES = 250  # ten seconds
FLASH_FRAMES = 9
DEAF_FRAMES = 13  # half a second, for the turn that came too late
RESUME_FRAMES = 8  # divided by the size of a cell
TWINKLE_FRAMES = 4
# How many cells a frame may look at while it wipes the banner: about 8 and 15 ms.
LOOKS_IN_PLAY = 40
LOOKS_AT_REST = 75

state = TITLE
frame = 0  # since power-on
age = 0  # frames since this state began
is_demo = False
is_drawn = False  # whether this state's screen or panel is on show
has_searched = False  # for a free cell, in this frame; that leaves no time for chores


def power_on() -> None:
    records.load()
    menu.restore(records.last_played())


def tick() -> None:
    global frame, age, has_searched
    frame += 1
    age += 1
    has_searched = False
    leds.tick()
    if is_any_pressed():
        for button in range(8):
            if buttons.pressed(button):
                press(button)
    if state == PLAY:
        play()
    elif state == TITLE:
        title()
    elif state == START:
        start()
    elif state == READY:
        ready()
    elif state == PAUSE:
        pause()
    elif state == RESUME:
        resume()
    else:
        over()
    if state >= READY:
        draw_field()


def enter(new_state: int) -> None:
    global state, age, is_drawn
    state = new_state
    age = 0
    is_drawn = False


# -- buttons


def is_any_pressed() -> bool:
    """Written out, since a loop would take a fifth of a step's time."""
    pressed = buttons.pressed
    return (
        pressed(buttons.DOWN) or pressed(buttons.LEFT) or pressed(buttons.RIGHT)
        or pressed(buttons.UP) or pressed(buttons.A) or pressed(buttons.B)
        or pressed(buttons.MENU) or pressed(buttons.HOME)
    )  # fmt: skip


def press(button: int) -> None:
    global is_demo
    if is_demo:
        is_demo = False
        enter(TITLE)
    elif state == TITLE:
        records.forget_news()
        menu.move(button)
        enter(START if button == buttons.A else TITLE)
    elif state == OVER:
        if age >= DEAF_FRAMES and buttons.A <= button <= buttons.B:
            enter(START if button == buttons.A else TITLE)
    elif state != START:
        press_in_round(button)


def press_in_round(button: int) -> None:
    if button <= buttons.UP:
        turns.steer(button)
        if state == READY:
            enter(PLAY)
        elif state == PAUSE:
            enter(RESUME)
    elif state == PAUSE:
        if button == buttons.B:
            enter(TITLE)
    elif button >= buttons.MENU:  # or HOME
        turns.reset(turns.heading)
        enter(PAUSE)


# -- states


def title() -> None:
    global is_demo, is_drawn
    if not is_drawn:
        modes.select(menu.chosen[menu.MODE])
        screens.title()
        is_drawn = True
    if age >= IDLE_FRAMES:
        is_demo = True
        enter(START)


def start() -> None:
    seed(frame)  # the player's timing is the console's only source of chance
    records.forget_news()
    mode = modes.CLASSIC
    speed = rules.FASTEST
    size = field.SMALL
    if not is_demo:
        records.submit(menu.slot, 0)
        mode = menu.chosen[menu.MODE]
        speed = menu.chosen[menu.SPEED]
        size = field.LARGE if menu.chosen[menu.SIZE] else field.SMALL
    rules.start(mode, speed, size)
    view.new_round()
    collect()  # play allocates nothing, so no collection will interrupt it
    enter(READY)


def ready() -> None:
    global is_drawn
    restock()
    if is_demo:
        enter(PLAY)
    elif not is_drawn:
        banner.show(words.READY, food.apple)
        is_drawn = True


def play() -> None:
    if is_demo:
        turns.steer(autopilot.choose())
    event = rules.play_frame(buttons.repeat(buttons.A, 0))
    if event == rules.NOTHING:
        restock()
    elif event == rules.ATE:
        leds.flash(palette.APPLE, 4)
    else:
        leds.flash(palette.APPLE if event == rules.WON else palette.CRASH, DEAF_FRAMES)
        enter(OVER)


def pause() -> None:
    global is_drawn
    records.submit(menu.slot, rules.score)  # the player may switch off now
    if banner.is_gone():
        banner.show(words.PAUSED, body.head)
        is_drawn = True


def resume() -> None:
    if age + 1 == RESUME_FRAMES // field.size:
        enter(PLAY)


def over() -> None:
    global is_demo, is_drawn
    if is_demo:  # it leaves its full field on show
        if age >= IDLE_FRAMES:
            is_demo = False
            enter(TITLE)
    elif age < FLASH_FRAMES:
        records.submit(menu.slot, rules.score)
        screens.flash(age % 4 < 2)
    elif not is_drawn:
        screens.game_over()
        is_drawn = True
        if records.is_new:
            leds.flash(palette.RECORD, 50)


# -- chores


def restock() -> None:
    global has_searched
    if food.is_due():
        food.restock()
        has_searched = True


def draw_field() -> None:
    has_bonus = state == PLAY and food.bonus != field.NOWHERE
    view.refresh(has_bonus and not has_searched and not frame % TWINKLE_FRAMES)
    if has_searched:
        return
    if is_drawn or banner.is_gone():
        view.show_score(is_demo)
        view.show_worth()
    else:
        view.wipe_banner(LOOKS_IN_PLAY if state == PLAY else LOOKS_AT_REST)
