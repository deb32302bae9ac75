"""A round with two snakes: where they start, where the apple goes, and who has won."""

from random import randrange

from snake import slow_jobs
from snake.world import field, food, rival, rules
from snake.world.field import LEFT, STILL, STRIDE
from snake.world.snake import Snake, first, second

MATCH_WINS = 5
RIVAL_APPLES = 5  # the rival wins by eating this many in one life
APPLE_RANGE = 9  # an apple comes within this many cells of the last, to keep the race close
BOTH = (first, second)
REVERSED = (second, first)

next_apple = 0  # the cell where the next apple goes, if that is free
lead = 0  # how many more apples the first snake had than the second, before this frame
first_wins = second_wins = 0  # how many rounds each has won in this match


def forget_wins() -> None:
    global first_wins, second_wins
    first_wins = second_wins = 0


def is_match_over() -> bool:
    return max(first_wins, second_wins) == MATCH_WINS


def start() -> None:
    """Put the snakes either side of the middle, where the first apple will be."""
    global next_apple, lead
    if is_match_over():
        forget_wins()
    lead = 0
    next_apple = field.middle
    aside = field.cols // 6 - STRIDE
    first.hatch(field.middle - aside, STILL, 0)
    second.hatch(field.middle + aside, LEFT, 1)


def restock() -> None:
    """Try one cell for the apple. Two steps leave a frame no time for field.drop()."""
    global next_apple
    food.try_apple(next_apple)
    rival.head_for(next_apple)
    across = randrange(-APPLE_RANGE, APPLE_RANGE + 1)
    down = randrange(-APPLE_RANGE, APPLE_RANGE + 1)
    next_apple = field.shifted(next_apple, across, down)


def order_of_players() -> "tuple[Snake, ...]":
    """Return the snakes in the order in which they must move for the round to be fair.

    The second goes first if its tail is leaving the cell that the first is about to enter, or if
    its apple is about to raise the pace for both.
    """
    ahead = first.cell_ahead()
    return REVERSED if ahead == second.tail or may_second_raise_pace(ahead) else BOTH


def may_second_raise_pace(ahead_of_first: int) -> bool:
    """Whether only the second snake is about to eat, at the speed that rises with each apple."""
    return (
        rules.speed == rules.RAMP
        and ahead_of_first != food.apple
        and second.cell_ahead() == food.apple
    )


def judge() -> None:
    """See if the round is over. Both snakes have had their turn, so their order does not matter."""
    if rules.opponent == rules.RIVAL:
        judge_rival()
    else:
        judge_players()


def judge_rival() -> None:
    if second.apples == RIVAL_APPLES:
        rules.end(rules.RIVAL_WINS)
    elif second.has_crashed():
        rival.wreck()
        rules.pay_for_cut_off()
        slow_jobs.put_off_food()  # even if it paid nothing, because replays depend on that


def judge_players() -> None:
    """End the round if a snake has crashed. When heads meet, the shorter snake loses."""
    global lead, first_wins, second_wins
    first_loses = first.has_crashed()
    second_loses = second.has_crashed()
    if first.target == second.head or second.target == first.head:
        first_loses = lead <= 0
        second_loses = lead >= 0
    lead = first.apples - second.apples
    if first_loses and second_loses:
        rules.end(rules.DRAW)
    elif first_loses:
        second_wins += 1
        rules.end(rules.SECOND_WINS)
    elif second_loses:
        first_wins += 1
        rules.end(rules.FIRST_WINS)
