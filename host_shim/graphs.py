"""Finds all that can be reached by following links: between modules, functions, steps or cells."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def reached(starts: Iterable[Item], links: Callable[[Item], Iterable[Item]]) -> dict[Item, int]:
    """Return the starts and all that they lead to, the nearest first, each with its distance."""
    distances = dict.fromkeys(starts, 0)
    for item in (pending := list(distances)):
        for linked in links(item):
            if linked not in distances:
                distances[linked] = distances[item] + 1
                pending.append(linked)
    return distances
