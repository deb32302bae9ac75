"""Runs a round: sets it up, gives each snake its turn, and has the food put out."""

from snake import features, slow_jobs
from snake.world import autopilot, duel, field, food, modes, rival, rules
from snake.world.rules import FRIEND, RIVAL, STAY, STEP
from snake.world.snake import Snake, first, second, share_ring

ALONE = (first,)

playing = ALONE  # type: tuple[Snake, ...]  # the snakes of this round


def start(speed: int, cell_size: int, opponent: int) -> None:
    """Set up a round of the mode that is selected."""
    global playing
    field.reset(cell_size, modes.mode == modes.WRAP)
    modes.build_walls()
    food.reset()
    if features.DUEL and opponent:
        playing = duel.BOTH
        duel.start()
    else:
        playing = ALONE
        first.hatch(field.middle, field.STILL, 0)
    snakes = len(playing)
    share_ring(snakes)
    rules.start(speed, opponent, snakes)


def play_frame(hurry: bool, is_demo: bool) -> None:
    """Give each snake its turn, and judge a round that has two."""
    order = playing
    if rules.opponent == FRIEND:
        order = duel.order_of_players()
    for snake in order:
        take_turn(snake, hurry, is_demo)
        hurry = False  # only the first snake can hurry
    if rules.opponent:
        duel.judge()


def take_turn(snake: Snake, hurry: bool, is_demo: bool) -> None:
    """Let one frame pass for this snake, and move it if its time has come."""
    move = rules.pass_time(snake, hurry)
    if features.AUTOPILOT and is_demo:
        first.face(autopilot.choose())
    elif rules.opponent == RIVAL and snake is second:
        move = rival.decide(move == STEP)
        if move != STAY:
            slow_jobs.use_up_time()
    if move == STEP:
        move = rules.try_step(snake)
    if move:  # STEP or SHRINK, but not STAY
        snake.pull_tail()  # first, because the head may want the cell that the tail leaves
        if move == STEP:
            snake.push_head()


def last_mover() -> Snake:
    """Return the snake whose move has ended the round."""
    return second if rules.ending >= rules.RIVAL_WINS else first


def forget_turns() -> None:
    """Drop the turns that have been pressed and not yet made."""
    for snake in playing:
        snake.face(snake.heading)


def put_out_food() -> None:
    """Put out the food that is due, if this frame allows it."""
    if slow_jobs.may_be_waiting and slow_jobs.is_food_allowed and food.is_due():
        slow_jobs.use_up_time()
        if rules.opponent:
            duel.restock()
        else:
            food.restock()
