"""What deploy and restore do to the drive. test_port.py has the serial side."""

import errno
import itertools
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from gbsnake.build import command as build
from gbsnake.usb import drive as drives
from support import CARTRIDGE, DATA, edit, files_in

THEIRS = {
    "code.py": b"import snake  # unguarded: it would hang on half a snake.mpy",
    "boot.py": b"# their boot",
    "code.txt": b"print(1)",
    "settings.py": b"# their settings",
    "snake.py": b"# their snake",
    "snake/old.py": b"# their package",
}
NOT_IN_THE_WAY = {"notes.txt": b"keep me", "snake.sav": (DATA / "version1.sav").read_bytes()}


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(data)
    return files_in(folder)


def backups(data_folder):
    return [files_in(path) for path in sorted(data_folder.glob("backups/*")) if path.is_dir()]


@pytest.fixture
def deploy(gbsnake, drive):
    return lambda *arguments: gbsnake("deploy", *arguments, "--drive", drive)


@pytest.fixture
def restore(gbsnake, drive):
    return lambda *arguments: gbsnake("restore", *arguments, "--drive", drive)


def test_a_fresh_console_gets_the_cartridge(deploy, drive):
    before = files_in(drive)
    status, printed, _ = deploy()
    assert (status, files_in(drive)) == (0, before | CARTRIDGE)
    assert "off and on: records are kept from then" in printed
    assert "Could not confirm" in printed


def test_only_changed_files_are_written(deploy, drive):
    put(drive, CARTRIDGE | NOT_IN_THE_WAY | {"snake.mpy": b"cut"})
    printed = deploy()[1]
    assert [word in printed for word in ("replace snake.mpy", "code.py", "off and on")] == [1, 0, 0]
    assert "already up to date" in deploy()[1]


def test_what_is_in_the_way_is_backed_up_and_comes_back(deploy, restore, drive, data_folder):
    untouched = put(drive, NOT_IN_THE_WAY)
    before = put(drive, THEIRS)
    assert str(data_folder) in deploy()[1]
    assert (files_in(drive), backups(data_folder)) == (untouched | CARTRIDGE, [THEIRS])
    assert restore()[0] == 0
    assert (files_in(drive), backups(data_folder)) == (before, [THEIRS])
    assert "No backup waits" in restore()[2]


def test_later_deploys_do_not_bury_the_first_backup(deploy, restore, drive, write, data_folder):
    before = put(drive, THEIRS)
    deploy()
    edited = put(drive, {"code.py": CARTRIDGE["code.py"] + b"# my change"})["code.py"]
    deploy()
    deploy(write("print('another game')"))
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
    assert (restore()[0], files_in(drive)) == (0, before | {"code.py": b"mine"})


def test_a_damaged_journal_stops_before_any_change(deploy, drive, data_folder):
    put(data_folder, {"backups/journal.json": b"{"})
    before = put(drive, THEIRS)
    assert ("journal.json is damaged" in deploy()[2], files_in(drive)) == (True, before)


def test_a_dry_run_shows_the_plan_and_changes_nothing(deploy, drive, data_folder):
    before = put(drive, THEIRS)
    printed = deploy("--dry-run")[1]
    for step in ("back up code.py", "remove code.txt", "write snake.mpy", "replace boot.py"):
        assert step in printed
    assert (files_in(drive), files_in(data_folder)) == (before, {})


def test_letter_case_and_sidecars(deploy, drive):
    before = files_in(drive)
    put(drive, {"CODE.PY": b"x", "Snake/a": b"x", "._code.py": bytes(4096), "._snake.mpy": b"x"})
    assert (deploy()[0], files_in(drive)) == (0, before | CARTRIDGE)


def test_a_sidecar_that_macos_makes_is_removed(deploy, drive, monkeypatch):
    def replace_as_on_macos(path, target):
        os.replace(path, target)
        if drive in target.parents:
            target.with_name("._" + target.name).write_bytes(bytes(4096))

    monkeypatch.setattr(Path, "replace", replace_as_on_macos)
    assert (deploy()[0], list(drive.glob("._*"))) == (0, [])


