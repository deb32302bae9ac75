import re
import sys

import pytest
from PIL import Image

from gbsnake.check import verdict
from gbsnake.payload.selection import select_files
from gbsnake.project.target import resolve
from gbsnake.trial.pace import FrameTime
from gbsnake.trial.trial import Meter, Trial
from support import CARTRIDGE, FOR_EVER, IMPORTS, ROOT, files_in

PROBLEMS = [
    ("x = 1\nprint(f'{x}')", "code.py:2: the console's Python has no f-strings"),
    ("x = [*'ab']", "code.py:1: the console's Python has no * inside"),
    ("def f(a, /): pass", "code.py:1: the console's Python has no / among"),
    ("\nif x\n", "code.py:2: "),
    ("\nimport json", "code.py:2: the console has no module json"),
    ("def f():\n    from typing import List\nf()", "code.py:2: the console has no module typing"),
    ("from gamebuino_meta import sound", "code.py:1: gamebuino_meta has no sound"),
    ("from gamebuino_meta.display import clear", "no module gamebuino_meta.display"),
    ("import gamebuino_meta as gb\ngb.display.getPixel(0, 0)", ":2: display has no getPixel"),
    (IMPORTS + "d = display\nd.fillrect()", ":3: display has no fillrect; did you mean fillRect?"),
    (IMPORTS + "def f():\n    return color.MAGENTA\nf()", ":3: color has no MAGENTA"),
    ("import random\nrandom.shuffle([])", ":2: random has no shuffle"),
    ("frozenset()", ":1: the console's Python has no frozenset"),
    ("try:\n    import ujson\nexcept ImportError:\n    import json", ":4: the console has no"),
    ("\ufeffx = 1", "code.py:1: the file starts with a byte-order mark"),
    ("x = 1\nprint(y)", "code.py:2: "),
    ("\n'a'.capitalize()", "code.py:2: "),
    ("\nbreakpoint()", "code.py:2: breakpoint() was left in"),
    ("import pdb\n\npdb.set_trace()", "code.py:3: pdb.set_trace() was left in"),
    ("score = 0\ndef eat():\n    score += 10\neat()", "code.py:3: score is used before it has"),
]
FINE = [
    "if False:\n    import typing\ndef f(x: typing.Any) -> complex: pass",
    "try:\n    import typing\nexcept ImportError:\n    pass",
    "import board, analogio\nboard.A0",
    IMPORTS + "def f(color):\n    return color.red\nformat = 1\nprint(format)\nN = const(1)",
    "# café\r\nif 1:\r\n\tx = 1\r\n",
    "# a long comment\n" * 600,
]


@pytest.mark.parametrize(("source", "problem"), PROBLEMS, ids=range(len(PROBLEMS)))
def test_a_problem_has_its_file_and_line(gbsnake, write, source, problem):
    status, printed, _ = gbsnake("check", write(source))
    assert status == 1
    assert problem in printed


@pytest.mark.parametrize("source", FINE, ids=range(len(FINE)))
def test_what_would_start_passes(gbsnake, write, source):
    assert gbsnake("check", write(source))[0] == 0


@pytest.mark.usefixtures("fresh_build")
@pytest.mark.parametrize("line", ["x = 1_000", "x = const(1.5)"])
def test_the_compiler_has_the_last_word(gbsnake, write, line):
    assert "code.py:2: the 1.9.3 compiler refuses" in gbsnake("check", write("\n" + line))[1]


def test_deploy_refuses_a_breakpoint(deploy, drive, write):
    write("def later():\n    breakpoint()", "rules.py")
    status, printed, _ = deploy(write("import rules\nrules.later()"))
    assert status == 1
    assert printed.count("rules.py:2: ") == 1
    assert not (drive / "code.py").exists()


