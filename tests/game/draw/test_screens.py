"""The snake, the banner, the score, the end of a round, and the LEDs."""

from itertools import groupby

import pytest

from driver import DUEL, MAZES, OVER, PAUSE, PLAY, READY, SOLO, TITLE, TWO_PLAYERS, WRAP
from snake import palette, words
from snake.world.field import EMPTY, MAZE

both_sizes = pytest.mark.parametrize("large", [False, True])


def picture(game, left, top, width, height):
    signs = {palette.BODY: "#", palette.HEAD: "H", palette.PUPIL: "o", palette.SHADOW: "-"}
    signs |= {palette.APPLE: "a", palette.SHINE: "*"}
    rows = ([game.screen[left + x, top + y] for x in range(width)] for y in range(height))
    return ["".join(signs.get(pixel, ".") for pixel in row) for row in rows]


def test_each_segment_is_joined_to_the_next_and_to_no_other(game):
    game.start().coil_at(9, 9, length=9).walk("RRDLLDRR")
    assert picture(game.settle(), 20, 20, 6, 6) == [
        "#####-",
        "----#-",
        "#####-",
        "#-----",
        "####HH",
        "----HH",
    ]


def test_on_large_cells_it_has_a_thin_tail_scales_eyes_and_a_snout(game):
    game.start(large=True).coil_at(5, 5).walk("RDL")
    assert picture(game.settle(), 22, 22, 7, 7) == [
        "....###",
        ".####-#",
        "....###",
        "....###",
        "..oH###",
        ".####-#",
        "..oH###",
    ]


def test_on_large_cells_the_apple_is_round_and_shines(game):
    game.start(large=True).coil_at(5, 5).put_apple(0, 7).advance()
    assert picture(game, 2, 30, 4, 4) == [".aa.", "a*aa", "aaaa", ".aa."]


def grey(color):
    return 0.3 * (color >> 11) / 31 + 0.59 * (color >> 5 & 63) / 63 + 0.11 * (color & 31) / 31


def test_the_heads_differ_even_in_grey():
    assert abs(grey(palette.HEAD) - grey(palette.SECOND_HEAD)) > 0.25


def test_the_second_head_is_not_the_apples_colour():
    def green_over_blue(color):
        return (color >> 5 & 63) / 63 - (color & 31) / 31

    assert green_over_blue(palette.APPLE) > 0.25
    assert green_over_blue(palette.SECOND_HEAD) < -0.25


@both_sizes
@pytest.mark.parametrize(
    ("opponent", "label"), [(DUEL, words.THIS_IS_YOU), (TWO_PLAYERS, words.THIS_IS_FIRST)]
)
def test_before_a_round_with_two_snakes_an_arrow_points_at_yours(game, opponent, label, large):
    game.start(opponent=opponent, large=large)
    assert game.shows(label)
    assert game.shows(words.STEER)
    tip_x, tip_y = min(
        ((x, y) for x, y in game.screen.find(palette.BODY) if y >= 38), key=row_first
    )
    x, y = max(game.screen.find(palette.HEAD))
    assert abs(tip_x - x) <= 1
    assert 0 < tip_y - y <= 6
    assert game.set_off("DOWN").settle().screen == game.drawn_from_scratch()


