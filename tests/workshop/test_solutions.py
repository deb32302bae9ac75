"""The lessons in docs/workshop/: their shape, their pictures, and their programs on the console."""

import ast
import re

import pytest

import lessons
from gbsnake.check.headroom import spare_lines
from gbsnake.payload.room import room_in
from host_shim import Console, Screen
from host_shim.simulator.graphics.sprites import COLORS
from host_shim.specs import WORK_MS

WORKSHOP = lessons.WORKSHOP
LESSONS = sorted(WORKSHOP.glob("*/[1-9]-*.md"))
PROGRAMS = sorted(WORKSHOP.glob("*/programs/*.py"))
SOLUTIONS = [path for path in PROGRAMS if path.stem != "0-empty"]
LAST = WORKSHOP / "en/programs/7-ideas.py"


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(WORKSHOP).as_posix())


def text_of(path):
    return path.read_text(encoding="utf-8")


def test_every_language_has_every_file():
    names = {
        folder.parent.name: {
            path.name for path in [*folder.glob("*.py"), *folder.parent.glob("*.md")]
        }
        for folder in WORKSHOP.glob("*/programs")
    }
    assert len(names["fr"]) == 15
    assert all(found == names["en"] for found in names.values())


@each(LESSONS)
def test_a_lesson_has_a_title_and_a_picture_and_ends_with_task_hint_and_solution(path):
    body, _links = text_of(path).split("\n---\n")
    first, *_, task, hint, solution = body.split("\n## ")
    assert first.startswith("# ")
    assert f"](../pictures/{path.stem}.png)" in first
    assert "**" in task
    assert "](" not in hint
    assert f"](programs/{path.stem}.py)" in solution
    assert len(body.split()) < 650, "a few minutes' reading"
    assert f"({path.parent.name}/{path.name})" in text_of(WORKSHOP / "README.md")


@each(LESSONS)
def test_the_code_in_a_lesson_is_python_and_fits_its_column(path):
    for code in re.findall(r"(?s)```python\n(.*?)```", text_of(path)):
        ast.parse("if True:\n" * code.startswith(" ") + code)
        assert max(map(len, code.splitlines())) <= 44


@each(PROGRAMS)
def test_a_program_has_no_comment_of_another_language_and_fits_the_editor(path):
    english = WORKSHOP / "en/programs" / path.name
    shared = set(re.findall("#.*", text_of(path))) & set(re.findall("#.*", text_of(english)))
    assert path == english or not shared
    assert max(map(len, text_of(path).splitlines())) <= 66


@each(SOLUTIONS)
def test_a_lessons_picture_is_what_its_solution_shows(path):
    kept = Screen.load(WORKSHOP / f"pictures/{path.stem}.png")
    assert kept == lessons.picture(path), "run tools/scripts/lessons.py"


@pytest.mark.slow
@each(PROGRAMS)
def test_check_finds_nothing(gbsnake, path):
    status, output, _ = gbsnake("check", path)
    assert status == 0
    assert "no problem found" in output
    assert "goes built" not in output


def test_the_last_has_about_100_lines_and_the_gauge_gives_it_60_more():
    assert 90 <= len(list(filter(None, text_of(LAST).splitlines()))) <= 110
    assert room_in(text_of(LAST)).lines >= 60


@pytest.mark.slow
@each(SOLUTIONS)
def test_the_firmware_shows_what_the_simulator_does(firmware, path):
    presses = "3:UP,20:LEFT,31:B,36:B"  # and on into a wall
    with Console(path) as simulated, Console(path, firmware=firmware) as real:
        for console in (simulated, real):
            console.advance(50, presses)
        assert real.screen == simulated.screen
        for console in (simulated, real):
            console.advance(35)
        assert real.screen == simulated.screen


@pytest.mark.slow
def test_the_last_leaves_room_for_60_lines_on_the_firmware(firmware):
    assert spare_lines({"code.py": LAST.read_bytes()}, "code.py", firmware.read_bytes()) >= 60


@pytest.mark.slow
def test_the_last_keeps_its_pace_at_200_segments(firmware, write):
    """The snake is born hungry, and takes a step in every frame, up and down the columns."""
    source = text_of(LAST).replace("to_grow = 4", "to_grow = 199").replace("DELAY = 5", "DELAY = 1")
    source = source.replace("COLS // 2, ROWS // 2", "1, 2")
    columns = ["DOWN"] * 12, ["UP"] * 12
    route = [button for n in range(18) for button in (*columns[n % 2], "RIGHT")][:-1]
    with Console(write(source), firmware=firmware) as console:
        console.advance(2)
        slowest = 0
        for button in route:
            console.hold(button)
            console.advance()
            slowest = max(slowest, console.frame_ms)
        assert len(console.screen.find(COLORS["LIGHTGREEN"])) >= 200 * 16
        assert slowest < WORK_MS / 2
