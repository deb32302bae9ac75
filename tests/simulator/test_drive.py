"""The program's folder is its drive, and is never changed."""

import os
import sys

import pytest

from host_shim import ProgramError
from support import files_in

REMOUNT = "import storage\nstorage.remount('/', False)\nprint('into boot_out.txt')"


def test_the_drive_is_read_only_until_boot_py_remounts_it(run, write):
    with pytest.raises(ProgramError, match=r"\[Errno 30\] Read-only"):
        run("open('a', 'w')")
    with pytest.raises(ProgramError, match="when USB is active"):
        run(REMOUNT)
    write(REMOUNT, "boot.py")
    console = run("open('a', 'w').write('é')")
    assert console.files == {"a": "é".encode()}
    assert console.printed == ""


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


@pytest.mark.parametrize(
    "path", ["../private.txt", "{absolute}", "/../private.txt", "..\\private.txt"]
)
def test_the_laptops_other_files_are_out_of_reach(run, tmp_path, path):
    private = tmp_path / "private.txt"
    private.write_text("mine")
    with pytest.raises(ProgramError, match=r"OSError: \[Errno 2\]"):
        run(f"open({path.format(absolute=private)!r})")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_counts_as_what_it_leads_to_unless_that_is_nothing_or_a_loop(run, write, tmp_path):
    folder, shared = write("").parent, tmp_path / "shared"
    shared.mkdir()
    (shared / "art.py").write_text("NAME = 'art'")
    (shared / "back").symlink_to(folder)
    (tmp_path / "private.txt").write_text("mine")
    links = {"one.py": shared / "art.py", "kit": shared, "gone": "none", "me": "me", "here": "."}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    console = run("""
        import os, one, kit.art
        print(one.NAME, kit.art.NAME, os.listdir("kit"), sorted(os.listdir("kit/..")))
    """)
    assert console.printed == "art art ['art.py'] ['boot_out.txt', 'code.py', 'kit', 'one.py']\n"


def test_a_folder_is_read_once_however_many_files_it_has(run, write, monkeypatch):
    for number in range(50):
        write("", f"m{number}.py")
    listed, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path) or listdir(path))
    console = run("import os, m7\nprint(len([open(name) for name in os.listdir()]))")
    assert console.printed == "52\n"
    assert len(listed) <= 3  # and twice to find code.py and boot.py


@pytest.mark.parametrize("writing", ["f.write(bytes(15000))", "f.seek(10**9)\nf.write(b'x')"])
def test_writing_more_than_the_drive_holds_fails(run, write, writing):
    write(REMOUNT, "boot.py")
    with pytest.raises(ProgramError, match="Errno 28"):
        run("f = open('big', 'wb')\n" + writing)


def test_stat_overflows_on_a_file_from_a_computer_as_on_the_console(run):
    with pytest.raises(ProgramError, match="OverflowError"):
        run("import os\nos.stat('code.py')")
