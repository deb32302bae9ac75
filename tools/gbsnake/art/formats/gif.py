"""Reads a GIF's frames as a browser shows them.

The file holds patches, each drawn over what the earlier ones left. Pillow and pygame both stack
them wrongly, in silence. So Pillow gets each patch as a GIF of its own, and they are stacked here.
"""

import io
import math
import struct
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from PIL import Image

SIGNATURES = (b"GIF87a", b"GIF89a")
# How each block of the file starts. CONTROL is the extension that describes the next patch.
EXTENSION, CONTROL, PATCH, END = b"!", b"!\xf9", b",", b";"
FILE_FLAGS_AT, HEADER_BYTES, PATCH_HEADER_BYTES = 10, 13, 10
NO_PALETTE = bytes(HEADER_BYTES - FILE_FLAGS_AT)
CLEARS, PUTS_BACK = 2, 3  # what becomes of a patch's area before the next frame; or else it stays


class Patch(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    disposal: int
    as_gif: bytes


def read(
    data: bytes, wants_all: bool, allow_pixels: Callable[[int], None]
) -> tuple[list[Image.Image], int]:
    """Return the first frame or all of them, as RGBA, and how many the file has."""
    size = Image.open(io.BytesIO(data)).size
    areas = [max(math.prod(size), patch.width * patch.height) for patch in _patches(data)]
    wanted = len(areas) if wants_all else 1
    allow_pixels(sum(areas[:wanted]))
    canvas, frames = Image.new("RGBA", size), []
    for left, top, width, height, disposal, as_gif in islice(_patches(data), wanted):
        frames.append(frame := canvas.copy())
        frame.alpha_composite(Image.open(io.BytesIO(as_gif)).convert("RGBA"), (left, top))
        if disposal != PUTS_BACK:
            canvas = frame.copy()
        if disposal == CLEARS:
            canvas.paste((0, 0, 0, 0), (left, top, left + width, top + height))
    return frames, len(areas)


def _patches(data: bytes) -> Iterator[Patch]:
    at, control = HEADER_BYTES + _palette_bytes(data[FILE_FLAGS_AT]), b""
    shared_palette = data[FILE_FLAGS_AT:at]  # with the end of the header, which announces it
    while at < len(data) and not data.startswith(END, at):
        start = at
        if data.startswith(EXTENSION, at):
            at = _after_sub_blocks(data, at + 2)
            if data.startswith(CONTROL, start):
                control = data[start:at]
        elif data.startswith(PATCH, at):
            left, top, width, height, flags = struct.unpack_from("<4HB", data, at + 1)
            at = _after_sub_blocks(data, at + PATCH_HEADER_BYTES + _palette_bytes(flags) + 1)
            shared = NO_PALETTE if _palette_bytes(flags) else shared_palette
            header = SIGNATURES[1] + struct.pack("<2H", width, height) + shared
            in_the_corner = PATCH + bytes(4) + data[start + 5 : at]
            as_gif = header + control + in_the_corner + END
            yield Patch(left, top, width, height, control[3] >> 2 & 7 if control else 0, as_gif)
            control = b""
        else:
            at += 1  # some programs leave a stray byte between blocks


def _palette_bytes(flags: int) -> int:
    """Return the size of the palette that follows a header with these flags, or 0 for none."""
    return 3 * (2 << (flags & 7)) if flags & 0x80 else 0


def _after_sub_blocks(data: bytes, at: int) -> int:
    """Skip a run of pieces that each start with their length. The last one is empty."""
    while data[at]:
        at += 1 + data[at]
    return at + 1
