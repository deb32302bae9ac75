"""Lines, rectangles, circles and triangles."""

from collections.abc import Iterator

from host_shim.language.numbers import int16
from host_shim.simulator.graphics.surface import Surface


def line(surface: Surface, x0: int, y0: int, x1: int, y1: int) -> None:
    steep = abs(y1 - y0) > abs(x1 - x0)
    ends = [(y0, x0), (y1, x1)] if steep else [(x0, y0), (x1, y1)]
    (start, across), (stop, across_end) = sorted(ends)
    length, rise = stop - start, abs(across_end - across)
    sign = 1 if across_end > across else -1
    for along in range(max(start, 0), min(stop, surface.width) + 1):
        # Bresenham's error term starts at half the length, rounded down.
        offset = -((length // 2 - (along - start) * rise) // length) if length else 0
        point = (along, across + sign * offset)
        surface.pixel(*(point[::-1] if steep else point))


def rect(surface: Surface, x: int, y: int, width: int, height: int) -> None:
    round_rect(surface, x, y, width, height, 0)


def round_rect(surface: Surface, x: int, y: int, width: int, height: int, radius: int) -> None:
    left, right = x + radius, x + width - radius - 1
    top, bottom = y + radius, y + height - radius - 1
    for edge in (y, y + height - 1):
        surface.row(left, edge, width - 2 * radius)
    for edge in (x, x + width - 1):
        surface.column(edge, top, height - 2 * radius)
    _corners(surface, left, top, right, bottom, radius)


def fill_round_rect(surface: Surface, x: int, y: int, width: int, height: int, radius: int) -> None:
    surface.fill_rect(x + radius, y, width - 2 * radius, height)
    _sides(surface, x + radius, y + radius, x + width - radius - 1, y + height - radius - 1, radius)


def circle(surface: Surface, x: int, y: int, radius: int) -> None:
    for reach in (radius, -radius):
        surface.pixel(x + reach, y)
        surface.pixel(x, y + reach)
    _corners(surface, x, y, x, y, radius)


def fill_circle(surface: Surface, x: int, y: int, radius: int) -> None:
    surface.column(x, y - radius, 2 * radius + 1)
    _sides(surface, x, y, x, y, radius)


def triangle(surface: Surface, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int) -> None:
    line(surface, x0, y0, x1, y1)
    line(surface, x1, y1, x2, y2)
    line(surface, x2, y2, x0, y0)


def fill_triangle(surface: Surface, x0: int, y0: int, x1: int, y1: int, x2: int, y2: int) -> None:
    top, middle, bottom = sorted([(x0, y0), (x1, y1), (x2, y2)], key=lambda corner: corner[1])
    for y in range(max(top[1], 0), min(bottom[1], surface.height) + 1):
        if top[1] == bottom[1]:
            crossings = [x0, x1, x2]
        else:
            is_upper = y < middle[1] or middle[1] == bottom[1]
            short_side = (top, middle) if is_upper else (middle, bottom)
            crossings = [_crossing(*short_side, y), _crossing(top, bottom, y)]
        surface.row(min(crossings), y, max(crossings) - min(crossings) + 1)


def _crossing(start: tuple[int, int], end: tuple[int, int], y: int) -> int:
    """Return the x at which a side meets row y, rounded towards the side's start."""
    return start[0] + int((end[0] - start[0]) * (y - start[1]) / (end[1] - start[1]))


def _quarter_circle(radius: int) -> Iterator[tuple[int, int]]:
    """Yield the points of a quarter circle by the midpoint rule, without its two ends."""
    x, y, error = 0, radius, 1 - radius
    while x < y:
        if error >= 0:
            y -= 1
            error -= 2 * y
        x += 1
        error = int16(error + 2 * x + 1)
        yield x, y
        yield y, x


def _corners(surface: Surface, left: int, top: int, right: int, bottom: int, radius: int) -> None:
    for dx, dy in _quarter_circle(radius):
        for x in (left - dx, right + dx):
            surface.pixel(x, top - dy)
            surface.pixel(x, bottom + dy)


def _sides(surface: Surface, left: int, top: int, right: int, bottom: int, radius: int) -> None:
    for dx, dy in _quarter_circle(radius):
        for x in (left - dx, right + dx):
            surface.column(x, top - dy, bottom - top + 2 * dy + 1)
