"""The console's floats, which are 30 bits wide and have their own rounding to and from text."""

import math
import re
import struct
from decimal import Decimal
from typing import Any

NEARLY_ONE = 0.9999995
MOST_DIGITS = 20
FORMAT = re.compile(r"(?:\.(\d+))?([eEfFgG%]?)$")


def single(value: float) -> float:
    """Round a number to single precision."""
    try:
        return float(struct.unpack("f", struct.pack("f", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


class Float(float):
    """A console float: single precision without the last two bits. It prints six digits."""

    def __new__(cls, value: Any = 0.0) -> "Float":
        number = as_read(value) if isinstance(value, str) else float(value)
        (bits,) = struct.unpack("I", struct.pack("f", single(number)))
        return super().__new__(cls, struct.unpack("f", struct.pack("I", bits & ~3))[0])

    def __repr__(self) -> str:
        text = format(self, "g")
        return text + ".0" if text.lstrip("-").isdigit() else text

    def __format__(self, spec: str) -> str:
        if not spec:
            return repr(self)
        found = FORMAT.search(spec)
        assert found
        precision, kind = int(found[1] or 6), found[2] or "g"
        if kind == "%":
            shown = as_written(single(self * 100), "f", precision) / 100
        else:
            shown = as_written(self, kind.lower(), precision)
        return format(shown, spec if found[2] else spec + "g")

    def __neg__(self) -> "Float":
        return Float(super().__neg__())

    def __abs__(self) -> "Float":
        return Float(super().__abs__())

    def __round__(self, digits: Any = None) -> Any:
        if digits is None:
            return round(float(self))
        scale = single(10.0 ** min(digits, 39))
        scaled = single(self * scale)
        nearest = math.copysign(round(scaled), scaled) if math.isfinite(scaled) else scaled
        return Float(nearest / scale if scale else math.nan)


Float.__name__ = Float.__qualname__ = "float"
Float.__module__ = "builtins"


def as_read(written: str) -> float:
    """Parse a float as the console does: add up its digits, then move the point, both inexactly."""
    if not math.isfinite(float(written)):
        return float(written)
    is_negative, digits, exponent = Decimal(written).as_tuple()
    value = 0.0
    for digit in digits[:MOST_DIGITS]:
        value = single(single(10 * value) + digit)
    power = int(exponent) + len(digits[MOST_DIGITS:])
    if abs(power) > MOST_DIGITS:
        return float(written)
    value = single(value * single(10.0**power))
    return -value if is_negative else value


def as_written(value: float, kind: str, precision: int) -> float:
    """Return the number that the console's "e", "f" or "g" format shows, for CPython to lay out.

    The console finds one digit at a time in single precision, and rounds a half away from zero."""
    if not value or not math.isfinite(value):
        return float(value)
    rest, exponent = _scientific(abs(value))
    count = {"e": precision + 1, "f": exponent + 1 + precision, "g": max(precision, 1)}[kind]
    if count < 0 or (count == 0 and precision == 0):  # so "%.0f" % 0.7 is "0"
        return math.copysign(0, value)
    count, digits = min(count, MOST_DIGITS), 0
    for _ in range(count):
        digits = 10 * digits + int(rest)
        rest = single(rest % 1 * 10)
    if rest >= 5:
        digits += 1
    return math.copysign(float(f"{digits}e{exponent + 1 - count}"), value)


def _scientific(size: float) -> tuple[float, int]:
    """Split a number into a factor of about 1 to 10 and a power of ten, as the console rounds."""
    is_small, exponent = size < 1, 0
    for step in (32, 16, 8, 4, 2, 1):
        large, small = single(10.0**step), single(10.0**-step)
        if is_small and size < small:
            size, exponent = single(size * large), exponent - step
        elif not is_small and size >= large:
            size, exponent = single(size * small), exponent + step
    if is_small and size < 1:
        return (1.0, exponent) if size >= single(NEARLY_ONE) else (single(size * 10), exponent - 1)
    return (single(size * single(0.1)), exponent + 1) if size >= 10 else (size, exponent)
