"""Stars: in a round, on the title, at the end of a round, and on the LEDs."""

import pytest

from driver import CLASSIC, DUEL, MAZES, SOLO, TWO_PLAYERS, WRAP
from snake import palette, stars, words
from snake.world import rules
from support import DATA

IN_THE_ROUND, ON_THE_PANEL, ON_THE_TITLE = (32, 3), (58, 40), (4, 43)


def stars_shown(game, place):
    """How many are lit, and how many are not."""
    middles = [game.screen[place[0] + 6 * star + 2, place[1] + 2] for star in range(3)]
    return [middles.count(palette.STAR), middles.count(palette.NO_STAR)]


def bar(game):
    """How many of its pixels are gold, and how many are on their way."""
    row = [game.screen[x, 62] for x in range(1, 79)]
    return [row.count(palette.STAR), row.count(palette.NEAR_STAR)]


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
    assert stars_shown(game.crash_to_panel(), ON_THE_PANEL) == [lit, 3 - lit]
    assert game.shows(f"{words.NEXT_STAR}{(lit + 1) * points}") == (lit < 3)
    assert game.shows([words.GAME_OVER, words.ONE_STAR, words.TWO_STARS, words.THREE_STARS][lit])

    game.start().put_apple(0, 0).press("UP")
    assert stars_shown(game.crash_to_panel(), ON_THE_PANEL) == [0, 3]
    game.advance(2, "1:B")
    assert stars_shown(game, ON_THE_TITLE) == [lit, 3 - lit]
    game.press("RIGHT")
    assert stars_shown(game, ON_THE_TITLE) == [0, 3]


@pytest.mark.parametrize("large", [False, True])
def test_a_round_shows_each_star_as_it_is_earned_and_how_near_the_next_is(game, large):
    game.start(speed=1, large=large)["stars.points"] = 3
    game.coil_at(0, 7).walk("RRRR")
    for score in range(1, 12):
        game.eat("R")
        game.put_apple(0, 9).advance(4)
        earned = min(score // 3, 3)
        assert stars_shown(game, IN_THE_ROUND) == [earned, 3 - earned]
        assert bar(game) == [24 * earned, 8 * (score % 3) if earned < 3 else 0]


def test_the_stars_step_aside_for_the_snake_while_the_bar_stays_and_then_come_back(game):
    game.start(speed=1).coil_at(10, 1).set_score(game["stars.points"])
    game.walk("R" * 8)
    assert stars_shown(game, IN_THE_ROUND) == [0, 0]
    assert bar(game) == [24, 0]
    game.walk("R" * 13)
    assert stars_shown(game, IN_THE_ROUND) == [1, 2]


def test_a_record_from_before_there_were_stars_earns_them(switch_on):
    game = switch_on({"snake.sav": (DATA / "version1.sav").read_bytes()})  # of 3 points
    game["stars.POINTS"] = bytes([3]) + stars.POINTS[1:]
    game.press("DOWN")
    assert stars_shown(game, ON_THE_TITLE) == [1, 2]


def test_no_duel_is_won_without_an_apple():
    assert min(stars.POINTS[12 * stars.DUEL :]) > rules.PAID_CUT_OFFS * rules.CUT_OFF_POINTS


def test_two_players_have_none(game):
    assert stars_shown(game.choose(opponent=TWO_PLAYERS), ON_THE_TITLE) == [0, 0]


def test_the_leds_mark_the_apple_that_earns_one(game):
    game.start().coil_at(0, 5).set_score(game["stars.points"] - 2)
    colors = [game.eat("R") and game.console.lights[0] for _ in range(3)]
    assert colors == [palette.APPLE, palette.STAR, palette.APPLE]
