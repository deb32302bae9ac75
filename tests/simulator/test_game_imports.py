"""A game's unit tests import its modules with no set-up, and other projects notice nothing."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

PYTEST = [Path(sysconfig.get_path("scripts"), "pytest")]
PYTHON_M = [sys.executable, "-m", "pytest"]
RULES = """
from gamebuino_meta import buttons, color, display
from micropython import const as also_const

LIVES = const({})

def step(x):
    display.drawPixel(x, 0, color.RED)
    return x + 1 if buttons.pressed(buttons.RIGHT) else x
"""
TESTS = """
import rules
from gamebuino_meta import buttons

def test_lives():
    import rules as again
    assert again is rules
    assert rules.LIVES == {}

def test_a_button_can_be_faked(monkeypatch):
    assert rules.step(3) == 3
    monkeypatch.setattr(buttons, "pressed", lambda button: button == buttons.RIGHT)
    assert rules.step(3) == 4
"""
NO_CHANGE = """
import builtins, importlib.util, sys

def test_nothing_was_added():
    assert not hasattr(builtins, "const")
    assert not any("GameImports" in repr(finder) for finder in sys.meta_path)
    for name in ("rules", "gamebuino_meta", "micropython"):
        assert importlib.util.find_spec(name) is None
"""


@pytest.fixture
def game(write):
    def write_game(name="game", tests="tests", lives=3):
        write(RULES.format(lives), f"{name}/rules.py")
        write(TESTS.format(lives), f"{name}/{tests}/test_{name}.py")
        return write("import rules\nraise SystemExit('the game ran')", f"{name}/code.py").parent

    return write_game


def report(folder, command=PYTEST, *arguments):
    quick = ["-q", "-p", "no:hypothesispytest", "-p", "no:xdist"]
    done = subprocess.run(
        [*command, *quick, *arguments], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


@pytest.mark.parametrize("tests", ["tests", "."])
@pytest.mark.parametrize("command", [PYTEST, PYTHON_M], ids=["pytest", "python -m"])
def test_a_test_imports_the_rules(command, tests, game):
    assert "2 passed" in report(game(tests=tests), command)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("conftest.py", ""),
        ("tests/conftest.py", "import rules"),
        ("pytest.ini", "[pytest]\npythonpath = ."),
    ],
)
def test_a_conftest_or_a_pythonpath_of_the_games_own_does_no_harm(name, text, game, write):
    write(text, f"game/{name}")
    assert "2 passed" in report(game().parent, PYTEST, "game")


def test_two_games_and_another_project_share_a_run(game, write):
    game("first", lives=3)
    game("second", lives=5)
    other = write(NO_CHANGE, "other/test_other.py")
    assert "5 passed" in report(other.parents[1])


def test_a_project_with_a_code_py_for_another_board_sees_no_change(write):
    write("import board\nimport rules")
    write("", "rules.py")
    assert "1 passed" in report(write(NO_CHANGE, "tests/test_other.py").parents[1])


def test_a_project_that_lies_in_a_games_folder_sees_no_change(game, write):
    write("", "game/other/pyproject.toml")
    write(NO_CHANGE, "game/other/test_other.py")
    assert "1 passed" in report(game() / "other")


def test_a_module_with_a_main_loop_fails_with_advice(game, write):
    folder = game()
    write("from gamebuino_meta import *\nwhile True:\n    waitForUpdate()", "game/rules.py")
    assert "Keep the main loop in code.py" in report(folder)


LEVELS = '''
import os

FIRST = open("levels.txt").read()

def read(name):
    """
    >>> read("/levels.txt")
    'ours'
    """
    with open(name) as file:
        return file.read()

def maps():
    return os.listdir("maps")
'''
LEVEL_TESTS = """
import levels

def test_the_module_reads_the_games_files():
    assert levels.FIRST == levels.read("levels.txt") == levels.read("/levels.txt") == "ours"
    assert levels.maps() == ["1.txt"]

def test_a_test_keeps_its_own_paths(tmp_path, monkeypatch):
    assert open("levels.txt").read() == "another"
    (tmp_path / "levels.txt").write_text("made up")
    assert levels.read(str(tmp_path / "levels.txt")) == "made up"
    monkeypatch.chdir(tmp_path)
    assert levels.read("levels.txt") == "made up"
"""


@pytest.mark.parametrize("tests", ["tests", "."])
def test_a_module_finds_its_files_from_any_folder(tests, game, write):
    write(LEVELS, "game/levels.py")
    write(LEVEL_TESTS, f"game/{tests}/test_levels.py")
    write("ours", "game/levels.txt")
    write("", "game/maps/1.txt")
    write("another", "levels.txt")
    assert "4 passed" in report(game().parent, PYTEST, "game")


@pytest.mark.parametrize("command", [PYTEST, PYTHON_M], ids=["pytest", "python -m"])
def test_doctests_run_without_running_the_game(command, game, write):
    write(LEVELS, "game/levels.py")
    write("ours", "game/levels.txt")
    for name in ("boot.py", "cartridge/code.py", "cartridge/boot.py"):
        write("1 / 0", f"game/{name}")
    said = report(game(), command, "--doctest-modules")
    assert "3 passed" in said
    assert "error" not in said
