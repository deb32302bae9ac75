"""bytearray, array and struct on the console: a number that is too large wraps around."""

import array
import re
import struct
from collections.abc import Callable
from typing import Any

from host_shim.language import numbers
from host_shim.simulator.python.native import buffer
from host_shim.simulator.python.sizes import bounded, require_room, sized

WRAP = {
    "b": numbers.int8, "B": numbers.uint8, "h": numbers.int16, "H": numbers.uint16,
    "i": numbers.int32, "I": numbers.uint32, "l": numbers.int32, "L": numbers.uint32,
}  # fmt: skip
LONG_IS_INT = str.maketrans("lL", "iI")  # a long has four bytes on the console, not eight


def wrapped(code: str, value: Any) -> Any:
    """Wrap a number around to fit an item of this type code, such as "B"."""
    return WRAP[code](value) if code in WRAP else value


def new_bytearray(source: Any = b"") -> bytearray:
    if isinstance(source, int):
        require_room(source)
    elif isinstance(source, str):
        source = buffer(source)
    elif not isinstance(source, bytes | bytearray | memoryview | array.array):
        source = map(numbers.uint8, source)
    return bytearray(source)


class Array(array.array):  # type: ignore[type-arg]
    def __new__(cls, code: str, source: Any = (), /) -> "Array":
        code = code.translate(LONG_IS_INT)
        if not isinstance(source, bytes | bytearray):
            source = [wrapped(code, value) for value in bounded(source)]
        made: Array = sized(super().__new__(cls, code, source))
        return made

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        return Array(self.typecode, value) if isinstance(index, slice) else numbers.fit(value)


Array.__name__ = Array.__qualname__ = "array"


def type_code(items: Any) -> str:
    return "B" if type(items) is bytearray else getattr(items, "typecode", None) or items.format


def struct_function(name: str) -> Callable[..., Any]:
    """Make the console's version of `struct.pack`, `struct.unpack` or the like, by its name."""

    def call(layout: str, /, *arguments: Any) -> Any:
        layout = (layout.decode() if isinstance(layout, bytes) else layout).translate(LONG_IS_INT)
        try:
            require_room(struct.calcsize(layout))
            if name.startswith("pack"):
                codes = "--" if name == "pack_into" else ""  # its buffer and offset are not wrapped
                for count, code in re.findall(r"(\d*)([a-wyzA-Z])", layout):
                    codes += code if code == "s" else code * int(count or 1)
                arguments = tuple(map(wrapped, codes.ljust(len(arguments)), arguments))
            result = getattr(struct, name)(layout, *arguments)
        except struct.error as error:
            raise RuntimeError(str(error)) from None
        return tuple(map(numbers.fit, result)) if isinstance(result, tuple) else result

    return call
