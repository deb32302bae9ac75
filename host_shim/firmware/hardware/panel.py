"""The screen's controller, an ST7735 of 160 by 128, on which each of a game's pixels is four."""

import sys
from array import array

from host_shim.screen import HEIGHT, WIDTH

RESET, PIXELS = 0x01, 0x2C
ROW_BYTES = 2 * WIDTH * 2
PICTURE_BYTES = ROW_BYTES * 2 * HEIGHT


class Panel:
    """Collects whole pictures. Only the HOME menu sends a part, which sets `is_drawn_over`."""

    def __init__(self) -> None:
        self.resets = 0
        self.is_drawn_over = False
        self._command = 0
        self._data = bytearray()

    def command(self, byte: int) -> None:
        if self._command == PIXELS and 0 < len(self._data) < PICTURE_BYTES:
            self.is_drawn_over = True
        if byte == RESET:
            self.resets += 1
        self._command, self._data = byte, bytearray()

    def data(self, data: bytes) -> None:
        self._data += data

    def take_picture(self) -> "array[int] | None":
        """Return the game's pixels if a whole picture has just arrived, or else None."""
        if self._command != PIXELS or len(self._data) < PICTURE_BYTES:
            return None
        starts = range(0, PICTURE_BYTES, 2 * ROW_BYTES)
        picture = array("H", b"".join(self._data[at : at + ROW_BYTES] for at in starts))[::2]
        if sys.byteorder == "little":
            picture.byteswap()
        self._command, self.is_drawn_over = 0, False
        return picture
