"""Turns a grid of colours into the bytes that drawImage or drawBitmap takes."""

from collections import Counter
from typing import NamedTuple

from gbsnake.art import palette
from host_shim.specs import heap_for_text

Grid = list[list[int | None]]  # rows of the colours' digits; None is transparent
NO_TRANSPARENT_COLOR = 0xFF
ONE_FRAME, NOT_ANIMATED, INDEXED = (1, 0), 0, 1


class Encoded(NamedTuple):
    rows: list[tuple[bytes, str]]  # the header and then each row of pixels, with its comment

    @property
    def heap(self) -> int:
        return heap_for_text(sum(len(data) for data, _ in self.rows))

    def lines(self) -> list[str]:
        """Return the bytes as lines of Python, with comments that show the picture."""
        literals = ["".join(f"\\x{byte:02x}" for byte in data) for data, _ in self.rows]
        pairs = zip(literals, self.rows, strict=True)
        return [f'b"{literal}"  # {comment}' for literal, (_, comment) in pairs]


def image(grid: Grid) -> Encoded:
    """Encode for drawImage. Transparent pixels need an unused colour: see `free_a_digit`."""
    width, height = len(grid[0]), len(grid)
    used = {digit for row in grid for digit in row}
    clear = min(set(palette.DIGITS) - used) if None in used else NO_TRANSPARENT_COLOR
    header = bytes([width, height, *ONE_FRAME, NOT_ANIMATED, clear, INDEXED])
    rows = [(header, f"{width}x{height}")]
    for row in grid:
        shown = "".join("." if digit is None else f"{digit:x}" for digit in row)
        digits = shown.replace(".", f"{clear:x}").ljust(width + width % 2, "0")
        rows.append((bytes.fromhex(digits), shown))
    return Encoded(rows)


def bitmap(grid: Grid) -> Encoded:
    """Encode for drawBitmap, widened to a multiple of 8: the firmware garbles other widths."""
    width, height = len(grid[0]) + -len(grid[0]) % 8, len(grid)
    rows = [(bytes([width, height]), f"{width}x{height}")]
    for row in grid:
        bits = "".join("0" if digit is None else "1" for digit in row).ljust(width, "0")
        shown = bits.replace("0", ".").replace("1", "#")
        rows.append((int(bits, 2).to_bytes(width // 8, "big"), shown))
    return Encoded(rows)


def free_a_digit(grid: Grid) -> str:
    """Repaint the rarest colour if transparency needs its digit. Return a note if so, or ""."""
    counts = Counter(digit for row in grid for digit in row)
    if len(counts) <= len(palette.DIGITS):
        return ""
    rarest = min(palette.DIGITS, key=counts.__getitem__)
    instead = palette.nearest(palette.PALETTE[rarest], set(palette.DIGITS) - {rarest})
    for row in grid:
        row[:] = [instead if digit == rarest else digit for digit in row]
    return (
        "transparency takes the place of one of the sixteen colours, "
        f"so {palette.NAMES[rarest]} became {palette.NAMES[instead]}"
    )
