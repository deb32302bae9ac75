"""Turns a picture that is typed with . and # into a bitmap, which the console can draw.

The build does this on the laptop, so the console gets only the bitmap.
"""

HEADER_BYTES = 2  # a bitmap starts with its width and height; then each pixel is one bit
LEFTMOST_BIT = 0x80


def bitmap(picture: str) -> bytes:
    rows = picture.split()
    row_bytes = (len(rows[0]) + 7) // 8
    data = bytearray(HEADER_BYTES + len(rows) * row_bytes)
    data[0] = 8 * row_bytes  # the firmware draws any other width wrongly
    data[1] = len(rows)
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign == "#":
                data[HEADER_BYTES + y * row_bytes + x // 8] += LEFTMOST_BIT >> x % 8
    return bytes(data)
