"""Reads a screen whose colours are not known: what is drawn, in which cells, and its numbers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from host_shim.screen import HEIGHT, WIDTH
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface

Point = tuple[int, int]
POINTS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
MIDDLE = [y * WIDTH + x for y in range(16, 48, 3) for x in range(16, 64, 3)]
# A digit and its margin, from the pixel at its bottom right, which every digit has.
AROUND_A_DIGIT = list(product(range(-3, 2), range(-5, 2)))
FONT_SIZES = (1, 2)
DIGIT_HEIGHT = 5


class Patch(NamedTuple):
    """What is drawn in a cell."""

    color: int  # the main one
    area: int  # pixels of that colour
    covered: int  # pixels of any colour but the background's


class _Ink(NamedTuple):
    """The pixels of one colour, and the numbers that they spell in one size of the font."""

    points: set[Point]
    font_size: int
    numbers: dict[Point, int]  # by the pixel at the bottom right of each


class View:
    """One frame. Its background is any colour but the snake's that covers a third of its middle."""

    def __init__(self, pixels: Sequence[int], snake_colors: Collection[int] = ()) -> None:
        self.pixels = pixels
        shares = Counter(pixels[at] for at in MIDDLE if pixels[at] not in snake_colors)
        ground = {color for color, count in shares.items() if 3 * count >= len(MIDDLE)}
        pairs = zip(POINTS, pixels, strict=True)
        self.drawn = {point: color for point, color in pairs if color not in ground}

    def cells(self, size: int) -> dict[Point, Patch]:
        """Return the cells of a grid that are at least a quarter drawn on."""
        colors = defaultdict(list)
        for (x, y), color in self.drawn.items():
            colors[x // size, y // size].append(color)
        found = {}
        for cell, inside in colors.items():
            if 4 * len(inside) >= size * size:
                main = max(set(inside), key=inside.count)
                found[cell] = Patch(main, inside.count(main), len(inside))
        return found

    def numbers(self) -> Counter[int]:
        """Count the numbers that are written cleanly in the console's font."""
        return Counter(number for ink in self._inks() for number in ink.numbers.values())

    def writing(self, size: int) -> set[Point]:
        """Return the cells that would be empty but for a line of text that has a number in it."""
        letters = set[Point]()
        for points, font_size, numbers in self._inks():
            for bottom in {y for _x, y in numbers}:
                above, below = bottom - DIGIT_HEIGHT * font_size, bottom + 1
                # A wall of the same colour goes on beyond the line.
                letters |= {
                    (x, y)
                    for x, y in points
                    if above < y < below and points.isdisjoint([(x, above), (x, below)])
                }
        others = Counter((x // size, y // size) for x, y in self.drawn.keys() - letters)
        cells = {(x // size, y // size) for x, y in letters}
        return {cell for cell in cells if 4 * others[cell] < size * size}

    def _inks(self) -> Iterator[_Ink]:
        by_color = defaultdict(set)
        for point, color in zip(POINTS, self.pixels, strict=True):
            by_color[color].add(point)
        for points, size in product(by_color.values(), FONT_SIZES):
            ending_at: dict[Point, int] = {}
            corners = [(x, y) for x, y in points if points.isdisjoint([(x + 1, y), (x, y + 1)])]
            for x, y in sorted(corners):
                if (shape := _shape(points, x, y, size)) in _digits():
                    tens = ending_at.pop((x - text.CELL_WIDTH * size, y), 0)
                    ending_at[x, y] = 10 * tens + _digits()[shape]
            yield _Ink(points, size, ending_at)


def _shape(points: set[Point], x: int, y: int, size: int) -> frozenset[Point]:
    return frozenset((i, j) for i, j in AROUND_A_DIGIT if (x + i * size, y + j * size) in points)


@cache
def _digits() -> dict[frozenset[Point], int]:
    """Map the shape of each digit to its value."""
    shapes = {}
    for digit in range(10):
        surface = Surface(WIDTH, HEIGHT, Pen())
        text.write(surface, str(digit).encode())
        shapes[_shape(set(View(surface.pixels).drawn), 2, 4, 1)] = digit
    return shapes
