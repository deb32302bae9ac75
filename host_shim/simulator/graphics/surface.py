"""A grid of pixels, with the rows, columns and filled rectangles that shapes are made of."""

from array import array
from dataclasses import dataclass

BLACK, WHITE = 0x0000, 0xFFFF


@dataclass
class Pen:
    """The colour, text cursor and font size. The display and the lights share one pen."""

    color: int = WHITE
    x: int = 0
    y: int = 0
    font_size: int = 1

    def reset(self, color: int) -> None:
        self.color, self.x, self.y, self.font_size = color, 0, 0, 1


class Surface:
    def __init__(self, width: int, height: int, pen: Pen) -> None:
        self.width, self.height, self.pen = width, height, pen
        self.pixels = array("H", [BLACK]) * (width * height)

    def set_color(self, color: int) -> None:
        self.pen.color = color

    def fill(self, color: int | None = None) -> None:
        self.pixels = array("H", [self.pen.color if color is None else color]) * len(self.pixels)

    def clear(self, color: int = BLACK) -> None:
        self.fill(color)
        self.pen.reset(color ^ WHITE)

    def pixel(self, x: int, y: int, color: int | None = None) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y * self.width + x] = self.pen.color if color is None else color

    def fill_rect(self, x: int, y: int, width: int, height: int) -> None:
        """Fill a rectangle. A negative height goes up from y, and 0 paints rows y - 1 and y."""
        if height <= 0:
            y, height = (y + height + 1, -height) if height else (y - 1, 2)
        stride = self.width
        if x < 0 or x + width > stride:
            x, width = max(x, 0), min(x + width, stride) - max(x, 0)
        if y < 0 or y + height > self.height:
            y, height = max(y, 0), min(y + height, self.height) - max(y, 0)
        if width > 0:
            run = array("H", [self.pen.color]) * width
            for start in range(y * stride + x, (y + height) * stride + x, stride):
                self.pixels[start : start + width] = run

    def column(self, x: int, y: int, height: int) -> None:
        self.fill_rect(x, y, 1, height)

    def row(self, x: int, y: int, width: int) -> None:
        """Draw a horizontal line. A negative width goes left; 0 still leaves a pixel or two."""
        if x + width <= 0 or x >= self.width:
            return
        if width == 0:
            x, width = x - 1, 1 + x % 2
        elif width < 0:
            x, width = x + width + 1, -width
        self.fill_rect(x, y, width, 1)
