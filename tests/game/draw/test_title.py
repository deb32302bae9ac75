"""The title: its choices, its preview, and its hints."""

import pytest

from driver import DUEL, MAZES, TWO_PLAYERS, needs
from snake import palette, words
from snake.menu import MODE_NAMES
from snake.world.field import MAZE


def in_preview(game, color):
    return {(x - 41, y - 15) for x, y in game.screen.find(color) if 41 <= x < 79 and 15 <= y < 45}


def test_the_title_says_what_is_chosen_and_how_to_play(game):
    for shown in (words.CLASSIC, words.RAMP, words.SMALL, words.BEST, words.PLAY):
        assert game.shows(shown)
    game.advance(5, "0:LEFT,1:DOWN,2:LEFT,3:DOWN,4:RIGHT")
    for shown in (MODE_NAMES[-1], words.SPEED + "5", words.LARGE):
        assert game.shows(shown)
    game.start()
    assert game["modes.mode"] == game.mode_numbers[-1]
    assert game["rules.speed"] == 5
    assert game.size == (19, 15)


def test_the_cursor_is_on_the_row_that_left_and_right_change(game):
    rows = []
    for button in ("DOWN", "DOWN", "DOWN", "UP"):
        game.press(button)
        rows.append([game.screen[3, y] == palette.DEEP_BLUE for y in (17, 24, 31)].index(True))
    assert rows == [1, 2, 0, 2]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("mode", MAZES)
def test_the_preview_has_every_wall_of_the_maze(switch_on, mode, large):
    walls = switch_on().start(mode=mode).cells(MAZE)
    assert in_preview(switch_on().choose(mode=mode, large=large), palette.WALL) == walls


@pytest.mark.parametrize(("large", "pixels"), [(False, 2), (True, 4)])
def test_the_preview_has_a_snake_and_an_apple_of_the_chosen_size(game, large, pixels):
    game.choose(large=large)
    for color in (palette.BODY, palette.APPLE):
        assert len({y for _, y in in_preview(game, color)}) == pixels


@needs("DUEL")
def test_the_title_says_what_a_starts_and_what_menu_changes_to(game):
    for chosen in (0, 1, 2, 0):
        assert game.shows(words.PLAY + words.OPPONENTS[chosen])
        assert game.shows(words.MENU_FOR + words.OPPONENTS[(chosen + 1) % 3])
        game.press("MENU")
    assert game.start()["rules.opponent"] == DUEL


def test_two_players_have_no_best_score(game):
    assert not game.choose(opponent=TWO_PLAYERS).shows(words.BEST)


@pytest.mark.parametrize("button", ["RIGHT", "DOWN", "MENU"])
def test_a_record_is_no_longer_called_new_after_a_press_on_the_title(game, button):
    game.start().eat("RR")
    game.advance(2, "0:MENU,1:B")
    assert game.screen.find(palette.RECORD)
    game.press(button)
    assert game.screen.find(palette.RECORD) == []
