"""One round: its pace, what a step does, and the score."""

from snake import body, field, food, modes, turns
from snake.field import APPLE, OUTSIDE

FRAME_MS = 40
RAMP = 0  # the other speeds are 1 to FASTEST
FASTEST = 5
RAMP_START_MS = 200
RAMP_END_MS = 100
GRACE_FRAMES = 2
APPLES_PER_BONUS = 5

# What a frame brought.
NOTHING = 0
ATE = 1
CRASHED = 2
WON = 3

mode = speed = 0
score = apples = apples_to_win = 0
step_ms = wait_ms = grace = 0


def start(new_mode: int, new_speed: int, cell_size: int) -> None:
    global mode, speed, score, apples, apples_to_win, step_ms, wait_ms, grace
    mode = new_mode
    speed = new_speed
    score = apples = wait_ms = 0
    step_ms = RAMP_START_MS if speed == RAMP else (FASTEST + 1 - speed) * FRAME_MS
    grace = GRACE_FRAMES
    field.reset(cell_size, mode == modes.WRAP)
    modes.build_walls(mode)
    apples_to_win = sum(field.free_in_row) - body.START_LENGTH
    body.reset()
    turns.reset(turns.STILL)
    food.reset()


def play_frame(hurry: bool) -> int:
    """Let one frame pass, and step if it is time."""
    global wait_ms
    # No time builds up while a step is due, so a held step is not followed by a rush.
    if wait_ms > 0:
        wait_ms -= FRAME_MS << hurry
    event = NOTHING
    if wait_ms <= 0:
        event = step()
    if not event:  # a frame that redraws the score has no time left for a search
        food.restock()
    return event


def step() -> int:
    global wait_ms, grace, score
    turns.take()
    target = field.neighbour(body.head, turns.heading)
    thing = field.cells[target]
    if thing and thing < APPLE and (target != body.tail or body.coiled):
        grace -= 1
        return CRASHED if grace < 0 else NOTHING
    grace = GRACE_FRAMES
    if thing > APPLE:
        worth = food.take_bonus()
        score += worth
    elif food.bonus != OUTSIDE:
        food.age_bonus()
    if thing == APPLE:
        eat_apple()
    body.advance(turns.heading, target)
    wait_ms += step_ms
    if thing < APPLE:
        return NOTHING
    return WON if apples == apples_to_win else ATE


def eat_apple() -> None:
    global score, apples, step_ms
    score += 1
    apples += 1
    body.coiled += 1
    food.apple = OUTSIDE
    if speed == RAMP:
        step_ms = max(step_ms - 2 * apples, RAMP_END_MS)
    if mode != modes.CLASSIC and not apples % APPLES_PER_BONUS:
        food.offer_bonus()
