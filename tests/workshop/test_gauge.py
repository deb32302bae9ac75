"""The guess at the room that is left, against the edges that tools/scripts/room.py measured."""

import json
import math
import subprocess
import sys

import pytest

import room
from gbsnake.payload.room import ordinary_lines, room_in
from gbsnake.payload.weight import might_compile
from support import FOR_EVER, IMPORTS, ROOT

EDGES = json.loads(room.EDGES.read_text(encoding="utf-8"))
LAST = (ROOT / "docs/workshop/en/programs/7-ideas.py").read_text(encoding="utf-8")
every_case = pytest.mark.parametrize(("program", "style"), list(room.cases()))


@every_case
def test_the_guess_refuses_what_the_firmware_did_and_gives_half_of_its_room(program, style):
    pieces = EDGES[program][style]
    half_way = math.ceil(pieces / 2) if pieces > 1 else 0  # there is no half of one piece
    too_much, half = (room.grown(program, style, n) for n in (pieces + 1, half_way))
    assert not room.is_approved(too_much)
    assert might_compile(room.grown(program, style, pieces)), "it ran, so it must be deployable"
    if program in room.ONE_FILE:
        assert room.is_approved(half)
        assert (
            room_in(half["code.py"].decode()).used <= 1 < room_in(too_much["code.py"].decode()).used
        )


@pytest.mark.slow
@pytest.mark.parametrize("style", ["sums", "functions"])
@pytest.mark.parametrize("program", ["docs/workshop/en/programs/7-ideas.py", "one-file/code.py"])
def test_the_edges_are_still_where_they_were_measured(firmware, program, style):
    image, pieces = firmware.read_bytes(), EDGES[program][style]
    assert room.starts(image, room.grown(program, style, pieces * 4 // 5)), (
        "run tools/scripts/room.py"
    )
    assert not room.starts(image, room.grown(program, style, pieces * 3 // 2))


@pytest.mark.parametrize("program", room.ONE_FILE)
def test_the_lines_that_it_promises_are_between_half_and_all_of_the_true_ones(program):
    lines = room_in((ROOT / program).read_text(encoding="utf-8")).lines
    assert EDGES[program]["sums"] / 2 <= lines <= EDGES[program]["sums"]


def test_the_lines_run_out_as_the_gauge_fills():
    def with_lines(count):
        return room_in(LAST + "\n".join(ordinary_lines(count)))

    lines = room_in(LAST).lines
    assert with_lines(lines - 3).used < 1
    assert with_lines(lines + 3).used > 1
    assert with_lines(lines + 3).lines == 0


def test_cells_of_one_pixel_are_too_much():
    assert room_in(LAST.replace("CELL = 4", "CELL = 1")).used > 1


@pytest.mark.parametrize(
    "data",
    [
        "bytearray(W * H * 4)",
        "[0] * W * H",
        "W * H * [0]",
        "list(range(W * H))",
        "array('H', [0] * 5500)",
        "array.array('i', range(3000))",
        "[[0] * W for y in range(H)]",
        "[bytearray(200) for y in range(H)]",
    ],
)
def test_data_counts_where_the_text_gives_its_size(data):
    assert room_in(f"W, H = 80, 40\ncells = {data}\n").used > 1
    assert room_in(f"W = H = const(2)\ncells = {data.replace('00', '')}\n").used < 0.2


def test_comments_count_only_on_the_drive():
    game = IMPORTS + FOR_EVER
    assert room_in(LAST + "# note\n" * 50) == room_in(LAST)
    assert room_in(game + "# é\n" * 2700).used < 1 < room_in(game + "# é\n" * 2900).used


def test_a_long_function_weighs_as_much_as_the_same_lines_outside_one():
    """The firmware takes 354 of these lines."""
    assert room_in("def f():\n    global n\n" + "    n += n\n" * 355).used > 1


@pytest.mark.parametrize(
    "text", ["", "x = 1 // 0", "x = [0] * -5", "x = 1 << 99999", "x = '\\udc80'"]
)
def test_any_program_that_parses_gets_a_reading(text):
    assert room_in(text).lines > 100


def test_a_mistake_of_syntax_is_raised():
    with pytest.raises(SyntaxError):
        room_in("while True\n")


def test_it_needs_nothing_of_the_builder():
    script = "import sys, gbsnake.payload.room; print(*sys.modules)"
    assert "gbsnake.builder" not in subprocess.check_output(
        [sys.executable, "-c", script], text=True
    )
