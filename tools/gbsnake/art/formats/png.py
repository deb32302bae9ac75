"""Reads a PNG with Pillow, and mends the transparency and deep grays that it gets wrong.

Any other format that Pillow knows, such as JPEG, is read here too.
"""

import io
from collections.abc import Callable, Iterator

from PIL import Image, ImageChops, ImageFile

from gbsnake.art.recolor import all_but

SIGNATURE = b"\x89PNG\r\n\x1a\n"
METADATA = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")  # Pillow refuses a file with over 1 MB in one
DEEP_GRAY = ("I", "I;16")
DEEP_RGB, ITS_LOW_BYTES = "RGB;16B", "RGB;16L"
STEP_OF_SHALLOW_GRAY = {"1": 255, "L;2": 85, "L;4": 17}


def read(
    data: bytes, wants_all: bool, allow_pixels: Callable[[int], None]
) -> tuple[list[Image.Image], int]:
    """Return the first frame or all of them, as RGBA, and how many the file has."""
    data = _without_metadata(data)
    image = Image.open(io.BytesIO(data))
    # An animated PNG may begin with a still for the programs that cannot play it.
    first = 1 if image.info.get("default_image") else 0
    playing = range(first, getattr(image, "n_frames", 1))
    wanted = playing if wants_all and playing else range(1)
    allow_pixels(image.width * image.height * len(wanted))
    image.verify()  # decoding alone turns some damage into wrong pixels, without a word
    image = Image.open(io.BytesIO(data))
    return [_as_rgba(image, number, data) for number in wanted], len(playing)


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each chunk's kind and its bytes: 4 of length, 4 of kind, the data, 4 of checksum."""
    at = len(SIGNATURE)
    while at < len(png):
        kind = png[at + 4 : at + 8]
        is_chunk = kind.isalpha()  # anything may follow the last one
        end = at + 12 + int.from_bytes(png[at : at + 4], "big") if is_chunk else len(png)
        yield kind, png[at:end]
        at = end


def _without_metadata(data: bytes) -> bytes:
    if not data.startswith(SIGNATURE):
        return data
    return SIGNATURE + b"".join(chunk for kind, chunk in _chunks(data) if kind not in METADATA)


def _as_rgba(image: ImageFile.ImageFile, frame: int, data: bytes) -> Image.Image:
    if frame:
        image.seek(frame)
    if image.mode in DEEP_GRAY:
        return _from_deep_gray(image)
    if "transparency" in image.info and image.format == "PNG":
        layout = str(image.tile[0][3])
        if layout == DEEP_RGB:
            return _from_deep_rgb(image, None if frame else data)
        # Pillow stretches grays of under eight bits to 255, but not the one that is transparent.
        step = STEP_OF_SHALLOW_GRAY.get(layout)
        if step and image.info["transparency"] * step <= 255:
            image.info["transparency"] *= step
    return image.convert("RGBA")


def _from_deep_gray(image: Image.Image) -> Image.Image:
    """Convert 16-bit gray to RGBA. Pillow's own way makes white of every level above 255."""
    clear = image.info.get("transparency")
    levels = range(1 << 16)
    deep = image.convert("I")
    gray = deep.point([level >> 8 for level in levels], "L")
    alpha = deep.point([0 if level == clear else 255 for level in levels], "L")
    return Image.merge("RGBA", (gray, gray, gray, alpha))


def _from_deep_rgb(image: Image.Image, png: bytes | None) -> Image.Image:
    """Convert 16-bit RGB that has a transparent colour to RGBA.

    Pillow keeps each pixel's high bytes, and compares them with that colour's low ones. Here the
    high bytes must match; and given `png`, the file whose first frame this is, the low ones too.
    """
    clear = image.info["transparency"]
    alpha = all_but(tuple(level >> 8 for level in clear), image)
    if png:
        packed = b"".join(chunk[8:-4] for kind, chunk in _chunks(png) if kind == b"IDAT")
        is_interlaced = image.info.get("interlace", 0)
        low = Image.frombytes("RGB", image.size, packed, "zip", ITS_LOW_BYTES, is_interlaced)
        alpha = ImageChops.lighter(alpha, all_but(tuple(level & 0xFF for level in clear), low))
    return Image.merge("RGBA", (*image.split(), alpha))
