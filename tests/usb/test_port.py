"""deploy and monitor through the real pyserial, against the firmware's recorded replies."""

import errno
import os
import shutil
from types import SimpleNamespace

import pytest
import serial

from drive_files import put
from fake_console import PROMPT, RAW, RAW_BUSY, REPLIES, RUNNING, SILENT, WAITING
from gbsnake.commands import monitor
from gbsnake.sourcemap.maps import tag_in
from gbsnake.usb import plan, verify
from gbsnake.usb.port import Port
from support import CARTRIDGE, files_in

pytestmark = pytest.mark.usefixtures("ship")


def has_cartridge(drive):
    return CARTRIDGE.items() <= files_in(drive).items()


@pytest.mark.parametrize("state", [RUNNING, WAITING, PROMPT, RAW, RAW_BUSY])
@pytest.mark.parametrize("stray", [b"", b"AT\rAT+GCAP"])
def test_deploy_holds_the_repl_while_it_writes_then_restarts(
    gbsnake, plug_in, drive, monkeypatch, state, stray
):
    import termios

    console, states = plug_in(state), []
    os.write(console.terminal, stray)
    carry_out = plan.Plan.carry_out
    monkeypatch.setattr(
        plan.Plan, "carry_out", lambda p: (states.append(console.state), carry_out(p))
    )
    status, printed, _ = gbsnake("deploy")
    assert status == 0
    assert states == [PROMPT]
    assert console.state == RUNNING
    assert console.restarts == 1
    assert "has started" in printed
    assert has_cartridge(drive)
    assert termios.tcgetattr(console.terminal)[4] == termios.B115200


@pytest.mark.parametrize(
    ("reply", "status", "words"),
    [
        ("crash", 1, "NameError: name 'y'"),
        ("damaged", 1, "snake.mpy is missing"),
        ("ends", 0, "ran to its end"),
        ("reloaded", 0, "has started"),
    ],
)
def test_deploy_says_whether_it_started(gbsnake, plug_in, reply, status, words):
    plug_in(at_start=REPLIES[reply])
    result = gbsnake("deploy")
    assert result[0] == status
    assert words in result[1] + result[2]


@pytest.mark.parametrize(
    ("replies", "words"),
    [(["reloaded", "crash"], "NameError: name 'y'"), (["reloaded"] * 9, "again and again")],
)
def test_deploy_watches_what_follows_a_reload(gbsnake, plug_in, replies, words):
    plug_in(at_start="".join(REPLIES[reply] for reply in replies))
    status, _, errors = gbsnake("deploy")
    assert status == 1
    assert words in errors
    assert "ReloadException" not in errors


def test_deploy_leaves_the_usual_stack_for_the_program(gbsnake, plug_in):
    console = plug_in()
    gbsnake("deploy")
    assert "set_next_stack_limit(4096)" in console.heard


def test_drive_alone_and_dry_run_touch_no_port(gbsnake, plug_in, drive):
    console = plug_in()
    assert gbsnake("deploy", "--dry-run")[0] == gbsnake("deploy", "--drive", drive)[0] == 0
    console.unplug()
    assert console.heard == ""


def test_other_boards_are_passed_over_and_left_running(gbsnake, plug_in):
    other, feather, console = plug_in(pid=1), plug_in(board="Feather M0"), plug_in()
    assert gbsnake("deploy")[0] == 0
    feather.unplug()
    assert other.heard == ""
    assert feather.state == RUNNING
    assert console.restarts == 1


def test_two_consoles_are_never_guessed_between(gbsnake, plug_in, drive):
    first, second = plug_in(), plug_in()
    for command in ("deploy", "monitor", "bench"):
        assert "More than one console" in gbsnake(command)[2]
    assert not has_cartridge(drive)
    assert gbsnake("deploy", "--port", second.device)[0] == 0
    assert first.state == RUNNING
    assert second.restarts - first.restarts == 1


def test_with_no_port_it_still_copies(gbsnake, plug_in, drive):
    status, printed, _ = gbsnake("deploy")
    assert status == 0
    assert "Could not confirm" in printed
    assert has_cartridge(drive)
    for command in ("monitor", "bench"):
        assert "press A" in gbsnake(command)[2]


def test_a_silent_console(gbsnake, plug_in, drive):
    plug_in(SILENT)
    status, _, errors = gbsnake("deploy")
    assert status == 1
    assert "does not answer" in errors
    assert has_cartridge(drive)
    assert "Could not confirm" in errors
    assert "swallowing Ctrl-C" in errors


def test_firmware_0_0_2_has_other_usb_ids(gbsnake, plug_in):
    console = plug_in(vid=0x2341, pid=0x824D)
    assert "has started" in gbsnake("deploy")[1]
    assert console.restarts == 1


