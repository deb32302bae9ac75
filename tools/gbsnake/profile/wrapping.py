"""Fits a list of figures into a line or two."""

from collections import Counter
from collections.abc import Sequence

WIDTH = 100
INDENT = " " * 12


def listed(heading: str, items: Sequence[str]) -> str:
    """Write the items after a heading, with commas, breaking lines only between items."""
    lines = [heading + "".join(items[:1])]
    for item in items[1:]:
        if len(f"{lines[-1]}, {item},") <= WIDTH:
            lines[-1] += f", {item}"
        else:
            lines[-1] += ","
            lines.append(INDENT + item)
    return "\n".join(lines)


def largest(sizes: Counter[str], most: int) -> list[str]:
    """Word the largest sizes, and the rest as one item, so that they add up to the total."""
    ranked = sizes.most_common()
    items = [f"{name} {size:,}" for name, size in ranked[:most]]
    if rest := ranked[most:]:
        items.append(f"{len(rest)} more {sum(size for _, size in rest):,}")
    return items
