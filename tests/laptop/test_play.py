"""The real window, on SDL's driver that needs no display, driven by events."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest
from PIL import Image
from pygame._sdl2 import controller

from gbsnake.laptop import play_loop, source_watch
from gbsnake.laptop.controls import KEYS
from gbsnake.laptop.window import WITHIN_LIMIT
from gbsnake.payload.flash import make_bin
from host_shim import Screen
from host_shim.presses import Presses
from snake import palette
from support import DATA, FOR_EVER, IMPORTS, ROOT

HEAD = Screen([palette.HEAD] * 80 * 64).image().getpixel((0, 0))
SAY_PRESSES = (
    IMPORTS + FOR_EVER + "    for b in range(8):\n        if buttons.pressed(b): print(b, end='')"
)


@pytest.fixture
def window(gbsnake, monkeypatch):
    """Plays with a script: a generator that is resumed each time that the window is drawn."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    clock = SimpleNamespace(now=0.0)

    def monotonic():
        clock.now += 1e-4  # so that time passes for a program that is busy, too
        return clock.now

    def sleep(seconds):
        clock.now += seconds

    for module in (play_loop, source_watch):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=monotonic, sleep=sleep))

    def play_with(script, *arguments):
        def flip():
            if next(steps, "done") == "done":
                post(pygame.QUIT)

        steps = script()
        monkeypatch.setattr(pygame.display, "flip", flip)
        return gbsnake("play", *arguments)

    play_with.clock = clock
    return play_with


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))


def tap(*keys):
    for key in keys:
        post(pygame.KEYDOWN, key=key)
        post(pygame.KEYUP, key=key)


def frames(count):
    yield from [None] * count


def area_of(color):
    mask = pygame.mask.from_threshold(pygame.display.get_surface(), color, (1, 1, 1))
    return mask.get_bounding_rects()


def test_snake_by_keys_at_25_frames_a_second(window):
    def script():
        tap(pygame.K_SPACE)
        yield from frames(3)
        (before,) = area_of(HEAD)
        began = window.clock.now
        tap(pygame.K_LEFT)
        yield from frames(25)
        assert area_of(HEAD) == [before.move(-5 * 16, 0)]
        assert window.clock.now - began == pytest.approx(1, abs=0.01)

    assert window(script)[0] == 0


def test_no_tap_is_lost_between_two_frames_nor_its_order(window, write):
    def script():
        tap(pygame.K_w, pygame.K_a, pygame.K_SPACE, pygame.K_SPACE, pygame.K_s, pygame.K_d)
        tap(pygame.K_x, pygame.K_m)
        yield from frames(9)

    assert window(script, write(SAY_PRESSES))[1] == "31404256"


def test_a_held_key_stays_down(window, write):
    def script():
        post(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_W)  # "up" on an AZERTY keyboard
        yield from frames(3)
        post(pygame.KEYUP, key=pygame.K_z)
        yield

    program = write(IMPORTS + FOR_EVER + "    print(buttons.timeHeld(buttons.UP), end='')")
    assert window(script, program)[1] == "01230"


def test_the_window_listens_to_gamepads(window, write):
    def script():
        assert controller.get_init()
        post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
        yield from frames(2)

    controller.quit()
    assert window(script, write(SAY_PRESSES))[1] == "4"


def test_pixels_stay_crisp_at_any_size_and_the_leds_show(window, write):
    def script():
        assert area_of("white")[0].size == (8, 8)
        assert len(area_of((255, 0, 0))) == 8
        pygame.display.set_mode((1000, 777), pygame.RESIZABLE)
        yield
        assert area_of("white")[0].size == (11, 11)

    program = write(IMPORTS + "display.drawPixel(5, 5)\nlights.fill(0xF800)\n" + FOR_EVER)
    assert window(script, program)[0] == 0


def test_a_recording_plays_again_in_both_commands(window, gbsnake, write, tmp_path):
    def script():
        for key in (pygame.K_UP, pygame.K_b, pygame.K_b):
            tap(key)
            yield from frames(3)

    program, replay = write(SAY_PRESSES), tmp_path / "presses.txt"
    assert window(script, program, "--record", replay)[1] == "355"
    assert gbsnake("run", program, "--replay", replay)[1] == "355"
    gif = tmp_path / "out.gif"
    assert window(lambda: frames(12), program, "--replay", replay, "--gif", gif)[1] == "355"
    assert gif.read_bytes().startswith(b"GIF89a")


