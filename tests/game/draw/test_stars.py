"""Stars: on the title, at the end of a round, and on the LEDs."""

import pytest

from driver import CLASSIC, DUEL, MAZES, SOLO, TWO_PLAYERS, WRAP
from snake import palette, stars, words
from snake.world import rules
from support import DATA

PIXELS_A_STAR = 12


def stars_shown(game):
    """How many are lit, and how many are not."""
    colors = (palette.STAR, palette.NO_STAR)
    return [len(game.screen.find(color)) / PIXELS_A_STAR for color in colors]


@pytest.mark.parametrize(
    ("mode", "opponent", "row"),
    [
        (CLASSIC, SOLO, 0),
        (WRAP, SOLO, 1),
        (MAZES[0], SOLO, 2),
        (MAZES[2], SOLO, 2),
        (WRAP, DUEL, 3),
    ],
)
def test_each_choice_has_its_place_in_the_table(game, mode, opponent, row):
    game["stars.POINTS"] = bytes(range(1, 49))
    game.choose(mode=mode, speed=4, large=True, opponent=opponent)
    assert game["stars.points"] == 1 + 12 * row + 2 * 4 + 1


@pytest.mark.parametrize(("times", "short", "lit"), [(1, 1, 0), (1, 0, 1), (3, 1, 2), (9, 0, 3)])
def test_the_end_shows_the_rounds_stars_and_the_title_the_records(game, times, short, lit):
    points = game.start()["stars.points"]
    game.put_apple(0, 0).set_score(times * points - short)
    game.press("UP")
    assert stars_shown(game.crash_to_panel()) == [lit, 3 - lit]
    assert game.shows(words.NEXT_STAR) == (lit < 3)
    assert game.shows(str((lit + 1) * points)) == (lit < 3)

    game.start().put_apple(0, 0).press("UP")
    assert stars_shown(game.crash_to_panel()) == [0, 3]
    game.advance(2, "1:B")
    assert stars_shown(game) == [lit, 3 - lit]
    game.press("RIGHT")
    assert stars_shown(game) == [0, 3]


def test_a_record_from_before_there_were_stars_earns_them(switch_on):
    game = switch_on({"snake.sav": (DATA / "version1.sav").read_bytes()})  # of 3 points
    game["stars.POINTS"] = bytes([3]) + stars.POINTS[1:]
    game.press("DOWN")
    assert stars_shown(game) == [1, 2]


def test_no_duel_is_won_without_an_apple():
    assert min(stars.POINTS[12 * stars.DUEL :]) > rules.PAID_CUT_OFFS * rules.CUT_OFF_POINTS


def test_two_players_have_none(game):
    assert stars_shown(game.choose(opponent=TWO_PLAYERS)) == [0, 0]


def test_the_leds_mark_the_apple_that_earns_one(game):
    game.start().coil_at(0, 5).set_score(game["stars.points"] - 2)
    colors = [game.eat("R") and game.console.lights[0] for _ in range(3)]
    assert colors == [palette.APPLE, palette.STAR, palette.APPLE]
