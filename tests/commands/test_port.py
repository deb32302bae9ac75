"""deploy, monitor and bench through the real pyserial, against the firmware's recorded replies."""

import errno
import os
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
import serial
from serial.tools import list_ports

from fake_console import PROMPT, RAW, RAW_BUSY, REPLIES, RUNNING, SILENT, WAITING, FakeConsole
from gbsnake.build import command as build
from gbsnake.build.tracebacks import Translator
from gbsnake.usb import bench, monitor, plan, repl
from gbsnake.usb.port import Port
from support import CARTRIDGE, ROOT, files_in

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs pseudo-terminals")


@pytest.fixture
def plug_in(monkeypatch, drive):
    """Adds a console to the only ports that the commands can find."""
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
    assert (status, states, console.state, console.restarts) == (0, [PROMPT], RUNNING, 1)
    assert ("has started" in printed, has_cartridge(drive)) == (True, True)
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
    assert (result[0], words in result[1] + result[2]) == (status, True)


def test_drive_alone_and_dry_run_touch_no_port(gbsnake, plug_in, drive):
    console = plug_in()
    assert gbsnake("deploy", "--dry-run")[0] == gbsnake("deploy", "--drive", drive)[0] == 0
    console.unplug()
    assert console.heard == ""


def test_other_boards_are_passed_over_and_left_running(gbsnake, plug_in):
    other, feather, console = plug_in(pid=1), plug_in(board="Feather M0"), plug_in()
    assert gbsnake("deploy")[0] == 0
    feather.unplug()
    assert (other.heard, feather.state, console.restarts) == ("", RUNNING, 1)


def test_two_consoles_are_never_guessed_between(gbsnake, plug_in, drive):
    first, second = plug_in(), plug_in()
    for command in ("deploy", "monitor", "bench"):
        assert "More than one console" in gbsnake(command)[2]
    assert not has_cartridge(drive)
    assert gbsnake("deploy", "--port", second.device)[0] == 0
    assert (first.state, second.restarts - first.restarts) == (RUNNING, 1)


def test_with_no_port_it_still_copies(gbsnake, plug_in, drive):
    status, printed, _ = gbsnake("deploy")
    assert (status, "Could not confirm" in printed, has_cartridge(drive)) == (0, True, True)
    for command in ("monitor", "bench"):
        assert "press A" in gbsnake(command)[2]


def test_a_silent_console(gbsnake, plug_in, drive):
    plug_in(SILENT)
    status, _, errors = gbsnake("deploy")
    assert (status, "does not answer" in errors, has_cartridge(drive)) == (1, True, True)
    assert "Could not confirm" in errors


@pytest.mark.parametrize("command", ["deploy", "monitor", "bench"])
def test_a_busy_port(gbsnake, plug_in, command):
    with serial.Serial(plug_in().device, exclusive=True):
        status, _, errors = gbsnake(command)
    assert (status, "is busy. Close" in errors) == (1, True)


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
        for part in (REPLIES["interrupted"][:110], REPLIES["interrupted"][110:]):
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
    assert (status, "The console has gone" in errors) == (130, True)
    assert 'File "snake/__init__.py", in main' in printed
    assert "snake.mpy" not in printed
    assert printed.endswith("Use CTRL-D to reload.back again é\n")


def test_a_traceback_gets_the_sources_names_and_lines():
    linked = build.link_game(ROOT)
    tick, score = linked.names["snake.game.tick"], linked.names["snake.rules.score"]
    line = (
        linked.text.splitlines().index(
            next(t for t in linked.text.splitlines() if t.endswith(f" {score} += 1"))
        )
        + 1
    )
    real = (ROOT / "snake/rules.py").read_text().splitlines().index("    score += 1") + 1

    def translated(line, name):
        text = f"  File \"snake.mpy\", line {line}, in {name}\nNameError: name '{score}' is not"
        return Translator().translate(text)

    assert translated(line, tick).splitlines() == [
        f'  File "snake/rules.py", line {real}, in eat_apple',
        "NameError: name 'snake.rules.score' is not",
    ]
    assert all(words in translated(1, tick) for words in ("in tick", "rules.eat_apple", "--lines"))
    assert "not built from this snake/" in translated(line, "main")


def test_bench_reports_and_leaves_the_game_running(gbsnake, plug_in):
    console = plug_in()
    status, printed, _ = gbsnake("bench")
    assert (status, console.state) == (0, RUNNING)
    assert "0.0.1-dirty" in printed
    assert "Free heap with the game loaded: 1,360 bytes" in printed
    assert printed.count("4       6.22") == len(bench.LENGTHS)


def test_bench_never_imports_a_snake_mpy_that_it_does_not_know(gbsnake, plug_in):
    console = plug_in()
    console.mpy = console.mpy[:999]
    assert "Run `gbsnake deploy`" in gbsnake("bench")[2]
    console.unplug()
    assert ("import snake" in console.heard, console.state) == (False, RUNNING)


def test_bench_says_so_when_another_program_answers(gbsnake, plug_in, monkeypatch):
    monkeypatch.setitem(REPLIES, "interrupted", REPLIES["interrupted"].partition("\n")[2])
    plug_in()
    status, _, errors = gbsnake("bench")
    assert (status, "Snake is not what runs" in errors) == (1, True)
