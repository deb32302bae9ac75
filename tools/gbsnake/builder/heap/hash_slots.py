"""Picks names for the globals that do not collide in the firmware's table of them.

That table is nearly full, so names as they come would cost several probes at each use, and
a game's speed would change by chance with every edit.
"""

import itertools
from collections.abc import Collection, Iterator

from host_shim.specs import TABLE_SIZES

ALWAYS_THERE = ("__name__", "__file__", "main")


def without_collisions(
    names: Iterator[str], choices: int, count: int, others: Collection[str]
) -> Iterator[str]:
    """Yield `names` in a new order: first those that would each get a slot of their own.

    Only the first `choices` are searched. The table is sized for `count` names, beside `others`."""
    fixed = [*ALWAYS_THERE, *others]
    size = _table_size(count + len(others))
    taken, passed_over = {_hash(name) % size for name in fixed}, []
    for name in itertools.islice(names, choices):
        if _hash(name) % size in taken:
            passed_over.append(name)
        else:
            taken.add(_hash(name) % size)
            yield name
    yield from passed_over
    yield from names


def last_in_table(names: Iterator[str], count: int) -> str:
    """Pick a name for the last slot of a table of `count` globals.

    An import packs that one's object last, and so right beside the free heap."""
    size = _table_size(count)
    return next(name for name in names if _hash(name) % size == min(size - 1, 0xFF))


def _table_size(count: int) -> int:
    needed = count + len(ALWAYS_THERE)
    return next((size for size in TABLE_SIZES if size >= needed), TABLE_SIZES[-1])


def _hash(name: str) -> int:
    """Hash a name as the firmware does: one byte of djb2, and never 0."""
    value = 5381
    for byte in name.encode():
        value = value * 33 ^ byte
    return value & 0xFF or 1