@both_sizes
@pytest.mark.parametrize("opponent", [SOLO, DUEL, TWO_PLAYERS])
@pytest.mark.parametrize("mode", MAZES)
def test_the_maze_shows_through_the_banners(game, mode, opponent, large):
    game.start(mode=mode, opponent=opponent, large=large)
    size, seen = game["field.size"], game.screen.find(palette.DIM_WALL)
    walls = {(x * size // 4, y * size // 4) for x, y in game.cells(MAZE)}
    assert {((x - 2) // 4, (y - 2) // 4) for x, y in seen} == walls
    assert game.set_off("DOWN").settle().screen.find(palette.DIM_WALL) == []


@pytest.mark.released
def test_on_small_cells_the_snakes_shaded_side_is_nearer_its_colour_than_the_grounds():
    assert grey(palette.SHADOW) > (grey(palette.BODY) + grey(palette.BACKGROUND)) / 2


def row_first(point):
    return point[::-1]


@both_sizes
@pytest.mark.parametrize("score", [7, 997])
def test_the_score_gives_way_to_snake_and_food_and_comes_back(game, large, score):
    game.start(mode=WRAP, large=large).coil_at(9 if large else 11, 1)
    game.set_score(score)
    game.walk("LL")
    game.settle()
    seen = []
    for _ in range(16):
        game.put_apple(9, 9).walk("L")
        assert game.screen == game.drawn_from_scratch()
        seen.append(bool(game.screen.find(palette.SCORE)))
    assert [is_shown for is_shown, _ in groupby(seen)] == [True, False, True]


def test_a_frame_that_looks_for_a_free_cell_leaves_the_score_to_the_next(game):
    game.start(speed=1).coil_at(0, 20).walk("RRR")
    game.settle()
    game["field.put"](game["food.apple"], EMPTY)
    game["food.take_apple"]()
    game.set_score(58)
    game.advance()
    assert game.apple
    assert not game.shows("58")
    game.put_apple(9, 9).advance()
    assert game.shows("58")


@both_sizes
def test_the_score_never_covers_the_bonus(game, large):
    game.start(mode=WRAP, large=large).put_apple(9, 9).walk("RRR")
    game["food.offer_bonus"]()
    game.put_bonus(0, 1).settle()
    for _ in range(9):
        game.advance()
        assert game.screen.find(palette.SCORE) == []
        assert game.screen == game.drawn_from_scratch()


@both_sizes
def test_ready_says_to_press_a_direction_and_hides_neither_head_nor_apple(switch_on, large):
    for wait in range(12):
        game = switch_on()
        game.advance(wait)
        screen, whole = game.start(large=large).screen, game.drawn_from_scratch()
        assert all(screen.find(c) == whole.find(c) for c in (palette.HEAD, palette.APPLE))
    assert game.shows(words.STEER)


def test_game_over_shows_the_score_and_the_best(game):
    game.start().eat("R" * 12)
    game.put_apple(0, 0).crash_to_panel()
    assert all(map(game.shows, (words.GAME_OVER, words.SCORE, words.NEW_BEST, "12")))
    game.start().put_apple(0, 0).press("UP")
    assert all(map(game.crash_to_panel().shows, (words.BEST, "0", "12")))
    assert not game.screen.find(palette.RECORD)


def test_a_crash_marks_its_cell_and_flashes_before_the_panel(game):
    game.start().coil_at(5, 5, length=6).walk("RRRRRDLU")
    borders = []
    while not game.screen.find(palette.PANEL) and len(borders) < 13:
        game.advance()
        borders.append(game.screen[0, 0])
    assert len(borders) < 13
    assert len(set(borders)) == 2
    assert borders[-1] == palette.CRASH
    assert game.screen[2 + 2 * 9, 2 + 2 * 5] == palette.CRASH


@pytest.mark.parametrize(("button", "state"), [("A", READY), ("B", TITLE)])
@pytest.mark.parametrize(("frames", "is_heard"), [(1, False), (12, False), (13, True)])
def test_game_over_is_deaf_for_half_a_second(game, button, state, frames, is_heard):
    game.start().press("UP")
    game.crash().advance(frames - 1)
    game.press(button)
    assert game.state == (state if is_heard else OVER)


@pytest.mark.parametrize("button", ["MENU", "HOME"])
@both_sizes
def test_a_pause_says_how_to_go_on_and_leaves_the_field_intact(game, button, large):
    scale = 1 if large else 2
    game.start(mode=MAZES[0], speed=1, large=large).coil_at(scale, 2 * scale, length=60)
    game.walk(("D" * 11 * scale) + ("R" * 8 * scale) + ("U" * 3 * scale))
    game.put_apple(17 * scale, 4 * scale).advance(2, f"1:{button}")
    game.advance(400)
    assert game.state == PAUSE
    assert game.shows(words.PAUSED)
    assert game.shows(words.STEER)
    assert game.screen.find(palette.BODY) != game.drawn_from_scratch().find(palette.BODY)
    game.press("UP")
    assert game.settle().state == PLAY
    assert game.screen == game.drawn_from_scratch()


@pytest.mark.parametrize(("way", "head"), [("UP", (7, 4)), ("RIGHT", (8, 5)), ("LEFT", (8, 5))])
def test_any_direction_resumes_and_a_reverse_goes_straight_on(game, way, head):
    game.start().coil_at(5, 5).walk("RR")
    game.advance(2, "0:DOWN,1:MENU")  # a turn from before the pause is forgotten
    game.step(way)
    assert game.head == head


@pytest.mark.parametrize("y", [0, 6, 14, 15, 21, 29])
def test_the_pause_never_hides_the_head(game, y):
    game.start().coil_at(5, y).walk("RRR")
    game.advance(9, "0:MENU")
    assert game.shows(words.PAUSED)
    assert len(game.screen.find(palette.HEAD)) == 4


def test_what_a_pause_hid_is_not_painted_over_the_last_screen(game):
    game.start(speed=5).coil_at(0, 18, length=400)
    game.walk("D".join("RL"[row % 2] * 37 for row in range(8)) + "D")
    game.walk("R" * 5)
    game.first.own.head = game.first.own.target = 0  # so that the banner and the panel lie low
    game.advance(3, "0:MENU,2:UP")
    panel = game.crash_to_panel().screen
    game.advance(60)
    assert game.screen == panel


def test_leaving_from_pause_counts_the_score(game):
    game.start().eat("RR")
    game.advance(2, "0:MENU,1:B")
    assert game.state == TITLE
    assert game.shows(words.SHORT_NEW_BEST)
    assert game.shows("2")


def test_the_leds_mark_an_apple_a_crash_and_a_record(game):
    def colors(frames):
        seen = [game.console.lights[0]] + [
            game.advance() or game.console.lights[0] for _ in range(frames)
        ]
        return list(dict.fromkeys(seen))

    game.start(speed=1).coil_at(0, 5).eat("R")
    game.put_apple(0, 0)
    assert colors(9) == [palette.APPLE, 0]
    game.crash().advance()
    assert colors(70) == [palette.CRASH, palette.RECORD, 0]
    game.start().put_apple(0, 0).press("UP")
    game.crash().advance()
    assert colors(70) == [palette.CRASH, 0]
