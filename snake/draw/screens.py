"""Draws the title, and the end of a round."""

from gamebuino_meta import display

from snake import features, menu, palette, records, stars, words
from snake.bitmaps import bitmap
from snake.checks import MAZE_COLS, MAZE_ROWS
from snake.draw import banner, leds, pen
from snake.draw.pen import LEFT, MARGIN, box, write
from snake.world import duel, field, modes, rules
from snake.world.field import STRIDE
from snake.world.rules import FRIEND

LOGO = bitmap("""
    ...####.#..#..##..#..#.####..
    ...#....##.#.#..#.#.#..#.....
    ...####.#.##.####.##...###...
    ......#.#..#.#..#.#.#..#.....
    #######.#..#.#..#.#..#.######
""")
STAR = bitmap("""
    ..#..
    ..#..
    #####
    .###.
    .#.#.
""")
HEADLINES = (  # in the order of the endings in rules.py
    words.GAME_OVER,
    words.YOU_WIN,
    words.RIVAL_WINS,
    words.FIRST_WINS,
    words.SECOND_WINS,
    words.DRAW,
)
VALUES = 40  # where the second column starts
CURSOR = "\x11         \x10"  # a left and a right arrow, either side of a value
PREVIEW_X = 57
PREVIEW_Y = 45
PANEL_HEIGHT = 31
RECORD_FRAMES = 50  # of the LEDs
MATCH_FRAMES = 125
STAR_PITCH = 6
OPPONENT_PITCH = 20
MATCH_GOAL = words.MATCH_GOAL.replace("#", str(duel.MATCH_WINS))


def figure(y: int, label: "int | str", value: "int | str", color: int) -> None:
    write(LEFT, y, label, color)
    write(VALUES, y, value, color)


def star_row(x: int, y: int, earned: int) -> None:
    for star in range(stars.MOST):
        display.setColor(palette.STAR if star < earned else palette.NO_STAR)
        display.drawBitmap(x + star * STAR_PITCH, y, STAR, 1)


def best_label() -> str:
    return words.NEW_BEST if records.is_new else words.BEST


def best_color() -> int:
    return palette.RECORD if records.is_new else palette.QUIET_TEXT


def title() -> None:
    display.clear(palette.BACKGROUND)
    pen.border(palette.WALL)
    display.setColor(palette.BODY)
    display.drawBitmap(7, 3, LOGO, 2)
    box(65, 11, 2, 2, palette.HEAD)
    box(71, 11, 2, 2, palette.APPLE)
    y = 16 + 7 * menu.row
    box(MARGIN, y - 1, field.WIDTH, 7, palette.PANEL)
    write(VALUES - 7, y, CURSOR, palette.BODY)
    figure(16, words.MODE, menu.MODE_NAMES[menu.mode_place], palette.TEXT)
    figure(23, words.SPEED, menu.speed or words.RAMP, palette.TEXT)
    figure(30, words.SIZE, words.LARGE if menu.size else words.SMALL, palette.TEXT)
    if features.DUEL:
        box(LEFT + 7 + OPPONENT_PITCH * menu.opponent, 36, 17, 7, palette.SECOND_SHADOW)
        write(LEFT, 37, words.OPPONENTS, palette.TEXT)
    if menu.opponent != FRIEND:
        figure(45, best_label(), records.best(), best_color())
        star_row(VALUES - 2, 51, stars.earned_by(records.best()))
    if not records.are_kept:
        write(MARGIN, 51, words.NOT_SAVED, palette.CRASH)
    write(LEFT, 57, words.PLAY, palette.TEXT)
    if modes.mode != modes.WRAP:
        box(PREVIEW_X - 1, PREVIEW_Y - 1, MAZE_COLS + 2, MAZE_ROWS + 2, palette.WALL)
    box(PREVIEW_X, PREVIEW_Y, MAZE_COLS, MAZE_ROWS, palette.PANEL)
    pen.walls(PREVIEW_X, PREVIEW_Y, 1)


def flash(is_lit: bool) -> None:
    """Colour the border, and the cell where the round ended. If that is the border, the head."""
    is_win = rules.has_won() or (features.DUEL and rules.ending == rules.RIVAL_WINS)
    color = palette.RECORD if is_win else palette.CRASH
    pen.border(color if is_lit else palette.TEXT)
    cell = rules.last_snake.target
    if field.cells[cell] == field.EDGE:
        cell = rules.last_snake.head
    size = field.size
    display.fillRect(cell % STRIDE * size + MARGIN, cell // STRIDE * size + MARGIN, size, size)


def game_over() -> None:
    """Draw the panel in the other half of the field, so that the players see what happened."""
    banner.forget()  # or the cells that it hid might be painted over the panel
    top = 64 - PANEL_HEIGHT if field.is_high(rules.last_snake.head) else 0
    box(0, top, 80, PANEL_HEIGHT, palette.PANEL)
    color = palette.TEXT
    if rules.opponent == FRIEND:
        goal = MATCH_GOAL
        if duel.is_match_over():
            goal = words.THE_MATCH
            color = palette.BODY if rules.ending == rules.FIRST_WINS else palette.SECOND_BODY
            leds.flash(color, MATCH_FRAMES)
            pen.border(color)
        write(20, top + 7, goal, color)
        figure(top + 13, words.FIRST_PLAYER, duel.first_wins, palette.BODY)
        figure(top + 19, words.SECOND_PLAYER, duel.second_wins, palette.SECOND_BODY)
    else:
        figure(top + 7, words.SCORE, rules.score, palette.BODY)
        earned = stars.earned_by(rules.score)
        star_row(59, top + 7, earned)
        if earned < stars.MOST:
            figure(top + 13, words.NEXT_STAR, (earned + 1) * stars.points, palette.QUIET_TEXT)
            display.drawBitmap(LEFT + 19, top + 13, STAR, 1)
        figure(top + 19, best_label(), records.best(), best_color())
        if records.is_new:
            leds.flash(palette.RECORD, RECORD_FRAMES)
    headline = HEADLINES[rules.ending - 1]
    write(40 - 2 * len(headline), top + 1, headline, color)
    write(LEFT, top + 25, words.AGAIN_OR_QUIT, palette.TEXT)
