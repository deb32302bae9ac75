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
    """Its type, as lacks.py names it."""
    return STANDS_FOR.get(type(value), type(value))


def refuse(error: Exception | None) -> None:
    if error:
        raise error


def times(left: Any, right: Any) -> Any:
    if type(left) is int is type(right):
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
    if type(left) is int is type(right):
        return left % right
    return sized(percent(left, right) if type(left) is str else left % right)


def _remainder_in_place(left: Any, right: Any) -> Any:
    if type(left) is str:
        raise TypeError(_("the console has no %= for a str; write a = a % b"))
    return remainder(left, right)


def as_number(value: Any) -> Any:
    """`&`, `|` and `^` of two booleans give 0 or 1."""
    return int(value) if type(value) is bool else value


def counted(stop: Any, start: Any, step: int) -> Iterable[Any]:
    """What a loop goes through that is compiled to a counter. `stop` is worked out first."""
    if type(start) is int is type(stop):
        return range(start, stop, step)
    values = itertools.accumulate(itertools.chain([start], itertools.repeat(step)), _add_in_place)
    return itertools.takewhile(lambda value: value < stop if step > 0 else value > stop, values)


def _on_bits(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: as_number(operation(left, right))


def _fitted(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: fit(operation(left, right))


# By the name of their node: the operators whose result may be another on the console.
IN_PLACE: dict[str, Callable[[Any, Any], Any]] = {
    "Add": _add_in_place,
    "Sub": _fitted(operator.isub),
    "Mult": _times_in_place,
    "Div": _fitted(operator.itruediv),
    "FloorDiv": _fitted(operator.ifloordiv),
    "Mod": _remainder_in_place,
    "Pow": power,
    "LShift": shift,
    "BitAnd": _on_bits(operator.iand),
    "BitOr": _on_bits(operator.ior),
    "BitXor": _on_bits(operator.ixor),
}
# Those that must look before they leap.
GUARDED = {"Mult": times, "Mod": remainder, "Pow": power, "LShift": shift}


def contains(wanted: object, items: Any) -> bool:
    if type(items) in BUFFERS:
        refuse(lacks.search(kind_of(items), type(wanted)))
    if type(items) is range and not isinstance(wanted, int):  # CPython would go through all of it
        return isinstance(wanted, float) and wanted.is_integer() and int(wanted) in items
    return wanted in items


def subscripted(items: Any) -> Any:
    """Stands for `items` in `items[i] = x`, `del items[i]` and `items[a:b:c]`."""
    return _Items(items) if type(items) in SEQUENCES else sized(items)


class _Items:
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
