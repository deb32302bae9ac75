"""Gives the pieces of a picture the console's colours, and says what that changes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import reduce

from PIL import Image, ImageChops

from gbsnake.art import encode, palette
from gbsnake.art.encode import Grid
from gbsnake.art.palette import Color

LEAST_OPAQUE = 128  # the console draws a pixel or does not
MOST_NAMED = 3
Pixels = list[list[Color | None]]  # row by row; None is transparent


def all_but(color: Color, image: Image.Image) -> Image.Image:
    """Return a mask that is 0 where the image has exactly that colour, and 255 elsewhere."""
    difference = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, color))
    return reduce(ImageChops.lighter, difference.split()).point([0] + [255] * 255)


def clear_or_opaque(picture: Image.Image, clear_color: Color | None) -> Image.Image:
    """Make every pixel fully opaque or fully transparent, and give all the latter one value."""
    drawn = picture.getchannel("A").point(lambda alpha: 255 if alpha >= LEAST_OPAQUE else 0)
    opaque = picture.copy()
    opaque.putalpha(255)
    nothing = Image.new("RGBA", picture.size)
    if clear_color:
        opaque = Image.composite(opaque, nothing, all_but(clear_color, picture))
    return Image.composite(opaque, nothing, drawn)


def in_palette(pieces: Sequence[Image.Image]) -> tuple[list[Grid], list[str]]:
    """Give each pixel the nearest of the console's colours. Return the grids, and notes."""
    colors = [_pixels(piece) for piece in pieces]
    counts = Counter(color for piece in colors for row in piece for color in row if color)
    digits = {color: palette.nearest(color) for color, _ in counts.most_common()}
    grids = [[[digits[c] if c else None for c in row] for row in piece] for piece in colors]
    repainted = sorted({encode.free_a_digit(grid) for grid in grids} - {""})
    return grids, [*_far_off(digits), *_merged(digits), *repainted]


def as_bitmaps(pieces: Sequence[Image.Image]) -> tuple[list[Grid], list[str]]:
    """Make each pixel drawn (1) or background (None). Return the grids, and notes."""
    colors, background, notes = [_pixels(piece) for piece in pieces], None, []
    used = {color for piece in colors for row in piece for color in row}
    if None not in used and len(used) > 1:
        background = colors[0][0][0]
        notes.append("nothing is transparent, so the top left pixel's colour is the background")
    grids = [[[None if c == background else 1 for c in row] for row in piece] for piece in colors]
    return grids, notes


def _pixels(piece: Image.Image) -> Pixels:
    data = piece.tobytes()
    pixels = [tuple(data[at : at + 3]) if data[at + 3] else None for at in range(0, len(data), 4)]
    return [pixels[at : at + piece.width] for at in range(0, len(pixels), piece.width)]


def _far_off(digits: dict[Color, int]) -> list[str]:
    changes = [
        f"{palette.as_hex(color)} became {palette.NAMES[digit]}"
        for color, digit in digits.items()
        if palette.is_far_off(color)
    ]
    return [f"far from the console's colours: {_first_few(changes, ', ')}"] if changes else []


def _merged(digits: dict[Color, int]) -> list[str]:
    """Return a note on colours that became one, since a line or a shade between them is lost."""
    sources = defaultdict(list)
    for color, digit in digits.items():
        sources[palette.NAMES[digit]].append(palette.as_hex(color))
    changes = [
        f"{colors[0]} and {colors[1]} are both {name}"
        if len(colors) == 2
        else f"{colors[0]}, {colors[1]} and {len(colors) - 2:,} more are all {name}"
        for name, colors in sources.items()
        if len(colors) > 1
    ]
    return [f"some colours became one: {_first_few(changes, '; ')}"] if changes else []


def _first_few(changes: list[str], between: str) -> str:
    rest = [f"and {len(changes) - MOST_NAMED:,} more"] if changes[MOST_NAMED:] else []
    return between.join(changes[:MOST_NAMED] + rest)