@pytest.mark.parametrize(
    ("own", "code", "status"),
    [
        ("board.py", "from board import SIZE", 1),
        ("board.py", "import board", 1),
        ("Board.py", "import board as b\nb.SIZE", 1),
        ("lib/time.py", "from time import *\nsleep(SIZE)", 1),
        ("board/__init__.py", "import board\nboard.SIZE, board.A0", 1),
        ("math/vectors.py", "from math.vectors import SIZE", 1),
        ("random.py", "import random\nrandom.seed(1)", 0),
        ("board.py", "x = 1", 0),
    ],
)
def test_a_module_named_like_one_of_the_consoles(gbsnake, write, own, code, status):
    write("SIZE = 3", own)
    found, printed, _ = gbsnake("check", write(code).parent)
    assert found == status
    assert re.search(rf"{own}:1: .*; rename (the folder )?(board|Board|time|math|random)", printed)


@pytest.mark.parametrize(
    ("own", "code"),
    [("Board.py", "import Board"), ("kit/board.py", "import kit.board"), ("time/a.txt", "")],
)
def test_a_name_like_that_is_fine_where_the_console_reaches_it(gbsnake, write, own, code):
    write("SIZE = 3", own)
    assert gbsnake("check", write(code).parent)[1].endswith("no problem found.\n")


@pytest.mark.parametrize("has_png", [False, True])
@pytest.mark.parametrize("code", ["import sprites\nsprites.HERO", "from sprites import HERO"])
def test_a_picture_that_a_missing_sprite_could_have_come_from(gbsnake, write, code, has_png):
    art = write("", "art/notes.txt").parent
    for name in ["hero.bmp", "coin.png"] if has_png else ["hero.bmp"]:
        Image.new("RGB", (8, 8)).save(art / name)
    status, printed, _ = gbsnake("check", write(code).parent)
    assert status == 1
    assert "art/hero.bmp" in printed


DEEP = IMPORTS + "begin()\ndef f(n):\n    f(n - 1) if n > 1 else waitForUpdate()\n" + FOR_EVER


@pytest.mark.parametrize("has_firmware", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_frame_from_too_deep_a_call_fails(gbsnake, write, request, fresh_build, has_firmware):
    if has_firmware:
        request.getfixturevalue("kept_firmware")
    write("[tool.gbsnake]\nstack = 2560", "pyproject.toml")
    status, _, errors = gbsnake("check", write(DEEP + "    if buttons.pressed(4): f(6)"))
    assert status == 1
    assert "the console resets here" in errors
    assert "With stack = 2560" in errors


def test_without_a_firmware_a_crash_on_the_simulator_is_a_warning(gbsnake, write):
    status, printed, _ = gbsnake("check", write(DEEP + "    if buttons.pressed(4): 1 // 0"))
    assert status == 0
    assert re.search(r"(?s)warning: .* on the simulator.*line 7.*ZeroDivision", printed)
    assert gbsnake("check", write("import board\n1 // 0"))[1].endswith("no problem found.\n")


def test_imported_files_are_checked_too(gbsnake, write):
    write("\n\nimport enum", "lib/helper.py")
    write(b"M\6\0\x1f", "fast.mpy")
    write(CARTRIDGE["snake.mpy"][:999], "snake.mpy")
    printed = gbsnake("check", write("import helper, fast, snake"))[1]
    assert "helper.py:3: the console has no module enum" in printed
    assert "fast.mpy:1: the console cannot load this" in printed
    assert "snake.mpy:1: this is cut short" in printed


@pytest.mark.parametrize(("size", "status"), [(13_824, 0), (13_825, 1)])
def test_the_drive_is_counted_in_clusters(gbsnake, write, size, status):
    write(bytes(size), "level.bin")
    result = gbsnake("check", write("x = 1").parent)
    assert result[0] == status
    assert ("need 14,848 bytes" in result[1]) == bool(status)


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that other systems refuse")
@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["what?.txt"], "cannot have '?'"),
        (["notes."], "cannot have '.'"),
        (["Maps/a.txt", "maps/b.txt"], "Maps and maps are one name"),
        (["map.txt", "MAP.txt"], "are one name"),
    ],
)
def test_names_that_the_drive_cannot_hold(gbsnake, write, names, words):
    for name in names:
        write("", name)
    status, printed, _ = gbsnake("check", write("x = 1").parent)
    assert status == 1
    assert words in printed


