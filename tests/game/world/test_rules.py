"""The rules of a round, each by example."""

import pytest

from driver import CLASSIC, OVER, PLAY, READY, WRAP
from snake import palette, words
from snake.world.field import SEGMENT


def test_a_round_starts_with_the_workshops_field(game):
    screen = game.start().screen
    assert screen.find(palette.HEAD) == [(40, 32), (41, 32), (40, 33), (41, 33)]
    assert len(screen.find(palette.APPLE)) == 4
    assert len(screen.find(palette.WALL)) == 2 * 80 + 2 * 62
    assert screen[0, 0] == palette.WALL
    assert screen[1, 1] == palette.BACKGROUND
    assert game.size == (38, 30)


def test_ready_keeps_still_until_a_direction(game):
    game.start().advance(8)  # for the score, the stars and the bar
    before = game.screen
    game.advance(300, "5:A,9:B")
    assert game.state == READY
    assert game.screen == before


@pytest.mark.parametrize(
    ("direction", "head"),
    [("UP", (19, 14)), ("DOWN", (19, 16)), ("LEFT", (18, 15)), ("RIGHT", (20, 15))],
)
def test_any_direction_sets_off_at_once(game, direction, head):
    game.start().press(direction)
    assert game.state == PLAY
    assert game.head == head


def test_the_snake_uncoils_to_four(game):
    game.start().coil_at(5, 5)
    lengths = [game.walk("R") and len(game.cells(SEGMENT)) for _ in range(5)]
    assert lengths == [2, 3, 4, 4, 4]


def test_an_apple_gives_a_point_and_a_segment_on_that_step(game):
    game.start().coil_at(5, 5).walk("RRR")
    game.eat("R")
    assert game.score == 1
    assert game.cells(SEGMENT) == {(x, 5) for x in range(5, 10)}


@pytest.mark.parametrize(
    ("apples", "step_ms"), [(0, 200), (1, 198), (2, 194), (5, 170), (9, 110), (10, 100), (12, 100)]
)
def test_the_nth_apple_takes_2n_ms_off_a_step_and_time_left_over_carries(game, apples, step_ms):
    game.start().coil_at(0, 5).walk("R")
    game.eat("R" * apples)
    game.put_apple(0, 0)
    assert sum(game.walk("R" * 20)) * 40 == pytest.approx(20 * step_ms, abs=39)


@pytest.mark.parametrize("speed", [1, 2, 3, 4, 5])
def test_a_fixed_speed_ignores_apples(game, speed):
    game.start(speed=speed).coil_at(0, 5).walk("R")
    assert set(game.eat("R" * 12)) == {6 - speed}


@pytest.mark.parametrize(("speed", "frames"), [(0, 25), (2, 20), (4, 10), (5, 10)])
def test_holding_a_doubles_the_pace_up_to_a_cell_a_frame(game, speed, frames):
    game.start(speed=speed).coil_at(0, 5).walk("R")
    game.console.hold("A")
    assert sum(game.walk("R" * 10)) == frames


@pytest.mark.parametrize(("x", "y", "way"), [(1, 9, "L"), (36, 9, "R"), (9, 1, "U"), (9, 28, "D")])
def test_each_wall_kills_two_frames_late(game, x, y, way):
    game.start().coil_at(x, y).walk(way)
    assert game.step() == 5 + 2
    assert game.state == OVER


def test_the_body_kills(game):
    game.start().coil_at(5, 5, length=6).walk("RRRRRDLU")
    assert game.state == OVER
    assert game.head == (9, 6)


def test_the_head_may_enter_the_cell_that_the_tail_leaves(game):
    game.start().coil_at(5, 5).walk("RDLU" * 3)
    assert game.state == PLAY
    assert game.cells(SEGMENT) == {(5, 5), (6, 5), (5, 6), (6, 6)}


def test_a_tail_that_is_still_coiled_kills(game):
    game.start().coil_at(5, 5).eat("R")
    game.put_apple(0, 0).walk("DLU")
    assert game.state == OVER


@pytest.mark.parametrize(("late", "state"), [(0, PLAY), (1, PLAY), (2, PLAY), (3, OVER)])
def test_a_turn_up_to_two_frames_late_saves_the_snake(game, late, state):
    game.start().coil_at(1, 9).walk("L")
    game.advance(4 + late)
    game.press("UP")
    assert game.state == state
    assert game.head == (0, 8) if state == PLAY else (0, 9)


def test_each_safe_step_renews_the_grace_and_no_rush_follows(game):
    game.start().coil_at(1, 1).walk("L")
    for turn in ("UP", "RIGHT"):
        game.advance(6)
        game.press(turn)
    assert game.state == PLAY
    assert game.head == (1, 0)
    assert game.step() == 5


def test_a_quick_u_turn_takes_two_steps(game):
    game.start().coil_at(5, 5).walk("RRR")
    game.advance(3, "0:DOWN,1:LEFT,2:UP")  # the third finds the queue full
    assert [game.step() and game.head for _ in range(3)] == [(8, 6), (7, 6), (6, 6)]


def test_a_press_that_repeats_or_reverses_is_ignored(game):
    game.start().coil_at(5, 5).walk("R")
    game.advance(4, "0:RIGHT,1:LEFT,2:DOWN,3:UP")
    assert [game.step() and game.head for _ in range(2)] == [(6, 6), (6, 7)]


def test_a_held_button_never_blocks_a_new_press(game):
    game.start().coil_at(5, 5).console.hold("DOWN")
    game.advance(2)
    game.step("RIGHT")
    game.step()
    assert game.head == (7, 6)


@pytest.mark.parametrize(
    ("start", "way", "end"),
    [
        ((0, 9), "L", (37, 9)),
        ((37, 9), "R", (0, 9)),
        ((9, 0), "U", (9, 29)),
        ((9, 29), "D", (9, 0)),
    ],
)
def test_wrap_enters_at_the_other_edge_in_the_same_step(game, start, way, end):
    game.start(mode=WRAP).coil_at(*start)
    assert game.walk(way) == [1]
    assert game.head == end


@pytest.mark.parametrize("mode", [CLASSIC, WRAP])
def test_filling_the_field_wins_and_the_last_apple_finds_the_last_cell(game, mode):
    plough = "D".join("RL"[row % 2] * 18 for row in range(15))
    game.start(mode=mode, large=True).coil_at(0, 0).walk(plough[:3])
    game.eat(plough[3:-1])
    game.advance(2)
    assert game.state == PLAY
    assert game.apple == (18, 14)
    game.walk(plough[-1])
    game.advance(12)
    assert game.state == OVER
    assert game.score == 281
    assert len(game.cells(SEGMENT)) == 285
    assert game.shows(words.YOU_WIN)


def test_the_frame_of_the_press_decides_the_game(switch_on):
    def first_apple(wait):
        game = switch_on()
        game.advance(wait)
        return game.start().apple

    apples = [first_apple(wait) for wait in range(12)]
    assert len(set(apples)) >= 11
    assert apples[7] == first_apple(7)
