"""2 PLAYERS, each rule by example. Most scenes are played from both sides, to show them fair."""

import pytest

from driver import OVER, PLAY, READY, TITLE, TWO_PLAYERS
from snake import palette, words
from snake.world.field import EMPTY

both_sides = pytest.mark.parametrize("is_swapped", [False, True])


def scene(game, one, other, is_swapped=False, length=4, **choice):
    """Each snake is (x, y, heading). In PLAY, before the first step."""
    if is_swapped:
        one, other = other, one
    if game["menu.opponent"] != TWO_PLAYERS:
        game.choose(opponent=TWO_PLAYERS, **{"speed": 1} | choice)
    game.start().put_apple(0, 29)
    game.first.coil_at(*one[:2], length)
    game.second.coil_at(*other[:2], length, heading=other[2])
    return game.set_off(one[2])


def wins(game):
    return [game["duel.first_wins"], game["duel.second_wins"]]


def test_ready_says_in_their_colours_which_buttons_are_whose(game):
    game.start(opponent=TWO_PLAYERS).advance(20, "3:A,9:B")
    assert game.state == READY
    assert game.shows(words.THIS_IS_SECOND)
    assert game.shows(words.SECOND_BUTTONS)
    assert game.screen.find(palette.BODY)
    assert game.screen.find(palette.SECOND_BODY)
    game.set_off("DOWN").advance()
    assert game.second.moves == ["LEFT"]


@pytest.mark.parametrize(
    ("button", "moves"),
    [("A", ["DOWN", "RIGHT", "UP", "LEFT"]), ("B", ["UP", "RIGHT", "DOWN", "LEFT"])],
)
def test_a_turns_the_second_snake_left_and_b_right(game, button, moves):
    scene(game, (0, 0, "RIGHT"), (20, 20, "LEFT"))
    made = []
    for _ in moves:
        game.advance(5, f"0:{button}")
        made.append(game.second.moves[-1])
    assert made == moves
    assert game.first.moves == ["RIGHT"] * 3


def test_it_has_the_same_queue_of_two_turns(game):
    scene(game, (0, 0, "RIGHT"), (20, 20, "LEFT"), speed=0).advance()
    game.advance(15, "0:A,2:A,3:B")  # the third finds the queue full
    assert game.second.moves == ["DOWN", "RIGHT", "RIGHT"]


@pytest.mark.parametrize(("late", "state"), [(2, PLAY), (3, OVER)])
def test_it_has_the_same_grace(game, late, state):
    scene(game, (5, 0, "RIGHT"), (1, 9, "LEFT")).advance(5 + late)
    game.press("B")
    assert game.state == state


@both_sides
@pytest.mark.parametrize("speed", range(6))
def test_both_keep_one_pace_whoever_eats(game, speed, is_swapped):
    scene(game, (0, 0, "RIGHT"), (0, 5, "RIGHT"), is_swapped, speed=speed).put_apple(1, 5)
    game.advance()
    game.put_apple(0, 29)
    for _ in range(35):
        game.advance()
        assert game.head[0] == game.second.head[0]
    assert game.head[0] == 1 + 35 * 40 // game["rules.step_ms"]


def test_holding_a_does_not_hurry_the_first_snake(game):
    scene(game, (0, 0, "RIGHT"), (20, 5, "LEFT"))
    game.advance(21, "0-20:A")
    assert game.head == (5, 0)


@pytest.mark.parametrize("speed", [1, 5])
@both_sides
@pytest.mark.parametrize(
    ("one", "other"),
    [
        pytest.param((5, 9, "RIGHT"), (10, 9, "LEFT"), id="face to face"),
        pytest.param((5, 9, "RIGHT"), (11, 9, "LEFT"), id="for one cell"),
        pytest.param((5, 9, "RIGHT"), (8, 6, "DOWN"), id="for one cell, from the side"),
        pytest.param((2, 9, "LEFT"), (35, 20, "RIGHT"), id="two walls at once"),
    ],
)
def test_a_draw(game, one, other, is_swapped, speed):
    assert scene(game, one, other, is_swapped, speed=speed).crash_to_panel().shows(words.DRAW)
    assert wins(game) == [0, 0]


@both_sides
def test_heads_meet_when_one_runs_into_the_other_between_its_steps(game, is_swapped):
    scene(game, (5, 9, "RIGHT"), (6, 9, "DOWN"), is_swapped)
    waiting = game.first if is_swapped else game.second
    waiting.own.wait_ms = 120
    game.advance()
    assert game["rules.ending"] == game["rules.DRAW"]


@pytest.mark.parametrize("speed", [1, 5])
@both_sides
@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        pytest.param((5, 9, "RIGHT"), (8, 5, "DOWN"), id="into the neck"),
        pytest.param((5, 9, "RIGHT"), (2, 20, "LEFT"), id="into a wall"),
    ],
)
def test_who_crashes_loses(game, winner, loser, is_swapped, speed):
    scene(game, winner, loser, is_swapped, length=9, speed=speed).crash_to_panel()
    assert game.shows(words.SECOND_WINS if is_swapped else words.FIRST_WINS)
    assert wins(game) == ([0, 1] if is_swapped else [1, 0])


