import pytest

from gbsnake.build import command as build
from support import CARTRIDGE, ROOT, edit, files_in

needs_compiler = pytest.mark.usefixtures("fresh_build")


def test_the_committed_cartridge_is_what_the_source_builds(fresh_build):
    assert fresh_build == CARTRIDGE, "cartridge/ is stale: run `make build`"


def test_the_committed_cartridge_is_from_this_source_even_without_a_compiler(no_compiler):
    assert build.current(ROOT) == CARTRIDGE


@needs_compiler
def test_the_folder_and_the_line_ends_do_not_change_the_result(gbsnake, clone, tmp_path):
    for path in clone.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert gbsnake("build", "--out", tmp_path / "new folder")[0] == 0
    assert files_in(tmp_path / "new folder") == CARTRIDGE


@needs_compiler
def test_passing_the_drive_budget_fails_with_the_numbers_and_writes_nothing(gbsnake, clone):
    edit(clone / "snake/palette.py", "BACKGROUND =", f"BALLAST = b'{'x' * 3000}'\nBACKGROUND =")
    status, _, errors = gbsnake("build")
    assert status == 1
    assert all(words in errors for words in ("bytes of drive", "13,824", "snake.mpy ("))
    assert files_in(clone / "cartridge") == CARTRIDGE


@needs_compiler
def test_the_compilers_refusal_names_the_line_in_the_source(gbsnake, clone):
    edit(clone / "snake/leds.py", "frames_left = 0", "frames_left = [*'ab']")
    assert "snake/leds.py:5: the console's compiler refuses" in gbsnake("build")[2]


@needs_compiler
def test_it_will_not_overwrite_source(gbsnake, clone):
    before = files_in(clone)
    status, _, errors = gbsnake("build", "--out", clone)
    assert (status, "would be lost" in errors, files_in(clone)) == (1, True, before)


def test_without_a_compiler_it_says_how_to_name_one(gbsnake, clone, no_compiler):
    status, _, errors = gbsnake("build")
    assert (status, "set MPY_CROSS" in errors) == (1, True)
    assert gbsnake("run", "--frames", 5)[0] == gbsnake("check")[0] == 0
