"""The program's folder is its drive, and is never changed."""

import sys

import pytest

from host_shim import ProgramError
from support import files_in

REMOUNT = "import storage\nstorage.remount('/', False)\nprint('into boot_out.txt')"


def test_it_is_read_only_until_boot_py_remounts_it(run, write):
    with pytest.raises(ProgramError, match=r"\[Errno 30\] Read-only"):
        run("open('a', 'w')")
    with pytest.raises(ProgramError, match="when USB is active"):
        run(REMOUNT)
    write(REMOUNT, "boot.py")
    console = run("open('a', 'w').write('é')")
    assert (console.files, console.printed) == ({"a": "é".encode()}, "")


def test_changes_stay_in_memory(run, write):
    folder = write(REMOUNT, "boot.py").parent
    write("one\r\ntwo\n", "Data/level.txt")
    write("old", "gone.txt")
    console = run("""
        import os
        print(open("/data/LEVEL.TXT").readlines())
        with open("data/level.txt", "r+b") as file:
            file.seek(1)
            file.write(b"N")
        open("data/level.txt", "a").write("3")
        os.remove("gone.txt")
        os.mkdir("new")
        os.rename("data/level.txt", "new/level.txt")
        os.chdir("new")
        print(os.listdir(), os.listdir("../data"), os.stat("level.txt")[6], sorted(os.listdir("/")))
    """)
    assert console.printed.splitlines() == [
        r"['one\r\n', 'two\n']",
        "['level.txt'] [] 10 ['Data', 'boot.py', 'boot_out.txt', 'code.py', 'new']",
    ]
    assert console.files == {"new/level.txt": b"oNe\r\ntwo\n3"}
    on_laptop = files_in(folder)
    assert set(on_laptop) == {"boot.py", "code.py", "gone.txt", "Data/level.txt"}
    assert on_laptop["Data/level.txt"] == b"one\r\ntwo\n"


@pytest.mark.parametrize("path", ["../private.txt", "{absolute}", "link.txt", "..\\private.txt"])
def test_the_laptops_other_files_are_out_of_reach(run, write, tmp_path, path):
    private = tmp_path / "private.txt"
    private.write_text("mine")
    if sys.platform != "win32":
        write("").with_name("link.txt").symlink_to(private)
    with pytest.raises(ProgramError, match=r"OSError: \[Errno 2\]"):
        run(f"open({path.format(absolute=private)!r})")


def test_it_fills_up(run, write):
    write(REMOUNT, "boot.py")
    with pytest.raises(ProgramError, match="Errno 28"):
        run("open('big', 'wb').write(bytes(15000))")


def test_stat_overflows_on_a_file_from_a_computer_as_on_the_console(run):
    with pytest.raises(ProgramError, match="OverflowError"):
        run("import os\nos.stat('code.py')")
