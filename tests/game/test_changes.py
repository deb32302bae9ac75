"""The edits in docs/change-the-game.md work, and the usual slips are caught by name."""

import re
import shutil

import pytest

from driver import CLASSIC, DUEL, MAZES, OVER, PLAY, READY, TITLE, WRAP, Game
from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from host_shim import Console, Screen
from host_shim.firmware.board import Board
from snake import palette, words
from snake.world.field import MAZE, SEGMENT, WALL
from support import DATA, ROOT, copy_project, edit

PAGE = (ROOT / "docs/change-the-game.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in re.split("\n###? ", PAGE)[1:])
EXERCISES = ["Stripes", "A door in the wall", "A fence"]
MORE_ON_THE_OLDER_FIRMWARE = 150  # bytes of heap
OPEN_ROW = "." * 19

pytestmark = pytest.mark.released


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "one-file", tmp_path / "clone/one-file")
    return copy_project(tmp_path / "clone")


def set_constant(path, name, argument):
    """Whatever it is now: these tests must outlast a pupil's colours and words."""
    text, count = re.subn(
        rf'(?m)^({name} = \w+\()("[^"]*"|\w+)', rf"\g<1>{argument}", path.read_text()
    )
    assert count == 1
    path.write_text(text)


def set_line(path, name, rest):
    text, count = re.subn(rf"(?m)^{name} = .*", f"{name} = {rest}", path.read_text())
    assert count == 1
    path.write_text(text)


def follow(clone, *headings):
    """Make the changes under these headings of the page."""
    set_constant(clone / "snake/palette.py", "BODY", "0xFD40")
    set_line(clone / "snake/words.py", "LANGUAGE", '"English"  # or "French"')
    for heading in headings:
        for name, body in re.findall(r"(?s)```diff\n(\S+)\n(.*?)```", SECTIONS[heading]):
            lines = body.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            edit(clone / name, old, new)
    return clone


def test_a_colour(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "A colour")))
    game.start().walk("RR")
    assert game.screen.find(0xF81F)


def test_the_language(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "The language")))
    assert game.shows("ACCELERE")
    game.start().press("UP")
    assert game.crash_to_panel().shows("PERDU !")


@pytest.mark.slow
def test_only_the_chosen_words_reach_the_console(clone, fresh_build):
    french = payload_for(resolve(follow(clone, "The language"))).files["snake.mpy"]
    assert b"LE RIVAL GAGNE" in french
    assert b"PLAYER" not in french


def test_a_maze(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "A maze")))
    game.press("LEFT")
    assert game.shows("TUNNEL")
    assert len(game.start().cells(MAZE)) == 4 * 26


def test_a_mode(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "A mode"))).choose(mode=6)
    assert game.shows("MIRROR")
    game.start().press("LEFT")
    assert game.head == (20, 15)
    assert game.cells(MAZE) == set()


def test_a_mode_before_the_mazes_takes_over_neither_their_records_nor_the_menu(gamebuino, clone):
    saved = {"snake.sav": (DATA / "version2.sav").read_bytes()}  # 2 points in MAZE 1, played last
    game = Game(gamebuino(follow(clone, "A mode"), saved))
    assert game.shows(f"{words.MAZE} 1")
    assert game["records.best"]() == 2
    game.press("LEFT")
    assert game.shows("MIRROR")
    assert game["records.best"]() == 0


def test_a_speed(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "A speed")))
    assert game.start(speed=1).walk("RRR") == [1, 10, 10]


def test_the_stars(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "The stars"))).start()
    game.coil_at(0, 5).eat("R" * 10)
    assert game.console.lights[0] == palette.STAR


def test_poison_apples(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "Poison apples")))
    game.start().walk("R")
    assert len(game.settle().screen.find(palette.CRASH)) == 20 * 4
    assert game["rules.apples_to_win"] == 1140 - 4 - 20
    game["field.put"](game.first.own.head + 1, game["field.POISON"])
    head = game.head
    assert game.crash().head == head


@pytest.mark.parametrize("large", [False, True])
def test_things_of_your_own_come_back_from_under_both_bands_of_a_duel(gamebuino, clone, large):
    walls = "for y in (2, 5, 9, 12):\n            field.put(y * 4 // cell_size * 39, field.WALL)"
    edit(clone / "snake/world/referee.py", "duel.start()", f"duel.start()\n        {walls}")
    game = Game(gamebuino(clone)).start(opponent=DUEL, large=large).set_off("DOWN")
    assert len(game.cells(WALL)) == 4
    assert game.settle().screen == game.drawn_from_scratch()


def test_a_growing_wall(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "A growing wall")))
    game.start().coil_at(0, 5).eat("RRR")
    assert len(game.cells(WALL)) == 3
    assert game.settle().screen == game.drawn_from_scratch()


