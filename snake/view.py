"""Draws the field. The screen keeps its pixels, so a frame paints only the cells that changed."""

from gamebuino_meta import display

from snake import banner, body, corner, field, food, palette, pen, rules, tiles, words
from snake.field import NOWHERE
from snake.pen import MARGIN
from snake.tiles import paint

PIPS_X = 21
PIP_PITCH = 4

# Where the things that move were last drawn.
drawn_head = drawn_tail = drawn_apple = drawn_bonus = NOWHERE
drawn_score = drawn_worth = 0


def new_round() -> None:
    """Draw the border and the maze."""
    global drawn_head, drawn_tail, drawn_apple, drawn_bonus, drawn_worth
    drawn_worth = 0
    drawn_head = 0  # a cell that is always empty now, so that the head is seen to have moved
    drawn_tail = body.tail
    drawn_apple = drawn_bonus = NOWHERE
    tiles.reset()
    corner.forget()
    banner.forget()
    display.clear(palette.BACKGROUND)
    pen.border(palette.OPEN_EDGE if field.wraps else palette.WALL)
    pen.walls(MARGIN, MARGIN, field.LARGE)


def refresh(twinkles: bool) -> None:
    """Catch up with one frame of the rules."""
    global drawn_head, drawn_tail, drawn_apple, drawn_bonus, drawn_score
    if drawn_head != body.head:
        if drawn_tail != body.tail:
            paint(drawn_tail)
            drawn_tail = body.tail
            paint(drawn_tail)
        paint(drawn_head)
        drawn_head = body.head
        tiles.paint_head(drawn_head)
    if drawn_apple != food.apple:
        drawn_apple = food.apple
        tiles.paint_food(drawn_apple)
    if twinkles or drawn_bonus != food.bonus:
        if not field.cells[drawn_bonus]:
            paint(drawn_bonus)
        drawn_bonus = food.bonus
        tiles.twinkle()
        tiles.paint_food(drawn_bonus)
    if drawn_score != rules.score:
        drawn_score = rules.score
        corner.hide()


def wipe_banner(looks: int) -> None:
    global drawn_apple, drawn_bonus
    if banner.top:
        banner.erase()
        drawn_apple = drawn_bonus = NOWHERE
    else:
        banner.mend(looks)


def show_score(is_demo: bool) -> None:
    if not corner.right:
        width = corner.FOUR_DIGITS if is_demo or drawn_score > 99 else corner.TWO_DIGITS
        corner.show(words.AUTOPILOT if is_demo else drawn_score, width)


def show_worth() -> None:
    """Above the field, a pip for each point that the bonus is worth."""
    global drawn_worth
    worth = food.bonus_worth() if food.bonus_steps else 0
    if drawn_worth != worth:
        drawn_worth = worth
        pen.box(PIPS_X, 1, food.BEST_BONUS * PIP_PITCH, 1, palette.BACKGROUND)
        display.setColor(palette.BONUS)
        for pip in range(worth):
            display.fillRect(PIPS_X + pip * PIP_PITCH, 1, PIP_PITCH - 1, 1)
