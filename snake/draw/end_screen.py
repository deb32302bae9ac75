"""Draws the end of a round: the border flashes, and then a panel says how it went."""

from gamebuino_meta import display

from snake import features, palette, records, slow_jobs, stars, words
from snake.draw import leds, pen
from snake.draw.pen import LEFT, MARGIN, box, write
from snake.world import duel, field, referee, rules
from snake.world.field import STRIDE
from snake.world.rules import FRIEND
from snake.world.snake import Snake

FLASH_FRAMES = 9
AFTERGLOW_FRAMES = 5  # how long the LEDs stay lit: after the flash,
RECORD_FRAMES = 50  # for a record,
MATCH_FRAMES = 125  # and for a match
PANEL_HEIGHT = 32
PRAISE = (words.GAME_OVER, words.ONE_STAR, words.TWO_STARS, words.THREE_STARS)  # by stars earned
MATCH_GOAL = words.MATCH_GOAL.replace("#", str(duel.MATCH_WINS))
MATCH_GOAL_X = pen.centred(MATCH_GOAL)


def draw(age: int) -> None:
    """Draw the flash or the panel, by how many frames have passed since the round ended."""
    earned = stars.earned_by(rules.score)
    headline = PRAISE[earned]
    color = palette.STAR if earned else palette.CRASH
    if rules.opponent and earned:  # a star wins a duel, whatever ends the round
        headline = words.DUEL_WON
    elif rules.ending == rules.FIELD_FULL:
        headline = words.YOU_WIN
    elif features.DUEL and rules.ending == rules.RIVAL_WINS:
        headline, color = words.RIVAL_WINS, palette.SECOND_BODY
    elif features.DUEL and rules.ending == rules.FIRST_WINS:
        headline, color = words.FIRST_WINS, palette.BODY
    elif features.DUEL and rules.ending == rules.SECOND_WINS:
        headline, color = words.SECOND_WINS, palette.SECOND_BODY
    elif features.DUEL and rules.ending == rules.DRAW:
        headline = words.DRAW

    snake = referee.last_mover()
    if age < FLASH_FRAMES:
        flash(snake, color, age % 4 < 2)
    else:
        slow_jobs.use_up_time()  # so that nothing is drawn over the panel
        if age == FLASH_FRAMES:
            # It goes in the other half of the field, so that the players see what happened.
            panel(64 - PANEL_HEIGHT if field.is_high(snake.head) else 0, headline, color, earned)


def flash(snake: Snake, color: int, is_lit: bool) -> None:
    """Colour the border, and mark the cell that the snake hit: its own head, for the border."""
    leds.flash(color, AFTERGLOW_FRAMES)
    pen.border(color if is_lit else palette.TEXT)
    if snake.has_crashed() or rules.opponent == FRIEND:
        cell = snake.head if field.cells[snake.target] == field.EDGE else snake.target
        x = cell % STRIDE * field.size + MARGIN
        y = cell // STRIDE * field.size + MARGIN
        box(x, y, field.size, field.size, palette.CRASH)


def panel(top: int, headline: str, color: int, earned: int) -> None:
    box(0, top, 80, PANEL_HEIGHT, palette.PANEL)
    box(0, top, 80, 7, color)
    write(pen.centred(headline), top + 1, headline, palette.PANEL)
    write(LEFT, top + 26, words.AGAIN_OR_QUIT, palette.TEXT)
    if rules.opponent == FRIEND:
        match_standing(top, color)
    else:
        results(top, earned)


def results(top: int, earned: int) -> None:
    """Write the score and its stars, what the next star takes, and the record."""
    write(LEFT, top + 8, words.SCORE, palette.BODY)
    pen.end_line(rules.score)
    pen.star_row(58, top + 8, earned)
    if earned < stars.MOST:
        label = words.TO_WIN if rules.opponent and not earned else words.NEXT_STAR
        write(LEFT, top + 14, label, palette.QUIET_TEXT)
        pen.end_line((earned + 1) * stars.points)
    label, color = words.BEST, palette.QUIET_TEXT
    if records.is_new:
        label, color = words.NEW_BEST, palette.RECORD
        leds.flash(color, RECORD_FRAMES)
    write(LEFT, top + 20, label, color)
    pen.end_line(records.best())


def match_standing(top: int, winners_color: int) -> None:
    """Write how many rounds each player has won."""
    goal = MATCH_GOAL
    if duel.is_match_over():
        goal = words.THE_MATCH
        leds.flash(winners_color, MATCH_FRAMES)
    write(MATCH_GOAL_X, top + 8, goal, winners_color)
    display.setFontSize(2)  # until the screen is next cleared
    write(28, top + 15, duel.first_wins, palette.BODY)
    write(46, top + 15, duel.second_wins, palette.SECOND_BODY)
