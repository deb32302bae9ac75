"""Converts one picture into its sprites: scales it, cuts it, and checks that it fits."""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from gbsnake.art import encode, hints, palette, recolor, sheet
from gbsnake.art.encode import Encoded
from gbsnake.art.options import ALL, LONGEST_SIDE, WHERE, Options
from gbsnake.art.pictures import FOLDER, MIRRORED, label
from gbsnake.art.reading import read_frames
from gbsnake.errors import Failure
from gbsnake.files import without_accents
from host_shim.specs import HEAP_BYTES, heap_for

LONGEST_BITMAP_SIDE = 128  # its positions wrap around there
NAME_BYTES = 16
TUPLE_BYTES, BYTES_AN_ITEM = 8, 4
SMALLER_COPY = (
    "Cut it into tiles, which are copied one at a time, or make it smaller, "
    "or a bitmap, which needs no copy"
)
TOO_LARGE = (
    f"too large for the console's {HEAP_BYTES:,} bytes of memory. The whole screen is 80x64: "
    f"make the picture smaller, or move it out of {FOLDER}/"
)


class _Unfit(Exception):
    """Why a picture gives no sprite, in words that follow "art/hero.png is 8x8,"."""


@dataclass(frozen=True)
class Sprite:
    """One constant of sprites.py: a picture, or a tuple of its frames or tiles."""

    name: str
    file: Path
    options: Options
    size: tuple[int, int]  # of each piece
    pieces: list[Encoded]

    @property
    def is_sheet(self) -> bool:
        return bool(self.options.frames or self.options.tiles)

    @property
    def kind(self) -> str:
        """A description, such as "image of 8x8" or "4 bitmaps of 8x5"."""
        word = "bitmap" if self.options.bitmap else "image"
        if self.is_sheet:
            word = f"{len(self.pieces)} {word}s"
        return "{} of {}x{}".format(word, *self.size)

    @property
    def heap(self) -> int:
        heap = NAME_BYTES + sum(piece.heap for piece in self.pieces)
        if self.is_sheet:
            heap += heap_for(TUPLE_BYTES + BYTES_AN_ITEM * len(self.pieces))
        return heap

    @property
    def heap_to_draw(self) -> int:
        """The bytes of the copy that the game makes each time that it calls drawImage."""
        return 0 if self.options.bitmap else self.pieces[0].heap


def convert(path: Path, options: Options) -> tuple[list[Sprite], list[str]]:
    """Return the picture's sprite and any mirrored one, and notes for the artist."""
    name, scale = _name(path), options.scale or 1
    saved, frames_in_file = read_frames(path, scale, wants_all=options.frames == ALL)
    if _counts_the_animation(path, options, frames_in_file):
        return convert(path, replace(options, frames=ALL))
    what = f"{label(path)} is {saved[0].width}x{saved[0].height}"
    if math.gcd(*saved[0].size) % scale:
        raise Failure(f"{what}, and scale = {scale} must divide both of those numbers.")
    frames = [recolor.clear_or_opaque(frame, options.clear_color) for frame in saved]
    notes = _settings_that_miss(saved[0], frames, options)
    frames = [sheet.scaled_down(frame, scale) for frame in frames]
    if scale > 1:
        what += f", or {frames[0].width}x{frames[0].height} once it is scaled down"
    hint = hints.suggestion(path, frames[0], frames_in_file, options)
    try:
        sprites, changes = _sprites(name, path, _pieces(path, frames, options), options)
    except _Unfit as reason:
        raise Failure(f"{what}, {reason}." + (f"\nIt {hint}." if hint else "")) from None
    notes += [*changes, f"it {hint}"] if hint else changes
    return sprites, [f"{label(path)}: {note}." for note in notes]


def _name(path: Path) -> str:
    if path.stem.isascii() and path.stem.isidentifier():
        return path.stem.upper()
    plain, ending = without_accents(path.stem), path.suffix.lower()
    better = "_".join(re.findall(r"\w+", plain.lower().removesuffix(ending)))
    if not better.isidentifier():
        better = f"picture_{better}".rstrip("_")
    raise Failure(
        f"{label(path)} cannot become a name in Python, which has only plain letters, digits "
        f"and _, and no digit first. Rename the file, for instance to {better}{ending}."
    )


