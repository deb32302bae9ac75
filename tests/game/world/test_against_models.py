"""The ring, the turn queue and whole games, each beside a plain list that does the same."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from driver import DUEL, MOVES, OVER, PAUSE, PLAY, SOLO, TWO_PLAYERS, WRAP, Game, needs
from host_shim import Console
from snake import palette
from snake.world import field
from snake.world.snake import first, second, share_ring
from support import ROOT

DIRECTIONS = list(MOVES)
NO_SHRINKING = [Phase.generate]  # a smaller seed is no simpler, and the search takes minutes


def move_head(snake, way):
    snake.face(way)
    snake.aim()
    snake.push_head()


@given(slot=st.integers(0, 1139), seed=st.integers(0, 999), greed=st.sampled_from([0, 0.1, 1]))
@settings(max_examples=30, phases=NO_SHRINKING)
def test_the_ring_remembers_the_way_from_tail_to_head(slot, seed, greed):
    chance = random.Random(seed)
    field.reset(field.SMALL, True)
    field.forget_changes()
    share_ring(1)
    first.hatch(field.middle, field.STILL, 0)
    first.head_slot = first.tail_slot = slot
    model = [first.head] * 4
    for _ in range(1500):
        field.forget_changes()
        ways = [way for way in range(4) if not field.cells[field.neighbour(first.head, way)]]
        if not ways:
            break
        way = ways[0] if chance.random() < 0.95 else chance.choice(ways)
        model.append(field.neighbour(first.head, way))
        if chance.random() < greed:
            first.coiled += 1
        else:
            del model[0]
        first.pull_tail()
        move_head(first, way)
        assert first.tail == model[0]
        assert first.head == model[-1]
    assert {cell for cell, thing in enumerate(field.cells) if thing >= field.SEGMENT} == set(model)
    assert sum(field.free_in_row) == 1140 - len(set(model))


@needs("DUEL")
def test_two_snakes_each_have_half_of_the_ring_and_stop_growing_there():
    """Each eats at every step as it ploughs the field, half of it behind the other."""
    field.reset(field.SMALL, True)
    field.forget_changes()
    share_ring(2)
    paths = [[0], [15 * field.STRIDE + 37]]
    for number, snake in enumerate((first, second)):
        snake.hatch(paths[number][0], field.STILL, number)
    for step in range(1, 1500):
        field.forget_changes()
        for snake in (first, second):
            snake.grow()
            snake.pull_tail()
        for snake, path in zip((first, second), paths, strict=True):
            along = field.LEFT if path[-1] // field.STRIDE % 2 else field.RIGHT
            way = along if step % 38 else field.DOWN
            path.append(field.neighbour(path[-1], way))
            move_head(snake, way)
            assert snake.tail == path[-570:][0]
    assert sum(field.free_in_row) == 0


@given(st.lists(st.integers(0, 3) | st.none(), max_size=40))
def test_the_turn_queue(presses_and_steps):
    field.reset(field.SMALL, False)
    first.hatch(field.middle, field.UP, 0)
    heading, queue = field.UP, []
    for press in presses_and_steps:
        if press is None:
            heading = queue.pop(0) if queue else heading
            first.aim()
        else:
            first.steer(press)
            before = [heading, *queue][-1]
            if len(queue) < 2 and before not in (press, 3 - press):
                queue.append(press)
        assert first.heading == heading


def test_each_free_cell_is_as_likely_as_another():
    random.seed(1)
    field.reset(field.SMALL, False)
    free = {0, 1, 2, 37, 39, 600, 1168}
    for cell in {cell for cell, thing in enumerate(field.cells) if not thing} - free:
        field.forget_changes()
        field.put(cell, field.SEGMENT)
    drawn = Counter()
    for _ in range(7000):
        field.forget_changes()
        drawn[cell := field.drop(field.APPLE)] += 1
        field.vacate(cell)
    assert set(drawn) == free
    assert all(900 < count < 1100 for count in drawn.values())


class Model:
    """The rules as the player's guide gives them."""

    def __init__(self, game, mode, speed):
        self.size, self.walls = game.size, game.cells(*range(field.DEADLY, field.SEGMENT))
        self.snake, self.wraps, self.speed = [game.head] * 4, mode == WRAP, speed
        self.step_ms = 40 * (6 - speed) if speed else 200
        self.heading, self.queue = None, []
        self.due_ms = self.apples = self.held_back = 0

    def ahead(self, way):
        x, y = self.snake[-1][0] + MOVES[way][0], self.snake[-1][1] + MOVES[way][1]
        wrapped = (x % self.size[0], y % self.size[1])
        is_safe = wrapped not in self.walls and wrapped not in self.snake[1:]
        return wrapped if is_safe and (self.wraps or wrapped == (x, y)) else None

    def steer(self, way):
        before = [self.heading, *self.queue][-1]
        if len(self.queue) < 2 and before not in (way, DIRECTIONS[3 - DIRECTIONS.index(way)]):
            self.queue.append(way)

    def frame(self, apple):
        if self.due_ms > 0:
            self.due_ms -= 40
        if self.due_ms > 0:
            return
        self.heading = self.queue.pop(0) if self.queue else self.heading
        target = self.ahead(self.heading)
        self.held_back = 0 if target else self.held_back + 1
        if target:
            self.snake.append(target)
            if target == apple:
                self.apples += 1
            else:
                del self.snake[0]
            if not self.speed:
                self.step_ms = max(100, 200 - self.apples * (self.apples + 1))
            self.due_ms += self.step_ms


