"""Mazes, and the bonus that every mode but CLASSIC has."""

import pytest

from driver import CLASSIC, MAZES, MOVES, OVER, TWO_PLAYERS, WRAP, cell_at
from snake import palette
from snake.world.field import APPLE, EMPTY, MAZE, SEGMENT, WALL

every_maze = pytest.mark.parametrize(
    ("mode", "large"), [(mode, large) for mode in MAZES for large in (False, True)]
)


def neighbours(point, free):
    return [
        (point[0] + x, point[1] + y)
        for x, y in MOVES.values()
        if (point[0] + x, point[1] + y) in free
    ]


def distances(start, free):
    found, queue = {start: 0}, [start]
    for point in queue:
        for near in neighbours(point, free):
            if near not in found:
                found[near] = found[point] + 1
                queue.append(near)
    return found


@every_maze
def test_a_maze_is_fair(game, mode, large):
    game.start(mode=mode, large=large)
    free, (x, y) = game.cells(EMPTY, APPLE, SEGMENT), game.head
    assert game.cells(MAZE)
    assert set(distances(game.head, free)) == free
    assert min(len(neighbours(point, free)) for point in free) >= 2
    assert {(x + n * dx, y + n * dy) for dx, dy in MOVES.values() for n in (1, 2, 3)} <= free
    assert sum(game["field.free_in_row"]) == len(game.cells(EMPTY))


def test_the_mazes_differ(switch_on):
    assert len({frozenset(switch_on().start(mode=mode).cells(MAZE)) for mode in MAZES}) == 3


def test_a_maze_wall_kills(game):
    game.start(mode=MAZES[1]).put_apple(0, 0).press("UP")
    assert game.crash().state == OVER
    assert game.head == (19, 8)


@pytest.mark.parametrize("large", [False, True])
def test_walls_that_are_put_during_a_round_show_outlast_a_pause_and_kill(game, large):
    game.start(speed=1, large=large).coil_at(0, 13).walk("R")
    for x in range(2, 18):
        for y in (3, 4, 13):
            game["field.put"](cell_at(x, y), WALL)  # in one frame, and many more than a step makes
    game.press("MENU")
    game.advance(30)
    game.press("UP")
    assert game.settle().screen == game.drawn_from_scratch()
    game["field.put"](game.first.own.cell_ahead(), WALL)
    head = game.head
    assert game.crash().head == head


def test_two_steps_find_room_however_many_cells_have_changed_before_them(game):
    game.start(speed=5, large=True, opponent=TWO_PLAYERS).set_off("UP").advance(4)
    for _ in range(100):
        game["field.touch"](0)
    game.advance()
    assert game.screen == game.drawn_from_scratch()


def with_bonus(game, mode=WRAP, large=False):
    game.start(mode=mode, large=large).coil_at(0, 0).eat("RRRRD")
    game.advance(2)
    return game


def test_every_fifth_apple_brings_a_bonus(game):
    game.start(mode=WRAP).coil_at(0, 0)
    brought = []
    for apple in range(1, 12):
        game.remove_bonus()
        game.eat("R")
        game.advance(2)
        if game.bonus:
            brought.append(apple)
    assert brought == [5, 10]


def test_classic_has_no_bonus(game):
    assert with_bonus(game, CLASSIC).bonus is None


def test_the_bonus_twinkles(game):
    x, y = with_bonus(game).bonus
    colors = {game.advance() or game.screen[2 + 2 * x, 2 + 2 * y] for _ in range(20)}
    assert colors == {palette.BONUS, palette.BONUS_SHADOW}


@pytest.mark.parametrize(("steps", "worth"), [(1, 10), (38, 6), (76, 1)])
def test_the_bonus_is_worth_more_the_sooner_it_is_eaten(game, steps, worth):
    with_bonus(game).put_apple(0, 20)
    game.put_bonus(0, 21)
    game.walk("R" * (steps - 1))
    game.advance()
    assert [game.screen[x, 1] for x in range(80)].count(palette.BONUS) == 3 * worth  # its pips
    x, y = game.head
    game.put_bonus(x, y + 1)
    game.walk("D")
    assert game.score == 5 + worth
    assert game.bonus is None
    assert game.first.own.apples == 5


def test_the_bonus_runs_out(game):
    with_bonus(game).put_apple(0, 20).put_bonus(0, 21)
    game.walk("R" * 75)
    assert game.bonus
    game.walk("R")
    assert game.bonus is None
    assert game.screen[2, 2 + 2 * 21] == palette.BACKGROUND


def test_the_bonus_gives_the_last_cell_up_to_the_apple(game):
    plough = "D".join("RL"[row % 2] * 18 for row in range(15))
    game.start(mode=WRAP, large=True).coil_at(0, 0).walk(plough[:3])
    game.eat(plough[3:-1])
    game["food.offer_bonus"]()
    game.put_bonus(18, 14)
    game.advance()
    assert game.apple == (18, 14)
    assert game.bonus is None
    assert game.screen == game.drawn_from_scratch()


@every_maze
def test_the_bonus_lasts_for_the_longest_way_through_a_maze_and_a_u_turn(game, mode, large):
    with_bonus(game, mode, large)
    cols, rows = game.size
    free = {(x, y) for x in range(cols) for y in range(rows)} - game.cells(MAZE)
    longest = max(max(distances(start, free).values()) for start in free if large or not start[1])
    assert longest + 2 <= game["food.bonus_steps"]
