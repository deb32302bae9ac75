"""Counts space as the console's drive does."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from gbsnake.project.settings import SaveFile
from host_shim.specs import CLUSTER, DRIVE_BYTES, drive_for

MOST_LISTED = 8


def space_for(sizes: Mapping[str, int]) -> int:
    """Each file rounds up to whole clusters, and each folder takes one."""
    folders = {parent for name in sizes for parent in PurePosixPath(name + "x").parents[:-1]}
    return sum(map(drive_for, sizes.values())) + CLUSTER * len(folders)


def budget(files: Mapping[str, bytes], save: SaveFile | None) -> tuple[dict[str, int], int]:
    """The size of each file that a fresh drive will hold, and the room that they may have."""
    sizes = {name: len(data) for name, data in files.items()}
    if save is None:
        return sizes, DRIVE_BYTES
    return sizes | {save.name: save.size}, DRIVE_BYTES - CLUSTER  # for boot_out.txt to grow into


def itemised(sizes: Mapping[str, int]) -> str:
    """The largest files, each with the space that it takes."""
    names = sorted(sizes, key=lambda name: -sizes[name])
    listed = ", ".join(f"{name} ({drive_for(sizes[name]):,})" for name in names[:MOST_LISTED])
    return listed + (f" and {len(names) - MOST_LISTED} more" if names[MOST_LISTED:] else "")
