"""Guesses which settings a picture lacks. A guess is printed, and never acted on."""

import math
from dataclasses import replace
from itertools import product
from pathlib import Path

from PIL import Image

from gbsnake.art import palette
from gbsnake.art.options import ALL, COUNT, Options
from gbsnake.art.palette import Color
from gbsnake.art.pictures import IN_THE_SETTINGS
from gbsnake.art.sheet import Cut, cut, is_enlarged, scaled_down
from host_shim.screen import HEIGHT, WIDTH

MAGENTA, CLEAR = (255, 0, 255), (0, 0, 0, 0)
NO_PIXEL = (0, 0, 0, 1)  # a marker: by now no real pixel is partly opaque
MOST_COLORS = 1024  # counting all the colours of a photo takes long
NEAR_MAGENTA = 16  # 16-bit formats and colour profiles shift it this far
COMMONEST = 8  # only this many of the commonest colours can be the background
SMALLEST_SPRITE = 4  # pixels, in width and in height
LEAST_DETAIL = 3  # different rows and columns; a plainer shape looks enlarged by chance
GAPS = range(9)  # the margins and spacings that are tried
MOST_PIECES = 2000  # more cannot fit the heap


def suggestion(path: Path, picture: Image.Image, frames_in_file: int, options: Options) -> str:
    """Say what the picture seems to be and which settings line to write, or return "".

    `picture` is already scaled down by `options.scale`.
    """
    seems, better = [], options
    if frames_in_file > 1 and options.frames != ALL:
        seems.append(f"an animation of {frames_in_file} frames, of which only the first is used")
        better = replace(better, frames=ALL, tiles=None, spacing=None)
    if options.scale is None and (scale := _enlargement(picture)) > 1:
        seems.append(f"enlarged {scale} times")
        better, picture = _with_scale(better, scale), scaled_down(picture, scale)
    if with_gaps := _with_gaps(picture, better):
        seems.append("a sheet with gaps")
        better = with_gaps
    if not options.transparent and (color := _backdrop(picture, options)):
        seems.append(f"on a background of {palette.as_hex(color)}")
        better = replace(better, transparent=palette.as_hex(color))
    if not seems:
        return ""
    line = better.as_line(path)
    return f"seems to be {', and '.join(seems)}. If so, write {line} {IN_THE_SETTINGS}"


def opaque_colors(picture: Image.Image) -> list[Color]:
    """Return the picture's colours, the commonest first. A photo has too many, and gives none."""
    counted = sorted(picture.getcolors(MOST_COLORS) or [], reverse=True)
    return [color[:3] for _, color in counted if isinstance(color, tuple) and color[-1]]


def _enlargement(picture: Image.Image) -> int:
    """Guess how many times the picture was enlarged on export. 1 means that it was not."""
    both = math.gcd(*picture.size)
    scales = (scale for scale in range(both, 1, -1) if both % scale == 0 and COUNT.allows(scale))
    scale = next((scale for scale in scales if is_enlarged(picture, scale)), 1)
    small = scaled_down(picture, scale)
    turned = small.transpose(Image.Transpose.TRANSPOSE)
    has_detail = min(_different_rows(small), _different_rows(turned)) >= LEAST_DETAIL
    return scale if has_detail and min(small.size) >= SMALLEST_SPRITE else 1


def _different_rows(picture: Image.Image) -> int:
    data, row = picture.tobytes(), 4 * picture.width
    return len({data[at : at + row] for at in range(0, len(data), row)})


def _with_scale(options: Options, scale: int) -> Options:
    """Add a scale to the options, and shrink the sizes that were measured before scaling."""
    tiles, spacing, margin = options.tiles, options.spacing, options.margin
    if tiles and math.gcd(*tiles) % scale == 0 and min(tiles) >= SMALLEST_SPRITE * scale:
        tiles = (tiles[0] // scale, tiles[1] // scale)
    if spacing and spacing % scale == 0:
        spacing //= scale
    if margin and margin % scale == 0:
        margin //= scale
    return replace(options, scale=scale, tiles=tiles, spacing=spacing, margin=margin)


def _with_gaps(picture: Image.Image, options: Options) -> Options | None:
    """Guess a margin and a spacing that leave only one colour between the pieces."""
    if not (options.tiles or isinstance(options.frames, int)):
        return None
    as_given = cut(picture.size, options)
    if as_given and (options.spacing is not None or options.margin is not None):
        return None
    possible = []
    for margin, spacing in sorted(product(GAPS, GAPS), key=sum)[1:]:
        guess = replace(options, margin=margin or None, spacing=spacing or None)
        found = cut(picture.size, guess)
        if not found or not 1 < found.pieces <= MOST_PIECES:
            continue
        between = _colors_between(picture, found)
        if len(between) != 1:
            continue
        inside = _colors_inside(picture, found)
        if between.isdisjoint({*inside, CLEAR}):  # a grid in a colour of its own
            return guess
        # If the sheet divides without gaps too, empty stripes may just be room around the figures.
        drifts = options.tiles and spacing and max(len(found.lefts), len(found.tops)) > 2
        if len(inside) > 1 and (drifts or not as_given):
            possible.append(guess)
    return possible[0] if possible else None


def _colors_between(picture: Image.Image, found: Cut) -> set[object]:
    between = picture.copy()
    for box in found.boxes():
        between.paste(NO_PIXEL, box)
    return _colors(between)


def _colors_inside(picture: Image.Image, found: Cut) -> set[object]:
    inside = Image.new("RGBA", picture.size, NO_PIXEL)
    for box in found.boxes():
        inside.paste(picture.crop(box), box)
    return _colors(inside)


def _colors(image: Image.Image) -> set[object]:
    return {color for _, color in image.getcolors(MOST_COLORS) or [] if color != NO_PIXEL}


def _backdrop(picture: Image.Image, options: Options) -> Color | None:
    """Guess a colour meant as transparent: magenta, or an odd one in all four corners."""
    is_solid = picture.getchannel("A").getextrema() == (255, 255)
    colors = opaque_colors(picture)
    if len(colors) < 2 or (options.bitmap and is_solid):
        return None  # a solid bitmap already takes its corner's colour as its background
    for color in colors[:COMMONEST]:
        if math.dist(color, MAGENTA) <= NEAR_MAGENTA:
            return color
    if picture.width >= WIDTH and picture.height >= HEIGHT and not options.tiles:
        return None  # a picture that fills the screen needs no transparency
    places = product((0, picture.width - 1), (0, picture.height - 1))
    corners = {tuple(picture.crop((x, y, x + 1, y + 1)).tobytes()[:3]) for x, y in places}
    if is_solid and corners == {colors[0]} and palette.is_far_off(colors[0]):
        return colors[0]
    return None
