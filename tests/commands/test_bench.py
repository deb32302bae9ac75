"""bench through the real pyserial, against the firmware's recorded replies."""

from fake_console import REPLIES, RUNNING
from gbsnake.usb import bench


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
