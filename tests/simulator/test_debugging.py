"""breakpoint() and pdb work in a game, even when it is started from another folder."""

import itertools
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from host_shim import Console, ProgramError
from host_shim.simulator import runner
from support import FOR_EVER, IMPORTS

RULES = """
def double(x):
    y = x * 2
    return y
"""
GAME = f"""{IMPORTS}import rules
def play(lives):
    print("before")
    breakpoint()
    print("after", rules.double(lives))
play(3)
{FOR_EVER}"""


@pytest.fixture
def game(write):
    write(RULES, "game/rules.py")
    return write(GAME, "game/code.py").parent


def typing(lines, folder, *arguments, **variables):
    """Run Python with these arguments, type `lines` into it, and return all that it prints."""
    environment = os.environ | {"PYTHONBREAKPOINT": "", "SDL_VIDEODRIVER": "dummy"} | variables
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=lines,
        cwd=folder,
        env=environment | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout


@pytest.mark.parametrize("where", [".", ".."])
def test_run_gives_a_prompt_in_the_games_frame(game, where):
    said = typing("p lives * 111\nc\n", game / where, "-m", "gbsnake", "run", game)
    assert said.index("before") < said.index("(Pdb) 333") < said.index("after 6")
    assert f"{game / 'code.py'}(" in said


def test_play_gives_a_prompt_and_quitting_it_is_no_crash(game):
    said = typing("p lives * 111\nq\ny\n", game.parent, "-m", "gbsnake", "play", game)
    assert "(Pdb) 333" in said
    assert "Traceback" not in said


def test_stepping_stays_in_the_game_and_shows_what_it_prints(game):
    said = typing("s\n" * 9 + "p 'end'\nc\n", game.parent, "-m", "gbsnake", "run", game)
    assert "-> y = x * 2" in said
    assert "host_shim" not in said
    assert said.index("after 6") < said.index("'end'")


def test_the_prompt_knows_the_games_files_by_their_names(game):
    said = typing("b rules.py:4\nc\np y * 111\nc\n", game.parent, "-m", "gbsnake", "run", game)
    assert "(Pdb) 666" in said


def test_python_m_pdb_stops_in_a_module_of_the_game(game):
    lines = f"b {game / 'rules.py'}:4\nc\np y * 111\nq\n"
    command = "-m", "pdb", "-m", "gbsnake", "run", game
    assert "(Pdb) 666" in typing(lines, game.parent, *command, PYTHONBREAKPOINT="0")


def test_the_fixture_gives_a_prompt_though_output_is_captured(game, write):
    test = write("def test_it(gamebuino):\n    gamebuino('.').advance()", "game/test_it.py")
    said = typing("p lives * 111\ns\ns\ns\nc\n", game.parent, "-m", "pytest", "-q", test)
    assert "(Pdb) 333" in said
    assert "host_shim" not in said
    assert "1 passed" in said
    assert "1 failed" not in typing("q\n", game.parent, "-m", "pytest", "-q", test)


def test_a_long_stop_is_not_taken_for_a_stuck_game(write, monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(runner, "time", SimpleNamespace(thread_time=lambda: clock.now))
    monkeypatch.setattr(sys, "breakpointhook", lambda: setattr(clock, "now", clock.now + 3600))
    source = f"{IMPORTS}{FOR_EVER}    breakpoint()\n    for i in range(999): pass"
    with Console(write(source)) as console:
        console.advance(20)
    assert clock.now == 20 * 3600


def test_a_game_that_is_stuck_is_still_stopped(write, monkeypatch):
    monkeypatch.setattr(runner, "time", SimpleNamespace(thread_time=itertools.count().__next__))
    monkeypatch.setenv("PYTHONBREAKPOINT", "0")
    monkeypatch.setattr(sys, "breakpointhook", sys.__breakpointhook__)
    source = "for i in range(99999): breakpoint()"
    with Console(write(source)) as console, pytest.raises(ProgramError, match="never waits"):
        console.advance()


def test_the_firmware_says_that_it_has_no_debugger(game, gbsnake, kept_firmware):
    status, _, errors = gbsnake("run", game, "--on-firmware")
    assert status == 1
    assert "leave out --on-firmware" in errors