@pytest.mark.parametrize("large", [False, True])
def test_a_portal(gamebuino, clone, large):
    game = Game(gamebuino(follow(clone, "A portal"))).start(large=large)
    _, rows = game.size
    game.coil_at(6, 1).walk("UUU")
    assert game.state == PLAY
    assert game.head == (6, rows - 2)
    game.walk("UUU")
    assert game.cells(SEGMENT) == {(6, rows - y) for y in (2, 3, 4, 5)}


def lose_a_life(game):
    game.put_apple(0, 29).press("UP")
    game.wait_until(lambda: game.state != PLAY)
    game.advance(10)
    return game


def test_three_lives_keep_the_score_and_only_the_last_crash_ends_the_game(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "Three lives"))).start()
    game.advance(10)
    for lives in (3, 2, 1):
        assert game.state == READY
        assert game.shows(f"\x03{lives}")
        game.eat("RR")
        lose_a_life(game)
    assert game.state == OVER
    assert game.shows(f"{words.NEW_BEST}6")
    game.advance(5)
    assert (game.start().score, game["rules.lives"]) == (0, 3)


def test_a_game_that_is_left_with_lives_to_spare_hands_nothing_on(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "Three lives"))).start()
    game.eat("RR")
    lose_a_life(game).advance(3, "0:MENU,1:B,2:RIGHT")
    assert (game.start().score, game["rules.lives"]) == (0, 3)
    assert game["records.best"]() == 0


@pytest.mark.parametrize("large", [False, True])
def test_the_lives_never_flicker_and_step_aside_only_for_the_snake(gamebuino, clone, large):
    game = Game(gamebuino(follow(clone, "Three lives"))).start(large=large, speed=3)
    cols, _ = game.size
    game.coil_at(cols - 2, 12).advance(10)
    hearts = game.screen.find(palette.CRASH)
    assert hearts
    for _ in range(8):
        game.eat("U")
        game.put_apple(0, 9)
        assert game.screen.find(palette.CRASH) == hearts
    game.walk("UUU")
    assert game.screen.find(palette.CRASH) == []
    assert game.screen == game.drawn_from_scratch()


def test_the_next_level_keeps_to_the_record_that_the_game_began_with(gamebuino, clone):
    game = Game(gamebuino(follow(clone, "Three lives", "A new level"))).start()
    game.eat("RR")
    assert lose_a_life(game)["modes.mode"] == MAZES[0]
    game.eat("R")
    game.advance(2, "0:MENU,1:B")
    assert game.shows(words.CLASSIC)
    assert game["records.best"]() == 3
    assert game.start()["modes.mode"] == CLASSIC
    game.advance(3, "0:MENU,1:B,2:RIGHT")
    assert game["records.best"]() == 0


def one_file_after(gamebuino, clone, exercise, frames):
    """It has gone up from the middle for this long, at a step in five frames."""
    console = gamebuino(follow(clone, exercise) / "one-file")
    console.advance(frames, "1:UP")
    return console, console.module()


def test_stripes(gamebuino, clone):
    console, game = one_file_after(gamebuino, clone, "Stripes", 10)
    console.advance(15, "0:LEFT")
    assert console.screen.find(game.BODY)
    assert console.screen.find(game.TEXT)


def test_a_door_in_the_wall(gamebuino, clone):
    _, game = one_file_after(gamebuino, clone, "A door in the wall", 100)
    assert game.state == game.PLAY
    assert game.head // game.COLS > 20


def test_a_fence(gamebuino, clone):
    console, game = one_file_after(gamebuino, clone, "A fence", 50)
    assert game.state == game.OVER
    assert console.screen[40, 16] == game.WALL
    assert game.head == 9 * game.COLS + 20


@pytest.mark.slow
def test_the_console_compiles_the_one_file_game_with_all_three(clone, firmware):
    source = (follow(clone, *EXERCISES) / "one-file/code.py").read_bytes()
    board = Board(firmware.read_bytes(), {"code.py": source}, {}, len)
    for _ in range(5):
        board.run_frame()
    assert Screen(board.pixels).find(palette.HEAD)


@pytest.mark.slow
def test_with_all_of_them_it_builds(gbsnake, clone, fresh_build):
    assert gbsnake("build", follow(clone, *SECTIONS))[0] == 0


@pytest.mark.slow
def test_they_all_fit_beside_the_duel(gbsnake, clone, fresh_build, kept_firmware):
    status, printed, _ = gbsnake("check", follow(clone, *SECTIONS.keys() - {"Make room"}))
    assert status == 0
    assert "warning" not in printed


def without(clone, *features):
    for feature in features:
        set_line(clone / "snake/features.py", feature, "False")
    return clone


