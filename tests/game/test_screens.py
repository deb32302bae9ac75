"""The title, the pause, the end of a round, and the LEDs."""

import pytest

from driver import OVER, PAUSE, PLAY, READY, TITLE
from snake import palette


def test_the_title_says_what_is_chosen_and_how_to_play(game):
    for words in ("MODE", "CLASSIC", "SPEED", "RAMP", "SIZE", "38x30", "BEST", "\x15 PLAY"):
        assert game.shows(words)
    game.advance(5, "0:LEFT,1:DOWN,2:LEFT,3:DOWN,4:RIGHT")
    assert [game.shows(words) for words in ("MAZE 3", "19x15", "RAMP")] == [True, True, False]
    game.start()
    assert (game["rules.mode"], game["rules.speed"], game.size) == (4, 5, (19, 15))


def test_large_cells_show_a_gap_between_segments(game):
    game.start(large=True).coil_at(5, 5).walk("RRR")
    row = [game.screen[x, 22] for x in range(22, 38)]
    assert row == ([0xFD40] * 3 + [0x69C0]) * 3 + [0xFFFF] * 3 + [0x69C0]


@pytest.mark.parametrize("large", [False, True])
def test_the_score_hides_neither_head_nor_apple_and_leaves_no_marks(game, large):
    game.start(large=large).coil_at(9, 1)
    game["rules.score"] = 997
    for move in (game.eat, game.walk, game.eat):
        for _ in range(3):
            move("L")
            game.put_apple(2, 0).advance()
            assert game.screen == game.drawn_from_scratch()
    assert game.score == 1003


def test_game_over_shows_the_score_and_the_best(game):
    game.start().eat("R" * 12)
    game.put_apple(0, 0).crash()
    assert all(map(game.shows, ("GAME OVER", "SCORE    12", "NEW BEST 12")))
    game.advance(13)
    game.start().put_apple(0, 0).press("UP")
    assert game.crash().shows("SCORE    0")
    assert game.shows("BEST     12")


@pytest.mark.parametrize(("button", "state"), [("A", READY), ("B", TITLE)])
@pytest.mark.parametrize(("frames", "is_heard"), [(1, False), (12, False), (13, True)])
def test_game_over_is_deaf_for_half_a_second(game, button, state, frames, is_heard):
    game.start().press("UP")
    game.crash().advance(frames - 1)
    game.press(button)
    assert game.state == (state if is_heard else OVER)


@pytest.mark.parametrize("button", ["MENU", "HOME"])
@pytest.mark.parametrize("large", [False, True])
def test_a_pause_is_visible_and_leaves_the_field_intact(game, button, large):
    game.start(mode=4, large=large).coil_at(0, 0, length=30).walk(
        "RRRD" if large else "R" * 7 + "D"
    )
    before = game.screen
    game.press(button)
    game.advance(400)
    assert (game.state, game.shows("PAUSED")) == (PAUSE, True)
    game.press("DOWN")
    while game.state != PLAY:
        game.advance()
    assert game.screen == before


@pytest.mark.parametrize(("way", "head"), [("UP", (7, 4)), ("RIGHT", (8, 5)), ("LEFT", (8, 5))])
def test_any_direction_resumes_and_a_reverse_goes_straight_on(game, way, head):
    game.start().coil_at(5, 5).walk("RR")
    game.advance(2, "0:DOWN,1:MENU")  # a turn from before the pause is forgotten
    game.step(way)
    assert game.head == head


@pytest.mark.parametrize("y", [0, 6, 14, 15, 21, 29])
def test_the_pause_never_hides_the_head(game, y):
    game.start().coil_at(5, y).walk("R")
    game.press("MENU")
    assert len(game.screen.find(0xFFFF)) == 4


def test_leaving_from_pause_counts_the_score(game):
    game.start().eat("RR")
    game.advance(2, "0:MENU,1:B")
    assert (game.state, game.shows("NEW BEST 2")) == (TITLE, True)


def test_the_leds_mark_an_apple_a_record_and_a_crash(game):
    def flash_then_dark():
        flash = game.console.lights
        game.advance(50)
        assert game.console.lights == [0] * 8
        return flash

    game.start(speed=1).coil_at(0, 5).eat("R")
    game.put_apple(0, 0)
    assert flash_then_dark() == [palette.APPLE] * 8
    game.crash()
    assert flash_then_dark() == [palette.RECORD] * 8
    game.start().put_apple(0, 0).press("UP")
    game.crash()
    assert flash_then_dark() == [palette.CRASH] * 8
