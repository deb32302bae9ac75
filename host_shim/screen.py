"""A picture of the console's screen, to look at and to compare."""

from array import array
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 80, 64


def rgb(color: int) -> tuple[int, int, int]:
    """Return an RGB565 colour as red, green and blue, each from 0 to 255."""
    return (color >> 11) * 255 // 31, (color >> 5 & 63) * 255 // 63, (color & 31) * 255 // 31


def rgb565(red: int, green: int, blue: int) -> int:
    return red >> 3 << 11 | green >> 2 << 5 | blue >> 3


class Screen:
    """80 by 64 RGB565 pixels that no longer change."""

    def __init__(self, pixels: Iterable[int]) -> None:
        self._pixels = array("H", pixels)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Screen":
        """Read a picture that was saved at any scale."""
        from PIL import Image

        with Image.open(path) as image:
            if image.width % WIDTH or image.height * WIDTH != image.width * HEIGHT:
                raise ValueError(f"{path} is {image.width}x{image.height}, not a multiple of 80x64")
            raw = image.convert("RGB").resize((WIDTH, HEIGHT), Image.Resampling.NEAREST).tobytes()
        return cls(map(rgb565, raw[::3], raw[1::3], raw[2::3]))

    def __getitem__(self, position: tuple[int, int]) -> int:
        x, y = position
        if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
            raise IndexError(f"({x}, {y}) is off the 80x64 screen")
        return self._pixels[y * WIDTH + x]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Screen) and self._pixels == other._pixels

    def __repr__(self) -> str:
        return f"<Screen in {len(set(self._pixels))} colours>"

    def find(self, color: int) -> list[tuple[int, int]]:
        """Return every (x, y) of this colour, row by row."""
        return [(i % WIDTH, i // WIDTH) for i, pixel in enumerate(self._pixels) if pixel == color]

    def image(self, scale: int = 1) -> "Image":
        """Return the screen as a Pillow image, enlarged `scale` times."""
        from PIL import Image

        image = Image.frombytes("RGB", (WIDTH, HEIGHT), self._pixels.tobytes(), "raw", "BGR;16")
        return image.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)

    def save(self, path: str | PathLike[str], scale: int = 6) -> None:
        """Write the screen as a PNG file, enlarged `scale` times."""
        self.image(scale).save(path, "PNG")
