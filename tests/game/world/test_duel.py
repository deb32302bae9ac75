"""DUEL: the rival, each rule by example, and how it fares against scripted players."""

import pytest

from driver import CLASSIC, DUEL, MAZES, OVER, PLAY, READY, WRAP, cell_at
from host_shim import Console
from host_shim.presses import Presses
from player import Player, menu
from snake import palette, words
from snake.world.field import EMPTY, SEGMENT, WALL
from support import DATA, ROOT

both_sizes = pytest.mark.parametrize("large", [False, True])


def scene(game, you, way, rival, heading, apple, length=4, **choice):
    """In PLAY, before either snake's first step."""
    game.start(opponent=DUEL, **{"speed": 1} | choice).put_apple(*apple)
    game.first.coil_at(*you, length)
    game.second.coil_at(*rival, heading=heading)
    return game.set_off(way)


def until(game, condition, most_frames=300):
    for _ in range(most_frames):
        if condition():
            return game
        game.advance()
    raise AssertionError("it never happened")


def cut_off(game, **choice):
    """You cross the rival's row just in front of it."""
    scene(game, (10, 3), "DOWN", (14, 7), "LEFT", apple=(6, 7), mode=WRAP, **choice)
    return until(game, lambda: game.second.is_wreck)


def lit_pips(game):
    return [game.screen[21 + 8 * pip, 1] for pip in range(5)].count(palette.SECOND_EYES)


@both_sizes
@pytest.mark.parametrize("mode", [CLASSIC, WRAP, *MAZES])
def test_both_snakes_start_as_far_from_the_apple_and_in_plain_view(game, mode, large):
    game.start(mode=mode, large=large, opponent=DUEL).advance(50)
    (x, y), (apple_x, apple_y) = game.head, game.apple
    assert game.state == READY
    assert game.shows(words.RIVAL_NEEDS.replace("#", "5"))
    assert game.shows(words.YOU_NEED.partition("#")[0])
    assert game.shows(str(game["stars.points"]))
    assert game.second.head == (2 * apple_x - x, 2 * apple_y - y)
    for color in (
        palette.HEAD,
        palette.SECOND_EYES if large else palette.SECOND_HEAD,
        palette.APPLE,
    ):
        assert game.screen.find(color) == game.drawn_from_scratch().find(color) != []


def test_the_rival_races_for_the_apple_and_its_apples_are_pips_and_not_points(game):
    scene(game, (0, 20), "RIGHT", (20, 5), "LEFT", apple=(15, 8))
    assert lit_pips(game) == 0
    until(game, lambda: game.second.head == (15, 8)).advance(2)
    assert lit_pips(game) == 1
    assert game.score == 0


def test_five_apples_in_one_life_beat_you(game):
    scene(game, (0, 20), "RIGHT", (20, 5), "LEFT", apple=(19, 5))
    for x in range(19, 14, -1):
        assert game.state == PLAY
        until(game.put_apple(x, 5), lambda x=x: game.second.head == (x, 5))
    assert game.state == OVER
    game.advance(8)
    assert lit_pips(game) == 5
    assert game.screen.find(palette.CRASH) == []
    assert game.screen[2 + 2 * 15, 2 + 2 * 5] == palette.SECOND_HEAD
    assert len(game.screen.find(palette.HEAD)) == 4
    assert game.crash_to_panel().shows(words.RIVAL_WINS)


@pytest.mark.parametrize(("short", "is_won"), [(1, False), (0, True)])
@pytest.mark.parametrize("ending", [words.GAME_OVER, words.RIVAL_WINS])
def test_the_first_star_wins_whatever_ends_the_round(game, ending, short, is_won):
    scene(game, (3, 20), "LEFT", (20, 5), "LEFT", apple=(0, 5))
    game.set_score(game["stars.points"] - short)
    game.advance(5)
    assert game.state == PLAY
    if ending == words.RIVAL_WINS:
        game.second.own.apples = 5
    assert game.crash_to_panel().shows(words.DUEL_WON if is_won else ending)
    assert game.shows(words.TO_WIN + str(game["stars.points"])) != is_won


@both_sizes
def test_the_win_shows_when_it_happens_and_stays_in_sight(game, large):
    scene(game, (0, 12), "RIGHT", (15, 5), "LEFT", apple=(0, 5), mode=WRAP, large=large)
    game.second.own.wait_ms = 10**6
    game.set_score(game["stars.points"] - 1)
    game.advance(20)
    assert not game.shows(words.YOU_WIN)
    game.eat("R")
    assert game.screen[0, 30] == palette.STAR
    game.put_apple(0, 5).advance(2)
    assert game.shows(words.YOU_WIN)
    game.advance(60, "30:MENU,40:RIGHT")
    assert game.state == PLAY
    assert game.shows(words.YOU_WIN)
    assert game.screen[0, 30] == palette.STAR


