"""Programs on the real firmware. These are skipped without an image."""

import statistics

import pytest

from host_shim import ProgramError
from host_shim.firmware import board as board_module
from host_shim.firmware.board import Board, fresh_drive
from serial_board import SerialBoard
from support import FOR_EVER, IMPORTS

pytestmark = pytest.mark.slow

BEGIN = IMPORTS + "begin()\n"
REMOUNT = b"""import storage
try:
    storage.remount("/", False, disable_concurrent_write_protection=True)
except TypeError:
    pass
"""


def play(board, frames):
    for _ in range(frames):
        board.run_frame()
    return "".join(board.printed)


def test_a_program_runs_once_after_boot_py_and_its_writes_are_kept(boot):
    append = "with open('{}', 'a') as file:\n    file.write('{}')\n"
    board = boot(
        "print(open('lib/a rather long name.txt').read())\n" + append.format("Log of runs", "c"),
        files={
            "boot.py": REMOUNT + b"print('unseen')\n" + append.format("Log of runs", "b").encode(),
            "lib/a rather long name.txt": "été".encode(),
        },
        saved={"old.sav": b"kept"},
    )
    assert board.files == {"old.sav": b"kept"}
    assert play(board, 1) == "été\n"
    assert not board.running
    assert board.frames == 0
    assert board.files == {"old.sav": b"kept", "Log of runs": b"bc"}


def test_files_are_dated_so_that_stat_overflows(boot):
    board = boot("import os\nprint(os.listdir('new'))\nos.stat('code.py')", {"new/": b""})
    with pytest.raises(ProgramError, match="line 3, in <module>\nOverflowError"):
        board.run_frame()
    assert board.printed == ["[]\n"]
    assert not board.running


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (BEGIN + "bytearray(12000)", "^Traceback(?s:.*)MemoryError.*12000 bytes$"),
        ("x = 9999999999", "^OverflowError"),
        (BEGIN + "display.drawImage(0, 0, bytes([1, 1, 1, 0, 0, 5, 0, 9, 9]))", "RGB565"),
        ("import microcontroller\nmicrocontroller.reset()", "The console reset"),
        ("import time\nwhile True:\n    time.sleep(5)", "after 60 seconds without a frame"),
    ],
    ids=["heap", "compiler", "image", "reset", "sleep"],
)
def test_a_failure_is_explained(boot, source, message):
    board = boot(source)
    with pytest.raises(ProgramError, match=message):
        board.run_frame()
    assert board.printed == []
    assert not board.running


def test_a_busy_loop_hands_back_often_and_is_stopped(boot, monkeypatch):
    monkeypatch.setattr(board_module, "MOST_BUSY_MS", 700)
    board = boot("print('here')\nwhile True:\n    pass")
    assert not board.resume()
    with pytest.raises(ProgramError, match="without a frame"):
        board.run_frame()
    assert board.printed == ["here\n"]


def test_a_crash_in_boot_py_is_not_left_in_a_file(boot):
    with pytest.raises(ProgramError, match=r'"boot\.py", line 1.*\nZeroDivisionError'):
        boot("", {"boot.py": b"1 // 0"}).run_frame()


def test_begin_may_be_left_out_only_on_later_firmware(boot):
    board = boot(IMPORTS + "display.fill(7)\n" + FOR_EVER)
    if board.version == "0.0.2":
        with pytest.raises(ProgramError, match=r"call gamebuino_meta\.begin\(\) once"):
            board.run_frame()
    else:
        board.run_frame()
        assert set(board.pixels) == {7}


def test_an_indexed_image_in_the_middle_of_a_buffer_is_drawn(boot):
    sheet = "memoryview(bytes(9) + bytes([2, 1, 1, 0, 0, 255, 1, 0x77]))[9:]"
    board = boot(BEGIN + f"display.drawImage(0, 0, {sheet})\n" + FOR_EVER)
    board.run_frame()
    assert list(board.pixels[:3]) == [0xFFFF, 0xFFFF, 0]


def test_the_heap_is_the_firmwares_own_count_and_looking_changes_nothing(boot):
    board = boot(
        BEGIN + "import gc\ngc.collect()\nwaitForUpdate()\nprint(gc.mem_free())\n"
        "waitForUpdate()\nfor _ in range(10):\n    bytearray(144)\n" + FOR_EVER
    )
    at_first = int(play(board, 1))
    assert 10_000 < at_first < 11_200  # the frame buffer is not counted as free
    assert board.free_heap == at_first
    board.run_frame()
    with_garbage = board.free_heap
    assert with_garbage <= at_first - 1600
    assert board.live_free_heap >= at_first - 320  # a stale pointer may keep the last
    assert board.free_heap == with_garbage


def test_a_program_that_has_ended_keeps_its_last_frames_heap(boot):
    board = boot(BEGIN + "updateDisplay()")
    board.run_frame()
    free = board.free_heap
    board.run_frame()
    assert not board.running
    assert board.free_heap == free
    assert board.live_free_heap == free


