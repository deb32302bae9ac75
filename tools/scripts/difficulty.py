"""`make difficulty`: how often a scripted player with human faults earns each star.

It plays snake/world/ alone, with no screen. ARGS may give the number of rounds for each choice.
"""

import random
import statistics
import sys
from collections import deque
from itertools import product
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).parents[2]))

from host_shim.graphs import reached
from snake import menu, slow_jobs, stars
from snake.world import field, food, referee, rules
from snake.world.snake import first, second

ROUNDS = 60
DELAY_FRAMES = 6  # 250 ms, before it knows of new food, a turn of the rival or its own slip
JITTER_MS = 40  # the standard deviation of a planned press
MISSED_PRESSES = 0.01
LOOKS_AHEAD = 30  # cells of room that it makes sure of before it turns
MOST_FRAMES = 25 * 60 * 15
FAR = 9999
# The places on the title of the modes that share each row of the table.
ROWS = {"CLASSIC": [0], "WRAP": [1], "mazes": [2, 3, 4], "DUEL": [0, 1, 2, 3, 4]}


def distances_to(goal: int) -> dict[int, int]:
    """Count the steps from each cell to the goal, round the maze but through the snakes."""

    def beside(cell: int) -> list[int]:
        nears = (field.neighbour(cell, way) for way in range(4))
        return [near for near in nears if field.cells[near] not in (field.MAZE, field.EDGE)]

    return reached([goal], beside)


class Sight(NamedTuple):
    goal: int
    rivals_head: int
    rivals_heading: int


class Human:
    """Chooses its way on each cell, by what it saw a moment ago, and presses a little off time."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.sights: deque[Sight] = deque(maxlen=DELAY_FRAMES)  # it knows only the oldest
        self.goal = field.NOWHERE
        self.distances: dict[int, int] = {}
        self.chosen_on = field.NOWHERE
        self.turn: int | None = None
        self.busy_frames = 0  # until it presses that turn, or else until it has noticed a slip

    def play_frame(self) -> None:
        goal = food.apple if food.bonus == field.NOWHERE else food.bonus
        self.sights.append(Sight(goal, second.head, second.heading))
        self.busy_frames -= 1
        if self.turn is None and self.busy_frames < 0 and first.head != self.chosen_on:
            self.choose()
        if self.turn is not None and self.busy_frames <= 0:
            is_missed = self.chance.random() < MISSED_PRESSES
            if not is_missed:
                first.steer(self.turn)
            if is_missed or first.head != self.chosen_on:
                self.busy_frames, self.chosen_on = DELAY_FRAMES, field.NOWHERE
            self.turn = None

    def choose(self) -> None:
        goal = self.sights[0].goal
        if goal not in (self.goal, field.NOWHERE):
            self.goal, self.distances = goal, distances_to(goal)
        self.chosen_on = first.head
        ways = [way for way in range(4) if self.looks_free(field.neighbour(first.head, way))]
        ways.sort(key=self.cost)
        roomy = (way for way in ways if way == first.heading or self.has_room(way))
        way = next(roomy, ways[0] if ways else first.heading)
        if way != first.heading:
            late_ms = rules.step_ms / 2 + self.chance.gauss(0, JITTER_MS)
            self.turn, self.busy_frames = way, int(late_ms / rules.FRAME_MS)

    def cost(self, way: int) -> tuple[int, bool]:
        return self.distances.get(field.neighbour(first.head, way), FAR), way != first.heading

    def looks_free(self, cell: int) -> bool:
        if field.cells[cell] < field.DEADLY:
            return True
        # It foresees the rival's steps up to that one's next turn.
        known = self.sights[0].rivals_heading
        surprises = (sight.rivals_head for sight in self.sights if sight.rivals_heading != known)
        return rules.opponent == rules.RIVAL and cell in surprises

    def has_room(self, way: int) -> bool:
        cells = [field.neighbour(first.head, way)]
        for cell in cells:
            if len(cells) >= min(LOOKS_AHEAD, first.apples):
                return True
            nears = (field.neighbour(cell, way) for way in range(4))
            cells += [near for near in nears if near not in cells and self.looks_free(near)]
        return False


def play_round(place: int, speed: int, size: int, opponent: int, seed: int) -> int:
    """Play one round, and return its score."""
    random.seed(seed)
    human = Human(random.Random(seed))
    menu.select_mode(place)
    referee.start(speed, size, opponent)
    first.face(field.DOWN)
    for _ in range(MOST_FRAMES):
        slow_jobs.new_frame()
        slow_jobs.allow_food()
        field.forget_changes()
        human.play_frame()
        referee.play_frame(False, False)
        if rules.ending:
            break
        referee.put_out_food()
    return rules.score


def scores_of(row: str, speed: int, size: int, rounds: int) -> list[int]:
    places, opponent = ROWS[row], rules.RIVAL if row == "DUEL" else rules.NOBODY
    return [play_round(places[n % len(places)], speed, size, opponent, n) for n in range(rounds)]


def main() -> None:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    print("| game | speed | cells | median score | points a star | first star | second | third |")
    choices = list(product(range(rules.FASTEST + 1), (field.SMALL, field.LARGE)))
    for row, (slot, (speed, size)) in product(ROWS, enumerate(choices)):
        scores = scores_of(row, speed, size, rounds)
        stars.select(list(ROWS).index(row), slot)
        counts = [sum(1 for n in scores if stars.earned_by(n) >= star) for star in (1, 2, 3)]
        earned = " | ".join(f"{count / rounds:.0%}" for count in counts)
        cells = "small" if size == field.SMALL else "large"
        median, pace = statistics.median(scores), speed or "SPEED UP"
        print(f"| {row} | {pace} | {cells} | {median:.0f} | {stars.points} | {earned} |")


if __name__ == "__main__":
    main()
