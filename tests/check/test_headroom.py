"""How much more a program that goes as source could hold."""

from bisect import bisect_left

import pytest

from gbsnake.check.headroom import AMOUNTS, headroom, spare_lines
from gbsnake.payload.prepare import payload_for
from gbsnake.payload.weight import too_heavy
from gbsnake.project.target import resolve
from gbsnake.trial.trial import try_out
from support import FOR_EVER, IMPORTS, ROOT

START = IMPORTS + "begin()\n"


def lines(count):
    return "".join(f"level{i // 3} = max(100 - {i}, 0)\n" for i in range(count))


def program(count):
    return {"code.py": (START + lines(count) + FOR_EVER).encode()}


def test_the_guess_falls_as_the_program_grows_and_agrees_with_what_goes_built():
    most = bisect_left(range(200), True, key=lambda n: bool(too_heavy(program(n)))) - 1
    assert "hardly any more lines" in headroom(program(most), None)
    assert 15 <= spare_lines(program(most - 20), "code.py", None) <= 25
    assert 50 <= spare_lines(program(most - 60), "code.py", None) <= 80


def test_a_guess_says_that_it_is_one():
    assert "by a cautious guess, code.py can take about" in headroom(program(60), None)


def test_it_is_of_the_largest_file_that_the_program_imports():
    files = {"code.py": b"import rules", "rules.py": lines(60).encode()}
    assert " rules.py " in headroom(files | {"unused.py": lines(100).encode()}, None)


def test_a_full_drive_leaves_no_room_either():
    files = program(0) | {"level.bin": bytes(13_824)}
    assert 0 < spare_lines(files, "code.py", None) <= 25


@pytest.mark.slow
def test_on_the_firmware_about_that_many_lines_start_and_twice_as_many_do_not(firmware):
    def with_lines(count):
        return {"code.py": source.replace("try:\n", lines(count) + "try:\n").encode()}

    source, image = (ROOT / "one-file/code.py").read_text(), firmware.read_bytes()
    spare = spare_lines(with_lines(0), "code.py", image)
    assert 25 <= spare < AMOUNTS[-1]
    assert not try_out(image, with_lines(spare * 3 // 4), 5).error
    assert try_out(image, with_lines(spare * 2), 5).is_out_of_heap


@pytest.mark.usefixtures("fresh_build")
@pytest.mark.parametrize(
    ("pictures", "other_lines", "is_blamed"),
    [(16, 0, True), (1, 200, False), (16, 200, False)],
    ids=["the pictures", "the code", "both"],
)
def test_a_build_that_only_the_pictures_force_says_so(write, pictures, other_lines, is_blamed):
    picture = bytes([24, 20, 1, 0, 0, 0, 1]) + bytes(240)
    write("".join(f"P{n} = {picture!r}\n" for n in range(pictures)), "sprites.py")
    note = payload_for(resolve(write("import sprites\n" + lines(other_lines)))).note
    assert "so it goes built" in note
    assert ("sprites.py alone" in note) == is_blamed
