"""Reads a BMP with pygame. Pillow gets some palettes, run lengths and alpha wrong, in silence."""

import io
import os
import struct
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

SIGNATURE = b"BM"
# Places in the file, of fields that have four bytes.
PIXELS_AT, HEADER_SIZE_AT, HEIGHT_AT, MASKS_AT = 10, 14, 22, 54
# The kinds of header, which are known by their sizes.
OLDEST, USUAL, WITH_ALPHA_MASK, OS_2 = 12, 40, 56, 64
HEADERS = (OLDEST, USUAL, 52, WITH_ALPHA_MASK, OS_2, 108, 124)
# The kinds of compression, and the bits that a pixel may have with each.
PLAIN, RLE8, RLE4, MASKED = range(4)
DEPTHS = {PLAIN: (1, 2, 4, 8, 16, 24, 32), RLE8: (8,), RLE4: (4,), MASKED: (16, 24, 32)}


class Unsupported(Exception):
    """The file may be sound, but cannot be read here. The text follows the words "a BMP with"."""


class Header(NamedTuple):
    size: int
    width: int
    height: int  # negative if the top row comes first
    bits: int
    compression: int = PLAIN


def read(data: bytes, allow_pixels: Callable[[int], None]) -> Image.Image:
    """Return the picture as RGBA. `allow_pixels` is first told how many there are."""
    header = _header(data)
    allow_pixels(header.width * abs(header.height))
    if header.height < 0:  # pygame ignores the sign in a compressed file
        data = _with_field(data, HEIGHT_AT, -header.height)
    if header.compression == MASKED:
        image = _decode_masked(data, header)
    else:
        image = _decode(data)
        if header.size > USUAL:  # such a header would have given a mask for alpha
            image.putalpha(255)
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if header.height < 0 else image


def _header(data: bytes) -> Header:
    (size,) = struct.unpack_from("<I", data, HEADER_SIZE_AT)
    if size not in HEADERS:
        raise Unsupported(f"an unusual header, of {size:,} bytes")
    fields = "<IHH2xH" if size == OLDEST else "<Iii2xHI"
    header = Header(*struct.unpack_from(fields, data, HEADER_SIZE_AT))
    if header.compression not in DEPTHS:
        raise Unsupported(f"an unusual compression, number {header.compression}")
    if header.bits not in DEPTHS[header.compression]:
        raise Unsupported(f"an unusual depth, of {header.bits} bits a pixel")
    return header


def _decode_masked(data: bytes, header: Header) -> Image.Image:
    """Decode a file whose header says which of a pixel's bits are red, green, blue and alpha."""
    *colors, alpha = struct.unpack_from("<4I", data, MASKS_AT)
    has_alpha = alpha != 0 and header.size >= WITH_ALPHA_MASK
    if not has_alpha:  # pygame knows more layouts if their spare bits are called alpha
        alpha = ~sum(colors) % 2**header.bits
    (pixels_at,) = struct.unpack_from("<I", data, PIXELS_AT)
    start = _with_field(data[:MASKS_AT], HEADER_SIZE_AT, WITH_ALPHA_MASK)
    start += struct.pack("<4I", *colors, alpha)
    masks = ", ".join(f"{mask:#x}" for mask in colors)
    unusual = Unsupported(f"unusual bit masks for red, green and blue ({masks})")
    if not all(0 < mask.bit_count() <= 8 for mask in colors):
        raise unusual
    try:
        image = _decode(_with_field(start, PIXELS_AT, len(start)) + data[pixels_at:])
    except ValueError as error:
        raise unusual if "pixel format" in str(error) else error from None
    if not has_alpha:
        image.putalpha(255)
    return image


def _decode(data: bytes) -> Image.Image:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame  # only now, since it is slow to import

    try:
        surface = pygame.image.load(io.BytesIO(data))
    except pygame.error as error:
        raise ValueError(error) from None
    image = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    # pygame pads a level of under eight bits with zeros, so that white would be #F8FCF8.
    lost_bits = [loss % 8 for loss in surface.get_losses()]
    return image.point(
        [(n >> lost) * 255 // (255 >> lost) for lost in lost_bits for n in range(256)]
    )


def _with_field(data: bytes, at: int, value: int) -> bytes:
    return data[:at] + struct.pack("<I", value) + data[at + 4 :]
