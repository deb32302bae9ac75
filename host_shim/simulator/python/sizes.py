"""Refuses an object that no console could hold, before it burdens the laptop."""

import array
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from host_shim.language.numbers import LARGEST, SMALLEST, fit
from host_shim.simulator.memory import ALL_BYTES
from host_shim.translation import _

ITEM_BYTES: dict[type, int] = {str: 1, bytes: 1, bytearray: 1, list: 4, tuple: 4, set: 4, dict: 8}
MOST_COLLECTED = 200_000  # a set of so many may stay small, but takes the console many seconds


def require_room(items: int, item_bytes: int = 1) -> None:
    if items * item_bytes > ALL_BYTES:
        words = _("memory allocation failed: {count} items cannot fit in the console")
        raise MemoryError(words.format(count=f"{items:,}"))


def sized(value: Any) -> Any:
    """Return a new number or object as the console would have it, or raise if it is too large."""
    kind = type(value)
    if kind is int and SMALLEST <= value <= LARGEST:
        return value
    if kind in ITEM_BYTES:
        require_room(len(value), ITEM_BYTES[kind])
    elif isinstance(value, array.array):
        require_room(len(value), value.itemsize)
    return fit(value)


def bounded(source: Any) -> Any:
    """Guard a range or an iterator whose items are about to be stored, against too many."""
    if isinstance(source, range):
        require_room(len(source))
    elif isinstance(source, Iterator):
        return (item for count, item in with_counter(source) if count())
    return source


def paced(source: Any, loop_turn: Callable[[], bool]) -> Any:
    """Make a very long range hand back control as a loop does, so that it can be stopped."""
    is_range = isinstance(source, range | type(iter(range(0))))
    if is_range and operator.length_hint(source) > MOST_COLLECTED:
        return (item for item in source if loop_turn())
    return source


def with_counter(source: Iterable[Any]) -> Iterator[tuple[Callable[[], bool], Any]]:
    """Pair each item with a function to call when one is kept, which raises after too many."""
    kept = itertools.count()

    def count() -> bool:
        if next(kept) > MOST_COLLECTED:
            require_room(MOST_COLLECTED)
        return True

    return zip(itertools.repeat(count), source)
