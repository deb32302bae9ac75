"""In 2 PLAYERS, a round with the players swapped ends swapped, in the same frame."""

import random
from collections import Counter

import pytest

from driver import needs
from snake import menu, slow_jobs
from snake.world import field, food, referee, rules
from snake.world.snake import first, second

MOST_FRAMES = 300


def play(seed, one, other):
    """These two start close together, and chase the apple or each other's tails, with slips."""
    chance = random.Random(seed)
    random.seed(seed)
    menu.select_mode(chance.randrange(2))
    referee.start(chance.choice([0, 0, 2, 4, 5, 5]), field.LARGE, rules.FRIEND)
    for snake in (one, other):
        field.put(snake.head, field.EMPTY)
    cells = [y * field.STRIDE + x for x in range(6, 12) for y in range(5, 10)]
    for snake, cell in zip((one, other), chance.sample(cells, 2), strict=True):
        snake.hatch(cell, chance.randrange(4), int(snake is second))
    hunts = chance.random() < 0.5
    for frame in range(MOST_FRAMES):
        field.forget_changes()
        slow_jobs.new_frame()
        slow_jobs.expect_some()
        slow_jobs.allow_food()
        steer(one, other.tail if hunts else food.apple, chance)
        steer(other, food.apple, chance)
        referee.play_frame(False, False)
        if rules.ending:
            winners = {rules.FIRST_WINS: first, rules.SECOND_WINS: second}
            return frame, {one: "one", other: "other"}.get(winners.get(rules.ending), "draw")
        referee.put_out_food()
    return MOST_FRAMES, "nobody"


def steer(snake, goal, chance):
    def distance(way):
        cell = field.neighbour(snake.head, way)
        is_blocked = field.cells[cell] >= field.DEADLY and cell != goal
        rows, cols = (abs(a - b) for a, b in zip(divmod(cell, 39), divmod(goal, 39), strict=True))
        return is_blocked, rows + cols

    if snake.wait_ms <= rules.FRAME_MS and chance.random() < 0.85:
        snake.steer(min(range(4), key=distance))


@needs("DUEL")
@pytest.mark.parametrize("rounds", [200, pytest.param(3000, marks=pytest.mark.slow)])
def test_swapped_rounds_end_swapped(rounds):
    winners = Counter()
    for seed in range(rounds):
        frame, winner = play(seed, first, second)
        assert play(seed, second, first) == (frame, winner), seed
        winners[winner] += 1
    assert min(winners[name] for name in ("one", "other", "draw")) > rounds / 20