@pytest.mark.slow
def test_records_are_kept_in_the_data_folder_but_not_from_a_replay(window, data_folder):
    tour = Presses.parse((DATA / "tour.txt").read_text())
    key_of = {button: key for key, button in KEYS.items()}

    def by_hand():
        for frame in range(1, tour.end):
            tap(*(key_of[button] for button in tour.at(frame)))
            yield

    window(lambda: frames(tour.end), "--replay", DATA / "tour.txt", "--scale", 1)
    assert not list(data_folder.iterdir())
    window(by_hand, "--scale", 1)
    assert (data_folder / "snake.sav").read_bytes()[4:6] == b"\x09\0"
    window(lambda: frames(1))
    assert (data_folder / "snake.sav").read_bytes()[516:518] == b"\x09\0"


def test_closing_the_window_in_a_round_keeps_the_record(window, data_folder):
    tour = Presses.parse((DATA / "tour.txt").read_text())
    key_of = {button: key for key, button in KEYS.items()}

    def until_three_apples():
        for frame in range(1, 450):
            tap(*(key_of[button] for button in tour.at(frame)))
            yield

    window(until_three_apples, "--scale", 1)
    assert (data_folder / "snake.sav").read_bytes()[4] > 0


@pytest.mark.slow
def test_breakouts_best_score_lasts_between_runs_and_belongs_to_its_folder(
    window, gbsnake, tmp_path, fresh_build
):
    def lose_three_balls():
        for _ in range(30):
            tap(pygame.K_SPACE)
            yield from frames(15)

    def best_of(program):
        window(lambda: frames(2), program, "--gif", tmp_path / "start.gif")
        with Image.open(tmp_path / "start.gif") as animation:
            animation.seek(animation.n_frames - 1)
            return animation.convert("RGB").crop((88, 0, 224, 28)).tobytes()

    mine, yours = (
        shutil.copytree(ROOT / "examples/breakout", tmp_path / owner / "breakout")
        for owner in ("mine", "yours")
    )
    none_yet = best_of(mine)
    window(lose_three_balls, mine, "--scale", 1)
    assert best_of(mine) != none_yet
    assert best_of(yours) == none_yet
    gbsnake("build", mine)
    assert best_of(mine / "cartridge") == best_of(mine)


def test_deploy_keeps_breakouts_best_score(deploy, drive, tmp_path, data_folder, fresh_build):
    best = (321).to_bytes(3, "little")
    game = shutil.copytree(ROOT / "examples/breakout", tmp_path / "breakout")
    (game / "breakout.sav").write_bytes(bytes(3))  # a stray one must not replace the player's
    (drive / "breakout.sav").write_bytes(best)
    assert deploy(game)[0] == 0
    assert (drive / "breakout.sav").read_bytes() == best
    assert best in [copy.read_bytes() for copy in data_folder.rglob("*.sav")]


def test_a_recording_starts_from_the_menu_of_a_fresh_drive(window, gbsnake, data_folder, tmp_path):
    def script():
        tap(pygame.K_SPACE, pygame.K_UP)
        yield from frames(20)

    sample = (DATA / "version2.sav").read_bytes()  # last played: a maze
    (data_folder / "snake.sav").write_bytes(sample)
    replay, live, again = (tmp_path / name for name in ("replay.txt", "live.gif", "again.gif"))
    window(script, "--record", replay, "--gif", live)
    gbsnake("run", "--replay", replay, "--gif", again)
    with Image.open(live) as first, Image.open(again) as second:
        for picture in (first, second):
            picture.seek(picture.n_frames - 1)
        assert first.convert("RGB").tobytes() == second.convert("RGB").tobytes()
    assert (data_folder / "snake.sav").read_bytes()[4:124] == sample[4:124]


def test_closing_early_does_not_cut_a_replay_that_is_being_continued(window, write):
    replay = write("1:A\n90:END\n", "replay.txt")
    window(lambda: frames(3), write(SAY_PRESSES), "--replay", replay, "--record", replay)
    assert replay.read_text() == "1:A\n90:END\n"


def test_without_focus_it_stands_still_and_then_does_not_rush(window, write):
    def script():
        yield from frames(4)
        post(pygame.WINDOWFOCUSLOST)
        yield from frames(50)
        post(pygame.WINDOWFOCUSGAINED)
        began = window.clock.now
        yield from frames(5)
        assert window.clock.now - began == pytest.approx(0.2, abs=0.05)

    assert window(script, write(IMPORTS + FOR_EVER + "    print(end='x')"))[1] == "x" * 10


