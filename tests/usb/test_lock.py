"""Two runs at once, the first in a process of its own."""

import os
import subprocess
import sys

import pytest

from drive_files import put
from gbsnake.usb import lock
from support import CARTRIDGE, files_in

# A restore that stops in the middle of its writing, until it is killed.
STUCK = """
import sys
from gbsnake import cli
from gbsnake.usb import volume

volume.read_past_cache = lambda _: print("writing", flush=True) or sys.stdin.read()
cli.main(sys.argv[1:])
"""


@pytest.mark.parametrize("command", ["deploy", "restore"])
@pytest.mark.parametrize("shared", ["data folder", "drive"])
def test_the_second_waits_and_a_killed_run_leaves_no_lock(
    gbsnake, drive, ship, tmp_path, monkeypatch, shared, command
):
    def kill_the_first(*_, **__):
        seen.append(files_in(drive))
        first.kill()

    if shared == "drive" and sys.platform == "win32":
        pytest.skip("Windows cannot lock a folder")
    put(backup := tmp_path / "backup", CARTRIDGE)
    put(other := tmp_path / "other", files_in(drive))
    arguments = ["restore", backup, "--drive", drive if shared == "drive" else other]
    environment = os.environ | ({"GBSNAKE_DATA": str(other)} if shared == "drive" else {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", STUCK, *arguments], env=environment, **pipes
    ) as first:
        assert "writing\n" in first.stdout
        before, seen = files_in(drive), []
        monkeypatch.setattr(lock, "print", kill_the_first, raising=False)  # "Waiting for it"
        folder = [backup] if command == "restore" else []
        assert gbsnake(command, *folder, "--drive", drive)[0] == 0
    assert seen == [before]
    assert CARTRIDGE.items() <= files_in(drive).items()
