"""gamebuino_meta.gui: plain stand-ins that take the same buttons and give the same results."""

import string
from collections.abc import Collection

from host_shim.board import Board
from host_shim.buttons import NAMES
from host_shim.graphics import text
from host_shim.graphics.sprites import COLORS
from host_shim.graphics.surface import Surface
from host_shim.python.native import buffer

DOWN, LEFT, RIGHT, UP, A, B, MENU, HOME = range(len(NAMES))
REPEAT_FRAMES = 4
MENU_ROWS = 7
KEYS = (string.ascii_lowercase + string.ascii_uppercase + string.digits + " .-").encode()
KEYS_PER_ROW = 13
POPUP_SLIDE_FRAMES = 16


def menu(board: Board, title: bytes, entries: Collection[object]) -> int:
    """Up and down choose; releasing A answers."""
    labels = [buffer(entry) for entry in entries]
    chosen = 0
    while True:
        _begin_page(board, title)
        if board.buttons.released(A):
            return chosen
        chosen = (chosen + _axis(board, UP, DOWN)) % max(len(labels), 1)
        first = max(0, chosen - MENU_ROWS + 1)
        for row, label in enumerate(labels[first : first + MENU_ROWS]):
            _label(board.display, 2, 10 + 8 * row, label[:19], first + row == chosen)


def keyboard(board: Board, title: bytes, typed: bytes = b"", most: int = 63) -> str:
    """The arrows choose, A types, B deletes, and releasing MENU answers."""
    typed, chosen = typed[:most], 0
    while True:
        _begin_page(board, title)
        if board.buttons.released(MENU):
            return typed.decode(errors="replace")
        chosen += _axis(board, LEFT, RIGHT) + KEYS_PER_ROW * _axis(board, UP, DOWN)
        chosen %= len(KEYS)
        if board.buttons.pressed(A):
            typed = (typed + KEYS[chosen : chosen + 1])[:most]
        if board.buttons.pressed(B):
            typed = typed[:-1]
        _label(board.display, 2, 10, typed[-18:] + b"_", False)
        for index, key in enumerate(KEYS):
            row, column = divmod(index, KEYS_PER_ROW)
            _label(board.display, 2 + 6 * column, 20 + 7 * row, bytes([key]), index == chosen)
        _label(board.display, 2, 57, b"\x15TYPE \x16DELETE \x17DONE", False)


def popup(board: Board, message: bytes, frames: int) -> None:
    frames += POPUP_SLIDE_FRAMES

    def draw(layer: Surface) -> None:
        nonlocal frames
        _label(layer, 1, 57, message[:19].ljust(19), True)
        frames -= 1
        if not frames:
            board.overlay = None

    board.overlay = draw


def _axis(board: Board, back: int, forward: int) -> int:
    return board.buttons.repeat(forward, REPEAT_FRAMES) - board.buttons.repeat(back, REPEAT_FRAMES)


def _begin_page(board: Board, title: bytes) -> None:
    board.wait_for_update()
    board.display.clear()
    _label(board.display, 1, 1, title[:19].ljust(19), True)


def _label(surface: Surface, x: int, y: int, label: bytes, highlighted: bool) -> None:
    if highlighted:
        surface.set_color(COLORS["DARKGRAY"])
        surface.fill_rect(x - 1, y - 1, text.CELL_WIDTH * len(label) + 1, 7)
    surface.set_color(COLORS["WHITE" if highlighted else "GRAY"])
    surface.pen.x, surface.pen.y = x, y
    text.write(surface, label)
