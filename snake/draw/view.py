"""Draws a round. The screen keeps its pixels, so a frame paints only the cells that changed."""

from gamebuino_meta import display

from snake import features, palette, slow_jobs, stars, words
from snake.draw import banner, edges, labels, pen, tiles
from snake.draw.labels import TEXT_Y, Label
from snake.draw.pen import MARGIN, write
from snake.world import field, food, rules
from snake.world.rules import FRIEND

SCORE_X = MARGIN + 1
STARS_X = 32
YOU_WIN_X = pen.centred(words.YOU_WIN)
AUTOPILOT_X = pen.centred(words.AUTOPILOT)
CUT_OFF = "+" + str(rules.CUT_OFF_POINTS)
CUT_OFF_FRAMES = 20

cut_off_frames = 0  # for how much longer that stands in for the score


def new_round() -> None:
    """Draw the empty field, with its border and its maze."""
    global cut_off_frames
    cut_off_frames = 0
    slow_jobs.use_up_time()  # the set-up has taken long enough
    for label in labels.ALL:
        label.lose_room()
    banner.new_round()
    display.clear(palette.BACKGROUND)
    edges.draw_border(palette.OPEN_EDGE if field.wrap_cols else palette.WALL)
    pen.walls(MARGIN, MARGIN, field.LARGE, palette.WALL)


def show_score() -> None:
    labels.score.renew()


def show_cut_off() -> None:
    """Have what a cut-off pays shown for a moment, in place of the score."""
    global cut_off_frames
    cut_off_frames = CUT_OFF_FRAMES


def show_star() -> None:
    """Have the new star shown. The first one wins a duel, and the border turns to gold."""
    labels.news.renew()
    if rules.opponent:
        edges.draw_border(palette.STAR)


def update(is_playing: bool, is_demo: bool) -> None:
    """Bring the screen up to date: first the cells that have changed, then what lies over them."""
    if slow_jobs.may_be_waiting and slow_jobs.has_time:
        if features.BONUS and food.bonus_steps and is_playing:
            field.touch(food.bonus)  # so that it twinkles
        banner.wipe(is_playing)
    paint_changes()
    if slow_jobs.may_be_waiting:
        banner.show_if_wanted()
        if slow_jobs.has_time and rules.opponent != FRIEND and not slow_jobs.is_mashed():
            show_progress(is_demo)


def paint_changes() -> None:
    left = field.changes
    while left:
        left -= 1
        tiles.paint(field.changed[left])
    field.forget_changes()


def show_progress(is_demo: bool) -> None:
    """Draw the first of the labels, the bar and the pips that is out of date."""
    global cut_off_frames
    if features.DUEL and cut_off_frames:
        cut_off_frames -= 1
        if not cut_off_frames:
            show_score()
    for label in labels.ALL:
        if label.needs_drawing and slow_jobs.has_time:
            if label.has_room():
                draw_label(label, is_demo)
            else:
                label.look_for_room()
    if slow_jobs.has_time and not is_demo:
        edges.show_bar()
    if slow_jobs.has_time:
        edges.show_pips()
    if slow_jobs.has_time and is_all_quiet():
        slow_jobs.expect_none()


def draw_label(label: Label, is_demo: bool) -> None:
    slow_jobs.use_up_time()
    label.mark_drawn()
    label.wipe()
    if label is labels.score:
        if features.DUEL and cut_off_frames:
            write(SCORE_X, TEXT_Y, CUT_OFF, palette.STAR)
        else:
            write(SCORE_X, TEXT_Y, rules.score, palette.SCORE)
    elif features.AUTOPILOT and is_demo:
        write(AUTOPILOT_X, TEXT_Y, words.AUTOPILOT, palette.SCORE)
    elif rules.opponent and rules.score >= stars.points:
        write(YOU_WIN_X, TEXT_Y, words.YOU_WIN, palette.STAR)
    else:
        pen.star_row(STARS_X, TEXT_Y, stars.earned_by(rules.score))


def is_all_quiet() -> bool:
    """Whether a snake that plays alone is now free of slow jobs until it eats."""
    return banner.is_gone() and not (
        rules.opponent or food.bonus_steps or food.apple == field.NOWHERE
    )
