"""What the top and bottom walls show: pips above the field, and the way to the stars below it."""

from snake import palette, slow_jobs, stars
from snake.draw import pen
from snake.draw.pen import box
from snake.world import duel, food, rules
from snake.world.snake import second

PIPS_X = 21
PIPS_WIDTH = 40
BAR_X = 3
BAR_Y = 62
BAR_PITCH = 25  # the bar has a part for each star
PART_WIDTH = BAR_PITCH - 1
NOT_DRAWN = -1

drawn_pips = NOT_DRAWN  # how many are lit on the screen
drawn_score = NOT_DRAWN  # the score that the bar shows


def draw_border(color: int) -> None:
    """Draw the border, and have the pips and the bar drawn over it again."""
    global drawn_pips, drawn_score
    pen.border(color)
    drawn_pips = drawn_score = NOT_DRAWN


def show_bar() -> None:
    """Fill each star's part of the bar as the score nears it. A full part is gold."""
    global drawn_score
    if drawn_score != rules.score:
        drawn_score = rules.score
        slow_jobs.use_up_time()
        filled = PART_WIDTH * rules.score // stars.points  # in pixels
        for x in range(BAR_X, BAR_X + stars.MOST * BAR_PITCH, BAR_PITCH):
            box(x, BAR_Y, PART_WIDTH, 2, palette.STAR if filled >= PART_WIDTH else palette.NO_STAR)
            if 0 < filled < PART_WIDTH:
                box(x, BAR_Y, filled, 2, palette.NEAR_STAR)
            filled -= PART_WIDTH


def show_pips() -> None:
    """Light a pip for each apple that the rival has eaten, or each point of the bonus."""
    global drawn_pips
    lit = second.apples if rules.opponent else food.bonus_worth()
    if drawn_pips != lit:
        drawn_pips = lit
        slow_jobs.use_up_time()
        pitch, y = PIPS_WIDTH // food.BEST_BONUS, 1
        on, off = palette.BONUS, palette.BACKGROUND
        if rules.opponent:
            pitch, y = PIPS_WIDTH // duel.RIVAL_APPLES, 0
            on, off = palette.SECOND_EYES, palette.DEEP_BLUE
        for pip in range(PIPS_WIDTH // pitch):
            box(PIPS_X + pip * pitch, y, pitch - 1, 2 - y, on if pip < lit else off)