@pytest.mark.parametrize(("frames", "state"), [(24, OVER), (25, TITLE)])
def test_the_end_is_deaf_for_a_second_to_a_player_who_is_still_steering(game, frames, state):
    scene(game, (5, 9, "RIGHT"), (1, 20, "LEFT")).crash().advance(frames - 1)
    game.press("B")
    assert game.state == state


def round_won_by(game, player):
    scene(game, (5, 9, "RIGHT"), (1, 20, "LEFT"), is_swapped=player == 2).crash().advance(25)
    return game


def test_the_tally_outlasts_the_title_and_goes_when_the_opponent_is_changed(game):
    for player in (1, 2, 1, 1, 2):
        round_won_by(game, player)
    top = 32 if game.screen[0, 63] == palette.PANEL else 0
    for x, color, dots in ((28, palette.BODY, 10), (46, palette.SECOND_BODY, 11)):  # a 3 and a 2
        digit = [game.screen[x + n % 6, top + 15 + n // 6] for n in range(60)]
        assert digit.count(color) == 4 * dots
    assert wins(game) == [3, 2]
    game.advance(4, "0:B,1:DOWN,2:RIGHT")
    assert wins(round_won_by(game, 1)) == [4, 2]
    game.advance(7, "0:B,1:MENU,3:MENU,5:MENU")
    assert wins(round_won_by(game, 1)) == [1, 0]


@pytest.mark.parametrize(("player", "color"), [(1, palette.BODY), (2, palette.SECOND_BODY)])
def test_the_first_to_five_takes_the_match_and_the_next_starts_afresh(game, player, color):
    round_won_by(game, 3 - player)
    for _ in range(4):
        round_won_by(game, player)
    assert game.shows(words.MATCH_GOAL.replace("#", "5"))
    assert game.console.lights == [0] * 8
    assert round_won_by(game, player).shows(words.THE_MATCH)
    assert game.console.lights == [color] * 8
    assert game.screen[0, 0] == color
    assert game.shows(words.FIRST_WINS if player == 1 else words.SECOND_WINS)
    assert wins(round_won_by(game, 1)) == [1, 0]


@both_sides
@pytest.mark.parametrize("apart", [5, 6], ids=["face to face", "for one cell"])
def test_when_heads_meet_the_longer_snake_wins(game, is_swapped, apart):
    scene(game, (5, 9, "RIGHT"), (5 + apart, 9, "LEFT"), is_swapped).put_apple(6, 9).advance()
    game.put_apple(0, 29).crash_to_panel()
    assert game.shows(words.SECOND_WINS if is_swapped else words.FIRST_WINS)


@both_sides
def test_an_apple_in_the_cell_where_they_meet_counts_for_neither(game, is_swapped):
    scene(game, (5, 9, "RIGHT"), (11, 9, "LEFT"), is_swapped).put_apple(8, 9)
    assert game.crash_to_panel().shows(words.DRAW)


@both_sides
def test_either_may_enter_the_cell_that_the_others_tail_is_leaving(game, is_swapped):
    scene(game, (5, 9, "RIGHT"), (6, 4, "DOWN"), is_swapped, speed=5).advance(5)
    assert (game.second if is_swapped else game.first).path[0] == (7, 9)
    assert (game.first if is_swapped else game.second).head == (6, 9)


def test_a_frame_with_two_large_steps_and_a_new_apple_leaves_the_tails_blunt_for_once(game):
    game.start(opponent=TWO_PLAYERS, speed=5, large=True).put_apple(0, 0)
    game.set_off("UP").advance(4)
    game["field.put"](0, EMPTY)
    game["food.take_apple"]()
    game["duel.next_apple"] = 0
    game["field.forget_changes"]()
    game.advance()
    assert game.screen != game.drawn_from_scratch()
    game.advance()
    assert game.screen == game.drawn_from_scratch()


@pytest.mark.parametrize(("presses", "are_blunt"), [("0:UP", False), ("0:UP,0:DOWN", True)])
def test_so_does_a_frame_with_several_presses(game, presses, are_blunt):
    game.start(opponent=TWO_PLAYERS, speed=5, large=True).put_apple(0, 0)
    game.set_off("UP").advance(4)
    game.advance(1, presses)
    assert (game.screen != game.drawn_from_scratch()) == are_blunt
    game.advance()
    assert game.screen == game.drawn_from_scratch()


def test_four_presses_at_once_leave_the_pupils_out_too(game):
    game.start(opponent=TWO_PLAYERS, speed=5, large=True).put_apple(0, 0)
    game.set_off("UP").advance(4)
    game.advance(1, "0:UP,0:DOWN,0:A,0:B")
    assert game.screen.find(palette.HEAD)
    assert game.screen.find(palette.PUPIL) == []
    game.advance()
    assert game.screen == game.drawn_from_scratch()


def test_a_pause_forgets_the_turns_of_both(game):
    scene(game, (0, 0, "RIGHT"), (20, 20, "LEFT")).advance(4, "1:DOWN,2:A,3:MENU")
    game.set_off("RIGHT").advance(5)
    assert game.first.moves == ["RIGHT"] * 2
    assert game.second.moves == ["LEFT"] * 2