def _counts_the_animation(path: Path, options: Options, frames_in_file: int) -> bool:
    """Whether `frames = N` counts a GIF's own frames. In a PNG it always cuts up the first."""
    is_counted = isinstance(options.frames, int) and frames_in_file > 1
    if not is_counted or path.suffix.lower() == ".png":
        return False
    if options.frames != frames_in_file:
        raise Failure(
            f"{label(path)} is an animation of {frames_in_file} frames, and {WHERE} says "
            f'{options.frames}. Write frames = "{ALL}", or cut its first frame with tiles.'
        )
    return True


def _settings_that_miss(
    as_saved: Image.Image, frames: list[Image.Image], options: Options
) -> list[str]:
    """Return a note for a `scale` or a `transparent` that does not match the picture."""
    notes = []
    if options.scale and not all(sheet.is_enlarged(frame, options.scale) for frame in frames):
        square = f"{options.scale}x{options.scale}"
        notes.append(f"it is not made of {square} squares, so scale = {options.scale} loses detail")
    if wanted := options.clear_color:
        colors = hints.opaque_colors(recolor.clear_or_opaque(as_saved, None))
        if colors and wanted not in colors:
            nearest = palette.as_hex(min(colors, key=lambda color: math.dist(color, wanted)))
            notes.append(
                f"no pixel has its transparent colour, {palette.as_hex(wanted)}. "
                f"The nearest that it has is {nearest}"
            )
    return notes


def _pieces(path: Path, frames: list[Image.Image], options: Options) -> list[Image.Image]:
    cut = sheet.cut(frames[0].size, options)
    if cut is None:
        raise _Unfit(_why_not_cut(options))
    pixels_a_byte = 8 if options.bitmap else 2
    if math.prod(cut.size) * cut.pieces * len(frames) > HEAP_BYTES * pixels_a_byte:
        raise _Unfit(f"and with {len(frames)} frames {TOO_LARGE}" if frames[1:] else TOO_LARGE)
    longest = LONGEST_BITMAP_SIDE if options.bitmap else LONGEST_SIDE
    if max(cut.size) > longest:
        raise _Unfit(
            f"and the console draws at most {longest} pixels each way. If it holds several "
            f"pictures, cut it in {WHERE}: {path.stem} = {{ tiles = [8, 8] }}"
        )
    return [frame.crop(box) for frame in frames for box in cut.boxes()]


def _why_not_cut(options: Options) -> str:
    gaps = "If it has gaps between them or around them, give their pixels as spacing and margin"
    if options.spacing or options.margin:
        gaps = f"That is with spacing = {options.spacing or 0} and margin = {options.margin or 0}"
    if options.tiles:
        return "which does not divide into tiles of {}x{}. {}".format(*options.tiles, gaps)
    if isinstance(options.frames, int):
        return (
            f"and its width does not divide into {options.frames} frames. {gaps}. "
            "Frames stand side by side; for a column or a grid, use tiles = [width, height]"
        )
    return f"and margin = {options.margin} leaves nothing of it"


def _sprites(
    name: str, path: Path, pieces: list[Image.Image], options: Options
) -> tuple[list[Sprite], list[str]]:
    grids, notes = recolor.as_bitmaps(pieces) if options.bitmap else recolor.in_palette(pieces)
    variants = {name: grids}
    if options.mirror:
        variants[name + MIRRORED] = [[row[::-1] for row in grid] for grid in grids]
    encoder = encode.bitmap if options.bitmap else encode.image
    sprites = [
        Sprite(constant, path, options, pieces[0].size, [encoder(grid) for grid in its_grids])
        for constant, its_grids in variants.items()
    ]
    heap, copy = sum(sprite.heap for sprite in sprites), sprites[0].heap_to_draw
    if heap > HEAP_BYTES:
        raise _Unfit(TOO_LARGE)
    if heap + copy > HEAP_BYTES:
        raise _Unfit(
            f"too large to draw. Its {heap:,} bytes fit the console's {HEAP_BYTES:,}, but not "
            f"beside the copy of {copy:,} that drawImage needs. {SMALLER_COPY}"
        )
    return sprites, notes
