"""What deploy and restore do to the drive. test_port.py has the serial side."""

import errno
import itertools
import json
import os
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from drive_files import THEIRS, backups, everything_in, put
from gbsnake.usb import volume
from gbsnake.usb.saves import Save
from support import CARTRIDGE, DATA, edit, files_in

NOT_IN_THE_WAY = {"notes.txt": b"keep me", "snake.sav": (DATA / "version1.sav").read_bytes()}


@pytest.mark.slow
def test_a_fresh_console_gets_the_cartridge(deploy, drive):
    before = files_in(drive)
    status, printed, _ = deploy()
    assert status == 0
    assert files_in(drive) == before | CARTRIDGE
    assert "off and on: records are kept from then" in printed
    assert "Could not confirm" in printed


def test_only_changed_files_are_written(deploy, drive, ship):
    put(drive, CARTRIDGE | NOT_IN_THE_WAY | {"snake.mpy": b"cut"})
    printed = deploy()[1]
    assert "replace snake.mpy" in printed
    assert "code.py" not in printed
    assert "off and on" not in printed
    assert "already up to date" in deploy()[1]


def test_what_is_in_the_way_is_backed_up_and_comes_back(deploy, restore, drive, ship, data_folder):
    untouched = put(drive, NOT_IN_THE_WAY)
    before = put(drive, THEIRS)
    assert str(data_folder) in deploy()[1]
    assert files_in(drive) == untouched | CARTRIDGE
    assert backups(data_folder) == [THEIRS]
    assert restore()[0] == 0
    assert files_in(drive) == before
    assert backups(data_folder) == [THEIRS]
    assert "No backup waits" in restore()[2]


def test_later_deploys_do_not_bury_the_first_backup(
    deploy, restore, drive, ship, write, data_folder
):
    before = put(drive, THEIRS)
    deploy()
    edited = put(drive, {"code.py": CARTRIDGE["code.py"] + b"# my change"})["code.py"]
    deploy()
    ship({"code.py": b"print('another game')"})
    deploy(write(""))
    assert "There is another backup" in restore()[1]
    assert files_in(drive) == before
    assert backups(data_folder) == [
        THEIRS,
        {"code.py": edited},
        {"code.py": b"print('another game')"},
    ]


def test_a_version_1_journal_opens(restore, drive, data_folder):
    put(data_folder / "backups/2026-12-25_120000", {"code.py": b"mine"})
    journal = (DATA / "journal_version1.json").read_text()
    journal = journal.replace("/media/CIRCUITPY", str(drive).replace("\\", "\\\\"))
    put(data_folder, {"backups/journal.json": journal.encode()})
    before = files_in(drive)
    put(drive, {"snake.mpy": b""})
    assert restore()[0] == 0
    assert files_in(drive) == before | {"code.py": b"mine"}


def journal_with(**entry):
    drive = {"waiting": [], "snake": [], "others": []} | entry
    return json.dumps({"version": 1, "drives": {"DRIVE": drive}})


@pytest.mark.parametrize(
    "journal",
    [
        *("", "{", "null", "[]", "{}", pytest.param("[" * 100_000, id="deep")),
        *('{"version": 2, "drives": {}}', '{"version": 1}', '{"version": 1, "drives": []}'),
        *('{"version": 1, "drives": {"DRIVE": %s}}' % entry for entry in ("null", "{}", "[]")),  # noqa: UP031
        *(journal_with(waiting=wrong) for wrong in (None, "name", {}, [1], [None], [["name"]])),
        *(journal_with(waiting=[name]) for name in ("", "..", "../x", "/x", "..\\x", "C:x")),
        *(journal_with(snake=None), journal_with(snake=[1]), journal_with(others="text")),
        *(journal_with(owners=wrong) for wrong in (None, [], {"a": "b"}, {"a": [1]})),
        *(journal_with(saves=wrong) for wrong in (None, [], {"a": "b"}, {"../a": 1})),
    ],
)
def test_a_damaged_journal_stops_before_any_change(
    deploy, restore, drive, ship, data_folder, journal
):
    journal = journal.replace('"DRIVE"', json.dumps(str(drive)))
    put(data_folder, {"backups/journal.json": journal.encode()})
    before = put(drive, THEIRS)
    for command in (deploy, restore):
        assert "journal.json is damaged" in command()[2]
        assert files_in(drive) == before