@pytest.mark.slow
def test_on_the_firmware_the_window_has_gauges(window, write, kept_firmware):
    def script():
        while not area_of(WITHIN_LIMIT):
            yield
        assert len(area_of("red")) == 1

    program = write(IMPORTS + "begin()\n" + FOR_EVER + "    display.clear(0xF800)")
    assert window(script, program, "--on-firmware")[0] == 0


@pytest.mark.slow
def test_a_bin_for_the_sd_card_plays_on_its_own_firmware(window, write, firmware):
    def script():
        while not area_of(WITHIN_LIMIT):
            yield
        tap(pygame.K_SPACE)
        yield from frames(10)

    source = SAY_PRESSES.replace(FOR_EVER, "begin()\n" + FOR_EVER)
    game = write(make_bin(firmware.read_bytes(), {"code.py": source.encode()}, 1), "Game.bin")
    assert window(script, game)[:2] == (0, "4")


def test_saving_a_file_restarts_and_a_mistake_keeps_the_window(window, write):
    def script():
        yield from frames(30)
        for text in ("oops(", "print('mended')"):
            write(text, "part.py")
            yield from frames(30)

    write("print('first')", "part.py")
    status, printed, errors = window(script, write(IMPORTS + "import part\n" + FOR_EVER))
    assert status == 0
    assert printed == "first\nmended\n"
    assert 'File "part.py", line 1' in errors


def test_saving_a_png_or_its_settings_shows_at_once_and_a_damaged_one_keeps_the_window(
    window, write
):
    def script():
        yield from frames(15)
        assert area_of("white")[0].size == (32, 8)
        Image.new("RGB", (4, 2), "white").save(png)
        yield from frames(15)
        assert area_of("white")[0].size == (32, 16)
        png.write_bytes(b"")
        yield from frames(15)
        Image.new("RGB", (6, 3), "white").save(png)
        yield from frames(15)
        assert area_of("white")[0].size == (48, 24)
        write("[tool.gbsnake.sprites]\ndot = { frames = 2 }", "pyproject.toml")
        yield from frames(15)
        assert area_of("white")[0].size == (24, 24)

    png = write("", "art/dot.png")
    Image.new("RGB", (4, 1), "white").save(png)
    write("[tool.gbsnake.sprites]\ndot = { frames = 1 }", "pyproject.toml")
    draw = "import sprites\ndisplay.drawImage(0, 0, bytearray(sprites.DOT[0]))\n"
    status, _, errors = window(script, write(IMPORTS + draw + FOR_EVER))
    assert status == 0
    assert "art/dot.png is damaged" in errors
    assert errors.count("restarting") == 4


def test_an_error_at_the_start_exits_1(window, write):
    status, _, errors = window(lambda: frames(5), write("1 // 0"))
    assert status == 1
    assert "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    "source", ["while True: pass", "import time\ntime.sleep(50)", "print('ended')"]
)
def test_the_window_closes_whatever_the_program_does(window, write, source):
    assert window(lambda: frames(3), write(source))[0] == 0
    assert window.clock.now < 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_points_to_run():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    done = subprocess.run(
        [sys.executable, "-m", "gbsnake", "play"], env=environment, capture_output=True, timeout=60
    )
    assert done.returncode == 1
    assert done.stdout == b""
    assert b"gbsnake run" in done.stderr


def test_creating_a_module_that_was_missing_restarts(window, write):
    def script():
        yield from frames(30)
        write("import late")
        yield from frames(30)
        write("print('found')", "late.py")
        yield from frames(30)

    status, printed, errors = window(script, write(IMPORTS + FOR_EVER))
    assert status == 0
    assert printed == "found\n"
    assert "no module named 'late'" in errors


NEXT_LEVEL = f"""{IMPORTS}import random
level = open("my.sav", "rb").read()[0]
print("level", level)
{FOR_EVER}    if buttons.pressed(buttons.A):
        level += 1
        print(level, random.randrange(99))
        open("my.sav", "wb").write(bytes([level]))
"""
MAKES_THE_SAVE = """import storage
storage.remount("/", False)
file = open("my.sav", "ab")
if not file.tell():
    file.write(bytes([1]))
"""


