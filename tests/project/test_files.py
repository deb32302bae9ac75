"""Writing on the laptop: to files, and to a pipe."""

import errno
import os
import subprocess
import sys

import pytest

from gbsnake.files import write_whole, writing
from support import files_in


def test_a_full_disk_names_the_file_and_leaves_it_as_it_was(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(tmp_path / "kept", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space left") as caught:
        write_whole(tmp_path / "kept", b"new")
    assert caught.value.filename == str(tmp_path / "kept")
    assert caught.value.errno == errno.ENOSPC
    assert files_in(tmp_path) == {"kept": b"old"}


def test_a_librarys_error_gets_the_name_too(tmp_path):
    with pytest.raises(OSError, match="encoder error") as caught, writing(tmp_path / "a.png"):
        raise OSError("encoder error")
    assert caught.value.filename == str(tmp_path / "a.png")


def test_a_file_is_on_the_disk_before_it_gets_its_name(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(files_in(tmp_path)))
    write_whole(tmp_path / "kept", b"new")
    [files] = synced
    assert list(files.values()) == [b"new"]
    assert "kept" not in files


# In a process of its own, because the command then sends its standard output nowhere.
FAILING_RUN = """
import errno, sys
from gbsnake import cli
from gbsnake.commands import monitor

def fail(port):
    sys.platform, *file = sys.argv[1:]
    raise OSError(errno.EINVAL, "Invalid argument", *file)

monitor.monitor = fail
sys.exit(cli.main(["monitor"]))
"""


@pytest.mark.parametrize(
    ("case", "is_silent"), [(["win32"], True), (["win32", "a?.png"], False), (["linux"], False)]
)
def test_on_windows_einval_with_no_file_is_a_closed_pipe(case, is_silent):
    done = subprocess.run([sys.executable, "-c", FAILING_RUN, *case], capture_output=True)
    assert done.returncode == 1
    assert b"Traceback" not in done.stderr
    assert (done.stderr == b"") == is_silent
