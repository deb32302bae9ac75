"""deploy keeps the console's records on the laptop, and puts them back on an erased drive."""

import pytest

from drive_files import put
from gbsnake.project.settings import SaveFile
from gbsnake.project.stamp import stamp
from host_shim import Console
from support import CARTRIDGE, ROOT, files_in

pytestmark = pytest.mark.usefixtures("ship")

SAVE = "snake.sav"
GOOD, LATER = (text.ljust(1024, b"\0") for text in (b"good", b"later"))


@pytest.fixture
def erase(drive):
    """As starting a large game from the SD card does. Takes what to put there afterwards."""

    def erase_drive(files=None):
        for name in (*CARTRIDGE, SAVE):
            (drive / name).unlink(missing_ok=True)
        put(drive, files or {})

    return erase_drive


def copies(data_folder):
    return [data for _, data in sorted(files_in(data_folder / "saves").items())]


def test_an_erased_drive_gets_the_latest_records_back(deploy, drive, erase, data_folder):
    for save in (GOOD, LATER, LATER):
        put(drive, {SAVE: save})
        deploy()
    erase()
    printed = deploy()[1]
    assert files_in(drive)[SAVE] == LATER
    assert copies(data_folder) == [GOOD, LATER]
    assert "were put back" in printed
    assert "To start afresh" in printed


def made_by_boot_py():
    with Console(ROOT) as console:
        console.advance(4, "0:RIGHT,2:A")  # a new mode is saved, but is no record
        return console.files[SAVE]


@pytest.mark.parametrize("worthless", [made_by_boot_py, lambda: b"\xff" * 1024, lambda: GOOD[:600]])
def test_a_new_or_damaged_save_is_left_there_but_not_kept(
    deploy, drive, erase, data_folder, worthless
):
    put(drive, {SAVE: GOOD})
    deploy()
    erase({SAVE: (save := worthless())})
    assert "delete it from the drive and deploy again" in deploy()[1]
    assert files_in(drive)[SAVE] == save
    assert copies(data_folder) == [GOOD]
    erase()
    deploy()
    assert files_in(drive)[SAVE] == GOOD


def test_an_older_save_does_not_become_the_latest(deploy, drive, erase):
    for save in (GOOD, LATER, GOOD):
        put(drive, {SAVE: save})
        deploy()
    erase({SAVE: b""})  # which is as good as none
    deploy()
    assert files_in(drive)[SAVE] == LATER


def test_the_records_of_play_are_another_matter(deploy, drive, erase, data_folder):
    put(data_folder, {SAVE: LATER})
    deploy()
    assert SAVE not in put(drive, {})
    put(drive, {SAVE.upper(): GOOD})
    deploy()
    assert files_in(data_folder)[SAVE] == LATER
    assert copies(data_folder) == [GOOD]


def test_two_consoles_at_one_path_keep_their_own(gbsnake, plug_in, drive, erase):
    def deploy_to(serial_number, files=None):
        plug_in.ports.clear()
        plug_in(serial_number=serial_number)
        erase(files)
        return gbsnake("deploy")[1], files_in(drive).get(SAVE)

    deploy_to("A1", {SAVE: GOOD})
    printed, save = deploy_to("B2")
    assert save is None
    assert "If one of those in" in printed
    deploy_to("B2", {SAVE: LATER})
    assert deploy_to("A1")[1] == GOOD


def test_a_dry_run_tells_of_both_and_does_neither(deploy, drive, erase, data_folder):
    put(drive, {SAVE: GOOD})
    assert "back up snake.sav" in deploy("--dry-run")[1]
    assert copies(data_folder) == []
    deploy()
    erase()
    assert "write snake.sav" in deploy("--dry-run")[1]
    assert SAVE not in files_in(drive)


def test_restore_leaves_a_save_that_deploy_put_back(deploy, restore, drive, erase):
    put(drive, {SAVE: GOOD})
    deploy()
    erase({"code.py": b"mine", SAVE: b""})
    deploy()
    assert restore()[0] == 0
    assert files_in(drive)[SAVE] == GOOD