def test_the_program_starts_only_once_the_console_has_the_files(
    gbsnake, plug_in, drive, tmp_path, monkeypatch
):
    def late_write(_):
        assert console.restarts == 0
        shutil.copy(drive / late.pop(), console.drive)

    console, late = plug_in(), list(CARTRIDGE)
    console.drive = shutil.copytree(drive, tmp_path / "flash")
    monkeypatch.setattr(verify, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(verify, "time", SimpleNamespace(monotonic=lambda: 0, sleep=late_write))
    status, printed, _ = gbsnake("deploy")
    assert status == 0
    assert late == []
    assert console.restarts == 1
    assert printed.count("Waiting for") == 1
    assert "has checked each one." in printed


@pytest.mark.parametrize(
    ("name", "on_console"),
    [
        ("data", {"data": bytes(99), "saves/": b""}),
        ("data", {"data": b"\1" + bytes(99), "saves/": b""}),
        ("data", {"data": bytes(99) + b"\1", "saves/": b""}),
        ("data", {"saves/": b""}),
        ("saves/", {"data": bytes(100)}),
        ("code.txt", {"data": bytes(100), "saves/": b"", "code.txt": b""}),
    ],
)
def test_what_never_reaches_the_console_is_a_failure(
    gbsnake, plug_in, drive, ship, tmp_path, name, on_console
):
    files = {"code.py": b"pass", "data": bytes(100), "saves/": b""}
    ship(files)
    put(drive, files | {"code.txt": b""})  # the computer's cache has them already
    console = plug_in()
    put(flash := tmp_path / "flash", {"code.py": b"pass"} | on_console)
    console.drive = flash
    status, printed, errors = gbsnake("deploy")
    assert status == 1
    assert f"shows for {name}. " in errors
    assert "checked" not in printed


def test_a_name_that_the_console_cannot_open_is_not_claimed(gbsnake, plug_in, ship):
    ship({"code.py": b"pass", "é.txt": b""})
    console = plug_in()
    assert "each one but é.txt" in gbsnake("deploy")[1]
    assert "é" not in console.heard


def test_the_console_is_brought_back_from_a_programs_chdir(gbsnake, plug_in):
    console = plug_in()
    console.cwd = "/levels"
    assert gbsnake("deploy")[0] == 0
    assert console.cwd == "/"


@pytest.mark.parametrize("command", ["deploy", "monitor", "bench"])
def test_a_busy_port(gbsnake, plug_in, command):
    with serial.Serial(plug_in().device, exclusive=True):
        status, _, errors = gbsnake(command)
    assert status == 1
    assert "is busy. Close" in errors


@pytest.mark.parametrize(
    ("group", "mode", "advice"),
    [("uucp", 0o660, "usermod -aG uucp "), ("uucp", 0o600, "chown"), ("root", 0o660, "chown")],
)
def test_no_permission_names_the_ports_group(gbsnake, plug_in, monkeypatch, group, mode, advice):
    import grp

    def denied(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    device = plug_in().device
    os.chmod(device, mode)
    groups = {os.stat(device).st_gid: SimpleNamespace(gr_name=group)}
    monkeypatch.setattr(grp, "getgrgid", groups.__getitem__)
    monkeypatch.setattr(serial, "Serial", denied)
    assert f"the group {group}. Run `sudo {advice}" in gbsnake("monitor")[2]


def test_ctrl_c_lets_the_console_go(gbsnake, plug_in, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    console = plug_in()
    monkeypatch.setattr(plan.Plan, "carry_out", interrupted)
    assert gbsnake("deploy")[0] == 130
    console.unplug()
    assert console.state == RUNNING


def test_monitor_translates_and_waits_through_an_unplugging(gbsnake, plug_in, monkeypatch):
    def story():
        first = plug_in()
        yield
        said = REPLIES["interrupted"].replace("snake.mpy", tag_in(CARTRIDGE["snake.mpy"]))
        for part in (said[:110], said[110:]):
            first.say(part)
            yield from [None] * 4
        first.unplug()
        plug_in.ports.clear()
        yield from [None] * 3
        second = plug_in()
        yield from [None] * 2
        second.say("back again é\r\n")
        yield from [None] * 4
        raise KeyboardInterrupt

    events, read = story(), Port.read
    next(events)
    monkeypatch.setattr(Port, "read", lambda port: next(events) or read(port))
    monkeypatch.setattr(monitor, "time", SimpleNamespace(sleep=lambda _: next(events)))
    status, printed, errors = gbsnake("monitor")
    assert status == 130
    assert "The console has gone" in errors
    assert "(snake/game.py:" in printed
    assert "#" not in printed
    assert "line 24" not in printed
    assert printed.endswith("Use CTRL-D to reload.back again é\n")


@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_monitor_shows_a_crash_but_not_a_reload_as_a_traceback(
    gbsnake, plug_in, monkeypatch, piece
):
    def reads():
        said = ("hello\r\n" + REPLIES["reloaded"] + REPLIES["crash"]).encode()
        for start in range(0, len(said), piece):
            yield said[start : start + piece]
            yield b""
        raise KeyboardInterrupt

    plug_in()
    coming = reads()
    monkeypatch.setattr(Port, "read", lambda _: next(coming))
    _, printed, errors = gbsnake("monitor")
    assert printed.startswith("hello\nsoft reboot\n")
    assert printed.endswith(REPLIES["crash"].replace("\r", ""))
    assert errors.count("The program restarts.") == 1
