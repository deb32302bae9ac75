"""A save in the game's folder never takes the place of the player's."""

import shutil

import pytest

from drive_files import put
from support import FOR_EVER, IMPORTS, files_in


@pytest.fixture
def game(write):
    """Opens its save, which lies beside it."""

    def with_save(name="best.txt", is_listed=True):
        listed = f'files = ["{name}"]' if is_listed else ""
        write(f'[tool.gbsnake]\n{listed}\n[tool.gbsnake.save]\nfile = "{name}"', "pyproject.toml")
        write("0", name)
        return write(f"SAVE = {name!r}\nprint(SAVE)").parent

    return with_save


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("name", ["best.txt", "Best[1].txt"])
def test_the_players_save_stays(deploy, drive, game, name, is_listed):
    assert deploy(game(name, is_listed))[0] == 0
    assert files_in(drive).get(name) == (b"0" if is_listed else None)
    put(drive, {name: b"9"})
    assert deploy(game(name, is_listed))[0] == 0
    assert files_in(drive)[name] == b"9"


def test_it_stays_when_one_file_of_the_game_is_deployed(deploy, drive, game, write):
    game()
    put(drive, {"BEST.TXT": b"9"})
    assert deploy(write("open('best.txt')", "trial.py"))[0] == 0
    assert files_in(drive)["BEST.TXT"] == b"9"
    assert "best.txt" not in files_in(drive)


def test_kept_records_come_before_the_starting_save_which_buries_none(deploy, drive, game):
    for save in (b"9", b"0"):
        put(drive, {"best.txt": save})
        deploy(game())
    (drive / "best.txt").unlink()
    assert "were put back" in deploy(game())[1]
    assert files_in(drive)["best.txt"] == b"9"


@pytest.mark.usefixtures("fresh_build")
def test_a_cartridge_takes_it_along_and_spares_the_players(gbsnake, deploy, drive, game):
    gbsnake("build", folder := game())
    deploy(folder / "cartridge")
    assert files_in(drive)["best.txt"] == b"0"
    put(drive, {"best.txt": b"9"})
    assert deploy(folder / "cartridge")[0] == 0
    assert gbsnake("build", folder, "--out", drive)[0] == 0
    assert files_in(drive)["best.txt"] == b"9"


@pytest.fixture
def build(gbsnake, write, tmp_path, fresh_build):
    """Builds a game, whose files are given, into one folder. Returns what it says."""

    def into_the_folder(name, files, save=""):
        table = f'[tool.gbsnake.save]\nfile = "{save}"' if save else ""
        write(f"[tool.gbsnake]\nfiles = {[*files]}\n{table}", f"{name}/pyproject.toml")
        for file, text in files.items():
            write(text, f"{name}/{file}")
        source = f"{IMPORTS}begin()\n{FOR_EVER}"
        return gbsnake("build", write(source, f"{name}/code.py").parent, "--out", tmp_path / "out")

    return into_the_folder


@pytest.mark.parametrize("signs", [{}, {"boot_out.txt": b"CircuitPython"}])
def test_the_players_save_outlasts_another_game(build, tmp_path, signs):
    build("a", {"best.txt": "0"}, save="best.txt")
    put(tmp_path / "out", {"best.txt": b"9", **signs})
    assert build("b", {})[0] == 0
    status, printed, _ = build("a", {"best.txt": "0"}, save="best.txt")
    assert status == 0
    assert "best.txt may be a player's save" in printed
    assert files_in(tmp_path / "out")["best.txt"] == b"9"


def test_a_data_file_replaces_only_what_a_build_copied(build, tmp_path):
    build("a", {"level.txt": "1"})
    assert build("a", {"level.txt": "2"})[0] == 0
    assert files_in(tmp_path / "out")["level.txt"] == b"2"
    put(tmp_path / "out", {"best.txt": b"9"})
    before = files_in(tmp_path / "out")
    assert "best.txt is not from a build" in build("b", {"best.txt": "a poem"})[2]
    assert files_in(tmp_path / "out") == before


@pytest.mark.usefixtures("fresh_build")
def test_a_games_own_cartridge_gets_its_new_starting_save(gbsnake, game, write, data_folder):
    gbsnake("build", folder := game())
    shutil.rmtree(data_folder / "builds")
    write("5", "best.txt")
    assert gbsnake("build", folder)[0] == 0
    assert files_in(folder / "cartridge")["best.txt"] == b"5"