def test_far_too_many_files_are_refused_at_once(gbsnake, write):
    for number in range(501):
        write("", f"{number}.txt")
    assert "holds over 500 files" in gbsnake("check", write("x = 1").parent)[2]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("display.print('été')", "the screen cannot show é"),
        ("display.drawImage(0, 0, b'')", "the console throws an image away"),
        ("waitForUpdate()", "firmware 0.0.2 crashes unless begin()"),
    ],
)
def test_warnings(gbsnake, write, line, warning):
    status, printed, _ = gbsnake("check", write(IMPORTS + line))
    assert status == 0
    assert f"code.py:2: warning: {warning}" in printed


def test_in_a_games_folder_it_says_that_the_default_is_snake(gbsnake, write, monkeypatch):
    monkeypatch.chdir(write("x = 1").parent)
    assert "add a dot: `gbsnake run .`" in gbsnake("run", "--frames", 1)[2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
@pytest.mark.parametrize("whole", [False, True])
def test_every_command_sees_links_and_empty_folders(gbsnake, deploy, drive, write, tmp_path, whole):
    main = write("import os, art, kit.pen\nprint(art.N, kit.pen.N, os.listdir('saves'))")
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/pen.py").write_text("N = 1")
    links = {"art.py": "kit/pen.py", "kit": "kit", "kit/loop": "kit", "nowhere.py": "gone"}
    for name, leads_to in links.items():
        (main.parent / name).symlink_to(tmp_path / leads_to)
    (main.parent / "saves").mkdir()
    game, before = main.parent if whole else main, set(files_in(drive))
    assert gbsnake("run", game)[1] == "1 1 []\n"
    assert deploy(game)[0] == 0
    assert set(files_in(drive)) - before == {"code.py", "art.py", "kit/pen.py"}
    assert (drive / "saves").is_dir()


def test_a_folder_goes_whole_and_a_file_with_what_it_uses(write):
    for name in ("art.py", "other.py", "map.txt", "README.md", "test_it.py", ".git/x", "snake.sav"):
        write("", name)
    main = write("import art\nopen('map.txt')", "main.py")
    assert set(select_files(resolve(main.parent))) == {"code.py", "art.py", "other.py", "map.txt"}
    assert set(select_files(resolve(main))) == {"code.py", "art.py", "map.txt"}


@pytest.mark.parametrize("program", [(), (ROOT / "cartridge",), (ROOT / "snake",)])
def test_snake_passes(gbsnake, program):
    assert gbsnake("check", *program)[0] == 0


def test_the_last_line_counts_the_warnings_and_points_to_profile(gbsnake, write):
    assert gbsnake("check", write("x = 1"))[1].endswith(": no problem found.\n")
    printed = gbsnake("check", write(IMPORTS + "display.print('é')\n" + FOR_EVER))[1]
    assert ": 2 warnings. `gbsnake profile`" in printed.splitlines()[-1]


@pytest.mark.parametrize(("spare", "is_warned"), [(280, True), (450, False)])
def test_under_300_bytes_of_heap_are_a_warning(gbsnake, write, monkeypatch, spare, is_warned):
    trial = Trial("0.0.2", Meter(least_free=spare, frames=[FrameTime(0, 1.0)]), "")
    monkeypatch.setattr(verdict, "image_if_kept", lambda: b"image")
    monkeypatch.setattr(verdict, "try_out", lambda *_: trial)
    monkeypatch.setattr(verdict, "fails_only_on_0_0_5", lambda *_: False)
    assert (": 1 warning." in gbsnake("check", write("x = 1"))[1]) == is_warned


@pytest.mark.parametrize("whole", [False, True])
def test_a_module_may_be_called_settings(gbsnake, write, whole):
    write("SPEED = 2", "settings.py")
    write("x = 1", "boot.py")
    main = write("import settings\nprint(settings.SPEED)")
    game = main.parent if whole else main
    status, printed, _ = gbsnake("check", game)
    assert status == 0
    assert "settings.py:1: warning: the console runs this at power-on, in place of boot" in printed
    assert set(select_files(resolve(game))) == {"code.py", "boot.py", "settings.py"}


def test_a_single_file_has_nothing_to_do_with_a_settings_txt_beside_it(gbsnake, write):
    write("volume: very loud", "settings.txt")
    main = write("print(7)", "pong.py")
    assert gbsnake("check", main)[1].endswith("no problem found.\n")
    assert gbsnake("run", main)[1] == "7\n"


def test_a_code_py_that_another_file_replaces_is_not_dropped_in_silence(gbsnake, write):
    write("x = 2", "code.txt")
    assert "code.txt goes in place of code.py" in gbsnake("check", write("x = 1").parent)[1]


@pytest.mark.parametrize(
    ("code", "going"),
    [
        ('"""From art/hero.png."""', set()),
        ("open('art/map1.bin')", {"art/map1.bin"}),
        ("open('/art/map%d.bin' % 1)", {"art/map1.bin"}),
        ("open('art/%s.png' % 'hero')", {"art/map1.bin", "art/hero.png"}),
        ("import os\nos.listdir('art')", {"art/map1.bin", "art/convert.py", "art/hero.png"}),
    ],
)
def test_art_stays_on_the_laptop_unless_it_is_opened(write, code, going):
    for name in ("map1.bin", "convert.py", "hero.png"):
        write("import PIL", f"art/{name}")
    assert set(select_files(resolve(write(code).parent))) == {"code.py", *going}


def test_a_large_file_that_nothing_names_is_a_warning(gbsnake, write):
    for name in ("shot.png", "named.bin", "map1.bin"):
        write(bytes(513), name)
    write(bytes(512), "small.bin")
    printed = gbsnake("check", write("open('named.bin')\nopen('map%d.bin' % 1)").parent)[1]
    assert "warning: shot.png takes 1,024 bytes of drive" in printed
    assert 'leave-out = ["shot.png"]' in printed
    assert ": 1 warning." in printed


def test_only_play_and_run_take_a_bin(gbsnake, write):
    assert "only `play` and `run` take it" in gbsnake("check", write(b"", "PONG.bin"))[2]


@pytest.mark.slow
@pytest.mark.usefixtures("fresh_build", "kept_firmware")
def test_a_folder_for_the_card_inside_the_game_stays_off_the_drive(gbsnake, write):
    game = write(IMPORTS + "begin()\n" + FOR_EVER).parent
    assert gbsnake("build", game, "--sd", game / "card")[0] == 0
    assert set(select_files(resolve(game))) == {"code.py"}


@pytest.mark.usefixtures("fresh_build")
def test_a_list_that_the_import_would_copy_is_a_warning_only_as_source(gbsnake, write):
    write("things = []\nkeep = {'t': things}", "store.py")
    game = write("import store\nstore.things.append(1)\nprint(store.keep)").parent
    assert "store.py:2: warning: " in gbsnake("check", game)[1]
    assert "warning" not in gbsnake("build", game)[1]


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("print(open('level1.py').read())", 0),
        ("print(open('level%d.py' % 1).read())", 0),
        ("import level1\nprint(open('level1.py').read())", 1),
        ("exec(open('level1.py').read())", 1),
    ],
)
def test_a_py_file_that_is_only_opened_as_data_need_not_be_python(gbsnake, write, source, status):
    write("#..@..#\n|.....|", "level1.py")
    found, printed, _ = gbsnake("check", write(source).parent)
    assert found == status
    assert "level1.py:2: " in printed


@pytest.mark.parametrize("name", ["'level1.py'", "'level%d.py' % 1"])
def test_a_mistake_in_a_file_that_is_imported_as_well_as_opened_is_a_problem(gbsnake, write, name):
    write("def later():\n    return undefined", "level1.py")
    game = write(f"import level1\nlevel1.later(open({name}).read())").parent
    status, printed, _ = gbsnake("check", game)
    assert status == 1
    assert "level1.py:2: " in printed
    assert "never runs" not in printed
