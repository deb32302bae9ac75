"""Seeded rounds with two snakes, beside plain lists that keep the rules of the player's guide."""

import random
from collections import deque

import pytest

from driver import DUEL, MOVES, OVER, PLAY, TWO_PLAYERS, WRAP, Game
from host_shim import Console
from snake.world import rules
from snake.world.field import MAZE, SEGMENT
from support import ROOT

ANTICLOCKWISE = ["UP", "LEFT", "DOWN", "RIGHT"]


def turned(way, quarters):
    return ANTICLOCKWISE[(ANTICLOCKWISE.index(way) + quarters) % 4]


class Snake:
    def __init__(self, cell, heading):
        self.cells, self.heading, self.queue = deque([cell] * 4), heading, []
        self.due_ms = self.held_back = self.apples = 0
        self.target = cell

    head = property(lambda self: self.cells[-1])
    last_turn = property(lambda self: [self.heading, *self.queue][-1])

    def steer(self, way):
        if len(self.queue) < 2 and way not in (self.last_turn, turned(self.last_turn, 2)):
            self.queue.append(way)


class Model:
    def __init__(self, game, mode, speed, opponent):
        self.size, self.walls, self.wraps = game.size, game.cells(MAZE), mode == WRAP
        self.snakes = [Snake(snake.head, snake.heading) for snake in game.snakes]
        self.snakes[0].queue = ["DOWN"]
        self.speed, self.opponent = speed, opponent
        self.step_ms = 40 * (6 - speed) if speed else 200
        self.score, self.ending, self.is_wreck = 0, rules.NOT_YET, False
        self.cut_offs = 0

    def ahead(self, snake, way):
        x, y = snake.head[0] + MOVES[way][0], snake.head[1] + MOVES[way][1]
        return (x % self.size[0], y % self.size[1]) if self.wraps else (x, y)

    def is_safe(self, snake, cell):
        bodies = [c for each in self.snakes for c in list(each.cells)[1 if each is snake else 0 :]]
        is_inside = 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]
        return is_inside and cell not in self.walls and cell not in bodies

    def move(self, snake, cell, apple):
        snake.cells.append(cell)
        if cell != apple:
            snake.cells.popleft()
            return
        snake.apples += 1
        if not self.speed:
            self.step_ms = max(100, self.step_ms - 2 * snake.apples)
        if self.opponent == DUEL and snake is self.snakes[0]:
            self.score += 1
            self.cut_offs = 0

    def players_frame(self, snake, apple):
        if snake.due_ms > 0:
            snake.due_ms -= 40
        if snake.due_ms > 0:
            return
        snake.heading = snake.queue.pop(0) if snake.queue else snake.heading
        snake.target = self.ahead(snake, snake.heading)
        if self.is_safe(snake, snake.target):
            snake.held_back = 0
            self.move(snake, snake.target, apple)
            snake.due_ms += self.step_ms
        else:
            snake.held_back += 1

    def rivals_frame(self, seen, apple):
        """When and where it goes is its own affair. What it does must be within the rules."""
        you, rival = self.snakes
        if self.is_wreck and not seen.is_wreck:
            assert len(set(rival.cells)) == 1
            assert self.is_safe(you, seen.head)
            assert abs(seen.head[1] - you.head[1]) >= self.size[1] // 2
            self.snakes[1] = Snake(seen.head, None)
        elif self.is_wreck:
            while rival.cells[0] != seen.path[0]:
                rival.cells.popleft()
        elif seen.is_wreck:
            assert not self.is_safe(rival, self.ahead(rival, seen.heading))
            self.cut_offs += 1
            self.score += 5 if self.cut_offs <= 2 else 0
            rival.apples = 0
        elif seen.head != rival.head:
            assert seen.head == self.ahead(rival, seen.heading)
            assert self.is_safe(rival, seen.head)
            assert seen.head != self.ahead(you, [*you.queue, you.heading][0])
            self.move(rival, seen.head, apple)
        self.is_wreck = seen.is_wreck

    def frame(self, game, apple):
        if self.opponent == DUEL:
            self.duel_frame(game, apple)
        else:
            self.frame_for_two(apple)

    def duel_frame(self, game, apple):
        you = self.snakes[0]
        self.players_frame(you, apple)
        self.rivals_frame(game.second, apple)
        if self.snakes[1].apples == 5:
            self.ending = rules.RIVAL_WINS
        elif you.held_back > 2:
            self.ending = rules.CRASHED

    def frame_for_two(self, apple):
        first, second = self.snakes
        lengths = first.apples, second.apples
        ahead = [self.ahead(snake, [*snake.queue, snake.heading][0]) for snake in self.snakes]
        depends = ahead[0] == second.cells[0] or ahead[0] != apple == ahead[1]
        for snake in (second, first) if depends else (first, second):
            self.players_frame(snake, apple)
        losses = [snake.held_back > 2 for snake in self.snakes]
        if first.target == second.head or second.target == first.head:
            losses = [length == min(lengths) for length in lengths]
        if all(losses):
            self.ending = rules.DRAW
        elif any(losses):
            self.ending = rules.SECOND_WINS if losses[0] else rules.FIRST_WINS