@pytest.fixture
def levels(write):
    write('[tool.gbsnake.save]\nfile = "my.sav"', "pyproject.toml")
    write(MAKES_THE_SAVE, "boot.py")
    return write(NEXT_LEVEL).parent


def press_a():
    tap(pygame.K_SPACE)
    yield from frames(15)


def test_a_recording_carries_its_save_its_seed_and_the_version(window, gbsnake, levels):
    window(press_a, levels)
    replay = levels / "replay.txt"
    played = window(press_a, levels, "--record", replay)[1]
    assert played.startswith("level 2\n3 ")
    assert gbsnake("run", levels, "--replay", replay) == (0, played, "")
    assert window(lambda: frames(15), levels, "--replay", replay)[1] == played
    assert "\n# seed: " in replay.read_text()
    assert replay.read_text().startswith("# game version: ")


SAYS_ITS_LUCK = f"{IMPORTS}import random\nbegin()\nprint(random.getrandbits(30))\n"


@pytest.mark.parametrize("option", ["", "--record", "--save", "--on-firmware"])
def test_each_game_has_other_luck(window, levels, write, option, request):
    write(f"{SAYS_ITS_LUCK}{FOR_EVER}")
    values = {"--record": [levels / "replay.txt"], "--save": [write("7", "../seven.sav")]}
    options = [option, *values.get(option, [])] if option else []
    if option == "--on-firmware":
        request.getfixturevalue("kept_firmware")
    first, second = (int(window(lambda: frames(60), levels, *options)[1]) for _ in range(2))
    assert first != second


def test_a_game_that_reloads_has_other_luck_each_time(window, write):
    game = write(f"{SAYS_ITS_LUCK}import supervisor\nwaitForUpdate()\nsupervisor.reload()")
    first, second, *_ = window(lambda: frames(20), game)[1].split()
    assert first != second


def test_run_and_a_replay_without_a_seed_have_the_same_luck_each_time(window, gbsnake, write):
    game, replay = write(f"{SAYS_ITS_LUCK}{FOR_EVER}"), write("2:END", "../replay.txt")
    usual = gbsnake("run", game)[1]
    assert gbsnake("run", game)[1] == usual
    assert window(lambda: frames(3), game, "--replay", replay)[1] == usual


def test_a_seed_from_the_clock_is_named_only_where_presses_must_repeat(window, write):
    game = write(f"{IMPORTS}import random, time\nrandom.seed(int(time.monotonic()))\n{FOR_EVER}")
    replay = game.with_name("replay.txt")
    assert window(lambda: frames(2), game)[2] == ""
    for option in ("--record", "--replay"):
        assert "from the clock" in window(lambda: frames(2), game, option, replay)[2]


def test_a_given_save_is_recorded_and_left_alone(window, gbsnake, levels, write, data_folder):
    save, replay = write(b"\7", "../seven.sav"), levels / "replay.txt"
    played = window(press_a, levels, "--save", save, "--record", replay)[1]
    assert played.startswith("level 7\n8 ")
    assert gbsnake("run", levels, "--replay", replay)[1] == played
    assert save.read_bytes() == b"\7"
    assert not list(data_folder.rglob("*.sav"))


def test_after_a_restart_the_recording_has_the_new_start(window, gbsnake, levels, write):
    def script():
        yield from press_a()
        write(NEXT_LEVEL + "# edited")
        yield from frames(30)
        yield from press_a()

    replay = levels / "replay.txt"
    played = window(script, levels, "--record", replay)[1]
    status, printed, errors = gbsnake("run", levels, "--replay", replay)
    assert printed.startswith("level 2\n3 ")
    assert played.endswith(printed)
    assert (status, errors) == (0, "")


def test_a_replay_restarts_from_its_own_save_and_is_continued_with_its_seed(window, levels, write):
    def script():
        yield from frames(15)
        write(NEXT_LEVEL + "# edited")
        yield from frames(30)

    start = "# seed: 7\n# save: my.sav, 1 byte:\n#   05\n"
    replay = write(start + "1:A\n", "../replay.txt")
    lines = window(script, levels, "--replay", replay, "--record", replay)[1].splitlines()
    assert lines[0] == "level 5"
    assert lines[:2] == lines[2:]
    assert start in replay.read_text()


def test_a_file_that_is_not_kept_is_named(window, levels, write):
    write("", "pyproject.toml")
    assert 'file = "my.sav"' in window(press_a, levels)[2]
