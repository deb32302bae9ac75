"""Scales a picture down, and finds where its frames or tiles lie."""

from typing import NamedTuple

from PIL import Image

from gbsnake.art.options import Options

Size = tuple[int, int]


class Cut(NamedTuple):
    """Where the frames or tiles lie in a sheet."""

    size: Size  # of each piece
    lefts: range
    tops: range

    @property
    def pieces(self) -> int:
        return len(self.lefts) * len(self.tops)

    def boxes(self) -> list[tuple[int, int, int, int]]:
        """Return each piece's left, top, right and bottom, row by row."""
        width, height = self.size
        return [(x, y, x + width, y + height) for y in self.tops for x in self.lefts]


def scaled_down(picture: Image.Image, scale: int) -> Image.Image:
    """Shrink the picture by keeping the middle pixel of each square."""
    size = (picture.width // scale, picture.height // scale)
    return picture.resize(size, Image.Resampling.NEAREST)


def is_enlarged(picture: Image.Image, scale: int) -> bool:
    """Whether it is made of squares of one colour, so that scaling it down loses nothing."""
    again = scaled_down(picture, scale).resize(picture.size, Image.Resampling.NEAREST)
    return again.tobytes() == picture.tobytes()


def cut(size: Size, options: Options) -> Cut | None:
    """Return where the pieces lie, or None if this size does not divide as the options say."""
    margin, spacing = options.margin or 0, options.spacing or 0
    width, height = options.tiles or (size[0] - 2 * margin, size[1] - 2 * margin)
    if isinstance(options.frames, int):
        width = _span(size[0], margin, spacing, options.frames) // options.frames - spacing
    if width < 1 or height < 1:
        return None
    lefts = _starts(size[0], width, margin, spacing)
    tops = _starts(size[1], height, margin, spacing)
    return Cut((width, height), lefts, tops) if lefts and tops else None


def _starts(side: int, piece: int, margin: int, spacing: int) -> range:
    step = piece + spacing
    return range(margin, margin + _span(side, margin, spacing, step), step)


def _span(side: int, margin: int, spacing: int, divisor: int) -> int:
    """Return how much of a side the pieces most likely fill, each with its gap, or else 0.

    Paint programs differ in what follows the last piece: the margin, a gap, both or nothing.
    """
    ends = (margin, 0, spacing, margin + spacing)
    spans = (side - margin - end + spacing for end in ends)
    return next((span for span in spans if span > 0 and span % divisor == 0), 0)
