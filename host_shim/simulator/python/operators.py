"""Arithmetic, `in`, slices and stores, where the console's differ from CPython's."""

import array
import itertools
import operator
from collections.abc import Callable, Iterable
from typing import Any

from host_shim.language import lacks
from host_shim.language.floats import Float
from host_shim.language.numbers import LARGEST, SMALLEST, fit, power, shift
from host_shim.simulator.python.buffers import Array, type_code, wrapped
from host_shim.simulator.python.sizes import bounded, require_room, sized
from host_shim.simulator.python.text import percent
from host_shim.translation import _

BUFFERS = frozenset({bytearray, array.array, Array, memoryview})
SEQUENCES = BUFFERS | {str, bytes, list, tuple}
STANDS_FOR: dict[type, type] = {Array: array.array, Float: float}


def kind_of(value: object) -> type:
    """Return a value's type as lacks.py knows it: `float` for the simulator's Float."""
    return STANDS_FOR.get(type(value), type(value))


def refuse(error: Exception | None) -> None:
    if error:
        raise error


def times(left: Any, right: Any) -> Any:
    if type(left) is int and type(right) is int:
        product = left * right
        return product if SMALLEST <= product <= LARGEST else fit(product)
    for items, count in ((left, right), (right, left)):
        if type(items) in SEQUENCES and isinstance(count, int):
            if type(items) in BUFFERS and (count is left or type(count) is bool):
                words = _("on the console, write {kind}(...) * number")
                raise TypeError(words.format(kind=kind_of(items).__name__))
            if type(items) in BUFFERS and count < 0:
                raise MemoryError(_("the console cannot repeat this a negative number of times"))
            require_room(len(items) * count)
    return sized(left * right)


def _times_in_place(left: Any, right: Any) -> Any:
    if type(left) in (list, str, bytes):
        words = _("the console has no *= for a {kind}; write a = a * n")
        raise TypeError(words.format(kind=type(left).__name__))
    return times(left, right)


def _add_in_place(left: Any, right: Any) -> Any:
    left += bounded(right) if type(left) is list else right
    return sized(left)


def remainder(left: Any, right: Any) -> Any:
    if type(left) is int and type(right) is int:
        return left % right
    return sized(percent(left, right) if type(left) is str else left % right)


def _remainder_in_place(left: Any, right: Any) -> Any:
    if type(left) is str:
        raise TypeError(_("the console has no %= for a str; write a = a % b"))
    return remainder(left, right)


def as_number(value: Any) -> Any:
    """Turn a bool into 0 or 1, which is what `&`, `|` and `^` give on the console."""
    return int(value) if type(value) is bool else value


def counted(stop: Any, start: Any, step: int) -> Iterable[Any]:
    """Return the values of a loop that compiles to a counter, which evaluates `stop` first."""
    if type(start) is int and type(stop) is int:
        return range(start, stop, step)
    values = itertools.accumulate(itertools.chain([start], itertools.repeat(step)), _add_in_place)
    return itertools.takewhile(lambda value: value < stop if step > 0 else value > stop, values)


def _chained(operation: Callable[..., Any], finish: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda left, right: finish(operation(left, right))


# The console's `+=` and the like, by the operator's name in `ast`, where the result may differ.
IN_PLACE: dict[str, Callable[[Any, Any], Any]] = {
    "Add": _add_in_place,
    "Sub": _chained(operator.isub, fit),
    "Mult": _times_in_place,
    "Div": _chained(operator.itruediv, fit),
    "FloorDiv": _chained(operator.ifloordiv, fit),
    "Mod": _remainder_in_place,
    "Pow": power,
    "LShift": shift,
    "BitAnd": _chained(operator.iand, as_number),
    "BitOr": _chained(operator.ior, as_number),
    "BitXor": _chained(operator.ixor, as_number),
}
# The operators that must check their operands first, since a check of the result comes too late.
GUARDED = {"Mult": times, "Mod": remainder, "Pow": power, "LShift": shift}


def contains(wanted: object, items: Any) -> bool:
    if type(items) in BUFFERS:
        refuse(lacks.search(kind_of(items), type(wanted)))
    if type(items) is range and not isinstance(wanted, int):  # CPython would go through all of it
        return isinstance(wanted, float) and wanted.is_integer() and int(wanted) in items
    return wanted in items


def subscripted(items: Any) -> Any:
    """Wrap `items` in `items[i] = x`, `del items[i]` or `items[a:b:c]` in the console's rules."""
    return _CheckedItems(items) if type(items) in SEQUENCES else sized(items)


class _CheckedItems:
    __slots__ = ("_items",)

    def __init__(self, items: Any) -> None:
        self._items = items

    def __getitem__(self, index: Any) -> Any:
        self._require_no_step(index, is_read=True)
        return self._items[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        kind = type(self._items)
        if type(index) is slice:
            self._require_no_step(index, is_read=False)
            if kind is list and not isinstance(value, list | tuple):
                raise TypeError(_("a slice of a list takes a list or a tuple on the console"))
            if kind in BUFFERS and not isinstance(value, (bytes, *BUFFERS)):
                raise NotImplementedError(_("array/bytes required on right side; write bytes(...)"))
        elif kind in BUFFERS and not (type(value) is int and 0 <= value < 128):
            value = wrapped(type_code(self._items), value)
        self._items[index] = value
        if type(index) is slice:
            sized(self._items)

    def __delitem__(self, index: Any) -> None:
        if type(self._items) in BUFFERS:
            words = _("'{kind}' object does not support item deletion on the console")
            raise TypeError(words.format(kind=kind_of(self._items).__name__))
        self._require_no_step(index, is_read=False)
        del self._items[index]

    def _require_no_step(self, index: Any, is_read: bool) -> None:
        if type(index) is slice and index.step not in (None, 1):
            refuse(lacks.step(kind_of(self._items), is_read))
