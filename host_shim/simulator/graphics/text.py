"""Draws text in the console's font."""

from host_shim.language.numbers import int16
from host_shim.simulator.graphics.surface import Surface

CELL_WIDTH, CELL_HEIGHT = 4, 6
NEWLINE, RETURN = 10, 13

# The glyph of each byte, as read off the screen: three columns, with the top row in the lowest bit.
_COLUMNS = bytes.fromhex("""
    000000 120812 0a100a 0e1c0e 0c1e0c 141a14 161f16 1e131e
    1e1b1e 1e1f1e 000000 3a2f3a 173d17 000000 181f02 040a04
    1f0e04 040e1f 0a1f0a 0e0e1f 04110e 2e252e 2f2a2e 252525
    021f02 081f08 150e04 040e15 0e1515 1b151b 040604 040c04
    000000 001700 030003 1f0a1f 16371a 190413 0a153a 000300
    000e11 110e00 0a040a 040e04 003000 040404 001000 180403
    1f111f 121f10 1d1517 11151f 07041f 17151d 1f151d 01011f
    1f151f 17151f 000a00 003200 040a11 0a0a0a 110a04 011502
    0e1117 1e051e 1f150a 0e110a 1f110e 1f1511 1f0501 0e111d
    1f041f 111f11 08100f 1f041b 1f1010 1f061f 1e040f 0e110e
    1f0906 0e112e 1f051a 121509 011f01 1f101f 0f180f 1f0c1f
    1b041b 031c03 191513 001f11 030418 111f00 020102 202020
    000102 0c121e 1f120c 0c1212 0c121f 0c1a14 041e05 242a1e
    1f021c 141d10 20201d 1f0814 111f10 1e041e 1e021c 0c120c
    3e0a04 0c123e 1e0402 14160a 020f12 0e101e 0e100e 1e081e
    120c12 26281e 121a16 040e11 001f00 110e04 010201 3f213f
    000102 0c121e 1f120c 0c1212 0c121f 0c1a14 041e05 242a1e
    1f021c 141d10 20201d 1f0814 111f10 1e041e 1e021c 0c120c
    3e0a04 0c123e 1e0402 14160a 020f12 0e101e 0e100e 1e081e
    120c12 26281e 121a16 040e11 001f00 110e04 010201 3f213f
    000000 001d00 0e1f0a 141e15 0a040a 0b1c0b 001b00 161b0d
    010001 130d0d 070706 040a00 04040c 000000 111917 010101
    000303 0a0f0a 010704 050702 000201 1e0806 02071f 000400
    101800 050704 040707 000a04 011818 010810 011b18 081510
    1d0a1c 1c0a1d 1d0b1d 1e0b1d 1d0a1d 1c0b1c 1e1f15 2e3111
    1f1612 1e1613 1f1713 1f1613 131e12 121e13 131f13 131e13
    1f150e 1d091f 0d120c 0c120d 0d130d 0e130d 0d120d 0a040a
    0e150e 1d101c 1c101d 1d111d 1d101d 041805 1f0e0e 1e150a
    09141c 08141d 09151d 0a151d 09141d 08151c 181c0c 2c3212
    0d1a14 0c1a15 0d1b15 0d1a15 151c10 141c11 151d11 151c11
    1d1b0e 1e0519 091408 081409 091509 0a1509 091409 041504
    140e05 0d101c 0c101d 0d111d 0d101d 14180d 1f0e04 25281d
""")
_GLYPHS = [
    [(x, y) for x in range(3) for y in range(CELL_HEIGHT) if _COLUMNS[3 * byte + x] >> y & 1]
    for byte in range(256)
]


def write(surface: Surface, text: bytes) -> None:
    """Draw text at the cursor, a glyph a byte: an accented letter comes out as two wrong ones."""
    pen = surface.pen
    size = pen.font_size
    width, height = CELL_WIDTH * size, CELL_HEIGHT * size
    for byte in text:
        if byte == NEWLINE:
            pen.x, pen.y = 0, int16(pen.y + height)
            if pen.y + height >= surface.height:
                pen.y = 0
        elif byte != RETURN:
            if pen.x + width > surface.width:
                pen.x, pen.y = 0, int16(pen.y + height)
            for x, y in _GLYPHS[byte]:
                if size == 1:
                    surface.pixel(pen.x + x, pen.y + y)
                else:
                    surface.fill_rect(pen.x + x * size, pen.y + y * size, size, size)
            pen.x += width