def test_space_is_counted_in_clusters(deploy, drive):
    needed = sum(-(-len(data) // 512) * 512 for data in CARTRIDGE.values()) + 1024
    before = put(drive, {"music.raw": bytes(14_336 - needed + 1), "code.py": b"mine"})
    status, _, errors = deploy()
    assert (status, files_in(drive)) == (1, before)
    assert f"{needed:,} bytes are needed and {needed - 512:,} would be free" in errors
    assert "music.raw" in errors
    put(drive, {"music.raw": bytes(14_336 - needed)})
    assert deploy()[0] == 0


def test_someone_elses_game_goes_the_same_way_after_check(deploy, drive, write):
    before = files_in(drive)
    write("x = 1", "lib/art.py")
    assert (deploy(write("import art, json", "game.py"))[0], files_in(drive)) == (1, before)
    assert deploy(write("import art", "game.py"))[0] == 0
    assert files_in(drive) == before | {"code.py": b"import art", "lib/art.py": b"x = 1"}


@pytest.mark.usefixtures("fresh_build")
def test_a_changed_source_is_built_afresh(deploy, drive, clone, data_folder):
    deploy()
    edit(clone / "snake/palette.py", "0x69C0", "0x69C1")
    assert "built cartridge/ afresh" in deploy()[1]
    shipped = (drive / "snake.mpy").read_bytes()
    assert shipped == (clone / "cartridge/snake.mpy").read_bytes() != CARTRIDGE["snake.mpy"]
    assert backups(data_folder) == []


def test_without_a_compiler_only_the_committed_cartridge_ships(deploy, clone, no_compiler):
    assert deploy()[0] == 0
    edit(clone / "snake/palette.py", "0x69C0", "0x69C1")
    assert "MPY_CROSS" in deploy()[2]


def test_a_cut_at_any_write_leaves_no_half_file_and_the_next_deploy_mends_it(
    deploy, restore, drive, monkeypatch
):
    before = put(drive, THEIRS | NOT_IN_THE_WAY)
    monkeypatch.setattr(build, "current", lambda _: CARTRIDGE)  # or it would build at every cut
    whole = {*before.items(), *CARTRIDGE.items()}

    def counted(operation):
        def cut_or_run(*arguments, **options):
            if next(countdown) == 0:
                if (partial := drive / drives.PARTIAL).exists():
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
        left.pop(drives.PARTIAL, None)
        assert set(left.items()) <= whole
        assert left.get("code.py") != THEIRS["code.py"] or "snake.mpy" not in left
        assert status == 0 or (status == 130 and "again to finish" in errors)
        assert deploy()[0] == 0
        assert CARTRIDGE.items() <= files_in(drive).items()
        assert (restore()[0], files_in(drive)) == (0, before)
        if status == 0:
            break
    assert cut > 20


@pytest.mark.parametrize(
    ("number", "advice"),
    [(errno.EROFS, "is read-only"), (errno.ENOSPC, "is full"), (errno.EIO, "Check the cable")],
)
def test_a_drive_that_fails_is_explained(deploy, monkeypatch, number, advice):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(drives, "write", fail)
    status, _, errors = deploy()
    assert (status, advice in errors) == (1, True)


def test_a_file_that_reads_back_wrong_never_gets_its_name(deploy, drive, monkeypatch):
    monkeypatch.setattr(drives, "_read_past_cache", lambda _: b"noise")
    assert ("did not read back" in deploy()[2], (drive / "snake.mpy").exists()) == (True, False)


def test_a_folder_that_is_no_gamebuino_is_refused(deploy, drive):
    before = put(drive, {"boot_out.txt": b"Adafruit Feather M0 Basic with samd21g18"})
    assert ("not a Gamebuino's drive" in deploy()[2], files_in(drive)) == (True, before)


def test_the_drive_is_found_among_the_mounts_and_never_guessed(
    gbsnake, drive, tmp_path, monkeypatch
):
    mounts = [tmp_path]
    monkeypatch.setattr(
        psutil,
        "disk_partitions",
        lambda all: [SimpleNamespace(mountpoint=str(mount), fstype="vfat") for mount in mounts],
    )
    assert "start CircuitPython on it and press A" in gbsnake("deploy", "--dry-run")[2]
    mounts += [drive, drive]
    assert str(drive) in gbsnake("deploy", "--dry-run")[1]
    mounts.append(shutil.copytree(drive, tmp_path / "other"))
    assert "More than one console" in gbsnake("deploy", "--dry-run")[2]
