"""A short game on the emulator, and its figures."""

from types import SimpleNamespace

import pytest

from gbsnake.trial.pace import FrameTime, Pace
from gbsnake.trial.trial import Meter, try_out
from host_shim.firmware.inspect.heap import Room
from support import FOR_EVER, IMPORTS

START = IMPORTS + "begin()\n"
SLOW = "    for n in range(600): pass\n"  # 40 to 50 ms


def test_the_least_free_heap_is_that_of_the_fullest_frame():
    meter = Meter()
    for room in (Room(900, 900), Room(300, 200), Room(600, 100), Room(700, 700)):
        heap = {"free_heap": room.free, "live_room": room, "census": room.free.__int__}
        frame = {"frames": 1, "frame_ms": 1, "pixels": []}
        frame["machine"] = SimpleNamespace(frame_period_ms=40)
        meter.note(SimpleNamespace(running=True, **frame, **heap))
    assert meter.least_free == 300
    assert meter.census == 300
    assert meter.tightest == (600, 100)
    assert meter.free == 700


@pytest.mark.parametrize(
    ("late", "is_new_screen", "words"),
    [
        ([], False, "slowest 9.0 ms (a frame has 24)"),
        ([5], True, "Only frame 5 is over, between screens; play takes at most 9.0 ms"),
        (
            range(0, 300, 30),
            True,
            "60 and 7 more are over, between screens; play takes at most 9.0 ms",
        ),
        ([5, 70], False, "Only frames 5, 70 are over, which is a hitch, and not slow play"),
        (range(0, 300, 30), False, "Play is slow: 10 frames are over"),
        (range(0, 300, 4), True, "Play is slow: 75 frames are over"),
    ],
    ids=["none", "a title", "ten rounds", "two hitches", "a slow step", "slow scrolling"],
)
def test_a_late_frame_between_screens_is_not_slow_play(late, is_new_screen, words):
    pace = Pace([FrameTime(n, 55 if n in late else 9, 24, is_new_screen) for n in range(300)])
    assert str(pace).endswith(words)
    assert pace.is_slow == ("Play is slow" in words)


def played(firmware, source, frames):
    return try_out(firmware.read_bytes(), {"code.py": (START + source).encode()}, frames)


def test_a_new_screen_is_told_by_its_pixels(firmware):
    steps = ["", SLOW, SLOW + "    display.fillRect(0, 0, 80, 9)\n", ""]
    source = "if True:\n" + "".join(f"    waitForUpdate()\n{step}" for step in steps)
    late = played(firmware, source, 3).meter.pace.late
    assert [(frame.number, frame.is_new_screen) for frame in late] == [(1, False), (2, True)]


@pytest.mark.parametrize(("rate", "has", "is_slow"), [(10, 84, False), (20, 34, True)])
def test_a_frame_has_what_its_rate_leaves_it(firmware, rate, has, is_slow):
    meter = played(firmware, f"setFrameRate({rate})\n{FOR_EVER}{SLOW}", 4).meter
    assert f"(a frame has {has} at the game's frame rate)" in str(meter)
    assert meter.pace.is_slow == is_slow


@pytest.mark.parametrize(
    ("source", "is_doubted"),
    [
        ("1 / analogio.AnalogIn(board.A1).value", True),
        ("int(microcontroller.cpu.temperature)", True),
        ("analogio.AnalogIn(board.A1).valeu", False),
        ("begin()\n1 / 0", False),
    ],
)
def test_an_error_after_an_unknown_input_is_in_doubt(firmware, source, is_doubted):
    code = IMPORTS + "import analogio, board, microcontroller\n" + source
    trial = try_out(firmware.read_bytes(), {"code.py": code.encode()})
    assert trial.error
    assert ("may not happen" in trial.doubt) == is_doubted
