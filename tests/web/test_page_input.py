"""Keys, fingers and a gamepad in Chromium, as a game that prints its buttons sees them."""

from itertools import product

import pytest

from gbsnake import cli
from gbsnake.keys import KEY_NAMES
from support import IMPORTS
from visiting import TWO_PAINTS, in_a_frame, printed, started

pytestmark = pytest.mark.slow

# It shows two frames for each that reads the buttons. HOME also says which are held.
ECHO = """
NAMES = "DOWN LEFT RIGHT UP A B MENU HOME".split()
begin()
while True:
    waitForUpdate()
    for button in range(8):
        if buttons.pressed(button):
            print(NAMES[button], end=" ")
    if buttons.pressed(buttons.HOME):
        print("+".join([NAMES[other] for other in range(7) if buttons.timeHeld(other)]) + ";")
    updateDisplay()
"""
PAD = """
window.pad = { index: 0, mapping: "standard", buttons: [], axes: [0, 0] };
navigator.getGamepads = () => [null, pad].filter((each) => !each?.isGone);
"""
PLAYWRIGHTS_NAMES = {name: f"Arrow{name.title()}" for name in ("up", "down", "left", "right")}


@pytest.fixture(scope="module")
def page(long_visit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("echo")
    (folder / "code.py").write_text(IMPORTS + ECHO)
    assert cli.main(["build", str(folder), "--web", str(folder / "echo.html")]) == 0
    size = {"width": 390, "height": 664}
    return started(long_visit(folder / "echo.html", before=PAD, viewport=size, has_touch=True))


def heard(page):
    """The buttons that were pressed since it was last asked, and those that are held now."""
    page.keyboard.press("h")
    pressed, _, held = printed(page, ";").partition("HOME ")
    page.evaluate("document.querySelector('#output').textContent = ''")
    return pressed.split(), set(filter(None, held.strip(";\n").split("+")))


def key_event(page, kind, key, code):
    page.dispatch_event("body", kind, {"key": key, "code": code})


@pytest.fixture
def fingers(page):
    """Starts or moves touches, one finger for each button, or with none lifts them all."""
    session = page.context.new_cdp_session(page)

    def touch(kind, *buttons):
        boxes = (page.locator(f'[data-buttons="{name}"]').bounding_box() for name in buttons)
        points = [
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": finger}
            for finger, box in enumerate(boxes)
        ]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.evaluate(TWO_PAINTS)

    return touch


def test_each_key_of_play_is_its_button(page):
    for name, button in KEY_NAMES.items():
        if button != "HOME":
            page.keyboard.press(PLAYWRIGHTS_NAMES.get(name) or name.title())
            printed(page, button)  # first, since the firmware hides MENU and HOME in one frame
            assert heard(page)[0] == [button], name


@pytest.mark.parametrize(
    ("key", "code", "button"),
    [("z", "KeyW", "UP"), ("m", "Semicolon", "MENU"), ("ч", "KeyX", "B"), ("Enter", "", "A")],
    ids=["AZERTY's Z", "AZERTY's M", "Russian", "no place"],
)
def test_other_keyboards_play_too(page, key, code, button):
    key_event(page, "keydown", key, code)
    key_event(page, "keyup", key, code)
    printed(page, button)
    assert heard(page)[0] == [button]


def test_taps_within_one_frame_all_arrive_in_their_order(page):
    page.evaluate(
        """(keys) => keys.forEach((key) => ["keydown", "keyup"].forEach(
          (type) => dispatchEvent(new KeyboardEvent(type, { key, code: key }))))""",
        ["ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown", "Enter", "Enter"],
    )
    assert heard(page)[0] == ["UP", "LEFT", "LEFT", "DOWN", "A", "A"]


def test_two_players_hold_keys_and_none_sticks_when_the_window_loses_focus(page):
    for key in ("w", "k", "k"):
        page.keyboard.down(key)
    assert heard(page) == (["UP", "B"], {"UP", "B"})
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.keyboard.press("Space")
    page.wait_for_selector("#count", state="hidden")
    assert heard(page) == ([], set())
    for key in "wk":
        page.keyboard.up(key)


def test_the_games_keys_do_not_scroll_and_the_browsers_shortcuts_stay(page):
    page.evaluate(
        "taken = []; addEventListener('keydown', (e) => e.defaultPrevented && taken.push(e.key))"
    )
    for key in ("ArrowDown", "Space", "Control+c", "q"):
        page.keyboard.press(key)
    assert page.evaluate("taken") == ["ArrowDown", " "]
    assert heard(page)[0] == ["DOWN", "A"]


def test_a_tap_or_a_click_presses_each_button_once(page):
    names = ["UP", "DOWN", "LEFT", "RIGHT", "A", "B", "MENU"]
    for name in names:
        page.tap(f'[data-buttons="{name}"]')
        printed(page, name)
        assert heard(page)[0] == [name]
    page.click('[data-buttons="B"]')
    page.keyboard.press("Space")  # which would click a button that has the focus
    assert sorted(heard(page)[0]) == ["A", "B"]


@pytest.mark.parametrize("ending", ["End", "Cancel"])
def test_several_fingers_hold_and_slide_and_let_go(page, fingers, ending):
    fingers("Start", "LEFT", "A", "B")
    assert heard(page)[1] == {"LEFT", "A", "B"}
    fingers("Move", "UP LEFT", "A", "B")
    assert heard(page) == (["UP"], {"UP", "LEFT", "A", "B"})
    fingers("Move", "UP", "A", "B")
    assert heard(page) == ([], {"UP", "A", "B"})
    fingers(ending)
    assert heard(page) == ([], set())


@pytest.mark.parametrize("arm", ["UP", "DOWN", "LEFT", "RIGHT"])
def test_a_tap_just_beside_an_arm_of_the_cross_is_that_arm_alone(page, arm):
    heard(page)  # the first key makes room for the legend, which moves the buttons
    page.evaluate(TWO_PAINTS)
    box = page.locator(f'[data-buttons="{arm}"]').bounding_box()
    size, x, y = box["width"], box["x"], box["y"]
    for along, across in product((8, size - 8), (-3, size + 3)):
        right, down = (across, along) if arm in ("UP", "DOWN") else (along, across)
        page.touchscreen.tap(x + right, y + down)
        assert heard(page)[0] == [arm]


def test_a_mouse_button_that_is_released_outside_another_sites_frame_lets_go(
    visit, page_of, write, site, tmp_path
):
    page_of(write(IMPORTS + ECHO))
    unanswered = []  # the buttons need no Python
    page, frame = in_a_frame(visit, tmp_path, site + "page.html", cdn=unanswered.append)
    frame.hover('[data-buttons="B"]')
    page.mouse.down()
    frame.wait_for_selector(".down")
    assert frame.evaluate("document.querySelector('#case').hasPointerCapture(1)")
    # Playwright's mouse ignores that capture, so the frame hears nothing until it comes back.
    page.mouse.move(1300, 900)
    page.mouse.up()
    frame.hover('[data-buttons="A"]')
    frame.wait_for_selector('[data-buttons="B"]:not(.down)')
    assert frame.locator(".down").count() == 0
    for route in unanswered:
        route.abort()


@pytest.mark.parametrize(
    "moves",
    [
        [({9: 3.29}, ""), ({9: -1}, "UP"), ({9: -0.43}, "RIGHT"), ({9: 0.43}, "DOWN LEFT")],
        [({6: 0, 7: 0}, ""), ({6: -1, 7: 0}, "LEFT"), ({6: 1, 7: 1}, "RIGHT DOWN")],
        [({6: -1, 7: -1, 9: -1}, "")],
    ],
    ids=["axis 9", "axes 6 and 7", "triggers at rest"],
)
def test_a_pad_whose_cross_is_an_axis_plays(page, moves, request):
    for axes, held in [*moves, ({}, "")]:
        state = {
            "id": request.node.name,
            "mapping": "",
            "axes": [axes.get(n, 0) for n in range(10)],
        }
        page.evaluate("(state) => void Object.assign(pad, state)", state)
        page.evaluate(TWO_PAINTS)
        assert heard(page)[1] == set(held.split())
    page.evaluate("pad.mapping = 'standard'")


def test_a_gamepad_plays_and_lets_go_when_it_is_unplugged(page):
    page.evaluate("pad.buttons[1] = pad.buttons[12] = { pressed: true }; pad.axes = [0.9, 0.2]")
    page.evaluate(TWO_PAINTS)
    assert heard(page)[1] == {"B", "UP", "RIGHT"}
    page.evaluate("pad.isGone = true; dispatchEvent(new Event('gamepaddisconnected'))")
    assert heard(page) == ([], set())
