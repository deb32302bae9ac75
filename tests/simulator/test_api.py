"""The parts of gamebuino_meta that a recorded screen cannot show: time, LEDs, menus and errors."""

import ast

import pytest

from host_shim import ProgramError
from support import FOR_EVER, ROOT

CLOCK = """
import time
waitForUpdate()
began = time.monotonic()
%s
print(round(time.monotonic() - began, 2))
"""


@pytest.mark.parametrize(
    ("lines", "seconds"),
    [
        ("for _ in range(25): waitForUpdate()", 1.0),
        ("setFrameRate(10)\nfor _ in range(11): waitForUpdate()", 1.04),
        ("for _ in range(25):\n while not update(): pass", 1.0),
        ("time.sleep(30)", 30.0),
        ("while time.monotonic() < began + 0.5: pass", 0.5),
    ],
)
def test_frames_and_sleeps_move_the_virtual_clock(run, lines, seconds):
    assert run(CLOCK % lines, 50).printed == f"{seconds}\n"


def test_the_screen_changes_only_when_a_frame_is_shown(run):
    console = run("display.fill(1)\nupdateDisplay()\ndisplay.fill(2)", 5)
    assert console.screen[0, 0] == 1
    assert console.frames == 1
    assert not console.running


def test_the_leds_keep_their_colours(run):
    console = run("lights.drawPixel(1, 0, 7)\nlights.fillRect(0, 3, 9, 9)\n" + FOR_EVER, 5)
    assert console.lights == [0, 7, 0, 0, 0, 0, 0xFFFF, 0xFFFF]


def test_home_and_menu_held_together_both_read_as_up(run):
    source = "while True:\n waitForUpdate()\n print(buttons.timeHeld(6), buttons.timeHeld(7))"
    assert run(source, 4, "0-2:MENU,1:HOME").printed == "1 0\n0 0\n0 0\n0 0\n"


def test_the_menu_returns_the_chosen_index(run):
    source = "print(gui.menu('pick', ['a', 'b', 'c']))"
    assert run(source, 12, "1:DOWN,3:DOWN,5:DOWN,7:UP,9:A").printed == "2\n"


def test_the_keyboard_returns_the_typed_text(run):
    presses = "1:B,3:RIGHT,5:A,7:DOWN,9:A,11:A,13:MENU"
    assert run("print(gui.keyboard('name', 'xy', 3))", 20, presses).printed == "xbo\n"


def test_a_popup_comes_and_goes(run):
    console = run("gui.popup('saved', 10)\n" + FOR_EVER)
    assert console.screen.find(0xFFFF)
    console.advance(30)
    assert not console.screen.find(0xFFFF)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("display.fillRect(1.0, 2, 3, 4)", "TypeError: can't convert float to int"),
        ("display.fillRect(1)", "TypeError: function takes 4 positional arguments but 1 were"),
        ("display.clear(1, 2)", "TypeError: function expected at most 1 arguments, got 2"),
        ("display.print()", "TypeError: function missing 1 required positional arguments"),
        ("display.print(True)", "TypeError: can't convert 'bool' object to str implicitly"),
        ("display.setColor(c=1)", "TypeError: function does not take keyword arguments"),
        ("display.drawBitmap(1, 1, [1])", "TypeError: object with buffer protocol required"),
        ("display.x = 1", "AttributeError: 'module' object has no attribute 'x'"),
    ],
)
def test_a_wrong_call_fails_in_the_firmwares_words(run, line, error):
    with pytest.raises(ProgramError, match=error):
        run(line)


def test_the_type_stubs_have_exactly_the_apis_names(run):
    tree = ast.parse((ROOT / "host_shim/stubs/gamebuino_meta.pyi").read_text())

    def declared(node):
        return {
            getattr(part, "name", None) or part.target.id
            for part in node.body
            if isinstance(part, ast.FunctionDef | ast.AnnAssign)
        }

    classes = {n.name[1:].lower(): declared(n) for n in tree.body if isinstance(n, ast.ClassDef)}
    classes["display"] |= classes["lights"]
    api = run("import gamebuino_meta").module().gamebuino_meta
    assert declared(tree) == set(vars(api)) - {"__name__"}
    for name in ("buttons", "collide", "color", "display", "gui", "lights"):
        assert classes[name] == set(vars(getattr(api, name))) - {"__name__"}
