import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from serial.tools import list_ports

from fake_console import FakeConsole
from gbsnake.usb import bench, repl
from support import copy_project


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy of the project to change, as the current folder."""
    folder = copy_project(tmp_path / "clone")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setenv("MPY_CROSS", "no-such-mpy-cross")


@pytest.fixture
def drive(tmp_path, clone):
    """A fresh console's drive. The clone is there because deploy rebuilds a stale cartridge/."""
    folder = tmp_path / "MY CONSOLE"
    (folder / ".fseventsd").mkdir(parents=True)
    for name in (".fseventsd/no_log", ".metadata_never_index", ".Trashes"):
        (folder / name).touch()
    version = "Adafruit CircuitPython 0.0.5 on 2019-05-03; Gamebuino with samd21g18\r\n"
    (folder / "boot_out.txt").write_bytes(version.encode())
    return folder


@pytest.fixture
def plug_in(monkeypatch, drive):
    """Adds a console to the only ports that the commands can find."""
    if sys.platform == "win32":
        pytest.skip("needs pseudo-terminals")
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    mount = SimpleNamespace(mountpoint=str(drive), fstype="vfat")
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [mount])
    for module in (repl, bench):
        monkeypatch.setattr(module, "WATCH_SECONDS", 0.3)
    monkeypatch.setattr(repl, "ANSWER_SECONDS", 0.15)
    with ExitStack() as consoles:

        def plug(*arguments, pid=0x8015, **options):
            console = FakeConsole(*arguments, **options)
            ports.append(SimpleNamespace(device=console.device, vid=0x239A, pid=pid, product=None))
            consoles.callback(console.unplug)
            return console

        plug.ports = ports
        yield plug
