"""Counts space as the console's drive does."""

from collections.abc import Mapping
from pathlib import PurePosixPath

CLUSTER = 512
FREE_WHEN_FRESH = 28 * CLUSTER


def rounded(size: int) -> int:
    return -(-size // CLUSTER) * CLUSTER


def space_for(files: Mapping[str, bytes]) -> int:
    """Each file rounds up to whole clusters, and each folder takes one."""
    folders = {parent for name in files for parent in PurePosixPath(name).parents[:-1]}
    return sum(rounded(len(data)) for data in files.values()) + CLUSTER * len(folders)


def itemised(files: Mapping[str, bytes]) -> str:
    largest_first = sorted(files, key=lambda name: -len(files[name]))
    listed = [f"{name} {rounded(len(files[name])):,}" for name in largest_first[:8]]
    return ", ".join(listed) + (f" and {len(files) - 8} more" if len(files) > 8 else "")
