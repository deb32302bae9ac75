"""The console's numbers: integers of 31 bits, and the C types behind its API."""

import math
from collections.abc import Callable
from typing import Any

from host_shim.language.floats import Float, single

SMALLEST, LARGEST = -(2**30), 2**30 - 1


def fit(value: Any) -> Any:
    """Turn a result of CPython's into the console's: round a float, refuse too large an int."""
    if type(value) is int:
        if not SMALLEST <= value <= LARGEST:
            raise OverflowError("small int overflow")
    elif type(value) is float:
        return Float(value)
    return value


def power(base: Any, exponent: Any) -> Any:
    """Compute `base ** exponent`, and refuse a huge result before spending time on it."""
    if type(base) is int and type(exponent) is int and abs(base) > 1 and exponent > 30:
        raise OverflowError("small int overflow")
    try:
        result = base**exponent
    except OverflowError:
        if not isinstance(base, float) and not isinstance(exponent, float):
            raise
        result = -math.inf if base < 0 and exponent % 2 else math.inf
    if isinstance(result, complex):
        raise ValueError("complex values not supported")
    return fit(result)


def shift(value: Any, places: Any) -> Any:
    """Compute `value << places`. The console refuses 32 places or more, even for 0."""
    if isinstance(value, int) and isinstance(places, int) and places >= 32:
        raise OverflowError("small int overflow")
    return fit(value << places)


def integer(value: object) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return int(value)


def real(value: object) -> float:
    if not isinstance(value, int | float):
        raise TypeError(f"can't convert {type(value).__name__} to float")
    return single(value)


def _wrapping_to(bits: int, signed: bool) -> Callable[[object], int]:
    mask, bias = (1 << bits) - 1, (1 << (bits - 1) if signed else 0)

    def wrap(value: object) -> int:
        return (((value if type(value) is int else integer(value)) + bias) & mask) - bias

    return wrap


int8, uint8 = _wrapping_to(8, signed=True), _wrapping_to(8, signed=False)
int16, uint16 = _wrapping_to(16, signed=True), _wrapping_to(16, signed=False)
int32, uint32 = _wrapping_to(32, signed=True), _wrapping_to(32, signed=False)
