"""Makes the pictures that the tests of sprites convert."""

import io
import struct

from PIL import Image
from PIL.PngImagePlugin import putchunk

from gbsnake.art.palette import PALETTE
from gbsnake.art.reading import read_frames

GRAY, RGB = 0, 2  # as a PNG's header has them
SIGNS = {f"{digit:x}": (*color, 255) for digit, color in enumerate(PALETTE)} | {
    ".": (0, 0, 0, 0),
    "m": (255, 0, 255, 255),
    "g": (0, 255, 0, 255),
}


def picture(rows, scale=1):
    """Each sign is a colour's digit, a dot for a transparent pixel, m for magenta or g for lime."""
    pixels = b"".join(bytes(SIGNS[sign]) for sign in "".join(rows))
    image = Image.frombytes("RGBA", (len(rows[0]), len(rows)), pixels)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def as_file(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png_of(size, bits, kind, interlaced=False, **chunks):
    """In a depth that other programs write, and Pillow does not."""
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    header = struct.pack(">IIBB2xB", *size, bits, kind, interlaced)
    for name, data in {"IHDR": header, **chunks, "IEND": b""}.items():
        putchunk(file, name.encode(), data)
    return file.getvalue()


def read_picture(path):
    (first,), _ = read_frames(path)
    return first
