"""Picks names for the globals that do not collide in the firmware's table of them.

That table is nearly full, so names as they come would cost several probes at each use, and
a game's speed would change by chance with every edit.
"""

import itertools
from collections.abc import Collection, Iterable, Iterator

TABLE_SIZES = (2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223)
ALWAYS_THERE = ("__name__", "__file__", "main")


def without_collisions(
    names: Iterator[str], choices: int, count: int, others: Collection[str]
) -> Iterator[str]:
    """Yields `names` in a new order: first those that would each get a slot of their own.

    Only the first `choices` are searched. The table is sized for `count` names, beside `others`."""
    fixed, size = [*ALWAYS_THERE, *others], _table_size(count, others)
    taken, passed_over = {_hash(name) % size for name in fixed}, []
    for name in itertools.islice(names, choices):
        if _hash(name) % size in taken:
            passed_over.append(name)
        else:
            taken.add(_hash(name) % size)
            yield name
    yield from passed_over
    yield from names


def packed_last(names: Iterable[str], count: int, others: Collection[str]) -> str:
    """The name whose object an import would pack lowest, beside the free heap."""
    size = _table_size(count, others)
    taken = {_hash(name) % size for name in [*ALWAYS_THERE, *others]}
    return max(names, key=lambda name: -1 if _hash(name) % size in taken else _hash(name) % size)


def _table_size(count: int, others: Collection[str]) -> int:
    needed = count + len(ALWAYS_THERE) + len(others)
    return next((size for size in TABLE_SIZES if size >= needed), TABLE_SIZES[-1])


def _hash(name: str) -> int:
    """The firmware keeps one byte of djb2, and never 0."""
    value = 5381
    for byte in name.encode():
        value = value * 33 ^ byte
    return value & 0xFF or 1