def crash_the_rival(game):
    """Returns the points for that."""
    before = game.score
    until(game, lambda: not game.second.is_wreck)
    game.second.own.grace = -1
    game.second.own.wait_ms = 1000
    game.advance()
    assert game.second.is_wreck
    return game.score - before


def test_after_two_crashes_that_paid_the_next_pays_only_after_an_apple(game):
    scene(game, (0, 20), "RIGHT", (20, 5), "LEFT", apple=(0, 0), mode=WRAP)
    assert [crash_the_rival(game) for _ in range(4)] == [5, 5, 0, 0]
    game.eat("R")
    game.put_apple(0, 0)
    assert [crash_the_rival(game) for _ in range(3)] == [5, 5, 0]
    game.advance(2, "0:MENU,1:B")
    game.start().set_off("DOWN")
    assert crash_the_rival(game) == 5


@pytest.mark.parametrize("paid_already", [0, 2])
def test_no_apple_comes_in_the_frame_of_a_crash_paid_or_not(game, paid_already):
    """It never has, and replays depend on the frame of each random number."""
    scene(game, (0, 20), "RIGHT", (20, 5), "LEFT", apple=(0, 0))
    game["rules.paid_cut_offs"] = paid_already
    game["field.put"](0, EMPTY)
    game["food.take_apple"]()
    crash_the_rival(game)
    assert game.apple is None


@pytest.mark.released
def test_only_spinning_earns_two_cut_offs_and_no_more():
    text = (DATA / "replays/spin-in-maze-2.txt").read_text()
    with Console(ROOT) as console:
        console.advance(Presses.parse(text).end, text)
        assert console.module("snake.world.rules").score == 10


def test_you_lose_by_running_into_it(game):
    scene(game, (8, 4), "DOWN", (9, 7), "LEFT", apple=(0, 7))
    assert game.crash_to_panel().shows(words.GAME_OVER)
    assert game.head == (8, 6)


def test_it_steers_round_a_body_that_it_has_had_time_to_see(game):
    scene(game, (10, 5), "DOWN", (16, 7), "LEFT", apple=(8, 7), length=12)
    until(game, lambda: game.second.head[1] != 7)
    assert game.second.path[-2] == (11, 7)
    assert game.score == 0


def test_you_win_a_tie_for_a_cell(game):
    """Here the rival's step is due first, and that cell has the apple."""
    scene(game, (10, 5), "DOWN", (11, 7), "LEFT", apple=(10, 7))
    until(game, lambda: game.second.is_wreck)
    assert game.head == (10, 7)
    assert game.state == PLAY
    assert game.score == 1 + 5


