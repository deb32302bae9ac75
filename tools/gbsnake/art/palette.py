"""The console's sixteen colours. An image stores each as one hexadecimal digit."""

import math
from collections.abc import Iterable

from host_shim.screen import rgb
from host_shim.simulator.graphics.sprites import COLORS

Color = tuple[int, ...]  # red, green and blue
NAMES = list(COLORS)
PALETTE = [rgb(color) for color in COLORS.values()]
DIGITS = range(len(PALETTE))
FAR = 40  # a distance that the eye sees as another colour; black to white is 441


def nearest(color: Color, among: Iterable[int] = DIGITS) -> int:
    return min(among, key=lambda digit: math.dist(color, PALETTE[digit]))


def is_far_off(color: Color) -> bool:
    return math.dist(color, PALETTE[nearest(color)]) > FAR


def as_hex(color: Color) -> str:
    return f"#{bytes(color).hex().upper()}"


def gimp_palette() -> str:
    """Return the colours as a GIMP .gpl file, which Aseprite, Krita and Piskel read too."""
    rows = [f"{r:3} {g:3} {b:3}\t{name}" for (r, g, b), name in zip(PALETTE, NAMES, strict=True)]
    return "\n".join(["GIMP Palette", "Name: Gamebuino META", "Columns: 8", "#", *rows, ""])