def choose_way(model, snake, goal, chance):
    """Mostly towards the apple, so that rounds get somewhere; now and then at random."""
    ways = [way for way in MOVES if model.is_safe(snake, model.ahead(snake, way))]
    if not ways or not goal or chance.random() < 0.03:
        return chance.choice(ways or list(MOVES))

    def distance(way):
        x, y = model.ahead(snake, way)
        return abs(x - goal[0]) + abs(y - goal[1])

    return snake.last_turn if snake.queue else min(ways, key=distance)


def choose_presses(model, apple, chance, down_before):
    """Steers the model's snakes, and returns the buttons that do the same."""
    down = set()
    first, second = model.snakes
    if (way := choose_way(model, first, apple, chance)) not in down_before:
        first.steer(way)
        down.add(way)
    if model.opponent == TWO_PLAYERS:
        way = choose_way(model, second, apple, chance)
        button = {turned(second.last_turn, 1): "A", turned(second.last_turn, 3): "B"}.get(way)
        if button and button not in down_before:
            second.steer(way)
            down.add(button)
    return down


class SourceAndBuild(Console):
    """Runs the linked game too, and holds it to the same pixels in every frame."""

    def __init__(self, linked):
        super().__init__(ROOT)
        self.built = Console(linked)

    def advance(self, frames=1, presses=""):
        super().advance(frames, presses)
        self.built.advance(frames, presses)
        assert self.built.screen == self.screen

    def close(self):
        super().close()
        self.built.close()


def play_round(game, model, chance, most_frames):
    down, frames_without_apple, blunt_tails = {"DOWN"}, 0, set()
    for frame in range(most_frames):
        apple, down = game.apple, choose_presses(model, game.apple, chance, down)
        game.advance(1, ",".join(f"0:{button}" for button in down))
        model.frame(game, apple)
        assert game["rules.ending"] == model.ending
        assert game.score == model.score
        paths = [list(dict.fromkeys(snake.cells)) for snake in model.snakes]
        assert [snake.path for snake in game.snakes] == paths
        assert not set(paths[0]) & set(paths[1])
        assert game.apple not in {*paths[0], *paths[1], *model.walls}
        frames_without_apple = 0 if game.apple else frames_without_apple + 1
        assert frames_without_apple <= 12
        tails = {path[0] for path in paths}
        is_hurried = len(down) > 1 or not apple or game.apple != apple
        blunt_tails = tails if is_hurried else blunt_tails & tails
        if (frame % 5 == 0 or model.ending) and not blunt_tails:
            assert game.cells(SEGMENT) == {*paths[0], *paths[1]}
            assert game.screen == game.drawn_from_scratch()
        if model.ending:
            return


def choices(opponent):
    """Each mode twice, with every speed and both sizes among them. The first is quick."""
    for number in range(10):
        choice = {"mode": number % 5, "speed": (5 - number) % 6, "large": number % 2 == 0}
        name = "-".join(map(str, (opponent, *choice.values())))
        yield pytest.param(opponent, choice, id=name, marks=pytest.mark.slow if number else ())


@pytest.mark.parametrize(("opponent", "choice"), [*choices(DUEL), *choices(TWO_PLAYERS)])
def test_rounds_on_the_source_and_on_the_build(linked, opponent, choice):
    chance = random.Random(repr(choice))
    with SourceAndBuild(linked) as console:
        game = Game(console).choose(opponent=opponent, **choice)
        while (frames_left := 600 - console.frames) > 0:
            game.start()
            model = Model(game, choice["mode"], choice["speed"], opponent)
            assert game.set_off("DOWN").state == PLAY
            play_round(game, model, chance, frames_left)
            if game.state == OVER:
                game.advance(25)