def test_a_frames_time_is_its_work_and_the_clock_keeps_the_frame_rate(boot):
    board = boot(
        BEGIN + "import time\nwaitForUpdate()\nwaitForUpdate()\ntime.sleep(0.01)\n"
        "waitForUpdate()\nfor _ in range(1000):\n    pass\n" + FOR_EVER
    )
    times = [(board.run_frame(), board.frame_ms, board.due_ms)[1:] for _ in range(6)]
    work, due = zip(*times, strict=True)
    assert work[0] < 0.5
    assert 9 < work[1] < 12
    assert 55 < work[2] < 111
    assert due[5] - due[4] == pytest.approx(40, abs=2)


def test_the_repl_answers_on_the_serial_port(firmware):
    board = SerialBoard(firmware.read_bytes(), {"code.py": (BEGIN + FOR_EVER).encode()}, {}, len)
    board.run_frame()
    for keys in (b"\x03", b" ", b"\x01", b"print(" + b"1 + " * 40 + b"2)\x04"):
        board.write_serial(keys)
        board.wait(120)
    said = board.read_serial()
    assert b"KeyboardInterrupt" in said
    assert said.endswith(b"OK42\r\n\x04\x04>")
    assert board.read_serial() == b""


SMALLER_STACK = """import gc, supervisor
print("run")
if gc.mem_free() + gc.mem_alloc() < 22500:
    supervisor.set_next_stack_limit(2560)
    supervisor.reload()
"""


def test_a_reload_starts_the_program_again_on_its_new_heap(boot):
    game = "gc.collect()\nwaitForUpdate()\nprint(gc.mem_free())\n" + FOR_EVER
    board = boot(SMALLER_STACK + BEGIN + game)
    *runs, free = play(board, 1).splitlines()
    assert runs == ["run", "run"]
    assert board.frames == 1
    assert board.free_heap == int(free)
    assert board.live_free_heap > 11_500


def test_a_game_may_reload_after_every_round(boot):
    board = boot(BEGIN + "import supervisor\nprint(1)\nupdateDisplay()\nsupervisor.reload()")
    assert play(board, 8) == "1\n" * 8
    assert board.frames == 8


@pytest.mark.parametrize("then", ["", "while True:\n    pass"], ids=["ends", "goes on"])
def test_endless_reloads_are_stopped(boot, then):
    board = boot("import supervisor\nsupervisor.reload()\n" + then)
    with pytest.raises(ProgramError, match="restarts again and again"):
        board.run_frame()
    assert board.printed == []


def test_an_error_that_is_shown_and_raised_again_is_still_an_error(boot):
    show = "except Exception as error:\n display.print(repr(error))\n updateDisplay()\n raise"
    board = boot(SMALLER_STACK + BEGIN + "try:\n 1 // 0\n" + show)
    with pytest.raises(ProgramError, match="line 9, in <module>\nZeroDivisionError"):
        play(board, 2)
    assert len(set(board.pixels)) == 2


def test_data_in_settings_txt_does_not_stop_the_program(boot):
    assert play(boot("print(1)", {"settings.txt": b"volume: high"}), 1) == "1\n"


def test_an_rgb565_image_with_no_transparent_colour_is_drawn(boot):
    image = "bytearray([2, 1, 1, 0, 0, 0, 0, 0x00, 0xF8, 0xE0, 0x07])"
    board = boot(BEGIN + f"display.drawImage(0, 0, {image})\n" + FOR_EVER)
    board.run_frame()
    assert list(board.pixels[:3]) == [0xF800, 0x07E0, 0]


def test_a_frames_time_is_good_to_three_in_a_hundred(boot):
    board = boot(
        BEGIN + "for turns in range(60, 120):\n waitForUpdate()\n for _ in range(turns): pass"
    )
    times = [(board.run_frame(), board.frame_ms)[1] for _ in range(59)]
    slope, rest = statistics.linear_regression(range(59), times)
    assert times == pytest.approx([rest + slope * turns for turns in range(59)], rel=0.03)


def test_a_full_heap_still_has_a_traceback(boot):
    board = boot("def fill():\n chain = ()\n while True:\n  chain = (chain,)\nfill()")
    with pytest.raises(ProgramError, match=r"line 5, in <module>\n.*line 4, in fill\nMemoryError"):
        board.run_frame()


def test_a_whole_drive_boots_behind_a_padded_image(firmware):
    image, printed = firmware.read_bytes().ljust(212_992, b"\xff"), []
    source = BEGIN + "import gc\ngc.collect()\nprint(gc.mem_free())"
    Board(image, fresh_drive(image, {"code.py": source.encode()}), {}, printed.append).run_frame()
    assert 10_000 < int("".join(printed)) < 11_200