def choose_press(model, goal, chance):
    """Mostly towards the food, so that games get somewhere; now and then at random."""
    ways = [way for way in MOVES if model.ahead(way)]
    if not ways or not goal or chance.random() < 0.02:
        return chance.choice(DIRECTIONS)
    if not model.queue:
        return min(
            ways, key=lambda w: sum(abs(a - b) for a, b in zip(model.ahead(w), goal, strict=True))
        )
    return None


@given(
    mode=st.integers(0, 4), speed=st.integers(0, 5), large=st.booleans(), seed=st.integers(0, 200)
)
@settings(max_examples=25, phases=NO_SHRINKING)
def test_whole_games_keep_the_rules_of_the_players_guide(mode, speed, large, seed):
    chance = random.Random(seed)
    with Console(ROOT) as console:
        game = Game(console)
        game.advance(seed)
        model = Model(game.start(mode=mode, speed=speed, large=large), mode, speed)
        way, frames_without_apple = chance.choice(DIRECTIONS), 0
        for frame in range(700):
            apple = game.apple
            if way:
                model.steer(way)
            game.advance(1, f"0:{way}" if way else "")
            model.frame(apple)
            assert (game.state == OVER) == (model.held_back > 2)
            if game.state == OVER:
                break
            assert game.head == model.snake[-1]
            assert game.first.own.apples == model.apples
            frames_without_apple = 0 if game.apple else frames_without_apple + 1
            assert frames_without_apple <= 2
            assert not {game.apple, game.bonus} & {*model.snake, *model.walls}
            if frame % 7 == 0 and frame > 14:  # by then, the banner has gone
                assert game.cells(field.SEGMENT) == set(model.snake)
                assert game.screen == game.drawn_from_scratch()
            # The same button in the next frame would be held, not pressed again.
            way = next(iter({choose_press(model, game.bonus or game.apple, chance)} - {way}), None)


@pytest.mark.parametrize("opponent", [SOLO, DUEL, TWO_PLAYERS])
@given(
    st.lists(
        st.sampled_from([*MOVES, "A", "B", "MENU", "HOME"] + [""] * 16), min_size=100, max_size=300
    )
)
@settings(max_examples=10, phases=NO_SHRINKING)
def test_mashing_buttons_never_spoils_the_screen(opponent, presses):
    with Console(ROOT) as console:
        game = Game(console).start(mode=WRAP, speed=4, opponent=opponent)
        for button in presses:
            game.advance(2, f"0:{button}" if button else "")
            if game.state == PLAY and game["game.age"] > 12:
                assert game.screen == game.drawn_from_scratch()
            if game.state in (PLAY, PAUSE):
                assert game.screen.find(palette.HEAD)
