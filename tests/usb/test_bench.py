"""bench: its talk against recorded replies, its probe on the game, and both on the firmware."""

from types import SimpleNamespace

import pytest

from drive_files import put
from fake_console import RAW_BUSY, REPLIES, RUNNING
from gbsnake.commands import bench
from gbsnake.errors import Failure
from gbsnake.payload.prepare import payload_for
from gbsnake.project.stamp import STAMP
from gbsnake.project.target import resolve
from gbsnake.usb import repl
from host_shim.specs import STACK_BYTES
from serial_board import SerialBoard
from support import CARTRIDGE, ROOT, edit

MPY = CARTRIDGE["snake.mpy"]


@pytest.fixture
def console(plug_in, drive, monkeypatch):
    monkeypatch.setattr(bench, "payload_for", lambda _: SimpleNamespace(files=CARTRIDGE))
    put(drive, {"snake.mpy": MPY})
    return plug_in(at_start=REPLIES["reloaded"])


def test_bench_reports_and_leaves_the_game_running(gbsnake, console):
    status, printed, _ = gbsnake("bench")
    assert status == 0
    assert console.state == RUNNING
    assert "0.0.1-dirty" in printed
    assert "Free heap with the game loaded: 1,360 bytes" in printed
    assert "   1,130       9.50" in printed


def test_the_probe_gets_the_games_stack_and_the_next_program_the_usual_one(gbsnake, console):
    gbsnake("bench")
    asked = console.heard.partition("import snake")[0]
    small, usual = (asked.index(f"limit({n})") for n in (resolve(ROOT).settings.stack, STACK_BYTES))
    assert small < asked.rindex("\2") < usual  # Ctrl-B starts Python again


def test_bench_never_imports_a_snake_mpy_that_it_does_not_know(gbsnake, console, drive):
    put(drive, {"snake.mpy": MPY[:999]})
    assert "Run `gbsnake deploy`" in gbsnake("bench")[2]
    assert "import snake" not in console.heard
    assert console.state == RUNNING


def test_bench_says_so_when_another_program_answers(gbsnake, console, monkeypatch):
    monkeypatch.setitem(REPLIES, "interrupted", REPLIES["interrupted"].partition("\n")[2])
    status, _, errors = gbsnake("bench")
    assert status == 1
    assert "Snake is not what runs" in errors


@pytest.mark.parametrize(
    ("error", "words"),
    [("MemoryError", "no room on the heap"), ("ZeroDivisionError", "failed while it was timed")],
)
def test_a_probe_that_fails_is_explained_and_the_game_restarts(
    gbsnake, console, monkeypatch, error, words
):
    reply = REPLIES["raw_error"].replace("ZeroDivisionError", error)
    monkeypatch.setitem(REPLIES, "raw_measure", reply)
    status, printed, errors = gbsnake("bench")
    assert status == 1
    assert words in errors
    assert printed.endswith("The game is running again.\n")
    assert console.state == RUNNING


def test_an_autopilot_that_never_finishes_is_stopped(gbsnake, console, monkeypatch):
    console.state_when_measuring = RAW_BUSY
    monkeypatch.setitem(REPLIES, "raw_measure", "OK")
    assert "did not fill the field" in gbsnake("bench")[2]
    assert console.state == RUNNING


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("snake/features.py", "AUTOPILOT = True", "AUTOPILOT = False", "AUTOPILOT is False"),
        ("pyproject.toml", '"snake.world.field:free_in_row",', "", "the game's 'free_in_row'"),
    ],
)
def test_a_build_that_cannot_be_timed_is_told_why(clone, file, old, new, words):
    edit(clone / file, old, new)
    with pytest.raises(Failure, match=words):
        bench.probe(resolve(clone))


@pytest.mark.slow
def test_the_probe_grows_the_snake_to_each_length(gbsnake, clone, monkeypatch):
    monkeypatch.setattr("host_shim.simulator.runner.MOST_BUSY_SECONDS", 60)
    folder = clone / "cartridge"
    text = STAMP + "".join(bench.probe(resolve(clone)))
    rows = text.partition("sum(")[2].partition(")")[0]
    (folder / "code.py").write_text(text.replace("print(size,", f"print(1139-sum({rows}),"))
    status, printed, errors = gbsnake("run", folder)
    assert status == 0, errors
    lengths = [int(line.split()[0]) for line in printed.splitlines()]
    for length, wanted in zip(lengths, bench.LENGTHS, strict=True):
        assert wanted - 1 <= length <= wanted + 10  # it eats while it is timed


@pytest.mark.slow
@pytest.mark.usefixtures("fresh_build")
def test_bench_works_on_the_firmware_with_256_bytes_less_heap(
    gbsnake, clone, firmware, monkeypatch
):
    def read():
        board.wait(20)
        return board.read_serial()

    edit(clone / "snake/main.py", '"free heap:"', f'"{"x" * 256} free heap:"')
    edit(clone / "snake/game.py", "IDLE_FRAMES = 250", "IDLE_FRAMES = 50")
    board = SerialBoard(firmware.read_bytes(), payload_for(resolve(clone)).files, {}, len)
    board.run_frame()
    port = SimpleNamespace(read=read, write=board.write_serial, close=lambda: None)
    monkeypatch.setattr(repl, "Port", lambda _: port)
    monkeypatch.setattr(repl, "time", SimpleNamespace(monotonic=lambda: board.due_ms / 1000))
    monkeypatch.setattr(repl, "WATCH_SECONDS", 1.5)
    monkeypatch.setattr(bench, "LENGTHS", (4, 10))
    monkeypatch.setattr(bench, "STEPS", 10)
    status, printed, errors = gbsnake("bench", "--port", "emulated")
    assert status == 0, errors
    *_, short, longer, _ = printed.splitlines()
    assert 4 < float(short.split()[1]) < 20
    assert 4 < float(longer.split()[1]) < 20