@pytest.mark.parametrize("name", [SAVE, SAVE.upper()])
def test_restore_never_overwrites_the_save(restore, drive, tmp_path, name):
    before = put(drive, {SAVE: LATER})
    put(tmp_path / "by hand", {name: GOOD, "code.py": b"mine", "._code.py": b"from macOS"})
    restore(tmp_path / "by hand")
    assert files_in(drive) == before | {"code.py": b"mine"}


def test_a_cut_short_copy_on_the_laptop_is_never_put_back(deploy, drive, erase, data_folder):
    for save in (GOOD, LATER):
        put(drive, {SAVE: save})
        deploy()
    max(data_folder.glob(f"saves/*/*/{SAVE}")).write_bytes(LATER[:600])
    erase()
    deploy()
    assert files_in(drive)[SAVE] == GOOD


@pytest.fixture
def deploy_quiz(deploy, ship, write):
    """Another game, which goes as source and has a save file."""

    def deploy_it():
        write('[tool.gbsnake.save]\nfile = "Best[1].txt"', "pyproject.toml")
        ship({"code.py": b"# quiz"})
        return deploy(write(""))

    return deploy_it


@pytest.mark.parametrize("best", [b"7", b"11", b"\xff", b"120"])
def test_any_games_save_is_kept_and_put_back(deploy_quiz, drive, best):
    put(drive, {"Best[1].txt": best})
    deploy_quiz()
    (drive / "Best[1].txt").unlink()
    assert "were put back" in deploy_quiz()[1]
    assert files_in(drive)["Best[1].txt"] == best


def test_a_save_is_kept_when_another_game_goes_over_its_own(
    deploy, deploy_quiz, drive, ship, data_folder
):
    deploy_quiz()
    put(drive, {"Best[1].txt": b"9"})
    ship()
    deploy()
    put(drive, {SAVE: GOOD})
    deploy_quiz()
    assert copies(data_folder) == [b"9", GOOD]
    assert files_in(drive).items() >= {"Best[1].txt": b"9", SAVE: GOOD}.items()


def test_a_built_game_that_was_copied_by_hand_names_its_save(deploy, drive, data_folder):
    put(drive, {"code.py": stamp(SaveFile("laps.bin")).encode(), "laps.bin": b"3"})
    deploy()
    put(drive, {"laps.bin": b"4"})
    deploy()
    assert copies(data_folder) == [b"3", b"4"]


def test_a_blank_save_that_was_kept_under_another_game_buries_no_records(
    deploy, deploy_quiz, drive, erase, ship
):
    put(drive, {SAVE: GOOD})
    deploy()
    erase({SAVE: made_by_boot_py()})
    deploy_quiz()
    erase()
    ship()
    deploy()
    assert files_in(drive)[SAVE] == GOOD


def test_restore_keeps_and_spares_the_save_of_an_earlier_game(
    deploy, deploy_quiz, restore, drive, ship, tmp_path, data_folder
):
    deploy_quiz()
    ship()
    deploy()
    put(drive, {"Best[1].txt": b"9"})
    put(tmp_path / "by hand", {"best[1].txt": b"2", "code.py": b"mine"})
    assert restore(tmp_path / "by hand")[0] == 0
    assert files_in(drive)["Best[1].txt"] == b"9"
    assert copies(data_folder) == [b"9"]


@pytest.mark.parametrize("way_back", ["deploy", "restore"])
def test_a_save_comes_back_after_another_games_file_took_its_name(
    deploy, deploy_quiz, restore, drive, ship, way_back
):
    deploy_quiz()
    put(drive, {"Best[1].txt": b"9"})
    ship({"code.py": b"", "Best[1].txt": b"The best jokes"})
    deploy()
    {"deploy": deploy_quiz, "restore": restore}[way_back]()
    assert files_in(drive)["Best[1].txt"] == b"9"


def test_restore_does_not_put_a_displaced_save_over_a_later_one(
    deploy, deploy_quiz, restore, drive, ship
):
    deploy_quiz()
    put(drive, {"Best[1].txt": b"9"})
    ship({"code.py": b"", "Best[1].txt": b"The best jokes"})
    deploy()
    deploy_quiz()
    put(drive, {"Best[1].txt": b"10"})
    assert restore()[0] == 0
    assert files_in(drive)["Best[1].txt"] == b"10"
