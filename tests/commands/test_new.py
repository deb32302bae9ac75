"""`gbsnake new`, and the game that it writes."""

import errno
import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from gbsnake.commands.new import EDITOR_FILES, GAME_FILES, TEMPLATE
from gbsnake.project.settings import read_settings


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def game(gbsnake, tmp_path):
    assert gbsnake("new", tmp_path / "flap")[0] == 0
    return tmp_path / "flap"


def test_it_writes_every_file_of_the_template(game):
    def names(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in files if "cache" not in str(path)}

    assert names(game) == {*names(TEMPLATE), Path("storage.pyi")}


def test_the_game_passes_check_and_goes_as_source(game, gbsnake):
    status, output, errors = gbsnake("check", game)
    assert (status, errors) == (0, "")
    assert "more lines" in output
    assert output.endswith("flap: no problem found.\n")


@pytest.mark.slow
def test_its_own_tests_pass(game, pytester):
    pytester.runpytest_subprocess(game).assert_outcomes(passed=3)


def test_a_good_player_goes_on_past_the_narrowest_gap_and_b_starts_again(game, gamebuino):
    console = gamebuino(game)
    console.press("A")
    code, rules = console.module(), console.module("rules")
    for _ in range(800):
        ahead = [pipe for pipe in code.game.pipes if pipe.x + rules.PIPE_WIDTH > rules.BIRD_X]
        is_low = code.game.y + code.game.speed + rules.BIRD_HEIGHT > ahead[0].bottom - 1
        console.advance(1, "0:A" if is_low and code.game.speed > -1.6 else "")
    assert code.game.state == rules.FLYING
    assert code.game.score > rules.WIDEST_GAP - rules.NARROWEST_GAP + 2
    console.advance(40)
    assert code.game.state == rules.OVER
    console.press("B")
    assert (code.game.state, code.game.score) == (rules.READY, 0)


@pytest.mark.parametrize("name", ["My Game", "L'été", "蛇 🐍", "a/b/deep"])
def test_the_game_is_called_after_its_folder(gbsnake, tmp_path, name):
    _, output, _ = gbsnake("new", tmp_path / name)
    assert read_settings(tmp_path / name).name == Path(name).name
    assert shlex.split(output.partition("gbsnake play")[2]) == [str(tmp_path / name)]


def test_vs_code_is_given_the_python_that_has_the_tools(game):
    files = {
        name: json.loads((game / name).read_bytes()) for name in EDITOR_FILES if "json" in name
    }
    assert files[".vscode/settings.json"]["python.defaultInterpreterPath"] == sys.executable


def test_a_folder_with_other_files_keeps_them(gbsnake, tmp_path, monkeypatch):
    for name in ("README.md", "art/hero.png", ".vscode/settings.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("mine")
    before = everything_in(tmp_path)
    monkeypatch.chdir(tmp_path)
    status, output, _ = gbsnake("new", ".")
    assert status == 0
    assert "left as it is" in output
    assert before.items() < everything_in(tmp_path).items()
    assert read_settings(tmp_path).name == tmp_path.name


@pytest.mark.parametrize("name", [*GAME_FILES, "Code.PY", "main.py", "art", "tests", ".vscode"])
def test_a_file_in_the_way_is_named_and_nothing_is_written(gbsnake, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = everything_in(tmp_path)
    status, _, errors = gbsnake("new", tmp_path)
    assert status == 1
    assert errors.startswith(f"{tmp_path / name} is ")
    assert everything_in(tmp_path) == before


def test_the_name_of_a_python_file_is_refused(gbsnake, tmp_path):
    assert "leave out the .py" in gbsnake("new", tmp_path / "game.py")[2]
    assert not everything_in(tmp_path)


def test_a_full_disk_leaves_no_half_of_a_game(gbsnake, tmp_path, monkeypatch):
    def open_until_full(path, mode="r", *more, real=Path.open, **named):
        if path.name == "pyproject.toml" and "r" not in mode:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_until_full)
    status, _, errors = gbsnake("new", tmp_path / "flap")
    assert status == 1
    assert "No space" in errors
    assert not everything_in(tmp_path)
