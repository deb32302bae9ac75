"""One round: its pace, what a step does, and the score."""

from snake import body, field, food, modes, turns
from snake.field import APPLE, BONUS, NOWHERE, STILL, WALL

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
target = 0  # the cell that the head last made for


def start(new_mode: int, new_speed: int, cell_size: int) -> None:
    global mode, speed, score, apples, apples_to_win, step_ms, wait_ms, grace
    mode = new_mode
    speed = new_speed
    score = apples = wait_ms = 0
    step_ms = RAMP_START_MS if speed == RAMP else (FASTEST + 1 - speed) * FRAME_MS
    grace = GRACE_FRAMES
    field.reset(cell_size, mode == modes.WRAP)
    modes.select(mode)
    modes.build_walls()
    apples_to_win = sum(field.free_in_row) - body.START_LENGTH
    body.reset()
    turns.reset(STILL)
    food.reset()


def play_frame(hurry: bool) -> int:
    """Let one frame pass, and step if it is time."""
    global wait_ms
    # No time builds up while a step is due, so a held step is not followed by a rush.
    if wait_ms > 0:
        wait_ms -= 2 * FRAME_MS if hurry else FRAME_MS
    if wait_ms > 0:
        return NOTHING
    return step()


def step() -> int:
    global wait_ms, grace, score, target
    turns.take()
    target = field.neighbour(body.head, turns.heading)
    thing = field.cells[target]
    if thing >= WALL and (target != body.tail or body.coiled):
        grace -= 1
        return CRASHED if grace < 0 else NOTHING
    grace = GRACE_FRAMES
    event = NOTHING
    if thing == BONUS:
        score += food.bonus_worth()
        food.remove_bonus()
        event = ATE
    elif food.bonus != NOWHERE:
        food.age_bonus()
    if thing == APPLE:
        eat_apple()
        event = WON if has_won() else ATE
    body.advance(turns.heading, target)
    wait_ms += step_ms
    return event


def has_won() -> bool:
    return apples == apples_to_win


def eat_apple() -> None:
    global score, apples, step_ms
    score += 1
    apples += 1
    body.grow()
    food.take_apple()
    if speed == RAMP:
        step_ms = max(step_ms - 2 * apples, RAMP_END_MS)
    if mode != modes.CLASSIC and not apples % APPLES_PER_BONUS:
        food.offer_bonus()