def test_without_the_duel_it_plays_solo_and_keeps_the_records_of_duels(gamebuino, clone):
    saved = (DATA / "version3.sav").read_bytes()  # a duel was played last
    game = Game(gamebuino(follow(clone, "Make room"), {"snake.sav": saved}))
    game.press("MENU")
    assert not game.shows(words.MENU_FOR)
    game.start().eat("RRR")
    assert game.crash_to_panel().shows(words.NEW_BEST)
    assert game.cells(SEGMENT) == set(game.path)
    assert game.console.files["snake.sav"][200:224] == saved[200:224]


def test_without_the_autopilot_the_title_stays(gamebuino, clone):
    game = Game(gamebuino(without(clone, "AUTOPILOT")))
    game.advance(300)
    assert game.state == TITLE


def test_without_the_bonus_five_apples_bring_none(gamebuino, clone):
    game = Game(gamebuino(without(clone, "BONUS")))
    game.start(mode=WRAP).coil_at(0, 0).eat("RRRRD")
    game.settle().advance(3)
    assert game.bonus is None
    assert game.screen == game.drawn_from_scratch()


@pytest.mark.slow
def test_without_duel_and_autopilot_2000_bytes_are_free(clone, fresh_build, firmware):
    with Console(without(clone, "DUEL", "AUTOPILOT"), firmware=firmware) as console:
        console.advance(20, "1:A,5:UP")
        assert console.screen.find(palette.HEAD)
        assert console.free_heap >= 2000 + MORE_ON_THE_OLDER_FIRMWARE


@pytest.mark.slow
@pytest.mark.parametrize("line", ["history = []", "stats = {'games': [0]}", "last = object()"])
def test_an_object_at_module_level_is_no_trouble(gbsnake, clone, fresh_build, kept_firmware, line):
    name = line.split()[0]
    edit(clone / "snake/world/rules.py", "FRAME_MS = 40", f"{line}\nprint({name})\nFRAME_MS = 40")
    assert gbsnake("run", clone, "--on-firmware", "--frames", 3)[0] == 0


def add_maze(clone, name, rows, number=5):
    picture = "\n".join(rows.get(y, OPEN_ROW) for y in range(15))
    maze = f'    ({number}, "{name}", """{picture}""",\n    ),\n'
    edit(clone / "snake/mazes.py", "    ),\n)", f"    ),\n{maze})")


def add_four_mazes(clone):
    for number, name in enumerate(["A", "B", "C", "NINTH"], 5):
        add_maze(clone, name, {}, number)


STARS = "snake/stars.py"
RULES = "snake/world/rules.py"
SEALED_CORNER = {13: "#" + "." * 18, 14: ".#" + "." * 17}
SLIPS = {
    "NINTH is one mode too many": add_four_mazes,
    " 1 and TWIN have the same number": lambda c: add_maze(c, "TWIN", {}, 2),
    "FAR needs a number from 0 to 7": lambda c: add_maze(c, "FAR", {}, 8),
    "CROSS has a wall on the start": lambda c: add_maze(c, "CROSS", {7: ".........#........."}),
    "BAR has a wall where a duel starts": lambda c: add_maze(c, "BAR", {8: "......#............"}),
    "ROOF has a wall on the score": lambda c: add_maze(c, "ROOF", {0: "#" * 19}),
    "BOX has a sealed-off cell in row 15": lambda c: add_maze(c, "BOX", SEALED_CORNER),
    "THIN needs 19": lambda c: add_maze(c, "THIN", {3: "." * 18}),
    '"LABYRINTH" is too wide': lambda c: add_maze(c, "LABYRINTH", {}),
    "a colour goes from": lambda c: set_constant(c / "snake/palette.py", "HEAD", "0xFF8800"),
    '"MEANDRE" is too wide': lambda c: set_constant(c / "snake/words.py", "MAZE", '"MEANDRE"'),
    "only six speeds have records": lambda c: edit(c / RULES, "80, 40))", "80, 40, 20))"),
    "1 to 255 points, not 300": lambda c: edit(c / STARS, "speed 5\n    (", "\n(300 + 0 * "),
    "needs twelve numbers": lambda c: edit(c / STARS, "speed 5\n    (", "\n(1, "),
    'is "English" or "French"': lambda c: set_line(c / "snake/words.py", "LANGUAGE", '"fr"'),
}  # fmt: skip


@pytest.mark.parametrize("message", SLIPS)
@pytest.mark.parametrize("command", ["run", pytest.param("check", marks=pytest.mark.slow)])
def test_a_slip_is_caught_on_the_laptop_by_name(gbsnake, clone, command, message):
    SLIPS[message](clone)
    status, _, errors = gbsnake(command, clone)
    assert status == 1
    assert message in errors
    if "colour" in message:
        assert "HEAD" in errors
