"""gamebuino_meta.gui: plain stand-ins that take the same buttons and give the same results."""

import string
from collections.abc import Collection

from host_shim.simulator.devices import Devices
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.sprites import COLORS
from host_shim.simulator.graphics.surface import Surface
from host_shim.simulator.python.native import buffer
from host_shim.specs import BUTTONS

DOWN, LEFT, RIGHT, UP, A, B, MENU, HOME = range(len(BUTTONS))
REPEAT_FRAMES = 4
MENU_ROWS = 7
KEYS = (string.ascii_lowercase + string.ascii_uppercase + string.digits + " .-").encode()
KEYS_PER_ROW = 13
POPUP_SLIDE_FRAMES = 16


def menu(devices: Devices, title: bytes, entries: Collection[object]) -> int:
    """Show a menu, and return the index chosen with UP and DOWN once A is released."""
    labels = [buffer(entry) for entry in entries]
    chosen = 0
    while True:
        _begin_page(devices, title)
        if devices.buttons.released(A):
            return chosen
        chosen = (chosen + _axis(devices, UP, DOWN)) % max(len(labels), 1)
        first = max(0, chosen - MENU_ROWS + 1)
        for row, label in enumerate(labels[first : first + MENU_ROWS]):
            _label(devices.display, 2, 10 + 8 * row, label[:19], first + row == chosen)


def keyboard(devices: Devices, title: bytes, typed: bytes = b"", most: int = 63) -> str:
    """Return the text typed: the arrows choose, A types, B deletes, and releasing MENU ends."""
    typed, chosen = typed[:most], 0
    while True:
        _begin_page(devices, title)
        if devices.buttons.released(MENU):
            return typed.decode(errors="replace")
        chosen += _axis(devices, LEFT, RIGHT) + KEYS_PER_ROW * _axis(devices, UP, DOWN)
        chosen %= len(KEYS)
        if devices.buttons.pressed(A):
            typed = (typed + KEYS[chosen : chosen + 1])[:most]
        if devices.buttons.pressed(B):
            typed = typed[:-1]
        _label(devices.display, 2, 10, typed[-18:] + b"_", False)
        for index, key in enumerate(KEYS):
            row, column = divmod(index, KEYS_PER_ROW)
            _label(devices.display, 2 + 6 * column, 20 + 7 * row, bytes([key]), index == chosen)
        _label(devices.display, 2, 57, b"\x15TYPE \x16DELETE \x17DONE", False)


def popup(devices: Devices, message: bytes, frames: int) -> None:
    frames += POPUP_SLIDE_FRAMES

    def draw(layer: Surface) -> None:
        nonlocal frames
        _label(layer, 1, 57, message[:19].ljust(19), True)
        frames -= 1
        if not frames:
            devices.overlay = None

    devices.overlay = draw


def _axis(devices: Devices, back: int, forward: int) -> int:
    """Return -1, 0 or 1: the way that two opposite arrows move the choice in this frame."""
    repeat = devices.buttons.repeat
    return int(repeat(forward, REPEAT_FRAMES)) - int(repeat(back, REPEAT_FRAMES))


def _begin_page(devices: Devices, title: bytes) -> None:
    devices.wait_for_update()
    devices.display.clear()
    _label(devices.display, 1, 1, title[:19].ljust(19), True)


def _label(surface: Surface, x: int, y: int, label: bytes, highlighted: bool) -> None:
    if highlighted:
        surface.set_color(COLORS["DARKGRAY"])
        surface.fill_rect(x - 1, y - 1, text.CELL_WIDTH * len(label) + 1, 7)
    surface.set_color(COLORS["WHITE" if highlighted else "GRAY"])
    surface.pen.x, surface.pen.y = x, y
    text.write(surface, label)
