"""The game is always in one of seven states. Each frame reads the buttons, then runs that state.

    TITLE --A--> START --> READY --an arrow--> PLAY --a crash, or a win--> OVER

    READY, PLAY or RESUME --MENU or HOME--> PAUSE --an arrow--> RESUME --> PLAY

    OVER --A--> START                OVER or PAUSE --B--> TITLE

With two snakes, the arrow leads from READY to RESUME, which waits until the banner has gone.

After ten idle seconds TITLE starts the demo, in which the autopilot plays and READY waits for no
arrow. Any button ends the demo and leads to TITLE, and so do ten seconds of its OVER.

A replay is a list of presses, so replays depend on how many frames each state lasts.
"""

from gc import collect
from random import seed

from gamebuino_meta import buttons

from snake import controls, features, menu, palette, records, slow_jobs, stars
from snake.draw import banner, end_screen, leds, title_screen, view
from snake.world import field, referee, rules
from snake.world.rules import FRIEND

TITLE = 0
START = 1
READY = 2
PLAY = 3
PAUSE = 4
RESUME = 5
OVER = 6

IDLE_FRAMES = 250  # ten seconds
BLINK_FRAMES = 4  # how long the LEDs are lit for points
CHEER_FRAMES = 25  # and for a star
DEAF_FRAMES = 13  # how long OVER ignores buttons, so that a late turn does not skip its screen
DEAF_FRAMES_FOR_TWO = 25  # longer, as the second player steers with A and B
RESUME_FRAMES = 8  # divided by the size of a cell

state = TITLE
frame = 0  # how many frames have passed since power-on
age = 0  # how many have passed since this state began
is_demo = False  # whether the autopilot is playing


def tick() -> None:
    """Play one frame."""
    global frame, age
    frame += 1
    age += 1
    slow_jobs.new_frame()
    leds.tick()
    read_buttons()

    if state == PLAY:  # first, because a step must be quick
        play()
    else:
        slow_jobs.expect_some()
        apply_new_choice()
        save_new_record()
        if state == TITLE:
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

    if is_field_on_screen():
        referee.put_out_food()
        view.update(state == PLAY, is_demo)


def enter(new_state: int) -> None:
    global state, age
    state = new_state
    age = 0


def is_field_on_screen() -> bool:
    """Whether the state is neither TITLE nor START."""
    return state > START


def is_under_way() -> bool:
    """Whether a round has been set going, and is not paused."""
    return state == PLAY or state == RESUME


def has_just_begun() -> bool:
    """Whether this is the state's first frame. On the title, each press begins it again."""
    return age <= 1


def apply_new_choice() -> None:
    """Look up the walls, the record and the stars, if the menu may have changed."""
    if not is_field_on_screen() and has_just_begun():
        menu.select(is_demo)


def save_new_record() -> None:
    """Save whenever the snake stands still, since the player may switch off then."""
    if state != TITLE and not is_demo:
        records.submit(0 if state == START else rules.score)


# -- What a frame does, in each state


def title() -> None:
    global is_demo
    if has_just_begun():
        title_screen.draw()
    elif age == 2:
        collect()  # free unused memory now, or start() might have to do that twice
    if features.AUTOPILOT and age >= IDLE_FRAMES:
        is_demo = True
        enter(START)


def start() -> None:
    seed(frame)  # the player's timing is the console's only source of chance
    records.forget_news()
    menu.start_round(is_demo)
    view.new_round()
    collect()  # free unused memory now: play asks for none, so it is never stopped for this
    enter(READY)


def ready() -> None:
    slow_jobs.allow_food()
    if is_demo:
        enter(PLAY)
    else:
        banner.ask_for(banner.READY)


def play() -> None:
    score = rules.score
    slow_jobs.allow_food()
    referee.play_frame(controls.is_hurrying(), is_demo)
    if rules.score != score:
        celebrate(score)
    if rules.ending:
        slow_jobs.put_off_food()
        enter(OVER)


def celebrate(old_score: int) -> None:
    """Show that the score has risen."""
    # Here the world waits for the drawing: this frame has time for the new score or for a new
    # apple, but not for both. Replays depend on the frame in which the apple comes.
    slow_jobs.put_off_food()
    slow_jobs.expect_some()
    view.show_score()
    if rules.opponent and rules.score > old_score + 1:
        view.show_cut_off()
    if stars.earned_by(rules.score) > stars.earned_by(old_score) and not is_demo:
        view.show_star()
        leds.flash(palette.STAR, CHEER_FRAMES)
    else:
        leds.flash(palette.APPLE, BLINK_FRAMES)


def pause() -> None:
    banner.ask_for(banner.PAUSED)


def resume() -> None:
    # Here the world waits for the drawing: two snakes leave no time to wipe the banner, so they
    # stand still until it has gone. Replays depend on how many frames that takes.
    if age >= RESUME_FRAMES // field.size - 1 and (not rules.opponent or banner.is_gone()):
        enter(PLAY)


def over() -> None:
    if is_demo:  # it leaves its full field on show
        if age >= IDLE_FRAMES:
            end_demo()
    else:
        end_screen.draw(age)


def end_demo() -> None:
    global is_demo
    is_demo = False
    enter(TITLE)


# -- Where a button leads, from each state


def read_buttons() -> None:
    if controls.is_any_pressed():
        for button in range(controls.BUTTON_COUNT):
            if buttons.pressed(button):
                press(button)


def press(button: int) -> None:
    if is_demo:
        end_demo()
    elif state == OVER:
        press_after_round(button)
    elif is_field_on_screen():
        press_in_round(button)
    elif state == TITLE:
        press_on_title(button)


def press_on_title(button: int) -> None:
    records.forget_news()  # NEW BEST is true only of the choice that was just played
    if controls.is_arrow(button):
        menu.move(button)
    elif features.DUEL and button == buttons.MENU:
        menu.change_opponent()
    enter(START if button == buttons.A else TITLE)


def press_in_round(button: int) -> None:
    if controls.is_arrow(button) or steers_second_snake(button):
        controls.steer(button)
        slow_jobs.count_turn()
        if not is_under_way():
            banner.dismiss()
            enter(RESUME if state == PAUSE or rules.opponent else PLAY)
    elif state == PAUSE:
        if button == buttons.B:
            enter(TITLE)
    elif controls.is_menu_or_home(button):
        referee.forget_turns()
        banner.dismiss()
        enter(PAUSE)


def steers_second_snake(button: int) -> bool:
    """Whether it is one of player 2's buttons, which work once the round has been set going."""
    return rules.opponent == FRIEND and not controls.is_menu_or_home(button) and is_under_way()


def press_after_round(button: int) -> None:
    deaf_frames = DEAF_FRAMES_FOR_TWO if rules.opponent == FRIEND else DEAF_FRAMES
    if age >= deaf_frames and controls.is_a_or_b(button):
        enter(START if button == buttons.A else TITLE)
