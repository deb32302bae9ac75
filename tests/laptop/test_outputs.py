"""--png, --gif and --record replace an earlier file of their kind, and no other."""

import os

import pytest
from PIL import Image

from picture_files import as_file
from support import FOR_EVER, IMPORTS, files_in

PNG, GIF = (as_file(Image.new("1", (8, 8)), kind) for kind in ("PNG", "GIF"))
OF_ITS_KIND = {"--png": PNG, "--gif": GIF, "--record": b"1:A\n2:END\n"}


@pytest.fixture(params=["run --png", "run --gif", "play --gif", "play --record"])
def command(request, gbsnake, write, monkeypatch):
    """Runs in the folder of a game that ends at once, which also closes its window."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    write('[tool.gbsnake.save]\nfile = "best.sav"', "pyproject.toml")
    monkeypatch.chdir(folder := write(f"{IMPORTS}{FOR_EVER}    open('named.dat'); 1 // 0").parent)
    verb, option = request.param.split()

    def writing(name):
        return gbsnake(verb, ".", option, name)

    writing.folder, writing.option = folder, option
    return writing


@pytest.mark.parametrize(
    "name", ["best.sav", "pyproject.toml", "notes.txt", "../other/their.sav", "shot.png", "a.gif"]
)
def test_a_file_of_another_kind_stays(command, write, name):
    write('[tool.gbsnake.save]\nfile = "best.sav"', name)
    before = files_in(command.folder.parent)
    status, _, errors = command(name)
    assert status == 1
    assert f"{name} is " in errors
    assert "would be overwritten" in errors
    assert files_in(command.folder.parent) == before


@pytest.mark.parametrize("name", ["best.sav", "named.dat", "art/ICON.png"])
def test_a_file_of_the_game_stays_whatever_it_holds(command, write, name):
    path = write(OF_ITS_KIND[command.option], name)
    assert "would be overwritten" in command(name)[2]
    assert path.read_bytes() == OF_ITS_KIND[command.option]


def test_the_art_of_another_game_stays(gbsnake, write):
    path = write(PNG, "art/hero.png")
    assert "a game's art" in gbsnake("run", "--png", path)[2]
    assert path.read_bytes() == PNG


@pytest.mark.parametrize("name", ["best.sav", "code.txt", "Settings.txt"])
def test_no_file_is_made_that_the_console_would_take_for_the_games(command, name):
    assert "Choose another name" in command(name)[2]
    assert not os.path.exists(name)


@pytest.mark.parametrize("is_empty", [False, True])
def test_an_earlier_output_or_an_empty_file_is_replaced(command, write, is_empty):
    path = write(before := b"" if is_empty else OF_ITS_KIND[command.option], "out")
    for _ in range(2):
        assert "overwritten" not in command("out")[2]
        assert path.read_bytes() != before