@both_sizes
def test_a_cut_off_scores_five_and_shows_where_it_was(game, large):
    cut_off(game, large=large).advance(2)
    size = game["field.size"]
    assert game.score == 5
    assert game.second.head == (11, 7)
    assert game.screen[2 + 11 * size + size // 2, 2 + 7 * size + 1] == palette.CRASH
    assert game.screen == game.drawn_from_scratch()


def test_what_a_cut_off_pays_shows_for_a_second_in_place_of_the_score(game):
    cut_off(game).advance(2)
    assert game.shows("+5")
    game.eat("D")  # as you will, since you were both making for the apple
    game.put_apple(20, 20).advance(5)
    assert game.shows("+5")
    game.advance(20)
    assert not game.shows("+5")
    assert game.shows("6")


def test_a_cut_off_that_pays_nothing_shows_nothing(game):
    scene(game, (0, 20), "RIGHT", (20, 5), "LEFT", apple=(0, 9), mode=WRAP)
    game["rules.paid_cut_offs"] = 2
    crash_the_rival(game)
    game.advance(5)
    assert not game.shows("+5")


def test_the_next_round_does_not_start_with_the_last_ones_cut_off(game):
    cut_off(game).first.own.grace = -1
    game["rules.ending"] = game["rules.CRASHED"]
    game.crash().advance(13)
    game.start().advance(5)
    assert not game.shows("+5")


def test_a_cut_off_takes_its_apples_away(game):
    scene(game, (10, 3), "DOWN", (14, 7), "LEFT", apple=(0, 7))
    game.second.own.apples = 4
    game.wait_until(lambda: lit_pips(game), 10)
    assert lit_pips(game) == 4
    until(game, lambda: game.second.is_wreck).advance(4)
    assert lit_pips(game) == 0


@both_sizes
def test_it_shrinks_rests_and_comes_back_half_the_field_away(game, large):
    cut_off(game, large=large)
    lengths = []
    while game.second.is_wreck:
        assert len(lengths) < 100, "it never comes back"
        lengths.append(len(game.second.path))
        game.advance()
    assert list(dict.fromkeys(lengths)) == [4, 3, 2, 1]
    assert lengths.count(1) >= 5
    (cols, rows), (x, y) = game.size, game.head
    assert game.second.path == [((x + cols // 2) % cols, (y + rows // 2) % rows)]
    assert game.cells(SEGMENT) == {*game.path, game.second.head}


def test_it_waits_for_a_free_cell_to_come_back_on(game):
    cut_off(game)
    for y in range(30):
        game["field.cells"][y * 39 + 29] = game["field.MAZE"]
    game.advance(100)
    assert game.second.is_wreck
    game.walk("R")
    until(game, lambda: not game.second.is_wreck, 2)


@pytest.mark.parametrize(("mode", "way"), [(WRAP, "UP"), (CLASSIC, "DOWN")])
def test_it_uses_the_open_edges(game, mode, way):
    scene(game, (0, 15), "RIGHT", (20, 1), "LEFT", apple=(20, 28), mode=mode)
    until(game, lambda: game.second.head != (20, 1))
    assert game.second.heading == way


@pytest.mark.parametrize(("mode", "heading"), [(WRAP, "LEFT"), (CLASSIC, "RIGHT")])
def test_it_uses_the_open_sides_too(game, mode, heading):
    scene(game, (10, 25), "RIGHT", (2, 5), "UP", apple=(35, 5), mode=mode)
    until(game, lambda: game.second.head != (2, 5))
    assert game.second.heading == heading


def test_it_has_no_grace(game):
    scene(game, (0, 20), "RIGHT", (20, 5), "LEFT", apple=(0, 5))
    until(game, lambda: game.second.head == (18, 5)).advance(2)  # it has chosen its next cell
    game["field.put"](cell_at(17, 5), WALL)
    game.second.own.wait_ms = 0
    game.advance()
    assert game.second.is_wreck


def test_each_apple_is_within_nine_cells_of_the_last(game):
    game.start(opponent=DUEL, mode=WRAP)
    steps = set()
    for _ in range(200):
        x, y = game.apple
        game["field.put"](cell_at(x, y), EMPTY)
        game["food.take_apple"]()
        game.advance()
        if game.apple:
            steps |= {(game.apple[0] - x + 19) % 38 - 19, (game.apple[1] - y + 15) % 30 - 15}
        else:  # that cell had a snake on it
            game.wait_until(lambda: game.apple)
    assert steps == set(range(-9, 10))


def test_holding_a_hurries_you_and_not_the_rival(game):
    scene(game, (0, 20), "RIGHT", (37, 5), "LEFT", apple=(0, 5), speed=2)
    game.console.hold("A")
    game.advance(40)
    assert game.head == (20, 20)
    assert game.second.head == (37 - 8, 5)


def test_a_pause_stops_both_and_hides_nothing_afterwards(game):
    scene(game, (0, 2), "RIGHT", (30, 20), "LEFT", apple=(0, 20))
    game.advance(30, "29:MENU")
    before = game.second.path
    game.advance(100)
    assert not game.screen.find(palette.SECOND_BODY)
    game.set_off("RIGHT")
    assert game.second.path == before
    assert game.screen == game.drawn_from_scratch()


def test_there_is_no_bonus(game):
    scene(game, (0, 0), "RIGHT", (37, 29), "LEFT", apple=(1, 0), mode=WRAP).eat("R" * 5)
    game.advance(3)
    assert game.score == 5
    assert game.bonus is None


def duel(seed, **choice):
    player = Player(menu(**choice, opponent=DUEL) + " A", idle=1 + seed)
    player.wait(1, "DOWN")
    return player


@pytest.mark.slow
@both_sizes
@pytest.mark.parametrize("mode", [CLASSIC, WRAP, *MAZES])
def test_it_eats_in_every_mode_and_beats_a_player_who_stands_by(game, mode, large):
    game.start(mode=mode, speed=5, large=large, opponent=DUEL).first.coil_at(0, 0)
    game.set_off("UP")
    game.first.own.wait_ms = 10**8
    until(game, lambda: game.state == OVER, 4000)
    assert game.second.own.apples == 5


@pytest.mark.slow
@both_sizes
def test_a_hunter_cuts_it_off_several_times_a_minute(large):
    frames = cut_offs = 0
    for seed in range(3):
        player = duel(seed, large=large)
        player.hunts_from = 1
        player.play(1000)
        frames += player.console.frames
        cut_offs += (player.rules.score - player.apples) // 5
    assert cut_offs / (frames / 25 / 60) >= 4
