"""Draws the field. The screen keeps its pixels, so a frame paints only the cells that changed."""

from gamebuino_meta import display

from snake import features, palette, slow_jobs, stars, words
from snake.draw import banner, corner, pen, tiles
from snake.draw.pen import MARGIN, box, write
from snake.world import duel, field, food, rules
from snake.world.rules import FRIEND, RIVAL
from snake.world.snake import first, second

PIPS_X = 21
PIPS_WIDTH = 40
BONUS_PITCH = PIPS_WIDTH // food.BEST_BONUS
RIVAL_PITCH = PIPS_WIDTH // duel.RIVAL_APPLES

NEEDED_X = 42  # the gap in words.YOU_NEED
RIVAL_NEEDS = words.RIVAL_NEEDS.replace("#", str(duel.RIVAL_APPLES))
TWINKLE_FRAMES = 4
# How many cells a frame may look at while it wipes the banner: about 8 and 15 ms.
LOOKS_IN_PLAY = 40
LOOKS_AT_REST = 75

drawn_pips = 0  # how many are lit
has_own_things = False  # whether the round began with more on the field than two heads and a maze


def new_round() -> None:
    """Draw the border and the maze."""
    global drawn_pips, has_own_things
    drawn_pips = -1
    has_own_things = field.changes > 2
    slow_jobs.use_up_time()  # the set-up has taken long enough
    corner.forget()
    banner.forget()
    display.clear(palette.BACKGROUND)
    pen.border(palette.OPEN_EDGE if field.wraps else palette.WALL)
    pen.walls(MARGIN, MARGIN, field.LARGE)


def update(frame: int, is_playing: bool, is_demo: bool) -> None:
    """Bring the screen up to date: first the cells that have changed, then what lies over them."""
    if slow_jobs.may_be_waiting and slow_jobs.has_time:
        if features.BONUS and food.bonus_steps and slow_jobs.is_food_allowed:
            twinkle(frame)
        if banner.wish != banner.SHOWN and not banner.is_gone():
            wipe_banner(LOOKS_IN_PLAY if is_playing else LOOKS_AT_REST)
    paint_changes(is_playing)
    if slow_jobs.may_be_waiting or not corner.end:
        if banner.wish and banner.is_gone():
            show_banner(banner.wish == banner.PAUSED)
        if slow_jobs.has_time:
            show_score(is_demo)
        if slow_jobs.has_time:  # which the score may just have made it
            show_pips()
            if is_all_shown():
                slow_jobs.expect_none()


def is_all_shown() -> bool:
    """Whether a snake that plays alone is now free of chores until it eats."""
    return banner.is_gone() and not (
        rules.opponent or food.bonus_steps or food.apple == field.NOWHERE
    )


def paint_changes(is_playing: bool) -> None:
    left = field.changes
    # Two large steps and a new apple would make the frame late. So the tails stay blunt for once.
    skips_tails = rules.opponent and left == field.CHANGES_BY_STEPS + 1 and is_playing
    while left:
        left -= 1
        cell = field.changed[left]
        corner.make_way(cell)
        tiles.paint(cell, skips_tails)
    field.forget_changes()


def twinkle(frame: int) -> None:
    if not frame % TWINKLE_FRAMES:
        tiles.twinkle()
        field.touch(food.bonus)


def renew_score() -> None:
    corner.hide()
    slow_jobs.expect_some()


def show_score(is_demo: bool) -> None:
    if not corner.end and rules.opponent != FRIEND:
        width = corner.FOUR_DIGITS if is_demo or rules.score > 99 else corner.TWO_DIGITS
        corner.show(words.AUTOPILOT if is_demo else rules.score, width)


def show_pips() -> None:
    """Above the field: the apples that the rival has eaten, or what the bonus is worth."""
    global drawn_pips
    if rules.opponent == RIVAL:
        if drawn_pips != second.apples:
            drawn_pips = second.apples
            for pip in range(duel.RIVAL_APPLES):
                color = palette.SECOND_EYES if pip < drawn_pips else palette.SECOND_SHADOW
                box(PIPS_X + pip * RIVAL_PITCH, 0, RIVAL_PITCH - 1, 2, color)
    elif features.BONUS and (food.bonus_steps or drawn_pips):
        worth = food.bonus_worth()
        if drawn_pips != worth:
            drawn_pips = worth
            for pip in range(food.BEST_BONUS):
                color = palette.BONUS if pip < worth else palette.BACKGROUND
                box(PIPS_X + pip * BONUS_PITCH, 1, BONUS_PITCH - 1, 1, color)


def show_banner(is_pause: bool) -> None:
    """Say how to go on, clear of the apple before the round and of the head in a pause."""
    slow_jobs.use_up_time()
    clear_of = food.apple
    title, title_color = words.READY, palette.QUIET_TEXT
    hint, hint_color = words.STEER, palette.TEXT
    if is_pause:
        clear_of = first.head
        title = words.PAUSED
    elif rules.opponent == RIVAL:
        title, title_color = words.YOU_NEED, palette.BODY
        hint, hint_color = RIVAL_NEEDS, palette.SECOND_BODY
    elif rules.opponent == FRIEND:
        title, hint = words.SECOND_BUTTONS, words.THIS_IS_SECOND
        title_color = hint_color = palette.SECOND_BODY
    banner.show(clear_of, title, title_color, hint, hint_color)
    if rules.opponent and not is_pause:
        label = words.THIS_IS_FIRST
        if rules.opponent == RIVAL:
            label = words.THIS_IS_YOU
            write(NEEDED_X, MARGIN + 2 + banner.HIGH, stars.points, palette.STAR)
        banner.add_footer(label, words.STEER, has_own_things)


def wipe_banner(looks: int) -> None:
    """Take the banner away, or else bring back some of what it hid."""
    slow_jobs.use_up_time()
    if banner.top:
        banner.erase()
        field.touch(food.apple)
        field.touch(food.bonus)
    else:
        banner.mend(looks)