@pytest.mark.parametrize("name", ["gone", "x" * 300, "\0"], ids=["gone", "long", "nul"])
def test_a_backup_that_is_not_there_does_not_wait(restore, drive, data_folder, name):
    journal = journal_with(waiting=[name]).replace('"DRIVE"', json.dumps(str(drive)))
    put(data_folder, {"backups/journal.json": journal.encode()})
    assert "No backup waits" in restore()[2]


def test_a_full_laptop_names_the_file_and_leaves_the_drive_alone(deploy, drive, ship, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = put(drive, {"code.py": b"mine"})
    monkeypatch.setattr(os, "fsync", full)
    assert "code.py: No space left" in deploy()[2]
    assert files_in(drive) == before


def test_empty_folders_go_on_and_come_back(deploy, restore, drive, ship, write):
    put(drive, {"art/": b"", "lib/": b"", "code.txt/deep/": b"", "levels": b"a file"})
    before = everything_in(drive)
    ship({"code.py": b"", "art.py": b"", "lib/a.py": b"", "levels/": b"", "saves/one/": b""})
    assert deploy(write(""))[0] == 0
    folders = {name for name in everything_in(drive) if name.endswith("/")}
    assert folders == {".fseventsd/", "lib/", "levels/", "saves/", "saves/one/"}
    assert "already up to date" in deploy(write(""))[1]
    assert restore()[0] == 0
    assert everything_in(drive) == before


def test_what_a_program_has_put_in_its_folder_stays(deploy, restore, drive, ship, write):
    put(drive, {"code.py": b"mine"})
    ship({"code.py": b"", "saves/": b""})
    deploy(write(""))
    put(drive, {"saves/best": b"9"})
    assert deploy(write(""))[0] == 0
    assert restore()[0] == 0
    assert files_in(drive)["saves/best"] == b"9"


def test_an_empty_folder_takes_a_cluster(deploy, ship, write):
    ship({"code.py": bytes(14_336), "saves/": b""})
    assert "14,848 bytes are needed and 14,336" in deploy(write(""))[2]


def test_a_game_that_outgrows_its_source_still_fits(deploy, restore, drive, ship, write):
    source = {"Big.py": bytes(6000), "parts/deep/a.py": bytes(5000), "lib/b.py": b"b"}
    put(drive, source | {"lib/mine.py": b"mine", "empty/": b""})
    before = everything_in(drive)
    linked_in = ("code.py", "big.py", "parts/deep/a.py", "lib/b.py", "empty/c.py")
    built = {"code.py": b"import game", "game.mpy": bytes(9000)}
    ship(built, linked_in=linked_in, note="It was built.")
    assert "It was built." in deploy(write(""))[1]
    assert before.keys() - everything_in(drive).keys() == {*source, "parts/", "parts/deep/"}
    assert "already up to date" in deploy(write(""))[1]
    assert restore()[0] == 0
    assert everything_in(drive) == before


@pytest.mark.parametrize("shadow", ["art.py", "art.mpy", "art/x.py", "lib/art.py", "lib/art/x.py"])
def test_what_would_be_imported_in_place_of_a_module_in_lib_goes(
    deploy, drive, ship, write, data_folder, shadow
):
    files = files_in(drive) | {"code.py": b"import art", "lib/art.mpy": b"M"}
    put(drive, {shadow: b"old"})
    ship({name: files[name] for name in ("code.py", "lib/art.mpy")})
    deploy(write(""))
    assert files_in(drive) == files
    assert backups(data_folder) == [{shadow: b"old"}]


def test_each_file_is_synced_before_it_is_named_and_code_py_goes_last(
    deploy, drive, ship, write, monkeypatch
):
    def fsync(descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        if is_folder or (drive / volume.PARTIAL).exists():
            events.append("folder" if is_folder else (drive / volume.PARTIAL).read_text())

    def replace(path, target):
        os.replace(path, target)
        if target.parent == drive:
            events.append(target.name)

    events = []
    ship({"code.py": b"4", "boot.py": b"3", "zoo.py": b"2", "art.py": b"1"})
    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(Path, "replace", replace)
    deploy(write(""))
    steps = ("1 art.py", "2 zoo.py", "3 boot.py", "4 code.py")
    folder = "" if sys.platform == "win32" else " folder"
    assert " ".join(events) == " ".join(step + folder for step in steps)


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_with_no_port_only_linux_claims_to_have_read_back(deploy, ship, monkeypatch, platform):
    monkeypatch.setattr("gbsnake.usb.update.sys", SimpleNamespace(platform=platform))
    printed = deploy()[1]
    assert ("read back" in printed) == (platform == "linux")
    assert "on the console," not in printed
    assert "Eject the drive before you unplug it" in printed


def test_a_dry_run_shows_the_plan_and_changes_nothing(deploy, drive, ship, data_folder):
    before = put(drive, THEIRS)
    printed = deploy("--dry-run")[1]
    for step in ("back up code.py", "remove code.txt", "write snake.mpy", "replace boot.py"):
        assert step in printed
    assert files_in(drive) == before
    assert files_in(data_folder) == {}


def test_letter_case_and_sidecars(deploy, drive, ship):
    before = files_in(drive)
    put(drive, {"CODE.PY": b"x", "Snake/a": b"x", "._code.py": bytes(4096), "._snake.mpy": b"x"})
    assert deploy()[0] == 0
    assert files_in(drive) == before | CARTRIDGE


def test_a_sidecar_that_macos_makes_is_removed(deploy, drive, ship, monkeypatch):
    def replace_as_on_macos(path, target):
        os.replace(path, target)
        if drive in target.parents:
            target.with_name("._" + target.name).write_bytes(bytes(4096))

    monkeypatch.setattr(Path, "replace", replace_as_on_macos)
    assert deploy()[0] == 0
    assert list(drive.glob("._*")) == []


def test_space_is_counted_in_clusters(deploy, drive, ship):
    needed = sum(-(-len(data) // 512) * 512 for data in CARTRIDGE.values()) + 1024
    before = put(drive, {"music.raw": bytes(14_336 - needed + 1), "code.py": b"mine"})
    status, _, errors = deploy()
    assert status == 1
    assert files_in(drive) == before
    assert f"{needed:,} bytes are needed and {needed - 512:,} would be free" in errors
    assert "music.raw" in errors
    put(drive, {"music.raw": bytes(14_336 - needed)})
    assert deploy()[0] == 0


def test_someone_elses_game_goes_the_same_way_after_check(deploy, drive, write):
    before = files_in(drive)
    write("x = 1", "lib/art.py")
    assert deploy(write("import art, json", "game.py"))[0] == 1
    assert files_in(drive) == before
    assert deploy(write("import art", "game.py"))[0] == 0
    assert files_in(drive) == before | {"code.py": b"import art", "lib/art.py": b"x = 1"}


def change_the_source(clone):
    with (clone / "snake/__init__.py").open("a") as file:
        file.write("print(1)\n")


@pytest.mark.slow
@pytest.mark.usefixtures("fresh_build")
def test_a_changed_source_is_built_afresh(deploy, drive, clone, data_folder):
    deploy()
    change_the_source(clone)
    assert deploy("--no-check")[0] == 0
    shipped = (drive / "snake.mpy").read_bytes()
    assert shipped == (clone / "cartridge/snake.mpy").read_bytes() != CARTRIDGE["snake.mpy"]
    assert backups(data_folder) == []


@pytest.mark.slow
@pytest.mark.usefixtures("fresh_build")
def test_lines_ships_a_larger_build_and_leaves_the_cartridge(deploy, drive, clone):
    assert deploy("--lines", "--no-check")[0] == 0
    assert (drive / "snake.mpy").stat().st_size > len(CARTRIDGE["snake.mpy"])
    assert CARTRIDGE.items() <= files_in(clone / "cartridge").items()


@pytest.mark.slow
def test_without_a_compiler_only_the_committed_cartridge_ships(deploy, clone, no_compiler):
    assert deploy()[0] == 0
    change_the_source(clone)
    assert "MPY_CROSS" in deploy()[2]


@pytest.mark.slow
def test_a_cut_at_any_write_leaves_no_half_file_and_the_next_deploy_mends_it(
    deploy, restore, drive, monkeypatch, ship
):
    monkeypatch.setattr(Save, "_fresh", None)  # or each deploy would start the game
    before = put(drive, THEIRS | NOT_IN_THE_WAY)
    whole = {*before.items(), *CARTRIDGE.items()}

    def counted(operation):
        def cut_or_run(*arguments, **options):
            if next(countdown) == 0:
                if (partial := drive / volume.PARTIAL).exists():
                    partial.write_bytes(partial.read_bytes()[:600])
                raise KeyboardInterrupt
            return operation(*arguments, **options)

        return cut_or_run

    for cut in itertools.count():
        countdown = itertools.count(cut, -1)
        with monkeypatch.context() as patch:
            for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "unlink"), (os, "rmdir")):
                patch.setattr(owner, name, counted(getattr(owner, name)))
            status, _, errors = deploy()
        left = files_in(drive)
        left.pop(volume.PARTIAL, None)
        assert set(left.items()) <= whole
        assert left.get("code.py") != THEIRS["code.py"] or "snake.mpy" not in left
        assert left.get("code.py") != CARTRIDGE["code.py"] or CARTRIDGE.items() <= left.items()
        if status != 0:
            assert status == 130
            assert "again to finish" in errors
        assert deploy()[0] == 0
        assert CARTRIDGE.items() <= files_in(drive).items()
        assert restore()[0] == 0
        assert files_in(drive) == before
        if status == 0:
            break
    assert cut > 20


@pytest.mark.parametrize(
    ("number", "advice"),
    [(errno.EROFS, "is read-only"), (errno.ENOSPC, "is full"), (errno.EIO, "Check the cable")],
)
def test_a_drive_that_fails_is_explained(deploy, ship, monkeypatch, number, advice):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(volume, "write", fail)
    status, _, errors = deploy()
    assert status == 1
    assert advice in errors


def test_a_file_that_reads_back_wrong_never_gets_its_name(deploy, drive, ship, monkeypatch):
    monkeypatch.setattr(volume, "read_past_cache", lambda _: b"noise")
    assert "did not read back" in deploy()[2]
    assert not (drive / "snake.mpy").exists()


def test_a_folder_that_is_no_gamebuino_is_refused(deploy, drive, ship):
    before = put(drive, {"boot_out.txt": b"Adafruit Feather M0 Basic with samd21g18"})
    assert "not a Gamebuino's drive" in deploy()[2]
    assert files_in(drive) == before


def test_the_drive_is_found_among_the_mounts_and_never_guessed(
    gbsnake, drive, tmp_path, ship, monkeypatch
):
    mounts = [tmp_path]
    monkeypatch.setattr(
        psutil,
        "disk_partitions",
        lambda all: [SimpleNamespace(mountpoint=str(mount), fstype="vfat") for mount in mounts],
    )
    assert "start CircuitPython on it, and press A" in gbsnake("deploy", "--dry-run")[2]
    mounts += [drive, drive]
    assert str(drive) in gbsnake("deploy", "--dry-run")[1]
    mounts.append(shutil.copytree(drive, tmp_path / "other"))
    assert "More than one console" in gbsnake("deploy", "--dry-run")[2]
    # Windows takes two drives with one volume serial for the same.
    monkeypatch.setattr(volume, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "samefile", lambda *_: True)
    assert f"console: {drive}, {mounts[-1]}." in gbsnake("deploy", "--dry-run")[2]


@pytest.mark.parametrize(
    ("version", "warns"),
    [("0.0.1-dirty", True), ("0.0.2", True), ("0.0.3", True), ("0.0.4", False), ("0.0.5", False)],
)
def test_a_firmware_that_may_corrupt_the_sd_card_is_named(deploy, drive, ship, version, warns):
    edit(drive / "boot_out.txt", "0.0.5", version)
    status, printed, _ = deploy()
    assert status == 0
    assert ("may corrupt the SD card" in printed) == warns


def test_a_programs_own_settings_py_goes_on_beside_its_boot_py(deploy, drive, ship, write):
    files = {"code.py": b"import settings", "settings.py": b"SPEED = 1", "boot.py": b""}
    before = files_in(drive)
    put(drive, {"settings.txt": b"# would run in place of both"})
    ship(files)
    assert "settings.py runs only at power-on" in deploy(write(""))[1]
    assert files_in(drive) == before | files
