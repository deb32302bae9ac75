"""Reads a picture's file as RGBA, whatever its format, or says why it cannot."""

import struct
import warnings
from pathlib import Path

from PIL import Image

from gbsnake.art.formats import bmp, gif, png
from gbsnake.art.pictures import FOLDER, label
from gbsnake.errors import Failure

MOST_FILE_BYTES = 100_000_000
MOST_PIXELS = 1 << 20  # once it is scaled down
MOST_PIXELS_UNPACKED = 1 << 24  # of all its frames, as they were saved
DAMAGE = (OSError, SyntaxError, ValueError, IndexError, TypeError, EOFError, struct.error)
EXPORT_AGAIN = "Export it again from your paint program, as PNG."


def read_frames(
    path: Path, scale: int = 1, wants_all: bool = False
) -> tuple[list[Image.Image], int]:
    """Return the first frame or all of them, and how many the file has.

    A photo or a film is refused before it is decoded. `scale` only raises that limit.
    """

    def allow_pixels(count: int) -> None:
        if count > min(MOST_PIXELS * scale**2, MOST_PIXELS_UNPACKED):
            raise Image.DecompressionBombError

    if (size := path.stat().st_size) > MOST_FILE_BYTES:
        raise Failure(f"{label(path)} has {size:,} bytes, which no sprite has. Move it elsewhere.")
    data = path.read_bytes()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, and about damage that Pillow gets round
            if data.startswith(bmp.SIGNATURE):
                return [bmp.read(data, allow_pixels)], 1
            read = gif.read if data.startswith(gif.SIGNATURES) else png.read
            return read(data, wants_all, allow_pixels)
    except Image.DecompressionBombError:
        raise Failure(
            f"{label(path)} has over a million pixels, and the console's screen is 80x64. Make it "
            f"that small in a paint program, or move it out of {FOLDER}/."
        ) from None
    except bmp.Unsupported as kind:
        raise Failure(f"{label(path)} is a BMP with {kind}. {EXPORT_AGAIN}") from None
    except DAMAGE:
        raise Failure(f"{label(path)} is damaged, or is not a picture. {EXPORT_AGAIN}") from None
