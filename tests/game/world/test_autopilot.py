import random

import pytest

from driver import DUEL, OVER, PAUSE, PLAY, READY, TITLE, needs
from host_shim.specs import BUTTONS
from snake import menu
from snake.world import autopilot, field, food, modes, referee, rules
from snake.world.snake import first

pytestmark = needs("AUTOPILOT")


@pytest.mark.slow
def test_it_always_fills_the_field_in_under_180000_moves_on_average():
    moves = 0
    for seed in range(4):
        random.seed(seed)
        menu.select_mode(menu.PLACE_OF_CLASSIC)
        referee.start(rules.FASTEST, field.SMALL, rules.NOBODY)
        food.restock()
        while not rules.ending:
            field.forget_changes()
            score = rules.score
            first.steer(autopilot.choose())
            assert rules.try_step(first) == rules.STEP
            first.pull_tail()
            first.push_head()
            if rules.score == score and food.is_due():
                food.restock()
            moves += 1
            assert moves <= 4 * 180_000
        assert rules.ending == rules.FIELD_FULL
        assert rules.score == 1136
        assert sum(field.free_in_row) == 0


def test_it_starts_after_ten_idle_seconds_and_plays_classic_a_cell_a_frame(game):
    game.choose(mode=3, speed=1, large=True, opponent=DUEL).advance(249)
    assert game.state == TITLE
    game.advance(3)
    assert game.state == PLAY
    assert game.size == (38, 30)
    assert game["modes.mode"] == modes.CLASSIC
    for _ in range(300):
        assert game.step() == 1
        assert game.screen == game.drawn_from_scratch()


@pytest.mark.parametrize("button", BUTTONS)
def test_any_button_ends_it_with_no_record_and_the_menu_as_it_was(game, button):
    title, files = game.choose(mode=1).screen, game.console.files
    game.advance(600)
    assert game.score > 0
    game.press(button)
    assert game.state == TITLE
    assert game.screen == title
    assert game.console.files == files
    assert game.start().state == READY


def test_it_does_not_start_from_game_over_or_a_pause(game):
    game.start().press("MENU")
    game.advance(600)
    assert game.state == PAUSE
    game.press("UP")
    game.crash().advance(600)
    assert game.state == OVER


def test_when_it_has_won_it_leaves_the_field_on_show_and_returns_to_the_title(game):
    title, files = game.screen, game.console.files
    game.advance(300)
    game["rules.apples_to_win"] = game.first.own.apples + 5
    game.crash().advance(200)
    assert game.state == OVER
    assert game.screen == game.drawn_from_scratch()
    game.advance(60)
    assert game.screen == title
    assert game.console.files == files
