"""The console's 16 colours, its bitmaps (1 bit a pixel) and its images (4 or 16 bits)."""

from host_shim.errors import HardFault
from host_shim.language.numbers import int8
from host_shim.simulator.graphics.surface import WHITE, Surface
from host_shim.translation import _

COLORS = {
    "BLACK": 0x0000, "DARKBLUE": 0x0210, "PURPLE": 0x9008, "GREEN": 0x044A,
    "BROWN": 0xCC68, "DARKGRAY": 0x5268, "GRAY": 0xACD0, "WHITE": 0xFFFF,
    "RED": 0xD8E4, "ORANGE": 0xFD42, "YELLOW": 0xF720, "LIGHTGREEN": 0x8668,
    "LIGHTBLUE": 0x7DDF, "BLUE": 0x4439, "PINK": 0xCA30, "BEIGE": 0xFEB2,
}  # fmt: skip
PALETTE = list(COLORS.values())
IMAGE_HEADER = 7
RGB565, INDEXED = 0, 1


def bitmap(surface: Surface, x: int, y: int, data: bytes, scale: int | None = None) -> None:
    """Draw a bitmap: width, height, then rows of bits. Positions wrap around at 128."""
    width, height = data[:2].ljust(2, b"\0")
    # The firmware tests x, not y, against the height: a wide bitmap vanishes early on the left.
    if scale is None and (x >= surface.width or y >= surface.height or x + min(width, height) <= 0):
        return
    scale = 1 if scale is None else scale
    row_bytes = (width + 7) // 8
    # Where a row's last byte has n bits of the picture, the firmware draws 8 - n.
    columns = 8 * row_bytes - width % 8
    for row in range(height):
        bits = data[2 + row * row_bytes :][:row_bytes].ljust(row_bytes, b"\0")
        for column in range(columns):
            if bits[column // 8] & (0x80 >> (column % 8)):
                surface.fill_rect(int8(x + column * scale), int8(y + row * scale), scale, scale)


def image(surface: Surface, x: int, y: int, data: bytes) -> None:
    """Draw an image: width, height, frames (two bytes), loop, transparent colour, mode, pixels."""
    # The firmware makes an image object, which resets the pen. The colour is mostly white, but
    # depends on an uninitialised field: now and then the console gets 0x0770.
    surface.pen.reset(WHITE)
    width, height, *_animation, transparent, mode = data[:IMAGE_HEADER].ljust(IMAGE_HEADER, b"\0")
    rows = range(max(0, -y), min(height, surface.height - y))
    columns = range(max(0, -x), min(width, surface.width - x))
    if mode == RGB565 and transparent and rows and columns:  # the chip faults on odd addresses
        words = _(
            "an RGB565 image with a transparent colour crashes the console. Make its sixth byte "
            "0, or use an indexed image (seventh byte 1, then two pixels a byte, from 16 colours)"
        )
        raise HardFault(words)
    row_bytes = 2 * width if mode == RGB565 else (width + 1) // 2
    for row in rows:
        line = data[IMAGE_HEADER + row * row_bytes :][:row_bytes].ljust(row_bytes, b"\0")
        for column in columns:
            if mode == RGB565:
                surface.pixel(x + column, y + row, line[2 * column] | line[2 * column + 1] << 8)
            elif mode == INDEXED:
                index = line[column // 2] >> (0 if column % 2 else 4) & 15
                if index != transparent:
                    surface.pixel(x + column, y + row, PALETTE[index])
