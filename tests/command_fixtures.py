"""Fixtures for tests of the commands: a clone to change, a drive, and a console on a port."""

import select
import sys
from types import SimpleNamespace

import psutil
import pytest
from serial.tools import list_ports

from fake_console import FakeConsole
from gbsnake.check.rehearsal import Rehearsal
from gbsnake.payload.prepare import Payload
from gbsnake.payload.source_maps import Maps
from gbsnake.usb import repl, verify
from gbsnake.usb.port import Port
from support import CARTRIDGE, copy_project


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
def no_rehearsal(monkeypatch):
    """Without a firmware, lets a game be built or deployed though it crashes as it starts."""
    monkeypatch.setattr("gbsnake.check.verdict.rehearse", lambda *_: Rehearsal())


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
def deploy(gbsnake, drive):
    return lambda *arguments: gbsnake("deploy", *arguments, "--drive", drive)


@pytest.fixture
def restore(gbsnake, drive):
    return lambda *arguments: gbsnake("restore", *arguments, "--drive", drive)


@pytest.fixture
def ship(monkeypatch):
    """Stands in for the check and the build: deploy gets the cartridge, or what this is given."""

    def set_payload(files=CARTRIDGE, **details):
        payload = Payload(dict(files), **details)
        verdict = SimpleNamespace(approve=lambda *_, **__: payload, require_start_on=len)
        monkeypatch.setattr("gbsnake.commands.deploy.Verdict", lambda _: verdict)
        monkeypatch.setattr("gbsnake.commands.deploy.refresh_committed", lambda *_: None)
        monkeypatch.setattr(Maps, "store", lambda *_: None)

    set_payload()
    return set_payload


@pytest.fixture
def plug_in(monkeypatch, drive):
    """Adds a console to the only ports that the commands can find."""
    if sys.platform == "win32":
        pytest.skip("needs pseudo-terminals")
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    mount = SimpleNamespace(mountpoint=str(drive), fstype="vfat")
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [mount])
    monkeypatch.setattr(verify, "PATIENCE_SECONDS", 0)
    consoles, clock = [], SimpleNamespace(now=0.0)
    real_read, real_write = Port.read, Port.write

    def write(port, data):
        real_write(port, data)
        for console in consoles:
            console.answer_all()

    def read(port):
        """Every answer is there at once, so a wait only moves the clock."""
        if select.select([port._serial], [], [], 0)[0]:
            return real_read(port)
        clock.now += port._serial.timeout
        return b""

    def plug(*arguments, vid=0x239A, pid=0x8015, serial_number=None, **options):
        consoles.append(FakeConsole(*arguments, drive=drive, **options))
        usb = {"vid": vid, "pid": pid, "product": None, "serial_number": serial_number}
        ports.append(SimpleNamespace(device=consoles[-1].device, **usb))
        return consoles[-1]

    monkeypatch.setattr(Port, "write", write)
    monkeypatch.setattr(Port, "read", read)
    monkeypatch.setattr(repl, "time", SimpleNamespace(monotonic=lambda: clock.now))
    plug.ports = ports
    yield plug
    for console in consoles:
        console.unplug()
