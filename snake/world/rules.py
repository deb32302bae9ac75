"""The pace, what a step does, and the score. duel.py adds the rules for two snakes."""

from snake import checks, features
from snake.world import field, food, modes
from snake.world.field import APPLE, BONUS, DEADLY
from snake.world.snake import GRACE_FRAMES, START_LENGTH, Snake, first

FRAME_MS = 40
RAMP = 0  # the speed that rises with each apple
FASTEST = 5
# How long a step takes: for RAMP at its start, and then for speeds 1 to 5.
STEP_MS = checks.six_speeds((200, 200, 160, 120, 80, 40))
RAMP_END_MS = 100  # RAMP gets no quicker than this
APPLES_PER_BONUS = 5
CUT_OFF_POINTS = 5  # when the rival crashes
PAID_CUT_OFFS = 2  # only this many pay between two of your apples, so stalling earns nothing

# Who steers the second snake.
NOBODY = 0
RIVAL = 1
FRIEND = 2

# What a snake does when its turn comes.
STAY = 0
STEP = 1
SHRINK = 2

# How a round ends.
NOT_YET = 0
CRASHED = 1
FIELD_FULL = 2
SECOND_WINS = 3
RIVAL_WINS = 4  # from here on, it is a move of the second snake that has ended it
FIRST_WINS = 5
DRAW = 6

opponent = NOBODY
speed = step_ms = 0
score = apples_to_win = 0
paid_cut_offs = 0  # since your last apple
ending = NOT_YET


def start(new_speed: int, new_opponent: int, snakes: int) -> None:
    """Reset the pace and the score. The walls must be up, as this counts the cells to fill."""
    global opponent, speed, step_ms, score, paid_cut_offs, apples_to_win, ending
    if features.DUEL:
        opponent = new_opponent
    speed = new_speed
    step_ms = STEP_MS[speed]
    score = paid_cut_offs = 0
    apples_to_win = sum(field.free_in_row) + snakes - START_LENGTH
    ending = NOT_YET


def end(how: int) -> None:
    global ending
    ending = how


def pass_time(snake: Snake, hurry: bool) -> int:
    """Let one frame pass. Returns STEP if it is time for that, or else STAY."""
    wait_ms = snake.wait_ms
    # No time builds up while a step is due, so a held step is not followed by a rush.
    if wait_ms > 0:
        wait_ms -= 2 * FRAME_MS if hurry else FRAME_MS
        snake.wait_ms = wait_ms
    return STAY if wait_ms > 0 else STEP


def try_step(snake: Snake) -> int:
    """Take the next turn, and eat what is on the cell ahead. Returns STEP, or STAY if it kills."""
    snake.aim()
    thing = field.cells[snake.target]
    if thing >= DEADLY and (snake.target != snake.tail or snake.coiled):
        snake.grace -= 1
        if first.has_crashed():
            end(CRASHED)
        return STAY
    snake.grace = GRACE_FRAMES
    if thing == APPLE:
        eat_apple(snake)
    if features.BONUS and (thing or food.bonus_steps):
        step_bonus(thing)
    snake.wait_ms += step_ms
    return STEP


def add_points(points: int) -> None:
    global score
    score += points


def pay_for_cut_off() -> None:
    global paid_cut_offs
    if paid_cut_offs < PAID_CUT_OFFS:
        paid_cut_offs += 1
        add_points(CUT_OFF_POINTS)


def eat_apple(snake: Snake) -> None:
    global step_ms, paid_cut_offs
    food.take_apple()
    snake.grow()
    if snake is first and opponent != FRIEND:
        add_points(1)
        paid_cut_offs = 0
        if first.apples == apples_to_win:
            end(FIELD_FULL)
    if speed == RAMP:
        step_ms = max(step_ms - 2 * snake.apples, RAMP_END_MS)


def step_bonus(eaten: int) -> None:
    """Pay for the bonus if this step ate it, make it older, and offer a new one when due."""
    has_bonuses = modes.mode != modes.CLASSIC and not opponent
    is_next_due = has_bonuses and eaten == APPLE and first.apples % APPLES_PER_BONUS == 0
    if eaten == BONUS:
        add_points(food.bonus_worth())
    food.age_bonus(eaten == BONUS or is_next_due)
    if is_next_due:
        food.offer_bonus()
